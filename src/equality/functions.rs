//! Looks for functions on a few points, one for each letter, that satisfy some equations and not another.

use super::words::Word;
use crate::trusted::budget::{Budget, Resource};
use crate::trusted::game::GameError;

const MOST_POINTS: usize = 5;

/// Where each point goes.
pub type Function = Vec<u8>;

struct Search<'a> {
    points: usize,
    /// Each pair of words, with whether the two must be equal. A pair is listed under its highest letter, since it
    /// can be tested once that letter has a function.
    conditions: Vec<Vec<(&'a [Word; 2], bool)>>,
    functions: Vec<Function>,
    budget: &'a Budget,
}

/// A function for each of so many letters, under which the `equations` hold and the words of `apart` differ.
pub fn separate(
    letters: usize,
    equations: &[[Word; 2]],
    apart: &[Word; 2],
    budget: &Budget,
) -> Result<Option<Vec<Function>>, GameError> {
    let mut conditions = vec![Vec::new(); letters];
    for (words, must_agree) in equations.iter().map(|words| (words, true)).chain([(apart, false)]) {
        match words.iter().flatten().max() {
            Some(&highest) => conditions[highest as usize].push((words, must_agree)),
            None if must_agree => {}
            None => return Ok(None),
        }
    }
    let mut search = Search { points: 0, conditions, functions: Vec::new(), budget };
    for points in 2..=MOST_POINTS {
        search.points = points;
        if search.run()? {
            return Ok(Some(search.functions));
        }
    }
    Ok(None)
}

impl Search<'_> {
    /// Backtracks over the letters in order. Each function is tried in turn, as on an odometer.
    fn run(&mut self) -> Result<bool, GameError> {
        self.functions = vec![vec![0; self.points]];
        loop {
            if self.last_fits()? {
                if self.functions.len() == self.conditions.len() {
                    return Ok(true);
                }
                self.functions.push(vec![0; self.points]);
                continue;
            }
            loop {
                let Some(last) = self.functions.last_mut() else { return Ok(false) };
                if let Some(place) = last.iter().position(|&image| usize::from(image) + 1 < self.points) {
                    last[place] += 1;
                    last[..place].fill(0);
                    break;
                }
                self.functions.pop();
            }
        }
    }

    fn last_fits(&self) -> Result<bool, GameError> {
        self.budget.spend(Resource::Search, 1)?;
        let image = |word: &Word, point| {
            word.iter().fold(point, |point, &letter| self.functions[letter as usize][usize::from(point)])
        };
        for &([first, second], must_agree) in &self.conditions[self.functions.len() - 1] {
            self.budget.spend_on_list(Resource::Search, (first.len() + second.len()) as u64)?;
            if (0..self.points as u8).all(|point| image(first, point) == image(second, point)) != must_agree {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
