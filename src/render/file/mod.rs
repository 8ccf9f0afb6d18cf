//! Prints proofs as a self-contained .cgp file. Normalizing that file gives the same bytes.

mod by_form;
mod game_names;
mod knots;
mod loops;
mod names;
mod needed;
mod portable;
mod presentation;
mod printer;
mod sharing;

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::misere::convention_statement;
use super::notation::Notation;
use super::text::Full;
use crate::budget::{Limit, Resource};
use crate::elaborate::{DefId, Meaning, Mistake, PROOF_NAMES, Problem, Program, Proof};
use crate::game::GameId;
use crate::kernel::{Sequent, TermId};
use crate::syntax::Span;
use knots::Knots;
use names::Names;
use needed::{games_in_terms, needed_games};
use printer::{Printer, parameters, term_writer};
use sharing::Sharing;

#[derive(Clone, Copy, Default)]
pub struct Style {
    pub ascii: bool,
    /// Whether to write every subterm out, however often it occurs.
    pub expand: bool,
    /// Whether to keep the games that no printed proof mentions.
    pub all_games: bool,
    /// Whether to write the atoms, assumptions and axioms.
    pub presentation: bool,
}

/// Why there is no file.
pub enum Unprinted {
    Limit(Limit),
    /// The lemma that is defined here needs numbers where only forms can stand, or a name that it hides.
    Lemma(Option<Span>),
}

impl From<Limit> for Unprinted {
    fn from(limit: Limit) -> Unprinted {
        Unprinted::Limit(limit)
    }
}

impl Unprinted {
    pub fn mistake(self) -> Mistake {
        match self {
            Unprinted::Limit(limit) => Problem::Limit(limit).at(None),
            Unprinted::Lemma(span) => Problem::Unprintable.at(span),
        }
    }
}

/// A proof's definition, with the term to print for it.
pub type Entry = (DefId, Rc<Proof>, TermId);

pub fn print_file(program: &mut Program, entries: &[Entry], style: Style) -> Result<String, Unprinted> {
    let Knots { entries, places, recursive } = &Knots::new(program, in_safe_order(program, entries))?;
    let mut notation = Notation::portable(program, style.ascii);
    let (definitions, mut stated) = needed_games(program, &notation, entries, style);
    let axioms = if style.presentation { presentation::axioms(program, entries)? } else { Vec::new() };
    stated.extend(axioms.iter().flat_map(|axiom| [axiom.sequent.source, axiom.sequent.target]));
    let mut names = Names::new(program, entries, &definitions, &mut notation);
    let mut goals: Vec<Sequent> = entries.iter().map(|entry| entry.1.statement.sequent).collect();
    for goal in &mut goals {
        (goal.source, goal.target) =
            (respelled(program, &mut notation, goal.source)?, respelled(program, &mut notation, goal.target)?);
    }
    let headers = entries.iter().map(|(_, proof, _)| parameters(program, &notation, proof)).collect::<Vec<_>>();
    notation.knots = places
        .iter()
        .map(|(&knot, &place)| (knot, format!("{}{}", program[entries[place].0].name, headers[place].0).into()))
        .collect();
    let mut sharing = Sharing::new(program, entries, &goals, &headers, style.expand)?;
    let helpers = sharing.choose_helpers(program, entries, &mut names);

    let goals = helpers.iter().flatten().map(|&(node, _)| sharing.judgment(node).1);
    stated.extend(goals.flat_map(|goal| [goal.source, goal.target]));
    let terms = entries.iter().map(|(_, proof, term)| (&proof.hypotheses[..], *term));
    let terms = terms.chain(axioms.iter().flat_map(|axiom| axiom.sides).map(|side| (&[][..], side)));
    stated.extend(games_in_terms(program, &notation, &names, &sharing, terms));
    let defined = definitions.iter().filter_map(|&definition| value_of(program, definition)).collect::<Vec<_>>();
    let written = stated.iter().copied().chain(defined).chain(sharing.forms());
    let written = written.map(|game| respelled(program, &mut notation, game)).collect::<Result<Vec<_>, _>>()?;
    loops::expand(&mut program.kernel.games, written)?;
    let own_names = loops::own_names(program, &notation, &definitions, &mut names);

    let budget = program.kernel.games.budget.clone();
    let (most, too_long) = budget.allowance(Resource::Output);
    if sharing.least_size(entries) > most {
        return Err(too_long.into());
    }
    let most = usize::try_from(most).unwrap_or(usize::MAX / 8);
    let mut printer = Printer {
        program,
        notation,
        names,
        own_names,
        loops_seen: FxHashSet::default(),
        recursive,
        style,
        out: String::new(),
        most,
        spaced: false,
    };
    let mut print = || {
        for &definition in &definitions {
            printer.game_definition(definition)?;
        }
        printer.shared_games(&stated)?;
        printer.spaced = true;
        if style.presentation && printer.presentation(&sharing, &axioms)? {
            printer.spaced = true;
        }
        for (place, entry) in entries.iter().enumerate() {
            for (node, name) in &helpers[place] {
                printer.helper(&mut sharing, entry, (name, *node))?;
            }
            let name = printer.program[entry.0].name.clone();
            printer.own_proof(&mut sharing, entry, place, &name)?;
        }
        Ok(())
    };
    print().map_err(|Full| too_long)?;
    printer.out.insert_str(0, &convention_statement(printer.program.convention()));
    Ok(printer.out)
}

fn respelled(program: &mut Program, notation: &mut Notation, game: GameId) -> Result<GameId, Limit> {
    if !notation.has_foreign {
        return Ok(game);
    }
    portable::respell(&mut program.kernel.games, &mut notation.respelled, game)
}

/// The value of a game's definition, unless that depends on parameters.
fn value_of(program: &Program, definition: DefId) -> Option<GameId> {
    let Meaning::Game { body, .. } = program[definition].meaning else { return None };
    program.expressions[body].value
}

/// Where a combinator remains, a proof that has a combinator's name goes last, so that it hides nothing.
fn in_safe_order(program: &Program, entries: &[Entry]) -> Vec<Entry> {
    let mut entries = entries.to_vec();
    if entries.iter().any(|entry| program.kernel.terms.contents(entry.2).operator) {
        entries.sort_by_key(|entry| PROOF_NAMES.contains(&&*program[entry.0].name));
    }
    entries
}
