//! Octal games, Kayles among them: take tokens from one heap, and perhaps split what is left.

use std::fmt;
use std::sync::Arc;

use super::grid::{BoardError, MOST_CELLS};
use super::{Constructor, Laws, Ruleset};
use crate::trusted::game::{Convention, Player};

/// A heap's options are all made at once, which bounds what a move may cost.
pub const LARGEST_HEAP: u32 = 100_000;
const LONGEST_CODE: usize = 32;
const KAYLES: [u8; 3] = [0, 7, 7];

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Octal {
    /// The digit at k says what may remain after taking k tokens: 1 for no heap, 2 for one, 4 for two.
    pub code: Arc<[u8]>,
    pub heaps: Box<[u32]>,
}

/// Which heap is played in, and what remains of it; 0 stands for no heap.
type Play = (usize, [u32; 2]);

impl Octal {
    pub fn constructors() -> Vec<Constructor> {
        vec![
            Constructor::new("octal", "a code and the sizes of heaps, as in (\"0.77\", 12)", |text, numbers| {
                match (text, numbers) {
                    (Some(code), [_, ..]) => Some(Octal::new(code, numbers)),
                    _ => None,
                }
            }),
            Constructor::new(
                "kayles",
                "the lengths of its rows, which are whole numbers from 0 up",
                |text, numbers| match (text, numbers) {
                    (None, [_, ..]) => Some(Octal::kayles(numbers)),
                    _ => None,
                },
            ),
        ]
    }

    pub fn new(code: &str, heaps: &[u32]) -> Result<Self, BoardError> {
        let (whole, fraction) = code.split_once('.').unwrap_or((code, "?"));
        let digit = |digit: char| digit.to_digit(8).map(|digit| digit as u8);
        let digits: Option<Vec<u8>> =
            if whole.is_empty() { "0" } else { whole }.chars().chain(fraction.chars()).map(digit).collect();
        let Some(digits) = digits.filter(|digits| matches!(whole, "" | "0" | "4") && digits.len() <= LONGEST_CODE + 1)
        else {
            let reason = format!("an octal code is `0.` or `4.` and then up to {LONGEST_CODE} digits from 0 to 7");
            return Err(BoardError::Illegal(reason));
        };
        let tokens: u64 = heaps.iter().copied().map(u64::from).sum();
        if tokens > LARGEST_HEAP.into() || heaps.len() > MOST_CELLS {
            return Err(BoardError::TooLarge);
        }
        Ok(Octal { code: digits.into(), heaps: heaps.iter().copied().filter(|&heap| heap > 0).collect() })
    }

    pub fn kayles(rows: &[u32]) -> Result<Self, BoardError> {
        Octal::new("0.77", rows)
    }

    /// What may remain of one heap: by the number taken, and then by the size of the smaller part.
    pub fn remainders(code: &[u8], heap: u32) -> impl Iterator<Item = [u32; 2]> {
        (0..=heap).zip(code).flat_map(move |(taken, digit)| {
            let rest = heap - taken;
            let whole = (digit & if rest == 0 { 1 } else { 2 } != 0).then_some([0, rest]);
            let splits = 1..=if digit & 4 != 0 { rest / 2 } else { 0 };
            whole.into_iter().chain(splits.map(move |smaller| [smaller, rest - smaller]))
        })
    }

    fn plays(&self) -> impl Iterator<Item = Play> {
        let heaps = self.heaps.iter().enumerate();
        heaps.flat_map(|(place, &heap)| Octal::remainders(&self.code, heap).map(move |rest| (place, rest)))
    }
}

impl Ruleset for Octal {
    fn moves(&self, _: Player) -> Vec<Self> {
        let after = |(place, rest): Play| {
            let heaps = self.heaps[..place].iter().chain(&rest).chain(&self.heaps[place + 1..]);
            Octal { code: self.code.clone(), heaps: heaps.copied().filter(|&heap| heap > 0).collect() }
        };
        self.plays().map(after).collect()
    }

    fn describe_move(&self, _: Player, index: usize) -> Option<String> {
        let (place, [smaller, larger]) = self.plays().nth(index)?;
        let (heap, taken) = (self.heaps[place], self.heaps[place] - smaller - larger);
        let leaving = if smaller > 0 { format!(", leaving {smaller} and {larger}") } else { String::new() };
        Some(format!("take {taken} from the heap of {heap}{leaving}"))
    }

    fn move_names(&self, _: Player) -> Option<Vec<String>> {
        let name = |(place, rest): Play| match rest {
            [0, left] => format!("{} to {left}", self.heaps[place]),
            [smaller, larger] => format!("{} to {smaller}+{larger}", self.heaps[place]),
        };
        Some(self.plays().map(name).collect())
    }

    fn board(&self) -> Option<String> {
        let heaps: Vec<String> = self.heaps.iter().map(|&heap| "o".repeat(heap as usize)).collect();
        (!heaps.is_empty()).then(|| heaps.join("  "))
    }

    fn summands(&self) -> Option<Vec<Self>> {
        let alone = |&heap| Octal { code: self.code.clone(), heaps: [heap].into() };
        (self.heaps.len() > 1).then(|| self.heaps.iter().map(alone).collect())
    }
}

impl Laws for Octal {
    /// Both players have the same moves, so at an end of one player's the other cannot move either.
    fn lies_in(_: Convention) -> bool {
        true
    }
}

impl fmt::Display for Octal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let heaps: Vec<String> = self.heaps.iter().map(u32::to_string).collect();
        let heaps = if heaps.is_empty() { "0".to_owned() } else { heaps.join(", ") };
        if *self.code == KAYLES {
            return write!(f, "kayles({heaps})");
        }
        let fraction: String = self.code[1..].iter().map(u8::to_string).collect();
        write!(f, "octal(\"{}.{fraction}\", {heaps})", self.code[0])
    }
}
