//! The text of the `number` statements that hold a proof's tables.

use std::fmt::Display;

const LINE_WIDTH: usize = 100;

/// `[1, 2, 4]`, in lines that each begin at this column.
pub fn list(entries: &[impl Display], column: usize) -> String {
    let (mut text, mut used) = ("[".to_owned(), column + 1);
    for (place, entry) in entries.iter().map(ToString::to_string).enumerate() {
        if place > 0 && used + entry.len() + 3 > LINE_WIDTH {
            text += &format!(",\n{:column$} ", "");
            used = column + 1;
        } else if place > 0 {
            text += ", ";
            used += 2;
        }
        text += &entry;
        used += entry.len();
    }
    text + "]"
}

/// A function whose values from `first` on are `before` and then `cycle`, which repeats and is `rise` higher each time.
pub fn periodic(name: &str, first: u64, before: &[u128], cycle: &[u128], rise: u128) -> String {
    let (start, length) = (u128::from(first) + before.len() as u128, cycle.len() as u128);
    // Counting periods from 0 reads best, but it may take the first ones below 0.
    let from_zero = (0..length).map(|residue| {
        let place = (residue + length - start % length) % length;
        cycle[place as usize].checked_sub(rise.checked_mul((start + place) / length)?)
    });
    let (formula, is_from_zero) = match from_zero.collect::<Option<Vec<_>>>() {
        Some(cycle) => (repeating("n", &cycle, rise), true),
        None => (repeating(&format!("(n - {start})"), cycle, rise), false),
    };
    let early = match (before, first) {
        ([], _) if is_from_zero && formula.contains('\n') => return format!("number {name}(n) =\n    {formula}\n"),
        ([], _) if is_from_zero => return format!("number {name}(n) = {formula}\n"),
        ([], _) => "0".to_owned(),
        (_, 0) => format!("{}[n]", list(before, 4)),
        _ => format!("{}[if n < {first} then 0 else n - {first}]", list(before, 4)),
    };
    format!("number {name}(n) =\n  if n < {start} then\n    {early}\n  else\n    {formula}\n")
}

fn repeating(n: &str, cycle: &[u128], rise: u128) -> String {
    let length = cycle.len();
    let is_level = cycle.iter().all(|&entry| entry == cycle[0]);
    let within = if is_level { cycle[0].to_string() } else { format!("{}[{n} mod {length}]", list(cycle, 4)) };
    let risen = match (rise, length) {
        (0, _) => return within,
        (1, 1) => n.to_owned(),
        (1, _) => format!("{n} div {length}"),
        (_, 1) => format!("{rise}{n}"),
        _ => format!("{rise}({n} div {length})"),
    };
    if within == "0" { risen } else { format!("{within} + {risen}") }
}

/// A function of `i` and `j` with these rows, and with the value `outside` beyond them.
pub fn matrix(name: &str, rows: &[Vec<usize>], outside: usize) -> String {
    let lines: Vec<String> = rows.iter().map(|row| format!("{}[j]", list(row, 5))).collect();
    let (height, width, lines) = (rows.len(), rows[0].len(), lines.join(",\n     "));
    format!("number {name}(i, j) =\n  if i < {height} and j < {width} then\n    [{lines}][i]\n  else {outside}\n")
}

/// A function of `i` and `j` that is 1 if row i holds j, and otherwise 0.
pub fn relation(name: &str, rows: &[Vec<usize>]) -> String {
    let case = |(i, row): (usize, &Vec<usize>)| {
        let members: Vec<String> = row.iter().map(|j| format!("j = {j}")).collect();
        match &members[..] {
            [] => None,
            [only] => Some(format!("i = {i} and {only}")),
            _ => Some(format!("i = {i} and ({})", members.join(" or "))),
        }
    };
    let cases: Vec<String> = rows.iter().enumerate().filter_map(case).collect();
    if cases.is_empty() {
        return format!("number {name}(i, j) = 0\n");
    }
    format!("number {name}(i, j) =\n  if {}\n  then 1 else 0\n", cases.join("\n  or "))
}
