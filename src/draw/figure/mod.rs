//! The figure, from the shapes that its clips hold, and the ghosts that a dash leaves.

mod cloth;
mod piece;
mod silhouette;
#[cfg(test)]
mod tests;

use std::f32::consts::{FRAC_PI_2, TAU};

use macroquad::color::{Color, WHITE};
use macroquad::math::vec2;

use blinkstep::anim::shapes::{Ink, Mount, Piece};
use blinkstep::anim::{Actor, Animation, Clips, Figure, Paint};
use blinkstep::sim::Game;

use super::canvas::{Canvas, fade, mix, rgb};

/// The width in tiles of the dark edge that keeps a light figure readable against a light sky.
const OUTLINE: f32 = 0.034;

/// Draws the ghosts that a dash has left, in tiles.
pub fn ghosts(canvas: &mut Canvas, game: &Game, animation: &Animation) {
    for (ghost, alpha) in animation.ghosts(game.look()) {
        silhouette::draw(canvas, animation.clips(), ghost, fade(rgb(game.look().ghost_color), alpha));
    }
}

/// Draws an animation's figure, in tiles.
pub fn draw(canvas: &mut Canvas, animation: &Animation, blend: f32) {
    let figure = animation.figure(blend);
    let passing = animation.passes(blend).map(|pass| pass.freshness()).fold(0.0, f32::max);
    if passing > 0.0 && figure.alpha < 1.0 && figure.is_visible() {
        // A see-through body would be lost among the sparks, so a solid one stands behind it.
        let pen = Pen { clips: animation.clips(), figure: &figure, grow: 0.0 };
        canvas.faded(passing, |canvas| {
            Pen { grow: 1.5 * OUTLINE, ..pen }.figure(canvas);
            pen.figure(canvas);
        });
    }
    in_color(canvas, animation.clips(), &figure);
}

/// Draws one figure in full colour.
pub fn in_color(canvas: &mut Canvas, clips: &Clips, figure: &Figure) {
    if !figure.is_visible() {
        return;
    }
    let pen = Pen { clips, figure, grow: 0.0 };
    let chest = figure.transform.transform_point2(figure.skeleton.neck);
    // The light round a blinking body is stronger, so the eye does not lose it among its ghosts.
    let light =
        if figure.alpha < 1.0 { fade(WHITE, 0.6 * figure.alpha) } else { fade(pen.dash_color(), 0.13) };
    canvas.glow(chest, 1.5 * figure.size, light);
    // An outline would show through a see-through body as a dark blot.
    if figure.alpha >= 1.0 {
        Pen { grow: OUTLINE, ..pen }.figure(canvas);
    } else {
        silhouette::head_light(canvas, clips, figure, 1.8 * figure.alpha);
    }
    canvas.faded(figure.alpha, |canvas| pen.figure(canvas));
    if figure.gauge > 0.0 {
        canvas.faded(figure.gauge, |canvas| pen.gauge(canvas));
    }
}

/// Draws another run's figure to race against: one see-through colour, with no ghosts of its own.
pub fn rival(canvas: &mut Canvas, actor: &Actor, blend: f32, color: Color) {
    let figure = actor.figure(blend);
    if figure.is_visible() {
        silhouette::strand(canvas, actor.clips(), &figure, Mount::Scarf, |along| {
            fade(color, 1.0 - 0.6 * along)
        });
        silhouette::draw(canvas, actor.clips(), &figure, color);
    }
}

/// One pass over the figure's shapes.
#[derive(Clone, Copy)]
struct Pen<'a> {
    clips: &'a Clips,
    figure: &'a Figure,
    /// How far every shape is widened. Above 0 this is the outline's pass: one colour, and no details.
    grow: f32,
}

impl Pen<'_> {
    fn figure(self, canvas: &mut Canvas) {
        let Self { clips, figure, grow } = self;
        for piece in clips.shapes().pieces.iter().filter(|piece| grow == 0.0 || !piece.is_detail) {
            if piece.mount.is_strand() {
                cloth::ribbon(canvas, figure, piece, grow, |along| self.color(piece, along));
            } else {
                let color = self.color(piece, 0.0);
                canvas.transformed(figure.transform, |canvas| {
                    piece::place(clips, figure, piece)
                        .for_each(|shape| shape.fill(canvas, grow, color.into()));
                });
            }
        }
    }

    /// A ring over the climber's shoulder that empties with their stamina.
    fn gauge(self, canvas: &mut Canvas) {
        let Figure { skeleton, transform, stamina, .. } = self.figure;
        let at = transform.transform_point2(vec2(-0.62 * skeleton.turn, -1.62));
        canvas.ring(at, 0.2, 0.17, fade(rgb(self.clips.color(Paint::Outline)), 0.8));
        if *stamina > 0.0 {
            canvas.arc(at, 0.2, -FRAC_PI_2, TAU * stamina, 0.1, self.named(Paint::Coat));
        }
    }

    fn named(self, paint: Paint) -> Color {
        rgb(self.clips.color(paint))
    }

    /// A piece's colour, `along` of the way from a ribbon's root to its tip. A ribbon's shade is only near its root.
    fn color(self, piece: &Piece, along: f32) -> Color {
        if self.grow > 0.0 {
            return fade(self.named(Paint::Outline), piece.opacity);
        }
        let shade = piece.shade * (1.0 - 2.5 * along).max(0.0);
        let shaded = |color| mix(color, self.named(Paint::Shadow), shade);
        let body = |color| {
            if piece.is_eye {
                return shaded(color);
            }
            let tinted = mix(shaded(color), self.named(Paint::Ready), self.figure.tint);
            // Thinned over a dark sky, its own colours would turn to mud.
            mix(tinted, WHITE, 1.0 - self.figure.alpha)
        };
        let [root, tip] = [piece.ink, piece.tip].map(|ink| match ink {
            Ink::Dash => {
                let glint = (1.0 - 2.5 * (along + 1.4 * self.figure.flash - 1.4).abs()).max(0.0);
                mix(shaded(self.dash_color()), WHITE, glint)
            }
            Ink::Named(paint) => body(self.named(paint)),
            Ink::Own(color) => body(rgb(color)),
        });
        fade(mix(root, tip, (2.25 * along - 0.75).clamp(0.0, 1.0)), piece.opacity)
    }

    /// The colour that tells whether the dash is ready.
    fn dash_color(self) -> Color {
        mix(self.named(Paint::Spent), self.named(Paint::Ready), self.figure.ready)
    }
}
