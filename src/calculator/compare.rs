//! How two games compare, with a proof or a refutation of each of the two arrows between them.

use super::dispatch::Calculator;
use super::errors::CalculatorError;
use super::misere_text::game_definitions;
use super::prove::Found;
use super::refute::Refutation;
use crate::diagnostics::Problem;
use crate::environment::{ExprId, Spelled};
use crate::trusted::budget::Limit;
use crate::trusted::game::GameError;
use crate::trusted::kernel::Kind;

/// With loops or in misère play, a refutation can take far longer than the comparison and its proofs together. This
/// much is spent on each, and `prove` has no such bound.
const MOST_FOR_A_REFUTATION: u64 = 4_000_000;

impl Calculator<'_> {
    /// The two arrows between two games, each with whether it holds.
    pub fn both_ways(&mut self, first: ExprId, second: ExprId) -> Result<[(Spelled, bool); 2], GameError> {
        let [forth, back] = [[first, second], [second, first]].map(|games| self.sequent(Kind::Arrow, games));
        Ok([(forth, self.holds_under_both_readings(forth)?), (back, self.holds_under_both_readings(back)?)])
    }

    pub fn compare(&mut self, first: ExprId, second: ExprId) -> Result<(), Problem> {
        let arrows = self.both_ways(first, second)?;
        let relation = match (arrows[0].1, arrows[1].1) {
            (true, true) => "=",
            (true, false) => "<",
            (false, true) => ">",
            (false, false) => "||",
        };
        self.answer.result.get_or_insert_with(|| relation.to_owned());
        if !self.options.proof {
            return Ok(());
        }
        let wording = self.wording();
        let heading = format!("{} {relation} {}", wording.expression(first), wording.expression(second));
        self.prove_comparison(heading, arrows)
    }

    fn prove_comparison(&mut self, mut heading: String, arrows: [(Spelled, bool); 2]) -> Result<(), Problem> {
        let mut proofs = Vec::new();
        let mut false_arrows = Vec::new();
        for (name, (arrow, holds)) in ["forth", "back"].into_iter().zip(arrows) {
            if holds {
                let claims = self.claims_for(name, arrow)?;
                proofs.extend(self.find_all(&claims)?);
            } else {
                false_arrows.push((format!("not_{name}"), arrow));
            }
        }
        let mut witnesses = String::new();
        for (name, arrow) in false_arrows {
            match self.affordable_refutation(arrow) {
                Ok(Refutation::Strategy { opposite, term, comment }) => {
                    heading += &format!("\n{name}: {comment}");
                    proofs.push(Found { name, claim: opposite, term });
                }
                Ok(Refutation::Witness { game, comment }) => {
                    let name = self.unused_name(name);
                    heading += &format!("\n{name}: {comment}");
                    self.answer.remarks.push(comment.replace('\n', " "));
                    witnesses += &game_definitions(self.program, game, &name, &format!("{name}_"))?;
                }
                // A refutation may cost far more than the rest, which is still worth having.
                Err(problem) => {
                    heading += &format!("\nThe refutation of {} is missing.", self.wording().statement(arrow));
                    self.program.diagnostics.mistakes.push(problem.at(None));
                }
            }
        }
        self.print(&heading, proofs, false)?;
        self.answer.proof.get_or_insert_default().push_str(&witnesses);
        Ok(())
    }

    fn affordable_refutation(&mut self, arrow: Spelled) -> Result<Refutation, Problem> {
        if !self.program.convention().is_misere() && !arrow.sequent.has_loops(self.program.kernel.games()) {
            return self.refutation(arrow);
        }
        let budget = self.program.kernel.budget().clone();
        let (refutation, _) = budget.capped(MOST_FOR_A_REFUTATION, || self.refutation(arrow));
        refutation.map_err(|problem| match problem.get() {
            Some(GameError::Limit(Limit::Exhausted { .. })) => CalculatorError::RefutationLeftOut(arrow.sequent).into(),
            _ => problem,
        })
    }

    /// A name that begins none of the user's, as the printed file may define those too.
    fn unused_name(&self, mut name: String) -> String {
        while self.program.definitions.iter().any(|definition| definition.name.starts_with(&name)) {
            name.push('\'');
        }
        name
    }
}
