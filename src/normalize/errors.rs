//! Messages about rules files, and about what their rules do.

use std::rc::Rc;

use crate::diagnostics::{Context, Explain, Message, Problem, Wording, name};
use crate::environment::{DefId, Meaning, Status};
use crate::rewrite::{RewriteError, RuleSet, RulesFileErrorKind};
use crate::syntax::Span;
use crate::text::counted;
use crate::trusted::kernel::{KernelError, Sequent, Term, TermId};

const SUSPECTS_SHOWN: usize = 4;

/// What goes wrong with a user's rewrite rules.
#[derive(Clone, Debug)]
pub enum NormalizeError {
    Rule(RulesFileErrorKind),
    CutRemains {
        proof: DefId,
        redex: TermId,
        missing_rule: Option<String>,
    },
    /// `suspects` are the rules that fired and are not built in.
    RulesBreakType {
        proof: Rc<str>,
        error: Option<(KernelError, Sequent)>,
        suspects: Vec<Span>,
    },
    RuleLoops {
        proof: Rc<str>,
        rule: Span,
    },
    RulesChangeStrategy {
        proof: Rc<str>,
        suspects: Vec<Span>,
    },
}

impl Explain for NormalizeError {
    fn status(&self) -> Status {
        match self {
            Self::RulesChangeStrategy { .. } => Status::Valid,
            Self::CutRemains { .. } | Self::RuleLoops { .. } => Status::Incomplete,
            Self::Rule(_) | Self::RulesBreakType { .. } => Status::Rejected,
        }
    }

    fn misreading(&self, context: &Context) -> Option<String> {
        let Self::Rule(RulesFileErrorKind::Syntax(kind)) = self else { return None };
        kind.misreading(context)
    }

    fn message(&self, context: &Context) -> Message {
        let wording = context.wording;
        match self {
            Self::Rule(kind) => wording.bad_rule(kind, context),
            Self::CutRemains { proof, redex, missing_rule } => {
                wording.cut_remains(*proof, *redex, missing_rule.as_deref())
            }
            Self::RulesBreakType { proof, error, suspects } => wording.rules_break_type(proof, *error, suspects),
            Self::RuleLoops { proof, rule } => loops(proof, *rule),
            Self::RulesChangeStrategy { proof, suspects } => change_strategy(proof, suspects),
        }
    }
}

fn with_suspects(message: Message, suspects: &[Span]) -> Message {
    let remark = "this rule fired, and is not one of the built-in ones";
    suspects.iter().take(SUSPECTS_SHOWN).fold(message, |message, &rule| message.related(rule, remark))
}

fn loops(proof: &str, rule: Span) -> Message {
    Message::new("E0404", format!("the rules never finish with {}", name(proof)))
        .label("it has no normal form under them")
        .related(rule, "this rule leads back to the term that it rewrites")
}

fn change_strategy(proof: &str, suspects: &[Span]) -> Message {
    let message = Message::new("W0405", format!("the rules turn {} into another strategy", name(proof)))
        .label("the result is valid, but it is not this proof's normal form");
    with_suspects(message, suspects)
}

impl Wording<'_> {
    fn bad_rule(&self, kind: &RulesFileErrorKind, context: &Context) -> Message {
        let text = context.quoted();
        let (message, help) = match kind {
            RulesFileErrorKind::Syntax(kind) => {
                return kind
                    .message(context)
                    .help("a rule is `name: pattern ⇒ result`; `cgtproof rules` prints the built-in ones");
            }
            RulesFileErrorKind::NamedTwice => {
                (format!("two rules are named {text}"), "give each rule a name of its own")
            }
            RulesFileErrorKind::NotARedex => (
                "a rule must rewrite a cut or a combinator".to_owned(),
                "its left side is `f ; g`, `f + g`, `-f`, `{f | g}`, `swap<G, H>`, `unit<G>`, `counit<G>`, `regroup<G, H>` or `dissect<G, H>`",
            ),
            RulesFileErrorKind::PatternTooDeep => (
                "a pattern cannot match this".to_owned(),
                "an operand is `f`, `1`, `σₖ·f`, `πₖ·f` or `[s | r]`, with a variable for each letter",
            ),
            RulesFileErrorKind::BoundTwice => (format!("{text} occurs twice in this pattern"), "use another letter"),
            RulesFileErrorKind::Unbound => (
                format!("{text} does not occur in this rule's pattern"),
                "only the index of a `…` may be new, as in `[sᵢ ; g, … | ]`",
            ),
            RulesFileErrorKind::NotA(what) => (
                format!("{text} is not {what}"),
                "in `σₖ·f ; [s | r]`, k is an index, f a term, and s a list with the terms sᵢ",
            ),
            RulesFileErrorKind::UnknownCombinator => (
                format!("there is no combinator {text} with these games"),
                "they are `id<G>`, `swap<G, H>`, `unit<G>`, `counit<G>`, `regroup<G, H>` and `dissect<G, H>`",
            ),
            RulesFileErrorKind::GameNotCarried => (
                "the pattern does not show this game".to_owned(),
                "a cut shows its own game, and a sum those of its parts",
            ),
            RulesFileErrorKind::NoRange => (
                "nothing says how often this is repeated".to_owned(),
                "use a new index on a list, `sᵢ`, or on a game, `Gᵢ`",
            ),
            RulesFileErrorKind::NestedRepetition => (
                "one `…` cannot stand inside another".to_owned(),
                "name a whole dituple of the pattern as it is written there",
            ),
            RulesFileErrorKind::NotAResult => (
                format!("{text} cannot be part of a rule's result"),
                "a result is built of `1`, moves, dituples, cuts, `+`, `-` and the pattern's variables",
            ),
        };
        Message::new("E0401", message).help(help)
    }

    fn cut_remains(&self, proof: DefId, redex: TermId, missing_rule: Option<&str>) -> Message {
        let definition = &self.env[proof];
        let hypotheses = if let Meaning::Proof(proof) = &definition.meaning { &proof.hypotheses[..] } else { &[] };
        let what = if matches!(self.env.kernel.terms().get(redex), Term::Cut { .. }) { "cut" } else { "combinator" };
        Message::new("E0402", format!("a {what} stays in {}, since no rule rewrites it", name(&definition.name)))
            .label("not in normal form")
            .note(format!("the {what} that stays: {}", self.term(redex, hypotheses)))
            .notes(missing_rule.map(|rule| format!("help: the built-in rule `{rule}` would rewrite it")))
    }

    fn rules_break_type(&self, proof: &str, error: Option<(KernelError, Sequent)>, suspects: &[Span]) -> Message {
        let Some((error, goal)) = error else {
            let message = Message::new(
                "E0403",
                format!("a rule asks for a reply or an option that {} does not have", name(proof)),
            );
            return with_suspects(message.label("no normal form is printed"), suspects);
        };
        let reason = match error {
            KernelError::Misere(_) => "a side condition of misère play fails".to_owned(),
            KernelError::OtherRegions(_) => "a `regroup` has games with different regions".to_owned(),
            KernelError::NoDissection(_) => "the law of dissection does not give a `dissect`".to_owned(),
            KernelError::WrongKind | KernelError::TwoCrosses => "the wrong player is to move".to_owned(),
            KernelError::Differ { expected, found } => {
                format!("{} is not the same form as {}", self.game(expected), self.game(found))
            }
            KernelError::NoSuchOption { game, .. } => {
                format!("Left moves to an option that {} does not have", self.game(game))
            }
            KernelError::WrongCount { count, found, .. } => {
                format!("a dituple has {} for {}", counted(found, "reply", "replies"), counted(count, "move", "moves"))
            }
            KernelError::Opaque(game) => format!("the moves of {} are not known", self.game(game)),
            KernelError::WrongArity { expected, found } => {
                format!("a node has {}, and its rule takes {expected}", counted(found, "part", "parts"))
            }
            KernelError::NoSuchHypothesis(_) => "it uses a hypothesis that the proof does not have".to_owned(),
            KernelError::NoInstance(_) => "a theorem is used where it does not hold".to_owned(),
            KernelError::ConditionOnClosedStatement(_) | KernelError::Game(_) => "it cannot be checked".to_owned(),
        };
        let message = Message::new("E0403", format!("the kernel refuses what the rules make of {}", name(proof)))
            .label("valid as written, so a rule breaks a type")
            .note(format!("where the result must prove {}, {reason}", self.sequent(goal)));
        with_suspects(message, suspects)
    }
}

/// What went wrong in normalizing `proof`. The `suspects` are the user's rules that have fired.
pub fn blame(error: RewriteError, proof: Rc<str>, rules: &RuleSet, suspects: Vec<Span>) -> Problem {
    match error {
        RewriteError::Loops { rule } => NormalizeError::RuleLoops { proof, rule: rules.rules[rule].span }.into(),
        RewriteError::IndexOutOfRange => NormalizeError::RulesBreakType { proof, error: None, suspects }.into(),
        // The built-in rules keep types. They can only bring to light a proviso that a lemma's variables were hiding.
        RewriteError::IllTyped { error, goal } if !suspects.is_empty() => {
            NormalizeError::RulesBreakType { proof, error: Some((error, goal)), suspects }.into()
        }
        RewriteError::Internal(_) if !suspects.is_empty() => {
            NormalizeError::RulesBreakType { proof, error: None, suspects }.into()
        }
        _ => error.into(),
    }
}
