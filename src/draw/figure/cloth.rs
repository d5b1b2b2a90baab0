//! Ribbons on the scarf and the hair. Their points are on the map, not on the skeleton.

use macroquad::color::Color;
use macroquad::math::{FloatExt, Vec2};

use blinkstep::anim::Figure;
use blinkstep::anim::shapes::{Form, Mount, Piece};

use crate::draw::canvas::Canvas;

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
pub(super) fn ribbon(
    canvas: &mut Canvas,
    figure: &Figure,
    piece: &Piece,
    grow: f32,
    color: impl Fn(f32) -> Color,
) {
    let Form::Ribbon(widths) = &piece.form else { return };
    let points: &[Vec2] = if piece.mount == Mount::Scarf {
        &rounded::<26>(&figure.scarf)
    } else {
        &rounded::<10>(&figure.hair)
    };
    if points[0] == points[1] {
        return;
    }
    let width = |along: f32| {
        let place = along * (widths.len() - 1) as f32;
        let before = (place as usize).min(widths.len() - 2);
        widths[before].lerp(widths[before + 1], place - before as f32) * figure.size + 2.0 * grow
    };
    canvas.ribbon(points, |index| {
        let along = index as f32 / (points.len() - 1) as f32;
        (width(along), color(along))
    });
    if let [.., before, end] = *points
        && piece.is_forked
    {
        let along = (end - before).normalize_or_zero();
        for side in [along.perp(), -along.perp()] {
            let edge = side * width(1.0) / 2.0;
            let base = end - along * 0.03;
            let tip = end + edge + along * (0.17 * figure.size + 2.0 * grow);
            canvas.polygon(&[base + edge, base - edge * 0.2, tip], color(1.0));
        }
    }
}
