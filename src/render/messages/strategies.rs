//! Messages about terms that are not winning strategies.

use super::phrases::{end, options, player};
use super::{Draft, Wording};
use crate::elaborate::{Place, TermShape};
use crate::game::{GameId, Player};
use crate::kernel::{Fault, Kind, Sequent, rules};
use crate::play::Turn;
use crate::render::text::{counted, ordinal};
use crate::syntax::Span;

const SAME_FORM: &str =
    "games match only if they are the same form, with the same options in the same order; equal values are not enough";
const SOURCE_IS_NEGATED: &str =
    "the game played is the target minus the source, so in the source each player takes the other's options";

fn statement(place: Option<&Place>) -> Option<Span> {
    place.and_then(|place| place.statement)
}

fn moves(count: u64) -> String {
    counted(count, "move", "moves")
}

fn replies(count: usize) -> String {
    counted(count, "reply", "replies")
}

fn head(owner: Player) -> &'static str {
    if owner == Player::Left { "σ" } else { "π" }
}

fn indexed_head(owner: Player, number: u64) -> String {
    let subscript = |digit: u8| char::from_u32('₀' as u32 + u32::from(digit - b'0'));
    head(owner).chars().chain(number.to_string().bytes().filter_map(subscript)).collect()
}

pub fn not_a_term(text: &str) -> Draft {
    Draft::new("E0216", format!("{text} is a game, not a strategy"))
        .label("a strategy is needed here")
        .help("`1` is the copycat strategy, on any game. Other games stand in angle brackets, as in `σ<0>·1`")
}

pub fn wrong_kind(shape: TermShape, goal: Kind, place: Option<&Place>) -> Draft {
    let what = match shape {
        TermShape::Identity => "the copycat",
        TermShape::Move => "a move",
        TermShape::Dituple => "a dituple",
        TermShape::Diproduct => "a diproduct",
        TermShape::CutOfArrows => "a cut of two arrows",
    };
    match goal {
        Kind::Cross => Draft::new("E0201", "it is Left's turn here, but this strategy waits for Right")
            .label(format!("{what} moves second"))
            .related(statement(place), "`~>` says that Left moves first")
            .help("begin with Left's move: `σₖ·…` in the target, or `πⱼ·…` in the source"),
        Kind::Arrow => Draft::new("E0201", "it is Right's turn here, but this strategy moves first")
            .label(format!("{what} by Left"))
            .related(statement(place), "`->` says that Left moves second")
            .help("answer each of Right's moves in a dituple, `[… | …]`, or copy them with `1`"),
    }
}

pub fn wrong_side(counts: [u64; 2], written: [usize; 2]) -> Draft {
    Draft::new("E0205", "a reply is on the wrong side of the bar")
        .label(format!("{} before the bar and {} after it", replies(written[0]), replies(written[1])))
        .note(format!("Right has {} in the source and {} in the target", moves(counts[0]), moves(counts[1])))
        .help("replies to moves in the source go before the bar, and replies to moves in the target after it")
}

pub fn answered_twice(first: Span) -> Draft {
    Draft::new("E0208", "these moves have a reply already")
        .label("answered again here")
        .related(first, "first answered here")
        .note(
            "a reply by form answers every option of that form; to tell equal options apart, give the replies in order",
        )
}

pub fn positional_after_keyed() -> Draft {
    Draft::new("E0208", "this reply does not say which move it answers")
        .label("it follows a reply by form")
        .help("write `<A> => …` or `_ => …`, or put the replies that go in order first")
}

pub fn numbered_past_list() -> Draft {
    Draft::new("E0219", "options cannot be counted at or past a list, whose length is not known")
        .label("this goes by number")
        .help("name the option by its form: `σ<a>·f`, `<a> => t`, or `<L..> => t` for each element of a list")
}

pub fn auto_undecided() -> Draft {
    Draft::new("E0504", "`auto` finds no strategy that works for all games in place of the atoms and variables")
        .label("neither proved nor refuted")
        .note("it uses a hypothesis or an assumption only where that is the whole goal, and makes no cuts")
}

pub fn unused_reply() -> Draft {
    Draft::new("W0217", "this reply answers no move, so it is not checked").label("Right has no other move here")
}

pub fn cut_game_unknown() -> Draft {
    Draft::new("E0211", "nothing shows the game of this cut")
        .label("the first half ends, and the second starts, at which game?")
        .help("name it, as in `f ;<H> g`, or state a half's sequent, as in `(f : G -> H) ; g`")
}

pub fn two_crosses(in_sum: bool, halves: [Span; 2]) -> Draft {
    let (message, why) = if in_sum {
        ("two cross-arrows cannot be added", "Left has one first move: she wins * moving first, and yet loses * + *")
    } else {
        ("two cross-arrows cannot be cut together", "`0 ~> *` and `* ~> 0` both hold, and yet `0 ~> 0` does not")
    };
    Draft::new("E0213", message)
        .related(halves[0], "Left moves first here")
        .related(halves[1], "and here too")
        .note(why)
}

pub fn summand_unknown() -> Draft {
    Draft::new("E0214", "this part of a sum does not show its games")
        .label("from which game, and to which?")
        .help("write `id<G>` for the copycat, and `(f : G -> H)` for another strategy")
}

pub fn kernel_refuses(fault: Fault) -> Draft {
    Draft::new("E0901", "the kernel refuses this term, although no mistake was found in it")
        .label("not accepted")
        .note(format!("this is a bug in cgtproof; please report it with this file ({fault:?})"))
}

impl Wording<'_> {
    /// Says where two games differ, and gives `fix` if they are equal in value all the same.
    fn differing(&mut self, draft: Draft, games: [GameId; 2], fix: &str) -> Draft {
        if self.equal_in_value(games) {
            let [first, second] = games.map(|game| self.game(game));
            let note = format!(
                "{first} and {second} are equal in value but not in form, so it takes a strategy to get from one to the other"
            );
            return draft.notes(self.difference(games)).note(note).help(fix);
        }
        let are_literals = games.iter().all(|&game| self.program.kernel.games.as_literal(game).is_some());
        draft.notes(self.difference(games)).notes((!are_literals).then(|| SAME_FORM.to_owned()))
    }

    pub(super) fn not_copycat(&mut self, source: GameId, target: GameId) -> Draft {
        let draft = Draft::new("E0202", "the copycat needs the same game on both sides").label(format!(
            "{} is not the same form as {}",
            self.game(source),
            self.game(target)
        ));
        self.differing(
            draft,
            [source, target],
            "write `auto` in place of the copycat, or answer Right's moves in a dituple",
        )
    }

    pub(super) fn wrong_sequent(
        &mut self,
        proves: Sequent,
        goal: Sequent,
        fault: Fault,
        definition: Option<Span>,
    ) -> Draft {
        let draft =
            Draft::new("E0209", format!("this proves {}, but {} is needed", self.sequent(proves), self.sequent(goal)));
        let draft = draft.related(definition, "stated here");
        let Fault::Differ { expected, found } = fault else {
            return match goal.kind {
                Kind::Cross => draft
                    .label("it moves second, and it is Left's turn")
                    .help("begin with Left's move: `σₖ·…` or `πⱼ·…`"),
                Kind::Arrow => draft.label("it moves first, and it is Right's turn"),
            };
        };
        if (proves.source, proves.target) == (goal.target, goal.source) {
            return draft.label("it goes the other way");
        }
        let which = if (expected, found) == (goal.source, proves.source) { "source" } else { "target" };
        let draft = draft.label(format!("its {which} is {}, not {}", self.game(found), self.game(expected)));
        let fix = if which == "source" { "put `auto ;` before this term" } else { "put `; auto` after this term" };
        self.differing(draft, [found, expected], &format!("{fix}, in parentheses"))
    }

    pub(super) fn opaque(&self, game: GameId) -> Draft {
        Draft::new("E0210", format!("the moves of {} are not known", self.game(game)))
            .label("this needs its options")
            .note("an atom or a lemma's variable may stand for any game, so a proof cannot look inside it")
            .help("use the copycat `1` on it, or a hypothesis or an assumption about it")
    }

    fn left_moves(&mut self, game: GameId, owner: Player) -> Option<String> {
        let heading = format!("Left's moves in the {}:", end(Player::Left, owner));
        self.option_list(heading, game, owner, |number| format!("{} goes to", indexed_head(owner, number)))
    }

    fn right_moves(&mut self, game: GameId, owner: Player) -> Option<String> {
        let heading = format!("Right's moves in the {}:", end(Player::Right, owner));
        self.option_list(heading, game, owner, |number| format!("{number}. to"))
    }

    pub(super) fn no_such_option(
        &mut self,
        game: GameId,
        owner: Player,
        index: Option<u64>,
        other_count: u64,
    ) -> Draft {
        let count = self.program.kernel.games.option_count(game, owner).unwrap_or_default();
        let place = end(Player::Left, owner);
        let message = match index {
            Some(0) => "options are counted from 1".to_owned(),
            Some(index) if count > 0 => format!("Left has no {} move in the {place}", ordinal(index - 1)),
            _ if count > 0 => format!("Left has no such move in the {place}"),
            _ => format!("Left has no move in the {place}"),
        };
        let other = owner.opponent();
        let use_other = index.filter(|index| (1..=other_count).contains(index)).map(|index| {
            format!(
                "help: `{}` moves in the {place}; `{}` would move in the {}",
                head(owner),
                indexed_head(other, index),
                end(Player::Left, other)
            )
        });
        Draft::new("E0206", message)
            .label(format!("{} has {}", self.game(game), options(count, owner)))
            .notes(self.left_moves(game, owner))
            .notes((owner == Player::Right && use_other.is_none()).then(|| SOURCE_IS_NEGATED.to_owned()))
            .notes(use_other)
    }

    pub(super) fn no_option_of_form(&mut self, form: GameId, among: &[(GameId, Player)], mover: Player) -> Draft {
        let place = if let [(_, owner)] = among { format!(" in the {}", end(mover, *owner)) } else { String::new() };
        let games: Vec<GameId> = among.iter().map(|&(game, _)| game).collect();
        let sort = if let [(_, owner)] = among {
            format!("a {} option", player(*owner))
        } else {
            "one of Right's moves".to_owned()
        };
        let relation = if among.len() == 1 { "of" } else { "in" };
        let mut draft = Draft::new("E0207", format!("{} has no move to {}{place}", player(mover), self.game(form)))
            .label(format!("not {sort} {relation} {}", self.games_listed(&games)));
        for &(game, owner) in among {
            draft = draft.notes(if mover == Player::Left {
                self.left_moves(game, owner)
            } else {
                self.right_moves(game, owner)
            });
        }
        draft
    }

    pub(super) fn missing_replies(
        &mut self,
        first: &[Turn],
        count: u64,
        (total, written): (u64, usize),
        place: Option<&Place>,
    ) -> Draft {
        let how_many = if count == 1 { "a move".to_owned() } else { moves(count) };
        let label = match written {
            0 => "no reply".to_owned(),
            _ if written as u64 + count == total => format!("only {}", replies(written)),
            _ => format!("{} missing", counted(count, "reply is", "replies are")),
        };
        let mut draft = Draft::new("E0203", format!("Right has {how_many} that this strategy does not answer"))
            .label(label)
            .related(statement(place), format!("Right has {} here", moves(total)));
        for (turn, place) in first.iter().flat_map(|turn| Some(turn).zip(place)) {
            let (number, end, to) = (ordinal(turn.index), end(Player::Right, turn.owner), self.game(turn.to));
            let to = self
                .move_words(turn.from, turn.owner, turn.index)
                .map_or(to.clone(), |words| format!("{to} ({words})"));
            let goal = self.sequent(rules::after_right_moves(place.goal, turn.owner, turn.to));
            draft = draft
                .note(format!("missing: a reply to Right's {number} move in the {end}, to {to}. It must prove {goal}"));
        }
        let in_source = first.iter().any(|turn| turn.owner == Player::Left);
        draft
            .notes((count > first.len() as u64).then(|| format!("and {} more", count - first.len() as u64)))
            .notes((in_source && written == 0).then(|| SOURCE_IS_NEGATED.to_owned()))
    }

    pub(super) fn extra_replies(
        &mut self,
        count: u64,
        written: usize,
        side: Option<Player>,
        place: Option<&Place>,
    ) -> Draft {
        let here = side.map_or("here".to_owned(), |owner| format!("in the {}", end(Player::Right, owner)));
        let mut draft = Draft::new("E0204", format!("{} for Right's {} {here}", replies(written), moves(count)))
            .label("this reply answers no move");
        if count == 0 {
            draft.message = format!("{}, but Right has no move {here}", replies(written));
        }
        for owner in Player::BOTH.into_iter().filter(|&owner| side.is_none_or(|side| side == owner)) {
            draft = draft.notes(place.and_then(|place| self.right_moves(place.goal.right_moves_in(owner), owner)));
        }
        draft
    }

    pub(super) fn diproduct_count(&self, game: GameId, owner: Player, count: u64, found: u64) -> Draft {
        let side = if owner == Player::Left { "before" } else { "after" };
        Draft::new("E0215", "a diproduct needs one arrow for each option, of the source and of the target alike")
            .label(format!(
                "{} {side} the bar, and {} has {}",
                counted(found, "arrow", "arrows"),
                self.game(game),
                options(count, owner)
            ))
            .help("replies to Right's moves go in square brackets, `[… | …]`")
    }

    pub(super) fn cut_games_differ(&mut self, games: [GameId; 2], halves: [Span; 2], reversed: bool) -> Draft {
        let [ends, starts] = games.map(|game| self.game(game));
        let draft = Draft::new("E0212", format!("the halves of this cut do not meet: {ends} is not {starts}"))
            .related(halves[0], format!("this ends at {ends}"))
            .related(halves[1], format!("this starts at {starts}"));
        if reversed {
            return draft.help("they meet the other way round: `f ; g` is f first, and then g");
        }
        self.differing(draft, games, "join the halves with `; auto ;`")
    }

    pub(super) fn hole(&mut self, text: &str, place: Option<&Place>) -> Draft {
        let Some(goal) = place.map(|place| place.goal) else {
            return Draft::new("W0501", format!("the hole {text} is still open")).label("no goal reaches it");
        };
        let lists = Player::BOTH.map(|owner| match goal.kind {
            Kind::Arrow => self.right_moves(goal.right_moves_in(owner), owner),
            Kind::Cross => self.left_moves(goal.left_moves_in(owner), owner),
        });
        Draft::new("W0501", format!("the hole {text} must prove {}", self.sequent(goal)))
            .label(if goal.kind == Kind::Arrow { "Right is to move" } else { "Left is to move" })
            .notes(lists.into_iter().flatten())
    }
}
