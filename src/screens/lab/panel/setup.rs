//! The tabs that choose where to be and what to see.

use blinkstep::sim::Command;
use macroquad::math::Rect;

use crate::screens::lab::commands::{Action, COMMANDS};
use crate::screens::lab::model::Model;
use crate::screens::lab::view::{Layer, SPANS, ViewSettings, ZOOMS};
use crate::screens::lab::widgets::*;
use crate::ui::look::*;
use crate::ui::{Button, Cut, Icon, Slider, Ui};

pub fn course_tab(ui: &mut Ui, mut area: Rect, model: &Model, actions: &mut Vec<Action>) {
    if model.parked.is_some() && ui.button(area.row(ROW), Button::new("Back to the room").icon(Icon::Left)) {
        actions.push(Action::ToggleTestCourse);
    }
    let Some((course, here)) = model.station() else {
        let text = "The test course has a station for each move and tile, with rulers. Your tuning comes along, and \
                    this room waits as it is.";
        ui.paragraph(&mut area, text, SMALL.color(MUTED));
        if ui.button(area.row(ROW), Button::new("Go to the test course").icon(Icon::Flask).primary()) {
            actions.push(Action::ToggleTestCourse);
        }
        return;
    };
    let [previous, next] =
        [Action::PreviousStation, Action::NextStation].map(|action| COMMANDS.get(action).keys);
    let text = format!(
        "Pick a station, or step through them with {previous} and {next}. The Tune tab lists what matters at each."
    );
    ui.paragraph(&mut area, &text, SMALL.color(MUTED));
    ui.scroll(area, "stations", |ui, column| {
        let rows = course.stations.len().div_ceil(2);
        let mut halves: Vec<Rect> = column.row(rows as f32 * DENSE_ROW).columns(2, TIGHT).collect();
        for (index, station) in course.stations.iter().enumerate() {
            let mut place = halves[index / rows].cut_top(DENSE_ROW).inset(0.0, 1.0);
            ui.label(place.cut_left(18.0), &(index + 1).to_string(), TINY.color(MUTED));
            if ui.button(place, Button::new(station.name).selected(index == here)) {
                actions.push(Action::Apply(Command::Start(station.cell)));
            }
        }
    });
}

pub fn view_tab(ui: &mut Ui, area: Rect, view: ViewSettings, actions: &mut Vec<Action>) {
    ui.scroll(area, "view", |ui, column| {
        for (layer, label, help) in Layer::ALL {
            if ui.toggle(column.cut_top(DENSE_ROW), label, &mut view.shows(layer)) {
                actions.push(Action::ToggleLayer(layer));
            }
            let style = TINY.color(MUTED);
            let height = style.height(help, column.w - 2.0 * GAP - 2.0);
            ui.canvas.paragraph(help, column.row(height).inset(GAP + 1.0, 0.0), style);
        }
        let mut percent = (view.zoom * 100.0).round();
        let slider = Slider::new(ZOOMS.0 * 100.0, ZOOMS.1 * 100.0, 10.0).unit("%");
        if ui.slider(column.cut_top(DENSE_ROW), "Zoom", &mut percent, slider) {
            actions.push(Action::Zoom(percent / 100.0));
        }
        ui.tooltip("At 100% the game's whole view shows, for tuning the camera");
        let mut span = (view.span * 10.0).round() / 10.0;
        if ui.slider(
            column.row(DENSE_ROW),
            "Graphs span",
            &mut span,
            Slider::new(SPANS.0, SPANS.1, 0.5).unit(" s"),
        ) {
            actions.push(Action::Span(span));
        }
    });
}
