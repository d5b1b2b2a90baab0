//! Speeds against time, over a strip that lines up inputs, states and the forgiving windows.

use blinkstep::lab::{Sample, Topic};
use blinkstep::sim::fixed::to_f32;
use blinkstep::sim::{Input, Stance, TICK_RATE};
use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::commands::Action;
use super::model::Model;
use super::widgets::*;
use crate::draw::canvas::{Canvas, fade, rgb};
use crate::ui::look::*;
use crate::ui::{Cut, Ui};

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

/// Gives the tick that the pointer rests on.
pub fn show(ui: &mut Ui, rect: Rect, model: &Model, actions: &mut Vec<Action>) -> Option<u32> {
    if !background(ui, rect) {
        return None;
    }
    let mut plot = rect.inset(GAP, 6.0);
    let mut names = plot.cut_left(GUTTER);
    let pointer = ui.pointer();
    let hovered = plot.contains(pointer.at) && ui.is_live() && !pointer.touch;
    if hovered && pointer.wheel != 0.0 {
        actions.push(Action::Span(model.view.span / f64::from(1.25f32.powf(pointer.wheel))));
    }
    let timeline = &model.playhead().timeline;
    let history = timeline.history()?;
    let ticks = (model.view.span * f64::from(TICK_RATE)) as u32;
    let axis = Axis { right: plot.right(), now: timeline.game().state.tick, per_tick: plot.w / ticks as f32 };
    let pointed =
        axis.now.checked_sub(((plot.right() - pointer.at.x) / axis.per_tick) as u32).filter(|_| hovered);
    if !ui.shows(rect) {
        return pointed;
    }
    let samples: Vec<&Sample> = history.recent(ticks).collect();
    let shown = pointed.and_then(|tick| history.sample(tick)).or(samples.last().copied());

    let whole = plot;
    let strip = plot.cut_bottom(LANE * LANES.len() as f32);
    plot.cut_bottom(TIGHT);
    lanes(ui, strip, names.cut_bottom(strip.h), axis, &samples, shown);
    let rules = model.playhead().game().rules();
    speeds(ui, plot, names, axis, &samples, shown, to_f32(rules.run_speed.max(rules.jump_speed)));

    for miss in history.entries.iter().filter(|it| it.topic == Topic::Miss && it.tick + ticks > axis.now) {
        let line =
            Rect { x: axis.x(miss.tick) - axis.per_tick, w: 1.5, h: plot.h + TIGHT + 3.0 * LANE, ..whole };
        ui.canvas.block(line, fade(BAD, 0.9));
    }
    if let Some(tick) = pointed {
        let x = axis.x(tick) - axis.per_tick / 2.0;
        ui.canvas.block(Rect { x, w: 1.0, ..whole }, INK);
        let label_x = x.clamp(whole.x + 30.0, (whole.right() - 30.0).max(whole.x + 30.0));
        tag(ui.canvas, &clock(tick), vec2(label_x, whole.y + 10.0), INK);
    }
    pointed
}

/// The names of the lanes that `shown` is in are lit.
fn lanes(
    ui: &mut Ui,
    mut strip: Rect,
    mut names: Rect,
    axis: Axis,
    samples: &[&Sample],
    shown: Option<&Sample>,
) {
    const STATE_LANE: usize = 3;
    for (index, (name, bar)) in LANES.into_iter().enumerate() {
        let lane = strip.cut_top(LANE).inset(0.0, 0.5);
        let lit = shown.and_then(bar).is_some();
        ui.label(names.cut_top(LANE), name, TINY.color(if lit { INK } else { MUTED }));
        ui.canvas.block(lane, if index == STATE_LANE { GROUND } else { WELL });
        for run in samples.chunk_by(|a, b| bar(a) == bar(b)) {
            let Some((words, color)) = bar(run[0]) else { continue };
            let width = run.len() as f32 * axis.per_tick;
            let place = Rect { x: axis.x(run[0].tick) - axis.per_tick, w: (width - 1.0).max(1.0), ..lane };
            ui.canvas.block(place, color);
            // A window or a press says how long it lasted.
            let length = format!("{:.0} ms", run.len() as f32 * 1000.0 / TICK_RATE as f32);
            let words = if words.is_empty() { &length } else { words };
            let style = TINY.bold().centered();
            if style.width(words) + 2.0 < place.w {
                ui.canvas.text(words, place.center(), style.color(if color == LINE { HELD } else { NIGHT }));
            }
        }
    }
}

/// The scale reaches at least to `usual` tiles a second.
fn speeds(
    ui: &mut Ui,
    plot: Rect,
    mut names: Rect,
    axis: Axis,
    samples: &[&Sample],
    shown: Option<&Sample>,
    usual: f32,
) {
    let fastest = samples.iter().map(|it| it.velocity.abs().max_element()).fold(usual, f32::max);
    let top = (fastest / 10.0).ceil().max(1.0) * 10.0;
    ui.canvas.block(plot, WELL);
    grid(ui.canvas, plot, axis, top);
    for (name, direction, color) in [("horizontal", Vec2::X, ACCENT), ("upward", Vec2::NEG_Y, GOOD)] {
        let point = |tick, speed: Vec2| {
            vec2(
                axis.x(tick),
                plot.center().y - (speed.dot(direction) / top).clamp(-1.0, 1.0) * (plot.h / 2.0 - 2.0),
            )
        };
        let twin = samples.iter().filter_map(|it| Some(point(it.tick, it.twin?.1)));
        curve(ui.canvas, twin, 1.0, fade(GHOST, 0.7));
        curve(ui.canvas, samples.iter().map(|it| point(it.tick, it.velocity)), 1.6, color);
        let speed = shown.map_or(0.0, |it| it.velocity.dot(direction));
        ui.label(names.cut_top(15.0), name, TINY.color(color));
        // Adding zero turns -0 into 0.
        ui.label(names.cut_top(22.0), &format!("{:.2}", speed + 0.0), BODY.bold().color(color));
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
        let x = axis.x(tick);
        let time = format!("{} s", clock(tick).trim_end_matches('0').trim_end_matches('.'));
        canvas.block(Rect { x, w: 1.0, ..plot }, fade(LINE, 0.5));
        if x - style.width(&time) > plot.x + TIGHT {
            canvas.text(&time, vec2(x - TIGHT, plot.bottom() - 8.0), style.right());
        }
    }
}
