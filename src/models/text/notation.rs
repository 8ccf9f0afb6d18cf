//! How the objects and arrows of each model are written and read.

use crate::models::categories::{
    FiniteLattice, Fraction, FromPolarized, Function, GameCategory, Interval, OutcomeClass, Outcomes, Point,
    PointedSets, Pos, Product, Refusal, Sets, Thin, Trivial,
};
use crate::text::{clipped, counted, listed};

/// The arrow or cross-arrow between two objects that have only one.
pub const ONLY_ONE: &str = "_";

/// A game category whose objects and arrows can be written and read. The defaults suit a lattice.
pub trait Notation: GameCategory {
    /// The text of an object.
    fn write_object(&self, object: &Self::Object) -> Result<String, Refusal>;

    /// The object with this text.
    fn read_object(&self, text: &str) -> Result<Self::Object, Refusal>;

    /// The text of an arrow, without its source and target.
    fn write_arrow(&self, _arrow: &Self::Arrow) -> Result<String, Refusal> {
        Ok(ONLY_ONE.to_owned())
    }

    /// The same for a cross-arrow.
    fn write_cross(&self, _cross: &Self::Cross) -> Result<String, Refusal> {
        Ok(ONLY_ONE.to_owned())
    }

    /// The arrow between these objects that has this text.
    fn read_arrow(&self, text: &str, _source: &Self::Object, _target: &Self::Object) -> Result<Self::Arrow, Refusal> {
        Err(expected("`_`, as a lattice has one arrow at most", text))
    }

    /// The same for a cross-arrow.
    fn read_cross(&self, text: &str, _source: &Self::Object, _target: &Self::Object) -> Result<Self::Cross, Refusal> {
        Err(expected("`_`, as a lattice has one cross-arrow at most", text))
    }
}

fn expected(what: &str, found: &str) -> Refusal {
    Refusal::undefined(format!("expected {what}; found `{}`", clipped(found, 40)))
}

/// The items of `(a, b, …)`, or of the like with other brackets. Commas within brackets or quotes do not count.
pub fn arguments(text: &str, [open, close]: [char; 2]) -> Option<Vec<&str>> {
    let (inner, mut depth, mut is_quoted) = (text.trim().strip_prefix(open)?.strip_suffix(close)?, 0i64, false);
    let items = inner.split(|character| {
        is_quoted ^= character == '"';
        depth +=
            i64::from(!is_quoted && "([{".contains(character)) - i64::from(!is_quoted && ")]}".contains(character));
        character == ',' && depth == 0 && !is_quoted
    });
    let mut items: Vec<&str> = items.map(str::trim).collect();
    items.pop_if(|last| last.is_empty());
    Some(items)
}

pub fn pair(first: &str, second: &str) -> String {
    if [first, second] == [ONLY_ONE; 2] { ONLY_ONE.to_owned() } else { format!("({first}, {second})") }
}

pub fn read_pair(text: &str) -> Result<[&str; 2], Refusal> {
    arguments(text, ['(', ')']).and_then(|items| items.try_into().ok()).ok_or_else(|| expected("a pair `(x, y)`", text))
}

impl Notation for Thin<Outcomes> {
    fn write_object(&self, outcome: &OutcomeClass) -> Result<String, Refusal> {
        Ok(format!("{outcome:?}"))
    }

    fn read_object(&self, text: &str) -> Result<OutcomeClass, Refusal> {
        let named = OutcomeClass::ALL.into_iter().find(|outcome| format!("{outcome:?}") == text);
        named.ok_or_else(|| expected("L, N, P or R", text))
    }
}

impl<C: Notation + ?Sized> Notation for Thin<Pos<C>> {
    fn write_object(&self, object: &C::Object) -> Result<String, Refusal> {
        self.0.0.write_object(object)
    }

    fn read_object(&self, text: &str) -> Result<C::Object, Refusal> {
        self.0.0.read_object(text)
    }
}

impl Notation for Trivial<Point> {
    fn write_object(&self, (): &()) -> Result<String, Refusal> {
        Ok("0".to_owned())
    }

    fn read_object(&self, text: &str) -> Result<(), Refusal> {
        if text == "0" { Ok(()) } else { Err(expected("0, the only object", text)) }
    }
}

fn element(lattice: &FiniteLattice, text: &str) -> Result<usize, Refusal> {
    let known = || clipped(&listed(&lattice.names, "or"), 100);
    lattice.names.iter().position(|name| name == text).ok_or_else(|| expected(&known(), text))
}

/// If each name is one capital, a pair is written as outcomes are: `LD`.
fn has_initials(lattice: &FiniteLattice) -> bool {
    lattice.names.iter().all(|name| matches!(name.as_bytes(), [b'A'..=b'Z']))
}

impl Notation for FromPolarized<FiniteLattice> {
    fn write_object(&self, &(first, second): &(usize, usize)) -> Result<String, Refusal> {
        let (first, second) = (&self.0.names[first], &self.0.names[second]);
        Ok(if has_initials(&self.0) { format!("{first}{second}") } else { format!("({first}, {second})") })
    }

    fn read_object(&self, text: &str) -> Result<(usize, usize), Refusal> {
        let initials = text.split_at_checked(1).filter(|_| has_initials(&self.0) && !text.starts_with('('));
        let [first, second] = initials.map_or_else(|| read_pair(text), |initials| Ok(initials.into()))?;
        Ok((element(&self.0, first)?, element(&self.0, second)?))
    }
}

fn fraction_text(&Fraction { numerator, denominator }: &Fraction) -> String {
    if denominator == 1 { numerator.to_string() } else { format!("{numerator}/{denominator}") }
}

fn read_fraction(text: &str) -> Result<Fraction, Refusal> {
    let read = || match (text.split_once('/'), text.split_once('.')) {
        (Some((above, below)), _) => Fraction::new(above.trim().parse().ok()?, below.trim().parse().ok()?),
        (_, Some((whole, digits))) => {
            Fraction::new(format!("{whole}{digits}").parse().ok()?, 10u64.checked_pow(digits.len().try_into().ok()?)?)
        }
        _ => Fraction::new(text.parse().ok()?, 1),
    };
    read().ok_or_else(|| expected("a number from 0 to 1 of at most 19 digits, such as 1/3 or 0.25", text))
}

impl Notation for FromPolarized<Interval> {
    fn write_object(&self, (first, second): &(Fraction, Fraction)) -> Result<String, Refusal> {
        Ok(pair(&fraction_text(first), &fraction_text(second)))
    }

    fn read_object(&self, text: &str) -> Result<(Fraction, Fraction), Refusal> {
        let [first, second] = read_pair(text)?;
        Ok((read_fraction(first)?, read_fraction(second)?))
    }
}

/// The list of a function's values, with each element numbered from `first`.
fn function_text(values: &[u64], first: u64) -> String {
    format!("[{}]", values.iter().map(|value| (value + first).to_string()).collect::<Vec<_>>().join(", "))
}

fn read_function(text: &str, [source, target]: [u64; 2], first: u64) -> Result<Function, Refusal> {
    let items = arguments(text, ['[', ']']).ok_or_else(|| expected("a list of values, such as `[2, 1]`", text))?;
    if items.len() as u64 != source {
        return Err(expected(&format!("a list with {}", counted(source, "value", "values")), text));
    }
    let value = |item: &str| {
        let value = item.parse::<u64>().ok().and_then(|value| value.checked_sub(first)).filter(|&value| value < target);
        value.ok_or_else(|| match target.checked_sub(1) {
            Some(last) => expected(&format!("an element from {first} to {}", last + first), item),
            None => expected("an element of the empty set", item),
        })
    };
    Ok(Function { values: items.into_iter().map(value).collect::<Result<_, _>>()?, target })
}

fn read_size(text: &str) -> Result<u64, Refusal> {
    text.parse::<u32>().map(u64::from).map_err(|_| expected("a number of elements below 2^32", text))
}

impl Notation for FromPolarized<Sets> {
    fn write_object(&self, (first, second): &(u64, u64)) -> Result<String, Refusal> {
        Ok(format!("({first}, {second})"))
    }

    fn read_object(&self, text: &str) -> Result<(u64, u64), Refusal> {
        let [first, second] = read_pair(text)?;
        Ok((read_size(first)?, read_size(second)?))
    }

    fn write_arrow(&self, (first, second): &(Function, Function)) -> Result<String, Refusal> {
        Ok(pair(&self.write_cross(first)?, &self.write_cross(second)?))
    }

    fn write_cross(&self, function: &Function) -> Result<String, Refusal> {
        Ok(function_text(&function.values, 1))
    }

    fn read_arrow(&self, text: &str, source: &(u64, u64), target: &(u64, u64)) -> Result<Self::Arrow, Refusal> {
        let [first, second] = read_pair(text)?;
        Ok((read_function(first, [source.0, target.0], 1)?, read_function(second, [source.1, target.1], 1)?))
    }

    fn read_cross(&self, text: &str, source: &(u64, u64), target: &(u64, u64)) -> Result<Function, Refusal> {
        read_function(text, [source.1, target.0], 1)
    }
}

/// The base point is 0. It is neither counted nor listed.
impl Notation for Trivial<PointedSets> {
    fn write_object(&self, size: &u64) -> Result<String, Refusal> {
        Ok((size - 1).to_string())
    }

    fn read_object(&self, text: &str) -> Result<u64, Refusal> {
        Ok(read_size(text)? + 1)
    }

    fn write_arrow(&self, function: &Function) -> Result<String, Refusal> {
        Ok(function_text(&function.values[1..], 0))
    }

    fn write_cross(&self, function: &Function) -> Result<String, Refusal> {
        self.write_arrow(function)
    }

    fn read_arrow(&self, text: &str, source: &u64, &target: &u64) -> Result<Function, Refusal> {
        Ok(PointedSets::with_base_point(&read_function(text, [source - 1, target], 0)?))
    }

    fn read_cross(&self, text: &str, source: &u64, target: &u64) -> Result<Function, Refusal> {
        self.read_arrow(text, source, target)
    }
}

impl<A: Notation + ?Sized, B: Notation + ?Sized> Notation for Product<A, B> {
    fn write_object(&self, object: &Self::Object) -> Result<String, Refusal> {
        Ok(pair(&self.0.write_object(&object.0)?, &self.1.write_object(&object.1)?))
    }

    fn read_object(&self, text: &str) -> Result<Self::Object, Refusal> {
        let [first, second] = read_pair(text)?;
        Ok((self.0.read_object(first)?, self.1.read_object(second)?))
    }

    fn write_arrow(&self, arrow: &Self::Arrow) -> Result<String, Refusal> {
        Ok(pair(&self.0.write_arrow(&arrow.0)?, &self.1.write_arrow(&arrow.1)?))
    }

    fn write_cross(&self, cross: &Self::Cross) -> Result<String, Refusal> {
        Ok(pair(&self.0.write_cross(&cross.0)?, &self.1.write_cross(&cross.1)?))
    }

    fn read_arrow(&self, text: &str, source: &Self::Object, target: &Self::Object) -> Result<Self::Arrow, Refusal> {
        let [first, second] = read_pair(text)?;
        Ok((self.0.read_arrow(first, &source.0, &target.0)?, self.1.read_arrow(second, &source.1, &target.1)?))
    }

    fn read_cross(&self, text: &str, source: &Self::Object, target: &Self::Object) -> Result<Self::Cross, Refusal> {
        let [first, second] = read_pair(text)?;
        Ok((self.0.read_cross(first, &source.0, &target.0)?, self.1.read_cross(second, &source.1, &target.1)?))
    }
}
