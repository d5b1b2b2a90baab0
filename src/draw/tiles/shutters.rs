//! Shutters. Set A has level slats and a round lamp; set B has upright slats and a square one.

use blinkstep::anim::{ease, middle};
use blinkstep::level::{Cell, Tile};
use blinkstep::sim::seconds;
use macroquad::color::Color;
use macroquad::math::{Affine2, Rect, Vec2, vec2};

use super::{edges, square};
use crate::draw::canvas::{Canvas, fade, mix, rgb};
use crate::draw::particles::LIGHT;
use crate::draw::world::World;

/// The same in every theme, and none of the four colours that have a meaning.
const SET_A: Color = rgb(0xa394ff);
const SET_B: Color = rgb(0x9fdc7c);
const SWAP_SECONDS: f32 = 0.12;

pub fn draw(canvas: &mut Canvas, world: &World, cell: Cell) {
    let is_a = world.grid.at(cell) == Tile::ShutterA;
    let color = if is_a { SET_A } else { SET_B };
    let deep = world.palette.deep;
    let closed = closed(world, cell);
    canvas.block(square(cell), mix(fade(mix(deep, color, 0.3), 0.25), deep, closed));
    let (along, across) = if is_a { (Vec2::X, Vec2::Y) } else { (Vec2::Y, Vec2::X) };
    canvas.transformed(Affine2::from_cols(along, across, middle(cell)), |canvas| {
        // The slats turn edge on to open.
        for y in [-1.0 / 3.0, 0.0, 1.0 / 3.0].into_iter().filter(|_| closed > 0.0) {
            let half = 0.135 * closed;
            canvas.block(Rect::new(-0.5, y - half, 1.0, 2.0 * half), mix(deep, color, 0.42));
            canvas.block(Rect::new(-0.5, y - half, 1.0, 0.5 * half), mix(deep, color, 0.62));
        }
        let lamp = mix(fade(color, 0.6), mix(color, LIGHT, 0.4), closed);
        for (radius, color) in [(0.2 * closed, deep), (0.08 + 0.04 * closed, lamp)] {
            if is_a {
                canvas.circle(Vec2::ZERO, radius, color);
            } else {
                canvas.rect(Rect::new(-0.9 * radius, -0.9 * radius, 1.8 * radius, 1.8 * radius), color);
            }
        }
    });
    for (ends, inward) in edges(world, cell) {
        let [from, to] = ends.map(|at| at + inward * 0.04);
        let lit = mix(color, LIGHT, 0.45 * closed * inward.dot(vec2(0.0, 1.0)).max(0.0));
        // An open one's outline is dashed, and the dashes grow together as it closes.
        let half = 0.13 + 0.13 * closed;
        for centre in [0.25, 0.75] {
            let [start, end] = [centre - half, centre + half].map(|share| from.lerp(to, share));
            canvas.line(start, end, 0.06 + 0.03 * closed, fade(lit, 0.75 + 0.25 * closed));
        }
    }
}

/// From 0 when open to 1 when solid. The picture is never far behind the rules.
fn closed(world: &World, cell: Cell) -> f32 {
    let tile = world.grid.at(cell);
    let Some(play) = world.play else { return f32::from(tile == Tile::ShutterA || !world.endless) };
    let state = &play.game.state;
    let swapped = ease::out(seconds(state.player.dash_age.into()) as f32 / SWAP_SECONDS);
    match tile == state.props.shutters_out() {
        true if state.props.is_gone(cell) => 0.2,
        true => swapped,
        false => 1.0 - swapped,
    }
}
