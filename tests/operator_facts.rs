//! Agreement with the published tables of operators and of more rulesets. `CGTPROOF_FACTS` names their folder.

use std::cmp::Ordering;
use std::time::Instant;

use cgtproof::games::{Game, Session};
use cgtproof::{AnswerOptions, Engine, Limits};

fn rows(table: &str) -> Vec<Vec<String>> {
    let folder = std::env::var("CGTPROOF_FACTS").expect("CGTPROOF_FACTS must name the folder of the tables");
    let text = std::fs::read_to_string(format!("{folder}/{table}.tsv")).unwrap();
    let rows = Vec::from_iter(text.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()));
    assert!(!rows.is_empty());
    println!("{table}: {} rows", rows.len());
    rows
}

fn session(definitions: &str) -> Session {
    let mut limits = Limits::default();
    limits.search = u64::MAX;
    Engine::new().limits(limits).session(definitions).unwrap()
}

fn read(session: &Session, text: &str) -> Game {
    session.game(text).unwrap_or_else(|failure| panic!("{failure}"))
}

fn are_equal(first: &Game, second: &Game) -> bool {
    first.compare(second).unwrap() == Some(Ordering::Equal)
}

#[test]
fn operators() {
    let session = session("");
    let mut with_details = AnswerOptions::default();
    with_details.details = true;
    for row in rows("operators") {
        let (operator, expected) = (row[0].as_str(), row[2].as_str());
        // A game in quotes is that form. Any other without loops stands for its canonical form.
        let arguments = row[1].split(" ; ").map(|text| match read(&session, text.trim_matches('\'')) {
            game if text.starts_with('\'') || game.has_loops().unwrap() => game,
            game => game.canonical().unwrap(),
        });
        let arguments: Vec<Game> = arguments.collect();
        if operator.ends_with("incentives") || operator == "uptimal_expansion" {
            let details = arguments[0].value(&with_details).unwrap().details.unwrap();
            let found = details.measures().find(|measure| measure.0.replace(' ', "_") == operator).unwrap().1;
            if operator == "uptimal_expansion" || expected == "none" {
                assert_eq!(found, expected, "{row:?}");
                continue;
            }
            let [found, expected] =
                [found, expected].map(|set| Vec::from_iter(set.split(" ; ").map(|text| read(&session, text))));
            assert_eq!(found.len(), expected.len(), "{row:?}");
            assert!(expected.iter().all(|game| found.iter().any(|own| are_equal(own, game))), "{row:?}");
        } else {
            let found =
                session.apply(operator, &Vec::from_iter(&arguments)).unwrap_or_else(|no| panic!("{row:?}: {no}"));
            assert!(are_equal(&found, &read(&session, expected)), "{row:?}: {}", found.text().unwrap());
        }
    }
}

/// A row's position as a game expression, and the definitions that it needs.
fn position(ruleset: &str, position: &str) -> (String, String) {
    let (set, heap) = position.split_once(": ").unwrap_or((position, "n"));
    let mut definitions = include_str!("heap_games.cgp").to_owned();
    let game = match (ruleset, set) {
        ("grundys_game", _) => format!("Grundy({position})"),
        ("wythoff", _) => format!("Wythoff({position})"),
        ("cutcake", _) => format!("Cutcake({position})"),
        ("maundy_cake", _) => format!("Maundy({position})"),
        ("chomp", _) => format!("Chomp4({position}{})", ",0".repeat(3 - position.matches(',').count())),
        ("all_but_subtraction", "2,3,7") => format!("AllBut({heap})"),
        ("partizan_subtraction", "1,3/2,3") => format!("Partizan({heap})"),
        ("subtraction", _) => {
            definitions += &format!("family Own(n : nat) = {{ Own(n - k) for k in [{set}] if k <= n }}");
            format!("Own({heap})")
        }
        ("cram", _) if position.contains('x') => format!("cram({})", position.replace('x', ", ")),
        _ => format!("{ruleset}(\"{position}\")"),
    };
    (game, definitions)
}

#[test]
fn more_rulesets() {
    for row in rows("more-rulesets") {
        let (started, (text, definitions), expected) = (Instant::now(), position(&row[0], &row[1]), row[3].as_str());
        let session = session(&definitions);
        let nimber = |text: &str| read(&session, text).as_nimber().unwrap().unwrap().to_string();
        match row[2].as_str() {
            "value" => assert!(are_equal(&read(&session, &text), &read(&session, expected)), "{row:?}"),
            "nim_value" => assert_eq!(nimber(&text), expected, "{row:?}"),
            "nim_period" => (0..40).zip(expected.split(',').cycle()).for_each(|(heap, value)| {
                assert_eq!(nimber(&text.replace("(n)", &format!("({heap})"))), value, "{row:?}");
            }),
            "outcome" => {
                let answer = read(&session, &text).outcome(&AnswerOptions::default()).unwrap();
                assert_eq!(answer.result.as_deref(), Some(expected), "{row:?}");
            }
            other => panic!("there is no property {other}"),
        }
        if started.elapsed().as_secs() > 0 {
            println!("{text} took {:.1?}", started.elapsed());
        }
    }
}
