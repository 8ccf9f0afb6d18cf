//! A drawing on a grid of squares. Each is as wide as a character, and half as high as a line of text.

use super::style::{Line, Tone};

/// The squares in the height of a line of text.
pub const ROW: usize = 2;

pub type Point = [f64; 2];

/// The shapes are drawn first, in order, and the labels last.
#[derive(Default)]
pub struct Scene {
    pub width: usize,
    pub height: usize,
    pub shapes: Vec<Shape>,
    pub strokes: Vec<Stroke>,
    pub labels: Vec<Label>,
}

/// Text in the middle of `width` columns from `x` on, with its own middle at `y`.
pub struct Label {
    pub x: usize,
    pub y: f64,
    pub width: usize,
    pub line: Line,
}

/// A line that goes either across or down.
pub struct Stroke {
    pub x: usize,
    pub y: usize,
    pub across: usize,
    pub down: usize,
    pub tone: Tone,
}

/// A tone mixed with white, and how many hundredths of it there are.
#[derive(Clone, Copy)]
pub struct Tint(pub Tone, pub u8);

impl Tint {
    pub const WHITE: Tint = Tint(Tone::Plain, 0);

    /// As `#RRGGBB`.
    pub fn hex(self) -> String {
        let [_, red, green, blue] = self.0.colour().to_be_bytes();
        let [red, green, blue] = [red, green, blue].map(|own| 255 - (255 - u32::from(own)) * u32::from(self.1) / 100);
        format!("#{red:02X}{green:02X}{blue:02X}")
    }
}

#[derive(Clone)]
pub enum Shape {
    /// With a radius of half its side, a square is a disc.
    Box { corner: Point, size: Point, radius: f64, fill: Tint, outline: Option<Tone> },
    /// Straight lines through the points.
    Path { points: Vec<Point>, tone: Tone, has_arrow: bool },
    /// Small print, by its middle.
    Caption { middle: Point, line: Line },
}

impl Shape {
    pub fn disc([x, y]: Point, radius: f64, fill: Tint) -> Shape {
        let corner = [x - radius, y - radius];
        Shape::Box { corner, size: [2.0 * radius; 2], radius, fill, outline: Some(Tone::Plain) }
    }

    pub fn moved(mut self, [across, down]: Point) -> Shape {
        let points = match &mut self {
            Shape::Box { corner: point, .. } | Shape::Caption { middle: point, .. } => std::slice::from_mut(point),
            Shape::Path { points, .. } => points,
        };
        for [x, y] in points {
            (*x, *y) = (*x + across, *y + down);
        }
        self
    }
}

/// The corners of the head of an arrow that goes through these points.
pub fn arrowhead(points: &[Point]) -> Option<[Point; 3]> {
    let &[.., [from_x, from_y], tip @ [x, y]] = points else { return None };
    let length = (x - from_x).hypot(y - from_y).max(f64::EPSILON);
    let (across, down) = ((x - from_x) / length, (y - from_y) / length);
    let corner = |side: f64| [x - across + side * down, y - down - side * across];
    Some([tip, corner(0.4), corner(-0.4)])
}
