//! The bar under the room: the time controls, the timeline, saved states and the replay.

use blinkstep::lab::Marker;
use blinkstep::replay::Verdict;
use blinkstep::sim::TICK_RATE;
use macroquad::math::{Rect, vec2};

use super::deck::{Mode, SLOW};
use super::parts::*;
use super::{Act, Lab};
use crate::app::Context;
use crate::draw::canvas::{fade, mix};
use crate::ui::look::*;
use crate::ui::{Button, Cut, Icon, Ui};

const KEY: f32 = 30.0;

impl Lab {
    /// A button for an act, with its key in the tooltip.
    pub(super) fn act_button(&mut self, ui: &mut Ui, rect: Rect, icon: Icon, act: Act, on: bool) {
        self.acts.extend(ui.icon_button(rect, icon, act.shortcut().help, on).then_some(act));
        ui.tooltip(&act.tooltip());
    }

    fn act_chip(&mut self, ui: &mut Ui, rect: Rect, label: &str, act: Act, on: bool) {
        self.acts.extend(chip(ui, rect, label, on).then_some(act));
        ui.tooltip(&act.tooltip());
    }

    pub(super) fn transport(&mut self, ui: &mut Ui, cx: &mut Context, rect: Rect) {
        plate(ui, rect);
        let (mut area, wide) = (rect.inset(GAP, 7.0), rect.w > 760.0);
        let left = |area: &mut Rect, width| (area.cut_left(width), area.cut_left(TIGHT)).0;
        let right = |area: &mut Rect, width| (area.cut_right(width), area.cut_right(TIGHT)).0;
        let rewind = left(&mut area, KEY);
        self.act_button(ui, rewind, Icon::Rewind, Act::Rewind, self.rewinding);
        self.acts.extend(
            (ui.pointer().down && ui.pressed_at().is_some_and(|at| rewind.contains(at)))
                .then_some(Act::Rewind),
        );
        self.act_button(ui, left(&mut area, KEY), Icon::StepBack, Act::Back, false);
        let paused = self.deck.paused;
        self.act_button(
            ui,
            left(&mut area, KEY + GAP),
            if paused { Icon::Play } else { Icon::Pause },
            Act::Pause,
            paused,
        );
        self.act_button(ui, left(&mut area, KEY), Icon::StepForward, Act::Forward, false);

        self.act_button(ui, right(&mut area, KEY), Icon::Sliders, Act::Panel, false);
        self.act_button(ui, right(&mut area, KEY), Icon::Save, Act::SaveReplay, false);
        if self.deck.mode == Mode::Watching {
            self.acts.extend(
                ui.button(right(&mut area, 84.0), Button::new("Take over").primary())
                    .then_some(Act::TakeOver),
            );
            ui.tooltip(&Act::TakeOver.tooltip());
        } else {
            self.acts.extend(ui.button(right(&mut area, 58.0), "Watch").then_some(Act::Watch));
            ui.tooltip(&Act::Watch.tooltip());
        }
        if wide {
            area.cut_right(GAP);
            for index in (0..self.states.len()).rev() {
                let (place, label) = (right(&mut area, 24.0).inset(0.0, 3.0), (index + 1).to_string());
                self.act_chip(ui, place, &label, Act::State(index), self.states[index].is_some());
                if self.states[index].is_none() {
                    ui.tooltip(&format!("Save state {label}  ( {label} )"));
                }
            }
            ui.label(right(&mut area, 40.0), "States", TINY.color(MUTED));
            area.cut_right(GAP);
            self.act_button(ui, right(&mut area, 24.0).inset(0.0, 3.0), Icon::Plus, Act::Faster, false);
        }
        let speed = self.deck.session.clock.speed;
        self.act_chip(
            ui,
            right(&mut area, 46.0).inset(0.0, 3.0),
            &format!("{speed}×"),
            Act::Slow,
            speed == SLOW,
        );
        if wide {
            self.act_button(ui, right(&mut area, 24.0).inset(0.0, 3.0), Icon::Minus, Act::Slower, false);
        }
        area.cut_left(TIGHT);
        let mut time = area.cut_left(if wide { 76.0 } else { 62.0 });
        ui.label(time.cut_top(16.0), &clock(self.deck.tick()), SMALL.bold());
        ui.label(time, &format!("tick {}", self.deck.tick()), TINY.color(MUTED));
        self.timeline(ui, cx, area.inset(GAP + 2.0, 0.0));
    }

    fn timeline(&mut self, ui: &mut Ui, cx: &mut Context, rect: Rect) {
        let (response, end) = (ui.interact(rect.inset(-GAP, 0.0), "Timeline"), self.deck.end());
        let pointed = (f64::from((ui.pointer().at.x - rect.x) / rect.w.max(1.0)).clamp(0.0, 1.0)
            * f64::from(end))
        .round() as u32;
        let stepped = self.deck.tick().saturating_add_signed(ui.sideways(response) * TICK_RATE as i32 / 4);
        if response.held || stepped != self.deck.tick() {
            self.deck.seek(cx, if response.held { pointed } else { stepped });
            self.deck.paused = true;
        }
        let x =
            |tick: u32| rect.x + rect.w * if end == 0 { 1.0 } else { (tick as f32 / end as f32).min(1.0) };
        let (track, now) = (rect.centered(rect.w, 6.0), x(self.deck.tick()));
        ui.canvas.rounded_rect(track, 3.0, LINE);
        ui.canvas.rounded_rect(Rect { w: now - track.x, ..track }, 3.0, ACCENT);
        if let Verdict::Diverged(second) = self.deck.verdict {
            let from = x((second - 1) * TICK_RATE);
            ui.canvas.rounded_rect(Rect { x: from, w: track.right() - from, ..track }, 3.0, fade(BAD, 0.8));
        }
        let mut drawn = [f32::MIN; 3];
        for &(tick, landmark) in self.deck.timeline.markers() {
            let (color, y) = match landmark {
                Marker::Death => (BAD, track.y - 8.0),
                Marker::Restart => (MUTED, track.y - 8.0),
                Marker::Retuned => (GOOD, track.bottom() + 2.0),
            };
            if x(tick) > drawn[landmark as usize] + 3.0 {
                drawn[landmark as usize] = x(tick);
                ui.canvas.block(Rect::new(x(tick) - 1.0, y, 2.0, 6.0), color);
            }
        }
        // The knob is a recording light for as long as ticks are being added.
        let knob =
            if self.deck.mode == Mode::Live && !self.deck.paused { BAD } else { mix(ACCENT, INK, 0.8) };
        ui.canvas.circle(vec2(now, track.center().y), 6.5 + response.lit, knob);
        if response.hovered && !response.held {
            let text = format!("{} of {}", clock(pointed), clock(end));
            tag(ui.canvas, &text, vec2(x(pointed), rect.y - 4.0), INK);
        }
    }
}
