//! Each ruleset's options, in their order.

use super::*;

/// `rule` gives the options for the side with this index. The largest boards fill more than one word.
fn follows<R: Laws>(parse: fn(&str) -> Result<R, BoardError>, letters: &str, rule: fn(&Board, usize) -> Vec<Board>) {
    let rng = &mut Rng::with_seed(6);
    for size in [[1, 1], [1, 6], [4, 1], [2, 3], [3, 3], [3, 4], [5, 7]].repeat(2) {
        let board = Board::random(rng, size, letters);
        let Ok(position) = parse(&board.text()) else { continue };
        for player in Player::BOTH {
            let expected = Vec::from_iter(rule(&board, player as usize).iter().map(|b| parse(&b.text()).unwrap()));
            assert!(position.moves(player) == expected, "{position} for {player:?}");
            assert_eq!(Position::new(parse(&board.text()).unwrap()).hints().count_moves(player), expected.len());
        }
    }
}

/// Each `piece` goes in turn by each of `steps` onto `prey`.
fn journeys(board: &Board, piece: char, steps: &[Cell], prey: char) -> Vec<Board> {
    let pairs =
        board.holding(&[piece]).into_iter().flat_map(|from| steps.iter().map(move |&by| (from, step(from, by))));
    pairs
        .filter(|&(_, to)| board.at(to) == Some(prey))
        .map(|(from, to)| board.with(&[(from, '.'), (to, piece)]))
        .collect()
}

#[test]
fn domineering() {
    follows(Domineering::parse, "...#", |board, side| {
        let pairs = board.holding(&['.']).into_iter().map(|first| [first, step(first, [(1, 0), (0, 1)][side])]);
        pairs.filter(|pair| board.at(pair[1]) == Some('.')).map(|pair| board.with(&pair.map(|c| (c, '#')))).collect()
    });
}

#[test]
fn clobber() {
    follows(Clobber::parse, ".XXOO", |board, side| journeys(board, ['X', 'O'][side], &BESIDE, ['O', 'X'][side]));
}

#[test]
fn fox_and_geese() {
    let rule = |board: &Board, side| {
        journeys(board, ['G', 'F'][side], &[(-1, -1), (-1, 1), (1, -1), (1, 1)][..2 + 2 * side], '.')
    };
    follows(FoxAndGeese::parse, "..GF", rule);
}

#[test]
fn toads_and_frogs() {
    follows(ToadsAndFrogs::parse, ".TF", |board, side| {
        let (own, other, ahead) = [('T', 'F', (0, 1)), ('F', 'T', (0, -1))][side];
        let option = |from| {
            let next = step(from, ahead);
            let to = if board.at(next) == Some(other) { step(next, ahead) } else { next };
            (board.at(to) == Some('.')).then(|| board.with(&[(from, '.'), (to, own)]))
        };
        board.holding(&[own]).into_iter().filter_map(option).collect()
    });
}

#[test]
fn nogo() {
    follows(NoGo::parse, "...XO", |board, side| {
        let is_legal = |board: &Board| {
            let breathes = |&stone: &Cell| BESIDE.iter().any(|&by| board.at(step(stone, by)) == Some('.'));
            ['X', 'O'].iter().flat_map(|&colour| board.groups(&[colour])).all(|group| group.iter().any(breathes))
        };
        board
            .holding(&['.'])
            .into_iter()
            .map(|point| board.with(&[(point, ['X', 'O'][side])]))
            .filter(is_legal)
            .collect()
    });
}

#[test]
fn hackenbush() {
    follows(Hackenbush::parse, "LRE", |board, side| {
        let cuts = board.holding(&[['L', 'R'][side], 'E']).into_iter();
        cuts.map(|(_, height)| Board::of(&board.text()[..height as usize])).collect()
    });
}

#[test]
fn octal() {
    type Heaps = &'static [u32];
    let cases: [(&str, Heaps, &[Heaps]); 6] = [
        ("0.77", &[5], &[&[4], &[1, 3], &[2, 2], &[3], &[1, 2]]),
        ("0.77", &[2, 1, 3], &[&[1, 1, 3], &[1, 3], &[2, 3], &[2, 1, 2], &[2, 1, 1, 1], &[2, 1, 1]]),
        ("4.", &[7], &[&[1, 6], &[2, 5], &[3, 4]]),
        ("0.111", &[2], &[&[]]),
        ("0.222", &[3], &[&[2], &[1]]),
        ("0.0404", &[4], &[&[1, 1]]),
    ];
    for (code, heaps, options) in cases {
        for player in [Left, Right] {
            let expected = options.iter().map(|heaps| Octal::new(code, heaps).unwrap()).collect();
            assert_eq!(names(Octal::new(code, heaps).unwrap().moves(player)), names(expected));
        }
    }
}
