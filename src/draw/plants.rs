//! Plants that grow both on the ground and in the distance.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::canvas::{Canvas, Paint};

pub fn leaf(canvas: &mut Canvas, stalk: Vec2, reach: Vec2, paint: impl Into<Paint>) {
    let middle = stalk + reach * 0.45;
    let across = reach.perp() * 0.27;
    canvas.polygon(&[stalk, middle + across, stalk + reach, middle - across], paint);
}

/// Fronds that arch out from `foot`. `sway` is from -1 to 1.
pub fn fern(canvas: &mut Canvas, foot: Vec2, size: f32, sway: f32, color: Color) {
    const WIDTHS: [f32; 6] = [0.02, 0.07, 0.13, 0.14, 0.09, 0.0];
    for lean in [-0.75f32, -0.35, 0.08, 0.45, 0.8] {
        let points: [Vec2; 6] = std::array::from_fn(|index| {
            let along = index as f32 / 5.0;
            let droop = lean.abs() * 1.05 * along * along;
            foot + size * vec2((lean + 0.04 * sway) * along * (0.4 + 0.6 * along), droop - 1.15 * along)
        });
        canvas.ribbon(&points, |index| (WIDTHS[index] * size, color));
    }
}

/// One blade of water weed, as wide and as tall as `size`, with a wave that runs up it as `phase` grows.
pub fn weed(canvas: &mut Canvas, foot: Vec2, size: Vec2, phase: f32, paint: impl Into<Paint>) {
    const WIDTHS: [f32; 11] = [0.5, 0.7, 0.85, 0.95, 1.0, 1.0, 0.95, 0.85, 0.7, 0.45, 0.0];
    let paint = paint.into();
    let points: [Vec2; 11] = std::array::from_fn(|index| {
        let along = index as f32 / 10.0;
        foot + size.y * along * vec2(0.09 * (phase - 5.5 * along).sin(), -1.0)
    });
    canvas.ribbon(&points, |index| (WIDTHS[index] * size.x, paint.at(points[index])));
}

pub fn pine(canvas: &mut Canvas, foot: Vec2, height: f32, paint: impl Into<Paint>) {
    let paint = paint.into();
    canvas.block(
        Rect::new(foot.x - 0.025 * height, foot.y - 0.15 * height, 0.05 * height, 0.15 * height),
        paint,
    );
    for (base, top, reach) in [(0.12, 0.62, 0.25), (0.38, 0.82, 0.19), (0.62, 1.0, 0.13)] {
        let tier = [vec2(-reach, -base), vec2(0.0, -top), vec2(reach, -base)];
        canvas.polygon(&tier.map(|point| foot + point * height), paint);
    }
}
