//! What lies over the other widgets: modal layers, questions, tooltips and notices.

use macroquad::math::{Rect, vec2};

use super::frame::Place;
use super::look::*;
use super::{Button, Cut, Icon, Ui};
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
    pub fn modal<T>(&mut self, width: f32, height: f32, widgets: impl FnOnce(&mut Ui, Rect) -> T) -> T {
        self.state.layers.1 += 1;
        let screen = self.screen();
        let mut place: Place = self.place;
        (place.clip, place.layer, place.enabled) = (screen, self.state.layers.1, true);
        self.within(place, 1.0, |ui| {
            ui.canvas.block(screen, fade(NIGHT, 0.7));
            let inside = ui.panel(screen.inset(GAP, GAP).centered(width, height));
            widgets(ui, inside.inset(GAP, GAP))
        })
    }

    /// Call it on every frame until it gives the index of an answer. The last answer is the harmless one: it has
    /// the focus at first, and Back gives it.
    pub fn question(&mut self, title: &str, text: &str, answers: &[&str]) -> Option<usize> {
        let needed = answers.iter().map(|answer| Button::new(answer).width(ROW) + GAP).fold(0.0, f32::max);
        let width = (needed * answers.len() as f32 + 2.0 * WIDE).max(500.0).min(self.screen().w - PAD);
        let body = BODY.color(MUTED);
        let words = HEADING.height(title, width - 2.0 * WIDE) + body.height(text, width - 2.0 * WIDE - 1.0);
        self.modal(width, words + ROW + 4.0 * WIDE - GAP, |ui, mut area| {
            let buttons = area.cut_bottom(ROW + TIGHT);
            ui.paragraph(&mut area, title, HEADING);
            ui.paragraph(&mut area, text, body);
            let mut given = ui.back().then(|| answers.len().saturating_sub(1));
            for (index, (place, answer)) in buttons.columns(answers.len(), GAP).zip(answers).enumerate() {
                given = ui.button(place, *answer).then_some(index).or(given);
            }
            ui.prefer_last();
            given
        })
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
        let (shown, screen) = ((self.state.rested - DELAY) / 0.1, self.screen().inset(TIGHT, TIGHT));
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Bad,
}

/// Short messages at the top of the window, which go by themselves.
#[derive(Default)]
pub struct Notices {
    showing: Vec<Notice>,
    /// The height of a bar that they must not cover in this frame.
    bar: f32,
}

struct Notice {
    text: String,
    tone: Tone,
    age: f32,
}

impl Notice {
    fn seconds_left(&self) -> f32 {
        (2.0 + self.text.len() as f32 * 0.06).min(14.0) - self.age
    }
}

impl Notices {
    const MOST: usize = 3;

    /// A message that is already showing starts its time again.
    pub fn push(&mut self, tone: Tone, text: impl Into<String>) {
        let text = text.into();
        match self.showing.iter_mut().find(|notice| notice.text == text) {
            Some(notice) => notice.age = notice.age.min(0.2),
            None => self.showing.push(Notice { text, tone, age: 0.0 }),
        }
        self.showing.drain(..self.showing.len().saturating_sub(Self::MOST));
    }

    /// For this frame, leaves the top `height` of the window clear.
    pub fn keep_below(&mut self, height: f32) {
        self.bar = height;
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.showing.iter().map(|notice| &*notice.text)
    }

    /// Ages and draws them.
    pub fn show(&mut self, ui: &mut Ui) {
        let mut area = ui.screen().inset(PAD, PAD);
        area.cut_top(std::mem::take(&mut self.bar));
        for notice in &mut self.showing {
            notice.age += ui.seconds();
            let room = area.w.min(640.0) - ROW - 2.0 * PAD;
            let width = BODY.wrap(&notice.text, room).map(|line| BODY.width(line)).fold(0.0, f32::max) + 1.0;
            let row = area.row(BODY.height(&notice.text, width) + WIDE);
            let (icon, color) = match notice.tone {
                Tone::Plain => (Icon::Info, ACCENT),
                Tone::Good => (Icon::Check, GOOD),
                Tone::Bad => (Icon::Warning, BAD),
            };
            ui.canvas.faded((notice.age * 8.0).min(notice.seconds_left() * 3.0), |canvas| {
                let rect = row.centered(width + ROW + 1.5 * PAD, row.h);
                canvas.card(rect);
                let mut inside = rect.inset(0.75 * PAD, WIDE / 2.0);
                canvas.icon(icon, inside.cut_left(ROW - TIGHT).center() - vec2(TIGHT, 0.0), 20.0, color);
                canvas.paragraph(&notice.text, Rect { w: width, ..inside }, BODY);
            });
        }
        self.showing.retain(|notice| notice.seconds_left() > 0.0);
        ui.state.animating |= !self.showing.is_empty();
    }
}
