//! Writes finite proofs of normal play as a Lean 4 file that needs no library.
//!
//! Each game form is a definition, and each shared judgment a theorem about those. The last theorems restate them as the
//! user wrote them. A user's text appears only in line comments and as identifiers.

mod games;
mod names;
mod statements;
mod steps;
mod written;

use super::ExportedProof;
use crate::environment::Environment;
use crate::trusted::budget::Resource;
use crate::trusted::game::{Form, GameError};
use names::Globals;
use steps::Steps;
use written::Glossary;

const HEADER: &str = include_str!("header.lean");
const ORDER: &str = include_str!("order.lean");
const SUMS: &str = include_str!("sums.lean");
const DOMINEERING: &str = include_str!("domineering.lean");

/// The namespace is made from `name`.
pub fn lean(env: &Environment, name: &str, proofs: &[ExportedProof]) -> Result<String, GameError> {
    let (namespace, games) = (names::namespace(name), env.kernel.games());
    let variables = proofs.iter().flat_map(|exported| &exported.proof.variables).filter_map(|&variable| {
        if let Form::Variable { name, .. } = games.form(variable) { Some(name.trim_end_matches('.')) } else { None }
    });
    let hypotheses = proofs.iter().flat_map(|exported| &exported.proof.hypotheses).map(|(name, _)| &**name);
    let defined = env.definitions.iter().map(|definition| &*definition.name);
    let mut steps = Steps::new(Globals {
        namespace: namespace.clone(),
        theorems: proofs.iter().map(|exported| &*exported.name).collect(),
        taken: defined.chain(variables).chain(hypotheses).map(str::to_owned).collect(),
    });
    let (mut glossary, mut theorems) = (Glossary::default(), String::new());
    for numbered in proofs.iter().enumerate() {
        let theorem = statements::theorem(env, (&mut steps, &mut glossary), numbered)?;
        games.budget().spend(Resource::Output, theorem.len() as u64)?;
        theorems += &theorem;
    }
    let parts = [(true, ORDER), (steps.needs_sums() || glossary.has_sums, SUMS), (glossary.has_boards, DOMINEERING)];
    let theory: String = parts.iter().filter(|part| part.0).map(|(_, text)| format!("{text}\n")).collect();
    let Glossary { equations, definitions, .. } = glossary;
    Ok(format!(
        "{HEADER}\nnamespace {namespace}\n\n{theory}noncomputable section\nopen Game\n\n\
         /-! The game forms. -/\n\n{}\n\
         /-! The strategies, from the last move back. -/\n\n{}\n\
         /-! The form of each sum, negative and board in the theorems. -/\n\n{equations}\n\
         /-! The theorems, after the games that they name. -/\n\nnamespace Proofs\n\n{definitions}{theorems}\n\
         end Proofs\nend\nend {namespace}\n\nopen {namespace}\n",
        steps.games.text, steps.text
    ))
}
