//! What must hold of any input. Each function panics if it does not, and gives the input's status.

use std::io;
use std::path::Path;

use cgtproof::editor::Spelling;
use cgtproof::{
    AnswerOptions, Confirmation, Convention, Diagnostic, Engine, ExportFormat, ExportOptions, Files, Input, Limits,
    NormalizeOptions, Question, Status,
};

const LONGEST_MESSAGE: usize = 20_000;

/// It has a redex for every built-in rule.
const FOR_RULES: &str = "
    proof f : 0 -> 1/2 = [ | σ₁·1 ]
    proof g : 1/2 -> 1 = [ σ₁·1 | ]
    proof s : * + * -> 0 = counit<*>
    proof h : 0 -> 1 = 1 ; f ; g ; 1
    proof k : 1/2 ~> 2 = (π₁·1 : 1/2 ~> 1) ; id<1> ;<1> [ σ₁·[ | ] | ]
    proof c : 0 -> 0 = unit<*> ; swap<*, *> ; s
    proof n : -1 + * -> -1/2 + * = -g + id<*>
    proof d : {0 | 1/2} -> {1/2 | 1} = {f | g}";

struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _: &Path) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }
}

fn engine() -> Engine {
    let mut limits = Limits::default();
    (limits.positions, limits.terms, limits.saturation) = (3_000, 5_000, 200);
    (limits.steps, limits.rewrites, limits.search, limits.output) = (30_000, 20_000, 30_000, 200_000);
    Engine::new().files(NoFiles).limits(limits)
}

fn expect_explained(status: Status, diagnostics: &[Diagnostic]) {
    assert!(status == Status::Valid || !diagnostics.is_empty(), "{status:?} without a reason");
    for diagnostic in diagnostics {
        let text = diagnostic.render(false);
        assert!(diagnostic.code != "E0901" && text.len() < LONGEST_MESSAGE, "{text}");
    }
}

fn expect_readable(output: &str) {
    let again = engine().check(&Input::text("output.cgp", output));
    assert!(again.status <= Status::Incomplete, "{output}\n{}", again.diagnostics[0]);
}

/// The solver shares no rule with the kernel, and must refute nothing that was confirmed outright or by a law.
fn expect_true(confirmation: &Confirmation) {
    let convention = match confirmation.convention {
        "normal" => Convention::Normal,
        "misere" => Convention::Misere,
        "dicot" => Convention::Dicot,
        _ => Convention::DeadEnding,
    };
    // An atom could have the name of a built-in game, and a large game is not written out.
    // Domineering is let through, as the laws are about its boards.
    let is_foreign = |letter: char| letter.is_alphabetic() && !"Xvμν".contains(letter);
    let has_word = |sequent: &str| sequent.replace("domineering(", "(").contains(is_foreign);
    let is_law = |ground: &String| ["the law of regions", "the law of dissection"].contains(&ground.as_str());
    let unassumed = confirmation.proofs.iter().filter(|proof| proof.rests_on.iter().all(is_law));
    for proof in unassumed.filter(|proof| !has_word(&proof.sequent)) {
        let answer = engine().convention(convention).answer(Question::Prove(&proof.sequent), &AnswerOptions::default());
        assert_ne!(answer.result.as_deref(), Some("false"), "{} is confirmed in {convention} play", proof.sequent);
    }
}

/// A valid file's normal form reads back, its certificates are confirmed, and its sequents are true.
pub fn cgp(bytes: &[u8]) -> Status {
    let input = Input::text("input.cgp", bytes);
    let report = engine().normalize(&input, &NormalizeOptions::default());
    expect_explained(report.status, &report.diagnostics);
    report.output.as_deref().inspect(|output| expect_readable(output));
    if report.status != Status::Valid || report.verdicts.is_empty() {
        return report.status;
    }
    for format in [ExportFormat::Certificate, ExportFormat::CertificateWithCuts, ExportFormat::Lean] {
        let mut options = ExportOptions::default();
        options.format = format;
        let exported = engine().export(&input, &options);
        assert!(exported.status <= Status::Incomplete, "{}", exported.diagnostics[0]);
        if let Some(exported) = exported.result.filter(|_| format != ExportFormat::Lean) {
            assert!(certificate(exported.output.as_bytes()) <= Status::Incomplete, "{}", exported.output);
        }
    }
    report.status
}

/// The formatter accepts its own result, and hints explain themselves. It gives whether the text could be formatted.
pub fn tools(bytes: &[u8]) -> bool {
    let input = Input::text("input.cgp", bytes);
    let hints = engine().hint(&input, None, 4);
    expect_explained(hints.status, &hints.diagnostics);
    let formatted = engine().format(&input, Spelling::AsWritten);
    expect_explained(formatted.status, &formatted.diagnostics);
    formatted.result.is_some()
}

/// Whatever some rules make of valid proofs is valid.
pub fn rules(bytes: &[u8]) -> Status {
    let mut options = NormalizeOptions::default();
    options.rules = Some(Input::text("input.rules", bytes));
    let report = engine().normalize(&Input::text("input.cgp", FOR_RULES), &options);
    expect_explained(report.status, &report.diagnostics);
    report.output.as_deref().inspect(|output| expect_readable(output));
    report.status
}

/// What a certificate confirms is true.
pub fn certificate(bytes: &[u8]) -> Status {
    let finding = engine().verify(&Input::text("input.json", bytes));
    expect_explained(finding.status, &finding.diagnostics);
    assert_eq!(finding.result.is_some(), finding.status == Status::Valid);
    finding.result.inspect(expect_true);
    finding.status
}
