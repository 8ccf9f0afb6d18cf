//! Questions on standard output, and answers from a terminal or a pipe.

use std::collections::VecDeque;
use std::io::{self, BufRead, IsTerminal, Read};

use crate::cli::console::Console;

/// A longer line is no answer, and is not kept.
const LONGEST_LINE: u64 = 1 << 16;
const LONGEST_WORD: usize = 24;

/// A line may hold several answers, between spaces or commas.
#[derive(Default)]
pub struct Dialogue {
    unread: VecDeque<String>,
}

impl Dialogue {
    /// The next answer in lower case, which is empty for an empty line. `None` is the end of input or of output.
    pub fn ask(&mut self, console: &mut Console, prompt: &str) -> Option<String> {
        console.print(prompt);
        let was_typed = self.unread.is_empty() && io::stdin().is_terminal();
        let answer = self.next().filter(|_| !console.is_closed());
        if !prompt.is_empty() && (!was_typed || answer.is_none()) {
            console.print(&format!("{}\n", answer.as_deref().unwrap_or_default()));
        }
        answer
    }

    fn next(&mut self) -> Option<String> {
        if self.unread.is_empty() {
            let mut line = Vec::new();
            io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line).ok().filter(|&length| length > 0)?;
            let shown =
                |word: &str| word.chars().take(LONGEST_WORD).map(|c| if c.is_control() { '?' } else { c }).collect();
            let line = String::from_utf8_lossy(&line).to_lowercase();
            let words = line.split(|c: char| c.is_whitespace() || c == ',' || c == '\u{FEFF}');
            self.unread.extend(words.filter(|word| !word.is_empty()).map(shown));
        }
        Some(self.unread.pop_front().unwrap_or_default())
    }
}

/// A number from 1 to `count`, as a place from 0.
pub fn place(answer: &str, count: u64) -> Option<u64> {
    answer.parse::<u64>().ok()?.checked_sub(1).filter(|&place| place < count)
}
