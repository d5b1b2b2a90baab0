//! What only Linux needs.

mod layout;
mod pads;

use macroquad::math::{Vec2, vec2};
use macroquad::miniquad::window;
use x11rb::connection::Connection;

use super::is_wayland;
pub use pads::Gamepads;

/// X11 counts a window's size in device pixels, so it opens too small on a dense screen.
pub fn adjust_window() {
    if !is_wayland()
        && window::dpi_scale() > 1.0
        && let Some(screen) = screen_size()
    {
        super::scale_window(screen);
    }
}

fn screen_size() -> Option<Vec2> {
    let (connection, number) = x11rb::connect(None).ok()?;
    let screen = connection.setup().roots.get(number)?;
    Some(vec2(screen.width_in_pixels.into(), screen.height_in_pixels.into()))
}
