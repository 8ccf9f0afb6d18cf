//! What the terminal can show.

use std::io::IsTerminal;
use std::sync::LazyLock;

/// A Windows console prints ANSI escapes as text until it is told to obey them. Other terminals need no telling, and
/// those on Windows, such as Git Bash's, set `TERM`.
static ESCAPES_ENABLED: LazyLock<bool> = LazyLock::new(|| {
    anstyle_query::windows::enable_ansi_colors().unwrap_or(true) || anstyle_query::term_supports_ansi_color()
});

/// Whether a stream goes to a terminal that can redraw a line.
pub fn is_interactive(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Enables ANSI escapes, and says whether they work on this stream. Call it before writing any.
pub fn enable_escapes(stream: &impl IsTerminal) -> bool {
    is_interactive(stream) && *ESCAPES_ENABLED
}
