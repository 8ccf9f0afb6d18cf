//! Each rule for cuts as two derivations, worked out from its text: the pattern, and what it becomes.

use rustc_hash::FxHashMap;

use super::cards::{Card, sequent};
use super::document::{Document, Part, Section};
use super::figures::Block;
use super::formula::{lowered, raised};
use super::model::{End, Goal, View};
use super::style::{Line, Tone, formula, sentence, words};
use crate::syntax::rules::tree::{Index, Item, RuleSyntax, Shape, ShapeKind};
use crate::trusted::game::Player;
use crate::trusted::kernel::Kind;

/// Each is shown beneath the first rule that has one of these signs.
const KEYS: [(&[char], &str); 2] = [
    (&['σ', 'π', '['], "`Gᵢ` is a Left option of `G`, and `Gʲ` is a Right option."),
    (&['['], "A premise with … after it stands for one at each option."),
];

/// The indices for lists that a rule's result does not look into.
const SPARE_INDICES: [&str; 6] = ["i", "j", "k", "l", "m", "n"];

/// The rules that are drawn, and a sentence about any that are not.
pub fn document(rules: &[(RuleSyntax, String)]) -> (Document, Option<String>) {
    let (mut sections, mut left_out, mut keys) = (Vec::new(), 0, KEYS.to_vec());
    for (rule, text) in rules {
        let Some(trees) = trees(rule) else {
            left_out += 1;
            continue;
        };
        let mut parts = vec![Part::Notes(vec![vec![formula(Tone::Plain, text)]]), Part::Rewrite(Box::new(trees))];
        let due = keys.extract_if(.., |(signs, _)| text.contains(*signs));
        parts.push(Part::Notes(due.map(|(_, key)| sentence(Tone::Muted, key)).collect()));
        sections.push(Section { title: Some(rule.name.text.clone()), parts });
    }
    let notice = (left_out > 0).then(|| format!("Only the rules for cuts are drawn, and not the {left_out} others."));
    (Document { subject: "The rules for cuts".to_owned(), sections }, notice)
}

/// What the pattern has shown of its variables.
#[derive(Default)]
struct Drawer<'a> {
    /// What each variable proves.
    strategies: FxHashMap<&'a str, Goal>,
    /// For each list of replies, the goal of its dituple and whose options it answers.
    lists: FxHashMap<&'a str, (Goal, Player)>,
    /// The index that each list is shown with.
    indices: FxHashMap<&'a str, String>,
    is_in_pattern: bool,
}

fn trees(rule: &RuleSyntax) -> Option<[Block; 2]> {
    let ShapeKind::Cut(halves) = &*rule.pattern.kind else { return None };
    let is_identity = |half: &Shape| matches!(*half.kind, ShapeKind::Number(_));
    let mut names = ["G", "H", "K"].into_iter().map(str::to_owned);
    let source = names.next()?;
    let middle = if is_identity(&halves[0]) { source.clone() } else { names.next()? };
    let target = if is_identity(&halves[1]) { middle.clone() } else { names.next()? };
    let mut drawer = Drawer { is_in_pattern: true, ..Drawer::default() };
    drawer.note_indices(&rule.result);
    let goal = Goal { source, kind: drawer.kind(&rule.pattern), target };
    let before = drawer.cut(halves, &middle, &goal, None)?;
    drawer.is_in_pattern = false;
    Some([before, drawer.derivation(&rule.result, &goal, None)?])
}

fn letters(index: &Index) -> Option<String> {
    match index {
        Index::Number(number) => Some(number.to_string()),
        Index::Variable(word) => Some(word.text.clone()),
        Index::Count(..) | Index::Like(..) | Index::Plus(_) => None,
    }
}

fn option(game: &str, owner: Player, index: &str) -> String {
    game.to_owned() + &if owner == Player::Left { lowered(index) } else { raised(index) }
}

/// The goal once Right has moved to an option of `owner`'s.
fn after_right(goal: &Goal, owner: Player, index: &str) -> Goal {
    let Goal { source, target, .. } = goal.clone();
    match owner {
        Player::Left => Goal { source: option(&source, owner, index), kind: Kind::Cross, target },
        Player::Right => Goal { source, kind: Kind::Cross, target: option(&target, owner, index) },
    }
}

fn block(lines: Vec<Line>, rule: Option<Line>, tone: Tone, premises: Vec<Block>) -> Block {
    Block::new(View::Written, Card { lines, rule, tone, shapes: Vec::new() }, premises)
}

/// A derivation that is only named.
fn leaf(name: &str, goal: &Goal, cut_end: Option<End>) -> Block {
    block(vec![vec![formula(Tone::Left, name)], sequent(goal, cut_end)], None, Tone::Plain, Vec::new())
}

fn ellipsis() -> Block {
    block(vec![vec![formula(Tone::Plain, "…")]], None, Tone::Plain, Vec::new())
}

impl<'a> Drawer<'a> {
    /// A list is shown with the index that the result takes its items by.
    fn note_indices(&mut self, shape: &'a Shape) {
        match &*shape.kind {
            ShapeKind::Variable(name, Some(index)) => {
                self.indices.extend(letters(index).map(|index| (&*name.text, index)))
            }
            ShapeKind::Move { body, .. } => self.note_indices(body),
            ShapeKind::Cut(halves) => halves.iter().for_each(|half| self.note_indices(half)),
            ShapeKind::Dituple(sides) => sides.iter().flatten().for_each(|item| self.note_indices(&item.shape)),
            _ => {}
        }
    }

    /// A variable that may be either is drawn as an arrow.
    fn kind(&self, shape: &Shape) -> Kind {
        match &*shape.kind {
            ShapeKind::Move { .. } | ShapeKind::Variable(_, Some(_)) => Kind::Cross,
            ShapeKind::Variable(name, None) => self.strategies.get(&*name.text).map_or(Kind::Arrow, |goal| goal.kind),
            ShapeKind::Cut(halves) => self.kind(&halves[0]).max(self.kind(&halves[1])),
            _ => Kind::Arrow,
        }
    }

    /// What a part of the pattern proves, wherever the result has it.
    fn known_goal(&self, shape: &Shape) -> Option<Goal> {
        match &*shape.kind {
            ShapeKind::Variable(name, None) => self.strategies.get(&*name.text).cloned(),
            ShapeKind::Variable(name, Some(index)) => {
                let (goal, owner) = self.lists.get(&*name.text)?;
                Some(after_right(goal, *owner, &letters(index)?))
            }
            ShapeKind::Dituple([first, _]) => match &*first.first()?.shape.kind {
                ShapeKind::Variable(name, None) => Some(self.lists.get(&*name.text)?.0.clone()),
                _ => None,
            },
            _ => None,
        }
    }

    fn cut(&mut self, halves: &'a [Shape; 2], middle: &str, goal: &Goal, cut_end: Option<End>) -> Option<Block> {
        let first = Goal { source: goal.source.clone(), kind: self.kind(&halves[0]), target: middle.to_owned() };
        let second = Goal { source: middle.to_owned(), kind: self.kind(&halves[1]), target: goal.target.clone() };
        let premises = vec![
            self.derivation(&halves[0], &first, Some(End::Target))?,
            self.derivation(&halves[1], &second, Some(End::Source))?,
        ];
        Some(block(vec![sequent(goal, cut_end)], Some(vec![words(Tone::Cut, "CUT")]), Tone::Cut, premises))
    }

    fn derivation(&mut self, shape: &'a Shape, goal: &Goal, cut_end: Option<End>) -> Option<Block> {
        let inference = |rule, premises| block(vec![sequent(goal, cut_end)], Some(vec![rule]), Tone::Plain, premises);
        Some(match &*shape.kind {
            ShapeKind::Number(_) => inference(words(Tone::Muted, "id"), Vec::new()),
            ShapeKind::Variable(name, None) => {
                if self.is_in_pattern {
                    self.strategies.insert(&name.text, goal.clone());
                }
                leaf(&name.text, goal, cut_end)
            }
            ShapeKind::Variable(name, Some(index)) => {
                leaf(&(name.text.clone() + &lowered(&letters(index)?)), goal, cut_end)
            }
            ShapeKind::Move { sigma, index, body } => {
                let (index, mut after) = (letters(index)?, Goal { kind: Kind::Arrow, ..goal.clone() });
                match sigma {
                    true => after.target = option(&goal.target, Player::Left, &index),
                    false => after.source = option(&goal.source, Player::Right, &index),
                }
                let name = format!("{}{}", if *sigma { 'σ' } else { 'π' }, lowered(&index));
                inference(formula(Tone::Muted, name), vec![self.derivation(body, &after, None)?])
            }
            // The result keeps this dituple whole, so its name will do.
            ShapeKind::Dituple(sides) if !self.is_in_pattern && self.known_goal(shape).is_some() => {
                let name = |side: &[Item]| match &*side.first()?.shape.kind {
                    ShapeKind::Variable(name, None) => Some(name.text.clone()),
                    _ => None,
                };
                leaf(&format!("[{} | {}]", name(&sides[0])?, name(&sides[1])?), goal, cut_end)
            }
            ShapeKind::Dituple(sides) => {
                let mut premises = Vec::new();
                for (owner, side) in Player::BOTH.into_iter().zip(sides) {
                    let [item] = &side[..] else { return None };
                    premises.extend([self.replies(item, owner, goal)?, ellipsis()]);
                }
                inference(words(Tone::Muted, "dituple"), premises)
            }
            ShapeKind::Cut(halves) => {
                let by_first = self.known_goal(&halves[0]).map(|first| first.target);
                let middle = by_first.or_else(|| Some(self.known_goal(&halves[1])?.source))?;
                self.cut(halves, &middle, goal, cut_end)?
            }
            ShapeKind::Named(..) | ShapeKind::Diproduct(_) | ShapeKind::Sum(_) => return None,
            ShapeKind::Negative(_) | ShapeKind::Stated(..) => return None,
        })
    }

    /// One reply that stands for all those on its side of a dituple.
    fn replies(&mut self, item: &'a Item, owner: Player, goal: &Goal) -> Option<Block> {
        if let ShapeKind::Variable(name, None) = &*item.shape.kind {
            self.lists.insert(&name.text, (goal.clone(), owner));
            let is_free = |index: &&str| self.indices.values().all(|taken| taken != index);
            let spare = SPARE_INDICES.into_iter().rev().find(is_free)?.to_owned();
            let index = self.indices.entry(&name.text).or_insert(spare);
            return Some(leaf(&(name.text.clone() + &lowered(index)), &after_right(goal, owner, index), None));
        }
        let mut own = Drawer::default();
        own.note_indices(&item.shape);
        let index = own.indices.into_values().min().filter(|_| item.repeated)?;
        self.derivation(&item.shape, &after_right(goal, owner, &index), None)
    }
}
