//! What the feel lab knows about a run, as numbers and words: its past, its likely future, and the test course.

mod history;
mod misses;
mod predict;
mod test_course;
#[cfg(test)]
mod tests;
mod timeline;

use glam::{Vec2, vec2};

pub use history::{Entry, History, JumpArc, Sample, Topic};
pub use predict::{Curves, Flight, Move};
pub use test_course::{Station, TestCourse};
pub use timeline::{Marker, Moment, SeekResult, Timeline};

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
