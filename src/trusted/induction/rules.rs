//! The rules of the logic at a goal with variables. Each takes a conclusion and gives its premises, or refuses.

use super::{Facts, Goal, Reply, Schema, SchemaError, Substitution, TheoremId};
use crate::trusted::arithmetic::{Formula, Variable};
use crate::trusted::budget::{DEEPEST, Limit, Resource};
use crate::trusted::game::{Argument, GameId, Player, Shape, Sort};
use crate::trusted::kernel::{Condition, Grounds, Kernel, Kind, Sequent, Theorem, rules::joint_kind};

/// What is in scope at one place of a proof.
#[derive(Clone)]
pub(super) struct Place<'a> {
    /// From the proof's variables to the kernel's.
    pub substitution: Substitution<'a>,
    pub facts: Facts,
    pub hypotheses: Vec<Goal>,
}

pub(super) struct Checker<'a, 'g> {
    pub kernel: &'a Kernel,
    pub grounds: &'g mut Grounds,
    /// Each use of a theorem that is not proved yet, with what is known there.
    pub pending_uses: Vec<(Facts, TheoremId, Vec<Argument>)>,
}

type Premises<'a, 's> = Result<Vec<(Place<'a>, &'s Schema, Goal)>, SchemaError>;

fn expect_kind(goal: &Goal, kind: Kind) -> Result<(), SchemaError> {
    if goal.kind == kind { Ok(()) } else { Err(SchemaError::WrongKind) }
}

impl<'a> Checker<'a, '_> {
    pub fn check(&mut self, place: Place<'a>, proof: &Schema, goal: Goal) -> Result<(), SchemaError> {
        let mut pending = vec![(place, proof, goal)];
        while let Some((place, schema, goal)) = pending.pop() {
            self.pay_for(&place)?;
            pending.extend(self.premises(&place, schema, &goal)?);
        }
        Ok(())
    }

    /// Each step copies its place.
    fn pay_for(&self, place: &Place) -> Result<(), Limit> {
        self.kernel.budget().spend(Resource::Steps, 1 + place.facts.count() + place.hypotheses.len() as u64)?;
        place.substitution.pay_for_entries()
    }

    fn premises<'s>(&mut self, place: &Place<'a>, schema: &'s Schema, goal: &Goal) -> Premises<'a, 's> {
        let (kernel, games) = (self.kernel, self.kernel.games());
        let here = |schema: &'s Schema, goal: Goal| (place.clone(), schema, goal);
        let axiom = |proved: &Goal| self.convert(place, proved, goal).map(|()| Vec::new());
        match schema {
            Schema::Identity => axiom(&Goal::arrow(goal.source.clone(), goal.source.clone())),
            Schema::Move { owner, option, body, .. } => {
                expect_kind(goal, Kind::Cross)?;
                let option = self.shape(place, option)?;
                let is_option = games.is_option(&place.facts, goal.left_moves_in(*owner), *owner, &option)?;
                kernel.require(&place.facts, &is_option, SchemaError::NotAnOption)?;
                Ok(vec![here(body, goal.after_left_moves(*owner, option))])
            }
            Schema::Dituple(replies) => {
                expect_kind(goal, Kind::Arrow)?;
                let mut premises = Vec::new();
                for (owner, replies) in Player::BOTH.into_iter().zip(replies) {
                    for (inner, body, option) in self.cases(place, goal.right_moves_in(owner), owner, replies)? {
                        premises.push((inner, body, goal.after_right_moves(owner, option)));
                    }
                }
                Ok(premises)
            }
            Schema::Cut { middle, kinds, halves } => {
                expect_kind(goal, joint_kind(*kinds).map_err(|_| SchemaError::WrongKind)?)?;
                let middle = self.shape(place, middle)?;
                Ok(vec![
                    here(&halves[0], Goal { kind: kinds[0], source: goal.source.clone(), target: middle.clone() }),
                    here(&halves[1], Goal { kind: kinds[1], source: middle, target: goal.target.clone() }),
                ])
            }
            Schema::Sum(operands) => {
                let (f, g) = (self.goal(place, &operands[0].1)?, self.goal(place, &operands[1].1)?);
                let kind = joint_kind([f.kind, g.kind]).map_err(|_| SchemaError::WrongKind)?;
                let (source, target) = (Shape::sum([&f.source, &g.source]), Shape::sum([&f.target, &g.target]));
                self.convert(place, &Goal { kind, source, target }, goal)?;
                Ok(vec![here(&operands[0].0, f), here(&operands[1].0, g)])
            }
            Schema::Negative(body) => {
                let (source, target) = (games.negated(&goal.target)?, games.negated(&goal.source)?);
                Ok(vec![here(body, Goal { kind: goal.kind, source, target })])
            }
            Schema::Swap(g, h) => {
                let (g, h) = (self.shape(place, g)?, self.shape(place, h)?);
                axiom(&Goal::arrow(Shape::sum([&g, &h]), Shape::sum([&h, &g])))
            }
            Schema::Unit(g) => {
                let g = self.shape(place, g)?;
                axiom(&Goal::arrow(Shape::ZERO, Shape::sum([&g, &games.negated(&g)?])))
            }
            Schema::Counit(g) => {
                let g = self.shape(place, g)?;
                axiom(&Goal::arrow(Shape::sum([&games.negated(&g)?, &g]), Shape::ZERO))
            }
            Schema::Hypothesis(index) => axiom(place.hypotheses.get(*index).ok_or(SchemaError::NotAccepted)?),
            Schema::If(condition, branches) => {
                let condition = place.substitution.formula(condition)?;
                kernel.require_defined(&place.facts, &condition.defined())?;
                let knowing = |fact| Place { facts: place.facts.and(fact), ..place.clone() };
                let (then, otherwise) = (knowing(condition.clone()), knowing(condition.negated()));
                Ok(vec![(then, &branches[0], goal.clone()), (otherwise, &branches[1], goal.clone())])
            }
            Schema::Choose(variables, condition, body) => {
                Ok(vec![(self.choose(place, variables, condition)?, body, goal.clone())])
            }
            Schema::Match { subject, cross, branches } => {
                let cross = self.goal(place, cross)?;
                expect_kind(&cross, Kind::Cross)?;
                let mut premises = vec![here(subject, cross.clone())];
                for (owner, branches) in Player::BOTH.into_iter().zip(branches) {
                    for (mut inner, body, option) in self.cases(place, cross.left_moves_in(owner), owner, branches)? {
                        inner.hypotheses.push(cross.after_left_moves(owner, option));
                        premises.push((inner, body, goal.clone()));
                    }
                }
                Ok(premises)
            }
            Schema::Impossible => {
                kernel.require(&place.facts, &Formula::constant(false), SchemaError::Reachable).map(|()| Vec::new())
            }
            Schema::Theorem { theorem, arguments, proofs } => {
                let (hypotheses, conclusion) = self.theorem(place, *theorem, arguments)?;
                self.apply(place, (hypotheses, conclusion), proofs, goal)
            }
            Schema::Lemma { lemma, games, proofs } => {
                let (hypotheses, conclusion) = self.lemma(place, lemma, games)?;
                self.apply(place, (hypotheses, conclusion), proofs, goal)
            }
        }
    }

    /// A shape that the proof gives, in the kernel's variables.
    fn shape(&self, place: &Place, shape: &Shape) -> Result<Shape, SchemaError> {
        let shape = place.substitution.shape(shape)?;
        self.kernel.check_shape(&place.facts, &shape)?;
        Ok(shape)
    }

    fn goal(&self, place: &Place, goal: &Goal) -> Result<Goal, SchemaError> {
        Ok(Goal { kind: goal.kind, source: self.shape(place, &goal.source)?, target: self.shape(place, &goal.target)? })
    }

    /// What proves `proved` proves `goal`, if they are the same sequent here.
    fn convert(&self, place: &Place, proved: &Goal, goal: &Goal) -> Result<(), SchemaError> {
        expect_kind(goal, proved.kind)?;
        for (a, b) in [(&proved.source, &goal.source), (&proved.target, &goal.target)] {
            self.kernel.require(&place.facts, &self.kernel.games().same_shapes(a, b)?, SchemaError::Differ)?;
        }
        Ok(())
    }

    /// For each of `owner`'s clauses in `game`: the place inside it, its reply, and its option.
    fn cases<'s>(
        &self,
        place: &Place<'a>,
        game: &Shape,
        owner: Player,
        replies: &'s [Reply],
    ) -> Result<Vec<(Place<'a>, &'s Schema, Shape)>, SchemaError> {
        let games = self.kernel.games();
        let clauses = games.simple_clauses(game, owner)?;
        if clauses.len() != replies.len() {
            return Err(SchemaError::WrongClauses);
        }
        let mut cases = Vec::new();
        for (clause, reply) in clauses.iter().zip(replies) {
            self.pay_for(place)?;
            let mut inner = place.clone();
            let answered = inner.substitution.enter(&reply.clause.qualifiers, &reply.clause.option)?;
            self.kernel.check_shape(&place.facts, &Shape::Braces([vec![answered.clone()], Vec::new()].into()))?;
            self.kernel.require(&place.facts, &games.same_clauses(clause, &answered)?, SchemaError::WrongClauses)?;
            inner.facts = place.facts.within(&answered.qualifiers);
            cases.push((inner, &reply.body, answered.option));
        }
        Ok(cases)
    }

    fn choose(&self, place: &Place<'a>, variables: &[Variable], condition: &Formula) -> Result<Place<'a>, SchemaError> {
        if variables.len() > DEEPEST as usize {
            return Err(Limit::TooDeep.into());
        }
        let mut inner = place.clone();
        let fresh: Vec<_> =
            variables.iter().map(|variable| inner.substitution.rename(variable, Sort::Number)).collect();
        let condition = inner.substitution.formula(condition)?;
        self.kernel.require_defined(&place.facts, &condition.defined())?;
        let exists = fresh.iter().rfold(condition.clone(), |body, chosen| Formula::exists(&chosen.variable, body));
        self.kernel.require(&place.facts, &exists, SchemaError::NothingToChoose)?;
        inner.facts = place.facts.and(condition);
        Ok(inner)
    }

    /// The hypotheses and the conclusion of a theorem at these arguments.
    fn theorem(
        &mut self,
        place: &Place,
        id: TheoremId,
        arguments: &[Argument],
    ) -> Result<(Vec<Goal>, Goal), SchemaError> {
        let (kernel, statement) = (self.kernel, self.kernel.statement(id));
        let arguments = place.substitution.arguments(arguments)?;
        arguments.iter().try_for_each(|argument| kernel.check_argument(&place.facts, argument))?;
        let used = Substitution::of(kernel.games(), &statement.parameters, &arguments)?.statement(statement)?;
        kernel.require(&place.facts, &used.condition, SchemaError::ConditionFails)?;
        match kernel.general_theorem(id) {
            Some(proved) => self.grounds.add(&proved.grounds),
            None => self.pending_uses.push((place.facts.clone(), id, arguments)),
        }
        Ok((used.hypotheses, used.conclusion))
    }

    /// The same for a lemma. No shape has a loop, which is the only side condition that normal play has.
    fn lemma(
        &mut self,
        place: &Place,
        lemma: &Theorem,
        given: &[(GameId, Shape)],
    ) -> Result<(Vec<Goal>, Goal), SchemaError> {
        let games = self.kernel.games();
        let are_met = lemma
            .conditions()
            .iter()
            .all(|&condition| matches!(condition, Condition::NoLoops(game) if !games.has_loops(game)));
        if !are_met || !self.kernel.vouches_for(lemma, lemma.sequent(), lemma.hypotheses()) {
            return Err(SchemaError::NotAccepted);
        }
        self.grounds.add(lemma.grounds());
        let own = |(variable, shape): &(GameId, Shape)| Ok((*variable, self.shape(place, shape)?));
        let given = given.iter().map(own).collect::<Result<Vec<_>, SchemaError>>()?;
        let goal = |&Sequent { kind, source, target }: &Sequent| {
            let goal = Goal { kind, source: games.shape_of(source, &given)?, target: games.shape_of(target, &given)? };
            Substitution::partial(games).goal(&goal)
        };
        Ok((lemma.hypotheses().iter().map(goal).collect::<Result<_, _>>()?, goal(&lemma.sequent())?))
    }

    fn apply<'s>(
        &self,
        place: &Place<'a>,
        (hypotheses, conclusion): (Vec<Goal>, Goal),
        proofs: &'s [Schema],
        goal: &Goal,
    ) -> Premises<'a, 's> {
        if proofs.len() != hypotheses.len() {
            return Err(SchemaError::NotAccepted);
        }
        self.convert(place, &conclusion, goal)?;
        proofs.iter().try_for_each(|_| self.pay_for(place))?;
        Ok(proofs.iter().zip(hypotheses).map(|(proof, goal)| (place.clone(), proof, goal)).collect())
    }
}
