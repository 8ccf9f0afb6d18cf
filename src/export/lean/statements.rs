//! The theorems that a reader checks: with the user's names, and with each game as it was written.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::games::applied;
use super::names::{identifier, quoted};
use super::steps::Steps;
use super::written::{Glossary, Speller, Written};
use crate::environment::{Environment, Spelled};
use crate::export::ExportedProof;
use crate::trusted::game::{Form, GameError};
use crate::trusted::kernel::Kind;

/// A sequent as it was written.
struct Claim {
    kind: Kind,
    games: [Written; 2],
}

impl Claim {
    fn text(&self) -> String {
        format!("{} {} {}", self.games[0].text, if self.kind == Kind::Arrow { "≤" } else { "⧏" }, self.games[1].text)
    }
}

impl Speller<'_, '_> {
    fn claim(&mut self, Spelled { sequent, games, .. }: Spelled) -> Result<Claim, GameError> {
        Ok(Claim {
            kind: sequent.kind,
            games: [self.spell(games[0], sequent.source)?, self.spell(games[1], sequent.target)?],
        })
    }

    /// Turns a proof about the forms into one of the claim, or the other way round.
    fn converted(&mut self, claim: &Claim, proof: &str, is_to_forms: bool) -> Result<String, GameError> {
        let games = self.env.kernel.games();
        if claim.games.iter().any(|game| games.has_atom(game.form)) {
            let mut forms: Vec<u32> = claim.games.iter().flat_map(|game| &game.forms).copied().collect();
            for game in &claim.games {
                forms.push(self.forms.number(games, game.form)?);
            }
            let own: BTreeSet<&String> = claim.games.iter().flat_map(|game| &game.unfolded).collect();
            let mut names = self.forms.beneath(forms);
            names.extend(own.into_iter().cloned());
            self.glossary.has_sums = true;
            return Ok(format!("(by as_written [{}] {proof})", names.join(", ")));
        } else if claim.games.iter().all(|game| game.equals.is_none()) {
            return Ok(proof.to_owned());
        }
        let rule = self.forms.globals.of_game(match (claim.kind, is_to_forms) {
            (Kind::Arrow, false) => "le_of",
            (Kind::Cross, false) => "lf_of",
            (Kind::Arrow, true) => "of_le",
            (Kind::Cross, true) => "of_lf",
        });
        Ok(format!("({rule} {proof} {} {})", claim.games[0].proof(), claim.games[1].proof()))
    }
}

/// A name like this one that the theorem does not bind yet, and that hides none of its games.
fn fresh(wanted: &str, bound: &mut BTreeSet<String>) -> String {
    let mut name = wanted.trim_end_matches('.').to_owned();
    while !bound.insert(name.clone()) {
        name.push('\'');
    }
    identifier(&name)
}

/// Its variables and hypotheses come in their order, and after each those atoms and assumptions that the proof needs.
pub fn theorem(
    env: &Environment,
    (steps, glossary): (&mut Steps, &mut Glossary),
    (place, exported): (usize, &ExportedProof),
) -> Result<String, GameError> {
    let (games, proof) = (env.kernel.games(), &exported.proof);
    let root = steps.root(&env.kernel, (place, exported))?;
    let mut assumed: Vec<(&str, Spelled)> = proof.hypotheses.iter().map(|(name, claim)| (&**name, *claim)).collect();
    let mut arguments = Vec::new();
    for (name, sequent) in &root.assumptions {
        let mut own = None;
        for (place, (_, claim)) in assumed.iter().enumerate().filter(|(_, (other, _))| *other == &**name) {
            own = own.or((steps.games.sequent(games, claim.sequent)? == *sequent).then_some(place));
        }
        let made = env.presentation.assumptions.iter().find(|made| env[made.definition].name[..] == name[..]);
        arguments.push(own.unwrap_or_else(|| {
            assumed.extend(made.map(|made| (&*env[made.definition].name, made.statement)));
            assumed.len() - 1
        }));
    }

    // An atom may also stand in a game that drops it, as `a` does in `0·a`, so each that the file has is named.
    let (mut bound, mut atoms) = (BTreeSet::new(), IndexMap::new());
    for &atom in proof.variables.iter().chain(env.presentation.atoms.iter().map(|(_, atom)| atom)) {
        if let Form::Variable { name, .. } | Form::Atom(name) = games.form(atom) {
            atoms.insert(steps.games.number(games, atom)?, fresh(name, &mut bound));
        }
    }
    let names: FxHashMap<u32, String> = atoms.clone().into_iter().collect();
    let mut speller = Speller { env, forms: &mut steps.games, glossary, atoms: &names };
    let (mut binders, mut proofs, mut mentioned) = (String::new(), Vec::new(), root.atoms.clone());
    let conclusion = speller.claim(proof.statement)?;
    let mut mention = |speller: &Speller, claim: &Claim| {
        let forms: Vec<u32> = claim.games.iter().flat_map(|game| &game.forms).copied().collect();
        mentioned.extend(speller.forms.atoms_in(&forms));
    };
    mention(&speller, &conclusion);
    for (name, claim) in assumed {
        let (name, claim) = (fresh(name, &mut bound), speller.claim(claim)?);
        mention(&speller, &claim);
        binders += &format!(" ({name} : {})", claim.text());
        proofs.push(speller.converted(&claim, &name, true)?);
    }
    let shown = atoms
        .iter()
        .enumerate()
        .filter(|&(place, (atom, _))| place < proof.variables.len() || mentioned.contains(atom));
    let variables: Vec<&str> = shown.map(|(_, (_, name))| &**name).collect();
    if !variables.is_empty() {
        binders
            .insert_str(0, &format!(" ({} : {})", variables.join(" "), speller.forms.globals.name("Game".to_owned())));
    }
    let given =
        root.atoms.iter().map(|atom| names[atom].clone()).chain(arguments.iter().map(|&place| proofs[place].clone()));
    let body = speller.converted(&conclusion, &applied(root.name, given), false)?;
    let caption: String = exported.caption.chars().map(|next| if next.is_control() { ' ' } else { next }).collect();
    Ok(format!("\n-- {caption}\ntheorem {}{binders} : {} :=\n  {body}\n", quoted(&exported.name), conclusion.text()))
}
