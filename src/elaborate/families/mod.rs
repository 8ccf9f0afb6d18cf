//! `number` and `family` statements.

mod errors;
mod functions;
mod mentions;

use std::rc::Rc;

use super::statement::Elaborator;
use super::symbolic::errors::SymbolicError;
use super::symbolic::{Context, CycleUse, Group, Member, Reader};
use crate::diagnostics::{Explain, InternalError, Problem};
use crate::environment::{Defect, Meaning, NamedFamily};
use crate::graph::walk::deeper;
use crate::syntax::Span;
use crate::syntax::tree::{FamilySyntax, GameRef, StatementSyntax};
use crate::trusted::arithmetic::Number;
use crate::trusted::budget::Stage;
use crate::trusted::cycles::components;
use crate::trusted::game::{
    Argument, Clause, FamilyDefinition, FamilyId, GameError, Parameter, Player, Shape, Undefined,
};
use crate::trusted::induction::SchemaError;

pub use errors::FamilyError;
pub use functions::Heights;
use mentions::Mention;

/// One of some families that use one another.
struct InGroup<'a> {
    place: usize,
    syntax: &'a FamilySyntax,
    name: Rc<str>,
    parameters: Vec<Parameter>,
    context: Context,
    decreasing: Option<Vec<Number>>,
    mentions: Vec<Mention>,
    /// One that only abbreviates its body has none.
    id: Option<FamilyId>,
    defect: Defect,
}

/// The body of a family that goes to the kernel.
struct Body {
    sides: [Vec<Clause>; 2],
    /// Its uses of the group, each with what it stands for.
    uses: Vec<(Span, Context, Shape)>,
}

/// Adds each use of a family within a shape.
fn calls_in<'s>(shape: &'s Shape, calls: &mut Vec<(FamilyId, &'s [Argument])>) {
    deeper(|| match shape {
        Shape::Closed(_) | Shape::Variable(_) => {}
        Shape::Call(family, arguments) => {
            calls.push((*family, arguments));
            for argument in arguments.iter() {
                if let Argument::Game(inner) = argument {
                    calls_in(inner, calls);
                }
            }
        }
        Shape::Braces(sides) => sides.iter().flatten().for_each(|clause| calls_in(&clause.option, calls)),
        Shape::Negative(inner) => calls_in(inner, calls),
        Shape::Sum(parts) => parts.iter().for_each(|part| calls_in(part, calls)),
    });
}

impl<'a> Elaborator<'a> {
    /// Defines the families at these places, which may use one another. After a mistake in one, nothing is known of any.
    pub fn run_families(mut self, places: &[usize]) {
        self.program.kernel.budget().renew();
        self.program.kernel.budget().enter(Stage::Check);
        let first_mistake = self.program.diagnostics.mistakes.len();
        let mut members: Vec<InGroup> = places.iter().filter_map(|&place| self.family_heading(place)).collect();
        let mut group = self.declare_families(&mut members);
        self.read_abbreviations(&mut members, &mut group);
        let mut bodies = Vec::new();
        for member in members.iter_mut().filter(|member| member.id.is_some()) {
            bodies.push(self.within_member(member, |elaborator, member| elaborator.family_body(member, &group)));
        }
        let is_whole = group.values().all(|entry| entry.1.is_some())
            && members.iter().all(|member| member.decreasing.is_some() || member.syntax.decreasing.is_empty());
        let bodies = bodies.into_iter().collect::<Option<Vec<_>>>().filter(|_| is_whole);
        let is_accepted = bodies.and_then(|bodies| self.accept_families(&mut members, bodies)).is_some();
        self.program.diagnostics.mistakes[first_mistake..].sort_by_key(|mistake| mistake.span);
        self.define_families(members, if is_accepted { group } else { Group::default() });
    }

    fn family_heading(&mut self, place: usize) -> Option<InGroup<'a>> {
        let StatementSyntax::Family(syntax) = &self.tree.statements[place].syntax else { return None };
        self.turn_to(place);
        self.claim_name(syntax.name);
        let (parameters, context) = self.parameters(&syntax.parameters);
        let decreasing = self.decreasing(&syntax.decreasing, &context).filter(|measure| !measure.is_empty());
        let (name, mentions) = (self.file.name(syntax.name).into(), Vec::new());
        Some(InGroup { place, syntax, name, parameters, context, decreasing, mentions, id: None, defect: self.defect })
    }

    /// A measure as it is written. In it a game stands for its birthday.
    pub fn decreasing(&mut self, nodes: &[GameRef], context: &Context) -> Option<Vec<Number>> {
        let mut context = context.clone();
        for (_, _, meaning) in &mut context.names {
            if let Argument::Game(Shape::Variable(game)) = &*meaning {
                *meaning = Argument::Number(game.into());
            }
        }
        nodes.iter().map(|&node| self.number(node, &context)).collect()
    }

    fn within_member<T>(&mut self, member: &mut InGroup, work: impl FnOnce(&mut Self, &InGroup) -> T) -> T {
        self.turn_to(member.place);
        self.defect = member.defect;
        let result = work(self, member);
        member.defect = self.defect;
        result
    }

    /// Gives the kernel the name of each member that has options of its own, or that uses the group beneath a brace.
    fn declare_families(&mut self, members: &mut [InGroup]) -> Group {
        let numbers = members.iter().enumerate().map(|(number, member)| (member.name.clone(), number)).collect();
        let mut group = Group::default();
        for member in members {
            member.mentions = self.mentions(member.syntax, &numbers);
            let is_guarded = member.mentions.iter().any(|mention| mention.is_beneath_a_brace);
            member.id = (is_guarded || self.has_own_options(member.syntax))
                .then(|| self.program.kernel.games().declare_family(member.name.clone(), member.parameters.clone()));
            let family = member.id.map(|id| NamedFamily {
                parameters: member.parameters.clone(),
                id: Some(id),
                shape: Shape::Call(id, member.parameters.iter().map(Parameter::argument).collect()),
            });
            group.insert(member.name.clone(), (member.syntax.name, family.map(Rc::new)));
        }
        group
    }

    /// Reads the other members, each after those that it uses.
    fn read_abbreviations(&mut self, members: &mut [InGroup], group: &mut Group) {
        let mut order: Vec<usize> = (0..members.len()).filter(|&number| members[number].id.is_none()).collect();
        let edges_of = |&from: &usize| members[from].mentions.iter().map(move |to| (from as u32, to.member as u32));
        let component = components(members.len(), order.iter().flat_map(edges_of));
        order.sort_by_key(|&number| component[number]);
        let mut reported = None;
        for number in order {
            let family = self.within_member(&mut members[number], |elaborator, member| {
                if let Some(circular) = member.mentions.iter().find(|it| component[it.member] == component[number]) {
                    if reported.replace(component[number]) != Some(component[number]) {
                        elaborator.report(FamilyError::NotBeneathABrace { user: member.syntax.name }.at(circular.span));
                    }
                    return None;
                }
                let mut reader = Reader { group: Some(group), ..Reader::checking(elaborator) };
                let shape = reader.shape(member.syntax.body, &member.context)?;
                Some(Rc::new(NamedFamily { parameters: member.parameters.clone(), id: None, shape }))
            });
            group.insert(members[number].name.clone(), (members[number].syntax.name, family));
        }
    }

    fn family_body(&mut self, member: &InGroup, group: &Group) -> Option<Body> {
        let mut reader = Reader { group: Some(group), ..Reader::checking(self) };
        let (shape, uses) = (reader.written_shape(member.syntax.body, &member.context)?, reader.uses);
        let clauses = |player| self.program.kernel.games().clauses(&shape, player);
        let sides = clauses(Player::Left).and_then(|left| Ok([left, clauses(Player::Right)?]));
        let unguarded = member.mentions.iter().find(|mention| !mention.is_beneath_a_brace);
        if let (Err(GameError::Undefined(Undefined::IllFormed)), Some(mention)) = (&sides, unguarded) {
            self.report(FamilyError::NotBeneathABrace { user: member.syntax.name }.at(mention.span));
            return None;
        }
        Some(Body { sides: self.within_limits(member.syntax.name, sides)?, uses })
    }

    /// Finds the measures, and asks the kernel. There is a body for each member that has an id.
    fn accept_families(&mut self, members: &mut [InGroup], bodies: Vec<Body>) -> Option<()> {
        let (mut owners, mut ids, mut measured) = (Vec::new(), Vec::new(), Vec::new());
        for (owner, member) in members.iter().enumerate() {
            let Some(id) = member.id else { continue };
            let (parameters, decreasing) = (member.parameters.clone(), member.decreasing.clone());
            measured.push(Member { name: member.syntax.name, parameters, decreasing });
            owners.push(owner);
            ids.push(id);
        }
        let mut uses = Vec::new();
        for (from, body) in bodies.iter().enumerate() {
            for &(span, ref context, ref shape) in &body.uses {
                let mut calls = Vec::new();
                calls_in(shape, &mut calls);
                uses.extend(calls.into_iter().filter_map(|(used, arguments)| {
                    let to = ids.binary_search(&used).ok()?;
                    Some(CycleUse { from, to, span, context: context.clone(), arguments: arguments.to_vec() })
                }));
            }
        }
        let (blamed, mistake) = match self.measures(&measured, &uses) {
            Err(blame) => blame,
            Ok(measures) => {
                let definitions = bodies
                    .into_iter()
                    .zip(measures)
                    .map(|(Body { sides, .. }, measure)| FamilyDefinition { sides, measure });
                match self.program.kernel.define_families(&ids.into_iter().zip(definitions).collect::<Vec<_>>()) {
                    Ok(()) => return Some(()),
                    Err(error) => (0, refusal(error).at(measured[0].name)),
                }
            }
        };
        self.within_member(&mut members[owners[blamed]], |elaborator, _| elaborator.report(mistake));
        None
    }

    /// The members share the worst defect among them.
    fn define_families(&mut self, mut members: Vec<InGroup>, mut accepted: Group) {
        let worst = members.iter().map(|member| member.defect).fold(Defect::None, Defect::and);
        let culprit = members.iter().position(|member| member.defect == worst).unwrap_or_default();
        members[..=culprit].rotate_right(1);
        let mut shared = Defect::None;
        for member in members {
            self.defect = member.defect.and(shared);
            let family = accepted.remove(&member.name).and_then(|entry| entry.1);
            let defined = self.define(member.syntax.name, family.map_or(Meaning::Unknown, Meaning::Family));
            if shared == Defect::None {
                shared = defined.map_or(worst, |id| worst.inherited_from(id));
            }
        }
    }
}

/// Why the kernel refuses what was elaborated without a mistake.
fn refusal(error: SchemaError) -> Problem {
    match error {
        SchemaError::Game(error) => error.into(),
        SchemaError::NotAccepted => SymbolicError::NotDefinedYet.into(),
        _ => InternalError::new("the kernel refuses this definition").into(),
    }
}
