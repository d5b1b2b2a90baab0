//! The one palette, spacing scale and set of text styles. Pink, orange, cyan and gold belong to the game.

use macroquad::color::Color;

use super::Style;

pub const INK: Color = Color::from_hex(0xf6f2ff);
pub const MUTED: Color = Color::from_hex(0xaaa5c6);
/// Text on a light fill, and the darkest ground.
pub const NIGHT: Color = Color::from_hex(0x110f20);
pub const PANEL: Color = Color { a: 0.96, ..Color::from_hex(0x1b1830) };
/// The face of a control.
pub const RAISED: Color = Color::from_hex(0x2e2a4d);
pub const LINE: Color = Color::from_hex(0x443f6b);
pub const ACCENT: Color = Color::from_hex(0xb3a1ff);
pub const GOOD: Color = Color::from_hex(0x86e3a4);
pub const BAD: Color = Color::from_hex(0xff8080);

/// Lengths are in units of which a 1280 × 720 window has as many.
pub const TIGHT: f32 = 4.0;
pub const GAP: f32 = 8.0;
pub const PAD: f32 = 16.0;
pub const WIDE: f32 = 24.0;
pub const RADIUS: f32 = 8.0;
/// The height of a control in a dense panel, in an ordinary one, and in a game menu. Its text grows with it.
pub const DENSE_ROW: f32 = 28.0;
pub const ROW: f32 = 36.0;
pub const MENU_ROW: f32 = 48.0;

pub const SMALL: Style = Style::new(13.0);
pub const BODY: Style = Style::new(15.0);
pub const LARGE: Style = Style::new(18.0);
pub const HEADING: Style = Style::new(26.0).bold().tracked(-0.01);
/// For the capitals over a group of controls.
pub const CAPTION: Style = Style::new(12.0).bold().tracked(0.08).color(MUTED);

/// The style that suits a control of this height.
pub fn style_for(height: f32) -> Style {
    match height {
        ..32.0 => SMALL,
        ..44.0 => BODY,
        _ => LARGE,
    }
}
