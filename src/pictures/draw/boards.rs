//! Boards with dominoes and stones, made from the drawings in text that the rulesets give.
//!
//! So a new ruleset needs no code here: a grid gets a cell for each letter, and any other drawing stays as it is.

use super::model::{Board, Domino, PictureNode};
use super::scene::{ROW, Shape, Tint};
use super::style::{Tone, words};
use crate::trusted::game::Player;

/// In squares of the scene: the side of a cell, and the room for the names of rows and columns.
const CELL: f64 = 3.0;
const MARGIN: f64 = 2.0;

const TAKEN: char = '#';

/// Shapes whose top left corner is at the origin.
pub struct Art {
    pub columns: usize,
    pub lines: usize,
    pub shapes: Vec<Shape>,
}

impl Art {
    pub fn of(board: &Board) -> Option<Art> {
        let drawing = &board.drawing;
        cells(drawing).map(|rows| grid(board, &rows)).or_else(|| heaps(drawing)).or_else(|| stalk(drawing))
    }

    fn new([width, height]: [f64; 2], shapes: Vec<Shape>) -> Art {
        Art { columns: width.ceil() as usize, lines: (height / ROW as f64).ceil() as usize, shapes }
    }
}

/// The rows of a drawing that has the names of its columns above it, and a number before each row.
pub fn cells(drawing: &str) -> Option<Vec<Vec<char>>> {
    let mut lines = drawing.lines();
    let names: Vec<&str> = lines.next()?.split_whitespace().collect();
    let row = |(number, line): (usize, &str)| {
        let mut entries = line.split_whitespace();
        entries.next().filter(|&label| label == number.to_string())?;
        let cells: Vec<char> = entries.map(|cell| cell.parse().ok()).collect::<Option<_>>()?;
        (cells.len() == names.len()).then_some(cells)
    };
    let rows: Vec<Vec<char>> = (1..).zip(lines).map(row).collect::<Option<_>>()?;
    (names.first() == Some(&"a") && !rows.is_empty()).then_some(rows)
}

/// What a cell holds: a stone's fill, and its letter unless its colour says it all.
pub fn stone(cell: char) -> Option<(Tint, Option<char>)> {
    match cell {
        '.' | TAKEN => None,
        'X' => Some((Tint(Tone::Plain, 90), None)),
        'O' => Some((Tint::WHITE, None)),
        'T' | 'G' => Some((Tint(Tone::Left, 30), Some(cell))),
        'F' => Some((Tint(Tone::Right, 30), Some(cell))),
        _ => Some((Tint::WHITE, Some(cell))),
    }
}

/// The colour of a cell that no domino covers.
pub fn ground(cell: char) -> Tint {
    Tint(Tone::Muted, if cell == TAKEN { 60 } else { 8 })
}

fn caption(middle: [f64; 2], tone: Tone, text: impl Into<String>) -> Shape {
    Shape::Caption { middle, line: vec![words(tone, text)] }
}

fn grid(board: &Board, rows: &[Vec<char>]) -> Art {
    let at = |place: usize| MARGIN + CELL * place as f64;
    let middle = |place: usize| at(place) + CELL / 2.0;
    let names = board.drawing.lines().take(1).flat_map(str::split_whitespace).enumerate();
    let mut shapes: Vec<Shape> =
        names.map(|(column, name)| caption([middle(column), MARGIN / 2.0], Tone::Muted, name)).collect();
    for (row, cells) in rows.iter().enumerate() {
        shapes.push(caption([MARGIN / 2.0, middle(row)], Tone::Muted, (row + 1).to_string()));
        for (column, &cell) in cells.iter().enumerate() {
            let fill = ground(if board.domino_on([row, column]).is_some() { '.' } else { cell });
            let corner = [at(column), at(row)];
            shapes.push(Shape::Box { corner, size: [CELL; 2], radius: 0.0, fill, outline: Some(Tone::Muted) });
            if let Some((fill, letter)) = stone(cell) {
                let centre = [middle(column), middle(row)];
                shapes.push(Shape::disc(centre, 0.4 * CELL, fill));
                shapes.extend(letter.map(|letter| caption(centre, Tone::Plain, letter)));
            }
        }
    }
    for &Domino { cells: [[top, left], [bottom, right]], player } in &board.dominoes {
        let inset = 0.12 * CELL;
        let corner = [at(left) + inset, at(top) + inset];
        let size = [at(right + 1) - inset - corner[0], at(bottom + 1) - inset - corner[1]];
        let fill = Tint(Tone::of(player), 80);
        shapes.push(Shape::Box { corner, size, radius: 0.2 * CELL, fill, outline: Some(Tone::Plain) });
    }
    Art::new([at(rows[0].len()) + 1.0, at(rows.len()) + 0.5], shapes)
}

/// Rows of tokens, as in `ooo  oo`.
fn heaps(drawing: &str) -> Option<Art> {
    const STEP: f64 = 1.6;
    if !drawing.chars().all(|mark| matches!(mark, 'o' | ' ')) {
        return None;
    }
    let token = |(place, _): (usize, &str)| Shape::disc([STEP * (place as f64 + 0.5), 1.0], 0.7, Tint(Tone::Muted, 60));
    Some(Art::new([STEP * drawing.len() as f64, 2.0], drawing.match_indices('o').map(token).collect()))
}

/// A stalk of Hackenbush, as in `ground -L- o -R- o`. It grows to the right.
fn stalk(drawing: &str) -> Option<Art> {
    const EDGE: f64 = 4.0;
    let edges = drawing.strip_prefix("ground").filter(|rest| !rest.contains('\n'))?.split('-').skip(1).step_by(2);
    let edges: Vec<char> = edges.map(|edge| edge.parse().ok()).collect::<Option<_>>()?;
    let joint = |place: usize| [0.5 + EDGE * place as f64, 2.5];
    let mut shapes = vec![Shape::Path { points: vec![[0.5, 1.0], [0.5, 4.0]], tone: Tone::Plain, has_arrow: false }];
    for (place, &edge) in edges.iter().enumerate() {
        let tone = match edge {
            'L' => Tone::Left,
            'R' => Tone::Right,
            _ => Tone::Muted,
        };
        let ([x, y], fill) = (joint(place), Tint(tone, 100));
        shapes.push(Shape::Box { corner: [x, y - 0.2], size: [EDGE, 0.4], radius: 0.0, fill, outline: None });
        shapes.push(caption([x + EDGE / 2.0, 1.0], tone, edge));
    }
    shapes.extend((1..=edges.len()).map(|place| Shape::disc(joint(place), 0.4, Tint::WHITE)));
    Some(Art::new([joint(edges.len())[0] + 1.0, 4.0], shapes))
}

impl Board {
    pub fn domino_on(&self, cell: [usize; 2]) -> Option<&Domino> {
        self.dominoes.iter().find(|domino| domino.cells.contains(&cell))
    }

    /// A position says only which cells are taken, so the dominoes come from the boards before it.
    fn follow(&mut self, earlier: &Board, mover: Player) -> Option<()> {
        let (before, after) = (cells(&earlier.drawing)?, cells(&self.drawing)?);
        if (before.len(), before[0].len()) != (after.len(), after[0].len()) {
            return None;
        }
        let places = (0..after.len()).flat_map(|row| (0..after[0].len()).map(move |column| [row, column]));
        let changed: Vec<[usize; 2]> =
            places.filter(|&[row, column]| before[row][column] != after[row][column]).collect();
        match changed[..] {
            [] => self.dominoes.clone_from(&earlier.dominoes),
            [first @ [top, left], second @ [bottom, right]]
                if top.abs_diff(bottom) + left.abs_diff(right) == 1
                    && [after[top][left], after[bottom][right]] == [TAKEN; 2] =>
            {
                let placed = Domino { cells: [first, second], player: mover };
                self.dominoes = earlier.dominoes.iter().copied().chain([placed]).collect();
            }
            _ => {}
        }
        Some(())
    }
}

/// Gives each board the dominoes that were placed on the way to it. Each node must come before its premises.
pub fn place_dominoes(nodes: &mut [PictureNode]) {
    for parent in 0..nodes.len() {
        let (earlier, later) = nodes.split_at_mut(parent + 1);
        for &premise in &earlier[parent].premises {
            let node = &mut later[premise - parent - 1];
            let Some(made) = &node.reached_by else { continue };
            for board in &mut node.boards {
                if let Some(before) = earlier[parent].boards.iter().find(|before| before.place == board.place) {
                    board.follow(before, made.player);
                }
            }
        }
    }
}
