//! Writes a position of a loop as nested binders: `νX.{μY.{X | Y} |}`, or `a{0 | a}` where loops are unlabelled.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::environment::{Environment, Meaning};
use crate::trusted::game::{Form, Games, Literal, Mark, Player, System, Target};

/// The binders around the place being written, innermost first.
pub type Scope = Option<Rc<Binding>>;

pub struct Binding {
    node: u32,
    priority: u32,
    pub name: String,
    /// How many names have been tried so far.
    tried: usize,
    outer: Scope,
}

/// A loop, as a deep scope would overflow the stack if each binding dropped the next.
impl Drop for Binding {
    fn drop(&mut self) {
        while let Some(mut outer) = self.outer.take().and_then(Rc::into_inner) {
            self.outer = outer.outer.take();
        }
    }
}

/// The names that a binder must not hide.
pub fn names_in_use(env: &Environment) -> FxHashSet<Rc<str>> {
    let mut names = FxHashSet::default();
    for definition in env.definitions.iter().filter(|_| env.kernel.games().has_any_loop()) {
        names.insert(definition.name.clone());
        match &definition.meaning {
            Meaning::Game { parameters, .. } => names.extend(parameters.iter().cloned()),
            Meaning::Proof(proof) => {
                names.extend(proof.variables.iter().filter_map(|&variable| match env.kernel.games().form(variable) {
                    Form::Variable { name, .. } => Some(name.clone()),
                    _ => None,
                }))
            }
            _ => {}
        }
    }
    names
}

/// The name of a node that is being written already, if its label is the outermost one on the way back to it.
pub fn bound_name(mut scope: &Scope, node: u32) -> Option<&str> {
    let mut highest = 0;
    while let Some(binding) = scope {
        if binding.node == node && binding.priority >= highest {
            return Some(&binding.name);
        }
        highest = highest.max(binding.priority);
        scope = &binding.outer;
    }
    None
}

/// The scope inside a node that has a label or a name.
pub fn bind(outer: &Scope, node: u32, mark: Mark, taken: &FxHashSet<Rc<str>>) -> Rc<Binding> {
    let letters = if mark == Mark::Draw { "abcdefgh" } else { "XYZW" };
    let candidate = |tried: usize| match (&letters[tried % letters.len()..][..1], tried / letters.len()) {
        (letter, 0) => letter.to_owned(),
        (letter, round) => format!("{letter}{round}"),
    };
    let first = outer.as_ref().map_or(0, |outer| outer.tried);
    let tried = (first..).find(|&tried| !taken.contains(&*candidate(tried))).unwrap_or(first);
    Rc::new(Binding {
        node,
        priority: mark.priority(Player::Left),
        name: candidate(tried),
        tried: tried + 1,
        outer: outer.clone(),
    })
}

/// The built-in name of a loop with one position. With `numbers`, that may be one such as `5over`.
pub fn built_in_name(games: &Games, system: &System, numbers: bool) -> Option<String> {
    use Target::{Exit, Inside};
    let [node] = &*system.nodes else { return None };
    let beside = |word: &str| match games.as_literal(system.exits[0])? {
        Literal::ZERO => Some(word.to_owned()),
        literal => literal.as_number().filter(|_| numbers).map(|number| format!("{number}{word}")),
    };
    match (node.mark, &*node.options[0], &*node.options[1]) {
        (Mark::Draw, [Inside(_)], []) => Some("on".to_owned()),
        (Mark::Draw, [], [Inside(_)]) => Some("off".to_owned()),
        (Mark::Draw, [Inside(_)], [Inside(_)]) => Some("dud".to_owned()),
        (Mark::Draw, [Exit(_)], [Inside(_)]) => beside("over"),
        (Mark::Draw, [Inside(_)], [Exit(_)]) => beside("under"),
        (Mark::Priority(2), [Inside(_)], []) => Some("WIN".to_owned()),
        (Mark::Priority(1), [], [Inside(_)]) => Some("LOSE".to_owned()),
        _ => None,
    }
}
