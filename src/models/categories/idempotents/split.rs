//! Splits an idempotent (6.6, corrected).
//!
//! For Left's options, descend from e through its replies in the source and through π. This ends at leaves σₖ·f.
//! Cutting a leaf with e leads to some leaf's address; those that are reached become options, once the idempotent
//! that e induces on them is split. Right's options are the mirror image, so `side` says which is meant.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::graph::walk::{deeper, need, recurse};
use crate::models::categories::category::Options;
use crate::models::categories::strategies::{Opening, Strategy, Tools};
use crate::rewrite::RewriteError;
use crate::trusted::game::{GameId, Player};

/// `retraction ; section` is the idempotent, and `section ; retraction` is the identity of `retract`.
#[derive(Clone, Copy)]
pub struct Splitting {
    pub retract: GameId,
    pub retraction: Strategy,
    pub section: Strategy,
}

impl Splitting {
    pub fn trivial(game: GameId) -> Splitting {
        Splitting { retract: game, retraction: Strategy::identity(game), section: Strategy::identity(game) }
    }

    /// The map that goes the way of `side`'s leaves, from the whole to the retract, and the one that goes back.
    fn maps(self, side: Player) -> [Strategy; 2] {
        if side == Player::Left { [self.retraction, self.section] } else { [self.section, self.retraction] }
    }
}

/// The replies that are taken on the way down from e.
type Address = Vec<u64>;

/// Where cutting a leaf with e leads: to `leaf`, which stands at `address`, by way of the arrow `residue`.
struct Route {
    address: Address,
    leaf: Strategy,
    residue: Strategy,
}

/// One option of the retract.
struct Kept {
    index: u64,
    leaf: Strategy,
    splitting: Splitting,
}

/// One player's leaves.
struct Leaves {
    routes: FxHashMap<Strategy, Route>,
    kept: BTreeMap<Address, Kept>,
}

#[derive(Default)]
pub struct Splitter {
    known: FxHashMap<Strategy, Splitting>,
}

const UNEXPECTED_SHAPE: RewriteError =
    RewriteError::Internal("a normal form does not have the shape that its sequent demands");

fn opening(tools: &mut Tools, cross: Strategy) -> Result<Opening, RewriteError> {
    tools.opening(cross)?.ok_or(UNEXPECTED_SHAPE)
}

fn replies(tools: &mut Tools, arrow: Strategy, side: Player) -> Result<Vec<Strategy>, RewriteError> {
    Ok(tools.replies(arrow)?.ok_or(UNEXPECTED_SHAPE)?.of(side).to_vec())
}

/// `first ; second` for Left, and its mirror image for Right.
fn then(tools: &mut Tools, side: Player, first: Strategy, second: Strategy) -> Result<Strategy, RewriteError> {
    if side == Player::Left { tools.compose(first, second) } else { tools.compose(second, first) }
}

impl Splitter {
    /// `e` is an idempotent in normal form.
    pub fn split(&mut self, tools: &mut Tools, e: Strategy) -> Result<Splitting, RewriteError> {
        if e.is_identity() {
            return Ok(Splitting::trivial(e.sequent.source));
        } else if let Some(&known) = self.known.get(&e) {
            return Ok(known);
        }
        let leaves = [self.leaves(tools, e, Player::Left)?, self.leaves(tools, e, Player::Right)?];
        let [left, right] = leaves.each_ref().map(|side| side.kept.values().map(|kept| kept.splitting.retract));
        let retract = tools.braces(&Options::new(left, right))?;
        let retraction = redirect(tools, e, Player::Left, &leaves, retract)?;
        let splitting =
            Splitting { retract, retraction, section: redirect(tools, e, Player::Right, &leaves, retract)? };
        self.known.insert(e, splitting);
        Ok(splitting)
    }

    fn leaves(&mut self, tools: &mut Tools, e: Strategy, side: Player) -> Result<Leaves, RewriteError> {
        let top = replies(tools, e, side)?;
        let (mut pending, mut seen, mut routes) = (top.clone(), FxHashSet::default(), FxHashMap::default());
        while let Some(cross) = pending.pop() {
            if seen.insert(cross) {
                match opening(tools, cross)? {
                    leaf if leaf.owner == side => {
                        routes.insert(cross, route(tools, &top, leaf)?);
                    }
                    other => pending.extend(replies(tools, other.rest, side)?),
                }
            }
        }
        let reached: BTreeMap<&Address, Strategy> = routes.values().map(|route| (&route.address, route.leaf)).collect();
        let mut kept = BTreeMap::new();
        for (index, (address, leaf)) in (0..).zip(reached) {
            let splitting = deeper(|| self.split(tools, routes[&leaf].residue))?;
            kept.insert(address.clone(), Kept { index, leaf, splitting });
        }
        Ok(Leaves { routes, kept })
    }
}

/// Plays a leaf against e, whose replies on the leaf's side are `top`, until e moves on that side too.
fn route(tools: &mut Tools, top: &[Strategy], leaf: Opening) -> Result<Route, RewriteError> {
    let side = leaf.owner;
    let (mut address, mut reply, mut residue) = (vec![leaf.index], top[leaf.index as usize], leaf.rest);
    loop {
        let theirs = opening(tools, reply)?;
        if theirs.owner == side {
            return Ok(Route { address, leaf: reply, residue });
        }
        // As e fixes the leaf, the answer stays on the board between them.
        let answer = replies(tools, residue, side.opponent())?[theirs.index as usize];
        let ours = Some(opening(tools, answer)?).filter(|ours| ours.owner == side).ok_or(UNEXPECTED_SHAPE)?;
        address.push(ours.index);
        (reply, residue) = (replies(tools, theirs.rest, side)?[ours.index as usize], ours.rest);
    }
}

/// e, with the retract in place of the game in which `side`'s leaves move: the retraction for Left, and the section
/// for Right.
fn redirect(
    tools: &mut Tools,
    e: Strategy,
    side: Player,
    leaves: &[Leaves; 2],
    retract: GameId,
) -> Result<Strategy, RewriteError> {
    let (own, other) = (&leaves[side as usize], side.opponent());
    let mut to_options = Vec::new();
    for kept in leaves[other as usize].kept.values() {
        to_options.push(then(tools, other, kept.splitting.maps(other)[1], kept.leaf)?);
    }
    let redirected = recurse(&mut FxHashMap::default(), e, |strategy, known| {
        if let Some(route) = own.routes.get(&strategy) {
            let kept = &own.kept[&route.address];
            let rest = then(tools, side, route.residue, kept.splitting.maps(side)[0])?;
            return Ok(Some(tools.open(retract, Opening { owner: side, index: kept.index, rest })?));
        } else if let Some(opening) = tools.opening(strategy)? {
            let rest = need!(known.get(opening.rest));
            return Ok(Some(tools.open(strategy.sequent.left_moves_in(other), Opening { rest, ..opening })?));
        }
        let near = need!(known.all(replies(tools, strategy, side)?));
        let far = to_options.iter().map(|&cross| then(tools, side, strategy, cross)).collect::<Result<_, _>>()?;
        Ok::<_, RewriteError>(Some(match side {
            Player::Left => tools.dituple(strategy.sequent.source, retract, &Options { left: near, right: far })?,
            Player::Right => tools.dituple(retract, strategy.sequent.target, &Options { left: far, right: near })?,
        }))
    })?;
    tools.normal(redirected)
}
