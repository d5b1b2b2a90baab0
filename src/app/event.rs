//! A frame is a list of events, so a test needs no window to make one.

use macroquad::input::KeyCode;

pub use crate::platform::Event;

/// The name under which a key is bound and saved.
pub fn key_name(key: KeyCode) -> String {
    format!("{key:?}")
}
