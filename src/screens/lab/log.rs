//! The log of inputs, transitions and presses that did nothing, under the inputs that are held.

use blinkstep::controls;
use blinkstep::lab::Topic;
use blinkstep::sim::Input;
use macroquad::math::Rect;

use super::commands::Action;
use super::model::Model;
use super::widgets::*;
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
    let words =
        controls::Action::all().zip(Input::LETTERS).filter(|(_, (_, letter))| letters.contains(*letter));
    let words: Vec<&str> = words.map(|(action, _)| action.label()).collect();
    if words.is_empty() { "nothing held".into() } else { format!("holding {}", words.join(" + ")) }
}

#[derive(Default)]
pub struct Log {
    /// In lines from the newest.
    scroll: f32,
}

impl Log {
    /// Gives the tick of the line that the pointer rests on.
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, model: &Model, actions: &mut Vec<Action>) -> Option<u32> {
        if !background(ui, rect) {
            return None;
        }
        let mut area = rect.inset(GAP + 2.0, 6.0);
        inputs(ui, area.cut_top_spaced(CHIP, TIGHT), model.held(), actions);
        let history = model.playhead().timeline.history()?;
        let pointer = ui.pointer();
        let rows = (area.h / LINE_HEIGHT) as usize;
        let hovered = area.contains(pointer.at) && ui.is_live();
        let furthest = history.entries.len().saturating_sub(rows) as f32;
        self.scroll = if hovered { (self.scroll + pointer.wheel * 3.0).clamp(0.0, furthest) } else { 0.0 };
        if history.entries.is_empty() {
            let text =
                "Inputs and changes of state are logged here, with the reason whenever a press does nothing.";
            ui.paragraph(&mut area.inset(0.0, GAP), text, SMALL.color(MUTED));
        }
        let mut pointed = None;
        for entry in history.entries.iter().skip((furthest - self.scroll) as usize).take(rows) {
            let mut row = area.cut_top(LINE_HEIGHT);
            if hovered && row.contains(pointer.at) {
                ui.canvas.block(row.inset(-TIGHT, 0.0), RAISED);
                pointed = Some(entry.tick);
            }
            let style = match entry.topic {
                Topic::Input => TINY.color(MUTED),
                Topic::State => TINY,
                Topic::Command => TINY.color(GOOD),
                Topic::Miss => TINY.color(BAD),
            };
            let width = TINY.width(&clock(model.playhead().tick())).max(40.0) + 2.0;
            ui.label(row.column(width), &clock(entry.tick), TINY.right().color(fade(MUTED, 0.85)));
            ui.label(row, &in_words(&entry.text), style);
        }
        actions.extend(pointed.filter(|_| pointer.pressed).map(Action::Seek));
        pointed
    }
}

/// They show what is held. A click holds one down for the ticks that are stepped.
fn inputs(ui: &mut Ui, mut row: Rect, held: Input, actions: &mut Vec<Action>) {
    for (input, label) in INPUTS.into_iter().rev() {
        if chip(ui, row.cut_right_spaced(TINY.bold().width(label) + 14.0, TIGHT), label, held.has(input)) {
            actions.push(Action::ToggleHeld(input));
        }
        ui.tooltip("Click to hold it for the ticks that you step");
    }
    ui.label(row, "LOG", CAPTION);
}
