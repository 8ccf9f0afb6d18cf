//! Copies a proof's syntax, with a reply `<L..> => t` once for each element of the list.

use super::file::File;
use crate::graph::walk::deeper;
use crate::syntax::tree::{
    ArithmeticSyntax, CalcStep, ClaimSyntax, GameRef, GameSyntax, Key, ProofSyntax, QualifierSyntax, Reply, Sign,
    TermRef, TermSyntax, Tree, UseSyntax,
};
use crate::trusted::budget::{Budget, Resource};
use crate::trusted::game::GameError;

/// `lengths` says how many games each of the proof's variables stands for.
pub fn unroll(
    file: &File,
    syntax: &ProofSyntax,
    lengths: &[usize],
    budget: &Budget,
) -> Result<(Tree, ProofSyntax), GameError> {
    let names = syntax.variables.iter().map(|&variable| file.name(variable).into_owned());
    let lists = names.zip(lengths).map(|(name, &length)| (name, length, None)).collect();
    let mut unroller = Unroller { file, tree: Tree::default(), lists, budget };
    let unrolled = unroller.proof(syntax)?;
    Ok((unroller.tree, unrolled))
}

struct Unroller<'a> {
    file: &'a File,
    tree: Tree,
    /// Each variable's name and length, and the element in hand.
    lists: Vec<(String, usize, Option<u32>)>,
    budget: &'a Budget,
}

impl Unroller<'_> {
    fn proof(&mut self, syntax: &ProofSyntax) -> Result<ProofSyntax, GameError> {
        let hypotheses = syntax.hypotheses.iter().map(|&(name, sequent)| Ok((name, self.claim(sequent)?)));
        let hypotheses = hypotheses.collect::<Result<_, GameError>>()?;
        let (claim, body) = (self.claim(syntax.claim)?, self.term(syntax.body)?);
        Ok(ProofSyntax { name: syntax.name, variables: syntax.variables.clone(), hypotheses, claim, body })
    }

    fn claim(&mut self, sequent: ClaimSyntax) -> Result<ClaimSyntax, GameError> {
        Ok(ClaimSyntax { games: [self.game(sequent.games[0])?, self.game(sequent.games[1])?], ..sequent })
    }

    fn list_at(&self, game: GameRef) -> Option<usize> {
        let name = self.file.name(self.file.tree[game].span);
        self.lists.iter().position(|list| list.0 == name)
    }

    fn games(&mut self, games: &[GameRef]) -> Result<Box<[GameRef]>, GameError> {
        games.iter().map(|&game| self.game(game)).collect()
    }

    fn game(&mut self, game: GameRef) -> Result<GameRef, GameError> {
        self.budget.spend(Resource::Steps, 4)?;
        let node = &self.file.tree[game];
        let syntax = deeper(|| {
            Ok::<_, GameError>(match &node.syntax {
                GameSyntax::List { .. } => {
                    GameSyntax::List { in_hand: self.list_at(game).and_then(|list| self.lists[list].2) }
                }
                GameSyntax::Call { name, arguments } => {
                    GameSyntax::Call { name: *name, arguments: self.games(arguments)? }
                }
                GameSyntax::Translated { head, arguments } => {
                    GameSyntax::Translated { head: *head, arguments: self.games(arguments)? }
                }
                GameSyntax::Braces([left, right]) => GameSyntax::Braces([self.games(left)?, self.games(right)?]),
                GameSyntax::Impartial(options) => GameSyntax::Impartial(self.games(options)?),
                GameSyntax::Group(items) => GameSyntax::Group(self.games(items)?),
                GameSyntax::OrdinalSum(parts) => GameSyntax::OrdinalSum(self.games(parts)?),
                GameSyntax::Negative(operand) => GameSyntax::Negative(self.game(*operand)?),
                GameSyntax::Switch(operand) => GameSyntax::Switch(self.game(*operand)?),
                GameSyntax::Sum(terms) => {
                    GameSyntax::Sum(terms.iter().map(|&(sign, term)| Ok((sign, self.game(term)?))).collect::<Result<
                        _,
                        GameError,
                    >>(
                    )?)
                }
                &GameSyntax::Loop { is_nu, name, body } => GameSyntax::Loop { is_nu, name, body: self.game(body)? },
                &GameSyntax::Read { is_plus, game } => GameSyntax::Read { is_plus, game: self.game(game)? },
                &GameSyntax::Sided([on, off]) => GameSyntax::Sided([self.game(on)?, self.game(off)?]),
                GameSyntax::Arithmetic(arithmetic) => GameSyntax::Arithmetic(self.arithmetic(arithmetic)?),
                GameSyntax::Clause { option, qualifiers } => GameSyntax::Clause {
                    option: self.game(*option)?,
                    qualifiers: qualifiers.iter().map(|each| self.qualifier(each)).collect::<Result<_, _>>()?,
                },
                leaf @ (GameSyntax::Literal | GameSyntax::Name | GameSyntax::String) => leaf.clone(),
            })
        });
        Ok(self.tree.game(node.span, syntax?))
    }

    fn arithmetic(&mut self, arithmetic: &ArithmeticSyntax) -> Result<ArithmeticSyntax, GameError> {
        Ok(match *arithmetic {
            ArithmeticSyntax::Binary { operator, at, operands: [a, b] } => {
                ArithmeticSyntax::Binary { operator, at, operands: [self.game(a)?, self.game(b)?] }
            }
            ArithmeticSyntax::Not(operand) => ArithmeticSyntax::Not(self.game(operand)?),
            ArithmeticSyntax::If { condition, branches: [a, b] } => {
                ArithmeticSyntax::If { condition: self.game(condition)?, branches: [self.game(a)?, self.game(b)?] }
            }
            ArithmeticSyntax::Table { ref entries, index } => {
                ArithmeticSyntax::Table { entries: self.games(entries)?, index: self.game(index)? }
            }
        })
    }

    fn qualifier(&mut self, qualifier: &QualifierSyntax) -> Result<QualifierSyntax, GameError> {
        Ok(match *qualifier {
            QualifierSyntax::Below { name, bound, is_inclusive } => {
                QualifierSyntax::Below { name, bound: self.game(bound)?, is_inclusive }
            }
            QualifierSyntax::Among { name, ref values } => QualifierSyntax::Among { name, values: self.games(values)? },
            QualifierSyntax::Options { name, is_left, game } => {
                QualifierSyntax::Options { name, is_left, game: self.game(game)? }
            }
            QualifierSyntax::If(condition) => QualifierSyntax::If(self.game(condition)?),
        })
    }

    fn terms(&mut self, terms: &[TermRef]) -> Result<Box<[TermRef]>, GameError> {
        terms.iter().map(|&term| self.term(term)).collect()
    }

    fn term(&mut self, term: TermRef) -> Result<TermRef, GameError> {
        self.budget.spend(Resource::Steps, 4)?;
        let node = &self.file.tree[term];
        let syntax = deeper(|| {
            Ok::<_, GameError>(match &node.syntax {
                TermSyntax::Literal => TermSyntax::Literal,
                TermSyntax::Hole => TermSyntax::Hole,
                TermSyntax::Calc(first, steps) => {
                    let first = self.game(*first)?;
                    TermSyntax::Calc(first, steps.iter().map(|&step| self.step(step)).collect::<Result<_, _>>()?)
                }
                TermSyntax::Use(used) => {
                    let (games, proofs) = (self.games(used.games())?.into(), self.terms(used.proofs())?.into());
                    TermSyntax::Use(UseSyntax::new(used.name, games, proofs, used.part()))
                }
                &TermSyntax::Move { sigma, head, form, body } => TermSyntax::Move {
                    sigma,
                    head,
                    form: form.map(|form| self.game(form)).transpose()?,
                    body: self.term(body)?,
                },
                TermSyntax::Dituple { replies, split } => {
                    let (before, after) = replies.split_at(split.unwrap_or(0) as usize);
                    let (before, after) = (self.replies(before)?, self.replies(after)?);
                    TermSyntax::Dituple {
                        split: split.map(|_| before.len() as u32),
                        replies: [before, after].concat().into(),
                    }
                }
                &TermSyntax::Cut { halves: [f, g], semicolon, game } => {
                    let game = game.map(|game| self.game(game)).transpose()?;
                    TermSyntax::Cut { halves: [self.term(f)?, self.term(g)?], semicolon, game }
                }
                &TermSyntax::Stated { body, sequent } => {
                    TermSyntax::Stated { body: self.term(body)?, sequent: self.claim(sequent)? }
                }
                TermSyntax::Group(items) => TermSyntax::Group(self.terms(items)?),
                &TermSyntax::Sum([f, g]) => TermSyntax::Sum([self.term(f)?, self.term(g)?]),
                &TermSyntax::Negative(body) => TermSyntax::Negative(self.term(body)?),
                TermSyntax::Diproduct { arrows, split } => {
                    TermSyntax::Diproduct { arrows: self.terms(arrows)?, split: *split }
                }
                &TermSyntax::If { condition, branches: [f, g] } => {
                    TermSyntax::If { condition: self.game(condition)?, branches: [self.term(f)?, self.term(g)?] }
                }
                TermSyntax::Choose { names, condition, body } => TermSyntax::Choose {
                    names: names.clone(),
                    condition: self.game(*condition)?,
                    body: self.term(*body)?,
                },
                // It is a mistake in a lemma, whatever its branches are.
                &TermSyntax::Match { subject, .. } => {
                    TermSyntax::Match { subject: self.term(subject)?, branches: [].into() }
                }
            })
        });
        Ok(self.tree.term(node.span, syntax?))
    }

    fn step(&mut self, step: CalcStep) -> Result<CalcStep, GameError> {
        Ok(CalcStep {
            game: self.game(step.game)?,
            reason: step.reason.map(|reason| self.term(reason)).transpose()?,
            ..step
        })
    }

    fn replies(&mut self, replies: &[Reply]) -> Result<Vec<Reply>, GameError> {
        let mut unrolled = Vec::new();
        for &Reply { key, term } in replies {
            let Key::Form(form) = key else {
                unrolled.push(Reply { key, term: self.term(term)? });
                continue;
            };
            let Some(list) = self.list_answered_by(form) else {
                unrolled.push(Reply { key: Key::Form(self.game(form)?), term: self.term(term)? });
                continue;
            };
            let outer = self.lists[list].2;
            for element in 0..self.lists[list].1 as u32 {
                self.lists[list].2 = Some(element);
                unrolled.push(Reply { key: Key::Form(self.game(form)?), term: self.term(term)? });
            }
            self.lists[list].2 = outer;
        }
        Ok(unrolled)
    }

    /// The list that a key such as `<L..>` or `<-L.. + a>` runs over: one that it names outside any braces.
    /// `± L..` is a pair of braces: one option, which stays when the list is empty.
    fn list_answered_by(&self, key: GameRef) -> Option<usize> {
        let (mut pending, mut named) = (vec![key], Vec::new());
        while let Some(game) = pending.pop() {
            match &self.file.tree[game].syntax {
                GameSyntax::List { .. } => named.extend(self.list_at(game)),
                GameSyntax::Negative(operand) => pending.push(*operand),
                GameSyntax::Group(items) => pending.extend(items),
                GameSyntax::Sum(terms) => pending.extend(
                    terms.iter().filter(|(sign, _)| matches!(sign, Sign::Plus | Sign::Minus)).map(|&(_, term)| term),
                ),
                _ => {}
            }
        }
        named.into_iter().min_by_key(|&list| self.lists[list].2.is_some())
    }
}
