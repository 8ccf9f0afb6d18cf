//! `theorem` statements: from syntax to a [`Schema`], which the kernel checks for all values of the parameters.
//!
//! As for an ordinary proof, the kernel's rules are applied here one at a time, so that each mistake has its place.

mod auto;
mod calc;
mod candidates;
mod cases;
mod cuts;
mod cycles;
mod dituple;
mod errors;
mod heading;
mod infer;
mod moves;
mod place;
mod terms;
mod truth;
mod uses;

use std::rc::Rc;

use self::heading::Heading;
use self::terms::SchemaElaborator;
use super::statement::Elaborator;
use super::symbolic::{CycleUse, Example, Member};
use crate::diagnostics::{InternalError, Mistake, Problem};
use crate::environment::{DefId, Defect, Status, TheoremDefinition};
use crate::syntax::tree::{StatementSyntax, TheoremSyntax};
use crate::trusted::budget::Stage;
use crate::trusted::induction::{Schema, SchemaError, TheoremId};

pub use auto::{Gap, Replacement};
pub use errors::{Failure, InFalseClaim, TheoremError};
pub use terms::at_goal;
pub use truth::ClaimTruth;

/// One of some theorems that use one another.
struct InGroup<'a> {
    place: usize,
    syntax: &'a TheoremSyntax,
    name: Rc<str>,
    /// There is none if it has a mistake.
    heading: Option<Heading>,
    defect: Defect,
}

/// What a theorem's body came to.
#[derive(Default)]
struct Body {
    /// One for each part of the claim. They are proofs only if the theorem has no defect.
    schemas: Vec<Schema>,
    cycle_uses: Vec<CycleUse>,
    uses: Vec<DefId>,
}

impl<'a> Elaborator<'a> {
    /// Elaborates the theorems at these places, which may use one another.
    pub fn run_theorems(mut self, places: &[usize]) {
        self.program.kernel.budget().renew();
        self.program.kernel.budget().enter(Stage::Check);
        let first_mistake = self.program.diagnostics.mistakes.len();
        let mut group: Vec<InGroup> = places.iter().map(|&place| self.read_heading(place)).collect();
        let mut bodies = Vec::new();
        for member in 0..group.len() {
            self.turn_to(group[member].place);
            self.defect = group[member].defect;
            bodies.push(self.theorem_body(&group, member));
            group[member].defect = self.defect;
        }
        self.prove_group(&mut group, &mut bodies);
        self.program.diagnostics.mistakes[first_mistake..].sort_by_key(|mistake| mistake.span);
        for theorem in group.iter().filter(|theorem| theorem.defect == Defect::Rejected) {
            self.tell_if_false(&group, theorem, first_mistake);
        }
        self.define_group(group, bodies);
    }

    fn read_heading(&mut self, place: usize) -> InGroup<'a> {
        let StatementSyntax::Theorem(syntax) = &self.tree.statements[place].syntax else {
            unreachable!("only theorems are grouped with theorems")
        };
        self.turn_to(place);
        self.claim_name(syntax.name);
        let heading = if self.file.convention == Defect::None { self.theorem_heading(syntax) } else { None };
        InGroup { place, syntax, name: self.file.name(syntax.name).into(), heading, defect: self.defect }
    }

    fn theorem_body(&mut self, group: &[InGroup], member: usize) -> Body {
        match &group[member].heading {
            Some(heading) => SchemaElaborator::new(self, group, heading).body(group[member].syntax),
            None => Body::default(),
        }
    }

    /// Finds a measure for each part of each theorem, and then asks the kernel.
    fn prove_group(&mut self, group: &mut [InGroup], bodies: &mut [Body]) {
        let mut members = Vec::new();
        let mut owners = Vec::new();
        for (owner, theorem) in group.iter().enumerate() {
            for (heading, part) in
                theorem.heading.iter().flat_map(|heading| heading.parts.iter().map(move |&part| (heading, part)))
            {
                let (parameters, decreasing) = (heading.parameters.clone(), heading.decreasing.clone());
                members.push(Member { name: theorem.syntax.name, parameters, decreasing });
                owners.push((owner, part));
            }
        }
        let uses: Vec<CycleUse> = bodies.iter_mut().flat_map(|body| std::mem::take(&mut body.cycle_uses)).collect();
        let (blamed, mistake) = match self.measures(&members, &uses) {
            Err((member, mistake)) => (owners[member].0, mistake),
            Ok(_) if group.iter().any(|theorem| theorem.defect != Defect::None) => return,
            Ok(measures) => {
                let schemas = bodies.iter_mut().flat_map(|body| std::mem::take(&mut body.schemas));
                let proofs: Vec<(TheoremId, Schema, _)> = owners
                    .iter()
                    .zip(schemas)
                    .zip(measures)
                    .map(|((owner, schema), measure)| (owner.1, schema, measure))
                    .collect();
                let problem: Problem = match self.program.kernel.prove_theorems(&proofs) {
                    Ok(()) => return,
                    Err(SchemaError::Game(error)) => error.into(),
                    Err(error) => InternalError::new(&format!("the kernel refuses this theorem: {error:?}")).into(),
                };
                (0, problem.at(group[0].syntax.name))
            }
        };
        self.defect = group[blamed].defect;
        self.report(mistake);
        group[blamed].defect = self.defect;
    }

    /// A step that fails says whether the claim is false. This adds that to a theorem with only other mistakes.
    fn tell_if_false(&mut self, group: &[InGroup], theorem: &InGroup, first_mistake: usize) {
        let (span, mistakes) = (self.tree.statements[theorem.place].extent.span, &self.program.diagnostics.mistakes);
        let is_own = |mistake: &Mistake| {
            mistake.span.is_some_and(|at| span.holds(at)) && mistake.problem.status() == Status::Rejected
        };
        let own: Vec<usize> = (first_mistake..mistakes.len()).filter(|&place| is_own(&mistakes[place])).collect();
        let is_told = own.iter().any(|&place| mistakes[place].problem.get::<TheoremError>().is_some());
        if let (Some(heading), Some(&first), false) = (&theorem.heading, own.first(), is_told)
            && let ClaimTruth::FalseAt(instance) =
                SchemaElaborator::new(self, group, heading).truth_of_claim(&Example::default())
        {
            let mistake = &mut self.program.diagnostics.mistakes[first];
            mistake.problem = InFalseClaim(mistake.problem.clone(), instance).into();
        }
    }

    /// The worst is defined first, since the others rest on it.
    fn define_group(&mut self, group: Vec<InGroup>, bodies: Vec<Body>) {
        let mut group: Vec<(InGroup, Body)> = group.into_iter().zip(bodies).collect();
        let worst = group.iter().fold(Defect::None, |worst, (theorem, _)| worst.and(theorem.defect));
        group.sort_by_key(|(theorem, _)| theorem.defect != worst);
        let mut inherited = Defect::None;
        for (theorem, body) in group {
            self.turn_to(theorem.place);
            self.defect = theorem.defect.and(inherited);
            let span = self.extent.span;
            let definition = theorem.heading.map(|heading| TheoremDefinition {
                relation: theorem.syntax.claim.relation,
                parts: heading.parts,
                hypotheses: heading.hypotheses,
                span,
                uses: body.uses,
            });
            self.define_theorem(theorem.syntax.name, span, definition);
            if inherited == Defect::None {
                inherited = self.definition(&theorem.name).map_or(worst, |id| worst.inherited_from(id));
            }
        }
    }
}
