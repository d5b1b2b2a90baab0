//! Everything in Blinkstep that runs without a window.

pub mod anim;
pub mod assets;
pub mod controls;
pub mod lab;
pub mod level;
pub mod order;
pub mod random;
pub mod replay;
pub mod runner;
pub mod save;
pub mod sim;
pub mod solve;
pub mod sound;
pub mod text;
pub mod theme;
pub mod tuning;
