//! Reads a lattice: a chain such as `lose < draw < win` on each line.

use indexmap::IndexMap;

use super::categories::{FiniteLattice, ModelProblem, NoLattice};
use crate::diagnostics::{Mistake, Problem};
use crate::syntax::{FileId, Span, normalized};

/// The place of `part`, which is a slice of `whole`.
pub fn span_of(file: FileId, whole: &str, part: &str) -> Span {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    Span::new(file, start..start + part.len())
}

fn is_name(text: &str) -> bool {
    !text.is_empty()
        && normalized(text).chars().all(|character| character.is_alphanumeric() || "_'./+-*^⊤⊥".contains(character))
}

pub fn read_lattice(file: FileId, text: &str) -> Result<FiniteLattice, Box<Mistake>> {
    let (mut elements, mut inequalities, mut places) = (IndexMap::new(), Vec::new(), Vec::new());
    let lines = text.lines().filter_map(|line| line.split('#').next()?.split("//").next());
    for line in lines.filter(|line| !line.trim().is_empty()) {
        let mut lower: Option<(usize, Span)> = None;
        for name in line.split('<').map(str::trim) {
            let span = span_of(file, text, name);
            if !is_name(name) {
                return Err(Problem::from(ModelProblem::LatticeSyntax).at(span).into());
            }
            let entry = elements.entry(normalized(name).into_owned());
            let element = entry.index();
            entry.or_insert(span);
            if let Some((below, start)) = lower.replace((element, span)) {
                inequalities.push([below, element]);
                places.push(start.to(span));
            }
        }
    }
    FiniteLattice::new(elements.keys().cloned().collect(), &inequalities).map_err(|reason| {
        let span = match reason {
            NoLattice::Empty => Span::new(file, 0..0),
            NoLattice::TooLarge => elements[FiniteLattice::MOST_ELEMENTS],
            NoLattice::Cycle(place, _) => places[place],
            NoLattice::NoBound { element, .. } => elements[element],
        };
        Problem::from(ModelProblem::NoLattice(reason)).at(span).into()
    })
}
