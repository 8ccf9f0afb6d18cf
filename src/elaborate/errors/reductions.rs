//! Messages about the `=>` of an `assert`.

use crate::diagnostics::{Context, Explain, Message, Suggestions, name};
use crate::text::listed;

const ONE_RULE: &str = "each `=>` is one rule, applied at one place or at several side by side";

#[derive(Clone, Debug)]
pub enum ReductionError {
    UnknownRule {
        name: String,
        known: Vec<String>,
    },
    /// The step is right, but it is by this rule and not by the one that is named.
    OtherRule(String),
    /// The step applies both these rules.
    TwoRules([String; 2]),
    /// `applicable` are the rules that apply somewhere in the line before.
    NotOneStep {
        is_unchanged: bool,
        named: Option<String>,
        applicable: Vec<String>,
    },
}

impl Explain for ReductionError {
    fn message(&self, context: &Context) -> Message {
        match self {
            Self::UnknownRule { name: written, known } => {
                let similar = Suggestions::default().nearest(written, known.iter().map(String::as_str));
                Message::new("E0305", format!("there is no rule called {}", name(written)))
                    .label("`cgtproof rules` lists them")
                    .notes(similar.map(|rule| format!("help: did you mean `{rule}`?")))
            }
            Self::OtherRule(rule) => {
                Message::new("E0305", format!("this step is right, but it is not by {}", context.quoted()))
                    .label(format!("the rule is `{rule}`"))
            }
            Self::TwoRules([first, second]) => {
                Message::new("E0304", format!("this applies two rules at once, `{first}` and `{second}`"))
                    .label("more than one step from the line before")
                    .note(ONE_RULE)
                    .help("give each rule a line of its own")
            }
            Self::NotOneStep { is_unchanged, named, applicable } => {
                let message = match named {
                    _ if *is_unchanged => "this is the line before, with nothing rewritten".to_owned(),
                    Some(rule) => format!("`{rule}` does not rewrite the line before to this"),
                    None => "no one rule rewrites the line before to this".to_owned(),
                };
                let rules: Vec<String> = applicable.iter().map(|rule| name(rule)).collect();
                let choices = match rules.len() {
                    _ if named.as_ref().is_some_and(|rule| applicable.contains(rule)) => {
                        "that rule does apply in the line before, but gives another term".to_owned()
                    }
                    0 => "no rule applies in the line before".to_owned(),
                    1 => format!("only {} applies in the line before", rules[0]),
                    _ => format!("{} apply in the line before", listed(&rules, "and")),
                };
                Message::new("E0304", message)
                    .label("not one step from the line before")
                    .note(ONE_RULE)
                    .note(choices)
                    .help("write `=` for several steps, to open a name, or to write a copycat as `1`")
            }
        }
    }
}
