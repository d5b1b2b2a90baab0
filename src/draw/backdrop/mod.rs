//! Everything behind the map: a sky, three layers of silhouettes in haze, and motes.
//!
//! It has its own units, which are tiles in the game's view whatever the zoom, with the origin in the middle.

mod city;
mod depths;
mod garden;
mod landmark;
mod peaks;
mod plan;
mod sea;
mod sky;
mod works;

use blinkstep::anim::VIEW;
use blinkstep::random::Random;
use blinkstep::theme::{Parts, Scenery};
use macroquad::color::{BLACK, Color};
use macroquad::math::{Affine2, Rect, Vec2, vec2};

use super::canvas::{Canvas, Paint, fade, mix};
use super::view::span;
use super::world::{Palette, World, noise};

/// For each layer from the furthest: its share of the camera's motion, the level that it stands on, and the most
/// that it rises above that.
const LAYERS: [(f32, f32, f32); 3] = [(0.08, 5.0, 10.5), (0.18, 8.0, 10.0), (0.34, 11.5, 10.0)];

/// The middle and nearest layers have no gap lower than this, so nothing behind them need be drawn there.
const SOLID: f32 = 2.0;

/// The view in the backdrop's units.
struct Frame<'a> {
    palette: &'a Palette,
    parts: Parts,
    time: f32,
    variation: u8,
    progress: Option<f32>,
    /// How far the camera is to the right of the map's middle.
    from_middle: f32,
    /// The width of a pixel.
    pixel: f32,
    /// Half its size.
    half: Vec2,
    /// How far the camera is to the right of the map's start, and above its floor.
    scroll: Vec2,
}

pub fn draw(canvas: &mut Canvas, world: &World) {
    let center = world.seen.center();
    let size = world.seen.size();
    let unit = (size / VIEW).min_element().max(size.max_element() / 160.0);
    // A climb lowers the scenery less and less, so that it is never lost from sight.
    let climbed = 30.0 * ((world.grid.height() as f32 - VIEW.y / 2.0 - center.y).max(0.0) / 30.0).tanh();
    let half = size / unit / 2.0;
    let scroll = vec2(center.x + 61.0 * f32::from(world.variation), climbed);
    let is_runner = world.play.is_some_and(|play| play.game.level.runner);
    let frame = Frame {
        palette: &world.palette,
        parts: world.parts,
        time: world.time,
        variation: world.variation,
        progress: world.progress,
        from_middle: if is_runner { 0.0 } else { center.x - world.grid.width() as f32 / 2.0 },
        pixel: canvas.pixel() / unit,
        half,
        scroll,
    };
    canvas.transformed(Affine2::from_scale_angle_translation(Vec2::splat(unit), 0.0, center), |canvas| {
        canvas.opaque(|canvas| {
            sky::gradient(canvas, &frame);
            frame.floors(canvas);
        });
        sky::bodies(canvas, &frame);
        for depth in 0..LAYERS.len() {
            frame.layer(canvas, depth);
            if depth == 0 {
                landmark::draw(canvas, &frame);
            }
            if depth == 1 && world.parts.shafts {
                sky::shafts(canvas, &frame);
            }
        }
        if world.parts.rain {
            sky::rain(canvas, &frame);
        }
        sky::motes(canvas, &frame);
    });
    if world.parts.grid {
        plan::paper(canvas, world);
    }
    vignette(canvas, world);
}

/// Darkens whatever lies beyond the map's unseen side walls.
pub fn shade_outside(canvas: &mut Canvas, world: &World) {
    let seen = world.seen;
    let shade = |opacity| fade(shadow(&world.palette), opacity);
    let width = world.grid.width() as f32;
    for (wall, edge) in [(0.0, seen.x.min(0.0)), (width, seen.right().max(width))] {
        // A shake uncovers a sliver, which should not flash.
        let strength = ((edge - wall).abs() - 0.5).min(1.0);
        if strength <= 0.0 {
            continue;
        }
        let lanes = [(wall, 0.04), (wall + (edge - wall).clamp(-5.0, 5.0), 0.3), (edge, 0.36)];
        canvas.sheet(
            [seen.y, seen.bottom()].map(|y| lanes.map(|(x, dark)| (vec2(x, y), shade(dark * strength)))),
        );
        let inside = if wall == 0.0 { 0 } else { world.grid.width() - 1 };
        for y in span(seen, 0).1.filter(|&y| world.is_open(inside, y)) {
            canvas.line(
                vec2(wall, y as f32 + 0.3),
                vec2(wall, y as f32 + 0.7),
                0.05,
                fade(world.palette.mote, 0.22 * strength),
            );
        }
    }
}

/// What the backdrop darkens towards.
fn shadow(palette: &Palette) -> Color {
    mix(palette.sky_top, BLACK, 0.7)
}

/// Drawn behind the map, so that it does not dim a hazard in a corner.
fn vignette(canvas: &mut Canvas, world: &World) {
    let seen = world.seen;
    let shade = |opacity| fade(shadow(&world.palette), opacity);
    for corner in [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)] {
        let at = |x: f32, y: f32| seen.center() + corner * seen.size() / 2.0 * (1.0 - vec2(x, y));
        let spokes = [vec2(0.6, 0.0), vec2(0.26, 0.13), vec2(0.1, 0.33), vec2(0.0, 0.75)];
        let rings = [(0.0, 0.3), (0.45, 0.09), (1.0, 0.0)];
        canvas.sheet(spokes.map(|way| rings.map(|(out, dark)| (at(way.x * out, way.y * out), shade(dark)))));
    }
}

impl Frame<'_> {
    /// The level that a layer stands on.
    fn floor(&self, depth: usize) -> f32 {
        LAYERS[depth].1 + self.scroll.y * LAYERS[depth].0 * 0.7
    }

    /// A layer's colour at its highest, and in the haze at its foot.
    fn colors(&self, depth: usize) -> (Color, Color) {
        let color = [self.palette.far, self.palette.middle, self.palette.near][depth];
        (color, mix(color, self.palette.haze, [0.85, 0.55, 0.28][depth]))
    }

    /// The flat land between each layer's foot and the next one's.
    fn floors(&self, canvas: &mut Canvas) {
        for depth in 0..LAYERS.len() {
            let top = self.floor(depth);
            let (color, foot) = self.colors(depth);
            let last = depth + 1 == LAYERS.len();
            let bottom = if last { self.half.y.max(top + 8.0) } else { self.floor(depth + 1) - SOLID + 0.1 };
            let paint = Paint::vertical(
                top,
                foot,
                bottom,
                if last { mix(color, shadow(self.palette), 0.5) } else { foot },
            );
            // In pieces, so that those behind the ground can be left out.
            canvas.sheet((0..=16).map(|piece| {
                [top, bottom]
                    .map(|y| (vec2(self.half.x * (piece as f32 / 8.0 - 1.0), y), paint.at(vec2(0.0, y))))
            }));
        }
    }

    fn layer(&self, canvas: &mut Canvas, depth: usize) {
        let (share, _, height) = LAYERS[depth];
        let (color, foot) = self.colors(depth);
        let middle = self.scroll.x * share;
        canvas.transformed(Affine2::from_translation(vec2(-middle, self.floor(depth))), |canvas| {
            let paint = Paint::vertical(-height, color, 0.0, foot);
            let layer = &mut self.layer_with(canvas, depth, paint);
            match [self.parts.far_layer, self.parts.middle_layer, self.parts.near_layer][depth] {
                Some(Scenery::City) => city::draw(layer),
                Some(Scenery::Garden) => garden::draw(layer),
                Some(Scenery::Works) => works::draw(layer),
                Some(Scenery::Peaks) => peaks::draw(layer),
                Some(Scenery::Plan) => plan::draw(layer),
                Some(Scenery::Sea) => sea::draw(layer),
                Some(Scenery::Depths) => depths::draw(layer),
                None => layer.flat_land(),
            }
        });
    }

    fn layer_with<'a>(&'a self, canvas: &'a mut Canvas, depth: usize, paint: Paint) -> Layer<'a> {
        let middle = self.scroll.x * LAYERS[depth].0;
        let Self { palette, time, progress, half, .. } = *self;
        Layer { canvas, palette, time, progress, depth, left: middle - half.x, right: middle + half.x, paint }
    }
}

/// One layer of silhouettes, standing on the level 0. Its shapes share a gradient, so they merge where they overlap.
struct Layer<'a> {
    canvas: &'a mut Canvas,
    palette: &'a Palette,
    time: f32,
    progress: Option<f32>,
    /// 0 is the furthest.
    depth: usize,
    left: f32,
    right: f32,
    paint: Paint,
}

/// The places `spacing` apart from which something that reaches `reach` could show between two edges, each with
/// its own random stream.
fn slots(left: f32, right: f32, spacing: f32, reach: f32, salt: u64) -> impl Iterator<Item = (f32, Random)> {
    let first = ((left - reach) / spacing).ceil() as i32;
    let last = ((right + reach) / spacing).floor() as i32;
    (first..=last).map(move |slot| (slot as f32 * spacing, Random::at(slot, spacing.to_bits() as i32, salt)))
}

impl Layer<'_> {
    fn slots(&self, spacing: f32, reach: f32) -> impl Iterator<Item = (f32, Random)> + use<> {
        slots(self.left, self.right, spacing, reach, 30 + self.depth as u64)
    }

    /// A shape from its points' offsets along the ground from `x`, and heights.
    fn shape<const N: usize>(&mut self, x: f32, points: [(f32, f32); N]) {
        // It sinks into the land a little, so that its smoothed edge leaves no line there.
        let sunk = |height: f32| if height == 0.0 { self.canvas.pixel() } else { -height };
        self.canvas.polygon(&points.map(|(along, height)| vec2(x + along, sunk(height))), self.paint);
    }

    /// A box about `x`, between two heights.
    fn tower(&mut self, x: f32, width: f32, from: f32, to: f32) {
        let half = width / 2.0;
        let mut from = from;
        while from + 0.5 < to
            && self.canvas.is_hidden(Rect::new(x - half - 0.1, -from - 0.6, width + 0.2, 0.7))
        {
            from += 0.5;
        }
        self.shape(x, [(-half, from), (-half, to), (half, to), (half, from)]);
    }

    /// Between two points given by place and height.
    fn beam(&mut self, from: (f32, f32), to: (f32, f32), width: f32) {
        self.canvas.line(vec2(from.0, -from.1), vec2(to.0, -to.1), width, self.paint);
    }

    fn dome(&mut self, x: f32, height: f32, radii: Vec2) {
        use std::f32::consts::PI;
        self.canvas.dome(vec2(x, 0.05 - height), radii, PI, PI, self.paint);
    }

    /// The height of rolling land that lies between `low` and `high`.
    fn land(&self, x: f32, low: f32, high: f32) -> f32 {
        low + (high - low) * noise(vec2(x * 0.11, 0.0), 40 + self.depth as u64)
    }

    /// The least that hides the foot of the layer behind.
    fn flat_land(&mut self) {
        if self.depth > 0 {
            self.tower(self.left.midpoint(self.right), self.right - self.left + 1.0, 0.0, SOLID);
        }
    }

    fn hills(&mut self, low: f32, high: f32) {
        let line: Vec<Vec2> = self.slots(1.0, 1.0).map(|(x, _)| vec2(x, -self.land(x, low, high))).collect();
        self.canvas.ridge(&line, 0.1 - low, self.paint);
        for (x, _) in self.slots(2.0, 2.0) {
            let band = Rect::new(x, -low + 0.05, 2.0, low - 0.05 + self.canvas.pixel());
            self.canvas.block(band, self.paint);
        }
    }

    /// Rows of windows below `top` in a wall about `x`, of which a share `lit` show.
    fn windows(&mut self, x: f32, width: f32, top: f32, pane: Vec2, lit: f32, random: &mut Random) {
        let pitch = pane * vec2(2.3, 1.9);
        let columns = (width / pitch.x - 0.4) as i32;
        let rows = (((top - 1.0) / pitch.y) as i32).min(8);
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
            let at = vec2(
                x + (column as f32 - (columns - 1) as f32 / 2.0) * pitch.x,
                (row as f32 + 0.6) * pitch.y - top,
            );
            if random.unit() < lit {
                let light = fade(self.palette.lamp, random.between(0.14, 0.42));
                self.canvas.block(Rect::new(at.x - pane.x / 2.0, at.y, pane.x, pane.y), light);
            }
        }
    }
}
