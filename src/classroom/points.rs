//! What an exercise is worth.

use std::fmt;
use std::iter::Sum;

use serde::{Serialize, Serializer};

const MOST: u64 = 1_000_000;

/// In hundredths, so that sums are exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Points(u64);

impl Points {
    pub const ONE: Points = Points(100);

    /// A whole number, or one with up to two places after a point or a comma.
    pub fn read(text: &str) -> Option<Points> {
        let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((text, ""));
        let is_plain = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_digit());
        let hundredths: u64 = format!("{whole}{fraction:0<2}").parse().ok()?;
        let is_number =
            is_plain(whole) && is_plain(fraction) && fraction.len() <= 2 && whole.len() + fraction.len() > 0;
        (is_number && hundredths <= 100 * MOST).then_some(Points(hundredths))
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Points>>(points: I) -> Points {
        Points(points.map(|points| points.0).sum())
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(format!("{}.{:02}", self.0 / 100, self.0 % 100).trim_end_matches('0').trim_end_matches('.'))
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % 100 {
            0 => serializer.serialize_u64(self.0 / 100),
            _ => serializer.serialize_f64(self.0 as f64 / 100.0),
        }
    }
}
