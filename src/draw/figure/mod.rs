//! The courier, and the ghosts that a dash leaves.

mod body;
mod head;

use macroquad::color::Color;
use macroquad::math::{Vec2, vec2};

use blinkstep::anim::{Actor, Clips, Figure, Paint, Show};
use blinkstep::sim::Game;

use super::canvas::{Canvas, fade, mix, rgb};

/// The width in tiles of the dark edge that keeps a light figure readable against a light sky.
const OUTLINE: f32 = 0.034;

/// Draws a show's ghosts and then its figure, in tiles.
pub fn draw(canvas: &mut Canvas, game: &Game, show: &Show, blend: f32) {
    for (ghost, alpha) in show.ghosts(game.look()) {
        silhouette(canvas, show.clips(), ghost, fade(rgb(game.look().ghost_color), alpha));
    }
    courier(canvas, show.clips(), &show.figure(blend));
}

/// Draws one figure in full colour.
pub fn courier(canvas: &mut Canvas, clips: &Clips, figure: &Figure) {
    if !figure.is_visible() {
        return;
    }
    let ready = rgb(clips.color(Paint::Ready));
    let paint = |paint| mix(rgb(clips.color(paint)), ready, figure.tint);
    let scarf = mix(rgb(clips.color(Paint::Spent)), ready, figure.ready);
    let chest = figure.transform.transform_point2(figure.skeleton.neck);
    canvas.faded(figure.alpha, |canvas| {
        canvas.glow(chest + vec2(0.0, 0.1), 1.5 * figure.size, fade(scarf, 0.13));
        // An outline would show through a see-through body as a dark blot.
        if figure.alpha >= 1.0 {
            let outline = rgb(clips.color(Paint::Outline));
            Pen { canvas, clips, figure, ink: Ink::Flat(outline), grow: OUTLINE }.figure();
        }
        let ink = Ink::Full { paint: &paint, scarf: mix(scarf, rgb(0xffffff), figure.flash) };
        Pen { canvas, clips, figure, ink, grow: 0.0 }.figure();
    });
}

/// Draws another run's figure to race against: one see-through colour, with no ghosts of its own.
pub fn rival(canvas: &mut Canvas, actor: &Actor, blend: f32, color: Color) {
    silhouette(canvas, actor.clips(), &actor.figure(blend), color);
}

fn silhouette(canvas: &mut Canvas, clips: &Clips, figure: &Figure, color: Color) {
    if figure.is_visible() {
        Pen { canvas, clips, figure, ink: Ink::Flat(color), grow: 0.0 }.figure();
    }
}

#[derive(Clone, Copy)]
enum Ink<'a> {
    /// One colour, and only the shapes that make the outer edge.
    Flat(Color),
    Full {
        paint: &'a dyn Fn(Paint) -> Color,
        scarf: Color,
    },
}

/// One pass over the figure's shapes.
struct Pen<'a> {
    canvas: &'a mut Canvas,
    clips: &'a Clips,
    figure: &'a Figure,
    ink: Ink<'a>,
    /// How far every shape is widened.
    grow: f32,
}

impl Pen<'_> {
    fn figure(&mut self) {
        self.scarf();
        self.ponytail();
        let Self { clips, figure, ink, grow, .. } = *self;
        self.canvas.transformed(figure.transform, |canvas| Pen { canvas, clips, figure, ink, grow }.body());
    }

    fn detailed(&self) -> bool {
        matches!(self.ink, Ink::Full { .. })
    }

    /// A colour, `shade` of the way into shadow.
    fn color(&self, which: Paint, shade: f32) -> Color {
        match self.ink {
            Ink::Flat(color) => color,
            Ink::Full { paint, .. } => mix(paint(which), paint(Paint::Spent), shade),
        }
    }

    /// The colour that tells whether the dash is ready.
    fn signal(&self, shade: f32) -> Color {
        match self.ink {
            Ink::Flat(color) => color,
            Ink::Full { paint, scarf } => mix(scarf, paint(Paint::Outline), shade),
        }
    }

    fn capsule(&mut self, from: Vec2, from_width: f32, to: Vec2, to_width: f32, color: Color) {
        self.canvas.capsule(from, from_width / 2.0 + self.grow, to, to_width / 2.0 + self.grow, color);
    }
}
