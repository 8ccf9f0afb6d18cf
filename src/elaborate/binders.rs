//! Finds what each `μ`, `ν`, loop's name and `pass` binds, before a statement's games are resolved from the leaves up.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::statement::Elaborator;
use crate::environment::{Expr, ExprId};
use crate::syntax::tree::{GameRef, GameSyntax, TermRef, TermSyntax};
use crate::trusted::game::GameError;

#[derive(Default)]
pub struct Binders {
    /// The variable of each loop, and of each brace that a `pass` stands for.
    pub own: FxHashMap<GameRef, ExprId>,
    /// The variable that each name or `pass` is.
    pub used: FxHashMap<GameRef, ExprId>,
    /// The variable at which each `F` of a `fold<F>` or `unfold<F>` is called.
    pub families: FxHashMap<GameRef, ExprId>,
    /// The nodes of clauses, and those that stand where a number belongs. They are not resolved by themselves.
    pub symbolic: FxHashSet<GameRef>,
}

enum Visit {
    Enter(GameRef, Option<GameRef>),
    Unbind(Rc<str>),
}

impl Elaborator<'_> {
    pub fn variable(&mut self, name: &str) -> Result<ExprId, GameError> {
        let variable = self.program.kernel.games().bound()?;
        Ok(self.program.expressions.push(Expr::Bound(name.into()), Some(variable)))
    }

    fn is_built_in(&self, name: &str) -> bool {
        !self.locals.contains_key(name) && self.definition(name).is_none()
    }

    pub fn find_binders(&mut self) -> Result<Binders, GameError> {
        let (tree, mut binders) = (self.tree, Binders { symbolic: self.find_symbolic(), ..Binders::default() });
        let games = || self.extent.games.clone().map(GameRef);
        let is_name = |game: GameRef| matches!(tree[game].syntax, GameSyntax::Name);
        if games().any(is_name) {
            for term in self.extent.terms.clone().map(TermRef) {
                if let TermSyntax::Use(used) = &tree[term].syntax
                    && let (&[family], name @ ("fold" | "unfold")) = (used.games(), self.file.text(used.name))
                    && is_name(family)
                    && self.is_built_in(name)
                {
                    binders.families.insert(family, self.variable("X")?);
                }
            }
        }
        let games = || self.extent.games.clone().map(GameRef);
        let is_pass = |game| is_name(game) && self.file.text(tree[game].span) == "pass";
        if !games().any(|game| is_pass(game) || matches!(tree[game].syntax, GameSyntax::Loop { .. })) {
            return Ok(binders);
        }
        let inner: FxHashSet<GameRef> = games().flat_map(|game| tree[game].syntax.parts()).collect();
        let mut visits: Vec<Visit> =
            games().filter(|game| !inner.contains(game)).map(|root| Visit::Enter(root, None)).collect();
        let mut bound: FxHashMap<Rc<str>, Vec<ExprId>> = FxHashMap::default();
        while let Some(visit) = visits.pop() {
            let (game, mut brace) = match visit {
                Visit::Enter(game, brace) => (game, brace),
                Visit::Unbind(name) => {
                    bound.entry(name).or_default().pop();
                    continue;
                }
            };
            match tree[game].syntax {
                GameSyntax::Loop { name, .. } => {
                    let name: Rc<str> = self.file.name(name).into();
                    let variable = *binders.own.entry(game).or_insert(self.variable(&name)?);
                    bound.entry(name.clone()).or_default().push(variable);
                    visits.push(Visit::Unbind(name));
                }
                GameSyntax::Braces(_) | GameSyntax::Impartial(_) => brace = Some(game),
                GameSyntax::Name => {
                    let name = self.file.name(tree[game].span);
                    if let Some(&variable) = bound.get(&*name).and_then(|variables| variables.last()) {
                        binders.used.insert(game, variable);
                    } else if let Some(brace) = brace.filter(|_| name == "pass" && self.is_built_in(&name)) {
                        let variable = *binders.own.entry(brace).or_insert(self.variable(&name)?);
                        binders.used.insert(game, variable);
                    }
                }
                _ => {}
            }
            visits.extend(tree[game].syntax.parts().into_iter().map(|part| Visit::Enter(part, brace)));
        }
        Ok(binders)
    }
}
