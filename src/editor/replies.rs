//! Gives a dituple a hole for each of Right's moves that it does not answer, and keeps the rest of its text.

use std::ops::Range;

use indexmap::IndexSet;

use super::Analysis;
use super::actions::MOST_HOLES;
use crate::strategy::Turn;
use crate::syntax::tree::{Key, Reply, TermRef, TermSyntax};
use crate::syntax::{Span, Token, lexemes};
use crate::trusted::game::Player;
use crate::trusted::kernel::Sequent;

/// The replies to Right's moves in one game, or in both.
struct Side {
    owner: Option<Player>,
    replies: Vec<Written>,
    /// The text that the first replies of an empty side replace.
    blank: Range<usize>,
    /// Whether it is a side in parentheses, as in `[(s₁, s₂), (r₁)]`, where no key may stand.
    is_group: bool,
}

struct Written {
    term: Span,
    key: Key,
}

type Edit = (Range<usize>, String);

impl Analysis<'_> {
    /// Ways to complete the dituple, the best first.
    pub(super) fn with_all_replies(&mut self, dituple: TermRef, goal: Sequent) -> Vec<String> {
        let games = self.program.kernel.games();
        let is_small = Turn::count_of_right(games, goal).is_ok_and(|count| count <= MOST_HOLES);
        let turns = is_small.then(|| Turn::all(games, goal).ok()).flatten();
        let Some((span, readings)) = self.readings(dituple) else { return Vec::new() };
        let mut texts = Vec::new();
        for (sides, turns) in readings.iter().flat_map(|sides| [(sides, turns.as_deref()), (sides, None)]) {
            let edits: Vec<Edit> = sides.iter().flat_map(|side| self.complete(side, span, goal, turns)).collect();
            let (mut text, start) = (self.program.sources.text(span).to_owned(), span.range().start);
            edits.iter().rev().for_each(|(at, new)| text.replace_range(at.start - start..at.end - start, new));
            texts.push(text);
        }
        texts.dedup();
        texts
    }

    /// The dituple's span, and each way to read its replies as sides.
    fn readings(&self, dituple: TermRef) -> Option<(Span, Vec<Vec<Side>>)> {
        let tree = self.outline.main()?.1;
        let TermSyntax::Dituple { replies, split } = &tree[dituple].syntax else { return None };
        let span = self.own(tree[dituple].span);
        let side = |owner, replies: &[Reply], blank| {
            let written = |reply: &Reply| Written { term: self.own(tree[reply.term].span), key: reply.key };
            Side { owner, replies: replies.iter().map(written).collect(), blank, is_group: false }
        };
        let [first, last] = self.blanks(span)?;
        if let Some((left, right)) = split.map(|split| replies.split_at(split as usize)) {
            return Some((
                span,
                vec![vec![side(Some(Player::Left), left, first), side(Some(Player::Right), right, last)]],
            ));
        }
        let group = |(reply, owner): (&Reply, Player)| {
            let TermSyntax::Group(items) = &tree[reply.term].syntax else { return None };
            let items: Vec<Reply> = items.iter().map(|&term| Reply { key: Key::Next, term }).collect();
            let inside = tree[reply.term].span.range().start + 1;
            Some(Side { is_group: true, ..side(Some(owner), &items, inside..inside) })
        };
        let groups = replies.iter().zip(Player::BOTH).map(group).collect::<Option<_>>().filter(|_| replies.len() == 2);
        Some((span, groups.into_iter().chain([vec![side(None, replies, first)]]).collect()))
    }

    /// The places for replies after the opening bracket and before the closing one, with any `.` or `∅` there.
    fn blanks(&self, dituple: Span) -> Option<[Range<usize>; 2]> {
        let mut tokens = lexemes(self.program.sources.text(dituple));
        tokens.retain(|lexeme| lexeme.token.is_some());
        let blank = |place: usize, before: usize| {
            let is_sign = matches!(tokens.get(place)?.token, Some(Token::Dot | Token::Empty));
            let end = tokens[before].range.end;
            Some(dituple.slice(if is_sign { tokens[place].range.clone() } else { end..end }).range())
        };
        let last = tokens.len().checked_sub(2)?;
        Some([blank(1, 0)?, blank(last, last)?])
    }

    /// The insertions for one side, in order: a reply for each of `turns` that has none, or without them one `_ => ?`.
    fn complete(&mut self, side: &Side, dituple: Span, goal: Sequent, turns: Option<&[(Turn, Sequent)]>) -> Vec<Edit> {
        let is_own = |owner| side.owner.is_none_or(|own| own == owner);
        let answered: Vec<Vec<Sequent>> = side.replies.iter().map(|reply| self.goals_at(reply.term)).collect();
        let keys = side.owner.filter(|_| !side.is_group).and_then(|owner| {
            self.wording().with_keys_at(dituple, |keys| keys.of_replies(goal.right_moves_in(owner), owner)).ok()?
        });
        let is_keyed = side.replies.iter().any(|reply| !matches!(reply.key, Key::Next));
        let mut edits = Vec::new();
        let mut appended = Vec::new();
        match turns.map(|turns| turns.iter().filter(|(turn, _)| is_own(turn.owner)).collect::<Vec<_>>()) {
            _ if side.replies.iter().any(|reply| matches!(reply.key, Key::Rest(_))) => {}
            None => {
                let games = self.program.kernel.games();
                let moves = Player::BOTH.into_iter().filter(|&owner| is_own(owner));
                let moves = moves.filter_map(|owner| games.option_count(goal.right_moves_in(owner), owner).ok());
                let is_short = moves.fold(0, u64::saturating_add) > answered.concat().len() as u64;
                appended.extend(is_short.then(|| "_ => ?".to_owned()));
            }
            // New replies go by form, unless this side has some in order already.
            Some(turns) if is_keyed || side.replies.is_empty() && keys.is_some() => {
                let (answered, wording) = (answered.concat(), self.wording());
                let key_of = |turn: &Turn| match &keys {
                    Some(keys) => keys[turn.index as usize].clone().into_text(),
                    None => Some(wording.game(turn.to)),
                };
                let missing = turns.iter().filter(|(_, after)| !answered.contains(after));
                let keys: IndexSet<String> = missing.filter_map(|(turn, _)| key_of(turn)).collect();
                appended.extend(keys.iter().map(|key| format!("<{key}> => ?")));
            }
            Some(turns) => {
                // Each reply stays with the move that the checker took it to answer.
                let (mut next, mut spare) = (0, turns.len().saturating_sub(side.replies.len()));
                for (reply, goals) in side.replies.iter().zip(&answered) {
                    let mut candidates = turns.iter().skip(next).take(spare + 1);
                    let skipped = candidates.position(|(_, after)| goals.contains(after)).unwrap_or(0);
                    let start = reply.term.range().start;
                    edits.push((start..start, "?, ".repeat(skipped)));
                    (next, spare) = (next + skipped + 1, spare - skipped);
                }
                appended.resize(spare, "?".to_owned());
            }
        }
        edits.extend((!appended.is_empty()).then(|| match side.replies.last().map(|last| last.term.range().end) {
            Some(end) => (end..end, format!(", {}", appended.join(", "))),
            None => {
                (side.blank.clone(), format!("{}{}", if side.blank.is_empty() { " " } else { "" }, appended.join(", ")))
            }
        }));
        edits
    }
}
