//! Lemmas over lists of options.
//!
//! For each choice of lengths, the lemma's text is unrolled into an ordinary lemma with an atom for each element.
//! That is what a use takes, and what a mistake is shown in. `list_schema` has the lemma checked for all lengths.

use std::rc::Rc;

use super::erase::erase;
use super::file::File;
use super::list_schema::for_all_lengths;
use super::program::Program;
use super::statement::Elaborator;
use super::unroll::unroll;
use crate::diagnostics::Problem;
use crate::environment::{DefId, Defect, Proof, Status, is_list};
use crate::graph::walk::deeper;
use crate::syntax::tree::{ProofSyntax, StatementSyntax};
use crate::trusted::game::{GameError, GameId};

/// Where to find a lemma's text again, and what it could see.
pub struct ListLemma {
    file: Rc<File>,
    statement: usize,
    definitions_before: DefId,
}

/// How a lemma with lists is being read.
#[derive(Clone)]
pub struct Unrolling {
    /// For each variable, how many games it stands for.
    pub lengths: Vec<usize>,
    /// With one element for each list, called by the list's name. This is the reading that is shown and printed.
    pub is_generic: bool,
    pub definitions_before: DefId,
}

impl ListLemma {
    fn syntax(&self) -> &ProofSyntax {
        let StatementSyntax::Proof(syntax) = &self.file.tree.statements[self.statement].syntax else {
            unreachable!("a lemma is made from a proof statement")
        };
        syntax
    }

    /// For each variable, whether it is a list.
    pub fn lists(&self) -> Vec<bool> {
        self.syntax().variables.iter().map(|&variable| is_list(self.file.text(variable))).collect()
    }
}

impl Program {
    /// Elaborates a lemma for these lengths. Only the generic reading reports holes and remarks.
    fn read_at(
        &mut self,
        lemma: &ListLemma,
        lengths: Vec<usize>,
        is_generic: bool,
    ) -> Result<(Option<Vec<Proof>>, Defect), GameError> {
        let file = &lemma.file;
        let (tree, syntax) = unroll(file, lemma.syntax(), &lengths, self.kernel.budget())?;
        let first_mistake = self.diagnostics.mistakes.len();
        let mut elaborator =
            Elaborator::new(self, file, &tree, tree.extent(file.tree.statements[lemma.statement].extent.span));
        elaborator.unrolling = Some(Unrolling { lengths, is_generic, definitions_before: lemma.definitions_before });
        let (proof, defect) = (deeper(|| elaborator.proof(&syntax)), elaborator.defect);
        let mistakes = self.diagnostics.mistakes.split_off(first_mistake).into_iter();
        let is_news = |problem: &Problem| problem.status() == Status::Rejected || problem.get::<GameError>().is_some();
        self.diagnostics.mistakes.extend(mistakes.filter(|mistake| is_generic || is_news(&mistake.problem)));
        Ok((proof, defect))
    }
}

impl Elaborator<'_> {
    /// Checks a lemma with one element in each list, then with two, and then with any number.
    pub fn list_lemma(&mut self, statement: usize) -> Result<Option<Vec<Proof>>, GameError> {
        let definitions_before = DefId(self.program.definitions.len() as u32);
        let lemma = Rc::new(ListLemma { file: self.file.clone(), statement, definitions_before });
        let lengths =
            |length: usize| lemma.lists().into_iter().map(|is_list| if is_list { length } else { 1 }).collect();
        let (generic, defect) = self.program.read_at(&lemma, lengths(1), true)?;
        self.defect = self.defect.and(defect);
        let Some(mut generic) = generic else { return Ok(None) };
        let is_built = |parts: &[Proof]| parts.iter().all(|part| part.term.is_some());
        let mut holds = is_built(&generic);
        if holds && self.defect != Defect::Rejected {
            let (at_two, defect) = self.program.read_at(&lemma, lengths(2), false)?;
            self.defect = self.defect.and(defect);
            holds = at_two.as_ref().is_some_and(|parts| is_built(parts));
            for (part, at_two) in generic.iter_mut().zip(at_two.iter().flatten()) {
                part.for_all_lengths = for_all_lengths(&self.program.kernel, at_two)?;
            }
        }
        for (place, part) in (0..).zip(&mut generic) {
            part.has_lists = true;
            part.term = part.term.filter(|_| holds);
            // It is about to be defined, under this id.
            self.program.state.instances.list_lemmas.insert(DefId(definitions_before.0 + place), lemma.clone());
        }
        Ok(Some(generic))
    }

    /// The ordinary lemma that a lemma with lists is, for these lengths. `id` is that of its part at place `part`.
    pub fn at_lengths(
        &mut self,
        (id, lemma): (DefId, &ListLemma),
        part: usize,
        lengths: Vec<usize>,
    ) -> Result<Option<Rc<Proof>>, GameError> {
        let key = (id, lengths);
        if let Some(known) = self.program.state.instances.unrolled.get(&key) {
            return Ok(Some(known.clone()));
        }
        let (proof, defect) =
            self.program.read_at(lemma, key.1.iter().map(|&length| length.max(1)).collect(), false)?;
        self.defect = self.defect.and(defect.inherited_from(id));
        let Some(mut proof) = proof.map(|mut parts| parts.swap_remove(part)).filter(|proof| proof.term.is_some())
        else {
            return Ok(None);
        };
        let is_stand_in = key.1.iter().flat_map(|&length| std::iter::repeat_n(length == 0, length.max(1)));
        let stand_ins: Vec<GameId> = proof
            .variables
            .iter()
            .zip(is_stand_in)
            .filter_map(|(&atom, stands_in)| stands_in.then_some(atom))
            .collect();
        if !stand_ins.is_empty() {
            let Some(erased) = erase(self.program, proof, &stand_ins)? else { return Ok(None) };
            proof = erased;
        }
        Ok(Some(self.program.state.instances.unrolled.entry(key).or_insert(Rc::new(proof)).clone()))
    }
}
