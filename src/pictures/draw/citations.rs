//! Finds where a proof uses others by name. A core term holds their bodies, and not their names.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::formula::{Piece, pieces};
use crate::environment::{DefId, Environment, Meaning, whole_name};
use crate::syntax::{Span, normalized};
use crate::trusted::kernel::{Sequent, Term, TermId};

pub struct Citation {
    pub name: Rc<str>,
    /// For a lemma, where this use is written.
    pub span: Option<Span>,
    /// The proofs that a lemma is given, each with its sequent.
    pub arguments: Vec<(TermId, Sequent)>,
}

/// Two names may stand for one term. Either is then true of it, and the first is taken.
#[derive(Default)]
pub struct Citations(FxHashMap<Term, Citation>);

impl Citations {
    /// The uses that are written in this proof's own statement.
    pub fn within(env: &Environment, proof: DefId) -> Citations {
        let Some(span) = env[proof].claim.map(|claim| env.claims[claim].span) else {
            return Citations(FxHashMap::default());
        };
        let text = normalized(env.sources.text(span));
        let names: FxHashSet<&str> =
            pieces(&text).filter_map(|piece| if let Piece::Name(name) = piece { Some(name) } else { None }).collect();
        Citations::collect(env, proof, |name| names.contains(name), |place| span.holds(place))
    }

    /// Those, and the uses within every proof that it could use.
    pub fn beneath(env: &Environment, proof: DefId) -> Citations {
        let mut all = Citations::collect(env, proof, |_| true, |_| true);
        all.0.extend(Citations::within(env, proof).0);
        all
    }

    fn collect(
        env: &Environment,
        proof: DefId,
        has_name: impl Fn(&str) -> bool,
        has_place: impl Fn(Span) -> bool,
    ) -> Citations {
        let mut found = FxHashMap::default();
        for (id, definition) in env.defined().take_while(|&(id, _)| id < proof) {
            if let Meaning::Proof(cited) = &definition.meaning
                && let Some(term) = cited.used_as
                && has_name(whole_name(&definition.name))
                && !env.is_assumption(id)
            {
                let citation = Citation { name: definition.name.clone(), span: None, arguments: Vec::new() };
                found.entry(env.kernel.terms().get(term).clone()).or_insert(citation);
            }
        }
        for used in env.lemma_uses.iter().filter(|used| used.lemma < proof && has_place(used.span)) {
            let citation = || Citation {
                name: env[used.lemma].name.clone(),
                span: Some(used.span),
                arguments: used.arguments.clone(),
            };
            found.entry(used.term.clone()).or_insert_with(citation);
        }
        Citations(found)
    }

    pub fn of(&self, term: &Term) -> Option<&Citation> {
        matches!(term, Term::Stated { .. }).then(|| self.0.get(term))?
    }
}
