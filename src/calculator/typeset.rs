//! A comparison or a canonical form, for LaTeX or Typst.

use super::question::Answer;
use crate::pictures::style::{Line, Tone, formula, words};
use crate::pictures::{Document, Part, PictureFormat};

fn remark(text: impl Into<String>) -> Line {
    vec![words(Tone::Plain, text)]
}

fn equal_to(game: &str) -> Line {
    vec![words(Tone::Plain, "  "), formula(Tone::Plain, format!("= {game}"))]
}

impl Answer {
    /// The answer to [`Compare`](super::Question::Compare) or [`Canon`](super::Question::Canon) as a formula, with its
    /// remarks, details and steps. A `fragment` goes into a document of yours.
    pub fn written_as(&self, format: PictureFormat, fragment: bool) -> Option<String> {
        let statement = match (&self.result, &self.games[..]) {
            (Some(relation), [first, second]) => format!("{first} {relation} {second}"),
            (Some(value), [game]) if game == value => value.clone(),
            (Some(value), [game]) => format!("{game} = {value}"),
            _ => return None,
        };
        let mut lines = vec![vec![formula(Tone::Plain, &statement)]];
        lines.extend(self.remarks.iter().map(remark));
        lines.extend(self.strong_outcome.map(|outcome| remark(format!("strong outcome: {outcome}"))));
        for (measure, value) in self.measures() {
            lines.push(vec![words(Tone::Plain, format!("{measure}: ")), formula(Tone::Plain, value)]);
        }
        let mut parts = vec![Part::Notes(lines)];
        if let Some(steps) = &self.steps {
            parts.push(Part::Notes(Vec::from_iter(steps.remark().map(remark))));
            for position in &steps.positions {
                let mut lines = vec![vec![formula(Tone::Plain, &position.position)]];
                lines.extend((position.options != position.position).then(|| equal_to(&position.options)));
                lines.extend(position.changes.iter().map(|change| remark(format!("  {}", change.reason))));
                lines.push(equal_to(&position.value));
                parts.push(Part::Notes(lines));
            }
        }
        Some(Document::of(&statement, parts).written_as(format, fragment))
    }
}
