//! What a picture of an e-graph shows: the classes nearest to the proof's own, each with its redexes.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::Serialize;

use super::citations::Citations;
use super::game_names::{GameNames, LONGEST_NAME};
use super::model::Abbreviation;
use crate::environment::{DefId, Environment, Meaning, Proof};
use crate::equality::SaturatedClass;
use crate::rewrite::snapshot::{Class, ClassTerm, Snapshot};
use crate::text::clipped;
use crate::trusted::game::{GameError, GameId};
use crate::trusted::kernel::{Sequent, Term, TermId};

/// In a picture that is cut short, a class gets at most this fraction of the room, but never less than this.
const SHARE: usize = 10;
const LEAST_SHARE: usize = 3;

#[derive(Clone, Debug, Serialize)]
pub struct EGraphPicture {
    pub statement: String,
    /// The proof's own class is first.
    pub classes: Vec<EClass>,
    pub games: Vec<Abbreviation>,
    /// In a saturated e-graph, the terms that were found by rewriting, and then looked up in it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reached: Option<Reached>,
    #[serde(skip)]
    pub notices: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Reached {
    pub count: usize,
    /// Whether those are all that the rules reach.
    pub is_whole: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct EClass {
    pub normal_form: String,
    /// The named proofs that are in this class.
    pub proofs: Vec<String>,
    /// The normal form's e-node, and then the redexes.
    pub nodes: Vec<ENode>,
    /// How many more redexes there are.
    pub omitted: usize,
}

#[derive(Clone, Debug, Serialize)]
pub struct ENode {
    /// Its operator over the names of classes: `c0` for the first, and `…` for one that is not shown.
    pub term: String,
    /// The rule that rewrites it.
    pub rule: Option<String>,
    pub children: Vec<Option<usize>>,
}

/// Classes in the order of their distance from the root, and how many of each one's redexes are shown.
struct Selection {
    classes: IndexSet<Class, FxBuildHasher>,
    redexes: Vec<usize>,
}

impl Selection {
    fn new(snapshot: &Snapshot, root: Class, mut room: usize, share: usize) -> Selection {
        let (mut classes, mut redexes) = (IndexSet::from_iter([root]), Vec::new());
        while let Some(&class) = classes.get_index(redexes.len()).filter(|_| room > 0) {
            let shown = snapshot.redexes(class).len().min(share.min(room) - 1);
            classes.extend(snapshot.redexes(class)[..shown].iter().flat_map(ClassTerm::subterms));
            classes.extend(snapshot.normal_node(class).subterms());
            redexes.push(shown);
            room -= 1 + shown;
        }
        classes.truncate(redexes.len());
        Selection { classes, redexes }
    }

    fn size(&self) -> usize {
        self.classes.len() + self.redexes.iter().sum::<usize>()
    }
}

pub fn class_name(number: usize) -> String {
    format!("c{number}")
}

impl EGraphPicture {
    /// `snapshot` is the e-graph of this proof.
    pub fn new(
        env: &Environment,
        id: DefId,
        proof: &Proof,
        snapshot: &mut Snapshot,
        max_nodes: usize,
    ) -> Result<EGraphPicture, GameError> {
        let (root, max_nodes) = (snapshot.root(), max_nodes.max(1));
        let (mut selection, mut notices) = (Selection::new(snapshot, root, usize::MAX, usize::MAX), Vec::new());
        let total = selection.size();
        if total > max_nodes {
            selection = Selection::new(snapshot, root, max_nodes, (max_nodes / SHARE).max(LEAST_SHARE));
            notices.push(format!("Cut short at {} of {total} e-nodes. Raise --max-nodes for more.", selection.size()));
        }
        let mut names = proofs_by_class(env, id, snapshot);
        let mut game_names = GameNames::new(env, id, proof);
        let (statement, mut classes) = (game_names.heading(id, proof), Vec::new());
        for (&class, &shown) in selection.classes.iter().zip(&selection.redexes) {
            env.kernel.budget().poll()?;
            let (normal, redexes) = (snapshot.normal_node(class), snapshot.redexes(class));
            let nodes = [&*normal].into_iter().chain(&redexes[..shown]);
            let nodes = nodes.map(|node| {
                let children = node.subterms().iter().map(|child| selection.classes.get_index_of(child)).collect();
                let rule = snapshot.rule(env.kernel.games(), node).map(str::to_owned);
                ENode::new(&mut game_names, proof, node, children, rule)
            });
            let (nodes, omitted) = (nodes.collect::<Result<_, _>>()?, redexes.len() - shown);
            let term = snapshot.normal_form(game_names.wording.env.kernel.terms(), class)?;
            let normal_form = game_names.wording.term(term, &proof.hypotheses);
            classes.push(EClass { normal_form, proofs: names.remove(&class).unwrap_or_default(), nodes, omitted });
        }
        let (games, clipped) = game_names.abbreviations();
        notices.extend(clipped);
        Ok(EGraphPicture { statement, classes, games, reached: None, notices })
    }

    /// Whole classes are shown, those nearest to the root first. `normal_forms` has that of each class.
    pub fn of_saturated(
        env: &Environment,
        (id, proof): (DefId, &Proof),
        (classes, normal_forms): (&[SaturatedClass], &[TermId]),
        reached: Option<Reached>,
        max_nodes: usize,
    ) -> Result<EGraphPicture, GameError> {
        let (total, mut count) = (classes.iter().map(|class| class.nodes.len()).sum::<usize>(), 0);
        let fitting = classes.iter().take_while(|class| {
            let fits = count == 0 || count + class.nodes.len() <= max_nodes;
            count += if fits { class.nodes.len() } else { 0 };
            fits
        });
        let (shown, mut game_names) = (fitting.count(), GameNames::new(env, id, proof));
        let mut drawn = Vec::new();
        for (class, &normal_form) in classes[..shown].iter().zip(normal_forms) {
            let mut nodes = Vec::new();
            for (node, rule) in &class.nodes {
                let children =
                    node.subterms().iter().map(|&child| Some(child).filter(|&child| child < shown)).collect();
                nodes.push(ENode::new(&mut game_names, proof, node, children, rule.clone())?);
            }
            let normal_form = game_names.wording.term(normal_form, &proof.hypotheses);
            drawn.push(EClass { normal_form, proofs: Vec::new(), nodes, omitted: 0 });
        }
        drawn[0].proofs.push(clipped(&env[id].name, LONGEST_NAME));
        let (games, clipped) = game_names.abbreviations();
        let notice =
            (count < total).then(|| format!("Cut short at {count} of {total} e-nodes. Raise --max-nodes for more."));
        let notices = notice.into_iter().chain(clipped).collect();
        Ok(EGraphPicture { statement: game_names.heading(id, proof), classes: drawn, games, reached, notices })
    }
}

/// The proof itself, and those that it is built from.
fn proofs_by_class(env: &Environment, id: DefId, snapshot: &Snapshot) -> FxHashMap<Class, Vec<String>> {
    let name = |id: DefId| clipped(&env[id].name, LONGEST_NAME);
    let mut names = FxHashMap::from_iter([(snapshot.root(), vec![name(id)])]);
    let citations = Citations::beneath(env, id);
    for (cited, definition) in env.defined() {
        if let Meaning::Proof(proof) = &definition.meaning
            && let Some(term) = proof.used_as
            && citations.of(env.kernel.terms().get(term)).is_some_and(|citation| citation.name == definition.name)
            && let Some(class) = snapshot.class_of(term)
        {
            names.entry(class).or_default().push(name(cited));
        }
    }
    names
}

impl ENode {
    fn new<T>(
        game_names: &mut GameNames,
        proof: &Proof,
        node: &Term<T>,
        children: Vec<Option<usize>>,
        rule: Option<String>,
    ) -> Result<ENode, GameError> {
        let (terms, sequent) = (game_names.wording.env.kernel.terms(), Sequent::arrow(GameId::ZERO, GameId::ZERO));
        // The printer of terms writes a hole as its name.
        let names = children
            .iter()
            .map(|child| Term::Hole { name: child.map_or("…".to_owned(), class_name).into(), sequent });
        let names = names.map(|name| terms.add(name)).collect::<Result<Vec<_>, _>>()?;
        let term = terms.add(node.with_subterms(&names))?;
        game_names.abbreviate_within(term);
        Ok(ENode { term: game_names.wording.term(term, &proof.hypotheses), rule, children })
    }
}
