//! Characters that word processors, PDFs and keyboards put in place of the language's own.
//!
//! They serve messages only. Reading one as what it resembles could change what a statement says.

use encoding_rs::WINDOWS_1252;
use unicode_normalization::UnicodeNormalization;

use super::digit_value;

/// Characters, what they stand for, and a name for that. Unicode's compatibility forms add the rest.
const SYMBOLS: [(&str, &str, &str); 19] = [
    ("“”„‟«»＂", "\"", "a quote"),
    ("’‘‚‛′ʹʼ´`", "'", "a prime"),
    ("″ʺ", "''", "two primes"),
    ("–—‐‑‒―⁃˗﹣－", "-", "a minus"),
    ("•∘○◦‧・⸱\u{387}", "·", "the dot after σ or π"),
    ("∣│｜¦ǀ❘", "|", "a bar"),
    ("‖∥", "||", "a double bar"),
    ("⋆★☆＊✱⁎", "*", "a star"),
    ("ˆ∧⭡", "^", "up"),
    ("⌀", "∅", "an empty side"),
    ("‹〈《❮\u{2329}", "<", "an angle bracket"),
    ("›〉》❯\u{232A}", ">", "an angle bracket"),
    ("➔➜➝➞⭢🠒⩽≦\u{F0AE}\u{F0E0}", "->", "an arrow"),
    ("⇝↝⤳", "~>", "a cross-arrow"),
    ("∼˜", "~", "a tilde"),
    ("⟹↦", "=>", "a double arrow"),
    ("⁄∕", "/", "the stroke of a fraction"),
    ("\u{37E}；⨾⨟", ";", "a cut"),
    ("∶：꞉", ":", "a colon"),
];

/// Cyrillic and Greek letters, and beneath them the letters that they are drawn like.
const LETTERS: [&str; 2] = [
    "аеорсухіјѕАВЕКМНОРСТХУІЈЅοΑΒΕΖΗΙΚΜΝΟΡΤΥΧп∏", //
    "aeopcyxijsABEKMHOPCTXYIJSoABEZHIKMNOPTYXππ",
];

/// What a character that is not drawn is called.
pub fn invisible(character: char) -> Option<&'static str> {
    Some(match character {
        '\u{AD}' => "a soft hyphen",
        '\u{200B}' => "a zero-width space",
        '\u{FEFF}' => "a byte-order mark",
        '\u{34F}' | '\u{200C}' | '\u{200D}' | '\u{2060}' => "a zero-width joiner or non-joiner",
        '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => {
            "a mark of writing direction"
        }
        '\u{2061}'..='\u{2064}' => "an invisible operator",
        '\u{FE00}'..='\u{FE0F}' | '\u{E0100}'..='\u{E01EF}' => "a variation selector",
        '\u{115F}' | '\u{1160}' | '\u{3164}' | '\u{FFA0}' => "a Hangul filler",
        _ if character.is_control() && !character.is_whitespace() => "a control character",
        _ => return None,
    })
}

/// The language's symbol that a character stands for, and a name for it.
pub fn symbol(character: char) -> Option<(&'static str, &'static str)> {
    SYMBOLS.iter().find(|(others, ..)| others.contains(character)).map(|&(_, own, name)| (own, name))
}

fn letter(character: char) -> Option<char> {
    LETTERS[0].chars().zip(LETTERS[1].chars()).find(|&(other, _)| other == character).map(|(_, own)| own)
}

/// What to write in place of a character, if it only looks like that.
pub fn imitated(character: char) -> Option<String> {
    if invisible(character).is_some() {
        return Some(String::new());
    } else if character.is_ascii() || digit_value(character).is_some() || matches!(character, '⁺' | '⁻') {
        return None;
    }
    let replaced = |character: char| match (symbol(character), letter(character)) {
        (Some((own, _)), _) => own.to_owned(),
        (_, own) => own.unwrap_or(character).to_string(),
    };
    let own = match symbol(character) {
        Some((own, _)) => own.to_owned(),
        None => std::iter::once(character).nfkc().map(replaced).collect(),
    };
    own.chars().ne([character]).then_some(own)
}

/// A text as it looks.
pub fn plain(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    text.chars().map(|character| imitated(character).unwrap_or_else(|| character.to_string())).collect()
}

/// The character that a byte is in Windows-1252.
pub fn in_windows_1252(byte: u8) -> String {
    WINDOWS_1252.decode_without_bom_handling(&[byte]).0.into_owned()
}

/// What a run of characters was, if it is UTF-8 that has been read as Windows-1252 and saved again.
pub fn before_garbling(run: &str) -> Option<String> {
    let (bytes, _, has_other_characters) = WINDOWS_1252.encode(run);
    if has_other_characters {
        return None;
    }
    let original = String::from_utf8(bytes.into_owned()).ok()?;
    // Honest text such as `É·` is valid UTF-8 too, so accept only characters that a .cgp file is likely to hold.
    let is_likely = |character| matches!(character, '\u{A0}'..='ÿ' | 'Α'..='ω' | '\u{2000}'..);
    (!run.is_empty() && original.chars().all(is_likely)).then_some(original)
}
