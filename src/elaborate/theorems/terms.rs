//! Takes a goal with variables down to the leaves of a term, and builds the schema on the way back.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::rc::Rc;

use indexmap::IndexSet;

use super::cases::KeyUse;
use super::errors::{Failure, Site, TheoremError};
use super::heading::Heading;
use super::place::Place;
use super::{Body, InGroup};
use crate::diagnostics::{Explain, Problem};
use crate::elaborate::errors::{ClaimError, NameError, Sort, TermError};
use crate::elaborate::literal;
use crate::elaborate::statement::Elaborator;
use crate::elaborate::symbolic::Example;
use crate::elaborate::terms::Stop;
use crate::environment::{DefId, Status};
use crate::graph::walk::deeper;
use crate::syntax::tree::{ClaimSyntax, GameRef, Spanned, TermRef, TermSyntax, TheoremSyntax};
use crate::syntax::{Relation, Span};
use crate::trusted::arithmetic::{Formula, Number, Variable};
use crate::trusted::budget::{DEEPEST, Limit, Resource};
use crate::trusted::game::{Argument, GameError, Player};
use crate::trusted::induction::{Goal, Schema, TheoremId};
use crate::trusted::kernel::{Kernel, Kind};

/// A step copies its place and asks the arithmetic, which takes as long as this many steps of an ordinary proof.
const STEPS_PER_TERM: u64 = 64;

/// What stands for a hole, or for a term whose mistake is reported. The kernel is then not asked.
pub const UNPROVED: Schema = Schema::Impossible;

pub type Built = Result<Schema, Stop>;

/// The part at this place of a claim with two parts, when one term is to prove both.
pub type Part = Option<(Relation, usize)>;

pub fn part_of(relation: Relation, place: usize) -> Part {
    relation.has_two_parts().then_some((relation, place))
}

/// Elaborates the body of one theorem.
pub struct SchemaElaborator<'a, 'b> {
    pub elaborator: &'a mut Elaborator<'b>,
    pub kernel: Rc<Kernel>,
    pub group: &'a [InGroup<'a>],
    pub heading: &'a Heading,
    /// While a term is being tried against a goal, nothing is reported and the first mistake stops it.
    pub on_trial: bool,
    pub keys: BTreeMap<Span, KeyUse>,
    /// Where each use of a theorem of the group is written.
    pub written_uses: Vec<(TheoremId, Vec<Argument>, Span)>,
    pub uses: IndexSet<DefId>,
    /// How often the solver has not settled a goal for a message.
    pub unsettled_goals: u32,
    /// The theorems that `auto` may use, once they have been asked for.
    pub earlier: Option<Rc<[TheoremId]>>,
    /// What `auto` has found to fall.
    pub measure: Option<Vec<Number>>,
    /// They are reported at the end, since one may answer several clauses.
    holes: BTreeMap<Span, TheoremError>,
    has_judged_claim: bool,
    /// The `auto` whose goal has been found false. Its other goals are not searched.
    pub refuted_auto: Option<Span>,
    depth: u32,
    /// The innermost term at which a limit was reached.
    stopped_at: Option<Span>,
}

impl<'a, 'b> SchemaElaborator<'a, 'b> {
    pub fn new(elaborator: &'a mut Elaborator<'b>, group: &'a [InGroup<'a>], heading: &'a Heading) -> Self {
        SchemaElaborator {
            kernel: elaborator.program.kernel.clone(),
            elaborator,
            group,
            heading,
            on_trial: false,
            keys: BTreeMap::new(),
            written_uses: Vec::new(),
            uses: IndexSet::new(),
            unsettled_goals: 0,
            earlier: None,
            measure: None,
            holes: BTreeMap::new(),
            has_judged_claim: false,
            refuted_auto: None,
            depth: 0,
            stopped_at: None,
        }
    }

    pub fn body(mut self, syntax: &TheoremSyntax) -> Body {
        let (kernel, heading) = (self.kernel.clone(), self.heading);
        let goals: Vec<Goal> = heading.parts.iter().map(|&part| kernel.statement(part).conclusion.clone()).collect();
        let schemas = match self.claim(syntax.body, &heading.place, &goals, syntax.claim.relation) {
            Ok(schemas) => {
                self.report_idle_keys();
                schemas
            }
            Err(Stop::Game(error)) => {
                self.elaborator.report(error.at(self.stopped_at.unwrap_or(syntax.name)));
                Vec::new()
            }
            Err(Stop::TrialFailed) => unreachable!("a trial ends where it began"),
        };
        for (span, hole) in std::mem::take(&mut self.holes) {
            self.elaborator.report(hole.at(span));
        }
        let cycle_uses = self.cycle_uses(&schemas, self.node(syntax.body).span);
        Body { schemas, cycle_uses, uses: self.uses.into_iter().collect() }
    }

    pub fn node(&self, term: TermRef) -> &'b Spanned<TermSyntax> {
        &self.elaborator.tree[term]
    }

    /// A schema for each part of a claim.
    pub fn claim(
        &mut self,
        term: TermRef,
        place: &Place,
        goals: &[Goal],
        relation: Relation,
    ) -> Result<Vec<Schema>, Stop> {
        let node = self.node(self.elaborator.tree.bare(term));
        if let (TermSyntax::Hole, [first, second]) = (&node.syntax, goals) {
            self.note_gap(node.span, place, first, 0, true);
            self.note_gap(node.span, place, second, 1, true);
            self.hole(node.span, place, first, Some(second))?;
            return Ok(vec![UNPROVED; 2]);
        }
        goals
            .iter()
            .enumerate()
            .map(|(part, goal)| self.check_part(term, place, goal, part_of(relation, part)))
            .collect()
    }

    pub fn check(&mut self, term: TermRef, place: &Place, goal: &Goal) -> Built {
        self.check_part(term, place, goal, None)
    }

    pub fn check_part(&mut self, term: TermRef, place: &Place, goal: &Goal, part: Part) -> Built {
        self.one_level(term, |this| this.step(term, place, goal, part))
    }

    /// Pays for one look at a term.
    pub fn one_level<T>(&mut self, term: TermRef, work: impl FnOnce(&mut Self) -> Result<T, Stop>) -> Result<T, Stop> {
        self.depth += 1;
        let result = match self.kernel.budget().spend(Resource::Steps, STEPS_PER_TERM) {
            Err(limit) => Err(limit.into()),
            Ok(()) if self.depth > DEEPEST => Err(Limit::TooDeep.into()),
            Ok(()) => deeper(|| work(self)),
        };
        self.depth -= 1;
        if let Err(Stop::Game(_)) = result {
            self.stopped_at.get_or_insert(self.node(term).span);
        }
        result
    }

    /// Runs `work` with nothing reported, and gives `None` at its first mistake.
    pub fn try_out<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, Stop>) -> Result<Option<T>, GameError> {
        let was_on_trial = std::mem::replace(&mut self.on_trial, true);
        let result = work(self);
        self.on_trial = was_on_trial;
        Stop::settle(result)
    }

    /// Whether `term` proves `goal`, holes aside.
    pub fn fits(&mut self, term: TermRef, place: &Place, goal: &Goal, part: Part) -> Result<bool, GameError> {
        Ok(self.try_out(|this| this.check_part(term, place, goal, part))?.is_some())
    }

    fn step(&mut self, term: TermRef, place: &Place, goal: &Goal, part: Part) -> Built {
        let Spanned { span, ref syntax } = *self.node(term);
        if let Some((relation, _)) = part
            && is_one_strategy(syntax, relation)
        {
            let is_cut = matches!(syntax, TermSyntax::Cut { .. });
            return self.fail(span, place, goal, Failure::PairNeeded { is_cut }, None);
        }
        match syntax {
            TermSyntax::Literal => self.literal(span, place, goal),
            TermSyntax::Hole => {
                self.note_gap(span, place, goal, part.map_or(0, |part| part.1), true);
                self.hole(span, place, goal, None)
            }
            TermSyntax::Use(syntax) => self.named(span, syntax, place, goal, part),
            &TermSyntax::Move { sigma, head, form, body } => {
                self.first_move(if sigma { Player::Left } else { Player::Right }, (head, form), body, place, goal)
            }
            TermSyntax::Dituple { replies, split } => self.dituple(span, (replies, *split), place, goal),
            &TermSyntax::Cut { halves, semicolon, game } => self.cut(halves, semicolon, game, place, goal),
            &TermSyntax::Sum(operands) => self.sum(span, operands, place, goal, part),
            &TermSyntax::Negative(body) => self.negative(body, place, goal, part),
            TermSyntax::Diproduct { arrows, split } => {
                self.diproduct(span, arrows.split_at(*split as usize).into(), place, goal, part)
            }
            &TermSyntax::Stated { body, sequent } => self.stated(span, (body, sequent), place, goal),
            TermSyntax::Calc(first, steps) => self.calc(span, (*first, steps), place, goal, part),
            &TermSyntax::If { condition, branches } => self.by_cases(condition, branches, place, goal, part),
            TermSyntax::Choose { names, condition, body } => self.choose((names, *condition), *body, place, goal, part),
            TermSyntax::Match { subject, branches } => self.match_on(span, (*subject, branches), place, goal, part),
            TermSyntax::Group(items) => match (&items[..], part) {
                (&[only], _) => self.check_part(only, place, goal, part),
                (&[first, second], Some((_, number))) => self.check([first, second][number], place, goal),
                ([_, _], None) => self.refuse(span, ClaimError::PairForOnePart),
                _ => self.refuse(span, NameError::MisplacedList { sort: Sort::Proof, length: items.len() }),
            },
        }
    }

    fn literal(&mut self, span: Span, place: &Place, goal: &Goal) -> Built {
        let text = self.elaborator.file.text(span);
        if text.chars().count() != 1 || literal::digits(text) != Ok(1u8) {
            return self.refuse(span, TermError::NotATerm);
        }
        self.copycat(span, place, goal)
    }

    pub fn copycat(&mut self, span: Span, place: &Place, goal: &Goal) -> Built {
        if goal.kind != Kind::Arrow {
            return self.fail(span, place, goal, Failure::WrongKind("the copycat"), None);
        }
        let same = self.kernel.games().same_shapes(&goal.source, &goal.target)?;
        Ok(if self.require(span, place, goal, &same, || Failure::NotCopycat)? { Schema::Identity } else { UNPROVED })
    }

    fn hole(&mut self, span: Span, place: &Place, goal: &Goal, second: Option<&Goal>) -> Built {
        if self.on_trial {
            return Ok(UNPROVED);
        }
        let mut clauses: [Vec<_>; 2] = Default::default();
        for owner in Player::BOTH.into_iter().filter(|_| second.is_none()) {
            let game = if goal.kind == Kind::Arrow { goal.right_moves_in(owner) } else { goal.left_moves_in(owner) };
            clauses[owner as usize] = self.possible_clauses(game, owner, place)?;
        }
        self.fail(span, place, goal, Failure::Hole { second: second.cloned(), clauses }, None)
    }

    /// `(t : G -> H)`. With two parts, both are checked, and the one that the goal asks for is kept.
    fn stated(&mut self, span: Span, (body, claim): (TermRef, ClaimSyntax), place: &Place, goal: &Goal) -> Built {
        let Some(stated) = self.elaborator.goals(claim, &place.context) else { return Ok(UNPROVED) };
        let mut schemas = self.claim(body, place, &stated, claim.relation)?;
        for (number, proves) in stated.iter().enumerate() {
            if self.holds(place, &self.same_goals(proves, goal)?)? {
                return Ok(at_goal(schemas.swap_remove(number), proves, goal));
            }
        }
        self.mismatch(span, stated, None, place, goal)
    }

    fn by_cases(
        &mut self,
        condition: GameRef,
        branches: [TermRef; 2],
        place: &Place,
        goal: &Goal,
        part: Part,
    ) -> Built {
        let Some(condition) = self.elaborator.formula(condition, &place.context) else { return Ok(UNPROVED) };
        let then = self.check_part(branches[0], &place.knowing(&condition), goal, part)?;
        let otherwise = self.check_part(branches[1], &place.knowing(&condition.clone().negated()), goal, part)?;
        Ok(Schema::If(condition, Rc::new([then, otherwise])))
    }

    fn choose(
        &mut self,
        (names, written): (&[Span], GameRef),
        body: TermRef,
        place: &Place,
        goal: &Goal,
        part: Part,
    ) -> Built {
        let mut inner = place.clone();
        let mut chosen: Vec<Variable> = Vec::new();
        for (number, &span) in names.iter().enumerate() {
            let name = self.elaborator.file.name(span);
            if let Some(&first) = names[..number].iter().find(|&&earlier| self.elaborator.file.name(earlier) == name) {
                return self.refuse(span, NameError::DefinedTwice { first });
            }
            let variable = self.kernel.games().fresh_variable(&inner.unused_name(&name, &[]));
            inner.bind(name.into(), span, Argument::Number((&variable).into()));
            chosen.push(variable);
        }
        inner.context = inner.context.choosing(&chosen, &Formula::constant(true));
        let Some(condition) = self.elaborator.formula(written, &inner.context) else { return Ok(UNPROVED) };
        let exists = chosen.iter().rfold(condition.clone(), |body, variable| Formula::exists(variable, body));
        let failure = || Failure::NothingToChoose(chosen.clone(), condition.clone());
        self.require(self.elaborator.tree[written].span, place, goal, &exists, failure)?;
        let body = self.check_part(body, &inner.knowing(&condition), goal, part)?;
        Ok(Schema::Choose(chosen, condition, Rc::new(body)))
    }

    pub fn holds(&self, place: &Place, formula: &Formula) -> Result<bool, GameError> {
        Ok(self.kernel.arithmetic().entails(&place.context.facts.formulas, formula)?)
    }

    pub fn is_reachable(&self, place: &Place) -> Result<bool, GameError> {
        Ok(!self.holds(place, &Formula::constant(false))?)
    }

    /// When two goals are the same sequent. Two of different kinds never are, even where no numbers lead.
    pub fn same_goals(&self, a: &Goal, b: &Goal) -> Result<Formula, GameError> {
        let games = self.kernel.games();
        if a.kind != b.kind {
            return Ok(Formula::constant(false));
        }
        Ok(Formula::all([games.same_shapes(&a.source, &b.source)?, games.same_shapes(&a.target, &b.target)?]))
    }

    /// Whether a formula holds here. If not, reports the least numbers at which it fails.
    pub fn require(
        &mut self,
        span: Span,
        place: &Place,
        goal: &Goal,
        formula: &Formula,
        failure: impl FnOnce() -> Failure,
    ) -> Result<bool, Stop> {
        if self.holds(place, formula)? {
            return Ok(true);
        }
        self.fail(span, place, goal, failure(), Some(formula)).map(|_| false)
    }

    /// Reports a step that does not prove its goal. `unmet` is what it needed of the numbers.
    pub fn fail(&mut self, span: Span, place: &Place, goal: &Goal, failure: Failure, unmet: Option<&Formula>) -> Built {
        if self.on_trial {
            return Err(Stop::TrialFailed);
        }
        let never = Formula::constant(false);
        let example = match self.elaborator.counterexample_to(&place.context, unmet.unwrap_or(&never)) {
            Ok(example) => example.unwrap_or_default(),
            // The step fails all the same.
            Err(GameError::Limit(Limit::Undecidable | Limit::NumberTooLarge)) => Example::default(),
            Err(error) => return Err(error.into()),
        };
        let is_first = !self.has_judged_claim && (failure.status() == Status::Rejected || failure.asks_for_truth());
        self.has_judged_claim |= is_first;
        let site = Site {
            goal: goal.clone(),
            other_goals: Vec::new(),
            is_reachable: self.holds(place, &never) != Ok(true),
            facts: place.context.facts.clone(),
            moves: place.moves.clone(),
            hypotheses: place
                .proofs
                .iter()
                .map(|proof| (proof.name.clone(), place.hypotheses[proof.parts.clone()].to_vec()))
                .collect(),
            goal_is_false_at: self.where_goal_is_false(place, goal, Some(&example)),
            claim: is_first.then(|| self.truth_of_claim(&example)),
            example,
        };
        let error = TheoremError { failure, site };
        if error.failure.asks_for_truth() && error.status() == Status::Rejected {
            self.refuted_auto = Some(span);
        }
        match self.holes.entry(span) {
            _ if !error.is_hole() => self.elaborator.report(error.at(span)),
            Entry::Vacant(entry) => drop(entry.insert(error)),
            Entry::Occupied(mut entry) => entry.get_mut().add_goal(error),
        }
        Ok(UNPROVED)
    }

    /// Reports a mistake that has nothing to do with the goal.
    pub fn refuse(&mut self, span: Span, problem: impl Into<Problem>) -> Built {
        if self.on_trial {
            return Err(Stop::TrialFailed);
        }
        self.elaborator.report(problem.into().at(span));
        Ok(UNPROVED)
    }
}

/// Whether a term of this shape can prove only one part of a claim with this relation.
fn is_one_strategy(syntax: &TermSyntax, relation: Relation) -> bool {
    match syntax {
        TermSyntax::Move { .. } | TermSyntax::Dituple { .. } => true,
        // The two parts of `<` go the same way, so one chain of cuts may give both.
        TermSyntax::Cut { .. } => !matches!(relation, Relation::Less | Relation::Greater),
        _ => false,
    }
}

/// A schema for `proves`, as one for `goal`, which is the same sequent in other words. The options of a game come as
/// the clauses of its shape, so a schema fits only the shapes that it was made for.
pub fn at_goal(mut schema: Schema, proves: &Goal, goal: &Goal) -> Schema {
    if proves.target != goal.target {
        let halves = Rc::new([schema, Schema::Identity]);
        schema = Schema::Cut { middle: proves.target.clone(), kinds: [proves.kind, Kind::Arrow], halves };
    }
    if proves.source != goal.source {
        let halves = Rc::new([Schema::Identity, schema]);
        schema = Schema::Cut { middle: proves.source.clone(), kinds: [Kind::Arrow, proves.kind], halves };
    }
    schema
}
