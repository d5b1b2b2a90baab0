//! The simulation: deterministic, in fixed-point integers, with no idea of frames, pictures or sound.

mod bat;
mod by_block;
mod carry;
mod cell_map;
mod dash;
mod enemy;
mod event;
pub mod fixed;
mod fixtures;
mod game;
mod input;
mod jump;
mod mode;
mod phase;
mod pieces;
mod platform;
pub mod player;
mod probe;
mod props;
mod ride;
mod rules;
mod run;
mod solids;
mod stage;
mod state;
mod step;
mod surroundings;
mod touch;
mod travel;
mod walker;
mod walls;

pub use enemy::{Activity, Enemies, Enemy, Spawn};
pub use event::{Event, Events};
pub use fixed::{Fx, ONE, Rect};
pub use fixtures::Fixtures;
pub use game::{Command, Game};
pub use input::Input;
pub use mode::{Cause, Mode, Stance};
pub use pieces::{Change, Matters, TideFront, Turret, touch_box};
pub use platform::Platform;
pub use player::Player;
pub use props::{Mark, Props};
pub use rules::Rules;
pub use solids::Solids;
pub use stage::Stage;
pub use state::State;
pub use step::step;
pub use surroundings::Surroundings;

pub use crate::level::Cell;
pub use crate::units::TICK_RATE;

/// Goes up whenever the same level, tuning and inputs would give other hashes.
pub const PHYSICS_VERSION: u32 = 1;

/// A number of ticks in seconds.
pub fn seconds(ticks: u32) -> f64 {
    f64::from(ticks) / f64::from(TICK_RATE)
}
