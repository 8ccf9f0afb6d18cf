//! The inclusion of module categories into polarized ones, and its two adjoints, on finite presentations (5.2).

use crate::trusted::budget::{Budget, Resource};
use crate::trusted::game::GameError;
use crate::trusted::kernel::Kind;

#[derive(Clone)]
pub struct Generator {
    pub name: String,
    pub kind: Kind,
    /// Its source and its target.
    pub ends: [usize; 2],
}

/// Two composites of generators, both of which start at `source`. The empty one is the identity.
#[derive(Clone)]
pub struct Relation {
    pub source: usize,
    pub sides: [Vec<usize>; 2],
}

/// A module category by generators and relations. Names are only suggestions, and may repeat.
#[derive(Clone, Default)]
pub struct Presented {
    pub objects: Vec<String>,
    pub generators: Vec<Generator>,
    pub relations: Vec<Relation>,
}

/// A presentation in which arrows keep polarity, and cross-arrows go from the opponent to the player.
pub struct PolarizedPresented {
    pub whole: Presented,
    /// For each object.
    pub is_player: Vec<bool>,
}

impl Presented {
    fn generate(&mut self, name: String, kind: Kind, ends: [usize; 2]) {
        self.generators.push(Generator { name, kind, ends });
    }

    /// Reads it as a polarized category. Objects that no cross-arrow decides are the opponent's, unless they are
    /// connected to one of `players`. The error is an object that would have to be on both sides.
    pub fn polarized(self, players: &[usize]) -> Result<PolarizedPresented, usize> {
        let mut neighbours = vec![Vec::new(); self.objects.len()];
        let mut pending: Vec<(usize, bool)> = players.iter().map(|&object| (object, true)).collect();
        for &Generator { kind, ends: [source, target], .. } in &self.generators {
            if kind == Kind::Cross {
                pending.extend([(source, false), (target, true)]);
            } else {
                neighbours[source].push(target);
                neighbours[target].push(source);
            }
        }
        let mut sides = vec![None; self.objects.len()];
        while let Some((object, is_player)) = pending.pop() {
            match sides[object].replace(is_player) {
                None => pending.extend(neighbours[object].iter().map(|&next| (next, is_player))),
                Some(earlier) if earlier != is_player => return Err(object),
                Some(_) => {}
            }
        }
        Ok(PolarizedPresented { whole: self, is_player: sides.into_iter().map(|side| side == Some(true)).collect() })
    }

    /// The inclusion: one copy of the category for the opponent and one for the player, with the module between them.
    pub fn included(&self) -> PolarizedPresented {
        let (mut whole, count) = (Presented::default(), self.objects.len());
        for suffix in ["o", "p"] {
            whole.objects.extend(self.objects.iter().map(|name| format!("{name}_{suffix}")));
        }
        // Each generator's place for the opponent, and for the player.
        let mut copies = Vec::new();
        for Generator { name, kind, ends: [source, target] } in self.generators.iter().cloned() {
            let first = whole.generators.len();
            if kind == Kind::Cross {
                whole.generate(name, kind, [source, count + target]);
            } else {
                whole.generate(format!("{name}_o"), kind, [source, target]);
                whole.generate(format!("{name}_p"), kind, [count + source, count + target]);
            }
            copies.push([first, whole.generators.len() - 1]);
        }
        for relation in &self.relations {
            for start in 0..if self.kind(relation) == Kind::Cross { 1 } else { 2 } {
                let sides = relation.sides.each_ref().map(|path| {
                    let mut side = start;
                    let step = |&generator: &usize| {
                        side |= usize::from(self.generators[generator].kind == Kind::Cross);
                        copies[generator][side]
                    };
                    path.iter().map(step).collect()
                });
                whole.relations.push(Relation { source: start * count + relation.source, sides });
            }
        }
        PolarizedPresented { whole, is_player: (0..2 * count).map(|object| object >= count).collect() }
    }

    fn kind(&self, relation: &Relation) -> Kind {
        relation.sides[0].iter().map(|&generator| self.generators[generator].kind).max().unwrap_or(Kind::Arrow)
    }
}

impl PolarizedPresented {
    /// The left adjoint: the two categories side by side, with no further cross-arrows.
    pub fn sum(self) -> Presented {
        self.whole
    }

    /// The right adjoint: pairs (p, o), where a cross-arrow (p, o) ~> (p', o') is one of o ~> p'.
    pub fn product(&self, budget: &Budget) -> Result<Presented, GameError> {
        let Presented { objects, generators, relations } = &self.whole;
        let mut product = Product::new(self, budget);
        for (p, o) in product.pairs() {
            budget.spend(Resource::Positions, 1)?;
            product.result.objects.push(format!("{}_{}", objects[p], objects[o]));
        }
        for generator in 0..generators.len() {
            product.add_copies(generator)?;
        }
        for first in 0..generators.len() {
            for second in 0..generators.len() {
                product.add_exchange(first, second)?;
            }
        }
        for relation in relations {
            product.add_relation(relation)?;
        }
        Ok(product.result)
    }
}

/// The right adjoint, under construction.
struct Product<'a> {
    given: &'a PolarizedPresented,
    budget: &'a Budget,
    players: Vec<usize>,
    opponents: Vec<usize>,
    /// Each object's place among those of its side.
    places: Vec<usize>,
    /// Where each generator's copies begin.
    copies: Vec<usize>,
    result: Presented,
}

impl<'a> Product<'a> {
    fn new(given: &'a PolarizedPresented, budget: &'a Budget) -> Self {
        let (mut players, mut opponents, mut places) = (Vec::new(), Vec::new(), Vec::new());
        for (object, &is_player) in given.is_player.iter().enumerate() {
            let side = if is_player { &mut players } else { &mut opponents };
            places.push(side.len());
            side.push(object);
        }
        Product { given, budget, players, opponents, places, copies: Vec::new(), result: Presented::default() }
    }

    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (players, opponents) = (self.players.clone(), self.opponents.clone());
        players.into_iter().flat_map(move |p| opponents.clone().into_iter().map(move |o| (p, o)))
    }

    fn pair(&self, p: usize, o: usize) -> usize {
        self.places[p] * self.opponents.len() + self.places[o]
    }

    /// The objects that a copy of something at `source` can stand beside: p for the opponent's, o for the player's,
    /// and both for a cross-arrow. The one that plays no part is `source`.
    fn contexts(&self, kind: Kind, source: usize) -> Vec<(usize, usize)> {
        match (kind, self.given.is_player[source]) {
            (Kind::Cross, _) => self.pairs().collect(),
            (Kind::Arrow, true) => self.opponents.iter().map(|&o| (source, o)).collect(),
            (Kind::Arrow, false) => self.players.iter().map(|&p| (p, source)).collect(),
        }
    }

    /// The copy (f, o) of a player's arrow, (p, g) of an opponent's, or of a cross-arrow from (p, ·) to (·, o).
    fn copy(&self, generator: usize, (p, o): (usize, usize)) -> usize {
        let Generator { kind, ends: [source, _], .. } = self.given.whole.generators[generator];
        self.copies[generator]
            + match (kind, self.given.is_player[source]) {
                (Kind::Cross, _) => self.pair(p, o),
                (Kind::Arrow, true) => self.places[o],
                (Kind::Arrow, false) => self.places[p],
            }
    }

    fn add_copies(&mut self, generator: usize) -> Result<(), GameError> {
        let Presented { objects, generators, .. } = &self.given.whole;
        let Generator { name, kind, ends: [source, target] } = generators[generator].clone();
        self.copies.push(self.result.generators.len());
        for (p, o) in self.contexts(kind, source) {
            self.budget.spend(Resource::Terms, 1)?;
            let (name, ends) = match (kind, self.given.is_player[source]) {
                (Kind::Cross, _) => (format!("{}_{name}_{}", objects[p], objects[o]), [(p, source), (target, o)]),
                (Kind::Arrow, true) => (format!("{name}_{}", objects[o]), [(source, o), (target, o)]),
                (Kind::Arrow, false) => (format!("{}_{name}", objects[p]), [(p, source), (p, target)]),
            };
            let ends = ends.map(|(p, o)| self.pair(p, o));
            self.result.generate(name, kind, ends);
        }
        Ok(())
    }

    fn relate(&mut self, source: usize, sides: [Vec<usize>; 2]) -> Result<(), GameError> {
        self.budget.spend(Resource::Terms, 1 + (sides[0].len() + sides[1].len()) as u64)?;
        self.result.relations.push(Relation { source, sides });
        Ok(())
    }

    /// The two parts of a pair commute. A cross-arrow absorbs a player's arrow before it, and an opponent's after it.
    fn add_exchange(&mut self, first: usize, second: usize) -> Result<(), GameError> {
        self.budget.spend(Resource::Steps, 1)?;
        let [(f, [a, b]), (g, [c, d])] = [first, second].map(|generator| {
            let Generator { kind, ends, .. } = self.given.whole.generators[generator];
            ((kind == Kind::Arrow).then_some(self.given.is_player[ends[0]]), ends)
        });
        match (f, g) {
            (Some(true), Some(false)) => {
                let one_way = vec![self.copy(first, (a, c)), self.copy(second, (b, c))];
                self.relate(self.pair(a, c), [one_way, vec![self.copy(second, (a, c)), self.copy(first, (a, d))]])?;
            }
            (Some(true), None) => {
                for o in self.opponents.clone() {
                    let both = vec![self.copy(first, (a, c)), self.copy(second, (b, o))];
                    self.relate(self.pair(a, c), [both, vec![self.copy(second, (a, o))]])?;
                }
            }
            (None, Some(false)) => {
                for p in self.players.clone() {
                    let both = vec![self.copy(first, (p, c)), self.copy(second, (b, c))];
                    self.relate(self.pair(p, a), [both, vec![self.copy(first, (p, d))]])?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn add_relation(&mut self, relation: &Relation) -> Result<(), GameError> {
        let kind = self.given.whole.kind(relation);
        for (p, o) in self.contexts(kind, relation.source) {
            let sides =
                relation.sides.each_ref().map(|path| path.iter().map(|&step| self.copy(step, (p, o))).collect());
            self.relate(self.pair(p, if kind == Kind::Cross { relation.source } else { o }), sides)?;
        }
        Ok(())
    }
}
