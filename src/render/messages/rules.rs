//! Messages about rules files, and about what their rules do.

use super::phrases::name;
use super::{Draft, Wording};
use crate::elaborate::{DefId, Meaning};
use crate::kernel::{Fault, Sequent, Term, TermId};
use crate::render::text::counted;
use crate::rewrite::RuleErrorKind;
use crate::syntax::Span;

const SUSPECTS_SHOWN: usize = 4;

fn with_suspects(draft: Draft, suspects: &[Span]) -> Draft {
    let remark = "this rule fired, and is not one of the built-in ones";
    suspects.iter().take(SUSPECTS_SHOWN).fold(draft, |draft, &rule| draft.related(rule, remark))
}

pub fn loops(proof: &str, rule: Span) -> Draft {
    Draft::new("E0404", format!("the rules never finish with {}", name(proof)))
        .label("it has no normal form under them")
        .related(rule, "this rule leads back to the term that it rewrites")
}

pub fn change_strategy(proof: &str, suspects: &[Span]) -> Draft {
    let draft = Draft::new("W0405", format!("the rules turn {} into another strategy", name(proof)))
        .label("the result is valid, but it is not this proof's normal form");
    with_suspects(draft, suspects)
}

impl Wording<'_> {
    pub(super) fn bad_rule(&self, kind: &RuleErrorKind, span: Option<Span>) -> Draft {
        let text = span.map(|span| self.quote(span)).unwrap_or_default();
        let (message, help) = match kind {
            RuleErrorKind::Syntax(kind) => {
                return self
                    .syntax(kind, span)
                    .help("a rule is `name: pattern ⇒ result`; `cgtproof rules` prints the built-in ones");
            }
            RuleErrorKind::NamedTwice => (format!("two rules are named {text}"), "give each rule a name of its own"),
            RuleErrorKind::NotARedex => (
                "a rule must rewrite a cut or a combinator".to_owned(),
                "its left side is `f ; g`, `f + g`, `-f`, `{f | g}`, `swap<G, H>`, `unit<G>`, `counit<G>` or `regroup<G, H>`",
            ),
            RuleErrorKind::PatternTooDeep => (
                "a pattern cannot match this".to_owned(),
                "an operand is `f`, `1`, `σₖ·f`, `πₖ·f` or `[s | r]`, with a variable for each letter",
            ),
            RuleErrorKind::BoundTwice => (format!("{text} occurs twice in this pattern"), "use another letter"),
            RuleErrorKind::Unbound => (
                format!("{text} does not occur in this rule's pattern"),
                "only the index of a `…` may be new, as in `[sᵢ ; g, … | ]`",
            ),
            RuleErrorKind::NotA(what) => (
                format!("{text} is not {what}"),
                "in `σₖ·f ; [s | r]`, k is an index, f a term, and s a list with the terms sᵢ",
            ),
            RuleErrorKind::UnknownCombinator => (
                format!("there is no combinator {text} with these games"),
                "they are `id<G>`, `swap<G, H>`, `unit<G>`, `counit<G>` and `regroup<G, H>`",
            ),
            RuleErrorKind::GameNotCarried => (
                "the pattern does not show this game".to_owned(),
                "a cut shows its own game, and a sum those of its parts",
            ),
            RuleErrorKind::NoRange => (
                "nothing says how often this is repeated".to_owned(),
                "use a new index on a list, `sᵢ`, or on a game, `Gᵢ`",
            ),
            RuleErrorKind::NestedRepetition => (
                "one `…` cannot stand inside another".to_owned(),
                "name a whole dituple of the pattern as it is written there",
            ),
            RuleErrorKind::NotAResult => (
                format!("{text} cannot be part of a rule's result"),
                "a result is built of `1`, moves, dituples, cuts, `+`, `-` and the pattern's variables",
            ),
        };
        Draft::new("E0401", message).help(help)
    }

    pub(super) fn cut_remains(&self, proof: DefId, redex: TermId, missing_rule: Option<&str>) -> Draft {
        let definition = &self.program[proof];
        let hypotheses = if let Meaning::Proof(proof) = &definition.meaning { &proof.hypotheses[..] } else { &[] };
        let what = if matches!(self.program.kernel.terms.get(redex), Term::Cut { .. }) { "cut" } else { "combinator" };
        Draft::new("E0402", format!("a {what} stays in {}, since no rule rewrites it", name(&definition.name)))
            .label("not in normal form")
            .note(format!("the {what} that stays: {}", self.term(redex, hypotheses)))
            .notes(missing_rule.map(|rule| format!("help: the built-in rule `{rule}` would rewrite it")))
    }

    pub(super) fn rules_break_type(&self, proof: &str, fault: Option<(Fault, Sequent)>, suspects: &[Span]) -> Draft {
        let Some((fault, goal)) = fault else {
            let draft =
                Draft::new("E0403", format!("a rule asks for a reply or an option that {} does not have", name(proof)));
            return with_suspects(draft.label("no normal form is printed"), suspects);
        };
        let reason = match fault {
            Fault::Misere(_) => "a side condition of misère play fails".to_owned(),
            Fault::OtherRegions(_) => "a `regroup` has games with different regions".to_owned(),
            Fault::WrongKind | Fault::TwoCrosses => "the wrong player is to move".to_owned(),
            Fault::Differ { expected, found } => {
                format!("{} is not the same form as {}", self.game(expected), self.game(found))
            }
            Fault::NoSuchOption { game, .. } => {
                format!("Left moves to an option that {} does not have", self.game(game))
            }
            Fault::WrongCount { count, found, .. } => {
                format!("a dituple has {} for {}", counted(found, "reply", "replies"), counted(count, "move", "moves"))
            }
            Fault::Opaque(game) => format!("the moves of {} are not known", self.game(game)),
            Fault::Malformed | Fault::Limit(_) => "a node is malformed".to_owned(),
        };
        let draft = Draft::new("E0403", format!("the kernel refuses what the rules make of {}", name(proof)))
            .label("valid as written, so a rule breaks a type")
            .note(format!("where the result must prove {}, {reason}", self.sequent(goal)));
        with_suspects(draft, suspects)
    }
}
