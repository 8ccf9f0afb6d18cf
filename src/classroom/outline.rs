//! What each statement of a file defines and mentions, from its syntax alone.

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use crate::diagnostics::{Message, characters};
use crate::syntax::imports::{Import, imports_in};
use crate::syntax::tree::{GameRef, GameSyntax, Link, Statement, StatementSyntax, TermRef, TermSyntax, Tree};
use crate::syntax::{Content, Source, Sources, Span, comment_start, normalized, parse};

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
}

pub enum Role {
    Proof {
        body: Range<usize>,
        has_hole: bool,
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

/// A comment such as `# hint: text`.
pub struct Comment<'a> {
    pub text: &'a str,
    /// Counted from 0.
    pub line: usize,
    /// The statement on its line, or else the next one. At the end of a file there is no such item.
    pub item: usize,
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

    /// The comments that begin with `label` and a colon.
    pub fn comments(&self, label: &str) -> Vec<Comment<'_>> {
        let comments = self.text.lines().enumerate().filter_map(|(line, text)| {
            let (head, text) = comment_in(text)?.split_once(':')?;
            let item = self.items.partition_point(|item| item.lines[1] < line);
            head.trim().eq_ignore_ascii_case(label).then_some(Comment { text: text.trim(), line, item })
        });
        comments.collect()
    }

    /// The comments `# reduction: NAME` that stand at an `assert` with a `=>`.
    pub fn reductions(&self) -> Vec<Comment<'_>> {
        let mut comments = self.comments("reduction");
        comments.retain(|comment| self.chain(comment.item).is_some_and(Chain::is_reduction));
        comments
    }

    pub fn chain(&self, item: usize) -> Option<&Chain> {
        if let Role::Assertion(chain) = &self.items.get(item)?.role { Some(chain) } else { None }
    }

    /// What a statement is called, if it is an exercise.
    pub fn exercise_name(&self, item: usize) -> Option<&str> {
        let reduction = || self.reductions().into_iter().find(|comment| comment.item == item);
        self.items.get(item)?.defines.first().map(String::as_str).or_else(|| Some(reduction()?.text))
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

/// What follows `#` or `//`.
fn comment_in(line: &str) -> Option<&str> {
    Some(line[comment_start(line)?..].trim_start_matches(['#', '/']))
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
                (Role::Proof { body: tree[proof.body].span.range(), has_hole }, vec![proof.name], parameters)
            }
            StatementSyntax::Game { name, parameters, .. } => (Role::Game, vec![*name], parameters.clone()),
            StatementSyntax::Number(number) => (Role::Game, vec![number.name], number.parameters.clone()),
            StatementSyntax::Family(family) => {
                (Role::Game, vec![family.name], family.parameters.iter().map(|parameter| parameter.name).collect())
            }
            StatementSyntax::Theorem(theorem) => {
                let has_hole = holes().next().is_some();
                let hypotheses = theorem.hypotheses.iter().map(|&(name, _)| name);
                let parameters = theorem.parameters.iter().map(|parameter| parameter.name).chain(hypotheses).collect();
                (Role::Proof { body: tree[theorem.body].span.range(), has_hole }, vec![theorem.name], parameters)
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
            | StatementSyntax::EquationArgument(..) => {
                unreachable!("a file holds only statements")
            }
        };
        let games = extent.games.clone().map(|game| &tree[GameRef(game)]).filter_map(|game| match game.syntax {
            GameSyntax::Name => Some(game.span),
            GameSyntax::Call { name, .. } => Some(name),
            _ => None,
        });
        let proofs = terms().filter_map(|term| if let TermSyntax::Use(used) = term { Some(used.name) } else { None });
        let parameters: BTreeSet<String> = parameters.into_iter().map(name).collect();
        let mentions = games.chain(proofs).map(name).filter(|name| !parameters.contains(name)).collect();
        let range = extent.span.range();
        let lines = [range.start, range.end].map(|offset| source.line_at(offset));
        Item { range, lines, role, defines: defines.into_iter().map(name).collect(), mentions }
    }

    pub fn uses_auto(&self) -> bool {
        matches!(self.role, Role::Proof { .. }) && self.mentions.contains("auto")
    }
}

/// Each `# grade:` comment of a file, with the bytes of the statement that it is about, in order.
pub fn demands_in(text: &str) -> Vec<(Range<usize>, String)> {
    let Ok(outline) = Outline::new(text.as_bytes()) else { return Vec::new() };
    let placed = |comment: Comment| Some((outline.items.get(comment.item)?.range.clone(), comment.text.to_owned()));
    outline.comments("grade").into_iter().filter_map(placed).collect()
}
