//! Replaces each `auto` in the theorems of a printed file by the proof that it finds.

use std::rc::Rc;

use crate::diagnostics::{Context, Explain, Message, Mistake, name};
use crate::elaborate::{Loader, Program, Replacement};
use crate::engine::Engine;
use crate::environment::{Meaning, Status};
use crate::syntax::{Input, Span};

/// An `auto` in this theorem stays as it is.
struct AutoRemains(Rc<str>);

impl Explain for AutoRemains {
    fn status(&self) -> Status {
        Status::Incomplete
    }

    fn message(&self, _: &Context) -> Message {
        Message::new("E1061", format!("an `auto` in {} cannot be written out", name(&self.0)))
            .label("this is printed with that `auto`")
            .note("no one term was found for all the goals at which it stands")
            .help("beneath `_` or a key, give each shape of option a key of its own, which names all the numbers in it; otherwise write the first step by hand")
    }
}

fn load(engine: &Engine, text: &str) -> Program {
    let mut program = engine.program();
    Loader::new(&mut program, &*engine.files, &[]).file(&Input::text("<output>", text));
    program
}

fn replaced<'a>(text: &str, replacements: impl DoubleEndedIterator<Item = &'a Replacement>) -> String {
    let mut text = text.to_owned();
    for replacement in replacements.rev() {
        text.replace_range(replacement.span.range(), &replacement.text);
    }
    text
}

/// The result has been checked again. `original` gets a mistake for each `auto` that stays.
pub fn expanded(engine: &Engine, original: &mut Program, output: &str, ascii: bool) -> String {
    let printed = load(engine, output);
    let (mut found, mut mistakes) = (Vec::new(), Vec::<Mistake>::new());
    for span in printed.autos_in_theorems().into_iter().filter(|span| Some(span.file) == printed.main_file) {
        match printed.write_out(span, ascii) {
            Ok(Some(replacement)) => found.push(replacement),
            Ok(None) => mistakes.extend(remains(original, &printed, span)),
            Err(error) => {
                mistakes.push(error.at(theorem_at(original, &printed, span).and_then(|theorem| theorem.1)));
                break;
            }
        }
    }
    let checks = |text: &str| load(engine, text).status() <= printed.status();
    let mut text = replaced(output, found.iter());
    if !found.is_empty() && !checks(&text) {
        let mut kept: Vec<&Replacement> = Vec::new();
        for replacement in &found {
            kept.push(replacement);
            if !checks(&replaced(output, kept.iter().copied())) {
                kept.pop();
                mistakes.extend(remains(original, &printed, replacement.span));
            }
        }
        text = replaced(output, kept.into_iter());
    }
    mistakes.dedup_by_key(|mistake| mistake.span);
    original.diagnostics.mistakes.extend(mistakes);
    text
}

fn remains(original: &Program, printed: &Program, span: Span) -> Option<Mistake> {
    theorem_at(original, printed, span).map(|(name, place)| AutoRemains(name).at(place))
}

/// The name of the printed theorem that holds a span, and where the original has that name.
fn theorem_at(original: &Program, printed: &Program, span: Span) -> Option<(Rc<str>, Option<Span>)> {
    let holds = |meaning: &Meaning| matches!(meaning, Meaning::Theorem(theorem) if theorem.span.holds(span));
    let name = &printed.defined().find(|(_, definition)| holds(&definition.meaning))?.1.name;
    let namesake = original.defined().filter(|(_, definition)| definition.name == *name).last();
    Some((name.clone(), namesake.and_then(|(_, definition)| definition.span)))
}
