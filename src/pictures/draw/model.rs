//! What a picture of a proof shows, whatever its format.

use serde::{Serialize, Serializer};

use crate::diagnostics::player;
use crate::print::arrow;
use crate::trusted::game::Player;
use crate::trusted::kernel::Kind;

/// What a picture of a proof shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum View {
    /// The derivation as it is written.
    #[default]
    Written,
    /// The derivation of its normal form.
    Normal,
    /// Its normal form as a game tree.
    Strategy,
}

#[derive(Clone, Debug, Serialize)]
pub struct Picture {
    /// The proof's name, parameters and sequent.
    pub statement: String,
    pub view: View,
    /// A tree. The root is first, and each node comes before its premises.
    pub nodes: Vec<PictureNode>,
    pub games: Vec<Abbreviation>,
    pub rests_on: Vec<String>,
    pub unfinished: bool,
    /// A sentence for each way in which something is left out.
    #[serde(skip)]
    pub notices: Vec<String>,
}

/// A name that the picture gives to a long game.
#[derive(Clone, Debug, Serialize)]
pub struct Abbreviation {
    pub name: String,
    pub game: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct PictureNode {
    #[serde(flatten)]
    pub rule: Rule,
    pub sequent: Goal,
    /// The move that leads here from the node's conclusion.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub reached_by: Option<Move>,
    /// The named proof that is written out from here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expands: Option<String>,
    /// In a premise of a cut, where the cut's game is.
    #[serde(skip)]
    pub cut_end: Option<End>,
    /// It is Right's turn, and he has no move.
    pub won: bool,
    /// The same in misère play, where it is no win: the proviso settles the position.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub settled: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub boards: Vec<Board>,
    pub premises: Vec<usize>,
    /// How many more premises there are.
    pub omitted: usize,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "rule", rename_all = "lowercase")]
pub enum Rule {
    Identity,
    /// Indices count from 1.
    Sigma {
        index: u64,
    },
    Pi {
        index: u64,
    },
    Dituple,
    Cut {
        game: String,
    },
    Sum,
    Negative,
    Diproduct,
    Swap,
    Unit,
    Counit,
    Regroup,
    /// The use of a named proof. A lemma's premises are the proofs that it is given.
    Proof {
        name: String,
        unfinished: bool,
    },
    Hypothesis {
        name: String,
    },
    Assumption {
        name: String,
    },
    Hole {
        name: String,
    },
    /// The same derivation as another node, which may be an ancestor, and is never a reference.
    Reference {
        node: usize,
    },
}

#[derive(Clone, Debug, Serialize)]
pub struct Goal {
    pub source: String,
    #[serde(serialize_with = "kind_name")]
    pub kind: Kind,
    pub target: String,
}

impl std::fmt::Display for Goal {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} {} {}", self.source, arrow(self.kind), self.target)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum End {
    Source,
    Target,
}

#[derive(Clone, Debug, Serialize)]
pub struct Move {
    #[serde(serialize_with = "player_name")]
    pub player: Player,
    #[serde(rename = "in")]
    pub end: End,
    /// In its ruleset's words, such as "upright domino at b2".
    pub words: Option<String>,
    /// Such as "to 0 in the source", for programs.
    pub description: String,
    /// What follows "Right moves" in a sentence for people, such as "to 1 - 0".
    pub destination: String,
    /// Which option it is, where another looks the same.
    #[serde(skip)]
    pub ambiguous_index: Option<u64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Board {
    /// Such as "target, part 2".
    pub place: String,
    /// The same for people, such as "board, part 2".
    #[serde(skip)]
    pub heading: String,
    pub drawing: String,
}

fn kind_name<S: Serializer>(kind: &Kind, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(if *kind == Kind::Arrow { "arrow" } else { "cross" })
}

fn player_name<S: Serializer>(mover: &Player, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(player(*mover))
}

impl Picture {
    /// The node that holds this one's derivation.
    pub fn resolved(&self, node: usize) -> usize {
        if let Rule::Reference { node } = self.nodes[node].rule { node } else { node }
    }
}

impl PictureNode {
    pub fn is_leaf(&self) -> bool {
        self.premises.is_empty() && self.omitted == 0
    }
}
