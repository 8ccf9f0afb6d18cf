//! Messages about models, the values of generators, and idempotents.

use super::categories::{Cause, FiniteLattice, ModelProblem, NoLattice, Refusal, Unsuitable};
use crate::diagnostics::{Context, Explain, Message, Wording, name};
use crate::environment::Status;
use crate::text::clipped;

const LONGEST_VALUE: usize = 200;

fn suggestion(similar: Option<&str>) -> Option<String> {
    similar.map(|similar| format!("help: did you mean {}?", name(similar)))
}

fn no_lattice(reason: &NoLattice) -> Message {
    match reason {
        NoLattice::Empty => Message::new("E0702", "this lattice has no element")
            .help("write a chain on each line, as in `lose < draw < win`"),
        NoLattice::TooLarge => {
            Message::new("E0502", format!("this lattice passes the limit of {} elements", FiniteLattice::MOST_ELEMENTS))
        }
        NoLattice::Cycle(_, [low, high]) => Message::new("E0702", "this order has a cycle").label(format!(
            "{} is already at most {}",
            name(high),
            name(low)
        )),
        NoLattice::NoBound { pair: [first, second], is_join, .. } => {
            let (bound, side) = if *is_join { ("least upper", "above") } else { ("greatest lower", "below") };
            Message::new("E0702", format!("{} and {} have no {bound} bound", name(first), name(second)))
                .label("so this order is no lattice")
                .note(format!("of the elements {side} both, one must be nearest to them"))
        }
    }
}

fn refused(generator: Option<&str>, refusal: &Refusal, context: &Context) -> Message {
    match (&refusal.0, generator) {
        (Cause::Game(error), _) => error.message(context),
        (Cause::TooLarge(reason), _) => Message::new("E0502", reason).label("too large for the model"),
        (Cause::Undefined(reason), Some(generator)) => {
            Message::new("E0704", format!("the value of {} does not fit", name(generator)))
                .label(clipped(reason, LONGEST_VALUE))
        }
        (Cause::Undefined(reason), None) => Message::new("E0704", clipped(reason, 2 * LONGEST_VALUE)),
    }
}

impl Explain for ModelProblem {
    fn status(&self) -> Status {
        match self {
            Self::Refused { refusal: Refusal(Cause::TooLarge(_)), .. }
            | Self::NoLattice(NoLattice::TooLarge)
            | Self::AxiomUnusable
            | Self::MoreIdempotents { .. }
            | Self::TablesLeftOut { .. } => Status::Incomplete,
            Self::UnknownModel { .. }
            | Self::MalformedModel { .. }
            | Self::Unvalued { .. }
            | Self::NoSuchGenerator { .. }
            | Self::ValuedTwice { .. } => Status::Error,
            _ => Status::Rejected,
        }
    }

    fn message(&self, context: &Context) -> Message {
        context.wording.model_problem(self, context)
    }
}

impl Wording<'_> {
    fn model_problem(&self, problem: &ModelProblem, context: &Context) -> Message {
        let text = &context.quoted();
        match problem {
            ModelProblem::UnknownModel { similar } => Message::new("E0701", format!("there is no model named {text}"))
                .notes(suggestion(similar.as_deref()))
                .help("`cgtproof model` lists the models"),
            ModelProblem::MalformedModel { usage } => Message::new("E0701", "this does not make a model").label(usage),
            ModelProblem::LatticeSyntax => Message::new("E0702", "expected the name of an element here")
                .help("write a chain on each line, as in `lose < draw < win`")
                .note("a name is made of letters, digits and _ ' . / + - * ^"),
            ModelProblem::NoLattice(reason) => no_lattice(reason),

            ModelProblem::Unvalued { name: generator, image } => {
                Message::new("E0703", format!("{} needs a value in the model", name(generator)))
                    .label(image.as_ref().map_or("any object will do".to_owned(), |image| {
                        format!("the model has more than one {}", clipped(image, LONGEST_VALUE))
                    }))
                    .help(format!("give it with `--set {}=VALUE`", clipped(generator, LONGEST_VALUE)))
            }
            ModelProblem::NoSuchGenerator { name: wanted, similar } => {
                Message::new("E0703", format!("the file has no generator named {}", name(wanted)))
                    .notes(suggestion(similar.as_deref()))
            }
            ModelProblem::ValuedTwice { name: generator } => {
                Message::new("E0703", format!("{} is given two values", name(generator)))
            }
            ModelProblem::NoMorphism { name: generator, image } => {
                Message::new("E0704", format!("{} can have no value", name(generator)))
                    .label(format!("the model has no {}", clipped(image, LONGEST_VALUE)))
            }
            ModelProblem::Refused { name, refusal } => refused(name.as_deref(), refusal, context),
            ModelProblem::LawFails(violation) => {
                Message::new("E0704", clipped(&violation.to_string(), 2 * LONGEST_VALUE))
            }
            ModelProblem::AxiomFails { sides: [first, second] } => {
                Message::new("E0705", format!("these values break {text}"))
                    .note(format!("its left side is  {}", clipped(first, LONGEST_VALUE)))
                    .note(format!("its right side is {}", clipped(second, LONGEST_VALUE)))
            }
            ModelProblem::AxiomUnusable => {
                Message::new("E0705", "this axiom cannot be used until it is complete and valid")
            }
            &ModelProblem::FormalGame(game) => {
                Message::new("E0706", format!("{} has no meaning in a model", self.game(game)))
                    .label("this holds a formal sum or negative")
                    .note("a combinatorial game category has diproducts, but need have no sums or negatives")
            }
            &ModelProblem::FormalTerm(term) => {
                Message::new("E0706", format!("{} has no meaning in a model", name(&self.term(term, &[]))))
                    .label("this holds a combinator that cannot be eliminated")
                    .note("a combinatorial game category has diproducts, but need have no sums or negatives")
            }

            &ModelProblem::Unsuitable(reason) => self.unsuitable(reason, text),
            ModelProblem::NotIdempotent(refutation) => {
                let difference = self.unequal(refutation);
                Message::new("E0708", format!("{text} is not idempotent"))
                    .label("its cut with itself, the first strategy below, differs from it")
                    .notes(difference.notes)
                    .help("`cgtproof retract` finds the power of it that is idempotent")
            }
            ModelProblem::MoreIdempotents { shown } => {
                Message::new("E0502", format!("only the first {shown} idempotents are listed"))
                    .help("raise the limit with `--max-idempotents N`")
            }
            ModelProblem::TablesLeftOut { objects } => {
                Message::new("E0502", format!("the tables are left out, as the model has {objects} objects"))
                    .help("choose some with `--object X`, or raise the limit with `--max-objects N`")
            }

            ModelProblem::BeyondAtoms => {
                Message::new("E0709", "this is no part of a presentation of a module category")
                    .label("every assumption and axiom must go from an atom to an atom")
            }
            ModelProblem::BothPolarities(atom) => {
                Message::new("E0709", format!("{} would be both the opponent's and the player's", name(atom)))
                    .note("a cross-arrow goes from an opponent's atom to a player's, and an arrow stays on one side")
            }
        }
    }

    fn unsuitable(&self, reason: Unsuitable, text: &str) -> Message {
        let (message, label) = match reason {
            Unsuitable::Lemma => (format!("{text} is a lemma"), "use it in a proof without parameters".to_owned()),
            Unsuitable::CrossArrow => (format!("{text} is a cross-arrow"), "an arrow is needed".to_owned()),
            Unsuitable::NoEndomorphism(sequent) => (
                format!("{text} does not go from a game to the same form"),
                format!("it proves {}", self.sequent(sequent)),
            ),
            Unsuitable::Generators => (
                format!("{text} holds an atom or an assumption"),
                "only a strategy between known games has finitely many powers".to_owned(),
            ),
            Unsuitable::Unplayable(term) => (
                format!("the tensor is not defined on {}", name(&self.term(term, &[]))),
                "assumptions and formal combinators must go between atoms".to_owned(),
            ),
        };
        Message::new("E0707", message).label(label)
    }
}
