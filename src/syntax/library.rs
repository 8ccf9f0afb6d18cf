//! The lemmas that are built into the binary.

/// Each module of the built-in library, by the name that imports it, with its text. `std` imports the others.
pub const LIBRARY: &[(&str, &str)] = &[
    ("std", "import \"std/order\"\nimport \"std/simplify\"\nimport \"std/group\"\nimport \"std/equations\"\n"),
    ("std/order", include_str!("../../library/order.cgp")),
    ("std/simplify", include_str!("../../library/simplify.cgp")),
    ("std/group", include_str!("../../library/group.cgp")),
    ("std/equations", include_str!("../../library/equations.cgp")),
];

/// The module that defines a game or a number of this name, or else a proof.
pub fn module_with(name: &str, is_game: bool) -> Option<&'static str> {
    let keywords = if is_game { ["family ", "number "] } else { ["proof ", "theorem "] };
    let defines = |line: &str| {
        let mut after_name = keywords.iter().filter_map(|keyword| line.strip_prefix(keyword)?.strip_prefix(name));
        after_name.any(|rest| rest.starts_with(['<', '(', ' ']))
    };
    LIBRARY.iter().find(|(_, text)| text.lines().any(defines)).map(|module| module.0)
}
