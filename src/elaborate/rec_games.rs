//! `rec game`: games that are defined in terms of one another, with unlabelled loops.

use super::errors::RecursionError;
use super::statement::{Elaborator, Local};
use crate::diagnostics::Explain;
use crate::environment::{Expr, Meaning};
use crate::syntax::Span;
use crate::syntax::tree::{GameRef, StatementSyntax};
use crate::trusted::game::{Binder, GameId};

struct Member {
    place: usize,
    name: Span,
    body: GameRef,
    /// What stands for it in the bodies, unless it has a mistake.
    variable: Option<GameId>,
}

impl Elaborator<'_> {
    /// Defines the games of the statements at these places. After a mistake in one, nothing is known of any.
    pub fn game_group(&mut self, places: &[usize]) {
        let members: Vec<Member> = places.iter().filter_map(|&place| self.member(place)).collect();
        let games = self.closed_games(&members).unwrap_or_default();
        for (number, member) in members.iter().enumerate() {
            let body = games.get(number).map(|&game| self.program.expressions.push(Expr::Value, Some(game)));
            self.define(
                member.name,
                body.map_or(Meaning::Unknown, |body| Meaning::Game { parameters: Vec::new(), body }),
            );
        }
    }

    /// Binds a game's name to a new variable.
    fn member(&mut self, place: usize) -> Option<Member> {
        let &StatementSyntax::Game { name, ref parameters, body } = &self.tree.statements[place].syntax else {
            return None;
        };
        self.claim_name(name);
        let bound = self.variable(&self.file.name(name));
        let mut variable = None;
        if let Some(bound) = self.within_limits(name, bound) {
            self.bind(name, Local::Game(bound));
            variable = self.program.expressions[bound].value;
        }
        if let Some(&parameter) = parameters.first() {
            self.report(RecursionError::RecursiveParameters.at(parameter));
            variable = None;
        }
        Some(Member { place, name, body, variable })
    }

    fn closed_games(&mut self, members: &[Member]) -> Option<Vec<GameId>> {
        let variables: Vec<GameId> = members.iter().map(|member| member.variable).collect::<Option<_>>()?;
        let mut binders = Vec::new();
        for (member, variable) in members.iter().zip(variables) {
            self.extent = self.tree.statements[member.place].extent.clone();
            self.resolved.clear();
            self.resolve_games();
            binders.push(self.game(member.body).map(|body| Binder { variable, label: None, body }));
        }
        let binders: Vec<Binder> = binders.into_iter().collect::<Option<_>>()?;
        let games = self.program.kernel.games().close_loops(&binders);
        self.within_limits(members[0].name, games)
    }
}
