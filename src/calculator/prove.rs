//! Found strategies, checked by the kernel and printed as a .cgp file.

use super::dispatch::Calculator;
use super::errors::CalculatorError;
use crate::diagnostics::{InternalError, Problem};
use crate::environment::{Spelled, part_name};
use crate::print::{Entry, Style, print_file};
use crate::solve::Counter;
use crate::solve::loopy::has_many_pairs;
use crate::trusted::kernel::{Kind, Sequent, Term, TermId};

/// A proof that is to be printed.
pub struct Found {
    pub name: String,
    pub claim: Spelled,
    pub term: TermId,
}

pub fn sequents_of(claim: Spelled) -> Vec<Sequent> {
    claim.claim().iter().map(|part| part.sequent).collect()
}

/// A claim's only part under this name, or its two as `name.1` and `name.2`.
pub fn named_parts(name: &str, claim: Spelled) -> Vec<(String, Spelled)> {
    if !claim.relation.has_two_parts() {
        return vec![(name.to_owned(), claim)];
    }
    claim.claim().into_iter().map(|part| (part_name(name, part.part).to_string(), part)).collect()
}

impl Calculator<'_> {
    /// Proves a claim, or refutes the first of its parts that fails.
    pub fn prove(&mut self, claim: Spelled) -> Result<(), Problem> {
        let parts = claim.claim();
        for &part in &parts {
            if !self.holds_under_both_readings(part)? {
                self.answer.result = Some("false".to_owned());
                return self.refute(part);
            }
        }
        self.answer.result = Some("true".to_owned());
        let mut heading = self.wording().whole_claim(claim);
        if let Some(most) = self.options.all {
            return self.list_strategies(&heading, claim, most);
        }
        let claims = self.claims_for("goal", claim)?;
        if claims.len() > parts.len() {
            heading += match has_many_pairs(self.program.kernel.games(), claim.sequent)? {
                true => " holds under both readings of its loops. No short strategy was found that serves for both.",
                false => " holds under both readings of its loops, but by no single strategy.",
            };
        }
        self.prove_all(&heading, &claims)
    }

    /// Prints a strategy for each of these true claims.
    pub fn prove_all(&mut self, heading: &str, claims: &[(impl AsRef<str>, Spelled)]) -> Result<(), Problem> {
        let proofs = self.find_all(claims)?;
        self.print(heading, proofs, false)
    }

    pub fn find_all(&mut self, claims: &[(impl AsRef<str>, Spelled)]) -> Result<Vec<Found>, Problem> {
        let mut proofs = Vec::new();
        for &(ref name, claim) in claims {
            let Some(term) = self.find_strategy(claim.sequent)? else {
                return Err(InternalError::new("no strategy was found for a true sequent").into());
            };
            proofs.push(Found { name: name.as_ref().to_owned(), claim, term });
        }
        Ok(proofs)
    }

    fn list_strategies(&mut self, statement: &str, claim: Spelled, most: u64) -> Result<(), Problem> {
        let goals = sequents_of(claim);
        let mut counter = Counter::new(&self.program.kernel, &mut self.program.scratch.solver);
        let count = counter.count_together(&goals)?;
        let shown = u64::try_from(&count).map_or(most, |count| count.min(most));
        let choices = (0..shown).map(|number| counter.strategies(&goals, number)).collect::<Result<Vec<_>, _>>()?;
        let mut proofs = Vec::new();
        for (number, terms) in (1..).zip(choices) {
            let name = if number == 1 { "goal".to_owned() } else { format!("goal_{number}") };
            for ((name, part), term) in named_parts(&name, claim).into_iter().zip(terms) {
                let term = self.program.scratch.normalizer.normalize(&self.program.kernel, term, part.sequent, &[])?;
                proofs.push(Found { name, claim: part, term });
            }
        }
        let is_whole = count == shown.into();
        let which =
            if is_whole { format!("Every strategy, {shown} in all,") } else { format!("The first {shown} strategies") };
        self.print(&format!("{which} for {statement}"), proofs, true)?;
        if is_whole { Ok(()) } else { Err(CalculatorError::MoreStrategies { shown, count: count.to_string() }.into()) }
    }

    pub fn print(&mut self, heading: &str, proofs: Vec<Found>, is_listing: bool) -> Result<(), Problem> {
        let (mut entries, mut comments) = (Vec::new(), vec![heading.to_owned()]);
        for Found { name, claim, term } in proofs {
            let theorem = self.program.theorem(term, claim.sequent)?;
            entries.push(Entry::found_part(&name, claim, &theorem));
            if let (Kind::Cross, &Term::Move { owner, index, .. }) =
                (claim.sequent.kind, self.program.kernel.terms().get(term))
            {
                let words = self.wording().move_words(claim.sequent.left_moves_in(owner), owner, index);
                comments.extend(words.map(|words| format!("The first move of {name}: {words}.")));
            }
        }
        let style =
            Style { ascii: self.options.ascii, expand: is_listing, by_form: self.options.by_form, ..Style::default() };
        let text = print_file(self.program, &entries, &[], style)?;
        let comments: String =
            comments.iter().flat_map(|comment| comment.lines()).map(|line| format!("# {line}\n")).collect();
        self.answer.proof = Some(comments + &self.imports() + &text);
        Ok(())
    }
}
