//! Everything on screen, as shapes on one canvas.

pub mod canvas;
