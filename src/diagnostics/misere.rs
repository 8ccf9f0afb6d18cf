//! Messages about misère play: universes, provisos and witnesses.

use super::advice::{Advice, Advisor};
use super::message::Message;
use super::phrases::player;
use super::problem::{Context, Explain, Place};
use super::wording::Wording;
use crate::environment::Status;
use crate::solve::misere::Witness;
use crate::trusted::game::{Convention, GameId, MisereOutcome, Player, UniverseError};
use crate::trusted::kernel::{Condition, Kind, MisereError, Sequent};

pub fn universe(convention: Convention) -> &'static str {
    match convention {
        Convention::Dicot => "dicots",
        Convention::DeadEnding => "dead-ending games",
        _ => "all games",
    }
}

const END_PROVISO: &str = "among all games, the proviso at `G -> H` is: if G has no Left option then H has none, and if H \
                           has no Right option then G has none";

fn outcome_proviso(convention: Convention) -> &'static str {
    if convention == Convention::Dicot {
        "among dicots, the proviso at `G -> H` is that H's misère outcome is at least as good for Left as G's"
    } else {
        "among dead-ending games, the proviso at `G -> H` is that H's strong outcome is at least as good for Left as G's"
    }
}

impl Explain for MisereError {
    fn status(&self) -> Status {
        match self {
            MisereError::Undecided(_) | MisereError::Outside { reason: UniverseError::Unknown { .. }, .. } => {
                Status::Incomplete
            }
            _ => Status::Rejected,
        }
    }

    fn advice(&self, advisor: &mut Advisor, _: Option<&Place>) -> Advice {
        let &MisereError::Proviso { goal, first, .. } = self else { return Advice::default() };
        Advice { end_witness: advisor.end_witness(goal, first), ..Advice::default() }
    }

    fn settles(&self, claim: Sequent, _: Option<&Place>) -> bool {
        match *self {
            MisereError::Proviso { goal, .. } | MisereError::ProvisoAlwaysFails { goal, .. } => goal == claim,
            MisereError::Outside { game, .. } => [claim.source, claim.target].contains(&game),
            MisereError::Undecided(_) => false,
        }
    }

    fn message(&self, context: &Context) -> Message {
        context.wording.misere_error(*self, context)
    }
}

impl Wording<'_> {
    /// A side condition that is left open, as a clause.
    pub fn condition(&self, condition: Condition) -> String {
        match condition {
            Condition::InUniverse(game) if self.env.convention() == Convention::Dicot => {
                format!("{} is a dicot", self.game(game))
            }
            Condition::InUniverse(game) => format!("{} is dead-ending", self.game(game)),
            Condition::Proviso(goal) => format!("the proviso holds at {}", self.sequent(goal)),
            Condition::NoLoops(game) => format!("{} has no loops", self.game(game)),
            Condition::Invertible(game) => {
                format!("{} and each of its positions cancel their negatives", self.game(game))
            }
        }
    }

    fn misere_error(&self, error: MisereError, context: &Context) -> Message {
        let convention = self.env.convention();
        let (message, at) = match error {
            MisereError::Outside { game, reason } => (self.outside(game, reason), None),
            MisereError::Proviso { goal, first, outcomes } => {
                (self.failed_proviso(goal, first, outcomes, context.advice.end_witness), Some(goal))
            }
            MisereError::ProvisoAlwaysFails { goal, first } => {
                let (won, lost) = (self.game(goal.right_moves_in(first)), self.game(goal.left_moves_in(first)));
                let kind = if convention == Convention::Dicot { "misère" } else { "strong" };
                let message = Message::new(
                    "E0852",
                    format!("the proviso fails at {}, whatever its variables are", self.sequent(goal)),
                )
                .label(format!("by the {kind} outcomes, {} moving first wins {won} and loses {lost}", player(first)))
                .background(outcome_proviso(convention));
                (message, Some(goal))
            }
            MisereError::Undecided(goal) => {
                let message =
                    Message::new("E0855", format!("the proviso at {} depends on an atom", self.sequent(goal)))
                        .label("neither accepted nor rejected")
                        .help("make the atom a variable of a lemma, whose provisos are checked at each use");
                (message, Some(goal))
            }
        };
        let inside = match context.place {
            None if at.is_some() => Some("a lemma's provisos are checked at each use, as are those of a normal form"),
            Some(place) if at.is_some_and(|at| at != place.goal) => {
                Some("`unit<G>` and `counit<G>` hold a dituple for each position of G, and each must meet its proviso")
            }
            _ => None,
        };
        let is_imported = context.span.zip(self.env.main_file).is_some_and(|(span, main)| span.file != main);
        let imported = format!("an imported file is checked under the convention of its user, here `{convention}`");
        message.background(inside).notes(is_imported.then_some(imported))
    }

    fn outside(&self, game: GameId, reason: UniverseError) -> Message {
        let name = self.game(game);
        let within =
            |end| if end == game { "it".to_owned() } else { format!("its part or position {}", self.game(end)) };
        let (message, note) = match reason {
            UniverseError::Loop => {
                (format!("{name} has a loop"), "misère play is defined only for games that end".to_owned())
            }
            UniverseError::OneSided { end, player: stuck } => (
                format!("{name} is not a dicot"),
                format!("{} can move in {}, and {} cannot", player(stuck.opponent()), within(end), player(stuck)),
            ),
            UniverseError::LiveEnd { end, player: stuck, option } => (
                format!("{name} is not dead-ending"),
                format!(
                    "{} cannot move in {}, but can once {} has moved to {}",
                    player(stuck),
                    within(end),
                    player(stuck.opponent()),
                    self.game(option)
                ),
            ),
            UniverseError::Unknown { end } => {
                return Message::new("E0855", format!("whether {name} is dead-ending depends on an atom"))
                    .label("neither accepted nor rejected")
                    .note(format!("one player cannot move in {}, and the atom might give them a move", within(end)));
            }
        };
        let wider = (reason != UniverseError::Loop)
            .then(|| "help: the convention `misere` admits every game that ends".to_owned());
        let label = format!("outside the universe of `convention {}`", self.env.convention());
        Message::new("E0851", message).label(label).note(note).notes(wider)
    }

    fn failed_proviso(
        &self,
        goal: Sequent,
        first: Player,
        outcomes: Option<[MisereOutcome; 2]>,
        end: Option<Witness>,
    ) -> Message {
        let convention = self.env.convention();
        let [source, target] = self.sides(goal);
        let (label, rule) = match outcomes {
            Some([lower, upper]) => {
                let kind = if convention == Convention::Dicot { "misère" } else { "strong" };
                let (lower, upper) = (lower.letter(), upper.letter());
                (
                    format!("the {kind} outcome of {source} is {lower}, and of {target} is {upper}"),
                    outcome_proviso(convention),
                )
            }
            None => {
                let (has, lacks) = if first == Player::Left { (target, source) } else { (source, target) };
                (format!("{lacks} has no {} option, and {has} has one", player(first)), END_PROVISO)
            }
        };
        Message::new("E0852", format!("the proviso fails at {}", self.sequent(goal)))
            .label(label)
            .background(rule)
            .notes(end.map(|end| self.told_apart("the end", goal, end)))
    }

    /// What a witness shows, in a sentence that calls it `what`.
    pub fn told_apart(&self, what: &str, goal: Sequent, Witness { game, outcomes: [lower, upper] }: Witness) -> String {
        let ([source, target], game) = (self.sides(goal), self.game(game));
        let result = match (goal.kind, lower.exceeds(upper)) {
            (Kind::Cross, _) => "Left wins the first sum moving second, and loses the other moving first",
            (_, Some(Player::Left)) => "moving first, Left wins the first sum and loses the other",
            _ => "moving second, Left wins the first sum and loses the other",
        };
        let (lower, upper) = (lower.letter(), upper.letter());
        format!(
            "{what} X = {game} tells them apart: the outcome of {source} + X is {lower}, and of {target} + X is {upper}, so {result}"
        )
    }

    /// What a strategy promises, if that is not simply a win.
    pub fn promise(&self, goal: Sequent) -> Option<String> {
        let convention = Some(self.env.convention()).filter(|convention| convention.is_misere())?;
        let [source, target] = self.sides(goal);
        let claim = match goal.kind {
            Kind::Arrow => format!("whenever Left wins {source} + X, she wins {target} + X"),
            Kind::Cross => format!("whenever Left wins {source} + X moving second, she wins {target} + X moving first"),
        };
        Some(format!(
            "This is misère play among {}. The strategy does not promise a win in the difference of the two games.\n\
             It promises an answer to each of your moves, after which the proviso holds again. It follows that,\n\
             for each game X of that kind, {claim}.",
            universe(convention)
        ))
    }
}
