//! Reads a position back from the expression that it displays as, for a certificate.

use super::constructors;
use crate::trusted::game::Position;

/// Takes `name("text", 1, 2)`, with or without the text and the numbers.
pub fn read_position(expression: &str) -> Option<Position> {
    let (name, arguments) = expression.strip_suffix(')')?.split_once('(')?;
    let (text, numbers) = match arguments.strip_prefix('"') {
        None => (None, Some(arguments)),
        Some(quoted) => match quoted.split_once('"')? {
            (text, "") => (Some(text), None),
            (text, rest) => (Some(text), Some(rest.strip_prefix(", ")?)),
        },
    };
    let numbers = numbers.into_iter().flat_map(|numbers| numbers.split(", "));
    let numbers: Vec<u32> = numbers.map(|number| number.parse().ok()).collect::<Option<_>>()?;
    (constructors().into_iter().find(|constructor| constructor.name == name)?.read)(text, &numbers)?.ok()
}
