//! Messages about games that were left out, and cannot be found.

use std::rc::Rc;

use crate::diagnostics::{Context, Explain, Message, Wording};
use crate::elaborate::summands::Split;
use crate::text::listed;
use crate::trusted::game::GameId;
use crate::trusted::induction::TheoremId;
use crate::trusted::kernel::Sequent;

type Choice = Vec<Option<Rc<[GameId]>>>;

/// What a term proves, perhaps for all values of some variables.
#[derive(Clone, Copy, Debug)]
pub enum Conclusion {
    Sequent(Sequent),
    Theorem(TheoremId),
}

#[derive(Clone, Debug)]
pub enum OpenError {
    /// The goal is none of these sequents, nor an instance of one.
    NoFit {
        proves: Vec<Conclusion>,
        /// Each variable whose game was written, with that game.
        given: Vec<(GameId, Rc<[GameId]>)>,
        has_variables: bool,
        has_arguments: bool,
    },
    /// Nothing says what the variable at this place is.
    Unsettled {
        variables: Vec<GameId>,
        place: usize,
    },
    TwoReadings {
        variables: Vec<GameId>,
        readings: [Choice; 2],
    },
    /// The goal's summands cannot be shared out between the operands of a `+`.
    NoSplit,
    TwoSplits([Split; 2]),
}

impl Explain for OpenError {
    fn message(&self, context: &Context) -> Message {
        let wording = context.wording;
        let goal = context.place.map(|place| wording.sequent(place.goal)).unwrap_or_default();
        let name = context.source_text().split(['<', '⟨', '(', '.', '·']).next().unwrap_or_default().trim();
        match self {
            Self::NoFit { proves, given, has_variables, has_arguments } => {
                let proves = listed(&proves.iter().map(|proved| wording.conclusion(proved)).collect::<Vec<_>>(), "and");
                let setting = |(variable, games): &(GameId, Rc<[GameId]>)| {
                    format!("{} as {}", wording.given_games(*variable, games), wording.game(*variable))
                };
                let no_games = match &given.iter().map(setting).collect::<Vec<_>>()[..] {
                    [] => "no games for its variables".to_owned(),
                    settings => format!("with {}, no games for its other variables", listed(settings, "and")),
                };
                let label = match (has_variables, has_arguments) {
                    (false, _) => "neither part fits".to_owned(),
                    (true, false) => format!("{no_games} make that fit"),
                    (true, true) => format!("{no_games} fit both that and its arguments"),
                };
                Message::new("E0209", format!("this proves {proves}, but {goal} is needed"))
                    .label(label)
                    .help("games must match in form and order. A `calc` reorders summands and options, and uses a proof on a part")
            }
            Self::Unsettled { variables, place } => {
                let all: Vec<String> = variables.iter().map(|&variable| wording.game(variable)).collect();
                Message::new("E0224", format!("cannot tell which game {} is here", all[*place]))
                    .label("neither the goal nor an argument shows it")
                    .help(format!(
                        "write the games, as in `{name}<{}>`, or state an argument's sequent",
                        all.join(", ")
                    ))
            }
            Self::TwoReadings { variables, readings } => {
                let [first, second] =
                    readings.each_ref().map(|reading| format!("`{name}<{}>`", wording.reading(variables, reading)));
                Message::new("E0224", "the games that are left out here can be read in more than one way")
                    .label(format!("{first} or {second}?"))
                    .help("write the games that you mean")
            }
            Self::NoSplit => Message::new(
                "E0214",
                format!("the summands of {goal} cannot be shared out between these two strategies"),
            )
            .label("`f + g` plays f on the first summands of each game, and g on the rest")
            .help("a `calc` reorders summands, and uses a proof wherever they stand"),
            Self::TwoSplits(splits) => {
                let way = |[first, second]: Split| {
                    let ends = |[source, target]: [GameId; 2]| {
                        format!("from {} to {}", wording.game(source), wording.game(target))
                    };
                    format!("the first may go {}, and the second {}", ends(first), ends(second))
                };
                Message::new(
                    "E0214",
                    "the goal's summands can be shared out between these strategies in more than one way",
                )
                .label("which games is each for?")
                .note(way(splits[0]))
                .note(format!("or {}", way(splits[1])))
                .help("write `id<G>` for the copycat, and `(f : G -> H)` for another strategy")
            }
        }
    }
}

impl Wording<'_> {
    pub(super) fn conclusion(&self, conclusion: &Conclusion) -> String {
        let statement = match *conclusion {
            Conclusion::Sequent(sequent) => return self.sequent(sequent),
            Conclusion::Theorem(theorem) => self.env.kernel.statement(theorem),
        };
        let goal = self.symbolic().goal(&statement.conclusion);
        match statement.condition.as_constant() {
            Some(true) => goal,
            _ => format!("{goal} if {}", self.symbolic().formula(&statement.condition)),
        }
    }

    /// The games of a reading as they would be written in a use. A variable that is not settled stands for itself.
    fn reading(&self, variables: &[GameId], reading: &Choice) -> String {
        let argument = |(&variable, games): (&GameId, &Option<Rc<[GameId]>>)| {
            games.as_ref().map_or_else(|| self.game(variable), |games| self.given_games(variable, games))
        };
        variables.iter().zip(reading).map(argument).collect::<Vec<_>>().join(", ")
    }

    /// The game for one variable, or the games for a list, as they would be written in a use.
    fn given_games(&self, variable: GameId, games: &[GameId]) -> String {
        let written = games.iter().map(|&game| self.game(game)).collect::<Vec<_>>().join(", ");
        if self.env.kernel.games().has_list(variable) { format!("({written})") } else { written }
    }
}
