//! Everything on screen, as shapes on one canvas.

pub mod canvas;
pub mod creatures;
pub mod figure;
pub mod particles;
pub mod pickups;
pub mod review;
pub mod scene;
pub mod view;

mod backdrop;
mod interior;
mod light;
mod overview;
mod parting;
mod plants;
mod terrain;
#[cfg(test)]
mod tests;
mod tiles;
mod world;
