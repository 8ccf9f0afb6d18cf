//! What a rewrite means in play.

use super::origins::Halves;
use crate::diagnostics::{Wording, head, player};
use crate::pictures::{Names, subscript};
use crate::rewrite::{Head, HiddenMove, Law, Operator, RuleSet};
use crate::text::{counted, ordinal};
use crate::trusted::game::{GameId, Player};
use crate::trusted::kernel::{Combinator, Judgment, Term, TermId};

/// Only the last steps of the way to a redex are told.
const LEVELS_TOLD: usize = 4;

pub struct Meaning {
    pub sentence: String,
    pub is_hidden_move: bool,
}

impl From<String> for Meaning {
    fn from(sentence: String) -> Meaning {
        Meaning { sentence, is_hidden_move: false }
    }
}

impl Wording<'_> {
    /// A law's name, and the law itself in one line.
    pub fn law(&self, law: Law, rules: &RuleSet) -> (String, String) {
        match law {
            Law::Rule(rule) => (rules.rules[rule].name.clone(), rules.rules[rule].text(&self.env.sources)),
            Law::Copycat => ("copycat".to_owned(), "[σᵢ·1, … | πⱼ·1, …] : G -> G ⇒ 1".to_owned()),
            Law::Unfold => ("unfold".to_owned(), "a circular proof ⇒ its body".to_owned()),
            Law::Repeat(step) => ("repeat".to_owned(), format!("the redex of step {step} ⇒ step{step}")),
            Law::Components => ("components".to_owned(), "f ⇒ [σᵢ·1 ; f, … | f ; πₗ·1, …]".to_owned()),
            Law::Axiom(axiom) => {
                let text = self.one_line(self.env.presentation.axioms[axiom].span);
                ("axiom".to_owned(), text.trim_start_matches("axiom").trim_start().to_owned())
            }
        }
    }

    /// One sentence, which goes by what the rule matches, so that it fits a rule of any name.
    pub fn meaning(&self, law: Law, rules: &RuleSet, redex: TermId, names: Halves) -> Meaning {
        let sentence = match (law, self.env.kernel.terms().get(redex)) {
            (Law::Rule(rule), &Term::Cut { middle, halves }) => {
                return self.meaning_of_cut(rules.rules[rule].behaviour.heads, middle, halves, names);
            }
            (Law::Rule(rule), _) => Self::meaning_of_combinator(rules, rule),
            (Law::Unfold, _) => "The circular strategy is opened once, to show its next move.".to_owned(),
            (Law::Repeat(step), _) => {
                format!("Play is back where it was at step {step}, so Left goes on as she did there.")
            }
            _ => "Left answers each move with the same move in the other game, and that is the copycat.".to_owned(),
        };
        sentence.into()
    }

    fn meaning_of_combinator(rules: &RuleSet, rule: usize) -> String {
        let behaviour = &rules.rules[rule].behaviour;
        let has = |head| behaviour.heads.contains(&Some(head));
        let moves_first = has(Head::Sigma) || has(Head::Pi);
        match behaviour.operator {
            Operator::Sum if moves_first => "Left's first move in one part is her first move in the sum.",
            Operator::Sum if has(Head::Identity) && has(Head::Dituple) => {
                "The copycat in one part is spelled out, so that it can answer Right's moves there."
            }
            Operator::Sum if has(Head::Identity) => "Copying in both parts is copying in the sum.",
            Operator::Sum => "Left answers in the part that Right moved in, and leaves the other one as it is.",
            Operator::Negative => "H - G and (-G) - (-H) have the same moves, so Left plays as before.",
            Operator::Diproduct => "Left answers each option with the option in the same place of the other game.",
            Operator::Dissect => "Left copies each of Right's dominoes, between the board and its parts.",
            Operator::Cut | Operator::Swap | Operator::Unit | Operator::Counit | Operator::Regroup => {
                "Left copies each of Right's moves in the other copy of the same part."
            }
        }
        .to_owned()
    }

    /// What a rewrite makes smaller, given the heights of the redex and of the new ones if those fall.
    pub fn measure(&self, law: Law, redex: TermId, heights: Option<(u64, &[u64])>) -> String {
        let node = self.env.kernel.terms().get(redex);
        let (one, many) =
            if matches!(node, Term::Cut { .. }) { ("cut", "cuts") } else { ("combinator", "combinators") };
        match (heights, node) {
            _ if law == Law::Unfold => {
                "No height falls. This still ends, because only finitely many different cuts can come up.".to_owned()
            }
            _ if !matches!(law, Law::Rule(_)) => "The term gets shorter.".to_owned(),
            (Some((before, [])), _) => format!("This removes the {one}, whose height was {before}."),
            (Some((before, [after])), _) => format!("The height falls from {before} to {after}."),
            (Some((before, after)), _) => {
                let highest = after.iter().max().unwrap_or(&0);
                format!(
                    "The height falls from {before} to at most {highest}, in each of the {} that replace it.",
                    counted(after.len(), one, many)
                )
            }
            (None, Term::Cut { .. }) => "The height stays the same: only the grouping of the cuts changes.".to_owned(),
            (None, _) => "The games get smaller: the combinator is now used only on their options.".to_owned(),
        }
    }

    fn meaning_of_cut(&self, heads: [Option<Head>; 2], middle: GameId, halves: [TermId; 2], names: Halves) -> Meaning {
        let hidden = |place: usize| match *self.env.kernel.terms().get(halves[place]) {
            Term::Move { owner, index, .. } => Some(HiddenMove { game: middle, owner, index }),
            _ => None,
        };
        let (hidden, middle) = (hidden(0).or(hidden(1)), self.game(middle));
        let sentence = match (heads, hidden) {
            ([_, Some(Head::Identity)] | [Some(Head::Identity), _], _) => {
                format!("The copycat only passes moves in {middle} along, so the other strategy can play alone.")
            }
            ([_, Some(Head::Sigma)], _) => {
                format!("The second strategy's move is not in the cut's game {middle}, so Left really makes it.")
            }
            ([Some(Head::Pi), _], _) => {
                format!("The first strategy's move is not in the cut's game {middle}, so Left really makes it.")
            }
            ([Some(Head::Cut), _] | [_, Some(Head::Cut)], _) => {
                "Three strategies in a row pass on the same moves however they are grouped.".to_owned()
            }
            (_, Some(hidden)) => {
                return Meaning {
                    sentence: format!("Out of Right's sight, {}.", self.hidden_move(hidden, names)),
                    is_hidden_move: true,
                };
            }
            _ => format!(
                "Right cannot move in the cut's game {middle}. Each of his moves goes to the strategy that answers it."
            ),
        };
        sentence.into()
    }

    pub fn hidden_move(&self, HiddenMove { game, owner, index }: HiddenMove, names: Halves) -> String {
        let are_alike = names[0] == names[1];
        let [first, second] = [("first", &names[0]), ("second", &names[1])].map(|(half, name)| match name {
            Some(name) if are_alike => format!("the {half} `{name}`"),
            Some(name) => format!("`{name}`"),
            None => format!("the {half} strategy"),
        });
        let (mover, other) = if owner == Player::Left { (first, second) } else { (second, first) };
        let option = self.env.kernel.games().option(game, owner, index).ok().flatten();
        let words = self.move_words(game, owner, index).map_or(String::new(), |words| format!(" ({words})"));
        let option = option.map_or(String::new(), |option| format!("{}, ", self.game(option)));
        format!(
            "{mover} moves {} to {option}its {} {} option{words}, and {other} must answer",
            self.game(game),
            ordinal(index),
            player(owner)
        )
    }

    /// The way to the end of a path, from the last named proof on it. `judgments` are those along the path.
    pub fn place(&self, names: &Names, judgments: &[Judgment], path: &[u32]) -> Option<String> {
        let mut levels = Vec::new();
        for (depth, (&judgment, &place)) in judgments.iter().zip(path).enumerate() {
            if let Some(name) = names.of_body(judgment).filter(|_| depth > 0) {
                levels = vec![format!("`{name}`")];
            }
            let side = if place == 0 { "first" } else { "second" };
            levels.push(match self.env.kernel.terms().get(judgment.0) {
                &Term::Move { owner, index, .. } => format!("what follows `{}{}`", head(owner), subscript(index + 1)),
                Term::Dituple { .. } => format!("reply {}", place + 1),
                Term::Cut { .. } => format!("the {side} half"),
                Term::Combinator(combinator, _) if matches!(**combinator, Combinator::Sum(_)) => {
                    format!("the {side} summand")
                }
                _ => format!("part {}", place + 1),
            });
        }
        if let Some(name) = judgments.last().and_then(|&redex| names.of_body(redex)).filter(|_| !path.is_empty()) {
            return Some(format!("`{name}`"));
        }
        let skipped = levels.len().saturating_sub(LEVELS_TOLD);
        let told = levels.split_off(skipped).join(", then ");
        (!told.is_empty()).then(|| if skipped > 0 { format!("…, {told}") } else { told })
    }
}
