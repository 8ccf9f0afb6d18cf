//! The short way for a term that leaves nothing out, as are those of a large printed file.
//!
//! It has only numbered moves, replies in order, `1` and the names of valid proofs. So it needs no goal to be built,
//! and the kernel alone applies the rules. If the kernel refuses it, the long way finds the mistake.

use smallvec::SmallVec;

use super::literal;
use super::statement::Elaborator;
use crate::environment::{Defect, Meaning};
use crate::syntax::tree::{Key, TermRef, TermSyntax};
use crate::trusted::game::Player;
use crate::trusted::kernel::{Sequent, Term, TermId};

impl Elaborator<'_> {
    /// The statement's term, if it is plain and proves `goal`.
    pub fn plain_term(&self, root: TermRef, goal: Sequent) -> Option<TermId> {
        let has_names_of_its_own = !self.locals.is_empty() || !self.recursive.is_empty();
        if has_names_of_its_own || self.program.options.keeps_annotations {
            return None;
        }
        let (kernel, range) = (&self.program.kernel, self.extent.terms.clone());
        let mut built = SmallVec::<[TermId; 128]>::new();
        for node in range.clone().map(|term| &self.tree[TermRef(term)]) {
            let below = |term: TermRef| built[(term.0 - range.start) as usize];
            built.push(match &node.syntax {
                TermSyntax::Literal if self.file.text(node.span) == "1" => TermId::IDENTITY,
                TermSyntax::Use(used) if used.is_bare() => {
                    let definition = &self.program[self.definition(&self.file.name(used.name))?];
                    let (Meaning::Proof(proof), Defect::None) = (&definition.meaning, definition.defect) else {
                        return None;
                    };
                    proof.used_as?
                }
                &TermSyntax::Move { sigma, head, form: None, body } => {
                    let index = literal::digits::<u64>(self.file.text(head)).ok()?.checked_sub(1)?;
                    let owner = if sigma { Player::Left } else { Player::Right };
                    kernel.terms().add(Term::Move { owner, index, body: below(body) }).ok()?
                }
                &TermSyntax::Dituple { ref replies, split: Some(split) }
                    if replies.iter().all(|reply| matches!(reply.key, Key::Next)) =>
                {
                    let replies = replies.iter().map(|reply| below(reply.term)).collect();
                    kernel.terms().add(Term::Dituple { split, replies }).ok()?
                }
                _ => return None,
            });
        }
        let term = built[(root.0 - range.start) as usize];
        kernel.check(term, goal, &[]).ok().map(|()| term)
    }
}
