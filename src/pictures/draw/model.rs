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
    /// No proof, but a game with all its moves. [`Engine::game_tree`](crate::Engine::game_tree) draws this.
    Game,
}

impl View {
    pub(super) fn is_game_tree(self) -> bool {
        matches!(self, View::Strategy | View::Game)
    }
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
    #[serde(skip_serializing_if = "Goal::is_bare_game")]
    pub sequent: Goal,
    /// The move that leads here from the node's conclusion.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub reached_by: Option<Move>,
    /// The named proof that is written out from here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expands: Option<String>,
    /// It is the redex of a step, or else any cut.
    #[serde(skip)]
    pub is_highlighted: bool,
    /// In a premise of a highlighted cut, where the cut's game is.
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
    Dissect,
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
    /// A derivation that is left out, to keep the redex of a step in view.
    Elided,
    /// A node of a bare game's tree.
    Position {
        game: String,
    },
}

#[derive(Clone, Debug, Serialize)]
pub struct Goal {
    pub source: String,
    #[serde(serialize_with = "kind_name")]
    pub kind: Kind,
    pub target: String,
}

impl Goal {
    /// What stands in the place of a sequent in a bare game's tree.
    pub fn of_game(game: String) -> Goal {
        Goal { source: String::new(), kind: Kind::Arrow, target: game }
    }

    pub fn is_bare_game(&self) -> bool {
        self.source.is_empty()
    }
}

impl std::fmt::Display for Goal {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if self.is_bare_game() {
            return f.write_str(&self.target);
        }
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
    #[serde(skip)]
    pub dominoes: Vec<Domino>,
}

impl Board {
    /// `which` places it among the summands of its game.
    pub fn new(place: &str, heading: &str, which: &str, drawing: String) -> Board {
        Board { place: format!("{place}{which}"), heading: format!("{heading}{which}"), drawing, dominoes: Vec::new() }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Domino {
    /// Each as its row and its column, the upper or the left one first.
    pub cells: [[usize; 2]; 2],
    pub player: Player,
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
    /// A leaf that no move leads to.
    pub fn new(rule: Rule, sequent: Goal) -> PictureNode {
        PictureNode {
            is_highlighted: matches!(rule, Rule::Cut { .. }),
            rule,
            sequent,
            reached_by: None,
            expands: None,
            cut_end: None,
            won: false,
            settled: false,
            boards: Vec::new(),
            premises: Vec::new(),
            omitted: 0,
        }
    }

    pub fn is_leaf(&self) -> bool {
        self.premises.is_empty() && self.omitted == 0
    }
}
