//! Agreement with misère facts from other tools' test suites and from print. `CGTPROOF_FACTS` names the table's folder.

use std::collections::BTreeSet;

use cgtproof::{Answer, AnswerOptions, Convention, Engine, Question};

fn answer(convention: Convention, question: Question) -> Answer {
    Engine::new().convention(convention).answer(question, &AnswerOptions::default())
}

fn ask(convention: Convention, question: Question) -> String {
    let answer = answer(convention, question);
    answer.result.unwrap_or_else(|| panic!("{question:?}: {}", answer.diagnostics[0]))
}

fn is_member(convention: Convention, game: &str) -> bool {
    answer(convention, Question::Outcome(game)).diagnostics.iter().all(|diagnostic| diagnostic.code != "E0851")
}

/// Each set of these games in which no two are comparable. Any other has a dominated option.
fn antichains(convention: Convention, games: &BTreeSet<String>) -> Vec<String> {
    let mut sets: Vec<Vec<&str>> = vec![Vec::new()];
    for game in games {
        let apart: Vec<&str> = games
            .iter()
            .filter(|other| ask(convention, Question::Compare(game, other)) == "||")
            .map(String::as_str)
            .collect();
        let larger = sets.iter().filter(|set| set.iter().all(|other| apart.contains(other)));
        sets.extend(larger.map(|set| [set, &[game.as_str()][..]].concat()).collect::<Vec<_>>());
    }
    sets.iter().map(|set| set.join(",")).collect()
}

/// How many canonical forms are born by `day`, of the games that `build` makes from two sets of options.
fn count(convention: Convention, day: &str, build: fn(&str, &str) -> Option<String>) -> String {
    let mut values = BTreeSet::from(["0".to_owned()]);
    for _ in 0..day.parse().unwrap() {
        let sides = antichains(convention, &values);
        let forms = sides.iter().flat_map(|left| sides.iter().filter_map(|right| build(left, right)));
        values = forms
            .filter(|form| is_member(convention, form))
            .map(|form| ask(convention, Question::Canon(&form)))
            .collect();
    }
    values.len().to_string()
}

#[test]
fn misere() {
    let folder = std::env::var("CGTPROOF_FACTS").expect("CGTPROOF_FACTS must name the folder of the tables");
    let (text, mut agreed) = (std::fs::read_to_string(format!("{folder}/misere.tsv")).unwrap(), 0);
    for row in text.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>()) {
        let (universe, question, expected) = (row[0], row[1], row[2]);
        let convention = match universe {
            "all" | "any" => Convention::Misere,
            "dicot" | "impartial" => Convention::Dicot,
            "dead_ending" => Convention::DeadEnding,
            _ => panic!("unknown universe {universe}"),
        };
        let found = if let Some(game) = question.strip_prefix("outcome ") {
            ask(convention, Question::Outcome(game))
        } else if let Some(game) = question.strip_prefix("member ") {
            (if is_member(convention, game) { "yes" } else { "no" }).to_owned()
        } else if let Some(day) = question.strip_prefix("count of Left dead ends born by day ") {
            count(convention, day, |left, right| left.is_empty().then(|| format!("{{|{right}}}")))
        } else if let Some(day) = question.strip_prefix("count of values born by day ") {
            match (universe, day) {
                // Four million forms are too many to list.
                ("impartial", "5") => continue,
                ("impartial", _) => {
                    count(convention, day, |left, right| (left == right).then(|| format!("{{{left}|{left}}}")))
                }
                _ => count(convention, day, |left, right| Some(format!("{{{left}|{right}}}"))),
            }
        } else {
            let (first, second) = question.split_once(" vs ").unwrap();
            ask(convention, Question::Compare(first, second))
        };
        assert!(found == expected || expected == ">=" && ">=".contains(&found), "{universe}: {question} gives {found}");
        agreed += 1;
    }
    assert!(agreed > 0);
    println!("misere: {agreed} rows");
}
