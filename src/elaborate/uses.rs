//! What each subterm says of itself, before any goal is known: its name's meaning, and its kind.

use std::rc::Rc;

use super::errors::{ClaimError, NameError, RecursionError, Sort, TermError};
use super::folding::Folding;
use super::literal;
use super::open::{Candidate, CombinatorName, Head};
use super::pattern::Pattern;
use super::statement::Elaborator;
use crate::diagnostics::Explain;
use crate::environment::{DefId, Meaning, PROOF_NAMES, Proof};
use crate::strategy::GameSubstitution;
use crate::syntax::Span;
use crate::syntax::tree::{GameRef, Key, TermRef, TermSyntax, UseSyntax};
use crate::trusted::game::{GameError, GameId, Player};
use crate::trusted::kernel::{Combinator, Instance, KernelError, Kind, Sequent, TermId, rules};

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
    /// A term that may be any of these, as its goal demands.
    Open(Rc<[Candidate]>),
}

#[derive(Clone)]
pub enum Source {
    Stated,
    /// The part at this place of `(t : G = H)`.
    StatedPart([Sequent; 2], usize),
    Identity,
    Combinator(Combinator),
    Hypothesis(u32, Span),
    /// A valid proof that is no lemma.
    Plain(DefId, TermId),
    Proof(Rc<Use>),
    /// A part of this theorem.
    Instance(DefId, Rc<Instance>),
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
                (Referent::Open(candidates), _) => {
                    let mut kinds = candidates.iter().map(Candidate::kind);
                    kinds.next().filter(|&first| kinds.all(|kind| kind == first))
                }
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
        let mut well_formed = |game| self.move_name(game).is_some() || self.game(game).is_some();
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
            &TermSyntax::Stated { sequent, .. } => match self.claim(sequent).as_deref() {
                Some(&[only]) => Referent::Shown(only.sequent, Source::Stated),
                Some(&[first, second]) => {
                    let parts = [first.sequent, second.sequent];
                    Referent::Open(
                        [0, 1].map(|place| Candidate::known(parts[place], Source::StatedPart(parts, place))).into(),
                    )
                }
                _ => Referent::Broken,
            },
            TermSyntax::Calc(first, steps) => self.calc_referent(*first, steps),
            &TermSyntax::Cut { game: Some(game), .. } => {
                self.game(game).map_or(Referent::Broken, |_| Referent::Nothing)
            }
            &TermSyntax::Move { form: Some(game), .. } => {
                if well_formed(game) {
                    Referent::Nothing
                } else {
                    Referent::Broken
                }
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
            let candidates = local.candidates(bound_at);
            if local.sort() != Sort::Proof {
                self.unknown(syntax.name, Sort::Proof);
            }
            let fits = !candidates.is_empty() && self.takes(whole, syntax, [0, 0], Some(bound_at));
            return Ok(if fits { self.one_of(candidates, syntax, Some(bound_at)) } else { Referent::Broken });
        }
        if self.recursive.contains_key(&*name) {
            return Ok(self.recursive_use(whole, syntax));
        }
        let Some(id) = self.definition(&name).filter(|&id| !self.program[id].meaning.is_game_or_number()) else {
            let games = self.game_arguments(syntax.games(), &[]).map(|games| games.concat());
            return self.built_in_term(whole, syntax, games);
        };
        self.depend_on(id);
        let ids = match &self.program[id].meaning {
            Meaning::Proof(proof) => match proof.used_as.filter(|_| syntax.is_bare()) {
                Some(term) => return Ok(Referent::Shown(proof.statement.sequent, Source::Plain(id, term))),
                None => vec![id],
            },
            Meaning::Parts(parts) => parts.to_vec(),
            Meaning::Theorem(definition) => return self.theorem_referent(whole, syntax, id, &definition.clone()),
            _ => return Ok(Referent::Broken),
        };
        let Meaning::Proof(proof) = &self.program[ids[0]].meaning else { return Ok(Referent::Broken) };
        let (proof, defined_at) = (proof.clone(), self.program[id].span);
        let lists: Vec<bool> =
            proof.variables.iter().map(|&variable| self.program.kernel.games().has_list(variable)).collect();
        let games = self.game_arguments(syntax.games(), &lists);
        let proof_count = proof.written_hypotheses().count();
        let fits = self.takes(whole, syntax, [proof.variables.len(), proof_count], defined_at);
        let Some(games) = games.filter(|_| fits) else { return Ok(Referent::Broken) };
        let mut candidates = Vec::new();
        for id in ids {
            if games.len() < proof.variables.len() {
                candidates.extend(self.lemma_candidate(id, &games));
                continue;
            }
            let Referent::Shown(sequent, source) = self.lemma_use(whole, id, games.clone())? else {
                return Ok(Referent::Broken);
            };
            candidates.push(Candidate::known(sequent, source));
        }
        Ok(self.one_of(candidates, syntax, defined_at))
    }

    /// What a name refers to, given a candidate for each of its parts.
    pub fn one_of(&mut self, mut candidates: Vec<Candidate>, syntax: &UseSyntax, definition: Option<Span>) -> Referent {
        if let Some(part) = syntax.part() {
            match (candidates.len(), literal::digits::<usize>(self.file.text(part))) {
                (2, Ok(number @ (1 | 2))) if self.file.text(part).chars().count() == 1 => {
                    candidates = vec![candidates.swap_remove(number - 1)]
                }
                (count, _) => {
                    self.report(ClaimError::NoSuchPart { name: syntax.name, count, definition }.at(part));
                    return Referent::Broken;
                }
            }
        }
        match &candidates[..] {
            [Candidate::Games(Head::Known(source), pattern)] => Referent::Shown(pattern.conclusion, source.clone()),
            _ => Referent::Open(candidates.into()),
        }
    }

    /// A proof with only its first few games given.
    pub fn lemma_candidate(&self, id: DefId, given: &[Vec<GameId>]) -> Option<Candidate> {
        let Meaning::Proof(proof) = &self.program[id].meaning else { return None };
        let pattern = Pattern {
            variables: proof.variables.clone(),
            given: given.to_vec(),
            hypotheses: proof.hypotheses.iter().map(|&(_, hypothesis)| hypothesis).collect(),
            conclusion: proof.statement.sequent,
        };
        Some(Candidate::Games(Head::Lemma(id), pattern))
    }

    /// A proof with a game for each of its variables, or any number of them for a list.
    pub fn lemma_use(&mut self, whole: Span, id: DefId, games: Vec<Vec<GameId>>) -> Result<Referent, GameError> {
        let Meaning::Proof(proof) = &self.program[id].meaning else { return Ok(Referent::Broken) };
        if let Some(term) = proof.used_as {
            return Ok(Referent::Shown(proof.statement.sequent, Source::Plain(id, term)));
        }
        let mut proof = proof.clone();
        if proof.has_lists {
            let lemma = self.program.state.instances.list_lemmas[&id].clone();
            let lengths = games.iter().map(Vec::len).collect();
            let unrolled =
                proof.term.map(|_| self.at_lengths((id, &lemma), proof.statement.part, lengths)).transpose()?;
            let Some(unrolled) = unrolled.flatten() else { return Ok(Referent::Broken) };
            proof = unrolled;
        }
        let games = games.concat();
        for (variable, &game) in proof.variables.iter().zip(&games) {
            if proof.loop_free.contains(variable) && !self.keep_loop_free(game) {
                self.report(
                    ClaimError::UseWithLoops { variable: *variable, game, definition: self.program[id].span }.at(whole),
                );
                return Ok(Referent::Broken);
            }
        }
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
        if !PROOF_NAMES.contains(&name) {
            self.unknown(syntax.name, Sort::Proof);
            return Ok(Referent::Broken);
        }
        if let Some(part) = syntax.part() {
            self.report(ClaimError::NoSuchPart { name: syntax.name, count: 1, definition: None }.at(part));
            return Ok(Referent::Broken);
        }
        let combinator = match name {
            "fold" | "unfold" => return self.folding(whole, syntax, games),
            "swap" => Some(CombinatorName::Swap),
            "unit" => Some(CombinatorName::Unit),
            "counit" => Some(CombinatorName::Counit),
            "regroup" => Some(CombinatorName::Regroup),
            "dissect" => Some(CombinatorName::Dissect),
            _ => None,
        };
        let game_count = combinator.map_or(usize::from(name == "id"), CombinatorName::game_count);
        let fits = self.takes(whole, syntax, [game_count, 0], None);
        let Some(games) = games.filter(|_| fits) else { return Ok(Referent::Broken) };
        Ok(match (combinator, games.first()) {
            (Some(name), _) if games.len() == game_count => self.combinator(whole, name.at(&games)),
            (Some(name), _) => Referent::Open([name.candidate(self.program.kernel.games(), &games)?].into()),
            (None, Some(&game)) => Referent::Shown(Sequent::arrow(game, game), Source::Identity),
            (None, None) if name == "id" => Referent::Identity,
            (None, None) => Referent::Auto,
        })
    }

    /// A combinator that has all its games.
    pub fn combinator(&mut self, whole: Span, combinator: Combinator) -> Referent {
        match rules::conclusion(self.program.kernel.games(), combinator) {
            Ok(Some(sequent)) => return Referent::Shown(sequent, Source::Combinator(combinator)),
            Err(KernelError::Game(error)) => self.report(error.at(whole)),
            Err(KernelError::OtherRegions(games)) => self.report(TermError::OtherRegions(games).at(whole)),
            Err(KernelError::NoDissection(games)) => self.report(TermError::NoDissection(games).at(whole)),
            _ => unreachable!("these carry their games, and have no other side condition"),
        }
        Referent::Broken
    }

    fn folding(&mut self, whole: Span, syntax: &UseSyntax, games: Option<Vec<GameId>>) -> Result<Referent, GameError> {
        if syntax.games().is_empty() {
            let (name, sort) = (syntax.name, Sort::Game);
            self.report(
                NameError::WrongArity { name, sort, in_angles: true, expected: 1, found: 0, definition: None }
                    .at(whole),
            );
            return Ok(Referent::Broken);
        }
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

    /// Whether a use gives at most so many games, and just so many proofs. Reports it if not.
    fn takes(&mut self, whole: Span, syntax: &UseSyntax, expected: [usize; 2], definition: Option<Span>) -> bool {
        let given = [(Sort::Game, syntax.games().len()), (Sort::Proof, syntax.proofs().len())];
        let wrong = given
            .into_iter()
            .zip(expected)
            .find(|&((sort, found), expected)| found > expected || found < expected && sort == Sort::Proof);
        if let Some(((sort, found), expected)) = wrong {
            let in_angles = sort == Sort::Game;
            self.report(
                NameError::WrongArity { name: syntax.name, sort, in_angles, expected, found, definition }.at(whole),
            );
        }
        wrong.is_none()
    }
}
