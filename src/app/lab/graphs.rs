//! Speeds against time, over a strip that lines up inputs, states and the forgiving windows.

use blinkstep::lab::{Sample, Topic};
use blinkstep::sim::fixed::to_f32;
use blinkstep::sim::{Input, Stance, TICK_RATE};
use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::Lab;
use super::parts::*;
use crate::draw::canvas::{Canvas, fade, rgb};
use crate::ui::look::*;
use crate::ui::{Cut, Ui};

pub const SPANS: (f64, f64) = (0.5, 12.0);
const LANE: f32 = 15.0;
const GUTTER: f32 = 76.0;
const HELD: Color = rgb(0xc9c3e6);

/// What a lane shows for one tick: the words and the colour of its bar.
type Bar = Option<(&'static str, Color)>;
type Lane = (&'static str, fn(&Sample) -> Bar);

const LANES: [Lane; 8] = [
    ("move", |it| {
        let arrows = [["↖", "↑", "↗"], ["←", "", "→"], ["↙", "↓", "↘"]];
        Some((arrows[(it.input.y() + 1) as usize][(it.input.x() + 1) as usize], HELD))
            .filter(|bar| !bar.0.is_empty())
    }),
    ("jump", |it| it.input.has(Input::JUMP).then_some(("", HELD))),
    ("dash, grab", |it| match (it.input.has(Input::DASH), it.input.has(Input::GRAB)) {
        (true, _) => Some(("", HELD)),
        (_, grab) => grab.then_some(("grab", MUTED)),
    }),
    ("state", |it| {
        let color = stance_color(it.stance);
        Some((it.stance.name(), if it.stance == Stance::Idle { LINE } else { color }))
    }),
    ("coyote", |it| it.coyote.then_some(("", GOOD))),
    ("buffer", |it| it.buffer.then_some(("", ACCENT))),
    ("cooldown", |it| it.cooldown.then_some(("", rgb(0x7f8db8)))),
    ("invincible", |it| it.invincible.then_some(("", CYAN))),
];

/// Where ticks lie from left to right.
#[derive(Clone, Copy)]
struct Axis {
    right: f32,
    now: u32,
    per_tick: f32,
}

impl Axis {
    /// The end of a tick.
    fn x(self, tick: u32) -> f32 {
        self.right - self.now.saturating_sub(tick) as f32 * self.per_tick
    }
}

impl Lab {
    pub(super) fn graphs(&mut self, ui: &mut Ui, rect: Rect) {
        self.pointed = None;
        if !plate(ui, rect) {
            return;
        }
        let mut plot = rect.inset(GAP, 6.0);
        let mut names = plot.cut_left(GUTTER);
        let pointer = ui.pointer();
        let hovered = plot.contains(pointer.at) && self.dialog.is_none() && !pointer.touch;
        if hovered {
            self.desk.span =
                (self.desk.span / f64::from(1.25f32.powf(pointer.wheel))).clamp(SPANS.0, SPANS.1);
        }
        let Some(history) = self.deck.timeline.history() else { return };
        let (ticks, now) =
            ((self.desk.span * f64::from(TICK_RATE)) as u32, self.deck.timeline.game().state.tick);
        let axis = Axis { right: plot.right(), now, per_tick: plot.w / ticks as f32 };
        let back = ((plot.right() - pointer.at.x) / axis.per_tick) as u32;
        self.pointed = now.checked_sub(back).filter(|_| hovered);
        let samples: Vec<&Sample> = history.recent(ticks).collect();
        let shown = self.pointed.and_then(|tick| history.sample(tick)).or(samples.last().copied());

        let (whole, mut lanes) = (plot, plot.cut_bottom(LANE * LANES.len() as f32));
        let mut lane_names = names.cut_bottom(lanes.h);
        plot.cut_bottom(TIGHT);
        ui.canvas.block(plot, WELL);
        for (index, (name, bar)) in LANES.into_iter().enumerate() {
            let (lane, lit) = (lanes.cut_top(LANE).inset(0.0, 0.5), shown.and_then(bar).is_some());
            ui.label(lane_names.cut_top(LANE), name, TINY.color(if lit { INK } else { MUTED }));
            ui.canvas.block(lane, if index == 3 { GROUND } else { WELL });
            for run in samples.chunk_by(|a, b| bar(a) == bar(b)) {
                let Some((words, color)) = bar(run[0]) else { continue };
                let width = run.len() as f32 * axis.per_tick;
                let place =
                    Rect { x: axis.x(run[0].tick) - axis.per_tick, w: (width - 1.0).max(1.0), ..lane };
                ui.canvas.block(place, color);
                // A window or a press says how long it lasted.
                let length = format!("{:.0} ms", run.len() as f32 * 1000.0 / TICK_RATE as f32);
                let (words, style) = (if words.is_empty() { &length } else { words }, TINY.bold().centered());
                if style.width(words) + 2.0 < place.w {
                    ui.canvas.text(
                        words,
                        place.center(),
                        style.color(if color == LINE { HELD } else { NIGHT }),
                    );
                }
            }
        }

        let rules = self.deck.game().rules();
        let usual = to_f32(rules.run_speed.max(rules.jump_speed));
        let fastest = samples.iter().map(|it| it.velocity.abs().max_element()).fold(usual, f32::max);
        let top = (fastest / 10.0).ceil().max(1.0) * 10.0;
        grid(ui.canvas, plot, axis, top);
        for (name, pick, color) in [("horizontal", Vec2::X, ACCENT), ("upward", Vec2::NEG_Y, GOOD)] {
            let point = |tick, speed: Vec2| {
                vec2(
                    axis.x(tick),
                    plot.center().y - (speed.dot(pick) / top).clamp(-1.0, 1.0) * (plot.h / 2.0 - 2.0),
                )
            };
            let twin = samples.iter().filter_map(|it| Some(point(it.tick, it.twin?.1)));
            curve(ui.canvas, twin, 1.0, fade(GHOST, 0.7));
            curve(ui.canvas, samples.iter().map(|it| point(it.tick, it.velocity)), 1.6, color);
            let speed = shown.map_or(0.0, |it| it.velocity.dot(pick));
            ui.label(names.cut_top(15.0), name, TINY.color(color));
            ui.label(names.cut_top(22.0), &format!("{:.2}", speed + 0.0), BODY.bold().color(color));
        }

        let misses = history.entries.iter().filter(|it| it.topic == Topic::Miss && it.tick + ticks > now);
        for miss in misses {
            let line = Rect { x: axis.x(miss.tick) - axis.per_tick, w: 1.5, ..whole };
            ui.canvas.block(Rect { h: plot.h + TIGHT + 3.0 * LANE, ..line }, fade(BAD, 0.9));
        }
        if let Some(tick) = self.pointed {
            let x = axis.x(tick) - axis.per_tick / 2.0;
            ui.canvas.block(Rect { x, w: 1.0, ..whole }, INK);
            tag(
                ui.canvas,
                &clock(tick),
                vec2(x.clamp(whole.x + 30.0, (whole.right() - 30.0).max(whole.x + 30.0)), whole.y + 10.0),
                INK,
            );
        }
    }
}

/// The zero line, the scale, and a rule at each round time.
fn grid(canvas: &mut Canvas, plot: Rect, axis: Axis, top: f32) {
    let style = TINY.color(fade(MUTED, 0.85));
    canvas.block(plot.centered(plot.w, 1.0), LINE);
    canvas.text(&format!("±{top} tiles/s"), plot.point() + vec2(TIGHT, 9.0), style);
    let mut steps = [12, 30, 60, 120, 240, 480].into_iter();
    let step = steps.find(|&ticks| ticks as f32 * axis.per_tick > 70.0).unwrap_or(960);
    let ticks = (0..=axis.now / step).rev().map(|count| count * step);
    for tick in ticks.take_while(|&tick| axis.x(tick) > plot.x) {
        let (x, time) =
            (axis.x(tick), format!("{} s", clock(tick).trim_end_matches('0').trim_end_matches('.')));
        canvas.block(Rect { x, w: 1.0, ..plot }, fade(LINE, 0.5));
        if x - style.width(&time) > plot.x + TIGHT {
            canvas.text(&time, vec2(x - TIGHT, plot.bottom() - 8.0), style.right());
        }
    }
}
