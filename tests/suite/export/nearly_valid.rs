//! Certificates that are valid but for a slip, or by luck. Others than the kernel judge them.

use cgtproof::{ExportFormat, Question, Status};
use fastrand::Rng;
use serde_json::{Value, json};

use super::{exported, verify};
use crate::loopy_model::Loopy;
use crate::model::{Game, Goal, Term, for_seeds, true_goal};
use crate::support::ask;

fn position(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

/// Reads a finite certificate by docs/certificates.md, and plays its one proof out. `None` is malformed.
fn played_out(certificate: &Value) -> Option<bool> {
    fn each<T: Clone>(earlier: &[T], positions: &Value) -> Option<Vec<T>> {
        positions.as_array()?.iter().map(|entry| earlier.get(position(entry)).cloned()).collect()
    }
    let (mut games, mut terms) = (Vec::new(), Vec::<Term>::new());
    for game in certificate["games"].as_array()? {
        games.push(Game::new(each(&games, &game["left"])?, each(&games, &game["right"])?));
    }
    for term in certificate["terms"].as_array()? {
        terms.push(match term["op"].as_str()? {
            "id" => Term::Id,
            "dituple" => Term::Dituple(each(&terms, &term["s"])?, each(&terms, &term["r"])?),
            op => {
                let body = terms.get(position(&term["body"]))?.clone();
                Term::Move(op == "sigma", position(&term["index"]).checked_sub(1)?, Box::new(body))
            }
        });
    }
    let proof = &certificate["proofs"][0];
    let goal = Goal::new(
        proof["kind"] == "cross",
        games.get(position(&proof["source"]))?,
        games.get(position(&proof["target"]))?,
    );
    Some(terms.get(position(&proof["term"]))?.wins(&goal))
}

fn numbers<'a>(value: &'a mut Value, found: &mut Vec<&'a mut Value>) {
    match value {
        Value::Number(_) => found.push(value),
        Value::Array(items) => items.iter_mut().for_each(|item| numbers(item, found)),
        Value::Object(keys) => {
            keys.iter_mut().filter(|(key, _)| *key != "version").for_each(|(_, item)| numbers(item, found))
        }
        _ => {}
    }
}

#[test]
fn a_changed_certificate_is_confirmed_exactly_when_it_wins_against_every_line() {
    let mut outcomes = [0; 3];
    for_seeds(150, |rng| {
        let goal = true_goal(rng);
        let text = exported(&format!("proof p : {goal} = {}", Term::random(rng, &goal, 1)), ExportFormat::Certificate);
        let whole: Value = serde_json::from_str(&text).unwrap();
        assert_eq!(played_out(&whole), Some(true));
        for _ in 0..8 {
            let (mut changed, mut found) = (whole.clone(), Vec::new());
            numbers(&mut changed, &mut found);
            let number = found.swap_remove(rng.usize(..found.len()));
            *number = json!(rng.usize(..position(number) + 3));
            let (finding, wins) = (verify(&changed.to_string()), played_out(&changed));
            let code = finding.diagnostics.first().map(|diagnostic| diagnostic.code);
            assert_eq!(code, wins.map_or(Some("E0902"), |wins| (!wins).then_some("E0903")), "{changed}");
            outcomes[wins.map_or(0, |wins| 1 + usize::from(wins))] += 1;
        }
    });
    assert!(outcomes.iter().all(|&count| count > 150), "{outcomes:?}");
}

/// Makes terms in which every rule fits its goal, and that go back to any open goal of theirs, through cuts too.
struct Circular<'a> {
    rng: &'a mut Rng,
    games: &'a [Value],
    terms: Vec<Value>,
    open: Vec<([usize; 2], usize)>,
    cuts_on_cycles: u32,
}

impl Circular<'_> {
    fn add(&mut self, term: Value) -> usize {
        self.terms.push(term);
        self.terms.len() - 1
    }

    fn options(&self, game: usize, side: &str) -> Vec<usize> {
        self.games[game][side].as_array().unwrap().iter().map(position).collect()
    }

    fn arrow(&mut self, goal @ [source, target]: [usize; 2], cuts: u32) -> Option<usize> {
        if let Some(&(_, knot)) = self.open.iter().find(|open| open.0 == goal) {
            self.cuts_on_cycles += cuts;
            return Some(knot);
        } else if source == target && self.rng.bool() {
            return Some(self.add(json!({"op": "id"})));
        } else if self.terms.len() > 150 {
            return None;
        }
        let knot = self.add(json!({"op": "rec", "sequent": {"kind": "arrow", "source": source, "target": target}}));
        self.open.push((goal, knot));
        let body = if self.rng.u8(..3) == 0 {
            let middle = self.rng.usize(..self.games.len());
            let parts = [self.arrow([source, middle], cuts + 1)?, self.arrow([middle, target], cuts + 1)?];
            json!({"op": "cut", "middle": middle, "parts": parts})
        } else {
            let s = self.options(source, "left").into_iter().map(|option| self.cross([option, target], cuts));
            let s = s.collect::<Option<Vec<_>>>()?;
            let r = self.options(target, "right").into_iter().map(|option| self.cross([source, option], cuts));
            json!({"op": "dituple", "s": s, "r": r.collect::<Option<Vec<_>>>()?})
        };
        self.open.pop();
        self.terms[knot]["body"] = json!(self.add(body));
        Some(knot)
    }

    fn cross(&mut self, [source, target]: [usize; 2], cuts: u32) -> Option<usize> {
        let sigmas = (1..).zip(self.options(target, "left")).map(|(index, option)| ("sigma", index, [source, option]));
        let pis = (1..).zip(self.options(source, "right")).map(|(index, option)| ("pi", index, [option, target]));
        let (op, index, after) = self.rng.choice(sigmas.chain(pis).collect::<Vec<(_, u32, _)>>())?;
        let body = self.arrow(after, cuts)?;
        Some(self.add(json!({"op": op, "index": index, "body": body})))
    }
}

#[test]
fn a_circular_certificate_with_cuts_is_confirmed_only_if_the_solver_agrees() {
    let (mut confirmed_with_cuts, mut false_ones) = (0, 0);
    for_seeds(150, |rng| {
        let texts = [(); 3].map(|()| {
            let is_labelled = rng.u8(..4) > 0;
            Loopy::random(rng, is_labelled).text
        });
        let file: String =
            texts.iter().enumerate().map(|(name, game)| format!("proof p{name} : {game} -> {game} = 1\n")).collect();
        let mut certificate: Value = serde_json::from_str(&exported(&file, ExportFormat::Certificate)).unwrap();
        let [source, target] = [0, 1].map(|proof| position(&certificate["proofs"][proof]["source"]));
        let holds = ask(Question::Prove(&format!("{} -> {}", texts[0], texts[1]))) == "true";
        let games = certificate["games"].as_array().unwrap().clone();
        for _ in 0..12 {
            let mut maker = Circular { rng, games: &games, terms: Vec::new(), open: Vec::new(), cuts_on_cycles: 0 };
            let Some(term) = maker.arrow([source, target], 0) else { continue };
            certificate["terms"] = json!(maker.terms);
            certificate["proofs"] =
                json!([{"name": "p", "kind": "arrow", "source": source, "target": target, "term": term}]);
            let finding = verify(&certificate.to_string());
            let is_valid = finding.status == Status::Valid;
            assert!(
                if is_valid { holds } else { finding.diagnostics[0].message.contains("infinite play") },
                "{certificate}"
            );
            confirmed_with_cuts += u32::from(is_valid && maker.cuts_on_cycles > 0);
            false_ones += u32::from(!holds);
        }
    });
    assert!(confirmed_with_cuts > 5 && false_ones > 50, "{confirmed_with_cuts} and {false_ones}");
}
