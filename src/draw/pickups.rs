//! Gems and crystals. A gem is a gold cut stone; a crystal is a cyan double point.

use std::f32::consts::{FRAC_PI_2, TAU};

use macroquad::color::Color;
use macroquad::math::{Affine2, Vec2, vec2};

use blinkstep::anim::{Clips, Pickup, PickupClip, middle};
use blinkstep::level::{Cell, Tile};

use super::canvas::{Canvas, fade, mix, rgb};
use super::particles::{DASH, GOLD, LIGHT, star};
use super::view::span;
use super::world::{LiveGame, World};

/// Draws the gems and crystals in view, as play has left them.
pub(super) fn draw(canvas: &mut Canvas, world: &World) {
    let Some(LiveGame { game, animation, blend }) = world.play else { return };
    let grid = &game.stage.grid;
    let state = &game.state;
    let clips = animation.clips();
    let (columns, rows) = span(world.seen, 1);
    for y in rows.start.max(0)..rows.end.min(grid.height()) {
        for x in columns.start.max(0)..columns.end.min(grid.width()) {
            let cell = Cell::new(x, y);
            let tile = grid.get(x, y);
            if !matches!(tile, Tile::Gem | Tile::Crystal) || (tile == Tile::Gem && world.is_hidden(cell)) {
                continue;
            }
            let at = middle(cell);
            let since = animation.since(cell, blend).unwrap_or(f32::MAX);
            // A row of them moves as a wave.
            let seconds = animation.seconds(blend) - 0.13 * ((x + y) as f32 - animation.shifted().x);
            match (tile, state.props.phase(cell, state.clock, game.rules())) {
                (Tile::Gem, Some(_)) => gem(canvas, at, clips.pickup(PickupClip::GemTaken, since)),
                (_, Some((_, returned))) => {
                    socket(canvas, at, returned);
                    crystal(canvas, at, clips.pickup(PickupClip::CrystalTaken, since));
                }
                (Tile::Crystal, None) => {
                    let [idle, back] = [(PickupClip::Crystal, seconds), (PickupClip::CrystalReturn, since)]
                        .map(|(clip, seconds)| clips.pickup(clip, seconds));
                    crystal(
                        canvas,
                        at,
                        Pickup { size: idle.size * back.size, turn: idle.turn + back.turn, ..idle },
                    );
                }
                _ => at_rest(canvas, clips, tile, at, seconds),
            }
        }
    }
}

/// Draws a gem, or else a crystal, that has not been taken.
pub fn at_rest(canvas: &mut Canvas, clips: &Clips, tile: Tile, at: Vec2, seconds: f32) {
    match tile {
        Tile::Gem => gem(canvas, at, clips.pickup(PickupClip::Gem, seconds)),
        _ => crystal(canvas, at, clips.pickup(PickupClip::Crystal, seconds)),
    }
}

fn gem(canvas: &mut Canvas, at: Vec2, pickup: Pickup) {
    let cut = Cut { sides: 6, table: vec2(0.2, -0.29), girdle: vec2(0.37, -0.08), point: 0.36 };
    cut.draw(canvas, at, pickup, GOLD, rgb(0xb9860f));
}

fn crystal(canvas: &mut Canvas, at: Vec2, pickup: Pickup) {
    let cut = Cut { sides: 4, table: vec2(0.0, -0.46), girdle: vec2(0.31, 0.0), point: 0.46 };
    cut.draw(canvas, at, pickup, DASH, rgb(0x1590c4));
}

/// Where a crystal will come back. Its outline fills as the time passes.
fn socket(canvas: &mut Canvas, at: Vec2, returned: f32) {
    let corner = |index: usize| at + Vec2::from_angle((index as f32 - 1.0) * FRAC_PI_2) * vec2(0.27, 0.4);
    canvas.outline(&[0, 1, 2, 3].map(corner), 0.04, fade(DASH, 0.3));
    for side in 0..4 {
        let share = (returned * 4.0 - side as f32).min(1.0);
        if share > 0.05 {
            canvas.line(corner(side), corner(side).lerp(corner(side + 1), share), 0.05, fade(DASH, 0.7));
        }
    }
}

/// A stone's profile: the radius and height of its top and of its widest part, and the depth of its point.
struct Cut {
    sides: usize,
    table: Vec2,
    girdle: Vec2,
    point: f32,
}

impl Cut {
    fn draw(&self, canvas: &mut Canvas, at: Vec2, pickup: Pickup, color: Color, shadow: Color) {
        if pickup.size < 0.02 {
            return;
        }
        let place =
            Affine2::from_scale_angle_translation(Vec2::splat(pickup.size), 0.0, at - Vec2::Y * pickup.lift);
        canvas.transformed(place, |canvas| {
            canvas.glow(Vec2::ZERO, 1.1, fade(color, 0.26 + 0.1 * pickup.shine));
            let edge = |angle: f32| [self.table, self.girdle].map(|level| level * vec2(angle.sin(), 1.0));
            let step = TAU / self.sides as f32;
            let point = Vec2::Y * self.point;
            let angles = (0..self.sides).map(|side| pickup.turn + side as f32 * step);
            // The whole shape goes under the facets, so that no seam shows between them.
            let reach = angles.clone().map(|angle| angle.sin()).fold(0.0, f32::max);
            let [[a, b], [c, d]] = [edge(reach.asin()), edge(-reach.asin())];
            canvas.polygon(&[point, d, c - Vec2::X * 0.002, a, b], color);
            for angle in angles.filter(|angle| (angle + step / 2.0).cos() > 0.05) {
                let [a, b] = edge(angle);
                let [c, d] = edge(angle + step);
                let lit = 0.5 - 0.5 * (angle + step / 2.0).sin();
                canvas.polygon(&[b, a - Vec2::X * 0.002, c, d], mix(color, LIGHT, 0.75 * lit));
                canvas.polygon(&[b, d, point], mix(shadow, color, (1.3 * lit).min(1.0)));
            }
            if pickup.shine > 0.05 {
                star(canvas, vec2(-0.15, -0.2), 0.24 * pickup.shine, LIGHT);
            }
        });
    }
}
