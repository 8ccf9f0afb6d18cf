//! Each standard ruleset against its rules, written naively, with no splitting and no symmetry.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

use cgtproof::{Player, Question};
use fastrand::Rng;

use super::{assert_equal, same_value, session};
use crate::model::for_seeds;
use crate::support::{accepts, ask, proof_of, rejects};

/// The game that `moves` gives, where side 0 is Left, must have the value and the options' values of `built_in`.
fn agrees<P: Clone + Eq + Hash>(built_in: &str, start: P, moves: impl Fn(&P, usize) -> Vec<P>) {
    let (mut positions, mut places, mut graph) = (vec![start.clone()], HashMap::from([(start, 0)]), Vec::new());
    while let Some(position) = positions.get(graph.len()).cloned() {
        graph.push([0, 1].map(|side| {
            let mut place = |option: P| {
                *places.entry(option.clone()).or_insert_with(|| {
                    positions.push(option);
                    positions.len() as u32 - 1
                })
            };
            moves(&position, side).into_iter().map(&mut place).collect()
        }));
    }
    let session = session();
    let (naive, game) = (session.graph(&graph).unwrap().swap_remove(0), session.game(built_in).unwrap());
    assert_equal(&game, &naive, built_in);
    for player in [Player::Left, Player::Right] {
        let [own, expected] = [&game, &naive].map(|game| game.options(player).unwrap());
        assert_eq!(own.len(), expected.len(), "{built_in}");
        for (own, expected) in own.iter().zip(&expected) {
            assert_equal(own, expected, built_in);
            assert_equal(&session.game(&own.text().unwrap()).unwrap(), expected, built_in);
        }
    }
}

fn letters(rng: &mut Rng, count: usize, alphabet: &str) -> String {
    (0..count).map(|_| char::from(*rng.choice(alphabet.as_bytes()).unwrap())).collect()
}

type Cell = (i32, i32);

#[derive(Clone, PartialEq, Eq, Hash)]
struct Board(Vec<Vec<char>>);

impl Board {
    fn at(&self, (row, column): Cell) -> char {
        let cell = self.0.get(row as usize).and_then(|row| row.get(column as usize));
        cell.copied().unwrap_or('#')
    }

    fn holding(&self, letter: char) -> Vec<Cell> {
        let cells = (0..self.0.len() as i32).flat_map(|row| (0..self.0[0].len() as i32).map(move |at| (row, at)));
        cells.filter(|&cell| self.at(cell) == letter).collect()
    }

    fn with(&self, (row, column): Cell, letter: char) -> Board {
        let mut board = self.clone();
        board.0[row as usize][column as usize] = letter;
        board
    }

    fn queen_moves(&self, from: Cell) -> Vec<Cell> {
        let directions = (-1..=1).flat_map(|down| (-1..=1).map(move |across| (down, across)));
        let ray = |by: Cell| (1..).map(move |steps| towards(from, by, steps)).take_while(|&to| self.at(to) == '.');
        directions.filter(|&by| by != (0, 0)).flat_map(ray).collect()
    }
}

fn towards(from: Cell, by: Cell, steps: i32) -> Cell {
    (from.0 + steps * by.0, from.1 + steps * by.1)
}

fn on_boards(name: &str, sizes: &[[usize; 2]], alphabet: &str, moves: fn(&Board, usize) -> Vec<Board>) {
    for_seeds(40, |rng| {
        let [rows, columns] = *rng.choice(sizes).unwrap();
        let rows: Vec<String> = (0..rows).map(|_| letters(rng, columns, alphabet)).collect();
        let board = Board(rows.iter().map(|row| row.chars().collect()).collect());
        agrees(&format!("{name}(\"{}\")", rows.join("|")), board, moves);
    });
}

const PIECES: [char; 2] = ['X', 'O'];

#[test]
fn amazons() {
    on_boards("amazons", &[[1, 7], [2, 4], [3, 3], [4, 2]], "...##XO", |board, side| {
        let mut options = Vec::new();
        for from in board.holding(PIECES[side]) {
            for to in board.queen_moves(from) {
                let moved = board.with(from, '.').with(to, PIECES[side]);
                options.extend(moved.queen_moves(to).into_iter().map(|arrow| moved.with(arrow, '#')));
            }
        }
        options
    });
}

#[test]
fn konane() {
    on_boards("konane", &[[1, 14], [2, 8], [4, 5], [5, 5], [7, 3]], "......XXXOOO#", |board, side| {
        let mut options = Vec::new();
        for from in board.holding(PIECES[side]) {
            for by in [(-1, 0), (0, -1), (0, 1), (1, 0)] {
                let (mut after, mut at) = (board.with(from, '.'), from);
                while after.at(towards(at, by, 1)) == PIECES[1 - side] && after.at(towards(at, by, 2)) == '.' {
                    (after, at) = (after.with(towards(at, by, 1), '.'), towards(at, by, 2));
                    options.push(after.with(at, PIECES[side]));
                }
            }
        }
        options
    });
}

#[test]
fn cram() {
    on_boards("cram", &[[1, 9], [2, 6], [3, 4], [4, 4]], "...#", |board, _| {
        let pairs = board.holding('.').into_iter().flat_map(|at| [(0, 1), (1, 0)].map(|by| (at, towards(at, by, 1))));
        pairs.filter(|&(_, next)| board.at(next) == '.').map(|(at, next)| board.with(at, '#').with(next, '#')).collect()
    });
}

#[test]
fn elephants_and_rhinos() {
    on_boards("elephants_and_rhinos", &[[1, 5], [1, 12], [2, 5]], "..XO", |board, side| {
        let steps = board.holding(PIECES[side]).into_iter().map(|at| (at, towards(at, (0, 1), [1, -1][side])));
        steps
            .filter(|&(_, to)| board.at(to) == '.')
            .map(|(at, to)| board.with(at, '.').with(to, PIECES[side]))
            .collect()
    });
}

#[test]
fn toppling_dominoes() {
    for_seeds(40, |rng| {
        let length = rng.usize(0..10);
        let row = letters(rng, length, "LLRRE");
        agrees(&format!("toppling_dominoes(\"{row}\")"), row, |row, side| {
            let own = row.match_indices([['L', 'R'][side], 'E']);
            own.flat_map(|(at, _)| [row[at + 1..].to_owned(), row[..at].to_owned()]).collect()
        });
    });
}

#[test]
fn col_and_snort() {
    for_seeds(80, |rng| {
        let (size, is_snort) = (rng.usize(1..8), rng.bool());
        let start = letters(rng, size, ".......LRXO#");
        let pairs = (0..size).flat_map(|first| (0..first).map(move |second| [first, second]));
        let edges: Vec<[usize; 2]> = pairs.filter(|_| rng.u32(0..3) == 0).collect();
        let listed = Vec::from_iter(edges.iter().map(|[first, second]| format!("{first}-{second}"))).join(" ");
        let built_in = format!("{}(\"{start}: {listed}\")", if is_snort { "snort" } else { "col" });
        agrees(&built_in, Vec::from_iter(start.chars()), |vertices, side| {
            let shunned = if is_snort { 1 - side } else { side };
            let touches = |at: usize| {
                let mut beside = edges.iter().filter(|ends| ends.contains(&at)).flatten();
                vertices[at] == ['L', 'R'][shunned] || beside.any(|&next| vertices[next] == PIECES[shunned])
            };
            let free = (0..size).filter(|&at| ".LR".contains(vertices[at]) && !touches(at));
            free.map(|at| [&vertices[..at], &[PIECES[side]], &vertices[at + 1..]].concat()).collect()
        });
    });
}

/// An edge of Hackenbush: its colour and its ends. Vertex 0 is the ground.
type Edge = (char, usize, usize);

/// Writes edges from the vertex `at`, and adds them to `edges`. The vertices 1 to 3 have names.
fn random_picture(rng: &mut Rng, mut at: usize, depth: u32, edges: &mut Vec<Edge>) -> String {
    let mut text = String::new();
    for _ in 0..rng.u32(1..3) {
        let (colour, name) = (rng.choice(['L', 'L', 'R', 'R', 'E']).unwrap(), rng.usize(1..8));
        let to = if name <= 3 { name } else { 4 + edges.len() };
        text += &if name <= 3 { format!("{colour}:{}", ['a', 'b', 'c'][name - 1]) } else { colour.to_string() };
        edges.push((colour, at, to));
        at = to;
    }
    if depth > 0 && edges.len() < 6 && rng.bool() {
        text += &format!("({};{})", random_picture(rng, at, depth - 1, edges), random_picture(rng, at, 0, edges));
    }
    text
}

fn still_standing(mut edges: Vec<Edge>) -> Vec<Edge> {
    let mut grounded = BTreeSet::from([0]);
    for _ in 0..edges.len() {
        let held = edges.iter().filter(|(_, from, to)| grounded.contains(from) || grounded.contains(to));
        grounded.extend(Vec::from_iter(held.flat_map(|&(_, from, to)| [from, to])));
    }
    edges.retain(|(_, from, _)| grounded.contains(from));
    edges
}

#[test]
fn hackenbush() {
    for_seeds(80, |rng| {
        let mut edges = Vec::new();
        let text = format!("({};{})", random_picture(rng, 0, 2, &mut edges), random_picture(rng, 0, 0, &mut edges));
        agrees(&format!("hackenbush(\"{text}\")"), edges, |edges, side| {
            let own = (0..edges.len()).filter(|&at| [['L', 'R'][side], 'E'].contains(&edges[at].0));
            own.map(|at| still_standing([&edges[..at], &edges[at + 1..]].concat())).collect()
        });
    });
}

#[test]
fn known_values() {
    let session = session();
    for (game, value) in [
        ("snort(\"L...L: path\")", "{4|0,±1}"),
        ("col(\"..|..\")", "col(\"....: cycle\")"),
        ("cram(3, 4)", "*"),
        ("hackenbush(\"L(L;RL)\")", "3/2"),
        ("toppling_dominoes(\"lrrlrrl\")", "Tiny(1/2)"),
        ("konane(\"..OX\")", "1"),
    ] {
        same_value(&session, game, value);
    }
}

#[test]
fn a_move_is_written_by_its_name() {
    for (game, name) in [
        ("amazons(\"X.\")", "a1-b1/a1"),
        ("konane(\"XO.\")", "a1-c1"),
        ("cram(1, 2)", "a1-b1"),
        ("elephants_and_rhinos(\"X.\")", "a1-b1"),
        ("toppling_dominoes(\"LR\")", "2 right"),
        ("snort(\"...: path\")", "1"),
        ("hackenbush(\"L(R;R)\")", "edge 1"),
    ] {
        let claim = if name == "2 right" { format!("{game} ~> 1 = π") } else { format!("0 ~> {game} = σ") };
        accepts(&format!("proof p : {claim}<\"{name}\">·auto"));
        proof_of(Question::Outcome(game));
    }
    assert_eq!(ask(Question::Grundy("cram(4, 5)")), "2");
}

#[test]
fn a_bad_position_names_its_fault() {
    for (game, fault) in [
        ("col(\"...: 0-3\")", "they count from 0"),
        ("col(\"...: 1-1\")", "joins a vertex to itself"),
        ("snort(\"...: star\")", "`star` is no edge"),
        ("hackenbush(\"L(R\")", "("),
        ("toppling_dominoes(\"LXR\")", "`X`"),
    ] {
        let message = rejects(&format!("game G = {game}"), "E0106");
        assert!(message.contains(fault), "{message}");
    }
}

#[test]
fn nogo_on_a_strip() {
    let is_legal = |strip: &String| {
        let runs = Vec::from_iter(strip.as_bytes().chunk_by(|a, b| a == b).map(|run| run[0]));
        (0..runs.len()).all(|at| runs[at.saturating_sub(1)..runs.len().min(at + 2)].contains(&b'.'))
    };
    for_seeds(150, |rng| {
        let length = rng.usize(1..12);
        let strip = letters(rng, length, "...XO");
        if is_legal(&strip) {
            agrees(&format!("nogo(\"{strip}\")"), strip, |strip, side| {
                let after = |(at, _)| format!("{}{}{}", &strip[..at], PIECES[side], &strip[at + 1..]);
                strip.match_indices('.').map(after).filter(is_legal).collect()
            });
        }
    });
}
