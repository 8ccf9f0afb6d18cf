//! A brute-force model of games with nested μ and ν, which shares no code with the product.

use std::collections::BTreeMap;
use std::fmt::Write;

use fastrand::Rng;

/// Node 0 is the game. A label is a depth, and whether it is ν; unlabelled loops have no answer to that.
#[derive(Clone, Debug, Default)]
pub struct Loopy {
    options: Vec<[Vec<usize>; 2]>,
    labels: Vec<(usize, Option<bool>)>,
    pub text: String,
    /// Each node as a closed game.
    texts: Vec<String>,
}

impl Loopy {
    pub fn random(rng: &mut Rng, labelled: bool) -> Loopy {
        let mut game = Loopy::default();
        game.grow(rng, labelled, &mut Vec::new());
        game.texts = (0..game.options.len()).map(|node| game.spell(node, &mut Vec::new())).collect();
        game.text = game.texts[0].clone();
        game
    }

    fn grow(&mut self, rng: &mut Rng, labelled: bool, ancestors: &mut Vec<usize>) -> usize {
        let node = self.options.len();
        self.options.push(Default::default());
        self.labels.push((ancestors.len(), labelled.then(|| rng.bool())));
        ancestors.push(node);
        for side in 0..2 {
            for _ in 0..*rng.choice(&[0, 1, 1, 1, 2]).unwrap() {
                let is_new = self.options.len() < 3 && rng.bool();
                let option =
                    if is_new { self.grow(rng, labelled, ancestors) } else { *rng.choice(&*ancestors).unwrap() };
                self.options[node][side].push(option);
            }
        }
        ancestors.pop();
        node
    }

    /// A variable is in scope unless a shallower label has been passed since its own.
    fn spell(&self, node: usize, open: &mut Vec<usize>) -> String {
        if let Some(place) = open.iter().rposition(|&other| other == node)
            && open[place..].iter().all(|&other| self.labels[other].0 >= self.labels[node].0)
        {
            return format!("x{place}");
        }
        let name = format!("x{}", open.len());
        open.push(node);
        let [left, right] = [0, 1].map(|side| {
            self.options[node][side].iter().map(|&option| self.spell(option, open)).collect::<Vec<_>>().join(", ")
        });
        open.pop();
        let binder =
            self.labels[node].1.map_or(name.clone(), |is_nu| format!("{}{name}.", if is_nu { "ν" } else { "μ" }));
        format!("{binder}{{{left} | {right}}}")
    }
}

/// Whether Left is to move, and the nodes of the source and the target.
pub type State = (bool, [usize; 2]);

pub struct Match<'a>(pub [&'a Loopy; 2]);

impl Match<'_> {
    /// Each move as the game that it is in and the state after it, in the order of a dituple, or of σ and then π.
    fn moves(&self, (is_left, nodes): State) -> Vec<(usize, State)> {
        let moves = |side: usize| {
            let game = usize::from(is_left == (side == 0));
            self.0[game].options[nodes[game]][side].iter().map(move |&option| {
                let mut after = nodes;
                after[game] = option;
                (game, (!is_left, after))
            })
        };
        moves(0).chain(moves(1)).collect()
    }

    /// The moves that can be played from `start`, and the first state reached where Left has not chosen.
    fn explore(&self, start: State, choices: &BTreeMap<State, usize>) -> (Vec<(State, usize, State)>, Option<State>) {
        let (mut states, mut edges, mut open, mut next) = (vec![start], Vec::new(), None, 0);
        while let Some(&state) = states.get(next) {
            let mut moves = self.moves(state);
            if state.0 {
                moves = choices.get(&state).map(|&choice| moves[choice]).into_iter().collect();
                open = open.or(moves.is_empty().then_some(state));
            }
            for (game, after) in moves {
                edges.push((state, game, after));
                states.extend((!states.contains(&after)).then_some(after));
            }
            next += 1;
        }
        (edges, open)
    }

    /// Tries each choice of the outermost node passed in each game, or of none.
    fn has_losing_cycle(&self, edges: &[(State, usize, State)], draws_are_nu: bool) -> bool {
        let candidates = |game: usize| {
            let is_bad = move |&node: &usize| self.0[game].labels[node].1.unwrap_or(draws_are_nu) == (game == 0);
            (0..self.0[game].labels.len()).filter(is_bad).map(Some).chain([None])
        };
        candidates(0).flat_map(|source| candidates(1).map(move |target| [source, target])).any(|outermost| {
            let depth = |game: usize, node: usize| self.0[game].labels[node].0;
            let is_allowed = |&&(_, game, after): &&(State, usize, State)| {
                outermost[game].is_some_and(|top| after.1[game] == top || depth(game, after.1[game]) > depth(game, top))
            };
            let allowed: Vec<_> = edges.iter().filter(is_allowed).collect();
            let reaches = |from: State, to: State| {
                let (mut seen, mut next) = (vec![from], 0);
                while let Some(&state) = seen.get(next) {
                    let new: Vec<State> = allowed
                        .iter()
                        .filter(|edge| edge.0 == state && !seen.contains(&edge.2))
                        .map(|edge| edge.2)
                        .collect();
                    seen.extend(new);
                    next += 1;
                }
                seen.contains(&to)
            };
            let passing = |game: usize| {
                allowed
                    .iter()
                    .filter(move |edge| outermost[game].is_none_or(|top| edge.1 == game && edge.2.1[game] == top))
            };
            passing(0).any(|first| passing(1).any(|second| reaches(first.2, second.0) && reaches(second.2, first.0)))
        })
    }

    /// Under one reading Left needs no memory, so this tries every choice of one move for each state.
    pub fn survives(&self, start: State, draws_are_nu: bool, choices: &mut BTreeMap<State, usize>) -> bool {
        let (edges, open) = self.explore(start, choices);
        !self.has_losing_cycle(&edges, draws_are_nu)
            && open.is_none_or(|state| {
                (0..self.moves(state).len()).any(|choice| {
                    choices.insert(state, choice);
                    let survives = self.survives(start, draws_are_nu, choices);
                    choices.remove(&state);
                    survives
                })
            })
    }

    /// A strategy of random moves as `rec proof`s, of which `s0` is the first, with whether Left survives by it.
    pub fn random_strategy(&self, rng: &mut Rng) -> Option<(String, bool)> {
        let (start, mut choices) = ((false, [0, 0]), BTreeMap::new());
        while let (_, Some(state)) = self.explore(start, &choices) {
            choices.insert(state, rng.choice(0..self.moves(state).len())?);
        }
        let edges = self.explore(start, &choices).0;
        let name = |(_, [source, target]): State| format!("s{}", 3 * source + target);
        let mut states: Vec<State> = edges.iter().map(|edge| edge.2).filter(|state| !state.0).chain([start]).collect();
        states.sort_unstable();
        states.dedup();
        let mut text = String::new();
        for state in states {
            let replies = self.moves(state).into_iter().map(|(_, turn)| {
                let (choice, in_target) = (choices[&turn], self.0[1].options[turn.1[1]][0].len());
                let head = if choice < in_target {
                    format!("σ{}", choice + 1)
                } else {
                    format!("π{}", choice - in_target + 1)
                };
                format!("{head}·{}", name(self.moves(turn)[choice].1))
            });
            let [source, target] = [0, 1].map(|game| &self.0[game].texts[state.1[game]]);
            let _ = writeln!(
                text,
                "rec proof {} : {source} -> {target} = [{}]",
                name(state),
                replies.collect::<Vec<_>>().join(", ")
            );
        }
        Some((text, [true, false].iter().all(|&reading| !self.has_losing_cycle(&edges, reading))))
    }
}
