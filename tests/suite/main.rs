//! Everything that is tested from outside: through the library's public API, or the binary.

mod architecture;
mod calculator;
mod cases;
mod classroom;
mod command_line;
mod diagnostics;
mod documentation;
mod editor;
mod forms;
mod generators;
mod imports;
mod language;
mod lists;
mod model;
mod models;
mod output;
mod pictures;
mod properties;
mod rules;
mod rulesets;
mod scale;
mod search;
mod support;
mod tutor;
mod values;
