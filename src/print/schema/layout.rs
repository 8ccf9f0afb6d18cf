//! Text with places at which a line may end.

use crate::graph::walk::deeper;
use crate::print::LINE_WIDTH;

/// Deeper lines are indented no further, so that they keep some room.
const MOST_INDENT: usize = 48;

pub enum Layout {
    Text(String),
    /// A space if its group fits on the line, and otherwise a new line.
    Space,
    /// A new line, with which no group fits.
    NewLine,
    Row(Vec<Layout>),
    Group(Box<Layout>),
    /// Its new lines begin this much further in than those around it.
    Indented(usize, Box<Layout>),
    /// Its new lines begin beneath its first character.
    Aligned(Box<Layout>),
}

impl<T: Into<String>> From<T> for Layout {
    fn from(text: T) -> Layout {
        Layout::Text(text.into())
    }
}

pub fn row<const N: usize>(items: [Layout; N]) -> Layout {
    Layout::Row(items.into())
}

/// With a comma between each two.
pub fn list(items: Vec<Layout>) -> Layout {
    let comma = |place: usize| if place == 0 { row([]) } else { row([",".into(), Layout::Space]) };
    Layout::Row(items.into_iter().enumerate().flat_map(|(place, item)| [comma(place), item]).collect())
}

impl Layout {
    pub fn grouped(self) -> Layout {
        Layout::Group(Box::new(self))
    }

    pub fn indented(self, spaces: usize) -> Layout {
        Layout::Indented(spaces, Box::new(self))
    }

    pub fn aligned(self) -> Layout {
        Layout::Aligned(Box::new(self))
    }

    /// After this, or else on a line of its own.
    pub fn hanging(self, next: Layout) -> Layout {
        row([self, row([Layout::Space, next]).indented(2)]).grouped()
    }

    /// Its width on one line, if it may be on one.
    fn width(&self) -> Option<usize> {
        deeper(|| match self {
            Layout::Text(text) => Some(text.chars().count()),
            Layout::Space => Some(1),
            Layout::NewLine => None,
            Layout::Row(items) => items.iter().map(Layout::width).sum(),
            Layout::Group(inner) | Layout::Indented(_, inner) | Layout::Aligned(inner) => inner.width(),
        })
    }

    /// For text that begins at `column`, on a line that has this indent.
    pub fn text(&self, mut column: usize, indent: usize) -> String {
        let mut out = String::new();
        let mut pending = vec![(self, indent, false)];
        while let Some((layout, indent, is_flat)) = pending.pop() {
            match layout {
                Layout::Text(text) => {
                    out.push_str(text);
                    column += text.chars().count();
                }
                Layout::Space if is_flat => {
                    out.push(' ');
                    column += 1;
                }
                Layout::Space | Layout::NewLine => {
                    column = indent.min(MOST_INDENT);
                    out.push('\n');
                    out.extend(std::iter::repeat_n(' ', column));
                }
                Layout::Row(items) => pending.extend(items.iter().rev().map(|item| (item, indent, is_flat))),
                Layout::Group(inner) => {
                    // Some closing brackets may follow.
                    let fits = is_flat || inner.width().is_some_and(|width| column + width + 4 <= LINE_WIDTH);
                    pending.push((inner, indent, fits));
                }
                Layout::Indented(spaces, inner) => pending.push((inner, indent + spaces, is_flat)),
                Layout::Aligned(inner) => pending.push((inner, column, is_flat)),
            }
        }
        out
    }
}
