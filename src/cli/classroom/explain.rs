//! `explain`

use cgtproof::Status;
use cgtproof::classroom::{Explanation, explain, explanations};

use crate::cli::console::Console;
use crate::cli::formats::Format;

fn line(page: &Explanation) -> String {
    format!("{}  {}\n", page.code, page.title)
}

pub fn run(console: &mut Console, code: Option<&str>) -> Status {
    match (code.map(|code| (code, explain(code))), console.format) {
        (None, Format::Json) => console.json(&serde_json::json!({ "explanations": explanations() })),
        (None, _) => console.print(&explanations().iter().map(line).collect::<String>()),
        (Some((_, Ok(page))), Format::Json) => console.json(&page),
        (Some((_, Ok(page))), _) => console.print(&page.plain()),
        (Some((code, Err(near))), _) => {
            let advice = match &near[..] {
                [] => "`cgtproof explain` lists them all".to_owned(),
                near => {
                    near.iter().fold("did you mean one of these?\n".to_owned(), |text, page| text + "  " + &line(page))
                }
            };
            return console.fail(&format!("there is no code `{}`; {}", code.escape_debug(), advice.trim_end()));
        }
    }
    Status::Valid
}
