//! Where the parts of a game's screen go.

use macroquad::math::Rect;

use crate::ui::Cut;
use crate::ui::look::*;

pub struct Layout {
    /// The top bar has the way back and the title on its left, and buttons on its right.
    pub title: Rect,
    pub buttons: Rect,
    pub tabs: Rect,
    /// All that the chosen tab may use. The next three are its parts on the tab of rooms.
    pub page: Rect,
    pub list: Rect,
    pub room: Rect,
    pub curve: Rect,
    /// A small window has no such strip, and gives exporting a tab.
    pub export: Option<Rect>,
}

impl Layout {
    pub fn new(window: Rect) -> Self {
        let is_large = window.w >= 1100.0 && window.h >= 640.0;
        let margin = if is_large { WIDE } else { GAP };
        let mut page = window.inset(margin, margin).centered(1232.0, 1200.0);
        let is_upright = page.h > page.w;
        let mut title = page.row(ROW + TIGHT);
        let buttons = title.cut_right_spaced(if is_large { 240.0 } else { 196.0 }, GAP);
        let tabs =
            if is_upright { page.row(ROW) } else { title.cut_right_spaced(280.0, GAP).inset(0.0, 2.0) };
        let export = is_large.then(|| page.row_from_bottom(ROW + 2.0 * PAD));
        let mut rest = page;
        let list = if is_upright { rest.row(rest.h * 0.46) } else { rest.column((rest.w * 0.4).min(400.0)) };
        let curve = rest.row_from_bottom((rest.h * 0.3).clamp(96.0, 170.0));
        Self { title, buttons, tabs, page, list, room: rest, curve, export }
    }
}
