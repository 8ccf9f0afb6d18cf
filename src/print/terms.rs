//! Writes terms: on one line where they fit, and otherwise with a reply to a line.

use std::fmt::Write;
use std::rc::Rc;

use super::games::{Game, GameWriter};
use super::naming::{GAME_MARKS, Key, Naming, TERM_MARKS};
use crate::environment::Spelled;
use crate::text::Full;
use crate::trusted::game::{GameId, Player, Value};
use crate::trusted::kernel::{Combinator, Instance, Kind, Sequent, Term, TermId};

/// A lemma's proof parameters, by name.
pub type Hypotheses<'a> = &'a [(Rc<str>, Spelled)];

pub const LINE_WIDTH: usize = 100;

/// Deeper terms are indented no further, or a deep proof would take quadratic space.
const MOST_INDENT: usize = 32;

/// How tightly a term's surroundings bind.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Cut,
    Sum,
    Tight,
}

/// A subterm to write.
#[derive(Clone, Copy)]
struct Item<M> {
    term: TermId,
    mark: Option<M>,
    level: Level,
    indent: usize,
    /// How much of the first line its key has taken.
    key_width: usize,
}

impl<M> Item<M> {
    fn whole(term: TermId, mark: Option<M>, indent: usize) -> Item<M> {
        Item { term, mark, level: Level::Cut, indent, key_width: 0 }
    }

    /// What is left of its line. One character is kept for a comma.
    fn room(&self) -> usize {
        (LINE_WIDTH - 1).saturating_sub(self.indent + self.key_width)
    }
}

#[derive(Clone, Copy)]
enum Piece<'a, M> {
    Text(&'a str),
    /// This text on one line, and otherwise a new line with this indent.
    Break(&'a str, usize),
    Head(Player, u64),
    Number(i128),
    Game(GameId),
    Sequent(Sequent),
    Term(Item<M>),
    /// The body of a move. It stays on the move's line, so it gets no second try to fit.
    Body(Item<M>),
    /// The replies of a list from this place on, prepared one at a time so that a wide list costs nothing to try.
    Rest(Item<M>, usize),
}

impl<'a, M> Piece<'a, M> {
    fn of_key(key: Key<'a>) -> Option<Self> {
        match key {
            Key::Form(form) => Some(Piece::Game(form)),
            Key::Text(text) => Some(Piece::Text(text)),
            Key::Answered => None,
        }
    }
}

pub struct TermWriter<'a, N> {
    pub games: GameWriter<'a>,
    pub hypotheses: Hypotheses<'a>,
    pub naming: &'a N,
    /// Whether the name `id` means the copycat here.
    pub has_id: bool,
}

impl<'a, N: Naming> TermWriter<'a, N> {
    /// Appends the term on one line, in at most `room` characters.
    pub fn inline(&self, out: &mut String, term: TermId, mark: Option<N::Mark>, room: usize) -> Result<(), Full> {
        self.flat(out, Item::whole(term, mark, 0), room, &mut Vec::new())
    }

    /// False if the replies' names alone are wider than `room`, which spares most attempts that would fail.
    pub fn might_fit(&self, term: TermId, mark: Option<N::Mark>, room: usize) -> bool {
        let (Term::Dituple { replies, .. }, Some(mark)) = (self.node(term), mark) else { return true };
        let name = |place| self.naming.beneath(mark, place).and_then(|mark| self.naming.name(mark));
        let width = |place| name(place).filter(|name| name.is_ascii()).map_or(0, |name| name.len() + 2);
        self.naming.name(mark).is_some() || (0..replies.len()).map(width).sum::<usize>() <= room
    }

    /// Appends the term after `indent` spaces, over as many lines as it needs, unless `out` passes `most` bytes.
    pub fn block(
        &self,
        out: &mut String,
        term: TermId,
        mark: Option<N::Mark>,
        indent: usize,
        most: usize,
    ) -> Result<(), Full> {
        let mut pieces = vec![Piece::Term(Item::whole(term, mark, indent))];
        let mut scratch = Vec::new();
        while let Some(piece) = pieces.pop() {
            let start = out.len();
            match piece {
                Piece::Break(_, indent) => new_line(out, indent),
                Piece::Rest(list, place) => {
                    let place = self.named_replies(out, list, place);
                    self.emit(out, Piece::Rest(list, place), &mut pieces, most)?;
                }
                Piece::Term(item)
                    if self.might_fit(item.term, item.mark, LINE_WIDTH)
                        && self.flat(out, item, item.room(), &mut scratch).is_ok() => {}
                piece => {
                    out.truncate(start);
                    self.emit(out, piece, &mut pieces, most)?;
                }
            }
            if out.len() > most {
                return Err(Full);
            }
        }
        Ok(())
    }

    /// Writes replies from `first` on, a line each, for as long as they are moves to named proofs. Such replies are
    /// most of a large file. Gives the place of the next.
    fn named_replies(&self, out: &mut String, list: Item<N::Mark>, first: usize) -> usize {
        let (Term::Dituple { split, replies }, Some(mark)) = (self.node(list.term), list.mark) else { return first };
        for (place, &reply) in replies.iter().enumerate().skip(first) {
            let named = self.naming.beneath(mark, place).and_then(|mark| self.move_to_name(reply, mark));
            let (Some((owner, index, name)), None) = (named, self.naming.key(mark, place)) else { return place };
            if place == *split as usize {
                new_line(out, list.indent);
                out.push_str("| ");
            } else {
                out.push_str(if place == 0 { "" } else { "," });
                new_line(out, deeper(list.indent));
            }
            self.head(out, owner, index);
            out.push_str(name);
        }
        replies.len()
    }

    /// The move and the name, if a term is just that.
    #[inline]
    fn move_to_name(&self, term: TermId, mark: N::Mark) -> Option<(Player, u64, &'a str)> {
        let Term::Move { owner, index, body } = *self.node(term) else { return None };
        Some((owner, index, self.naming.name(mark).filter(|_| body == self.naming.term(mark))?))
    }

    fn flat(
        &self,
        out: &mut String,
        item: Item<N::Mark>,
        room: usize,
        pieces: &mut Vec<Piece<'a, N::Mark>>,
    ) -> Result<(), Full> {
        pieces.clear();
        pieces.push(Piece::Term(item));
        let mut used = 0;
        while let Some(piece) = pieces.pop() {
            let start = out.len();
            self.emit(out, piece, pieces, start + 4 * room)?;
            used += out[start..].chars().count();
            if used > room {
                return Err(Full);
            }
        }
        Ok(())
    }

    /// The games that are written with the head of `term`, apart from those inside its subterms.
    pub fn games_at(&self, term: TermId) -> Vec<GameId> {
        let mut pieces = Vec::new();
        self.expand(Item::whole(term, None, 0), &mut pieces);
        let games = |piece| match piece {
            Piece::Game(game) => vec![game],
            Piece::Sequent(sequent) => vec![sequent.source, sequent.target],
            _ => Vec::new(),
        };
        pieces.into_iter().flat_map(games).collect()
    }

    fn node(&self, term: TermId) -> &'a Term {
        self.games.env.kernel.terms().get(term)
    }

    #[inline]
    fn emit(
        &self,
        out: &mut String,
        piece: Piece<'a, N::Mark>,
        pieces: &mut Vec<Piece<'a, N::Mark>>,
        most: usize,
    ) -> Result<(), Full> {
        let start = pieces.len();
        match piece {
            Piece::Text(text) | Piece::Break(text, _) => out.push_str(text),
            Piece::Head(owner, index) => self.head(out, owner, index),
            Piece::Number(number) => out.push_str(&number.to_string()),
            Piece::Game(game) => self.games.write(out, Game::Form(game), most)?,
            Piece::Sequent(sequent) => self.games.forms(out, sequent, most)?,
            Piece::Term(item) | Piece::Body(item) => self.expand(item, pieces),
            Piece::Rest(list, place) => self.rest(list, place, pieces),
        }
        pieces[start..].reverse();
        Ok(())
    }

    fn head(&self, out: &mut String, owner: Player, index: u64) {
        let sigma = owner == Player::Left;
        if self.games.notation.ascii {
            let _ = write!(out, "{}{}.", if sigma { "sigma" } else { "pi" }, index + 1);
            return;
        }
        const SUBSCRIPTS: [char; 10] = ['₀', '₁', '₂', '₃', '₄', '₅', '₆', '₇', '₈', '₉'];
        out.push(if sigma { 'σ' } else { 'π' });
        let number = index + 1;
        if number >= 10 {
            out.extend((1..=number.ilog10()).rev().map(|power| SUBSCRIPTS[(number / 10u64.pow(power) % 10) as usize]));
        }
        out.push(SUBSCRIPTS[(number % 10) as usize]);
        out.push('·');
    }

    fn child(&self, parent: Item<N::Mark>, place: usize, level: Level) -> Piece<'a, N::Mark> {
        let node = self.node(parent.term);
        let mark = parent.mark.and_then(|mark| self.naming.beneath(mark, place));
        // The cuts of `f ; g ; h` line up.
        let is_chain = place == 0 && level < Level::Tight && matches!(node, Term::Cut { .. });
        let indent = if is_chain { parent.indent } else { deeper(parent.indent) };
        Piece::Term(Item { level, ..Item::whole(node.subterms()[place], mark, indent) })
    }

    fn expand(&self, item: Item<N::Mark>, out: &mut Vec<Piece<'a, N::Mark>>) {
        use Piece::{Break, Text};
        let node = self.node(item.term);
        if let mark @ Some(_) = item.mark.and_then(|mark| self.naming.enter_focus(mark)) {
            return out.extend([Text(TERM_MARKS[0]), Piece::Term(Item { mark, ..item }), Text(TERM_MARKS[1])]);
        } else if let Term::Move { owner, index, body } = *node {
            let own = item.mark.filter(|&mark| self.naming.term(mark) == item.term);
            match own.and_then(|mark| self.naming.key(mark, 0)).and_then(Piece::of_key) {
                Some(key) => {
                    let (heads, close) =
                        if self.games.notation.ascii { (["sigma<", "pi<"], ">.") } else { (["σ<", "π<"], ">·") };
                    out.extend([Text(heads[owner as usize]), key, Text(close)]);
                }
                None => out.push(Piece::Head(owner, index)),
            }
            let mark = own.map_or(item.mark, |mark| self.naming.beneath(mark, 0));
            return out.push(Piece::Body(Item { term: body, mark, level: Level::Tight, ..item }));
        } else if let Some(name) = item.mark.and_then(|mark| self.naming.name(mark)) {
            return out.push(Text(name));
        }
        let level = match node {
            Term::Cut { .. } => Level::Cut,
            Term::Combinator(combinator, _) if matches!(**combinator, Combinator::Sum(_)) => Level::Sum,
            _ => Level::Tight,
        };
        if level < item.level {
            return out.extend([Text("("), Piece::Term(Item { level: Level::Cut, ..item }), Text(")")]);
        }
        let in_angles = |name, game| [Text(name), Text("<"), Piece::Game(game)];
        let with_two = |name, g, h| in_angles(name, g).into_iter().chain([Text(", "), Piece::Game(h), Text(">")]);
        match node {
            Term::Identity | Term::Move { .. } => out.push(Text("1")),
            Term::Hole { name, .. } | Term::Assumption { name, .. } => out.push(Text(name)),
            Term::Rec { .. } => {
                let name = self.games.notation.recs.get(&item.term).or(self.games.env.rec_names.get(&item.term));
                out.push(Text(name.map_or("↺", |name| name)));
            }
            Term::Hypothesis { index, .. } => out.push(Text(&self.hypotheses[*index as usize].0)),
            Term::Instance(instance, _) => self.instance(item, instance, out),
            Term::Dituple { .. } => out.extend([Text("["), Piece::Rest(item, 0), Text("]")]),
            &Term::Stated { sequent, .. } => self.stated(item, 0, sequent, out),
            &Term::Cut { middle, .. } => {
                self.operand(item, 0, Level::Cut, out);
                out.push(Break(" ", item.indent));
                out.extend(if item.mark.is_some_and(|mark| self.naming.is_focus(mark)) {
                    vec![Text(";<"), Text(GAME_MARKS[0]), Piece::Game(middle), Text(GAME_MARKS[1]), Text("> ")]
                } else if self.shows_game(node) {
                    vec![Text("; ")]
                } else {
                    [&in_angles(";", middle)[..], &[Text("> ")]].concat()
                });
                self.operand(item, 1, Level::Sum, out);
            }
            Term::Combinator(combinator, _) => match **combinator {
                Combinator::Sum([first, second]) => {
                    self.summand(item, 0, first, out);
                    out.extend([Break(" ", item.indent), Text("+ ")]);
                    self.summand(item, 1, second, out);
                }
                Combinator::Negative => {
                    out.push(Text("-"));
                    self.operand(item, 0, Level::Tight, out);
                }
                Combinator::Diproduct { .. } => out.extend([Text("{"), Piece::Rest(item, 0), Text("}")]),
                Combinator::Swap(g, h) => out.extend(with_two("swap", g, h)),
                Combinator::Regroup(g, h) => out.extend(with_two("regroup", g, h)),
                Combinator::Dissect(g, h) => out.extend(with_two("dissect", g, h)),
                Combinator::Unit(game) => out.extend(in_angles("unit", game).into_iter().chain([Text(">")])),
                Combinator::Counit(game) => out.extend(in_angles("counit", game).into_iter().chain([Text(">")])),
            },
        }
    }

    /// `name<arguments>(proofs).1`, with a pair of proofs for a hypothesis that has two parts.
    fn instance(&self, item: Item<N::Mark>, instance: &Instance, out: &mut Vec<Piece<'a, N::Mark>>) {
        use Piece::Text;
        let env = self.games.env;
        let cited = env.citations.borrow().get(&instance.theorem).copied();
        let (name, hypotheses, part) = match (env.theorem_with_part(instance.theorem), cited) {
            (Some((id, definition, part)), _) => {
                (&*env[id].name, &definition.hypotheses[..], definition.relation.has_two_parts().then_some(part))
            }
            (None, Some(citation)) => (citation.name, &[][..], citation.part),
            (None, None) => return out.push(Text(&env.kernel.statement(instance.theorem).name)),
        };
        out.push(Text(name));
        for (place, argument) in instance.arguments.iter().enumerate() {
            out.push(Text(if place == 0 { "<" } else { ", " }));
            out.push(match *argument {
                Value::Number(number) => Piece::Number(number),
                Value::Game(game) => Piece::Game(game),
            });
        }
        if !instance.arguments.is_empty() {
            out.push(Text(">"));
        }
        let proof = |place| self.child(item, place, Level::Cut);
        let mut place = 0;
        for (_, relation) in hypotheses {
            out.push(Text(if place == 0 { "(" } else { ", " }));
            if relation.has_two_parts() {
                out.extend([Text("("), proof(place), Text(", "), proof(place + 1), Text(")")]);
            } else {
                out.push(proof(place));
            }
            place += relation.parts().len();
        }
        if place > 0 {
            out.push(Text(")"));
        }
        out.extend(part.map(|part| Text([".1", ".2"][part])));
    }

    /// What comes before the reply at `place`, that reply, and the rest; or the end of the list.
    fn rest(&self, list: Item<N::Mark>, place: usize, out: &mut Vec<Piece<'a, N::Mark>>) {
        use Piece::{Break, Text};
        let node = self.node(list.term);
        let (split, count) = (node.split(), node.subterms().len());
        let key = list.mark.and_then(|mark| self.naming.key(mark, place));
        if key == Some(Key::Answered) {
            return out.push(Piece::Rest(list, place + 1));
        } else if place == split {
            out.extend([Break(" ", list.indent), Text("| ")]);
        } else if place == count {
            out.push(Break(" ", list.indent));
        } else {
            out.extend([Text(if place == 0 { "" } else { "," }), Break(" ", deeper(list.indent))]);
        }
        if place < count {
            if let Some(key) = key.and_then(Piece::of_key) {
                out.extend([Text("<"), key, Text("> => ")]);
            }
            let mut reply = self.child(list, place, Level::Cut);
            if let (Some(Key::Text(text)), Piece::Term(item)) = (key, &mut reply) {
                item.key_width = text.chars().count() + "<> => ".len();
            }
            // A move to a named proof cannot be broken.
            if let Piece::Term(Item { term, mark: Some(mark), .. }) = reply
                && let Some((owner, index, name)) = self.move_to_name(term, mark)
            {
                out.extend([Piece::Head(owner, index), Text(name)]);
            } else {
                out.push(reply);
            }
            out.push(Piece::Rest(list, place + 1));
        }
    }

    fn stated(&self, parent: Item<N::Mark>, place: usize, sequent: Sequent, out: &mut Vec<Piece<'a, N::Mark>>) {
        let body = self.child(parent, place, Level::Cut);
        out.extend([Piece::Text("("), body, Piece::Text(" : "), Piece::Sequent(sequent), Piece::Text(")")]);
    }

    /// A hole that moves first says so, or its neighbour might be taken for the one that does.
    fn operand(&self, parent: Item<N::Mark>, place: usize, level: Level, out: &mut Vec<Piece<'a, N::Mark>>) {
        match *self.node(self.node(parent.term).subterms()[place]) {
            Term::Hole { sequent, .. } if sequent.kind == Kind::Cross => self.stated(parent, place, sequent, out),
            _ => out.push(self.child(parent, place, level)),
        }
    }

    /// A summand must show its games.
    fn summand(&self, sum: Item<N::Mark>, place: usize, sequent: Sequent, out: &mut Vec<Piece<'a, N::Mark>>) {
        let term = self.node(sum.term).subterms()[place];
        match self.node(term) {
            Term::Identity if self.has_id => {
                out.extend([Piece::Text("id<"), Piece::Game(sequent.source), Piece::Text(">")])
            }
            Term::Combinator(combinator, _)
                if !matches!(**combinator, Combinator::Negative | Combinator::Diproduct { .. }) =>
            {
                out.push(self.child(sum, place, if place == 0 { Level::Sum } else { Level::Tight }));
            }
            _ if self.shown(term) == Some(sequent) => out.push(self.child(sum, place, Level::Tight)),
            _ => self.stated(sum, place, sequent, out),
        }
    }

    /// Whether a term is a chain of leaves that show this sequent.
    pub fn shows(&self, term: TermId, sequent: Sequent) -> bool {
        let end = |place: usize| {
            let mut term = term;
            while let Term::Cut { halves, .. } = self.node(term) {
                term = halves[place];
            }
            self.shown(term)
        };
        end(0).zip(end(1)).is_some_and(|(first, last)| (first.source, last.target) == (sequent.source, sequent.target))
    }

    /// The sequent of a leaf that shows it.
    fn shown(&self, term: TermId) -> Option<Sequent> {
        match *self.node(term) {
            Term::Hypothesis { index, .. } => Some(self.hypotheses[index as usize].1.sequent),
            Term::Assumption { sequent, .. } | Term::Rec { sequent, .. } => Some(sequent),
            Term::Instance(ref instance, _) => Some(instance.sequent),
            Term::Combinator(ref combinator, _) => match **combinator {
                Combinator::Regroup(source, target) | Combinator::Dissect(source, target) => {
                    Some(Sequent::arrow(source, target))
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// Whether a neighbour of this cut shows its game, so that `;<H>` would only be noise.
    fn shows_game(&self, cut: &Term) -> bool {
        let &Term::Cut { middle, halves: [first, second] } = cut else { return false };
        let last_factor = if let Term::Cut { halves: [_, last], .. } = *self.node(first) { last } else { first };
        self.shown(last_factor).is_some_and(|sequent| sequent.target == middle)
            || self.shown(second).is_some_and(|sequent| sequent.source == middle)
    }
}

fn new_line(out: &mut String, indent: usize) {
    out.push('\n');
    out.extend(std::iter::repeat_n(' ', indent));
}

fn deeper(indent: usize) -> usize {
    (indent + 2).min(MOST_INDENT)
}
