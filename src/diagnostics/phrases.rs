//! Games, terms and moves as parts of a sentence, short whatever their size.

use rustc_hash::FxHashSet;

use super::problem::{Place, Step};
use super::wording::Wording;
use crate::environment::{Claim, DefId, ExprId, Grounds, Proof, Spelled, Subject, whole_name};
use crate::print::{Game, GameWriter, Hypotheses, TermWriter, Unnamed, arrow};
use crate::strategy::Turn;
use crate::syntax::{Span, lexemes};
use crate::text::{clipped, counted, harmless, listed, ordinal};
use crate::trusted::game::{GameId, Player};
use crate::trusted::kernel::{Sequent, TermId};

const LONGEST: usize = 60;
const OPTIONS_SHOWN: u64 = 8;

/// A long way down to a difference is told by its first few steps.
const LEVELS_SHOWN: usize = 4;

pub fn player(player: Player) -> &'static str {
    if player == Player::Left { "Left" } else { "Right" }
}

/// The game of a sequent in which `mover` takes an option of `owner`'s.
pub fn end(mover: Player, owner: Player) -> &'static str {
    if mover == owner { "target" } else { "source" }
}

pub fn options(count: u64, owner: Player) -> String {
    counted(count, &format!("{} option", player(owner)), &format!("{} options", player(owner)))
}

pub fn name(name: &str) -> String {
    format!("`{}`", clipped(name, LONGEST))
}

impl Wording<'_> {
    /// The user's own text, in backquotes.
    pub fn quote(&self, span: Span) -> String {
        name(self.env.sources.text(span))
    }

    fn brief(&self, game: Game) -> String {
        let mut text = String::new();
        let written = GameWriter::new(self.env, &self.notation).write(&mut text, game, LONGEST);
        text.extend(written.is_err().then_some('…'));
        text
    }

    pub fn game(&self, game: GameId) -> String {
        self.brief(Game::Form(game))
    }

    pub fn sequent(&self, sequent: Sequent) -> String {
        format!("{} {} {}", self.game(sequent.source), arrow(sequent.kind), self.game(sequent.target))
    }

    pub fn expression(&self, game: ExprId) -> String {
        self.brief(Game::Written(game)).chars().map(harmless).collect()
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

    /// A proof's heading, or an assertion, in one line.
    pub fn claim(&self, claim: &Claim) -> String {
        match &claim.subject {
            Subject::Proof { name, proof: Some(proof), .. } => self.heading(name, proof),
            Subject::Proof { name, proof: None, .. } => clipped(name, LONGEST),
            Subject::Assertion(_) => self.one_line(claim.span),
        }
    }

    /// Under a name such as `p.1` it states that part alone.
    pub fn heading(&self, name: &str, proof: &Proof) -> String {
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
        TermWriter { games: GameWriter::new(self.env, &self.notation), hypotheses, naming: &Unnamed, has_id: true }
    }

    pub fn term(&self, term: TermId, hypotheses: Hypotheses) -> String {
        let mut text = String::new();
        let _ = self.term_writer(hypotheses).inline(&mut text, term, None, 2 * LONGEST);
        clipped(&text, LONGEST + 20)
    }

    /// `to * in the target`, with the option's number where another option looks the same.
    pub fn destination(&self, turn: Turn) -> String {
        if let Some(words) = self.move_words(turn.from, turn.owner, turn.index) {
            let to = Some(self.game(turn.to))
                .filter(|to| !to.ends_with('…'))
                .map_or(String::new(), |to| format!("to {to} "));
            return format!("{to}in the {} ({words})", end(turn.mover, turn.owner));
        }
        let number = if self.is_ambiguous(turn) {
            format!(" (its {} {} option)", ordinal(turn.index), player(turn.owner))
        } else {
            String::new()
        };
        format!("to {} in the {}{number}", self.game(turn.to), end(turn.mover, turn.owner))
    }

    /// Whether the position after a move does not tell which move it was.
    pub fn is_ambiguous(&self, turn: Turn) -> bool {
        self.first_options(turn.from, turn.owner).iter().filter(|&&option| option == turn.to).count() != 1
    }

    pub fn turn(&self, turn: Turn) -> String {
        format!("{} moves {}", player(turn.mover), self.destination(turn))
    }

    pub fn step(&self, step: Step) -> String {
        let which = |second| if second { "second" } else { "first" };
        match step {
            Step::Turn(turn) => self.turn(turn),
            Step::CutHalf { second, middle } => {
                format!("in the {} half of the cut at {}", which(second), self.game(middle))
            }
            Step::Argument { index, lemma } => {
                format!("in the {} proof given to {}", ordinal(index as u64), self.quote(lemma))
            }
            Step::Summand { second } => format!("in the {} part of a sum", which(second)),
            Step::Negated => "beneath a minus, which exchanges source and target".to_owned(),
            Step::Component { owner, index } => {
                format!("at the {} {} option of a diproduct", ordinal(index), player(owner))
            }
        }
    }

    pub fn way_to(&self, place: &Place) -> Vec<String> {
        let mut way = Vec::new();
        way.extend(
            (place.skipped > 0).then(|| format!("after {}", counted(place.skipped, "earlier step", "earlier steps"))),
        );
        let mut after_a_move = place.skipped > 0;
        for &step in &place.steps {
            way.push(match step {
                Step::Turn(turn) => format!("{} {}", if after_a_move { "then" } else { "after" }, self.turn(turn)),
                _ => self.step(step),
            });
            after_a_move = matches!(step, Step::Turn(_));
        }
        way
    }

    fn first_options(&self, game: GameId, owner: Player) -> Vec<GameId> {
        let games = self.env.kernel.games();
        (0..OPTIONS_SHOWN).map_while(|index| games.option(game, owner, index).ok().flatten()).collect()
    }

    /// A note that lists a player's options, each after what `tag` makes of its number.
    pub fn option_list(
        &self,
        heading: String,
        game: GameId,
        owner: Player,
        tag: impl Fn(u64) -> String,
    ) -> Option<String> {
        let count = self.env.kernel.games().option_count(game, owner).ok().filter(|&count| count > 0)?;
        let first = self.first_options(game, owner);
        let lines = (0..).zip(&first).map(|(index, &option)| {
            let words = self.move_words(game, owner, index).map_or(String::new(), |words| format!(": {words}"));
            format!("\n  {} {}{words}", tag(index + 1), self.game(option))
        });
        let rest = count - first.len() as u64;
        Some(
            heading
                + &lines.collect::<String>()
                + &if rest > 0 { format!("\n  and {rest} more") } else { String::new() },
        )
    }

    /// The first place where two different forms differ.
    pub fn difference(&self, mut pair: [GameId; 2]) -> Option<String> {
        let mut way: Vec<(Player, u64)> = Vec::new();
        let mut seen = FxHashSet::default();
        let finding = loop {
            if !seen.insert(pair) {
                return Some("loopy games are the same form only if they unfold to the same tree, and every infinite path has the same winner in both".to_owned());
            }
            let games = self.env.kernel.games();
            let counts = [games.option_counts(pair[0]).ok()?, games.option_counts(pair[1]).ok()?];
            let is_leaf = pair.iter().any(|&game| games.is_opaque(game));
            let are_literals = pair.iter().all(|&game| games.as_literal(game).is_some());
            if is_leaf || are_literals {
                break (!way.is_empty())
                    .then(|| format!("one has {} where the other has {}", self.game(pair[0]), self.game(pair[1])))?;
            } else if let Some(owner) =
                Player::BOTH.into_iter().find(|&owner| counts[0][owner as usize] != counts[1][owner as usize])
            {
                let [first, second] = [0, 1].map(|side| {
                    format!("{} has {}", self.game(pair[side]), options(counts[side][owner as usize], owner))
                });
                break format!("{first}, and {second}");
            }
            let mut places = Player::BOTH
                .into_iter()
                .flat_map(|owner| (0..counts[0][owner as usize]).map(move |index| (owner, index)));
            pair = loop {
                let (owner, index) = places.next()?;
                let [first, second] = pair.map(|game| games.option(game, owner, index).ok().flatten());
                if !games.same(first?, second?).ok()? {
                    way.push((owner, index));
                    break [first?, second?];
                }
            };
        };
        let levels: Vec<String> = way
            .iter()
            .take(LEVELS_SHOWN)
            .map(|&(owner, index)| format!("{} {} option", ordinal(index), player(owner)))
            .collect();
        let further = way.len() - levels.len();
        let place = match levels.len() {
            0 => "they differ at the top".to_owned(),
            _ => format!("they first differ in their {}", levels.join(", in its ")),
        };
        let further =
            if further > 0 { format!(", {} further down", counted(further, "level", "levels")) } else { String::new() };
        Some(format!("{place}{further}: {finding}"))
    }

    pub fn games_listed(&self, games: &[GameId]) -> String {
        listed(&games.iter().map(|&game| self.game(game)).collect::<Vec<_>>(), "or")
    }
}
