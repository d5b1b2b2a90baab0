//! The line of the sign that the player is near: a pale bubble from a person, or a dark plate from a notice board.

use blinkstep::anim::{Animation, ease, middle};
use blinkstep::sim::Game;
use macroquad::math::{Affine2, Rect, Vec2, vec2};

use super::Style;
use super::look::{ACCENT, INK, LINE, NIGHT, PANEL};
use crate::draw::canvas::{Canvas, mix};
use crate::draw::view::View;

/// The text's size in tiles, and the least and most of that in pixels.
const SIZE: (f32, f32, f32) = (0.54, 13.0, 30.0);
/// In multiples of the text's size.
const WIDEST_LINE: f32 = 19.0;
/// Tiles from the middle of the sign to the point of the bubble, which clears a head or a board.
const RISE: f32 = 1.45;

/// Call after drawing the game through `view`.
pub fn draw(canvas: &mut Canvas, view: View, game: &Game, animation: &Animation) {
    let speech = animation.speech();
    let Some((cell, sign)) = game.stage.fixtures.signs.get(speech.sign).filter(|_| speech.openness > 0.0)
    else {
        return;
    };
    let size = (SIZE.0 * view.zoom).clamp(SIZE.1, SIZE.2).round();
    let (ground, ink) = if sign.speaker.is_some() { (INK, NIGHT) } else { (PANEL, INK) };
    let style = Style::new(size).color(ink);
    let name_style = Style::new((size * 0.8).round()).bold().color(mix(ACCENT, NIGHT, 0.5));
    let padding = vec2(0.75, 0.4) * size;
    let room = view.area.size() - 2.0 * padding - size;
    let widest = (WIDEST_LINE * size).min(room.x).max(size);
    let lines: Vec<&str> = style.wrap(&sign.text, widest).collect();
    let name = sign.speaker.as_deref().map(|name| name_style.shorten(name, widest));
    let name_size =
        name.as_ref().map_or(Vec2::ZERO, |name| vec2(name_style.width(name), name_style.line_height()));
    let width = lines.iter().map(|line| style.width(line)).fold(name_size.x, f32::max);
    let extent = vec2(width, name_size.y + lines.len() as f32 * style.line_height()) + 2.0 * padding;

    let tail = size * 0.55;
    let above = view.to_screen(middle(*cell) - Vec2::Y * RISE);
    let fits_above = above.y - tail - extent.y >= view.area.y && game.stage.zone(*cell).gravity() > 0;
    let (point, away) =
        if fits_above { (above, -1.0) } else { (view.to_screen(middle(*cell) + Vec2::Y * RISE), 1.0) };
    let wanted = point + vec2(0.0, away * (tail + extent.y / 2.0)) - extent / 2.0;
    let corner = wanted
        .min(view.area.point() + view.area.size() - extent - size / 2.0)
        .max(view.area.point() + size / 2.0);
    let bubble = Rect::new(corner.x, corner.y, extent.x, extent.y);

    // It turns faint as the player jumps into it, since play goes on behind it.
    let player = view.to_screen(animation.figure(1.0).transform.translation);
    let apart = player.distance(player.clamp(corner, corner + extent)) / view.zoom;
    let opacity = 0.3 + 0.65 * ease::smooth(apart - 1.0);
    let open = ease::out(speech.openness);
    let settling = Affine2::from_translation(Vec2::Y * -away * size * 0.6 * (1.0 - open));
    canvas.clipped(view.area, |canvas| {
        canvas.transformed(settling, |canvas| {
            canvas.faded(open * opacity, |canvas| {
                let x = point.x.min(bubble.right() - 1.2 * size).max(bubble.x + 1.2 * size);
                let base = bubble.center().y - away * (extent.y / 2.0 - 1.0);
                canvas.rounded_rect(bubble, size * 0.6, ground);
                if name.is_none() {
                    canvas.frame(bubble, size * 0.6, 1.5, LINE);
                }
                canvas.polygon(
                    &[vec2(x - tail, base), vec2(x + tail, base), vec2(x, base - away * tail)],
                    ground,
                );
                let start = corner + padding;
                if let Some(name) = &name {
                    canvas.text(name, start + Vec2::Y * name_size.y / 2.0, name_style);
                }
                for (row, line) in lines.iter().enumerate() {
                    canvas.text(
                        line,
                        start + Vec2::Y * (name_size.y + (row as f32 + 0.5) * style.line_height()),
                        style,
                    );
                }
            });
        });
    });
}
