//! Proves goals about sums of large numbers, ups and nimbers by the library's theorems, in a few steps whatever their size.
//!
//! Each literal is taken apart into an integer, a fraction, ups and a nimber. Like terms are then brought together and
//! added. If the two sides still differ, each large term of their difference gives way to a small lower bound.

use super::chain::Chain;
use super::numbers::{birthday, literal_sum, plus};
use super::strategy::Search;
use crate::trusted::game::{Dyadic, GameError, GameId, Literal, Player, Undefined, Value};
use crate::trusted::induction::{SchemaError, TheoremId};
use crate::trusted::kernel::{Combinator, Instance, Kind, Sequent, Term, TermId, rules};

/// A literal that is born by this day is played out, unless it has a nimber larger than the next.
const LATEST_PLAYED_OUT: u128 = 50;
const LARGEST_STAR_PLAYED_OUT: u32 = 20;

/// The theorems that a found proof may use, each after its module.
pub const THEOREMS: [(&str, &str); 12] = [
    ("std/integers", "int_add"),
    ("std/integers", "int_subtract"),
    ("std/integers", "int_at_most"),
    ("std/halves", "half_double"),
    ("std/halves", "half_at_most"),
    ("std/nim", "bouton"),
    ("std/ups", "up_add"),
    ("std/ups", "up_subtract"),
    ("std/ups", "up_at_most"),
    ("std/ups", "up_add_star"),
    ("std/ups", "up_infinitesimal"),
    ("std/ups", "nim_below_up"),
];

/// Gives the part at this place of one of [`THEOREMS`], once the kernel has proved it.
pub type Library<'a> = &'a dyn Fn(&str, usize) -> Result<TheoremId, GameError>;

/// What a term is, in the order in which they are gathered.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sort {
    Integer,
    Fraction,
    Ups,
    Nimber,
}

/// A literal's terms, without those that are 0. Only a large number is parted from its fraction.
fn terms_of(Literal { number, ups, star }: Literal) -> Result<Vec<(Sort, Literal)>, GameError> {
    let size = number.max(-number).floor_over(0).and_then(|size| Dyadic::new(size, 0)).unwrap_or(Dyadic::ZERO);
    let whole = if number < Dyadic::ZERO { -size } else { size };
    let whole = if whole == number || is_large(Literal::number(whole)) { whole } else { Dyadic::ZERO };
    let terms = [
        (Sort::Integer, Literal::number(whole)),
        (Sort::Fraction, Literal::number(plus(number, -whole)?)),
        (Sort::Ups, Literal { ups, ..Literal::ZERO }),
        (Sort::Nimber, Literal { star, ..Literal::ZERO }),
    ];
    Ok(terms.into_iter().filter(|&(_, term)| term != Literal::ZERO).collect())
}

fn is_large(literal: Literal) -> bool {
    birthday(literal) > LATEST_PLAYED_OUT || literal.star > LARGEST_STAR_PLAYED_OUT
}

fn is_ups_and_star(literal: Literal) -> bool {
    literal.number == Dyadic::ZERO && literal.star == 1
}

/// How many units an integer has, or how many ups a multiple of up.
fn count(term: Literal) -> i128 {
    term.number.as_integer().unwrap_or(0) + i128::from(term.ups)
}

/// The k of 1/2ᵏ.
fn halvings(term: Literal) -> Option<i128> {
    let exponent = term.as_number()?.exponent();
    (Some(term.number) == Dyadic::new(1, exponent)).then_some(exponent.into())
}

fn is_negative(term: Literal) -> bool {
    term.number < Dyadic::ZERO || term.ups < 0
}

impl Search<'_> {
    /// For a true goal between sums of literals, of which one is large.
    pub(super) fn by_theorems(&mut self, goal: Sequent) -> Result<Option<TermId>, GameError> {
        let games = self.kernel.games();
        let parts = games.summands(&goal.source).iter().chain(games.summands(&goal.target));
        let literals = self.library.and_then(|_| parts.map(|&part| games.as_literal(part)).collect::<Option<Vec<_>>>());
        let Some(literals) = literals.filter(|literals| literals.iter().copied().any(is_large)) else {
            return Ok(None);
        };
        if goal.kind == Kind::Cross {
            return self.winning_move(goal, literals.iter().fold(0, |star, literal| star ^ literal.star));
        }
        let has_no_move = |owner| Ok::<_, GameError>(games.option_count(goal.right_moves_in(owner), owner)? == 0);
        if has_no_move(Player::Left)? && has_no_move(Player::Right)? {
            return Ok(None);
        }
        // No theorem takes a large `1000^70` apart. Left soon moves out of it, and the theorems take over then.
        for &literal in &literals {
            if is_large(literal) && !is_ups_and_star(literal) && terms_of(literal)?.len() > 1 {
                return Ok(None);
            }
        }
        let (down, up) = (self.gathered(goal.source, true)?, self.gathered(goal.target, false)?);
        let (source, target) = (games.sum(&down.parts)?, games.sum(&up.parts)?);
        let middle = self.between_gathered(source, target)?;
        let first = self.cut(down.term, source, middle)?;
        self.cut(first, target, up.term).map(Some)
    }

    /// In a large nimber, only the moves to 0 and to `*` are tried, and those that leave either for all the stars together.
    fn winning_move(&mut self, goal: Sequent, all_stars: u32) -> Result<Option<TermId>, GameError> {
        let (games, mut moves) = (self.kernel.games(), Vec::new());
        for owner in Player::BOTH {
            let mut before = 0;
            for literal in games.summands(&goal.left_moves_in(owner)).iter().filter_map(|&part| games.as_literal(part))
            {
                let (evening, count) = (u64::from(all_stars ^ literal.star), literal.option_count(owner));
                // A move in a literal of several terms brings the theorems nearer.
                let is_plain = terms_of(literal)?.len() < 2;
                let indices = [evening, evening ^ 1, 0, 1].into_iter().filter(|&index| index < count);
                moves.extend(indices.map(|index| (is_plain, owner, before + index)));
                before += count;
            }
        }
        moves.sort_by_key(|&(is_plain, ..)| is_plain);
        for (_, owner, index) in moves {
            if let Ok(after) = rules::first_move(games, owner, index, goal)
                && let Some(body) = self.find(after)?
            {
                return self.kernel.terms().add(Term::Move { owner, index, body }).map(Some);
            }
        }
        Ok(None)
    }

    fn literal_of(&self, part: GameId) -> Literal {
        self.kernel.games().as_literal(part).expect("the goal has only literals")
    }

    /// The chain between a sum and the sum of at most one term of each sort.
    fn gathered(&mut self, game: GameId, forwards: bool) -> Result<Chain, GameError> {
        let games = self.kernel.games();
        let (mut chain, mut terms) = (Chain::new(games, game, forwards), Vec::new());
        for place in (0..chain.parts.len()).rev() {
            let whole = self.literal_of(chain.parts[place]);
            let own = terms_of(whole)?;
            if own.len() > 1 {
                let parts = self.sum_of(own.iter().map(|&(_, term)| term))?;
                let term = match is_large(whole) && is_ups_and_star(whole) {
                    true => self.star_parting(whole.ups, forwards)?,
                    false => self.played_out(chain.step(chain.parts[place], parts))?,
                };
                self.replace(&mut chain, place..place + 1, parts, term)?;
            }
            terms.splice(..0, own);
        }
        terms.sort_by_key(|&(sort, _)| sort);
        let (unsorted, sorted) = (games.sum(&chain.parts)?, self.sum_of(terms.iter().map(|&(_, term)| term))?);
        let Sequent { source, target, .. } = chain.step(unsorted, sorted);
        let regroup = self.regroup(source, target)?;
        self.replace(&mut chain, 0..terms.len(), sorted, regroup)?;
        while let Some(place) = terms.windows(2).position(|pair| pair[0].0 == pair[1].0) {
            let ((sort, first), (_, second)) = (terms[place], terms[place + 1]);
            let (sum, term) = (literal_sum(first, second)?, self.addition(sort, [first, second], forwards)?);
            self.replace(&mut chain, place..place + 2, games.literal(sum)?, term)?;
            terms.splice(place..place + 2, (sum != Literal::ZERO).then_some((sort, sum)));
        }
        Ok(chain)
    }

    fn sum_of(&self, terms: impl IntoIterator<Item = Literal>) -> Result<GameId, GameError> {
        let games = self.kernel.games();
        games.sum(&terms.into_iter().map(|term| games.literal(term)).collect::<Result<Vec<_>, _>>()?)
    }

    /// Between some ups with a star, and the sum of the two.
    fn star_parting(&mut self, ups: i64, forwards: bool) -> Result<TermId, GameError> {
        if ups < 0 {
            let term = self.star_parting(-ups, !forwards)?;
            return self.negated(term);
        }
        self.instance("up_add_star", usize::from(forwards), &[ups.into()])
    }

    /// From `first + second` to the one literal that it equals, or back.
    fn addition(&mut self, sort: Sort, [first, second]: [Literal; 2], forwards: bool) -> Result<TermId, GameError> {
        let (games, sum, part) = (self.kernel.games(), literal_sum(first, second)?, usize::from(!forwards));
        let [add, subtract] = if sort == Sort::Ups { ["up_add", "up_subtract"] } else { ["int_add", "int_subtract"] };
        match (sort, halvings(first).filter(|&halvings| halvings > 0 && first == second)) {
            _ if is_negative(sum) => {
                let term = self.addition(sort, [-first, -second], !forwards)?;
                self.negated(term)
            }
            (Sort::Nimber, _) => self.instance("bouton", part, &[first.star.into(), second.star.into()]),
            (Sort::Fraction, Some(halvings)) => self.instance("half_double", part, &[halvings - 1]),
            (Sort::Fraction, None) => {
                let (pair, sum) = (self.sum_of([first, second])?, games.literal(sum)?);
                self.played_out(if forwards { Sequent::arrow(pair, sum) } else { Sequent::arrow(sum, pair) })
            }
            _ if is_negative(first) => {
                let (pair, turned) = (self.sum_of([first, second])?, self.sum_of([second, first])?);
                let rest = self.addition(sort, [second, first], forwards)?;
                let swap = if forwards { self.regroup(pair, turned)? } else { self.regroup(turned, pair)? };
                if forwards { self.cut(swap, turned, rest) } else { self.cut(rest, turned, swap) }
            }
            _ => self.instance(
                if is_negative(second) { subtract } else { add },
                part,
                &[count(first), count(second).abs()],
            ),
        }
    }

    /// `source -> target`, for two gathered sums.
    fn between_gathered(&mut self, source: GameId, target: GameId) -> Result<TermId, GameError> {
        let games = self.kernel.games();
        if source == target {
            return Ok(TermId::IDENTITY);
        } else if let (Some(lower), Some(upper)) = (games.as_literal(source), games.as_literal(target))
            && let Some(term) = self.in_order(lower, upper)?
        {
            return Ok(term);
        }
        // G -> (H - G) + G -> H
        let (negative, mut chain) = (games.negative(source)?, Chain::new(games, source, true));
        let difference = games.sum(&[target, negative])?;
        let not_negative = self.not_negative(difference)?;
        self.replace(&mut chain, 0..0, difference, not_negative)?;
        let counit = self.kernel.terms().add(Term::Combinator(Combinator::Counit(source).into(), [].into()))?;
        let cancelled = games.summands(&target).len()..chain.parts.len();
        self.replace(&mut chain, cancelled, GameId::ZERO, counit)?;
        Ok(chain.term)
    }

    /// `lower -> upper`, if they are two integers, two multiples of up, or two powers of a half.
    fn in_order(&mut self, lower: Literal, upper: Literal) -> Result<Option<TermId>, GameError> {
        let are_both = |is_so: fn(Literal) -> bool| is_so(lower) && is_so(upper);
        if lower == upper {
            return Ok(Some(TermId::IDENTITY));
        } else if is_negative(lower) && (is_negative(upper) || upper == Literal::ZERO) {
            return self.in_order(-upper, -lower)?.map(|term| self.negated(term)).transpose();
        } else if is_negative(lower) {
            return Ok(None);
        } else if are_both(|term| term.as_number().and_then(Dyadic::as_integer).is_some()) {
            return self.instance("int_at_most", 0, &[count(lower), count(upper)]).map(Some);
        } else if are_both(|term| term.number == Dyadic::ZERO && term.star == 0) {
            return self.instance("up_at_most", 0, &[count(lower), count(upper)]).map(Some);
        }
        halvings(lower).zip(halvings(upper)).map(|(j, k)| self.instance("half_at_most", 0, &[j, k])).transpose()
    }

    /// `0 -> game`, by way of a sum of small terms that is still not negative.
    fn not_negative(&mut self, game: GameId) -> Result<TermId, GameError> {
        let (games, mut chain) = (self.kernel.games(), self.gathered(game, false)?);
        let terms: Vec<Literal> = chain.parts.iter().map(|&part| self.literal_of(part)).collect();
        let number = terms.iter().try_fold(Dyadic::ZERO, |sum, term| plus(sum, term.number))?;
        // So many moves are enough to outweigh the fraction, and all that is infinitesimal.
        let enough = terms.iter().filter_map(|term| term.number.floor_over(0)).min().unwrap_or(0).min(0);
        let enough = Dyadic::new(2 - enough, 0).unwrap_or(Dyadic::ZERO);
        let [down, two_ups] = [-1, 2].map(|ups| Literal { ups, ..Literal::ZERO });
        for (place, &term) in terms.iter().enumerate().rev() {
            let (bound, proof) = if term.star > 1 {
                let below_up = self.instance("nim_below_up", 0, &[term.star.into()])?;
                (down, Some(self.negated(below_up)?))
            } else if term.ups < -2 {
                // Downs this many are outweighed only by a number.
                let exponent = number.exponent() + 1;
                let Some(small) = Dyadic::new(-1, exponent) else { continue };
                let below_half = self.instance("up_infinitesimal", 0, &[-count(term), exponent.into()])?;
                (Literal::number(small), Some(self.negated(below_half)?))
            } else if term.ups > 2 {
                (two_ups, self.in_order(two_ups, term)?)
            } else if term.number > enough {
                (Literal::number(enough), self.in_order(Literal::number(enough), term)?)
            } else {
                continue;
            };
            if let Some(proof) = proof {
                self.replace(&mut chain, place..place + 1, games.literal(bound)?, proof)?;
            }
        }
        let small = games.sum(&chain.parts)?;
        let term = self.played_out(Sequent::arrow(GameId::ZERO, small))?;
        self.cut(term, small, chain.term)
    }

    /// A true goal, without the theorems.
    fn played_out(&mut self, goal: Sequent) -> Result<TermId, GameError> {
        let library = self.library.take();
        let term = self.find(goal);
        self.library = library;
        Ok(term?.expect("the goal is true"))
    }

    fn instance(&mut self, name: &str, part: usize, numbers: &[i128]) -> Result<TermId, GameError> {
        let theorem = self.library.ok_or(Undefined::IllFormed)?(name, part)?;
        let arguments: Box<[Value]> = numbers.iter().map(|&number| Value::Number(number)).collect();
        let sequent = match self.kernel.theorem_at(theorem, &arguments) {
            Ok((_, sequent)) => sequent,
            Err(SchemaError::Game(error)) => return Err(error),
            Err(_) => unreachable!("each use meets its theorem's condition"),
        };
        let instance = Instance { theorem, arguments, hypotheses: [].into(), sequent };
        self.kernel.terms().add(Term::Instance(instance.into(), [].into()))
    }
}
