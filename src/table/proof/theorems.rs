//! Writes the theorem that a family has the values of a function.
//!
//! The proof is by induction, so each option is known to equal its value. A move in the family leads to a value that
//! is worse for the mover. A move in the value is matched by a move in the family that is at least as good, and there
//! is one because the value is in canonical form.

use super::moves::{Moves, Rules, Summand};
use super::names::{argument_name, binder_name};
use super::scale::{Arguments, Part, Scale};
use crate::solve::Solver;
use crate::trusted::game::Player;

pub struct TheoremWriter<'a> {
    pub solver: &'a Solver,
    pub scale: &'a Scale,
    pub families: &'a [Rules],
    /// What ends the names of each family's theorem and functions.
    pub suffixes: &'a [String],
}

/// A game, its value, and the terms to be cut together for each part of the equation between them.
struct Equation {
    game: String,
    value: Arguments,
    to_value: Vec<String>,
    from_value: Vec<String>,
}

/// The functions that give the arguments of a value.
pub fn function_names(scale: &Scale, suffix: &str) -> Vec<String> {
    scale.each_parameter(["K", "L"]).map(|name| format!("{name}{suffix}")).collect()
}

/// One term, to stand after a move or in a sum.
fn grouped(cut: &[String]) -> String {
    match cut {
        [] => "1".to_owned(),
        [only] => only.clone(),
        _ => format!("({})", cut.join(" ; ")),
    }
}

impl TheoremWriter<'_> {
    pub fn of_family(&self, family: usize) -> String {
        let (rules, suffix) = (&self.families[family], &self.suffixes[family]);
        let value = self.value(suffix, "n");

        let dituple = |sides: [Vec<String>; 2]| sides.map(|replies| replies.join(",\n      ")).join("\n    | ");
        let forth = dituple([self.answer_family(rules, Player::Left, &value), self.answer_value(rules, Player::Right)]);
        let back = dituple([self.answer_value(rules, Player::Left), self.answer_family(rules, Player::Right, &value)]);
        let claim = format!("{} = {}{}", rules.around.join("n"), self.scale.game(&value), rules.decreasing);
        let text = format!("theorem value{suffix}<n : nat> : {claim} :=\n  ( [ {forth} ],\n    [ {back} ] )\n");
        text.replace("[ \n    |", "[ |").replace("\n    |  ]", " | ]")
    }

    /// The theorem about a sum of members, which has these arguments for n from `first` on.
    pub fn of_sum(&self, summands: &[Summand], arguments: &[String], first: u64) -> String {
        let (sum, value) = (self.equation(summands, arguments), self.value("", "n"));
        let forth = [sum.to_value, Vec::from_iter(self.scale.at_most(&sum.value, &value))].concat();
        let back = [Vec::from_iter(self.scale.at_most(&value, &sum.value)), sum.from_value].concat();
        let condition = if first > 0 { format!(" if n >= {first}") } else { String::new() };
        let (claim, forth, back) =
            (format!("{} = {}", sum.game, self.scale.game(&value)), grouped(&forth), grouped(&back));
        format!("theorem value<n : nat>{condition} : {claim} :=\n  ( {forth},\n    {back} )\n")
    }

    fn value(&self, suffix: &str, argument: &str) -> Arguments {
        function_names(self.scale, suffix).iter().map(|function| format!("{function}({argument})")).collect()
    }

    /// The replies to the moves that take one of `owner`'s options of the family.
    fn answer_family(&self, rules: &Rules, owner: Player, value: &Arguments) -> Vec<String> {
        let reply = |moves: &Moves| {
            let option = self.option(moves);
            let cut = match owner {
                Player::Left => [option.to_value, vec![self.scale.less(&option.value, value)]].concat(),
                Player::Right => [vec![self.scale.less(value, &option.value)], option.from_value].concat(),
            };
            format!("<{}> =>\n        {}", option.game, cut.join(" ; "))
        };
        // A member can be the same form as a constant, so a key with a member must not come first and take that too.
        let mut side: Vec<&Moves> = rules.sides[owner as usize].iter().collect();
        side.sort_by_key(|moves| {
            moves.summands.iter().filter(|summand| matches!(summand, Summand::Member { .. })).count()
        });
        side.into_iter().map(reply).collect()
    }

    /// The reply to the moves that take one of `owner`'s options of the value, if there can be such a move.
    fn answer_value(&self, rules: &Rules, owner: Player) -> Vec<String> {
        let side = &rules.sides[owner as usize];
        if side.is_empty() || !self.scale.has_options(owner) {
            return Vec::new();
        }
        let taken: Arguments = self.scale.each_parameter(["j", "i"]).map(str::to_owned).collect();
        let (conditions, answers): (Vec<String>, Vec<String>) =
            side.iter().map(|moves| self.matching_move(moves, owner, &taken)).unzip();

        let mut lines = vec![format!("<{}> =>", self.scale.game(&taken))];
        let is_used =
            |place: &usize| side.iter().any(|moves| matches!(moves.summands.get(*place), Some(Summand::Member { .. })));
        let arguments = (0..side.iter().map(|moves| moves.summands.len()).max().unwrap_or(0)).filter(is_used);
        let binders = 0..side.iter().map(|moves| moves.binders).max().unwrap_or(0);
        let chosen: Vec<String> = arguments.map(argument_name).chain(binders.map(binder_name)).collect();
        if !chosen.is_empty() {
            lines.push(format!("choose {} where {} in", chosen.join(", "), conditions.join("\n          or ")));
        }
        for (condition, answer) in conditions.iter().zip(&answers).take(side.len() - 1) {
            lines.extend([format!("if {condition} then"), format!("  {answer}"), "else".to_owned()]);
        }
        lines.extend(answers.last().cloned());
        vec![lines.join("\n        ").replace("else\n        ", "else ")]
    }

    /// When one of these options is as good for its owner as the value `taken`, and the move to it.
    fn matching_move(&self, moves: &Moves, owner: Player, taken: &Arguments) -> (String, String) {
        let option = self.option(moves);
        let (head, [lower, upper]) = match owner {
            Player::Left => ('σ', [taken, &option.value]),
            Player::Right => ('π', [&option.value, taken]),
        };
        let order = Vec::from_iter(self.scale.at_most(lower, upper));
        let cut = if owner == Player::Left { [order, option.from_value] } else { [option.to_value, order] };
        let is_option = match &moves.conditions[..] {
            conditions if conditions.iter().any(String::is_empty) => String::new(),
            [only] => format!("{only} and "),
            several if several.len() > 3 => format!("({}) and ", several.join("\n            or ")),
            several => format!("({}) and ", several.join(" or ")),
        };
        let condition = format!("{is_option}{}", self.scale.is_as_good(&option.value, taken, owner));
        (condition, format!("{head}<{}>·{}", option.game, grouped(&cut.concat())))
    }

    fn option(&self, moves: &Moves) -> Equation {
        let arguments: Vec<String> = (0..moves.summands.len()).map(argument_name).collect();
        self.equation(&moves.summands, &arguments)
    }

    fn equation(&self, summands: &[Summand], arguments: &[String]) -> Equation {
        let equations = summands.iter().zip(arguments).map(|(summand, argument)| self.summand(summand, argument));
        equations.reduce(|sum, next| self.add(sum, next)).expect("the game 0 is a constant")
    }

    fn add(&self, first: Equation, second: Equation) -> Equation {
        let both = |first: &[String], second: &[String]| format!("{} + {}", grouped(first), grouped(second));
        let lemma = |part| self.scale.add(&first.value, &second.value, part);
        Equation {
            game: match second.game.strip_prefix('-').filter(|_| second.game.ends_with(')')) {
                Some(subtracted) => format!("{} - {subtracted}", first.game),
                None => format!("{} + {}", first.game, second.game),
            },
            value: self.scale.sum(&first.value, &second.value),
            to_value: vec![both(&first.to_value, &second.to_value), lemma(Part::ToValue)],
            from_value: vec![lemma(Part::FromValue), both(&first.from_value, &second.from_value)],
        }
    }

    fn summand(&self, summand: &Summand, argument: &str) -> Equation {
        let (family, is_negated) = match summand {
            &Summand::Member { family, is_negated } => (family, is_negated),
            Summand::Constant(value, game) => {
                let value: Arguments = self.scale.place(self.solver, *value).iter().map(u128::to_string).collect();
                let member = self.scale.game(&value);
                let [to_value, from_value] = [[game, &member], [&member, game]]
                    .map(|[source, target]| vec![format!("(1 : {source} -> {target})")]);
                return Equation { game: game.clone(), value, to_value, from_value };
            }
        };
        let suffix = &self.suffixes[family];
        let (game, value) = (self.families[family].around.join(argument), self.value(suffix, argument));
        let [forth, back] = [1, 2].map(|part| format!("value{suffix}<{argument}>.{part}"));
        if !is_negated {
            return Equation { game, value, to_value: vec![forth], from_value: vec![back] };
        }
        let negate = |part: Part| format!("negate<{}>.{}", value.join(", "), part as u8);
        Equation {
            game: format!("-{game}"),
            value: self.scale.negative(&value),
            to_value: vec![format!("-{back}"), negate(Part::ToValue)],
            from_value: vec![negate(Part::FromValue), format!("-{forth}")],
        }
    }
}
