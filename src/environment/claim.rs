//! Statements that get a verdict, and how a verdict is read off the kernel's evidence.

use std::collections::BTreeSet;
use std::rc::Rc;

use serde::Serialize;

use super::definition::{DefId, Proof};
use super::expression::ExprId;
use super::{Environment, Heading, Spelled, TheoremDefinition};
use crate::syntax::Span;
use crate::trusted::induction::GeneralTheorem;
use crate::trusted::kernel::{Sequent, TermId, Theorem, TrustedLaw};

/// The verdict on a whole file, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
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
}

/// What is known to be wrong with a statement. To have no defect is not yet to be valid: that takes [`Evidence`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Defect {
    None,
    /// It has a hole or reached a limit, or it uses this definition, which does.
    Incomplete(Option<DefId>),
    /// It uses something that has a mistake: this definition, or else a file that could not be read.
    Blocked(Option<DefId>),
    Rejected,
}

impl Defect {
    /// The defect of a statement that has a problem with this status.
    pub fn of(status: Status) -> Defect {
        match status {
            Status::Valid => Defect::None,
            Status::Incomplete => Defect::Incomplete(None),
            Status::Rejected | Status::Error => Defect::Rejected,
        }
    }

    /// The worse of the two, and the earlier between equals.
    pub fn and(self, later: Defect) -> Defect {
        let rank = |defect| match defect {
            Defect::None => 0,
            Defect::Incomplete(Some(_)) => 1,
            Defect::Incomplete(None) => 2,
            Defect::Blocked(_) => 3,
            Defect::Rejected => 4,
        };
        if rank(later) > rank(self) { later } else { self }
    }

    /// The defect of whatever uses `definition`, which has this one.
    pub fn inherited_from(self, definition: DefId) -> Defect {
        match self {
            Defect::None => Defect::None,
            Defect::Incomplete(_) => Defect::Incomplete(Some(definition)),
            Defect::Blocked(_) | Defect::Rejected => Defect::Blocked(Some(definition)),
        }
    }
}

/// A statement that gets a verdict.
pub struct Claim {
    pub span: Span,
    pub subject: Subject,
    pub defect: Defect,
    /// What it is seen to use so far. This is shown only while it is not valid.
    pub uses: Grounds,
    /// The games that are written in it, for messages to echo.
    pub games: Vec<ExprId>,
}

pub enum Subject {
    /// There is no `proof` if its statement could not be read. Of a claim with two parts it is the first.
    Proof { name: Rc<str>, proof: Option<Rc<Proof>>, second: Option<Rc<Proof>> },
    /// There is no `definition` if its statement has a mistake, and no `heading` if it could not be read.
    Theorem { name: Rc<str>, definition: Option<Rc<TheoremDefinition>>, heading: Option<Heading> },
    /// It has a value once the assertion is found to hold.
    Assertion(Option<Box<Upheld>>),
}

impl Subject {
    /// The first part of a proof that has no term, or else simply the first.
    pub fn unbuilt_part(&self) -> Option<Rc<Proof>> {
        let Subject::Proof { proof: Some(first), second, .. } = self else { return None };
        Some(second.as_ref().filter(|second| first.term.is_some() && second.term.is_none()).unwrap_or(first).clone())
    }
}

/// An assertion that holds. The kernel has proved each line, and the rewrite rules have compared them.
pub struct Upheld {
    pub sequent: Sequent,
    pub lines: Vec<Theorem>,
    /// The axioms that the comparison used, as places in [`Presentation::axioms`](super::Presentation::axioms).
    pub axioms: BTreeSet<usize>,
}

/// A hole that is a whole line of a reduction: `=> ?`.
#[derive(Clone, Copy)]
pub struct OpenStep {
    pub hole: Span,
    /// The line before, unless it has a hole or a mistake.
    pub before: Option<TermId>,
    /// From the end of the line before to the end of this one.
    pub whole: Span,
    /// The name after its `by`.
    pub rule: Option<Span>,
    /// Whether the next line is a step too, and is written out.
    pub is_followed: bool,
}

/// What a result takes for granted.
#[derive(Clone, Default)]
pub struct Grounds {
    pub assumptions: BTreeSet<TermId>,
    pub axioms: BTreeSet<usize>,
}

/// The kernel's theorems for a valid claim: one for each part of a proof or a theorem, or for each line of an assertion.
#[derive(Default)]
pub struct Evidence<'a> {
    theorems: Vec<&'a Theorem>,
    general_theorems: Vec<&'a GeneralTheorem>,
    axioms: BTreeSet<usize>,
}

impl Evidence<'_> {
    pub fn theorems(&self) -> &[&Theorem] {
        &self.theorems
    }

    pub fn grounds(&self) -> Grounds {
        let finite = self.theorems.iter().flat_map(|theorem| theorem.assumptions());
        let general = self.general_theorems.iter().flat_map(|theorem| theorem.assumptions());
        Grounds { assumptions: finite.chain(general).copied().collect(), axioms: self.axioms.clone() }
    }

    pub fn laws(&self) -> BTreeSet<TrustedLaw> {
        let general = self.general_theorems.iter().flat_map(|theorem| theorem.laws());
        self.theorems.iter().flat_map(|theorem| theorem.laws()).chain(general).copied().collect()
    }
}

impl Environment {
    /// The one way to call a claim valid. A check that was forgotten leaves no theorem, and so gives no evidence.
    pub fn evidence<'a>(&'a self, claim: &'a Claim) -> Result<Evidence<'a>, Defect> {
        if claim.defect != Defect::None {
            return Err(claim.defect);
        }
        let evidence = match &claim.subject {
            Subject::Proof { proof: Some(first), second, .. } => {
                self.theorems_of(first, second.as_deref()).map(|theorems| Evidence { theorems, ..Evidence::default() })
            }
            Subject::Theorem { definition: Some(definition), .. } => self
                .general_theorems_of(definition)
                .map(|general_theorems| Evidence { general_theorems, ..Evidence::default() }),
            Subject::Assertion(Some(upheld))
                if upheld.lines.len() >= 2
                    && upheld.lines.iter().all(|line| self.kernel.vouches_for(line, upheld.sequent, &[])) =>
            {
                let theorems = upheld.lines.iter().collect();
                Some(Evidence { theorems, axioms: upheld.axioms.clone(), ..Evidence::default() })
            }
            Subject::Proof { .. } | Subject::Theorem { .. } | Subject::Assertion(_) => None,
        };
        evidence.ok_or(Defect::Incomplete(None))
    }

    /// What a claim's theorems rest on or, while it has none, what it is seen to use.
    pub fn grounds_of(&self, claim: &Claim) -> Grounds {
        self.evidence(claim).map_or_else(|_| claim.uses.clone(), |evidence| evidence.grounds())
    }

    /// Whether a definition is a proof or a theorem whose claim is valid, or an assumption without a mistake.
    pub fn is_valid(&self, id: DefId) -> bool {
        match self[id].claim {
            Some(claim) => self.evidence(&self.claims[claim]).is_ok(),
            None => self.is_assumption(id) && self[id].defect == Defect::None,
        }
    }

    /// A theorem for each part of the claim that `first` states, under its hypotheses.
    fn theorems_of<'a>(&self, first: &'a Proof, second: Option<&'a Proof>) -> Option<Vec<&'a Theorem>> {
        let statement = first.statement;
        if statement.relation.denies()
            && (self.convention().is_misere() || statement.sequent.has_loops(self.kernel.games()))
        {
            return None;
        }
        let hypotheses = first.hypothesis_sequents();
        let theorem = |(part, proof): (Spelled, Option<&'a Proof>)| {
            proof?.theorem.as_ref().filter(|theorem| self.kernel.vouches_for(theorem, part.sequent, &hypotheses))
        };
        statement.claim().into_iter().zip([Some(first), second]).map(theorem).collect()
    }
}
