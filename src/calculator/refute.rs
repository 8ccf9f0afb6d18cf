//! The evidence against a false sequent, in each kind of play.

use super::dispatch::Calculator;
use super::errors::CalculatorError;
use super::misere_text::game_definitions;
use super::prove::Found;
use crate::diagnostics::{InternalError, Problem};
use crate::environment::Spelled;
use crate::print::convention_statement;
use crate::solve::loopy::{Aim, Wanted, find_circuit};
use crate::trusted::game::GameId;
use crate::trusted::kernel::TermId;

/// Each has a comment that says what is false, and how this shows it.
pub enum Refutation {
    /// In normal play, Right's winning strategy, as a proof of the opposite sequent.
    Strategy { opposite: Spelled, term: TermId, comment: String },
    /// In misère play, a game that tells the two games apart.
    Witness { game: GameId, comment: String },
}

const RIGHT_WINS: &str = "This is Right's way to win, with the two games exchanged.";

fn not_found() -> Problem {
    InternalError::new("no refutation was found for a false sequent").into()
}

impl Calculator<'_> {
    /// Answers a claim with a file that refutes this part of it.
    pub fn refute(&mut self, goal: Spelled) -> Result<(), Problem> {
        let mut heading = String::new();
        if goal.relation.has_two_parts() {
            heading = format!("{} is false, since one of its parts is.\n", self.wording().whole_claim(goal));
        }
        match self.refutation(goal)? {
            Refutation::Strategy { opposite, term, comment } => {
                self.print(
                    &(heading + &comment),
                    vec![Found { name: "refutation".to_owned(), claim: opposite, term }],
                    false,
                )?;
            }
            Refutation::Witness { game, comment } => {
                let comment = (heading + &comment).replace('\n', "\n# ");
                let convention = convention_statement(self.program.convention());
                let definitions = game_definitions(self.program, game, "refutation", "x")?;
                self.answer.proof = Some(format!("# {comment}\n{convention}{definitions}"));
            }
        }
        Err(CalculatorError::FalseClaim(goal).into())
    }

    pub fn refutation(&mut self, goal: Spelled) -> Result<Refutation, Problem> {
        if self.program.convention().is_misere() {
            let witness = self.misere().witness(goal.sequent)?.ok_or_else(not_found)?;
            let comment = self.record(goal, witness).replacen(". ", ".\n", 1);
            return Ok(Refutation::Witness { game: witness.game, comment });
        }
        if goal.sequent.has_loops(self.program.kernel.games()) {
            return self.loopy_refutation(goal);
        }
        let opposite = goal.opposite();
        let term = self.find_strategy(opposite.sequent)?.ok_or_else(not_found)?;
        let comment = format!("{} is false. {RIGHT_WINS}", self.wording().statement(goal));
        Ok(Refutation::Strategy { opposite, term, comment })
    }

    /// With loops both players may survive, so Right has to win every infinite play too.
    fn loopy_refutation(&mut self, goal: Spelled) -> Result<Refutation, Problem> {
        let (winner, read) = self.losing_reading(goal)?.ok_or_else(not_found)?;
        let (kernel, opposite) = (&self.program.kernel, read.opposite());
        let circuit = find_circuit(kernel.games(), opposite.sequent, Aim::Win, Wanted::Strategy)?;
        let terms = circuit.ok_or_else(not_found)?.minimal(kernel)?.to_terms(kernel, false)?;
        kernel.check_cycles(&terms, &[])?;
        if !kernel.wins_every_play(terms[0], opposite.sequent)? {
            return Err(not_found());
        }
        let reading = if read.sequent == goal.sequent {
            String::new()
        } else {
            format!(" when unlabelled loops are read as wins for {winner:?}")
        };
        let statement = self.wording().statement(goal);
        let comment = format!("{statement} is false{reading}.\n{RIGHT_WINS} He wins every infinite play too.");
        Ok(Refutation::Strategy { opposite, term: terms[0], comment })
    }
}
