//! Writes values as the field does: `1/2`, `^*`, `±1`, `Tiny(2)`, `{5||1|-5}`.

use std::fmt::Write;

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
    looks: FxHashMap<ValueId, Look>,
    out: String,
    most: usize,
}

impl<'a> ValueWriter<'a> {
    pub fn new(solver: &'a mut Solver, ascii: bool) -> Self {
        let plus_minus = if ascii { "+-" } else { "±" };
        ValueWriter { solver, plus_minus, looks: FxHashMap::default(), out: String::new(), most: 0 }
    }

    /// The text of a value, or as an error its beginning, if it is longer than `most` bytes.
    pub fn text(&mut self, value: ValueId, most: usize) -> Result<Result<String, String>, GameError> {
        self.most = most;
        self.write(value)?;
        let text = std::mem::take(&mut self.out);
        Ok(if text.len() > most { Err(text) } else { Ok(text) })
    }

    /// The text of a value, cut short to fit in a sentence.
    pub fn brief(&mut self, value: ValueId) -> Result<String, GameError> {
        Ok(self.text(value, 100)?.unwrap_or_else(|start| start + "…"))
    }

    fn write(&mut self, value: ValueId) -> Result<(), GameError> {
        if self.out.len() > self.most {
            return Ok(());
        }
        self.solver.values.spend(1)?;
        match self.look(value)? {
            Look::Word(word) => self.out.push_str(&word),
            Look::Tiny(head, inner) => self.enclosed(&head, &[inner], ")")?,
            Look::Switch(options) if options.len() == 1 => self.enclosed(self.plus_minus, &options, "")?,
            Look::Switch(options) => self.enclosed(&format!("{}(", self.plus_minus), &options, ")")?,
            Look::Bars(sides, bars) => {
                self.out.push('{');
                self.sides(&sides, bars)?;
                self.close("}");
            }
        }
        Ok(())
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
        let values = &mut self.solver.values;
        let mut only_options = |value| {
            let (own, other) = (values.options(value, player)?, values.options(value, player.opponent())?);
            Ok::<_, GameError>(if let ([own], [other]) = (&*own, &*other) { Some((*own, *other)) } else { None })
        };
        let Some((base, next)) = only_options(value)? else { return Ok(None) };
        let Some((_, threat)) = only_options(next)?.filter(|&(again, _)| again == base) else { return Ok(None) };
        let Some(number) = values.as_number(base) else { return Ok(None) };
        let (name, size) = match player {
            Player::Left => ("Tiny(", values.subtract(base, threat)?),
            Player::Right => ("Miny(", values.subtract(threat, base)?),
        };
        let mut head = if number == Dyadic::ZERO { String::new() } else { number.to_string() };
        let _ = write!(head, "{name}");
        Ok(values.stops(size)[1].is_positive().then_some(Look::Tiny(head, size)))
    }
}
