//! What the feel lab knows about a run, as numbers and words: its past, its likely future, and the test course.

mod course;
mod history;
mod misses;
mod predict;
#[cfg(test)]
mod tests;
mod timeline;

use glam::{Vec2, vec2};

pub use course::{Course, Station};
pub use history::{Entry, History, Leap, Sample, Topic};
pub use predict::{Curves, Flight, Move};
pub use timeline::{Landmark, Moment, Timeline, Trip};

use crate::sim::Player;
use crate::sim::fixed::to_f32;

/// The player's position, in tiles.
pub fn position(player: &Player) -> Vec2 {
    vec2(to_f32(player.x), to_f32(player.y))
}

/// In tiles a second.
pub fn velocity(player: &Player) -> Vec2 {
    let (x, y) = player.velocity();
    vec2(to_f32(x), to_f32(y))
}
