//! Code actions for a range. In Helix even the cursor is one.

use super::client::Client;

const URI: &str = "untitled:test";
const FILL: &str = "Fill the hole with a winning strategy";

fn titles(text: &str, start: [u32; 2], end: [u32; 2]) -> Vec<String> {
    let mut client = Client::start(&[]);
    client.open(URI, text);
    let actions = client.ask_about_range("codeAction", URI, start, end);
    actions.as_array().unwrap().iter().map(|action| action["title"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_selection_gets_each_action_inside_it_once() {
    for (line, column) in [
        ("proof p : 0 ~> 1 = ?", 19),
        ("proof p : * -> * = [ | ]", 19),
        ("proof p : 0 -> 1 = [ | ] ;<1> 1", 26),
        ("proof p : * -> * = [ ? | π₁·1 ]", 21),
    ] {
        let text = format!("game g = 0\n{line}  # a comment\ngame h = 0\n");
        let at_cursor = titles(&text, [1, column], [1, column]);
        assert!(!at_cursor.is_empty(), "{line}");
        for (start, end) in [
            ([1, column], [1, column + 1]),
            ([1, column - 1], [1, column + 1]),
            ([1, 0], [2, 0]),
            ([2, 0], [1, 0]),
            ([0, 0], [99, 0]),
        ] {
            assert_eq!(titles(&text, start, end), at_cursor, "{line}, from {start:?} to {end:?}");
        }
        assert!(titles(&text, [0, 0], [1, 7]).is_empty(), "{line}");
        assert!(titles(&text, [2, 0], [3, 0]).is_empty(), "{line}");
    }
}

#[test]
fn the_actions_for_several_holes_say_where_they_are_and_are_limited() {
    let text: String = (10..40).map(|number| format!("proof p{number} : 0 ~> 1 = ?\n")).collect();
    let fills = |start, end| {
        titles(&text, start, end).into_iter().filter(|title| title.starts_with(FILL)).collect::<Vec<String>>()
    };
    assert_eq!(fills([1, 0], [3, 0]), [format!("{FILL} (line 2, column 22)"), format!("{FILL} (line 3, column 22)")]);
    assert_eq!(fills([0, 21], [30, 0]).len(), 16);
}
