//! A rules file, compiled into a table by the heads of a redex's operands.

use rustc_hash::FxHashSet;

use super::compile::{RulesFileError, RulesFileErrorKind, compile};
use super::interpret::Store;
use super::program::{Head, Instruction, Operator, Rule, carried_game};
use crate::syntax::{self, FileId, Sources};
use crate::trusted::game::{GameId, Games};
use crate::trusted::kernel::{Kernel, Term, TermId};

/// The rewrite rules that `normalize` uses unless it is given others, as the text of a rules file.
pub const BUILT_IN_RULES: &str =
    concat!(include_str!("../../rules/cut.rules"), "\n", include_str!("../../rules/compact-closed.rules"));

/// The name and the text of each rule in [`BUILT_IN_RULES`].
pub fn built_in_rules() -> Vec<(String, String)> {
    let mut sources = Sources::default();
    RuleSet::built_in(&mut sources).written().iter().map(|rule| (rule.name.clone(), rule.text(&sources))).collect()
}

const ASSOCIATIVITY: &str = include_str!("../../rules/associativity.rules");

const LONGEST_CHAIN_REGROUPED: usize = 64;

const HEADS: usize = Head::ALL.len();

/// The first rule that matches, and the first of those that makes no move.
type Entry = [Option<usize>; 2];

pub struct RuleSet {
    /// The file's, and then the two directions of associativity, which are not in the table.
    pub rules: Vec<Rule>,
    table: [[[Entry; HEADS]; HEADS]; Operator::COUNT],
    /// Whether each rule can make more than one new redex.
    branching: Vec<bool>,
}

impl RuleSet {
    pub fn built_in(sources: &mut Sources) -> RuleSet {
        let (file, _) = sources.add("<built-in rules>", BUILT_IN_RULES.as_bytes());
        RuleSet::read(sources, file).expect("the built-in rules compile")
    }

    pub fn read(sources: &mut Sources, file: FileId) -> Result<RuleSet, Vec<RulesFileError>> {
        let (parsed, errors) = syntax::rules::parse(file, &sources.get(file).text);
        let mut errors: Vec<_> = errors.into_iter().map(|e| RulesFileErrorKind::Syntax(e.kind).at(e.span)).collect();
        let mut set = RuleSet { rules: Vec::new(), table: Default::default(), branching: Vec::new() };
        let mut names = FxHashSet::default();
        for syntax in &parsed {
            match compile(syntax) {
                Ok(_) if !names.insert(&syntax.name.text) => {
                    errors.push(RulesFileErrorKind::NamedTwice.at(syntax.name.span))
                }
                Ok(rule) => set.push(rule),
                Err(error) => errors.push(error),
            }
        }
        errors.sort_by_key(|error| error.span);
        let (file, _) = sources.add("<associativity>", ASSOCIATIVITY.as_bytes());
        for syntax in syntax::rules::parse(file, ASSOCIATIVITY).0 {
            set.rules.push(compile(&syntax).expect("associativity compiles"));
            set.branching.push(true);
        }
        if errors.is_empty() { Ok(set) } else { Err(errors) }
    }

    fn push(&mut self, rule: Rule) {
        let behaviour = &rule.behaviour;
        let count = |wanted: fn(&Instruction) -> bool| behaviour.program.iter().filter(|step| wanted(step)).count();
        let matching = |place: usize| {
            Head::ALL.into_iter().filter(move |&head| behaviour.heads[place].is_none_or(|wanted| wanted == head))
        };
        for (first, second) in matching(0).flat_map(|first| matching(1).map(move |second| (first, second))) {
            let entry = &mut self.table[behaviour.operator as usize][first as usize][second as usize];
            for slot in &mut entry[..if rule.makes_a_move() { 1 } else { 2 }] {
                slot.get_or_insert(self.rules.len());
            }
        }
        let repeats = count(|step| matches!(step, Instruction::Repeat { .. })) > 0;
        self.branching.push(repeats || count(|step| matches!(step, Instruction::Apply(..) | Instruction::Cut(_))) > 1);
        self.rules.push(rule);
    }

    /// The rules of the file itself.
    pub fn written(&self) -> &[Rule] {
        &self.rules[..self.rules.len() - 2]
    }

    /// The first rule, in the file's order, that rewrites `node`. Adding a game with an atom gives a formal sum,
    /// where no move can be named.
    #[inline]
    pub fn find_written<S: Store>(&self, games: &Games, node: &Term<S::Ref>, store: &S) -> Option<usize> {
        let (operator, [first, second]) = (Operator::of(node)?, heads(node, store));
        self.table[operator as usize][first as usize][second as usize]
            [usize::from(carries(node, operator, |game| games.has_atom(game)))]
    }

    /// The rule for a node whose operands are normal forms. Cuts that are stuck are grouped to the left, unless
    /// grouping to the right brings a redex together.
    #[inline]
    pub fn find<S: Store>(&self, games: &Games, node: &Term<S::Ref>, store: &S) -> Option<usize> {
        let rule = self.find_written(games, node, store);
        if games.has_any_loop() && rule.is_some_and(|rule| self.could_go_round(rule, games, node)) {
            return None;
        }
        rule.or_else(|| {
            let &Term::Cut { middle, halves: [first, second] } = node else { return None };
            let leftwards = self.written().len();
            if store.head(second) == Head::Cut {
                return Some(leftwards).filter(|_| !is_long_chain_of_hypotheses(second, store));
            }
            let Term::Cut { halves: [_, last], .. } = *store.node(first) else { return None };
            self.find_written(games, &Term::Cut { middle, halves: [last, second] }, store).map(|_| leftwards + 1)
        })
    }

    /// A combinator on a loopy game may come back after a move, so it waits to be unfolded as a `rec` node does.
    fn could_go_round<T>(&self, rule: usize, games: &Games, node: &Term<T>) -> bool {
        self.rules[rule].makes_a_move()
            && carries(node, self.rules[rule].behaviour.operator, |game| games.has_loops(game))
    }

    /// Whether a rule's pattern matches `node`, first or not.
    pub fn matches<S: Store>(&self, rule: usize, games: &Games, node: &Term<S::Ref>, store: &S) -> bool {
        let (rule, found) = (&self.rules[rule], heads(node, store));
        Operator::of(node) == Some(rule.behaviour.operator)
            && rule.behaviour.heads.iter().zip(found).all(|(wanted, found)| wanted.is_none_or(|wanted| wanted == found))
            && !(rule.makes_a_move() && carries(node, rule.behaviour.operator, |game| games.has_atom(game)))
    }

    pub fn branches(&self, rule: usize) -> bool {
        self.branching[rule]
    }

    /// A subterm that one of these rules rewrites, with that rule.
    pub fn redex_in(&self, kernel: &Kernel, term: TermId) -> Option<(TermId, &Rule)> {
        let (mut pending, mut seen) = (vec![term], FxHashSet::default());
        while let Some(term) = pending.pop() {
            if kernel.terms().contents(term).operator && seen.insert(term) {
                let node = kernel.terms().get(term);
                if let Some(rule) = self.find(kernel.games(), node, kernel.terms()) {
                    return Some((term, &self.rules[rule]));
                }
                pending.extend(node.subterms().iter().rev());
            }
        }
        None
    }

    /// Whether some rule here does just what `rule` does.
    pub fn has_equivalent(&self, rule: &Rule) -> bool {
        self.rules.iter().any(|own| own.behaviour == rule.behaviour)
    }
}

#[inline]
fn heads<S: Store>(node: &Term<S::Ref>, store: &S) -> [Head; 2] {
    [0, 1].map(|place| node.subterms().get(place).map_or(Head::Other, |&operand| store.head(operand)))
}

/// Whether a combinator carries such a game.
#[inline]
fn carries<T>(node: &Term<T>, operator: Operator, is_such: impl Fn(GameId) -> bool) -> bool {
    operator != Operator::Cut && (0..).map_while(|slot| carried_game(node, slot)).any(is_such)
}

/// Whether a chain of cuts is too long to regroup. Lemmas that each use the one before twice make a chain of exponential
/// length, which is small only while its grouping is kept. An assertion holds no hypothesis, so none is affected.
fn is_long_chain_of_hypotheses<S: Store>(mut chain: S::Ref, store: &S) -> bool {
    let (mut length, mut has_hypothesis) = (0, false);
    while let Term::Cut { halves: [first, last], .. } = *store.node(chain) {
        has_hypothesis |= matches!(*store.node(last), Term::Hypothesis { .. });
        (chain, length) = (first, length + 1);
        // A second half that is still a cut means that this test has already held for a part of the chain.
        if store.head(last) == Head::Cut || length == LONGEST_CHAIN_REGROUPED {
            return has_hypothesis || store.head(last) == Head::Cut;
        }
    }
    false
}
