//! The loopy games that have built-in names.

use crate::trusted::game::{Binder, Dyadic, GameError, GameId, Games, Literal, Player};

pub const CONSTANT_NAMES: [&str; 9] = ["on", "off", "over", "under", "dud", "WIN", "LOSE", "upon", "uponth"];

/// The loop whose options `sides` makes from the loop itself.
fn loop_with(
    games: &Games,
    label: Option<Player>,
    sides: impl FnOnce(&Games, GameId) -> Result<[Vec<GameId>; 2], GameError>,
) -> Result<GameId, GameError> {
    let variable = games.bound()?;
    let [left, right] = sides(games, variable)?;
    let body = games.braces(&left, &right)?;
    Ok(games.close_loops(&[Binder { variable, label, body }])?[0])
}

/// `5over` is `{5 | pass}`, and `5under` is `{pass | 5}`.
pub fn beside_number(games: &Games, number: Dyadic, is_over: bool) -> Result<GameId, GameError> {
    let number = games.literal(Literal::number(number))?;
    loop_with(games, None, |_, pass| Ok(if is_over { [vec![number], vec![pass]] } else { [vec![pass], vec![number]] }))
}

pub fn constant(games: &Games, name: &str) -> Result<Option<GameId>, GameError> {
    let zero = GameId::ZERO;
    Ok(Some(match name {
        "on" | "WIN" => loop_with(games, (name == "WIN").then_some(Player::Left), |_, pass| Ok([vec![pass], vec![]]))?,
        "off" | "LOSE" => {
            loop_with(games, (name == "LOSE").then_some(Player::Right), |_, pass| Ok([vec![], vec![pass]]))?
        }
        "over" | "under" => beside_number(games, Dyadic::ZERO, name == "over")?,
        "dud" => loop_with(games, None, |_, pass| Ok([vec![pass], vec![pass]]))?,
        "upon" => loop_with(games, None, |games, pass| {
            Ok([vec![pass], vec![games.literal(Literal { star: 1, ..Literal::ZERO })?]])
        })?,
        "uponth" => {
            let inner = loop_with(games, None, |_, pass| Ok([vec![zero], vec![zero, pass]]))?;
            games.braces(&[zero], &[inner])?
        }
        _ => return Ok(None),
    }))
}
