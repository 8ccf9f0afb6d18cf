//! The canonical form, by splitting idempotents.

use super::dispatch::Calculator;
use crate::diagnostics::Problem;
use crate::environment::ExprId;
use crate::models::{Reducer, Reduction, Script, Splitting, SplittingStep, Splittings, expect_equal, tools};
use crate::print::Style;
use crate::trusted::game::GameId;
use crate::trusted::kernel::Sequent;

const MOST_STEPS: usize = 200;

impl Calculator<'_> {
    /// The retract of a game that has no idempotent but the identity.
    pub(crate) fn retract_fully(&mut self, written: ExprId) -> Result<GameId, Problem> {
        let (game, mut reducer) = (self.game(written), Reducer::default());
        let splitting = reducer.retract(&mut tools(self.program), game)?;
        let (wording, count) = (self.field_wording(), reducer.reductions.len());
        let step = |&Reduction { idempotent, retract }: &Reduction| SplittingStep {
            game: wording.game(idempotent.sequent.source),
            idempotent: wording.term(idempotent.term, &[]),
            retract: wording.game(retract),
        };
        let steps = reducer.reductions[count.saturating_sub(MOST_STEPS)..].iter().map(step).collect();
        self.answer.splittings = Some(Splittings { count, steps });
        if self.options.proof {
            self.answer.proof = Some(self.prove_retract(written, splitting)?);
        }
        Ok(splitting.retract)
    }

    /// The retract may list its options in another order than `canonical` does, so the two are joined by an isomorphism.
    fn prove_retract(&mut self, written: ExprId, splitting: Splitting) -> Result<String, Problem> {
        let mut tools = tools(self.program);
        let canonical = tools.solver.canonical(tools.kernel.games(), splitting.retract)?;
        let there = tools.find(Sequent::arrow(splitting.retract, canonical))?;
        let back = tools.find(Sequent::arrow(canonical, splitting.retract))?;
        let maps = [tools.cut(splitting.retraction, there)?, tools.cut(back, splitting.section)?];
        expect_equal(self.program, &[there, back], &[])?;

        let (form, wording) = (self.spell(canonical), self.wording());
        let heading = format!("{} retracts to {}", wording.expression(written), wording.expression(form));
        let mut script = Script::new(self.program);
        script.comment(&heading);
        let (forth, back) =
            (script.proof("forth", [written, form], maps[0])?, script.proof("back", [form, written], maps[1])?);
        script.assert(&[&back, &forth], &[])?;
        script.print(Style { ascii: self.options.ascii, by_form: self.options.by_form, ..Style::default() })
    }
}
