//! What the paper says of each instance.

use cgtproof::models::{Handle, Options, TableOptions};
use cgtproof::{Engine, Question};

use super::{image, model, table, valid};
use crate::model::{Game, for_seeds};
use crate::support::ask;

#[test]
fn the_two_element_lattice_gives_the_table_of_4_7() {
    let (outcomes, pairs) = (model("outcome"), model("chain(2)"));
    let names = [("R", "(0, 0)"), ("P", "(0, 1)"), ("N", "(1, 0)"), ("L", "(1, 1)")];
    let both = names.map(|(outcome, pair)| (outcomes.read_object(outcome).unwrap(), pairs.read_object(pair).unwrap()));
    let mut without_cross = Vec::new();
    for (a, first) in both.iter().zip(names) {
        for (b, second) in both.iter().zip(names) {
            assert_eq!(outcomes.has_arrow(&a.0, &b.0), pairs.has_arrow(&a.1, &b.1));
            assert_eq!(outcomes.has_cross(&a.0, &b.0), pairs.has_cross(&a.1, &b.1));
            without_cross.extend((!pairs.has_cross(&a.1, &b.1).unwrap()).then(|| [first.0, second.0].concat()));
        }
    }
    assert_eq!(without_cross, ["PR", "PP", "LR", "LP"]);
    for subsets in 0..256 {
        let side =
            |shift: usize| (0..4).filter(move |place| subsets >> (shift + place) & 1 == 1).map(|place| both[place]);
        let outcome = outcomes.diproduct(&Options::new(side(0).map(|x| x.0), side(4).map(|x| x.0))).unwrap();
        let pair = pairs.diproduct(&Options::new(side(0).map(|x| x.1), side(4).map(|x| x.1))).unwrap();
        assert!(both.contains(&(outcome, pair)));
    }
}

#[test]
fn the_days_have_their_known_sizes_and_conways_order() {
    let sizes = [0, 1, 2, 3].map(|day| model(&format!("day({day})")).objects(2000).unwrap().unwrap().len());
    assert_eq!(sizes, [1, 4, 22, 1474]);
    let (day, order) = (model("day(2)"), model("pos(games)"));
    let names = table("day(2)").objects;
    for pair in names.iter().flat_map(|a| names.iter().map(move |b| [a, b])) {
        let [in_day, in_games] = [&day, &order].map(|model| pair.map(|name| model.read_object(name).unwrap()));
        assert_eq!(day.has_arrow(&in_day[0], &in_day[1]), order.has_arrow(&in_games[0], &in_games[1]), "{pair:?}");
    }
}

/// 4.13, corrected, gives each value back from the games of the day before. As printed it does so only for ±2, which
/// is confused with all of them.
#[test]
fn each_value_born_by_day_3_is_determined_by_day_2() {
    let (day, games) = (model("day(3)"), model("pos(games)"));
    let earlier = table("day(2)").objects;
    let earlier: Vec<_> = earlier.iter().map(|x| [&day, &games].map(|model| model.read_object(x).unwrap())).collect();
    let at_most = |a, b| games.has_arrow(&a, &b).unwrap();
    let (mut corrected, mut as_printed) = (0, Vec::new());
    for value in day.objects(2000).unwrap().unwrap() {
        let name = day.write_object(&value).unwrap();
        let game = games.read_object(&name).unwrap();
        let not_above: Vec<_> = earlier.iter().filter(|x| !at_most(game, x[1])).collect();
        let not_below: Vec<_> = earlier.iter().filter(|x| !at_most(x[1], game)).collect();
        let options = |left: &[&[Handle; 2]], right: &[&[Handle; 2]], place: usize| {
            Options::new(left.iter().map(|x| x[place]), right.iter().map(|x| x[place]))
        };
        let is_game =
            |options| games.diproduct(&options).is_ok_and(|other| at_most(game, other) && at_most(other, game));
        corrected += u32::from(is_game(options(&not_above, &not_below, 1)));
        assert_eq!(day.diproduct(&options(&not_above, &not_below, 0)), Ok(value), "{name}");
        as_printed.extend(is_game(options(&not_below, &not_above, 1)).then_some(name));
    }
    assert_eq!((corrected, as_printed), (1474, vec!["±2".to_owned()]));
}

#[test]
fn no_earlier_game_tells_a_game_from_its_image() {
    let earlier = table("day(1)").objects;
    for_seeds(40, |rng| {
        let game = Game::random(rng, 4).to_string();
        let image = image(&game, "day(2)");
        for other in &earlier {
            let outcome = |game| ask(Question::Outcome(&format!("({game}) + ({other})")));
            assert_eq!(outcome(&game), outcome(&image), "{game} and {image}, beside {other}");
        }
    });
}

#[test]
fn day_1_has_a_cross_arrow_from_1_to_1() {
    let has_cross = |name| {
        let model = model(name);
        let one = model.read_object("1").unwrap();
        model.has_cross(&one, &one).unwrap()
    };
    assert_eq!(["day(1)", "day(2)", "games"].map(has_cross), [true, false, false]);
}

/// 5.10
#[test]
fn the_polarized_part_of_a_square_is_the_lattice() {
    for (name, size) in [("outcome", 2), ("draws", 3), ("chain(5)", 5)] {
        let mut options = TableOptions::default();
        options.polarized = true;
        let table = valid(Engine::new().table(name, &options));
        let (sides, crosses) = (table.polarized.unwrap(), table.crosses.unwrap());
        let mut reach: Vec<_> =
            sides.opponent.iter().map(|&o| sides.player.iter().filter(|&&p| crosses[o][p]).count()).collect();
        reach.sort_unstable();
        assert_eq!((sides.player.len(), reach), (size, (1..=size).collect()));
    }
}

/// Each label's text and place.
fn labels(svg: &str) -> Vec<(String, f64, f64)> {
    let label = |line: &str| {
        let parts: Vec<&str> = line.strip_prefix("<text ")?.split(['"', '>', '<']).collect();
        Some((parts[5].to_owned(), parts[1].parse().ok()?, parts[3].parse().ok()?))
    };
    svg.lines().filter_map(label).collect()
}

#[test]
fn the_picture_of_day_2_is_the_textbooks() {
    let day = table("day(2)");
    let labels = labels(&day.svg());
    assert_eq!((labels.len(), day.covers.len()), (22, 36));
    let place = |name: &str| labels.iter().find(|label| label.0 == name).map(|label| (label.1, label.2)).unwrap();
    let (axis, middle) = (place("2").0, place("0").1);
    for (name, x, y) in &labels {
        assert_eq!(place(&crate::support::canon(&format!("-({name})"))), (*x, 2.0 * middle - y), "{name}");
    }
    for [first, second] in [["0", "*"], ["^", "^*"], ["{1|*}", "{1|0}"], ["1", "1*"], ["*2", "±1"], ["1/2", "1/2"]] {
        assert!((place(first).0 + place(second).0 - 2.0 * axis).abs() < 0.2, "{first} and {second}");
    }
    assert_eq!(day.dot().matches(" -- ").count(), 36);
}

#[test]
fn objects_with_arrows_both_ways_are_drawn_as_one() {
    let mut options = TableOptions::default();
    options.objects = ["0", "{* | *}", "1"].map(String::from).into();
    let table = valid(Engine::new().table("pos(games)", &options));
    assert_eq!((&table.equivalent[..], &table.covers[..]), (&[[1, 0]][..], &[[0, 2], [1, 2]][..]));
    assert_eq!(labels(&table.svg()).into_iter().map(|label| label.0).collect::<Vec<_>>(), ["0 ≅ {* | *}", "1"]);
}
