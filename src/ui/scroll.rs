//! A column that may be taller than its window.

use std::hash::Hash;

use macroquad::math::Rect;

use super::look::*;
use super::{Cut, Ui};
use crate::draw::canvas::fade;

#[derive(Clone, Copy, Default)]
pub struct Scroll {
    offset: f32,
    /// The content's height in the last frame.
    height: f32,
    /// Left by a finger's fling.
    speed: f32,
}

impl Ui<'_> {
    /// `widgets` cuts what it needs from the top of a column that has no bottom. It scrolls by wheel, by dragging
    /// it or its bar, and by following the focus.
    pub fn scroll<T>(
        &mut self,
        rect: Rect,
        name: impl Hash,
        widgets: impl FnOnce(&mut Ui, &mut Rect) -> T,
    ) -> T {
        let id = self.id(&name);
        let pointer = self.pointer();
        let seconds = self.seconds();
        let mut scroll = self.state.scrolls.get(&id).copied().unwrap_or_default();
        let before = scroll;
        let range = (scroll.height - rect.h).max(0.0);
        let mut inside = rect;
        let bar = inside.cut_right(if range > 0.0 { GAP + TIGHT } else { 0.0 });
        let thumb_height = (rect.h * rect.h / scroll.height.max(1.0)).max(WIDE);
        if self.is_live() && range > 0.0 {
            let hovered = self.is_under_pointer(rect);
            let start = self.state.pressed_at;
            let state = &mut *self.state;
            let pulled = (pointer.at.y - start.y).abs() > GAP && !state.dragging;
            if pointer.down && (bar.contains(start) || (rect.contains(start) && pulled && pointer.touch)) {
                state.active = Some(id);
            }
            if state.active == Some(id) && bar.contains(start) {
                scroll.offset =
                    (pointer.at.y - rect.y - thumb_height / 2.0) / (rect.h - thumb_height).max(1.0) * range;
            } else if state.active == Some(id) {
                scroll.offset -= state.moved.y;
                scroll.speed = (scroll.speed - state.moved.y / seconds.max(0.008)) / 2.0;
            } else {
                let coasting = scroll.speed.abs() > 20.0 && !pointer.pressed;
                scroll.speed = if coasting { scroll.speed * (-5.0 * seconds).exp() } else { 0.0 };
                scroll.offset +=
                    scroll.speed * seconds - if hovered { pointer.wheel * 2.0 * ROW } else { 0.0 };
            }
        }
        scroll.offset = scroll.offset.clamp(0.0, range);

        let top = (rect.y - scroll.offset).round();
        let first = self.state.items.len();
        let mut column = Rect { y: top, h: 1e6, ..inside };
        let result = self.scoped(name, |ui| ui.clipped(rect, |ui| widgets(ui, &mut column)));
        scroll.height = column.y - top - GAP;
        let wanted = self.state.revealed.or(self.state.focus.filter(|_| self.state.reveal));
        if let Some(item) = self.state.items[first..].iter().find(|item| Some(item.id) == wanted) {
            let margin = ROW.min((rect.h - item.rect.h).max(0.0) / 2.0);
            scroll.offset += (item.rect.bottom() + margin - rect.bottom()).max(0.0);
            scroll.offset -= (rect.y + margin - item.rect.y).max(0.0);
        }
        if range > 0.0 {
            let y = rect.y + (rect.h - thumb_height) * (scroll.offset / range).clamp(0.0, 1.0);
            let track = Rect { x: bar.right() - TIGHT, w: TIGHT, ..bar };
            self.canvas.rounded_rect(track, TIGHT, fade(LINE, 0.35));
            self.canvas.rounded_rect(Rect { y, h: thumb_height, ..track }, TIGHT, fade(MUTED, 0.7));
        }
        self.state.covered.push(rect);
        self.state.animating |= scroll.offset != before.offset || (scroll.height - before.height).abs() > 0.5;
        self.state.scrolls.insert(id, scroll);
        result
    }
}
