//! Random formulas, against their truth at every point of a box.

use fastrand::Rng;

use super::*;

/// Each variable of the box is less than this, and so is each bound one.
const SIDE: i128 = 4;

/// Makes one formula from one seed, in two ways: with `Exists`, or with each written out as a disjunction.
#[derive(Clone)]
struct Maker {
    rng: Rng,
    /// What the variable with each id is written as.
    scope: Vec<Term>,
    written_out: bool,
    products: bool,
}

impl Maker {
    fn small(&mut self) -> Term {
        let value = self.rng.i128(-1..5);
        if self.rng.u8(..4) == 0 { constant(value * 2 + 2) / 2 - 1 } else { constant(value) }
    }

    fn number(&mut self, depth: u32) -> Term {
        let below = depth.saturating_sub(1);
        match self.rng.u8(..if depth == 0 { 3 } else { 16 }) {
            0 => self.small(),
            1 | 2 => self.scope[self.rng.usize(..self.scope.len())].clone(),
            3 => self.number(below) + self.number(below),
            4 | 5 => self.number(below) - self.number(below),
            6..=8 if self.products => self.number(below) * self.number(below),
            6 if self.rng.bool() => self.small() * self.number(below),
            6 => self.number(below) * self.small(),
            7 => self.number(below) / self.small(),
            8 => self.number(below) % self.small(),
            9 => self.number(below) ^ self.number(below),
            10 => binary(Operator::Min, self.number(below), self.number(below)),
            11 => binary(Operator::Max, self.number(below), self.number(below)),
            12 => choice(self.formula(below), self.number(below), self.number(below)),
            13 => {
                let entries = (0..self.rng.u8(..4)).map(|_| self.number(below / 2).0).collect();
                Term(Number::Table(entries, Rc::new(self.number(below).0)))
            }
            _ => {
                let [a, b] = variables();
                let mut inner = Maker { rng: self.rng.fork(), scope: vec![a.clone(), b.clone()], ..*self };
                call(&function(&[&a, &b], inner.number(depth)), [self.number(below / 2), self.number(0)])
            }
        }
    }

    fn formula(&mut self, depth: u32) -> Formula {
        let below = depth.saturating_sub(1);
        match self.rng.u8(..if depth == 0 { 3 } else { 8 }) {
            0 => equal(self.number(depth), self.number(below)),
            1 => less(self.number(below), self.number(depth)),
            2 => at_most(self.number(depth), self.number(below)),
            3 => !self.formula(depth),
            4 => self.formula(below) & self.formula(below),
            5 => self.formula(below) | self.formula(below),
            _ => self.exists(depth),
        }
    }

    /// The variable is a new one, or hides one that is in scope.
    fn exists(&mut self, depth: u32) -> Formula {
        let (id, rng) = (self.rng.usize(..=self.scope.len()), self.rng.fork());
        let body = |value: Term| {
            let mut scope = self.scope.clone();
            scope.splice(id..scope.len().min(id + 1), [value]);
            Maker { rng: rng.clone(), scope, ..*self }.formula(depth - 1)
        };
        if self.written_out {
            return Formula::Or((0..SIDE).map(constant).map(body).collect());
        }
        let bound = Term(Number::Variable(variable(id as u64)));
        exists(&bound, less(&bound, SIDE) & body(bound.clone()))
    }
}

/// Asks about the whole box and about single points, and counts the answers: yes, no, and undecidable.
fn check(seeds: std::ops::Range<u64>, depth: u32, products: bool) -> [u32; 3] {
    let ([x, y], mut counts) = (variables(), [0; 3]);
    let arithmetic = with_limits(&Limits { steps: u64::MAX, ..Limits::default() });
    for seed in seeds {
        let mut maker =
            Maker { rng: Rng::with_seed(seed), scope: variables::<2>().into(), written_out: false, products };
        let written_out = Maker { written_out: true, ..maker.clone() }.formula(depth);
        let formula = maker.formula(depth);
        let holds = |&(a, b): &(i128, i128)| {
            written_out.holds(&[(variable(0), a), (variable(1), b)], arithmetic.budget()).unwrap()
        };
        let at = |(a, b): (i128, i128)| equal(&x, a) & equal(&y, b);
        let points = || (0..SIDE).flat_map(|a| (0..SIDE).map(move |b| (a, b)));
        let (inside, solutions) = (less(&x, SIDE) & less(&y, SIDE), Formula::any(points().filter(holds).map(at)));
        let point = (maker.rng.i128(..).rem_euclid(40), maker.rng.i128(0..3));
        for (facts, goal, expected) in [
            (vec![inside.clone(), formula.clone()], &solutions, true),
            (vec![solutions.clone()], &formula, true),
            (vec![inside], &formula, points().all(|point| holds(&point))),
            (vec![formula.clone(), at(point)], &Formula::constant(false), !holds(&point)),
        ] {
            match arithmetic.entails(&facts, goal) {
                Err(Limit::Undecidable) if products => counts[2] += 1,
                answer => {
                    assert_eq!(answer, Ok(expected), "seed {seed}: {facts:?} |- {goal:?}");
                    counts[usize::from(!expected)] += 1;
                }
            }
        }
    }
    counts
}

#[test]
fn small_formulas_are_decided_as_brute_force_decides_them() {
    let [yes, no, _] = check(0..100, 1, false);
    assert!(yes > 200 && no > 50, "{yes} {no}");
}

#[test]
fn nested_formulas_are_decided_as_brute_force_decides_them() {
    let [yes, no, _] = check(0..60, 2, false);
    assert!(yes > 120 && no > 30, "{yes} {no}");
}

#[test]
fn a_product_never_gives_a_wrong_answer() {
    let [yes, no, undecidable] = check(0..60, 2, true);
    assert!(yes > 100 && no > 30 && undecidable > 0, "{yes} {no} {undecidable}");
}

#[test]
#[ignore = "slow without optimization"]
fn many_more_formulas_are_decided_as_brute_force_decides_them() {
    for (depth, products) in [(1, false), (2, false), (3, false), (1, true), (2, true)] {
        let [yes, no, undecidable] = check(100..3000, depth, products);
        assert!(yes + no > 10 * undecidable, "{yes} {no} {undecidable}");
    }
}
