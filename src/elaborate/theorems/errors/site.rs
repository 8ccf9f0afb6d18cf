//! Words for a place in a theorem: its goal, the way there, what is known there, and whether the claim is true.

use indexmap::IndexSet;

use super::{Failure, Site};
use crate::diagnostics::{Context, Wording, player};
use crate::elaborate::theorems::place::Move;
use crate::elaborate::theorems::truth::{ClaimTruth, Instance};
use crate::print::symbolic::Symbolic;
use crate::text::listed;
use crate::trusted::arithmetic::Formula;
use crate::trusted::game::{Clause, Player, Shape, Value};
use crate::trusted::induction::Goal;

/// How many clauses, facts or moves a message lists.
const SHOWN: usize = 8;

pub struct Words<'a> {
    pub context: &'a Context<'a>,
    pub site: &'a Site,
    pub symbolic: Symbolic<'a>,
    /// The same, at the least numbers at which the step fails.
    pub there: Symbolic<'a>,
}

/// Some clauses, each in backquotes.
pub fn clause_list(wording: &Wording, clauses: &[Clause]) -> String {
    let mut shown: Vec<String> =
        clauses.iter().take(SHOWN).map(|clause| format!("`{}`", wording.symbolic().clause(clause))).collect();
    if clauses.len() > SHOWN {
        shown.push(format!("{} more", clauses.len() - SHOWN));
    }
    listed(&shown, "and")
}

impl<'a> Words<'a> {
    pub fn new(context: &'a Context<'a>, site: &'a Site) -> Self {
        let symbolic = context.wording.symbolic();
        Words { context, site, there: symbolic.at(&site.example.numbers), symbolic }
    }

    pub fn shape(&self, shape: &Shape) -> String {
        self.symbolic.shape(shape)
    }

    pub fn shape_there(&self, shape: &Shape) -> String {
        self.there.shape(shape)
    }

    pub fn goal(&self, goal: &Goal) -> String {
        self.symbolic.goal(goal)
    }

    /// A sentence about the least numbers at which the step fails: "at n = 0, …".
    pub fn at_example(&self, sentence: impl AsRef<str>) -> String {
        self.site.example.leading(sentence.as_ref())
    }

    /// "the Left options of G are …"
    pub fn options(&self, game: &Shape, owner: Player, clauses: &[Clause]) -> String {
        match clauses {
            [] => format!("{} has no {} option here", self.shape(game), player(owner)),
            _ => format!(
                "the {} options of {} are {}",
                player(owner),
                self.shape(game),
                clause_list(self.context.wording, clauses)
            ),
        }
    }

    pub fn moves(&self) -> Vec<String> {
        let worded = |Move { mover, owner, from, to }: &Move| {
            let option = format!("{} option {}", player(*owner), self.shape(to));
            format!("after {} takes the {option} of {}", player(*mover), self.shape(from))
        };
        self.site.moves[self.site.moves.len().saturating_sub(SHOWN)..].iter().map(worded).collect()
    }

    pub fn other_goals(&self) -> Option<String> {
        let goals = [&self.site.goal].into_iter().chain(&self.site.other_goals);
        let goals: IndexSet<String> = goals.map(|goal| self.goal(goal)).collect();
        let others: Vec<String> = goals.into_iter().skip(1).take(SHOWN).collect();
        (!others.is_empty())
            .then(|| format!("it stands at other goals too, and must also prove {}", listed(&others, "and")))
    }

    pub fn known(&self) -> Option<String> {
        let formulas =
            self.site.facts.formulas.iter().flat_map(conjuncts).filter(|fact| fact.as_constant() != Some(true));
        let mut known: IndexSet<String> = formulas.map(|fact| self.symbolic.formula(fact)).collect();
        for (option, owner, game) in &self.site.facts.options {
            known.insert(format!("{} is a {} option of {}", option.name, player(*owner), game.name));
        }
        for (proof, parts) in &self.site.hypotheses {
            known.extend(parts.iter().map(|part| format!("{proof} : {}", self.symbolic.goal(part))));
        }
        (!known.is_empty()).then(|| format!("known here: {}", Vec::from_iter(known).join("; ")))
    }

    pub fn false_goal(&self) -> Option<String> {
        let instance = self.site.goal_is_false_at.as_ref()?;
        Some(format!("{} is false{}", self.goal(&self.site.goal), at(&self.symbolic, instance)))
    }

    pub fn truth(&self, failure: &Failure) -> Vec<String> {
        let mut notes = Vec::new();
        match &self.site.claim {
            Some(ClaimTruth::FalseAt(instance)) => return vec![false_claim(&self.symbolic, instance)],
            Some(ClaimTruth::TrueThere) if !failure.asks_for_truth() => {
                let there = if self.site.example.numbers.is_empty() { "" } else { " there" };
                notes.push(format!("the claim itself is true{there}, so the mistake is in the proof"));
            }
            _ => {}
        }
        if !matches!(failure, Failure::Hole { .. } | Failure::NotFound(_)) {
            notes.extend(self.false_goal().map(|goal| format!("the goal {goal}, so no term proves it")));
        }
        notes
    }
}

/// " at n = 0, G = *", or nothing.
fn at(symbolic: &Symbolic, instance: &Instance) -> String {
    let values = instance.iter().map(|(variable, value)| match *value {
        Value::Number(number) => format!("{} = {number}", variable.name),
        Value::Game(game) => format!("{} = {}", variable.name, symbolic.shape(&Shape::Closed(game))),
    });
    if instance.is_empty() { String::new() } else { format!(" at {}", values.collect::<Vec<_>>().join(", ")) }
}

pub fn false_claim(symbolic: &Symbolic, instance: &Instance) -> String {
    format!("the claim itself is false{}, so no proof will do", at(symbolic, instance))
}

fn conjuncts(formula: &Formula) -> Vec<&Formula> {
    if let Formula::And(parts) = formula { parts.iter().flat_map(conjuncts).collect() } else { vec![formula] }
}
