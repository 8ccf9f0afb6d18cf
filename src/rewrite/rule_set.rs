//! A rules file, compiled into a table by the heads of a redex's operands.

use rustc_hash::FxHashSet;

use super::compile::{RuleError, RuleErrorKind, compile};
use super::program::{Head, Instruction, Operator, Rule, carried_game};
use crate::game::Games;
use crate::kernel::{Kernel, Term, TermId};
use crate::syntax::{self, FileId, Sources};

/// The rewrite rules that `normalize` uses unless it is given others, as the text of a rules file.
pub const BUILT_IN_RULES: &str =
    concat!(include_str!("../../rules/cut.rules"), "\n", include_str!("../../rules/compact-closed.rules"));

/// The name and the text of each rule in [`BUILT_IN_RULES`].
pub fn built_in_rules() -> Vec<(String, String)> {
    let mut sources = Sources::default();
    let describe = |rule: &Rule, text: &str| {
        let words: Vec<&str> = text[rule.name.len() + 1..].split_whitespace().collect();
        (rule.name.clone(), words.join(" "))
    };
    RuleSet::built_in(&mut sources).rules.iter().map(|rule| describe(rule, sources.text(rule.span))).collect()
}

const HEADS: usize = Head::ALL.len();

/// The first rule that matches, and the first of those that makes no move.
type Entry = [Option<usize>; 2];

pub struct RuleSet {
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

    pub fn read(sources: &Sources, file: FileId) -> Result<RuleSet, Vec<RuleError>> {
        let (parsed, errors) = syntax::rules::parse(file, &sources.get(file).text);
        let mut errors: Vec<_> = errors.into_iter().map(|e| RuleErrorKind::Syntax(e.kind).at(e.span)).collect();
        let mut set = RuleSet { rules: Vec::new(), table: Default::default(), branching: Vec::new() };
        let mut names = FxHashSet::default();
        for syntax in &parsed {
            match compile(syntax) {
                Ok(_) if !names.insert(&syntax.name.text) => {
                    errors.push(RuleErrorKind::NamedTwice.at(syntax.name.span))
                }
                Ok(rule) => set.push(rule),
                Err(error) => errors.push(error),
            }
        }
        errors.sort_by_key(|error| error.span);
        if errors.is_empty() { Ok(set) } else { Err(errors) }
    }

    fn push(&mut self, rule: Rule) {
        let behaviour = &rule.behaviour;
        let count = |wanted: fn(&Instruction) -> bool| behaviour.program.iter().filter(|step| wanted(step)).count();
        let moves = count(|step| matches!(step, Instruction::Move(..) | Instruction::Dituple)) > 0;
        let matching = |place: usize| {
            Head::ALL.into_iter().filter(move |&head| behaviour.heads[place].is_none_or(|wanted| wanted == head))
        };
        for (first, second) in matching(0).flat_map(|first| matching(1).map(move |second| (first, second))) {
            let entry = &mut self.table[behaviour.operator as usize][first as usize][second as usize];
            for slot in &mut entry[..if moves { 1 } else { 2 }] {
                slot.get_or_insert(self.rules.len());
            }
        }
        let repeats = count(|step| matches!(step, Instruction::Repeat { .. })) > 0;
        self.branching.push(repeats || count(|step| matches!(step, Instruction::Apply(..) | Instruction::Cut(_))) > 1);
        self.rules.push(rule);
    }

    /// The first rule, in the file's order, that rewrites `node`.
    #[inline]
    pub fn find<T>(&self, games: &Games, node: &Term<T>, head_of: impl Fn(&T) -> Head) -> Option<usize> {
        let operator = Operator::of(node)?;
        let head = |place: usize| node.subterms().get(place).map_or(Head::Other, &head_of) as usize;
        // Adding a game with an atom gives a formal sum, where no move can be named.
        let formal = operator != Operator::Cut
            && (0..).map_while(|slot| carried_game(node, slot)).any(|game| games.has_atom(game));
        self.table[operator as usize][head(0)][head(1)][usize::from(formal)]
    }

    pub fn branches(&self, rule: usize) -> bool {
        self.branching[rule]
    }

    /// A subterm that one of these rules rewrites, with that rule.
    pub fn redex_in(&self, kernel: &Kernel, term: TermId) -> Option<(TermId, &Rule)> {
        let (mut pending, mut seen) = (vec![term], FxHashSet::default());
        while let Some(term) = pending.pop() {
            if kernel.terms.contents(term).operator && seen.insert(term) {
                let node = kernel.terms.get(term);
                if let Some(rule) = self.find(&kernel.games, node, |&operand| Head::of(kernel.terms.get(operand))) {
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
