//! An e-graph as boxes and arrows. For Graphviz each edge goes from an e-node to a class, and otherwise from a class.

use std::collections::BTreeSet;
use std::fmt::Write;

use indexmap::IndexSet;

use super::cards::{definitions, warnings};
use super::document::{Document, Part};
use super::dot::{graph, label};
use super::egraph::{EClass, EGraphPicture, class_name};
use super::graph::{Edge, Graph, GraphNode};
use super::style::{Line, Tone, formula, words};
use crate::text::{clipped, counted};
use crate::trusted::budget::{Budget, Limit};

const KEY: &str = "Each grey box is a class of equal terms, headed by its normal form. The rounded nodes in it are redexes: \
                   terms that a rule can rewrite, each shown with its rule. Arrows lead to the other classes that a node names.";

const SHORT_KEY: &str = "Each box is a class of equal terms: its normal form, and then its e-nodes, each with the rule that \
                         rewrites it. Arrows lead to the classes that it names.";

/// The characters in each line of a class's heading.
const WIDEST_HEADING: usize = 48;

fn heading(number: usize, class: &EClass) -> Vec<Line> {
    let term = format!("{} = {}", class_name(number), class.normal_form);
    let mut lines = vec![vec![formula(Tone::Plain, clipped(&term, WIDEST_HEADING))]];
    if !class.proofs.is_empty() {
        lines.push(vec![words(Tone::Left, format!("holds {}", clipped(&class.proofs.join(", "), WIDEST_HEADING)))]);
    }
    if class.omitted > 0 {
        lines.push(vec![words(Tone::Warning, format!("… {} not shown", counted(class.omitted, "redex", "redexes")))]);
    }
    lines
}

fn children(class: &EClass) -> BTreeSet<usize> {
    class.nodes.iter().flat_map(|node| &node.children).flatten().copied().collect()
}

impl EGraphPicture {
    fn header(&self) -> Vec<Line> {
        let mut lines = vec![vec![formula(Tone::Plain, &self.statement)]];
        if let Some(reached) = &self.reached {
            let (all, count) = (if reached.is_whole { "All" } else { "The first" }, reached.count);
            let sentence = match count {
                1 => "No rule rewrites this term.".to_owned(),
                _ => format!("{all} {count} terms that the rules reach, in any order, are in the one class c0."),
            };
            lines.push(vec![words(Tone::Plain, sentence)]);
        }
        lines.extend(warnings(&self.notices));
        lines
    }

    fn footer(&self, key: &str) -> Vec<Line> {
        [vec![words(Tone::Muted, key)]].into_iter().chain(definitions(&self.games)).collect()
    }

    /// For each class, whether there is a redex in it or beneath it.
    fn leads_to_redex(&self) -> Vec<bool> {
        let mut parents = vec![Vec::new(); self.classes.len()];
        for (number, class) in self.classes.iter().enumerate() {
            children(class).into_iter().for_each(|child| parents[child].push(number));
        }
        let has_redex = |&number: &usize| self.classes[number].nodes.len() + self.classes[number].omitted > 1;
        let mut pending: Vec<usize> = (0..self.classes.len()).filter(has_redex).collect();
        let mut leads = vec![false; self.classes.len()];
        while let Some(number) = pending.pop() {
            if !std::mem::replace(&mut leads[number], true) {
                pending.extend(&parents[number]);
            }
        }
        leads
    }

    pub fn document(&self, budget: &Budget) -> Result<Document, Limit> {
        let (mut graph, mut drawn, leads_to_redex) = (Graph::default(), IndexSet::from([0]), self.leads_to_redex());
        while let Some(&number) = drawn.get_index(graph.nodes.len()) {
            let (class, from) = (&self.classes[number], graph.nodes.len());
            let mut lines = heading(number, class);
            // Otherwise its normal form says all that there is to say.
            if leads_to_redex[number] || !leads_to_redex[0] {
                for node in &class.nodes {
                    let rule = node.rule.iter().map(|rule| words(Tone::Cut, format!("  {rule}")));
                    lines.push([formula(Tone::Muted, &node.term)].into_iter().chain(rule).collect());
                }
                for child in children(class).into_iter().filter(|&child| child != number) {
                    graph.edges.push(Edge { from, to: drawn.insert_full(child).0, label: Vec::new() });
                }
            }
            graph.nodes.push(GraphNode { lines, tone: if number == 0 { Tone::Left } else { Tone::Muted } });
        }
        let parts =
            vec![Part::Notes(self.header()), Part::Diagram(graph.scene(budget)?), Part::Notes(self.footer(SHORT_KEY))];
        Ok(Document::titled("The e-graph", &self.statement, parts))
    }

    pub fn dot(&self, budget: &Budget) -> Result<String, Limit> {
        let (mut clusters, mut edges) = (String::new(), String::new());
        for (number, class) in self.classes.iter().enumerate() {
            budget.poll()?;
            let _ = writeln!(clusters, "  subgraph cluster{number} {{");
            let _ = writeln!(
                clusters,
                r##"    graph [rank=same, margin=10, style="filled,rounded", color="#9AA0A6", fillcolor="#F1F3F4", penwidth={}, label={}]"##,
                if number == 0 { 3 } else { 1 },
                label(&heading(number, class), "center")
            );
            for (place, node) in class.nodes.iter().enumerate() {
                let mut lines = vec![vec![formula(Tone::Plain, &node.term)]];
                lines.extend(node.rule.iter().map(|rule| vec![words(Tone::Cut, rule)]));
                let style = match node.rule {
                    Some(_) => format!(r#"style="filled,rounded", color="{}""#, Tone::Cut.hex()),
                    None => "style=filled".to_owned(),
                };
                let name = format!("n{number}_{place}");
                let _ = writeln!(clusters, "    {name} [{style}, fillcolor=white, label={}]", label(&lines, "center"));
                let colour = if node.rule.is_some() { Tone::Cut } else { Tone::Plain }.hex();
                // Graphviz cannot end an edge at the cluster that it starts in.
                for child in node.children.iter().flatten().filter(|&&child| child != number).collect::<BTreeSet<_>>() {
                    // An edge that leaves sideways keeps clear of the heading, unless it has to turn back.
                    let (tail, head) = if *child > number { (":e", ":w") } else { ("", "") };
                    let _ = writeln!(
                        edges,
                        r#"  {name}{tail} -> n{child}_0{head} [color="{colour}", lhead=cluster{child}]"#
                    );
                }
            }
            clusters += "  }\n";
        }
        let notes = [self.header(), self.footer(KEY)].concat();
        Ok(graph(
            "labelloc=t, compound=true, newrank=true, rankdir=LR, ranksep=0.6, nodesep=0.15",
            &notes,
            &(clusters + &edges),
        ))
    }
}
