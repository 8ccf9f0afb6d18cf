//! Unrolling: each use of a theorem becomes the finite term that the theorem's proof stands for at those arguments.
//!
//! It belongs to the normalizer because a `match` must see the first move of a proof that may have cuts.

mod options;
mod scope;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use self::options::{cases_in_order, index_of};
use self::scope::Scope;
use super::normalizer::{Normalizer, RewriteError};
use crate::graph::walk::deeper;
use crate::strategy::circuit::unwrapped;
use crate::strategy::{GameSubstitution, substituted};
use crate::trusted::budget::{Limit, Resource};
use crate::trusted::game::{GameError, GameId, Player, Shape, Value};
use crate::trusted::induction::{Goal, Reply, Schema, TheoremId};
use crate::trusted::kernel::{Combinator, Judgment, Kernel, Sequent, Term, TermId, rules};

/// A node of a proof is evaluated, stored and checked, which takes as long as this many steps.
const STEPS_PER_NODE: u64 = 32;

/// What is applied to some proofs.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Used {
    Theorem(TheoremId, Box<[Value]>),
    /// A lemma's body, with a game for each of its variables.
    Lemma(TermId, Vec<(GameId, GameId)>),
}

/// What has been unrolled under one list of hypotheses.
#[derive(Default)]
pub(super) struct Unrolled {
    hypotheses: Vec<Sequent>,
    terms: FxHashMap<TermId, TermId>,
    uses: FxHashMap<(Used, Vec<TermId>), TermId>,
}

impl Normalizer {
    /// A valid judgment's term with every instance unrolled, as the kernel has checked it. Its cuts stay.
    pub fn unroll(
        &mut self,
        kernel: &Kernel,
        (term, goal): Judgment,
        hypotheses: &[Sequent],
    ) -> Result<TermId, RewriteError> {
        if !kernel.terms().contents(term).instance {
            return Ok(term);
        }
        let mut memo = std::mem::take(&mut self.unrolled);
        if memo.hypotheses != hypotheses {
            memo = Unrolled { hypotheses: hypotheses.to_vec(), ..Unrolled::default() };
        }
        let unrolled = Unroller { kernel, normalizer: self, memo: &mut memo }.run(term).and_then(|unrolled| {
            kernel.check(unrolled, goal, hypotheses)?;
            Ok(unrolled)
        });
        match unrolled {
            // After a failure the memo may hold a `rec` node without a body, so it is not kept.
            Ok(_) => self.unrolled = memo,
            Err(RewriteError::Game(GameError::Limit(limit))) if !matches!(limit, Limit::Interrupted(_)) => {
                return Err(RewriteError::TooLargeToUnroll(limit));
            }
            Err(_) => {}
        }
        unrolled
    }

    /// Each use of a theorem or a lemma that has been unrolled under the last hypotheses, with what it has become.
    pub fn unrolled_uses(&self) -> impl Iterator<Item = (&Used, TermId)> {
        self.unrolled.uses.iter().map(|((used, _), &term)| (used, term))
    }

    /// What a part of the last term that was unrolled has become, if it has changed.
    pub fn unrolled_part(&self, term: TermId) -> Option<TermId> {
        self.unrolled.terms.get(&term).copied()
    }
}

/// Each task leaves one term on the stack of results, in place of those that it takes from there.
enum Task<'k> {
    Term(TermId),
    Schema(&'k Schema, Rc<Scope>, Sequent),
    /// Takes its subterms.
    Node(Term<()>),
    /// Takes this many proofs.
    Use(Used, usize),
    /// Takes the subject of a `match`, which proves `cross`.
    Branch {
        branches: &'k [Vec<Reply>; 2],
        cross: Sequent,
        scope: Rc<Scope>,
        goal: Sequent,
    },
    RememberTerm(TermId),
    RememberUse(Used, Vec<TermId>),
}

struct Unroller<'k, 'a> {
    kernel: &'k Kernel,
    normalizer: &'a mut Normalizer,
    memo: &'a mut Unrolled,
}

/// What one task gives: its result, or the tasks that give it, first to last.
enum Step<'k> {
    Done(TermId),
    Then(Vec<Task<'k>>),
}

impl<'k> Unroller<'k, '_> {
    fn run(&mut self, root: TermId) -> Result<TermId, RewriteError> {
        let (mut tasks, mut results) = (vec![Task::Term(root)], Vec::new());
        while let Some(task) = tasks.pop() {
            let mut take = |count: usize| results.split_off(results.len() - count);
            let step = match task {
                Task::Term(term) => self.term(term)?,
                Task::Schema(schema, scope, goal) => self.schema(schema, scope, goal)?,
                Task::Node(node) => {
                    Step::Done(self.kernel.terms().add(node.with_subterms(&take(node.subterms().len())))?)
                }
                Task::Use(used, count) => self.apply(used, take(count))?,
                Task::Branch { branches, cross, scope, goal } => {
                    self.branch((take(1)[0], cross), branches, &scope, goal)?
                }
                Task::RememberTerm(term) => Step::Done(*self.memo.terms.entry(term).or_insert(take(1)[0])),
                Task::RememberUse(used, proofs) => {
                    Step::Done(*self.memo.uses.entry((used, proofs)).or_insert(take(1)[0]))
                }
            };
            match step {
                Step::Done(term) => results.push(term),
                Step::Then(next) => tasks.extend(next.into_iter().rev()),
            }
        }
        Ok(results[0])
    }

    fn term(&mut self, term: TermId) -> Result<Step<'k>, RewriteError> {
        let terms = self.kernel.terms();
        self.kernel.budget().spend(Resource::Steps, 1)?;
        if !terms.contents(term).instance {
            return Ok(Step::Done(term));
        } else if let Some(&known) = self.memo.terms.get(&term) {
            return Ok(Step::Done(known));
        }
        let node = terms.get(term);
        let last = match node {
            &Term::Rec { sequent, .. } => return self.copy_rec(term, sequent).map(Step::Done),
            Term::Instance(instance, proofs) => {
                Task::Use(Used::Theorem(instance.theorem, instance.arguments.clone()), proofs.len())
            }
            _ => Task::Node(node.with_subterms(&vec![(); node.subterms().len()])),
        };
        let subterms = node.subterms().iter().map(|&subterm| Task::Term(subterm));
        Ok(Step::Then(subterms.chain([last, Task::RememberTerm(term)]).collect()))
    }

    fn copy_rec(&mut self, rec: TermId, sequent: Sequent) -> Result<TermId, RewriteError> {
        let terms = self.kernel.terms();
        let copy = terms.reserve_rec(sequent)?;
        self.memo.terms.insert(rec, copy);
        let body = deeper(|| self.run(terms.below(rec)[0]))?;
        terms.define(copy, body);
        // The first copy on a cycle is the last to get its body, and the whole cycle is checked then.
        if terms.unchecked_recs(&[copy]).is_some() {
            self.kernel.check_cycles_through_cuts(&[copy], &self.memo.hypotheses)?;
        }
        Ok(copy)
    }

    fn apply(&mut self, used: Used, proofs: Vec<TermId>) -> Result<Step<'k>, RewriteError> {
        let (kernel, key) = (self.kernel, (used, proofs));
        if let Some(&known) = self.memo.uses.get(&key) {
            return Ok(Step::Done(known));
        }
        let (used, proofs) = key;
        let mut tasks = match &used {
            Used::Theorem(theorem, arguments) => {
                let statement = kernel.statement(*theorem);
                let proved = kernel.general_theorem(*theorem);
                let proof =
                    proved.ok_or(RewriteError::Internal("a theorem without a proof was to be unrolled"))?.proof();
                let values = kernel.games().bind(&statement.parameters, arguments)?;
                let scope = Scope { values, proofs: proofs.clone() };
                let sequent = scope.sequent(kernel, &statement.conclusion)?;
                vec![Task::Schema(proof, Rc::new(scope), sequent), Task::Node(Term::Stated { sequent, body: () })]
            }
            Used::Lemma(body, games) => vec![Task::Term(self.lemma_at(*body, games, &proofs)?)],
        };
        tasks.push(Task::RememberUse(used, proofs));
        Ok(Step::Then(tasks))
    }

    fn lemma_at(&self, body: TermId, games: &[(GameId, GameId)], proofs: &[TermId]) -> Result<TermId, RewriteError> {
        if games.is_empty() && proofs.is_empty() {
            return Ok(body);
        }
        let (variables, games): (Vec<GameId>, Vec<GameId>) = games.iter().copied().unzip();
        let games = GameSubstitution::new(&variables, &games);
        let term = substituted(self.kernel, body, games, proofs, &Default::default())?;
        if proofs.iter().all(|&proof| !self.kernel.terms().contents(proof).unchecked_rec) {
            self.kernel.check_cycles_through_cuts(&[term], &self.memo.hypotheses)?;
        }
        Ok(term)
    }

    fn schema(&mut self, schema: &'k Schema, scope: Rc<Scope>, goal: Sequent) -> Result<Step<'k>, RewriteError> {
        let (kernel, games) = (self.kernel, self.kernel.games());
        kernel.budget().spend(Resource::Steps, STEPS_PER_NODE)?;
        let game = |shape: &Shape| scope.game(kernel, shape);
        let here = |schema: &'k Schema, goal| Task::Schema(schema, scope.clone(), goal);
        let combinator =
            |combinator: Combinator, arity| Task::Node(Term::Combinator(combinator.into(), vec![(); arity].into()));
        Ok(Step::Then(match schema {
            Schema::Identity => return Ok(Step::Done(TermId::IDENTITY)),
            Schema::Hypothesis(index) => return Ok(Step::Done(scope.proofs[*index])),
            &Schema::Move { owner, ref option, index, ref body } => {
                let (index, option) = index_of(games, goal.left_moves_in(owner), owner, game(option)?, index)?;
                let after = rules::after_left_moves(goal, owner, option);
                vec![here(body, after), Task::Node(Term::Move { owner, index, body: () })]
            }
            Schema::Dituple(replies) => self.dituple(replies, &scope, goal)?,
            Schema::Cut { middle, kinds, halves } => {
                let middle = game(middle)?;
                vec![
                    here(&halves[0], Sequent { kind: kinds[0], target: middle, ..goal }),
                    here(&halves[1], Sequent { kind: kinds[1], source: middle, ..goal }),
                    Task::Node(Term::Cut { middle, halves: [(); 2] }),
                ]
            }
            Schema::Sum(operands) => {
                let [f, g] = [scope.sequent(kernel, &operands[0].1)?, scope.sequent(kernel, &operands[1].1)?];
                vec![here(&operands[0].0, f), here(&operands[1].0, g), combinator(Combinator::Sum([f, g]), 2)]
            }
            Schema::Negative(body) => vec![here(body, goal.negative(games)?), combinator(Combinator::Negative, 1)],
            Schema::Swap(g, h) => vec![combinator(Combinator::Swap(game(g)?, game(h)?), 0)],
            Schema::Unit(g) => vec![combinator(Combinator::Unit(game(g)?), 0)],
            Schema::Counit(g) => vec![combinator(Combinator::Counit(game(g)?), 0)],
            Schema::If(condition, branches) => {
                vec![here(&branches[usize::from(!scope.holds(kernel, condition)?)], goal)]
            }
            Schema::Choose(variables, condition, body) => {
                vec![Task::Schema(body, Rc::new(scope.with_least(kernel, variables, condition)?), goal)]
            }
            Schema::Match { subject, cross, branches } => {
                let cross = scope.sequent(kernel, cross)?;
                vec![here(subject, cross), Task::Branch { branches, cross, scope: scope.clone(), goal }]
            }
            Schema::Impossible => return Err(RewriteError::Internal("unrolling reached a case that cannot occur")),
            Schema::Theorem { theorem, arguments, proofs } => {
                let statement = kernel.statement(*theorem);
                let arguments = games.evaluate_arguments(arguments, &mut scope.values.clone())?;
                let at_use = Scope { values: games.bind(&statement.parameters, &arguments)?, proofs: Vec::new() };
                let proof = |(proof, goal): (&'k Schema, &Goal)| Ok(here(proof, at_use.sequent(kernel, goal)?));
                let used = Task::Use(Used::Theorem(*theorem, arguments.into()), proofs.len());
                proofs
                    .iter()
                    .zip(&statement.hypotheses)
                    .map(proof)
                    .chain([Ok(used)])
                    .collect::<Result<_, GameError>>()?
            }
            Schema::Lemma { lemma, games: given, proofs } => {
                let variables: Vec<GameId> = given.iter().map(|entry| entry.0).collect();
                let values = given.iter().map(|entry| game(&entry.1)).collect::<Result<Vec<_>, _>>()?;
                let mut at_use = GameSubstitution::new(&variables, &values);
                let proof = |(proof, &goal): (&'k Schema, &Sequent)| Ok(here(proof, at_use.sequent(games, goal)?));
                let used =
                    Task::Use(Used::Lemma(lemma.term(), variables.into_iter().zip(values).collect()), proofs.len());
                proofs.iter().zip(lemma.hypotheses()).map(proof).chain([Ok(used)]).collect::<Result<_, GameError>>()?
            }
        }))
    }

    fn dituple(
        &self,
        replies: &'k [Vec<Reply>; 2],
        scope: &Scope,
        goal: Sequent,
    ) -> Result<Vec<Task<'k>>, RewriteError> {
        let (mut tasks, mut split) = (Vec::new(), 0);
        for (owner, replies) in Player::BOTH.into_iter().zip(replies) {
            split = tasks.len() as u32;
            for case in cases_in_order(self.kernel.games(), goal.right_moves_in(owner), owner, replies, scope)? {
                let after = rules::after_right_moves(goal, owner, case.option);
                tasks.push(Task::Schema(case.body, Rc::new(case.scope), after));
            }
        }
        tasks.push(Task::Node(Term::Dituple { split, replies: vec![(); tasks.len()].into() }));
        Ok(tasks)
    }

    /// The branch of a `match` for the first move of its subject.
    fn branch(
        &mut self,
        (subject, cross): Judgment,
        branches: &'k [Vec<Reply>; 2],
        scope: &Scope,
        goal: Sequent,
    ) -> Result<Step<'k>, RewriteError> {
        let (kernel, terms) = (self.kernel, self.kernel.terms());
        if terms.contents(subject).unchecked_rec {
            return Err(RewriteError::NoFirstMove(cross));
        }
        let normal = self.normalizer.normalize(kernel, subject, cross, &self.memo.hypotheses)?;
        let &Term::Move { owner, index, body } = terms.get(unwrapped(kernel, (normal, cross)).0) else {
            if terms.contents(normal).hole {
                return Ok(Step::Done(terms.add(Term::Hole { name: "?".into(), sequent: goal })?));
            }
            return Err(RewriteError::NoFirstMove(cross));
        };
        let branches = &branches[owner as usize];
        let mut cases = cases_in_order(kernel.games(), cross.left_moves_in(owner), owner, branches, scope)?;
        let mut case = cases.swap_remove(index as usize);
        case.scope.proofs.push(body);
        Ok(Step::Then(vec![Task::Schema(case.body, Rc::new(case.scope), goal)]))
    }
}
