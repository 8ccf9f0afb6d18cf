//! The normal form of one proof as `normalize` prints it, for another command to show.

use std::rc::Rc;

use crate::check::Named;
use crate::diagnostics::{Explain, Problem};
use crate::elaborate::Program;
use crate::environment::{Proof, Spelled};
use crate::print::{Entry, Style, print_file};
use crate::syntax::tree::StatementSyntax;
use crate::syntax::{Content, is_name, normalized, parse};

/// Its term, if one will do. Otherwise its statement, after those that define the new names in it.
pub fn printed_alone(
    program: &mut Program,
    Named { id, proof }: &Named,
    ascii: bool,
) -> Result<Option<String>, Problem> {
    let (Some(term), Spelled { sequent, games, .. }) = (proof.term, proof.statement) else { return Ok(None) };
    let term = program.scratch.normalizer.normalize(&program.kernel, term, sequent, &proof.hypothesis_sequents())?;
    let own_name = program[*id].name.clone();
    // A term, or one part of a claim, needs a name that a statement can have.
    let name: Rc<str> = if is_name(&own_name) { own_name.clone() } else { "goal".into() };
    let proof = Rc::new(Proof { statement: Spelled::new(sequent, games), ..Proof::clone(proof) });
    let entry = Entry { name: name.clone(), span: program[*id].span, proof, term };
    let text = print_file(program, &[entry], &[], Style { ascii, ..Style::default() })
        .map_err(|error| error.at(None).problem)?;

    let Some(file) = program.main_file else { return Ok(None) };
    let (tree, _) = parse(file, &text, Content::Statements);
    let is_new = |name: &str| program.definitions.iter().all(|definition| *definition.name != *normalized(name));
    let shown = tree.statements.iter().filter(|statement| match &statement.syntax {
        StatementSyntax::Proof(_) => true,
        StatementSyntax::Game { name, .. } => is_new(&text[name.range()]),
        _ => false,
    });
    let shown: Vec<_> = shown.collect();
    if let [only] = shown[..]
        && let StatementSyntax::Proof(syntax) = &only.syntax
        && (name == own_name || !program.kernel.terms().contents(term).circular)
    {
        return Ok(Some(text[tree[syntax.body].span.range()].split_whitespace().collect::<Vec<_>>().join(" ")));
    }
    Ok(Some(shown.iter().map(|statement| &text[statement.extent.span.range()]).collect::<Vec<_>>().join("\n")))
}
