//! Help with a hole in a theorem, whose goal has variables.

use std::rc::Rc;

use super::hint::{Hint, LONGEST_TERM};
use crate::diagnostics::{Problem, Wording};
use crate::elaborate::{Failure, Program, TheoremError};
use crate::engine::Engine;
use crate::environment::{Status, Subject};
use crate::print::symbolic::Symbolic;
use crate::solve::least;
use crate::strategy::{Turn, variables};
use crate::syntax::{Input, Span};
use crate::text::listed;
use crate::trusted::arithmetic::{Formula, Number, Operator, Variable};
use crate::trusted::game::{Clause, GameError, Player, Shape, Value, Values};
use crate::trusted::induction::{Facts, Goal};
use crate::trusted::kernel::Kind;

/// Left's winning moves are shown at so many values of the variables.
const EXAMPLES: usize = 6;
const MOVES_SUGGESTED: usize = 3;
const CLAUSES_SHOWN: usize = 12;

pub(crate) struct TheoremHole {
    pub span: Span,
    pub goal: Goal,
    /// The other part, if the hole is for both parts of a claim.
    pub second: Option<Goal>,
    /// The options that the player to move has, by their owner.
    pub clauses: [Vec<Clause>; 2],
    facts: Facts,
    hypotheses: Vec<(Rc<str>, Vec<Goal>)>,
    false_at: Option<Vec<(Variable, Value)>>,
}

pub(crate) fn theorem_holes(program: &Program) -> Vec<TheoremHole> {
    let holes = program.diagnostics.mistakes.iter().filter_map(|mistake| {
        let TheoremError { failure: Failure::Hole { second, clauses }, site } = mistake.problem.get()? else {
            return None;
        };
        Some(TheoremHole {
            span: mistake.span?,
            goal: site.goal.clone(),
            second: second.clone(),
            clauses: clauses.clone(),
            facts: site.facts.clone(),
            hypotheses: site.hypotheses.clone(),
            false_at: site.goal_is_false_at.clone(),
        })
    });
    holes.collect()
}

/// "At m = 0, n = 1", or "Here" without variables.
fn at(values: &[(Variable, i128)]) -> String {
    let values: Vec<String> = values.iter().map(|(variable, value)| format!("{} = {value}", variable.name)).collect();
    if values.is_empty() { "Here".to_owned() } else { format!("At {}", values.join(", ")) }
}

impl TheoremHole {
    pub fn theorem(&self, program: &Program) -> Option<Rc<str>> {
        match &program.wording(false).claim_at(self.span)?.subject {
            Subject::Theorem { name, .. } => Some(name.clone()),
            _ => None,
        }
    }

    /// The one rule that fits whatever the strategy is, with a hole for each premise. A first move has none.
    pub fn skeleton(&self, wording: &Wording) -> Option<String> {
        if self.second.is_some() {
            return Some("(?, ?)".to_owned());
        }
        let symbolic = wording.symbolic().clipped(usize::MAX);
        let side = |clauses: &[Clause]| {
            let replies = clauses.iter().map(|clause| format!(" <{}> => ?", symbolic.shape(&clause.option)));
            Vec::from_iter(replies.collect::<indexmap::IndexSet<_>>()).join(",")
        };
        let is_short = self.clauses.iter().all(|clauses| clauses.len() <= CLAUSES_SHOWN);
        let dituple = || match is_short {
            true => format!("[{} |{} ]", side(&self.clauses[0]), side(&self.clauses[1])),
            false => "[ _ => ? ]".to_owned(),
        };
        (self.goal.kind == Kind::Arrow).then(dituple)
    }

    pub(super) fn hint(&self, engine: &Engine, program: &mut Program, level: u8) -> Result<Hint, Problem> {
        let is_false = self.false_at.is_some();
        let at_hand = if is_false { None } else { self.term_at_hand(program)? };
        let moves = if level >= 3 && at_hand.is_none() { self.moves(program) } else { None };
        let is_searched = level >= 4 && !is_false && at_hand.is_none();
        let found = if is_searched { self.found_term(engine, program) } else { None };
        let proof = self.theorem(program).map(|name| name.to_string());
        let wording = program.wording(false);
        let symbolic = wording.symbolic();
        let goals: Vec<String> = [&self.goal].into_iter().chain(&self.second).map(|goal| symbolic.goal(goal)).collect();
        let is_true = at_hand.is_some() || found.is_some();
        let rule = match &at_hand {
            _ if level < 2 || is_false => None,
            Some(term) if term == "1" => Some("The two games are the same form here: use the copycat.".to_owned()),
            Some(name) => Some(format!("This is given: use `{name}`.")),
            None => Some(self.rule(&wording)),
        };
        Ok(Hint {
            location: wording.locate(self.span),
            proof,
            goal: goals.join(" and "),
            holds: if is_false { Some(false) } else { is_true.then_some(true) },
            truth: self.truth(&symbolic, is_true),
            rule,
            moves,
            term: at_hand.or(found).filter(|_| level >= 4),
            caution: None,
            from_teacher: Vec::new(),
        })
    }

    /// The proof that `auto` finds here, if the theorem then has nothing against it but its other holes.
    fn found_term(&self, engine: &Engine, program: &Program) -> Option<String> {
        let statement = program.wording(false).claim_at(self.span)?.span;
        let (found, source) = (program.write_out(self.span, false).ok()??, program.sources.get(self.span.file));
        let checks = |term: &&str| {
            let mut text = source.text.to_string();
            text.replace_range(self.span.range(), term);
            let edited = engine.load(&Input::text(&source.name, text));
            let range = statement.range().start..statement.range().end + term.len() - self.span.range().len();
            let Some(statement) = edited.main_file.map(|file| Span::new(file, range)) else { return false };
            let mut mistakes = edited.diagnostics.mistakes.iter();
            mistakes.all(|mistake| {
                let is_harmless = mistake.problem.is_hole() || mistake.problem.status() == Status::Valid;
                is_harmless || mistake.span.is_some_and(|span| !statement.holds(span))
            })
        };
        let written = Some(found.text.trim_start()).filter(|text| text.len() <= LONGEST_TERM);
        written
            .into_iter()
            .chain(program.may_offer_auto(Some(self.span)).then_some("auto"))
            .find(checks)
            .map(str::to_owned)
    }

    /// The copycat or a hypothesis, if one of them proves the goal as it stands.
    pub fn term_at_hand(&self, program: &Program) -> Result<Option<String>, GameError> {
        let (kernel, goal) = (&program.kernel, &self.goal);
        let is_same = |a: &Shape, b: &Shape| -> Result<bool, GameError> {
            let same = kernel.games().same_shapes(a, b)?;
            Ok(kernel.arithmetic().entails(&self.facts.formulas, &same) == Ok(true))
        };
        if self.second.is_some() {
            return Ok(None);
        }
        if goal.kind == Kind::Arrow && is_same(&goal.source, &goal.target)? {
            return Ok(Some("1".to_owned()));
        }
        for (name, parts) in self.hypotheses.iter().filter(|(name, _)| &**name != "_") {
            for part in parts.iter().filter(|part| part.kind == goal.kind) {
                if is_same(&part.source, &goal.source)? && is_same(&part.target, &goal.target)? {
                    return Ok(Some(name.to_string()));
                }
            }
        }
        Ok(None)
    }

    /// There are none if the goal is false only at some games.
    fn false_numbers(&self) -> Option<Vec<(Variable, i128)>> {
        let number = |(variable, value): &(Variable, Value)| match *value {
            Value::Number(number) => Some((variable.clone(), number)),
            Value::Game(_) => None,
        };
        self.false_at.as_ref()?.iter().map(number).collect()
    }

    fn truth(&self, symbolic: &Symbolic, is_true: bool) -> String {
        let mut text = match &self.false_at {
            Some(instance) => {
                let values = instance.iter().map(|(variable, value)| match *value {
                    Value::Number(number) => format!("{} = {number}", variable.name),
                    Value::Game(game) => format!("{} = {}", variable.name, symbolic.shape(&Shape::Closed(game))),
                });
                let place = if instance.is_empty() {
                    "Here".to_owned()
                } else {
                    format!("At {}", values.collect::<Vec<_>>().join(", "))
                };
                format!("{place} the goal is false, so no term fits: change a step above the hole, or the statement.")
            }
            None if is_true => "The goal is true.".to_owned(),
            None => "No counterexample to the goal is known. It must hold at every value of its variables.".to_owned(),
        };
        let known = self.known(symbolic);
        if !known.is_empty() {
            text += &format!("\nKnown here: {}.", known.join(", "));
        }
        text
    }

    /// The facts and the hypotheses at the hole.
    pub fn known(&self, symbolic: &Symbolic) -> Vec<String> {
        let facts = self.facts.formulas.iter().filter(|fact| fact.as_constant() != Some(true));
        let mut known: Vec<String> = facts.map(|fact| format!("`{}`", symbolic.formula(fact))).collect();
        for (option, owner, game) in &self.facts.options {
            known.push(format!("{} is a {owner:?} option of {}", option.name, game.name));
        }
        for (name, parts) in &self.hypotheses {
            known.extend(parts.iter().map(|part| format!("`{name} : {}`", symbolic.goal(part))));
        }
        known
    }

    fn rule(&self, wording: &Wording) -> String {
        let symbolic = wording.symbolic();
        let options = |owner: Player, game: &Shape| {
            let clauses = &self.clauses[owner as usize];
            let mut shown: Vec<String> =
                clauses.iter().take(CLAUSES_SHOWN).map(|clause| format!("`{}`", symbolic.clause(clause))).collect();
            if clauses.len() > CLAUSES_SHOWN {
                shown.push("others".to_owned());
            }
            (!shown.is_empty()).then(|| format!("in {} to {}", symbolic.shape(game), listed(&shown, "or")))
        };
        let Some(skeleton) = self.skeleton(wording) else {
            let way = |(owner, head)| {
                Some(format!("With `{head}<A>·?` she moves {}.", options(owner, self.goal.left_moves_in(owner))?))
            };
            let ways: Vec<String> = [(Player::Left, 'σ'), (Player::Right, 'π')].into_iter().filter_map(way).collect();
            let has_cross = self.hypotheses.iter().flat_map(|(_, parts)| parts).any(|part| part.kind == Kind::Cross);
            let others = match has_cross {
                true => "`match f with [ σ<y>·g => ? | π<z>·g => ? ]` goes by the first move of a cross-arrow f.",
                false => "A cut `f ; g` also serves, if f or g is a cross-arrow.",
            };
            return match ways.is_empty() {
                true => format!("Left begins, and has no move of her own here. {others}"),
                false => format!(
                    "Left begins. {}\nIf her move depends on the numbers, use `if` or `choose`. {others}",
                    ways.join(" ")
                ),
            };
        };
        if self.second.is_some() {
            return format!("Give a strategy for each part, as a pair: `{skeleton}`.");
        }
        let moves = Player::BOTH.into_iter().filter_map(|owner| options(owner, self.goal.right_moves_in(owner)));
        match moves.collect::<Vec<_>>() {
            moves if moves.is_empty() => format!("Right has no move, so a dituple needs no reply: `{skeleton}`."),
            moves => format!("Right may move {}.\nA dituple has a reply to each: `{skeleton}`.", moves.join(", and ")),
        }
    }

    fn moves(&self, program: &mut Program) -> Option<String> {
        if let Some(numbers) = self.false_numbers() {
            let goal = program.kernel.sequent_at(&self.goal, &mut Values { numbers, games: Vec::new() }).ok();
            let right_wins = goal.and_then(|goal| program.advisor().how_right_wins(goal));
            return program.wording(false).how_right_wins(&right_wins);
        }
        if self.goal.kind == Kind::Arrow || self.second.is_some() {
            let advice = "The theorem may use itself at smaller arguments. For Left's winning moves, fill in the rule above and ask again.";
            return self.clauses.iter().any(|side| !side.is_empty()).then(|| advice.to_owned());
        }
        let mut lines = Vec::new();
        for numbers in self.examples(program) {
            let heading = at(&numbers);
            // This fails if the goal has a variable for a game.
            let Ok(goal) = program.kernel.sequent_at(&self.goal, &mut Values { numbers, games: Vec::new() }) else {
                break;
            };
            let turns = program.advisor().winning_moves(goal, MOVES_SUGGESTED);
            let wording = program.wording(false);
            let head = |turn: &Turn| if turn.owner == Player::Left { 'σ' } else { 'π' };
            let moves: Vec<String> =
                turns.iter().map(|turn| format!("`{}<{}>`", head(turn), wording.game(turn.to))).collect();
            if !moves.is_empty() {
                lines.push(format!("{heading} Left wins with {}.", listed(&moves, "or")));
            }
        }
        (!lines.is_empty()).then(|| lines.join("\n"))
    }

    /// Values of the goal's variables that reach the hole, those with the least sums first.
    fn examples(&self, program: &Program) -> Vec<Vec<(Variable, i128)>> {
        let mut free = variables::in_shape(&self.goal.source);
        free.extend(variables::in_shape(&self.goal.target));
        let total = program.kernel.games().fresh_variable(&"sum".into());
        let sum = free.iter().fold(Number::ZERO, |sum, variable| Number::binary(Operator::Plus, sum, variable.into()));
        let mut facts = self.facts.and(Formula::equal(&(&total).into(), &sum));
        let unknowns: Vec<Variable> = [total].into_iter().chain(free).collect();
        let mut examples = Vec::new();
        while examples.len() < EXAMPLES
            && let Ok(Some(values)) = least(program.kernel.arithmetic(), &unknowns, &facts.formulas)
        {
            let example: Vec<(Variable, i128)> = unknowns.iter().cloned().zip(values).skip(1).collect();
            let is_it =
                example.iter().map(|(variable, value)| Formula::equal(&variable.into(), &Number::Constant(*value)));
            facts = facts.and(Formula::all(is_it).negated());
            examples.push(example);
        }
        examples
    }
}
