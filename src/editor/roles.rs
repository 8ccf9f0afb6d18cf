//! The tokens whose meaning only the parser knows: a `<` may be a bracket or a relation, and `by` a name or a keyword.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::syntax::lexemes;
use crate::syntax::tree::{AssertLine, ClaimSyntax, Link, Statement, StatementSyntax, TermRef, TermSyntax, Tree};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// What stands between the games of a claim. `>=` is two tokens.
    Relation,
    Calc,
    /// The relation that begins a step of a `calc`.
    Step,
    /// What begins a line of an `assert`, unless that is a lone `=` or `!=`.
    Link,
    By,
    /// A word or a hyphen of `sigma-dituple`.
    Rule,
    /// The dot of `p.1`.
    PartDot,
}

/// The role of each token that has one, by its first byte.
pub fn roles<'a>(
    text: &str,
    tree: &Tree,
    statements: impl IntoIterator<Item = &'a Statement>,
) -> FxHashMap<usize, Role> {
    let mut marker = Marker { text, tree, roles: FxHashMap::default() };
    for statement in statements {
        match &statement.syntax {
            StatementSyntax::Proof(proof) => {
                proof.hypotheses.iter().for_each(|&(_, claim)| marker.claim(claim));
                marker.claim(proof.claim);
            }
            StatementSyntax::Assume { sequent, .. } => marker.claim(*sequent),
            StatementSyntax::Assert(first, lines) => marker.chain(*first, lines),
            _ => {}
        }
        statement.extent.terms.clone().for_each(|term| marker.term(TermRef(term)));
    }
    marker.roles
}

struct Marker<'a> {
    text: &'a str,
    tree: &'a Tree,
    roles: FxHashMap<usize, Role>,
}

impl Marker<'_> {
    fn tokens(&self, range: Range<usize>) -> Vec<usize> {
        let tokens = lexemes(&self.text[range.clone()]).into_iter().filter(|lexeme| lexeme.token.is_some());
        tokens.map(|lexeme| range.start + lexeme.range.start).collect()
    }

    fn mark(&mut self, range: Range<usize>, role: Role) {
        self.roles.extend(self.tokens(range).into_iter().map(|start| (start, role)));
    }

    fn claim(&mut self, claim: ClaimSyntax) {
        let [left, right] = claim.games.map(|game| self.tree[game].span.range());
        self.mark(left.end..right.start, Role::Relation);
    }

    fn chain(&mut self, first: TermRef, lines: &[AssertLine]) {
        if let [AssertLine { link: Link::Equal | Link::Unequal, .. }] = lines {
            return;
        }
        let mut end = self.tree[first].span.range().end;
        for line in lines {
            let term = self.tree[line.term].span.range();
            self.mark(end..term.start, Role::Link);
            end = term.end;
            if let Link::Rewrites(Some(rule)) = line.link {
                self.mark(end..rule.range().start, Role::By);
                self.mark(rule.range(), Role::Rule);
                end = rule.range().end;
            }
        }
    }

    fn term(&mut self, term: TermRef) {
        let tree = self.tree;
        match &tree[term].syntax {
            TermSyntax::Stated { sequent, .. } => self.claim(*sequent),
            TermSyntax::Use(used) => {
                let Some(part) = used.part() else { return };
                // Only the text after the last argument is read, or nested uses would take quadratic time.
                let last = used.proofs().last().map_or(used.name, |&proof| tree[proof].span);
                let dot = self.tokens(last.range().end..part.range().start).pop();
                self.roles.extend(dot.map(|start| (start, Role::PartDot)));
            }
            TermSyntax::Calc(_, steps) => {
                self.roles.insert(tree[term].span.range().start, Role::Calc);
                for step in steps {
                    self.mark(step.span.range().start..tree[step.game].span.range().start, Role::Step);
                    if let Some(reason) = step.reason {
                        self.mark(step.span.range().end..tree[reason].span.range().start, Role::By);
                    }
                }
            }
            _ => {}
        }
    }
}
