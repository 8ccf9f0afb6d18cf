//! What `--help` adds to the commands' own descriptions: their groups, their examples and the exit codes.

use std::fmt::Write;

use clap::Command;

const EXIT_CODES: &str = "\
Exit codes:
  0  valid, true, or answered
  1  rejected or false: there is a mistake in the input
  2  wrong usage, or a file that cannot be read
  3  incomplete: there is a hole, or a limit was reached";

const WHERE_TO_START: &str = "\
`cgtproof COMMAND --help` gives a command's flags and examples. The files in the examples come with the source code.
To learn the proof language, start with `cgtproof learn lessons`.";

/// Commands that serve one purpose. Each has its name, and the arguments of each of its examples.
struct Group {
    heading: &'static str,
    commands: &'static [(&'static str, &'static [&'static str])],
}

/// The examples use double quotes, which every shell understands.
const GROUPS: &[Group] = &[
    Group {
        heading: "Check and normalize proofs",
        commands: &[
            ("check", &["check examples/half.cgp"]),
            ("normalize", &["normalize examples/half.cgp", "normalize examples/half.cgp --only h --ascii"]),
        ],
    },
    Group {
        heading: "Ask about games",
        commands: &[
            ("canon", &[r#"canon "domineering(2, 3)""#, r#"canon "{*, -1 | 1, 2}" --steps"#]),
            ("outcome", &[r#"outcome "nim(3, 5)" --details"#]),
            ("compare", &[r#"compare "{1 | -1}" 2"#]),
            ("prove", &[r#"prove "0 -> 1/2""#]),
            ("count", &[r#"count "0 -> domineering(2, 1) + 1/2""#]),
            ("grundy", &[r#"grundy "kayles(12)""#]),
            (
                "table",
                &[
                    r#"table "kayles(n)" --for n=0..96 --of grundy --period"#,
                    r#"table "domineering(m, n)" --for m=1..3 --for n=1..4 --format csv"#,
                    r#"table "domineering(1, n)" --for n=0..20 --period --proof > rows.cgp"#,
                ],
            ),
            ("invertible", &[r#"invertible "*" --convention dicot"#]),
        ],
    },
    Group {
        heading: "Understand a proof",
        commands: &[
            ("tree", &["tree examples/half.cgp h", "tree examples/half.cgp f --strategy --format svg > strategy.svg"]),
            ("steps", &["steps examples/half.cgp h"]),
            ("play", &["play examples/half.cgp f"]),
            ("why", &[r#"why examples/idempotents.cgp "e ; e = e""#]),
            ("egraph", &["egraph examples/half.cgp h > half.dot"]),
        ],
    },
    Group {
        heading: "Learn and teach",
        commands: &[
            ("learn", &["learn lessons", "learn --hint up_wins"]),
            ("hint", &["hint course/lessons/01-strategies.cgp --level 2"]),
            ("explain", &["explain E0203"]),
            ("grade", &["grade course/lessons/01-strategies.cgp course/solutions/01-strategies.cgp"]),
            ("rules", &["rules > my.rules", "normalize examples/half.cgp --rules my.rules"]),
            ("library", &["library"]),
        ],
    },
    Group {
        heading: "Have proofs checked independently",
        commands: &[
            ("export", &["export examples/half.cgp --to lean > Half.lean"]),
            ("verify", &["export examples/half.cgp --to certificate > half.json", "verify half.json"]),
        ],
    },
    Group {
        heading: "Explore the category theory",
        commands: &[
            ("model", &["model", "model outcome"]),
            ("eval", &["eval examples/half.cgp h --model outcome"]),
            ("idempotents", &[r#"idempotents "{-1, 0 | 1}""#]),
            ("split", &["split examples/idempotents.cgp e"]),
            ("retract", &["retract examples/idempotents.cgp turn"]),
            ("tensor", &["tensor examples/involution.cgp both flip"]),
            ("adjoint", &["adjoint right examples/polarized.cgp"]),
        ],
    },
    Group {
        heading: "Set up an editor or a shell",
        commands: &[
            ("fmt", &["fmt --unicode examples/half.cgp"]),
            ("lsp", &["lsp --max-search 1000000"]),
            ("completions", &["completions bash > cgtproof.bash"]),
            ("man", &["man check > cgtproof-check.1"]),
        ],
    },
];

/// Groups the commands in the main help, and gives each of them its examples.
pub fn add_to(root: Command) -> Command {
    let template = main_template(&root);
    root.help_template(template).after_help(format!("{WHERE_TO_START}\n\n{EXIT_CODES}")).mut_subcommands(add_examples)
}

/// clap can only list commands under a single heading, so the list is written into the template.
fn main_template(root: &Command) -> String {
    let header = root.get_styles().get_header();
    let literal = root.get_styles().get_literal();
    let width = root.get_subcommands().map(|command| command.get_name().len()).max().unwrap_or(0);
    let mut template = "{about-with-newline}\n{usage-heading} {usage}\n".to_owned();
    for group in GROUPS {
        let _ = writeln!(template, "\n{header}{}:{header:#}", group.heading);
        for (name, _) in group.commands {
            let about = root.find_subcommand(name).and_then(Command::get_about).cloned().unwrap_or_default();
            let _ = writeln!(template, "  {literal}{name:<width$}{literal:#}  {about}");
        }
    }
    let _ = write!(template, "\n{header}Options:{header:#}\n{{options}}{{after-help}}");
    template
}

/// The help of a command ends with its examples, its own notes, and the exit codes unless the notes give others.
fn add_examples(command: Command) -> Command {
    let mut listed = GROUPS.iter().flat_map(|group| group.commands).enumerate();
    let Some((order, (_, examples))) = listed.find(|(_, (name, _))| *name == command.get_name()) else {
        return command;
    };
    let header = command.get_styles().get_header();
    let mut text = format!("{header}Examples:{header:#}");
    for example in *examples {
        let _ = write!(text, "\n  cgtproof {example}");
    }
    if let Some(notes) = command.get_after_help() {
        let _ = write!(text, "\n\n{notes}");
    }
    if !text.contains("Exit codes:") {
        let _ = write!(text, "\n\n{EXIT_CODES}");
    }
    command.display_order(order).after_help(text)
}
