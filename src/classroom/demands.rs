//! What a teacher asks of an answer, in `# grade:` comments.

use super::points::Points;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    NormalFormOf,
    DiffersFrom,
}

#[derive(Clone, Default)]
pub struct Demands {
    pub points: Option<Points>,
    pub allows_auto: bool,
    pub cut_free: bool,
    pub needs_cut: bool,
    pub no_library: bool,
    /// Whether each `=>` of a reduction needs its `by`.
    pub names_rules: bool,
    /// Whether the way to the normal form must be shown.
    pub needs_reduction: bool,
    /// The games that must be cut on, and the proofs that must be used, as they are written.
    pub cut_games: Vec<String>,
    pub used: Vec<String>,
    /// With the teacher's term, as it is written.
    pub comparison: Option<(Comparison, String)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Demand {
    AllowAuto,
    CutFree,
    WithACut,
    NoLibrary,
    NameTheRules,
    OneRuleAStep,
    CutOn,
    Uses,
    Compared(Comparison),
}

/// The words of each demand, and whether something follows them.
const PHRASES: [(&str, Demand, bool); 12] = [
    ("allow auto", Demand::AllowAuto, false),
    ("cut free", Demand::CutFree, false),
    ("with a cut", Demand::WithACut, false),
    ("no library", Demand::NoLibrary, false),
    ("name the rules", Demand::NameTheRules, false),
    ("one rule a step", Demand::OneRuleAStep, false),
    ("with a reduction", Demand::OneRuleAStep, false),
    ("cut on", Demand::CutOn, true),
    ("with a cut on", Demand::CutOn, true),
    ("uses", Demand::Uses, true),
    ("normal form of", Demand::Compared(Comparison::NormalFormOf), true),
    ("differs from", Demand::Compared(Comparison::DiffersFrom), true),
];

const ON_A_PROOF: &str = "`N points`, `allow auto`, `cut-free`, `with a cut`, `cut on GAME`, `uses NAME`, `no library`, \
                          `one rule a step`, `normal form of TERM` and `differs from TERM`";
const ON_A_REDUCTION: &str = "`N points`, `cut-free`, `name the rules` and `one rule a step`";

/// Word processors put these in the place of a space, or add them unseen.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{AD}' | '\u{200B}'..='\u{200D}' | '\u{2060}' | '\u{FEFF}')
}

fn is_gap(character: char) -> bool {
    is_blank(character) || matches!(character, '-' | '\u{2010}'..='\u{2015}' | '−')
}

/// What follows some words, however they are spaced, hyphenated or capitalized.
fn after<'a>(text: &'a str, phrase: &str) -> Option<&'a str> {
    let mut rest = text;
    for word in phrase.split(' ') {
        rest = rest.trim_start_matches(is_gap);
        rest = rest.get(..word.len()).filter(|start| start.eq_ignore_ascii_case(word)).map(|_| &rest[word.len()..])?;
    }
    (!rest.starts_with(char::is_alphanumeric)).then(|| rest.trim_matches(is_blank))
}

/// One demand, with what follows its words.
fn read(text: &str) -> Option<(Demand, &str)> {
    PHRASES.iter().find_map(|&(phrase, demand, takes_more)| {
        after(text, phrase).filter(|rest| rest.is_empty() != takes_more).map(|rest| (demand, rest))
    })
}

/// The number in `3 points`.
fn number_of_points(text: &str) -> Option<&str> {
    let unit = text.trim_start_matches(|character: char| !character.is_alphabetic());
    let is_unit = ["point", "points", "pt", "pts", "mark", "marks"].iter().any(|word| unit.eq_ignore_ascii_case(word));
    (is_unit && unit.len() < text.len()).then(|| text[..text.len() - unit.len()].trim_matches(is_blank))
}

/// The demands of a comment. A comma inside brackets, or inside a term or a number, divides none.
fn pieces(text: &str) -> Vec<&str> {
    let text = text.trim_matches(is_blank);
    let text = text.strip_suffix(['.', '。']).filter(|rest| !rest.ends_with('.')).unwrap_or(text);
    let (mut pieces, mut start, mut depth) = (Vec::new(), 0, 0);
    for (place, character) in text.char_indices() {
        depth += i32::from(matches!(character, '(' | '[' | '{')) - i32::from(matches!(character, ')' | ']' | '}'));
        if depth > 0 || !matches!(character, ',' | '，' | '、' | ';' | '；') {
            continue;
        }
        let (before, rest) = (text[start..place].trim_matches(is_blank), &text[place + character.len_utf8()..]);
        let next = rest.split([',', '，', '、', ';', '；']).next().unwrap_or_default().trim_matches(is_blank);
        let is_in_term = matches!(read(before), Some((Demand::Compared(_), _)))
            && read(next).is_none()
            && number_of_points(next).is_none();
        let is_in_number =
            before.bytes().all(|byte| byte.is_ascii_digit()) && rest.starts_with(|next: char| next.is_ascii_digit());
        if !is_in_term && !is_in_number {
            pieces.push(before);
            start = place + character.len_utf8();
        }
    }
    pieces.push(text[start..].trim_matches(is_blank));
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// The words of the demand that some text nearly is.
fn nearest(text: &str) -> Option<&'static str> {
    let plain: String =
        text.chars().map(|character| if is_gap(character) { ' ' } else { character.to_ascii_lowercase() }).collect();
    let is_near = |&&(phrase, _, takes_more): &&(&str, Demand, bool)| {
        let start: String = plain.chars().take(if takes_more { phrase.len() } else { usize::MAX }).collect();
        strsim::osa_distance(&start, phrase) <= phrase.len() / 4
    };
    PHRASES.iter().find(is_near).map(|&(phrase, ..)| if phrase == "cut free" { "cut-free" } else { phrase })
}

/// Whether some text begins with a demand, or with a slip for one.
pub fn resembles_demands(text: &str) -> bool {
    pieces(text)
        .first()
        .is_some_and(|first| read(first).is_some() || number_of_points(first).is_some() || nearest(first).is_some())
}

/// The demands of a comment that an answer can miss.
pub fn restrictions(text: &str) -> impl Iterator<Item = &str> {
    pieces(text)
        .into_iter()
        .filter(|piece| number_of_points(piece).is_none() && !matches!(read(piece), Some((Demand::AllowAuto, _))))
}

impl Demands {
    /// Reads the demands of one comment. A reduction has fewer.
    pub fn add(&mut self, text: &str, is_reduction: bool) -> Result<(), String> {
        for piece in pieces(text) {
            if let Some(number) = number_of_points(piece) {
                let points =
                    Points::read(number).ok_or(format!("`{number}` is not a number of points, such as 3 or 1.5"))?;
                if self.points.replace(points).is_some() {
                    return Err("this exercise has its points already".to_owned());
                }
                continue;
            }
            let (subject, known) = if is_reduction { ("a reduction", ON_A_REDUCTION) } else { ("a proof", ON_A_PROOF) };
            match (read(piece), is_reduction) {
                (Some((Demand::CutFree, _)), _) => self.cut_free = true,
                (Some((Demand::NameTheRules, _)), true) => self.names_rules = true,
                // Each `=>` of a reduction is one rule in any case, and an answer may add no `=`.
                (Some((Demand::OneRuleAStep, _)), true) => {}
                (Some((Demand::OneRuleAStep, _)), false) => self.needs_reduction = true,
                (Some((Demand::AllowAuto, _)), false) => self.allows_auto = true,
                (Some((Demand::WithACut, _)), false) => self.needs_cut = true,
                (Some((Demand::NoLibrary, _)), false) => self.no_library = true,
                (Some((Demand::CutOn, game)), false) => self.cut_games.push(game.trim_matches('`').to_owned()),
                (Some((Demand::Uses, name)), false) => self.used.push(name.trim_matches('`').to_owned()),
                (Some((Demand::Compared(kind), term)), false) => {
                    self.cut_free |= kind == Comparison::NormalFormOf;
                    if self.comparison.replace((kind, term.trim_matches('`').to_owned())).is_some() {
                        return Err("an exercise can be compared with only one term".to_owned());
                    }
                }
                (Some(_), _) => return Err(format!("`{piece}` is not a demand on {subject}; there are {known}")),
                (None, _) => {
                    return Err(match nearest(piece) {
                        Some(phrase) => {
                            format!("`{piece}` is not a demand; the nearest is `{phrase}`. There are {known}")
                        }
                        None => format!("`{piece}` is not a demand; there are {known}"),
                    });
                }
            }
        }
        Ok(())
    }

    /// Why no answer could meet them all, if none could.
    pub fn conflict(&self) -> Option<&'static str> {
        if self.cut_free && (self.needs_cut || !self.cut_games.is_empty()) {
            Some("no answer can both have a cut and be cut-free")
        } else if self.needs_reduction && !matches!(self.comparison, Some((Comparison::NormalFormOf, _))) {
            Some("`one rule a step` needs `normal form of TERM`, which says where the reduction begins")
        } else {
            None
        }
    }
}
