//! Copies `number`, `family` and `theorem` statements as they stand, and finds what they need.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Entry, Names, Printer};
use crate::environment::{DefId, Environment, Meaning, Referent, whole_name};
use crate::print::notation::Notation;
use crate::syntax::{Content, FileId, Span, Spelling, lexemes, lexemes_as_parsed, normalized, parse};
use crate::text::Full;

/// By the statement, and the name as it is written.
pub type Binders = FxHashMap<(DefId, String), Rc<str>>;

/// The definitions that a copied statement names, and those that its `auto` has used.
pub fn named_by(env: &Environment, id: DefId) -> impl Iterator<Item = DefId> {
    let used = if let Meaning::Theorem(theorem) = &env[id].meaning { &theorem.uses[..] } else { &[] };
    env.verbatim.get(&id).into_iter().flat_map(|verbatim| verbatim.definitions()).chain(used.iter().copied())
}

/// These proofs and theorems, with all those that the theorems name, in the order of printing. A proof with two parts is
/// there as its parts.
pub fn needed_with_theorems(env: &Environment, selected: &[DefId]) -> Vec<DefId> {
    let mut needed: IndexSet<DefId, FxBuildHasher> = selected.iter().copied().collect();
    let mut pending: Vec<DefId> = selected.iter().flat_map(|&id| named_by(env, id)).collect();
    while let Some(id) = pending.pop() {
        match &env[id].meaning {
            Meaning::Parts(parts) => needed.extend(parts),
            meaning if meaning.is_game_or_number() || env.is_assumption(id) => {}
            Meaning::Proof(proof) if proof.statement.relation.has_two_parts() => {
                let first = id.0 - proof.statement.part as u32;
                needed.extend([first, first + 1].map(DefId));
            }
            _ if needed.insert(id) => pending.extend(named_by(env, id)),
            _ => {}
        }
    }
    if needed.len() > selected.len() {
        needed.sort_by_key(|&id| printing_order(env, id));
    }
    needed.into_iter().collect()
}

/// The library's statements go first, where no name of the user's can hide a built-in one from them.
fn printing_order(env: &Environment, id: DefId) -> (bool, DefId) {
    (!env.is_from_library(id), id)
}

fn ids_by_place(env: &Environment) -> FxHashMap<Span, DefId> {
    env.defined().filter_map(|(id, definition)| Some((definition.span?, id))).collect()
}

/// A new name for each bound name of a copied statement that would be a definition's in the printed file.
pub fn renamed_binders(
    env: &Environment,
    entries: &[Entry],
    printed: &[DefId],
    (notation, names): (&Notation, &mut Names),
) -> Binders {
    let mut renamed = Binders::default();
    if printed.iter().all(|id| !env.verbatim.contains_key(id)) {
        return renamed;
    }
    let ids = ids_by_place(env);
    let proofs = entries.iter().filter_map(|entry| ids.get(&entry.span?).copied());
    let assumptions = env.presentation.assumptions.iter().map(|assumption| assumption.definition);
    let all = printed.iter().copied().chain(proofs).chain(assumptions);
    let defined: FxHashMap<&str, DefId> = all.map(|id| (whole_name(notation.name_of(env, id)), id)).collect();
    let place = |id: DefId| match &env[id].meaning {
        meaning if meaning.is_game_or_number() => (0, (false, id)),
        _ => (if env.is_assumption(id) { 1 } else { 2 }, printing_order(env, id)),
    };
    for &id in printed.iter().filter(|&&id| !notation.can_define(env, id)) {
        let sees = |&other: &DefId| {
            use Meaning::{Family, Theorem};
            let kinds = (&env[id].meaning, &env[other].meaning);
            place(other) < place(id) || matches!(kinds, (Family(_), Family(_)) | (Theorem(_), Theorem(_)))
        };
        for &(span, referent) in env.verbatim.get(&id).into_iter().flat_map(|verbatim| &verbatim.names) {
            let name = normalized(env.sources.text(span));
            if referent == Referent::Bound && defined.get(&*name).is_some_and(sees) {
                renamed.entry((id, name.to_string())).or_insert_with(|| names.fresh(&name));
            }
        }
    }
    renamed
}

/// For each entry the theorems to print just before it, and then those that come after the last.
pub fn place_theorems(env: &Environment, theorems: &[DefId], entries: &[Entry]) -> Vec<Vec<DefId>> {
    let mut places = vec![Vec::new(); entries.len() + 1];
    if theorems.is_empty() {
        return places;
    }
    let ids = ids_by_place(env);
    let order = |entry: &Entry| Some(printing_order(env, *ids.get(&entry.span?)?));
    let mut theorems = theorems.to_vec();
    theorems.sort_by_key(|&id| printing_order(env, id));
    let mut place = 0;
    for theorem in theorems {
        // A helper that has been given a statement stays with the proof after it.
        while entries[place..].iter().find_map(order).is_some_and(|next| next < printing_order(env, theorem)) {
            place += 1;
        }
        places[place].push(theorem);
    }
    places
}

impl Printer<'_> {
    /// Keeps the statement's layout, and leaves out its comments.
    pub(super) fn verbatim(&mut self, id: DefId) -> Result<(), Full> {
        let Some(verbatim) = self.env.verbatim.get(&id) else { return Ok(()) };
        let (start, source) = (self.out.len(), &self.env.sources.get(verbatim.span.file).text);
        let mut text = String::new();
        let mut copied = verbatim.span.range().start;
        for &(span, referent) in &verbatim.names {
            let name = normalized(&source[span.range()]);
            let renamed = match referent {
                Referent::Definition(id) => self.notation.renamed.get(&id),
                Referent::Bound => self.binders.get(&(id, name.into_owned())),
                Referent::BuiltIn | Referent::Parameter => None,
            };
            if let Some(renamed) = renamed {
                text.extend([&source[copied..span.range().start], renamed]);
                copied = span.range().end;
            }
        }
        text.push_str(&source[copied..verbatim.span.range().end]);
        respell(&mut self.out, (verbatim.span.file, &text), self.style.ascii);
        self.finish(start)
    }
}

fn respell(out: &mut String, (file, text): (FileId, &str), ascii: bool) {
    // Only the parser knows which dots are products.
    let (lexemes, spelling) = match ascii {
        true => (lexemes_as_parsed(text, &parse(file, text, Content::Statements).0), Spelling::Ascii),
        false => (lexemes(text), Spelling::AsWritten),
    };
    let is_in_word = |character: char| character.is_alphanumeric() || matches!(character, '_' | '\'');
    let (mut end, mut was_changed) = (0, false);
    for lexeme in lexemes.into_iter().filter(|lexeme| lexeme.token.is_some()) {
        let (gap, written) = (&text[end..lexeme.range.start], &text[lexeme.range.clone()]);
        let word = spelling.of(lexeme.token, written);
        let is_changed = word != written;
        let (line_break, spaces) = gap.rsplit_once('\n').map_or(("", gap), |(_, indent)| ("\n", indent));
        out.push_str(line_break);
        out.extend(spaces.chars().map(|space| if space == '\t' { space } else { ' ' }));
        // `μX` is two words.
        if (is_changed || was_changed) && out.ends_with(is_in_word) && word.starts_with(is_in_word) {
            out.push(' ');
        }
        out.push_str(&word);
        (end, was_changed) = (lexeme.range.end, is_changed);
    }
}
