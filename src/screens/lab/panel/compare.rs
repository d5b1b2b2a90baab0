//! The tab that sets the two tunings side by side.

use blinkstep::solve::measure::{Figure, Trials};
use macroquad::color::Color;
use macroquad::math::Rect;

use super::Memo;
use crate::draw::canvas::fade;
use crate::screens::lab::commands::{Action, COMMANDS};
use crate::screens::lab::tunings::{LETTERS, Tunings};
use crate::screens::lab::widgets::*;
use crate::ui::look::*;
use crate::ui::{Cut, Ui};

const LINE_HEIGHT: f32 = 22.0;

#[derive(Default)]
pub struct CompareTab {
    trials: Trials,
    /// Measuring takes a few milliseconds, so it waits for this tab and is then remembered.
    figures: [Memo<Vec<Figure>>; 2],
}

impl CompareTab {
    pub fn show(&mut self, ui: &mut Ui, mut area: Rect, tunings: &Tunings, actions: &mut Vec<Action>) {
        let playing = tunings.playing;
        let other = tunings.other_index();
        let label = format!("Run {} too, as a ghost on the same inputs", LETTERS[other]);
        actions.extend(
            ui.toggle(area.row(DENSE_ROW), &label, &mut { tunings.both }).then_some(Action::ToggleBoth),
        );
        ui.tooltip(&format!(
            "It rejoins you when you rest or respawn  ( {} )",
            COMMANDS.get(Action::ToggleBoth).keys
        ));
        let mut row = area.row(DENSE_ROW);
        actions
            .extend(COMMANDS.get(Action::Swap).show(ui, row.cut_left_spaced((row.w - TIGHT) / 2.0, TIGHT)));
        let copy = format!("Copy {} to {}", LETTERS[playing], LETTERS[other]);
        actions.extend(ui.button(row, &*copy).then_some(Action::CopyToOther));

        let indices = [playing.min(other), playing.max(other)];
        let slots = indices.map(|index| &tunings.slots()[index]);
        let letters = indices.map(|index| LETTERS[index]);
        let colors = indices.map(|index| if index == playing { INK } else { GHOST });
        let [first, second] = &mut self.figures;
        let a = first.get(&slots[0].tuning, || self.trials.measure(&slots[0].tuning));
        let b = second.get(&slots[1].tuning, || self.trials.measure(&slots[1].tuning));
        let differences = slots[0].tuning.changes_from(&slots[1].tuning);
        ui.scroll(area, "figures", |ui, column| {
            heading(ui, column, "MEASURED", letters, colors);
            for (a, b) in a.iter().zip(b) {
                let shown = [a, b].map(|it| {
                    it.value
                        .map_or("never".into(), |value| trimmed(value, if it.unit == "s" { 3 } else { 2 }))
                });
                line(ui, column, &a.name.replace('_', " "), a.unit, shown, colors);
            }
            heading(ui, column, &format!("{} DIFFERENCES", differences.len()), letters, colors);
            for id in differences.iter().map(|setting| setting.id()) {
                line(ui, column, id.name, "", slots.map(|slot| id.show(slot.tuning.get(id).value())), colors);
            }
            column.cut_top(GAP);
        });
    }
}

fn heading(ui: &mut Ui, column: &mut Rect, title: &str, letters: [&str; 2], colors: [Color; 2]) {
    let mut row = column.cut_top(DENSE_ROW);
    ui.canvas.block(Rect { y: row.bottom() - 2.0, h: 1.0, ..row }, LINE);
    for index in [1, 0] {
        ui.label(row.cut_right(66.0), letters[index], SMALL.bold().right().color(colors[index]));
    }
    ui.label(row, title, CAPTION);
}

/// Values that agree are dimmed, so that the differences stand out.
fn line(ui: &mut Ui, column: &mut Rect, name: &str, unit: &str, values: [String; 2], colors: [Color; 2]) {
    let mut row = column.cut_top(LINE_HEIGHT);
    let same = values[0] == values[1];
    if !ui.shows(row) {
        return;
    }
    ui.canvas.block(Rect { y: row.bottom() - 1.0, h: 1.0, ..row }, fade(LINE, 0.25));
    for index in [1, 0] {
        let style = if same { SMALL.color(MUTED) } else { SMALL.bold().color(colors[index]) };
        ui.label(row.cut_right(66.0), &values[index], style.right());
    }
    ui.label(row.column(SMALL.width(name)), name, SMALL);
    ui.label(row, unit, TINY.color(MUTED));
}
