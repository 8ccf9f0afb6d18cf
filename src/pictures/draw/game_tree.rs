//! The picture of a bare game: each position, with both players' moves from it.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::boards::place_dominoes;
use super::builder::{Scope, notices};
use super::game_names::GameNames;
use super::model::{Board, End, Goal, Move, Picture, PictureNode, Rule, View};
use crate::diagnostics::Wording;
use crate::trusted::game::{GameError, GameId, Player};

impl Picture {
    /// The root of a game's tree, if it has boards or is given one.
    pub fn boards_alone(mut self, drawing: Option<&str>) -> Option<Picture> {
        let root = self.nodes.first_mut()?;
        if let Some(drawing) = drawing {
            root.boards = vec![Board::new("target", "board", "", drawing.to_owned())];
        }
        root.omitted = 0;
        (!root.boards.is_empty()).then(|| Picture { notices: Vec::new(), games: Vec::new(), ..self })
    }

    /// `title` is the game as the user wrote it.
    pub fn of_game(wording: Wording, title: String, root: GameId, scope: &Scope) -> Result<Picture, GameError> {
        let games = wording.env.kernel.games();
        let mut names = GameNames::of_games(wording);
        let (mut nodes, mut pending) = (Vec::new(), VecDeque::from([(root, 0, None)]));
        let (mut drawn, mut is_cut_short) = (FxHashMap::default(), [false; 2]);
        while let Some((game, depth, reached_by)) = pending.pop_front() {
            games.budget().poll()?;
            // A loopy position is drawn once, so that coming back to it is a reference.
            let first = if games.has_loops(game) { *drawn.entry(game).or_insert(nodes.len()) } else { nodes.len() };
            let counts =
                if first == nodes.len() && !games.is_opaque(game) { games.option_counts(game)? } else { [0, 0] };
            let (next, is_last_level) = (nodes.len() + 1 + pending.len(), depth >= scope.depth);
            let moves = Player::BOTH
                .into_iter()
                .flat_map(|player| (0..counts[player as usize]).map(move |index| (player, index)));
            for (player, index) in moves.take(if is_last_level { 0 } else { scope.max_nodes.saturating_sub(next) }) {
                let Some(option) = games.option(game, player, index)? else { continue };
                let (words, to) = (names.wording.move_words(game, player, index), format!("to {}", names.game(option)));
                let made = Move {
                    player,
                    end: End::Target,
                    words,
                    description: to.clone(),
                    destination: to,
                    ambiguous_index: None,
                };
                pending.push_back((option, depth + 1, Some(made)));
            }
            let premises: Vec<usize> = (next..nodes.len() + 1 + pending.len()).collect();
            let omitted = usize::try_from(counts[0].saturating_add(counts[1])).unwrap_or(usize::MAX) - premises.len();
            is_cut_short[usize::from(is_last_level)] |= omitted > 0;
            let boards = names
                .wording
                .boards(game)
                .into_iter()
                .map(|(which, drawing)| Board::new("target", "board", &which, drawing));
            let boards = boards.collect();
            let text = names.game(game);
            let rule = if first == nodes.len() {
                Rule::Position { game: text.clone() }
            } else {
                Rule::Reference { node: first }
            };
            nodes.push(PictureNode {
                reached_by,
                boards,
                premises,
                omitted,
                ..PictureNode::new(rule, Goal::of_game(text))
            });
        }
        place_dominoes(&mut nodes);
        let (games, clipped) = names.abbreviations();
        let notices = notices(is_cut_short, nodes.len(), scope).into_iter().chain(clipped).collect();
        Ok(Picture {
            statement: title,
            view: View::Game,
            nodes,
            games,
            rests_on: Vec::new(),
            unfinished: false,
            notices,
        })
    }
}
