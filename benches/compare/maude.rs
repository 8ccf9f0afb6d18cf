//! A workload as input for Maude, in the way that cgc.maude asks for.

use std::fmt::Write;
use std::io;
use std::path::Path;

use crate::floor::{Id, Node};
use crate::process::{Measured, measure, write};
use crate::workload::Workload;

fn index(index: u32) -> String {
    if index < 8 { format!("i{index}") } else { format!("nx({})", self::index(index - 8)) }
}

fn list(items: &[String]) -> String {
    match items.len() {
        0 => "l0".to_owned(),
        length @ 1..8 => format!("l{length}({})", items.join(", ")),
        _ => format!("more({}, {})", items[..8].join(", "), list(&items[8..])),
    }
}

fn module(workload: &Workload) -> String {
    let reply = |&reply: &Id| match workload.arena.nodes[reply as usize] {
        Node::Move(sigma, place, body) => format!("{}({}, t{body})", if sigma { "sg" } else { "pi" }, index(place)),
        Node::Dituple(..) => unreachable!("a reply is a move"),
    };
    let (mut names, mut equations) = (String::new(), String::new());
    for (id, node) in workload.arena.nodes.iter().enumerate() {
        if let Node::Dituple(split, replies) = node {
            let replies: Vec<String> = replies.iter().map(reply).collect();
            let (before, after) = replies.split_at(*split as usize);
            let _ =
                (write!(names, " t{id}"), writeln!(equations, "eq t{id} = di({}, {}) .", list(before), list(after)));
        }
    }
    let goal = workload
        .factors
        .iter()
        .map(|factor| format!("t{factor}"))
        .reduce(|first, second| format!("cut({first}, {second})"));
    format!(
        "fmod WORK is protecting CGC .\nops goal{names} : -> T [memo] .\n{equations}eq goal = {} .\nendfm\n",
        goal.unwrap_or_default()
    )
}

/// The whole process, the milliseconds that Maude says it spent rewriting, and the digest from a run of its own.
pub fn run(folder: &Path, workload: &Workload) -> io::Result<(Measured, f64, u64)> {
    let (rules, module) = (write(folder, "cgc.maude", include_str!("cgc.maude")), module(workload));
    let reduce = |function: &str| {
        let work = write(folder, "work.maude", &format!("{module}red {function}(goal) .\nquit\n"));
        measure(folder, &["sh", "-c", "ulimit -s unlimited; exec maude -batch \"$0\" \"$1\"", &rules, &work])
    };
    let (timed, hashed) = (reduce("done")?, reduce("digest")?);
    let word_after =
        |output: &str, mark: &str| output.rsplit_once(mark)?.1.split(['m', '\n']).next().map(str::to_owned);
    let milliseconds = word_after(&timed.output, "cpu (").and_then(|word| word.parse().ok());
    let digest = word_after(&hashed.output, "Nat: ").and_then(|word| word.parse().ok());
    let (milliseconds, digest) = milliseconds.zip(digest).ok_or(io::ErrorKind::NotFound)?;
    Ok((timed, milliseconds, digest))
}
