//! Elaborates one statement.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::binders::Binders;
use super::errors::{NameError, Sort};
use super::lists::Unrolling;
use super::program::Program;
use super::recursion::Recursive;
use super::terms::TermElaborator;
use crate::diagnostics::{Explain, Mistake, Problem};
use crate::environment::{
    Claim, DefId, Defect, Expr, ExprId, Grounds, Meaning, Proof, Spelled, Status, Subject, is_list,
};
use crate::equality::Equation;
use crate::syntax::tree::{Extent, GameRef, ProofSyntax, Statement, StatementSyntax, Tree};
use crate::syntax::{FileId, Span, SyntaxError, SyntaxErrorKind, normalized};
use crate::trusted::budget::Stage;
use crate::trusted::game::{GameError, GameId};
use crate::trusted::kernel::{Sequent, Term, TermId};

/// A parsed file.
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

    /// Where in this file `name` is first defined.
    pub fn definition_of(&self, name: &str) -> Option<Span> {
        let collect = || {
            let names = self.tree.statements.iter().rev().flat_map(|statement| match &statement.syntax {
                StatementSyntax::Game { name, .. } | StatementSyntax::Assume { name, .. } => std::slice::from_ref(name),
                StatementSyntax::Proof(proof) => std::slice::from_ref(&proof.name),
                StatementSyntax::Broken { names, .. } | StatementSyntax::Atoms(names) => names,
                _ => &[],
            });
            names.map(|&span| (self.name(span).into_owned(), span)).collect()
        };
        self.definitions.get_or_init(collect).get(name).copied()
    }
}

/// A game, a sequent or an equation from the command line.
pub enum Argument {
    Game(ExprId),
    Sequent(Spelled),
    /// With whether it says `=`.
    Equation(Equation, bool),
}

impl Argument {
    pub fn games(&self) -> &[ExprId] {
        match self {
            Argument::Game(game) => std::slice::from_ref(game),
            Argument::Sequent(sequent) => &sequent.games,
            Argument::Equation(_, _) => &[],
        }
    }
}

/// A name that holds within one statement.
#[derive(Clone, Copy)]
pub enum Local {
    Game(ExprId),
    /// The first element, and how many follow it in the arena.
    List(ExprId, usize),
    /// A lemma's proof parameter, with its sequent if that has no mistake.
    Hypothesis(u32, Option<Sequent>),
}

impl Local {
    pub fn sort(self) -> Sort {
        if matches!(self, Local::Hypothesis(..)) { Sort::Proof } else { Sort::Game }
    }
}

/// A proof's statement. A part with a mistake is `None`.
pub struct Header {
    pub variables: Vec<GameId>,
    hypotheses: Vec<Option<(Rc<str>, Spelled)>>,
    pub statement: Option<Spelled>,
}

impl Header {
    /// A sequent that assumes nothing keeps the place of a hypothesis with a mistake.
    pub fn sequents(&self) -> Vec<Sequent> {
        let nothing = Sequent::arrow(GameId::ZERO, GameId::ZERO);
        self.hypotheses
            .iter()
            .map(|hypothesis| hypothesis.as_ref().map_or(nothing, |(_, spelled)| spelled.sequent))
            .collect()
    }
}

pub struct Elaborator<'a> {
    pub program: &'a mut Program,
    pub file: &'a Rc<File>,
    /// The file's tree, or an unrolled copy of one lemma.
    pub tree: &'a Tree,
    pub extent: Extent,
    pub unrolling: Option<Unrolling>,
    pub locals: FxHashMap<Rc<str>, (Span, Local)>,
    /// For each game in the statement's syntax; `None` after a mistake.
    pub resolved: Vec<Option<ExprId>>,
    pub defect: Defect,
    pub uses: Grounds,
    pub binders: Binders,
    /// The proofs of the `rec` group that is being elaborated, and the one in hand.
    pub recursive: FxHashMap<Rc<str>, Recursive>,
    pub own_name: Option<Rc<str>>,
    reported: FxHashSet<(Option<Span>, Status)>,
}

impl<'a> Elaborator<'a> {
    pub fn new(program: &'a mut Program, file: &'a Rc<File>, tree: &'a Tree, extent: Extent) -> Self {
        Elaborator {
            program,
            file,
            tree,
            extent,
            unrolling: None,
            locals: FxHashMap::default(),
            resolved: Vec::new(),
            defect: file.convention,
            uses: Grounds::default(),
            binders: Binders::default(),
            recursive: FxHashMap::default(),
            own_name: None,
            reported: FxHashSet::default(),
        }
    }

    /// Begins afresh on another statement of a group.
    pub fn turn_to(&mut self, place: usize) {
        (self.extent, self.defect) = (self.tree.statements[place].extent.clone(), self.file.convention);
    }

    /// Records a mistake, unless its place has one already: a reply to several moves is wrong only once.
    pub fn report(&mut self, mistake: Mistake) {
        let status = mistake.problem.status();
        self.defect = self.defect.and(Defect::of(status));
        if self.reported.insert((mistake.span, status)) {
            self.program.diagnostics.mistakes.push(mistake);
        }
    }

    /// Elaborates the file's statement at this place.
    pub fn run(mut self, place: usize) -> Option<Argument> {
        let mut argument = None;
        self.program.kernel.budget().renew();
        self.program.kernel.budget().enter(Stage::Check);
        let first_mistake = self.program.diagnostics.mistakes.len();
        let subject = match &self.tree.statements[place].syntax {
            StatementSyntax::Import(_) | StatementSyntax::Convention(_) => None,
            StatementSyntax::Broken { keyword, names } => self.broken(*keyword, names),
            StatementSyntax::Game { name, parameters, body } => {
                self.game_definition(*name, parameters, *body);
                None
            }
            StatementSyntax::Proof(syntax) => Some(self.proof_definition(syntax, place)),
            &StatementSyntax::GameArgument(game) => {
                self.resolve_games();
                argument = self.expression(game).map(Argument::Game);
                None
            }
            &StatementSyntax::SequentArgument(sequent) => {
                self.resolve_games();
                argument = self.sequent(sequent).map(Argument::Sequent);
                None
            }
            &StatementSyntax::EquationArgument(sides, equal) => {
                self.resolve_games();
                let equation = self.equation(sides);
                argument = self
                    .within_limits(self.extent.span, equation)
                    .flatten()
                    .map(|(equation, _)| Argument::Equation(equation, equal));
                None
            }
            StatementSyntax::Atoms(names) => {
                for &name in names {
                    let declared = self.atom(name);
                    self.declare_within_limits(name, declared);
                }
                None
            }
            &StatementSyntax::Assume { name, sequent } => {
                let assumed = self.assumption(name, sequent);
                self.declare_within_limits(name, assumed);
                None
            }
            &StatementSyntax::Axiom(sides) => {
                self.axiom(Some(sides).filter(|_| self.file.convention == Defect::None));
                None
            }
            &StatementSyntax::Assert { equal, sides } => {
                if self.file.convention == Defect::None {
                    self.resolve_games();
                    let asserted = self.assertion(equal, sides);
                    self.within_limits(self.extent.span, asserted);
                }
                Some(Subject::Assertion(None))
            }
        };
        self.program.diagnostics.mistakes[first_mistake..].sort_by_key(|mistake| mistake.span);
        if let Some(Subject::Proof { proof, .. }) = &subject
            && let Some(first) = self.program.diagnostics.mistakes[first_mistake..]
                .iter_mut()
                .find(|mistake| mistake.problem.status() == Status::Rejected)
        {
            first.rejected = proof.clone();
        }
        let claim =
            subject.map(|subject| Claim { span: self.extent.span, subject, defect: self.defect, uses: self.uses });
        self.program.env.claims.extend(claim);
        argument
    }

    pub fn within_limits<T>(&mut self, span: Span, result: Result<T, GameError>) -> Option<T> {
        result.map_err(|limit| self.report(Problem::from(limit).at(span))).ok()
    }

    /// A name that a limit kept from being declared is still no mistake where it is used.
    fn declare_within_limits(&mut self, name: Span, declared: Result<(), GameError>) {
        if self.within_limits(name, declared).is_none() {
            self.define(name, Meaning::Unknown);
        }
    }

    pub fn rest_on(&mut self, term: TermId) -> Result<(), GameError> {
        self.uses.assumptions.extend(self.program.kernel.assumptions_in(term)?);
        Ok(())
    }

    fn broken(&mut self, keyword: Span, names: &[Span]) -> Option<Subject> {
        let errors = &self.file.errors;
        let error = &errors[errors.partition_point(|error| error.span.range().start < keyword.range().start)];
        self.report(Problem::from(error.kind.clone()).at(error.span));
        if matches!(error.kind, SyntaxErrorKind::TooManyErrors { .. }) {
            self.program.state.scope.import(self.file.id, Err(Defect::Blocked(None)));
        }
        for &name in names {
            self.define(name, Meaning::Unknown);
        }
        match (self.file.text(keyword), names.first()) {
            ("proof", Some(&name)) => Some(Subject::Proof { name: self.file.name(name).into(), proof: None }),
            ("assert", _) => Some(Subject::Assertion(None)),
            ("axiom", _) => {
                self.axiom(None);
                None
            }
            ("import", _) => {
                self.program.state.scope.import(self.file.id, Err(Defect::Blocked(None)));
                None
            }
            _ => None,
        }
    }

    pub fn bind(&mut self, span: Span, local: Local) -> Rc<str> {
        let name: Rc<str> = self.file.name(span).into();
        if let Some((first, _)) = self.locals.insert(name.clone(), (span, local)) {
            self.report(NameError::DefinedTwice { first }.at(span));
        }
        name
    }

    fn game_definition(&mut self, name: Span, parameters: &[Span], body: GameRef) {
        self.claim_name(name);
        let parameters = (0..).zip(parameters).map(|(index, &span)| {
            let parameter = self.program.expressions.push(Expr::Parameter(index), None);
            self.bind(span, Local::Game(parameter))
        });
        let parameters = parameters.collect();
        self.resolve_games();
        let meaning = self.expression(body).map_or(Meaning::Unknown, |body| Meaning::Game { parameters, body });
        self.define(name, meaning);
    }

    fn proof_definition(&mut self, syntax: &ProofSyntax, place: usize) -> Subject {
        self.claim_name(syntax.name);
        let proof = if self.file.convention != Defect::None {
            None
        } else if syntax.variables.iter().any(|&variable| is_list(self.file.text(variable))) {
            let lemma = self.list_lemma(place);
            self.within_limits(syntax.name, lemma).flatten()
        } else {
            self.proof(syntax)
        };
        self.define_proof(syntax, proof).0
    }

    pub fn define_proof(&mut self, syntax: &ProofSyntax, mut proof: Option<Proof>) -> (Subject, Option<DefId>) {
        if self.defect == Defect::None {
            match self.prove(proof.as_ref()) {
                Ok(theorem) => proof.as_mut().expect("a theorem is about a proof").theorem = Some(theorem),
                Err(problem) => self.report(problem.at(syntax.name)),
            }
        }
        if let Some((term, proof)) = proof.as_mut().and_then(|proof| Some((proof.term?, proof))) {
            let rested = self.rest_on(term);
            self.within_limits(syntax.name, rested);
            if syntax.variables.is_empty() && syntax.hypotheses.is_empty() {
                let stated =
                    self.program.kernel.terms().add(Term::Stated { sequent: proof.statement.sequent, body: term });
                proof.used_as = self.within_limits(syntax.name, stated);
                self.program.state.instances.closed.extend(proof.used_as);
            }
            if self.defect == Defect::None && !proof.is_lemma() {
                self.program.remember(proof.statement.sequent, term);
            }
        }
        let proof = proof.map(Rc::new);
        let definition = self.define(syntax.name, proof.clone().map_or(Meaning::Unknown, Meaning::Proof));
        (Subject::Proof { name: self.file.name(syntax.name).into(), proof }, definition)
    }

    /// Binds a lemma's variables, and gives their atoms.
    fn variables(&mut self, names: &[Span]) -> Result<Vec<GameId>, GameError> {
        let mut atoms = Vec::new();
        for (place, &span) in names.iter().enumerate() {
            let (name, first) = (self.file.name(span), self.program.expressions.next_id());
            let numbered = self.unrolling.as_ref().filter(|unrolling| is_list(&name) && !unrolling.is_generic);
            let elements = match numbered.map(|unrolling| unrolling.lengths[place]) {
                Some(length) => {
                    (1..=length).map(|number| format!("{}[{number}]", name.trim_end_matches('.'))).collect()
                }
                None => vec![name.to_string()],
            };
            for element in &elements {
                let games = self.program.kernel.games();
                let atom = if is_list(&name) { games.list_element(element)? } else { games.variable(element)? };
                self.program.expressions.push(Expr::Value, Some(atom));
                atoms.push(atom);
            }
            self.bind(span, if is_list(&name) { Local::List(first, elements.len()) } else { Local::Game(first) });
        }
        Ok(atoms)
    }

    pub fn proof(&mut self, syntax: &ProofSyntax) -> Option<Proof> {
        let header = self.header(syntax)?;
        self.proof_body(syntax, header)
    }

    pub fn header(&mut self, syntax: &ProofSyntax) -> Option<Header> {
        let variables = self.variables(&syntax.variables);
        let variables = self.within_limits(syntax.name, variables)?;
        self.resolve_games();
        let hypotheses = (0..).zip(&syntax.hypotheses).map(|(index, &(span, sequent))| {
            let spelled = self.sequent(sequent);
            let name = self.bind(span, Local::Hypothesis(index, spelled.map(|spelled| spelled.sequent)));
            Some((name, spelled?))
        });
        Some(Header { variables, hypotheses: hypotheses.collect(), statement: self.sequent(syntax.sequent) })
    }

    pub fn proof_body(&mut self, syntax: &ProofSyntax, header: Header) -> Option<Proof> {
        let (sequents, Header { variables, hypotheses, statement }) = (header.sequents(), header);
        let stated_at = self.tree.sequent_span(syntax.sequent);
        let term = TermElaborator::new(self, variables.clone(), sequents).and_then(|mut terms| {
            let term = statement.map(|statement| terms.root(syntax.body, statement.sequent, Some(stated_at)));
            let term = term.transpose()?.flatten();
            terms.finish()?;
            Ok(term)
        });
        let term = self.within_limits(syntax.name, term).flatten();
        let hypotheses = hypotheses.into_iter().collect::<Option<_>>()?;
        Some(Proof {
            variables,
            hypotheses,
            statement: statement?,
            term,
            used_as: None,
            has_lists: false,
            theorem: None,
        })
    }
}
