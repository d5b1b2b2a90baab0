//! Short messages over the screen, which go by themselves.

use macroquad::math::{Rect, vec2};

use super::look::*;
use super::{Cut, Icon, Input, Ui};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Bad,
}

/// A message with a capital.
pub fn sentence(message: &str) -> String {
    let (first, rest) = message.split_at(message.ceil_char_boundary(1));
    first.to_uppercase() + rest
}

#[derive(Default)]
pub struct Notices(Vec<Notice>);

struct Notice {
    text: String,
    tone: Tone,
    age: f32,
    /// Where it was last drawn, in logical pixels.
    place: Rect,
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
        match self.0.iter_mut().find(|notice| notice.text == text) {
            Some(notice) => notice.age = notice.age.min(0.2),
            None => self.0.push(Notice { text, tone, age: 0.0, place: Rect::default() }),
        }
        self.0.drain(..self.0.len().saturating_sub(Self::MOST));
    }

    /// Shows how a save or the like came out.
    pub fn report(&mut self, outcome: Result<String, String>) {
        match outcome {
            Ok(message) => self.push(Tone::Good, message),
            Err(error) => self.push(Tone::Bad, error),
        }
    }

    /// The value if there is one, and else the error is shown.
    pub fn or_report<T>(&mut self, outcome: Result<Option<T>, String>) -> Option<T> {
        outcome.unwrap_or_else(|error| {
            self.push(Tone::Bad, error);
            None
        })
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|notice| &*notice.text)
    }

    /// Ages them. A press on one dismisses it, and does not reach the control that it hides.
    pub fn update(&mut self, input: &mut Input) {
        let pointer = &mut input.pointer;
        if let Some(index) =
            self.0.iter().position(|notice| pointer.pressed && notice.place.contains(pointer.at))
        {
            self.0.remove(index);
            pointer.pressed = false;
        }
        self.0.iter_mut().for_each(|notice| notice.age += input.seconds);
        self.0.retain(|notice| notice.seconds_left() > 0.0);
    }

    /// They stack down from the top of `within`, or up from its bottom if it is a strip at the foot of the window.
    pub fn show(&mut self, ui: &mut Ui, within: Rect) {
        let upward = within.y > ui.screen().center().y && within.bottom() >= ui.screen().bottom();
        let mut area =
            if upward { Rect { y: 0.0, h: within.bottom(), ..within } } else { within }.inset(PAD, PAD);
        let scale = super::scale(ui.canvas.size());
        for notice in &mut self.0 {
            let room = area.w.min(640.0) - ROW - 2.0 * PAD;
            let width = BODY.wrap(&notice.text, room).map(|line| BODY.width(line)).fold(0.0, f32::max) + 1.0;
            let height = BODY.height(&notice.text, width) + WIDE;
            let row = if upward { area.row_from_bottom(height) } else { area.row(height) };
            let rect = row.centered(width + ROW + 1.5 * PAD, row.h);
            notice.place = super::scaled(rect, scale);
            let (icon, color) = match notice.tone {
                Tone::Plain => (Icon::Info, ACCENT),
                Tone::Good => (Icon::Check, GOOD),
                Tone::Bad => (Icon::Warning, BAD),
            };
            ui.canvas.faded((notice.age * 8.0).min(notice.seconds_left() * 3.0), |canvas| {
                canvas.card(rect);
                let mut inside = rect.inset(0.75 * PAD, WIDE / 2.0);
                canvas.icon(icon, inside.cut_left(ROW - TIGHT).center() - vec2(TIGHT, 0.0), 20.0, color);
                canvas.paragraph(&notice.text, Rect { w: width, ..inside }, BODY);
            });
        }
    }
}
