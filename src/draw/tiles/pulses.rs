//! Pulses: a barrier while lit, and otherwise a dotted line that draws together as its turn comes.

use blinkstep::anim::{ease, middle};
use blinkstep::level::{Cell, Tile};
use macroquad::color::Color;
use macroquad::math::{Affine2, Rect, Vec2, vec2};

use super::{beat, hazards, is_steady, joins};
use crate::draw::canvas::{Canvas, fade, mix};
use crate::draw::particles::{DANGER, INK, LIGHT};
use crate::draw::world::World;

fn is_lit(world: &World, cell: Cell) -> bool {
    let lit = world.play.map_or(Tile::PulseA, |play| play.game.rules().lit_pulses(play.game.state.clock));
    lit == world.grid.at(cell)
}

/// It swells and dies down with the beat, and is steady with reduced flashing.
pub fn light(world: &World, cell: Cell) -> Color {
    let changed = ease::out(beat(world).0 / 0.2);
    let share = if is_lit(world, cell) { changed } else { 1.0 - changed };
    fade(DANGER, if is_steady(world) { 0.3 } else { 0.7 * share })
}

pub fn draw(canvas: &mut Canvas, world: &World, cell: Cell) {
    let tile = world.grid.at(cell);
    let lit = is_lit(world, cell);
    let (since, warning) = beat(world);
    let [above, right, below, left] = joins(world, cell);
    let level = (left || right) && !above && !below;
    let (across, along) = if level { (Vec2::Y, Vec2::X) } else { (Vec2::X, Vec2::Y) };
    let ends = if level { [left, right] } else { [above, below] };
    if lit {
        hazards::barrier(canvas, world, cell);
    }
    canvas.transformed(Affine2::from_cols(across, along, middle(cell)), |canvas| {
        let fresh = 1.0 - ease::out(since / 0.25);
        if !lit {
            unlit(canvas, warning, fresh);
        } else if fresh > 0.0 && !is_steady(world) {
            canvas.block(Rect::new(-0.36, -0.5, 0.72, 1.0), fade(mix(DANGER, LIGHT, 0.55), 0.8 * fresh));
        }
        let lamp =
            if lit { mix(DANGER, LIGHT, 0.5) } else { mix(mix(DANGER, INK, 0.45), LIGHT, 0.7 * warning) };
        for (end, _) in [-1.0, 1.0].into_iter().zip(ends).filter(|&(_, joined)| !joined) {
            let housing = Rect::new(-0.48, end * 0.38 - 0.13, 0.96, 0.26);
            canvas.rounded_rect(housing, 0.08, mix(world.palette.metal, world.palette.metal_top, 0.25));
            // One lamp for set A and two for set B.
            let lamps: &[f32] = if tile == Tile::PulseA { &[0.0] } else { &[-0.17, 0.17] };
            for &x in lamps {
                canvas.circle(vec2(x, end * 0.36), 0.14, INK);
                canvas.circle(vec2(x, end * 0.36), 0.095, lamp);
            }
        }
    });
}

/// `warning` rises to 1 before it lights, and `afterglow` falls from 1 once it has gone out.
fn unlit(canvas: &mut Canvas, warning: f32, afterglow: f32) {
    let half = 0.36 * warning.max(afterglow);
    canvas.block(Rect::new(-0.36, -0.5, 0.72, 1.0), fade(mix(DANGER, INK, 0.6), 0.14));
    canvas.block(Rect::new(-half, -0.5, 2.0 * half, 1.0), fade(DANGER, 0.35 * warning.max(afterglow)));
    for (x, y) in [(-0.33, -0.25), (0.33, -0.25), (-0.33, 0.25), (0.33, 0.25)] {
        let reach = Vec2::Y * (0.06 + 0.17 * warning);
        canvas.line(vec2(x, y) - reach, vec2(x, y) + reach, 0.06, fade(DANGER, 0.65 + 0.35 * warning));
    }
}
