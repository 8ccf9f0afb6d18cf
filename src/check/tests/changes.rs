//! Changes one token of a theorem, a family or a number. Whatever is still accepted must hold at small arguments.
//!
//! `CGTPROOF_CHANGES=20000 cargo test --lib one_token -- --nocapture` makes more changes, and in more costly files.

use std::ops::Range;

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::instances::{Effort, Tally, try_all};
use super::{Source, sources};
use crate::diagnostics::InternalError;
use crate::engine::Engine;
use crate::environment::Status;
use crate::syntax::tree::StatementSyntax;
use crate::syntax::{Content, Span, SyntaxErrorKind, lexemes, parse};
use crate::trusted::budget::{Limits, Resource};

const CHANGES: usize = 300;

/// The most steps that checking a file may take for it to be changed: by default, and when more changes are asked for.
const MOST_STEPS: [u64; 2] = [30_000, 1_000_000];

/// Tokens that may stand for one another, so that most changes get past the parser.
const ALIKE: &[&[&str]] = &[
    &["<", "<=", ">", ">=", "=", "!="],
    &["->", "~>", "=", "<", ">", ">=", "||"],
    &["+", "-", "xor", "div", "mod"],
    &["+", ";"],
    &["-", ""],
    &["and", "or"],
    &["not", ""],
    &["σ", "π"],
    &["sigma", "pi"],
    &["left", "right"],
    &["min", "max"],
    &["unit", "counit", "id"],
    &[",", "|"],
    &["*", "0", "^", "1"],
];

/// A token that may be changed, with its statement and the names there.
struct Token<'a> {
    range: Range<usize>,
    statement: Range<usize>,
    names: Vec<&'a str>,
}

fn is_name(word: &str) -> bool {
    const KEYWORDS: &str = "theorem family number nat if then else for in choose where match with calc by decreasing";
    word.starts_with(char::is_alphabetic) && !KEYWORDS.split(' ').chain(ALIKE.concat()).any(|keyword| keyword == word)
}

/// The tokens of the file's theorems, families and numbers, if it is valid and cheap enough.
fn tokens(source: &Source, most_steps: u64) -> Vec<Token<'_>> {
    let program = Engine::new().load(&source.input());
    let steps = Limits::default().steps - program.kernel.budget().allowance(Resource::Steps).0;
    if program.status() != Status::Valid || steps > most_steps {
        return Vec::new();
    }
    let (tree, _) = parse(program.main_file.unwrap(), &source.text, Content::Statements);
    let (all, mut tokens) = (lexemes(&source.text), Vec::new());
    for statement in &tree.statements {
        use StatementSyntax::{Family, Number, Theorem};
        if matches!(statement.syntax, Theorem(_) | Family(_) | Number(_)) {
            let extent = statement.extent.span.range();
            let own = all.iter().filter(|lexeme| lexeme.token.is_some() && extent.contains(&lexeme.range.start));
            let words = own.clone().map(|lexeme| &source.text[lexeme.range.clone()]);
            let names: Vec<&str> = words.filter(|word| is_name(word)).collect();
            tokens.extend(own.skip(2).map(|lexeme| Token {
                range: lexeme.range.clone(),
                statement: extent.clone(),
                names: names.clone(),
            }));
        }
    }
    tokens
}

/// Something that could stand in the token's place.
fn replacement(rng: &mut Rng, word: &str, names: &[&str]) -> Option<String> {
    let alike_in_length = |name: &&&str| (name.len() == 1) == (word.len() == 1);
    let alike_in_case = |name: &&&str| name.starts_with(char::is_uppercase) == word.starts_with(char::is_uppercase);
    if let Ok(number) = word.parse::<u64>() {
        let variables = names.iter().filter(|name| name.len() == 1).map(|name| name.to_string());
        let numbers = [number + 1, number.saturating_sub(1), 0, 2 * number].map(|number| number.to_string());
        rng.choice(numbers.into_iter().chain(rng.clone().choice(variables.collect::<Vec<_>>())).collect::<Vec<_>>())
    } else if is_name(word) {
        let others = names.iter().filter(alike_in_length).filter(alike_in_case).map(|name| name.to_string());
        let constants = ["0", "1"].into_iter().filter(|_| word.len() == 1).map(str::to_owned);
        rng.choice(others.chain(constants).collect::<Vec<_>>())
    } else {
        let others = ALIKE.iter().filter(|group| group.contains(&word)).flat_map(|group| group.iter());
        rng.choice(others.map(|other| format!(" {other} ").replace(" σ ", "σ").replace(" π ", "π")).collect::<Vec<_>>())
    }
}

#[derive(Debug, Default)]
struct Verdicts {
    not_parsed: usize,
    rejected: usize,
    incomplete: usize,
    valid: usize,
}

#[test]
fn one_token_changes_are_rejected_or_still_hold() {
    let asked = std::env::var("CGTPROOF_CHANGES").ok().map(|count| count.parse::<usize>().unwrap());
    let sources = sources();
    let most_steps = MOST_STEPS[usize::from(asked.is_some())];
    let tokens: Vec<(&Source, Token)> = sources
        .iter()
        .flat_map(|source| tokens(source, most_steps).into_iter().map(move |token| (source, token)))
        .collect();
    let (count, mut rng, mut made) = (asked.unwrap_or(CHANGES), Rng::with_seed(15), FxHashSet::default());
    let (mut verdicts, mut tally, mut failures) = (Verdicts::default(), Tally::default(), Vec::new());
    // There may be fewer changes to make than were asked for.
    for _ in 0..count * 50 {
        let place = rng.usize(..tokens.len());
        let (source, Token { range, statement, names }) = &tokens[place];
        let word = &source.text[range.clone()];
        let Some(new) = replacement(&mut rng, word, names).filter(|new| new.trim() != word) else { continue };
        if made.len() == count || !made.insert((place, new.clone())) {
            continue;
        }
        let mut changed = Source { path: source.path.clone(), text: source.text.clone() };
        changed.text.replace_range(range.clone(), &new);
        let mut program = Engine::new().load(&changed.input());
        let problems = || program.diagnostics.mistakes.iter().map(|mistake| &mistake.problem);
        let is_internal = problems().any(|problem| problem.get::<InternalError>().is_some());
        *match program.status() {
            _ if problems().any(|problem| problem.get::<SyntaxErrorKind>().is_some()) => &mut verdicts.not_parsed,
            Status::Valid => &mut verdicts.valid,
            Status::Incomplete => &mut verdicts.incomplete,
            Status::Rejected | Status::Error => &mut verdicts.rejected,
        } += 1;
        // If the changed statement is refused, all that is still valid is as it was.
        let is_refused = program.diagnostics.mistakes.iter().any(|mistake| {
            let is_inside = |span: Span| {
                Some(span.file) == program.main_file
                    && (statement.start..statement.end + new.len() - word.len()).contains(&span.range().start)
            };
            mistake.problem.status() > Status::Valid && mistake.span.is_some_and(is_inside)
        });
        let effort = Effort { choices: 27, work: 200_000 };
        let tried = if is_refused { Ok(Vec::new()) } else { try_all(&mut program, effort, &mut tally) };
        let first_message = program.take_diagnostics(false).first().map(|diagnostic| diagnostic.message.clone());
        if let Some(reason) = tried.err().or(first_message.filter(|_| is_internal)) {
            let start = changed.text[..range.start].rfind('\n').map_or(0, |end| end + 1);
            let line = changed.text[start..].lines().next().unwrap_or_default();
            failures.push(format!(
                "{}: `{word}` became `{}` in\n{line}\n{reason}\n",
                source.path.display(),
                new.trim()
            ));
        }
    }
    println!("{} changes: {verdicts:?}, {tally:?}", made.len());
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(verdicts.rejected * 2 > made.len() && verdicts.valid > 0, "{verdicts:?}");
}
