//! Writes finite proofs of normal play as a Lean 4 file that needs no library.
//!
//! Each game is a definition, and each shared judgment a theorem. Atoms and assumptions become the parameters of those
//! that depend on them. A user's text appears only in line comments and, for a proof's name, between guillemets.

mod games;
mod steps;

use std::fmt::Write;

use rustc_hash::FxHashSet;

use super::ExportedProof;
use crate::trusted::budget::Resource;
use crate::trusted::game::GameError;
use crate::trusted::kernel::Kernel;
use steps::Steps;

const ORDER: &str = include_str!("order.lean");
const SUMS: &str = include_str!("sums.lean");

/// Lean's names for what the file defines. A theorem may have any of them, and then hides it.
struct Globals<'a>(FxHashSet<&'a str>);

impl Globals<'_> {
    fn name(&self, name: String) -> String {
        if self.0.contains(&*name) { format!("_root_.{name}") } else { name }
    }
}

pub fn lean(kernel: &Kernel, theorems: &[ExportedProof]) -> Result<String, GameError> {
    let mut steps = Steps::new(Globals(theorems.iter().map(|theorem| &*theorem.name).collect()));
    let mut statements = String::new();
    for (place, theorem) in theorems.iter().enumerate() {
        let caption: String = theorem.caption.chars().map(|next| if next.is_control() { ' ' } else { next }).collect();
        let rest = steps.statement(kernel, (place, theorem))?;
        kernel.budget().spend(Resource::Output, (caption.len() + rest.len()) as u64)?;
        // Lean keeps this one name even between guillemets.
        let name = if &*theorem.name == "_root_" { "_root_ " } else { &theorem.name };
        let _ = write!(statements, "\n-- {caption}\ntheorem «{name}»{rest}\n");
    }
    let sums = if steps.needs_sums() { format!("\n{SUMS}") } else { String::new() };
    Ok(format!(
        "{ORDER}{sums}\n/-! The games. -/\n\nnoncomputable section\nopen Game\n\n{}\n/-! The strategies, from the last move \
         back. -/\n\n{}\nend\n\n/-! The theorems. -/\n\nnamespace Proofs\n{statements}\nend Proofs\n",
        steps.games.text, steps.text
    ))
}
