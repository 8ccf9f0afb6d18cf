//! The JSON of a certificate, as docs/certificates.md describes it.

use serde::{Deserialize, Serialize};

use super::read::{object, objects, present, present_objects};
use crate::trusted::arithmetic::{Comparison, Operator};
use crate::trusted::game::Convention;
use crate::trusted::kernel::Kind;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Certificate {
    /// 2 if it has a theory or another novelty, and otherwise 1.
    pub version: u64,
    #[serde(default, deserialize_with = "present")]
    pub convention: Option<String>,
    #[serde(default, deserialize_with = "present_objects")]
    pub theory: Option<Vec<TheoryEntry>>,
    #[serde(deserialize_with = "objects")]
    pub games: Vec<GameEntry>,
    #[serde(deserialize_with = "objects")]
    pub terms: Vec<TermEntry>,
    #[serde(deserialize_with = "objects")]
    pub proofs: Vec<ProofEntry>,
}

impl Certificate {
    /// Whether it has anything that version 1 does not. The other novelties refer to the theory.
    pub fn needs_version_2(&self) -> bool {
        self.theory.is_some()
            || self.games.iter().any(|game| game.variable.is_some() || game.position.is_some())
            || self.terms.iter().any(|term| matches!(term, TermEntry::Hypothesis { .. } | TermEntry::Dissect { .. }))
    }
}

pub fn convention_name(convention: Convention) -> &'static str {
    match convention {
        Convention::Normal => "normal",
        Convention::Misere => "misere",
        Convention::Dicot => "dicot",
        Convention::DeadEnding => "dead_ending",
    }
}

/// It has `left` and `right` and perhaps one mark, or else just one of the last seven keys.
#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct GameEntry {
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub left: Option<Box<[u32]>>,
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub right: Option<Box<[u32]>>,
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub priority: Option<u32>,
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub draw: Option<bool>,
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub atom: Option<Box<str>>,
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub sum: Option<Box<[u32]>>,
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub negative: Option<u32>,
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub domineering: Option<Box<str>>,
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub variable: Option<Box<str>>,
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub shape: Option<u32>,
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub position: Option<Box<str>>,
}

impl GameEntry {
    /// The games that it refers to.
    pub fn parts(&self) -> impl Iterator<Item = u32> {
        [&self.left, &self.right, &self.sum].into_iter().flatten().flatten().chain(&self.negative).copied()
    }

    /// Only a position on a cycle has a mark, and only such a one may refer to itself or to later entries.
    pub fn is_marked(&self) -> bool {
        self.priority.is_some() || self.draw.is_some()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", rename_all = "lowercase")]
pub enum KindName {
    Arrow,
    Cross,
}

impl TryFrom<String> for KindName {
    type Error = &'static str;

    fn try_from(name: String) -> Result<KindName, &'static str> {
        match &*name {
            "arrow" => Ok(KindName::Arrow),
            "cross" => Ok(KindName::Cross),
            _ => Err("a `kind` is \"arrow\" or \"cross\""),
        }
    }
}

impl From<Kind> for KindName {
    fn from(kind: Kind) -> KindName {
        if kind == Kind::Arrow { KindName::Arrow } else { KindName::Cross }
    }
}

impl From<KindName> for Kind {
    fn from(kind: KindName) -> Kind {
        if kind == KindName::Arrow { Kind::Arrow } else { Kind::Cross }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SequentEntry {
    pub kind: KindName,
    pub source: u32,
    pub target: u32,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "lowercase", deny_unknown_fields)]
pub enum TermEntry {
    Id {},
    Sigma {
        index: u64,
        body: u32,
    },
    Pi {
        index: u64,
        body: u32,
    },
    Dituple {
        s: Box<[u32]>,
        r: Box<[u32]>,
    },
    Rec {
        #[serde(deserialize_with = "object")]
        sequent: SequentEntry,
        body: u32,
    },
    Assume {
        name: Box<str>,
        #[serde(deserialize_with = "object")]
        sequent: SequentEntry,
    },
    Cut {
        middle: u32,
        parts: [u32; 2],
    },
    Stated {
        #[serde(deserialize_with = "object")]
        sequent: SequentEntry,
        body: u32,
    },
    Sum {
        #[serde(deserialize_with = "objects")]
        sequents: [SequentEntry; 2],
        parts: [u32; 2],
    },
    Negative {
        body: u32,
    },
    Diproduct {
        left: Box<[u32]>,
        right: Box<[u32]>,
    },
    Swap {
        games: [u32; 2],
    },
    Unit {
        game: u32,
    },
    Counit {
        game: u32,
    },
    Regroup {
        games: [u32; 2],
    },
    Dissect {
        games: [u32; 2],
    },
    Hypothesis {
        index: u32,
        kind: KindName,
    },
    Use {
        theorem: u32,
        arguments: Box<[u32]>,
        parts: Box<[u32]>,
    },
}

impl TermEntry {
    pub fn subterms(&self) -> impl Iterator<Item = u32> {
        use TermEntry::*;
        let (first, second): (&[u32], &[u32]) = match self {
            Sigma { body, .. } | Pi { body, .. } | Rec { body, .. } | Stated { body, .. } | Negative { body } => {
                (std::slice::from_ref(body), &[])
            }
            Dituple { s: first, r: second } | Diproduct { left: first, right: second } => (first, second),
            Cut { parts, .. } | Sum { parts, .. } => (parts, &[]),
            Use { parts, .. } => (parts, &[]),
            Id {} | Assume { .. } | Hypothesis { .. } => (&[], &[]),
            Swap { .. } | Unit { .. } | Counit { .. } | Regroup { .. } | Dissect { .. } => (&[], &[]),
        };
        first.iter().chain(second).copied()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProofEntry {
    pub name: Box<str>,
    pub kind: KindName,
    pub source: u32,
    pub target: u32,
    pub term: u32,
}

impl ProofEntry {
    pub fn sequent(&self) -> SequentEntry {
        SequentEntry { kind: self.kind, source: self.source, target: self.target }
    }
}

/// One node of a function, a family, a theorem or its proof.
#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TheoryEntry {
    pub op: Box<str>,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub name: Option<Box<str>>,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub value: Option<Box<str>>,
    /// A position in `games` or in `terms`.
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub entry: Option<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<u32>,
}

pub const OPERATORS: [(&str, Operator); 8] = [
    ("plus", Operator::Plus),
    ("minus", Operator::Minus),
    ("times", Operator::Times),
    ("div", Operator::Div),
    ("mod", Operator::Mod),
    ("xor", Operator::Xor),
    ("min", Operator::Min),
    ("max", Operator::Max),
];

pub const COMPARISONS: [(&str, Comparison); 3] =
    [("equal", Comparison::Equal), ("less", Comparison::Less), ("at_most", Comparison::AtMost)];

pub const CUTS: [(&str, [Kind; 2]); 3] = [
    ("cut", [Kind::Arrow, Kind::Arrow]),
    ("cross_cut", [Kind::Cross, Kind::Arrow]),
    ("cut_cross", [Kind::Arrow, Kind::Cross]),
];
