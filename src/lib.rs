//! Everything in Blinkstep that runs without a window.

pub mod anim;
pub mod assets;
pub mod campaign;
pub mod controls;
pub mod lab;
pub mod level;
pub mod lint;
pub mod random;
pub mod replay;
pub mod review;

pub mod runner;
pub mod save;
pub mod share;
pub mod sim;
pub mod solve;
pub mod sound;
pub mod text;
pub mod theme;
pub mod trace;
pub mod tuning;
pub mod units;
