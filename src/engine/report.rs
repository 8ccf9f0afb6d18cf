//! What a command found.

use serde::Serialize;

use crate::elaborate::{Claim, Gravity, Input, Program, Standing, Subject};
use crate::render::{Diagnostic, Location, Wording};

/// The verdict on a whole file, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// The kernel accepts every proof, and every assertion holds.
    Valid,
    /// Nothing is wrong, but there is a hole or a limit was reached.
    Incomplete,
    /// There is a mistake.
    Rejected,
    /// A file cannot be read, or an option names nothing in it.
    Error,
}

impl Status {
    /// The command line's exit code for this status.
    pub fn exit_code(self) -> u8 {
        match self {
            Status::Valid => 0,
            Status::Rejected => 1,
            Status::Error => 2,
            Status::Incomplete => 3,
        }
    }

    pub(super) fn of(program: &Program) -> Status {
        let by_mistakes = match program.gravity() {
            Gravity::Remark => Status::Valid,
            Gravity::Incomplete => Status::Incomplete,
            Gravity::Wrong => Status::Rejected,
            Gravity::Unusable => Status::Error,
        };
        // A claim that is not valid always has a mistake behind it. This does not rely on that.
        let by_claims = program.claims.iter().map(|claim| match claim.standing {
            Standing::Valid => Status::Valid,
            Standing::Incomplete(_) => Status::Incomplete,
            Standing::Blocked(_) | Standing::Rejected => Status::Rejected,
        });
        by_claims.fold(by_mistakes, Status::max)
    }
}

/// The verdict on one proof or assertion.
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
}

/// What was found of one statement.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// Which statement it is.
    pub kind: ClaimKind,
    /// A proof's name.
    pub name: Option<String>,
    /// The verdict itself.
    pub status: Outcome,
    /// The sequent that a proof states, cut short if it is long.
    pub sequent: Option<String>,
    /// The statement in one line, without its term. A lemma's hypotheses are part of it.
    pub statement: String,
    /// The definition that keeps it from being valid.
    pub depends_on: Option<String>,
    /// The assumptions that it uses, by name, and then the axioms, as they are written.
    pub rests_on: Vec<String>,
    /// Whether it is a lemma of misère play with variables. It then holds only where its provisos do, and they are
    /// checked at each use.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_provisos: bool,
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
    /// A verdict for each of the file's own proofs and assertions, in order. Where only some proofs are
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
    pub(super) fn new(input: &Input, program: &mut Program) -> Report {
        let (status, main_file) = (Status::of(program), program.main_file);
        let is_misere = program.convention().is_misere();
        let claims = std::mem::take(&mut program.claims);
        let mut wording = Wording::new(program, false);
        let diagnostics = wording.diagnostics();
        let own = claims.iter().filter(|claim| Some(claim.span.file) == main_file);
        let mut own: Vec<&Claim> = own.collect();
        own.sort_by_key(|claim| claim.span);
        let verdicts = own.into_iter().map(|claim| Verdict::new(claim, &wording, is_misere)).collect();
        Report { file: input.path.display().to_string(), status, verdicts, diagnostics, output: None, statistics: None }
    }
}

impl Verdict {
    fn new(claim: &Claim, wording: &Wording, is_misere: bool) -> Verdict {
        let (status, depends_on) = match claim.standing {
            Standing::Valid => (Outcome::Valid, None),
            Standing::Incomplete(cause) => (Outcome::Incomplete, cause),
            Standing::Blocked(cause) => (Outcome::Blocked, cause),
            Standing::Rejected => (Outcome::Rejected, None),
        };
        let (kind, name, sequent) = match &claim.subject {
            Subject::Assertion => (ClaimKind::Assertion, None, None),
            Subject::Proof { name, proof } => {
                let kind = if proof.as_ref().is_some_and(|proof| proof.is_lemma()) {
                    ClaimKind::Lemma
                } else {
                    ClaimKind::Proof
                };
                (kind, Some(name.to_string()), proof.as_ref().map(|proof| wording.statement(proof.statement)))
            }
        };
        let (statement, location) = (wording.claim(claim), wording.locate(claim.span));
        Verdict {
            kind,
            name,
            status,
            sequent,
            statement,
            depends_on: depends_on.map(|cause| wording.name_of(cause)),
            rests_on: wording.grounds(&claim.rests_on),
            has_provisos: is_misere
                && matches!(&claim.subject, Subject::Proof { proof: Some(proof), .. } if !proof.variables.is_empty()),
            location,
        }
    }
}
