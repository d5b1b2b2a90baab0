//! Drones: a pink saw round a dark body, with one eye that looks where it is going.

use std::f32::consts::TAU;

use blinkstep::anim::middle;
use blinkstep::level::Cell;
use macroquad::math::Vec2;

use super::{corner_now, near_view};
use crate::draw::canvas::{Canvas, fade, mix};
use crate::draw::particles::{DANGER, INK, LIGHT};
use crate::draw::parting;
use crate::draw::world::{LiveGame, World};

const TEETH: usize = 7;

/// A drone where it was typed. In play, [`in_flight`] draws it instead.
pub fn at_rest(canvas: &mut Canvas, world: &World, cell: Cell) {
    if world.play.is_none() {
        drone(canvas, world, middle(cell), Vec2::ZERO);
    }
}

pub fn in_flight(canvas: &mut Canvas, world: &World) {
    for (at, heading) in flying(world) {
        drone(canvas, world, at, heading);
    }
}

/// The middle and the heading of each drone in view.
pub fn flying<'a>(world: &World<'a>) -> impl Iterator<Item = (Vec2, Vec2)> + use<'a> {
    let view = near_view(world);
    world.play.into_iter().flat_map(move |play| {
        let near = play.game.stage.fixtures.drones.iter().filter(move |drone| drone.bounds.overlaps(view));
        near.map(move |moving| {
            let [from, to] = [0.0, 1.0].map(|blend| corner_now(LiveGame { blend, ..play }, moving));
            (from.lerp(to, play.blend) + 0.5, (to - from).normalize_or_zero())
        })
    })
}

/// `heading` is zero while it waits.
fn drone(canvas: &mut Canvas, world: &World, at: Vec2, heading: Vec2) {
    canvas.glow(at, 1.2, fade(DANGER, 0.26));
    if heading != Vec2::ZERO {
        let wake = [at, at - heading * 1.3];
        canvas.ribbon(&wake, |index| [(0.6, fade(DANGER, 0.4)), (0.15, fade(DANGER, 0.0))][index]);
    }
    parting::split(canvas, world, at, |canvas| saw(canvas, world, at, heading));
}

fn saw(canvas: &mut Canvas, world: &World, at: Vec2, heading: Vec2) {
    for (grow, color) in [(0.07, INK), (0.0, DANGER)] {
        for tooth in 0..TEETH {
            let point = |turn: f32, reach: f32| {
                at + Vec2::from_angle(world.time * 7.0 + (tooth as f32 + turn) * TAU / TEETH as f32) * reach
            };
            canvas.polygon(
                &[point(-grow, 0.3), point(0.85, 0.56 + 1.5 * grow), point(1.0 + 2.0 * grow, 0.3)],
                color,
            );
        }
    }
    canvas.circle(at, 0.39, mix(DANGER, LIGHT, 0.3));
    canvas.circle(at, 0.31, mix(INK, world.palette.metal, 0.4));
    canvas.circle(at + heading * 0.09, 0.16, LIGHT);
    canvas.circle(at + heading * 0.15, 0.085, mix(DANGER, INK, 0.3));
}
