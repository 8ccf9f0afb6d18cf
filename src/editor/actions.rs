//! Edits that the engine can make for the user. Each is checked before it is offered.

use super::analysis::{is_unsettled, mistakes};
use super::{Analysis, Cursor, touches};
use crate::check::{Hole, Wanted};
use crate::diagnostics::Location;
use crate::elaborate::Replacement;
use crate::environment::Annotation;
use crate::strategy::Turn;
use crate::syntax::tree::{TermRef, TermSyntax};
use crate::syntax::{Input, Span, lexemes};
use crate::text::clipped;
use crate::trusted::game::Player;
use crate::trusted::kernel::{Kind, Sequent, Term, rules};
use crate::tutor::hint::{enclosing, hint};

const LONGEST_TERM: usize = 20_000;
const MOVES_OFFERED: u64 = 6;
const TERM_LEVEL: u8 = 4;
const ANSWER_EACH: &str = "Answer each of Right's moves";
const EACH_PART: &str = "Prove each part by itself";

/// No edit writes more holes than this.
pub(super) const MOST_HOLES: u64 = 256;

/// What an action does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ActionKind {
    /// Puts a winning strategy in a hole, or the next line in a hole of a reduction.
    Fill,
    /// Puts one rule in a hole, with holes for its premises.
    Refine,
    /// Gives a dituple a hole for each reply that it lacks.
    AddReplies,
    /// Replaces a term by its normal form.
    Normalize,
    /// Replaces `auto` in a theorem by the proof that it finds.
    ExpandAuto,
}

/// An edit of the main file. The edited file has been checked, and has no new mistake.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Action {
    /// What it does.
    pub kind: ActionKind,
    /// The same, for a menu.
    pub title: String,
    /// What is replaced.
    pub location: Location,
    /// What replaces it.
    pub text: String,
}

/// An action that is not yet checked.
struct Proposal {
    kind: ActionKind,
    title: String,
    span: Span,
    goal: Sequent,
    /// Ways to write it, the best first.
    texts: Vec<String>,
}

impl Analysis<'_> {
    /// The edits for the hole, the dituple and the term at the cursor.
    pub fn actions(&mut self, cursor: Cursor) -> Vec<Action> {
        let Some(offset) = self.begin_at(cursor) else { return Vec::new() };
        let Some(((_, tree), statement)) = self.outline.main().zip(self.outline.statement_at(offset)) else {
            return Vec::new();
        };
        let whole = self.own(statement.extent.span);
        // A node comes after its children, so the innermost is first.
        let around: Vec<TermRef> =
            statement.extent.terms.clone().map(TermRef).filter(|&term| touches(tree[term].span, offset)).collect();
        let spans: Vec<Span> = around.iter().map(|&term| self.own(tree[term].span)).collect();
        let hole = around.iter().position(|&term| matches!(tree[term].syntax, TermSyntax::Hole));
        let mut proposals = hole.map(|place| self.for_hole(spans[place])).unwrap_or_default();
        let unanswered = around.iter().zip(&spans).find_map(|(&term, &span)| {
            self.unanswered.iter().find(|(at, _)| *at == span).map(|&(_, goal)| (term, span, goal))
        });
        if let Some((term, span, goal)) = unanswered {
            let (title, texts) = ("Add the missing replies".to_owned(), self.with_all_replies(term, goal));
            proposals.push(Proposal { kind: ActionKind::AddReplies, title, span, goal, texts });
        }
        proposals.extend(self.normal_forms(offset));
        let in_theorem = hole.and_then(|place| self.for_hole_in_theorem(spans[place], whole));
        let found = spans.first().and_then(|&span| self.found_in_theorem(span, hole == Some(0), whole));
        let confirmed = proposals.into_iter().filter_map(|proposal| self.confirm(proposal, whole));
        confirmed.chain(found).chain(in_theorem).collect()
    }

    /// The proof that `auto` finds, in place of that word or of a hole.
    fn found_in_theorem(&self, span: Span, is_hole: bool, statement: Span) -> Option<Action> {
        let Replacement { span, text } = self.program.write_out(span, false).ok()??;
        let (kind, title) = match is_hole {
            true => (ActionKind::Fill, "Fill the hole with the proof that `auto` finds"),
            false => (ActionKind::ExpandAuto, "Write out the proof that `auto` finds"),
        };
        let location = self.program.wording(false).locate(span);
        let is_offered = text.len() <= LONGEST_TERM && self.checks(kind, statement, span, &text);
        is_offered.then(|| Action { kind, title: title.to_owned(), location, text })
    }

    fn for_hole_in_theorem(&self, span: Span, statement: Span) -> Option<Action> {
        let (hole, wording) = (self.theorem_holes.iter().find(|hole| hole.span == span)?, self.program.wording(false));
        let text = hole.skeleton(&wording).filter(|text| self.checks(ActionKind::Refine, statement, span, text))?;
        let title = if text.starts_with('[') { ANSWER_EACH } else { EACH_PART };
        Some(Action { kind: ActionKind::Refine, title: title.to_owned(), location: wording.locate(span), text })
    }

    fn for_hole(&mut self, span: Span) -> Vec<Proposal> {
        let goals = self.goals_at(span);
        let Some(&goal) = goals.first() else { return Vec::new() };
        let wanted = self.holes.iter().find(|hole| hole.span == span).map_or(Wanted::Strategy, |hole| hole.wanted);
        let term = hint(self.engine, &mut self.program, Hole { span, goal, wanted }, TERM_LEVEL).ok();
        let term = term.and_then(|hint| hint.term);
        let proposal = |kind, title: &str, texts| Proposal { kind, title: title.to_owned(), span, goal, texts };
        let or_auto = |term| {
            [term].into_iter().chain(self.program.may_offer_auto(Some(span)).then(|| "auto".to_owned())).collect()
        };
        let mut proposals = Vec::new();
        match wanted {
            Wanted::Line(_) => {
                return Vec::from_iter(term.map(|line| proposal(ActionKind::Fill, "Write the next line", vec![line])));
            }
            Wanted::Pair(_) => {
                let title = "Fill the hole with a winning strategy for each part";
                proposals.extend(term.map(|pair| proposal(ActionKind::Fill, title, or_auto(pair))));
                proposals.push(proposal(ActionKind::Refine, EACH_PART, vec!["(?, ?)".to_owned()]));
                return proposals;
            }
            Wanted::Strategy => {}
        }
        if let Some(term) = term {
            let term = if term.contains([';', '+']) && !term.starts_with(['[', 'σ', 'π']) {
                format!("({term})")
            } else {
                term
            };
            let texts = or_auto(term);
            proposals.push(proposal(ActionKind::Fill, "Fill the hole with a winning strategy", texts));
        }
        let steps = if goals.len() == 1 { self.first_steps(span, goal).unwrap_or_default() } else { Vec::new() };
        let refine = |(title, text)| Proposal { kind: ActionKind::Refine, title, span, goal, texts: vec![text] };
        proposals.extend(steps.into_iter().map(refine));
        proposals
    }

    /// The rules that apply to a goal, winning or not, each as a title and a term with holes.
    fn first_steps(&mut self, hole: Span, goal: Sequent) -> Option<Vec<(String, String)>> {
        let wording = self.wording().within(hole);
        let (games, terms) = (wording.env.kernel.games(), wording.env.kernel.terms());
        let new_hole = |sequent| terms.add(Term::Hole { name: "?".into(), sequent }).ok();
        let written = |node| wording.term_by_form((terms.add(node).ok()?, goal), &[], hole, LONGEST_TERM);
        if goal.kind == Kind::Arrow {
            rules::moves_second(games, goal).ok()?;
            let count = |owner| games.option_count(goal.right_moves_in(owner), owner).ok().filter(|&n| n <= MOST_HOLES);
            let (split, _) = (count(Player::Left)?, count(Player::Right)?);
            let turns = Turn::all(games, goal).ok()?;
            let replies = turns.iter().map(|&(_, after)| new_hole(after)).collect::<Option<_>>()?;
            let dituple = written(Term::Dituple { split: split as u32, replies })?;
            return Some(vec![(ANSWER_EACH.to_owned(), dituple)]);
        }
        let mut steps = Vec::new();
        for owner in Player::BOTH {
            for index in 0..MOVES_OFFERED {
                let Some(option) = games.option(goal.left_moves_in(owner), owner, index).ok()? else { break };
                let after = rules::after_left_moves(goal, owner, option);
                let title = wording.turn(Turn::new(Player::Left, owner, index, goal, after));
                steps.push((title, written(Term::Move { owner, index, body: new_hole(after)? })?));
            }
        }
        Some(steps)
    }

    /// For the innermost and the outermost term at `offset` that hold a cut or a combinator.
    fn normal_forms(&mut self, offset: usize) -> Vec<Proposal> {
        let terms = self.program.kernel.terms();
        let reducible = self.annotations.iter().filter_map(|&(span, annotation)| match annotation {
            Annotation::Term(term, goal) if touches(span, offset) && terms.contents(term).operator => {
                Some((span, term, goal))
            }
            _ => None,
        });
        let length = |&(span, ..): &(Span, _, _)| span.range().len();
        let mut chosen = Vec::from_iter(reducible.clone().min_by_key(length));
        chosen.extend(reducible.max_by_key(length));
        chosen.dedup_by_key(|&mut (span, ..)| span);
        let proposals = chosen.into_iter().filter_map(|(span, term, goal)| {
            // A reply to several moves may have a different normal form for each, and a comment would be lost.
            let written = self.program.sources.text(span);
            if self.goals_at(span).len() != 1 || lexemes(written).iter().any(|lexeme| lexeme.token.is_none()) {
                return None;
            }
            let proof = enclosing(&self.program, span).map(|(_, proof)| proof);
            let named = proof.as_ref().map_or(&[][..], |proof| &proof.hypotheses);
            let hypotheses = proof.as_ref().map(|proof| proof.hypothesis_sequents()).unwrap_or_default();
            let program = &mut self.program;
            let normal = program.scratch.normalizer.normalize(&program.kernel, term, goal, &hypotheses).ok()?;
            let contents = program.kernel.terms().contents(normal);
            if normal == term || contents.circular || contents.hole {
                return None;
            }
            let wording = self.wording();
            let text = wording.term_by_form((normal, goal), named, span, LONGEST_TERM)?;
            let title = format!("Replace `{}` by its normal form", clipped(&wording.one_line(span), 40));
            let text = if contents.operator { format!("({text})") } else { text };
            Some(Proposal { kind: ActionKind::Normalize, title, span, goal, texts: vec![text] })
        });
        proposals.collect()
    }

    /// The first way to write a proposal that checks. Beside a cut, a term may have to state its sequent.
    fn confirm(&mut self, proposal: Proposal, statement: Span) -> Option<Action> {
        let Proposal { kind, title, span, goal, texts } = proposal;
        let sequent = self.wording().sequent(goal);
        let mut candidates = texts.into_iter().flat_map(|text| [text.clone(), format!("({text} : {sequent})")]);
        let text = candidates.find(|text| self.checks(kind, statement, span, text))?;
        Some(Action { kind, title, location: self.wording().locate(span), text })
    }

    fn checks(&self, kind: ActionKind, statement: Span, span: Span, replacement: &str) -> bool {
        let source = self.program.sources.get(span.file);
        let mut text = source.text.to_string();
        text.replace_range(span.range(), replacement);
        let edited = self.engine.load(&Input::text(&source.name, text));
        let Some(file) = edited.main_file else { return false };
        let grown =
            Span::new(file, statement.range().start..statement.range().end + replacement.len() - span.range().len());
        let is_in = |whole: Span, span: Option<Span>| span.is_some_and(|span| whole.holds(span));
        if edited
            .diagnostics
            .mistakes
            .iter()
            .any(|mistake| is_unsettled(&mistake.problem) && is_in(grown, mistake.span))
        {
            return false;
        }
        let after = mistakes(&edited);
        if kind != ActionKind::AddReplies {
            return after.len() <= self.mistakes.len();
        }
        // Mending a proof lets those that use it be checked, and their mistakes are not new.
        let count = |whole, all: &[Option<Span>]| all.iter().filter(|&&span| is_in(whole, span)).count();
        count(grown, &after) < count(statement, &self.mistakes)
    }
}
