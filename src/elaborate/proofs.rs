//! `proof` statements: the heading, the body, and the definitions that they make.

use std::rc::Rc;

use super::statement::{Elaborator, Local};
use super::terms::TermElaborator;
use crate::diagnostics::{Explain, InternalError};
use crate::environment::{
    DefId, Defect, Definition, Expr, Meaning, Parts, Proof, Spelled, Subject, is_list, part_name,
};
use crate::syntax::Span;
use crate::syntax::tree::ProofSyntax;
use crate::trusted::game::{GameError, GameId};
use crate::trusted::kernel::{Sequent, Term};

/// A proof's statement. What has a mistake is `None`.
pub struct Header {
    pub variables: Vec<GameId>,
    /// One for each part of each hypothesis.
    hypotheses: Vec<Option<(Rc<str>, Spelled)>>,
    /// The parts of its claim.
    pub parts: Option<Parts>,
}

impl Header {
    /// A sequent that assumes nothing keeps the place of a hypothesis with a mistake.
    pub fn sequents(&self) -> Vec<Sequent> {
        let nothing = Sequent::arrow(GameId::ZERO, GameId::ZERO);
        self.hypotheses
            .iter()
            .map(|hypothesis| hypothesis.as_ref().map_or(nothing, |(_, spelled)| spelled.sequent))
            .collect()
    }
}

impl Elaborator<'_> {
    pub fn proof_definition(&mut self, syntax: &ProofSyntax, place: usize) -> Subject {
        self.claim_name(syntax.name);
        let parts = if self.file.convention != Defect::None {
            None
        } else if syntax.variables.iter().any(|&variable| is_list(self.file.text(variable))) {
            let lemma = self.list_lemma(place);
            self.within_limits(syntax.name, lemma).flatten()
        } else {
            self.proof(syntax)
        };
        self.define_proof(syntax, parts).0
    }

    /// Asks the kernel for a theorem for each part, and defines the name. Also gives the new definitions, the name's last.
    pub fn define_proof(&mut self, syntax: &ProofSyntax, parts: Option<Vec<Proof>>) -> (Subject, Vec<DefId>) {
        let mut parts = parts.unwrap_or_default();
        if parts.is_empty() && self.defect == Defect::None {
            self.report(InternalError::new("this proof was not built").at(syntax.name));
        }
        for part in &mut parts {
            if self.defect == Defect::None {
                match self.prove(part) {
                    Ok(theorem) => part.theorem = Some(theorem),
                    Err(problem) => self.report(problem.at(syntax.name)),
                }
            }
        }
        for part in &mut parts {
            let ready = self.ready_for_use(part);
            self.within_limits(syntax.name, ready);
        }
        let parts: Vec<Rc<Proof>> = parts.into_iter().map(Rc::new).collect();
        let name: Rc<str> = self.file.name(syntax.name).into();
        let mut definitions = Vec::new();
        let meaning = match &parts[..] {
            [only] => Meaning::Proof(only.clone()),
            [first, second] if !self.is_taken(&name) => {
                let ids = [first, second].map(|part| self.define_part(syntax, part));
                definitions.extend(ids);
                Meaning::Parts(ids)
            }
            _ => Meaning::Unknown,
        };
        definitions.extend(self.define(syntax.name, meaning));
        (Subject::Proof { name, proof: parts.first().cloned(), second: parts.get(1).cloned() }, definitions)
    }

    fn ready_for_use(&mut self, proof: &mut Proof) -> Result<(), GameError> {
        let Some(term) = proof.term else { return Ok(()) };
        self.rest_on(term)?;
        if proof.is_lemma() {
            return Ok(());
        }
        let sequent = proof.statement.sequent;
        let stated = self.program.kernel.terms().add(Term::Stated { sequent, body: term })?;
        proof.used_as = Some(stated);
        self.program.state.instances.closed.insert(stated);
        if self.defect == Defect::None {
            self.program.remember(sequent, term);
        }
        Ok(())
    }

    fn define_part(&mut self, syntax: &ProofSyntax, part: &Rc<Proof>) -> DefId {
        let definition = Definition {
            name: part_name(&self.file.name(syntax.name), part.statement.part),
            span: Some(syntax.name),
            defect: self.defect,
            meaning: Meaning::Proof(part.clone()),
            claim: Some(self.program.claims.len()),
        };
        self.program.env.definitions.push(definition);
        DefId(self.program.definitions.len() as u32 - 1)
    }

    /// Binds a lemma's variables, and gives their atoms.
    fn variables(&mut self, names: &[Span]) -> Result<Vec<GameId>, GameError> {
        let mut atoms = Vec::new();
        for (place, &span) in names.iter().enumerate() {
            let (name, first) = (self.file.name(span), self.program.expressions.next_id());
            let numbered = self.unrolling.as_ref().filter(|unrolling| is_list(&name) && !unrolling.is_generic);
            let elements = match numbered.map(|unrolling| unrolling.lengths[place]) {
                Some(length) => {
                    (1..=length).map(|number| format!("{}[{number}]", name.trim_end_matches('.'))).collect()
                }
                None => vec![name.to_string()],
            };
            for element in &elements {
                let games = self.program.kernel.games();
                let atom = if is_list(&name) { games.list_element(element)? } else { games.variable(element)? };
                self.program.expressions.push(Expr::Value, Some(atom));
                atoms.push(atom);
            }
            self.bind(span, if is_list(&name) { Local::List(first, elements.len()) } else { Local::Game(first) });
        }
        Ok(atoms)
    }

    /// A proof for each part of the claim.
    pub fn proof(&mut self, syntax: &ProofSyntax) -> Option<Vec<Proof>> {
        let header = self.header(syntax)?;
        self.proof_body(syntax, header)
    }

    pub fn header(&mut self, syntax: &ProofSyntax) -> Option<Header> {
        let variables = self.variables(&syntax.variables);
        let variables = self.within_limits(syntax.name, variables)?;
        self.resolve_games();
        let mut hypotheses = Vec::new();
        for &(span, claim) in &syntax.hypotheses {
            let parts = self.claim(claim).unwrap_or_default();
            let sequents = [0, 1].map(|place| parts.get(place).map(|part| part.sequent));
            let name = self.bind(span, Local::Hypothesis(hypotheses.len() as u32, sequents));
            for place in 0..claim.relation.parts().len() {
                let name = if claim.relation.has_two_parts() { part_name(&name, place) } else { name.clone() };
                hypotheses.push(parts.get(place).map(|&part| (name, part)));
            }
        }
        Some(Header { variables, hypotheses, parts: self.claim(syntax.claim) })
    }

    pub fn proof_body(&mut self, syntax: &ProofSyntax, header: Header) -> Option<Vec<Proof>> {
        let (sequents, Header { variables, hypotheses, parts }) = (header.sequents(), header);
        let stated_at = self.tree.claim_span(syntax.claim);
        let goals: Vec<Sequent> = parts.iter().flatten().map(|part| part.sequent).collect();
        let plain = if let [goal] = goals[..] { self.plain_term(syntax.body, goal) } else { None };
        let cores = match plain {
            Some(term) => Ok(vec![Some(term)]),
            None => TermElaborator::new(self, variables.clone(), sequents).and_then(|mut terms| {
                let cores =
                    if goals.is_empty() { Vec::new() } else { terms.roots(syntax.body, &goals, Some(stated_at))? };
                terms.finish()?;
                Ok(cores)
            }),
        };
        let cores = self.within_limits(syntax.name, cores).unwrap_or_default();
        let hypotheses: Vec<_> = hypotheses.into_iter().collect::<Option<_>>()?;
        let proof = |statement: Spelled| Proof {
            variables: variables.clone(),
            loop_free: self.loop_free.iter().copied().collect(),
            hypotheses: hypotheses.clone(),
            statement,
            term: cores.get(statement.part).copied().flatten(),
            used_as: None,
            has_lists: false,
            for_all_lengths: None,
            theorem: None,
        };
        Some(parts?.into_iter().map(proof).collect())
    }
}
