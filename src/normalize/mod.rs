//! The main job: every proof of a file, in normal form.

mod alone;
mod auto;
mod errors;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::check::{Report, RuleCount, Statistics};
use crate::diagnostics::{Explain, Problem, Suggestions};
use crate::elaborate::{Loader, NameError, Program, RecursionError};
use crate::engine::Engine;
use crate::environment::{DefId, Defect, Definition, Meaning, PROOF_NAMES, Proof, Status, whole_name};
use crate::print::{Entry, Obstacle, PrintError, Style, needed_with_theorems, print_with_theorems};
use crate::rewrite::{Normalizer, RuleSet, RulesFileError};
use crate::syntax::{Input, Span, normalized};
use crate::trusted::budget::Stage;
use crate::trusted::kernel::{Judgment, Sequent, Term, TermId, Terms};

pub(crate) use alone::printed_alone;
pub use errors::{NormalizeError, blame};

/// What [`Engine::normalize`] prints, and by which rules.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct NormalizeOptions {
    /// The proofs to print. If there are none, all are printed.
    pub only: Vec<String>,
    /// Writes `sigma1.f` for `σ₁·f`.
    pub ascii: bool,
    /// Writes `σ<0>·f` and `<0> => f`, by the game that a move leads to, and on a board `σ<"b1">·f`.
    pub by_form: bool,
    /// Writes shared subterms out in full.
    pub expand: bool,
    /// Writes the proof that `auto` finds in a theorem, in place of the word.
    pub expand_auto: bool,
    /// Counts terms and rewrites.
    pub statistics: bool,
    /// How many moves to show of a circular proof that does not close, if not 8.
    pub depth: Option<u32>,
    /// A rules file that replaces the built-in rules. Assertions are still decided by those.
    pub rules: Option<Input>,
}

pub fn normalize(engine: &Engine, input: &Input, options: &NormalizeOptions) -> Report {
    let mut program = engine.program();
    program.options.depth = options.depth.unwrap_or(program.options.depth);
    let mut program = engine.load_into(program, input);
    let custom = options.rules.as_ref().and_then(|rules| read_rules(engine, &mut program, rules)).map(Normalizer::new);
    let selected = select(&mut program, &options.only);
    let (mut output, mut statistics) = (None, None);
    let mut defects = FxHashMap::default();
    if program.status() < Status::Rejected && custom.is_some() == options.rules.is_some() {
        // Once a proof has reached a limit nothing will be printed, so the others need not be rewritten.
        let has_term = |&id: &DefId| match &program[id].meaning {
            Meaning::Proof(proof) => proof.term.is_some(),
            meaning => matches!(meaning, Meaning::Theorem(_)),
        };
        let is_worthwhile = options.statistics || selected.iter().all(has_term);
        let mut job = Job { program: &mut program, custom, defects: &mut defects };
        let Contents { entries, theorems, is_whole } =
            if is_worthwhile { job.contents(&selected) } else { Contents::default() };
        statistics = options.statistics.then(|| job.statistics(&entries));
        // A file that lacked a proof would pass for the whole one.
        output =
            (is_whole && !job.program.may_have_lost_names()).then(|| job.print(&entries, &theorems, options)).flatten();
        let contents = |entry: &Entry| program.kernel.terms().contents(entry.term);
        let may_not_close = entries.iter().map(contents).any(|held| held.circular && held.operator);
        let may_hide = |entry: &Entry| !theorems.is_empty() && PROOF_NAMES.contains(&whole_name(&entry.name));
        let may_mislead = !program.presentation.is_empty()
            || entries.iter().any(may_hide)
            || entries.iter().any(|entry| entry.proof.has_lists);
        match output.as_deref().filter(|_| may_not_close || may_mislead).map(|output| read_back(engine, output)) {
            Some(Status::Rejected | Status::Error) => {
                let mut with_lists = entries.iter().filter(|entry| entry.proof.has_lists);
                let error = match with_lists.clone().find(|entry| contents(entry).circular) {
                    Some(entry) => PrintError::Lemma(entry.span, Obstacle::CircularWithLists),
                    None if with_lists.next().is_none() => PrintError::Lemma(None, Obstacle::HiddenName),
                    None => PrintError::Lemma(None, Obstacle::Misread),
                };
                program.diagnostics.mistakes.push(error.at(error.span()));
                output = None;
            }
            Some(Status::Incomplete) if may_not_close && program.status() == Status::Valid => {
                program.diagnostics.mistakes.push(RecursionError::DoesNotClose { is_stuck: true }.at(None));
            }
            _ => {}
        }
        if options.expand_auto && !theorems.is_empty() {
            output = output.map(|output| auto::expanded(engine, &mut program, &output, options.ascii));
        }
    }
    let wanted: FxHashSet<usize> = selected.iter().filter_map(|&proof| program[proof].claim).collect();
    let checked = Report::of_claims(input, &mut program, |place, is_valid| {
        let is_shown = options.only.is_empty() || wanted.contains(&place) || !is_valid;
        is_shown.then(|| defects.get(&place).copied().unwrap_or(Defect::None))
    });
    let report = Report { output, statistics, ..checked };
    engine.dispose(program);
    report
}

/// A lemma with lists is printed from its reading with one element in each, which could mislead, and
/// a lemma's variable could hide an atom, and a cut may stay on the cycle of a fold.
fn read_back(engine: &Engine, output: &str) -> Status {
    let mut program = engine.program();
    Loader::new(&mut program, &*engine.files, &[]).file(&Input::text("<output>", output));
    program.status()
}

pub(crate) fn read_rules(engine: &Engine, program: &mut Program, input: &Input) -> Option<RuleSet> {
    let file = program.read(&*engine.files, input, None).ok()?;
    let rules = program.compile_rules(file);
    let report = |errors: Vec<RulesFileError>| {
        program
            .diagnostics
            .mistakes
            .extend(errors.into_iter().map(|error| NormalizeError::Rule(error.kind).at(error.span)));
    };
    rules.map_err(report).ok()
}

/// The proofs to normalize, in the order of their statements. The two parts of a claim come together.
pub(crate) fn select(program: &mut Program, only: &[String]) -> Vec<DefId> {
    let only: Vec<_> = only.iter().map(|name| normalized(name)).collect();
    let is_printed = |&(id, definition): &(DefId, &Definition)| {
        !definition.meaning.is_game_or_number()
            && !matches!(definition.meaning, Meaning::Parts(_))
            && !program.is_from_library(id)
            && !program.is_assumption(id)
    };
    let proofs = || program.defined().filter(is_printed);
    let selected = proofs()
        .filter(|(_, proof)| only.is_empty() || only.iter().any(|name| whole_name(name) == whole_name(&proof.name)));
    let mut selected: Vec<DefId> = selected.map(|(id, _)| id).collect();
    // A `rec` statement may have been defined after one that stands below it.
    let file = |id: &DefId| program[*id].span.map(|span| span.file);
    selected.chunk_by_mut(|a, b| file(a) == file(b)).for_each(|run| run.sort_by_key(|&id| program[id].span));
    let missing = only.iter().filter(|&name| {
        !program.may_have_lost_names()
            && selected.iter().all(|&id| ![&*program[id].name, whole_name(&program[id].name)].contains(&&**name))
    });
    let missing = missing.map(|name| {
        let similar = Suggestions::default().nearest(name, proofs().map(|(_, proof)| whole_name(&proof.name)));
        NameError::NoSuchProof { name: name.to_string(), similar }.at(None)
    });
    let missing: Vec<_> = missing.collect();
    program.diagnostics.mistakes.extend(missing);
    selected
}

struct Job<'a> {
    program: &'a mut Program,
    custom: Option<Normalizer>,
    /// What went wrong in normalizing each claim, by its place.
    defects: &'a mut FxHashMap<usize, Defect>,
}

/// The proofs and the theorems of a printed file.
#[derive(Default)]
struct Contents {
    entries: Vec<Entry>,
    theorems: Vec<DefId>,
    /// Whether each proof has a normal form.
    is_whole: bool,
}

impl Job<'_> {
    /// What is selected, with all that its theorems need.
    fn contents(&mut self, selected: &[DefId]) -> Contents {
        let needed = needed_with_theorems(self.program, selected);
        let (theorems, proofs): (Vec<DefId>, Vec<DefId>) =
            needed.into_iter().partition(|&id| matches!(self.program[id].meaning, Meaning::Theorem(_)));
        let entries = self.normal_forms(&proofs);
        Contents { is_whole: entries.len() == proofs.len(), entries, theorems }
    }

    fn normal_forms(&mut self, proofs: &[DefId]) -> Vec<Entry> {
        let circular = self.circular_normal_forms(proofs);
        let mut entries = Vec::new();
        for &id in proofs {
            // Once the watch has said stop, each further proof would only add the same message.
            if let Err(limit) = self.program.kernel.budget().poll() {
                if !self.program.diagnostics.was_interrupted() {
                    self.report(id, limit.into());
                }
                break;
            }
            entries.extend(self.normal_form(id, circular.get(&id).copied()));
        }
        entries
    }

    /// Normalizes together the circular proofs that have the same hypotheses. A group that fails is left out, so that
    /// its proofs are tried one by one and the error names the right one.
    fn circular_normal_forms(&mut self, proofs: &[DefId]) -> FxHashMap<DefId, TermId> {
        let mut groups = IndexMap::<Vec<Sequent>, Vec<(DefId, Judgment)>, FxBuildHasher>::default();
        for &id in proofs {
            if let Meaning::Proof(proof) = &self.program[id].meaning
                && let Some(term) = proof.term
                && self.program.kernel.terms().contents(term).circular
            {
                groups.entry(proof.hypothesis_sequents()).or_default().push((id, (term, proof.statement.sequent)));
            }
        }
        let mut normal_forms = FxHashMap::default();
        for (hypotheses, group) in groups.into_iter().filter(|(_, group)| group.len() > 1) {
            let (ids, judgments): (Vec<DefId>, Vec<Judgment>) = group.into_iter().unzip();
            let normalizer = self.custom.as_mut().unwrap_or(&mut self.program.scratch.normalizer);
            if let Ok(terms) = normalizer.normalize_together(&self.program.kernel, &judgments, &hypotheses) {
                normal_forms.extend(ids.into_iter().zip(terms));
            }
        }
        normal_forms
    }

    /// `known` is the proof's normal form, if that has been found already.
    fn normal_form(&mut self, id: DefId, known: Option<TermId>) -> Option<Entry> {
        let Meaning::Proof(proof) = &self.program[id].meaning else { return None };
        let (proof, name) = (proof.clone(), self.program[id].name.clone());
        let (term, goal) = (proof.term?, proof.statement.sequent);
        self.program.kernel.budget().renew();
        // A user's rules have no say in what a theorem means.
        let unrolled = self.program.unrolled(term, goal, &proof.hypothesis_sequents());
        let term = unrolled.map_err(|problem| self.report(id, problem)).ok()?;
        let kernel = &*self.program.kernel;
        let built_in = &mut self.program.scratch.normalizer;
        let normal = match known {
            Some(normal) => Ok(normal),
            None => {
                self.custom.as_mut().unwrap_or(built_in).normalize(kernel, term, goal, &proof.hypothesis_sequents())
            }
        };
        let problem = match normal {
            Ok(normal) => {
                if let Some(problem) = self.shortfall(id, &proof, normal) {
                    self.report(id, problem);
                }
                return Some(Entry { name, span: self.program[id].span, proof, term: normal });
            }
            Err(failure) => blame(failure, name, &self.normalizer().rules, self.suspects()),
        };
        self.report(id, problem);
        None
    }

    /// How a valid result falls short of the proof's normal form, if it does.
    fn shortfall(&mut self, id: DefId, proof: &Proof, result: TermId) -> Option<Problem> {
        let kernel = &*self.program.kernel;
        let built_in = &self.program.scratch.normalizer;
        let contents = kernel.terms().contents(result);
        if let Some((redex, rule)) = built_in.rules.redex_in(kernel, result) {
            return Some(NormalizeError::CutRemains { proof: id, redex, missing_rule: Some(rule.name.clone()) }.into());
        } else if contents.operator && !contents.hole && !proof.is_lemma() && self.program.presentation.is_empty() {
            return Some(NormalizeError::CutRemains { proof: id, redex: result, missing_rule: None }.into());
        }
        let suspects = self.suspects();
        let kernel = &*self.program.kernel;
        let built_in = &mut self.program.scratch.normalizer;

        let term = proof.term.filter(|_| !suspects.is_empty() && !contents.operator && !contents.circular)?;
        let expected = built_in.normalize(kernel, term, proof.statement.sequent, &proof.hypothesis_sequents()).ok()?;
        (expected != result)
            .then(|| NormalizeError::RulesChangeStrategy { proof: self.program[id].name.clone(), suspects }.into())
    }

    fn normalizer(&self) -> &Normalizer {
        self.custom.as_ref().unwrap_or(&self.program.scratch.normalizer)
    }

    /// The user's rules that have fired and do what no built-in rule does.
    fn suspects(&self) -> Vec<Span> {
        let fired = self.custom.iter().flat_map(Normalizer::fired).filter(|&(_, count)| count > 0);
        fired
            .filter(|(rule, _)| !self.program.scratch.normalizer.rules.has_equivalent(rule))
            .map(|(rule, _)| rule.span)
            .collect()
    }

    fn report(&mut self, id: DefId, problem: Problem) {
        let (span, defect) = (self.program[id].span, Defect::of(problem.status()));
        if let Some(claim) = self.program[id].claim {
            let known = self.defects.entry(claim).or_insert(defect);
            *known = known.and(defect);
        }
        self.program.diagnostics.mistakes.push(problem.at(span));
    }

    fn print(&mut self, entries: &[Entry], theorems: &[DefId], options: &NormalizeOptions) -> Option<String> {
        self.program.kernel.budget().enter(Stage::Print);
        let style = Style {
            ascii: options.ascii,
            expand: options.expand,
            all_games: options.only.is_empty(),
            presentation: true,
            by_form: options.by_form,
        };
        let axioms = self.program.normal_axioms().map_err(|error| Problem::from(error).at(None));
        let axioms = self.program.diagnostics.ok(axioms)?;
        let printed = print_with_theorems(self.program, entries, theorems, &axioms, style)
            .map_err(|error| error.at(error.span()));
        self.program.diagnostics.ok(printed)
    }

    fn statistics(&self, entries: &[Entry]) -> Statistics {
        let (terms, normalizer) = (self.program.kernel.terms(), self.normalizer());
        let (nodes_before, cuts_before) = census(terms, entries.iter().filter_map(|entry| entry.proof.term).collect());
        let (nodes_after, cuts_after) = census(terms, entries.iter().map(|entry| entry.term).collect());
        let (e_nodes, e_classes) = normalizer.size();
        let rewrites = normalizer.fired().map(|(rule, count)| RuleCount { rule: rule.name.clone(), count }).collect();
        Statistics {
            proofs: entries.len(),
            nodes_before,
            cuts_before,
            nodes_after,
            cuts_after,
            e_nodes,
            e_classes,
            rewrites,
        }
    }
}

/// The distinct nodes beneath `pending`, and the cuts among them.
fn census(terms: &Terms, mut pending: Vec<TermId>) -> (usize, usize) {
    let (mut seen, mut nodes, mut cuts) = (FxHashSet::default(), 0, 0);
    while let Some(term) = pending.pop() {
        if seen.insert(term) {
            let node = terms.get(term);
            nodes += usize::from(!matches!(node, Term::Stated { .. } | Term::Rec { .. }));
            cuts += usize::from(matches!(node, Term::Cut { .. }));
            pending.extend(terms.below(term));
        }
    }
    (nodes, cuts)
}
