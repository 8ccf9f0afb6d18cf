//! Any text as LaTeX in ASCII, for a document or a fragment. It needs only the fonts of a minimal TeX Live.

use std::fmt::Write;

use unicode_normalization::UnicodeNormalization;

use crate::pictures::draw::formula::{NameParts, Piece, name_parts, pieces, script};

/// From `α` and from `Α` on. Where TeX has no command, the letter looks like a Latin one.
const SMALL_GREEK: &str = r"\alpha \beta \gamma \delta \varepsilon \zeta \eta \theta \iota \kappa \lambda \mu \nu \xi o \pi \rho \varsigma \sigma \tau \upsilon \varphi \chi \psi \omega";
const CAPITAL_GREEK: &str =
    r"A B \Gamma \Delta E Z H \Theta I K \Lambda M N \Xi O \Pi P \Sigma \Sigma T \Upsilon \Phi X \Psi \Omega";

/// The places of the letters from `А` to `я` in the AMS's Cyrillic font.
const CYRILLIC: [u8; 64] =
    *b"ABVGDE\x11ZI\x12KLMNOPRSTUFHCQXW_Y^\x03\x10\x17abvgde\x19zi\x1Aklmnoprstufhcqxw\x7Fy~\x0B\x18\x1F";

/// What stands for a symbol or a Greek letter in math mode.
fn in_math(character: char) -> Option<&'static str> {
    let nth = |letters: &'static str, first: char| letters.split(' ').nth(character as usize - first as usize);
    Some(match character {
        'α'..='ω' => nth(SMALL_GREEK, 'α')?,
        'Α'..='Ω' => nth(CAPITAL_GREEK, 'Α')?,
        '→' => r"\to",
        '⇝' => r"\rightsquigarrow",
        '⇒' => r"\Rightarrow",
        '↑' => r"{\uparrow}",
        '↓' => r"{\downarrow}",
        '∗' => "{*}",
        '−' => "-",
        '±' => r"{\pm}",
        '·' => r"{\cdot}",
        '…' => r"\ldots",
        '≠' => r"\neq",
        '≤' => r"\leq",
        '≥' => r"\geq",
        '∥' => r"\parallel",
        '⇓' => r"\Downarrow",
        '⋮' => r"\vdots",
        '⟨' => r"\langle",
        '⟩' => r"\rangle",
        '<' => "{<}",
        '>' => "{>}",
        '|' => r"\mid",
        '{' => r"\{",
        '}' => r"\}",
        _ => return None,
    })
}

/// A Latin letter that is not in ASCII, or a Greek one with its accent.
fn composed(character: char) -> Option<String> {
    let own = ["ßss", "æae", "ÆAE", "œoe", "ŒOE", "øo", "ØO", "łl", "ŁL", "ıi"];
    if let Some(command) = own.iter().find_map(|entry| entry.strip_prefix(character)) {
        return Some(format!(r"{{\{command}}}"));
    }
    let [base, mark] = character.nfd().collect::<Vec<_>>()[..] else { return None };
    if let (Some(greek), '\u{301}') = (in_math(base), mark) {
        return Some(format!(r"\ensuremath{{\acute{{{greek}}}}}"));
    }
    let accents =
        "\u{300}`\u{301}'\u{302}^\u{303}~\u{304}=\u{306}u\u{307}.\u{308}\"\u{30A}r\u{30B}H\u{30C}v\u{323}d\u{327}c";
    let accent = accents.split_once(mark)?.1.chars().next()?;
    base.is_ascii_alphabetic().then(|| format!(r"\{accent}{{{base}}}"))
}

fn push_text(out: &mut String, character: char) {
    let code = u32::from(character);
    let _ = match character {
        _ if character.is_whitespace() => write!(out, " "),
        '_' | '&' | '#' | '%' => write!(out, r"\{character}"),
        '\\' | '$' | '^' | '~' | '"' | '`' => write!(out, r"{{\cgtascii{code}}}"),
        // In braces, two hyphens make no dash, and a bracket is no optional argument.
        '-' | '[' | ']' => write!(out, "{{{character}}}"),
        'А'..='я' => write!(out, r"{{\cgtcyrillic{}}}", CYRILLIC[character as usize - 'А' as usize]),
        'Ё' => write!(out, r"{{\cgtcyrillic19}}"),
        'ё' => write!(out, r"{{\cgtcyrillic27}}"),
        _ => match (in_math(character), composed(character), script(character)) {
            (Some(symbol), ..) => write!(out, r"\ensuremath{{{symbol}}}"),
            (_, Some(letter), _) => write!(out, "{letter}"),
            (.., Some((index, is_raised))) => {
                write!(out, r"\ensuremath{{{{}}{}{index}}}", if is_raised { '^' } else { '_' })
            }
            _ if character.is_ascii_graphic() => write!(out, "{character}"),
            _ => write!(out, r"\fbox{{\cgtcode {code:04X}}}"),
        },
    };
}

/// Words, for text mode. A character that pdflatex cannot draw becomes its code point in a box.
pub fn text(words: &str) -> String {
    // Many commands skip a space that follows them.
    let mut out = if words.starts_with(' ') { "{}" } else { "" }.to_owned();
    words.chars().for_each(|character| push_text(&mut out, character));
    out
}

/// One line in typewriter type with every space kept, for text mode.
pub fn verbatim(line: &str) -> String {
    let mut out = String::new();
    for character in line.chars() {
        match character {
            ' ' => out.push('~'),
            _ if character.is_ascii_alphanumeric() || ".,:|()\"".contains(character) => out.push(character),
            _ if character.is_ascii_graphic() => out += &format!(r"{{\cgtascii{}}}", u32::from(character)),
            _ => push_text(&mut out, character),
        }
    }
    format!(r"\texttt{{{out}}}")
}

fn name(name: &str) -> String {
    let NameParts { stem, subscript, superscript, primes } = name_parts(name);
    let letter = stem.parse::<char>().ok();
    let letter = letter.and_then(|letter| if letter.is_ascii_alphabetic() { Some(stem) } else { in_math(letter) });
    let stem = letter.map_or_else(|| format!(r"\textit{{{}}}", text(stem)), str::to_owned);
    let index = |mark, index: String| if index.is_empty() { index } else { format!("{mark}{{{index}}}") };
    stem + &index('_', subscript) + &"'".repeat(primes) + &index('^', superscript)
}

/// A game, a sequent or a term as a .cgp file spells it, for math mode. It may be any part of one.
pub fn formula(source: &str) -> String {
    // An empty group gives a sign at either end its usual space.
    let padding = |is_spaced| if is_spaced { "{}" } else { "" };
    let (mut out, mut follows_name) = (padding(source.starts_with(' ')).to_owned(), false);
    for piece in pieces(source) {
        let written = match piece {
            Piece::Name(word) if follows_name => format!(r"\ {}", name(word)),
            Piece::Name(word) => name(word),
            Piece::Quoted(board) => verbatim(board),
            Piece::Symbol(';') => r"\mathbin{;}".to_owned(),
            Piece::Symbol(
                plain @ ('0'..='9' | ' ' | '<' | '>' | '+' | '/' | ',' | '.' | ':' | '=' | '(' | ')' | '[' | ']'),
            ) => plain.to_string(),
            Piece::Symbol(other) => {
                in_math(other).map_or_else(|| format!(r"\mbox{{{}}}", text(&other.to_string())), str::to_owned)
            }
        };
        // A command must not run into a letter.
        let is_letter = |character: char| character.is_ascii_alphabetic();
        if out.ends_with(is_letter) && written.starts_with(is_letter) {
            out.push(' ');
        }
        out += &written;
        follows_name = matches!(piece, Piece::Name(_)) || follows_name && matches!(piece, Piece::Symbol(' '));
    }
    // TeX gives a bar no space beside a bracket, and would part a cut's sign from its game.
    let out = out.replace(r"[ \mid", r"[\,\mid").replace(r"\mid ]", r"\mid\,]");
    out.replace(r"\mathbin{;}\langle", r"\;{;}\langle").replace(r"\rangle ", r"\rangle\, ")
        + padding(source.ends_with(' '))
}
