//! What each statement of a file defines and mentions, from its syntax alone.

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::diagnostics::{Message, characters};
use crate::syntax::imports::{Import, imports_in};
use crate::syntax::tree::{
    Extent, GameRef, GameSyntax, Link, Statement, StatementSyntax, TermRef, TermSyntax, TheoremSyntax, Tree,
};
use crate::syntax::{Content, Source, Sources, Span, normalized, parse};

pub struct Outline {
    pub text: Rc<str>,
    pub items: Vec<Item>,
    pub imports: Vec<Import>,
}

/// A statement.
pub struct Item {
    pub range: Range<usize>,
    /// Its first and its last line, counted from 0.
    pub lines: [usize; 2],
    pub role: Role,
    pub defines: Vec<String>,
    /// The names in it, other than its own parameters.
    pub mentions: BTreeSet<String>,
    /// Whether it is written with a cut, a calculation, or a lemma that is given proofs and may cut them.
    pub has_cut: bool,
}

pub enum Role {
    Proof {
        body: Range<usize>,
        has_hole: bool,
        is_theorem: bool,
    },
    Assumption,
    Game,
    Import,
    Convention(String),
    /// No proof depends on an assertion or an axiom.
    Assertion(Chain),
    Axiom,
    Broken,
}

/// The lines of an `assert`, and what joins them.
pub struct Chain {
    pub first: Line,
    pub last: Line,
    pub links: Vec<Link>,
    pub has_hole: bool,
}

pub struct Line {
    pub range: Range<usize>,
    pub has_hole: bool,
}

impl Chain {
    pub fn is_reduction(&self) -> bool {
        self.links.iter().any(|link| matches!(link, Link::Rewrites(_)))
    }
}

impl Outline {
    /// The error says where the bytes stop being text, and why.
    pub fn new(bytes: &[u8]) -> Result<Outline, String> {
        let mut sources = Sources::default();
        let (file, error) = sources.add("", bytes);
        if let Some((span, error)) = error {
            let (line, column) = sources.get(file).line_and_column(span.range().start);
            let Message { code, message, notes, .. } = characters::encoding(error);
            return Err(format!("line {line}, column {column}: {message} [{code}]; {}", notes.join("; ")));
        }
        let source = sources.get(file);
        let (tree, _) = parse(file, &source.text, Content::Statements);
        let items = tree.statements.iter().map(|statement| Item::new(source, &tree, statement)).collect();
        Ok(Outline { text: source.text.clone(), items, imports: imports_in(&tree, &source.text) })
    }

    pub fn chain(&self, item: usize) -> Option<&Chain> {
        if let Role::Assertion(chain) = &self.items.get(item)?.role { Some(chain) } else { None }
    }

    /// Every convention that the file states, or else the default.
    pub fn conventions(&self) -> BTreeSet<&str> {
        let stated = self.items.iter().filter_map(|item| match &item.role {
            Role::Convention(words) => Some(words.as_str()),
            _ => None,
        });
        Some(stated.collect()).filter(|stated: &BTreeSet<_>| !stated.is_empty()).unwrap_or(["normal"].into())
    }
}

impl Item {
    fn new(source: &Source, tree: &Tree, Statement { syntax, extent, .. }: &Statement) -> Item {
        let text = |span: Span| &source.text[span.range()];
        let name = |span: Span| normalized(text(span)).into_owned();
        let terms = || extent.terms.clone().map(|term| &tree[TermRef(term)].syntax);
        let holes = || {
            let nodes = extent.terms.clone().map(|term| &tree[TermRef(term)]);
            nodes.filter(|node| matches!(node.syntax, TermSyntax::Hole)).map(|node| node.span)
        };
        let (role, defines, parameters) = match syntax {
            StatementSyntax::Proof(proof) => {
                let has_hole = holes().next().is_some();
                let hypotheses = proof.hypotheses.iter().map(|&(name, _)| name);
                let parameters = proof.variables.iter().copied().chain(hypotheses).collect();
                let body = tree[proof.body].span.range();
                (Role::Proof { body, has_hole, is_theorem: false }, vec![proof.name], parameters)
            }
            StatementSyntax::Game { name, parameters, .. } => (Role::Game, vec![*name], parameters.clone()),
            StatementSyntax::Number(number) => (Role::Game, vec![number.name], number.parameters.clone()),
            StatementSyntax::Family(family) => {
                (Role::Game, vec![family.name], family.parameters.iter().map(|parameter| parameter.name).collect())
            }
            StatementSyntax::Theorem(theorem) => {
                let has_hole = holes().next().is_some();
                let parameters = theorem.parameters.iter().map(|parameter| parameter.name).collect();
                let body = tree[theorem.body].span.range();
                (Role::Proof { body, has_hole, is_theorem: true }, vec![theorem.name], parameters)
            }
            StatementSyntax::Atoms(names) => (Role::Game, names.clone(), Vec::new()),
            StatementSyntax::Assume { name, .. } => (Role::Assumption, vec![*name], Vec::new()),
            StatementSyntax::Broken { names, .. } => (Role::Broken, names.clone(), Vec::new()),
            StatementSyntax::Import(_) => (Role::Import, Vec::new(), Vec::new()),
            StatementSyntax::Convention(words) => {
                let words: Vec<String> = words.iter().map(|&word| name(word).replace('è', "e")).collect();
                (Role::Convention(words.join(" ")), Vec::new(), Vec::new())
            }
            StatementSyntax::Assert(first, lines) => {
                let line = |term: TermRef| {
                    let span = tree[term].span;
                    Line { range: span.range(), has_hole: holes().any(|hole| span.holds(hole)) }
                };
                let chain = Chain {
                    first: line(*first),
                    last: line(lines[lines.len() - 1].term),
                    links: lines.iter().map(|line| line.link).collect(),
                    has_hole: holes().next().is_some(),
                };
                (Role::Assertion(chain), Vec::new(), Vec::new())
            }
            StatementSyntax::Axiom(_) => (Role::Axiom, Vec::new(), Vec::new()),
            StatementSyntax::GameArgument(_)
            | StatementSyntax::SequentArgument(_)
            | StatementSyntax::TermArgument(_)
            | StatementSyntax::EquationArgument(..) => {
                unreachable!("a file holds only statements")
            }
        };
        let games = extent.games.clone().map(|game| &tree[GameRef(game)]).filter_map(|game| match game.syntax {
            GameSyntax::Name => Some(game.span),
            GameSyntax::Call { name, .. } => Some(name),
            _ => None,
        });
        let parameters: BTreeSet<String> = parameters.into_iter().map(name).collect();
        let mut mentions: BTreeSet<String> = games.map(name).filter(|name| !parameters.contains(name)).collect();
        let uses = terms().filter_map(|term| if let TermSyntax::Use(used) = term { Some(used) } else { None });
        match syntax {
            StatementSyntax::Theorem(theorem) => mentions.extend(proofs_mentioned(tree, theorem, extent, name)),
            _ => mentions.extend(uses.map(|used| name(used.name)).filter(|name| !parameters.contains(name))),
        }
        let range = extent.span.range();
        let lines = [range.start, range.end].map(|offset| source.line_at(offset));
        let has_cut = terms().any(|term| match term {
            TermSyntax::Use(used) => !used.proofs().is_empty(),
            _ => matches!(term, TermSyntax::Cut { .. } | TermSyntax::Calc(..)),
        });
        Item { range, lines, role, defines: defines.into_iter().map(name).collect(), mentions, has_cut }
    }

    pub fn uses_auto(&self) -> bool {
        matches!(self.role, Role::Proof { .. }) && self.mentions.contains("auto")
    }
}

/// The names of proofs in a theorem, other than its hypotheses and those that a `match` binds. Nothing hides `auto`.
fn proofs_mentioned(
    tree: &Tree,
    theorem: &TheoremSyntax,
    extent: &Extent,
    name: impl Fn(Span) -> String,
) -> Vec<String> {
    let mut scopes: Vec<(Span, Span)> = theorem.hypotheses.iter().map(|&(name, _)| (extent.span, name)).collect();
    let mut uses = Vec::new();
    for term in extent.terms.clone() {
        match &tree[TermRef(term)].syntax {
            TermSyntax::Use(used) => uses.push(used),
            TermSyntax::Match { branches, .. } => {
                scopes.extend(branches.iter().map(|branch| (tree[branch.term].span, branch.rest)));
            }
            _ => {}
        }
    }
    scopes.sort();
    uses.sort_by_key(|used| used.name);
    let (mut scopes, mut bound_until) = (scopes.into_iter().peekable(), FxHashMap::<String, usize>::default());
    let mut mentioned = Vec::new();
    for used in uses {
        let (start, text) = (used.name.range().start, name(used.name));
        while let Some((scope, bound)) = scopes.next_if(|(scope, _)| scope.range().start <= start) {
            let end = bound_until.entry(name(bound)).or_default();
            *end = scope.range().end.max(*end);
        }
        if text == "auto" || !used.games().is_empty() || bound_until.get(&text).is_none_or(|&end| end <= start) {
            mentioned.push(text);
        }
    }
    mentioned
}
