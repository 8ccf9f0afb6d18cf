//! Writes values as the field does: `1/2`, `^*`, `±1`, `Tiny(2)`, `{5||1|-5}`.

use rustc_hash::FxHashMap;

use crate::graph::walk::deeper;
use crate::solve::{Solver, ValueId};
use crate::trusted::game::{Dyadic, GameError, Player};

/// Longer runs of bars are harder to count than braces are to match.
const MOST_BARS: usize = 4;

type Sides = [Vec<ValueId>; 2];

#[derive(Clone)]
enum Look {
    Word(String),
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
        Ok(matches!(self.look(value)?, Look::Tiny(head, _) if !head.starts_with(char::is_alphabetic)))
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
        } else if self.solver.values.negative(value)? == value {
            Look::Switch(sides[0].clone())
        } else {
            let inner = [self.unbraced(&sides[0])?, self.unbraced(&sides[1])?];
            Look::Bars(sides, 1 + inner.iter().flatten().map(|(_, bars)| *bars).max().unwrap_or(0))
        };
        self.looks.insert(value, look.clone());
        Ok(look)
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
