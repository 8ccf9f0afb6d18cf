//! Knuth-Bendix completion of equations between words, with longer words rewritten to shorter ones.
//!
//! Once it is complete, each word has one normal form, and those are a model of the equations.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use super::words::{Letter, Word};
use crate::trusted::budget::{Budget, Resource};
use crate::trusted::game::GameError;

/// Letters looked at, for one step of search.
const LETTERS_PER_STEP: u64 = 8;

/// A rule, used on a word at one place.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Use {
    pub word: Word,
    pub start: usize,
    pub rule: usize,
}

pub struct Rule {
    pub sides: [Word; 2],
    /// The uses of earlier rules that join its sides, given the equations that completion began with.
    pub because: Vec<Use>,
    is_active: bool,
}

type Pending = (usize, [Word; 2], Vec<Use>);

pub struct Completion {
    pub rules: Vec<Rule>,
    /// The active rules, by the last letter of their left sides.
    by_last_letter: Vec<Vec<usize>>,
    /// The shortest equation comes first.
    pending: BinaryHeap<Reverse<Pending>>,
    crosses: Vec<bool>,
    budget: Rc<Budget>,
}

impl Completion {
    /// `crosses` says of each letter whether it is a cross-arrow.
    pub fn new(equations: &[[Word; 2]], crosses: Vec<bool>, budget: Rc<Budget>) -> Completion {
        let (rules, pending, by_last_letter) = (Vec::new(), BinaryHeap::new(), vec![Vec::new(); crosses.len()]);
        let mut completion = Completion { rules, by_last_letter, pending, crosses, budget };
        for sides in equations {
            completion.postpone(sides.clone(), Vec::new());
        }
        completion
    }

    pub fn active_rules(&self) -> usize {
        self.by_last_letter.iter().map(Vec::len).sum()
    }

    fn postpone(&mut self, sides: [Word; 2], because: Vec<Use>) {
        self.pending.push(Reverse((sides[0].len().max(sides[1].len()), sides, because)));
    }

    fn spend(&self, letters: usize) -> Result<(), GameError> {
        Ok(self.budget.spend(Resource::Search, 1 + letters as u64 / LETTERS_PER_STEP)?)
    }

    /// A word that no rule rewrites. The rewrites on the way are added to `uses`.
    pub fn reduce(&self, word: &[Letter], uses: &mut Vec<Use>) -> Result<Word, GameError> {
        let (mut read, mut unread): (Word, Word) = (Vec::new(), word.iter().rev().copied().collect());
        while let Some(letter) = unread.pop() {
            read.push(letter);
            let candidates = &self.by_last_letter[letter as usize];
            self.spend(candidates.len())?;
            if let Some(&rule) = candidates.iter().find(|&&rule| read.ends_with(&self.rules[rule].sides[0])) {
                let [left, right] = &self.rules[rule].sides;
                let (word, start) =
                    (read.iter().chain(unread.iter().rev()).copied().collect::<Word>(), read.len() - left.len());
                self.spend(word.len())?;
                uses.push(Use { word, start, rule });
                read.truncate(start);
                unread.extend(right.iter().rev());
            }
        }
        Ok(read)
    }

    /// Adds one rule, and gives false if the rules are complete instead.
    pub fn advance(&mut self) -> Result<bool, GameError> {
        while let Some(Reverse((_, [first, second], mut because))) = self.pending.pop() {
            let mut sides = [self.reduce(&first, &mut because)?, self.reduce(&second, &mut because)?];
            sides.sort_by(|a, b| (b.len(), b).cmp(&(a.len(), a)));
            if sides[0] != sides[1] {
                return self.add(Rule { sides, because, is_active: true }).map(|()| true);
            }
        }
        Ok(false)
    }

    fn add(&mut self, rule: Rule) -> Result<(), GameError> {
        let (new, left) = (self.rules.len(), rule.sides[0].clone());
        self.rules.push(rule);
        for old in 0..=new {
            if !self.rules[old].is_active {
                continue;
            }
            let sides = self.rules[old].sides.clone();
            let last = sides[0][sides[0].len() - 1] as usize;
            self.spend(sides[0].len() * left.len())?;
            if old == new {
                self.by_last_letter[last].push(new);
            } else if sides[0].windows(left.len()).any(|window| *window == left) {
                self.rules[old].is_active = false;
                self.by_last_letter[last].retain(|&rule| rule != old);
                self.postpone(sides.clone(), vec![Use { word: sides[0].clone(), start: 0, rule: old }]);
                continue;
            } else {
                self.overlap(new, old)?;
            }
            self.overlap(old, new)?;
        }
        Ok(())
    }

    /// Postpones the two ways to rewrite each word that begins as one rule's left side and ends as another's.
    fn overlap(&mut self, first: usize, second: usize) -> Result<(), GameError> {
        let ([left, right], [other_left, other_right]) =
            (self.rules[first].sides.clone(), self.rules[second].sides.clone());
        for shared in (1..left.len().min(other_left.len())).filter(|&shared| left.ends_with(&other_left[..shared])) {
            let (start, tail) = (left.len() - shared, &other_left[shared..]);
            let word = [&left, tail].concat();
            self.spend(16 * word.len())?;
            // A word with two cross-arrows is no strategy, and rewriting never makes one.
            if word.iter().filter(|&&letter| self.crosses[letter as usize]).count() <= 1 {
                let because =
                    vec![Use { word: word.clone(), start: 0, rule: first }, Use { word, start, rule: second }];
                self.postpone([[&right, tail].concat(), [&left[..start], &other_right].concat()], because);
            }
        }
        Ok(())
    }

    /// `uses`, together with all the earlier uses that their rules were derived from.
    pub fn with_justifications(&self, mut uses: Vec<Use>) -> Vec<Use> {
        let (mut is_justified, mut next) = (vec![false; self.rules.len()], 0);
        while let Some(&Use { rule, .. }) = uses.get(next) {
            if !std::mem::replace(&mut is_justified[rule], true) {
                uses.extend(self.rules[rule].because.iter().cloned());
            }
            next += 1;
        }
        uses
    }
}
