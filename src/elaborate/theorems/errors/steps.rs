//! Words for each way in which a step of a theorem fails.

use super::site::Words;
use super::{Failure, StepFailure};
use crate::diagnostics::{Message, player};
use crate::syntax::Span;
use crate::text::{counted, listed};
use crate::trusted::game::{Clause, Player, Shape, Values};
use crate::trusted::induction::Goal;
use crate::trusted::kernel::Kind;

const SAME_FORM: &str =
    "in a theorem two games are the same when they are written alike and their numbers must be equal";

impl Words<'_> {
    pub fn step(&self, failure: &Failure, is_rejected: bool) -> Message {
        let (goal, text) = (&self.site.goal, self.context.quoted());
        match failure {
            Failure::Hole { second, clauses } => self.hole(second.as_ref(), clauses),
            Failure::NotFound(_) if is_rejected => {
                let message = self.false_goal().unwrap_or_else(|| "this theorem is false".to_owned());
                Message::new("E0218", message).label("Left has no winning strategy")
            }
            Failure::NotFound(stuck) => self.not_found(stuck),
            Failure::WrongKind(term) => self.wrong_kind(term),
            Failure::PairNeeded { is_cut } => {
                Message::new("E0221", "this is one strategy, and the claim has two parts")
                    .label("this can prove only one of them")
                    .help("give one for each part, as a pair: `(t, u)`. Either may be a hole, `?`")
                    .notes(is_cut.then(|| "help: to chain equations, write `calc G = H by p = K by q`".to_owned()))
            }
            Failure::NotCopycat => {
                let [source, target] = [&goal.source, &goal.target].map(|game| self.shape_there(game));
                Message::new(
                    "E1101",
                    self.at_example(format!("{source} and {target} are not known to be the same form")),
                )
                .label(format!("{text} is the copycat, which needs the same game on both sides"))
                .background(SAME_FORM)
            }
            Failure::OtherNumbers { proves, definition } => {
                let [proved, wanted] = [proves, goal].map(|goal| self.there.goal(goal));
                Message::new("E1101", self.at_example(format!("{text} proves {proved}, and the goal is {wanted}")))
                    .label(format!("this proves {}", self.goal(proves)))
                    .related(*definition, "stated here")
            }
            Failure::OtherSequent { proves, definition } => self.other_sequent(proves, *definition),
            Failure::NotAnOption { owner, option, clauses, has_shape, suits_other } => {
                let help = format!("write `{}` for this move", if *owner == Player::Left { 'π' } else { 'σ' });
                let message = self.not_an_option(*owner, option, clauses, *has_shape);
                if *suits_other { message.help(help) } else { message }
            }
            Failure::NotNumbered { owner, game, clauses, is_all: true } => {
                let count = counted(
                    clauses.len(),
                    &format!("{} option", player(*owner)),
                    &format!("{} options", player(*owner)),
                );
                Message::new("E1103", format!("{} has {count} here", self.shape(game)))
                    .label("this does not fit that number")
                    .notes((!clauses.is_empty()).then(|| self.options(game, *owner, clauses)))
            }
            Failure::NotNumbered { owner, game, clauses, is_all: false } => {
                let option = clauses.last().map_or_else(String::new, |clause| self.symbolic.shape(&clause.option));
                let head = if *owner == Player::Left { 'σ' } else { 'π' };
                let by_form = if goal.kind == Kind::Arrow {
                    format!("<{option}> => …")
                } else {
                    format!("{head}<{option}>·…")
                };
                Message::new(
                    "E1103",
                    format!("the {} options of {} depend on a variable", player(*owner), self.shape(game)),
                )
                .label("so this cannot name one by its place")
                .note(self.options(game, *owner, clauses))
                .help(format!("name it by its form, as in `{by_form}`"))
            }
            Failure::Unanswered { owner, game, clause, is_match } => self.unanswered(*owner, game, clause, *is_match),
            Failure::NothingToChoose(numbers, condition) => {
                let names: Vec<String> = numbers.iter().map(|number| number.name.to_string()).collect();
                let sentence =
                    format!("no choice of {} makes {} true", listed(&names, "and"), self.there.formula(condition));
                Message::new("E1105", self.at_example(sentence))
                    .label("such numbers must exist whenever this place is reached")
            }
            Failure::ConditionFails(condition) => {
                Message::new("E1106", self.at_example(format!("the condition of {text} is false")))
                    .label(format!("this needs {}", self.symbolic.formula(condition)))
            }
            Failure::NegativeArgument(number) => Message::new(
                "E1106",
                self.at_example(format!("{text} would need the argument {}", self.there.number(number))),
            )
            .label(format!(
                "the goal makes an argument `{}`, which must not be negative",
                self.symbolic.number(number)
            )),
            Failure::CutGameUnknown => Message::new("E1107", "cannot tell which game this cut goes through")
                .label("neither half shows it")
                .help("write it as `f ;<H> g`"),
            Failure::NoCrossToMatch { is_arrow: true } => {
                Message::new("E1108", format!("{text} is an arrow, so it has no first move"))
                    .label("`match` goes by cases on the first move of a cross-arrow")
                    .help("cut it with a move to get one, as in `σ<x>·1 ; f`")
            }
            Failure::NoCrossToMatch { is_arrow: false } => {
                Message::new("E1107", "cannot tell which cross-arrow this is")
                    .label("`match` goes by cases on the first move of a cross-arrow")
                    .help("state it, as in `match (c : G ~> H) with`")
            }
            Failure::Chain(error) => error.message(&self.goal(goal)),
            Failure::WrongEnds([first, last]) => Message::new(
                "E0227",
                format!("this calculation goes from {} to {}", self.shape(first), self.shape(last)),
            )
            .label(self.at_example(format!("the goal is {}", self.there.goal(goal))))
            .help("its first and last games must be written as in the goal. A step with no reason can reorder them"),
            Failure::Step(step) => self.failed_step(step),
        }
    }

    fn hole(&self, second: Option<&Goal>, clauses: &[Vec<Clause>; 2]) -> Message {
        let (goal, text) = (&self.site.goal, self.context.quoted());
        if let Some(false_goal) = self.false_goal() {
            return Message::new("W0501", format!("this hole cannot be filled: {false_goal}"))
                .label("no strategy fits here");
        }
        if !self.site.is_reachable {
            return Message::new("W0501", format!("no numbers reach the hole {text}"))
                .label("the facts here contradict one another")
                .help(if self.context.wording.may_offer_auto() {
                    "leave this case out, or write `auto`"
                } else {
                    "leave this case out"
                });
        }
        if let Some(second) = second {
            return Message::new(
                "W0501",
                format!("the hole {text} must prove {} and {}", self.goal(goal), self.goal(second)),
            )
            .label("two parts")
            .help("write `(?, ?)` to work on each by itself");
        }
        let options = |owner: Player| {
            let (game, place) = match (goal.kind, owner) {
                (Kind::Arrow, Player::Left) => (&goal.source, "before the bar"),
                (Kind::Arrow, Player::Right) => (&goal.target, "after the bar"),
                (Kind::Cross, Player::Left) => (&goal.target, "by σ"),
                (Kind::Cross, Player::Right) => (&goal.source, "by π"),
            };
            format!("{place}: {}", self.options(game, owner, &clauses[owner as usize]))
        };
        Message::new("W0501", format!("the hole {text} must prove {}", self.goal(goal)))
            .label(if goal.kind == Kind::Arrow { "Right is to move" } else { "Left is to move" })
            .notes(Player::BOTH.map(options))
            .notes(self.other_goals())
    }

    fn wrong_kind(&self, term: &str) -> Message {
        let goal = self.goal(&self.site.goal);
        match self.site.goal.kind {
            Kind::Arrow => Message::new("E1108", format!("Right is to move in {goal}, and this is {term}"))
                .label("here Left moves first")
                .help("answer each of Right's moves, with `[ … | … ]`"),
            Kind::Cross => Message::new("E1108", format!("Left is to move in {goal}, and this is {term}"))
                .label("here Right moves first")
                .help("begin with a move, `σ<A>·…` or `π<A>·…`"),
        }
    }

    fn other_sequent(&self, proves: &[Goal], definition: Option<Span>) -> Message {
        let goal = &self.site.goal;
        let proved: Vec<String> = proves.iter().map(|proved| self.goal(proved)).collect();
        let message = Message::new("E1101", format!("{} does not prove {}", self.context.quoted(), self.goal(goal)))
            .label(format!("this proves {}", listed(&proved, "and")))
            .related(definition, "stated here");
        match goal.kind {
            _ if proves.iter().any(|proved| proved.kind == goal.kind) => message.background(SAME_FORM),
            Kind::Cross => {
                message.help("Left is to move here, so begin with `σ<A>·…` or `π<A>·…`, or cut with a cross-arrow")
            }
            Kind::Arrow => message.help("Right is to move here, so this needs an arrow"),
        }
    }

    fn not_an_option(&self, owner: Player, option: &Shape, clauses: &[Clause], has_shape: bool) -> Message {
        let game = self.site.goal.left_moves_in(owner);
        let has_none = self.has_no_option_there(game, owner);
        let sentence = if has_none {
            self.at_example(format!("{} has no {} option", self.shape_there(game), player(owner)))
        } else if has_shape {
            self.at_example(format!(
                "{} is not a {} option of {}",
                self.shape_there(option),
                player(owner),
                self.shape_there(game)
            ))
        } else {
            format!("{} is not known to be a {} option of {}", self.shape(option), player(owner), self.shape(game))
        };
        Message::new("E1102", sentence)
            .label("this must be an option whenever this place is reached")
            .note(self.options(game, owner, clauses))
    }

    fn has_no_option_there(&self, game: &Shape, owner: Player) -> bool {
        const STEPS: u64 = 10_000;
        let games = self.context.wording.env.kernel.games();
        let mut values = Values { numbers: self.site.example.numbers.clone(), games: Vec::new() };
        games.budget().capped(STEPS, || games.option_count(games.evaluate(game, &mut values)?, owner)).0 == Ok(0)
    }

    fn unanswered(&self, owner: Player, game: &Shape, clause: &Clause, is_match: bool) -> Message {
        let option =
            format!("the {} option {} of {}", player(owner), self.shape_there(&clause.option), self.shape_there(game));
        let key = self.symbolic.shape(&clause.option);
        let (sentence, help) = match (is_match, owner) {
            (false, Player::Left) => (format!("{option} has no reply"), format!("add `<{key}> => ?` before the bar")),
            (false, Player::Right) => (format!("{option} has no reply"), format!("add `<{key}> => ?` after the bar")),
            (true, Player::Left) => {
                (format!("no branch is for a first move to {option}"), format!("add `σ<{key}>·g => ?`"))
            }
            (true, Player::Right) => {
                (format!("no branch is for a first move to {option}"), format!("add `π<{key}>·g => ?`"))
            }
        };
        Message::new("E1104", self.at_example(sentence))
            .label(format!("this must cover `{}`", self.symbolic.clause(clause)))
            .help(help)
    }

    fn failed_step(&self, step: &StepFailure) -> Message {
        let sentence = match step.reason {
            None if self.site.goal.kind == Kind::Cross => {
                "this step needs a reason, since Left moves first in it".to_owned()
            }
            None => "this step needs a reason, since it does more than reorder".to_owned(),
            Some(reason) => format!("{} does not prove this step", self.context.wording.quote(reason)),
        };
        let [lost, gained] = step.differing.each_ref().map(|summands| self.shape(&Shape::sum(summands)));
        let proved: Vec<String> = step.proves.iter().map(|proved| self.goal(proved)).collect();
        Message::new("E0225", sentence)
            .label(format!("this goes from {lost} to {gained}"))
            .related(step.reason, format!("this proves {}", listed(&proved, "and")))
    }
}
