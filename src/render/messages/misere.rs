//! Messages about misère play: universes, provisos and witnesses.

use super::phrases::player;
use super::{Draft, Wording};
use crate::elaborate::{Mistake, Problem};
use crate::game::{Convention, Flaw, GameId, MisereOutcome, Player};
use crate::kernel::{Breach, Fault, Kind, Sequent};
use crate::solve::misere::Witness;
use crate::syntax::Span;

pub fn universe(convention: Convention) -> &'static str {
    match convention {
        Convention::Dicot => "dicots",
        Convention::DeadEnding => "dead-ending games",
        _ => "all games",
    }
}

pub fn clash(stated: Convention, other: Convention, at: Option<Span>) -> Draft {
    let draft = Draft::new("E0853", format!("the convention cannot be both `{stated}` and `{other}`"));
    match at {
        Some(at) => draft.label("stated again here").related(at, "first stated here").help("keep one of the two"),
        None => draft.label(format!("`--convention` asks for `{other}`")).help("leave out the flag, or this statement"),
    }
}

pub fn normal_play_only(what: &str) -> Draft {
    Draft::new("E0854", format!("{what} belongs to normal play, and the convention is misère"))
        .note("in normal play, `misere(G)` is a loopy game whose outcome is the misère outcome of G")
}

/// Whether the message for a problem leaves nothing to say about the truth of `claim`.
pub fn settles(problem: &Problem, claim: Sequent) -> bool {
    match *problem {
        Problem::KernelRefuses(Fault::Misere(Breach::Proviso { goal, .. })) => goal == claim,
        Problem::KernelRefuses(Fault::Misere(Breach::Outside { game, .. })) => {
            [claim.source, claim.target].contains(&game)
        }
        _ => false,
    }
}

impl Wording<'_> {
    pub(super) fn breach(&mut self, breach: Breach, mistake: &Mistake) -> Draft {
        let convention = self.program.convention();
        let (draft, at) = match breach {
            Breach::Outside { game, flaw } => (self.outside(game, flaw), None),
            Breach::Proviso { goal, first, outcomes } => (self.failed_proviso(goal, first, outcomes), Some(goal)),
            Breach::Undecided(goal) => {
                let draft = Draft::new("E0855", format!("the proviso at {} depends on an atom", self.sequent(goal)))
                    .label("neither accepted nor rejected")
                    .help("make the atom a variable of a lemma, whose provisos are checked at each use");
                (draft, Some(goal))
            }
        };
        let inside = match &mistake.place {
            None if at.is_some() => Some("a lemma's provisos are checked at each use, as are those of a normal form"),
            Some(place) if at.is_some_and(|at| at != place.goal) => {
                Some("`unit<G>` and `counit<G>` hold a dituple for each position of G, and each must meet its proviso")
            }
            _ => None,
        };
        let is_imported = mistake.span.zip(self.program.main_file).is_some_and(|(span, main)| span.file != main);
        let imported = format!("an imported file is checked under the convention of its user, here `{convention}`");
        draft.notes(inside.map(str::to_owned)).notes(is_imported.then_some(imported))
    }

    fn outside(&mut self, game: GameId, flaw: Flaw) -> Draft {
        let name = self.game(game);
        let within =
            |end| if end == game { "it".to_owned() } else { format!("its part or position {}", self.game(end)) };
        let (message, note) = match flaw {
            Flaw::Loop => (format!("{name} has a loop"), "misère play is defined only for games that end".to_owned()),
            Flaw::OneSided { end, player: stuck } => (
                format!("{name} is not a dicot"),
                format!("{} can move in {}, and {} cannot", player(stuck.opponent()), within(end), player(stuck)),
            ),
            Flaw::LiveEnd { end, player: stuck, option } => (
                format!("{name} is not dead-ending"),
                format!(
                    "{} cannot move in {}, but can once {} has moved to {}",
                    player(stuck),
                    within(end),
                    player(stuck.opponent()),
                    self.game(option)
                ),
            ),
            Flaw::Unknown { end } => {
                return Draft::new("E0855", format!("whether {name} is dead-ending depends on an atom"))
                    .label("neither accepted nor rejected")
                    .note(format!("one player cannot move in {}, and the atom might give them a move", within(end)));
            }
        };
        let wider =
            (flaw != Flaw::Loop).then(|| "help: the convention `misere` admits every game that ends".to_owned());
        let label = format!("outside the universe of `convention {}`", self.program.convention());
        Draft::new("E0851", message).label(label).note(note).notes(wider)
    }

    fn failed_proviso(&mut self, goal: Sequent, first: Player, outcomes: Option<[MisereOutcome; 2]>) -> Draft {
        let convention = self.program.convention();
        let (label, rule) = match outcomes {
            Some([lower, upper]) => {
                let kind = if convention == Convention::Dicot { "misère" } else { "strong" };
                (
                    format!(
                        "the {kind} outcome of the source is {}, and of the target {}",
                        lower.letter(),
                        upper.letter()
                    ),
                    format!("the target's {kind} outcome must be at least as good for Left as the source's"),
                )
            }
            None => {
                let (has, lacks) = (goal.left_moves_in(first), goal.right_moves_in(first));
                (
                    format!("{} has no {} option, and {} has one", self.game(lacks), player(first), self.game(has)),
                    "a Left end is below Left ends only, and a Right end above Right ends only".to_owned(),
                )
            }
        };
        let end = self.is_concrete(goal).then(|| {
            self.advise(|this| this.program.solver.misere(&mut this.program.kernel.games).end_witness(goal, first))?
        });
        Draft::new("E0852", format!("the proviso fails at {}", self.sequent(goal)))
            .label(label)
            .note(format!("among {}, {rule}", universe(convention)))
            .notes(end.flatten().map(|end| self.told_apart("the end", goal, end)))
    }

    /// Why a sequent without atoms is false, if a witness is quick to find.
    pub(super) fn misere_refutation(&mut self, goal: Sequent) -> Option<String> {
        let witness =
            self.advise(|this| this.program.solver.misere(&mut this.program.kernel.games).witness(goal))??;
        Some(self.told_apart("the game", goal, witness))
    }

    /// What a witness shows, in a sentence that calls it `what`.
    pub fn told_apart(&self, what: &str, goal: Sequent, Witness { game, outcomes: [lower, upper] }: Witness) -> String {
        let ([source, target], game) = ([goal.source, goal.target].map(|game| self.game(game)), self.game(game));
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
        let convention = Some(self.program.convention()).filter(|convention| convention.is_misere())?;
        let claim = match goal.kind {
            Kind::Arrow => "whenever Left wins the source plus X, she wins the target plus X",
            Kind::Cross => {
                "whenever Left wins the source plus X moving second, she wins the target plus X moving first"
            }
        };
        Some(format!(
            "This is misère play among {}. The strategy does not promise a win in the target minus the source.\n\
             It promises an answer to each of your moves, at which the proviso holds again. It follows that,\n\
             for each X of the universe, {claim}.",
            universe(convention)
        ))
    }
}
