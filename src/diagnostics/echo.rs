//! How one claim spells its games. A message must not answer `{0 | ^}` with `^^*`: that may be the exercise.

use std::collections::VecDeque;

use crate::environment::{Claim, Environment, Expr, ExprId, Meaning, Subject};
use crate::print::Spellings;
use crate::trusted::game::GameId;

/// So that a message costs the same in any file, only this many expressions are looked at, the outermost first.
const MOST_EXPRESSIONS: usize = 512;

/// One form may be spelled in two ways, as in `{0 | ^} -> ^^*`, so each side of the arrow has its own table.
#[derive(Clone, Default)]
pub struct Echo {
    pub source: Spellings,
    pub target: Spellings,
    /// For a game that is on neither side.
    pub anywhere: Spellings,
}

impl Echo {
    pub fn of(env: &Environment, claim: &Claim) -> Echo {
        let statement = match &claim.subject {
            Subject::Proof { proof: Some(proof), .. } => Some(proof.statement),
            _ => None,
        };
        let [source, target] = match statement {
            // In one part of such a claim, its two games may have changed sides.
            Some(statement) if statement.claim().len() > 1 => {
                let [first, second] = statement.games;
                [spellings(env, [first, second]), spellings(env, [second, first])]
            }
            Some(statement) => statement.games.map(|game| spellings(env, [game])),
            None => Default::default(),
        };
        Echo::from_tables(env, source, target, spellings(env, claim.games.iter().copied()))
    }

    /// For the two sides of a sequent that is in no file.
    pub fn of_games(env: &Environment, games: [ExprId; 2]) -> Echo {
        let [source, target] = games.map(|game| spellings(env, [game]));
        Echo::from_tables(env, source, target, Spellings::default())
    }

    fn from_tables(env: &Environment, mut source: Spellings, mut target: Spellings, mut anywhere: Spellings) -> Echo {
        anywhere.extend(&source);
        anywhere.extend(&target);
        // A cut or a minus takes a game to the other side. But numbers and nimbers turn up in every game, and
        // `{0 |}` on one side is no reason to stop writing `1` on the other.
        let is_common = |game: GameId| env.kernel.games().as_literal(game).is_some_and(|literal| literal.ups == 0);
        for (&game, &written) in anywhere.iter().filter(|(game, _)| !is_common(**game)) {
            source.entry(game).or_insert(written);
            target.entry(game).or_insert(written);
        }
        Echo { source, target, anywhere }
    }
}

/// The first spelling of each game in these expressions, and in the definitions of the games that they name.
fn spellings(env: &Environment, roots: impl IntoIterator<Item = ExprId>) -> Spellings {
    let mut pending: VecDeque<ExprId> = roots.into_iter().take(MOST_EXPRESSIONS).collect();
    let mut room = MOST_EXPRESSIONS - pending.len();
    let mut found = Spellings::default();
    while let Some(id) = pending.pop_front() {
        let expression = &env.expressions[id];
        if let Some(game) = expression.value {
            found.entry(game).or_insert(id);
        }
        let inside = match &expression.expr {
            &Expr::Named(definition) => match &env[definition].meaning {
                Meaning::Game { body, .. } => std::slice::from_ref(body),
                _ => &[],
            },
            other => other.operands(),
        };
        let taken = inside.len().min(room);
        pending.extend(&inside[..taken]);
        room -= taken;
    }
    found
}
