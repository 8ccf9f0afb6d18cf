//! Takes a term's goal down to its leaves, and builds the core term on the way back.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::calc::CalcPlan;
use super::claims::acts_on_each_part;
use super::errors::{ClaimError, NameError, Sort, TermError, TermShape};
use super::folding::Folding;
use super::infer::Inference;
use super::open::Candidate;
use super::reduction::Reductions;
use super::statement::Elaborator;
use super::uses::{Referent, Subterm, Use};
use crate::diagnostics::{Explain, InternalError, Mistake, Place, Problem, Step};
use crate::environment::{Annotation, Defect, stands_for_many};
use crate::graph::walk::{Entered, Fold, deeper};
use crate::syntax::tree::{Spanned, TermRef, TermSyntax};
use crate::syntax::{Span, SyntaxErrorKind};
use crate::trusted::budget::{Limit, Resource};
use crate::trusted::game::{GameError, GameId, Games, Player};
use crate::trusted::kernel::{KernelError, Sequent, Term, TermId, rules};

/// How many of the steps that lead to a mistake are kept, to show them and to look for a losing move.
const STEPS_KEPT: usize = 64;

/// A subterm and what it must prove.
#[derive(Clone, Copy)]
pub struct Task {
    pub term: TermRef,
    pub goal: Sequent,
    /// How many steps lead to its parent, and the step from there.
    depth: u32,
    step: Option<Step>,
    /// It may answer several moves, so its result is worth remembering.
    pub shared: bool,
    pub role: Role,
}

impl Task {
    pub fn shared(self) -> Task {
        Task { shared: true, ..self }
    }
}

/// Whether one term is to prove both parts of a claim, and which of them the task is for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Whole,
    FirstPart,
    SecondPart,
}

/// How to build a core term from those of the children.
pub enum Plan {
    /// There is a mistake here. The children are visited only for mistakes of their own.
    Fail,
    Child,
    Found(TermId),
    Node(Term<()>),
    /// The copycat at this sequent.
    Copycat(Sequent),
    Use(Sequent, Rc<Use>),
    /// The part at this place of `(t : G = H)`. Both parts are children.
    Part([Sequent; 2], usize),
    Folding(Folding),
    Calc(Box<CalcPlan>),
}

/// Why the walk over a term ends early.
pub enum Stop {
    Game(GameError),
    TrialFailed,
}

impl Stop {
    /// `None` for a trial that failed.
    pub fn settle<T>(result: Result<T, Stop>) -> Result<Option<T>, GameError> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(Stop::Game(error)) => Err(error),
            Err(Stop::TrialFailed) => Ok(None),
        }
    }
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Stop {
        Stop::Game(limit.into())
    }
}

impl From<GameError> for Stop {
    fn from(error: GameError) -> Stop {
        Stop::Game(error)
    }
}

/// Why a rule does not apply, if it does not. A limit or an undefined game ends the whole statement instead.
pub fn mistake_in(result: Result<(), KernelError>) -> Result<Option<KernelError>, GameError> {
    match result {
        Err(KernelError::Game(error)) => Err(error),
        result => Ok(result.err()),
    }
}

/// Elaborates the terms of one statement.
pub struct TermElaborator<'a, 'b> {
    pub elaborator: &'a mut Elaborator<'b>,
    pub inference: Inference,
    pub reductions: Reductions,
    /// The `_` of each dituple that was reached, and whether it answered anything.
    pub wildcards: FxHashMap<Span, bool>,
    subterms: Vec<Subterm>,
    pub variables: Vec<GameId>,
    pub hypotheses: Vec<Sequent>,
    memo: FxHashMap<(TermRef, Sequent, Role), Option<TermId>>,
    trail: Vec<Step>,
    statement: Option<(Span, Sequent)>,
    /// While a reply is being tried against a move, nothing is reported and the first mistake stops it.
    pub on_trial: bool,
    /// Whether the terms are compared as strategies, so that it matters which part of a proof is meant.
    pub compares_strategies: bool,
}

impl<'a, 'b> TermElaborator<'a, 'b> {
    pub fn new(
        elaborator: &'a mut Elaborator<'b>,
        variables: Vec<GameId>,
        hypotheses: Vec<Sequent>,
    ) -> Result<Self, GameError> {
        let subterms = elaborator.subterms()?;
        Ok(TermElaborator {
            elaborator,
            inference: Inference::default(),
            reductions: Reductions::default(),
            wildcards: FxHashMap::default(),
            subterms,
            variables,
            hypotheses,
            memo: FxHashMap::default(),
            trail: Vec::new(),
            statement: None,
            on_trial: false,
            compares_strategies: false,
        })
    }

    pub fn node(&self, term: TermRef) -> &'b Spanned<TermSyntax> {
        &self.elaborator.tree[term]
    }

    pub fn subterm(&self, term: TermRef) -> &Subterm {
        &self.subterms[(term.0 - self.elaborator.extent.terms.start) as usize]
    }

    pub fn games(&self) -> &Games {
        self.elaborator.program.kernel.games()
    }

    /// Elaborates a whole term and has the kernel check it. `None` means that a mistake has been reported.
    pub fn root(&mut self, term: TermRef, goal: Sequent, stated_at: Option<Span>) -> Result<Option<TermId>, GameError> {
        Ok(self.roots(term, &[goal], stated_at)?[0])
    }

    /// The same for each part of a claim.
    pub fn roots(
        &mut self,
        term: TermRef,
        parts: &[Sequent],
        stated_at: Option<Span>,
    ) -> Result<Vec<Option<TermId>>, GameError> {
        self.statement = None;
        self.trail.clear();
        let Some(tasks) = Stop::settle(self.tasks_for(term, parts, None))?.flatten() else {
            return Ok(vec![None; parts.len()]);
        };
        let mut cores = Vec::new();
        for task in tasks {
            self.statement = stated_at.filter(|_| parts.len() == 1).map(|span| (span, task.goal));
            cores.push(self.root_task(task)?);
        }
        self.trail.clear();
        Ok(cores)
    }

    fn root_task(&mut self, task: Task) -> Result<Option<TermId>, GameError> {
        let core = Stop::settle(self.fold(task))?.flatten();
        let (span, goal) = (self.node(task.term).span, task.goal);
        let Some(core) = core else {
            // Whatever else has been said, a term that was not built is not valid.
            if self.elaborator.defect == Defect::None {
                self.elaborator.report(Problem::from(InternalError::new("this term was not built")).at(span));
            }
            return Ok(None);
        };
        Ok(self.confirm(core, goal, span)?.then_some(core))
    }

    /// Has the kernel check each step, and reports a refusal at `span`.
    pub fn confirm(&mut self, core: TermId, goal: Sequent, span: Span) -> Result<bool, GameError> {
        let checked = self.elaborator.program.kernel.check(core, goal, &self.hypotheses);
        let Some(error) = mistake_in(checked.map_err(|refused| refused.error))? else { return Ok(true) };
        self.elaborator.report(Problem::from(error).at(span));
        Ok(false)
    }

    /// Looks at what no goal reached: parts that show their own sequent, holes, and replies to no move.
    pub fn finish(&mut self) -> Result<(), GameError> {
        for term in self.elaborator.extent.terms.clone().rev().map(TermRef) {
            match (self.subterm(term), self.node(term)) {
                (Subterm { visited: true, .. }, _) => {}
                (&Subterm { referent: Referent::Shown(sequent, _), .. }, _) => {
                    self.root(term, sequent, None)?;
                }
                (Subterm { referent: Referent::Open(candidates), .. }, _) => {
                    if let Some(sequent) = candidates.first().and_then(Candidate::closed) {
                        self.root(term, sequent, None)?;
                    }
                }
                (_, &Spanned { span, syntax: TermSyntax::Hole }) => self.elaborator.report(TermError::Hole.at(span)),
                _ => {}
            }
        }
        for (&span, _) in self.wildcards.iter().filter(|(_, used)| !**used) {
            self.elaborator.report(TermError::UnusedReply.at(span));
        }
        Ok(())
    }

    /// Whether `term` proves `goal`, holes aside.
    pub fn fits(&mut self, term: TermRef, goal: Sequent) -> Result<bool, GameError> {
        Ok(self.try_out(|terms| terms.fold(terms.child(term, goal, None)))?.is_some())
    }

    /// Runs `work` with nothing reported, and gives `None` at its first mistake.
    pub fn try_out<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, Stop>) -> Result<Option<T>, GameError> {
        let was_on_trial = std::mem::replace(&mut self.on_trial, true);
        let result = deeper(|| work(self));
        self.on_trial = was_on_trial;
        Stop::settle(result)
    }

    pub fn child(&self, term: TermRef, goal: Sequent, step: Option<Step>) -> Task {
        Task { term, goal, depth: self.trail.len() as u32, step, shared: false, role: Role::Whole }
    }

    pub fn fail(&mut self, span: Span, problem: impl Into<Problem>, goal: Sequent) -> Result<Plan, Stop> {
        if self.on_trial {
            return Err(Stop::TrialFailed);
        }
        let skipped = self.trail.len().saturating_sub(STEPS_KEPT);
        let statement = self.statement.filter(|&(_, stated)| stated == goal && self.trail.is_empty());
        let place = Place { goal, steps: self.trail[skipped..].to_vec(), skipped, statement: statement.map(|at| at.0) };
        self.elaborator.report(Mistake {
            span: Some(span),
            problem: problem.into(),
            place: Some(Box::new(place)),
            rejected: None,
        });
        Ok(Plan::Fail)
    }

    /// Reports an error that any rule can have: the wrong kind of goal, or a game without known moves.
    pub fn fail_with(&mut self, error: KernelError, shape: TermShape, task: Task) -> Result<Plan, Stop> {
        let problem = match error {
            KernelError::Game(error) => return Err(error.into()),
            KernelError::WrongKind => TermError::WrongKind { shape, goal: task.goal.kind },
            KernelError::Opaque(game) => TermError::Opaque(game),
            KernelError::Differ { expected, found } => TermError::NotCopycat { source: expected, target: found },
            KernelError::WrongCount { game, owner, count, found } => {
                TermError::DiproductCount { game, owner, count, found }
            }
            KernelError::OtherRegions(games) => TermError::OtherRegions(games),
            KernelError::NoDissection(games) => TermError::NoDissection(games),
            _ => return self.fail(self.node(task.term).span, error, task.goal),
        };
        self.fail(self.node(task.term).span, problem, task.goal)
    }

    /// Keeps `plan` if a term that proves `proves` serves for the task.
    pub fn convert(&mut self, task: Task, proves: Sequent, definition: Option<Span>, plan: Plan) -> Result<Plan, Stop> {
        match mistake_in(rules::conversion(self.games(), proves, task.goal))? {
            None => Ok(plan),
            Some(error) => {
                let problem = TermError::WrongSequent { proves, goal: task.goal, error, definition };
                self.fail(self.node(task.term).span, problem, task.goal)
            }
        }
    }

    pub fn plan(&mut self, task: Task, children: &mut Vec<Task>) -> Result<Plan, Stop> {
        let (node, goal) = (self.node(task.term), task.goal);
        match (self.subterm(task.term).referent.clone(), &node.syntax) {
            (Referent::Auto, _) => self.auto(task),
            (Referent::Broken, _) => Ok(Plan::Fail),
            (Referent::Folding(folding), TermSyntax::Use(syntax)) => self.folding(task, folding, syntax, children),
            (_, TermSyntax::Calc(first, steps)) => self.calc(task, *first, steps, children),
            (Referent::Open(_), _) => self.open(task, children),
            (Referent::Shown(sequent, source), _) => self.shown(task, sequent, source, children),
            (Referent::Identity, _) => match rules::identity(self.games(), goal) {
                Ok(()) => Ok(Plan::Node(Term::Identity)),
                Err(error) => self.fail_with(error, TermShape::Identity, task),
            },
            (_, &TermSyntax::Move { sigma, head, form, body }) => {
                self.first_move(task, if sigma { Player::Left } else { Player::Right }, (head, form), body, children)
            }
            (_, TermSyntax::Dituple { replies, split }) => self.dituple(task, replies, *split, children),
            (_, &TermSyntax::Cut { halves, semicolon, game }) => self.cut(task, halves, semicolon, game, children),
            (_, &TermSyntax::Sum(summands)) => self.sum(task, summands, children),
            (_, &TermSyntax::Negative(body)) => self.negative(task, body, children),
            (_, TermSyntax::Diproduct { arrows, split }) => self.diproduct(task, arrows, *split, children),
            (_, TermSyntax::Group(items)) if items.len() == 1 => {
                children.push(self.child(items[0], goal, None));
                Ok(Plan::Child)
            }
            (_, TermSyntax::Group(items)) if items.len() == 2 && self.trail.is_empty() => {
                self.fail(node.span, ClaimError::PairForOnePart, goal)
            }
            (_, TermSyntax::Group(items)) => {
                self.fail(node.span, NameError::MisplacedList { sort: Sort::Proof, length: items.len() }, goal)
            }
            (_, TermSyntax::Hole) => {
                if !self.on_trial {
                    self.fail(node.span, TermError::Hole, goal)?;
                }
                Ok(Plan::Node(Term::Hole { name: self.elaborator.file.name(node.span).into(), sequent: goal }))
            }
            (_, TermSyntax::If { .. }) => self.fail(node.span, SyntaxErrorKind::OutsideTheorem("if"), goal),
            (_, TermSyntax::Choose { .. }) => self.fail(node.span, SyntaxErrorKind::OutsideTheorem("choose"), goal),
            (_, TermSyntax::Match { .. }) => self.fail(node.span, SyntaxErrorKind::OutsideTheorem("match"), goal),
            (_, TermSyntax::Literal | TermSyntax::Use(_) | TermSyntax::Stated { .. }) => {
                unreachable!("these always have a referent")
            }
        }
    }

    pub fn is_list_element(&self, option: GameId) -> bool {
        self.elaborator.unrolling.is_some() && stands_for_many(self.elaborator.program.kernel.games(), option)
    }

    /// Checks the cycles of a term's new `rec` nodes, unless they wait for those of a `rec` group.
    pub fn with_cycles_checked(&mut self, task: Task, term: TermId) -> Result<Option<TermId>, GameError> {
        if self.elaborator.program.kernel.terms().unchecked_recs(&[term]).is_none_or(|recs| recs.is_empty()) {
            return Ok(Some(term));
        }
        let span = self.node(task.term).span;
        Ok(self.elaborator.check_cycles(&[(term, task.goal)], &self.hypotheses, span)?.map(|terms| terms[0]))
    }

    fn build(&mut self, task: Task, plan: Plan, subterms: &[TermId]) -> Result<Option<TermId>, GameError> {
        let terms = self.elaborator.program.kernel.terms();
        let (sequent, body) = match plan {
            Plan::Fail => return Ok(None),
            Plan::Found(term) => return Ok(Some(term)),
            Plan::Child => return Ok(Some(subterms[0])),
            Plan::Node(node) => return terms.add(node.with_subterms(subterms)).map(Some),
            Plan::Calc(plan) => return self.build_calc(task, &plan, subterms),
            Plan::Part(parts, place) => {
                let is_confirmed = self.confirm(subterms[1 - place], parts[1 - place], self.node(task.term).span)?;
                (parts[place], is_confirmed.then_some(subterms[place]))
            }
            Plan::Copycat(sequent) => (sequent, Some(TermId::IDENTITY)),
            Plan::Folding(folding) => (task.goal, self.build_folding(task, folding, subterms[0])?),
            Plan::Use(sequent, used) => (sequent, self.build_use(task, sequent, &used, subterms)?),
        };
        body.map(|body| self.elaborator.program.kernel.terms().add(Term::Stated { sequent, body })).transpose()
    }
}

impl Fold for TermElaborator<'_, '_> {
    type Key = Task;
    type Plan = Plan;
    type Value = Option<TermId>;
    type Error = Stop;

    fn enter(&mut self, task: Task, children: &mut Vec<Task>) -> Result<Entered<Self>, Stop> {
        self.games().budget().spend(Resource::Steps, 1)?;
        if task.shared
            && let Some(&done) = self.memo.get(&(task.term, task.goal, task.role))
        {
            return Ok(Entered::Done(done));
        }
        if !self.on_trial {
            self.trail.truncate(task.depth as usize);
            self.trail.extend(task.step);
            self.elaborator.program.annotate(self.node(task.term).span, Annotation::Goal(task.goal));
            self.subterms[(task.term.0 - self.elaborator.extent.terms.start) as usize].visited = true;
        }
        let first_child = children.len();
        let plan = self.plan_under_convention(task, children)?;
        if task.role != Role::Whole && acts_on_each_part(&self.node(task.term).syntax) {
            for child in &mut children[first_child..] {
                child.role = task.role;
            }
        }
        Ok(match plan {
            Plan::Found(term) => Entered::Done(Some(term)),
            plan => Entered::Descend(plan),
        })
    }

    fn leave(&mut self, task: Task, plan: Plan, values: &[Option<TermId>]) -> Result<Option<TermId>, Stop> {
        if self.on_trial {
            return Ok(None);
        }
        let core = match values.iter().copied().collect::<Option<SmallVec<[TermId; 16]>>>() {
            Some(subterms) => self.build(task, plan, &subterms)?,
            None => None,
        };
        if let Some(core) = core {
            self.elaborator.program.annotate(self.node(task.term).span, Annotation::Term(core, task.goal));
        }
        if task.shared {
            self.memo.insert((task.term, task.goal, task.role), core);
        }
        Ok(core)
    }
}
