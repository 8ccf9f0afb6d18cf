//! What no .cgp file can reach: a reference to an ancestor, and any text at all in a label.

use super::model::{Goal, Picture, PictureNode, Rule, View};
use super::{PictureFormat, latex, typst};
use crate::trusted::budget::{Budget, Limits};
use crate::trusted::kernel::Kind;

fn written(picture: &Picture, format: PictureFormat) -> String {
    picture.written_as(format, false, &Budget::new(&Limits::default(), None)).unwrap()
}

fn circle(view: View, game: &str) -> Picture {
    let node = |rule, kind, premises| PictureNode {
        premises,
        ..PictureNode::new(rule, Goal { source: game.to_owned(), kind, target: "on".to_owned() })
    };
    let nodes = vec![
        node(Rule::Dituple, Kind::Arrow, vec![1]),
        node(Rule::Sigma { index: 1 }, Kind::Cross, vec![2]),
        node(Rule::Reference { node: 0 }, Kind::Arrow, Vec::new()),
    ];
    Picture {
        statement: "p".to_owned(),
        view,
        nodes,
        games: Vec::new(),
        rests_on: Vec::new(),
        unfinished: false,
        notices: Vec::new(),
    }
}

#[test]
fn a_reference_may_lead_to_an_ancestor() {
    use PictureFormat::*;
    for picture in [View::Written, View::Strategy].map(|view| circle(view, "on")) {
        for format in [Text, Latex, Typst, Svg, Prose] {
            let output = written(&picture, format);
            assert_eq!((output.matches("(1)").count(), output.contains("(2)\n")), (2, false), "{output}");
        }
        assert!(written(&picture, Dot).contains("n1 -> n0"));
    }
}

#[test]
fn a_rulesets_text_stays_text() {
    let picture = circle(View::Written, "r(\"</text>&\\N\u{1b}\")");
    assert!(written(&picture, PictureFormat::Svg).contains("&lt;/text&gt;&amp;\\N\u{FFFD}"));
    assert!(written(&picture, PictureFormat::Dot).contains(r"&lt;/text&gt;&amp;\\N"));
    assert!(!written(&picture, PictureFormat::Text).contains('\u{1b}'));
    assert_eq!(latex::text(r"\x{%}$_"), r"{\cgtascii92}x\ensuremath{\{}\%\ensuremath{\}}{\cgtascii36}\_");
    assert_eq!(typst::text("\"]#x\\\n"), r#"#"\"]#x\\ ";"#);
}

#[test]
fn terms_and_sequents_are_typeset() {
    assert_eq!(
        latex::formula("σ₁₂·f ;<±1> [ | π₁·g' ] : ^^*2 ~> {1v | vase}"),
        r"\sigma_{12}{\cdot}f \;{;}\langle{\pm}1\rangle\, [\,\mid \pi_{1}{\cdot}g' ] : {\uparrow}{\uparrow}{*}2 \rightsquigarrow \{1{\downarrow} \mid \textit{vase}\}"
    );
    assert_eq!(typst::formula("σ₁·1 -> v"), r#"#emph("σ");#sub(typographic: false)[1];#"·1 → ↓";"#);
}

#[test]
fn latex_is_ascii_with_balanced_braces_for_every_character() {
    for character in ('\0'..'\u{3100}').chain(['\u{1D49C}', char::MAX]) {
        let text = format!("a{character}₁ {character}");
        for written in [latex::text(&text), latex::formula(&text), latex::verbatim(&text)] {
            let bare = written.replace(r"\{", "").replace(r"\}", "").replace(r"\%", "");
            assert!(written.bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic()), "{written}");
            assert!(bare.matches('{').count() == bare.matches('}').count() && !bare.contains(['%', '$']), "{written}");
        }
    }
}
