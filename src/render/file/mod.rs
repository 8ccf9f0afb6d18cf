//! Prints proofs as a self-contained .cgp file. Normalizing that file gives the same bytes.

mod by_form;
mod game_names;
mod knots;
mod loops;
mod names;
mod portable;
mod presentation;
mod sharing;

use std::fmt::Write;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::games::{Game, GameWriter, Notation};
use super::misere::convention_statement;
use super::terms::{Hypotheses, LINE_WIDTH, TermWriter};
use super::text::Full;
use crate::budget::{Limit, Resource};
use crate::elaborate::{
    Callee, DefId, Expr, ExprId, Meaning, Mistake, PROOF_NAMES, Presentation, Problem, Program, Proof,
};
use crate::game::GameId;
use crate::kernel::{Sequent, TermId};
use crate::syntax::Span;
use knots::Knots;
use names::Names;
use sharing::{NodeId, Sharing};

#[derive(Clone, Copy, Default)]
pub struct Style {
    pub ascii: bool,
    /// Whether to write every subterm out, however often it occurs.
    pub expand: bool,
    /// Whether to keep the games that no printed proof mentions.
    pub all_games: bool,
    /// Whether to write the atoms, assumptions and axioms.
    pub presentation: bool,
}

/// Why there is no file.
pub enum Unprinted {
    Limit(Limit),
    /// The lemma that is defined here needs numbers where only forms can stand, or a name that it hides.
    Lemma(Option<Span>),
}

impl From<Limit> for Unprinted {
    fn from(limit: Limit) -> Unprinted {
        Unprinted::Limit(limit)
    }
}

impl Unprinted {
    pub fn mistake(self) -> Mistake {
        match self {
            Unprinted::Limit(limit) => Problem::Limit(limit).at(None),
            Unprinted::Lemma(span) => Problem::Unprintable.at(span),
        }
    }
}

/// A proof's definition, with the term to print for it.
pub type Entry = (DefId, Rc<Proof>, TermId);

pub fn print_file(program: &mut Program, entries: &[Entry], style: Style) -> Result<String, Unprinted> {
    let Knots { entries, places, recursive } = &Knots::new(program, in_safe_order(program, entries))?;
    let mut notation = Notation::portable(program, style.ascii);
    let (definitions, mut stated) = needed_games(program, &notation, entries, style);
    let axioms = if style.presentation { presentation::axioms(program, entries)? } else { Vec::new() };
    stated.extend(axioms.iter().flat_map(|axiom| [axiom.sequent.source, axiom.sequent.target]));
    let mut names = Names::new(program, entries, &definitions, &mut notation);
    let mut goals: Vec<Sequent> = entries.iter().map(|entry| entry.1.statement.sequent).collect();
    for goal in &mut goals {
        (goal.source, goal.target) =
            (respelled(program, &mut notation, goal.source)?, respelled(program, &mut notation, goal.target)?);
    }
    let headers = entries.iter().map(|(_, proof, _)| parameters(program, &notation, proof)).collect::<Vec<_>>();
    notation.knots = places
        .iter()
        .map(|(&knot, &place)| (knot, format!("{}{}", program[entries[place].0].name, headers[place].0).into()))
        .collect();
    let mut sharing = Sharing::new(program, entries, &goals, &headers, style.expand)?;
    let helpers = sharing.choose_helpers(program, entries, &mut names);

    let goals = helpers.iter().flatten().map(|&(node, _)| sharing.judgment(node).1);
    stated.extend(goals.flat_map(|goal| [goal.source, goal.target]));
    let terms = entries.iter().map(|(_, proof, term)| (&proof.hypotheses[..], *term));
    let terms = terms.chain(axioms.iter().flat_map(|axiom| axiom.sides).map(|side| (&[][..], side)));
    stated.extend(games_in_terms(program, &notation, &names, &sharing, terms));
    let defined = definitions.iter().filter_map(|&definition| value_of(program, definition)).collect::<Vec<_>>();
    let written = stated.iter().copied().chain(defined).chain(sharing.forms());
    let written = written.map(|game| respelled(program, &mut notation, game)).collect::<Result<Vec<_>, _>>()?;
    loops::expand(&mut program.kernel.games, written)?;
    let own_names = loops::own_names(program, &notation, &definitions, &mut names);

    let budget = program.kernel.games.budget.clone();
    let (most, too_long) = budget.allowance(Resource::Output);
    if sharing.least_size(entries) > most {
        return Err(too_long.into());
    }
    let most = usize::try_from(most).unwrap_or(usize::MAX / 8);
    let mut printer = Printer {
        program,
        notation,
        names,
        own_names,
        loops_seen: FxHashSet::default(),
        recursive,
        style,
        out: String::new(),
        most,
        spaced: false,
    };
    let mut print = || {
        for &definition in &definitions {
            printer.game_definition(definition)?;
        }
        printer.shared_games(&stated)?;
        printer.spaced = true;
        if style.presentation && printer.presentation(&sharing, &axioms)? {
            printer.spaced = true;
        }
        for (place, entry) in entries.iter().enumerate() {
            for (node, name) in &helpers[place] {
                printer.helper(&mut sharing, entry, (name, *node))?;
            }
            let name = printer.program[entry.0].name.clone();
            printer.own_proof(&mut sharing, entry, place, &name)?;
        }
        Ok(())
    };
    print().map_err(|Full| too_long)?;
    printer.out.insert_str(0, &convention_statement(printer.program.convention()));
    Ok(printer.out)
}

fn respelled(program: &mut Program, notation: &mut Notation, game: GameId) -> Result<GameId, Limit> {
    if !notation.has_foreign {
        return Ok(game);
    }
    portable::respell(&mut program.kernel.games, &mut notation.respelled, game)
}

/// The value of a game's definition, unless that depends on parameters.
fn value_of(program: &Program, definition: DefId) -> Option<GameId> {
    let Meaning::Game { body, .. } = program[definition].meaning else { return None };
    program.expressions[body].value
}

/// The games that are written with the cuts and combinators that remain.
fn games_in_terms<'a>(
    program: &Program,
    notation: &Notation,
    names: &Names,
    sharing: &Sharing,
    roots: impl Iterator<Item = (Hypotheses<'a>, TermId)>,
) -> Vec<GameId> {
    let (terms, mut seen, mut games) = (&program.kernel.terms, FxHashSet::default(), Vec::new());
    for (hypotheses, term) in roots {
        let (writer, mut pending) = (term_writer(program, notation, names, sharing, hypotheses), vec![term]);
        while let Some(term) = pending.pop() {
            if terms.contents(term).operator && seen.insert(term) {
                games.extend(writer.games_at(term));
                pending.extend(terms.get(term).subterms().iter().rev());
            }
        }
    }
    games
}

/// Where a combinator remains, a proof that has a combinator's name goes last, so that it hides nothing.
fn in_safe_order(program: &Program, entries: &[Entry]) -> Vec<Entry> {
    let mut entries = entries.to_vec();
    if entries.iter().any(|entry| program.kernel.terms.contents(entry.2).operator) {
        entries.sort_by_key(|entry| PROOF_NAMES.contains(&&*program[entry.0].name));
    }
    entries
}

/// The definitions to print, in order, and the values that proofs' statements spell out.
fn needed_games(program: &Program, notation: &Notation, entries: &[Entry], style: Style) -> (Vec<DefId>, Vec<GameId>) {
    let statements = entries.iter().flat_map(|(_, proof, _)| {
        proof
            .hypotheses
            .iter()
            .map(|(_, hypothesis)| hypothesis)
            .chain([&proof.statement])
            .flat_map(|spelled| spelled.games)
    });
    let Presentation { atoms, assumptions, .. } = &program.presentation;
    let assumed = assumptions.iter().filter(|_| style.presentation).flat_map(|assumption| assumption.statement.games);
    let (mut pending, values) = mentions(program, notation, statements.chain(assumed).collect());
    pending.extend(atoms.iter().filter(|_| style.presentation).map(|&(definition, _)| definition));
    // A game that no proof mentions is not worth playing out in braces.
    let mut foreign = FxHashMap::default();
    let mut is_cheap = |id| {
        value_of(program, id).is_none_or(|value| {
            !notation.has_foreign || !portable::holds_foreign(&program.kernel.games, &mut foreign, value)
        })
    };
    pending.extend(
        program
            .defined()
            .map(|(id, _)| id)
            .filter(|&id| style.all_games && notation.can_define(program, id) && is_cheap(id)),
    );
    let mut needed = FxHashSet::default();
    while let Some(definition) = pending.pop() {
        if let Meaning::Game { body, .. } = program[definition].meaning
            && needed.insert(definition)
        {
            pending.extend(mentions(program, notation, vec![body]).0);
        }
    }
    (program.defined().map(|(id, _)| id).filter(|id| needed.contains(id)).collect(), values)
}

/// The definitions that writing these expressions would name, and the values that it would spell out.
fn mentions(program: &Program, notation: &Notation, mut pending: Vec<ExprId>) -> (Vec<DefId>, Vec<GameId>) {
    let (mut definitions, mut values) = (Vec::new(), Vec::new());
    while let Some(id) = pending.pop() {
        let expr = &program.expressions[id].expr;
        if let Some(value) = notation.value_for(program, id) {
            values.push(value);
            continue;
        } else if let Expr::Named(definition) | Expr::Call(Callee::Family(definition), _) = *expr {
            definitions.push(definition);
        }
        pending.extend(expr.operands());
    }
    (definitions, values)
}

/// What follows a lemma's name, `<a, b>(f : a -> b)`, and what follows it at a use in its own terms, `<a, b>(f)`.
fn write_parameters(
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
    for (place, (name, hypothesis)) in proof.hypotheses.iter().enumerate() {
        let _ = write!(out, "{}{name}", if place == 0 { "(" } else { ", " });
        if with_sequents {
            out.push_str(" : ");
            writer.spelled(out, *hypothesis, most)?;
        }
    }
    out.push_str(if proof.hypotheses.is_empty() { "" } else { ")" });
    Ok(())
}

/// A lemma's variables and hypotheses, with the sequents' ids: lemmas that agree in these can share subterms.
fn parameters(program: &Program, notation: &Notation, proof: &Proof) -> sharing::Header {
    let mut arguments = String::new();
    let _ = write_parameters(GameWriter::new(program, notation), &mut arguments, proof, false, usize::MAX / 8);
    (arguments, proof.hypothesis_sequents())
}

fn term_writer<'a>(
    program: &'a Program,
    notation: &'a Notation,
    names: &Names,
    naming: &'a Sharing,
    hypotheses: Hypotheses<'a>,
) -> TermWriter<'a, Sharing> {
    TermWriter { games: GameWriter::new(program, notation), hypotheses, naming, has_id: !names.is_taken("id") }
}

struct Printer<'a> {
    program: &'a Program,
    notation: Notation,
    names: Names,
    /// The user's names for the positions of unlabelled loops.
    own_names: FxHashMap<GameId, Rc<str>>,
    loops_seen: FxHashSet<GameId>,
    /// The proofs that begin with `rec`.
    recursive: &'a FxHashSet<DefId>,
    style: Style,
    out: String,
    most: usize,
    /// Whether a blank line is owed before the next statement.
    spaced: bool,
}

impl Printer<'_> {
    /// Ends the statement at `start`. One that takes several lines stands between blank ones.
    fn finish(&mut self, start: usize) -> Result<(), Full> {
        let is_long = self.out[start..].contains('\n');
        if start > 0 && (self.spaced || is_long) {
            self.out.insert(start, '\n');
        }
        self.spaced = is_long;
        self.out.push('\n');
        if self.out.len() > self.most { Err(Full) } else { Ok(()) }
    }

    /// Breaks the text from `start` on at its spaces, where it is wider than a line.
    fn wrap(&mut self, start: usize) {
        if self.out.len() - start <= LINE_WIDTH {
            return;
        }
        let (text, mut column) = (self.out.split_off(start), 0);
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

    fn game_statement(
        &mut self,
        (keyword, name): (&str, &str),
        parameters: &[Rc<str>],
        game: Game,
    ) -> Result<(), Full> {
        let start = self.out.len();
        let list = if parameters.is_empty() { String::new() } else { format!("({})", parameters.join(", ")) };
        let _ = write!(self.out, "{keyword} {name}{list} = ");
        GameWriter { parameters, ..GameWriter::new(self.program, &self.notation) }.write(
            &mut self.out,
            game,
            self.most,
        )?;
        self.wrap(start);
        self.finish(start)
    }

    fn game_definition(&mut self, id: DefId) -> Result<(), Full> {
        let Meaning::Game { parameters, body } = &self.program[id].meaning else { return Ok(()) };
        if self.program.is_atom(id) {
            return self.atom(id);
        }
        self.shared_games(&mentions(self.program, &self.notation, vec![*body]).1)?;
        let name = self.notation.name_of(self.program, id).clone();
        if value_of(self.program, id)
            .is_some_and(|value| self.notation.names.get(&self.notation.spelling(value)) == Some(&name))
        {
            return Ok(());
        }
        self.game_statement(("game", &name), parameters, Game::Written(*body))?;
        let value =
            self.program.expressions[*body].value.filter(|_| parameters.is_empty() && !self.names.is_local(&name));
        if let Some(value) = value
            .map(|value| self.notation.spelling(value))
            .filter(|&value| self.program.kernel.games.as_literal(value).is_none())
        {
            self.notation.names.entry(value).or_insert(name);
        }
        Ok(())
    }

    /// Defines the games that writing `roots` needs.
    fn shared_games(&mut self, roots: &[GameId]) -> Result<(), Full> {
        self.loops(roots)?;
        self.repeated_games(roots)
    }

    /// Defines the forms that writing `roots` would repeat at length.
    fn repeated_games(&mut self, roots: &[GameId]) -> Result<(), Full> {
        if self.style.expand {
            return Ok(());
        }
        let roots = roots.iter().map(|&root| self.notation.spelling(root));
        for game in game_names::worth_naming(&self.program.kernel.games, &self.notation.names, roots) {
            let name = self.names.fresh("G");
            self.game_statement(("game", &name), &[], Game::Definition(game))?;
            self.notation.names.insert(game, name);
        }
        Ok(())
    }

    fn helper(&mut self, sharing: &mut Sharing, entry: &Entry, (name, node): (&Rc<str>, NodeId)) -> Result<(), Full> {
        let (term, sequent) = sharing.judgment(node);
        let start = self.header("proof", name, &entry.1)?;
        GameWriter::new(self.program, &self.notation).forms(&mut self.out, sequent, self.most)?;
        self.body(start, sharing, &entry.1.hypotheses, term, Some(node))?;
        sharing.announce(node, name);
        Ok(())
    }

    fn own_proof(
        &mut self,
        sharing: &mut Sharing,
        (definition, proof, term): &Entry,
        place: usize,
        name: &Rc<str>,
    ) -> Result<(), Full> {
        let start =
            self.header(if self.recursive.contains(definition) { "rec proof" } else { "proof" }, name, proof)?;
        GameWriter::new(self.program, &self.notation).spelled(&mut self.out, proof.statement, self.most)?;
        self.body(start, sharing, &proof.hypotheses, *term, sharing.root(place))?;
        if let Some(node) = sharing.named_by(place) {
            sharing.announce(node, name);
        }
        Ok(())
    }

    fn header(&mut self, keyword: &str, name: &str, proof: &Proof) -> Result<usize, Full> {
        let start = self.out.len();
        let _ = write!(self.out, "{keyword} {name}");
        write_parameters(GameWriter::new(self.program, &self.notation), &mut self.out, proof, true, self.most)?;
        self.out.push_str(" : ");
        Ok(start)
    }

    fn body(
        &mut self,
        start: usize,
        sharing: &Sharing,
        hypotheses: Hypotheses,
        term: TermId,
        mark: Option<NodeId>,
    ) -> Result<(), Full> {
        self.out.push_str(" =");
        if !self.out[start..].contains('\n') {
            self.wrap(start);
        }
        let writer = term_writer(self.program, &self.notation, &self.names, sharing, hypotheses);
        let (end, column) = (self.out.len(), self.out[start..].chars().rev().take_while(|&c| c != '\n').count());
        self.out.push(' ');
        let room = LINE_WIDTH.saturating_sub(column + 1);
        if !writer.might_fit(term, mark, room) || writer.inline(&mut self.out, term, mark, room).is_err() {
            self.out.truncate(end);
            self.out.push_str("\n  ");
            writer.block(&mut self.out, term, mark, 2, self.most)?;
        }
        self.finish(start)
    }
}
