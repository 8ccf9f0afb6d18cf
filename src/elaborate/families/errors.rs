//! Errors in the ways that definitions use one another.

use crate::diagnostics::{Context, Explain, Message};
use crate::syntax::Span;
use crate::text::clipped;

pub enum FamilyError {
    /// This family leads back to itself without a move.
    NotBeneathABrace { user: Span },
    /// A `game` with these parameters uses itself.
    RecursiveGame { parameters: Vec<Span> },
    /// The name is defined here, above its use, by a statement that needs one further down.
    Waiting { definition: Span },
}

impl Explain for FamilyError {
    fn message(&self, context: &Context) -> Message {
        let text = context.quoted();
        match self {
            &Self::NotBeneathABrace { user } => Message::new(
                "E1008",
                format!("{} leads back to itself without a move", context.wording.quote(user)),
            )
            .label("this is not beneath a brace")
            .help(
                "a family may use itself only in its options, as in `family Int(n : nat) = { Int(n - 1) if n > 0 | }`",
            ),
            Self::RecursiveGame { parameters } => {
                let sources = &context.wording.env.sources;
                let typed: Vec<String> = parameters.iter().map(|&it| format!("{} : nat", sources.text(it))).collect();
                let heading = clipped(&format!("{}({})", context.source_text(), typed.join(", ")), 60);
                Message::new("E0101", format!("{text} is used in its own definition"))
                    .label("not defined yet")
                    .note("a `game` may use only what is defined above it, but a `family` may use itself")
                    .help(format!(
                        "write `family {heading} = …`, with an `if` after each option that is not always there"
                    ))
            }
            &Self::Waiting { definition } => Message::new("E0101", format!("{text} cannot be used here"))
                .label("not complete yet")
                .related(definition, "this needs a statement further down")
                .note("only families may use one another in a cycle, and only theorems, and only `rec` statements")
                .help("move this statement below those that it needs; if they need it too, make it one of their kind"),
        }
    }
}
