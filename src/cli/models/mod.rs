//! Other combinatorial game categories, and the splitting of idempotents.

mod arguments;

pub use arguments::Command;
use arguments::{Functor, Model};
use cgtproof::Status;
use cgtproof::models::{Adjoint, MODELS, TableOptions};

use super::console::Console;
use super::formats::Format;
use super::input;
use super::session::Session;

pub fn run(console: &mut Console, command: &Command) -> Status {
    match command {
        Command::Eval { definition, model, values, engine: flags } => {
            let finding = Session::new(flags)
                .run_last(|engine| engine.eval(&input::file(&definition.file), &definition.name, model, values));
            console.finding(&finding, ToString::to_string)
        }
        Command::Model(arguments) => model(console, arguments),
        Command::Idempotents { game, max_idempotents, flags } => {
            let game = match input::expression(game, &flags.engine) {
                Ok(game) => game,
                Err(message) => return console.fail(&message),
            };
            let finding = Session::new(&flags.engine)
                .run_last(|engine| engine.idempotents(&game, *max_idempotents as usize, flags.ascii));
            console.finding(&finding, |listed| listed.output.clone())
        }
        Command::Split { definition, flags } => {
            let finding = Session::new(&flags.engine)
                .run_last(|engine| engine.split(&input::file(&definition.file), &definition.name, flags.ascii));
            console.finding(&finding, |split| split.output.clone())
        }
        Command::Retract { definition, flags } => {
            let finding = Session::new(&flags.engine)
                .run_last(|engine| engine.retract(&input::file(&definition.file), &definition.name, flags.ascii));
            console.finding(&finding, |retraction| retraction.output.clone())
        }
        Command::Tensor { file, first, second, flags } => {
            let finding = Session::new(&flags.engine)
                .run_last(|engine| engine.tensor(&input::file(file), [first, second], flags.ascii));
            console.finding(&finding, |tensor| tensor.output.clone())
        }
        Command::Adjoint { functor, file, players, engine: flags } => {
            let functor = match functor {
                Functor::Inclusion => Adjoint::Inclusion,
                Functor::Left => Adjoint::Left,
                Functor::Right => Adjoint::Right,
            };
            let finding = Session::new(flags).run_last(|engine| engine.adjoint(&input::file(file), functor, players));
            console.finding(&finding, |presentation| presentation.output.clone())
        }
    }
}

fn model(console: &mut Console, arguments: &Model) -> Status {
    let format = console.format;
    let is_picture = matches!(format, Format::Svg | Format::Dot);
    if is_picture && (arguments.name.is_none() || arguments.at.is_some() || arguments.laws || arguments.polarized) {
        return console.fail("only a model's order can be drawn, as in `cgtproof model outcome --format svg`");
    }
    let Some(name) = &arguments.name else { return list_models(console) };
    let session = Session::new(&arguments.engine);
    if let Some(game) = &arguments.at {
        return match input::expression(game, &arguments.engine) {
            Ok(game) => console.finding(&session.run_last(|engine| engine.eval_game(&game, name)), ToString::to_string),
            Err(message) => console.fail(&message),
        };
    }
    let mut options = TableOptions::default();
    options.objects.clone_from(&arguments.objects);
    options.tables = if is_picture || arguments.laws { None } else { Some(arguments.max_objects) };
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
