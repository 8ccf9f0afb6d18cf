//! Asks the kernel for the theorem that a proof's verdict is read off.

use super::Program;
use super::errors::TermError;
use super::statement::Elaborator;
use crate::diagnostics::{InternalError, Problem};
use crate::environment::Proof;
use crate::scratch::sample_games;
use crate::trusted::kernel::{Condition, CycleError, KernelError, Refused, Sequent, Term, TermId, Theorem};

impl Elaborator<'_> {
    /// The theorem for a proof in which elaboration found nothing wrong.
    pub fn prove(&mut self, proof: &Proof) -> Result<Theorem, Problem> {
        let Some(term) = proof.term else {
            return Err(InternalError::new("this proof was not built").into());
        };
        match self.program.kernel.prove(term, proof.statement.sequent, &proof.hypothesis_sequents()) {
            Err(Refused { error: KernelError::ConditionOnClosedStatement(condition), .. })
                if !proof.variables.is_empty() =>
            {
                self.prove_by_instance(proof, condition)
            }
            proved => complete(proved?),
        }
    }

    /// A lemma's sequent need not mention its variables. If its hypotheses do not either, any one instance that meets
    /// the side conditions proves it.
    fn prove_by_instance(&mut self, proof: &Proof, condition: Condition) -> Result<Theorem, Problem> {
        let kernel = self.program.kernel.clone();
        let (sequent, hypotheses) = (proof.statement.sequent, proof.hypothesis_sequents());
        let own_hypothesis =
            |(index, sequent): (u32, &Sequent)| kernel.terms().add(Term::Hypothesis { index, kind: sequent.kind });
        let arguments = (0..).zip(&hypotheses).map(own_hypothesis).collect::<Result<Vec<_>, _>>()?;
        for sample in sample_games(kernel.games())? {
            let Some(instance) = self.program.instance(proof, &vec![sample; proof.variables.len()], &arguments)? else {
                break;
            };
            let proved = kernel
                .check_cycles_through_cuts(&[instance], &hypotheses)
                .and_then(|()| Ok(kernel.prove(instance, sequent, &hypotheses)?));
            match proved {
                Ok(theorem) => return complete(theorem),
                Err(CycleError::Refused(Refused { error: KernelError::Game(error), .. })) => return Err(error.into()),
                Err(_) => {}
            }
        }
        let is_false = hypotheses.is_empty() && self.program.advisor().is_true(sequent) == Some(false);
        Err(TermError::ClosedOnCondition { condition, is_false }.into())
    }
}

impl Program {
    /// The theorem for a strategy that a command has found.
    pub fn theorem(&self, term: TermId, sequent: Sequent) -> Result<Theorem, Problem> {
        complete(self.kernel.prove(term, sequent, &[])?)
    }
}

/// A hole or an unchecked cycle is reported where it is, and the kernel is then not asked for a theorem.
pub fn complete(theorem: Option<Theorem>) -> Result<Theorem, Problem> {
    theorem.ok_or_else(|| InternalError::new("a hole or an unchecked cycle was not reported").into())
}
