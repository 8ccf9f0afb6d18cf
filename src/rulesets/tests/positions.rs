//! Reading, naming and splitting positions.

use super::*;

fn position<R: Laws>(parsed: Result<R, BoardError>) -> Position {
    Position::new(parsed.unwrap())
}

fn listed(positions: Option<Vec<Position>>) -> Option<String> {
    Some(positions?.iter().map(|position| position.to_string()).collect::<Vec<_>>().join(" + "))
}

#[test]
fn a_position_is_named_by_its_expression() {
    let cases = [
        (position(Domineering::parse("...|...")), "domineering(2, 3)"),
        (position(Domineering::empty(0, 3)), "domineering(0, 3)"),
        (position(Domineering::parse("..#|...")), r#"domineering("..#|...")"#),
        (position(Clobber::parse("XO|.X")), r#"clobber("XO|.X")"#),
        (position(NoGo::parse("XO|..")), r#"nogo("XO|..")"#),
        (position(ToadsAndFrogs::parse("T.F")), r#"toads_and_frogs("T.F")"#),
        (position(FoxAndGeese::parse("F.|.G")), r#"fox_and_geese("F.|.G")"#),
        (position(Hackenbush::parse("LRE")), r#"hackenbush("LRE")"#),
        (position(Octal::new(".77", &[3, 0, 1])), "kayles(3, 1)"),
        (position(Octal::new("4.07", &[0])), r#"octal("4.07", 0)"#),
    ];
    for (position, name) in &cases {
        assert_eq!((position.to_string().as_str(), position.is_loopy()), (*name, name.starts_with("fox")));
        assert_eq!(position.of_ruleset::<Clobber>().is_some(), name.starts_with("clobber"));
        for (other, other_name) in &cases {
            assert_eq!(position == other, name == other_name);
        }
    }
}

#[test]
fn a_bad_board_is_refused() {
    assert_eq!(Clobber::parse("XO|XO|X").err(), Some(BoardError::Ragged { row: 2, length: 1, expected: 2 }));
    assert_eq!(Clobber::parse("X|é").err(), Some(BoardError::UnknownCell { cell: 'é', offset: 2, alphabet: ".XO" }));
    assert_eq!(Hackenbush::parse("L|").err(), Some(BoardError::UnknownCell { cell: '|', offset: 1, alphabet: "LRE" }));
    assert!(["XO.", ".XO"].iter().all(|text| matches!(NoGo::parse(text), Err(BoardError::Illegal(_)))));
    for code in ["77", "0", "1.7", "00.7", "0.8", &format!("0.{}", "7".repeat(33))] {
        assert!(matches!(Octal::new(code, &[1]), Err(BoardError::Illegal(_))), "{code}");
    }
    assert!(Octal::new(&format!("0.{}", "7".repeat(32)), &[1]).is_ok());
}

#[test]
fn a_board_may_be_as_large_as_the_limit_and_no_larger() {
    for (excess, expected) in [(0, None), (1, Some(BoardError::TooLarge))] {
        let cells = MOST_CELLS + excess;
        let errors = [
            Domineering::empty(40, 40 + excess as u64).err(),
            Domineering::empty(0, cells as u64).err(),
            Hackenbush::parse(&"L".repeat(cells)).err(),
            Octal::kayles(&vec![1; cells]).err(),
            Octal::kayles(&[LARGEST_HEAP, excess as u32]).err(),
        ];
        assert_eq!(errors.to_vec(), vec![expected; 5]);
    }
}

#[test]
fn positions_with_one_fingerprint_are_told_apart() {
    // Two rulesets over one grid hash alike.
    let [clobber, nogo, other] = [
        Clobber::parse("X.").map(Position::new),
        NoGo::parse("X.").map(Position::new),
        NoGo::parse("O.").map(Position::new),
    ]
    .map(Result::unwrap);
    assert!(clobber.fingerprint() == nogo.fingerprint() && nogo.fingerprint() != other.fingerprint());
    assert!(clobber != nogo && nogo != other);
}

#[test]
fn several_heaps_or_strips_are_a_sum() {
    assert_eq!(listed(position(Octal::kayles(&[3, 1])).summands()).unwrap(), "kayles(3) + kayles(1)");
    let strips = listed(position(ToadsAndFrogs::parse("T.F|.FT")).summands());
    assert_eq!(strips.unwrap(), r#"toads_and_frogs("T.F") + toads_and_frogs(".FT")"#);
    for single in [position(Octal::kayles(&[3])), position(ToadsAndFrogs::parse("T.F")), position(NoGo::parse(".|."))] {
        assert_eq!(listed(single.summands()), None);
    }
}

#[test]
fn components_leave_out_what_is_dead_and_merge_images() {
    let strips = ToadsAndFrogs::parse("FT.TTFF.FT|TFTTFF.TTT").unwrap().components().unwrap();
    assert_eq!(names(strips), ["T.", ".F", "."].map(|strip| format!("toads_and_frogs(\"{strip}\")")));
    let clobber = |text| listed(position(Clobber::parse(text)).hints().components()).unwrap();
    assert!(clobber("XX.X|X..O") == clobber("OX") && ["OX", "XO"].iter().any(|text| clobber("OX").contains(text)));
    let nogo = |text| listed(position(NoGo::parse(text)).hints().components());
    assert!(nogo("X..") == nogo(".|.|X") && nogo("X..") != nogo(".X.") && nogo("").unwrap().is_empty());
    assert_eq!(nogo("..XO..|..XO..").unwrap().matches("nogo").count(), 2);
    assert_eq!(listed(position(Domineering::parse("..#.")).hints().components()).unwrap(), "domineering(1, 2)");
    assert_eq!(listed(position(Hackenbush::parse("L")).hints().components()), None);
}

#[test]
fn a_board_may_be_written_in_lower_case() {
    let boards = [
        ("clobber", "XOX|OX."),
        ("nogo", "X..|..O"),
        ("toads_and_frogs", "TT.FF"),
        ("fox_and_geese", ".F|G."),
        ("hackenbush", "LRE"),
    ];
    for (name, board) in boards {
        let constructor = constructors().into_iter().find(|constructor| constructor.name == name).unwrap();
        let read = |board: &str| (constructor.read)(Some(board), &[]).unwrap().unwrap();
        let mixed = board[..1].to_owned() + &board[1..].to_lowercase();
        assert!(read(&board.to_lowercase()) == read(board) && read(&mixed) == read(board), "{name}");
        assert_eq!(read(&board.to_lowercase()).to_string(), format!("{name}(\"{board}\")"));
    }
    assert_eq!(Clobber::parse("xy").err(), Some(BoardError::UnknownCell { cell: 'y', offset: 1, alphabet: ".XO" }));
}

#[test]
fn only_domineering_has_regions_whatever_the_hints_say() {
    let board = || Domineering::parse("..#.");
    assert_eq!(listed(position(board()).regions()).unwrap(), "domineering(1, 2)");
    for other in [position(board().map(Custom)), position(Clobber::parse("XO.XO"))] {
        assert!(other.hints().components().is_some() && other.regions().is_none());
    }
}
