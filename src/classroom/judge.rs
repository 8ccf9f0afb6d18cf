//! Marks one answer.
//!
//! The teacher's statement and the student's are elaborated apart, each with its own names, but into one kernel.
//! So they are compared as games, and it does not matter how a student came to change one.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::demands::Comparison;
use super::mark::{Grade, Mark};
use super::outline::Role;
use super::reduction;
use super::screen::screen;
use super::sheet::Exercise;
use super::slice::Slice;
use super::submission::Submission;
use super::theorems::{self, Ingredients, ingredients, theorem_named};
use super::working::{is_part_of, lacks_cut, nodes_of};
use crate::diagnostics::{InternalError, Problem};
use crate::elaborate::{FileError, NameError, Program};
use crate::engine::Engine;
use crate::environment::{DefId, Meaning, Proof, Spelled, Status, TheoremDefinition};
use crate::equality::DifferenceSearch;
use crate::trusted::game::GameError;
use crate::trusted::kernel::{Sequent, Term, TermId};

pub fn mark(engine: &Engine, exercise: &Exercise, submission: &Submission) -> Mark {
    judge(engine, exercise, submission).err().unwrap_or(Mark { grade: Grade::Ok, reason: None })
}

fn judge(engine: &Engine, exercise: &Exercise, submission: &Submission) -> Result<(), Mark> {
    let unreadable = |reason| Grade::Unreadable.because(reason);
    if exercise.is_reduction {
        return reduction::judge(engine, exercise, submission.written.as_ref().map_err(unreadable)?);
    }
    let bundle = submission.for_proofs().map_err(unreadable)?;
    let slice = Slice::new(bundle, [exercise.name()]);
    let borrowed = screen(exercise, &slice)?;
    let mut teacher = engine.program();
    let used = exercise.demands.used.iter().map(String::as_str);
    Slice::new(&exercise.bundle, borrowed.iter().copied().chain(used).chain([exercise.name()])).load(&mut teacher);
    let mut student = engine.program_in(teacher.kernel.clone());
    slice.load(&mut student);
    Judge { engine, exercise, slice, teacher, student }.run(&borrowed)
}

pub struct Judge<'a> {
    pub engine: &'a Engine,
    pub exercise: &'a Exercise,
    pub slice: Slice<'a>,
    /// Its games and terms are in the student's kernel.
    pub teacher: Program,
    pub student: Program,
}

impl Judge<'_> {
    fn run(mut self, borrowed: &[&str]) -> Result<(), Mark> {
        let name = self.exercise.name();
        let at_limit = || Grade::Limit.because("the teacher's own statement reached a limit");
        if self.teacher.diagnostics.mistakes.iter().any(|mistake| mistake.problem.get::<GameError>().is_some()) {
            return Err(at_limit());
        }
        if let Some((set_id, set)) = theorem_named(&self.teacher, name) {
            return self.run_on_theorem(set_id, &set, borrowed);
        }
        let Some((set_id, set)) = proof_named(&self.teacher, name) else {
            // In a student's own copy of the sheet, the statement itself may have a mistake.
            return Err(if self.exercise.given.is_some() { at_limit() } else { self.shortfall() });
        };
        if theorem_named(&self.student, name).is_some() {
            return Err(Grade::Changed.because("it was set as a `proof`, and not as a `theorem`"));
        }
        let Some((id, answer)) = proof_named(&self.student, name) else { return Err(self.shortfall()) };
        if let Some(difference) = self.difference(&set, &answer)? {
            return Err(Grade::Changed.because(difference));
        }
        self.check_validity(id)?;
        let Some(parts) = answer.iter().map(|part| part.term).collect::<Option<Vec<TermId>>>() else {
            return Err(self.shortfall());
        };
        let spare =
            self.student.spare_parts.iter().filter(|(span, _)| !self.student.library_files.contains(&span.file));
        let written: Vec<TermId> = parts.iter().copied().chain(spare.map(|&(_, term)| term)).collect();
        let mut assumed = BTreeSet::new();
        for &term in &written {
            let own = self.student.kernel.assumptions_in(term).map_err(Problem::from);
            assumed.extend(self.limited(own)?);
        }
        self.check_sources(&assumed, set_id, borrowed)?;
        let terms = self.student.kernel.terms();
        let nodes = nodes_of(terms, &written);
        let is_operator =
            |&node: &TermId| matches!(terms.get(node), Term::Cut { .. } | Term::Combinator(..) | Term::Instance(..));
        self.check_cut_free(nodes.iter().any(is_operator))?;
        self.check_real_cuts(&answer, &written[parts.len()..])?;
        self.check_uses(|judge, id| is_part_of(&judge.student, id, &nodes))?;
        self.compare(&set, &answer)?;
        self.check_reduction(&set[0])
    }

    fn run_on_theorem(mut self, set_id: DefId, set: &TheoremDefinition, borrowed: &[&str]) -> Result<(), Mark> {
        let name = self.exercise.name();
        if proof_named(&self.student, name).is_some() {
            return Err(Grade::Changed.because("it was set as a `theorem`"));
        }
        let Some((id, answer)) = theorem_named(&self.student, name) else { return Err(self.shortfall()) };
        if let Some(difference) = self.difference_of_theorems(set, &answer)? {
            return Err(Grade::Changed.because(difference));
        }
        self.check_validity(id)?;
        let kernel = self.student.kernel.clone();
        let proved = answer.parts.iter().filter_map(|&part| kernel.general_theorem(part));
        let assumed = proved.flat_map(|theorem| theorem.assumptions()).copied().collect();
        self.check_sources(&assumed, set_id, borrowed)?;
        let parts: Vec<_> = answer.parts.iter().map(|&part| ingredients(&kernel, part)).collect();
        if self.exercise.demands.no_library {
            // `auto` uses theorems without naming them.
            let is_used = |theorem: &TheoremDefinition| {
                theorem.parts.iter().any(|used| parts.iter().any(|part| part.theorems.contains(used)))
            };
            for (id, definition) in self.student.defined().filter(|&(id, _)| self.student.is_from_library(id)) {
                if matches!(&self.student[id].meaning, Meaning::Theorem(theorem) if is_used(theorem)) {
                    return Err(Grade::Library.because(format!("it uses the library's `{}`", definition.name)));
                }
            }
        }
        self.check_cut_free(parts.iter().any(|part| part.has_operator))?;
        for (place, (part, &theorem)) in parts.iter().zip(&answer.parts).enumerate() {
            let needs_cut = self.exercise.demands.needs_cut;
            if needs_cut && !(part.has_cut && self.writes_a_cut() && self.theorem_has_real_cut(theorem)) {
                return Err(lacks_cut(place, parts.len(), "of its own"));
            }
        }
        self.check_uses(|judge, id| {
            let is_named = |part: &Ingredients| match &judge.student[id].meaning {
                Meaning::Theorem(used) => used.parts.iter().any(|used| part.theorems.contains(used)),
                _ => true,
            };
            let naming: Vec<_> = parts.iter().zip(&answer.parts).filter(|(part, _)| is_named(part)).collect();
            naming.into_iter().any(|(_, &theorem)| judge.theorem_really_uses(theorem, id))
        })
    }

    fn check_validity(&mut self, answer: DefId) -> Result<(), Mark> {
        let is_broken = self.slice.items().any(|(_, item)| matches!(item.role, Role::Broken));
        if self.student.is_valid(answer) && !is_broken { Ok(()) } else { Err(self.shortfall()) }
    }

    /// What the answer rests on: assumptions, proofs by `auto`, and the library.
    fn check_sources(&mut self, assumed: &BTreeSet<TermId>, exercise: DefId, borrowed: &[&str]) -> Result<(), Mark> {
        self.check_assumptions(assumed, exercise)?;
        for &given in borrowed {
            let is_proved = proof_named(&self.student, given).is_some_and(|(id, _)| !self.student.is_assumption(id))
                || theorem_named(&self.student, given).is_some();
            if is_proved && self.as_set(given)?.is_none() {
                return Err(Grade::Auto.because(format!("`{given}` uses `auto`, and is not as it was given")));
            }
        }
        if self.exercise.demands.no_library { self.check_no_library() } else { Ok(()) }
    }

    fn check_cut_free(&self, has_operator: bool) -> Result<(), Mark> {
        if self.exercise.demands.cut_free && has_operator {
            return Err(Grade::Cut.because("it holds a cut or a combinator, and should not"));
        }
        Ok(())
    }

    /// Why the answer is not valid.
    fn shortfall(&mut self) -> Mark {
        let Some((grade, place)) = worst_mistake(&self.student) else {
            return if self.student.diagnostics.mistakes.iter().any(|mistake| is_import_cycle(&mistake.problem)) {
                Grade::Import.because("the files import each other [E0007]")
            } else {
                Grade::Missing.because(format!("there is no proof called `{}`", self.exercise.name()))
            };
        };
        match (self.student.diagnostics.mistakes[place].problem.get(), &self.slice.bundle.refusal) {
            (Some(NameError::UnknownName { .. }), Some(refusal)) => Grade::Import.because(refusal),
            _ => grade.because(self.slice.describe(&mut self.student, place)),
        }
    }

    pub fn limited<T>(&mut self, result: Result<T, Problem>) -> Result<T, Mark> {
        result.map_err(|problem| {
            self.student.diagnostics.mistakes = vec![problem.at(None)];
            self.shortfall()
        })
    }

    fn same(&mut self, set: Sequent, written: Sequent) -> Result<bool, Mark> {
        let games = self.student.kernel.games();
        games.budget().renew();
        let same = || -> Result<bool, GameError> {
            Ok(set.kind == written.kind
                && games.same(set.source, written.source)?
                && games.same(set.target, written.target)?)
        };
        let same = same().map_err(Problem::from);
        self.limited(same)
    }

    /// Whether two lists of claims have the same parts. So `G < H` is the same claim as `H > G`.
    fn same_claims(&mut self, set: &[Spelled], written: &[Spelled]) -> Result<bool, Mark> {
        let mut is_same = set.len() == written.len();
        for (set, written) in set.iter().zip(written) {
            is_same = is_same && set.part == written.part && self.same(set.sequent, written.sequent)?;
        }
        Ok(is_same)
    }

    /// How a statement differs from the teacher's, if it does.
    fn difference(&mut self, set: &[Rc<Proof>], written: &[Rc<Proof>]) -> Result<Option<String>, Mark> {
        // The parts of a proof have the same variables and hypotheses.
        let (set, written) = (&set[0], &written[0]);
        if set.variables != written.variables {
            return Ok(Some("its variables are not those that were set".to_owned()));
        }
        let hypotheses = |proof: &Proof| proof.hypotheses.iter().map(|&(_, part)| part).collect::<Vec<_>>();
        if !self.same_claims(&hypotheses(set), &hypotheses(written))? {
            return Ok(Some("its hypotheses are not those that were set".to_owned()));
        }
        if self.same_claims(&set.statement.claim(), &written.statement.claim())? {
            return Ok(None);
        }
        let stated = self.student.wording(false).whole_claim(written.statement);
        let has_two_parts = set.statement.relation.has_two_parts() || written.statement.relation.has_two_parts();
        let sign = if has_two_parts { "relation" } else { "arrow" };
        Ok(Some(format!("it proves {stated}, where a game or the {sign} is not as it was set")))
    }

    fn difference_of_theorems(
        &mut self,
        set: &TheoremDefinition,
        written: &TheoremDefinition,
    ) -> Result<Option<String>, Mark> {
        self.student.kernel.budget().renew();
        let difference = theorems::difference(&self.student.kernel, set, written).map_err(Problem::from);
        self.limited(difference)
    }

    /// The teacher's definition of a name, if the student's has the same statement.
    pub fn as_set(&mut self, name: &str) -> Result<Option<DefId>, Mark> {
        if let Some(((id, set), (_, written))) =
            theorem_named(&self.teacher, name).zip(theorem_named(&self.student, name))
        {
            return Ok(self.difference_of_theorems(&set, &written)?.is_none().then_some(id));
        }
        let Some(((id, set), (_, written))) = proof_named(&self.teacher, name).zip(proof_named(&self.student, name))
        else {
            return Ok(None);
        };
        Ok(self.difference(&set, &written)?.is_none().then_some(id))
    }

    /// An answer may rest on the assumptions that the teacher made above the exercise.
    fn check_assumptions(&mut self, used: &BTreeSet<TermId>, exercise: DefId) -> Result<(), Mark> {
        let assumptions = self.student.presentation.assumptions.iter();
        let used = assumptions.filter(|assumption| used.contains(&assumption.term));
        let names: Vec<Rc<str>> = used.map(|assumption| self.student[assumption.definition].name.clone()).collect();
        for name in names {
            if !self.as_set(&name)?.is_some_and(|id| id < exercise && self.teacher.is_assumption(id)) {
                return Err(Grade::Assumed.because(format!("it rests on the assumption `{name}`, which was not given")));
            }
        }
        Ok(())
    }

    fn check_no_library(&self) -> Result<(), Mark> {
        let lemmas = self.student.defined().filter(|&(id, found)| {
            self.student.is_from_library(id) && !matches!(found.meaning, Meaning::Family(_) | Meaning::Number(_))
        });
        for (id, lemma) in lemmas.filter(|(_, lemma)| self.slice.names.contains(&*lemma.name)) {
            // The student's own proof hides the library's only from the statements below it in its file.
            let own = self.slice.bundle.definitions_of(&lemma.name).first();
            let is_hidden = |(member, item)| own.is_some_and(|own| own.0 == member && own.1 < item);
            if self.slice.items().any(|(place, item)| item.mentions.contains(&*lemma.name) && !is_hidden(place)) {
                return Err(Grade::Library.because(format!("it uses the library's `{}`", self.student[id].name)));
            }
        }
        Ok(())
    }

    /// Two pairs are the same if both their parts are.
    fn compare(&mut self, set: &[Rc<Proof>], answer: &[Rc<Proof>]) -> Result<(), Mark> {
        let Some((comparison, term)) = &self.exercise.demands.comparison else { return Ok(()) };
        // The answer's normal form, for each part in which it is not the teacher's.
        let mut differing = Vec::new();
        for (set, answer) in set.iter().zip(answer) {
            let normal =
                normal_form(&mut self.student, set).and_then(|set| Ok([set, normal_form(&mut self.student, answer)?]));
            let normal = self.limited(normal)?;
            // Circular normal forms may be different terms and still unfold alike.
            let difference = DifferenceSearch::new(normal, set.statement.sequent).next(&self.student.kernel);
            if self.limited(difference.map_err(Problem::from))?.is_some() {
                differing.push(normal[1]);
            }
        }
        let is_same = differing.is_empty();
        let reason = match comparison {
            Comparison::NormalFormOf if !is_same => format!("it wins, but is not the same strategy as `{term}`"),
            Comparison::DiffersFrom if is_same => format!("it is the same strategy as `{term}`"),
            Comparison::DiffersFrom if !differing.iter().any(|&part| is_plain_strategy(&self.student, part)) => {
                format!("it cannot be told from `{term}`, as its normal form holds more than moves and copycats")
            }
            _ => return Ok(()),
        };
        Err(Grade::Strategy.because(reason))
    }
}

fn is_import_cycle(problem: &Problem) -> bool {
    matches!(problem.get(), Some(FileError::ImportCycle { .. }))
}

/// The grade that a program's mistakes earn, and the place among them of the first that earns it.
pub fn worst_mistake(program: &Program) -> Option<(Grade, usize)> {
    let rank = |problem: &Problem| match problem.status() {
        Status::Valid => None,
        _ if is_import_cycle(problem) => None,
        Status::Rejected | Status::Error => Some((0, Grade::Wrong)),
        Status::Incomplete if problem.is_hole() => Some((1, Grade::Open)),
        Status::Incomplete => Some((2, Grade::Limit)),
    };
    let mistakes = program.diagnostics.mistakes.iter().enumerate();
    let ranked = mistakes.filter_map(|(place, mistake)| Some((rank(&mistake.problem)?, place)));
    ranked.min_by_key(|&((rank, _), _)| rank).map(|((_, grade), place)| (grade, place))
}

/// The one or two parts of the user's proof or assumption of this name, if its statement could be read.
pub fn proof_named(program: &Program, name: &str) -> Option<(DefId, Vec<Rc<Proof>>)> {
    let (id, _) = program.defined().find(|&(id, found)| *found.name == *name && !program.is_from_library(id))?;
    let parts = program.parts_of(id);
    (!parts.is_empty()).then_some((id, parts))
}

pub fn normal_form(program: &mut Program, proof: &Proof) -> Result<TermId, Problem> {
    let kernel = &*program.kernel;
    let normalizer = &mut program.scratch.normalizer;

    let term = proof.term.ok_or(Problem::from(InternalError::new("a proof without a term was to be normalized")))?;
    Ok(normalizer.normalize(kernel, term, proof.statement.sequent, &proof.hypothesis_sequents())?)
}

/// Whether a normal form has only moves, dituples and copycats. Only then is another normal form another strategy.
pub fn is_plain_strategy(program: &Program, normal: TermId) -> bool {
    let contents = program.kernel.terms().contents(normal);
    !(contents.operator || contents.assumption || contents.hypothesis)
}
