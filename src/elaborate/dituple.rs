//! Matches a dituple's replies to Right's moves, however the dituple is written.

use super::errors::{MoveNameError, TermError, TermShape};
use super::terms::{Plan, Stop, Task, TermElaborator};
use crate::diagnostics::{Problem, Step};
use crate::rulesets::moves_named;
use crate::strategy::Turn;
use crate::syntax::Span;
use crate::syntax::tree::{GameRef, Key, Reply, TermRef, TermSyntax};
use crate::trusted::game::{GameId, Player};
use crate::trusted::kernel::{Sequent, Term, rules};

/// How many unanswered moves a message lists.
const MISSING_SHOWN: usize = 4;

/// Up to this many moves, a dituple with too few or too many replies has each tried against each move.
const MOST_TRIED: u64 = 24;

/// Some of a dituple's replies, and the moves that they are for: those on one side, or on both.
#[derive(Clone, Copy)]
struct Part<'a> {
    replies: &'a [Reply],
    side: Option<Player>,
    /// Right's moves are numbered from 0, first in the source and then in the target.
    first_move: u64,
    move_count: u64,
}

/// The dituple being elaborated, and what is found out about it.
struct Matching<'a> {
    task: Task,
    moves: [u64; 2],
    children: &'a mut Vec<Task>,
    missing: Vec<u64>,
    missing_count: u64,
    failed: bool,
}

impl Matching<'_> {
    fn unanswered(&mut self, moves: std::ops::Range<u64>) {
        self.missing_count += moves.end - moves.start;
        self.missing.extend(moves.take(MISSING_SHOWN - self.missing.len()));
    }
}

/// The numbers of Right's moves that a key answers, or why there are none.
enum KeyedMoves {
    Some(Vec<u64>),
    None(Problem),
}

fn in_order(terms: &[TermRef]) -> Vec<Reply> {
    terms.iter().map(|&term| Reply { key: Key::Next, term }).collect()
}

fn is_positional(replies: &[Reply]) -> bool {
    replies.iter().all(|reply| matches!(reply.key, Key::Next))
}

impl TermElaborator<'_, '_> {
    pub fn dituple(
        &mut self,
        task: Task,
        replies: &[Reply],
        split: Option<u32>,
        children: &mut Vec<Task>,
    ) -> Result<Plan, Stop> {
        let (goal, span) = (task.goal, self.node(task.term).span);
        if let Err(error) = rules::moves_second(self.games(), goal) {
            return self.fail_with(error, TermShape::Dituple, task);
        }
        let games = self.games();
        let moves = [games.option_count(goal.source, Player::Left)?, games.option_count(goal.target, Player::Right)?];
        let total = Turn::count_of_right(games, goal)?;
        let groups = if split.is_none() { self.groups(replies, moves) } else { None };
        let sides = match (&groups, split) {
            (Some([left, right]), _) => Some([&left[..], &right[..]]),
            (None, split) => split.map(|split| replies.split_at(split as usize).into()),
        };
        let mut matching = Matching { task, moves, children, missing: Vec::new(), missing_count: 0, failed: false };
        let mut written = replies.len();
        if let Some(sides @ [left, right]) = sides {
            written = left.len() + right.len();
            if sides.into_iter().all(is_positional) && written as u64 == total && left.len() as u64 != moves[0] {
                return self.fail(span, TermError::RepliesOnWrongSide { moves, replies: sides.map(<[_]>::len) }, goal);
            }
            for (owner, first_move) in [(Player::Left, 0), (Player::Right, moves[0])] {
                let (replies, move_count) = (sides[owner as usize], moves[owner as usize]);
                self.part(&mut matching, Part { replies, side: Some(owner), first_move, move_count })?;
            }
        } else {
            self.part(&mut matching, Part { replies, side: None, first_move: 0, move_count: total })?;
        }
        if matching.missing_count > 0 {
            let first = matching.missing.iter().map(|&number| Ok(self.turn(&matching, number)?.0));
            let (first, count) = (first.collect::<Result<_, Stop>>()?, matching.missing_count);
            return self.fail(span, TermError::MissingReplies { first, count, moves: total, replies: written }, goal);
        }
        Ok(if matching.failed {
            Plan::Fail
        } else {
            Plan::Node(Term::Dituple { split: moves[0] as u32, replies: [].into() })
        })
    }

    /// The two sides of `[(s₁, s₂), (r₁)]`. Two plain parentheses are sides only if one move on each is what fits.
    fn groups(&self, replies: &[Reply], moves: [u64; 2]) -> Option<[Vec<Reply>; 2]> {
        let group = |reply: &Reply| match (&self.node(reply.term).syntax, reply.key) {
            (TermSyntax::Group(items), Key::Next) => Some(in_order(items)),
            (TermSyntax::Stated { .. }, Key::Next) => Some(vec![*reply]),
            _ => None,
        };
        let [first, second] = replies else { return None };
        let groups = [group(first)?, group(second)?];
        (groups.iter().any(|group| group.len() != 1) || moves == [1, 1]).then_some(groups)
    }

    /// Right's move with this number, and what the reply to it must prove.
    fn turn(&mut self, matching: &Matching, number: u64) -> Result<(Turn, Sequent), Stop> {
        Ok(Turn::of_right(self.games(), matching.task.goal, number)?.expect("the move was counted"))
    }

    fn answer(&mut self, matching: &mut Matching, number: u64, reply: Reply) -> Result<(), Stop> {
        let (turn, goal) = self.turn(matching, number)?;
        if matches!(reply.key, Key::Next) && self.is_list_element(turn.to) {
            return self.reject(matching, self.node(reply.term).span, TermError::NumberedPastList.into());
        }
        let mut task = self.child(reply.term, goal, Some(Step::Turn(turn)));
        task.shared = !matches!(reply.key, Key::Next);
        matching.children.push(task);
        Ok(())
    }

    fn reject(&mut self, matching: &mut Matching, span: Span, problem: Problem) -> Result<(), Stop> {
        matching.failed = true;
        self.fail(span, problem, matching.task.goal).map(drop)
    }

    fn part(&mut self, matching: &mut Matching, part: Part) -> Result<(), Stop> {
        if !is_positional(part.replies) {
            self.by_form(matching, part)
        } else if part.replies.len() as u64 == part.move_count {
            (part.first_move..).zip(part.replies).try_for_each(|(number, &reply)| self.answer(matching, number, reply))
        } else {
            self.miscounted(matching, part)
        }
    }

    /// Finds which move was skipped, or which reply is spare, by trying the replies in order.
    fn miscounted(&mut self, matching: &mut Matching, part: Part) -> Result<(), Stop> {
        if self.on_trial {
            return Err(Stop::TrialFailed);
        }
        let (moves, replies) = (part.move_count, part.replies.len() as u64);
        let (fewer, more) = (moves.min(replies), moves.max(replies));
        // Each of the fewer is paired with one of the more: the next that fits, or else simply the next.
        let (mut next, mut spare) = (0, Vec::new());
        for one in (0..fewer).filter(|_| more <= MOST_TRIED) {
            let pair = |other: u64| if replies < moves { (other, one) } else { (one, other) };
            let (mut chosen, mut fits_any) = (next, false);
            for other in (next..=more - (fewer - one)).chain(0..more) {
                let (number, reply) = pair(other);
                let goal = self.turn(matching, part.first_move + number)?.1;
                if self.fits(part.replies[reply as usize].term, goal)? {
                    fits_any = true;
                    chosen = if (next..=more - (fewer - one)).contains(&other) { other } else { next };
                    break;
                }
            }
            let (number, reply) = pair(chosen);
            let goal = self.turn(matching, part.first_move + number)?.1;
            // A reply that fits only elsewhere is misplaced by the miscount, and is no mistake of its own.
            if !fits_any || self.fits(part.replies[reply as usize].term, goal)? {
                self.answer(matching, part.first_move + number, part.replies[reply as usize])?;
            }
            spare.push(next..chosen);
            next = chosen + 1;
        }
        spare.push(next.max(fewer)..more);
        if replies < moves {
            for gap in spare {
                matching.unanswered(part.first_move + gap.start..part.first_move + gap.end);
            }
            return Ok(());
        }
        let extra = spare.into_iter().flatten().next().unwrap_or(fewer);
        let problem = TermError::ExtraReplies { moves, replies: part.replies.len(), side: part.side };
        self.reject(matching, self.node(part.replies[extra as usize].term).span, problem.into())
    }

    /// The moves that a key answers. Right has `before_bar` moves in the source.
    fn moves_of_key(&mut self, key: GameRef, among: &[(GameId, Player)], before_bar: u64) -> Result<KeyedMoves, Stop> {
        let name = self.elaborator.move_name(key);
        let form = if name.is_none() { self.elaborator.game(key) } else { None };
        let mut numbers = Vec::new();
        for &(game, owner) in among {
            let games = self.elaborator.program.kernel.games();
            let indices = match form {
                Some(form) => self.inference.forms.all(games, game, owner, form)?,
                None => moves_named(games, game, owner, name.expect("a dituple with a bad key is broken"))?,
            };
            let offset = if owner == Player::Right { before_bar } else { 0 };
            numbers.extend(indices.into_iter().map(|index| offset + index));
        }
        let (among, mover) = (among.to_vec(), Player::Right);
        Ok(match form {
            _ if !numbers.is_empty() => KeyedMoves::Some(numbers),
            Some(form) => KeyedMoves::None(TermError::NoOptionOfForm { form, among, mover }.into()),
            None => KeyedMoves::None(MoveNameError::Unknown { among, mover }.into()),
        })
    }

    /// Replies with keys, perhaps after some in order.
    fn by_form(&mut self, matching: &mut Matching, part: Part) -> Result<(), Stop> {
        let goal = matching.task.goal;
        let owners = Player::BOTH.into_iter().filter(|&owner| part.side.is_none_or(|side| side == owner));
        let among: Vec<_> = owners.map(|owner| (goal.right_moves_in(owner), owner)).collect();
        for &(game, owner) in &among {
            // Refuses a side that is too wide, before anything is allocated for it.
            self.games().options(game, owner)?;
        }
        let mut chosen: Vec<Option<(Reply, Span)>> = vec![None; part.move_count as usize];
        let (mut rest, mut misdirected) = (None, false);
        let in_order = part.replies.iter().take_while(|reply| matches!(reply.key, Key::Next)).count();
        for (place, &reply) in part.replies.iter().enumerate() {
            let mut span = self.node(reply.term).span;
            let problem: Option<Problem> = match reply.key {
                Key::Next if place >= in_order => Some(TermError::PositionalAfterKeyed.into()),
                Key::Next if place < chosen.len() => {
                    chosen[place] = Some((reply, span));
                    None
                }
                Key::Next => {
                    Some(TermError::ExtraReplies { moves: part.move_count, replies: in_order, side: part.side }.into())
                }
                Key::Rest(wildcard) => {
                    span = wildcard;
                    rest.replace((reply, span)).map(|(_, first)| TermError::AnsweredTwice { first }.into())
                }
                Key::Form(written) => {
                    span = self.elaborator.tree[written].span;
                    match self.moves_of_key(written, &among, matching.moves[0])? {
                        KeyedMoves::None(problem) => Some(problem),
                        KeyedMoves::Some(numbers) => {
                            let firsts = numbers.into_iter().map(|number| {
                                chosen[(number - part.first_move) as usize].get_or_insert((reply, span)).1
                            });
                            let earlier: Vec<Span> = firsts.filter(|&first| first != span).collect();
                            earlier.first().map(|&first| TermError::AnsweredTwice { first }.into())
                        }
                    }
                }
            };
            if let Some(problem) = problem {
                misdirected = true;
                self.reject(matching, span, problem)?;
            }
        }
        if let Some((_, wildcard)) = rest.filter(|_| !self.on_trial) {
            *self.wildcards.entry(wildcard).or_default() |= chosen.iter().any(Option::is_none);
        }
        // A misdirected reply was meant for one of the moves left over, so those are not a second mistake.
        for (number, chosen) in (part.first_move..).zip(chosen) {
            match chosen.or(rest.filter(|_| !misdirected)) {
                Some((reply, _)) => self.answer(matching, number, reply)?,
                None if misdirected => {}
                None => matching.unanswered(number..number + 1),
            }
        }
        Ok(())
    }
}
