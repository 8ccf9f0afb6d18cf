//! Chains of stuck cuts as words, whose letters are the things that are cut together.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::laws::Laws;
use crate::rewrite::RewriteError;
use crate::strategy::terms::subgoals;
use crate::trusted::kernel::{Judgment, Kind, Term, TermId};

pub type Letter = u32;
pub type Word = Vec<Letter>;

#[derive(Default)]
pub struct Alphabet(pub IndexSet<Judgment, FxBuildHasher>);

impl Alphabet {
    /// The word of a normal form, whose cuts are grouped to the left. That of `1` is empty.
    pub fn read(&mut self, laws: &mut Laws, judgment: Judgment) -> Result<Word, RewriteError> {
        let (mut rest, mut word) = (laws.represent(judgment)?, Word::new());
        while matches!(laws.kernel.terms().get(rest.0), Term::Cut { .. }) {
            let halves = subgoals(laws.kernel, rest, &[])?;
            word.push(self.0.insert_full(halves[1]).0 as Letter);
            rest = halves[0];
        }
        if rest.0 != TermId::IDENTITY {
            word.push(self.0.insert_full(rest).0 as Letter);
        }
        word.reverse();
        Ok(word)
    }

    /// Whether each letter is a cross-arrow.
    pub fn crosses(&self) -> Vec<bool> {
        self.0.iter().map(|(_, goal)| goal.kind == Kind::Cross).collect()
    }

    pub fn judgments(&self, word: &[Letter]) -> impl Iterator<Item = Judgment> {
        word.iter().map(|&letter| self.0[letter as usize])
    }
}
