//! The tokens whose meaning only the parser knows: a `<` may be a bracket or a relation, and `by` a name or a keyword.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::syntax::tree::{
    ArithmeticSyntax, AssertLine, ClaimSyntax, GameRef, GameSyntax, Link, Operator, QualifierSyntax, Statement,
    StatementSyntax, TermRef, TermSyntax, Tree,
};
use crate::syntax::{lexemes, multiple};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// What stands between the games of a claim. `>=` is two tokens.
    Relation,
    /// What compares two numbers.
    Comparison,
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
    /// The sign of `3·^`.
    Multiple,
    /// A comma of `choose a, b`.
    NameComma,
    /// A brace around options with `for` or `if`.
    ClauseBrace,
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
            StatementSyntax::Theorem(theorem) => {
                theorem.hypotheses.iter().for_each(|&(_, claim)| marker.claim(claim));
                marker.claim(theorem.claim);
            }
            StatementSyntax::Assume { sequent, .. } => marker.claim(*sequent),
            StatementSyntax::Assert(first, lines) => marker.chain(*first, lines),
            _ => {}
        }
        statement.extent.games.clone().for_each(|game| marker.game(GameRef(game)));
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

    fn game(&mut self, game: GameRef) {
        use Operator::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
        let (tree, range) = (self.tree, self.tree[game].span.range());
        match &tree[game].syntax {
            GameSyntax::Arithmetic(ArithmeticSyntax::Binary {
                operator: Equal | Unequal | Less | AtMost | Greater | AtLeast,
                at,
                ..
            }) => self.mark(at.range(), Role::Comparison),
            GameSyntax::Arithmetic(ArithmeticSyntax::Binary { at, .. })
                if multiple(tree, game, |span| &self.text[span.range()]).is_some() =>
            {
                self.mark(at.range(), Role::Multiple);
            }
            GameSyntax::Clause { qualifiers, .. } => {
                for qualifier in qualifiers {
                    if let &QualifierSyntax::Below { name, bound, .. } = qualifier {
                        self.mark(name.range().end..tree[bound].span.range().start, Role::Comparison);
                    }
                }
            }
            braces @ (GameSyntax::Braces(_) | GameSyntax::Impartial(_)) => {
                let has_clause =
                    braces.parts().iter().any(|&part| matches!(tree[part].syntax, GameSyntax::Clause { .. }));
                // The inner game of `{a || b | c}` has no braces of its own.
                if has_clause && self.text[range.clone()].starts_with('{') && self.text[range.clone()].ends_with('}') {
                    self.roles.extend([range.start, range.end - 1].map(|brace| (brace, Role::ClauseBrace)));
                }
            }
            _ => {}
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
            TermSyntax::Choose { names, .. } => {
                for pair in names.windows(2) {
                    self.mark(pair[0].range().end..pair[1].range().start, Role::NameComma);
                }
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
