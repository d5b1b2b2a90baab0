//! The difficulty of each room, in playing order.

use blinkstep::campaign::{Place, Room};
use macroquad::math::{Rect, Vec2, vec2};

use super::GameScreen;
use super::commands::Action;
use crate::draw::canvas::fade;
use crate::ui::look::*;
use crate::ui::{Cut, Ui};

const RATINGS: [f32; 3] = [1.0, 5.0, 10.0];

impl GameScreen {
    /// A click chooses the room under it.
    pub(super) fn curve(&self, ui: &mut Ui, rect: Rect) -> Option<Action> {
        let mut area = ui.panel(rect).inset(-TIGHT, -GAP);
        let heading = area.cut_top(20.0);
        ui.label(heading, "DIFFICULTY", CAPTION);
        if self.reviews.is_working() {
            ui.label(heading, "Reviewing the rooms", SMALL.right().color(MUTED));
        }
        let scale = area.cut_left(20.0);
        let plot = area.inset(0.0, GAP);
        let height = |rating: f32| plot.bottom() - plot.h * (rating - 1.0) / 9.0;
        for rating in RATINGS {
            let y = height(rating);
            ui.canvas.rect(Rect::new(plot.x, y, plot.w, 1.0), fade(LINE, 0.6));
            ui.label(
                Rect { y: y - GAP, h: PAD, ..scale },
                &rating.to_string(),
                SMALL.sized(11.0).color(MUTED),
            );
        }

        let rooms: Vec<(Place, &Room)> =
            self.outline.places().filter_map(|place| Some((place, self.outline.room(place)?))).collect();
        let step = area.w / rooms.len().max(1) as f32;
        let column = |index: usize| Rect { x: area.x + step * index as f32, w: step, ..area };
        let point = |index: usize, rating: f64| vec2(column(index).center().x, height(rating as f32));
        let rated = rooms
            .iter()
            .enumerate()
            .filter_map(|(index, (_, room))| Some(point(index, self.reviews.of(room).rating?)));
        let line: Vec<Vec2> = rated.collect();
        if line.len() > 1 {
            ui.canvas.stroke(&line, 2.0, fade(ACCENT, 0.8));
        }
        let radius = (step / 2.5).clamp(1.0, 4.5);
        for (index, &(place, room)) in rooms.iter().enumerate() {
            if place.room == Some(0) && index > 0 {
                ui.canvas.rect(Rect { w: 1.0, ..column(index) }, LINE);
            }
            if place == self.chosen || (self.chosen.room.is_none() && place.group == self.chosen.group) {
                ui.canvas.rect(Rect { w: step.max(2.0), ..column(index) }, fade(ACCENT, 0.12));
            }
            let finding = self.reviews.of(room);
            let color = finding.verdict.look().1;
            match finding.rating {
                Some(rating) => ui.canvas.circle(point(index, rating), radius, color),
                None => ui.canvas.ring(point(index, 1.0), radius, 1.5, color),
            }
        }
        let pointer = ui.pointer();
        let is_pressed = ui.is_live() && pointer.pressed && area.contains(pointer.at);
        let &(place, _) = rooms.get(((pointer.at.x - area.x) / step) as usize).filter(|_| is_pressed)?;
        Some(Action::Choose(place))
    }
}
