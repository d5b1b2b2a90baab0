//! The tabs that choose where to be and what to see.

use blinkstep::sim::Command;
use macroquad::math::Rect;

use crate::app::Context;
use crate::app::lab::desk::Layer;
use crate::app::lab::graphs::SPANS;
use crate::app::lab::parts::*;
use crate::app::lab::scene::ZOOMS;
use crate::app::lab::{Act, Lab};
use crate::ui::look::*;
use crate::ui::{Button, Cut, Icon, Slider, Ui};

impl Lab {
    pub(super) fn course_tab(&mut self, ui: &mut Ui, cx: &mut Context, mut area: Rect) {
        if self.room.is_some() && ui.button(area.row(ROW), Button::new("Back to the room").icon(Icon::Left)) {
            return self.visit(cx);
        }
        let Some((course, here)) = self.station() else {
            let text = "The test course has a station for each move and tile, with rulers. Your tuning comes along, and this room waits as it is.";
            ui.paragraph(&mut area, text, SMALL.color(MUTED));
            if ui.button(area.row(ROW), Button::new("Go to the test course").icon(Icon::Flask).primary()) {
                self.visit(cx);
            }
            return;
        };
        let keys = [Act::PreviousStation, Act::NextStation].map(|act| act.shortcut().cap);
        let text = format!(
            "Pick a station, or step through them with {} and {}. The Tune tab lists what matters at each.",
            keys[0], keys[1]
        );
        ui.paragraph(&mut area, &text, SMALL.color(MUTED));
        ui.scroll(area, "stations", |ui, column| {
            let rows = course.stations.len().div_ceil(2);
            let mut halves: Vec<Rect> = column.row(rows as f32 * 34.0).columns(2, TIGHT).collect();
            for (index, station) in course.stations.iter().enumerate() {
                let mut place = halves[index / rows].cut_top(34.0).inset(0.0, 2.0);
                ui.label(place.cut_left(18.0), &(index + 1).to_string(), TINY.color(MUTED));
                if ui.button(place, Button::new(station.name).selected(index == here)) {
                    self.deck.command(cx, Command::Start(station.cell));
                }
            }
        });
    }

    pub(super) fn view_tab(&mut self, ui: &mut Ui, area: Rect) {
        let desk = &mut self.desk;
        ui.scroll(area, "view", |ui, column| {
            for (layer, label, help) in Layer::ALL {
                if ui.toggle(column.cut_top(DENSE_ROW), label, &mut desk.shows(layer)) {
                    desk.toggle(layer);
                }
                let (style, width) = (TINY.color(MUTED), column.w - 2.0 * GAP - 2.0);
                ui.canvas.paragraph(help, column.row(style.height(help, width)).inset(GAP + 1.0, 0.0), style);
            }
            let mut zoom = (desk.zoom * 100.0).round();
            if ui.slider(
                column.cut_top(DENSE_ROW),
                "Zoom",
                &mut zoom,
                Slider::new(ZOOMS.0 * 100.0, ZOOMS.1 * 100.0, 10.0).unit("%"),
            ) {
                desk.zoom = zoom / 100.0;
            }
            ui.tooltip("At 100% the game's whole view shows, for tuning the camera");
            let mut span = (desk.span * 10.0).round() / 10.0;
            if ui.slider(
                column.row(DENSE_ROW),
                "Graphs span",
                &mut span,
                Slider::new(SPANS.0, SPANS.1, 0.5).unit(" s"),
            ) {
                desk.span = span;
            }
        });
    }
}
