//! Veils: pink glass. The edge is smooth and its top is lit, as on anything that can be stood on.

use blinkstep::anim::middle;
use blinkstep::level::Cell;
use blinkstep::sim::fixed::to_f32;
use macroquad::math::{Vec2, vec2};

use super::{Stretch, edges, is_flipped, joins, square};
use crate::draw::canvas::{Canvas, fade, mix};
use crate::draw::particles::{DANGER, INK, LIGHT, star};
use crate::draw::parting;
use crate::draw::world::World;

/// How far from the body the glass lights up, in tiles.
const LIT_REACH: f32 = 2.4;

pub fn draw(canvas: &mut Canvas, world: &World, stretch: Stretch) {
    parting::open(canvas, world, stretch.rect(), |canvas| glass(canvas, world, stretch));
}

fn glass(canvas: &mut Canvas, world: &World, stretch: Stretch) {
    let body = world.play.map(|play| (play.game.state.player.body(), &play.game.stage));
    let inside = body.filter(|(body, stage)| stage.veil_at(*body).is_some()).map(|(body, _)| {
        let (x, y) = body.centre();
        vec2(to_f32(x), to_f32(y))
    });
    let shade = |at: Vec2| {
        let sheen = 0.5 + 0.5 * ((world.place(at).x + at.y) * 0.7 - world.time * 0.9).sin();
        let lit = inside.map_or(0.0, |body| (1.0 - at.distance(body) / LIT_REACH).max(0.0));
        fade(mix(mix(DANGER, INK, 0.66 - 0.16 * sheen), DANGER, lit), 0.8)
    };
    for cell in stretch.cells() {
        let area = square(cell);
        let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| area.point() + corner);
        canvas.quad(corners.map(|at| (at, shade(at))));
        facets(canvas, world, cell);
    }
    for cell in stretch.cells() {
        for (ends, inward) in edges(world, cell) {
            let lanes = [(-0.3, 0.0), (0.0, 0.22), (0.01, 0.6), (0.4, 0.0)];
            canvas
                .sheet(ends.map(|at| lanes.map(|(depth, light)| (at + inward * depth, fade(DANGER, light)))));
            let is_top = inward.y == if is_flipped(world, cell) { -1.0 } else { 1.0 };
            let (width, light) = if is_top { (0.11, 0.8) } else { (0.07, 0.4) };
            let [from, to] = ends.map(|at| at + inward * width / 2.0);
            let overlap = (to - from) * canvas.pixel() / 2.0;
            canvas.line(from - overlap, to + overlap, width, mix(DANGER, LIGHT, light));
        }
    }
}

/// Slanting gleams that run on from tile to tile, and now and then a star.
fn facets(canvas: &mut Canvas, world: &World, cell: Cell) {
    let at = middle(cell);
    let alone = joins(world, cell) == [false; 4];
    let diagonal = cell.x + world.dropped() + cell.y;
    if diagonal.rem_euclid(3) == 0 || alone {
        let width = if diagonal.rem_euclid(2) == 0 { 0.13 } else { 0.05 };
        canvas.line(
            at + vec2(-0.47, 0.47),
            at + vec2(0.47, -0.47),
            width,
            fade(mix(DANGER, LIGHT, 0.6), 0.3),
        );
    }
    let [x, y, phase] = [31, 32, 33].map(|salt| world.chance(cell.x, cell.y, salt));
    let twinkle = (world.time * 1.3 + phase * 20.0).sin();
    if twinkle > 0.2 {
        star(canvas, at + (vec2(x, y) - 0.5) * 0.6, 0.17 * (twinkle - 0.2), mix(DANGER, LIGHT, 0.8));
    }
}
