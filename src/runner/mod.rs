//! The endless runner: a course that a seed assembles from the chunks in `assets/runner/`.

mod chunk;
mod generator;
pub mod proof;

pub use chunk::{Chunk, Chunks, FLOOR, HEIGHT, JOIN, flat};
pub use generator::{Border, Generator, Score, short_seed, steady, tuning};
