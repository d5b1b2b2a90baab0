//! The tab that sets the two tunings side by side.

use blinkstep::solve::measure::Figure;
use macroquad::color::Color;
use macroquad::math::Rect;

use super::curves;
use crate::app::lab::desk::LETTERS;
use crate::app::lab::parts::*;
use crate::app::lab::{Act, Lab};
use crate::draw::canvas::fade;
use crate::ui::look::*;
use crate::ui::{Cut, Ui};

const LINE_HEIGHT: f32 = 22.0;

impl Lab {
    pub(super) fn compare_tab(&mut self, ui: &mut Ui, mut area: Rect) {
        let (playing, other) = (self.desk.playing, 1 - self.desk.playing);
        if area.h > 520.0 {
            self.panel.curves(ui, area.row(curves::HEIGHT), true);
        }
        ui.toggle(
            area.row(DENSE_ROW),
            &format!("Run {} too, as a ghost on the same inputs", LETTERS[other]),
            &mut self.desk.both,
        );
        ui.tooltip(&format!("It rejoins you when you rest or respawn  ( {} )", Act::Both.shortcut().cap));
        let mut buttons = area.row(DENSE_ROW).columns(2, TIGHT);
        self.acts.extend(ui.button(buttons.next().unwrap_or_default(), "Swap").then_some(Act::Swap));
        ui.tooltip(&Act::Swap.tooltip());
        if ui.button(
            buttons.next().unwrap_or_default(),
            &*format!("Copy {} to {}", LETTERS[playing], LETTERS[other]),
        ) {
            self.desk.put(other, self.desk.slot().clone());
        }

        // Measuring takes a few milliseconds, so it waits for this tab and is then remembered.
        let (trials, slots) = (&self.panel.trials, &self.desk.slots);
        let mut memos = self.panel.figures.iter_mut().zip(slots);
        let mut figures = || {
            memos
                .next()
                .map_or(&[][..], |(memo, slot)| memo.get(&slot.tuning, || trials.measure(&slot.tuning)))
        };
        let (a, b): (&[Figure], &[Figure]) = (figures(), figures());
        let colors = if playing == 0 { [INK, GHOST] } else { [GHOST, INK] };
        let differences = slots[0].tuning.changes_from(&slots[1].tuning);
        ui.scroll(area, "figures", |ui, column| {
            heading(ui, column, "MEASURED", colors);
            for (a, b) in a.iter().zip(b) {
                let shown = [a, b].map(|it| {
                    it.value
                        .map_or("never".into(), |value| trimmed(value, if it.unit == "s" { 3 } else { 2 }))
                });
                line(ui, column, &a.name.replace('_', " "), a.unit, shown, colors);
            }
            heading(ui, column, &format!("{} DIFFERENCES", differences.len()), colors);
            for id in differences.iter().map(|setting| setting.id()) {
                line(
                    ui,
                    column,
                    id.name,
                    "",
                    slots.each_ref().map(|slot| id.show(slot.tuning.get(id).value())),
                    colors,
                );
            }
            column.cut_top(GAP);
        });
    }
}

fn heading(ui: &mut Ui, column: &mut Rect, title: &str, colors: [Color; 2]) {
    let mut row = column.cut_top(DENSE_ROW);
    ui.canvas.block(Rect { y: row.bottom() - 2.0, h: 1.0, ..row }, LINE);
    for index in [1, 0] {
        ui.label(row.cut_right(66.0), LETTERS[index], SMALL.bold().right().color(colors[index]));
    }
    ui.label(row, title, CAPTION);
}

/// Values that agree are dimmed, so that the differences stand out.
fn line(ui: &mut Ui, column: &mut Rect, name: &str, unit: &str, values: [String; 2], colors: [Color; 2]) {
    let (mut row, same) = (column.cut_top(LINE_HEIGHT), values[0] == values[1]);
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
