//! The simulation's places, in tiles as floating-point numbers.

use glam::{Vec2, vec2};

use crate::level::{Cell, Grid, Tile};
use crate::sim::fixed::to_f32;
use crate::sim::{Fx, Player};

pub(super) fn point((x, y): (Fx, Fx)) -> Vec2 {
    vec2(to_f32(x), to_f32(y))
}

/// The centre of a tile.
pub fn middle(cell: Cell) -> Vec2 {
    vec2(cell.x as f32, cell.y as f32) + 0.5
}

pub(super) fn cell(at: Vec2) -> Cell {
    Cell::new(at.x.floor() as i32, at.y.floor() as i32)
}

pub(super) fn center(player: &Player) -> Vec2 {
    point(player.body().centre())
}

/// The way gravity pulls.
pub(super) fn down(player: &Player) -> Vec2 {
    vec2(0.0, player.gravity.into())
}

/// The direction of the present or last dash.
pub(super) fn aim(player: &Player) -> Vec2 {
    vec2(player.aim.0.into(), player.aim.1.into()).normalize_or_zero()
}

pub(super) fn feet(player: &Player) -> Vec2 {
    center(player) + down(player) * to_f32(player.height()) / 2.0
}

/// The height of the floor in the tile that holds `at`, if it has one when gravity pulls `down`.
fn surface(grid: &Grid, at: Vec2, down: i8) -> Option<f32> {
    let tile = grid.at(cell(at));
    let centre = middle(cell(at));
    match tile.rise(down.into()) * down {
        0 => tile.is_fixed().then_some(centre.y - 0.5 * f32::from(down)),
        slope => Some(centre.y - f32::from(slope) * (at.x - centre.x)),
    }
}

pub(super) fn is_in_ground(grid: &Grid, at: Vec2) -> bool {
    surface(grid, at, 1).is_some_and(|top| at.y >= top)
        || surface(grid, at, -1).is_some_and(|bottom| at.y <= bottom)
}

/// How far the tiles straight under the feet would let the player fall, up to `most`.
pub(super) fn drop(grid: &Grid, player: &Player, most: f32) -> f32 {
    let feet = feet(player);
    let down = down(player);
    let below = (0..=most as i32).map(|tiles| cell(feet + down * (tiles as f32 + 0.01)));
    let mut floors = below.filter(|&cell| grid.at(cell).is_solid() || grid.at(cell) == Tile::OneWay);
    floors.next().map_or(most, |floor| ((middle(floor) - feet).dot(down) - 0.5).max(0.0))
}

/// A box rests on a slope by its corner. This is the gap that leaves under the middle of its base, `feet`.
pub(super) fn gap_under(grid: &Grid, feet: Vec2, down: i8) -> f32 {
    const MOST: f32 = 0.39;
    let sign = f32::from(down);
    let top = [0.01, MOST].into_iter().find_map(|depth| surface(grid, feet + Vec2::Y * depth * sign, down));
    top.map(|top| (top - feet.y) * sign).filter(|gap| (0.0..=MOST).contains(gap)).unwrap_or(0.0)
}
