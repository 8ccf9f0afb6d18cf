//! Work grows in step with the input, and stops when the watch says so.
//!
//! Work is measured in bytes allocated. Unlike time that is the same on every run, and unlike the budget it also sees
//! work that nothing is charged for.

use std::cell::Cell;
use std::rc::Rc;

use cgtproof::pictures::{EGraphOptions, PictureFormat, TreeOptions};
use cgtproof::tutor::{Order, StepOptions};
use cgtproof::{Engine, Input, Interruption, NormalizeOptions, Status, Watch};

type Command<'a> = &'a dyn Fn(&Engine, &Input) -> Status;

fn file(count: usize, line: impl Fn(usize) -> String) -> Input {
    Input::text("test.cgp", (0..count).map(|number| line(number) + "\n").collect::<String>())
}

fn holes(count: usize) -> Input {
    file(count, |n| format!("game G{n} = {{{n}, * |}}\nproof p{n} : 0 ~> G{n} = ? # grade: cut-free"))
}

/// Proofs that each go on with the next, written with `next` in place of `NEXT`. The first differs from the rest,
/// so no two are the same strategy.
fn ring(count: usize, next: &str) -> Input {
    file(count, |n| {
        let (index, next) = (if n == 0 { 2 } else { 1 }, next.replace("NEXT", &format!("p{}", (n + 1) % count)));
        format!("rec proof p{n} : on -> x{{x, x |}} = [σ{index}·{next} |]")
    })
}

fn hint(engine: &Engine, input: &Input) -> Status {
    engine.hint(input, None, 4).status
}

fn normalize(engine: &Engine, input: &Input) -> Status {
    engine.normalize(input, &NormalizeOptions::default()).status
}

fn tree(format: PictureFormat) -> impl Fn(&Engine, &Input) -> Status {
    let mut options = TreeOptions::default();
    (options.format, options.max_nodes, options.depth) = (format, usize::MAX, usize::MAX);
    move |engine, input| engine.tree(input, "p0", &options).status
}

fn work(engine: &Engine, input: &Input, command: Command, expected: Status) -> u64 {
    allocation_counter::measure(|| assert_eq!(command(engine, input), expected)).bytes_total
}

#[track_caller]
fn assert_linear(input: impl Fn(usize) -> Input, command: Command) {
    let [small, large] = [200, 800].map(|count| work(&Engine::new(), &input(count), command, Status::Valid));
    assert!(large < 5 * small, "four times the input takes {large} bytes, up from {small}");
}

#[test]
fn hints_are_linear_in_the_holes() {
    assert_linear(holes, &hint);
}

#[test]
fn the_goals_of_the_playground_do_not_each_read_the_file() {
    let goals = |count: usize| {
        let input =
            file(4000, |n| if n < count { format!("proof p{n} : 0 ~> *9 = ?") } else { format!("game G{n} = 1") });
        work(&Engine::new(), &input, &|engine, input| engine.goals(input).status, Status::Valid)
    };
    let (one, many) = (goals(1), goals(100));
    assert!(many < 2 * one, "{many} bytes, up from {one}");
}

#[test]
fn rewrites_do_not_each_read_the_file() {
    let steps = |games: usize| {
        let mut text: String = (0..games).map(|n| format!("game G{n} = {{{n}, * |}}\n")).collect();
        text += "proof p : *3 + * -> *3 + * = swap<*3, *> ; swap<*, *3>";
        let mut stepping = Engine::new().steps(&Input::text("test.cgp", text), "p", &StepOptions::default());
        let stepping = stepping.result.as_mut().unwrap();
        stepping.rewrite(0);
        allocation_counter::measure(|| assert!(!stepping.run(Order::Innermost, 50).result.unwrap().steps.is_empty()))
    };
    let (small, large) = (steps(10).bytes_total, steps(2000).bytes_total);
    assert!(large < 2 * small, "{large} bytes, up from {small}");
}

#[test]
fn a_ring_of_circular_proofs_is_normalized_in_one_pass() {
    assert_linear(|count| ring(count, "NEXT"), &normalize);
    assert_linear(|count| ring(count, "(1 ; NEXT)"), &normalize);
    assert_linear(
        |count| file(count, |n| format!("rec proof p{n} : on -> on = [σ1·p{} |]", (n + 1) % count)),
        &normalize,
    );
}

/// Says stop from its `patience`-th call on.
struct Impatient {
    calls: Cell<u64>,
    patience: u64,
}

impl Watch for Impatient {
    fn poll(&self, _: u64) -> Result<(), Interruption> {
        self.calls.set(self.calls.get() + 1);
        if self.calls.get() < self.patience { Ok(()) } else { Err(Interruption::Cancelled) }
    }
}

/// The watch is asked all through the work, and little is done after it has said stop.
#[track_caller]
fn assert_stops(input: &Input, command: Command) {
    let run = |patience: u64, expected: Status| {
        let watch = Rc::new(Impatient { calls: Cell::new(0), patience });
        (work(&Engine::new().watch(watch.clone()), input, command, expected), watch.calls.get())
    };
    let (whole, calls) = run(u64::MAX, Status::Valid);
    assert!(calls >= 200, "the watch is asked only {calls} times");
    let (early, _) = run(calls / 8, Status::Incomplete);
    let (late, late_calls) = run(calls / 2, Status::Incomplete);
    assert!(early < late && late < whole, "{early}, {late} and {whole} bytes");
    assert!(late_calls < calls / 2 + 10, "the work goes on for {} calls", late_calls - calls / 2);
}

#[test]
fn a_watch_stops_hints_and_normal_forms() {
    assert_stops(&holes(300), &hint);
    assert_stops(&ring(300, "NEXT"), &normalize);
    assert_stops(&file(300, |n| format!("proof p{n} : {n} -> {n} = 1 ; 1")), &normalize);
}

#[test]
fn a_watch_stops_a_picture_in_every_format() {
    use PictureFormat::*;
    for format in [Text, Latex, Typst, Svg, Dot, Prose] {
        assert_stops(&ring(150, "NEXT"), &tree(format));
    }
    let mut options = EGraphOptions::default();
    options.max_nodes = usize::MAX;
    let input = Input::text("test.cgp", "proof p : *6 + *5 -> *6 + *5 = swap<*6, *5> ; swap<*5, *6>");
    assert_stops(&input, &|engine, input| engine.egraph(input, "p", &options).status);
}
