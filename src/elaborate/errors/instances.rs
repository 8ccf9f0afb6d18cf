//! Messages about a theorem that is used at given numbers and games, and about unrolling such a use.

use std::rc::Rc;

use super::open::Conclusion;
use crate::diagnostics::{Context, Explain, Message, Wording, name};
use crate::environment::{DefId, Meaning, Status};
use crate::text::{counted, listed};
use crate::trusted::arithmetic::Variable;
use crate::trusted::budget::Limit;
use crate::trusted::game::{GameError, GameId, Sort, Value};
use crate::trusted::induction::TheoremId;
use crate::trusted::kernel::Sequent;

#[derive(Clone, Debug)]
pub enum InstanceError {
    ConditionFails {
        theorem: DefId,
        part: TheoremId,
        numbers: Vec<(Variable, i128)>,
    },
    /// An argument has a loop, an atom or a variable.
    NotOrdinary {
        theorem: DefId,
        game: GameId,
    },
    TooManyArguments {
        theorem: DefId,
        found: usize,
    },
    /// No arguments fit the goal. `unfit` is a game of the goal that no theorem speaks of.
    NoFit {
        theorem: DefId,
        proves: Vec<Conclusion>,
        unfit: Option<GameId>,
    },
    /// Nothing says what the parameter at this place is.
    Unsettled {
        theorem: DefId,
        place: usize,
    },
    TwoReadings {
        theorem: DefId,
        readings: [Vec<Option<Value>>; 2],
    },
    /// A command that takes one strategy is given the bare name of a theorem.
    NoArguments(DefId),
    TooLarge(Limit),
    /// A `match` cannot see how a proof of this cross-arrow begins.
    NoFirstMove(Sequent),
}

const ORDINARY_GAMES: &str = "a theorem may go by induction on the options of a game, so it speaks only of games whose moves are known and whose plays end";

impl Explain for InstanceError {
    fn status(&self) -> Status {
        match self {
            Self::TooLarge(_) | Self::NoFirstMove(_) => Status::Incomplete,
            Self::NoArguments(_) => Status::Error,
            _ => Status::Rejected,
        }
    }

    fn message(&self, context: &Context) -> Message {
        let wording = context.wording;
        let quoted = |theorem: DefId| name(&wording.name_of(theorem));
        let defined = |message: Message, theorem: DefId| message.related(wording.env[theorem].span, "defined here");
        match *self {
            Self::ConditionFails { theorem, part, ref numbers } => {
                let condition = wording.symbolic().formula(&wording.env.kernel.statement(part).condition);
                let values: Vec<_> = numbers.iter().map(|(variable, value)| format!("{} = {value}", variable.name)).collect();
                let at = if values.is_empty() { String::new() } else { format!(" at {}", values.join(", ")) };
                let message = Message::new("E1040", format!("the condition of {} does not hold here", quoted(theorem)));
                defined(message.label(format!("{condition} is false{at}")), theorem)
            }
            Self::NotOrdinary { theorem, game }
            | Self::NoFit { theorem, unfit: Some(game), .. } => defined(wording.not_ordinary(theorem, game), theorem),
            Self::TooManyArguments { theorem, found } => {
                let count = |count| counted(count, "argument", "arguments");
                let expected = count(wording.parameters_of(theorem).len());
                let message = Message::new("E0104", format!("{} takes {expected} in angle brackets", quoted(theorem)));
                defined(message.label(format!("given {}", count(found))), theorem)
            }
            Self::NoFit { theorem, ref proves, .. } => {
                let goal = context.place.map(|place| wording.sequent(place.goal)).unwrap_or_default();
                let proves: Vec<_> = proves.iter().map(|conclusion| wording.conclusion(conclusion)).collect();
                Message::new("E0209", format!("this proves {}, but {goal} is needed", listed(&proves, "and")))
                    .label("no arguments were found that make it fit")
                    .help(format!("if there are some, write them: {}", wording.theorem_at(theorem, &[])))
            }
            Self::Unsettled { theorem, place } => {
                let (parameter, sort) = &wording.parameters_of(theorem)[place];
                let noun = if *sort == Sort::Number { "number" } else { "game" };
                Message::new("E0224", format!("cannot tell which {noun} {parameter} is here"))
                    .label("neither the goal nor a proof that is given shows it")
                    .help(format!("write the arguments, as in {}", wording.theorem_at(theorem, &[])))
            }
            Self::TwoReadings { theorem, ref readings } => {
                let [first, second] = readings.each_ref().map(|values| wording.theorem_at(theorem, values));
                Message::new("E0224", "the arguments that are left out here can be read in more than one way")
                    .label(format!("{first} or {second}?"))
                    .help("write the arguments that you mean")
            }
            Self::NoArguments(theorem) => wording.no_arguments(theorem),
            Self::TooLarge(limit) => {
                let mut message = GameError::Limit(limit).message(context);
                let reason = std::mem::replace(&mut message.message, "a theorem is used here at arguments too large to unroll".to_owned());
                message.notes.insert(0, reason);
                message.label("this needs the whole strategy").background("`check` accepts a use of a theorem without unrolling it")
            }
            Self::NoFirstMove(cross) => Message::new("E1044", "a use of a theorem here cannot be unrolled")
                .label(format!("it must know the first move in a proof of {}", wording.sequent(cross)))
                .note("the theorem has a `match` on that proof, which begins with a hypothesis, an assumption or a `rec proof` that is not finished")
                .help("a use at proofs whose moves are known can be unrolled"),
        }
    }
}

impl Wording<'_> {
    fn parameters_of(&self, theorem: DefId) -> Vec<(Rc<str>, Sort)> {
        let Meaning::Theorem(definition) = &self.env[theorem].meaning else { return Vec::new() };
        let parameters = &self.env.kernel.statement(definition.parts[0]).parameters;
        parameters.iter().map(|parameter| (parameter.variable.name.clone(), parameter.sort)).collect()
    }

    /// Such as `` `add<2, n>` ``. A parameter without a value stands for itself.
    fn theorem_at(&self, theorem: DefId, values: &[Option<Value>]) -> String {
        let argument = |(place, (parameter, _)): (usize, (Rc<str>, Sort))| match values.get(place) {
            Some(Some(Value::Number(number))) => number.to_string(),
            Some(&Some(Value::Game(game))) => self.game(game),
            _ => parameter.to_string(),
        };
        let arguments: Vec<String> = self.parameters_of(theorem).into_iter().enumerate().map(argument).collect();
        format!("`{}<{}>`", self.name_of(theorem), arguments.join(", "))
    }

    fn not_ordinary(&self, theorem: DefId, game: GameId) -> Message {
        let games = self.env.kernel.games();
        let has_loops = games.has_loops(game);
        let what = match games.has_variable(game) {
            _ if has_loops => "a loop",
            true => "a lemma's variable",
            false => "an atom",
        };
        let message =
            Message::new("E1041", format!("{} cannot be used at a game with {what}", name(&self.name_of(theorem))))
                .label(format!("{} has one", self.game(game)))
                .background(ORDINARY_GAMES);
        if games.has_variable(game) && !has_loops {
            return message.help("a lemma holds for loopy games too. Write `theorem` for its `proof`");
        }
        message
    }

    fn no_arguments(&self, theorem: DefId) -> Message {
        let mut example = self.name_of(theorem);
        let samples: Vec<&str> = self
            .parameters_of(theorem)
            .iter()
            .zip(["1", "2", "3"].into_iter().cycle())
            .map(|((_, sort), number)| if *sort == Sort::Number { number } else { "*" })
            .collect();
        if !samples.is_empty() {
            example += &format!("<{}>", samples.join(", "));
        }
        if let Meaning::Theorem(definition) = &self.env[theorem].meaning {
            if !definition.hypotheses.is_empty() {
                example += &format!("({})", vec!["auto"; definition.hypotheses.len()].join(", "));
            }
            if definition.relation.has_two_parts() {
                example += ".1";
            }
        }
        Message::new(
            "E1043",
            format!("{} is a theorem, which has a strategy for each choice of arguments", name(&self.name_of(theorem))),
        )
        .label("this command takes one strategy")
        .help(format!("give the arguments with the name, as in '{example}'"))
    }
}
