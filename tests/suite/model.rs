//! A second, naive account of games and strategies as plain trees. It shares no code with the product.

use std::fmt;
use std::rc::Rc;

use fastrand::Rng;

#[derive(Clone, Debug, PartialEq)]
pub struct Game(Rc<(Vec<Game>, Vec<Game>)>);

impl Game {
    pub fn new(left: Vec<Game>, right: Vec<Game>) -> Game {
        Game(Rc::new((left, right)))
    }

    pub fn zero() -> Game {
        Game::new(vec![], vec![])
    }

    pub fn left(&self) -> &[Game] {
        &self.0.0
    }

    pub fn right(&self) -> &[Game] {
        &self.0.1
    }

    pub fn random(rng: &mut Rng, depth: u32) -> Game {
        let mut side = || {
            let count = if depth == 0 { 0 } else { rng.usize(0..=2) };
            let option = |_| {
                let shallower = depth - 1 - u32::from(depth > 1 && rng.bool());
                Game::random(rng, shallower)
            };
            (0..count).map(option).collect()
        };
        Game::new(side(), side())
    }

    pub fn negative(&self) -> Game {
        Game::new(self.right().iter().map(Game::negative).collect(), self.left().iter().map(Game::negative).collect())
    }

    pub fn plus(&self, other: &Game) -> Game {
        let side = |of: fn(&Game) -> &[Game]| {
            of(self).iter().map(|g| g.plus(other)).chain(of(other).iter().map(|h| self.plus(h))).collect()
        };
        Game::new(side(Game::left), side(Game::right))
    }

    /// Conway's order.
    pub fn at_most(&self, other: &Game) -> bool {
        !self.left().iter().any(|g| other.at_most(g)) && !other.right().iter().any(|h| h.at_most(self))
    }

    /// A random game in which both players can move wherever one can.
    pub fn random_all_small(rng: &mut Rng, depth: u32) -> Game {
        if depth == 0 || rng.u32(0..5) == 0 {
            return Game::zero();
        }
        let mut side = || (0..rng.usize(1..=2)).map(|_| Game::random_all_small(rng, depth - 1)).collect();
        Game::new(side(), side())
    }

    /// A random game that is at least this one, and often close to it.
    pub fn random_above(&self, rng: &mut Rng) -> Game {
        loop {
            let mut candidate = Game::random(rng, 3);
            if rng.bool() {
                let mut left = [self.left(), candidate.left()].concat();
                let mut right = self.right().to_vec();
                rng.shuffle(&mut left);
                rng.shuffle(&mut right);
                left.truncate(3);
                candidate = Game::new(left, right);
            }
            if self.at_most(&candidate) {
                return candidate;
            }
        }
    }
}

fn commas<T: fmt::Display>(items: &[T]) -> String {
    items.iter().map(T::to_string).collect::<Vec<_>>().join(",")
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{{{}|{}}}", commas(self.left()), commas(self.right()))
    }
}

#[derive(Clone, Debug)]
pub struct Goal {
    pub cross: bool,
    pub source: Game,
    pub target: Game,
}

impl Goal {
    pub fn new(cross: bool, source: &Game, target: &Game) -> Goal {
        Goal { cross, source: source.clone(), target: target.clone() }
    }

    pub fn holds(&self) -> bool {
        if self.cross { !self.target.at_most(&self.source) } else { self.source.at_most(&self.target) }
    }

    /// The positions after each of Right's moves: in the source, and in the target.
    fn after_right(&self) -> [Vec<Goal>; 2] {
        [
            self.source.left().iter().map(|g| Goal::new(true, g, &self.target)).collect(),
            self.target.right().iter().map(|h| Goal::new(true, &self.source, h)).collect(),
        ]
    }

    fn after_left(&self, sigma: bool, index: usize) -> Option<Goal> {
        Some(match sigma {
            true => Goal::new(false, &self.source, self.target.left().get(index)?),
            false => Goal::new(false, self.source.right().get(index)?, &self.target),
        })
    }

    /// The number of strategies, as a float since it may be large.
    pub fn count(&self) -> f64 {
        if self.cross {
            let moves = (0..4).flat_map(|index| [(true, index), (false, index)]);
            moves
                .filter_map(|(sigma, index)| self.after_left(sigma, index))
                .map(|after| after.count())
                .fold(0.0, |a, b| a + b)
        } else {
            self.after_right().iter().flatten().map(Goal::count).product()
        }
    }

    fn halves(&self, first_is_cross: bool, middle: &Game) -> [Goal; 2] {
        [
            Goal::new(self.cross && first_is_cross, &self.source, middle),
            Goal::new(self.cross && !first_is_cross, middle, &self.target),
        ]
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} {}", self.source, if self.cross { "~>" } else { "->" }, self.target)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Id,
    /// σ if true, and π if false; the index counts from 0.
    Move(bool, usize, Box<Term>),
    Dituple(Vec<Term>, Vec<Term>),
    Cut(Box<Term>, Game, Box<Term>),
}

use Term::{Cut, Dituple, Id, Move};

pub fn cut(first: &Term, middle: &Game, second: &Term) -> Term {
    Cut(Box::new(first.clone()), middle.clone(), Box::new(second.clone()))
}

impl Term {
    /// A random winning strategy for a goal that holds, with cuts nested up to `cuts` deep.
    pub fn random(rng: &mut Rng, goal: &Goal, cuts: u32) -> Term {
        for _ in 0..if cuts > 0 && rng.bool() { 8 } else { 0 } {
            let middle =
                [goal.source.random_above(rng), goal.source.clone(), goal.target.clone()][rng.usize(0..5) % 3].clone();
            let halves = goal.halves(rng.bool(), &middle);
            if halves.iter().all(Goal::holds) {
                let [first, second] = halves.map(|half| Term::random(rng, &half, cuts - 1));
                return cut(&first, &middle, &second);
            }
        }
        let deeper = cuts.saturating_sub(rng.u32(0..2));
        if goal.cross {
            let moves = (0..4).flat_map(|index| [(true, index), (false, index)]);
            let mut winning: Vec<_> =
                moves.filter(|&(s, i)| goal.after_left(s, i).is_some_and(|g| g.holds())).collect();
            let (sigma, index) = winning.swap_remove(rng.usize(0..winning.len()));
            Move(sigma, index, Box::new(Term::random(rng, &goal.after_left(sigma, index).unwrap(), deeper)))
        } else if goal.source == goal.target && rng.u32(0..3) == 0 {
            Id
        } else {
            let [s, r] = goal.after_right().map(|side| side.iter().map(|g| Term::random(rng, g, deeper)).collect());
            Dituple(s, r)
        }
    }

    fn moves_first(&self) -> bool {
        match self {
            Cut(first, _, second) => first.moves_first() || second.moves_first(),
            other => matches!(other, Move(..)),
        }
    }

    /// Plays the term against every line of Right's. Left loses when the term has no legal move for her, when its
    /// replies are not one to a move, or when it would copy between different games. A cut plays on two boards.
    pub fn wins(&self, goal: &Goal) -> bool {
        match self {
            Id => !goal.cross && goal.source == goal.target,
            Move(sigma, index, rest) => {
                goal.cross && goal.after_left(*sigma, *index).is_some_and(|after| rest.wins(&after))
            }
            Dituple(s, r) => {
                let answers = |(replies, lines): (&Vec<Term>, Vec<Goal>)| {
                    replies.len() == lines.len() && replies.iter().zip(&lines).all(|(reply, line)| reply.wins(line))
                };
                !goal.cross && [s, r].into_iter().zip(goal.after_right()).all(answers)
            }
            Cut(first, middle, second) => {
                let [before, after] = goal.halves(first.moves_first(), middle);
                first.wins(&before) && second.wins(&after)
            }
        }
    }

    /// Every result of one of the seven rules at the top of the term.
    fn contractions(&self) -> Vec<Term> {
        let Cut(f, h, g) = self else { return vec![] };
        let mut results = vec![];
        match &**g {
            Id => results.push((**f).clone()),
            Move(true, k, body) => results.push(Move(true, *k, Box::new(cut(f, h, body)))),
            _ => {}
        }
        match (&**f, &**g) {
            (Id, _) => results.push((**g).clone()),
            (Move(false, j, body), _) => results.push(Move(false, *j, Box::new(cut(body, h, g)))),
            (Move(true, i, body), Dituple(s, _)) => results.push(cut(body, &h.left()[*i], &s[*i])),
            (Dituple(_, r), Move(false, l, body)) => results.push(cut(&r[*l], &h.right()[*l], body)),
            (Dituple(s, _), Dituple(_, r)) => {
                results
                    .push(Dituple(s.iter().map(|s| cut(s, h, g)).collect(), r.iter().map(|r| cut(f, h, r)).collect()));
            }
            _ => {}
        }
        results
    }

    fn children(&mut self) -> Vec<&mut Term> {
        match self {
            Id => vec![],
            Move(_, _, body) => vec![body],
            Dituple(s, r) => s.iter_mut().chain(r).collect(),
            Cut(first, _, second) => vec![first, second],
        }
    }

    /// The plain recursive normalizer.
    pub fn without_cuts(mut self) -> Term {
        self.children().into_iter().for_each(|child| *child = std::mem::replace(child, Id).without_cuts());
        self.contractions().pop().map_or(self, Term::without_cuts)
    }

    /// Rewrites one redex, chosen at random. False if there is none.
    pub fn step(&mut self, rng: &mut Rng) -> bool {
        let here = rng.choice(self.contractions());
        if here.is_none() || rng.bool() {
            let mut children = self.children();
            rng.shuffle(&mut children);
            if children.into_iter().any(|child| child.step(rng)) {
                return true;
            }
        }
        here.map(|result| *self = result).is_some()
    }

    /// Writes each copycat in a cut-free term as `1`.
    pub fn collapsed(&self, goal: &Goal) -> Term {
        match self {
            Move(sigma, index, rest) => {
                Move(*sigma, *index, Box::new(rest.collapsed(&goal.after_left(*sigma, *index).unwrap())))
            }
            Dituple(s, r) => {
                let [in_source, in_target] = goal.after_right();
                let side = |replies: &[Term], lines: Vec<Goal>| {
                    replies.iter().zip(lines).map(|(t, g)| t.collapsed(&g)).collect()
                };
                let copies = |sigma, count| (0..count).map(|index| Move(sigma, index, Box::new(Id))).collect();
                let term = Dituple(side(s, in_source), side(r, in_target));
                if goal.source == goal.target && term == Dituple(copies(true, s.len()), copies(false, r.len())) {
                    Id
                } else {
                    term
                }
            }
            other => other.clone(),
        }
    }

    /// Makes one small slip, somewhere.
    pub fn mutate(&mut self, rng: &mut Rng) {
        if rng.u32(0..4) > 0
            && let Some(child) = rng.choice(self.children())
        {
            return child.mutate(rng);
        }
        match (rng.u32(0..5), &mut *self) {
            (0, _) => *self = [Id, Dituple(vec![], vec![]), Move(rng.bool(), 0, Box::new(Id))][rng.usize(0..3)].clone(),
            (1, Move(sigma, ..)) => *sigma = !*sigma,
            (_, Move(_, index, _)) => *index = rng.usize(0..3),
            (1, Dituple(s, r)) => drop(if rng.bool() { s.pop() } else { r.pop() }),
            (2, Dituple(s, r)) => s.extend(r.pop()),
            (3, Dituple(s, r)) => r.extend(s.first().cloned()),
            (_, Dituple(s, r)) => [s, r].into_iter().for_each(|side| side.reverse()),
            (1, Cut(first, _, second)) => std::mem::swap(first, second),
            (_, Cut(_, middle, _)) => *middle = Game::random(rng, 2),
            (_, Id) => *self = Dituple(vec![], vec![]),
        }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Id => write!(f, "1"),
            Move(sigma, index, body) => write!(f, "{}{}.{body}", if *sigma { "sigma" } else { "pi" }, index + 1),
            Dituple(s, r) => write!(f, "[{}|{}]", commas(s), commas(r)),
            Cut(first, middle, second) => write!(f, "({first};<{middle}>{second})"),
        }
    }
}

/// Runs `case` on each seed.
pub fn for_seeds(count: u64, mut case: impl FnMut(&mut Rng)) {
    (0..count).for_each(|seed| case(&mut Rng::with_seed(seed)));
}

/// A true sequent of either kind.
pub fn true_goal(rng: &mut Rng) -> Goal {
    loop {
        let source = Game::random(rng, 3);
        let target = if rng.u32(0..4) == 0 { source.clone() } else { source.random_above(rng) };
        let goal = Goal::new(rng.u32(0..3) == 0, &source, &target);
        if goal.holds() {
            return goal;
        }
    }
}
