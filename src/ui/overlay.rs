//! What lies over the other widgets: modal layers, questions and tooltips.

use std::panic::Location;

use macroquad::math::{Rect, vec2};

use super::frame::{Place, hash};
use super::look::*;
use super::{Button, Cut, Ui};
use crate::draw::canvas::{Canvas, fade};

impl Canvas {
    /// The ground of a panel.
    pub fn card(&mut self, rect: Rect) {
        self.rounded_rect(rect, RADIUS * 1.5, PANEL);
        self.frame(rect, RADIUS * 1.5, 1.0, fade(LINE, 0.8));
    }
}

impl Ui<'_> {
    /// A panel in the middle that alone can be used while it is made. Make it after the widgets that it covers.
    #[track_caller]
    pub fn modal<T>(&mut self, width: f32, height: f32, widgets: impl FnOnce(&mut Ui, Rect) -> T) -> T {
        self.state.layers_made += 1;
        let screen = self.screen();
        let scope = hash((self.place.scope, Location::caller()));
        let place = Place { clip: screen, layer: self.state.layers_made, enabled: true, scope };
        self.within(place, 1.0, |ui| {
            ui.canvas.block(screen, fade(NIGHT, 0.7));
            let inside = ui.panel(screen.inset(GAP, GAP).centered(width, height));
            widgets(ui, inside.inset(GAP, GAP))
        })
    }

    /// Call it on every frame until it gives an answer. The last answer is the harmless one: it has
    /// the focus at first, and Back gives it.
    #[track_caller]
    pub fn question<T: Copy>(&mut self, title: &str, text: &str, answers: &[(T, &str)]) -> Option<T> {
        let needed = answers.iter().map(|(_, label)| Button::new(label).width(ROW) + GAP).fold(0.0, f32::max);
        let width = (needed * answers.len() as f32 + 2.0 * WIDE).max(500.0).min(self.screen().w - PAD);
        let body = BODY.color(MUTED);
        let words = HEADING.height(title, width - 2.0 * WIDE) + body.height(text, width - 2.0 * WIDE - 1.0);
        self.modal(width, words + ROW + 4.0 * WIDE - GAP, |ui, mut area| {
            let buttons = area.cut_bottom(ROW + TIGHT);
            ui.paragraph(&mut area, title, HEADING);
            ui.paragraph(&mut area, text, body);
            let mut given = answers.last().filter(|_| ui.back()).map(|&(answer, _)| answer);
            for (place, &(answer, label)) in buttons.columns(answers.len(), GAP).zip(answers) {
                given = ui.button(place, label).then_some(answer).or(given);
            }
            ui.prefer_last();
            given
        })
    }

    /// A question with two answers, which gives whether the first was chosen.
    #[track_caller]
    pub fn confirm(&mut self, title: &str, text: &str, yes: &str, no: &str) -> Option<bool> {
        self.question(title, text, &[(true, yes), (false, no)])
    }

    /// Explains the control just made, once the pointer or the focus has rested on it.
    pub fn tooltip(&mut self, text: &str) {
        if let Some(rect) = self.attended().filter(|_| !text.is_empty() && !self.pointer().touch) {
            self.state.tip = Some((rect, text.into()));
        }
    }

    /// The place of the control just made, if it is the one that is highlighted.
    pub fn attended(&self) -> Option<Rect> {
        let item = self.state.items.last().filter(|item| item.usable)?;
        let pointing = self.state.pointing && !self.pointer().touch;
        let attended =
            if pointing { self.is_under_pointer(item.rect) } else { self.state.has_focus(item.id) };
        attended.then_some(item.rect)
    }

    pub(super) fn draw_tooltip(&mut self) {
        const DELAY: f32 = 0.45;
        let Some((owner, text)) = self.state.tip.take().filter(|_| !self.pointer().down) else { return };
        let shown = (self.state.idle_seconds - DELAY) / 0.1;
        let screen = self.screen().inset(TIGHT, TIGHT);
        self.state.animating |= shown < 1.0;
        let width = SMALL.wrap(&text, 300.0).map(|line| SMALL.width(line)).fold(0.0, f32::max);
        let size = vec2(width + 1.0, SMALL.height(&text, 300.0)) + vec2(2.5 * GAP, 1.5 * GAP);
        let below = owner.bottom() + TIGHT;
        let y = if below + size.y < screen.bottom() { below } else { owner.y - TIGHT - size.y };
        let x = (owner.center().x - size.x / 2.0).min(screen.right() - size.x).max(screen.x);
        let rect = Rect::new(x, y, size.x, size.y);
        if shown > 0.0 {
            self.canvas.faded(shown, |canvas| {
                canvas.rounded_rect(rect, RADIUS - 2.0, INK);
                canvas.paragraph(&text, rect.inset(1.25 * GAP, 0.75 * GAP), SMALL.color(NIGHT));
            });
        }
    }
}
