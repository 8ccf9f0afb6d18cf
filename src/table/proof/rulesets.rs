//! The built-in rulesets as families. Each member is the same form as the ruleset's position: it has the same moves in
//! the same order, and so on down.
//!
//! Each function takes the family's name, and its place among those of the proof.

use super::moves::{Moves, Rules, Summand, add_to};
use crate::trusted::game::Player;

/// A family's definition, and its rules.
pub type Written = (String, Rules);

pub fn nim(name: &str, place: usize) -> Written {
    let side = only_shape(place, 1, "a < n");
    written(name, &format!("{{ {name}(k) for k < n }}"), [side.clone(), side])
}

pub fn line(name: &str, place: usize, mover: Player) -> Written {
    let (clause, side) =
        (format!("{name}(a) + {name}(n - 2 - a) for a < n - 1"), only_shape(place, 2, "a + b + 2 = n"));
    match mover {
        Player::Left => written(name, &format!("{{ {clause} | }}"), [side, Vec::new()]),
        Player::Right => written(name, &format!("{{ | {clause} }}"), [Vec::new(), side]),
    }
}

pub fn octal(name: &str, place: usize, code: &[u8]) -> Written {
    let (mut clauses, mut side) = (Vec::new(), Vec::new());
    for (taken, digit) in code.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
        let (rest, plus) = match taken {
            0 => ("n".to_owned(), String::new()),
            _ => (format!("n - {taken}"), format!(" + {taken}")),
        };
        if digit & 4 == 0 {
            let relation = ["=", ">", ">="][usize::from(digit - 1)];
            clauses.push(format!("{name}({rest}) if n {relation} {taken}"));
            let size = ["a = 0 and ", "a > 0 and ", ""][usize::from(digit - 1)];
            add_to(&mut side, members(place, 1), format!("{size}a{plus} = n"), 0);
            continue;
        }
        // The smaller heap is a, and it is 0 where one heap or none remains.
        let allowed = match digit & 3 {
            0 => " and a > 0".to_owned(),
            1 => format!(" and (a > 0 or n = {taken})"),
            2 => format!(" and n > {taken}"),
            _ => String::new(),
        };
        clauses.push(format!("{name}(a) + {name}({rest} - a) for a < n if 2a{plus} <= n{allowed}"));
        add_to(&mut side, members(place, 2), format!("a + b{plus} = n and a <= b{allowed}"), 0);
    }
    let body = if clauses.is_empty() { "{ | }".to_owned() } else { format!("{{ {} }}", clauses.join(",\n    ")) };
    written(name, &body, [side.clone(), side])
}

fn members(family: usize, count: usize) -> Vec<Summand> {
    vec![Summand::Member { family, is_negated: false }; count]
}

fn only_shape(family: usize, summands: usize, condition: &str) -> Vec<Moves> {
    vec![Moves { summands: members(family, summands), conditions: vec![condition.to_owned()], binders: 0 }]
}

fn written(name: &str, body: &str, sides: [Vec<Moves>; 2]) -> Written {
    let text = format!("family {name}(n : nat) =\n  {body}\n");
    (text, Rules { around: [format!("{name}("), ")".to_owned()], sides, decreasing: String::new() })
}
