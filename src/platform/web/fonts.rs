//! The system's fonts, which the browser finds, shapes and draws.

use macroquad::math::{Vec2, vec2};

use super::plugin::{self, Text, reply_bytes};
use crate::platform::Picture;

pub struct SystemGlyph {
    pub advance: f32,
    grapheme: String,
    bold: bool,
}

impl SystemGlyph {
    /// A browser has a placeholder of its own for what no font has, so this always finds something.
    pub fn find(grapheme: &str, bold: bool) -> Option<Self> {
        let advance = plugin::glyph_advance(Text::of(grapheme), bold);
        Some(Self { advance, grapheme: grapheme.into(), bold })
    }

    pub fn picture(&self, size: Vec2, shift: f32) -> Picture {
        let mut place = [0.0; 3];
        plugin::glyph_draw(Text::of(&self.grapheme), self.bold, size.x, size.y, shift, &mut place);
        let [left, top, width] = place;
        Picture { offset: vec2(left, top), width: width as usize, texels: reply_bytes() }
    }
}
