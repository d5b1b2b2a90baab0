//! A number in a range: dragged, stepped or typed.

use macroquad::math::{Rect, vec2};

use super::look::*;
use super::{Cut, Feedback, Ui};
use crate::draw::canvas::mix;

#[derive(Clone, Copy, Debug)]
pub struct Slider<'a> {
    min: f64,
    max: f64,
    step: f64,
    unit: &'a str,
}

impl<'a> Slider<'a> {
    pub const fn new(min: f64, max: f64, step: f64) -> Self {
        Self { min, max, step, unit: "" }
    }

    /// Shown straight after the number.
    pub const fn unit(self, unit: &'a str) -> Self {
        Self { unit, ..self }
    }

    fn snap(self, value: f64) -> f64 {
        (((value / self.step).round() * self.step * 1e6).round() / 1e6).clamp(self.min, self.max)
    }

    fn share(self, value: f64) -> f32 {
        ((value - self.min) / (self.max - self.min).max(1e-9)).clamp(0.0, 1.0) as f32
    }

    /// A typed number may lie between steps, and may have a decimal comma or the unit.
    fn read(self, text: &str) -> Option<f64> {
        let number = text.trim().trim_end_matches(self.unit.trim()).trim().replace(',', ".");
        number
            .parse()
            .ok()
            .filter(|value: &f64| value.is_finite())
            .map(|value| value.clamp(self.min, self.max))
    }
}

impl Ui<'_> {
    /// Left and Right step it, ten at a time with Shift; Confirm or a click on the number types it. Gives whether
    /// it changed.
    #[track_caller]
    pub fn slider(&mut self, rect: Rect, label: &str, value: &mut f64, slider: Slider) -> bool {
        let (response, mut inside) = self.setting(rect, label);
        let before = *value;
        let style = style_for(rect.h);
        let knob = rect.h * 0.2;
        let mut text = ((*value * 1e4).round() / 1e4).to_string();
        let name = inside.cut_left(if label.is_empty() { 0.0 } else { inside.w * 0.46 });
        let number = inside.cut_right(style.size * 2.8 + style.width(slider.unit));
        let track = inside.inset(knob + TIGHT, 0.0).centered(inside.w, TIGHT);

        let start = self.state.pressed_at;
        let pointer = self.pointer();
        if response.held && (inside.left()..inside.right()).contains(&start.x) {
            // A finger may be starting a scroll, so it has to go sideways or lift first.
            self.state.dragging |= !pointer.touch || pointer.released || (pointer.at.x - start.x).abs() > GAP;
            if self.state.dragging {
                let share = f64::from((pointer.at.x - track.x) / track.w.max(1.0));
                *value = slider.snap(slider.min + share * (slider.max - slider.min));
            }
        } else if response.clicked && (!response.held || start.x >= number.x) && !self.is_typing_in(response)
        {
            self.start_typing(response, &text, true);
        }
        if self.is_typing_in(response) {
            let box_ = Rect { x: number.x - GAP, w: number.w + GAP + TIGHT, ..number }.inset(0.0, 3.0);
            self.canvas.rounded_rect(box_, TIGHT, NIGHT);
            if self.type_in(box_.inset(TIGHT, 0.0), response, &mut text, style).is_done() {
                let typed = slider.read(&text);
                *value = typed.unwrap_or(*value);
                self.sound_if(typed.is_none(), Feedback::Refuse);
            }
        } else {
            let steps = self.sideways(response) * if self.state.input.shift { 10 } else { 1 };
            if steps != 0 {
                *value = slider.snap(*value + f64::from(steps) * slider.step);
            }
            self.label(number, &(text + slider.unit), style.bold().right());
        }
        if self.shows(rect) {
            let place = |value| vec2(track.x + track.w * slider.share(value), track.center().y);
            self.canvas.rounded_rect(track, TIGHT, LINE);
            self.canvas.rounded_rect(Rect { w: place(*value).x - track.x, ..track }, TIGHT, ACCENT);
            self.canvas.circle(
                place(*value),
                knob + response.lit,
                mix(ACCENT, INK, 0.6 + 0.4 * response.lit),
            );
            self.label(name, label, style);
        }
        self.sound_if(*value != before, Feedback::Adjust)
    }
}
