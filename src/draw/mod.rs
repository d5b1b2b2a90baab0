//! Everything on screen, as shapes on one canvas.

pub mod canvas;
pub mod creatures;
pub mod figure;
pub mod particles;
pub mod pickups;
