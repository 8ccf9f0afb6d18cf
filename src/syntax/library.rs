//! The lemmas that are built into the binary.

/// Each module of the built-in library, by the name that imports it, with its text. `std` imports the others.
pub const LIBRARY: &[(&str, &str)] = &[
    ("std", "import \"std/order\"\nimport \"std/simplify\"\nimport \"std/group\"\nimport \"std/equations\"\n"),
    ("std/order", include_str!("../../library/order.cgp")),
    ("std/simplify", include_str!("../../library/simplify.cgp")),
    ("std/group", include_str!("../../library/group.cgp")),
    ("std/equations", include_str!("../../library/equations.cgp")),
];
