//! Messages about loops and circular proofs.

use super::phrases::player;
use super::{Draft, Wording};
use crate::budget::Undefined;
use crate::game::{Mark, Player};
use crate::kernel::{InfinitePlay, Kind, Sequent};
use crate::play::Turn;
use crate::render::text::counted;

const MOVES_SHOWN: usize = 12;

pub fn undefined(undefined: Undefined) -> Draft {
    match undefined {
        Undefined::Sum => Draft::new("E0801", "this needs a sum of two loopy games that is not defined")
            .label("an infinite play in both would have no winner")
            .note("two loopy games may be added if all their loops are unlabelled, or all bear one label"),
        Undefined::LoopUnderOperator => Draft::new("E0802", "a loop's own name stands under an operator")
            .label("this is not an option of the loop")
            .note("the name may stand only under braces: not under `+`, `-`, `±` or a built-in game"),
        Undefined::UnguardedLoop => Draft::new("E0802", "this loop comes back to itself without a move")
            .label("its body has no options of its own")
            .help("put the name under braces, as in `νX.{X |}`"),
        Undefined::MixedLoop => Draft::new("E0803", "a cycle here passes both a label and an unlabelled loop's name")
            .label("it is unclear whether that cycle is a draw")
            .help("label every loop on the cycle with `μ` or `ν`, or none"),
        Undefined::LoopsOfAtom => Draft::new("E0109", "the loops of an atom or a lemma's variable are not known")
            .label("so they cannot be labelled"),
        Undefined::Inverse => Draft::new("E0804", "`unit` and `counit` need a game without loops")
            .label("this puts a loopy game there")
            .note("a loopy game has no inverse: `on - on` is `dud`, and not 0"),
        Undefined::NotShort => {
            Draft::new("E0805", "this is defined only for games without loops").label("a loopy game is here")
        }
    }
}

pub fn recursive_parameters() -> Draft {
    Draft::new("E0806", "a recursive definition cannot vary its parameters")
        .label("not allowed in a recursion")
        .note("a `rec game` that uses itself has no parameters")
        .note("proofs that use one another have the same parameters, none of them a list, and pass them on unchanged")
}

pub fn makes_no_move() -> Draft {
    Draft::new("E0808", "this proof uses itself beneath a cut, and never produces a move")
        .label("eliminating that cut comes back to the same cut")
        .note("the halves of the cut move against each other for ever, and Right is left waiting")
}

pub fn does_not_close(is_stuck: bool) -> Draft {
    let reason = match is_stuck {
        true => "a hole, a hypothesis or an assumption keeps a cut on its cycle",
        false => "new cuts kept arising until the limit of `--max-saturation` was reached",
    };
    Draft::new("E0507", "this uses itself beneath a cut, and its cut-free form does not close")
        .label("neither accepted nor rejected")
        .note(reason)
        .help("`cgtproof normalize --depth N` shows its first N moves")
}

pub fn no_stopper(found: Option<&(Player, String)>) -> Draft {
    let side = found
        .map(|(winner, side)| format!("its {} is {side}", if *winner == Player::Left { "onside" } else { "offside" }));
    Draft::new("E0508", "this loopy game is no stopper, and no stoppers were found that it equals")
        .notes(side)
        .note("a side need not be a stopper, and the search for one may miss it; `compare` still works")
}

pub fn misplaced_sides() -> Draft {
    Draft::new("E0809", "`onside & offside` is a value, and has no moves")
        .label("a game is needed here")
        .note("it may stand only in `compare`, `outcome` and `canon`, without `--proof`")
}

impl Wording<'_> {
    /// Why one player wins a cycle of moves, for each game.
    fn verdict_on_loop(&self, cycle: &[Turn], winner: Player) -> Vec<String> {
        let sides = [("source", false), ("target", true)].map(|(name, is_target)| {
            let marks = cycle
                .iter()
                .filter(|turn| (turn.mover == turn.owner) == is_target)
                .map(|turn| self.program.kernel.games.mark(turn.to));
            match marks.max_by_key(|mark| mark.priority(winner)).map(|mark| (mark, Mark::winner(mark.priority(winner))))
            {
                Some((Mark::Draw, _)) => format!("the {name} goes round an unlabelled loop"),
                Some((_, Some(Player::Left))) => format!(
                    "the {name}'s outermost label is ν, which is good for {}",
                    if is_target { "Left" } else { "Right there" }
                ),
                Some((_, Some(Player::Right))) => format!(
                    "the {name}'s outermost label is μ, which is good for {}",
                    if is_target { "Right" } else { "Left there" }
                ),
                _ => format!("the {name} is not moved in"),
            }
        });
        sides.into()
    }

    /// Who wins by repeating these moves of a valid strategy for ever.
    pub fn repetition(&self, cycle: &[Turn]) -> String {
        let highest = |is_target: bool| {
            let marks = cycle
                .iter()
                .filter(|turn| (turn.mover == turn.owner) == is_target)
                .map(|turn| self.program.kernel.games.mark(turn.to));
            marks.max_by_key(|mark| mark.priority(Player::Left))
        };
        let is_lefts = |(mark, winner): (Option<Mark>, Player)| {
            mark.is_none_or(|mark| mark != Mark::Draw && Mark::winner(mark.priority(winner)) == Some(winner))
        };
        let result = match [(highest(false), Player::Right), (highest(true), Player::Left)].into_iter().all(is_lefts) {
            true => "a win for Left",
            false => "a draw, which Left survives",
        };
        format!(
            "This position has come round again. Going on so for ever is {result}: {}.",
            self.verdict_on_loop(cycle, Player::Left).join(", and ")
        )
    }

    fn listed_turns(&mut self, turns: &[Turn]) -> String {
        let shown: String = turns.iter().take(MOVES_SHOWN).map(|&turn| format!("\n  {}", self.turn(turn))).collect();
        let rest = turns.len().saturating_sub(MOVES_SHOWN);
        shown + &if rest > 0 { format!("\n  and {}", counted(rest, "more move", "more moves")) } else { String::new() }
    }

    pub(super) fn turns_of(&mut self, steps: &[(Sequent, Player, u64)]) -> Vec<Turn> {
        let turn = |&(goal, owner, index): &(Sequent, Player, u64)| {
            let (mover, from) = match goal.kind {
                Kind::Arrow => (Player::Right, goal.right_moves_in(owner)),
                Kind::Cross => (Player::Left, goal.left_moves_in(owner)),
            };
            Some(Turn { mover, owner, index, from, to: self.program.kernel.games.option(from, owner, index).ok()?? })
        };
        steps.iter().filter_map(turn).collect()
    }

    pub(super) fn loses_for_ever(&mut self, InfinitePlay { lead_in, cycle, reading }: &InfinitePlay) -> Draft {
        if cycle.is_empty() {
            return Draft::new("E0808", "this proof uses itself without a move")
                .label("it only refers back to itself")
                .help("a `rec proof` may use itself beneath a move, as in `[ σ₁·p | ]`");
        }
        let (lead_in, cycle) = (self.turns_of(lead_in), self.turns_of(cycle));
        let read = reading.map(|winner| {
            format!(
                "this is with unlabelled loops read as wins for {}; Left must survive both readings",
                player(winner)
            )
        });
        Draft::new("E0807", "this strategy allows an infinite play that Left loses")
            .label("every move is answered, but Left does not survive")
            .notes((!lead_in.is_empty()).then(|| format!("first:{}", self.listed_turns(&lead_in))))
            .note(format!("for ever:{}", self.listed_turns(&cycle)))
            .note(self.verdict_on_loop(&cycle, reading.unwrap_or(Player::Left)).join(", and\n"))
            .notes(read)
    }
}
