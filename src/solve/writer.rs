//! Writes values as the field does: `1/2`, `^*`, `±1`, `Tiny(2)`, `^[4]`, `{5||1|-5}`.

use rustc_hash::FxHashMap;

use crate::graph::walk::deeper;
use crate::solve::{Solver, Uptimal, ValueId};
use crate::trusted::game::{Dyadic, GameError, Literal, Player};

/// Longer runs of bars are harder to count than braces are to match.
const MOST_BARS: usize = 4;

type Sides = [Vec<ValueId>; 2];

#[derive(Clone)]
enum Look {
    Word(String),
    /// As in `3^[4]*`: a number with or without a star, and the uptimal that is added to it.
    Uptimal(Literal, Uptimal),
    /// `2Tiny(` or `Miny(`, and what goes in its parentheses.
    Tiny(String, ValueId),
    Switch(Vec<ValueId>),
    /// The options, and the length of the run of bars between them.
    Bars(Sides, usize),
}

pub struct ValueWriter<'a> {
    solver: &'a mut Solver,
    plus_minus: &'static str,
    /// The name of each player's tiny values, if it may be used.
    tiny_names: [Option<&'static str>; 2],
    looks: FxHashMap<ValueId, Look>,
    out: String,
    most: usize,
}

impl<'a> ValueWriter<'a> {
    pub fn new(solver: &'a mut Solver, ascii: bool) -> Self {
        let plus_minus = if ascii { "+-" } else { "±" };
        let tiny_names = [Some("Tiny"), Some("Miny")];
        ValueWriter { solver, plus_minus, tiny_names, looks: FxHashMap::default(), out: String::new(), most: 0 }
    }

    /// Writes braces in place of each name that is taken.
    pub fn avoiding(self, is_taken: impl Fn(&str) -> bool) -> Self {
        ValueWriter { tiny_names: self.tiny_names.map(|name| name.filter(|name| !is_taken(name))), ..self }
    }

    /// The text of a value, unless it is longer than `most` bytes.
    pub fn whole(&mut self, value: ValueId, most: usize) -> Result<Option<String>, GameError> {
        let text = self.beginning(value, most)?;
        Ok(if text.len() > most { None } else { Some(text) })
    }

    /// The text of a value, cut short after about `most` bytes.
    pub fn clipped(&mut self, value: ValueId, most: usize) -> Result<String, GameError> {
        let text = self.beginning(value, most)?;
        Ok(if text.len() > most { text + "…" } else { text })
    }

    /// The text of a value, cut short to fit in a sentence.
    pub fn brief(&mut self, value: ValueId) -> Result<String, GameError> {
        self.clipped(value, 100)
    }

    /// Stops writing once the text is longer than `most` bytes.
    fn beginning(&mut self, value: ValueId, most: usize) -> Result<String, GameError> {
        self.most = most;
        self.write(value)?;
        Ok(std::mem::take(&mut self.out))
    }

    fn write(&mut self, value: ValueId) -> Result<(), GameError> {
        if self.out.len() > self.most {
            return Ok(());
        }
        self.solver.values.spend(1)?;
        match self.look(value)? {
            Look::Word(word) => self.out.push_str(&word),
            Look::Uptimal(Literal { number, star, .. }, Uptimal { order, is_sum, is_down }) => {
                let number = if number == Dyadic::ZERO { String::new() } else { number.to_string() };
                let ([open, close], arrow) =
                    (if is_sum { ['[', ']'] } else { ['<', '>'] }, if is_down { 'v' } else { '^' });
                self.out.push_str(&format!("{number}{arrow}{open}{order}{close}{}", "*".repeat(star as usize)));
            }
            Look::Tiny(head, inner) => self.enclosed(&head, &[inner], ")")?,
            Look::Switch(options) if options.len() == 1 && !self.looks_like_a_sum(options[0])? => {
                self.enclosed(self.plus_minus, &options, "")?;
            }
            Look::Switch(options) => self.enclosed(&format!("{}(", self.plus_minus), &options, ")")?,
            Look::Bars(sides, bars) => {
                self.out.push('{');
                self.sides(&sides, bars)?;
                self.close("}");
            }
        }
        Ok(())
    }

    /// Whether `±` would seem to apply to the value's number alone: `±1^` looks like ±1 + ↑, which is another game.
    /// A nimber does no such harm, since it is its own negative.
    fn looks_like_a_sum(&mut self, value: ValueId) -> Result<bool, GameError> {
        if let Some(literal) = self.solver.values.as_literal(value) {
            return Ok(literal.number != Dyadic::ZERO && literal.ups != 0);
        }
        Ok(match self.look(value)? {
            Look::Tiny(head, _) => !head.starts_with(char::is_alphabetic),
            Look::Uptimal(plus, _) => plus.number != Dyadic::ZERO,
            _ => false,
        })
    }

    fn close(&mut self, text: &str) {
        if self.out.len() <= self.most {
            self.out.push_str(text);
        }
    }

    fn enclosed(&mut self, open: &str, values: &[ValueId], close: &str) -> Result<(), GameError> {
        self.close(open);
        for (place, &value) in values.iter().enumerate() {
            self.close(if place == 0 { "" } else { "," });
            deeper(|| self.write(value))?;
        }
        self.close(close);
        Ok(())
    }

    fn sides(&mut self, sides: &Sides, bars: usize) -> Result<(), GameError> {
        for (side, after) in sides.iter().zip([bars, 0]) {
            match self.unbraced(side)? {
                Some((inner, fewer)) => self.sides(&inner, fewer)?,
                None => self.enclosed("", side, "")?,
            }
            self.close(&"|".repeat(after));
        }
        Ok(())
    }

    /// A side's only option, if it can do without its braces.
    fn unbraced(&mut self, side: &[ValueId]) -> Result<Option<(Sides, usize)>, GameError> {
        let [only] = *side else { return Ok(None) };
        Ok(match deeper(|| self.look(only))? {
            Look::Bars(sides, bars) if bars < MOST_BARS => Some((sides, bars)),
            _ => None,
        })
    }

    fn look(&mut self, value: ValueId) -> Result<Look, GameError> {
        if let Some(literal) = self.solver.values.as_literal(value) {
            return Ok(Look::Word(literal.to_string()));
        } else if let Some(known) = self.looks.get(&value) {
            return Ok(known.clone());
        }
        let sides = self.solver.values.ordered_options(value)?.clone();
        let look = if let Some(tiny) = self.tiny(value, Player::Left)?.or(self.tiny(value, Player::Right)?) {
            tiny
        } else if let Some(uptimal) = self.uptimal(&sides, Player::Left)?.or(self.uptimal(&sides, Player::Right)?) {
            uptimal
        } else if self.solver.values.negative(value)? == value {
            Look::Switch(sides[0].clone())
        } else {
            let inner = [self.unbraced(&sides[0])?, self.unbraced(&sides[1])?];
            Look::Bars(sides, 1 + inner.iter().flatten().map(|(_, bars)| *bars).max().unwrap_or(0))
        };
        self.looks.insert(value, look.clone());
        Ok(look)
    }

    /// The number, the star and the order of a value such as `3^[4]*`, which is `3^*` at order 1. For Right, it has downs.
    fn as_sum_of_powers(&mut self, value: ValueId, player: Player) -> Result<Option<(Literal, u32)>, GameError> {
        let is_down = player == Player::Right;
        if let Some(literal) = self.solver.values.as_literal(value) {
            return Ok((literal.ups == if is_down { -1 } else { 1 } && literal.star <= 1)
                .then_some((Literal { ups: 0, ..literal }, 1)));
        }
        Ok(match deeper(|| self.look(value))? {
            Look::Uptimal(plus, uptimal) if uptimal.is_sum && uptimal.is_down == is_down => Some((plus, uptimal.order)),
            _ => None,
        })
    }

    /// Each of these is known by its options, of which one is a sum of one power fewer:
    /// `^[n]` is `{^[n-1] | *}`, `^[n]*` is `{0, ^[n-1]* | 0}`, `^<n>` is `{0 | v[n-1]*}`, and `^<n>*` is `{0, * | v[n-1]}`.
    fn uptimal(&mut self, sides: &Sides, player: Player) -> Result<Option<Look>, GameError> {
        let (own, [reply]) = (&sides[player as usize][..], &sides[player.opponent() as usize][..]) else {
            return Ok(None);
        };
        let is_down = player == Player::Right;
        let Some((&last, earlier)) = own.split_last().filter(|_| own.len() <= 2) else { return Ok(None) };
        if let Some((plus, order)) = self.as_sum_of_powers(last, player)? {
            let [number, starred] = [0, 1].map(|star| self.solver.values.literal(Literal { star, ..plus }));
            let fits = if plus.star == 0 {
                earlier.is_empty() && *reply == starred
            } else {
                earlier == [number] && *reply == number
            };
            return Ok(fits.then_some(Look::Uptimal(plus, Uptimal { order: order + 1, is_sum: true, is_down })));
        }
        let Some((plus, order)) = self.as_sum_of_powers(*reply, player.opponent())? else { return Ok(None) };
        let nimbers = [0, 1].map(|star| self.solver.values.literal(Literal { star, ..plus }));
        let plus = Literal { star: plus.star ^ 1, ..plus };
        Ok((own == &nimbers[..=plus.star as usize])
            .then_some(Look::Uptimal(plus, Uptimal { order: order + 1, is_sum: false, is_down })))
    }

    /// `{x || x | x - G}` is x plus Tiny(G), for a threat G worth more than any infinitesimal. Miny is Right's.
    fn tiny(&mut self, value: ValueId, player: Player) -> Result<Option<Look>, GameError> {
        let Some(name) = self.tiny_names[player as usize] else { return Ok(None) };
        let values = &mut self.solver.values;
        let mut only_options = |value| {
            let (own, other) = (values.options(value, player)?, values.options(value, player.opponent())?);
            Ok::<_, GameError>(if let ([own], [other]) = (&*own, &*other) { Some((*own, *other)) } else { None })
        };
        let Some((base, next)) = only_options(value)? else { return Ok(None) };
        let Some((_, threat)) = only_options(next)?.filter(|&(again, _)| again == base) else { return Ok(None) };
        let Some(number) = values.as_number(base) else { return Ok(None) };
        let size = match player {
            Player::Left => values.subtract(base, threat)?,
            Player::Right => values.subtract(threat, base)?,
        };
        if !values.stops(size)[1].is_positive() {
            return Ok(None);
        }
        let head = if number == Dyadic::ZERO { format!("{name}(") } else { format!("{number}{name}(") };
        Ok(Some(Look::Tiny(head, size)))
    }
}
