//! Lays a Hasse diagram out in rows.

/// Every order of a middle row this short is tried.
const MOST_PERMUTED: usize = 6;
const SWEEPS: usize = 8;

/// The room that a bend takes in its row, where an object takes 1.
const BEND: f64 = 0.2;

/// Points are the objects, and after them the bends that take a long edge past the rows between its ends.
pub struct Layers {
    /// From the bottom up, each from left to right.
    pub rows: Vec<Vec<usize>>,
    /// The points of each edge, from the bottom up.
    pub paths: Vec<Vec<usize>>,
    /// Each point's row, and its distance from the axis.
    pub row_of: Vec<usize>,
    pub offsets: Vec<f64>,
    objects: usize,
    /// Each point's neighbours in the row below, and in the row above.
    neighbours: Vec<[Vec<usize>; 2]>,
}

/// The length of the longest chain that ends at each object.
fn depths(count: usize, edges: impl Iterator<Item = [usize; 2]>) -> Vec<usize> {
    let (mut onward, mut unseen, mut depths) = (vec![Vec::new(); count], vec![0; count], vec![0; count]);
    for [from, to] in edges {
        onward[from].push(to);
        unseen[to] += 1;
    }
    let mut pending: Vec<usize> = (0..count).filter(|&object| unseen[object] == 0).collect();
    while let Some(from) = pending.pop() {
        for &to in &onward[from] {
            depths[to] = depths[to].max(depths[from] + 1);
            unseen[to] -= 1;
            if unseen[to] == 0 {
                pending.push(to);
            }
        }
    }
    depths
}

/// Each object goes halfway between the lowest and the highest row that it could have, so that duals mirror each other.
fn rows_of(count: usize, covers: &[[usize; 2]]) -> Vec<usize> {
    let (below, above) = (depths(count, covers.iter().copied()), depths(count, covers.iter().map(|&[a, b]| [b, a])));
    let height = below.iter().copied().max().unwrap_or(0);
    let heights: Vec<usize> =
        (0..count).map(|object| (2 * count + below[object] - above[object] - height) / 2).collect();
    let mut used = heights.clone();
    used.sort_unstable();
    used.dedup();
    heights.iter().map(|height| used.partition_point(|lower| lower < height)).collect()
}

/// The permutation of `items` with this number. For n items, the numbers run from 0 to n! - 1.
fn permutation(items: &[usize], mut number: usize) -> Vec<usize> {
    let (mut rest, mut order) = (items.to_vec(), Vec::new());
    while !rest.is_empty() {
        let place = number % rest.len();
        number /= rest.len();
        order.push(rest.remove(place));
    }
    order
}

impl Layers {
    pub fn new(count: usize, covers: &[[usize; 2]]) -> Layers {
        let (mut row_of, mut paths) = (rows_of(count, covers), Vec::new());
        for &[lower, upper] in covers {
            let first_bend = row_of.len();
            row_of.extend(row_of[lower] + 1..row_of[upper]);
            paths.push([lower].into_iter().chain(first_bend..row_of.len()).chain([upper]).collect::<Vec<_>>());
        }
        let mut rows = vec![Vec::new(); row_of.iter().max().map_or(0, |top| top + 1)];
        for (point, &row) in row_of.iter().enumerate() {
            rows[row].push(point);
        }
        let mut neighbours = vec![[Vec::new(), Vec::new()]; row_of.len()];
        for step in paths.iter().flat_map(|path| path.windows(2)) {
            neighbours[step[0]][1].push(step[1]);
            neighbours[step[1]][0].push(step[0]);
        }
        let mut layers = Layers { rows, paths, offsets: vec![0.0; row_of.len()], row_of, objects: count, neighbours };
        if count > 0 {
            layers.arrange();
        }
        layers
    }

    fn arrange(&mut self) {
        let (middle, given) = (self.rows.len() / 2, self.rows.clone());
        let orders = if given[middle].len() <= MOST_PERMUTED { (1..=given[middle].len()).product() } else { 1 };
        let mut best = (f64::INFINITY, given.clone());
        let mut consider = |layers: &Layers| {
            if layers.strain() < best.0 {
                best = (layers.strain(), layers.rows.clone());
            }
        };
        for number in 0..orders {
            self.rows.clone_from(&given);
            self.rows[middle] = permutation(&given[middle], number);
            self.centre(middle);
            self.sweep_from(middle);
            consider(self);
        }
        for sweep in 0..SWEEPS {
            self.sweep_from(if sweep % 2 == 0 { 0 } else { self.rows.len() - 1 });
            consider(self);
        }
        self.rows = best.1;
        for row in 0..self.rows.len() {
            self.centre(row);
        }
    }

    /// Works outwards from a row, putting each point as near as it can to its neighbours in the row before.
    fn sweep_from(&mut self, start: usize) {
        let (up, down) = ((start + 1..self.rows.len()).map(|row| (row, 0)), (0..start).rev().map(|row| (row, 1)));
        for (row, side) in up.chain(down) {
            let pull = |point: usize| {
                let others = &self.neighbours[point][side];
                others.iter().map(|&other| self.offsets[other]).sum::<f64>() / others.len().max(1) as f64 + 0.0
            };
            self.rows[row].sort_by(|&a, &b| pull(a).total_cmp(&pull(b)));
            self.centre(row);
        }
    }

    fn room(&self, point: usize) -> f64 {
        if point < self.objects { 1.0 } else { BEND }
    }

    pub fn width(&self, row: &[usize]) -> f64 {
        row.iter().map(|&point| self.room(point)).sum()
    }

    fn centre(&mut self, row: usize) {
        let mut edge = -self.width(&self.rows[row]) / 2.0;
        for &point in &self.rows[row] {
            self.offsets[point] = edge + self.room(point) / 2.0;
            edge += self.room(point);
        }
    }

    /// Short, upright edges are easiest to follow, and a row looks best with as many of them on each side.
    fn strain(&self) -> f64 {
        let steps = self.paths.iter().flat_map(|path| path.windows(2));
        let slant: f64 = steps.map(|step| (self.offsets[step[0]] - self.offsets[step[1]]).powi(2)).sum();
        let moment = |&point: &usize| self.offsets[point] * self.neighbours[point].iter().flatten().count() as f64;
        slant + self.rows.iter().map(|row| row.iter().map(moment).sum::<f64>().abs()).sum::<f64>()
    }
}
