//! Questions on standard output, and answers from a terminal or a pipe.

use std::collections::VecDeque;
use std::io::{self, BufRead, IsTerminal, Read};

use crate::cli::console::Console;

/// A longer line is read in pieces, so that endless input cannot fill the memory.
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
        // A terminal has echoed what was typed. Echo any other answer, so that the output reads as a dialogue.
        if !prompt.is_empty() && (!was_typed || answer.is_none()) {
            console.print(&format!("{}\n", answer.as_deref().unwrap_or_default()));
        }
        answer
    }

    fn next(&mut self) -> Option<String> {
        if self.unread.is_empty() {
            let mut line = Vec::new();
            let length = io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line).ok()?;
            if length == 0 {
                return None;
            }
            let line = String::from_utf8_lossy(&line).to_lowercase();
            let words = line.split(|c: char| c.is_whitespace() || c == ',' || c == '\u{FEFF}');
            self.unread.extend(words.filter(|word| !word.is_empty()).map(printable));
        }
        Some(self.unread.pop_front().unwrap_or_default())
    }
}

/// The start of a word, without the control characters that could upset a terminal when it is echoed.
fn printable(word: &str) -> String {
    word.chars().take(LONGEST_WORD).map(|c| if c.is_control() { '?' } else { c }).collect()
}

/// The index, from 0, of an answer that is a number from 1 to `count`.
pub fn chosen_index(answer: &str, count: u64) -> Option<u64> {
    let number: u64 = answer.parse().ok()?;
    if (1..=count).contains(&number) { Some(number - 1) } else { None }
}
