//! `export` and `verify`. Lean itself reads the exports in `.ci/lean`.

mod certificates;
mod lean;
mod nearly_valid;
mod rejections;
mod theory;
mod with_variables;

use cgtproof::{Confirmation, Engine, ExportFormat, ExportOptions, Exported, Finding, Input};

fn export(input: &Input, format: ExportFormat) -> Finding<Exported> {
    let mut options = ExportOptions::default();
    options.format = format;
    Engine::new().export(input, &options)
}

#[track_caller]
fn exported(text: &str, format: ExportFormat) -> String {
    let finding = export(&Input::text("test.cgp", text), format);
    finding.result.unwrap_or_else(|| panic!("{}", finding.diagnostics[0])).output
}

fn verify(certificate: &str) -> Finding<Confirmation> {
    Engine::new().verify(&Input::text("test.json", certificate))
}
