//! Braces with several runs of bars, as in `{5 || 1 | -5}`: the longest run splits first.

use super::tree::{GameRef, GameSyntax, Tree};
use super::{Span, SyntaxError, SyntaxErrorKind};

/// Builds the braces at `whole` from the options before the first run of bars, and each run with those after it.
pub fn nest(
    tree: &mut Tree,
    whole: Span,
    first: Vec<GameRef>,
    runs: Vec<(Span, Vec<GameRef>)>,
) -> Result<GameRef, SyntaxError> {
    if runs.is_empty() {
        return Ok(tree.game(whole, GameSyntax::Impartial(first.into())));
    }
    let length = |bars: Span| bars.range().len();
    // A stack of left sides whose right sides are still being read. Their runs of bars get shorter towards the top.
    let mut open: Vec<(Vec<GameRef>, Span)> = Vec::new();
    let mut options = first;
    for (bars, following) in runs {
        while let Some((left, shorter)) = open.pop_if(|(_, earlier)| length(*earlier) < length(bars)) {
            options = vec![implied(tree, left, shorter, options)];
        }
        if let Some(&(_, other)) = open.last().filter(|(_, earlier)| length(*earlier) == length(bars)) {
            return Err(SyntaxError { span: bars, kind: SyntaxErrorKind::TiedBars { other } });
        }
        open.push((options, bars));
        options = following;
    }
    while let Some((left, bars)) = open.pop() {
        options = vec![implied(tree, left, bars, options)];
    }
    tree.games[options[0].0].span = whole;
    Ok(options[0])
}

fn implied(tree: &mut Tree, left: Vec<GameRef>, bars: Span, right: Vec<GameRef>) -> GameRef {
    let span_of = |option: Option<&GameRef>| option.map_or(bars, |&option| tree[option].span);
    let span = span_of(left.first()).to(span_of(right.last()));
    tree.game(span, GameSyntax::Braces([left.into(), right.into()]))
}
