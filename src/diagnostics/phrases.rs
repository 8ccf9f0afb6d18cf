//! Games, terms and claims as parts of a sentence, short whatever their size.

use std::rc::Rc;

use super::echo::Echo;
use super::wording::Wording;
use crate::environment::{Claim, DefId, ExprId, Grounds, Proof, Spelled, Subject, whole_name};
use crate::print::{Game, GameWriter, Hypotheses, Spellings, TermWriter, Unnamed, arrow};
use crate::syntax::{Span, lexemes};
use crate::text::{clipped, counted, harmless};
use crate::trusted::game::{GameId, Player};
use crate::trusted::kernel::{Sequent, TermId};

const LONGEST: usize = 60;

pub fn player(player: Player) -> &'static str {
    if player == Player::Left { "Left" } else { "Right" }
}

pub fn options(count: u64, owner: Player) -> String {
    counted(count, &format!("{} option", player(owner)), &format!("{} options", player(owner)))
}

pub fn name(name: &str) -> String {
    format!("`{}`", clipped(name, LONGEST))
}

fn brief(writer: GameWriter, game: Game) -> String {
    let mut text = String::new();
    if writer.write(&mut text, game, LONGEST).is_err() {
        text.push('…');
    }
    text
}

impl Wording<'_> {
    /// The user's own text, in backquotes.
    pub fn quote(&self, span: Span) -> String {
        name(self.env.sources.text(span))
    }

    fn writer_with<'w>(&'w self, spellings: impl FnOnce(&Echo) -> &Spellings) -> GameWriter<'w> {
        GameWriter { spellings: self.echo.as_deref().map(spellings), ..GameWriter::new(self.env, &self.notation) }
    }

    /// The writer of games that are on no particular side of an arrow.
    pub fn game_writer(&self) -> GameWriter<'_> {
        self.writer_with(|echo| &echo.anywhere)
    }

    /// The writer of the games before an arrow, or of those after it.
    pub fn side_writer(&self, is_source: bool) -> GameWriter<'_> {
        self.writer_with(|echo| if is_source { &echo.source } else { &echo.target })
    }

    pub fn game(&self, game: GameId) -> String {
        brief(self.game_writer(), Game::Form(game))
    }

    /// A game that stands before an arrow, or after it.
    pub fn side(&self, game: GameId, is_source: bool) -> String {
        brief(self.side_writer(is_source), Game::Form(game))
    }

    /// The games before and after the arrow.
    pub fn sides(&self, sequent: Sequent) -> [String; 2] {
        [self.side(sequent.source, true), self.side(sequent.target, false)]
    }

    pub fn sequent(&self, sequent: Sequent) -> String {
        let [source, target] = self.sides(sequent);
        format!("{source} {} {target}", arrow(sequent.kind))
    }

    pub fn expression(&self, game: ExprId) -> String {
        brief(self.game_writer(), Game::Written(game)).chars().map(harmless).collect()
    }

    pub fn statement(&self, spelled: Spelled) -> String {
        let [source, target] = spelled.games.map(|game| self.expression(game));
        format!("{source} {} {target}", arrow(spelled.sequent.kind))
    }

    /// The claim that a sequent was written as, or as a part of.
    pub fn whole_claim(&self, spelled: Spelled) -> String {
        let [left, right] = spelled.written_games().map(|(game, _)| self.expression(game));
        format!("{left} {} {right}", spelled.relation.symbol())
    }

    /// A statement as it is written, without its comments and its layout.
    pub fn one_line(&self, statement: Span) -> String {
        let text = self.env.sources.text(statement);
        let code = text.lines().flat_map(|line| {
            let comment = lexemes(line).pop().filter(|last| last.token.is_none());
            line[..comment.map_or(line.len(), |comment| comment.range.start)].split_whitespace()
        });
        let words: Vec<String> = code.take(LONGEST).map(|word| clipped(word, 2 * LONGEST)).collect();
        clipped(&words.join(" "), 2 * LONGEST).chars().map(harmless).collect()
    }

    pub fn grounds(&self, grounds: &Grounds) -> Vec<String> {
        let assumptions = grounds.assumptions.iter().map(|&assumption| self.term(assumption, &[]));
        let axioms = grounds.axioms.iter().map(|&axiom| self.one_line(self.env.presentation.axioms[axiom].span));
        assumptions.chain(axioms).collect()
    }

    /// The heading of a proof or a theorem, or an assertion, in one line.
    pub fn claim(&self, claim: &Claim) -> String {
        match &claim.subject {
            Subject::Proof { name, proof: Some(proof), .. } => self.heading(name, proof),
            Subject::Theorem { heading: Some(heading), .. } => self.one_line(heading.whole),
            Subject::Proof { name, .. } | Subject::Theorem { name, .. } => clipped(name, LONGEST),
            Subject::Assertion(_) => self.one_line(claim.span),
        }
    }

    /// Under a name such as `p.1` it states that part alone.
    pub fn heading(&self, name: &str, proof: &Proof) -> String {
        if self.echo.is_none() {
            // A heading has its own expressions, so empty tables are enough to echo it.
            let mut echoing = self.clone();
            echoing.echo = Some(Rc::default());
            return echoing.heading(name, proof);
        }
        let claim =
            if whole_name(name) == name { self.whole_claim(proof.statement) } else { self.statement(proof.statement) };
        let name = clipped(name, LONGEST);
        let enclosed = |open, items: Vec<String>, close| {
            if items.is_empty() { String::new() } else { format!("{open}{}{close}", items.join(", ")) }
        };
        let variables = proof.variables.iter().map(|&variable| self.game(variable)).collect();
        let hypotheses =
            proof.written_hypotheses().map(|(name, hypothesis)| format!("{name} : {}", self.whole_claim(hypothesis)));
        let parameters = enclosed('<', variables, '>') + &enclosed('(', hypotheses.collect(), ')');
        format!("{name}{} : {claim}", clipped(&parameters, 3 * LONGEST))
    }

    pub fn name_of(&self, definition: DefId) -> String {
        self.env[definition].name.to_string()
    }

    pub(crate) fn term_writer<'w>(&'w self, hypotheses: Hypotheses<'w>) -> TermWriter<'w, Unnamed> {
        TermWriter { games: self.game_writer(), hypotheses, naming: &Unnamed, has_id: true }
    }

    pub fn term(&self, term: TermId, hypotheses: Hypotheses) -> String {
        let mut text = String::new();
        let _ = self.term_writer(hypotheses).inline(&mut text, term, None, 2 * LONGEST);
        clipped(&text, LONGEST + 20)
    }

    /// The whole term on one line, with its moves by number, if it fits in `room` characters.
    pub fn whole_term(&self, term: TermId, hypotheses: Hypotheses, room: usize) -> Option<String> {
        let mut text = String::new();
        self.term_writer(hypotheses).inline(&mut text, term, None, room).ok()?;
        Some(text.chars().map(harmless).collect())
    }
}
