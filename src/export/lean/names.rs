//! Users' names as Lean's identifiers, and the file's own names where a user's may hide them.

use rustc_hash::FxHashSet;

/// Every export's namespace lies in this one.
const ROOT: &str = "Cgt";

/// A name as it is if Lean can take it for no keyword, and otherwise between guillemets.
pub fn identifier(name: &str) -> String {
    let mut letters = name.trim_end_matches('\'').chars();
    let first = letters.next().unwrap_or(' ');
    let is_plain = match letters.as_str() {
        rest if first.is_ascii_lowercase() => rest.chars().all(|digit| digit.is_ascii_digit()),
        rest => first.is_ascii_uppercase() && rest.chars().all(|next| next.is_ascii_alphanumeric() || next == '_'),
    };
    if is_plain && !matches!(name, "Type" | "Prop" | "Sort") { name.to_owned() } else { quoted(name) }
}

pub fn quoted(name: &str) -> String {
    // Lean keeps `_root_` even between guillemets, and every proof uses `rfl`.
    let name: String = name.chars().map(|next| if next.is_control() { ' ' } else { next }).collect();
    format!("«{name}{}»", if name == "_root_" || name == "rfl" { " " } else { "" })
}

/// `Cgt.TwoHalves` for `two-halves`.
pub fn namespace(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let capitalized =
        |word: &str| word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect::<String>();
    format!("{ROOT}.{}", identifier(&words.map(capitalized).collect::<String>()))
}

pub struct Globals<'a> {
    pub namespace: String,
    pub theorems: FxHashSet<&'a str>,
    /// The names of the user's games, variables, hypotheses and proofs.
    pub taken: FxHashSet<String>,
}

impl Globals<'_> {
    pub fn is_a_theorem(&self, name: &str) -> bool {
        self.theorems.contains(name)
    }

    /// Something that the file defines.
    pub fn name(&self, name: String) -> String {
        if self.taken.contains(&name) { format!("_root_.{}.{name}", self.namespace) } else { name }
    }

    /// Something that the file defines about games.
    pub fn of_game(&self, name: &str) -> String {
        if self.taken.contains(name) { format!("_root_.{}.Game.{name}", self.namespace) } else { name.to_owned() }
    }
}
