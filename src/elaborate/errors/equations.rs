//! Messages about assertions.

use crate::diagnostics::{Advice, Advisor, Context, Explain, Message, Place, Wording};
use crate::environment::Status;
use crate::equality::{Equation, Evidence, Obstacle, Refutation};
use crate::syntax::Span;
use crate::text::counted;
use crate::trusted::kernel::{Term, TermId};

const PLAY_SHOWN: usize = 12;
const FUNCTIONS_SHOWN: usize = 12;

/// An assertion that does not hold, or is not decided.
#[derive(Clone, Debug)]
pub enum AssertionError {
    AssertionUntyped,
    /// Its sides are games.
    OfGames,
    Unequal(Box<Refutation>),
    Equal {
        equation: Equation,
        by_normal_forms: bool,
    },
    Undecided {
        is_saturated: bool,
        obstacle: Obstacle,
    },
}

impl Explain for AssertionError {
    fn status(&self) -> Status {
        match self {
            Self::Undecided { .. } => Status::Incomplete,
            _ => Status::Rejected,
        }
    }

    fn advice(&self, advisor: &mut Advisor, _: Option<&Place>) -> Advice {
        let &Self::Equal { equation, by_normal_forms: true } = self else { return Advice::default() };
        Advice { normal_form: advisor.normal_form(equation.sides[0], equation.sequent), ..Advice::default() }
    }

    fn message(&self, context: &Context) -> Message {
        let wording = context.wording;
        match self {
            Self::OfGames => wording.asserted_games("E0216", context.span),
            Self::AssertionUntyped => untyped(context),
            Self::Unequal(refutation) => wording.unequal(refutation),
            Self::Equal { .. } => wording.equal(context.advice.normal_form),
            &Self::Undecided { is_saturated, obstacle } => wording.undecided(is_saturated, obstacle),
        }
    }
}

impl Wording<'_> {
    /// For `assert` before this claim about games.
    pub fn asserted_games(&self, code: &'static str, claim: Option<Span>) -> Message {
        let claim = claim.map(|claim| self.one_line(claim)).unwrap_or_default();
        let message =
            Message::new(code, "`assert` compares strategies, and these are games").label("games, not strategies");
        if claim.contains("!=") || claim.contains('≠') {
            return message
                .help(format!("say how they differ, with `<`, `>` or `||`: `proof p : G < H := {}`", self.filler()));
        }
        let filler = self.filler();
        message.help(format!("for games, write `proof p : {claim} := {filler}`, or a strategy in place of `{filler}`"))
    }
}

fn untyped(context: &Context) -> Message {
    // A command may be given one term in place of a proof's name.
    let is_one_term = context.span.is_some_and(|span| context.wording.env.sources.get(span.file).name == "<proof>");
    let (headline, place) = match is_one_term {
        true => ("this term does not show its sequent", ""),
        false => ("neither side of this equation shows its sequent", " on one side"),
    };
    Message::new("E0301", headline).label("between which games?").help(format!("state it{place}: `(t : G -> H)`"))
}

impl Wording<'_> {
    /// What each of two strategies does once they part, and why that is not the same.
    pub fn where_strategies_differ(&self, Refutation { difference, evidence, .. }: &Refutation) -> Vec<String> {
        let [first, second] = match difference.moves {
            Some(turns) => turns.map(|turn| self.turn(turn)),
            None => difference.terms.map(|term| format!("Left plays {}", self.term(term, &[]))),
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

    pub fn unequal(&self, refutation: &Refutation) -> Message {
        let skipped = refutation.play.len().saturating_sub(PLAY_SHOWN);
        let mut turns: Vec<String> = refutation.play[skipped..].iter().map(|&turn| self.turn(turn)).collect();
        turns.splice(..0, (skipped > 0).then(|| counted(skipped, "move", "moves")));
        let when = if turns.is_empty() { "at once".to_owned() } else { format!("after {}", turns.join(",\n  then ")) };
        Message::new("E0302", "these two strategies are not the same")
            .label("their normal forms differ")
            .note(format!("they part {when}"))
            .notes(self.where_strategies_differ(refutation))
    }

    fn equal(&self, normal_form: Option<TermId>) -> Message {
        let message = Message::new("E0303", "these two strategies are the same");
        match normal_form {
            Some(normal) => message.label(format!("both normalize to {}", self.term(normal, &[]))),
            None => message.label("one rewrites to the other").help("`cgtproof why` shows the chain of rewrites"),
        }
    }

    fn undecided(&self, is_saturated: bool, obstacle: Obstacle) -> Message {
        let most = self.env.kernel.budget().saturation;
        let not_proved = if is_saturated {
            "no proof: the e-graph stopped growing without one, and that refutes nothing".to_owned()
        } else {
            format!("no proof within the limit of {most} e-nodes")
        };
        let not_refuted = match obstacle {
            Obstacle::NoModelFound => "no model of the axioms was found that tells the two apart".to_owned(),
            Obstacle::BrokenAxiom => "an axiom has a mistake or a hole, or may be in text that was not read".to_owned(),
            Obstacle::EquatesMoves(axiom) => {
                format!("`{}` equates two different moves", self.one_line(self.env.presentation.axioms[axiom].span))
            }
            Obstacle::NotFree(term) if matches!(self.env.kernel.terms().get(term), Term::Assumption { .. }) => {
                format!("the assumption `{}` is not between two atoms", self.term(term, &[]))
            }
            Obstacle::NotFree(term) => {
                format!("the combinator in `{}` stays, and has laws of its own", self.term(term, &[]))
            }
        };
        Message::new("E0506", "it is undecided whether these two strategies are the same")
            .label("neither proved nor refuted")
            .note(not_proved)
            .note(format!("no refutation: {not_refuted}"))
            .notes(
                (!is_saturated || matches!(obstacle, Obstacle::NoModelFound))
                    .then(|| "help: search further with `--max-saturation N`".to_owned()),
            )
    }
}
