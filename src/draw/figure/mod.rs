//! The courier, and the ghosts that a dash leaves.

mod body;
mod cloth;
mod head;
mod silhouette;
#[cfg(test)]
mod tests;

use std::f32::consts::{FRAC_PI_2, TAU};

use macroquad::color::{Color, WHITE};
use macroquad::math::{Vec2, vec2};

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
    courier(canvas, animation.clips(), &figure);
}

/// Draws one figure in full colour.
pub fn courier(canvas: &mut Canvas, clips: &Clips, figure: &Figure) {
    if !figure.is_visible() {
        return;
    }
    let pen = Pen { clips, figure, grow: 0.0 };
    let chest = figure.transform.transform_point2(figure.skeleton.neck);
    // The light round a blinking body is stronger, so the eye does not lose it among its ghosts.
    let light =
        if figure.alpha < 1.0 { fade(WHITE, 0.6 * figure.alpha) } else { fade(pen.scarf_color(), 0.13) };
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
        cloth::scarf(canvas, &figure, 0.0, |along| fade(color, 1.0 - 0.6 * along));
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
        let scarf_color = self.scarf_color();
        let flash = self.figure.flash;
        cloth::scarf(canvas, self.figure, self.grow, |along| {
            let shadow = 0.3 * (1.0 - 2.5 * along).max(0.0);
            let glint = (1.0 - 2.5 * (along + 1.4 * flash - 1.4).abs()).max(0.0);
            self.or_outline(mix(mix(scarf_color, self.color(Paint::Shadow, 0.0), shadow), WHITE, glint))
        });
        cloth::ponytail(canvas, self.figure, self.grow, [self.color(Paint::Hair, 0.0), scarf_color]);
        canvas.transformed(self.figure.transform, |canvas| self.body(canvas));
    }

    /// A ring over the climber's shoulder that empties with their stamina.
    fn gauge(self, canvas: &mut Canvas) {
        let Figure { skeleton, transform, stamina, .. } = self.figure;
        let at = transform.transform_point2(vec2(-0.62 * skeleton.turn, -1.62));
        canvas.ring(at, 0.2, 0.17, fade(rgb(self.clips.color(Paint::Outline)), 0.8));
        if *stamina > 0.0 {
            canvas.arc(at, 0.2, -FRAC_PI_2, TAU * stamina, 0.1, self.color(Paint::Coat, 0.0));
        }
    }

    fn detailed(self) -> bool {
        self.grow == 0.0
    }

    fn or_outline(self, color: Color) -> Color {
        if self.detailed() { color } else { rgb(self.clips.color(Paint::Outline)) }
    }

    /// A colour, `shade` of the way into shadow.
    fn color(self, which: Paint, shade: f32) -> Color {
        let [color, shadow, ready] = [which, Paint::Shadow, Paint::Ready].map(|it| rgb(self.clips.color(it)));
        let tint = if which == Paint::Eyes { 0.0 } else { self.figure.tint };
        let color = mix(mix(color, shadow, shade), ready, tint);
        // Thinned over a dark sky, its own colours would turn to mud.
        self.or_outline(if which == Paint::Eyes { color } else { mix(color, WHITE, 1.0 - self.figure.alpha) })
    }

    /// The colour that tells whether the dash is ready.
    fn scarf_color(self) -> Color {
        let [spent, ready] = [Paint::Spent, Paint::Ready].map(|it| rgb(self.clips.color(it)));
        self.or_outline(mix(spent, ready, self.figure.ready))
    }

    /// Each end is a place and a width.
    fn capsule(self, canvas: &mut Canvas, from: (Vec2, f32), to: (Vec2, f32), color: Color) {
        canvas.capsule(from.0, from.1 / 2.0 + self.grow, to.0, to.1 / 2.0 + self.grow, color);
    }
}
