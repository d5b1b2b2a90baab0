//! The scarf and the ponytail. Their points are on the map, not on the skeleton.

use macroquad::color::Color;
use macroquad::math::Vec2;

use blinkstep::anim::Figure;

use crate::draw::canvas::{Canvas, mix};

/// A line with its corners cut, which leaves its ends where they were. `N` is twice the count of its spans.
pub(super) fn rounded<const N: usize>(points: &[Vec2]) -> [Vec2; N] {
    debug_assert_eq!(N, 2 * (points.len() - 1));
    std::array::from_fn(|index| match index {
        0 => points[0],
        _ if index == N - 1 => points[N / 2],
        _ => points[index / 2].lerp(points[index / 2 + 1], [0.25, 0.75][index % 2]),
    })
}

/// `color` is given the share of the way to the tip. `grow` widens it all round.
pub(super) fn scarf(canvas: &mut Canvas, figure: &Figure, grow: f32, color: impl Fn(f32) -> Color) {
    let (points, size): ([Vec2; 26], _) = (rounded(&figure.scarf), figure.size);
    if points[0] == points[1] {
        return;
    }
    canvas.ribbon(&points, |index| {
        let along = index as f32 / (points.len() - 1) as f32;
        ((0.12 + 0.09 * along) * size + 2.0 * grow, color(along))
    });
    // The swallow-tailed end.
    let [.., before, end] = points;
    let along = (end - before).normalize_or_zero();
    for side in [along.perp(), -along.perp()] {
        let edge = side * (0.105 * size + grow);
        let base = end - along * 0.03;
        let tip = end + edge + along * (0.17 * size + 2.0 * grow);
        canvas.polygon(&[base + edge, base - edge * 0.2, tip], color(1.0));
    }
}

/// It fades into the scarf's colour, so the head also tells whether the dash is ready.
pub(super) fn ponytail(canvas: &mut Canvas, figure: &Figure, grow: f32, [root, tip]: [Color; 2]) {
    const WIDTHS: [f32; 10] = [0.08, 0.15, 0.2, 0.23, 0.23, 0.21, 0.18, 0.13, 0.08, 0.0];
    canvas.ribbon(&rounded::<10>(&figure.hair), |index| {
        let share = ((index as f32 - 3.0) / 4.0).clamp(0.0, 1.0);
        (WIDTHS[index] * figure.size + 2.0 * grow, mix(root, tip, share))
    });
}
