//! A theorem at given arguments, as a node of a finite term.

use super::*;
use crate::trusted::game::Convention;
use crate::trusted::kernel::{CycleError, Instance, KernelError, Sequent, Term, TermId};

const STEP: &str = "step(n, G) (G -> Int(n)) if n > 0 : G ~> Int(n + 1) := sigma Int(n) hypothesis 0";
const SAME: &str = "same(G, H) (G -> H) : G -> H := hypothesis 0";

impl Bench {
    /// A node that claims these sequents, of which the last is its conclusion.
    fn instance(&self, theorem: &str, arguments: &[Value], claims: &[&str], proofs: &[TermId]) -> (TermId, Sequent) {
        let mut hypotheses: Vec<Sequent> = claims.iter().map(|claim| self.sequent(claim)).collect();
        let (theorem, sequent) = (self.theorems[theorem], hypotheses.pop().unwrap());
        let instance = Instance { theorem, arguments: arguments.into(), hypotheses: hypotheses.into(), sequent };
        (self.kernel.terms().add(Term::Instance(instance.into(), proofs.into())).unwrap(), sequent)
    }

    fn check(&self, (term, goal): (TermId, Sequent)) -> Result<(), KernelError> {
        self.kernel.check(term, goal, &[]).map_err(|refused| refused.error)
    }
}

#[test]
fn an_instance_must_claim_what_its_theorem_says() {
    let mut bench = bench();
    bench.expect(&[(STEP, VALID)]);
    bench.declare_theorem("unproved(n, G) (G -> G) : 1 ~> 0");
    let (zero, one, id) = (GameId::ZERO, bench.game("1"), TermId::IDENTITY);
    let node = |theorem, n, game, claims: &[&str], proofs: &[TermId]| {
        bench.instance(theorem, &[Value::Number(n), Value::Game(game)], claims, proofs)
    };
    let right = node("step", 1, one, &["1 -> 1", "1 ~> 2"], &[id]);
    assert_eq!(bench.check(right), Ok(()));
    let contents = bench.kernel.terms().contents(right.0);
    assert!(contents.instance && contents.operator && contents.kind == Kind::Cross);
    let above = bench.kernel.terms().add(Term::Dituple { split: 1, replies: [right.0].into() }).unwrap();
    assert!(bench.kernel.terms().contents(above).instance && !bench.kernel.terms().contents(id).instance);

    let differs = |judgment| matches!(bench.check(judgment), Err(KernelError::Differ { .. }));
    assert!(differs((right.0, bench.sequent("1 ~> 1"))));
    assert!(differs(node("step", 1, one, &["1 -> 1", "1 ~> 1"], &[id])));
    assert!(differs(node("step", 1, bench.game("2"), &["1 -> 1", "2 ~> 2"], &[id])));
    assert!(differs(node("step", 1, bench.game("2"), &["2 -> 1", "2 ~> 2"], &[id])));
    let wrong_arity = Err(KernelError::WrongArity { expected: 1, found: 0 });
    for (judgment, verdict) in [
        (node("step", 1, one, &["1 -> 1", "1 -> 2"], &[id]), Err(KernelError::WrongKind)),
        (node("step", 1, one, &["1 ~> 2"], &[]), wrong_arity),
        (node("step", 1, one, &["1 -> 1", "1 ~> 2"], &[]), wrong_arity),
        (node("step", 0, zero, &["0 -> 0", "0 ~> 1"], &[id]), Err(KernelError::NoInstance(ConditionFails))),
        (node("unproved", 0, zero, &["0 -> 0", "1 ~> 0"], &[id]), Err(KernelError::NoInstance(NotAccepted))),
        (
            node("step", 1, bench.closed["a"], &["1 -> 1", "1 ~> 2"], &[id]),
            Err(GameError::from(Undefined::LoopOrAtom).into()),
        ),
    ] {
        // The second check must not find the first in the memo.
        assert_eq!([bench.check(judgment), bench.check(judgment)], [verdict; 2]);
    }
    bench.kernel.adopt(Convention::Misere);
    assert_eq!(bench.check(right), Err(KernelError::NoInstance(NotNormalPlay)));
}

#[test]
fn no_cycle_passes_through_an_instance() {
    let mut bench = bench();
    bench.expect(&[(SAME, VALID)]);
    let rec = bench.kernel.terms().reserve_rec(bench.sequent("1 -> 0")).unwrap();
    let arguments = [bench.game("1"), GameId::ZERO].map(Value::Game);
    let (body, absurd) = bench.instance("same", &arguments, &["1 -> 0"; 2], &[rec]);
    bench.kernel.terms().define(rec, body);
    assert!(matches!(bench.kernel.check_cycles_through_cuts(&[rec], &[]), Err(CycleError::BeneathOperator)));
    assert!(bench.kernel.prove(body, absurd, &[]).unwrap().is_none());
}

#[test]
fn an_instance_rests_on_what_its_theorem_and_its_proofs_do() {
    let mut bench = bench();
    let absurd = bench.sequent("1 -> 0");
    let [inner, outer] = ["f", "g"].map(|name| Term::Assumption { name: name.into(), sequent: absurd });
    bench.lemma("f", inner, absurd, &[]);
    let assumed = [bench.lemmas["f"].term(), bench.kernel.terms().add(outer).unwrap()];
    let [plain, given] =
        ["plain() : 1 -> 0", "given() (1 -> 0) : 1 -> 0"].map(|heading| bench.declare_theorem(heading));
    let uses =
        [bench.instance("plain", &[], &["1 -> 0"], &[]), bench.instance("given", &[], &["1 -> 0"; 2], &assumed[1..])];
    // What is found before the theorems are proved must not be remembered.
    for (term, _) in uses {
        assert!(!bench.kernel.assumptions_in(term).unwrap().contains(&assumed[0]));
    }
    let proof = Schema::Lemma { lemma: bench.lemmas["f"].clone(), games: Vec::new(), proofs: Vec::new() };
    assert_eq!(bench.kernel.prove_theorems(&[plain, given].map(|theorem| (theorem, proof.clone(), Vec::new()))), VALID);
    for ((term, goal), count) in uses.into_iter().zip([1, 2]) {
        let theorem = bench.kernel.prove(term, goal, &[]).unwrap().unwrap();
        assert!(theorem.assumptions().iter().eq(&assumed[..count]) && theorem.laws().is_empty());
    }
}
