//! Everything that is tested from outside: through the library's public API, or the binary.

mod architecture;
mod cases;
mod command_line;
mod diagnostics;
mod documentation;
mod forms;
mod imports;
mod language;
mod model;
mod output;
mod properties;
mod rules;
mod scale;
mod support;
