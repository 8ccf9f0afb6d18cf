//! `cargo bench` runs cgtproof and its peers on the same inputs, checks that their answers agree, and prints tables.
//! `cargo bench -- rewriting values proofs reach published theorems loopy misere growth limits` picks some of them.

mod floor;
mod growth;
mod limits;
mod loopy;
mod maude;
mod misere;
mod process;
mod proofs;
mod reach;
mod reader;
mod rewriting;
mod runner;
mod theorems;
mod values;
mod workload;

use std::path::Path;
use std::process::ExitCode;

/// The peers that run in this process get the allocator that the product has.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A table's code. It writes its files into the folder, and adds each peer that is missing to the list.
type Table = fn(&Path, &mut Vec<String>);

const TABLES: [(&str, Table); 10] = [
    ("rewriting", rewriting::table),
    ("values", values::table),
    ("proofs", proofs::table),
    ("reach", reach::table),
    ("published", reach::published),
    ("theorems", theorems::table),
    ("loopy", loopy::table),
    ("misere", misere::table),
    ("growth", growth::table),
    ("limits", limits::table),
];

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    match &arguments[..] {
        [flag, output, command @ ..] if flag == "--time" => {
            return ExitCode::from(u8::from(process::be_timer(output, command).is_err()));
        }
        [flag, peer, workload] if flag == "--peer" => {
            rewriting::be_peer(peer, workload);
            return ExitCode::SUCCESS;
        }
        _ => {}
    }
    let (folder, mut missing) = (Path::new(env!("CARGO_TARGET_TMPDIR")), Vec::new());
    for (name, table) in
        TABLES.into_iter().filter(|(name, _)| arguments.is_empty() || arguments.iter().any(|wanted| wanted == name))
    {
        println!("\n## {name}\n");
        table(folder, &mut missing);
    }
    missing.dedup();
    missing.iter().for_each(|peer| eprintln!("MISSING PEER: {peer}"));
    ExitCode::from(u8::from(!missing.is_empty()))
}
