//! The control for one parameter, of whatever kind.

use blinkstep::tuning::unit::{Kind, UNLIMITED};
use blinkstep::tuning::{Id, Setting};
use macroquad::math::{Rect, vec2};

use crate::draw::canvas::{fade, mix, rgb};
use crate::screens::lab::widgets::*;
use crate::ui::look::*;
use crate::ui::{Cut, Icon, Response, Ui};

pub const HEIGHT: f32 = 33.0;
/// With Shift, a drag moves the value this much as far.
const FINE: f64 = 0.1;

/// What a slider covers. A parameter's whole range is far too wide to drag in, so the rest of it is typed or stepped.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Scale {
    most: f64,
    step: f64,
}

impl Scale {
    fn new(id: Id, base: f64) -> Self {
        let usual = id.parse(id.default).unwrap_or_default().max(base);
        let limit = id.range.1;
        if id.kind == Kind::Count {
            return Self { most: 6.0, step: 1.0 };
        }
        let most = if usual > 0.0 && limit > 1.0 { usual * 3.0 } else { 10.0 }.min(limit);
        let most = if id.unit == "s" && usual > 0.0 { (usual * 4.0).min(limit) } else { most };
        let rough = most / 200.0;
        let decade = 10f64.powi(rough.log10().floor() as i32);
        Self {
            most,
            step: decade * [5.0, 2.0].into_iter().find(|size| decade * size <= rough).unwrap_or(1.0),
        }
    }

    /// The far end of a count's slider is `unlimited`.
    fn setting(self, id: Id, value: f64, step: f64) -> Result<Setting, String> {
        let value = ((value / step).round() * step).clamp(id.range.0, id.range.1);
        id.set(&if id.kind == Kind::Count && value >= self.most {
            "unlimited".into()
        } else {
            trimmed(value, 6)
        })
    }
}

#[derive(Default)]
pub struct State {
    /// The parameter being typed, the text so far, and whether its field has yet to open.
    typing: Option<(Id, String, bool)>,
    /// The slider being dragged: its value before rounding, and where the pointer last was.
    drag: Option<(Id, f64, f32)>,
}

type Outcome = Option<Result<Setting, String>>;

impl State {
    /// Gives whether it is highlighted, and a new value or what was wrong with a typed one.
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, setting: Setting, base: Setting) -> (bool, Outcome) {
        let id = setting.id();
        let value = setting.value();
        let changed = setting != base;
        let mut area = rect;
        let reset = area.cut_right(24.0);
        let mut response = ui.interact(area, id.name);
        let attended = ui.attended().is_some() || response.held;
        let step = ui.sideways(response);
        if response.lit > 0.0 {
            ui.canvas.rounded_rect(area, 6.0, fade(RAISED, response.lit));
        }
        let mut line = area.inset(GAP, 0.0);
        let slides = matches!(id.kind, Kind::Number | Kind::Count);
        let track = line.cut_bottom(if slides { 13.0 } else { 0.0 });
        let name = line;
        let field = line.cut_right(120.0);
        let on_number = ui.pressed_at().is_none_or(|at| field.contains(at));
        let ink = if changed { GOOD } else { INK };

        let mut outcome = match id.kind {
            Kind::Switch => (response.clicked || step == if value == 0.0 { 1 } else { -1 })
                .then(|| id.set(&id.show(1.0 - value))),
            Kind::Choice(names) => {
                (response.clicked || step != 0).then(|| id.set(names[(value as usize + 1) % names.len()]))
            }
            _ if response.clicked && (on_number || !slides) => {
                self.typing = Some((id, id.show(value), true));
                None
            }
            Kind::Color => None,
            Kind::Number | Kind::Count => {
                response.held &= !on_number;
                self.slide(ui, track, response, (setting, base), step)
            }
        };
        if !ui.is_in_view(rect) {
            self.typing.take_if(|(typed, ..)| *typed == id);
            return (attended, outcome);
        }
        ui.label(name, id.name, SMALL.color(ink));
        match &mut self.typing {
            Some((typed, text, fresh)) if *typed == id => {
                let entry = ui.text_field(Rect { y: rect.y + 2.0, h: rect.h - 6.0, ..field }, "Value", text);
                if std::mem::take(fresh) {
                    ui.type_in_last(text);
                } else if entry.is_done() {
                    outcome = Some(id.set(text.trim().trim_end_matches(id.unit).trim()));
                }
                self.typing.take_if(|_| !ui.is_typing());
            }
            _ => show_value(ui, field, setting, changed),
        }
        if changed {
            let response = ui.interact(reset, &format!("Reset {}", id.name));
            ui.canvas.icon(Icon::Restart, reset.center(), 14.0, mix(GOOD, INK, response.lit));
            ui.tooltip(&format!("Reset to {}", id.show(base.value())));
            outcome = outcome.or(response.clicked.then_some(Ok(base)));
        }
        (attended, outcome)
    }

    fn slide(
        &mut self,
        ui: &mut Ui,
        track: Rect,
        response: Response,
        (setting, base): (Setting, Setting),
        step: i32,
    ) -> Outcome {
        let fine = ui.shift();
        let id = setting.id();
        let scale = Scale::new(setting.id(), base.value());
        let pointer = ui.pointer();
        let value = if id.kind == Kind::Count && setting.value() == f64::from(UNLIMITED) {
            scale.most
        } else {
            setting.value()
        };
        let x = |value: f64| track.x + track.w * (value / scale.most).min(1.0) as f32;
        let per_unit = scale.most / f64::from(track.w.max(1.0));
        let mut outcome = (step != 0).then(|| {
            scale.setting(
                id,
                value
                    + f64::from(step) * scale.step * if fine && id.kind == Kind::Number { 10.0 } else { 1.0 },
                scale.step,
            )
        });
        if response.held && pointer.pressed {
            // A press on the track away from the knob goes there. Anywhere else, it only takes hold.
            let jumps = pointer.at.y >= track.y && (pointer.at.x - x(value)).abs() > GAP;
            let start = if jumps { f64::from(pointer.at.x - track.x) * per_unit } else { value };
            self.drag = Some((id, start, pointer.at.x));
            outcome = jumps.then(|| scale.setting(id, start, scale.step));
        } else if let Some((_, raw, last)) =
            self.drag.as_mut().filter(|drag| response.held && drag.0 == id && drag.2 != pointer.at.x)
        {
            let share = if fine && id.kind == Kind::Number { FINE } else { 1.0 };
            *raw += f64::from(pointer.at.x - std::mem::replace(last, pointer.at.x)) * per_unit * share;
            outcome = Some(scale.setting(id, *raw, scale.step * share));
        }
        if ui.shows(track) {
            let y = track.y + 5.0;
            let color = if setting == base { ACCENT } else { GOOD };
            ui.canvas.block(Rect::new(track.x, y - 1.5, track.w, 3.0), LINE);
            ui.canvas.block(Rect::new(track.x, y - 1.5, x(value) - track.x, 3.0), fade(color, 0.8));
            ui.canvas.block(Rect::new(x(base.value()) - 1.0, y - 4.5, 2.0, 9.0), MUTED);
            ui.canvas.circle(
                vec2(x(value), y),
                5.0 + response.lit,
                mix(color, INK, 0.5 + 0.5 * response.lit),
            );
        }
        outcome
    }
}

fn show_value(ui: &mut Ui, mut field: Rect, setting: Setting, changed: bool) {
    let id = setting.id();
    let value = setting.value();
    let color = if changed { GOOD } else { INK };
    match id.kind {
        Kind::Switch => {
            let track = field.cut_right(30.0).centered(30.0, 16.0);
            let on = value != 0.0;
            ui.canvas.rounded_rect(
                track,
                8.0,
                if !on {
                    LINE
                } else if changed {
                    GOOD
                } else {
                    ACCENT
                },
            );
            ui.canvas.circle(
                track.center() + vec2(if on { 7.0 } else { -7.0 }, 0.0),
                6.0,
                if on { NIGHT } else { MUTED },
            );
            return;
        }
        Kind::Choice(_) => {
            ui.canvas.icon(Icon::Right, field.cut_right(14.0).center() + vec2(3.0, 0.0), 12.0, MUTED)
        }
        Kind::Color => {
            ui.canvas.circle(field.cut_right(20.0).center() + vec2(3.0, 0.0), 7.0, rgb(value as u32))
        }
        _ if id.unit.is_empty() => {}
        _ => ui.label(field.cut_right(TINY.width(id.unit) + TIGHT), id.unit, TINY.right().color(MUTED)),
    }
    ui.label(field, &id.show(value), SMALL.bold().right().color(color));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_slider_holds_its_default_and_gives_valid_values_from_end_to_end() {
        for id in Id::all().filter(|id| matches!(id.kind, Kind::Number | Kind::Count)) {
            let usual = id.parse(id.default).unwrap();
            let scale = Scale::new(id, usual);
            assert!(usual <= scale.most && scale.most / scale.step >= 6.0, "{}: {scale:?}", id.name);
            for share in -5..=300 {
                scale.setting(id, scale.most * f64::from(share) / 100.0, scale.step).unwrap();
            }
        }
    }
}
