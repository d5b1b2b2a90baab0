//! A frame is a list of events, so a test needs no window to make one.

use macroquad::input::KeyCode;
use macroquad::math::Vec2;

pub use crate::platform::Event;

/// What happened since the last frame.
pub struct Frame {
    /// By the wall clock.
    pub seconds: f64,
    /// The window's size in logical pixels, each `dpi` device pixels wide.
    pub size: Vec2,
    pub dpi: f32,
    pub events: Vec<Event>,
    /// Another frame will replace this one before it is shown, so it need not be drawn.
    pub unseen: bool,
}

/// The name under which a key is bound and saved.
pub fn key_name(key: KeyCode) -> String {
    format!("{key:?}")
}
