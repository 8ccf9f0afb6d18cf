//! Writes a schema that `auto` has found as the body of a theorem, or as a term within one.

mod chain;
mod keys;
mod layout;

use std::rc::Rc;

use self::chain::{By, Link, is_name, links};
use self::keys::keyed;
use self::layout::{Layout, list, row};
use super::symbolic::Symbolic;
use super::{GameWriter, Notation, TermWriter, Unnamed, arrow};
use crate::environment::Environment;
use crate::graph::walk::deeper;
use crate::syntax::Relation;
use crate::trusted::arithmetic::Formula;
use crate::trusted::budget::Resource;
use crate::trusted::game::{Argument, GameError, Parameter, Player, Shape, Sort};
use crate::trusted::induction::{Goal, Reply, Schema, Substitution};
use crate::trusted::kernel::{Kind, Theorem};

/// What is in scope where a term stands.
#[derive(Clone)]
pub struct Scope<'a> {
    /// From the schema's variables to variables that are called as they are to be written.
    pub variables: Substitution<'a>,
    /// The names that a new one must differ from.
    pub names: Vec<Rc<str>>,
    /// How each hypothesis is written.
    pub hypotheses: Vec<String>,
}

/// Where in a line of text a term is to stand.
pub struct Position {
    pub column: usize,
    pub indent: usize,
    /// Whether it ends at a comma, a bracket or the end of the statement, and no operator stands before it.
    pub is_delimited: bool,
    /// Whether it follows `:=` or `=>`, where it begins with a space or a new line.
    pub may_hang: bool,
}

/// How far a term reaches, from the tightest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Reach {
    Tight,
    Cut,
    /// `calc`, `if` and `choose` run on as far as they can.
    OpenEnded,
}

struct Written(Layout, Reach);

impl Written {
    fn within(self, reach: Reach) -> Layout {
        if self.1 <= reach { self.0 } else { row(["(".into(), self.0.aligned(), ")".into()]) }
    }
}

fn tight(layout: impl Into<Layout>) -> Written {
    Written(layout.into(), Reach::Tight)
}

pub struct SchemaWriter<'a> {
    env: &'a Environment,
    notation: Rc<Notation>,
    symbolic: Symbolic<'a>,
    /// Whether a name means something already, outside the theorem.
    is_defined: &'a dyn Fn(&str) -> bool,
}

type Made<T> = Result<T, GameError>;

impl<'a> SchemaWriter<'a> {
    pub fn new(env: &'a Environment, ascii: bool, is_defined: &'a dyn Fn(&str) -> bool) -> Self {
        let notation = Rc::new(Notation::new(env, ascii));
        SchemaWriter {
            env,
            symbolic: Symbolic::with_notation(env.kernel.games(), notation.clone()),
            notation,
            is_defined,
        }
    }

    /// The proof of a claim with one part or two.
    pub fn text(&self, scope: &Scope, parts: &[(Schema, Goal)], position: &Position) -> Made<String> {
        let reach = if position.is_delimited { Reach::OpenEnded } else { Reach::Tight };
        let layout = self.claim(scope, parts)?.within(reach);
        let layout = if position.may_hang { row([]).hanging(layout) } else { layout };
        Ok(layout.text(position.column, position.indent))
    }

    fn claim(&self, scope: &Scope, parts: &[(Schema, Goal)]) -> Made<Written> {
        let mut terms = parts.iter().map(|(schema, goal)| self.term(scope, schema, goal)).collect::<Made<Vec<_>>>()?;
        if let [(schema, first), (_, second)] = parts {
            let is_equation = [first.kind, second.kind] == [Kind::Arrow; 2];
            let links = links(schema, first);
            let is_reversible = links.iter().all(|link| self.is_equation(link));
            if is_equation && is_reversible {
                return if let [_] = links[..] { Ok(terms.remove(0)) } else { self.calc(scope, &links) };
            }
            let pair = list(terms.into_iter().map(|term| term.0).collect());
            return Ok(tight(row(["( ".into(), pair.aligned(), " )".into()]).grouped()));
        }
        Ok(terms.remove(0))
    }

    fn term(&self, scope: &Scope, schema: &Schema, goal: &Goal) -> Made<Written> {
        self.env.kernel.budget().spend(Resource::Steps, 1)?;
        deeper(|| {
            Ok(match schema {
                Schema::Identity => tight("1"),
                Schema::Swap(first, second) => {
                    tight(format!("swap<{}, {}>", self.shape(scope, first)?, self.shape(scope, second)?))
                }
                Schema::Unit(game) => tight(format!("unit<{}>", self.shape(scope, game)?)),
                Schema::Counit(game) => tight(format!("counit<{}>", self.shape(scope, game)?)),
                Schema::Hypothesis(index) => tight(&scope.hypotheses[*index]),
                Schema::Theorem { .. } => tight(self.theorem(scope, schema, false)?),
                Schema::Lemma { lemma, .. } => self.finite(lemma)?,
                // Where no numbers lead, any term of the right kind will do.
                Schema::Impossible if goal.kind == Kind::Arrow => tight("1"),
                Schema::Impossible => tight(self.head(scope, Player::Left, &Shape::ZERO)? + "1"),
                Schema::Move { owner, option, body, .. } => {
                    let head = self.head(scope, *owner, option)?;
                    match self.term(scope, body, &goal.after_left_moves(*owner, option.clone()))? {
                        Written(body, Reach::OpenEnded) => {
                            Written(row([head.into(), row([Layout::NewLine, body]).indented(2)]), Reach::OpenEnded)
                        }
                        body => tight(row([head.into(), body.within(Reach::Tight)])),
                    }
                }
                Schema::Dituple(replies) => tight(self.dituple(scope, replies, goal)?),
                Schema::Match { subject, cross, branches } => {
                    tight(self.match_on(scope, (subject, cross), branches, goal)?)
                }
                Schema::If(condition, branches) => {
                    let test = Layout::from(format!("if {} then", self.formula(scope, condition)?));
                    let then = test.hanging(self.term(scope, &branches[0], goal)?.0);
                    let otherwise = match (self.term(scope, &branches[1], goal)?.0, &branches[1]) {
                        (next, Schema::If(..)) => row(["else ".into(), next]),
                        (last, _) => Layout::from("else").hanging(last),
                    };
                    Written(row([then, Layout::Space, otherwise]).grouped(), Reach::OpenEnded)
                }
                Schema::Choose(variables, condition, body) => {
                    let mut inner = scope.clone();
                    let number = |variable: &_| Parameter { variable: Clone::clone(variable), sort: Sort::Number };
                    let names: Vec<_> =
                        variables.iter().map(|variable| self.bind(&mut inner, &number(variable))).collect();
                    let head = format!("choose {} where {} in", names.join(", "), self.formula(&inner, condition)?);
                    let body = self.term(&inner, body, goal)?.0;
                    Written(row([head.into(), Layout::Space, body]).grouped(), Reach::OpenEnded)
                }
                Schema::Cut { .. } | Schema::Sum(_) | Schema::Negative(_) => self.chain(scope, schema, goal)?,
            })
        })
    }

    fn shape(&self, scope: &Scope, shape: &Shape) -> Made<String> {
        Ok(self.symbolic.shape(&scope.variables.shape(shape)?))
    }

    fn formula(&self, scope: &Scope, formula: &Formula) -> Made<String> {
        Ok(self.symbolic.formula(&scope.variables.formula(formula)?))
    }

    /// `σ<A>·`
    fn head(&self, scope: &Scope, owner: Player, option: &Shape) -> Made<String> {
        let (letters, dot) = if self.notation.ascii { (["sigma", "pi"], '.') } else { (["σ", "π"], '·') };
        Ok(format!("{}<{}>{dot}", letters[owner as usize], self.shape(scope, option)?))
    }

    fn new_name(&self, scope: &mut Scope, stem: &str) -> Rc<str> {
        let mut name = stem.to_owned();
        while scope.names.iter().any(|taken| **taken == name) || (self.is_defined)(&name) {
            name.push('\'');
        }
        scope.names.push(name.as_str().into());
        name.into()
    }

    fn bind(&self, scope: &mut Scope, Parameter { variable, sort }: &Parameter) -> Rc<str> {
        let name = self.new_name(scope, &variable.name);
        let called = Parameter { variable: self.env.kernel.games().fresh_variable(&name), sort: *sort };
        scope.variables = scope.variables.clone().with(variable, called.argument());
        name
    }

    /// A theorem with two parts needs `.1` or `.2` only where the goal does not say which is meant.
    fn theorem(&self, scope: &Scope, schema: &Schema, names_part: bool) -> Made<String> {
        let Schema::Theorem { theorem, arguments, proofs } = schema else {
            return Ok(self.term(scope, schema, &Goal::arrow(Shape::ZERO, Shape::ZERO))?.0.text(0, 0));
        };
        let defined = self.env.theorem_with_part(*theorem);
        let mut text =
            defined.map_or(&self.env.kernel.statement(*theorem).name, |(id, ..)| &self.env[id].name).to_string();
        if !arguments.is_empty() {
            let arguments: Vec<Argument> = scope.variables.arguments(arguments)?;
            text += &format!("<{}>", self.symbolic.arguments(&arguments));
        }
        let mut proofs =
            proofs.iter().map(|proof| self.theorem(scope, proof, false)).collect::<Made<Vec<_>>>()?.into_iter();
        let mut written = Vec::new();
        for (_, relation) in defined.iter().flat_map(|(_, definition, _)| &definition.hypotheses) {
            let parts = proofs.by_ref().take(relation.parts().len()).collect::<Vec<_>>().join(", ");
            written.push(if relation.has_two_parts() { format!("({parts})") } else { parts });
        }
        if !written.is_empty() {
            text += &format!("({})", written.join(", "));
        }
        Ok(match defined {
            Some((_, definition, part)) if names_part && definition.parts.len() > 1 => format!("{text}.{}", part + 1),
            _ => text,
        })
    }

    /// A strategy at fixed numbers, with its sequent, since it names options by their places.
    fn finite(&self, lemma: &Theorem) -> Made<Written> {
        let (games, sequent) = (self.env.kernel.games(), lemma.sequent());
        let writer = TermWriter {
            games: GameWriter::new(self.env, &self.notation),
            hypotheses: &[],
            naming: &Unnamed,
            has_id: true,
        };
        let ((room, exhausted), mut text) = (games.budget().allowance(Resource::Output), String::new());
        writer.inline(&mut text, lemma.term(), None, room.min(LONGEST_FINITE) as usize).map_err(|_| exhausted)?;
        let goal = Goal {
            kind: sequent.kind,
            source: games.shape_of(sequent.source, &[])?,
            target: games.shape_of(sequent.target, &[])?,
        };
        Ok(tight(format!("({text} : {})", self.symbolic.goal(&goal))))
    }

    fn dituple(&self, scope: &Scope, replies: &[Vec<Reply>; 2], goal: &Goal) -> Made<Layout> {
        let mut sides = [Vec::new(), Vec::new()];
        for (owner, replies) in Player::BOTH.into_iter().zip(replies) {
            for reply in keyed(replies) {
                let mut inner = scope.clone();
                reply.binds.iter().for_each(|bound| drop(self.bind(&mut inner, bound)));
                let key = Layout::from(format!("<{}> =>", self.shape(&inner, &reply.key)?));
                sides[owner as usize]
                    .push(key.hanging(self.term(&inner, reply.body, &goal.after_right_moves(owner, reply.key))?.0));
            }
        }
        Ok(bracketed(sides))
    }

    fn match_on(
        &self,
        scope: &Scope,
        (subject, cross): (&Schema, &Goal),
        branches: &[Vec<Reply>; 2],
        goal: &Goal,
    ) -> Made<Layout> {
        let mut sides = [Vec::new(), Vec::new()];
        for (owner, branches) in Player::BOTH.into_iter().zip(branches) {
            for branch in keyed(branches) {
                let mut inner = scope.clone();
                branch.binds.iter().for_each(|bound| drop(self.bind(&mut inner, bound)));
                let rest = self.new_name(&mut inner, "g");
                inner.hypotheses.push(rest.to_string());
                let key = Layout::from(format!("{}{rest} =>", self.head(&inner, owner, &branch.key)?));
                sides[owner as usize].push(key.hanging(self.term(&inner, branch.body, goal)?.0));
            }
        }
        let stated = format!(" : {}) with", self.symbolic.goal(&scope.variables.goal(cross)?));
        Ok(row(["match (".into(), self.term(scope, subject, cross)?.0, stated.into()]).hanging(bracketed(sides)))
    }

    /// `f ; g` where a name shows the game of the cut, and otherwise a calculation.
    fn chain(&self, scope: &Scope, schema: &Schema, goal: &Goal) -> Made<Written> {
        let links = links(schema, goal);
        match (&links[..], schema) {
            ([first @ Link { by: By::Term(f), .. }, second @ Link { by: By::Term(g), .. }], _)
                if is_name(f) || is_name(g) =>
            {
                let half = |link: &Link, schema| match is_name(schema) {
                    true => self.theorem(scope, schema, true).map(Layout::from),
                    false => self.term(scope, schema, &link.goal).map(|term| term.within(Reach::Tight)),
                };
                Ok(Written(row([half(first, f)?, " ;".into(), Layout::Space, half(second, g)?]).grouped(), Reach::Cut))
            }
            ([Link { by: By::Term(_), .. }], Schema::Sum(operands)) => {
                let [first, second] = [0, 1].map(|place| self.stated(scope, &operands[place].0, &operands[place].1));
                Ok(Written(row([first?, " +".into(), Layout::Space, second?]).grouped(), Reach::Cut))
            }
            ([Link { by: By::Term(_) | By::Part(_), .. }], Schema::Negative(body))
                if !matches!(**body, Schema::Sum(_)) =>
            {
                let games = self.env.kernel.games();
                let inner = Goal {
                    kind: goal.kind,
                    source: games.negated(&goal.target)?,
                    target: games.negated(&goal.source)?,
                };
                Ok(Written(row(["-".into(), self.term(scope, body, &inner)?.within(Reach::Tight)]), Reach::Cut))
            }
            _ => self.calc(scope, &links),
        }
    }

    fn stated(&self, scope: &Scope, schema: &Schema, goal: &Goal) -> Made<Layout> {
        let claim = format!(" : {})", self.symbolic.goal(&scope.variables.goal(goal)?));
        Ok(row(["(".into(), self.term(scope, schema, goal)?.0.aligned(), claim.into()]))
    }

    /// Whether the step holds both ways for the same reason.
    fn is_equation(&self, link: &Link) -> bool {
        match link.by {
            By::Reordering => true,
            By::Term(Schema::Theorem { theorem, .. }) | By::Part(Schema::Theorem { theorem, .. }) => self
                .env
                .theorem_with_part(*theorem)
                .is_some_and(|(_, definition, _)| definition.relation == Relation::Equal),
            By::Term(_) | By::Part(_) => false,
        }
    }

    fn calc(&self, scope: &Scope, links: &[Link]) -> Made<Written> {
        let games = links.iter().map(|link| self.shape(scope, &link.goal.target)).collect::<Made<Vec<_>>>()?;
        let widest = games.iter().map(|game| game.chars().count()).max().unwrap_or(0);
        let mut lines = vec![Layout::from(format!("calc {}", self.shape(scope, &links[0].goal.source)?))];
        for (link, game) in links.iter().zip(games) {
            let relation = if self.is_equation(link) { "=" } else { arrow(link.goal.kind) };
            lines.push(Layout::NewLine);
            match link.by {
                By::Reordering => lines.push(format!("{relation:>4} {game}").into()),
                By::Term(reason) | By::Part(reason) => {
                    lines.push(format!("{relation:>4} {game:widest$}    by ").into());
                    lines.push(self.term(scope, reason, &link.goal)?.within(Reach::Cut));
                }
            }
        }
        Ok(Written(Layout::Row(lines).aligned(), Reach::OpenEnded))
    }
}

/// No strategy at fixed numbers is written in more characters than this.
const LONGEST_FINITE: u64 = 1 << 20;

/// `[ a, b | c ]`, with the bar beneath the bracket if it takes several lines.
fn bracketed([left, right]: [Vec<Layout>; 2]) -> Layout {
    let side = |items| list(items).aligned();
    match (left.is_empty(), right.is_empty()) {
        (true, true) => "[|]".into(),
        (true, false) => row(["[ | ".into(), side(right), " ]".into()]),
        (false, true) => row(["[ ".into(), side(left), " | ]".into()]),
        (false, false) => row(["[ ".into(), side(left), Layout::Space, "| ".into(), side(right), " ]".into()]),
    }
    .aligned()
    .grouped()
}
