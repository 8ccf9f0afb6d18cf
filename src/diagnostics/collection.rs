//! The mistakes of one run, and how they become [`Diagnostic`]s.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::Advisor;
use super::advice::{Advice, LosingMove, Truth};
use super::diagnostic::{Diagnostic, Label, Severity};
use super::excerpt::Excerpts;
use super::message::Message;
use super::problem::{Context, Mistake, Place};
use super::wording::Wording;
use crate::environment::{Environment, ExprId, Status};
use crate::scratch::Scratch;
use crate::syntax::Span;
use crate::text::harmless;
use crate::trusted::budget::Limit;
use crate::trusted::game::GameError;

#[derive(Default)]
pub struct Diagnostics {
    /// In the order in which they were found.
    pub mistakes: Vec<Mistake>,
    /// The games of the calculator's question. A mistake that has no place echoes them.
    pub asked: Option<[ExprId; 2]>,
}

impl Diagnostics {
    pub fn status(&self) -> Status {
        self.mistakes.iter().map(|mistake| mistake.problem.status()).max().unwrap_or(Status::Valid)
    }

    /// Whether the last thing to go wrong was that the watch stopped the work.
    pub fn was_interrupted(&self) -> bool {
        let last = self.mistakes.last().and_then(|mistake| mistake.problem.get());
        matches!(last, Some(GameError::Limit(Limit::Interrupted(_))))
    }

    /// Records the mistake, if the result is one.
    pub fn ok<T>(&mut self, result: Result<T, Mistake>) -> Option<T> {
        result.map_err(|mistake| self.mistakes.push(mistake)).ok()
    }

    /// Forgets the holes, for a command that only wants some of a file's definitions.
    pub fn overlook_holes(&mut self) {
        self.mistakes.retain(|mistake| !mistake.problem.is_hole());
    }

    /// Words the mistakes and forgets them. If there are more than `most`, the worst are kept.
    pub fn take(&mut self, env: &Environment, scratch: &mut Scratch, ascii: bool, most: u64) -> Vec<Diagnostic> {
        let mistakes = std::mem::take(&mut self.mistakes);
        if mistakes.is_empty() {
            return Vec::new();
        }
        let mut shown: Vec<usize> = (0..mistakes.len()).collect();
        shown.sort_by_key(|&place| Reverse(mistakes[place].problem.status()));
        shown.truncate(usize::try_from(most).unwrap_or(usize::MAX).max(1));
        shown.sort_unstable();

        let mut advisor = Advisor::new(env, scratch);
        let wording = Wording::new(env, ascii);
        let mut diagnostics = Vec::new();
        let mut blamed = Vec::new();
        let mut outsiders = Outsiders::default();
        for mistake in shown.iter().map(|&place| &mistakes[place]) {
            env.kernel.budget().renew();
            let wording = match (mistake.span, self.asked) {
                (None, Some(games)) => wording.echoing(games),
                (span, _) => wording.within(span),
            };
            let place = mistake.place.as_deref();
            let mut advice = mistake.problem.advice(&mut advisor, place);
            let truth = mistake.rejected.as_ref().map(|proof| advisor.truth_of_claim(proof, place));
            if let Some(place) = place.filter(|_| mistake.problem.concerns_goal()) {
                advice.dead_end = advisor.dead_end(place, mistake.span.and_then(|span| wording.proof_at(span)));
            }
            // One losing move may have several mistakes beneath it. The first is reported as that move.
            let losing = advice.dead_end.as_ref().and_then(|dead_end| dead_end.losing_move);
            let losing = losing.filter(|losing| !mistake.problem.is_hole() && !blamed.contains(losing));
            let diagnostic = match losing.zip(place) {
                Some((losing, place)) => {
                    blamed.push(losing);
                    advice.right_wins = advisor.how_right_wins(losing.turn.after());
                    wording.blame_move(mistake, place, losing, advice, truth)
                }
                None => wording.diagnostic(mistake, advice, truth),
            };
            if !outsiders.repeats(&diagnostic, mistake.span) {
                diagnostics.push(diagnostic);
            }
        }
        if shown.len() < mistakes.len() {
            diagnostics.push(wording.placed(more_diagnostics(shown.len(), mistakes.len()), None));
        }
        diagnostics
    }
}

/// For each message about a game outside the misère universe, where it was last shown.
#[derive(Default)]
struct Outsiders(FxHashMap<String, Span>);

impl Outsiders {
    /// Such a game is met by a term and again by the terms around it, but it is one mistake.
    fn repeats(&mut self, diagnostic: &Diagnostic, span: Option<Span>) -> bool {
        let Some(span) = span.filter(|_| matches!(diagnostic.code, "E0851" | "E0855")) else { return false };
        let earlier = self.0.insert(diagnostic.message.clone(), span);
        earlier.is_some_and(|earlier| earlier != span && (span.holds(earlier) || earlier.holds(span)))
    }
}

fn more_diagnostics(shown: usize, count: usize) -> Message {
    Message::new("E0502", format!("only {shown} of the diagnostics are shown, out of {count}"))
        .help("raise the limit with `--max-diagnostics N`")
}

impl Wording<'_> {
    fn diagnostic(&self, mistake: &Mistake, advice: Advice, truth: Option<Truth>) -> Diagnostic {
        let place = mistake.place.as_deref();
        let context = Context { wording: self, span: mistake.span, place, advice };
        let mut message = mistake.problem.message(&context);
        let mut notes = place.map(|place| self.goal_boards(place.goal)).unwrap_or_default();
        if let Some(advice) = mistake.problem.misreading(&context) {
            notes.push(format!("help: {advice}"));
        }
        notes.append(&mut message.notes);
        if let (Some(proof), Some(truth)) = (&mistake.rejected, &truth)
            && !mistake.problem.settles(proof.statement.sequent, place)
        {
            notes.extend(self.truth_of_claim(truth));
        }
        if let Some(place) = place {
            (message.goal, message.moves) = (Some(self.sequent(place.goal)), self.way_to(place));
        }
        let claim_holds = truth.and_then(|truth| truth.holds()).or(message.claim_holds);
        self.placed(Message { notes, claim_holds, ..message }, mistake.span)
    }

    /// The diagnostic of a mistake at a false goal, moved to the move that led there. It keeps its code.
    fn blame_move(
        &self,
        mistake: &Mistake,
        place: &Place,
        losing: LosingMove,
        advice: Advice,
        truth: Option<Truth>,
    ) -> Diagnostic {
        let context = Context { wording: self, span: mistake.span, place: Some(place), advice };
        let code = mistake.problem.message(&context).code;
        let mut message = self.losing_move(code, losing, mistake.span, &context.advice.right_wins);
        let before = Place { goal: losing.turn.before(), steps: place.steps[..losing.step].to_vec(), ..*place };
        message.notes.splice(..0, self.goal_boards(before.goal));
        Diagnostic {
            goal: Some(self.sequent(before.goal)),
            moves: self.way_to(&before),
            claim_holds: truth.and_then(|truth| truth.holds()),
            ..self.placed(message, Some(self.span_of(losing)))
        }
    }

    fn placed(&self, mut message: Message, at: Option<Span>) -> Diagnostic {
        let primary = at.map(|span| (span, std::mem::take(&mut message.label)));
        let (spans, remarks): (Vec<Span>, Vec<String>) = primary.into_iter().chain(message.related).unzip();
        let safe = |text: String| text.chars().map(harmless).collect::<String>();
        let labels = spans
            .iter()
            .zip(remarks)
            .map(|(&span, remark)| Label { location: self.locate(span), message: safe(remark) });
        Diagnostic {
            code: message.code,
            severity: if message.code.starts_with('W') { Severity::Warning } else { Severity::Error },
            message: safe(message.message).replace('\n', " "),
            location: at.map(|span| self.locate(span)),
            labels: labels.collect(),
            goal: message.goal,
            moves: message.moves,
            claim_holds: message.claim_holds,
            notes: message.notes.into_iter().map(safe).collect(),
            background: message.background,
            excerpts: Excerpts::new(&self.env.sources, &spans),
        }
    }
}
