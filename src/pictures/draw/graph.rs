//! Lays out a directed graph in layers, from the top down, as Sugiyama's method does.
//!
//! An edge has a slot of its own in each layer that it passes, so that it goes round the nodes there.

use std::fmt::Write;

use super::dot::{graph, label};
use super::scene::{Label, ROW, Scene, Shape, Tint};
use super::style::{Line, Tone, width};
use crate::trusted::budget::{Budget, Limit, Resource};

/// The columns between two slots, and the squares between two layers.
const GAP: f64 = 2.0;
const DROP: usize = 2;

/// More passes over the layers change little.
const PASSES: usize = 12;

/// Every node can be reached from the first.
#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<GraphNode>,
    pub edges: Vec<Edge>,
}

pub struct GraphNode {
    pub lines: Vec<Line>,
    pub tone: Tone,
}

pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub label: Line,
}

/// The room for a node, or for an edge in one layer.
#[derive(Default)]
struct Slot {
    layer: usize,
    size: [usize; 2],
    middle: f64,
    /// The slots that it is joined to, in the layer above and in the one below.
    neighbours: [Vec<usize>; 2],
}

impl Graph {
    /// Each node's place in an order in which only the edges that close a cycle go backward.
    fn order(&self) -> Vec<usize> {
        let mut successors = vec![Vec::new(); self.nodes.len()];
        self.edges.iter().rev().for_each(|edge| successors[edge.from].push(edge.to));
        let (mut places, mut is_seen) = (vec![0; self.nodes.len()], vec![false; self.nodes.len()]);
        let (mut path, mut left) = (vec![0], self.nodes.len());
        is_seen[0] = true;
        while let Some(&node) = path.last() {
            match successors[node].pop() {
                Some(next) if !std::mem::replace(&mut is_seen[next], true) => path.push(next),
                Some(_) => {}
                None => {
                    left -= 1;
                    places[node] = left;
                    path.pop();
                }
            }
        }
        places
    }

    /// The slots, of which the first are the nodes', and those on each edge from its start to its end.
    fn slots(&self, budget: &Budget) -> Result<(Vec<Slot>, Vec<Vec<usize>>), Limit> {
        let order = self.order();
        let downward =
            |edge: &Edge| if order[edge.from] < order[edge.to] { [edge.from, edge.to] } else { [edge.to, edge.from] };
        let size = |node: &GraphNode| {
            [node.lines.iter().map(|line| width(line)).max().unwrap_or(0) + 2, ROW * node.lines.len() + 1]
        };
        let mut slots: Vec<Slot> = self.nodes.iter().map(|node| Slot { size: size(node), ..Slot::default() }).collect();
        let mut sorted: Vec<[usize; 2]> = self.edges.iter().map(downward).collect();
        sorted.sort_by_key(|&[upper, _]| order[upper]);
        // Every second layer is for the edges' labels.
        for [upper, lower] in sorted {
            slots[lower].layer = slots[lower].layer.max(slots[upper].layer + 2);
        }
        let mut routes = Vec::new();
        for edge in &self.edges {
            let [upper, lower] = downward(edge);
            budget.spend(Resource::Steps, (PASSES * (slots[lower].layer - slots[upper].layer)) as u64)?;
            let mut route = vec![upper];
            for layer in slots[upper].layer + 1..slots[lower].layer {
                let size = if route.len() == 1 && !edge.label.is_empty() { [width(&edge.label), ROW] } else { [0, 0] };
                route.push(slots.len());
                slots.push(Slot { layer, size, ..Slot::default() });
            }
            route.push(lower);
            for pair in route.windows(2) {
                slots[pair[0]].neighbours[1].push(pair[1]);
                slots[pair[1]].neighbours[0].push(pair[0]);
            }
            routes.push(route);
        }
        Ok((slots, routes))
    }

    pub fn scene(&self, budget: &Budget) -> Result<Scene, Limit> {
        let (mut slots, routes) = self.slots(budget)?;
        let mut layers = vec![Vec::new(); slots.iter().map(|slot| slot.layer + 1).max().unwrap_or(0)];
        slots.iter().enumerate().for_each(|(number, slot)| layers[slot.layer].push(number));
        for pass in 0..=PASSES {
            for place in 0..layers.len() {
                let layer = if pass % 2 == 0 { place } else { layers.len() - 1 - place };
                // The last pass looks both ways, which straightens the edges.
                let sides = if pass == PASSES { 0..2 } else { pass % 2..pass % 2 + 1 };
                settle(&mut slots, &mut layers[layer], sides);
            }
        }
        let first = slots.iter().map(|slot| slot.middle - slot.size[0] as f64 / 2.0).fold(f64::MAX, f64::min);
        let left = |slot: &Slot| (slot.middle - slot.size[0] as f64 / 2.0 - first).round() as usize;
        let heights = layers.iter().map(|layer| layer.iter().map(|&slot| slots[slot].size[1]).max().unwrap_or(0));
        let mut tops = vec![0];
        heights.for_each(|height| tops.push(tops[tops.len() - 1] + height + DROP));
        let width = slots.iter().map(|slot| left(slot) + slot.size[0]).max().unwrap_or(0) + 1;
        let mut scene = Scene { width, height: tops[layers.len()] - DROP, ..Scene::default() };

        let middle = |slot: &Slot| left(slot) as f64 + slot.size[0] as f64 / 2.0;
        // An edge meets a node near the side that it comes from.
        let port = |node: &Slot, next: &Slot| {
            let reach = (node.size[0] as f64 / 2.0 - 1.0).max(0.0);
            middle(node) + ((middle(next) - middle(node)) / 2.0).clamp(-reach, reach)
        };
        for (edge, route) in self.edges.iter().zip(&routes) {
            let [upper, between @ .., lower] = &route.iter().map(|&slot| &slots[slot]).collect::<Vec<_>>()[..] else {
                continue;
            };
            let mut points = vec![[port(upper, between[0]), (tops[upper.layer] + upper.size[1]) as f64]];
            if upper.size[1] + DROP < tops[upper.layer + 1] - tops[upper.layer] {
                points.push([points[0][0], (tops[upper.layer + 1] - DROP) as f64]);
            }
            for slot in between {
                points.extend([tops[slot.layer], tops[slot.layer + 1] - DROP].map(|y| [middle(slot), y as f64]));
            }
            points.push([port(lower, between[between.len() - 1]), tops[lower.layer] as f64]);
            points.dedup();
            if route[0] != edge.from {
                points.reverse();
            }
            scene.shapes.push(Shape::Path { points, tone: Tone::Muted, has_arrow: true });
        }
        let labels = self.edges.iter().zip(&routes).filter(|(edge, _)| !edge.label.is_empty());
        let labels = labels.map(|(edge, route)| (&slots[route[1]], std::slice::from_ref(&edge.label), None));
        let nodes = self.nodes.iter().zip(&slots).map(|(node, slot)| (slot, &node.lines[..], Some(node.tone)));
        for (slot, lines, outline) in labels.chain(nodes) {
            let (x, top) = (left(slot), tops[slot.layer]);
            // A node's frame is half a square clear of its text, above and below.
            let corner = [x as f64, top as f64 + if outline.is_some() { 0.0 } else { 0.1 }];
            let size = [slot.size[0] as f64, slot.size[1] as f64 - if outline.is_some() { 0.0 } else { 0.2 }];
            let fill = outline.map_or(Tint::WHITE, |tone| Tint(tone, if tone == Tone::Muted { 6 } else { 12 }));
            scene.shapes.push(Shape::Box { corner, size, radius: 0.6, fill, outline });
            for (row, line) in lines.iter().enumerate() {
                let y = (top + ROW * row + 1) as f64 + if outline.is_some() { 0.5 } else { 0.0 };
                scene.labels.push(Label { x, y, width: slot.size[0], line: line.clone() });
            }
        }
        Ok(scene)
    }

    /// The same graph for Graphviz, with `notes` at its top.
    pub fn dot(&self, notes: &[Line]) -> String {
        let mut body = String::new();
        for (number, GraphNode { lines, tone }) in self.nodes.iter().enumerate() {
            let _ = writeln!(body, r#"  n{number} [color="{}", label={}]"#, tone.hex(), label(lines, "center"));
        }
        for Edge { from, to, label: line } in &self.edges {
            let _ = writeln!(body, "  n{from} -> n{to} [label={}]", label(std::slice::from_ref(line), "center"));
        }
        graph("labelloc=t", notes, &body)
    }
}

/// Moves each slot of a layer as near to the mean of its neighbours on some sides as the others let it come.
fn settle(slots: &mut [Slot], layer: &mut [usize], sides: std::ops::Range<usize>) {
    let wish = |slot: usize| {
        let neighbours = slots[slot].neighbours[sides.clone()].concat();
        let sum: f64 = neighbours.iter().map(|&other| slots[other].middle).sum();
        (if neighbours.is_empty() { slots[slot].middle } else { sum / neighbours.len() as f64 }, slot)
    };
    let mut wishes: Vec<(f64, usize)> = layer.iter().copied().map(wish).collect();
    wishes.sort_by(|first, second| first.0.total_cmp(&second.0));
    // Packed tightly, the slots have these middles. Each run that must stay packed then moves by its mean wish.
    let (mut packed, mut end) = (Vec::new(), 0.0);
    let mut runs: Vec<(f64, usize)> = Vec::new();
    for &(wish, slot) in &wishes {
        packed.push(end + slots[slot].size[0] as f64 / 2.0);
        end += slots[slot].size[0] as f64 + GAP;
        let (mut sum, mut count) = (wish - packed[packed.len() - 1], 1);
        while let Some(earlier) = runs.pop_if(|earlier| earlier.0 / earlier.1 as f64 > sum / count as f64) {
            (sum, count) = (sum + earlier.0, count + earlier.1);
        }
        runs.push((sum, count));
    }
    let shifts = runs.into_iter().flat_map(|(sum, count)| std::iter::repeat_n(sum / count as f64, count));
    for (place, shift) in shifts.enumerate() {
        layer[place] = wishes[place].1;
        slots[layer[place]].middle = packed[place] + shift;
    }
}
