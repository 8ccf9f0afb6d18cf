//! A presentation of a module category, as a .cgp file.

use std::fmt::Write;

use rustc_hash::FxHashSet;

use crate::models::categories::adjoints::{Generator, Presented};
use crate::print::{LINE_WIDTH, arrow};

/// The statements, and the names that the objects were given in them.
pub fn presentation_text(presented: &Presented) -> (String, Vec<String>) {
    let mut taken = FxHashSet::default();
    let mut unique = |name: &String| {
        let mut name = name.clone();
        while !taken.insert(name.clone()) {
            name.push('\'');
        }
        name
    };
    let objects: Vec<String> = presented.objects.iter().map(&mut unique).collect();
    let names: Vec<String> = presented.generators.iter().map(|generator| unique(&generator.name)).collect();

    let mut lines: Vec<String> = Vec::new();
    for object in &objects {
        match lines.last_mut().filter(|line| line.len() + object.len() + 2 <= LINE_WIDTH) {
            Some(line) => *line += &format!(", {object}"),
            None => lines.push(format!("atom {object}")),
        }
    }
    let mut text: String = lines.into_iter().map(|line| line + "\n").collect();
    for (name, &Generator { kind, ends: [source, target], .. }) in names.iter().zip(&presented.generators) {
        let _ = writeln!(text, "assume {name} : {} {} {}", objects[source], arrow(kind), objects[target]);
    }
    for relation in presented.relations.iter().filter(|relation| relation.sides[0] != relation.sides[1]) {
        let [first, second] = relation.sides.each_ref().map(|path| {
            let steps: Vec<&str> = path.iter().map(|&generator| &*names[generator]).collect();
            if steps.is_empty() { "1".to_owned() } else { steps.join(" ; ") }
        });
        let _ = writeln!(text, "axiom {first} = {second}");
    }
    (text, objects)
}
