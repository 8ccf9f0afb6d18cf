//! Regions and mirror images of boards up to 8 by 8, with a byte for each row.

use super::grid::Grid;
use super::regions::Symmetry;

const SIDE: usize = 8;
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// The cells that hold each of the two low bits of their contents, once the background is 0.
type Planes = [u64; 2];

fn beside(cells: u64) -> u64 {
    (cells << 1 & !FIRST_COLUMN) | (cells & !FIRST_COLUMN) >> 1 | cells << SIDE | cells >> SIDE
}

/// Exchanges rows and columns, by swapping blocks of 1, 2 and 4 across the diagonal.
fn transposed(cells: u64) -> u64 {
    [(7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0x0000_0000_F0F0_F0F0)].into_iter().fold(
        cells,
        |cells, (shift, mask)| {
            let moved = (cells ^ cells >> shift) & mask;
            cells ^ moved ^ moved << shift
        },
    )
}

/// A bit for each column that has a cell.
fn columns_of(cells: u64) -> u8 {
    cells.to_le_bytes().into_iter().fold(0, |columns, row| columns | row)
}

fn in_corner(planes: Planes) -> Planes {
    let cells = planes[0] | planes[1];
    let shift = (cells.trailing_zeros() & !7) + columns_of(cells).trailing_zeros();
    planes.map(|plane| plane >> shift)
}

fn least_image(planes: Planes, symmetry: Symmetry) -> Planes {
    let mirrors = |planes: Planes| {
        let turned = planes.map(u64::reverse_bits);
        [planes, planes.map(u64::swap_bytes), turned, turned.map(u64::swap_bytes)]
            .map(in_corner)
            .into_iter()
            .fold([u64::MAX; 2], Ord::min)
    };
    if symmetry == Symmetry::Mirrors { mirrors(planes) } else { mirrors(planes).min(mirrors(planes.map(transposed))) }
}

fn grid_of(planes: Planes, background: u8) -> Grid {
    let mut cells = planes[0] | planes[1];
    let (rows, columns) = (cells.ilog2() as usize / SIDE + 1, columns_of(cells).ilog2() as usize + 1);
    let mut grid = Grid::filled(rows, columns, background);
    while cells != 0 {
        let bit = cells.trailing_zeros() as usize;
        grid.set(
            bit / SIDE * columns + bit % SIDE,
            ((planes[0] >> bit & 1) | (planes[1] >> bit & 1) << 1) as u8 ^ background,
        );
        cells &= cells - 1;
    }
    grid
}

/// [`Grid::islands`], unless the board is too large.
pub fn islands(grid: &Grid, background: u8, symmetry: Symmetry) -> Option<Vec<Grid>> {
    if grid.rows().max(grid.columns()) > SIDE {
        return None;
    }
    let mut planes: Planes = [0; 2];
    for row in 0..grid.rows() {
        for column in 0..grid.columns() {
            let content = u64::from(grid.get(row * grid.columns() + column) ^ background);
            planes[0] |= (content & 1) << (row * SIDE + column);
            planes[1] |= (content >> 1) << (row * SIDE + column);
        }
    }
    let (mut rest, mut islands) = (planes[0] | planes[1], Vec::new());
    rest &= beside(rest);
    while rest != 0 {
        let mut island = 1 << rest.trailing_zeros();
        while beside(island) & rest & !island != 0 {
            island |= beside(island) & rest;
        }
        rest ^= island;
        islands.push(grid_of(least_image(planes.map(|plane| plane & island), symmetry), background));
    }
    Some(islands)
}
