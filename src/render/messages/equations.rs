//! Messages about assertions.

use super::{Draft, Wording};
use crate::equality::{Equation, Evidence, Obstacle, Refutation};
use crate::kernel::Term;
use crate::render::text::counted;

const PLAY_SHOWN: usize = 12;
const FUNCTIONS_SHOWN: usize = 12;

pub fn untyped() -> Draft {
    Draft::new("E0301", "neither side of this equation shows its sequent")
        .label("between which games?")
        .help("state it on one side: `(t : G -> H)`")
}

impl Wording<'_> {
    /// What each of two strategies does once they part, and why that is not the same.
    pub fn parting(&mut self, Refutation { parting, evidence, .. }: &Refutation) -> Vec<String> {
        let [first, second] = match parting.moves {
            Some(turns) => turns.map(|turn| self.turn(turn)),
            None => parting.terms.map(|term| format!("Left plays {}", self.term(term, &[]))),
        };
        let model = match evidence {
            Evidence::NormalForms => None,
            Evidence::Completion(rules) => Some(format!(
                "the axioms complete to a confluent system of {}, in which these have different normal forms",
                counted(*rules, "rule", "rules")
            )),
            Evidence::Functions(functions) => {
                let lines = functions.iter().take(FUNCTIONS_SHOWN).map(|(assumption, images)| {
                    let pairs: Vec<String> =
                        (0..).zip(images).map(|(point, image)| format!("{point} ↦ {image}")).collect();
                    format!("\n  {}: {}", self.term(*assumption, &[]), pairs.join(", "))
                });
                let rest = if functions.len() > FUNCTIONS_SHOWN { "\n  …" } else { "" };
                Some(format!(
                    "these functions satisfy the axioms, and tell the two apart:{}{rest}",
                    lines.collect::<String>()
                ))
            }
        };
        [format!("in the first, {first}"), format!("in the second, {second}")].into_iter().chain(model).collect()
    }

    pub(super) fn unequal(&mut self, refutation: &Refutation) -> Draft {
        let skipped = refutation.play.len().saturating_sub(PLAY_SHOWN);
        let mut turns: Vec<String> = refutation.play[skipped..].iter().map(|&turn| self.turn(turn)).collect();
        turns.splice(..0, (skipped > 0).then(|| counted(skipped, "move", "moves")));
        let when = if turns.is_empty() { "at once".to_owned() } else { format!("after {}", turns.join(",\n  then ")) };
        Draft::new("E0302", "these two strategies are not the same")
            .label("their normal forms differ")
            .note(format!("they part {when}"))
            .notes(self.parting(refutation))
    }

    pub(super) fn equal(&mut self, Equation { sides, sequent }: Equation, by_normal_forms: bool) -> Draft {
        let program = &mut *self.program;
        let normal = program.normalizer.normalize(&mut program.kernel, sides[0], sequent, &[]).ok();
        let draft = Draft::new("E0303", "these two strategies are the same");
        match normal.filter(|_| by_normal_forms) {
            Some(normal) => draft.label(format!("both normalize to {}", self.term(normal.term(), &[]))),
            None => draft.label("one rewrites to the other").help("`cgtproof why` shows the chain of rewrites"),
        }
    }

    pub(super) fn undecided(&self, is_saturated: bool, obstacle: Obstacle) -> Draft {
        let most = self.program.kernel.games.budget.saturation;
        let not_proved = if is_saturated {
            "no proof: the e-graph stopped growing without one, and that refutes nothing".to_owned()
        } else {
            format!("no proof within the limit of {most} e-nodes")
        };
        let not_refuted = match obstacle {
            Obstacle::NoModelFound => "no model of the axioms was found that tells the two apart".to_owned(),
            Obstacle::BrokenAxiom => "an axiom has a mistake or a hole, or may be in text that was not read".to_owned(),
            Obstacle::EquatesMoves(axiom) => {
                format!("`{}` equates two different moves", self.one_line(self.program.presentation.axioms[axiom].span))
            }
            Obstacle::NotFree(term) if matches!(self.program.kernel.terms.get(term), Term::Assumption { .. }) => {
                format!("the assumption `{}` is not between two atoms", self.term(term, &[]))
            }
            Obstacle::NotFree(term) => {
                format!("the combinator in `{}` stays, and has laws of its own", self.term(term, &[]))
            }
        };
        Draft::new("E0506", "it is undecided whether these two strategies are the same")
            .label("neither proved nor refuted")
            .note(not_proved)
            .note(format!("no refutation: {not_refuted}"))
            .notes(
                (!is_saturated || matches!(obstacle, Obstacle::NoModelFound))
                    .then(|| "help: search further with `--max-saturation N`".to_owned()),
            )
    }
}
