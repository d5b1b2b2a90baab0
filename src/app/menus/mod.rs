//! The game round the rooms: title, room select, pause, results, ending and options.

mod demo;
mod ending;
mod journey;
mod options;
pub mod parts;
mod pause;
mod rebind;
mod results;
mod rooms;
#[cfg(test)]
mod tests;
mod title;
mod transfer;

pub use options::Options;
pub use pause::Pause;
pub use results::Results;
pub use title::Title;
