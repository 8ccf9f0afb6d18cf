//! A proof in sentences. Each position with a choice or a cut has a numbered paragraph, so nothing is nested.

use rustc_hash::FxHashMap;

use super::model::{Picture, PictureNode, Rule};
use super::text::framed;
use crate::text::{counted, harmless};
use crate::trusted::budget::{Budget, Limit};

struct ProseWriter<'a> {
    picture: &'a Picture,
    /// The node of each paragraph, written or promised.
    subjects: Vec<usize>,
    numbers: FxHashMap<usize, usize>,
    has_explained_cuts: bool,
}

pub fn write(picture: &Picture, budget: &Budget) -> Result<String, Limit> {
    let mut writer =
        ProseWriter { picture, subjects: vec![0], numbers: FxHashMap::from_iter([(0, 1)]), has_explained_cuts: false };
    let mut paragraphs = Vec::new();
    while let Some(&subject) = writer.subjects.get(paragraphs.len()) {
        budget.poll()?;
        let paragraph = format!("({}) {}\n", paragraphs.len() + 1, writer.paragraph(&picture.nodes[subject]));
        paragraphs.push(paragraph.chars().map(harmless).collect());
    }
    Ok(framed(picture, paragraphs.into_iter()))
}

/// How Left wins where there is nothing more to tell.
fn ending(node: &PictureNode) -> Option<String> {
    Some(match &node.rule {
        Rule::Identity | Rule::Dituple if node.won => "Right has no move, so Left wins".to_owned(),
        Rule::Identity | Rule::Dituple if node.settled => {
            "Right has no move to answer, and the proviso holds".to_owned()
        }
        Rule::Identity => "Left copies each of Right's moves in the other game".to_owned(),
        Rule::Swap => "Left copies each of Right's moves in the other copy of the same summand (swap)".to_owned(),
        Rule::Unit => {
            "Left mirrors each of Right's moves in the negative of the game that he moved in (unit)".to_owned()
        }
        Rule::Counit => {
            "Left mirrors each of Right's moves in the negative of the game that he moved in (counit)".to_owned()
        }
        Rule::Regroup => "Left copies each of Right's moves in the matching region (regroup)".to_owned(),
        Rule::Dissect => "Left copies each of Right's moves between the board and its parts (dissect)".to_owned(),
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

fn destination(node: &PictureNode) -> &str {
    node.reached_by.as_ref().map_or("", |made| &made.destination)
}

impl ProseWriter<'_> {
    fn paragraph(&mut self, node: &PictureNode) -> String {
        let named = node.expands.as_ref().map_or(String::new(), |name| format!(", which {name} proves"));
        let opening = format!("In {}{named},", node.sequent);
        if let Some(ending) = ending(node) {
            return format!("{opening} {ending}.");
        }
        let plan = match (&node.rule, &node.premises[..]) {
            (Rule::Sigma { .. } | Rule::Pi { .. }, &[after]) => {
                return format!("{opening} Left moves {}", self.move_and_continuation(after));
            }
            (Rule::Sigma { .. } | Rule::Pi { .. }, _) => return format!("{opening} Left's move is not shown."),
            (Rule::Cut { game }, _) if self.has_explained_cuts => format!("there is a CUT on {game}"),
            (Rule::Cut { game }, _) => format!(
                "there is a CUT on {game}. Left plays two strategies at once, and keeps a private copy of {game} between \
                 them. When one moves in it, she hands that move to the other as if Right had made it"
            ),
            (Rule::Sum, _) => {
                "Left plays two games side by side, and answers in the one that Right moves in".to_owned()
            }
            (Rule::Negative, _) => {
                "Left uses a strategy for the two games negated and exchanged, since that difference has the same moves"
                    .to_owned()
            }
            (Rule::Diproduct, _) => {
                "Left answers Right's move by taking the option at the same place in the other game".to_owned()
            }
            (Rule::Proof { name, unfinished }, _) => {
                format!("Left follows {}, with these for its hypotheses", cited(name, *unfinished))
            }
            _ => "Right moves first".to_owned(),
        };
        self.has_explained_cuts |= matches!(node.rule, Rule::Cut { .. });
        let mut text = format!("{opening} {plan}.");
        for &premise in &node.premises {
            text += "\n    ";
            text += &match node.rule {
                Rule::Dituple => self.reply(premise),
                _ => format!("In {}, {}.", self.picture.nodes[premise].sequent, self.continuation(premise)),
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
                format!("Left answers by moving {}", self.move_and_continuation(after))
            }
            (Rule::Sigma { .. } | Rule::Pi { .. }, _) => "Left's answer is not shown.".to_owned(),
            _ => format!("{}.", self.continuation(premise)),
        };
        format!("If Right moves {}, {answer}", destination(node))
    }

    fn move_and_continuation(&mut self, after: usize) -> String {
        format!("{}. Then {}.", destination(&self.picture.nodes[after]), self.continuation(after))
    }

    /// How the play goes on from a node: in a few words, or by the number of a paragraph.
    fn continuation(&mut self, node: usize) -> String {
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
