//! A notation that spells the kernel's data node for node. Nothing is inferred, checked or put in normal form.
//!
//! A parameter is a number if its name is in lower case, and otherwise a game. Formulas are grouped by braces.

use std::collections::VecDeque;

use super::*;
use crate::trusted::arithmetic::{Comparison, Operator};
use crate::trusted::game::{Clause, Dyadic, Literal, Parameter, Qualifier, Sort};

const LONG_SYMBOLS: [&str; 6] = ["->", "~>", "=>", "<=", "!=", ":="];

pub struct Reader<'a> {
    bench: &'a Bench,
    tokens: VecDeque<&'a str>,
}

/// Every variable has the id of the kernel's first, so a rule that forgot to rename one would confuse them.
pub fn variable(name: &str) -> Variable {
    Variable { id: 0, name: name.into() }
}

impl<'a> Reader<'a> {
    pub fn read<T>(bench: &'a Bench, mut text: &'a str, read: impl FnOnce(&mut Self) -> T) -> T {
        let mut tokens = VecDeque::new();
        while !text.trim_start().is_empty() {
            text = text.trim_start();
            let word = text.find(|next: char| !next.is_ascii_alphanumeric() && next != '_').unwrap_or(text.len());
            let length = if LONG_SYMBOLS.iter().any(|symbol| text.starts_with(symbol)) { 2 } else { word.max(1) };
            tokens.push_back(&text[..length]);
            text = &text[length..];
        }
        let mut reader = Reader { bench, tokens };
        let value = read(&mut reader);
        assert!(reader.tokens.is_empty(), "unread: {:?}", reader.tokens);
        value
    }

    pub fn next(&mut self) -> &'a str {
        self.tokens.pop_front().unwrap()
    }

    pub fn take(&mut self, token: &str) -> bool {
        self.tokens.front() == Some(&token) && self.tokens.pop_front().is_some()
    }

    pub fn after<T>(&mut self, token: &str, read: impl FnOnce(&mut Self) -> T) -> T {
        assert_eq!(self.next(), token, "before {:?}", self.tokens);
        read(self)
    }

    fn before<T>(&mut self, token: &str, read: impl FnOnce(&mut Self) -> T) -> T {
        let value = read(self);
        self.after(token, |_| value)
    }

    /// Items between commas, up to `end`.
    pub fn list<T>(&mut self, end: &str, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let mut items = Vec::new();
        while !self.take(end) {
            items.push(item(self));
            self.take(",");
        }
        items
    }

    fn operations(&mut self, operators: &[(&str, Operator)], operand: impl Fn(&mut Self) -> Number) -> Number {
        let mut number = operand(self);
        while let Some(&(_, operator)) = operators.iter().find(|(token, _)| self.take(token)) {
            number = Number::binary(operator, number, operand(self));
        }
        number
    }

    pub fn number(&mut self) -> Number {
        use Operator::*;
        let product = |reader: &mut Self| reader.operations(&[("*", Times), ("div", Div), ("mod", Mod)], Self::factor);
        self.operations(&[("+", Plus), ("-", Minus), ("xor", Xor)], product)
    }

    fn factor(&mut self) -> Number {
        match self.next() {
            "(" => self.before(")", Self::number),
            "-" => Number::Constant(-self.next().parse::<i128>().unwrap()),
            "[" => {
                let entries = self.list("]", Self::number).into();
                Number::Table(entries, self.after("[", |reader| reader.before("]", Self::number)).into())
            }
            "if" => {
                Number::If(self.formula().into(), ["then", "else"].map(|word| self.after(word, Self::number)).into())
            }
            name if self.take("(") => {
                Number::Call(self.bench.functions[name].clone(), self.list(")", Self::number).into())
            }
            word => word.parse().map_or_else(|_| Number::Variable(variable(word)), Number::Constant),
        }
    }

    pub fn formula(&mut self) -> Formula {
        let mut parts = vec![self.simple_formula()];
        let is_or = self.tokens.front() == Some(&"or");
        while self.take(if is_or { "or" } else { "and" }) {
            parts.push(self.simple_formula());
        }
        match parts.len() {
            1 => parts.remove(0),
            _ if is_or => Formula::Or(parts.into()),
            _ => Formula::And(parts.into()),
        }
    }

    fn simple_formula(&mut self) -> Formula {
        if self.take("{") {
            return self.before("}", Self::formula);
        } else if self.take("not") {
            return Formula::Not(self.simple_formula().into());
        } else if self.take("exists") {
            return Formula::Exists(variable(self.next()), self.simple_formula().into());
        }
        match (self.number(), self.next(), self.number()) {
            (a, "=", b) => Formula::compare(&a, Comparison::Equal, &b),
            (a, "!=", b) => Formula::compare(&a, Comparison::Equal, &b).negated(),
            (a, "<", b) | (b, ">", a) => Formula::compare(&a, Comparison::Less, &b),
            (a, "<=", b) => Formula::compare(&a, Comparison::AtMost, &b),
            other => panic!("no comparison: {other:?}"),
        }
    }

    pub fn shape(&mut self) -> Shape {
        let mut parts = vec![self.summand()];
        while self.take("+") || self.tokens.front() == Some(&"-") {
            parts.push(self.summand());
        }
        if parts.len() == 1 { parts.remove(0) } else { Shape::Sum(parts.into()) }
    }

    fn summand(&mut self) -> Shape {
        let bench = self.bench;
        let literal = |literal| Shape::Closed(bench.games().literal(literal).unwrap());
        match self.next() {
            "(" => self.before(")", Self::shape),
            "-" => Shape::Negative(self.summand().into()),
            "{" => Shape::Braces(self.sides().into()),
            "*" => literal(Literal { star: self.next().parse().unwrap(), ..Literal::ZERO }),
            name if bench.closed.contains_key(name) => Shape::Closed(bench.closed[name]),
            name if self.take("(") => {
                let family = bench.families[name];
                Shape::Call(family, self.arguments(&bench.games().family(family).parameters).into())
            }
            word => match word.parse() {
                Ok(integer) => literal(Literal::number(Dyadic::integer(integer))),
                Err(_) => Shape::Variable(variable(word)),
            },
        }
    }

    /// One after `@` is a game, whatever its parameter is.
    fn arguments(&mut self, parameters: &[Parameter]) -> Vec<Argument> {
        let mut sorts = parameters.iter().map(|parameter| parameter.sort);
        self.list(")", |reader| match (sorts.next(), reader.take("@")) {
            (Some(Sort::Game), _) | (_, true) => Argument::Game(reader.shape()),
            _ => Argument::Number(reader.number()),
        })
    }

    pub fn sides(&mut self) -> [Vec<Clause>; 2] {
        ["|", "}"].map(|end| self.list(end, Self::clause))
    }

    fn player(&mut self) -> Player {
        if self.take("left") { Left } else { self.after("right", |_| Right) }
    }

    pub fn clause(&mut self) -> Clause {
        let mut clause = Clause::plain(self.shape());
        loop {
            let qualifier = if self.take("if") {
                Qualifier::If(self.formula())
            } else if self.take("for") {
                match (variable(self.next()), self.next()) {
                    (bound, "<") => Qualifier::Below(bound, self.number()),
                    (bound, _) if self.take("[") => Qualifier::Among(bound, self.list("]", Self::number)),
                    (bound, _) => Qualifier::Options(bound, self.player(), self.summand()),
                }
            } else {
                return clause;
            };
            clause.qualifiers.push(qualifier);
        }
    }

    fn kind(&mut self) -> Kind {
        if self.take("->") { Kind::Arrow } else { self.after("~>", |_| Kind::Cross) }
    }

    pub fn goal(&mut self) -> Goal {
        Goal { source: self.shape(), kind: self.kind(), target: self.shape() }
    }

    pub fn parameters(&mut self) -> Vec<Parameter> {
        let parameter = |reader: &mut Self| {
            let name = reader.next();
            let sort = if name.starts_with(char::is_lowercase) { Sort::Number } else { Sort::Game };
            Parameter { variable: variable(name), sort }
        };
        self.after("(", |reader| reader.list(")", parameter))
    }

    /// `name(parameters) (hypotheses) if condition : conclusion`
    pub fn statement(&mut self) -> Statement {
        Statement {
            name: self.next().into(),
            parameters: self.parameters(),
            hypotheses: if self.take("(") { self.list(")", Self::goal) } else { Vec::new() },
            condition: if self.take("if") { self.formula() } else { Formula::constant(true) },
            conclusion: self.after(":", Self::goal),
        }
    }

    pub fn measure(&mut self) -> Vec<Number> {
        if self.take("decreasing") { self.after("(", |reader| reader.list(")", Self::number)) } else { Vec::new() }
    }

    fn replies(&mut self) -> [Vec<Reply>; 2] {
        let reply = |reader: &mut Self| Reply { clause: reader.clause(), body: reader.after("=>", Self::schema) };
        ["|", "]"].map(|end| self.list(end, reply))
    }

    fn proofs(&mut self) -> Vec<Schema> {
        if self.take("(") { self.list(")", Self::schema) } else { Vec::new() }
    }

    pub fn schema(&mut self) -> Schema {
        let bench = self.bench;
        match self.next() {
            "id" => Schema::Identity,
            word @ ("sigma" | "pi") => Schema::Move {
                owner: if word == "sigma" { Left } else { Right },
                option: self.summand(),
                index: None,
                body: self.schema().into(),
            },
            "[" => Schema::Dituple(self.replies()),
            // `(f -> M ~> g)` cuts an arrow and a cross-arrow at M.
            "(" => {
                let (first, before, middle) = (self.schema(), self.kind(), self.shape());
                let kinds = [before, self.kind()];
                Schema::Cut { middle, kinds, halves: [first, self.before(")", Self::schema)].into() }
            }
            "sum" => {
                let operand = |reader: &mut Self| (reader.schema(), reader.after(":", Self::goal));
                Schema::Sum([self.after("(", operand), self.after(",", |reader| reader.before(")", operand))].into())
            }
            "-" => Schema::Negative(self.schema().into()),
            "swap" => Schema::Swap(self.summand(), self.summand()),
            "unit" => Schema::Unit(self.summand()),
            "counit" => Schema::Counit(self.summand()),
            "hypothesis" => Schema::Hypothesis(self.next().parse().unwrap()),
            "if" => Schema::If(self.formula(), ["then", "else"].map(|word| self.after(word, Self::schema)).into()),
            "choose" => {
                let chosen = self.list("where", |reader| variable(reader.next()));
                Schema::Choose(chosen, self.formula(), self.after("in", Self::schema).into())
            }
            "match" => Schema::Match {
                subject: self.schema().into(),
                cross: self.after(":", Self::goal),
                branches: self.after("[", Self::replies),
            },
            "impossible" => Schema::Impossible,
            name if bench.lemmas.contains_key(name) => {
                let given = |reader: &mut Self| (bench.closed[reader.next()], reader.after("=", Self::shape));
                let games = self.after("(", |reader| reader.list(")", given));
                Schema::Lemma { lemma: bench.lemmas[name].clone(), games, proofs: self.proofs() }
            }
            name => {
                let theorem = bench.theorems[name];
                let arguments = self.after("(", |reader| reader.arguments(&bench.kernel.statement(theorem).parameters));
                Schema::Theorem { theorem, arguments, proofs: self.proofs() }
            }
        }
    }
}
