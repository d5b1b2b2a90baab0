//! Where each part of the editor goes.

use macroquad::math::Rect;

use super::palette;
use crate::ui::Cut;

const DETAILS_WIDTH: f32 = 300.0;

/// In the widgets' layout units.
pub struct Layout {
    /// There is no room for words on buttons, nor for the tools beside them.
    pub narrow: bool,
    pub top: Rect,
    pub palette: Rect,
    pub details: Rect,
    pub bottom: Rect,
    pub map: Rect,
    pub messages: Rect,
}

impl Layout {
    pub fn new(mut area: Rect, with_details: bool) -> Self {
        let narrow = area.w < 1190.0;
        let top = area.cut_top(if narrow { 96.0 } else { 52.0 });
        let under_top = area;
        let columns = match area.w {
            ..900.0 => 1,
            _ if narrow => 2,
            _ => 4,
        };
        let palette = area.cut_left(palette::width(columns));
        let bottom = area.cut_bottom(44.0);
        let details = match with_details {
            false => area.cut_right(0.0),
            true if area.w < 2.0 * DETAILS_WIDTH && area.h > area.w => {
                area.cut_bottom((area.h / 2.0).round())
            }
            true => area.cut_right(DETAILS_WIDTH),
        };
        let messages = if area.w >= DETAILS_WIDTH { area } else { under_top };
        Self { narrow, top, palette, details, bottom, map: area, messages }
    }
}
