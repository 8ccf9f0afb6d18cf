//! Writes the statements of a printed file, one after another.

use std::fmt::Write;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::names::Names;
use super::needed::mentions;
use super::sharing::{self, NodeId, Sharing};
use super::verbatim::Binders;
use super::{Entry, Style, game_names, value_of};
use crate::environment::{DefId, Environment, Meaning, Proof, whole_name};
use crate::equality::Equation;
use crate::print::games::{Game, GameWriter};
use crate::print::notation::Notation;
use crate::print::terms::{Hypotheses, LINE_WIDTH, TermWriter};
use crate::print::{KeyTable, Keyed, MoveKeys, Naming, key_text};
use crate::text::Full;
use crate::trusted::game::{GameError, GameId};
use crate::trusted::kernel::{Judgment, TermId};

/// What follows a lemma's name, `<a, b>(f : a -> b)`, and what follows it at a use in its own terms, `<a, b>(f)`.
pub fn write_parameters(
    writer: GameWriter,
    out: &mut String,
    proof: &Proof,
    with_sequents: bool,
    most: usize,
) -> Result<(), Full> {
    for (place, &variable) in proof.variables.iter().enumerate() {
        out.push_str(if place == 0 { "<" } else { ", " });
        writer.write(out, Game::Form(variable), most)?;
    }
    out.push_str(if proof.variables.is_empty() { "" } else { ">" });
    for (place, (name, hypothesis)) in proof.written_hypotheses().enumerate() {
        let _ = write!(out, "{}{name}", if place == 0 { "(" } else { ", " });
        if with_sequents {
            out.push_str(" : ");
            writer.claim(out, hypothesis, most)?;
        }
    }
    out.push_str(if proof.hypotheses.is_empty() { "" } else { ")" });
    Ok(())
}

/// A lemma's variables and hypotheses, with the sequents' ids: lemmas that agree in these can share subterms.
pub fn parameters(env: &Environment, notation: &Notation, proof: &Proof) -> sharing::Header {
    let mut arguments = String::new();
    let _ = write_parameters(GameWriter::new(env, notation), &mut arguments, proof, false, usize::MAX / 8);
    (arguments, proof.hypothesis_sequents())
}

pub fn term_writer<'a, N>(
    env: &'a Environment,
    notation: &'a Notation,
    names: &Names,
    naming: &'a N,
    hypotheses: Hypotheses<'a>,
) -> TermWriter<'a, N> {
    TermWriter { games: GameWriter::new(env, notation), hypotheses, naming, has_id: !names.is_taken("id") }
}

pub struct Printer<'a> {
    pub env: &'a Environment,
    pub notation: Notation,
    pub names: Names,
    /// The user's names for the positions of unlabelled loops.
    pub own_names: FxHashMap<GameId, Rc<str>>,
    pub binders: Binders,
    pub loops_seen: FxHashSet<GameId>,
    /// The proofs that begin with `rec`.
    pub recursive: &'a FxHashSet<usize>,
    pub style: Style,
    pub out: String,
    pub most: usize,
    /// Whether a blank line is owed before the next statement.
    pub spaced: bool,
    /// With [`Style::by_form`], the keys of the moves and replies.
    pub keys: Option<KeyTable>,
}

impl Printer<'_> {
    /// Ends the statement at `start`. One that takes several lines stands between blank ones.
    pub fn finish(&mut self, start: usize) -> Result<(), Full> {
        let is_long = self.out[start..].contains('\n');
        if start > 0 && (self.spaced || is_long) {
            self.out.insert(start, '\n');
        }
        self.spaced = is_long;
        self.out.push('\n');
        if self.out.len() > self.most { Err(Full) } else { Ok(()) }
    }

    /// Breaks the text from `start` on at its spaces, where it is wider than a line.
    pub fn wrap(&mut self, start: usize) {
        if self.out.len() - start <= LINE_WIDTH {
            return;
        }
        let text = self.out.split_off(start);
        let mut column = 0;
        let mut depth = 0usize;
        // A call such as `domineering(2, 3)` stays in one piece unless it is a long one.
        let mut since_open = 0;
        let words = text.split(|character| {
            depth = if character == '(' { depth + 1 } else { depth.saturating_sub(usize::from(character == ')')) };
            since_open = if character == '(' { 0 } else { since_open + 1 };
            character == ' ' && (depth == 0 || since_open > 12)
        });
        for word in words {
            let width = word.chars().count();
            if column > 0 {
                let breaks = column + 1 + width > LINE_WIDTH && word != "=";
                self.out.push_str(if breaks { "\n    " } else { " " });
                column = if breaks { 4 } else { column + 1 };
            }
            self.out.push_str(word);
            column += width;
        }
    }

    pub fn game_statement(
        &mut self,
        (keyword, name): (&str, &str),
        parameters: &[Rc<str>],
        game: Game,
    ) -> Result<(), Full> {
        let start = self.out.len();
        let list = if parameters.is_empty() { String::new() } else { format!("({})", parameters.join(", ")) };
        let _ = write!(self.out, "{keyword} {name}{list} = ");
        GameWriter { parameters, ..GameWriter::new(self.env, &self.notation) }.write(&mut self.out, game, self.most)?;
        self.wrap(start);
        self.finish(start)
    }

    pub fn game_definition(&mut self, id: DefId) -> Result<(), Full> {
        let Meaning::Game { parameters, body } = &self.env[id].meaning else { return self.verbatim(id) };
        if self.env.is_atom(id) {
            return self.atom(id);
        } else if !self.notation.can_define(self.env, id) {
            return self.verbatim(id);
        }
        self.shared_games(&mentions(self.env, &self.notation, vec![*body]).1)?;
        let name = self.notation.name_of(self.env, id).clone();
        if value_of(self.env, id)
            .is_some_and(|value| self.notation.names.get(&self.notation.spelling(value)) == Some(&name))
        {
            return Ok(());
        }
        self.game_statement(("game", &name), parameters, Game::Written(*body))?;
        let value = self.env.expressions[*body].value.filter(|_| parameters.is_empty() && !self.names.is_local(&name));
        if let Some(value) = value
            .map(|value| self.notation.spelling(value))
            .filter(|&value| self.env.kernel.games().as_literal(value).is_none())
        {
            self.notation.names.entry(value).or_insert(name);
        }
        Ok(())
    }

    /// Defines the games that writing `roots` needs.
    pub fn shared_games(&mut self, roots: &[GameId]) -> Result<(), Full> {
        self.loops(roots)?;
        self.repeated_games(roots)
    }

    /// Defines the forms that writing `roots` would repeat at length.
    pub fn repeated_games(&mut self, roots: &[GameId]) -> Result<(), Full> {
        if self.style.expand {
            return Ok(());
        }
        let roots = roots.iter().map(|&root| self.notation.spelling(root));
        for game in game_names::worth_naming(self.env.kernel.games(), &self.notation, roots) {
            let name = self.names.fresh("G");
            self.game_statement(("game", &name), &[], Game::Definition(game))?;
            self.notation.names.insert(game, name);
        }
        Ok(())
    }

    pub fn find_keys(&mut self, entries: &[Entry], axioms: &[Equation]) -> Result<(), GameError> {
        let env = self.env;
        // A lemma's variable may hide an atom, and any name may hide a built-in one.
        let atoms: FxHashSet<&str> = env.presentation.atoms.iter().map(|&(atom, _)| &*env[atom].name).collect();
        let means_the_same = |name: &str| {
            let hides_atom = self.names.is_local(name) && atoms.contains(name);
            let hides_built_in = self.names.is_taken(name) && env.builtin(name).is_some();
            !hides_atom && !hides_built_in
        };
        let spell = |game| key_text(GameWriter::new(env, &self.notation), game, means_the_same);
        let move_keys = MoveKeys { games: env.kernel.games(), spell: &spell };
        let proofs = entries.iter().map(|entry| (entry.term, entry.proof.statement.sequent));
        let sides = axioms.iter().flat_map(|axiom| axiom.sides.map(|side| (side, axiom.sequent)));
        let mut table = KeyTable::default();
        for judgment in proofs.chain(sides) {
            table.add(&env.kernel, move_keys, judgment)?;
        }
        self.keys = Some(table);
        Ok(())
    }

    pub fn helper(
        &mut self,
        sharing: &mut Sharing,
        entry: &Entry,
        (name, node): (&Rc<str>, NodeId),
    ) -> Result<(), Full> {
        let (term, sequent) = sharing.judgment(node);
        let start = self.header("proof", name, &entry.proof)?;
        GameWriter::new(self.env, &self.notation).forms(&mut self.out, sequent, self.most)?;
        self.body(start, sharing, &entry.proof.hypotheses, (term, sequent), Some(node))?;
        sharing.announce(node, name);
        Ok(())
    }

    pub fn own_proof(
        &mut self,
        sharing: &mut Sharing,
        Entry { name, proof, term, .. }: &Entry,
        place: usize,
    ) -> Result<(), Full> {
        let start = self.header(if self.recursive.contains(&place) { "rec proof" } else { "proof" }, name, proof)?;
        GameWriter::new(self.env, &self.notation).spelled(&mut self.out, proof.statement, self.most)?;
        self.body(start, sharing, &proof.hypotheses, (*term, proof.statement.sequent), sharing.root(place))?;
        if let Some(node) = sharing.named_by(place) {
            sharing.announce(node, name);
        }
        Ok(())
    }

    /// The two parts of a claim, as one statement. Each comes with its place among the entries.
    pub fn pair(&mut self, sharing: &Sharing, parts: [(usize, &Entry); 2]) -> Result<(), Full> {
        let Entry { name, proof, .. } = parts[0].1;
        let is_recursive = parts.iter().any(|(place, _)| self.recursive.contains(place));
        let start = self.header(if is_recursive { "rec proof" } else { "proof" }, whole_name(name), proof)?;
        GameWriter::new(self.env, &self.notation).claim(&mut self.out, proof.statement, self.most)?;
        self.out.push_str(" :=");
        self.wrap(start);
        let (end, room) = (self.out.len(), self.room_on_line(start));
        let write_part = |printer: &mut Self, before: &str, (place, entry): (usize, &Entry), layout| {
            printer.out.push_str(before);
            let judgment = (entry.term, entry.proof.statement.sequent);
            printer.term(sharing, &proof.hypotheses, judgment, sharing.root(place), layout)
        };
        let fits = write_part(self, " (", parts[0], Layout::OneLine { room }).is_ok()
            && write_part(self, ", ", parts[1], Layout::OneLine { room }).is_ok()
            && self.out[end..].chars().count() < room;
        if fits {
            self.out.push(')');
        } else {
            self.out.truncate(end);
            write_part(self, "\n  ( ", parts[0], Layout::Block { indent: 4 })?;
            write_part(self, ",\n    ", parts[1], Layout::Block { indent: 4 })?;
            self.out.push_str(" )");
        }
        self.finish(start)
    }

    /// How many more characters fit on the last line of the statement at `start`.
    fn room_on_line(&self, start: usize) -> usize {
        let column = self.out[start..].chars().rev().take_while(|&character| character != '\n').count();
        LINE_WIDTH.saturating_sub(column)
    }

    pub fn header(&mut self, keyword: &str, name: &str, proof: &Proof) -> Result<usize, Full> {
        let start = self.out.len();
        let _ = write!(self.out, "{keyword} {name}");
        write_parameters(GameWriter::new(self.env, &self.notation), &mut self.out, proof, true, self.most)?;
        self.out.push_str(" : ");
        Ok(start)
    }

    pub fn body(
        &mut self,
        start: usize,
        sharing: &Sharing,
        hypotheses: Hypotheses,
        judgment: Judgment,
        mark: Option<NodeId>,
    ) -> Result<(), Full> {
        self.out.push_str(" =");
        if !self.out[start..].contains('\n') {
            self.wrap(start);
        }
        let end = self.out.len();
        self.out.push(' ');
        let room = self.room_on_line(start);
        if self.term(sharing, hypotheses, judgment, mark, Layout::OneLine { room }).is_err() {
            self.out.truncate(end);
            self.out.push_str("\n  ");
            self.term(sharing, hypotheses, judgment, mark, Layout::Block { indent: 2 })?;
        }
        self.finish(start)
    }

    pub fn term(
        &mut self,
        sharing: &Sharing,
        hypotheses: Hypotheses,
        judgment @ (term, _): Judgment,
        mark: Option<NodeId>,
        layout: Layout,
    ) -> Result<(), Full> {
        let Printer { env, notation, names, out, most, .. } = self;
        let Some(table) = &self.keys else {
            return layout.write(&term_writer(env, notation, names, sharing, hypotheses), out, term, mark, *most);
        };
        let keyed = Keyed { inner: sharing, table, terms: env.kernel.terms() };
        let mark = Some(keyed.mark(judgment, mark));
        layout.write(&term_writer(env, notation, names, &keyed, hypotheses), out, term, mark, *most)
    }
}

#[derive(Clone, Copy)]
pub enum Layout {
    /// In at most this many characters, or not at all.
    OneLine { room: usize },
    /// Over as many lines as it needs.
    Block { indent: usize },
}

impl Layout {
    fn write<N: Naming>(
        self,
        writer: &TermWriter<N>,
        out: &mut String,
        term: TermId,
        mark: Option<N::Mark>,
        most: usize,
    ) -> Result<(), Full> {
        match self {
            Layout::OneLine { room } if writer.might_fit(term, mark, room) => writer.inline(out, term, mark, room),
            Layout::OneLine { .. } => Err(Full),
            Layout::Block { indent } => writer.block(out, term, mark, indent, most),
        }
    }
}
