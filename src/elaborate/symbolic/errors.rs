//! Errors in numbers, conditions and games with variables.

use std::rc::Rc;

use super::Example;
use crate::diagnostics::{Context, Explain, Message, name};
use crate::environment::GameOperator;
use crate::environment::{DefId, Meaning, Status};
use crate::syntax::Span;
use crate::text::{clipped, counted};
use crate::trusted::arithmetic::Operator;
use crate::trusted::game::{GameId, Literals, Parameter, Sort};

const RANGES: &str =
    "an argument, and an operand of `xor`, `div` or `mod`, must not be negative, and an index must be in its table";

#[derive(Clone, Debug)]
pub enum SymbolicError {
    /// At these numbers, this one has a value that its place does not allow.
    OutOfRange {
        need: Need,
        value: Option<i128>,
        example: Example,
    },
    /// It has no value if it is not a constant.
    BadDivisor {
        value: Option<i128>,
    },
    NotANumber {
        found: Found,
        definition: Option<Span>,
    },
    NotAGame,
    NotACondition,
    ArithmeticOnGames,
    NumberForGameParameter {
        name: Span,
        definition: Option<Span>,
    },
    /// The body of a `game` needs the value of a parameter, and is given a variable.
    GameAtVariable,
    BuiltinAtVariable(String),
    NotOrdinary {
        is_loop: bool,
    },
    ListVariable,
    BranchWithoutBraces,
    /// A family is looked into within its own definition.
    NotDefinedYet,
    RecursiveNumber,
    UnknownNumber {
        similar: Option<Rc<str>>,
        is_call: bool,
    },
    WrongArity {
        name: Span,
        parameters: Vec<Parameter>,
        found: usize,
        definition: Option<Span>,
    },
    /// `min` or `max` is given fewer than two numbers.
    TooFewToCompare(Span),
    TooLarge,
    /// In the body of a `game`, a parameter that stands where a number belongs is given this game.
    GivenAsNumber(GameId),
    /// In the body of a `game`, a family is given this negative number.
    GivenNegative {
        family: DefId,
        value: i128,
    },
    /// A number in this part of the body of a `game` has no value.
    NoValueWithin {
        span: Span,
        example: Example,
    },
}

/// What a number's place asks of it.
#[derive(Clone, Copy, Debug)]
pub enum Need {
    Argument,
    Operand(Operator),
    Divisor,
    Index { length: usize },
}

/// What stands where a number belongs.
#[derive(Clone, Copy, Debug)]
pub enum Found {
    Game,
    GameVariable,
    DefinedGame,
    Fraction,
    Proof,
    Other,
}

impl Explain for SymbolicError {
    fn status(&self) -> Status {
        if matches!(self, Self::TooLarge) { Status::Incomplete } else { Status::Rejected }
    }

    fn message(&self, context: &Context) -> Message {
        let text = &context.quoted();
        match self {
            Self::OutOfRange { need, value, example } => out_of_range(context, *need, *value, example),
            Self::BadDivisor { value } => bad_divisor(text, *value),
            &Self::NotANumber { found, definition } => not_a_number(context, found, definition),
            Self::NotAGame => not_a_game(context),
            Self::NotACondition => Message::new("E1004", format!("{text} is not a condition"))
                .label("a condition is needed here")
                .help("compare two numbers with `=`, `!=`, `<`, `<=`, `>` or `>=`"),
            Self::ArithmeticOnGames => Message::new("E1004", "only numbers have `xor`, `div`, `mod` and products")
                .label("a game is needed here")
                .help("games are added and subtracted: two copies of G are `G + G`"),
            &Self::NumberForGameParameter { name, definition } => {
                Message::new("E1004", format!("{text} is a number, and {} takes games", context.wording.quote(name)))
                    .label("a game is needed here")
                    .related(definition, "the parameters of a `game` are games")
                    .help("define it with `family`, and write `n : nat` for each parameter that is a number")
            }
            Self::GameAtVariable => Message::new("E1006", format!("the options of {text} are not known"))
                .label("its definition needs the value of an argument")
                .help("define it with `family`, and write `n : nat` for each parameter that is a number"),
            Self::BuiltinAtVariable(builtin) => builtin_at_variable(builtin),
            &Self::NotOrdinary { is_loop } => not_ordinary(text, is_loop),
            Self::ListVariable => Message::new("E1004", format!("{text} is a list, which only a lemma can have"))
                .label("one game is needed here")
                .help("the options of a parameter G are written `x for x in left(G)` and `y for y in right(G)`"),
            Self::BranchWithoutBraces => {
                Message::new("E1008", "a branch of `if … then … else` cannot be the family that is being defined")
                    .label("its options are not known yet")
                    .help("put a condition after each option instead: `{ A if n > 0, B if n = 0 | }`")
            }
            Self::NotDefinedYet => Message::new("E1008", "a family is looked into before its definition is complete")
                .label("its options are not known yet")
                .note("within its own definition a family may only be an option, or a part of one"),
            Self::RecursiveNumber => Message::new("E1008", format!("{text} is used in its own definition"))
                .label("a `number` has no recursion")
                .help("list its values in a table, as in `if n < 2 then n else [1, 2, 4][n mod 3]`"),
            Self::UnknownNumber { similar, is_call } => unknown_number(text, similar.as_deref(), *is_call),
            Self::WrongArity { name, parameters, found, definition } => {
                wrong_arity(&context.wording.quote(*name), parameters, *found).related(*definition, "defined here")
            }
            &Self::TooFewToCompare(name) => {
                Message::new("E0104", format!("{} takes two or more numbers", context.wording.quote(name)))
                    .label("too few are given")
            }
            &Self::GivenAsNumber(game) => {
                Message::new("E1004", format!("{} is a game, not a number", context.wording.game(game)))
                    .label("this puts it where a number belongs")
            }
            &Self::GivenNegative { family, value } => {
                let family = name(&context.wording.env[family].name);
                Message::new("E1001", format!("{family} is given {value}, and an argument must not be negative"))
                    .label("within this use")
            }
            Self::NoValueWithin { span, example } => {
                let quoted = context.wording.quote(*span);
                Message::new("E1001", example.leading(&format!("a number in {quoted} has no value")))
                    .related(*span, "it is written here")
                    .background(RANGES)
            }
            Self::TooLarge => Message::new("E0502", format!("{text} is too large to write out"))
                .label("neither accepted nor rejected")
                .note("a `game`, or a family without braces, is written out wherever it is used at a variable"),
        }
    }
}

fn out_of_range(context: &Context, need: Need, value: Option<i128>, example: &Example) -> Message {
    let text = context.quoted();
    let (code, rule) = match need {
        Need::Argument => ("E1001", "an argument must not be negative".to_owned()),
        Need::Operand(Operator::Xor) => ("E1001", "an operand of `xor` must not be negative".to_owned()),
        Need::Operand(Operator::Div) => ("E1001", "an operand of `div` must not be negative".to_owned()),
        Need::Operand(_) => ("E1001", "an operand of `mod` must not be negative".to_owned()),
        Need::Divisor => ("E1003", "a divisor must be positive".to_owned()),
        Need::Index { length: 0 } => ("E1002", "this table has no entries".to_owned()),
        Need::Index { length } => ("E1002", format!("this table's entries are numbered from 0 to {}", length - 1)),
    };
    let is_plain = value.is_some_and(|value| value.to_string() == context.source_text());
    let is_variable =
        example.numbers.iter().any(|(variable, value)| *variable.name == *context.source_text() && *value >= 0);
    let headline = match value {
        Some(_) if is_plain => rule,
        Some(_) if is_variable && matches!(need, Need::Index { .. }) => {
            example.leading(&format!("the index is too large: {rule}"))
        }
        Some(value) => example.leading(&format!("{text} is {value}, and {rule}")),
        None => format!("{text} can be out of range: {rule}"),
    };
    let message = Message::new(code, headline).label(match need {
        Need::Index { .. } => "outside the table",
        Need::Divisor => "not positive",
        _ => "negative",
    });
    match need {
        _ if example.numbers.is_empty() || is_plain => message,
        Need::Index { .. } => message.help("keep the index in range with `mod`, or with an `if` around the table"),
        _ => message.help("rule this case out with an `if`"),
    }
}

fn bad_divisor(text: &str, value: Option<i128>) -> Message {
    match value {
        Some(value) => Message::new("E1003", "a divisor must be positive").label(format!("this is {value}")),
        None => Message::new("E1003", format!("a divisor must be a constant, and {text} is not"))
            .label("it depends on a variable"),
    }
}

fn not_a_number(context: &Context, found: Found, definition: Option<Span>) -> Message {
    let (text, written) = (context.quoted(), clipped(context.source_text(), 40));
    let what = match found {
        Found::Game | Found::GameVariable | Found::DefinedGame => "is a game, not a number",
        Found::Fraction => "is not a whole number",
        Found::Proof => "is a proof, not a number",
        Found::Other => "is not a number",
    };
    let message = Message::new("E1004", format!("{text} {what}")).label("a number is needed here");
    match found {
        Found::GameVariable => message
            .related(definition, "a game, from here on")
            .help(format!("a parameter is a number only if it is written `{written} : nat`")),
        Found::DefinedGame => {
            message.related(definition, "defined here").help("a number is defined with `number`, as in `number N = 5`")
        }
        Found::Fraction => message.help("`a div b` divides, and rounds down"),
        _ => message.related(definition, "defined here"),
    }
}

/// The name of a family that is the integers, or the nimbers.
fn family_of(context: &Context, literals: Literals) -> Option<Rc<str>> {
    let env = context.wording.env;
    env.definitions.iter().find_map(|definition| match &definition.meaning {
        Meaning::Family(family) if env.kernel.games().family(family.id?).literals() == Some(literals) => {
            Some(definition.name.clone())
        }
        _ => None,
    })
}

fn not_a_game(context: &Context) -> Message {
    let written = clipped(context.source_text(), 40);
    let (sign, written) = written.strip_prefix(['-', '−']).map_or(("", &*written), |size| ("-", size));
    let help = match family_of(context, Literals::Integers) {
        Some(family) => format!("the integer game is `{sign}{family}({written})`"),
        None => format!(
            "for the integer game, define `family Int(n : nat) = {{ Int(n - 1) if n > 0 | }}` and write `{sign}Int({written})`"
        ),
    };
    Message::new("E1004", format!("{} is a number, not a game", context.quoted()))
        .label("a game is needed here")
        .help(help)
}

fn builtin_at_variable(builtin: &str) -> Message {
    let message = Message::new("E1006", format!("the built-in {} cannot be used at a variable", name(builtin)))
        .label("its options are known only at given arguments");
    let operator = GameOperator::ALL.iter().find(|operator| operator.name() == builtin);
    if let Some((family, module)) = operator.and_then(|operator| operator.family()) {
        return message.help(format!("use the family `{family}(G, H)` of \"{module}\", which has the same forms"));
    }
    message.help(match builtin {
        "multiple" => "use the family `Multiple(n, G)` of \"std/operators\"",
        "pow" | "pow_to" => "use the families `Pow` and `PowTo` of \"std/operators\"",
        _ if operator.is_some() => "it depends on the values of a game's positions, which no family can look at",
        "nim" => "define `family Nim(n : nat) = { Nim(k) for k < n }`, and use that",
        "kayles" => {
            "define `family Kayles(n : nat) = { Kayles(a) + Kayles(n - 1 - a) for a < n, \
             Kayles(a) + Kayles(n - 2 - a) for a < n - 1 }`, and use that"
        }
        "canonical" | "plus" | "minus" => "use the game itself, or define a family that has the form that you mean",
        _ => "write its moves as a family, in the manner of `family Take(n : nat) = { Take(n - k) for k in [1, 2] if k <= n }`",
    })
}

fn not_ordinary(text: &str, is_loop: bool) -> Message {
    let what = if is_loop { "has a loop" } else { "holds an atom or a lemma's variable" };
    Message::new("E1005", format!("{text} {what}"))
        .label("a game without loops or atoms is needed here")
        .background("families and theorems work by induction, so every play of their games must be known to end")
}

fn unknown_number(text: &str, similar: Option<&str>, is_call: bool) -> Message {
    let suggestion = similar.map(|similar| format!("; did you mean {}?", name(similar))).unwrap_or_default();
    let message = Message::new("E0101", format!("there is no number named {text}{suggestion}")).label("not defined");
    match is_call {
        true => message.help("a function is defined with `number`, as in `number F(n) = 2n + 1`"),
        false => {
            message.help("a number is named by a parameter `n : nat`, by `number`, or by a `for k < n` that stands after the option and before any `if` that uses k")
        }
    }
}

fn wrong_arity(text: &str, parameters: &[Parameter], found: usize) -> Message {
    let takes = |sort| parameters.iter().all(|parameter| parameter.sort == sort);
    let expected = match parameters.len() {
        0 => "no arguments".to_owned(),
        count if takes(Sort::Number) => counted(count, "number", "numbers"),
        count if takes(Sort::Game) => counted(count, "game", "games"),
        count => counted(count, "argument", "arguments"),
    };
    Message::new("E0104", format!("{text} takes {expected} in parentheses"))
        .label(format!("given {}", counted(found, "argument", "arguments")))
}
