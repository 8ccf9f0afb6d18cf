//! The proof that `auto` finds at some place of a theorem, as text that can stand there.

use super::generalize::{General, general};
use crate::elaborate::Program;
use crate::elaborate::theorems::place::Place;
use crate::environment::{CONSTANT_NAMES, PROOF_NAMES};
use crate::print::schema::{Position, SchemaWriter, Scope};
use crate::solve::schemas::{Known, Outcome, search};
use crate::syntax::Span;
use crate::trusted::game::{GameError, Parameter};
use crate::trusted::induction::{Goal, Substitution};

/// One goal of an `auto` or a hole in a theorem.
pub struct Gap {
    pub(super) span: Span,
    pub(super) statement: Span,
    pub(super) is_hole: bool,
    /// Which part of a claim the goal is.
    pub(super) part: usize,
    pub(super) known: Known,
    pub(super) place: Place,
    pub(super) goal: Goal,
}

/// The span may begin with the spaces before the term, and the text then begins with a space or a new line.
pub struct Replacement {
    pub span: Span,
    pub text: String,
}

impl Program {
    /// Each `auto` in a theorem that has found a proof, in the order of the text.
    pub fn autos_in_theorems(&self) -> Vec<Span> {
        let mut spans: Vec<Span> = self.state.gaps.iter().filter(|gap| !gap.is_hole).map(|gap| gap.span).collect();
        spans.sort();
        spans.dedup();
        spans
    }

    /// A proof for the `auto` or the hole at `span`, if one is found for all of its goals at once. It is not checked.
    pub fn write_out(&self, span: Span, ascii: bool) -> Result<Option<Replacement>, GameError> {
        let games = self.kernel.games();
        let gaps: Vec<&Gap> = self.state.gaps.iter().filter(|gap| gap.span == span).collect();
        let Some(first) = gaps.first() else { return Ok(None) };
        let hypotheses = first.place.proofs.iter().flat_map(|proof| {
            let suffixes = if proof.parts.len() == 1 { &[""][..] } else { &[".1", ".2"] };
            suffixes.iter().map(|suffix| format!("{}{suffix}", proof.name))
        });
        let names = first.place.proofs.iter().map(|proof| proof.name.clone()).collect();
        let mut scope = Scope { variables: Substitution::partial(games), names, hypotheses: hypotheses.collect() };
        let (mut parts, mut earlier_measure) = (Vec::new(), first.known.earlier_measure.clone());
        for part in gaps.iter().map(|gap| gap.part).collect::<std::collections::BTreeSet<_>>() {
            let own: Vec<&Gap> = gaps.iter().copied().filter(|gap| gap.part == part).collect();
            let Some(General { names, facts, hypotheses, goal }) = general(games, &own) else { return Ok(None) };
            let known = Known { hypotheses, earlier_measure, ..first.known.clone() };
            let Outcome::Found { schema, measure } = search(&self.kernel, &known, &facts, &goal)? else {
                return Ok(None);
            };
            earlier_measure = known.earlier_measure.or(measure);
            parts.push((schema, goal));
            // Where two names mean one variable, the earlier is used.
            for name in names.into_iter().rev() {
                let called = Parameter { variable: games.fresh_variable(&name.text), ..name.parameter };
                scope.variables = scope.variables.with(&name.parameter.variable, called.argument());
                scope.names.push(name.text);
            }
        }
        let is_defined = |name: &str| {
            self.defines(name)
                || self.builtin(name).is_some()
                || PROOF_NAMES.contains(&name)
                || CONSTANT_NAMES.contains(&name)
        };
        let (span, position) = position(&self.sources.get(span.file).text, span, first.statement);
        let text = SchemaWriter::new(self, ascii, &is_defined).text(&scope, &parts, &position)?;
        Ok(Some(Replacement { span, text }))
    }
}

/// What is to be replaced, and what surrounds it.
fn position(text: &str, term: Span, statement: Span) -> (Span, Position) {
    let (before, after) = (&text[..term.range().start], text[term.range().end..statement.range().end].trim_start());
    let line = &before[before.rfind('\n').map_or(0, |end| end + 1)..];
    let previous = before.trim_end();
    let is_opened = previous.ends_with(['=', '(', '[', ',', '|'])
        || previous.ends_with("=>")
        || previous.split_whitespace().next_back().is_some_and(|word| ["then", "else", "in"].contains(&word));
    let is_closed = after.is_empty() || after.starts_with([')', ']', ',', '|', ':']) || after.starts_with("else");
    let may_hang = ["=", "=>"].iter().any(|sign| line.trim_end().ends_with(sign));
    let kept = if may_hang { line.trim_end() } else { line };
    // Beneath a key, the brackets before it count as indent.
    let indent = line.chars().take_while(|&character| " ([|".contains(character)).count();
    let span = Span::new(term.file, before.len() - (line.len() - kept.len())..term.range().end);
    (span, Position { column: kept.chars().count(), indent, is_delimited: is_opened && is_closed, may_hang })
}
