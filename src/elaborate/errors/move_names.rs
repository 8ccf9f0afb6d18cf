//! Messages about moves that are named as on a board.

use crate::diagnostics::{Context, Explain, Message, player};
use crate::rulesets::move_name;
use crate::text::listed;
use crate::trusted::game::{GameId, Player};

const NAMES_SHOWN: u64 = 24;

#[derive(Clone, Debug)]
pub enum MoveNameError {
    /// None of these players' options has the name.
    Unknown { among: Vec<(GameId, Player)>, mover: Player },
    /// These two options both have it.
    Ambiguous { game: GameId, owner: Player, indices: [u64; 2] },
}

impl Explain for MoveNameError {
    fn message(&self, context: &Context) -> Message {
        let (wording, games) = (context.wording, context.wording.env.kernel.games());
        match self {
            Self::Unknown { among, mover } => {
                let mut names = Vec::new();
                for &(game, owner) in among {
                    let count = games.option_count(game, owner).unwrap_or_default();
                    let own = (0..count.min(NAMES_SHOWN))
                        .filter_map(|index| move_name(games, game, owner, index).ok().flatten());
                    names.extend(own.map(|name| format!("\"{name}\"")));
                    if count > NAMES_SHOWN && !names.is_empty() {
                        names.push("more".to_owned());
                    }
                }
                let message =
                    Message::new("E0207", format!("{} has no move called {} here", player(*mover), context.quoted()));
                if names.is_empty() {
                    return message.label("no move here has a name of its own").help("only moves on boards have names. Name a move by the game that it leads to, as in `σ<0>·1` or `<0> => t`");
                }
                message.label("not one of the moves").note(format!(
                    "{}'s moves here are {}",
                    player(*mover),
                    listed(&names, "and")
                ))
            }
            &Self::Ambiguous { game, owner, indices } => {
                let options = indices.map(|index| {
                    games
                        .option(game, owner, index)
                        .ok()
                        .flatten()
                        .map(|option| wording.game(option))
                        .unwrap_or_default()
                });
                Message::new("E0207", format!("more than one board here has a move called {}", context.quoted()))
                    .label(format!("to {}, or to {}?", options[0], options[1]))
                    .help("name the move by the game that it leads to, or by its number")
            }
        }
    }
}
