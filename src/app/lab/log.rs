//! The log of inputs, transitions and presses that did nothing, under the inputs that are held.

use blinkstep::controls::Action;
use blinkstep::lab::Topic;
use blinkstep::sim::Input;
use macroquad::math::Rect;

use super::Lab;
use super::deck::Mode;
use super::parts::*;
use crate::app::Context;
use crate::draw::canvas::fade;
use crate::ui::look::*;
use crate::ui::{Cut, Ui};

const LINE_HEIGHT: f32 = 17.0;
const INPUTS: [(Input, &str); 7] = [
    (Input::LEFT, "←"),
    (Input::RIGHT, "→"),
    (Input::UP, "↑"),
    (Input::DOWN, "↓"),
    (Input::JUMP, "Jump"),
    (Input::DASH, "Dash"),
    (Input::GRAB, "Grab"),
];

/// With arrows drawn, and a replay's letters for inputs spelt out.
fn in_words(line: &str) -> String {
    let Some(letters) = line.strip_prefix("input ") else { return line.replace("->", "→") };
    let words = Action::all().zip(Input::LETTERS).filter(|(_, (_, letter))| letters.contains(*letter));
    let words: Vec<&str> = words.map(|(action, _)| action.label()).collect();
    if words.is_empty() { "nothing held".into() } else { format!("holding {}", words.join(" + ")) }
}

impl Lab {
    pub(super) fn log(&mut self, ui: &mut Ui, cx: &mut Context, rect: Rect) {
        if !plate(ui, rect) {
            return;
        }
        let mut area = rect.inset(GAP + 2.0, 6.0);
        self.inputs(ui, area.cut_top(CHIP));
        area.cut_top(TIGHT);
        let Some(history) = self.deck.timeline.history() else { return };
        let (pointer, rows) = (ui.pointer(), (area.h / LINE_HEIGHT) as usize);
        let hovered = area.contains(pointer.at) && self.dialog.is_none();
        let furthest = history.entries.len().saturating_sub(rows) as f32;
        self.log_scroll =
            if hovered { (self.log_scroll + pointer.wheel * 3.0).clamp(0.0, furthest) } else { 0.0 };
        if history.entries.is_empty() {
            let text =
                "Inputs and changes of state are logged here, with the reason whenever a press does nothing.";
            ui.paragraph(&mut area.inset(0.0, GAP), text, SMALL.color(MUTED));
        }
        let mut chosen = None;
        for entry in history.entries.iter().skip((furthest - self.log_scroll) as usize).take(rows) {
            let mut row = area.cut_top(LINE_HEIGHT);
            if hovered && row.contains(pointer.at) {
                ui.canvas.block(row.inset(-TIGHT, 0.0), RAISED);
                self.pointed = Some(entry.tick);
                chosen = pointer.pressed.then_some(entry.tick);
            }
            let style = match entry.topic {
                Topic::Input => TINY.color(MUTED),
                Topic::State => TINY,
                Topic::Command => TINY.color(GOOD),
                Topic::Miss => TINY.color(BAD),
            };
            let width = TINY.width(&clock(self.deck.tick())).max(40.0) + 2.0;
            ui.label(row.column(width), &clock(entry.tick), TINY.right().color(fade(MUTED, 0.85)));
            ui.label(row, &in_words(&entry.text), style);
        }
        if let Some(tick) = chosen {
            self.deck.seek(cx, tick);
            self.deck.paused = true;
        }
    }

    /// They show what is held. A click holds one down for the ticks that are stepped.
    fn inputs(&mut self, ui: &mut Ui, mut row: Rect) {
        let held = match self.deck.mode {
            Mode::Live | Mode::Rewound if self.deck.paused => self.held | self.latched,
            _ => self.deck.game().state.player.held,
        };
        for (input, label) in INPUTS.into_iter().rev() {
            if chip(ui, row.cut_right(TINY.bold().width(label) + 14.0), label, held.has(input)) {
                self.latched = self.latched ^ input;
                self.deck.paused = true;
            }
            ui.tooltip("Click to hold it for the ticks that you step");
            row.cut_right(TIGHT);
        }
        ui.label(row, "LOG", CAPTION);
    }
}
