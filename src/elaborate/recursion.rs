//! `rec game` and `rec proof`: statements that use one another.

use std::rc::Rc;

use super::errors::RecursionError;
use super::open::Candidate;
use super::proofs::Header;
use super::statement::{Elaborator, Local};
use super::uses::{Referent, Source};
use crate::diagnostics::{Explain, Problem};
use crate::environment::{Claim, Defect, Expr, Meaning, Proof, Spelled, is_list, part_name};
use crate::rewrite::RewriteError;
use crate::syntax::Span;
use crate::syntax::tree::{ProofSyntax, StatementSyntax, TermRef, TermSyntax, UseSyntax};
use crate::trusted::budget::{Limit, Resource};
use crate::trusted::game::{Binder, GameError, GameId};
use crate::trusted::kernel::{CycleError, Judgment, Sequent, Term, TermId};

/// Closing a proof that uses itself beneath a cut may take this much work for each e-node that saturation may have.
const WORK_PER_NODE: u64 = 10;

/// A proof of the group that is being elaborated.
pub struct Recursive {
    name: Span,
    /// A `rec` node for each part, or none if its statement has a mistake.
    recs: Vec<Judgment>,
    /// That of its statement alone.
    defect: Defect,
    variables: Vec<GameId>,
    hypotheses: Vec<Sequent>,
    /// How many proofs a use of it is given.
    proof_count: usize,
}

impl Elaborator<'_> {
    pub fn run_group(mut self, places: &[usize]) {
        self.program.kernel.budget().renew();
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
            parameters
                .iter()
                .take(1)
                .for_each(|&parameter| self.report(RecursionError::RecursiveParameters.at(parameter)));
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
        let games = (binders.len() == members.len()).then(|| self.program.kernel.games().close_loops(&binders));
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
                self.defect,
            ));
        }
        let (mut proofs, mut defects, mut written) = (Vec::new(), Vec::new(), Vec::new());
        for (&(place, syntax), (header, locals, resolved, binders, defect)) in members.iter().zip(headers) {
            self.turn_to(place);
            (self.locals, self.resolved, self.binders, self.defect) = (locals, resolved, binders, defect);
            self.own_name = Some(self.file.name(syntax.name).into());
            proofs.push(header.and_then(|header| self.proof_body(syntax, header)));
            defects.push(self.defect);
            written.push(self.resolved.iter().flatten().copied().collect());
        }
        // A member with a mistake is left open, so that the others' cycles are still judged.
        let mut roots = Vec::new();
        for (&(_, syntax), parts) in members.iter().zip(&proofs) {
            for (place, &(rec, sequent)) in self.recursive[&*self.file.name(syntax.name)].recs.iter().enumerate() {
                let terms = self.program.kernel.terms();
                let built = parts.as_ref().and_then(|parts| parts.get(place)?.term);
                let Some(body) = built.or_else(|| terms.add(Term::Hole { name: "?".into(), sequent }).ok()) else {
                    continue;
                };
                terms.define(rec, body);
                roots.push((rec, sequent));
            }
        }
        let hypotheses = proofs.iter().flatten().flatten().next().map(Proof::hypothesis_sequents).unwrap_or_default();
        self.defect = defects[0];
        let (first_mistake, first_name) = (self.program.diagnostics.mistakes.len(), members[0].1.name);
        let part_count = |syntax: &ProofSyntax| syntax.claim.relation.parts().len();
        let is_whole = roots.len() == members.iter().map(|&(_, syntax)| part_count(syntax)).sum::<usize>();
        let terms = is_whole.then(|| self.settle(&roots, &hypotheses, first_name));
        let terms = terms.and_then(|terms| self.within_limits(first_name, terms)).flatten();
        defects[0] = self.defect;
        let worst = (0..members.len())
            .fold(0, |worst, next| if defects[worst].and(defects[next]) == defects[worst] { worst } else { next });
        let mut definitions = Vec::new();
        let mut first_root = 0;
        for (number, (&(place, syntax), mut parts)) in members.iter().zip(proofs).enumerate() {
            self.turn_to(place);
            self.defect = defects[number];
            for part in parts.iter_mut().flatten() {
                part.term = part.term.and(terms.as_ref().map(|terms| terms[first_root + part.statement.part]));
                // The members use one another, so each needs all that any of them does.
                part.loop_free = self.loop_free.iter().copied().collect();
            }
            first_root += part_count(syntax);
            // Nothing that leans on a member which is not valid may be remembered as valid.
            let is_sound = defects[worst] == Defect::None && terms.is_some();
            self.defect = self.defect.and(if is_sound { Defect::None } else { Defect::Incomplete(None) });
            let (subject, own_definitions) = self.define_proof(syntax, parts);
            if number == 0
                && let Some(mistake) = self.program.diagnostics.mistakes.get_mut(first_mistake)
            {
                mistake.rejected = subject.unbuilt_part().filter(|_| defects[0] == Defect::Rejected);
            }
            definitions.push((own_definitions, self.program.claims.len()));
            let uses = std::mem::take(&mut self.uses);
            let games = std::mem::take(&mut written[number]);
            self.program.env.claims.push(Claim { span: self.extent.span, subject, defect: self.defect, uses, games });
        }
        let Some(&cause) = definitions[worst].0.last().filter(|_| defects[worst] != Defect::None) else { return };
        for ((own_definitions, claim), own) in definitions.into_iter().zip(&defects) {
            let defect = own.and(defects[worst].inherited_from(cause));
            self.program.env.claims[claim].defect = defect;
            for definition in own_definitions {
                self.program.env.definitions[definition.0 as usize].defect = defect;
            }
        }
    }

    /// Elaborates a member's statement, and reserves its `rec` nodes.
    fn recursive_header(&mut self, syntax: &ProofSyntax) -> Option<Header> {
        let list = syntax.variables.iter().find(|&&variable| is_list(self.file.text(variable)));
        if let Some(&list) = list {
            self.report(RecursionError::RecursiveParameters.at(list));
        }
        let header = if list.is_none() && self.file.convention == Defect::None { self.header(syntax) } else { None };
        let name: Rc<str> = self.file.name(syntax.name).into();
        let (mut recs, mut variables, mut hypotheses) = (Vec::new(), Vec::new(), Vec::new());
        if let Some(header @ Header { parts: Some(parts), .. }) = &header {
            let reserve = |part: &Spelled| Ok((self.program.kernel.terms().reserve_rec(part.sequent)?, part.sequent));
            let reserved: Result<Vec<Judgment>, GameError> = parts.iter().map(reserve).collect();
            recs = self.within_limits(syntax.name, reserved).unwrap_or_default();
            (variables, hypotheses) = (header.variables.clone(), header.sequents());
            for (place, &(rec, _)) in recs.iter().enumerate() {
                self.program
                    .env
                    .rec_names
                    .insert(rec, if parts.len() == 1 { name.clone() } else { part_name(&name, place) });
            }
        }
        let proof_count = syntax.hypotheses.len();
        self.recursive.insert(
            name,
            Recursive { name: syntax.name, recs, defect: self.defect, variables, hypotheses, proof_count },
        );
        header
    }

    /// A use of a proof of the group. It must repeat the parameters, which all of the group share.
    pub fn recursive_use(&mut self, whole: Span, syntax: &UseSyntax) -> Referent {
        let games: Option<Vec<GameId>> = syntax.games().iter().map(|&game| self.game(game)).collect();
        let (used, own) =
            (&self.recursive[&*self.file.name(syntax.name)], self.own_name.as_ref().map(|own| &self.recursive[own]));
        let Some(games) = games.filter(|_| !used.recs.is_empty()) else {
            let cause = if used.recs.is_empty() { used.defect } else { self.defect };
            let is_at_limit = matches!(cause, Defect::Incomplete(_));
            self.defect = self.defect.and(if is_at_limit { cause } else { Defect::Blocked(None) });
            return Referent::Broken;
        };
        let hypothesis_at = |&term: &TermRef| match &self.tree[term].syntax {
            TermSyntax::Use(argument) if argument.is_bare() => {
                match self.locals.get(&*self.file.name(argument.name))? {
                    &(_, Local::Hypothesis(index, _)) => Some(index),
                    _ => None,
                }
            }
            _ => None,
        };
        let given: Option<Vec<u32>> = syntax.proofs().iter().map(hypothesis_at).collect();
        if own.is_some_and(|own| {
            own.variables == used.variables && own.hypotheses == used.hypotheses && own.proof_count == used.proof_count
        }) && used.variables.starts_with(&games)
            && given
                .is_some_and(|given| given.len() == used.proof_count && given.is_sorted_by(|first, next| first < next))
        {
            let candidates = used
                .recs
                .iter()
                .map(|&(rec, sequent)| Candidate::known(sequent, Source::Rec(rec, used.name)))
                .collect();
            return self.one_of(candidates, syntax, Some(used.name));
        }
        self.report(RecursionError::RecursiveParameters.at(whole));
        Referent::Broken
    }

    /// Has the kernel check the cycles of some terms, through their cut-free forms if need be, and gives the terms that
    /// it accepted. One that does not close is given up to some depth, with holes. `None` means that it is reported.
    pub fn settle(
        &mut self,
        roots: &[Judgment],
        hypotheses: &[Sequent],
        span: Span,
    ) -> Result<Option<Vec<TermId>>, GameError> {
        let terms: Vec<TermId> = roots.iter().map(|&(term, _)| term).collect();
        let settled = match self.program.kernel.check_cycles(&terms, hypotheses) {
            Err(CycleError::BeneathOperator) => match self.cut_free_together(roots, hypotheses) {
                Some(terms) => Ok(terms),
                None => roots.iter().map(|&root| self.cut_free(root, hypotheses, span)).collect(),
            },
            checked => checked.map(|()| terms).map_err(Problem::from),
        };
        match settled {
            Ok(terms) => Ok(Some(terms)),
            Err(problem) => match problem.get::<GameError>() {
                Some(&error) => Err(error),
                None => {
                    self.report(problem.at(span));
                    Ok(None)
                }
            },
        }
    }

    /// Eliminates the cuts of a whole group in one pass over its cycles. If that fails, `cut_free` finds out why.
    fn cut_free_together(&mut self, roots: &[Judgment], hypotheses: &[Sequent]) -> Option<Vec<TermId>> {
        if roots.len() < 2 {
            return None;
        }
        let (kernel, normalizer) = (&*self.program.kernel, &mut self.program.scratch.normalizer);
        let work = kernel.budget().saturation.saturating_mul(WORK_PER_NODE);
        let (circuit, _) = kernel.budget().capped(work, || normalizer.circuit(kernel, roots, hypotheses));
        let terms = circuit.ok()?.to_terms(kernel, false).ok()?;
        kernel.check_cycles(&terms, hypotheses).ok()?;
        let is_accepted = |(&term, &(_, goal)): (&TermId, &Judgment)| kernel.check(term, goal, hypotheses).is_ok();
        terms.iter().zip(roots).all(is_accepted).then_some(terms)
    }

    fn cut_free(&mut self, root: Judgment, hypotheses: &[Sequent], span: Span) -> Result<TermId, Problem> {
        let (kernel, normalizer) = (&*self.program.kernel, &mut self.program.scratch.normalizer);
        let budget = kernel.budget().clone();
        let work = budget.saturation.saturating_mul(WORK_PER_NODE);
        let is_stuck = match budget.capped(work, || normalizer.circuit(kernel, &[root], hypotheses)).0 {
            Ok(circuit) => {
                let roots = circuit.to_terms(kernel, false)?;
                match kernel.check_cycles(&roots, hypotheses) {
                    Err(CycleError::BeneathOperator) => true,
                    checked => {
                        // That looks only at `rec` nodes, and the cut-free form may have none.
                        checked?;
                        kernel.check(roots[0], root.1, hypotheses)?;
                        return Ok(roots[0]);
                    }
                }
            }
            Err(RewriteError::Game(GameError::Limit(Limit::Exhausted { resource, .. })))
                if resource != Resource::Output =>
            {
                false
            }
            Err(failure) => return Err(failure.into()),
        };
        let beginning = normalizer.beginning(kernel, root, hypotheses, self.program.options.depth)?;
        self.report(RecursionError::DoesNotClose { is_stuck }.at(span));
        Ok(beginning)
    }
}
