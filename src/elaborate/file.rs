//! A parsed file, with what elaboration asks of it as a whole.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::environment::Defect;
use crate::syntax::tree::{Statement, StatementSyntax, Tree};
use crate::syntax::{FileId, Span, SyntaxError, SyntaxErrorKind, normalized};

pub struct File {
    pub id: FileId,
    pub tree: Tree,
    /// Whether it is a module of the built-in library.
    pub is_library: bool,
    text: Rc<str>,
    /// From this statement on, no more axioms can come into its view.
    pub axioms_end: usize,
    /// In the order of their statements.
    errors: Vec<SyntaxError>,
    /// What the file's convention means for all its statements.
    pub convention: Defect,
    definitions: OnceCell<FxHashMap<String, Span>>,
}

impl File {
    pub fn new(id: FileId, text: Rc<str>, tree: Tree, errors: Vec<SyntaxError>) -> File {
        let may_add_axioms = |statement: &Statement| match statement.syntax {
            StatementSyntax::Broken { keyword, .. } => matches!(&text[keyword.range()], "axiom" | "import"),
            ref syntax => matches!(syntax, StatementSyntax::Axiom(_) | StatementSyntax::Import(_)),
        };
        let is_cut_short = errors.last().is_some_and(|last| matches!(last.kind, SyntaxErrorKind::TooManyErrors { .. }));
        File {
            axioms_end: tree
                .statements
                .iter()
                .rposition(|statement| is_cut_short || may_add_axioms(statement))
                .map_or(0, |last| last + 1),
            id,
            tree,
            is_library: false,
            text,
            errors,
            convention: Defect::None,
            definitions: OnceCell::new(),
        }
    }

    /// The syntax error of the broken statement that begins with this keyword.
    pub fn error_after(&self, keyword: Span) -> &SyntaxError {
        &self.errors[self.errors.partition_point(|error| error.span.range().start < keyword.range().start)]
    }

    pub fn text(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    pub fn name(&self, span: Span) -> Cow<'_, str> {
        normalized(self.text(span))
    }

    /// What stands between the quotes.
    pub fn string(&self, span: Span) -> &str {
        self.text(span).trim_matches('"')
    }

    /// The statement of this file that holds `span`.
    pub fn statement_at(&self, span: Span) -> Option<&Statement> {
        let statements = &self.tree.statements;
        let after = statements.partition_point(|statement| statement.extent.span.range().start <= span.range().start);
        statements.get(after.checked_sub(1)?).filter(|_| span.file == self.id)
    }

    /// Where in this file `name` is first defined.
    pub fn definition_of(&self, name: &str) -> Option<Span> {
        let collect = || {
            let names = self.tree.statements.iter().rev().flat_map(defined_by);
            names.map(|&span| (self.name(span).into_owned(), span)).collect()
        };
        self.definitions.get_or_init(collect).get(name).copied()
    }
}

/// The names that a statement defines.
pub fn defined_by(statement: &Statement) -> &[Span] {
    match &statement.syntax {
        StatementSyntax::Game { name, .. } | StatementSyntax::Assume { name, .. } => std::slice::from_ref(name),
        StatementSyntax::Proof(proof) => std::slice::from_ref(&proof.name),
        StatementSyntax::Number(number) => std::slice::from_ref(&number.name),
        StatementSyntax::Family(family) => std::slice::from_ref(&family.name),
        StatementSyntax::Theorem(theorem) => std::slice::from_ref(&theorem.name),
        StatementSyntax::Broken { names, .. } | StatementSyntax::Atoms(names) => names,
        _ => &[],
    }
}
