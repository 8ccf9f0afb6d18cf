//! The functor from games into a game category, given where the generators go (4.5 and 4.6).

use rustc_hash::FxHashMap;

use super::category::{GameCategory, Morphism, Options, Refusal};
use super::strategies::{Strategy, Tools};
use crate::graph::walk::{need, recurse};
use crate::rewrite::RewriteError;
use crate::trusted::game::{GameError, GameId, Player};
use crate::trusted::kernel::{Sequent, Term, TermId, premises};

/// Why something has no image.
pub enum FunctorError {
    Refused(Refusal),
    /// A formal sum or negative: a game category need have neither.
    Game(GameId),
    /// A combinator that cannot be eliminated, or a hole.
    Term(TermId),
    Failed(RewriteError),
}

impl From<Refusal> for FunctorError {
    fn from(refusal: Refusal) -> FunctorError {
        FunctorError::Refused(refusal)
    }
}

impl From<GameError> for FunctorError {
    fn from(error: GameError) -> FunctorError {
        FunctorError::Failed(error.into())
    }
}

type Image<C> = Morphism<<C as super::Category>::Arrow, <C as GameCategory>::Cross>;

pub struct Functor<'a, C: GameCategory + ?Sized> {
    model: &'a C,
    /// The sequents of a lemma's proof parameters.
    hypotheses: Vec<Sequent>,
    objects: Vec<C::Object>,
    morphisms: Vec<Image<C>>,
    /// These three hold indices into `objects` and `morphisms`.
    of_games: FxHashMap<GameId, usize>,
    of_generators: FxHashMap<Term, usize>,
    of_strategies: FxHashMap<Strategy, usize>,
}

impl<'a, C: GameCategory + ?Sized> Functor<'a, C> {
    pub fn new(model: &'a C, hypotheses: Vec<Sequent>) -> Self {
        Functor {
            model,
            hypotheses,
            objects: Vec::new(),
            morphisms: Vec::new(),
            of_games: FxHashMap::default(),
            of_generators: FxHashMap::default(),
            of_strategies: FxHashMap::default(),
        }
    }

    pub fn send_atom(&mut self, atom: GameId, object: C::Object) {
        self.of_games.insert(atom, self.objects.len());
        self.objects.push(object);
    }

    /// For an assumption or a hypothesis.
    pub fn send_generator(&mut self, generator: Term, morphism: Image<C>) {
        self.of_generators.insert(generator, self.morphisms.len());
        self.morphisms.push(morphism);
    }

    pub fn object(&mut self, tools: &mut Tools, game: GameId) -> Result<C::Object, FunctorError> {
        let Functor { model, objects, of_games, .. } = self;
        let place = recurse(of_games, game, |game, known| {
            if tools.kernel.games().is_opaque(game) {
                return Err(FunctorError::Game(game));
            }
            let Options { left, right } = tools.options(game)?;
            let (left, right) = (known.all(left), known.all(right));
            let places = Options { left: need!(left), right: need!(right) };
            objects.push(model.diproduct(&places.map(|&place| objects[place].clone()))?);
            Ok(Some(objects.len() - 1))
        })?;
        Ok(objects[place].clone())
    }

    /// Each cut is one of the model's compositions. Only a combinator is normalized first.
    pub fn morphism(&mut self, tools: &mut Tools, strategy: Strategy) -> Result<Image<C>, FunctorError> {
        let mut memo = std::mem::take(&mut self.of_strategies);
        let place = recurse(&mut memo, strategy, |strategy @ Strategy { term, sequent }, known| {
            let node = tools.kernel.terms().get(term).clone();
            match node {
                Term::Assumption { .. } | Term::Hypothesis { .. } | Term::Hole { .. } => {
                    return self.of_generators.get(&node).map(|&place| Some(place)).ok_or(FunctorError::Term(term));
                }
                Term::Combinator(..) => {
                    let normal = tools.normalizer.normalize(tools.kernel, term, sequent, &self.hypotheses);
                    let normal = Some(normal.map_err(FunctorError::Failed)?).filter(|&normal| normal != term);
                    return Ok(known.get(Strategy { term: normal.ok_or(FunctorError::Term(term))?, sequent }));
                }
                _ => {}
            }
            let (kernel, mut goals) = (tools.kernel, Vec::new());
            let kind_of = |&subterm: &TermId| kernel.terms().contents(subterm).kind;
            premises(kernel.games(), &node, kind_of, sequent, &self.hypotheses, &mut goals)
                .map_err(|error| FunctorError::Failed((error, sequent).into()))?;
            let parts = node.subterms().iter().zip(goals).map(|(&term, sequent)| Strategy { term, sequent });
            let parts: Vec<_> =
                need!(known.all(parts)).into_iter().map(|place| self.morphisms[place].clone()).collect();
            let image = self.apply(tools, &node, strategy.sequent, parts)?;
            self.morphisms.push(image);
            Ok(Some(self.morphisms.len() - 1))
        });
        self.of_strategies = memo;
        Ok(self.morphisms[place?].clone())
    }

    fn options(&mut self, tools: &mut Tools, game: GameId) -> Result<Options<C::Object>, FunctorError> {
        tools.options(game)?.try_map(|&option| self.object(tools, option))
    }

    /// The model's meaning for one rule.
    fn apply(
        &mut self,
        tools: &mut Tools,
        node: &Term,
        goal: Sequent,
        parts: Vec<Image<C>>,
    ) -> Result<Image<C>, FunctorError> {
        use Morphism::{Arrow, Cross};
        let (model, malformed) = (self.model, || {
            FunctorError::Failed(RewriteError::Internal("a normal form mixes arrows and cross-arrows"))
        });
        Ok(match (node, &parts[..]) {
            (Term::Identity, _) => Arrow(model.identity(&self.object(tools, goal.source)?)?),
            (Term::Stated { .. }, [body]) => body.clone(),
            (&Term::Move { owner, index, .. }, [Arrow(f)]) => {
                let options = self.options(tools, goal.left_moves_in(owner))?;
                Cross(match owner {
                    Player::Left => model.injection(&options, index as usize, f)?,
                    Player::Right => model.projection(&options, index as usize, f)?,
                })
            }
            (Term::Dituple { .. }, _) => {
                let (left, right) = parts.split_at(node.split());
                let replies = Options::new(left, right)
                    .try_map(|reply| if let Cross(m) = reply { Ok(m.clone()) } else { Err(malformed()) })?;
                Arrow(model.dituple(
                    &self.options(tools, goal.source)?,
                    &self.options(tools, goal.target)?,
                    &replies,
                )?)
            }
            (Term::Cut { .. }, [Arrow(f), Arrow(g)]) => Arrow(model.compose(f, g)?),
            (Term::Cut { .. }, [Cross(m), Arrow(g)]) => Cross(model.cross_then_arrow(m, g)?),
            (Term::Cut { .. }, [Arrow(f), Cross(m)]) => Cross(model.arrow_then_cross(f, m)?),
            _ => return Err(malformed()),
        })
    }
}
