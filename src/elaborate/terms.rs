//! Takes a term's goal down to its leaves, and builds the core term on the way back.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::errors::{NameError, Sort, TermError, TermShape};
use super::folding::Folding;
use super::infer::Inference;
use super::literal;
use super::statement::Elaborator;
use super::uses::{Referent, Source, Subterm, Use};
use crate::diagnostics::{Explain, InternalError, Mistake, Place, Problem, Step};
use crate::environment::{Annotation, Defect, LemmaUse, stands_for_many};
use crate::graph::walk::{Entered, Fold};
use crate::strategy::Turn;
use crate::syntax::Span;
use crate::syntax::tree::{GameRef, Node, TermRef, TermSyntax};
use crate::trusted::budget::{Limit, Resource};
use crate::trusted::game::{GameError, GameId, Games, Player};
use crate::trusted::kernel::{KernelError, Kind, Sequent, Term, TermId, rules};

/// How many of the steps that lead to a mistake are kept for its message.
const STEPS_SHOWN: usize = 8;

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
}

/// How to build a core term from those of the children.
pub enum Plan {
    /// There is a mistake here. The children are visited only for mistakes of their own.
    Fail,
    Child,
    Found(TermId),
    Node(Term<()>),
    Stated(Sequent, Term<()>),
    Use(Sequent, Rc<Use>),
    Folding(Folding),
}

/// What a `σ` or a `π` names.
pub enum MoveTarget {
    /// The option with this index, from 0.
    Option(u64),
    Wrong(Span, TermError),
}

/// Why the walk over a term ends early.
pub enum Stop {
    Game(GameError),
    TrialFailed,
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Stop {
        Stop::Game(limit.into())
    }
}

impl From<GameError> for Stop {
    fn from(limit: GameError) -> Stop {
        Stop::Game(limit)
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
    /// The `_` of each dituple that was reached, and whether it answered anything.
    pub wildcards: FxHashMap<Span, bool>,
    subterms: Vec<Subterm>,
    pub variables: Vec<GameId>,
    pub hypotheses: Vec<Sequent>,
    memo: FxHashMap<(TermRef, Sequent), Option<TermId>>,
    trail: Vec<Step>,
    statement: Option<(Span, Sequent)>,
    /// While a reply is being tried against a move, nothing is reported and the first mistake stops it.
    pub on_trial: bool,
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
            wildcards: FxHashMap::default(),
            subterms,
            variables,
            hypotheses,
            memo: FxHashMap::default(),
            trail: Vec::new(),
            statement: None,
            on_trial: false,
        })
    }

    pub fn node(&self, term: TermRef) -> &'b Node<TermSyntax> {
        &self.elaborator.tree[term]
    }

    pub fn subterm(&self, term: TermRef) -> &Subterm {
        &self.subterms[(term.0 - self.elaborator.extent.terms.start) as usize]
    }

    pub fn games(&self) -> &Games {
        self.elaborator.program.kernel.games()
    }

    /// Elaborates a whole term and has the kernel check it. `None` means that something is reported or spoilt.
    pub fn root(&mut self, term: TermRef, goal: Sequent, stated_at: Option<Span>) -> Result<Option<TermId>, GameError> {
        self.statement = stated_at.map(|span| (span, goal));
        self.trail.clear();
        let core = match self.fold(self.child(term, goal, None)) {
            Ok(core) => core,
            Err(Stop::Game(limit)) => return Err(limit),
            Err(Stop::TrialFailed) => None,
        };
        let span = self.node(term).span;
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
    fn confirm(&mut self, core: TermId, goal: Sequent, span: Span) -> Result<bool, GameError> {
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
                (&Subterm { referent: Referent::Shown(sequent, _), .. }, _) => drop(self.root(term, sequent, None)?),
                (_, &Node { span, syntax: TermSyntax::Hole }) => self.elaborator.report(TermError::Hole.at(span)),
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
        self.on_trial = true;
        let result = self.fold(self.child(term, goal, None));
        self.on_trial = false;
        if let Err(Stop::Game(limit)) = result { Err(limit) } else { Ok(result.is_ok()) }
    }

    pub fn child(&self, term: TermRef, goal: Sequent, step: Option<Step>) -> Task {
        Task { term, goal, depth: self.trail.len() as u32, step, shared: false }
    }

    pub fn fail(&mut self, span: Span, problem: impl Into<Problem>, goal: Sequent) -> Result<Plan, Stop> {
        if self.on_trial {
            return Err(Stop::TrialFailed);
        }
        let skipped = self.trail.len().saturating_sub(STEPS_SHOWN);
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

    /// Reports a error that any rule can have: the wrong kind of goal, or a game without known moves.
    pub fn fail_with(&mut self, error: KernelError, shape: TermShape, task: Task) -> Result<Plan, Stop> {
        let problem = match error {
            KernelError::Game(limit) => return Err(limit.into()),
            KernelError::WrongKind => TermError::WrongKind { shape, goal: task.goal.kind },
            KernelError::Opaque(game) => TermError::Opaque(game),
            KernelError::Differ { expected, found } => TermError::NotCopycat { source: expected, target: found },
            KernelError::WrongCount { game, owner, count, found } => {
                TermError::DiproductCount { game, owner, count, found }
            }
            KernelError::OtherRegions(games) => TermError::OtherRegions(games),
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
            (_, TermSyntax::Group(items)) => {
                self.fail(node.span, NameError::MisplacedList { sort: Sort::Proof, length: items.len() }, goal)
            }
            (_, TermSyntax::Hole) => {
                if !self.on_trial {
                    self.fail(node.span, TermError::Hole, goal)?;
                }
                Ok(Plan::Node(Term::Hole { name: self.elaborator.file.name(node.span).into(), sequent: goal }))
            }
            (_, TermSyntax::Literal | TermSyntax::Use(_) | TermSyntax::Stated { .. }) => {
                unreachable!("these always have a referent")
            }
        }
    }

    fn shown(&mut self, task: Task, sequent: Sequent, source: Source, children: &mut Vec<Task>) -> Result<Plan, Stop> {
        let (plan, definition) = match (source, &self.node(task.term).syntax) {
            (Source::Stated, &TermSyntax::Stated { body, .. }) => {
                children.push(self.child(body, sequent, None));
                (Plan::Node(Term::Stated { sequent, body: () }), None)
            }
            (Source::Proof(used), TermSyntax::Use(syntax)) => {
                children.extend(syntax.proofs().iter().zip(&used.hypotheses).enumerate().map(
                    |(index, (&term, &goal))| {
                        self.child(term, goal, Some(Step::Argument { index, lemma: syntax.name }))
                    },
                ));
                let definition = self.elaborator.program[used.id].span;
                (Plan::Use(sequent, used), definition)
            }
            (Source::Plain(id, term), _) => (Plan::Found(term), self.elaborator.program[id].span),
            (Source::Rec(rec, name), _) => (Plan::Found(rec), Some(name)),
            (Source::Hypothesis(index, bound_at), _) => {
                (Plan::Node(Term::Hypothesis { index, kind: sequent.kind }), Some(bound_at))
            }
            (Source::Combinator(combinator), _) => (Plan::Node(Term::Combinator(combinator.into(), [].into())), None),
            _ => (Plan::Stated(sequent, Term::Identity), None),
        };
        self.convert(task, sequent, definition, plan)
    }

    fn first_move(
        &mut self,
        task: Task,
        owner: Player,
        (head, form): (Span, Option<GameRef>),
        body: TermRef,
        children: &mut Vec<Task>,
    ) -> Result<Plan, Stop> {
        let (goal, game) = (task.goal, task.goal.left_moves_in(owner));
        if let Err(error) = rules::expect_kind(goal, Kind::Cross) {
            return self.fail_with(error, TermShape::Move, task);
        }
        let index = match self.option_index(game, owner, head, form)? {
            MoveTarget::Option(index) => index,
            MoveTarget::Wrong(span, mut problem) => {
                if let TermError::NoSuchOption { other_count, .. } = &mut problem {
                    let other = owner.opponent();
                    *other_count = self.games().option_count(goal.left_moves_in(other), other)?;
                }
                return self.fail(span, problem, goal);
            }
        };
        match rules::first_move(self.games(), owner, index, goal) {
            Ok(premise) => {
                let turn = Turn::new(Player::Left, owner, index, goal, premise);
                children.push(self.child(body, premise, Some(Step::Turn(turn))));
                Ok(Plan::Node(Term::Move { owner, index, body: () }))
            }
            Err(error) => self.fail_with(error, TermShape::Move, task),
        }
    }

    /// The index, from 0, of the option of `game` that a `σ` or `π` names by number or by form.
    pub fn option_index(
        &mut self,
        game: GameId,
        owner: Player,
        head: Span,
        form: Option<GameRef>,
    ) -> Result<MoveTarget, GameError> {
        if self.games().is_opaque(game) {
            return Ok(MoveTarget::Wrong(head, TermError::Opaque(game)));
        }
        let count = self.games().option_count(game, owner)?;
        let is_generic = self.elaborator.unrolling.as_ref().is_some_and(|unrolling| unrolling.is_generic);
        let Some((written, form)) = form.and_then(|written| Some((written, self.elaborator.game(written)?))) else {
            let index = literal::digits::<u64>(self.elaborator.file.text(head)).ok();
            let missing = MoveTarget::Wrong(head, TermError::NoSuchOption { game, owner, index, other_count: 0 });
            let Some(index) = index.filter(|index| (1..=count).contains(index)) else { return Ok(missing) };
            for earlier in (0..index).take_while(|_| is_generic) {
                if self.games().option(game, owner, earlier)?.is_some_and(|option| self.is_list_element(option)) {
                    return Ok(MoveTarget::Wrong(head, TermError::NumberedPastList));
                }
            }
            return Ok(MoveTarget::Option(index - 1));
        };
        let missing = TermError::NoOptionOfForm { form, among: vec![(game, owner)], mover: Player::Left };
        let found = self.inference.forms.first(self.elaborator.program.kernel.games(), game, owner, form)?;
        Ok(found.map_or(MoveTarget::Wrong(self.elaborator.tree[written].span, missing), MoveTarget::Option))
    }

    pub fn is_list_element(&self, option: GameId) -> bool {
        self.elaborator.unrolling.is_some() && stands_for_many(self.elaborator.program.kernel.games(), option)
    }

    /// Ties the new `rec` nodes of a term, unless they wait for those of a `rec` group.
    fn settled(&mut self, task: Task, term: TermId) -> Result<Option<TermId>, GameError> {
        if self.elaborator.program.kernel.terms().unchecked_recs(&[term]).is_none_or(|recs| recs.is_empty()) {
            return Ok(Some(term));
        }
        let span = self.node(task.term).span;
        Ok(self.elaborator.settle(&[(term, task.goal)], &self.hypotheses, span)?.map(|terms| terms[0]))
    }

    fn build(&mut self, task: Task, plan: Plan, subterms: &[TermId]) -> Result<Option<TermId>, GameError> {
        let terms = self.elaborator.program.kernel.terms();
        let (sequent, body) = match plan {
            Plan::Fail => return Ok(None),
            Plan::Found(term) => return Ok(Some(term)),
            Plan::Child => return Ok(Some(subterms[0])),
            Plan::Node(node) => return terms.add(node.with_subterms(subterms)).map(Some),
            Plan::Stated(sequent, node) => (sequent, Some(terms.add(node.with_subterms(subterms))?)),
            Plan::Folding(folding) => {
                let rec = folding.rec(&self.elaborator.program.kernel, task.goal, subterms[0])?;
                // Beside a hypothesis or an assumption there is no cut-free form to judge it by.
                let kernel = &self.elaborator.program.kernel;
                let argument = kernel.terms().contents(subterms[0]);
                let is_tied = (argument.hypothesis || argument.assumption)
                    && !argument.unchecked_rec
                    && kernel.check_cycles_through_cuts(&[rec], &self.hypotheses).is_ok();
                (task.goal, if is_tied { Some(rec) } else { self.settled(task, rec)? })
            }
            Plan::Use(sequent, used) => {
                // The lemma may drop an argument, so the kernel sees each on its own.
                let mut arguments = Vec::new();
                for (&body, &sequent) in subterms.iter().zip(&used.hypotheses) {
                    if !self.confirm(body, sequent, self.node(task.term).span)? {
                        return Ok(None);
                    }
                    arguments.push(self.elaborator.program.kernel.terms().add(Term::Stated { sequent, body })?);
                }
                let instance = self.elaborator.program.instance(&used.proof, &used.games, &arguments)?;
                let body = instance.map(|instance| self.settled(task, instance)).transpose()?.flatten();
                let span = self.node(task.term).span;
                // The lemma's provisos are met or missed here.
                if let Some(body) = body.filter(|_| self.elaborator.program.convention().is_misere())
                    && !self.confirm(body, sequent, span)?
                {
                    return Ok(None);
                }
                self.elaborator.program.env.lemma_uses.extend(body.map(|body| LemmaUse {
                    lemma: used.id,
                    span,
                    term: Term::Stated { sequent, body },
                    arguments: subterms.iter().copied().zip(used.hypotheses.iter().copied()).collect(),
                }));
                (sequent, body)
            }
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
            && let Some(&done) = self.memo.get(&(task.term, task.goal))
        {
            return Ok(Entered::Done(done));
        }
        if !self.on_trial {
            self.trail.truncate(task.depth as usize);
            self.trail.extend(task.step);
            self.elaborator.program.annotate(self.node(task.term).span, Annotation::Goal(task.goal));
            self.subterms[(task.term.0 - self.elaborator.extent.terms.start) as usize].visited = true;
        }
        Ok(match self.plan_under_convention(task, children)? {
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
            self.memo.insert((task.term, task.goal), core);
        }
        Ok(core)
    }
}
