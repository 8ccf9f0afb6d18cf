//! A proof in sentences. Each position with a choice or a cut has a numbered paragraph, so nothing is nested.

use rustc_hash::FxHashMap;

use super::model::{Node, Picture, Rule};
use super::text::framed;
use crate::text::{counted, harmless};
use crate::trusted::budget::{Budget, Limit};

struct Narrator<'a> {
    picture: &'a Picture,
    /// The node of each paragraph, written or promised.
    subjects: Vec<usize>,
    numbers: FxHashMap<usize, usize>,
}

pub fn write(picture: &Picture, budget: &Budget) -> Result<String, Limit> {
    let mut narrator = Narrator { picture, subjects: vec![0], numbers: FxHashMap::from_iter([(0, 1)]) };
    let mut paragraphs = Vec::new();
    while let Some(&subject) = narrator.subjects.get(paragraphs.len()) {
        budget.poll()?;
        let paragraph = format!("({}) {}\n", paragraphs.len() + 1, narrator.paragraph(&picture.nodes[subject]));
        paragraphs.push(paragraph.chars().map(harmless).collect());
    }
    Ok(framed(picture, paragraphs.into_iter()))
}

/// How Left wins where there is nothing more to tell.
fn ending(node: &Node) -> Option<String> {
    Some(match &node.rule {
        Rule::Identity | Rule::Dituple if node.won => "Right has no move, so Left wins".to_owned(),
        Rule::Identity | Rule::Dituple if node.settled => {
            "Right has no move to answer, and the proviso holds".to_owned()
        }
        Rule::Identity => "Left copies each of Right's moves in the other game".to_owned(),
        Rule::Swap => "Left copies each of Right's moves in the same summand on the other side (swap)".to_owned(),
        Rule::Unit => "Left mirrors each of Right's moves in the other half of the target (unit)".to_owned(),
        Rule::Counit => "Left mirrors each of Right's moves in the other half of the source (counit)".to_owned(),
        Rule::Regroup => "Left copies each of Right's moves in the matching region (regroup)".to_owned(),
        Rule::Proof { name, unfinished } if node.is_leaf() => format!("Left follows {}", cited(name, *unfinished)),
        Rule::Hypothesis { name } => format!("Left follows the hypothesis {name}"),
        Rule::Assumption { name } => format!("Left follows {name}, which is only assumed"),
        Rule::Hole { name } => format!("the proof has a hole, {name}, and does not say how Left wins"),
        _ => return None,
    })
}

fn cited(name: &str, unfinished: bool) -> String {
    format!("the {}proof {name}", if unfinished { "unfinished " } else { "" })
}

fn destination(node: &Node) -> &str {
    node.reached_by.as_ref().map_or("", |made| &made.description)
}

impl Narrator<'_> {
    fn paragraph(&mut self, node: &Node) -> String {
        let named = node.expands.as_ref().map_or(String::new(), |name| format!(", which {name} proves"));
        let opening = format!("In {}{named},", node.sequent);
        if let Some(ending) = ending(node) {
            return format!("{opening} {ending}.");
        }
        let plan = match (&node.rule, &node.premises[..]) {
            (Rule::Sigma { .. } | Rule::Pi { .. }, &[after]) => {
                return format!("{opening} Left moves {}", self.move_and_sequel(after));
            }
            (Rule::Sigma { .. } | Rule::Pi { .. }, _) => return format!("{opening} Left's move is not shown."),
            (Rule::Cut { game }, _) => format!(
                "there is a CUT on {game}. Left plays two strategies at once, and keeps a private copy of {game} between \
                 them. When one moves in it, she hands that move to the other as if Right had made it"
            ),
            (Rule::Sum, _) => {
                "Left plays two games side by side, and answers in the one that Right moves in".to_owned()
            }
            (Rule::Negative, _) => "Left plays the same game with source and target negated and exchanged".to_owned(),
            (Rule::Diproduct, _) => {
                "Left answers Right's move by taking the option at the same place in the other game".to_owned()
            }
            (Rule::Proof { name, unfinished }, _) => {
                format!("Left follows {}, with these for its hypotheses", cited(name, *unfinished))
            }
            _ => "Right moves first".to_owned(),
        };
        let mut text = format!("{opening} {plan}.");
        for &premise in &node.premises {
            text += "\n    ";
            text += &match node.rule {
                Rule::Dituple => self.reply(premise),
                _ => format!("In {}, {}.", self.picture.nodes[premise].sequent, self.sequel(premise)),
            };
        }
        if node.omitted > 0 {
            text += &format!("\n    Not shown: {}.", counted(node.omitted, "case", "cases"));
        }
        text
    }

    fn reply(&mut self, premise: usize) -> String {
        let node = &self.picture.nodes[premise];
        let answer = match (&node.rule, &node.premises[..]) {
            (Rule::Sigma { .. } | Rule::Pi { .. }, &[after]) => {
                format!("Left answers by moving {}", self.move_and_sequel(after))
            }
            (Rule::Sigma { .. } | Rule::Pi { .. }, _) => "Left's answer is not shown.".to_owned(),
            _ => format!("{}.", self.sequel(premise)),
        };
        format!("If Right moves {}, {answer}", destination(node))
    }

    fn move_and_sequel(&mut self, after: usize) -> String {
        format!("{}. Then {}.", destination(&self.picture.nodes[after]), self.sequel(after))
    }

    /// How the play goes on from a node: in a few words, or by the number of a paragraph.
    fn sequel(&mut self, node: usize) -> String {
        let subject = self.picture.resolved(node);
        ending(&self.picture.nodes[subject]).unwrap_or_else(|| {
            let number = self.numbers.entry(subject).or_insert_with(|| {
                self.subjects.push(subject);
                self.subjects.len()
            });
            format!("Left plays as in ({number})")
        })
    }
}
