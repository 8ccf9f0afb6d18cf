//! Messages about text that cannot be parsed.

use crate::diagnostics::characters::{self, misread_line};
use crate::diagnostics::{Context, Explain, Message, Suggestions, Wording, look_alike_in, name};
use crate::environment::Subject;
use crate::syntax::{NUMBER_WORDS, STATEMENT_WORDS, Span, SyntaxErrorKind};
use crate::text::listed;

/// Terminals of the grammar that a message names together, where all of `signs` are expected.
struct Class {
    name: &'static str,
    signs: &'static [&'static str],
    members: &'static [&'static str],
}

const RELATION: &str = "a relation (such as `->`, `~>` or `=`)";

const MATCH: &str = "write `match c with [ σ<y>·g => t | π<z>·g => u ]`";
const CONDITION: &str = "a condition";
const COMPARISON: &str = "a comparison (such as `=`, `<` or `<=`)";

const GAME: [&str; 13] = ["name", "literal", "list", "translated", "string", "-", "±", "(", "{", "·", "∅", "μ", "ν"];

/// A message uses the first that fits.
const CLASSES: [Class; 5] = [
    Class { name: CONDITION, signs: &["not"], members: &GAME },
    Class { name: COMPARISON, signs: &["!=", "<", "≥"], members: &["->", "=", "==", "!=", "<", "less", ">", "≥"] },
    Class {
        name: "a strategy",
        signs: &["[", "σ"],
        members: &[
            "name", "literal", "number", "?", "σ", "π", "σk", "πk", "-", "(", "[", "{", "·", "∅", "_", "<", "calc",
        ],
    },
    Class { name: "a game", signs: &["literal", "{"], members: &GAME },
    Class { name: RELATION, signs: &["->", "~>"], members: &["->", "~>", "=", "==", "<", "less", ">", "≥", "‖"] },
];

/// Other spellings, and rare forms.
const NEVER_LISTED: [&str; 7] = ["not", ":=", "||", "list", "⁺", "⁻", "&"];

/// These are never all that can come, and a message about plain games would be the worse for them.
const OPTIONAL: [&str; 16] = [
    "×",
    "implied ×",
    "· or ×",
    "div",
    "mod",
    "xor",
    "and",
    "or",
    "if",
    "provided",
    "for",
    "table",
    "choose",
    "match",
    "decreasing",
    "less",
];

/// Any game or term can go on with these, and that is seldom what is missing.
const CONTINUATIONS: [&str; 8] = ["+", "-", "±", "⊕", "(", "<", "{", "·"];

/// The terminals that the parser expects, in words.
fn expectations(terminals: &[String]) -> Vec<String> {
    let terminals = terminals.iter().map(|terminal| terminal.trim_matches('"'));
    let terminals: Vec<&str> = terminals.filter(|terminal| !OPTIONAL.contains(terminal)).collect();
    let has = |terminal: &&str| terminals.contains(terminal);
    let class = CLASSES.iter().find(|class| class.signs.iter().all(has));
    let may_go_on = has(&"+") && (has(&";") || terminals.len() > 3);
    let is_listed = |terminal: &&&str| {
        let is_in_class = class.is_some_and(|class| class.members.contains(terminal));
        !(is_in_class || NEVER_LISTED.contains(terminal) || may_go_on && CONTINUATIONS.contains(terminal))
    };
    let words = terminals.iter().filter(is_listed).map(|&terminal| match terminal {
        "name" | "string" | "number" | "subscript" | "superscript" => format!("a {terminal}"),
        "literal" => "a number".to_owned(),
        "->" if has(&"in") => "`<=`".to_owned(),
        _ => format!("`{terminal}`"),
    });
    class.map(|class| class.name.to_owned()).into_iter().chain(words).collect()
}

impl Explain for SyntaxErrorKind {
    fn misreading(&self, context: &Context) -> Option<String> {
        match self {
            SyntaxErrorKind::Encoding(_)
            | SyntaxErrorKind::TooManyErrors { .. }
            | SyntaxErrorKind::UnknownCharacter => None,
            SyntaxErrorKind::UnclosedString => look_alike_in(context.source_text()),
            _ => misread_line(context.wording.surroundings(context.span?)),
        }
    }

    fn message(&self, context: &Context) -> Message {
        use SyntaxErrorKind::{Decimal, NotAStatement, ReservedName, Unexpected, Unfinished, UnknownCharacter};
        let message = context.wording.syntax(self, context.span);
        let may_be_slip = *self == SyntaxErrorKind::NotARange
            || matches!(
                self,
                UnknownCharacter | Decimal | Unexpected { .. } | Unfinished { .. } | ReservedName | NotAStatement
            );
        let Some(slip) = context.span.filter(|_| may_be_slip).and_then(|span| context.wording.slip(span)) else {
            return message;
        };
        // What the parser expected would only mislead, but a strange character is still worth naming.
        let label =
            if *self == UnknownCharacter { message.message } else { format!("unexpected {}", context.quoted()) };
        Message::new(message.code, slip.headline).label(label).help(slip.fix)
    }
}

impl Wording<'_> {
    /// Whether a proof stops where its body should begin.
    fn lacks_strategy(&self, expected: &[String], span: Option<Span>) -> bool {
        let claim = span.and_then(|span| self.claim_at(span));
        claim.is_some_and(|claim| matches!(claim.subject, Subject::Proof { .. }))
            && expected.iter().any(|terminal| terminal.trim_matches('"') == ":=")
    }

    /// What the parser expects after the word `previous`. It reads a number as a game, so it cannot tell the two apart.
    fn expected(&self, terminals: &[String], previous: &str, span: Option<Span>) -> Vec<String> {
        let mut expected = expectations(terminals);
        if expected.first().is_some_and(|first| first == "a game") {
            if matches!(previous, "div" | "mod" | "xor" | "decreasing" | "×") {
                expected[0] = "a number".to_owned();
            } else if span.is_some_and(|span| self.is_among_numbers(span)) {
                expected.insert(1, "a number".to_owned());
            }
        }
        expected
    }

    fn syntax(&self, kind: &SyntaxErrorKind, span: Option<Span>) -> Message {
        let text = span.map_or("", |span| self.env.sources.text(span));
        let quoted = name(text);
        match kind {
            &SyntaxErrorKind::Encoding(error) => characters::encoding(error),
            SyntaxErrorKind::UnknownCharacter => self.unknown_character(span),
            SyntaxErrorKind::TooManyErrors { most } => Message::new("E0004", format!("this file has more than {most} syntax errors")).label("it is read no further"),
            SyntaxErrorKind::UnclosedString => Message::new("E0004", "this string is not closed").label("it needs a `\"` on this line"),
            SyntaxErrorKind::Decimal => Message::new("E0105", format!("{quoted} is a decimal, and numbers are written as fractions"))
                .label("not a literal")
                .help("write a fraction whose denominator is a power of 2, such as `1/2` or `11/8`"),
            SyntaxErrorKind::Unexpected { expected, previous, open_bracket } => {
                let previous = previous.map_or("", |span| self.env.sources.text(span));
                let expected = self.expected(expected, previous, span);
                let wanted = if expected.is_empty() { "nothing more".to_owned() } else { listed(&expected, "or") };
                Message::new("E0004", format!("expected {wanted}, found {quoted}"))
                    .label(format!("unexpected {quoted}"))
                    .related(open_bracket.filter(|_| matches!(text, ")" | "]" | "}")), "this bracket is still open")
                    .notes(advice_on_cases(previous, text, &expected).or(advice(previous, text, &expected)).map(|advice| format!("help: {advice}")))
            }
            SyntaxErrorKind::Unfinished { expected, open_bracket: None } if self.lacks_strategy(expected, span) => {
                Message::new("E0004", "this proof has a claim but no strategy")
                    .label("expected `:=` and a strategy after this")
                    .help(if self.may_offer_auto() { "add `:= auto` to have one found, or `:= ?` to see the goal" } else { "add `:= ?` to see the goal" })
            }
            SyntaxErrorKind::Unfinished { expected, open_bracket } => {
                let expected = self.expected(expected, text, span);
                let (wanted, advice) = (listed(&expected, "or"), advice_on_cases(text, "", &expected));
                let message = open_bracket.map_or("this is not finished".to_owned(), |open| format!("{} is never closed", self.quote(open)));
                let open_bracket = open_bracket.filter(|&open| Some(open) != span);
                Message::new("E0004", message).label(format!("expected {wanted} after this")).related(open_bracket, "opened here").notes(advice.map(|advice| format!("help: {advice}")))
            }
            SyntaxErrorKind::AssertedClaim => self.asserted_games("E0004", span),
            SyntaxErrorKind::LongBars => Message::new("E0004", format!("expected `||`, found {quoted}")).label("two games are confused with just two bars"),
            SyntaxErrorKind::NotAStatement => {
                let synonym = match text {
                    "lemma" => Some("proof".into()),
                    "function" | "fun" | "fn" => Some("number".into()),
                    _ => None,
                };
                let similar = synonym.or_else(|| Suggestions::default().nearest(text, STATEMENT_WORDS.into_iter().chain(NUMBER_WORDS)));
                Message::new("E0004", format!("expected a statement, found {quoted}"))
                    .label("a statement begins with `game`, `proof`, `assert` or `import`")
                    .notes(similar.map(|word| format!("help: did you mean `{word}`?")))
            }
            SyntaxErrorKind::ReservedName => {
                let meaning = match text {
                    _ if STATEMENT_WORDS.contains(&text) => "it begins a statement",
                    "_" => "it stands for Right's other moves in a dituple",
                    "mu" | "nu" | "μ" | "ν" => "it binds a loop",
                    _ if text.starts_with('v') => "it is a value: `v` is down",
                    _ => "it is a move of Left's, as in `σ<0>·f` or `pi1.f`",
                };
                Message::new("E0005", format!("{quoted} is reserved, and cannot be a name")).label(meaning).help("choose another name")
            }
            SyntaxErrorKind::OutsideTheorem(word) => Message::new("E0010", format!("`{word}` may only stand in a theorem"))
                .label("this is not in a theorem")
                .help("state the claim with `theorem`, as in `theorem p<n : nat> : G -> H := …`"),
            SyntaxErrorKind::MisplacedArithmetic if text.contains('·') => Message::new("E0004", format!("expected a game, found {quoted}"))
                .help("for copies of a number write `multiple(2, 3)`, and for a decimal a fraction such as `1/2`"),
            SyntaxErrorKind::MisplacedArithmetic => Message::new("E0004", format!("expected a game, found {quoted}")).label("this is arithmetic"),
            SyntaxErrorKind::MisplacedClause => Message::new("E0004", "`for` and `if` may only follow an option of a family").label("this is not in a family"),
            SyntaxErrorKind::NotNat => Message::new("E0004", format!("expected `nat`, found {quoted}"))
                .label("the only type is `nat`: 0, 1, 2, and so on")
                .help(match text {
                    "Game" | "games" => "a parameter that is a game has no colon and no type".to_owned(),
                    _ => format!("write `nat` in place of {quoted}"),
                }),
            SyntaxErrorKind::NotARange => Message::new("E0004", format!("expected `[`, `left` or `right`, found {quoted}")),
            SyntaxErrorKind::NotAComparison => Message::new("E0004", format!("expected {COMPARISON}, found {quoted}"))
                .label("this compares games, and not numbers")
                .help("write `a <= b` or `a = b` for numbers, and `not c or d` for \"c implies d\""),
            SyntaxErrorKind::NestedChain => Message::new("E0004", "a chain of comparisons cannot stand in the middle of another")
                .label("this is the inner chain")
                .help("write `a < b and b < c` for `a < b < c`"),
            SyntaxErrorKind::TiedBars { other } => Message::new("E0006", "these bars are equally long, so neither splits the game first")
                .label("this one")
                .related(*other, "or this one?")
                .help("make the outer one longer: `{1 || 0 | -1}` is `{1 | {0 | -1}}`, and `{1 | 0 || -1}` is `{{1 | 0} | -1}`"),
            SyntaxErrorKind::RuleTooLong { most } => Message::new("E0401", format!("this rule is longer than {most} tokens")),
        }
    }
}

/// The fix for a slip in an `if`, a `choose`, a `match` or a table. At the end of a statement, `found` is empty.
fn advice_on_cases(previous: &str, found: &str, expected: &[String]) -> Option<&'static str> {
    let expects = |what: &str| expected.iter().any(|expected| expected == what);
    Some(match (previous, found) {
        (_, "elif" | "elseif" | "elsif") if expects("`else`") => "write `else if`",
        _ if expects("`else`") => "every `if` has an `else`: `if c then t else u`",
        _ if expected == [COMPARISON] => "a condition compares numbers, as in `n > 0` or `n mod 2 = 1`",
        _ if expects("`where`") => "write `choose a, b where condition in t`",
        ("with", _) if expected == ["`[`"] => MATCH,
        ("]", _) if expected == ["`[`"] => "a table is followed by its index, as in `[1, 2, 4][n]`",
        _ if expects("`σ`") && expects("`π`") => MATCH,
        ("by" | "+" | "-" | "div" | "mod" | "xor", "if" | "choose") => "put this in parentheses, up to its end",
        (_, "for") => "`for` follows an option in braces, as in `{ F(k) for k < n }`",
        (_, "if" | "where") if expected == ["`=`"] => {
            "a theorem's condition comes before its claim: `theorem p<n : nat> if n > 0 : …`"
        }
        _ => return None,
    })
}

/// The fix for a slip that is common at this pair of tokens.
fn advice(previous: &str, found: &str, expected: &[String]) -> Option<&'static str> {
    let expects = |what: &str| expected.iter().any(|expected| expected == what);
    Some(match (previous, found) {
        ("σ" | "π" | "sigma" | "pi", _) => {
            "say which option Left takes: by form, `σ<0>·f` or `sigma<0>.f`, or by number, `σ₁·f` or `sigma1.f`"
        }
        _ if expected == ["`·`"] => {
            "a move is followed by a dot and the rest of the strategy, as in `σ<0>·1` or `sigma<0>.1`"
        }
        _ if found == "?" && expects(RELATION) || previous.starts_with('?') && found == "·" => {
            "saving in an older encoding turns symbols into `?`: type this one again, and save as UTF-8"
        }
        (_, "calc") if expects("a strategy") => "put the calculation in parentheses here",
        ("=", "=") | (_, "==") => "write a single `=`",
        (_, "!=" | "≠") if expects(RELATION) => {
            "say how the games differ, with `<`, `>` or `||` (confused); `cgtproof compare` tells which"
        }
        (_, "||") => "a dituple has a single bar",
        (_, "=>" | "⇒") if expects(RELATION) => {
            "a proof states `G -> H` (Left wins H - G moving second, so G ≤ H) or `G ~> H` (she wins it moving first)"
        }
        (_, "=") if expects("`:`") => "a proof states its sequent first: `proof p : G -> H = …`",
        (":", "=") | (_, ":") if expects("`=`") && !expects("`!=`") => "write `game N = G` or `proof p : G -> H = t`",
        (_, ":") if expects("`!=`") || expects("`;`") => "state a term's sequent in parentheses: `(t : G -> H)`",
        (_, ";") if expects(RELATION) || expected.is_empty() => "a statement needs no `;` at its end",
        (_, "->" | "→") if expects("`=>`") => "a reply by form is written `<A> => t`",
        (_, "-" | "−") if expects("`;`") => "subtract a strategy as `f + -g`",
        (_, _) if found.starts_with(['*', '∗', '^']) && !expects("a game") && !expects("a strategy") => {
            "a value such as `1*` or `1/2^` has no spaces, and other games are added with `+`"
        }
        (_, _) if expects("a string") => "put the path in double quotes: `import \"other.cgp\"`",
        _ => return None,
    })
}
