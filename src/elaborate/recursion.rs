//! `rec proof`: proofs that use one another.

use std::mem::take;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::binders::Binders;
use super::errors::RecursionError;
use super::open::Candidate;
use super::proofs::Header;
use super::statement::{Elaborator, Local};
use super::uses::{Referent, Source};
use crate::diagnostics::Explain;
use crate::environment::{Claim, Defect, ExprId, Proof, Spelled, is_list, part_name};
use crate::syntax::Span;
use crate::syntax::tree::{ProofSyntax, StatementSyntax, TermRef, TermSyntax, UseSyntax};
use crate::trusted::game::{GameError, GameId};
use crate::trusted::kernel::{Judgment, Sequent, Term};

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

/// A proof of the group, once its body is elaborated.
struct Member<'a> {
    place: usize,
    syntax: &'a ProofSyntax,
    parts: Option<Vec<Proof>>,
    /// Its own, apart from what it owes to the other members.
    defect: Defect,
    /// Every game that is written in it.
    games: Vec<ExprId>,
}

/// The elaborator's state between a member's statement and its body.
struct Paused {
    header: Option<Header>,
    locals: FxHashMap<Rc<str>, (Span, Local)>,
    resolved: Vec<Option<ExprId>>,
    binders: Binders,
    defect: Defect,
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

    fn proof_group(&mut self, statements: &[(usize, &ProofSyntax)]) {
        let mut members = self.elaborate_members(statements);
        let first_mistake = self.program.diagnostics.mistakes.len();
        self.defect = members[0].defect;
        let is_accepted = self.accept_cycles(&mut members);
        // A bad cycle is told at the first member.
        members[0].defect = self.defect;
        let worst = (0..members.len()).fold(0, |worst, next| {
            if members[worst].defect.and(members[next].defect) == members[worst].defect { worst } else { next }
        });
        let worst_defect = members[worst].defect;
        let mut defined = Vec::new();
        for (number, Member { place, syntax, parts, defect, games }) in members.into_iter().enumerate() {
            self.turn_to(place);
            // Nothing that leans on a member which is not valid may be remembered as valid.
            self.defect =
                if is_accepted && worst_defect == Defect::None { defect } else { defect.and(Defect::Incomplete(None)) };
            let (subject, definitions) = self.define_proof(syntax, parts);
            if number == 0
                && defect == Defect::Rejected
                && let Some(mistake) = self.program.diagnostics.mistakes.get_mut(first_mistake)
            {
                mistake.rejected = subject.unbuilt_part();
            }
            defined.push((definitions, self.program.claims.len(), defect));
            let uses = take(&mut self.uses);
            self.program.env.claims.push(Claim { span: self.extent.span, subject, defect: self.defect, uses, games });
        }
        // Only now has the worst member a definition that the others can name as their cause.
        let Some(&cause) = defined[worst].0.last().filter(|_| worst_defect != Defect::None) else { return };
        for (definitions, claim, own_defect) in defined {
            let defect = own_defect.and(worst_defect.inherited_from(cause));
            self.program.env.claims[claim].defect = defect;
            for definition in definitions {
                self.program.env.definitions[definition.0 as usize].defect = defect;
            }
        }
    }

    /// Reads every statement before any body, since a body may use any member.
    fn elaborate_members<'s>(&mut self, statements: &[(usize, &'s ProofSyntax)]) -> Vec<Member<'s>> {
        let mut paused = Vec::new();
        for &(place, syntax) in statements {
            self.turn_to(place);
            self.claim_name(syntax.name);
            let header = self.recursive_header(syntax);
            paused.push(Paused {
                header,
                locals: take(&mut self.locals),
                resolved: take(&mut self.resolved),
                binders: take(&mut self.binders),
                defect: self.defect,
            });
        }
        let mut members = Vec::new();
        for (&(place, syntax), paused) in statements.iter().zip(paused) {
            self.turn_to(place);
            self.locals = paused.locals;
            self.resolved = paused.resolved;
            self.binders = paused.binders;
            self.defect = paused.defect;
            self.own_name = Some(self.file.name(syntax.name).into());
            let parts = paused.header.and_then(|header| self.proof_body(syntax, header));
            let games = self.resolved.iter().flatten().copied().collect();
            members.push(Member { place, syntax, parts, defect: self.defect, games });
        }
        // The members use one another, so each needs all that any of them does.
        for part in members.iter_mut().flat_map(|member| member.parts.iter_mut().flatten()) {
            part.loop_free = self.loop_free.iter().copied().collect();
        }
        members
    }

    /// Gives each `rec` node its body, and has the cycles judged. Each part's term becomes the one that was accepted.
    fn accept_cycles(&mut self, members: &mut [Member]) -> bool {
        let mut roots = Vec::new();
        for member in members.iter() {
            for (place, &(rec, sequent)) in self.recursive[&*self.file.name(member.syntax.name)].recs.iter().enumerate()
            {
                let terms = self.program.kernel.terms();
                let built = member.parts.as_ref().and_then(|parts| parts.get(place)?.term);
                // A member with a mistake is left open, so that the others' cycles are still judged.
                if let Some(body) = built.or_else(|| terms.add(Term::Hole { name: "?".into(), sequent }).ok()) {
                    terms.define(rec, body);
                    roots.push((rec, sequent));
                }
            }
        }
        let part_count = |member: &Member| member.syntax.claim.relation.parts().len();
        let mut accepted = None;
        if roots.len() == members.iter().map(part_count).sum::<usize>() {
            let first = members.iter().find_map(|member| member.parts.as_ref()?.first());
            let hypotheses = first.map(Proof::hypothesis_sequents).unwrap_or_default();
            let checked = self.check_cycles(&roots, &hypotheses, members[0].syntax.name);
            accepted = self.within_limits(members[0].syntax.name, checked).flatten();
        }
        let mut first_root = 0;
        for member in members {
            for part in member.parts.iter_mut().flatten() {
                part.term = part.term.and(accepted.as_ref().map(|terms| terms[first_root + part.statement.part]));
            }
            first_root += part_count(member);
        }
        accepted.is_some()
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
}
