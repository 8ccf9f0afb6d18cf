//! Words for where `auto` got stuck in a theorem.

use super::site::Words;
use crate::diagnostics::{Message, player};
use crate::elaborate::symbolic::Example;
use crate::solve::schemas::Stuck;

impl Words<'_> {
    pub fn not_found(&self, Stuck { option, numbers }: &Stuck) -> Message {
        let goal = &self.site.goal;
        let message = Message::new("E1060", format!("`auto` finds no proof of {}", self.goal(goal)));
        let (left, place) = match option {
            Some((owner, option)) => {
                let game = self.shape(goal.right_moves_in(*owner));
                let place =
                    format!("it has no reply to the {} option {} of {game}", player(*owner), self.shape(option));
                (goal.after_right_moves(*owner, option.clone()), Some(place))
            }
            None => (goal.clone(), None),
        };
        let example = Example { numbers: numbers.clone() };
        let least = format!(
            "it first fails {}, where the goal is `{}`",
            example.phrase(),
            self.symbolic.at(numbers).goal(&left)
        );
        let by_hand = if option.is_some() { "that reply" } else { "the first step" };
        let help = format!("write {by_hand} by hand, or state a theorem above this one for `auto` to use");
        message
            .label("neither proved nor refuted")
            .notes(place)
            .notes((!numbers.is_empty()).then_some(least))
            .help(help)
    }
}
