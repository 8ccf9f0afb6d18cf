//! `rec game` and `rec proof`: statements that use one another.

use std::rc::Rc;

use super::expression::Expr;
use super::mistake::Problem;
use super::program::{Claim, Meaning, Standing, Subject};
use super::statement::{Elaborator, Header, Local};
use super::uses::{Referent, Source};
use crate::budget::{Limit, Resource};
use crate::game::{Binder, GameId};
use crate::kernel::{Fault, Loose, Sequent, Term, TermId};
use crate::rewrite::Failure;
use crate::syntax::Span;
use crate::syntax::tree::{ProofSyntax, StatementSyntax, TermRef, TermSyntax, UseSyntax};
use crate::terms::Judgment;

/// Closing a proof that uses itself beneath a cut may take this much work for each e-node that saturation may have.
const WORK_PER_NODE: u64 = 10;

/// A proof of the group that is being elaborated.
pub struct Recursive {
    name: Span,
    /// Its knot, unless its statement has a mistake.
    knot: Option<Judgment>,
    /// That of its statement alone.
    standing: Standing,
    variables: Vec<GameId>,
    hypotheses: Vec<Sequent>,
}

impl Elaborator<'_> {
    pub fn run_group(mut self, places: &[usize]) {
        self.program.kernel.games.budget.renew();
        let tree = self.tree;
        let proofs = places.iter().filter_map(|&place| match &tree.statements[place].syntax {
            StatementSyntax::Proof(proof) => Some((place, &**proof)),
            _ => None,
        });
        match proofs.collect::<Vec<_>>() {
            proofs if proofs.is_empty() => self.game_group(places),
            proofs => self.proof_group(&proofs),
        }
    }

    fn game_group(&mut self, places: &[usize]) {
        let mut members = Vec::new();
        for &place in places {
            let StatementSyntax::Game { name, parameters, body } = &self.tree.statements[place].syntax else {
                continue;
            };
            self.claim_name(*name);
            let variable = self.variable(&self.file.name(*name));
            let variable = self.within_limits(*name, variable);
            variable.into_iter().for_each(|variable| drop(self.bind(*name, Local::Game(variable))));
            parameters.iter().take(1).for_each(|&parameter| self.report(Problem::RecursiveParameters.at(parameter)));
            members.push((place, *name, *body, variable.filter(|_| parameters.is_empty())));
        }
        let mut binders = Vec::new();
        let is_whole = members.iter().all(|member| member.3.is_some());
        for &(place, _, body, variable) in members.iter().filter(|_| is_whole) {
            (self.extent, self.resolved) = (self.tree.statements[place].extent.clone(), Vec::new());
            self.resolve_games();
            let variable = variable.and_then(|variable| self.program.expressions[variable].value);
            binders.extend(variable.zip(self.game(body)).map(|(variable, body)| Binder {
                variable,
                label: None,
                body,
            }));
        }
        let games = (binders.len() == members.len()).then(|| self.program.kernel.games.tie(&binders));
        let games = games.and_then(|games| self.within_limits(members[0].1, games)).unwrap_or_default();
        for (number, &(_, name, ..)) in members.iter().enumerate() {
            let body = games.get(number).map(|&game| self.program.expressions.push(Expr::Value, Some(game)));
            self.define(name, body.map_or(Meaning::Unknown, |body| Meaning::Game { parameters: Vec::new(), body }));
        }
    }

    fn proof_group(&mut self, members: &[(usize, &ProofSyntax)]) {
        let mut headers = Vec::new();
        for &(place, syntax) in members {
            self.turn_to(place);
            self.claim_name(syntax.name);
            let header = self.recursive_header(syntax);
            headers.push((
                header,
                std::mem::take(&mut self.locals),
                std::mem::take(&mut self.resolved),
                std::mem::take(&mut self.binders),
                self.standing,
            ));
        }
        let (mut proofs, mut standings) = (Vec::new(), Vec::new());
        for (&(place, syntax), (header, locals, resolved, binders, standing)) in members.iter().zip(headers) {
            self.turn_to(place);
            (self.locals, self.resolved, self.binders, self.standing) = (locals, resolved, binders, standing);
            self.own_name = Some(self.file.name(syntax.name).into());
            proofs.push(header.and_then(|header| self.proof_body(syntax, header)));
            standings.push(self.standing);
        }
        // A member with a mistake is left open, so that the others' cycles are still judged.
        let mut roots = Vec::new();
        for (&(_, syntax), proof) in members.iter().zip(&proofs) {
            let Some((knot, sequent)) = self.recursive[&*self.file.name(syntax.name)].knot else { continue };
            let hole = || Term::Hole { name: "?".into(), sequent };
            let body =
                proof.as_ref().and_then(|proof| proof.term).or_else(|| self.program.kernel.terms.add(hole()).ok());
            let Some(body) = body else { continue };
            self.program.kernel.terms.define(knot, body);
            roots.push((knot, sequent));
        }
        let hypotheses = proofs.iter().flatten().next().map(|proof| proof.hypothesis_sequents()).unwrap_or_default();
        self.standing = standings[0];
        let (first_mistake, first_name) = (self.program.mistakes.len(), members[0].1.name);
        let terms = (roots.len() == members.len()).then(|| self.settle(&roots, &hypotheses, first_name));
        let terms = terms.and_then(|terms| self.within_limits(first_name, terms)).flatten();
        standings[0] = self.standing;
        let worst = (0..members.len()).fold(0, |worst, next| {
            if standings[worst].and(standings[next]) == standings[worst] { worst } else { next }
        });
        let mut definitions = Vec::new();
        for (number, (&(place, syntax), mut proof)) in members.iter().zip(proofs).enumerate() {
            self.turn_to(place);
            self.standing = standings[number];
            proof.iter_mut().for_each(|proof| proof.term = proof.term.and(terms.as_ref().map(|terms| terms[number])));
            // Nothing that leans on a member which is not valid may be remembered as valid.
            let is_sound = standings[worst] == Standing::Valid && terms.is_some();
            self.standing = self.standing.and(if is_sound { Standing::Valid } else { Standing::Incomplete(None) });
            let (subject, definition) = self.define_proof(syntax, proof);
            if let (0, Subject::Proof { proof, .. }, Some(mistake)) =
                (number, &subject, self.program.mistakes.get_mut(first_mistake))
            {
                mistake.rejected = proof.clone().filter(|_| standings[0] == Standing::Rejected);
            }
            definitions.push((definition, self.program.claims.len()));
            let rests_on = std::mem::take(&mut self.rests_on);
            self.program.claims.push(Claim { span: self.extent.span, subject, standing: self.standing, rests_on });
        }
        let Some(cause) = definitions[worst].0.filter(|_| standings[worst] != Standing::Valid) else { return };
        for (&(definition, claim), own) in definitions.iter().zip(&standings) {
            let standing = own.and(standings[worst].inherited_from(cause));
            self.program.claims[claim].standing = standing;
            definition
                .into_iter()
                .for_each(|definition| self.program.definitions[definition.0 as usize].standing = standing);
        }
    }

    /// Elaborates a member's statement, and reserves its knot.
    fn recursive_header(&mut self, syntax: &ProofSyntax) -> Option<Header> {
        let list = syntax.variables.iter().find(|&&variable| super::lists::is_list(self.file.text(variable)));
        list.into_iter().for_each(|&list| self.report(Problem::RecursiveParameters.at(list)));
        let header = (list.is_none() && self.file.convention == Standing::Valid).then(|| self.header(syntax)).flatten();
        let name: Rc<str> = self.file.name(syntax.name).into();
        let (mut knot, mut variables, mut hypotheses) = (None, Vec::new(), Vec::new());
        if let Some(header @ Header { statement: Some(statement), .. }) = &header {
            let reserved = self.program.kernel.terms.reserve(statement.sequent);
            knot = self.within_limits(syntax.name, reserved).map(|knot| (knot, statement.sequent));
            (variables, hypotheses) = (header.variables.clone(), header.sequents());
            self.program.knot_names.extend(knot.map(|(knot, _)| (knot, name.clone())));
        }
        self.recursive
            .insert(name, Recursive { name: syntax.name, knot, standing: self.standing, variables, hypotheses });
        header
    }

    /// A use of a proof of the group. It must repeat the parameters, which all of the group share.
    pub fn recursive_use(&mut self, whole: Span, syntax: &UseSyntax) -> Referent {
        let games: Option<Vec<GameId>> = syntax.games().iter().map(|&game| self.game(game)).collect();
        let (used, own) =
            (&self.recursive[&*self.file.name(syntax.name)], self.own_name.as_ref().map(|own| &self.recursive[own]));
        let (Some((knot, sequent)), Some(games)) = (used.knot, games) else {
            let cause = if used.knot.is_none() { used.standing } else { self.standing };
            let is_at_limit = matches!(cause, Standing::Incomplete(_));
            self.standing = self.standing.and(if is_at_limit { cause } else { Standing::Blocked(None) });
            return Referent::Spoilt;
        };
        let is_own_hypothesis = |(place, &term): (usize, &TermRef)| match &self.tree[term].syntax {
            TermSyntax::Use(argument) if argument.games().is_empty() && argument.proofs().is_empty() => {
                let local = self.locals.get(&*self.file.name(argument.name));
                matches!(local, Some(&(_, Local::Hypothesis(index, _))) if index as usize == place)
            }
            _ => false,
        };
        if own.is_some_and(|own| own.variables == used.variables && own.hypotheses == used.hypotheses)
            && (games == used.variables && syntax.proofs().len() == used.hypotheses.len())
            && syntax.proofs().iter().enumerate().all(is_own_hypothesis)
        {
            return Referent::Shown(sequent, Source::Knot(knot, used.name));
        }
        self.report(Problem::RecursiveParameters.at(whole));
        Referent::Spoilt
    }

    /// Has the kernel tie the knots of some terms, through their cut-free forms if need be, and gives the terms that
    /// it accepted. One that does not close is given up to some depth, with holes. `None` means that it is reported.
    pub fn settle(
        &mut self,
        roots: &[Judgment],
        hypotheses: &[Sequent],
        span: Span,
    ) -> Result<Option<Vec<TermId>>, Limit> {
        let terms: Vec<TermId> = roots.iter().map(|&(term, _)| term).collect();
        let settled = match self.program.kernel.tie(&terms, hypotheses) {
            Err(Loose::BeneathOperator) => roots.iter().map(|&root| self.cut_free(root, hypotheses, span)).collect(),
            tied => tied.map(|()| terms).map_err(Problem::from),
        };
        match settled {
            Err(Problem::Limit(limit)) => Err(limit),
            settled => Ok(settled.map_err(|problem| self.report(problem.at(span))).ok()),
        }
    }

    fn cut_free(&mut self, root: Judgment, hypotheses: &[Sequent], span: Span) -> Result<TermId, Problem> {
        let (kernel, normalizer) = (&mut self.program.kernel, &mut self.program.normalizer);
        let budget = kernel.games.budget.clone();
        let work = budget.saturation.saturating_mul(WORK_PER_NODE);
        let is_stuck = match budget.capped(work, || normalizer.circuit(kernel, root, hypotheses)).0 {
            Ok(circuit) => {
                let roots = circuit.knit(kernel, false)?;
                match kernel.tie(&roots, hypotheses) {
                    Err(Loose::BeneathOperator) => true,
                    tied => {
                        // Tying looks only at knots, and the cut-free form may have none.
                        tied?;
                        kernel.check(roots[0], root.1, hypotheses).map_err(Loose::Rule)?;
                        return Ok(roots[0]);
                    }
                }
            }
            Err(Failure::Limit(Limit::Exhausted { resource, .. })) if resource != Resource::Output => false,
            Err(failure) => return Err(failure.into()),
        };
        let beginning = normalizer.beginning(kernel, root, hypotheses, self.program.depth)?;
        self.report(Problem::DoesNotClose { is_stuck }.at(span));
        Ok(beginning)
    }
}

impl From<Loose> for Problem {
    fn from(loose: Loose) -> Problem {
        match loose {
            Loose::Loses(play) => Problem::LosesForEver(play),
            Loose::Rule(Fault::Limit(limit)) => Problem::Limit(limit),
            Loose::Rule(fault) => Problem::KernelRefuses(fault),
            Loose::BeneathOperator => Problem::KernelRefuses(Fault::Malformed),
        }
    }
}
