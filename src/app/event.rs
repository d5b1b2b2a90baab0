//! All that reaches the game from outside. A frame is a list of these, so a test needs no window to make one.

use blinkstep::controls::PadEvent;
use macroquad::input::{KeyCode, MouseButton, TouchPhase};
use macroquad::math::Vec2;

use crate::platform::Arrival;

/// Places are in logical pixels from the window's top left.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A held key repeats as further downs.
    Key {
        key: KeyCode,
        down: bool,
    },
    Char(char),
    Pointer(Vec2),
    Button {
        button: MouseButton,
        down: bool,
    },
    /// In notches; positive is up or left.
    Wheel(Vec2),
    Touch {
        finger: u64,
        phase: TouchPhase,
        at: Vec2,
    },
    Pad(PadEvent),
    Focus(bool),
    Arrival(Arrival),
}

/// The name under which a key is bound and saved.
pub fn key_name(key: KeyCode) -> String {
    format!("{key:?}")
}
