//! The law suite passes every model, and catches wrong ones.

use cgtproof::models::{
    Category, FromPolarized, GameCategory, GameLattice, Handle, MODELS, Model, Options, Refusal, Thin, ToPolarized,
    check_laws,
};

use super::{model, models};

fn objects(model: &Model, texts: &[&str]) -> Vec<Handle> {
    texts.iter().map(|text| model.read_object(text).unwrap()).collect()
}

#[test]
fn every_built_in_model_obeys_every_law() {
    for entry in MODELS {
        let name = entry.usage.split('(').next().unwrap();
        assert!(models().iter().any(|(tested, _)| tested.starts_with(name)), "{name} is not tested");
    }
    for (name, texts) in models() {
        let model = model(&name);
        let laws = check_laws(&*model, &objects(&model, &texts), 40).unwrap_or_else(|fault| panic!("{name}: {fault}"));
        assert!(laws.len() == 11 && laws.iter().all(|law| law.cases == 40), "{name}: {laws:?}");
    }
}

#[test]
fn the_polarized_part_of_a_model_makes_a_model_again() {
    for (name, texts) in [("sets", ["(2, 1)", "(1, 2)"]), ("day(2)", ["^", "±1"]), ("pointed", ["1", "2"])] {
        let inner = model(name);
        let lists = objects(&inner, &texts);
        let again = FromPolarized(ToPolarized::new(inner));
        let laws = check_laws(&again, &[(lists.clone(), lists[..1].to_vec()), (vec![], lists)], 25).unwrap();
        assert!(laws.iter().all(|law| law.cases == 25), "{name}: {laws:?}");
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Slip {
    None,
    /// Injects into the first option that is the same object.
    Injection,
    Projection,
    /// Exchanges two replies where their sequents allow.
    Dituple,
    /// Ignores an endomorphism after another arrow.
    Compose,
    CrossThenArrow,
    ArrowThenCross,
}

/// Finite sets, with one operation wrong in a way that keeps every source and target right.
struct Slipping(Model, Slip);

impl Slipping {
    fn index(&self, slip: Slip, options: &[Handle], index: usize) -> usize {
        options.iter().position(|&option| option == options[index]).filter(|_| self.1 == slip).unwrap_or(index)
    }

    fn ignores(&self, slip: Slip, arrow: &Handle) -> bool {
        self.1 == slip && self.0.compose(arrow, arrow).is_ok()
    }
}

impl Category for Slipping {
    type Object = Handle;
    type Arrow = Handle;

    fn identity(&self, object: &Handle) -> Result<Handle, Refusal> {
        self.0.identity(object)
    }

    fn compose(&self, f: &Handle, g: &Handle) -> Result<Handle, Refusal> {
        if self.ignores(Slip::Compose, g) { Ok(*f) } else { self.0.compose(f, g) }
    }

    fn arrows(&self, source: &Handle, target: &Handle, most: usize) -> Result<Vec<Handle>, Refusal> {
        self.0.arrows(source, target, most)
    }
}

impl GameCategory for Slipping {
    type Cross = Handle;

    fn diproduct(&self, options: &Options<Handle>) -> Result<Handle, Refusal> {
        self.0.diproduct(options)
    }

    fn dituple(&self, g: &Options<Handle>, h: &Options<Handle>, replies: &Options<Handle>) -> Result<Handle, Refusal> {
        let mut replies = replies.clone();
        if self.1 == Slip::Dituple && g.left.len() > 1 && g.left[0] == g.left[1] {
            replies.left.swap(0, 1);
        }
        self.0.dituple(g, h, &replies)
    }

    fn injection(&self, target: &Options<Handle>, k: usize, f: &Handle) -> Result<Handle, Refusal> {
        self.0.injection(target, self.index(Slip::Injection, &target.left, k), f)
    }

    fn projection(&self, source: &Options<Handle>, j: usize, f: &Handle) -> Result<Handle, Refusal> {
        self.0.projection(source, self.index(Slip::Projection, &source.right, j), f)
    }

    fn cross_then_arrow(&self, m: &Handle, g: &Handle) -> Result<Handle, Refusal> {
        if self.ignores(Slip::CrossThenArrow, g) { Ok(*m) } else { self.0.cross_then_arrow(m, g) }
    }

    fn arrow_then_cross(&self, f: &Handle, m: &Handle) -> Result<Handle, Refusal> {
        if self.ignores(Slip::ArrowThenCross, f) { Ok(*m) } else { self.0.arrow_then_cross(f, m) }
    }

    fn crosses(&self, source: &Handle, target: &Handle, most: usize) -> Result<Vec<Handle>, Refusal> {
        self.0.crosses(source, target, most)
    }
}

/// Wrong in one way, with the objects to test it on.
fn slipping(slip: Slip) -> (Slipping, Vec<Handle>) {
    let sets = model("sets");
    let objects = objects(&sets, &["(2, 2)", "(2, 2)", "(2, 1)", "(1, 2)"]);
    (Slipping(sets, slip), objects)
}

#[test]
fn one_wrong_operation_breaks_a_law() {
    let broken = |slip| {
        let (model, objects) = slipping(slip);
        check_laws(&model, &objects, 100).err().map(|violation| violation.law)
    };
    assert_eq!(broken(Slip::None), None);
    assert_eq!(broken(Slip::Injection), Some("sigma-dituple"));
    assert_eq!(broken(Slip::Projection), Some("dituple-pi"));
    assert_eq!(broken(Slip::Dituple), Some("sigma-dituple"));
    assert_eq!(broken(Slip::Compose), Some("identity"));
    assert_eq!(broken(Slip::CrossThenArrow), Some("associativity-cross"));
    assert_eq!(broken(Slip::ArrowThenCross), Some("associativity-cross"));
}

/// So the functor does use the model's compositions, and does not normalize first.
#[test]
fn a_wrong_composition_tells_a_cut_from_its_normal_form() {
    let text = "game G = {0, 0 | 1, 1}
        proof f : G -> G = [ σ₂·1, σ₁·1 | π₂·1, π₁·1 ]
        proof arrows : G -> G = f ; f
        proof arrows' : G -> G = 1
        proof after : 0 ~> G = σ₁·1 ; f
        proof after' : 0 ~> G = σ₂·1
        game K = { | {0, 0 | }, {0, 0 | }}
        proof g : K -> K = [ | π₂·1, π₁·1 ]
        proof before : K ~> {0, 0 | } = g ; π₁·1
        proof before' : K ~> {0, 0 | } = π₂·1";
    for (slip, name) in [(Slip::Compose, "arrows"), (Slip::CrossThenArrow, "after"), (Slip::ArrowThenCross, "before")] {
        for (slip, are_alike) in [(Slip::None, true), (slip, false)] {
            let model = slipping(slip).0;
            let image =
                |name: &str| super::valid(cgtproof::Engine::new().interpret(&super::file(text), name, &model, &()));
            assert_eq!(image(name) == image(&format!("{name}'")), are_alike, "{slip:?}");
        }
    }
}

/// The outcome lattice with Right's options read from the wrong half of the pair.
struct Misread;

impl GameLattice for Misread {
    type Element = [bool; 2];

    fn at_most(&self, a: &[bool; 2], b: &[bool; 2]) -> Result<bool, Refusal> {
        Ok(a[0] <= b[0] && a[1] <= b[1])
    }

    fn crosses_to(&self, a: &[bool; 2], b: &[bool; 2]) -> Result<bool, Refusal> {
        Ok(a[1] <= b[0])
    }

    fn braces(&self, options: &Options<[bool; 2]>) -> Result<[bool; 2], Refusal> {
        Ok([options.left.iter().any(|option| option[1]), options.right.iter().all(|option| option[1])])
    }
}

#[test]
fn a_wrong_table_breaks_a_law() {
    let violation = check_laws(&Thin(Misread), &[[false, false], [true, false]], 100).unwrap_err();
    assert!(violation.to_string().starts_with("the law `pi-cut` fails: there is no cross-arrow"), "{violation}");
}
