//! What a name may prove: one candidate for each part of its claim, with unknowns for the arguments that are left out.

use std::rc::Rc;

use super::errors::UseError;
use super::heading::Heading;
use super::place::Place;
use super::terms::SchemaElaborator;
use crate::diagnostics::Problem;
use crate::elaborate::errors::{self, ClaimError, NameError};
use crate::elaborate::literal;
use crate::environment::{DefId, Defect, Meaning, PROOF_NAMES, Proof};
use crate::syntax::tree::{GameRef, GameSyntax, UseSyntax};
use crate::syntax::{Relation, Span};
use crate::trusted::arithmetic::Formula;
use crate::trusted::game::{Argument, GameError, GameId, Parameter, Shape, Sort};
use crate::trusted::induction::{Goal, Statement, Substitution, TheoremId};
use crate::trusted::kernel::{Sequent, Theorem};

#[derive(Clone)]
pub enum Head {
    Hypothesis(usize),
    Theorem(TheoremId),
    /// With its variables. It has no theorem if it is not valid.
    Lemma(Option<Rc<Theorem>>, Vec<GameId>),
    Identity,
    Swap,
    Unit,
    Counit,
}

#[derive(Clone)]
pub struct Candidate {
    pub head: Head,
    pub arguments: Vec<Argument>,
    /// Its parameters are the arguments that are still unknown.
    pub statement: Statement,
    /// That of each hypothesis as it is written, which has one or two parts.
    pub relations: Vec<Relation>,
}

/// What a name stands for.
pub enum Referent {
    /// It has a mistake that is reported already, or it uses something that has one.
    Broken,
    Auto,
    Candidates(Vec<Candidate>, Option<Span>),
}

/// The arguments of a use, and the unknowns among them.
type Given = (Vec<Argument>, Vec<Parameter>);

/// A proof, with what is written for its first variables.
type WrittenLemma = (Rc<Proof>, Vec<GameRef>);

impl SchemaElaborator<'_, '_> {
    /// A mistake in a name or its arguments is one at any goal, so it is reported even on trial.
    fn broken(&mut self, span: Span, problem: impl Into<Problem>) -> Referent {
        self.elaborator.report(problem.into().at(span));
        Referent::Broken
    }

    pub fn referent(&mut self, whole: Span, syntax: &UseSyntax, place: &Place) -> Result<Referent, GameError> {
        let (mut candidates, definition) = match self.all_parts(whole, syntax, place)? {
            Referent::Candidates(candidates, definition) => (candidates, definition),
            Referent::Auto if !syntax.is_bare() => return Ok(self.broken(whole, UseError::AutoTakesNothing)),
            other => return Ok(other),
        };
        let (expected, found) = (candidates[0].relations.len(), syntax.proofs().len());
        if expected != found {
            let (name, sort) = (syntax.name, errors::Sort::Proof);
            return Ok(
                self.broken(whole, NameError::WrongArity { name, sort, in_angles: false, expected, found, definition })
            );
        }
        if let Some(part) = syntax.part() {
            match (candidates.len(), literal::digits::<usize>(self.elaborator.file.text(part))) {
                (2, Ok(number @ (1 | 2))) => candidates = vec![candidates.swap_remove(number - 1)],
                (count, _) => {
                    return Ok(self.broken(part, ClaimError::NoSuchPart { name: syntax.name, count, definition }));
                }
            }
        }
        Ok(Referent::Candidates(candidates, definition))
    }

    fn all_parts(&mut self, whole: Span, syntax: &UseSyntax, place: &Place) -> Result<Referent, GameError> {
        let name = self.elaborator.file.name(syntax.name);
        if let Some(local) = place.proof(&name) {
            let Some(_) = self.given(whole, syntax, &[], Some(local.span), place) else { return Ok(Referent::Broken) };
            let part =
                |index: usize| plain(Head::Hypothesis(index), Default::default(), place.hypotheses[index].clone());
            return Ok(Referent::Candidates(local.parts.clone().map(part).collect(), Some(local.span)));
        }
        if let Some(member) = self.group.iter().find(|member| *member.name == *name) {
            let Some(Heading { parts, hypotheses, .. }) = &member.heading else {
                self.elaborator.defect = self.elaborator.defect.and(Defect::Blocked(None));
                return Ok(Referent::Broken);
            };
            return self.theorem_parts(whole, syntax, (parts, hypotheses), Some(member.syntax.name), place);
        }
        let is_built_in = PROOF_NAMES.contains(&&*name);
        if let Some(&(_, span, _)) = place.context.names.iter().rfind(|known| *known.0 == *name && !is_built_in) {
            return Ok(self.broken(syntax.name, UseError::NotAProof { bound_at: span }));
        }
        let Some(id) = self.elaborator.definition(&name) else { return self.built_in(whole, syntax, place) };
        let definition = self.elaborator.program[id].span;
        let referent = match &self.elaborator.program[id].meaning {
            Meaning::Theorem(theorem) => {
                let theorem = theorem.clone();
                self.theorem_parts(whole, syntax, (&theorem.parts, &theorem.hypotheses), definition, place)?
            }
            Meaning::Proof(_) => self.lemma_parts(whole, syntax, &[id], place)?,
            &Meaning::Parts(parts) => self.lemma_parts(whole, syntax, &parts, place)?,
            Meaning::Unknown => Referent::Broken,
            Meaning::Game { .. } | Meaning::Number(_) | Meaning::Family(_) => {
                return self.built_in(whole, syntax, place);
            }
        };
        self.elaborator.depend_on(id);
        self.uses.insert(id);
        Ok(referent)
    }

    /// The arguments that are written, and an unknown for each that is left out. `None` once a mistake is reported.
    fn given(
        &mut self,
        whole: Span,
        syntax: &UseSyntax,
        parameters: &[(Rc<str>, Sort)],
        definition: Option<Span>,
        place: &Place,
    ) -> Option<Given> {
        if syntax.games().len() > parameters.len() {
            let (name, expected, found) = (syntax.name, parameters.len(), syntax.games().len());
            self.broken(whole, UseError::TooManyArguments { name, expected, found, definition });
            return None;
        }
        self.arguments(syntax.games(), parameters, place)
    }

    fn arguments(&mut self, written: &[GameRef], parameters: &[(Rc<str>, Sort)], place: &Place) -> Option<Given> {
        let argument =
            |(&node, &(_, sort)): (&GameRef, &(Rc<str>, Sort))| self.elaborator.argument(node, sort, &place.context);
        let given: Vec<Option<Argument>> = written.iter().zip(parameters).map(argument).collect();
        let unknown = |(name, sort): &(Rc<str>, Sort)| Parameter {
            variable: self.kernel.games().fresh_variable(name),
            sort: *sort,
        };
        let unknowns: Vec<Parameter> = parameters[written.len()..].iter().map(unknown).collect();
        let arguments = given.into_iter().chain(unknowns.iter().map(|unknown| Some(unknown.argument())));
        Some((arguments.collect::<Option<_>>()?, unknowns))
    }

    fn theorem_parts(
        &mut self,
        whole: Span,
        syntax: &UseSyntax,
        (parts, hypotheses): (&[TheoremId], &[(Rc<str>, Relation)]),
        definition: Option<Span>,
        place: &Place,
    ) -> Result<Referent, GameError> {
        let kernel = self.kernel.clone();
        let parameters = &kernel.statement(parts[0]).parameters;
        let sorts: Vec<_> =
            parameters.iter().map(|parameter| (parameter.variable.name.clone(), parameter.sort)).collect();
        let Some((arguments, unknowns)) = self.given(whole, syntax, &sorts, definition, place) else {
            return Ok(Referent::Broken);
        };
        let substitution = Substitution::of(kernel.games(), parameters, &arguments)?;
        let candidate = |&part: &TheoremId| {
            Ok(Candidate {
                head: Head::Theorem(part),
                arguments: arguments.clone(),
                statement: Statement {
                    parameters: unknowns.clone(),
                    ..substitution.statement(kernel.statement(part))?
                },
                relations: hypotheses.iter().map(|hypothesis| hypothesis.1).collect(),
            })
        };
        Ok(Referent::Candidates(parts.iter().map(candidate).collect::<Result<_, GameError>>()?, definition))
    }

    fn lemma_parts(
        &mut self,
        whole: Span,
        syntax: &UseSyntax,
        parts: &[DefId],
        place: &Place,
    ) -> Result<Referent, GameError> {
        let kernel = self.kernel.clone();
        let definition = self.elaborator.program[parts[0]].span;
        let mut candidates = Vec::new();
        for &part in parts {
            let Some((proof, written)) = self.lemma(whole, syntax, part)? else { return Ok(Referent::Broken) };
            let name = |&variable: &GameId| {
                (self.elaborator.program.wording(false).game(variable).replace('`', "").into(), Sort::Game)
            };
            let sorts: Vec<(Rc<str>, Sort)> = proof.variables.iter().map(name).collect();
            let Some((arguments, unknowns)) = self.arguments(&written, &sorts, place) else {
                return Ok(Referent::Broken);
            };
            let shapes = with_shapes(&proof.variables, &arguments);
            let goal = |Sequent { kind, source, target }| -> Result<Goal, GameError> {
                Ok(Goal {
                    kind,
                    source: kernel.games().shape_of(source, &shapes)?,
                    target: kernel.games().shape_of(target, &shapes)?,
                })
            };
            let head = Head::Lemma(self.evidence(whole, part, &proof), proof.variables.clone());
            let mut candidate = plain(head, (arguments, unknowns), goal(proof.statement.sequent)?);
            candidate.statement.hypotheses =
                proof.hypothesis_sequents().into_iter().map(goal).collect::<Result<_, _>>()?;
            candidate.relations = proof.written_hypotheses().map(|(_, hypothesis)| hypothesis.relation).collect();
            candidates.push(candidate);
        }
        Ok(Referent::Candidates(candidates, definition))
    }

    /// A lemma with lists is taken at the lengths that are given.
    fn lemma(&mut self, whole: Span, syntax: &UseSyntax, id: DefId) -> Result<Option<WrittenLemma>, GameError> {
        let Meaning::Proof(proof) = &self.elaborator.program[id].meaning else { return Ok(None) };
        let (proof, definition) = (proof.clone(), self.elaborator.program[id].span);
        let (expected, found) = (proof.variables.len(), syntax.games().len());
        if found > expected {
            self.broken(whole, UseError::TooManyArguments { name: syntax.name, expected, found, definition });
            return Ok(None);
        } else if !proof.has_lists {
            return Ok(Some((proof, syntax.games().to_vec())));
        } else if found < expected {
            self.broken(whole, UseError::ListsLeftOut { definition });
            return Ok(None);
        }
        let elements = |(&node, &variable): (&GameRef, &GameId)| match &self.elaborator.tree[node].syntax {
            GameSyntax::Group(items) if self.kernel.games().has_list(variable) => items.to_vec(),
            _ => vec![node],
        };
        let lists: Vec<Vec<GameRef>> = syntax.games().iter().zip(&proof.variables).map(elements).collect();
        let lemma = self.elaborator.program.state.instances.list_lemmas[&id].clone();
        let lengths = lists.iter().map(Vec::len).collect();
        let unrolled =
            proof.term.map(|_| self.elaborator.at_lengths((id, &lemma), proof.statement.part, lengths)).transpose()?;
        Ok(unrolled.flatten().map(|proof| (proof, lists.concat())))
    }

    fn evidence(&mut self, whole: Span, id: DefId, proof: &Proof) -> Option<Rc<Theorem>> {
        if self.elaborator.program[id].defect != Defect::None {
            return None;
        }
        let theorem = proof.theorem.clone().map_or_else(|| self.elaborator.prove(proof), Ok);
        theorem.map_err(|problem| self.elaborator.report(problem.at(whole))).ok().map(Rc::new)
    }

    fn built_in(&mut self, whole: Span, syntax: &UseSyntax, place: &Place) -> Result<Referent, GameError> {
        let (head, names): (Head, &[&str]) = match self.elaborator.file.text(syntax.name) {
            "auto" => return Ok(Referent::Auto),
            "id" => (Head::Identity, &["G"]),
            "swap" => (Head::Swap, &["G", "H"]),
            "unit" => (Head::Unit, &["G"]),
            "counit" => (Head::Counit, &["G"]),
            name if PROOF_NAMES.contains(&name) => return Ok(self.broken(syntax.name, UseError::NotInTheorems)),
            _ => {
                self.elaborator.unknown(syntax.name, errors::Sort::Proof);
                return Ok(Referent::Broken);
            }
        };
        let sorts: Vec<(Rc<str>, Sort)> = names.iter().map(|&name| (name.into(), Sort::Game)).collect();
        let Some(given) = self.given(whole, syntax, &sorts, None, place) else { return Ok(Referent::Broken) };
        let shapes: Vec<Shape> = shapes_in(&given.0).collect();
        let negated = self.kernel.games().negated(&shapes[0])?;
        let conclusion = match head {
            Head::Swap => Goal::arrow(Shape::sum(&shapes), Shape::sum(shapes.iter().rev())),
            Head::Unit => Goal::arrow(Shape::ZERO, Shape::sum([&shapes[0], &negated])),
            Head::Counit => Goal::arrow(Shape::sum([&negated, &shapes[0]]), Shape::ZERO),
            _ => Goal::arrow(shapes[0].clone(), shapes[0].clone()),
        };
        Ok(Referent::Candidates(vec![plain(head, given, conclusion)], None))
    }
}

/// A candidate with no condition and no hypothesis.
fn plain(head: Head, (arguments, parameters): Given, conclusion: Goal) -> Candidate {
    let statement = Statement {
        name: "".into(),
        parameters,
        condition: Formula::constant(true),
        hypotheses: Vec::new(),
        conclusion,
    };
    Candidate { head, arguments, statement, relations: Vec::new() }
}

pub fn shapes_in(arguments: &[Argument]) -> impl Iterator<Item = Shape> {
    arguments
        .iter()
        .filter_map(|argument| if let Argument::Game(shape) = argument { Some(shape.clone()) } else { None })
}

pub fn with_shapes(variables: &[GameId], arguments: &[Argument]) -> Vec<(GameId, Shape)> {
    variables.iter().copied().zip(shapes_in(arguments)).collect()
}
