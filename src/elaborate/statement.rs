//! Elaborates one statement.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::binders::Binders;
use super::errors::{NameError, Sort};
use super::file::File;
use super::lists::Unrolling;
use super::open::Candidate;
use super::program::Program;
use super::recursion::Recursive;
use super::uses::Source;
use crate::diagnostics::{Explain, Mistake, Problem};
use crate::environment::{Claim, Defect, Expr, ExprId, Grounds, Meaning, Spelled, Status, Subject};
use crate::equality::Equation;
use crate::syntax::tree::{Extent, GameRef, StatementSyntax, Tree};
use crate::syntax::{Span, SyntaxErrorKind};
use crate::trusted::budget::Stage;
use crate::trusted::game::{GameError, GameId};
use crate::trusted::kernel::{Sequent, TermId};

/// A game, a claim or an equation from the command line.
pub enum Argument {
    Game(ExprId),
    Sequent(Spelled),
    /// A claim with two parts.
    Claim([Spelled; 2]),
    /// With whether it says `=`.
    Equation(Equation, bool),
}

impl Argument {
    pub fn games(&self) -> &[ExprId] {
        match self {
            Argument::Game(game) => std::slice::from_ref(game),
            Argument::Sequent(sequent) | Argument::Claim([sequent, _]) => &sequent.games,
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
    /// A lemma's proof parameter, with the place of its first part, and the sequent of each unless it has a mistake.
    Hypothesis(u32, [Option<Sequent>; 2]),
}

impl Local {
    pub fn sort(self) -> Sort {
        if matches!(self, Local::Hypothesis(..)) { Sort::Proof } else { Sort::Game }
    }

    /// One for each part of a hypothesis, which is bound at this place.
    pub fn candidates(self, bound_at: Span) -> Vec<Candidate> {
        let Local::Hypothesis(first, parts) = self else { return Vec::new() };
        (first..)
            .zip(parts.into_iter().flatten())
            .map(|(index, part)| Candidate::known(part, Source::Hypothesis(index, bound_at)))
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
    /// The variables that a `<` or a `||` has spoken of.
    pub loop_free: BTreeSet<GameId>,
    pub binders: Binders,
    /// The proofs of the `rec` group that is being elaborated, and the one in hand.
    pub recursive: FxHashMap<Rc<str>, Recursive>,
    pub own_name: Option<Rc<str>>,
    /// The place and the status of each mistake so far, and whether it is a limit.
    reported: FxHashSet<(Option<Span>, Status, bool)>,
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
            loop_free: BTreeSet::new(),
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
        if self.reported.insert((mistake.span, status, matches!(mistake.problem.get(), Some(GameError::Limit(_))))) {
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
            StatementSyntax::Family(_) | StatementSyntax::Theorem(_) => unreachable!("these are elaborated in groups"),
            StatementSyntax::Number(syntax) => {
                self.number_definition(syntax);
                None
            }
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
                argument = self.claim(sequent).map(|parts| match parts[..] {
                    [first, second] => Argument::Claim([first, second]),
                    _ => Argument::Sequent(parts[0]),
                });
                None
            }
            &StatementSyntax::TermArgument(term) => Some(self.term_argument(term)),
            &StatementSyntax::EquationArgument(sides, equal) => {
                self.resolve_games();
                let equation = self.equation(sides);
                argument = self
                    .within_limits(self.extent.span, equation)
                    .flatten()
                    .map(|equation| Argument::Equation(equation, equal));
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
            StatementSyntax::Assert(first, lines) => {
                if self.file.convention == Defect::None {
                    self.resolve_games();
                    let asserted = self.assertion(*first, lines);
                    self.within_limits(self.extent.span, asserted);
                }
                Some(Subject::Assertion(None))
            }
        };
        self.program.diagnostics.mistakes[first_mistake..].sort_by_key(|mistake| mistake.span);
        if let Some(subject) = &subject
            && let Some(first) = self.program.diagnostics.mistakes[first_mistake..]
                .iter_mut()
                .find(|mistake| mistake.problem.status() == Status::Rejected)
        {
            first.rejected = subject.unbuilt_part();
        }
        let games = self.resolved.iter().flatten().copied().collect();
        let claim = subject.map(|subject| Claim {
            span: self.extent.span,
            subject,
            defect: self.defect,
            uses: self.uses,
            games,
        });
        self.program.env.claims.extend(claim);
        argument
    }

    /// Reports a limit, or an operation that is not defined, at `span`.
    pub fn within_limits<T>(&mut self, span: Span, result: Result<T, GameError>) -> Option<T> {
        result.map_err(|error| self.report(error.at(span))).ok()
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
        let error = self.file.error_after(keyword);
        self.report(Problem::from(error.kind.clone()).at(error.span));
        if matches!(error.kind, SyntaxErrorKind::TooManyErrors { .. }) {
            self.program.state.scope.import(self.file.id, Err(Defect::Blocked(None)));
        }
        for &name in names {
            self.define(name, Meaning::Unknown);
        }
        match (self.file.text(keyword), names.first()) {
            ("proof", Some(&name)) => {
                Some(Subject::Proof { name: self.file.name(name).into(), proof: None, second: None })
            }
            ("theorem", Some(&name)) => {
                Some(Subject::Theorem { name: self.file.name(name).into(), definition: None, heading: None })
            }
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
}
