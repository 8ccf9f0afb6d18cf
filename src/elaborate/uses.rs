//! What each subterm says of itself, before any goal is known: its name's meaning, and its kind.

use std::rc::Rc;

use super::errors::{NameError, RecursionError, Sort, TermError};
use super::folding::Folding;
use super::literal;
use super::statement::{Elaborator, Local};
use crate::diagnostics::Explain;
use crate::environment::{DefId, Meaning, PROOF_NAMES, Proof};
use crate::strategy::GameSubstitution;
use crate::syntax::Span;
use crate::syntax::tree::{GameRef, Key, TermRef, TermSyntax, UseSyntax};
use crate::trusted::game::{GameError, GameId, Player};
use crate::trusted::kernel::{Combinator, KernelError, Kind, Sequent, TermId, rules};

/// What a subterm refers to.
#[derive(Clone)]
pub enum Referent {
    /// It is built of other terms, or is a hole.
    Nothing,
    /// It has a mistake that is reported already, or it uses something that has one.
    Broken,
    /// `1` or `id`, on whatever game is needed.
    Identity,
    Auto,
    Folding(Folding),
    /// A term that shows its whole sequent.
    Shown(Sequent, Source),
}

#[derive(Clone)]
pub enum Source {
    Stated,
    Identity,
    Combinator(Combinator),
    Hypothesis(u32, Span),
    /// A valid proof that is no lemma.
    Plain(DefId, TermId),
    Proof(Rc<Use>),
    /// A proof of the `rec` group in hand, with the place of its name.
    Rec(TermId, Span),
}

pub struct Use {
    pub id: DefId,
    pub proof: Rc<Proof>,
    pub games: Vec<GameId>,
    /// What each of its proof arguments must prove.
    pub hypotheses: Vec<Sequent>,
}

pub struct Subterm {
    pub referent: Referent,
    /// The kind of sequent that it proves, unless that is up to a hole.
    pub kind: Option<Kind>,
    pub visited: bool,
}

impl Elaborator<'_> {
    /// Describes every term of the statement, in the order of the syntax tree.
    pub fn subterms(&mut self) -> Result<Vec<Subterm>, GameError> {
        let (tree, range) = (self.tree, self.extent.terms.clone());
        let mut subterms: Vec<Subterm> = Vec::with_capacity(range.len());
        for term in range.clone().map(TermRef) {
            let referent = self.referent(term)?;
            let kind_of = |term: TermRef| subterms[(term.0 - range.start) as usize].kind;
            let kind = match (&referent, &tree[term].syntax) {
                (Referent::Shown(sequent, _), _) => Some(sequent.kind),
                (_, TermSyntax::Move { .. }) => Some(Kind::Cross),
                (Referent::Identity | Referent::Folding(_), _)
                | (_, TermSyntax::Dituple { .. } | TermSyntax::Diproduct { .. }) => Some(Kind::Arrow),
                (_, TermSyntax::Cut { halves, .. } | TermSyntax::Sum(halves)) => match halves.map(kind_of) {
                    [Some(Kind::Cross), _] | [_, Some(Kind::Cross)] => Some(Kind::Cross),
                    [first, second] => first.and(second),
                },
                (_, &TermSyntax::Negative(body)) => kind_of(body),
                (_, TermSyntax::Group(items)) if items.len() == 1 => kind_of(items[0]),
                _ => None,
            };
            subterms.push(Subterm { referent, kind, visited: false });
        }
        Ok(subterms)
    }

    fn referent(&mut self, term: TermRef) -> Result<Referent, GameError> {
        let node = &self.tree[term];
        // A game in a part of the term that no goal reaches must still be well formed.
        let mut well_formed = |game| self.game(game).is_some();
        Ok(match &node.syntax {
            TermSyntax::Use(syntax) => return self.named_term(node.span, syntax),
            TermSyntax::Literal => {
                let text = self.file.text(node.span);
                if text.chars().count() == 1 && literal::digits(text) == Ok(1u8) {
                    return Ok(Referent::Identity);
                }
                self.report(TermError::NotATerm.at(node.span));
                Referent::Broken
            }
            &TermSyntax::Stated { sequent, .. } => {
                self.sequent(sequent).map_or(Referent::Broken, |stated| Referent::Shown(stated.sequent, Source::Stated))
            }
            &(TermSyntax::Move { form: Some(game), .. } | TermSyntax::Cut { game: Some(game), .. }) => {
                if well_formed(game) { Referent::Nothing } else { Referent::Broken }
            }
            TermSyntax::Dituple { replies, .. } => {
                let keys =
                    replies.iter().filter_map(|reply| if let Key::Form(form) = reply.key { Some(form) } else { None });
                if keys.filter(|&form| !well_formed(form)).count() == 0 { Referent::Nothing } else { Referent::Broken }
            }
            _ => Referent::Nothing,
        })
    }

    fn named_term(&mut self, whole: Span, syntax: &UseSyntax) -> Result<Referent, GameError> {
        let name = self.file.name(syntax.name);
        // A parameter takes no games, so with them the name can only be the built-in one.
        let is_built_in = !syntax.games().is_empty() && PROOF_NAMES.contains(&&*name);
        if let Some(&(bound_at, local)) = self.locals.get(&*name).filter(|_| !is_built_in) {
            return Ok(match local {
                Local::Hypothesis(index, Some(sequent)) if self.takes(whole, syntax, [0, 0], Some(bound_at)) => {
                    Referent::Shown(sequent, Source::Hypothesis(index, bound_at))
                }
                Local::Hypothesis(..) => Referent::Broken,
                Local::Game(_) | Local::List(..) => {
                    self.unknown(syntax.name, Sort::Proof);
                    Referent::Broken
                }
            });
        }
        if self.recursive.contains_key(&*name) {
            return Ok(self.recursive_use(whole, syntax));
        }
        let Some(id) = self.definition(&name).filter(|&id| !matches!(self.program[id].meaning, Meaning::Game { .. }))
        else {
            let games = self.game_arguments(syntax.games(), &[]).map(|games| games.concat());
            return self.built_in_term(whole, syntax, games);
        };
        self.depend_on(id);
        let Meaning::Proof(proof) = &self.program[id].meaning else { return Ok(Referent::Broken) };
        if let Some(term) = proof.used_as.filter(|_| syntax.games().is_empty() && syntax.proofs().is_empty()) {
            return Ok(Referent::Shown(proof.statement.sequent, Source::Plain(id, term)));
        }
        let (mut proof, defined_at) = (proof.clone(), self.program[id].span);
        let list_lemma = proof.has_lists.then(|| self.program.state.instances.list_lemmas[&id].clone());
        let games =
            self.game_arguments(syntax.games(), &list_lemma.as_ref().map(|lemma| lemma.lists()).unwrap_or_default());
        let fits = self.takes(whole, syntax, [proof.variables.len(), proof.hypotheses.len()], defined_at);
        let Some(games) = games.filter(|_| fits) else { return Ok(Referent::Broken) };
        if let Some(lemma) = list_lemma {
            let lengths = games.iter().map(Vec::len).collect();
            let unrolled = proof.term.map(|_| self.at_lengths((id, &lemma), lengths)).transpose()?;
            let Some(unrolled) = unrolled.flatten() else { return Ok(Referent::Broken) };
            proof = unrolled;
        }
        let games = games.concat();
        let mut substitution = GameSubstitution::new(&proof.variables, &games);
        let mut at_use = |sequent| substitution.sequent(self.program.kernel.games(), sequent);
        let sequent = at_use(proof.statement.sequent)?;
        let hypotheses = proof.hypothesis_sequents().into_iter().map(at_use).collect::<Result<_, _>>()?;
        Ok(Referent::Shown(sequent, Source::Proof(Rc::new(Use { id, proof, games, hypotheses }))))
    }

    /// The games given for each variable: any number for a list, and otherwise one.
    fn game_arguments(&mut self, arguments: &[GameRef], lists: &[bool]) -> Option<Vec<Vec<GameId>>> {
        let given = arguments.iter().enumerate().map(|(place, &argument)| match lists.get(place) {
            Some(true) => self.list_argument(argument),
            _ => self.game(argument).map(|game| vec![game]),
        });
        given.collect::<Vec<_>>().into_iter().collect()
    }

    fn built_in_term(
        &mut self,
        whole: Span,
        syntax: &UseSyntax,
        games: Option<Vec<GameId>>,
    ) -> Result<Referent, GameError> {
        let name = self.file.text(syntax.name);
        if matches!(name, "fold" | "unfold") {
            return self.folding(whole, syntax, games);
        }
        let game_count = match name {
            "id" => syntax.games().len().min(1),
            "unit" | "counit" => 1,
            "swap" | "regroup" => 2,
            "auto" => 0,
            _ => {
                self.unknown(syntax.name, Sort::Proof);
                return Ok(Referent::Broken);
            }
        };
        let fits = self.takes(whole, syntax, [game_count, 0], None);
        let combinator = match (name, games.filter(|_| fits).as_deref()) {
            ("auto", Some([])) => return Ok(Referent::Auto),
            ("id", Some([])) => return Ok(Referent::Identity),
            ("id", Some(&[game])) => return Ok(Referent::Shown(Sequent::arrow(game, game), Source::Identity)),
            ("unit", Some(&[game])) => Combinator::Unit(game),
            ("counit", Some(&[game])) => Combinator::Counit(game),
            ("swap", Some(&[first, second])) => Combinator::Swap(first, second),
            ("regroup", Some(&[first, second])) => Combinator::Regroup(first, second),
            _ => return Ok(Referent::Broken),
        };
        match rules::conclusion(self.program.kernel.games(), combinator) {
            Ok(Some(sequent)) => Ok(Referent::Shown(sequent, Source::Combinator(combinator))),
            Err(KernelError::Game(limit)) => Ok(self.within_limits(whole, Err(limit)).unwrap_or(Referent::Broken)),
            Err(KernelError::OtherRegions(games)) => {
                self.report(TermError::OtherRegions(games).at(whole));
                Ok(Referent::Broken)
            }
            _ => unreachable!("these carry their games, and have no other side condition"),
        }
    }

    fn folding(&mut self, whole: Span, syntax: &UseSyntax, games: Option<Vec<GameId>>) -> Result<Referent, GameError> {
        let fits = self.takes(whole, syntax, [1, 1], None);
        let Some(&[template]) = games.as_deref().filter(|_| fits) else { return Ok(Referent::Broken) };
        let variable = self
            .binders
            .families
            .get(&syntax.games()[0])
            .and_then(|&variable| self.program.expressions[variable].value);
        let Some(variable) = variable else {
            self.report(RecursionError::NotAFunctor.at(self.tree[syntax.games()[0]].span));
            return Ok(Referent::Broken);
        };
        let label = if self.file.text(syntax.name) == "fold" { Player::Right } else { Player::Left };
        let folding = Folding::new(self.program.kernel.games(), label, variable, template);
        Ok(self.within_limits(whole, folding).map_or(Referent::Broken, Referent::Folding))
    }

    /// Whether a use gives these numbers of games and of proofs. Reports it if not.
    fn takes(&mut self, whole: Span, syntax: &UseSyntax, expected: [usize; 2], definition: Option<Span>) -> bool {
        let given = [(Sort::Game, syntax.games().len()), (Sort::Proof, syntax.proofs().len())];
        let wrong = given.into_iter().zip(expected).find(|&((_, found), expected)| found != expected);
        if let Some(((sort, found), expected)) = wrong {
            let in_angles = sort == Sort::Game;
            self.report(
                NameError::WrongArity { name: syntax.name, sort, in_angles, expected, found, definition }.at(whole),
            );
        }
        wrong.is_none()
    }
}
