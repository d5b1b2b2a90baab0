//! Where each part of the lab goes. The room has a rectangle of its own, so nothing ever lies over the player.

use macroquad::math::Rect;

use super::view::{Layer, ViewSettings};
use crate::ui::Cut;

const PANEL_WIDTH: f32 = 340.0;
const DOCK_HEIGHT: f32 = 212.0;
const TRANSPORT_HEIGHT: f32 = 44.0;
const LOG_WIDTH: f32 = 356.0;

/// In the widgets' layout units. A part that is hidden, or has no room, is empty.
pub struct Layout {
    pub scene: Rect,
    pub transport: Rect,
    pub graphs: Rect,
    pub log: Rect,
    pub panel: Rect,
}

impl Layout {
    pub fn new(mut area: Rect, view: ViewSettings) -> Self {
        let panel = match view.panel {
            false => Rect::default(),
            true if area.h > area.w => area.cut_bottom((area.h * 0.55).round()),
            true => area.cut_right(PANEL_WIDTH),
        };
        let docked = view.shows(Layer::Graphs) && area.h >= 2.6 * DOCK_HEIGHT;
        let mut graphs = area.cut_bottom(if docked { DOCK_HEIGHT } else { 0.0 });
        let log = graphs.cut_right(if graphs.w >= 2.0 * LOG_WIDTH { LOG_WIDTH } else { 0.0 });
        let transport = area.cut_bottom(TRANSPORT_HEIGHT);
        Self { scene: area, transport, graphs, log, panel }
    }
}
