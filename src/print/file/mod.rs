//! Prints proofs as a self-contained .cgp file. Normalizing that file gives the same bytes.

mod game_names;
mod list_keys;
mod loops;
mod names;
mod needed;
mod portable;
mod presentation;
mod printer;
mod recs;
mod sharing;
mod verbatim;

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::notation::Notation;
use crate::environment::{DefId, Environment, ExprId, Meaning, PROOF_NAMES, Proof, Spelled, whole_name};
use crate::equality::Equation;
use crate::syntax::Span;
use crate::text::Full;
use crate::trusted::budget::{Limit, Resource};
use crate::trusted::game::{Convention, GameError, GameId};
use crate::trusted::kernel::{Sequent, TermId, Theorem};
use names::Names;
use needed::{games_in_terms, needed_games};
use printer::{Printer, parameters, term_writer};
use recs::RecProofs;
use sharing::Sharing;
pub use verbatim::needed_with_theorems;

#[derive(Clone, Copy, Default)]
pub struct Style {
    pub ascii: bool,
    /// Whether to write every subterm out, however often it occurs.
    pub expand: bool,
    /// Whether to keep the games that no printed proof mentions.
    pub all_games: bool,
    /// Whether to write the atoms, assumptions and axioms.
    pub presentation: bool,
    /// Whether to write moves by the game that they lead to, and on a board by name.
    pub by_form: bool,
}

/// Why there is no file.
#[derive(Clone, Copy)]
pub enum PrintError {
    Game(GameError),
    /// With the place where the lemma is defined.
    Lemma(Option<Span>, Obstacle),
}

/// Why a lemma's normal form cannot be written.
#[derive(Clone, Copy)]
pub enum Obstacle {
    /// It needs a number where only a form can stand.
    NumberAfterList,
    /// It needs a name that a parameter hides.
    HiddenName,
    /// It returns to itself, which a lemma with lists cannot.
    CircularWithLists,
    /// Its text does not read back, for one of the first two reasons.
    Misread,
}

impl From<GameError> for PrintError {
    fn from(error: GameError) -> PrintError {
        PrintError::Game(error)
    }
}

impl From<Limit> for PrintError {
    fn from(limit: Limit) -> PrintError {
        PrintError::Game(limit.into())
    }
}

impl PrintError {
    /// The lemma to blame, if there is one.
    pub fn span(&self) -> Option<Span> {
        match *self {
            PrintError::Game(_) => None,
            PrintError::Lemma(span, _) => span,
        }
    }
}

/// A proof to print.
#[derive(Clone)]
pub struct Entry {
    pub name: Rc<str>,
    /// Where it is defined, unless a command found it.
    pub span: Option<Span>,
    pub proof: Rc<Proof>,
    /// What is printed as its body.
    pub term: TermId,
}

impl Entry {
    /// A proof that a command has found. `games` are the source and the target as they are to be written.
    pub fn found(name: &str, games: [ExprId; 2], theorem: &Theorem) -> Entry {
        Entry::found_part(name, Spelled::new(theorem.sequent(), games), theorem)
    }

    /// The same for a part of a claim.
    pub fn found_part(name: &str, part: Spelled, theorem: &Theorem) -> Entry {
        let proof = Proof::closed(Spelled { sequent: theorem.sequent(), ..part }, theorem.term());
        Entry { name: name.into(), span: None, proof: Rc::new(proof), term: theorem.term() }
    }

    /// Whether it is one of the two parts of a claim. The other must be printed too.
    fn is_part(&self) -> bool {
        self.proof.statement.relation.has_two_parts()
    }
}

/// `axioms` are the file's, between normal forms. They are written only if the style asks for the presentation.
pub fn print_file(
    env: &Environment,
    entries: &[Entry],
    axioms: &[Equation],
    style: Style,
) -> Result<String, PrintError> {
    print_with_theorems(env, entries, &[], axioms, style)
}

/// The same with some theorems. They and the entries must be all that [`needed_with_theorems`] gives.
pub fn print_with_theorems(
    env: &Environment,
    entries: &[Entry],
    theorems: &[DefId],
    axioms: &[Equation],
    style: Style,
) -> Result<String, PrintError> {
    let RecProofs { mut entries, places, recursive } = RecProofs::new(env, in_safe_order(env, entries))?;
    let mut notation = Notation::portable(env, style.ascii, style.by_form);
    let (definitions, mut stated) = needed_games(env, &notation, (&entries, theorems, axioms), style);
    if style.presentation {
        presentation::expect_no_hidden_assumption(env, &entries)?;
    }
    stated.extend(axioms.iter().flat_map(|axiom| [axiom.sequent.source, axiom.sequent.target]));
    let printed = [&definitions, theorems].concat();
    let mut names = Names::new(env, &mut entries, &printed, &mut notation);
    let (entries, recursive) = (&entries, &recursive);
    let binders = verbatim::renamed_binders(env, entries, &printed, (&notation, &mut names));
    let theorems = verbatim::place_theorems(env, theorems, entries);
    let mut goals: Vec<Sequent> = entries.iter().map(|entry| entry.proof.statement.sequent).collect();
    for goal in &mut goals {
        goal.source = respelled(env, &mut notation, goal.source)?;
        goal.target = respelled(env, &mut notation, goal.target)?;
    }
    let headers = entries.iter().map(|Entry { proof, .. }| parameters(env, &notation, proof)).collect::<Vec<_>>();
    notation.recs = places
        .iter()
        .map(|(&rec, &place)| (rec, format!("{}{}", entries[place].name, headers[place].0).into()))
        .collect();
    let mut sharing = Sharing::new(env, entries, &goals, &headers, style.expand)?;
    let helpers = sharing.choose_helpers(env, entries, &mut names);

    let goals = helpers.iter().flatten().map(|&(node, _)| sharing.judgment(node).1);
    stated.extend(goals.flat_map(|goal| [goal.source, goal.target]));
    let terms = entries.iter().map(|Entry { proof, term, .. }| (&proof.hypotheses[..], *term));
    let terms = terms.chain(axioms.iter().flat_map(|axiom| axiom.sides).map(|side| (&[][..], side)));
    stated.extend(games_in_terms(env, &notation, &names, &sharing, terms));
    let defined = definitions.iter().filter_map(|&definition| value_of(env, definition)).collect::<Vec<_>>();
    let written = stated.iter().copied().chain(defined).chain(sharing.forms());
    let written = written.map(|game| respelled(env, &mut notation, game)).collect::<Result<Vec<_>, _>>()?;
    loops::expand(env.kernel.games(), &notation, written)?;
    let own_names = loops::own_names(env, &notation, &definitions, &mut names);

    let budget = env.kernel.budget().clone();
    let (most, too_long) = budget.allowance(Resource::Output);
    if sharing.least_size(entries) > most {
        return Err(too_long.into());
    }
    let most = usize::try_from(most).unwrap_or(usize::MAX / 8);
    let mut printer = Printer {
        env,
        notation,
        names,
        own_names,
        binders,
        loops_seen: FxHashSet::default(),
        recursive,
        style,
        out: String::new(),
        most,
        spaced: false,
        keys: None,
    };
    for &definition in &definitions {
        printer.game_definition(definition).map_err(|Full| too_long)?;
    }
    printer.shared_games(&stated).map_err(|Full| too_long)?;
    printer.spaced = true;
    // A key may use any name that a game has by now, but no game gets a name for a key's sake.
    if style.by_form {
        printer.find_keys(entries, axioms)?;
    }
    let mut print_proofs = || {
        if style.presentation && printer.presentation(&sharing, axioms)? {
            printer.spaced = true;
        }
        // The first part of a claim waits for the second, whose helpers come between them.
        let mut first_part = None;
        for (place, entry) in entries.iter().enumerate() {
            theorems[place].iter().try_for_each(|&theorem| printer.verbatim(theorem))?;
            for (node, name) in &helpers[place] {
                printer.helper(&mut sharing, entry, (name, *node))?;
            }
            if !entry.is_part() {
                printer.own_proof(&mut sharing, entry, place)?;
            } else if let Some(first) = first_part.take() {
                printer.pair(&sharing, [first, (place, entry)])?;
            } else {
                first_part = Some((place, entry));
            }
        }
        theorems[entries.len()].iter().try_for_each(|&theorem| printer.verbatim(theorem))
    };
    print_proofs().map_err(|Full| too_long)?;
    printer.out.insert_str(0, &convention_statement(printer.env.convention()));
    Ok(printer.out)
}

fn respelled(env: &Environment, notation: &mut Notation, game: GameId) -> Result<GameId, GameError> {
    if !notation.has_foreign || notation.keeps_boards {
        return Ok(game);
    }
    portable::respell(env.kernel.games(), &mut notation.respelled, game)
}

/// The value of a game's definition, unless that depends on parameters.
fn value_of(env: &Environment, definition: DefId) -> Option<GameId> {
    let Meaning::Game { body, .. } = env[definition].meaning else { return None };
    env.expressions[body].value
}

/// Where a combinator remains, a proof that has a combinator's name goes last, so that it hides nothing.
fn in_safe_order(env: &Environment, entries: &[Entry]) -> Vec<Entry> {
    let mut entries = entries.to_vec();
    if entries.iter().any(|entry| env.kernel.terms().contents(entry.term).operator) {
        entries.sort_by_key(|entry| PROOF_NAMES.contains(&whole_name(&entry.name)));
    }
    entries
}

/// The statement that a printed file begins with. Normal play needs none.
pub fn convention_statement(convention: Convention) -> String {
    if convention.is_misere() { format!("convention {convention}\n\n") } else { String::new() }
}
