//! `cgt-driver RULESET BOARD` prints the canonical form that the cgt crate computes.

use std::hash::Hash;

use cgt::short::partizan::games::domineering::Domineering;
use cgt::short::partizan::games::toads_and_frogs::ToadsAndFrogs;
use cgt::short::partizan::partizan_game::PartizanGame;
use cgt::short::partizan::transposition_table::ParallelTranspositionTable;

/// The crate has no Clobber, so here is one on its trait: a bit for each stone, in rows of 8 with a spare column.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Clobber([u64; 2]);

fn beside(cells: u64) -> u64 {
    cells << 1 | cells >> 1 | cells << 8 | cells >> 8
}

fn each(cells: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(cells), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest & rest.wrapping_neg())
}

impl Clobber {
    fn parse(board: &str) -> Clobber {
        let stones = |colour| {
            let rows = board.split('|').enumerate();
            rows.flat_map(|(row, text)| text.match_indices(colour).map(move |(column, _)| 1 << (8 * row + column)))
                .sum()
        };
        Clobber([stones('X'), stones('O')])
    }

    fn moves(&self, mover: usize) -> Vec<Clobber> {
        let captures =
            each(self.0[mover]).flat_map(|from| each(beside(from) & self.0[1 - mover]).map(move |to| (from, to)));
        let after = |(from, to): (u64, u64)| {
            let mut stones = self.0;
            stones[mover] ^= from | to;
            stones[1 - mover] ^= to;
            Clobber(stones)
        };
        captures.map(after).collect()
    }
}

impl PartizanGame for Clobber {
    fn left_moves(&self) -> Vec<Self> {
        self.moves(0)
    }

    fn right_moves(&self) -> Vec<Self> {
        self.moves(1)
    }

    fn decompositions(&self) -> Vec<Self> {
        let (mut rest, mut parts) = (self.0[0] | self.0[1], Vec::new());
        while let Some(mut part) = each(rest).next() {
            while beside(part) & rest & !part != 0 {
                part |= beside(part) & rest;
            }
            rest ^= part;
            parts.push(Clobber(self.0.map(|stones| (stones & part) >> (part.trailing_zeros() / 8 * 8))));
        }
        parts
    }
}

fn print<G: PartizanGame + Eq + Hash + Send + Sync>(game: Option<G>) {
    println!("{}", game.expect("a malformed board").canonical_form(&ParallelTranspositionTable::new()));
}

fn main() {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [ruleset, board] if ruleset == "domineering" => print::<Domineering>(board.parse().ok()),
        [ruleset, board] if ruleset == "toads_and_frogs" => print::<ToadsAndFrogs>(board.parse().ok()),
        [ruleset, board] if ruleset == "clobber" => print(Some(Clobber::parse(board))),
        _ => panic!("usage: cgt-driver RULESET BOARD"),
    }
}
