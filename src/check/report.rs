//! What a command found.

use indexmap::IndexSet;
use serde::Serialize;

use crate::diagnostics::{Diagnostic, Location, Wording};
use crate::elaborate::Program;
use crate::environment::{Claim, Defect, Environment, Evidence, Status, Subject};
use crate::syntax::Input;
use crate::trusted::kernel::Condition;

/// The verdict on one proof, theorem or assertion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// The proof is a winning strategy, or the assertion holds.
    Valid,
    /// It has a hole or reached a limit, or it uses a proof that does.
    Incomplete,
    /// It has no mistake of its own, but uses something that has one.
    Blocked,
    /// It has a mistake.
    Rejected,
}

/// The statements that get a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ClaimKind {
    /// A proof without parameters.
    Proof,
    /// A proof for all games, or from other proofs.
    Lemma,
    /// An `assert`.
    Assertion,
    /// A `theorem`.
    Theorem,
}

/// What was found of one statement.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// Which statement it is.
    pub kind: ClaimKind,
    /// The name of a proof or a theorem.
    pub name: Option<String>,
    /// The verdict itself.
    pub status: Outcome,
    /// The sequent or the two-part claim that a proof or a theorem states, cut short if it is long.
    pub sequent: Option<String>,
    /// The sequent of each part, if the claim has two.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<String>,
    /// The statement in one line, without its term. A lemma's hypotheses are part of it.
    pub statement: String,
    /// The definition that keeps it from being valid.
    pub depends_on: Option<String>,
    /// The assumptions that it uses, by name, and then the axioms, as they are written.
    pub rests_on: Vec<String>,
    /// The laws that the kernel took on trust for it. There are two: of regions, and of dissection.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub laws: Vec<String>,
    /// Whether it is a lemma of misère play with variables. Its provisos are then checked again at each use.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_provisos: bool,
    /// The side conditions that a valid lemma leaves open, each as a clause such as `a has no loops`. It holds for the
    /// games that meet them all.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<String>,
    /// Where it stands.
    #[serde(flatten)]
    pub location: Location,
}

/// How often a rule fired.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RuleCount {
    /// The rule's name.
    pub rule: String,
    /// How many redexes it rewrote.
    pub count: u64,
}

/// The work that normalizing took. Terms are counted as graphs: a shared subterm counts once.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Statistics {
    /// Proofs normalized.
    pub proofs: usize,
    /// Nodes in them as written.
    pub nodes_before: usize,
    /// Cuts in them as written.
    pub cuts_before: usize,
    /// Nodes in their normal forms.
    pub nodes_after: usize,
    /// Cuts in their normal forms.
    pub cuts_after: usize,
    /// Nodes of the e-graph.
    pub e_nodes: usize,
    /// Classes of the e-graph.
    pub e_classes: usize,
    /// Each rule, in the order of the rules file.
    pub rewrites: Vec<RuleCount>,
}

/// The result of a command on one file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The file's path, as it was given.
    pub file: String,
    /// The verdict on the whole.
    pub status: Status,
    /// A verdict for each of the file's own proofs, theorems and assertions, in order. Where only some proofs are
    /// normalized, the other statements are left out if they are valid.
    #[serde(rename = "results")]
    pub verdicts: Vec<Verdict>,
    /// Every mistake, hole and limit, those in imported files too.
    pub diagnostics: Vec<Diagnostic>,
    /// The .cgp file that `normalize` made. There is none if there is a mistake or a limit was reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<String>,
    /// What `normalize` counted, if it was asked to.
    #[serde(rename = "stats", skip_serializing_if = "Option::is_none")]
    pub statistics: Option<Statistics>,
}

impl Report {
    pub(crate) fn new(input: &Input, program: &mut Program) -> Report {
        Report::of_claims(input, program, |_, _| Some(Defect::None))
    }

    /// `further` is given each claim's place and whether it is valid. It says what else a command found wrong with
    /// the claim, or gives `None` to leave it out.
    pub(crate) fn of_claims(
        input: &Input,
        program: &mut Program,
        further: impl Fn(usize, bool) -> Option<Defect>,
    ) -> Report {
        let mut status = program.status();
        let diagnostics = program.take_diagnostics(false);
        let wording = Wording::new(program, false);
        let mut own = Vec::new();
        for (place, claim) in program.claims.iter().enumerate() {
            let evidence = program.evidence(claim);
            // A claim that is not valid always has a mistake behind it. The status does not rely on that.
            status = status.max(match evidence {
                Ok(_) => Status::Valid,
                Err(Defect::None | Defect::Incomplete(_)) => Status::Incomplete,
                Err(Defect::Blocked(_) | Defect::Rejected) => Status::Rejected,
            });
            if let Some(defect) = further(place, evidence.is_ok())
                && Some(claim.span.file) == program.main_file
            {
                let evidence = if defect == Defect::None { evidence } else { Err(claim.defect.and(defect)) };
                own.push((claim.span, Verdict::new(claim, evidence, &wording)));
            }
        }
        own.sort_by_key(|&(span, _)| span);
        let verdicts = own.into_iter().map(|(_, verdict)| verdict).collect();
        Report { file: input.path.display().to_string(), status, verdicts, diagnostics, output: None, statistics: None }
    }
}

impl Verdict {
    fn new(claim: &Claim, evidence: Result<Evidence, Defect>, wording: &Wording) -> Verdict {
        let (status, depends_on) = match evidence {
            Ok(_) => (Outcome::Valid, None),
            Err(Defect::None) => (Outcome::Incomplete, None),
            Err(Defect::Incomplete(cause)) => (Outcome::Incomplete, cause),
            Err(Defect::Blocked(cause)) => (Outcome::Blocked, cause),
            Err(Defect::Rejected) => (Outcome::Rejected, None),
        };
        let (kind, name, proof) = match &claim.subject {
            Subject::Assertion(_) => (ClaimKind::Assertion, None, None),
            Subject::Theorem { name, .. } => (ClaimKind::Theorem, Some(name), None),
            Subject::Proof { name, proof: Some(proof), .. } if proof.is_lemma() => {
                (ClaimKind::Lemma, Some(name), Some(proof))
            }
            Subject::Proof { name, proof, .. } => (ClaimKind::Proof, Some(name), proof.as_ref()),
        };
        let grounds = evidence.as_ref().map_or_else(|_| claim.uses.clone(), Evidence::grounds);
        let theorems = evidence.as_ref().map_or(&[][..], Evidence::theorems);
        let laws = evidence.as_ref().map(Evidence::laws).unwrap_or_default();
        let loop_free = proof.iter().filter(|_| evidence.is_ok()).flat_map(|proof| &proof.loop_free);
        let mut conditions: IndexSet<Condition> =
            theorems.iter().flat_map(|theorem| theorem.conditions()).copied().collect();
        conditions.extend(loop_free.map(|&variable| Condition::NoLoops(variable)));
        let mut conditions: Vec<String> =
            conditions.into_iter().map(|condition| wording.condition(condition)).collect();
        if evidence.is_ok() && !holds_for_all_lengths(claim, wording.env) {
            conditions.push("each list has one element. A use is checked at its own lengths".to_owned());
        }
        let is_closed = theorems.iter().any(|theorem| theorem.variables().is_empty());
        let has_variables = proof.is_some_and(|proof| !proof.variables.is_empty()) && !is_closed;
        let two_parts = proof.filter(|proof| proof.statement.relation.has_two_parts());
        let parts = two_parts.map(|proof| proof.statement.claim()).unwrap_or_default();
        let sequent = match claim.subject {
            Subject::Theorem { heading, .. } => heading.map(|heading| wording.one_line(heading.claim)),
            _ => proof.map(|proof| wording.whole_claim(proof.statement)),
        };
        Verdict {
            kind,
            name: name.map(|name| name.to_string()),
            status,
            sequent,
            parts: parts.into_iter().map(|part| wording.statement(part)).collect(),
            statement: wording.claim(claim),
            depends_on: depends_on.map(|cause| wording.name_of(cause)),
            rests_on: wording.grounds(&grounds),
            laws: laws.iter().map(|law| law.name().to_owned()).collect(),
            has_provisos: has_variables && wording.env.convention().is_misere(),
            conditions,
            location: wording.locate(claim.span),
        }
    }
}

/// False for a lemma with lists that the kernel has not proved for all their lengths.
fn holds_for_all_lengths(claim: &Claim, env: &Environment) -> bool {
    let Subject::Proof { proof, second, .. } = &claim.subject else { return true };
    let is_proved = |theorem| env.kernel.general_theorem(theorem).is_some();
    proof.iter().chain(second).all(|part| !part.has_lists || part.for_all_lengths.is_some_and(is_proved))
}
