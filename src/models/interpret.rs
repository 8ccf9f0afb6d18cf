//! The image of a game or a proof in any game category.

use std::rc::Rc;

use super::categories::{Category, Functor, GameCategory, ModelProblem, Morphism, Refusal, Strategy};
use super::subject::{Subject, refused, reported, tools};
use crate::check::Finding;
use crate::diagnostics::{Mistake, Problem};
use crate::elaborate::Program;
use crate::engine::Engine;
use crate::environment::DefId;
use crate::syntax::{Input, Span};
use crate::trusted::game::{Form, GameId};
use crate::trusted::kernel::{Kind, Sequent, Term};

/// Where a file's atoms and assumptions go, and a lemma's variables and hypotheses. `()` gives no values.
///
/// An assumption needs no value if the model has just one arrow between the images of its games.
pub trait Valuation<C: GameCategory + ?Sized> {
    /// The object for an atom.
    fn atom(&self, _name: &str) -> Result<Option<C::Object>, Refusal> {
        Ok(None)
    }

    /// The arrow for an assumption, which must go from `source` to `target`.
    fn arrow(&self, _name: &str, _source: &C::Object, _target: &C::Object) -> Result<Option<C::Arrow>, Refusal> {
        Ok(None)
    }

    /// The same for a cross-arrow.
    fn cross(&self, _name: &str, _source: &C::Object, _target: &C::Object) -> Result<Option<C::Cross>, Refusal> {
        Ok(None)
    }
}

impl<C: GameCategory + ?Sized> Valuation<C> for () {}

/// What a definition is in a model.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Image<Object, Arrow, Cross> {
    /// The image of a game.
    Object(Object),
    /// The image of a proof of `G -> H`.
    Arrow {
        /// The image of G.
        source: Object,
        /// The image of H.
        target: Object,
        /// The image of the proof.
        arrow: Arrow,
    },
    /// The image of a proof of `G ~> H`.
    Cross {
        /// The image of G.
        source: Object,
        /// The image of H.
        target: Object,
        /// The image of the proof.
        cross: Cross,
    },
}

pub type ImageIn<C> = Image<<C as Category>::Object, <C as Category>::Arrow, <C as GameCategory>::Cross>;
pub type MorphismIn<C> = Morphism<<C as Category>::Arrow, <C as GameCategory>::Cross>;

pub enum Generated {
    Atom(GameId),
    Assumption(Term, Sequent),
}

/// Something that needs a value.
pub struct Generator {
    pub name: Rc<str>,
    span: Option<Span>,
    what: Generated,
}

/// The file's generators and the subject's parameters. The atoms come first.
pub fn generators(program: &Program, id: DefId, subject: &Subject) -> Vec<Generator> {
    let declared = |id: DefId, what| Generator { name: program[id].name.clone(), span: program[id].span, what };
    let mut all: Vec<_> =
        program.presentation.atoms.iter().map(|&(id, atom)| declared(id, Generated::Atom(atom))).collect();
    all.extend(program.presentation.assumptions.iter().map(|assumption| {
        let term = program.kernel.terms().get(assumption.term).clone();
        declared(assumption.definition, Generated::Assumption(term, assumption.statement.sequent))
    }));
    if let Subject::Proof(proof, _) = subject {
        let parameter = |name: &Rc<str>, what| Generator { name: name.clone(), span: program[id].span, what };
        all.extend(proof.variables.iter().filter_map(|&variable| match program.kernel.games().form(variable) {
            Form::Variable { name, .. } => Some(parameter(name, Generated::Atom(variable))),
            _ => None,
        }));
        all.extend((0..).zip(&proof.hypotheses).map(|(index, (name, hypothesis))| {
            let sequent = hypothesis.sequent;
            parameter(name, Generated::Assumption(Term::Hypothesis { index, kind: sequent.kind }, sequent))
        }));
    }
    all.sort_by_key(|generator| matches!(generator.what, Generated::Assumption(..)));
    all
}

pub struct Interpreter<'a, C: GameCategory + ?Sized> {
    pub model: &'a C,
    pub valuation: &'a dyn Valuation<C>,
    /// For messages.
    pub object_text: &'a dyn Fn(&C::Object) -> String,
    pub morphism_text: &'a dyn Fn(&MorphismIn<C>) -> String,
}

impl<C: GameCategory + ?Sized> Interpreter<'_, C> {
    /// If there is no image, the program's mistakes say why.
    pub fn image(&self, program: &mut Program, id: DefId, subject: &Subject) -> Option<ImageIn<C>> {
        program.kernel.budget().renew();
        let hypotheses = if let Subject::Proof(proof, _) = subject { proof.hypothesis_sequents() } else { Vec::new() };
        let functor = &mut Functor::new(self.model, hypotheses);
        let generators = generators(program, id, subject);
        let atoms = generators.partition_point(|generator| matches!(generator.what, Generated::Atom(_)));
        for stage in [&generators[..atoms], &generators[atoms..]] {
            let send = |generator: &Generator| Some(self.send(program, functor, generator).err()?.at(generator.span));
            let mistakes = stage.iter().filter_map(send).collect();
            none_of(program, mistakes)?;
        }
        let mistakes = (0..program.presentation.axioms.len()).filter_map(|place| {
            Some(self.check_axiom(program, functor, place).err()?.at(program.presentation.axioms[place].span))
        });
        let mistakes = mistakes.collect();
        none_of(program, mistakes)?;
        let image = image_of(program, functor, subject).map_err(|problem| problem.at(program[id].span));
        reported(program, image)
    }

    fn send(&self, program: &mut Program, functor: &mut Functor<C>, generator: &Generator) -> Result<(), Problem> {
        let name = &generator.name;
        match generator.what {
            Generated::Atom(atom) => {
                let object = self.valuation.atom(name).map_err(|refusal| refused(Some(name), refusal))?;
                functor.send_atom(atom, object.ok_or(ModelProblem::Unvalued { name: name.clone(), image: None })?);
            }
            Generated::Assumption(ref term, Sequent { kind, source, target }) => {
                let tools = &mut tools(program);
                let (source, target) = (functor.object(tools, source)?, functor.object(tools, target)?);
                let values =
                    self.values(name, kind, &source, &target).map_err(|refusal| refused(Some(name), refusal))?;
                if let [value] = &values[..] {
                    functor.send_generator(term.clone(), value.clone());
                    return Ok(());
                }
                let (noun, arrow) = if kind == Kind::Arrow { ("arrow", "->") } else { ("cross-arrow", "~>") };
                let image = format!("{noun} {} {arrow} {}", (self.object_text)(&source), (self.object_text)(&target));
                return Err(Problem::from(match values.len() {
                    0 => ModelProblem::NoMorphism { name: name.clone(), image },
                    _ => ModelProblem::Unvalued { name: name.clone(), image: Some(image) },
                }));
            }
        }
        Ok(())
    }

    /// The given value, or else up to two of the model's arrows, which shows whether there is just one. A value has the
    /// right source and target if composing it with their identities changes nothing.
    fn values(
        &self,
        name: &str,
        kind: Kind,
        source: &C::Object,
        target: &C::Object,
    ) -> Result<Vec<MorphismIn<C>>, Refusal> {
        let model = self.model;
        let (value, fits) = match kind {
            Kind::Arrow if !model.has_arrow(source, target)? => return Ok(Vec::new()),
            Kind::Cross if !model.has_cross(source, target)? => return Ok(Vec::new()),
            Kind::Arrow => {
                let Some(f) = self.valuation.arrow(name, source, target)? else {
                    return Ok(model.arrows(source, target, 2)?.into_iter().map(Morphism::Arrow).collect());
                };
                let fits = model.compose(&model.compose(&model.identity(source)?, &f)?, &model.identity(target)?)? == f;
                (Morphism::Arrow(f), fits)
            }
            Kind::Cross => {
                let Some(m) = self.valuation.cross(name, source, target)? else {
                    return Ok(model.crosses(source, target, 2)?.into_iter().map(Morphism::Cross).collect());
                };
                let after = model.arrow_then_cross(&model.identity(source)?, &m)?;
                let fits = model.cross_then_arrow(&after, &model.identity(target)?)? == m;
                (Morphism::Cross(m), fits)
            }
        };
        if fits { Ok(vec![value]) } else { Err(Refusal::undefined("it goes between other objects")) }
    }

    fn check_axiom(&self, program: &mut Program, functor: &mut Functor<C>, place: usize) -> Result<(), Problem> {
        let equation = program.presentation.axioms[place].equation.ok_or(ModelProblem::AxiomUnusable)?;
        let [first, second] = equation
            .sides
            .map(|term| functor.morphism(&mut tools(program), Strategy { term, sequent: equation.sequent }));
        let sides = [first?, second?];
        if sides[0] == sides[1] {
            return Ok(());
        }
        Err(ModelProblem::AxiomFails { sides: sides.each_ref().map(self.morphism_text) }.into())
    }
}

fn none_of(program: &mut Program, mistakes: Vec<Mistake>) -> Option<()> {
    let is_clear = mistakes.is_empty();
    program.diagnostics.mistakes.extend(mistakes);
    is_clear.then_some(())
}

fn image_of<C: GameCategory + ?Sized>(
    program: &mut Program,
    functor: &mut Functor<C>,
    subject: &Subject,
) -> Result<ImageIn<C>, Problem> {
    let tools = &mut tools(program);
    let strategy = match *subject {
        Subject::Game(game) => return Ok(Image::Object(functor.object(tools, game)?)),
        Subject::Proof(_, strategy) => strategy,
    };
    let (source, target) =
        (functor.object(tools, strategy.sequent.source)?, functor.object(tools, strategy.sequent.target)?);
    Ok(match functor.morphism(tools, strategy)? {
        Morphism::Arrow(arrow) => Image::Arrow { source, target, arrow },
        Morphism::Cross(cross) => Image::Cross { source, target, cross },
    })
}

pub fn interpret<C: GameCategory + ?Sized>(
    engine: &Engine,
    input: &Input,
    name: &str,
    model: &C,
    valuation: &impl Valuation<C>,
) -> Finding<Image<C::Object, C::Arrow, C::Cross>> {
    let object_text = &|object: &C::Object| format!("{object:?}");
    let morphism_text = &|morphism: &MorphismIn<C>| format!("{morphism:?}");
    let mut program = engine.load(input);
    let image = Subject::find(&mut program, name).and_then(|(id, subject)| {
        Interpreter { model, valuation, object_text, morphism_text }.image(&mut program, id, &subject)
    });
    engine.conclude(program, image)
}
