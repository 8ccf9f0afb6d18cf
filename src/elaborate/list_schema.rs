//! Has the kernel check a lemma with lists for all lengths at once, as it checks a theorem.
//!
//! A list `L..` is the clause `x for x in left(L)` of a game variable L. The schema is read off the lemma's term with
//! two elements in each list, where a whole list can be told from the one element that is in hand.

use std::rc::Rc;

use super::theorems::at_goal;
use crate::environment::{Proof, bare_atoms};
use crate::solve::schemas::route;
use crate::strategy::terms::subgoals;
use crate::trusted::arithmetic::{Formula, Variable};
use crate::trusted::budget::{Limit, Resource};
use crate::trusted::game::{Argument, Clause, Convention, Form, GameError, GameId, Parameter, Player, Qualifier};
use crate::trusted::game::{Shape, Sort, Undefined};
use crate::trusted::induction::{Facts, Goal, Reply, Schema, SchemaError, Statement, Substitution, TheoremId};
use crate::trusted::kernel::{Combinator, Judgment, Kernel, Sequent, Term};

/// A term is a graph and a schema is a tree, so a small lemma may have a huge one.
const MOST_STEPS: u64 = 2_000_000;

/// What has no schema: a loopy game, or a proof that uses itself.
const NO_SCHEMA: GameError = GameError::Undefined(Undefined::LoopOrAtom);

/// The variable that each element in hand stands for. A later entry hides an earlier one.
type InHand = [(GameId, Variable)];

struct List {
    elements: [GameId; 2],
    holder: Variable,
}

struct Reader<'a> {
    kernel: &'a Kernel,
    hypotheses: Vec<Sequent>,
    lists: Vec<List>,
    /// The lemma's other variables, and the atoms that it speaks of.
    variables: Vec<(GameId, Variable)>,
    /// The lemma's hypotheses, and then the assumptions that it uses.
    assumed: Vec<Goal>,
}

/// The theorem that `at_two` is an instance of, if the kernel proves it. That lemma has two elements in each list.
pub fn for_all_lengths(kernel: &Kernel, at_two: &Proof) -> Result<Option<TheoremId>, Limit> {
    // The steps of a proof are the same under every convention, and the provisos are checked at each use.
    let convention = kernel.games().convention();
    kernel.adopt(Convention::Normal);
    let (proved, _) = kernel.budget().capped(MOST_STEPS, || prove(kernel, at_two));
    kernel.adopt(convention);
    match proved {
        Err(SchemaError::Game(GameError::Limit(stop @ Limit::Interrupted(_)))) => Err(stop),
        proved => Ok(proved.ok()),
    }
}

fn prove(kernel: &Kernel, at_two: &Proof) -> Result<TheoremId, SchemaError> {
    let games = kernel.games();
    let elements: Vec<GameId> = at_two.variables.iter().copied().filter(|&variable| games.has_list(variable)).collect();
    let list = |pair: &[GameId]| List { elements: [pair[0], pair[1]], holder: games.fresh_variable(&"L".into()) };
    let lists = elements.chunks_exact(2).map(list).collect();
    let mut reader =
        Reader { kernel, hypotheses: at_two.hypothesis_sequents(), lists, variables: Vec::new(), assumed: Vec::new() };
    for hypothesis in at_two.hypothesis_sequents() {
        let goal = reader.goal(hypothesis, &[])?;
        reader.assumed.push(goal);
    }
    let sequent = at_two.statement.sequent;
    let conclusion = reader.goal(sequent, &[])?;
    let schema = reader.schema((at_two.term.ok_or(NO_SCHEMA)?, sequent), &conclusion, &[])?;
    let variables =
        reader.lists.into_iter().map(|list| list.holder).chain(reader.variables.into_iter().map(|entry| entry.1));
    let theorem = kernel.declare_theorem(Statement {
        name: "a lemma with lists".into(),
        parameters: variables.map(|variable| Parameter { variable, sort: Sort::Game }).collect(),
        condition: Formula::constant(true),
        hypotheses: reader.assumed,
        conclusion,
    });
    kernel.prove_theorems(&[(theorem, schema, Vec::new())]).map(|()| theorem)
}

fn holding(in_hand: &InHand, element: GameId, variable: &Variable) -> Vec<(GameId, Variable)> {
    in_hand.iter().cloned().chain([(element, variable.clone())]).collect()
}

impl Reader<'_> {
    fn goal(&mut self, Sequent { kind, source, target }: Sequent, in_hand: &InHand) -> Result<Goal, GameError> {
        Ok(Goal { kind, source: self.shape(source, in_hand)?, target: self.shape(target, in_hand)? })
    }

    fn shape(&mut self, game: GameId, in_hand: &InHand) -> Result<Shape, GameError> {
        let games = self.kernel.games();
        games.budget().spend(Resource::Steps, 1)?;
        games.budget().nested(|| match games.form(game) {
            _ if !games.has_atom(game) => games.shape_of(game, &[]),
            Form::Variable { is_list_element: true, .. } => {
                Ok(Shape::Variable(in_hand.iter().rfind(|entry| entry.0 == game).ok_or(NO_SCHEMA)?.1.clone()))
            }
            Form::Variable { name, .. } | Form::Atom(name) => {
                if let Some((_, known)) = self.variables.iter().find(|entry| entry.0 == game) {
                    return Ok(Shape::Variable(known.clone()));
                }
                let variable = games.fresh_variable(name);
                self.variables.push((game, variable.clone()));
                Ok(Shape::Variable(variable))
            }
            Form::Sum(parts) => {
                Ok(Shape::sum(&parts.iter().map(|&part| self.shape(part, in_hand)).collect::<Result<Vec<_>, _>>()?))
            }
            &Form::Negative(inner) => games.negated(&self.shape(inner, in_hand)?),
            Form::Braces([left, right]) => {
                Ok(Shape::Braces(Rc::new([self.clauses(left, in_hand)?, self.clauses(right, in_hand)?])))
            }
            _ => Err(NO_SCHEMA),
        })
    }

    /// Two options in a row that differ as the two elements of a list do are one clause.
    fn clauses(&mut self, mut options: &[GameId], in_hand: &InHand) -> Result<Vec<Clause>, GameError> {
        let games = self.kernel.games();
        let mut clauses = Vec::new();
        while let [first, rest @ ..] = options {
            let holds = |option: &GameId, element: GameId| bare_atoms(games, option).any(|atom| atom == element);
            let is_listed = |list: &&List| {
                holds(first, list.elements[0]) && rest.first().is_some_and(|next| holds(next, list.elements[1]))
            };
            options = rest;
            clauses.push(match self.lists.iter().find(is_listed).map(|list| (list.elements, list.holder.clone())) {
                None => Clause::plain(self.shape(*first, in_hand)?),
                Some((elements, holder)) => {
                    let each = games.fresh_variable(&"x".into());
                    let option = self.shape(*first, &holding(in_hand, elements[0], &each))?;
                    let second = self.shape(rest[0], &holding(in_hand, elements[1], &each))?;
                    if games.same_shapes(&option, &second)?.as_constant() != Some(true) {
                        return Err(NO_SCHEMA);
                    }
                    options = &rest[1..];
                    Clause { qualifiers: vec![Qualifier::Options(each, Player::Left, Shape::Variable(holder))], option }
                }
            });
        }
        Ok(clauses)
    }

    /// The variable of a clause that goes through a list, and that list's elements.
    fn list_of<'c>(&self, clause: &'c Clause) -> Result<Option<(&'c Variable, [GameId; 2])>, GameError> {
        match &clause.qualifiers[..] {
            [] => Ok(None),
            [Qualifier::Options(each, _, Shape::Variable(holder))] => {
                Ok(Some((each, self.lists.iter().find(|list| list.holder == *holder).ok_or(NO_SCHEMA)?.elements)))
            }
            _ => Err(NO_SCHEMA),
        }
    }

    fn schema(
        &mut self,
        judgment @ (term, sequent): Judgment,
        goal: &Goal,
        in_hand: &InHand,
    ) -> Result<Schema, GameError> {
        let (kernel, games) = (self.kernel, self.kernel.games());
        games.budget().spend(Resource::Steps, 1)?;
        let contents = kernel.terms().contents(term);
        if !sequent.has_atom(games) && !contents.hypothesis {
            let lemma = kernel.prove(term, sequent, &[]).ok().flatten().ok_or(NO_SCHEMA)?;
            return Ok(Schema::Lemma { lemma: Rc::new(lemma), games: Vec::new(), proofs: Vec::new() });
        }
        let below = subgoals(kernel, judgment, &self.hypotheses)?;
        games.budget().nested(|| match *kernel.terms().get(term) {
            Term::Identity => Ok(Schema::Identity),
            Term::Hypothesis { index, .. } => Ok(Schema::Hypothesis(index as usize)),
            Term::Assumption { sequent, .. } => {
                let assumed = self.goal(sequent, &[])?;
                self.assumed.push(assumed);
                Ok(Schema::Hypothesis(self.assumed.len() - 1))
            }
            Term::Move { owner, index, .. } => self.first_move(owner, index as usize, below[0], goal, in_hand),
            Term::Dituple { split, .. } => self.dituple(below.split_at(split as usize).into(), false, goal, in_hand),
            Term::Stated { sequent, .. } => {
                let stated = self.goal(sequent, in_hand)?;
                Ok(at_goal(self.schema(below[0], &stated, in_hand)?, &stated, goal))
            }
            Term::Cut { middle, .. } => {
                let (middle, kinds) = (self.shape(middle, in_hand)?, [below[0].1.kind, below[1].1.kind]);
                let first = Goal { kind: kinds[0], source: goal.source.clone(), target: middle.clone() };
                let second = Goal { kind: kinds[1], source: middle.clone(), target: goal.target.clone() };
                let halves =
                    Rc::new([self.schema(below[0], &first, in_hand)?, self.schema(below[1], &second, in_hand)?]);
                Ok(Schema::Cut { middle, kinds, halves })
            }
            Term::Combinator(ref combinator, _) => self.combinator(**combinator, &below, goal, in_hand),
            Term::Rec { .. } | Term::Hole { .. } | Term::Instance(..) => Err(NO_SCHEMA),
        })
    }

    fn combinator(
        &mut self,
        combinator: Combinator,
        below: &[Judgment],
        goal: &Goal,
        in_hand: &InHand,
    ) -> Result<Schema, GameError> {
        let games = self.kernel.games();
        Ok(match combinator {
            Combinator::Sum([f, g]) => {
                let (f, g) = (self.goal(f, in_hand)?, self.goal(g, in_hand)?);
                Schema::Sum(Rc::new([
                    (self.schema(below[0], &f, in_hand)?, f),
                    (self.schema(below[1], &g, in_hand)?, g),
                ]))
            }
            Combinator::Negative => {
                let premise = Goal {
                    kind: goal.kind,
                    source: games.negated(&goal.target)?,
                    target: games.negated(&goal.source)?,
                };
                Schema::Negative(Rc::new(self.schema(below[0], &premise, in_hand)?))
            }
            Combinator::Diproduct { split } => {
                self.dituple(below.split_at(split as usize).into(), true, goal, in_hand)?
            }
            Combinator::Swap(g, h) => Schema::Swap(self.shape(g, in_hand)?, self.shape(h, in_hand)?),
            Combinator::Unit(g) => Schema::Unit(self.shape(g, in_hand)?),
            Combinator::Counit(g) => Schema::Counit(self.shape(g, in_hand)?),
            Combinator::Regroup(..) => route(self.kernel, &Facts::default(), goal, None)?.ok_or(NO_SCHEMA)?,
            Combinator::Dissect(..) => return Err(NO_SCHEMA),
        })
    }

    fn first_move(
        &mut self,
        owner: Player,
        index: usize,
        rest: Judgment,
        goal: &Goal,
        in_hand: &InHand,
    ) -> Result<Schema, GameError> {
        let games = self.kernel.games();
        // An element that is not in hand is no option that can be named.
        let mut options: Vec<Option<Shape>> = Vec::new();
        for clause in games.simple_clauses(goal.left_moves_in(owner), owner)? {
            let Some((each, elements)) = self.list_of(&clause)? else {
                options.push(Some(clause.option));
                continue;
            };
            for element in elements {
                let given = self.shape(element, in_hand).ok().map(Argument::Game);
                options.push(
                    given
                        .map(|given| Substitution::partial(games).with(each, given).shape(&clause.option))
                        .transpose()?,
                );
            }
        }
        let option = options.into_iter().nth(index).flatten().ok_or(NO_SCHEMA)?;
        let body = Rc::new(self.schema(rest, &goal.after_left_moves(owner, option.clone()), in_hand)?);
        Ok(Schema::Move { owner, option, index: None, body })
    }

    /// In a diproduct each reply begins with the move at the same place in the other game.
    fn dituple(
        &mut self,
        below: [&[Judgment]; 2],
        is_diproduct: bool,
        goal: &Goal,
        in_hand: &InHand,
    ) -> Result<Schema, GameError> {
        let mut replies: [Vec<Reply>; 2] = Default::default();
        for (owner, below) in Player::BOTH.into_iter().zip(below) {
            let mut next = 0;
            for clause in self.kernel.games().simple_clauses(goal.right_moves_in(owner), owner)? {
                let (mut place, mut in_hand) = (next, in_hand.to_vec());
                next += 1;
                // The reply to an element that is not in hand already is the one that treats it as a stranger.
                if let Some((each, elements)) = self.list_of(&clause)? {
                    let latest = |element: GameId| in_hand.iter().rposition(|entry| entry.0 == element);
                    let which = usize::from(latest(elements[0]) > latest(elements[1]));
                    in_hand.push((elements[which], each.clone()));
                    (place, next) = (place + which, next + 1);
                }
                let (reply, after) =
                    (*below.get(place).ok_or(NO_SCHEMA)?, goal.after_right_moves(owner, clause.option.clone()));
                let body = match is_diproduct {
                    true => self.first_move(owner, place, reply, &after, &in_hand)?,
                    false => self.schema(reply, &after, &in_hand)?,
                };
                replies[owner as usize].push(Reply { clause, body });
            }
        }
        Ok(Schema::Dituple(replies))
    }
}
