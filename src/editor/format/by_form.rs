//! Rewrites a file's moves and replies to go by form, and leaves the rest of its text alone.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Spelling;
use crate::check::Finding;
use crate::diagnostics::{Problem, Wording};
use crate::elaborate::Program;
use crate::engine::Engine;
use crate::environment::{Annotation, Status};
use crate::print::ReplyKey;
use crate::syntax::tree::{Key, Reply, TermRef, TermSyntax, Tree};
use crate::syntax::{Input, Span};
use crate::trusted::game::{GameError, Player};
use crate::trusted::kernel::{Judgment, Sequent, Term};

type Edit = (Range<usize>, String);

/// The text of `input`, whose syntax is `tree`, with a key wherever one reads back as the same move.
pub fn with_keys(engine: &Engine, input: &Input, tree: &Tree, spelling: Spelling) -> Finding<String> {
    let mut program = load(engine, input);
    let Some(file) = program.main_file.filter(|_| program.status() == Status::Valid) else {
        return engine.conclude(program, None);
    };
    let old = program.sources.get(file).text.clone();
    let ascii = spelling == Spelling::Ascii || spelling == Spelling::AsWritten && !old.contains(['σ', 'π']);
    let edits = Rewriter::new(&program, tree, ascii).edits();
    let edits = match edits {
        Ok(edits) => edits,
        Err(error) => {
            program.diagnostics.mistakes.push(Problem::from(error).at(None));
            return engine.conclude(program, None);
        }
    };
    let new = edited(&old, edits);

    let again = load(engine, &Input::text(&input.path, new.as_str()));
    match again.status() {
        Status::Valid if steps(&again) == steps(&program) => Finding::of(new),
        // Reading keys is more work than reading indices, so it may reach a limit.
        Status::Incomplete => engine.conclude(again, None),
        _ => Finding { status: Status::Error, result: None, diagnostics: Vec::new() },
    }
}

fn load(engine: &Engine, input: &Input) -> Program {
    let mut program = engine.program();
    program.options.keeps_annotations = true;
    let mut program = engine.load_into(program, input);
    program.diagnostics.overlook_holes();
    program
}

/// Each term of the main file, at each goal that it is checked at, in the order of checking.
fn judgments(program: &Program) -> impl Iterator<Item = (Span, Judgment)> {
    program.annotations.iter().filter_map(|&(span, annotation)| match annotation {
        Annotation::Term(term, goal) if Some(span.file) == program.main_file => Some((span, (term, goal))),
        _ => None,
    })
}

/// The strategies as the checker has read them, without their games: each subterm's move, and its number of subterms.
fn steps(program: &Program) -> Vec<(Option<(Player, u64)>, usize)> {
    let step = |(_, (term, _))| match *program.kernel.terms().get(term) {
        Term::Move { owner, index, .. } => (Some((owner, index)), 1),
        ref node => (None, node.subterms().len()),
    };
    judgments(program).map(step).collect()
}

fn edited(text: &str, mut edits: Vec<Edit>) -> String {
    // A reply's key goes before the new head of its move, which starts at the same place.
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let mut result = String::new();
    let mut copied = 0;
    for (range, replacement) in edits {
        result.extend([&text[copied..range.start], &replacement]);
        copied = range.end;
    }
    result + &text[copied..]
}

struct Rewriter<'a> {
    tree: &'a Tree,
    wording: Wording<'a>,
    /// By the place of their text. A reply that answers several moves has several.
    judgments: FxHashMap<Range<usize>, Vec<(Span, Judgment)>>,
}

impl<'a> Rewriter<'a> {
    fn new(program: &'a Program, tree: &'a Tree, ascii: bool) -> Self {
        let mut by_place: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (span, judgment) in judgments(program) {
            by_place.entry(span.range()).or_default().push((span, judgment));
        }
        Rewriter { tree, wording: program.wording(ascii), judgments: by_place }
    }

    fn edits(&self) -> Result<Vec<Edit>, GameError> {
        let mut edits = Vec::new();
        let terms = self.tree.statements.iter().flat_map(|statement| statement.extent.terms.clone());
        for node in terms.map(|number| &self.tree[TermRef(number)]) {
            let Some(judgments) = self.judgments.get(&node.span.range()) else { continue };
            match node.syntax {
                TermSyntax::Move { sigma, head, form: None, .. } => {
                    if let Some(key) = agreed(judgments, |span, judgment| self.move_key(span, judgment))? {
                        let heads = if self.wording.notation.ascii { ["sigma", "pi"] } else { ["σ", "π"] };
                        edits.push((head.range(), format!("{}<{key}>", if sigma { heads[0] } else { heads[1] })));
                    }
                }
                // Without a bar, a key would answer the moves in both games.
                TermSyntax::Dituple { ref replies, split: Some(split) } => {
                    let (left, right) = replies.split_at(split as usize);
                    for (owner, side) in [(Player::Left, left), (Player::Right, right)] {
                        let keys = agreed(judgments, |span, (_, goal)| self.reply_keys(span, goal, owner, side))?;
                        for (reply, key) in side.iter().zip(keys.unwrap_or_default()) {
                            let start = self.tree[reply.term].span.range().start;
                            edits.push((start..start, format!("<{key}> => ")));
                        }
                    }
                }
                _ => {}
            }
        }
        Ok(edits)
    }

    fn move_key(&self, span: Span, (term, goal): Judgment) -> Result<Option<String>, GameError> {
        let Term::Move { owner, index, .. } = *self.wording.env.kernel.terms().get(term) else { return Ok(None) };
        self.wording.with_keys_at(span, |keys| keys.of_move(goal.left_moves_in(owner), owner, index))
    }

    /// Equal options have one key between them, but a reply each, and no reply is ever dropped. So they stay in order.
    fn reply_keys(
        &self,
        span: Span,
        goal: Sequent,
        owner: Player,
        side: &[Reply],
    ) -> Result<Option<Vec<String>>, GameError> {
        if !side.iter().all(|reply| matches!(reply.key, Key::Next)) {
            return Ok(None);
        }
        let keys = self.wording.with_keys_at(span, |keys| keys.of_replies(goal.right_moves_in(owner), owner))?;
        Ok(keys.and_then(|keys| keys.into_iter().map(ReplyKey::into_text).collect()))
    }
}

/// What `keys_at` gives, if that is the same for every judgment.
fn agreed<T: PartialEq>(
    judgments: &[(Span, Judgment)],
    keys_at: impl Fn(Span, Judgment) -> Result<Option<T>, GameError>,
) -> Result<Option<T>, GameError> {
    let mut agreed = None;
    for &(span, judgment) in judgments {
        let keys = keys_at(span, judgment)?;
        if keys.is_none() || agreed.is_some() && agreed != keys {
            return Ok(None);
        }
        agreed = keys;
    }
    Ok(agreed)
}
