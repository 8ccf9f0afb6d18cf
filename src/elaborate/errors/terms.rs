//! Messages about terms that are not winning strategies.

use crate::diagnostics::{Advice, Advisor, Context, Explain, Message, Place, Wording, end, options, player};
use crate::environment::Status;
use crate::strategy::Turn;
use crate::syntax::Span;
use crate::text::{counted, ordinal};
use crate::trusted::game::{GameId, Player};
use crate::trusted::kernel::{Condition, KernelError, Kind, Sequent, rules};

const SAME_FORM: &str =
    "games match only if they are the same form, with the same options in the same order; equal values are not enough";
const SOURCE_IS_NEGATED: &str =
    "the game played is the target minus the source, so in the source each player takes the other's options";

/// A term that is not a winning strategy for its goal.
#[derive(Clone, Debug)]
pub enum TermError {
    NotATerm,
    WrongKind {
        shape: TermShape,
        goal: Kind,
    },
    NotCopycat {
        source: GameId,
        target: GameId,
    },
    WrongSequent {
        proves: Sequent,
        goal: Sequent,
        error: KernelError,
        definition: Option<Span>,
    },
    Opaque(GameId),
    /// `index` counts from 1. The other of σ and π has `other_count` options to take.
    NoSuchOption {
        game: GameId,
        owner: Player,
        index: Option<u64>,
        other_count: u64,
    },
    /// No option of `game` that belongs to `owner` is this form; or, without an owner, no move of Right's is.
    NoOptionOfForm {
        form: GameId,
        among: Vec<(GameId, Player)>,
        mover: Player,
    },
    NumberedPastList,
    /// `first` are the first of `count` moves that have no reply.
    MissingReplies {
        first: Vec<Turn>,
        count: u64,
        moves: u64,
        replies: usize,
    },
    ExtraReplies {
        moves: u64,
        replies: usize,
        side: Option<Player>,
    },
    RepliesOnWrongSide {
        moves: [u64; 2],
        replies: [usize; 2],
    },
    AnsweredTwice {
        first: Span,
    },
    PositionalAfterKeyed,
    UnusedReply,
    DiproductCount {
        game: GameId,
        owner: Player,
        count: u64,
        found: u64,
    },
    CutGameUnknown,
    CutGamesDiffer {
        games: [GameId; 2],
        halves: [Span; 2],
        reversed: bool,
    },
    TwoCrosses {
        in_sum: bool,
        halves: [Span; 2],
    },
    SummandUnknown,
    OtherRegions([GameId; 2]),
    Hole,
    /// `auto` at a false goal. With variables, it is false for these games in their place.
    NoStrategy {
        counterexample: Vec<(GameId, GameId)>,
    },
    AutoUndecided,
    /// A lemma whose statement has no variable, and whose proof meets this condition for no game that was tried.
    ClosedOnCondition {
        condition: Condition,
        is_false: bool,
    },
}

/// The head of a term, for saying which kind of sequent it proves.
#[derive(Clone, Copy, Debug)]
pub enum TermShape {
    Identity,
    Move,
    Dituple,
    Diproduct,
    CutOfArrows,
}

impl Explain for TermError {
    fn status(&self) -> Status {
        match self {
            Self::UnusedReply => Status::Valid,
            Self::Hole | Self::AutoUndecided | Self::ClosedOnCondition { is_false: false, .. } => Status::Incomplete,
            _ => Status::Rejected,
        }
    }

    fn is_hole(&self) -> bool {
        matches!(self, Self::Hole)
    }

    fn advice(&self, advisor: &mut Advisor, place: Option<&Place>) -> Advice {
        let mut advice = Advice::default();
        match (self, place) {
            (&Self::NotCopycat { source, target }, _) => {
                advice.equal_in_value = advisor.equal_in_value([source, target])
            }
            (&Self::WrongSequent { error: KernelError::Differ { expected, found }, .. }, _) => {
                advice.equal_in_value = advisor.equal_in_value([found, expected])
            }
            (&Self::CutGamesDiffer { games, reversed: false, .. }, _) => {
                advice.equal_in_value = advisor.equal_in_value(games)
            }
            (Self::NoStrategy { counterexample }, Some(place)) if counterexample.is_empty() => {
                advice.right_wins = advisor.how_right_wins(place.goal)
            }
            _ => {}
        }
        advice
    }

    fn settles(&self, _: Sequent, place: Option<&Place>) -> bool {
        // `auto` on the whole claim has said it all.
        matches!(self, Self::NoStrategy { .. }) && place.is_some_and(|place| place.steps.is_empty())
    }

    fn message(&self, context: &Context) -> Message {
        let wording = context.wording;
        let text = &context.quoted();
        let place = context.place;
        match self {
            Self::NotATerm => not_a_term(text),
            &Self::WrongKind { shape, goal } => wrong_kind(shape, goal, place),
            &Self::NotCopycat { source, target } => wording.not_copycat(source, target, &context.advice),
            &Self::WrongSequent { proves, goal, error, definition } => {
                wording.wrong_sequent(proves, goal, error, definition, &context.advice)
            }
            &Self::Opaque(game) => wording.opaque(game),
            &Self::NoSuchOption { game, owner, index, other_count } => {
                wording.no_such_option(game, owner, index, other_count)
            }
            Self::NoOptionOfForm { form, among, mover } => wording.no_option_of_form(*form, among, *mover),
            Self::NumberedPastList => numbered_past_list(),
            Self::MissingReplies { first, count, moves, replies } => {
                wording.missing_replies(first, *count, (*moves, *replies), place)
            }
            &Self::ExtraReplies { moves, replies, side } => wording.extra_replies(moves, replies, side, place),
            &Self::RepliesOnWrongSide { moves, replies } => wrong_side(moves, replies),
            &Self::AnsweredTwice { first } => answered_twice(first),
            Self::PositionalAfterKeyed => positional_after_keyed(),
            Self::UnusedReply => unused_reply(),
            &Self::DiproductCount { game, owner, count, found } => wording.diproduct_count(game, owner, count, found),
            Self::CutGameUnknown => cut_game_unknown(),
            &Self::CutGamesDiffer { games, halves, reversed } => {
                wording.cut_games_differ(games, halves, reversed, &context.advice)
            }
            &Self::TwoCrosses { in_sum, halves } => two_crosses(in_sum, halves),
            Self::SummandUnknown => summand_unknown(),
            &Self::OtherRegions(games) => wording.other_regions(games),
            Self::Hole => wording.hole(text, place),
            Self::NoStrategy { counterexample } => wording.no_strategy(counterexample, context),
            Self::AutoUndecided => auto_undecided(),
            &Self::ClosedOnCondition { condition, is_false } => wording.closed_on_condition(condition, is_false),
        }
    }
}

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

fn not_a_term(text: &str) -> Message {
    Message::new("E0216", format!("{text} is a game, not a strategy"))
        .label("a strategy is needed here")
        .help("`1` is the copycat strategy, on any game. Other games stand in angle brackets, as in `σ<0>·1`")
}

fn wrong_kind(shape: TermShape, goal: Kind, place: Option<&Place>) -> Message {
    let what = match shape {
        TermShape::Identity => "the copycat",
        TermShape::Move => "a move",
        TermShape::Dituple => "a dituple",
        TermShape::Diproduct => "a diproduct",
        TermShape::CutOfArrows => "a cut of two arrows",
    };
    match goal {
        Kind::Cross => Message::new("E0201", "it is Left's turn here, but this strategy waits for Right")
            .label(format!("{what} moves second"))
            .related(statement(place), "`~>` says that Left moves first")
            .help("begin with Left's move: `σₖ·…` in the target, or `πⱼ·…` in the source"),
        Kind::Arrow => Message::new("E0201", "it is Right's turn here, but this strategy moves first")
            .label(format!("{what} by Left"))
            .related(statement(place), "`->` says that Left moves second")
            .help("answer each of Right's moves in a dituple, `[… | …]`, or copy them with `1`"),
    }
}

fn wrong_side(counts: [u64; 2], written: [usize; 2]) -> Message {
    Message::new("E0205", "a reply is on the wrong side of the bar")
        .label(format!("{} before the bar and {} after it", replies(written[0]), replies(written[1])))
        .note(format!("Right has {} in the source and {} in the target", moves(counts[0]), moves(counts[1])))
        .help("replies to moves in the source go before the bar, and replies to moves in the target after it")
}

fn answered_twice(first: Span) -> Message {
    Message::new("E0208", "these moves have a reply already")
        .label("answered again here")
        .related(first, "first answered here")
        .note(
            "a reply by form answers every option of that form; to tell equal options apart, give the replies in order",
        )
}

fn positional_after_keyed() -> Message {
    Message::new("E0208", "this reply does not say which move it answers")
        .label("it follows a reply by form")
        .help("write `<A> => …` or `_ => …`, or put the replies that go in order first")
}

fn numbered_past_list() -> Message {
    Message::new("E0219", "options cannot be counted at or past a list, whose length is not known")
        .label("this goes by number")
        .help("name the option by its form: `σ<a>·f`, `<a> => t`, or `<L..> => t` for each element of a list")
}

fn auto_undecided() -> Message {
    Message::new("E0504", "`auto` finds no strategy that works for all games in place of the atoms and variables")
        .label("neither proved nor refuted")
        .note(
            "it chains and adds the hypotheses and assumptions, within a bound, but knows no moves of an unknown game",
        )
}

fn unused_reply() -> Message {
    Message::new("W0217", "this reply answers no move, so it is not checked").label("Right has no other move here")
}

fn cut_game_unknown() -> Message {
    Message::new("E0211", "cannot tell which game this cut goes through")
        .label("the first half ends, and the second starts, at which game?")
        .help("name it, as in `f ;<H> g`, or state a half's sequent, as in `(f : G -> H) ; g`")
}

fn two_crosses(in_sum: bool, halves: [Span; 2]) -> Message {
    let (message, why) = if in_sum {
        ("two cross-arrows cannot be added", "Left has one first move: she wins * moving first, and yet loses * + *")
    } else {
        ("two cross-arrows cannot be cut together", "`0 ~> *` and `* ~> 0` both hold, and yet `0 ~> 0` does not")
    };
    Message::new("E0213", message)
        .related(halves[0], "Left moves first here")
        .related(halves[1], "and here too")
        .note(why)
}

fn summand_unknown() -> Message {
    Message::new("E0214", "this part of a sum does not show its games")
        .label("from which game, and to which?")
        .help("write `id<G>` for the copycat, and `(f : G -> H)` for another strategy")
}

impl Wording<'_> {
    fn other_regions(&self, games: [GameId; 2]) -> Message {
        let notes = games.map(|game| {
            let regions = self.env.kernel.games().regions(game).ok()?;
            let sum = self.env.kernel.games().sum(&regions).ok()?;
            Some(format!("{} splits into {}", self.game(game), self.game(sum)))
        });
        Message::new("E0220", "these two games do not have the same regions")
            .label("`regroup` only moves, mirrors and reorders the parts of a game")
            .notes(notes.into_iter().flatten())
    }

    fn no_strategy(&self, counterexample: &[(GameId, GameId)], context: &Context) -> Message {
        let goal = context.place.expect("`auto` has a goal").goal;
        let message = Message::new("E0218", format!("Left has no winning strategy for {}", self.sequent(goal)))
            .label("this goal is false");
        if counterexample.is_empty() {
            return message.notes(self.how_right_wins(&context.advice.right_wins));
        }
        message.note(format!("it is false for {}", self.assignment(counterexample)))
    }

    fn closed_on_condition(&self, condition: Condition, is_false: bool) -> Message {
        let message = if is_false {
            Message::new("E0852", "this statement is false, so a side condition of its proof can never hold")
                .label("no choice of its variables mends it")
        } else {
            Message::new("E0855", "this statement has no variable, but a side condition of its proof depends on one")
                .label("neither accepted nor rejected")
                .help("put a game in place of the variable")
        };
        message.note(format!("the proof needs that {}", self.condition(condition)))
    }

    /// Says where two games differ, and gives `fix` if they are equal in value all the same.
    fn differing(&self, draft: Message, games: [GameId; 2], fix: &str, advice: &Advice) -> Message {
        if advice.equal_in_value {
            let [first, second] = games.map(|game| self.game(game));
            let note = format!(
                "{first} and {second} are equal in value but not in form, so it takes a strategy to get from one to the other"
            );
            return draft.notes(self.difference(games)).note(note).help(fix);
        }
        let are_literals = games.iter().all(|&game| self.env.kernel.games().as_literal(game).is_some());
        draft.notes(self.difference(games)).notes((!are_literals).then(|| SAME_FORM.to_owned()))
    }

    fn not_copycat(&self, source: GameId, target: GameId, advice: &Advice) -> Message {
        let draft = Message::new("E0202", "the copycat needs the same game on both sides").label(format!(
            "{} is not the same form as {}",
            self.game(source),
            self.game(target)
        ));
        self.differing(
            draft,
            [source, target],
            "write `auto` in place of the copycat, or answer Right's moves in a dituple",
            advice,
        )
    }

    fn wrong_sequent(
        &self,
        proves: Sequent,
        goal: Sequent,
        error: KernelError,
        definition: Option<Span>,
        advice: &Advice,
    ) -> Message {
        let draft = Message::new(
            "E0209",
            format!("this proves {}, but {} is needed", self.sequent(proves), self.sequent(goal)),
        );
        let draft = draft.related(definition, "stated here");
        let KernelError::Differ { expected, found } = error else {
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
        self.differing(draft, [found, expected], &format!("{fix}, in parentheses"), advice)
    }

    fn opaque(&self, game: GameId) -> Message {
        Message::new("E0210", format!("the moves of {} are not known", self.game(game)))
            .label("this needs its options")
            .note("an atom or a lemma's variable may stand for any game, so a proof cannot look inside it")
            .help("use the copycat `1` on it, or a hypothesis or an assumption about it")
    }

    fn left_moves(&self, game: GameId, owner: Player) -> Option<String> {
        let heading = format!("Left's moves in the {}:", end(Player::Left, owner));
        self.option_list(heading, game, owner, |number| format!("{} goes to", indexed_head(owner, number)))
    }

    fn right_moves(&self, game: GameId, owner: Player) -> Option<String> {
        let heading = format!("Right's moves in the {}:", end(Player::Right, owner));
        self.option_list(heading, game, owner, |number| format!("{number}. to"))
    }

    fn no_such_option(&self, game: GameId, owner: Player, index: Option<u64>, other_count: u64) -> Message {
        let count = self.env.kernel.games().option_count(game, owner).unwrap_or_default();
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
        Message::new("E0206", message)
            .label(format!("{} has {}", self.game(game), options(count, owner)))
            .notes(self.left_moves(game, owner))
            .notes((owner == Player::Right && use_other.is_none()).then(|| SOURCE_IS_NEGATED.to_owned()))
            .notes(use_other)
    }

    fn no_option_of_form(&self, form: GameId, among: &[(GameId, Player)], mover: Player) -> Message {
        let place = if let [(_, owner)] = among { format!(" in the {}", end(mover, *owner)) } else { String::new() };
        let games: Vec<GameId> = among.iter().map(|&(game, _)| game).collect();
        let sort = if let [(_, owner)] = among {
            format!("a {} option", player(*owner))
        } else {
            "one of Right's moves".to_owned()
        };
        let relation = if among.len() == 1 { "of" } else { "in" };
        let mut draft = Message::new("E0207", format!("{} has no move to {}{place}", player(mover), self.game(form)))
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

    fn missing_replies(
        &self,
        first: &[Turn],
        count: u64,
        (total, written): (u64, usize),
        place: Option<&Place>,
    ) -> Message {
        let how_many = if count == 1 { "a move".to_owned() } else { moves(count) };
        let label = match written {
            0 => "no reply".to_owned(),
            _ if written as u64 + count == total => format!("only {}", replies(written)),
            _ => format!("{} missing", counted(count, "reply is", "replies are")),
        };
        let mut draft = Message::new("E0203", format!("Right has {how_many} that this strategy does not answer"))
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

    fn extra_replies(&self, count: u64, written: usize, side: Option<Player>, place: Option<&Place>) -> Message {
        let here = side.map_or("here".to_owned(), |owner| format!("in the {}", end(Player::Right, owner)));
        let mut draft = Message::new("E0204", format!("{} for Right's {} {here}", replies(written), moves(count)))
            .label("this reply answers no move");
        if count == 0 {
            draft.message = format!("{}, but Right has no move {here}", replies(written));
        }
        for owner in Player::BOTH.into_iter().filter(|&owner| side.is_none_or(|side| side == owner)) {
            draft = draft.notes(place.and_then(|place| self.right_moves(place.goal.right_moves_in(owner), owner)));
        }
        draft
    }

    fn diproduct_count(&self, game: GameId, owner: Player, count: u64, found: u64) -> Message {
        let side = if owner == Player::Left { "before" } else { "after" };
        Message::new("E0215", "a diproduct needs one arrow for each option, of the source and of the target alike")
            .label(format!(
                "{} {side} the bar, and {} has {}",
                counted(found, "arrow", "arrows"),
                self.game(game),
                options(count, owner)
            ))
            .help("replies to Right's moves go in square brackets, `[… | …]`")
    }

    fn cut_games_differ(&self, games: [GameId; 2], halves: [Span; 2], reversed: bool, advice: &Advice) -> Message {
        let [ends, starts] = games.map(|game| self.game(game));
        let draft = Message::new("E0212", format!("the halves of this cut do not meet: {ends} is not {starts}"))
            .related(halves[0], format!("this ends at {ends}"))
            .related(halves[1], format!("this starts at {starts}"));
        if reversed {
            return draft.help("they meet the other way round: `f ; g` is f first, and then g");
        }
        self.differing(draft, games, "join the halves with `; auto ;`", advice)
    }

    fn hole(&self, text: &str, place: Option<&Place>) -> Message {
        let Some(goal) = place.map(|place| place.goal) else {
            return Message::new("W0501", format!("the hole {text} is still open")).label("no goal reaches it");
        };
        let lists = Player::BOTH.map(|owner| match goal.kind {
            Kind::Arrow => self.right_moves(goal.right_moves_in(owner), owner),
            Kind::Cross => self.left_moves(goal.left_moves_in(owner), owner),
        });
        Message::new("W0501", format!("the hole {text} must prove {}", self.sequent(goal)))
            .label(if goal.kind == Kind::Arrow { "Right is to move" } else { "Left is to move" })
            .notes(lists.into_iter().flatten())
    }
}
