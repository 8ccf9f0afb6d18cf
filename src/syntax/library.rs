//! The lemmas, families and theorems that are built into the binary.

/// Each module of the built-in library, by the name that imports it, with its text. `std` imports those of lemmas,
/// which hold under every convention.
pub const LIBRARY: &[(&str, &str)] = &[
    ("std", "import \"std/order\"\nimport \"std/simplify\"\nimport \"std/group\"\nimport \"std/equations\"\n"),
    ("std/order", include_str!("../../library/order.cgp")),
    ("std/simplify", include_str!("../../library/simplify.cgp")),
    ("std/group", include_str!("../../library/group.cgp")),
    ("std/equations", include_str!("../../library/equations.cgp")),
    ("std/families", include_str!("../../library/families.cgp")),
    ("std/integers", include_str!("../../library/integers.cgp")),
    ("std/halves", include_str!("../../library/halves.cgp")),
    ("std/nim", include_str!("../../library/nim.cgp")),
    ("std/ups", include_str!("../../library/ups.cgp")),
    ("std/ordinal", include_str!("../../library/ordinal.cgp")),
    ("std/operators", include_str!("../../library/operators.cgp")),
    ("std/chomp", include_str!("../../library/chomp.cgp")),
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
