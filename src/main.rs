//! The `blinkstep` binary.

mod app;
mod draw;
mod platform;
mod ui;

fn main() {}
