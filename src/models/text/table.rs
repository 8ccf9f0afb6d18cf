//! A model's order, cross-arrows and diproducts.

use std::fmt::{self, Write};

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::models::categories::LawCount;
use crate::text::{counted, harmless};

/// The objects of a model that make up its polarized game category (5.8), by their places in [`Table::objects`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Polarities {
    /// Those of the form `{ | h}` or `{ | }`.
    pub opponent: Vec<usize>,
    /// Those of the form `{g | }` or `{ | }`.
    pub player: Vec<usize>,
}

/// What a model is like on some of its objects. Displayed, it is the text that `cgtproof model` prints.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Table {
    /// The model, as it was written.
    pub model: String,
    /// The other fields refer to these by their places.
    pub objects: Vec<String>,
    /// Whether the model has no other objects.
    pub complete: bool,
    /// Each `[lower, upper]` with no object strictly between.
    pub covers: Vec<[usize; 2]>,
    /// An object, and an earlier one with arrows both to it and from it.
    pub equivalent: Vec<[usize; 2]>,
    /// Whether the row's object has a cross-arrow to the column's.
    pub crosses: Option<Vec<Vec<bool>>>,
    /// `{row | column}`. The first row and the first column are for an empty side.
    pub diproducts: Option<Vec<Vec<String>>>,
    /// Its polarized part, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub polarized: Option<Polarities>,
    /// The laws that were tested.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub laws: Option<Vec<LawCount>>,
}

fn write_grid(out: &mut impl Write, heading: &str, rows: &[Vec<&str>]) -> fmt::Result {
    let columns = rows.first().map_or(0, Vec::len);
    let widths: Vec<usize> =
        (0..columns).map(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0)).collect();
    writeln!(out, "\n{heading}")?;
    for row in rows {
        let padded =
            row.iter().zip(&widths).map(|(cell, width)| format!("  {cell}{}", " ".repeat(width - cell.width())));
        writeln!(out, "{}", padded.collect::<String>().trim_end())?;
    }
    Ok(())
}

impl Table {
    fn names(&self, places: impl IntoIterator<Item = usize>) -> Vec<&str> {
        places.into_iter().map(|place| &*self.objects[place]).collect()
    }

    fn write_order(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "\norder: each object, and those just above it")?;
        for above in self.covers.chunk_by(|a, b| a[0] == b[0]) {
            writeln!(
                f,
                "  {} < {}",
                self.objects[above[0][0]],
                self.names(above.iter().map(|pair| pair[1])).join(", ")
            )?;
        }
        for &[object, earlier] in &self.equivalent {
            writeln!(f, "  {} ≅ {}", self.objects[object], self.objects[earlier])?;
        }
        if self.covers.is_empty() && self.equivalent.is_empty() {
            writeln!(f, "  no two are comparable")
        } else {
            Ok(())
        }
    }

    fn write_crosses(&self, f: &mut fmt::Formatter, sources: &[usize], targets: &[usize]) -> fmt::Result {
        let Some(crosses) = &self.crosses else { return Ok(()) };
        let mut rows = vec![[vec![""], self.names(targets.iter().copied())].concat()];
        for &source in sources {
            let marks = targets.iter().map(|&target| if crosses[source][target] { "~>" } else { "." });
            rows.push(std::iter::once(&*self.objects[source]).chain(marks).collect());
        }
        write_grid(f, "cross-arrows: row ~> column", &rows)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (model, count) = (self.model.chars().map(harmless).collect::<String>(), self.objects.len());
        match self.complete {
            true => writeln!(f, "{model}: {}", counted(count, "object", "objects"))?,
            false => writeln!(f, "{model}: {count} of its objects")?,
        }
        if let Some(laws) = &self.laws {
            let cases: Vec<String> = laws.iter().map(|law| law.cases.to_string()).collect();
            let rows: Vec<Vec<&str>> = laws.iter().zip(&cases).map(|(law, cases)| vec![law.law, cases]).collect();
            return write_grid(f, "laws, and the cases of each that hold", &rows);
        }
        if let Some(Polarities { opponent, player }) = &self.polarized {
            writeln!(f, "\nopponent's objects: {}", self.names(opponent.iter().copied()).join(", "))?;
            writeln!(f, "player's objects: {}", self.names(player.iter().copied()).join(", "))?;
            return self.write_crosses(f, opponent, player);
        }
        let all: Vec<usize> = (0..count).collect();
        self.write_order(f)?;
        self.write_crosses(f, &all, &all)?;
        let Some(diproducts) = &self.diproducts else { return Ok(()) };
        let sides = [vec!["∅"], self.names(all)].concat();
        let mut rows = vec![[&[""], &sides[..]].concat()];
        rows.extend(
            sides
                .iter()
                .zip(diproducts)
                .map(|(&side, row)| std::iter::once(side).chain(row.iter().map(String::as_str)).collect()),
        );
        write_grid(f, "diproducts: {row | column}", &rows)
    }
}
