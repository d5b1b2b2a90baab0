//! What the figure looks like: shapes on its bones, read from `assets/clips/figure.shapes`.

mod mount;
mod parse;
#[cfg(test)]
mod tests;

use glam::Vec2;
pub use mount::{Frame, Mount, Tie};

use super::Paint;

/// Places and sizes are shares of the bone's size, as [`Frame`] takes them.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Ellipse {
        center: Vec2,
        size: Vec2,
    },
    /// Each end is a place and a width.
    Capsule([(Vec2, f32); 2]),
    Line {
        width: f32,
        points: Vec<Vec2>,
    },
    Polygon(Vec<Vec2>),
    /// Widths in tiles, evenly spaced from a strand's root to its tip.
    Ribbon(Vec<f32>),
}

impl Form {
    /// The least and the greatest corner of a box round it.
    pub fn bounds(&self) -> (Vec2, Vec2) {
        let mut bounds = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        let mut add =
            |at: Vec2, size: Vec2| bounds = (bounds.0.min(at - size / 2.0), bounds.1.max(at + size / 2.0));
        match self {
            Self::Ellipse { center, size } => add(*center, *size),
            Self::Capsule(ends) => ends.iter().for_each(|&(at, width)| add(at, Vec2::splat(width))),
            Self::Line { points, .. } | Self::Polygon(points) => {
                points.iter().for_each(|&at| add(at, Vec2::ZERO))
            }
            Self::Ribbon(_) => add(Vec2::ZERO, Vec2::ZERO),
        }
        bounds
    }

    pub fn middle(&self) -> Vec2 {
        let (low, high) = self.bounds();
        low.midpoint(high)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// The colour that tells whether the dash is ready.
    Dash,
    /// One of the colours that `figure.clips` sets.
    Named(Paint),
    Own(u32),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub mount: Mount,
    pub form: Form,
    pub ink: Ink,
    /// A ribbon's colour at its free end.
    pub tip: Ink,
    /// The share of the way into shadow.
    pub shade: f32,
    pub opacity: f32,
    /// Above 0 it is drawn twice, this far to either side of its place.
    pub pair: f32,
    /// It has no outline, and is not part of a ghost.
    pub is_detail: bool,
    /// It closes as the pose's eyes do, and is white in a ghost.
    pub is_eye: bool,
    pub is_forked: bool,
    /// It is part of a ghost's outline: no detail, and not mostly inside a larger piece.
    pub is_outer: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shapes {
    /// From back to front.
    pub pieces: Vec<Piece>,
    ties: [Vec2; Tie::NAMES.len()],
    /// In place of those of `figure.clips`.
    colors: Vec<(Paint, u32)>,
}

impl Shapes {
    pub const FILE: &str = "figure.shapes";
    pub const EXTENSION: &str = "shapes";
    pub const MOST_PIECES: usize = 96;
    /// The most places in a polygon or a line, and widths in a ribbon.
    pub const MOST_POINTS: usize = 16;
    pub const MOST_COLORS: usize = 32;

    pub(super) fn color(&self, paint: Paint) -> Option<u32> {
        self.colors.iter().find(|(other, _)| *other == paint).map(|(_, color)| *color)
    }
}
