//! Other combinatorial game categories, and the splitting of idempotents.

mod arguments;

pub use arguments::Command;
use arguments::{Functor, Model};
use cgtproof::models::{Adjoint, MODELS, TableOptions};
use cgtproof::{Limits, Status};

use super::arguments::Context;
use super::calculate::text_or_input;
use super::console::Console;
use super::formats::Format;
use super::input;
use super::session::Session;

fn session(context: &Context) -> Session {
    Session::new(context, Limits::default().search)
}

pub fn run(console: &mut Console, command: &Command) -> Status {
    match command {
        Command::Eval { subject, model, values, context } => {
            let finding =
                session(context).run_last(|engine| engine.eval(&input(&subject.file), &subject.name, model, values));
            console.finding(&finding, ToString::to_string)
        }
        Command::Model(arguments) => model(console, arguments),
        Command::Idempotents { game, max_idempotents, asking } => {
            with_game(console, game, &asking.context, |console, game| {
                let most = *max_idempotents as usize;
                let finding = session(&asking.context).run_last(|engine| engine.idempotents(game, most, asking.ascii));
                console.finding(&finding, |listed| listed.output.clone())
            })
        }
        Command::Split { subject, asking } => {
            let finding = session(&asking.context)
                .run_last(|engine| engine.split(&input(&subject.file), &subject.name, asking.ascii));
            console.finding(&finding, |split| split.output.clone())
        }
        Command::Retract { subject, asking } => {
            let finding = session(&asking.context)
                .run_last(|engine| engine.retract(&input(&subject.file), &subject.name, asking.ascii));
            console.finding(&finding, |retraction| retraction.output.clone())
        }
        Command::Tensor { file, first, second, asking } => {
            let finding =
                session(&asking.context).run_last(|engine| engine.tensor(&input(file), [first, second], asking.ascii));
            console.finding(&finding, |tensor| tensor.output.clone())
        }
        Command::Adjoint { functor, file, players, context } => {
            let functor = match functor {
                Functor::Inclusion => Adjoint::Inclusion,
                Functor::Left => Adjoint::Left,
                Functor::Right => Adjoint::Right,
            };
            let finding = session(context).run_last(|engine| engine.adjoint(&input(file), functor, players));
            console.finding(&finding, |presentation| presentation.output.clone())
        }
    }
}

fn with_game(
    console: &mut Console,
    game: &str,
    context: &Context,
    work: impl FnOnce(&mut Console, &str) -> Status,
) -> Status {
    match text_or_input(game, context) {
        Ok(game) => work(console, &game),
        Err(error) => console.fail(&format!("cannot read standard input: {error}")),
    }
}

fn model(console: &mut Console, arguments: &Model) -> Status {
    let format = console.format;
    let is_picture = matches!(format, Format::Svg | Format::Dot);
    if is_picture && (arguments.name.is_none() || arguments.at.is_some() || arguments.laws || arguments.polarized) {
        return console.fail("only a model's order can be drawn, as in `cgtproof model outcome --format svg`");
    }
    let Some(name) = &arguments.name else { return list_models(console) };
    let session = session(&arguments.context);
    if let Some(game) = &arguments.at {
        return with_game(console, game, &arguments.context, |console, game| {
            console.finding(&session.run_last(|engine| engine.eval_game(game, name)), ToString::to_string)
        });
    }
    let mut options = TableOptions::default();
    options.objects.clone_from(&arguments.objects);
    options.tables = (!is_picture && !arguments.laws).then_some(arguments.max_objects);
    options.polarized = arguments.polarized;
    options.laws = arguments.laws.then_some(arguments.cases);
    console.finding(&session.run_last(|engine| engine.table(name, &options)), |table| match format {
        Format::Svg => table.svg(),
        Format::Dot => table.dot(),
        _ => table.to_string(),
    })
}

fn list_models(console: &mut Console) -> Status {
    if console.format == Format::Json {
        console.json(&serde_json::json!({ "status": Status::Valid, "models": MODELS }));
    } else {
        let lines = MODELS.iter().map(|model| format!("{:<15}{:<6}{}\n", model.usage, model.source, model.description));
        console.print(&lines.collect::<String>());
    }
    Status::Valid
}
