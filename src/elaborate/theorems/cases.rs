//! Shares out a game's options among some keys. A key becomes a condition on the variables of each clause.

use std::rc::Rc;

use super::errors::{Failure, KeyError};
use super::place::Place;
use super::terms::{Built, SchemaElaborator};
use crate::diagnostics::Explain;
use crate::elaborate::terms::Stop;
use crate::strategy::matching::Match;
use crate::syntax::Span;
use crate::syntax::tree::GameRef;
use crate::trusted::arithmetic::{Formula, Number, Variable};
use crate::trusted::game::{Argument, Clause, GameError, Parameter, Player, Qualifier, Shape, Sort};
use crate::trusted::induction::{Goal, Reply, Schema, Substitution};

/// The most that a key has done, at any of the goals that its dituple has had.
#[derive(Clone)]
pub enum KeyUse {
    /// No option among these has its shape.
    Strays(Vec<Clause>),
    /// Each option of its shape is answered earlier, or cannot exist.
    Idle,
    Answers,
}

/// Which options one reply, or one branch of a `match`, is for.
#[derive(Clone)]
pub enum Selector {
    /// The option of the clause at this place.
    Clause(usize),
    /// A shape, and the names that it binds.
    Key(Span, Shape, Vec<(Span, Parameter)>),
    Rest(Span),
}

/// The options of one player in one game, and who is to answer them.
pub struct Side<'a> {
    pub owner: Player,
    pub game: &'a Shape,
    pub clauses: Vec<Clause>,
    pub selectors: Vec<Selector>,
    pub is_match: bool,
}

/// How a key fits the option of a clause.
struct Fit {
    /// What each of the key's names stands for.
    names: Vec<(Span, Argument)>,
    /// The key's numbers that only `condition` determines.
    chosen: Vec<Variable>,
    condition: Formula,
}

/// Makes the schema for the selector at some place, at an option.
pub type Answer<'f, 'a, 'b> = &'f mut dyn FnMut(&mut SchemaElaborator<'a, 'b>, usize, Place, &Shape) -> Built;

impl<'a, 'b> SchemaElaborator<'a, 'b> {
    pub fn selector(&mut self, key: GameRef, place: &Place) -> Option<Selector> {
        let (shape, names) = self.elaborator.pattern(key, &place.context)?;
        Some(Selector::Key(self.elaborator.tree[key].span, shape, names))
    }

    /// The simple clauses that may list an option here, as a message shows them: with names that no other variable has,
    /// and without the conditions that are known to hold.
    pub fn possible_clauses(&self, game: &Shape, owner: Player, place: &Place) -> Result<Vec<Clause>, GameError> {
        let mut possible = Vec::new();
        for clause in self.kernel.games().simple_clauses(game, owner)? {
            if self.is_reachable(&place.with_context(place.context.within(&clause.qualifiers)))? {
                let mut clause = self.renamed(&clause, &[], place)?;
                let is_known = |condition| self.holds(place, condition) == Ok(true);
                let news = clause
                    .qualifiers
                    .iter()
                    .filter(|qualifier| !matches!(qualifier, Qualifier::If(condition) if is_known(condition)));
                clause.qualifiers = news.cloned().collect();
                possible.push(clause);
            }
        }
        Ok(possible)
    }

    /// The places of the clauses that give the first options, one each, whatever the variables are. Also whether those
    /// are all the options.
    pub fn numbered(&self, clauses: &[Clause], place: &Place) -> Result<(Vec<usize>, bool), GameError> {
        let mut numbered = Vec::new();
        for (number, clause) in clauses.iter().enumerate() {
            let condition = |qualifier: &Qualifier| match qualifier {
                Qualifier::If(condition) => condition.clone(),
                _ => Formula::constant(false),
            };
            let is_plain = clause.qualifiers.iter().all(|qualifier| matches!(qualifier, Qualifier::If(_)));
            if is_plain && self.holds(place, &Formula::all(clause.qualifiers.iter().map(condition)))? {
                numbered.push(number);
            } else if self.is_reachable(&place.with_context(place.context.within(&clause.qualifiers)))? {
                return Ok((numbered, false));
            }
        }
        Ok((numbered, true))
    }

    /// A reply for each clause. A missing one is reported at `span`.
    pub fn cases(
        &mut self,
        span: Span,
        side: &Side,
        place: &Place,
        goal: &Goal,
        answer: Answer<'_, 'a, 'b>,
    ) -> Result<Vec<Reply>, Stop> {
        if !self.on_trial {
            self.note_strays(side, place)?;
        }
        let mut replies = Vec::new();
        for (number, clause) in side.clauses.iter().enumerate() {
            let clause = self.renamed(clause, &side.selectors, place)?;
            let mut inner = place.with_context(place.context.within(&clause.qualifiers));
            // Each is a condition, and what is done where it holds and no earlier one does.
            let mut cases = Vec::new();
            let mut last = None;
            for (which, selector) in side.selectors.iter().enumerate() {
                let Some(fit) = self.fit(selector, number, &clause.option)? else { continue };
                let condition = fit.chosen.iter().rfold(fit.condition.clone(), |body, k| Formula::exists(k, body));
                let is_idle = self.holds(&inner, &condition.clone().negated())? || last.is_some();
                self.note(selector, if is_idle { KeyUse::Idle } else { KeyUse::Answers });
                if is_idle {
                    continue;
                }
                let is_last = self.holds(&inner, &condition)?;
                let schema =
                    self.answer_at(fit, is_last, &inner, |this, place| answer(this, which, place, &clause.option))?;
                if is_last {
                    last = Some(schema);
                } else {
                    inner = inner.knowing(&condition.clone().negated());
                    cases.push((condition, schema));
                }
            }
            let last = match last {
                Some(schema) => schema,
                None if self.is_reachable(&inner)? => self.unanswered(span, side, &clause, &inner, goal)?,
                None => Schema::Impossible,
            };
            let body =
                cases.into_iter().rfold(last, |rest, (condition, then)| Schema::If(condition, Rc::new([then, rest])));
            replies.push(Reply { clause, body });
        }
        Ok(replies)
    }

    fn answer_at(
        &mut self,
        fit: Fit,
        is_known: bool,
        place: &Place,
        answer: impl FnOnce(&mut Self, Place) -> Built,
    ) -> Built {
        let adds_nothing = is_known && fit.chosen.is_empty();
        let mut inner = if adds_nothing {
            place.clone()
        } else {
            place.with_context(place.context.choosing(&fit.chosen, &fit.condition))
        };
        for (span, meaning) in fit.names {
            inner.bind(self.elaborator.file.name(span).into(), span, meaning);
        }
        let schema = answer(self, inner)?;
        Ok(if fit.chosen.is_empty() { schema } else { Schema::Choose(fit.chosen, fit.condition, Rc::new(schema)) })
    }

    fn unanswered(&mut self, span: Span, side: &Side, clause: &Clause, place: &Place, goal: &Goal) -> Built {
        let failure = Failure::Unanswered {
            owner: side.owner,
            game: side.game.clone(),
            clause: clause.clone(),
            is_match: side.is_match,
        };
        self.fail(span, place, goal, failure, None)
    }

    fn fit(&self, selector: &Selector, number: usize, option: &Shape) -> Result<Option<Fit>, GameError> {
        let games = self.kernel.games();
        let (key, names) = match selector {
            Selector::Clause(own) if *own != number => return Ok(None),
            Selector::Clause(_) | Selector::Rest(_) => {
                return Ok(Some(Fit { names: Vec::new(), chosen: Vec::new(), condition: Formula::constant(true) }));
            }
            Selector::Key(_, key, names) => (key, names),
        };
        let unknowns: Vec<Parameter> = names.iter().map(|(_, unknown)| unknown.clone()).collect();
        'matches: for found in Match::of_key(games, &unknowns).shape(key, option)? {
            let mut fit = Fit { names: Vec::new(), chosen: Vec::new(), condition: Formula::constant(true) };
            let mut substitution = Substitution::partial(games);
            let mut conditions = Vec::new();
            for ((span, unknown), solution) in names.iter().zip(found.solution()) {
                let meaning = match (solution, unknown.sort) {
                    (Some(meaning), _) => meaning,
                    (None, Sort::Game) => continue 'matches,
                    (None, Sort::Number) => {
                        fit.chosen.push(games.fresh_variable(&unknown.variable.name));
                        Argument::Number(fit.chosen.last().expect("it was just pushed").into())
                    }
                };
                if let Argument::Number(number) = &meaning {
                    conditions.push(number.natural());
                }
                substitution = substitution.with(&unknown.variable, meaning.clone());
                fit.names.push((*span, meaning));
            }
            let same = games.same_shapes(&substitution.shape(key)?, option)?;
            if same.as_constant() != Some(false) {
                fit.condition = Formula::all(conditions.into_iter().chain([same.defined(), same]));
                return Ok(Some(fit));
            }
        }
        Ok(None)
    }

    /// The clause with its variables called as the first key that fits calls them, or else by names of their own.
    fn renamed(&self, clause: &Clause, selectors: &[Selector], place: &Place) -> Result<Clause, GameError> {
        let games = self.kernel.games();
        let mut names = Vec::new();
        for selector in selectors.iter().filter(|selector| matches!(selector, Selector::Key(..))) {
            names.extend(self.fit(selector, 0, &clause.option)?.into_iter().flat_map(|fit| fit.names));
        }
        let mut taken: Vec<Rc<str>> = names.iter().map(|(span, _)| self.elaborator.file.name(*span).into()).collect();
        let mut rename = |variable: &Variable| {
            let given = names.iter().find(|(_, meaning)| {
                matches!(meaning, Argument::Number(Number::Variable(own)) | Argument::Game(Shape::Variable(own)) if own == variable)
            });
            let name = match given {
                Some(&(span, _)) => place.unused_name(&self.elaborator.file.name(span), &[]),
                None => loop {
                    // A key cannot bind a name that is defined.
                    let name = place.unused_name(&variable.name, &taken);
                    if self.elaborator.definition(&name).is_none() {
                        break name;
                    }
                    taken.push(name);
                },
            };
            taken.push(name.clone());
            games.fresh_variable(&name)
        };
        let mut substitution = Substitution::partial(games);
        let mut qualifiers = Vec::new();
        for qualifier in &clause.qualifiers {
            qualifiers.push(match qualifier {
                Qualifier::Below(variable, bound) => {
                    let (fresh, bound) = (rename(variable), substitution.number(bound)?);
                    substitution = substitution.with(variable, Argument::Number((&fresh).into()));
                    Qualifier::Below(fresh, bound)
                }
                Qualifier::Options(variable, player, parent) => {
                    let (fresh, parent) = (rename(variable), substitution.shape(parent)?);
                    substitution = substitution.with(variable, Argument::Game(Shape::Variable(fresh.clone())));
                    Qualifier::Options(fresh, *player, parent)
                }
                Qualifier::If(condition) => Qualifier::If(substitution.formula(condition)?),
                Qualifier::Among(..) => unreachable!("the clause is simple"),
            });
        }
        Ok(Clause { qualifiers, option: substitution.shape(&clause.option)? })
    }

    /// Finds the keys that no option has the shape of.
    fn note_strays(&mut self, side: &Side, place: &Place) -> Result<(), GameError> {
        for selector in &side.selectors {
            let mut fits = !matches!(selector, Selector::Key(..));
            for clause in &side.clauses {
                fits = fits || self.fit(selector, 0, &clause.option)?.is_some();
            }
            let shown = if fits { Vec::new() } else { self.possible_clauses(side.game, side.owner, place)? };
            self.note(selector, if fits { KeyUse::Idle } else { KeyUse::Strays(shown) });
        }
        Ok(())
    }

    fn note(&mut self, selector: &Selector, latest: KeyUse) {
        let (Selector::Key(span, ..) | Selector::Rest(span)) = *selector else { return };
        if self.on_trial {
            return;
        }
        match (self.keys.entry(span).or_insert(KeyUse::Strays(Vec::new())), latest) {
            (KeyUse::Strays(known), KeyUse::Strays(more)) => known.extend(more),
            (KeyUse::Answers, _) | (KeyUse::Idle, KeyUse::Strays(_)) => {}
            (known, latest) => *known = latest,
        }
    }

    pub fn report_idle_keys(&mut self) {
        for (span, key) in std::mem::take(&mut self.keys) {
            match key {
                KeyUse::Strays(clauses) => self.elaborator.report(KeyError::Strays(clauses).at(span)),
                KeyUse::Idle => self.elaborator.report(KeyError::Idle.at(span)),
                KeyUse::Answers => {}
            }
        }
    }
}
