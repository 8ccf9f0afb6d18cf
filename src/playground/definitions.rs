//! A file's games without its proofs, so that a question about them waits for no search and minds no mistake there.

use serde::Serialize;

use crate::check::Finding;
use crate::engine::Engine;
use crate::syntax::tree::StatementSyntax;
use crate::syntax::{Content, Input, normalized, parse};

/// The answer to [`Engine::definitions`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Definitions {
    /// A .cgp text with the file's imports, atoms, games, numbers and families.
    pub text: String,
    /// The words of its first `convention` statement, such as `misere dicot`.
    pub convention: Option<String>,
}

pub fn definitions(engine: &Engine, input: &Input) -> Finding<Definitions> {
    let mut program = engine.program();
    let definitions = program.read(&*engine.files, input, None).ok().map(|file| {
        let (tree, _) = parse(file, &program.sources.get(file).text, Content::Statements);
        let (mut text, mut convention) = (String::new(), None);
        for statement in &tree.statements {
            match &statement.syntax {
                StatementSyntax::Import(_)
                | StatementSyntax::Atoms(_)
                | StatementSyntax::Game { .. }
                | StatementSyntax::Number(_)
                | StatementSyntax::Family(_) => text.extend([program.sources.text(statement.extent.span), "\n"]),
                StatementSyntax::Convention(words) if convention.is_none() => {
                    let words: Vec<_> = words.iter().map(|&word| normalized(program.sources.text(word))).collect();
                    convention = Some(words.join(" ").replace('è', "e"));
                }
                _ => {}
            }
        }
        Definitions { text, convention }
    });
    engine.conclude(program, definitions)
}
