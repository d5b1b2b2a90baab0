//! Colours and gradients.

use macroquad::color::Color;
use macroquad::math::{Vec2, Vec4, vec2};

/// The opaque colour `0xrrggbb`.
pub const fn rgb(hex: u32) -> Color {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color::new(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0, 1.0)
}

/// `color` with its opacity multiplied.
pub const fn fade(color: Color, opacity: f32) -> Color {
    Color { a: color.a * opacity, ..color }
}

/// The colour `share` of the way from one to another.
pub fn mix(from: Color, to: Color, share: f32) -> Color {
    Color::from_vec(from.to_vec().lerp(to.to_vec(), share))
}

/// What fills a shape. Any `Color` converts to it.
#[derive(Clone, Copy, Debug)]
pub enum Paint {
    Flat(Color),
    /// Worked out at each of the shape's vertices, so it should span the shape.
    Gradient {
        origin: Vec2,
        slope: Vec2,
        from: Color,
        to: Color,
    },
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self::Flat(color)
    }
}

impl Paint {
    /// A gradient from one colour at `start` to another at `end`.
    pub fn linear(start: Vec2, from: Color, end: Vec2, to: Color) -> Self {
        let run = end - start;
        Self::Gradient { origin: start, slope: run / run.length_squared().max(1e-12), from, to }
    }

    /// A gradient from one colour at height `top` to another at `bottom`.
    pub fn vertical(top: f32, from: Color, bottom: f32, to: Color) -> Self {
        Self::linear(vec2(0.0, top), from, vec2(0.0, bottom), to)
    }

    #[inline]
    pub fn at(self, point: Vec2) -> Color {
        match self {
            Self::Flat(color) => color,
            Self::Gradient { origin, slope, from, to } => {
                mix(from, to, (point - origin).dot(slope).clamp(0.0, 1.0))
            }
        }
    }

    /// A function from a point to the vertex colour there.
    #[inline]
    pub(super) fn shader(self, opacity: f32) -> impl Fn(Vec2) -> [u8; 4] {
        let (Self::Flat(first) | Self::Gradient { from: first, .. }) = self;
        let flat = pack(first, opacity);
        move |point| match self {
            Self::Flat(_) => flat,
            Self::Gradient { .. } => pack(self.at(point), opacity),
        }
    }
}

/// Premultiplied, so that a fringe fades to plain zeros, and a glow can add light by clearing the packed alpha.
#[inline]
pub(super) fn pack(color: Color, opacity: f32) -> [u8; 4] {
    let alpha = (color.a * opacity).clamp(0.0, 1.0);
    (Vec4::new(color.r, color.g, color.b, 1.0) * (alpha * 255.0) + 0.5).to_array().map(|part| part as u8)
}
