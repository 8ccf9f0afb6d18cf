//! The words for every [`Problem`]. The codes are listed in docs/errors.md.

mod advice;
mod boards;
mod characters;
mod equations;
mod export;
mod files;
mod hints;
mod loops;
mod misere;
mod models;
mod names;
mod phrases;
mod rules;
mod strategies;
mod syntax;

use std::cmp::Reverse;
use std::rc::Rc;

pub use characters::look_alike_in;
pub use phrases::player;

use super::diagnostic::{Diagnostic, Label, Location, Severity};
use super::excerpt::{Excerpts, locate};
use super::notation::Notation;
use super::text::harmless;
use crate::elaborate::{Meaning, Mistake, Problem, Program};
use crate::kernel::Fault;
use crate::rewrite::RuleSet;
use crate::syntax::Span;

/// A diagnostic before it is placed in its file.
#[derive(Default)]
struct Draft {
    code: &'static str,
    message: String,
    label: String,
    related: Vec<(Span, String)>,
    notes: Vec<String>,
}

impl Draft {
    fn new(code: &'static str, message: impl Into<String>) -> Draft {
        Draft { code, message: message.into(), ..Draft::default() }
    }

    fn label(self, label: impl Into<String>) -> Draft {
        Draft { label: label.into(), ..self }
    }

    fn related(mut self, span: impl Into<Option<Span>>, message: impl Into<String>) -> Draft {
        self.related.extend(span.into().map(|span| (span, message.into())));
        self
    }

    fn note(self, note: impl Into<String>) -> Draft {
        self.notes([note.into()])
    }

    fn notes(mut self, notes: impl IntoIterator<Item = String>) -> Draft {
        self.notes.extend(notes);
        self
    }

    fn help(self, help: impl AsRef<str>) -> Draft {
        self.note(format!("help: {}", help.as_ref()))
    }
}

/// Puts a program's mistakes and statements into words, with the user's names for games.
pub struct Wording<'a> {
    pub(super) program: &'a mut Program,
    pub(super) notation: Notation,
    /// How much more the solver may search for the sake of messages.
    advice_left: u64,
    uses_nim: Option<bool>,
}

impl<'a> Wording<'a> {
    pub fn new(program: &'a mut Program, ascii: bool) -> Self {
        let mut notation = Notation::new(program, ascii);
        for definition in &program.definitions {
            if let Meaning::Game { parameters, body } = &definition.meaning
                && let Some(value) = program.expressions[*body].value
                && parameters.is_empty()
                && program.kernel.games.as_literal(value).is_none()
            {
                notation.names.entry(value).or_insert_with(|| Rc::clone(&definition.name));
            }
        }
        Wording { program, notation, advice_left: advice::MOST_FOR_ALL, uses_nim: None }
    }

    pub fn built_in_rules(&self) -> &RuleSet {
        &self.program.normalizer.rules
    }

    pub fn locate(&self, span: Span) -> Location {
        locate(&self.program.sources, span)
    }

    /// Takes the program's mistakes. Past the limit, the gravest are kept.
    pub fn diagnostics(&mut self) -> Vec<Diagnostic> {
        let mistakes = std::mem::take(&mut self.program.mistakes);
        let mut shown: Vec<usize> = (0..mistakes.len()).collect();
        shown.sort_by_key(|&place| Reverse(mistakes[place].problem.gravity()));
        shown.truncate(usize::try_from(self.program.limits.diagnostics).unwrap_or(usize::MAX).max(1));
        shown.sort_unstable();
        let mut diagnostics: Vec<_> = shown.iter().map(|&place| self.diagnostic(&mistakes[place])).collect();
        if shown.len() < mistakes.len() {
            diagnostics.push(self.placed(files::more_diagnostics(shown.len(), mistakes.len()), None));
        }
        diagnostics
    }

    fn diagnostic(&mut self, mistake: &Mistake) -> Diagnostic {
        self.program.kernel.games.budget.renew();
        let mut draft = self.draft(mistake);
        draft.notes.splice(..0, self.misread_text(mistake).map(|advice| format!("help: {advice}")));
        draft.notes.splice(..0, mistake.place.iter().flat_map(|place| self.goal_boards(place.goal)));
        let mut claim_holds = None;
        if let Some(proof) = &mistake.rejected {
            let (holds, notes) = self.about_claim(proof, mistake.place.as_deref());
            // `auto` on the whole claim has said it all.
            let is_said = matches!(mistake.problem, Problem::NoStrategy { .. })
                && mistake.place.as_ref().is_some_and(|place| place.steps.is_empty())
                || misere::settles(&mistake.problem, proof.statement.sequent);
            draft.notes.extend(notes.into_iter().filter(|_| !is_said));
            claim_holds = holds;
        }
        let goal = mistake.place.as_ref().map(|place| self.sequent(place.goal));
        let moves = mistake.place.as_ref().map(|place| self.way_to(place)).unwrap_or_default();
        Diagnostic { goal, moves, claim_holds, ..self.placed(draft, mistake.span) }
    }

    fn placed(&self, mut draft: Draft, at: Option<Span>) -> Diagnostic {
        let primary = at.map(|span| (span, std::mem::take(&mut draft.label)));
        let (spans, remarks): (Vec<Span>, Vec<String>) = primary.into_iter().chain(draft.related).unzip();
        let safe = |text: String| text.chars().map(harmless).collect::<String>();
        let labels = spans
            .iter()
            .zip(remarks)
            .map(|(&span, remark)| Label { location: self.locate(span), message: safe(remark) });
        Diagnostic {
            code: draft.code,
            severity: if draft.code.starts_with('W') { Severity::Warning } else { Severity::Error },
            message: safe(draft.message).replace('\n', " "),
            location: at.map(|span| self.locate(span)),
            labels: labels.collect(),
            goal: None,
            moves: Vec::new(),
            claim_holds: None,
            notes: draft.notes.into_iter().map(safe).collect(),
            excerpts: Excerpts::new(&self.program.sources, &spans),
        }
    }

    fn draft(&mut self, mistake: &Mistake) -> Draft {
        let text = mistake.span.map(|span| self.quote(span)).unwrap_or_default();
        let place = mistake.place.as_deref();
        match &mistake.problem {
            Problem::Syntax(kind) => self.syntax(kind, mistake.span),
            Problem::Unreadable { path, reason } => files::unreadable(path, reason, mistake.span.is_some()),
            Problem::FileTooLarge { path } => files::too_large(path, self.program.limits.file_size),
            Problem::TooManyTokens => files::too_many_tokens(self.program.limits.tokens),
            Problem::TooManyFiles => files::too_many_imports(self.program.limits.imports),
            Problem::ImportCycle { files } => files::cycle(files),
            Problem::UnknownConvention => files::unknown_convention(),
            &Problem::ConventionsClash { stated, other, at } => misere::clash(stated, other, at),
            Problem::NormalPlayOnly(what) => misere::normal_play_only(what),
            Problem::Limit(limit) => files::limit(*limit),
            Problem::NoSuchProof { name, similar } => names::no_such_proof(name, similar.as_deref()),

            Problem::UnknownName { sort, hint } => names::unknown(&text, *sort, hint),
            Problem::DefinedTwice { first } => names::defined_twice(&text, *first),
            Problem::WrongSort { wanted, definition } => names::wrong_sort(&text, *wanted, *definition),
            &Problem::WrongArity { name, sort, in_angles, expected, found, definition } => {
                names::wrong_arity(&self.quote(name), (sort, in_angles), [expected, found], definition)
            }
            Problem::NotDyadic => names::not_dyadic(&text),
            Problem::ZeroDenominator => Draft::new("E0105", format!("{text} divides by zero")).label("not a number"),
            Problem::CountAfterArrows => names::count_after_arrows(&text),
            Problem::Board(error) => names::board(error),
            Problem::BadArguments { usage } => Draft::new("E0107", "these arguments do not make a game").label(usage),
            Problem::MisplacedString => names::misplaced_string(),
            Problem::MisplacedList { sort, length } => names::misplaced_list(*sort, *length),

            &Problem::NoValue(game) => Draft::new("E0109", format!("{} has no value", self.game(game)))
                .label("it depends on an atom or a lemma's variable"),
            Problem::NotInHand => names::not_in_hand(&text),
            Problem::NumberedPastList => strategies::numbered_past_list(),
            Problem::NoStrategy { counterexample } => {
                self.no_strategy(counterexample, place.expect("`auto` has a goal").goal)
            }
            Problem::AutoUndecided => strategies::auto_undecided(),
            &Problem::FalseSequent(goal) => self.false_sequent(goal),
            &Problem::NotANimber(value) => Draft::new("E0602", "this game has no Grundy value, as it equals no nimber")
                .notes(self.value(value).ok().map(|value| format!("its value is {value}"))),
            Problem::MoreStrategies { shown, count } => files::more_strategies(*shown, count),
            &Problem::MoreSteps { shown } => {
                Draft::new("E0502", format!("the trace is cut short at the limit of {shown} rewrites"))
                    .help("show more with `--limit N`; `cgtproof normalize` goes straight to the end")
            }
            Problem::Unprintable => Draft::new("E0505", "the normal form of a lemma cannot be written down")
                .note("it counts options past a list, or it needs an atom or an assumption that a parameter hides")
                .help("rename the parameter, or leave the lemma out with `--only`"),

            Problem::NotATerm => strategies::not_a_term(&text),
            &Problem::WrongKind { shape, goal } => strategies::wrong_kind(shape, goal, place),
            &Problem::NotCopycat { source, target } => self.not_copycat(source, target),
            &Problem::WrongSequent { proves, goal, fault, definition } => {
                self.wrong_sequent(proves, goal, fault, definition)
            }
            &Problem::Opaque(game) => self.opaque(game),
            &Problem::NoSuchOption { game, owner, index, other_count } => {
                self.no_such_option(game, owner, index, other_count)
            }
            Problem::NoOptionOfForm { form, among, mover } => self.no_option_of_form(*form, among, *mover),
            Problem::MissingReplies { first, count, moves, replies } => {
                self.missing_replies(first, *count, (*moves, *replies), place)
            }
            &Problem::ExtraReplies { moves, replies, side } => self.extra_replies(moves, replies, side, place),
            &Problem::RepliesOnWrongSide { moves, replies } => strategies::wrong_side(moves, replies),
            &Problem::AnsweredTwice { first } => strategies::answered_twice(first),
            Problem::PositionalAfterKeyed => strategies::positional_after_keyed(),
            Problem::UnusedReply => strategies::unused_reply(),
            &Problem::DiproductCount { game, owner, count, found } => self.diproduct_count(game, owner, count, found),
            Problem::CutGameUnknown => strategies::cut_game_unknown(),
            &Problem::CutGamesDiffer { games, halves, reversed } => self.cut_games_differ(games, halves, reversed),
            &Problem::TwoCrosses { in_sum, halves } => strategies::two_crosses(in_sum, halves),
            Problem::SummandUnknown => strategies::summand_unknown(),
            &Problem::OtherRegions(games) => self.other_regions(games),
            Problem::Hole => self.hole(&text, place),
            Problem::RecursiveParameters => loops::recursive_parameters(),
            Problem::NotAFunctor => {
                Draft::new("E0107", "`fold` and `unfold` take the name of a family with one parameter")
                    .label("such as the `F` of `game F(x) = {0 | x}`")
            }
            Problem::MisplacedSides => loops::misplaced_sides(),
            Problem::LosesForEver(play) => self.loses_for_ever(play),
            Problem::MakesNoMove => loops::makes_no_move(),
            &Problem::DoesNotClose { is_stuck } => loops::does_not_close(is_stuck),
            Problem::NoStopper { found } => loops::no_stopper(found.as_ref()),
            Problem::MixedLabels => {
                Draft::new("E0508", "no canonical form is known for a game with loops of several kinds")
                    .note("its loops must be all unlabelled, all ν or all μ; `compare` still works")
            }
            Problem::CrossedSides => {
                Draft::new("E0809", "no game has these sides").label("an onside is at least its offside")
            }
            Problem::NotAHypergame => Draft::new("E0602", "this loopy game has no Grundy value")
                .note("its loops must be unlabelled, and both players must have the same options in every position"),
            Problem::AssertionUntyped => equations::untyped(),
            Problem::Unequal(refutation) => self.unequal(refutation),
            &Problem::Equal { equation, by_normal_forms } => self.equal(equation, by_normal_forms),
            &Problem::Undecided { is_saturated, obstacle } => self.undecided(is_saturated, obstacle),
            &Problem::KernelRefuses(Fault::Misere(breach)) => self.breach(breach, mistake),
            Problem::KernelRefuses(fault) => strategies::kernel_refuses(*fault),

            Problem::Model(problem) => self.model_problem(problem, &text),

            Problem::MalformedCertificate(reason) => export::malformed(reason),
            Problem::FalseCertificate(reason) => export::refused(reason),
            &Problem::NotExported(omission) => export::omitted(&text, omission),

            Problem::Rule(kind) => self.bad_rule(kind, mistake.span),
            Problem::CutRemains { proof, redex, missing_rule } => {
                self.cut_remains(*proof, *redex, missing_rule.as_deref())
            }
            Problem::RulesBreakType { proof, fault, suspects } => self.rules_break_type(proof, *fault, suspects),
            Problem::RuleLoops { proof, rule } => rules::loops(proof, *rule),
            Problem::RulesChangeStrategy { proof, suspects } => rules::change_strategy(proof, suspects),
        }
    }
}
