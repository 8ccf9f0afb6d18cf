//! Which games are written by name, which by value, and which as the user spelled them.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::loops;
use crate::environment::{Callee, DefId, Environment, Expr, ExprId, Maker, Meaning};
use crate::trusted::game::{FamilyId, Form, GameId, Games};
use crate::trusted::kernel::TermId;

/// How games are to be written.
#[derive(Clone, Default)]
pub struct Notation {
    pub ascii: bool,
    /// Names to write in place of forms.
    pub names: FxHashMap<GameId, Rc<str>>,
    /// Definitions that cannot keep their own names.
    pub renamed: FxHashMap<DefId, Rc<str>>,
    /// The same for families, which forms name by their ids.
    pub families: FxHashMap<FamilyId, Rc<str>>,
    /// For each expression, whether its value is written instead of it.
    by_value: Vec<bool>,
    /// For each expression, whether it needs a spelling that a printed file must not use.
    is_foreign: Vec<bool>,
    pub has_foreign: bool,
    /// Forms to write in place of others that are the same.
    pub respelled: FxHashMap<GameId, GameId>,
    /// What to write for each `rec` node.
    pub recs: FxHashMap<TermId, Rc<str>>,
    pub is_portable: bool,
    /// Whether a printed file keeps every ruleset's boards, so that their moves can go by name.
    pub keeps_boards: bool,
    pub names_in_use: FxHashSet<Rc<str>>,
}

impl Notation {
    /// An expression that names nothing, and comes to a literal, is written as that literal.
    pub fn new(env: &Environment, ascii: bool) -> Notation {
        let mut by_value: Vec<bool> = Vec::new();
        let is_literal =
            |value: Option<GameId>| value.is_some_and(|game| env.kernel.games().as_literal(game).is_some());
        for expression in env.expressions.iter() {
            by_value.push(match &expression.expr {
                Expr::Value => true,
                Expr::Parameter(_) | Expr::Named(_) | Expr::Bound(_) | Expr::Call(Callee::Family(_), _) => false,
                expr => is_literal(expression.value) && expr.operands().iter().all(|operand| by_value[operand.index()]),
            });
        }
        Notation { ascii, by_value, names_in_use: loops::names_in_use(env), ..Notation::default() }
    }

    /// One that can write only forms, and so need not look at every expression.
    pub fn for_forms(env: &Environment, ascii: bool) -> Notation {
        Notation { ascii, names_in_use: loops::names_in_use(env), ..Notation::default() }
    }

    /// The same as `new` for a printed file, which writes by value whatever another reader might order differently.
    pub fn portable(env: &Environment, ascii: bool, keeps_boards: bool) -> Notation {
        let mut notation = Notation { is_portable: true, keeps_boards, ..Notation::new(env, ascii) };
        for (place, expression) in env.expressions.iter().enumerate() {
            let is_foreign = match &expression.expr {
                Expr::Call(Callee::Builtin(builtin, _), _) => {
                    let is_kept = keeps_boards && matches!(builtin.maker, Maker::Position(_));
                    !is_kept && !builtin.is_portable()
                }
                &Expr::Call(Callee::Family(called), _) => {
                    matches!(env[called].meaning, Meaning::Game { .. }) && !notation.can_define(env, called)
                }
                Expr::Loop(None, ..) | Expr::Template(..) => true,
                // A loop such as `upon` needs statements of its own.
                Expr::Value => expression.value.is_some_and(|game| {
                    env.kernel.games().has_loops(game) && notation.built_in_name(env.kernel.games(), game).is_none()
                }),
                _ => false,
            };
            let is_foreign =
                is_foreign || expression.expr.operands().iter().any(|operand| notation.is_foreign[operand.index()]);
            notation.is_foreign.push(is_foreign);
            notation.by_value[place] |= is_foreign;
            notation.has_foreign |= is_foreign;
        }
        notation
    }

    /// Whether a game's definition can be written: a family with a foreign spelling has no value to write instead.
    pub fn can_define(&self, env: &Environment, game: DefId) -> bool {
        let Meaning::Game { body, .. } = env[game].meaning else { return false };
        !self.is_foreign[body.index()] || env.expressions[body].value.is_some()
    }

    /// The built-in name of a loop, unless a definition hides it.
    pub fn built_in_name(&self, games: &Games, game: GameId) -> Option<String> {
        let Form::Loop(system, _) = games.form(game) else { return None };
        loops::built_in_name(games, system, !self.is_portable).filter(|name| !self.names_in_use.contains(&**name))
    }

    /// The id under which a form is written and named.
    pub fn spelling(&self, game: GameId) -> GameId {
        self.respelled.get(&game).copied().unwrap_or(game)
    }

    /// The value to write for an expression, if it is not to be written as it was.
    pub fn value_for(&self, env: &Environment, id: ExprId) -> Option<GameId> {
        env.expressions[id].value.filter(|_| self.by_value[id.index()])
    }

    pub fn rename(&mut self, env: &Environment, definition: DefId, name: Rc<str>) {
        if let Meaning::Family(family) = &env[definition].meaning {
            self.families.extend(family.id.map(|id| (id, name.clone())));
        }
        self.renamed.insert(definition, name);
    }

    pub fn name_of<'a>(&'a self, env: &'a Environment, definition: DefId) -> &'a Rc<str> {
        self.renamed.get(&definition).unwrap_or(&env[definition].name)
    }
}
