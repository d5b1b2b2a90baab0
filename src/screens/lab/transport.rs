//! The bar under the room: the time controls, the timeline, saved states and the replay.

use blinkstep::lab::Marker;
use blinkstep::replay::Verdict;
use blinkstep::sim::TICK_RATE;
use macroquad::math::{Rect, vec2};

use super::commands::{Action, COMMANDS};
use super::model::Model;
use super::playhead::{Mode, Playhead, SLOW};
use super::widgets::*;
use crate::draw::canvas::{fade, mix};
use crate::ui::look::*;
use crate::ui::{Cut, Icon, Ui};

const BUTTON: f32 = 30.0;

#[track_caller]
fn icon(ui: &mut Ui, rect: Rect, action: Action) -> Option<Action> {
    COMMANDS.get(action).show_icon(ui, rect, false)
}

/// A small control, cut from the right of `area`.
fn small(area: &mut Rect, width: f32) -> Rect {
    area.cut_right_spaced(width, TIGHT).inset(0.0, 3.0)
}

pub fn show(ui: &mut Ui, rect: Rect, model: &Model, actions: &mut Vec<Action>) {
    background(ui, rect);
    let playhead = model.playhead();
    let mut area = rect.inset(GAP, 7.0);
    let wide = rect.w > 760.0;
    time_buttons(ui, &mut area, model, actions);

    actions.extend(icon(ui, area.cut_right_spaced(BUTTON, TIGHT), Action::TogglePanel));
    actions.extend(icon(ui, area.cut_right_spaced(BUTTON, TIGHT), Action::SaveReplay));
    if playhead.mode == Mode::Watching {
        let command = COMMANDS.get(Action::TakeOver);
        actions.extend(command.show_as(ui, area.cut_right_spaced(84.0, TIGHT), command.button().primary()));
    } else {
        actions.extend(COMMANDS.get(Action::Watch).show(ui, area.cut_right_spaced(58.0, TIGHT)));
    }
    if wide {
        states(ui, &mut area, model, actions);
        actions.extend(icon(ui, small(&mut area, 24.0), Action::Faster));
    }
    let speed = playhead.speed();
    actions.extend(command_chip(
        ui,
        small(&mut area, 46.0),
        &format!("{speed}×"),
        Action::ToggleSlow,
        speed == SLOW,
    ));
    if wide {
        actions.extend(icon(ui, small(&mut area, 24.0), Action::Slower));
    }

    area.cut_left(TIGHT);
    let mut time = area.cut_left(if wide { 76.0 } else { 62.0 });
    ui.label(time.cut_top(16.0), &clock(playhead.tick()), SMALL.bold());
    ui.label(time, &format!("tick {}", playhead.tick()), TINY.color(MUTED));
    timeline(ui, area.inset(GAP + 2.0, 0.0), playhead, actions);
}

/// Cut from the left of `area`.
fn time_buttons(ui: &mut Ui, area: &mut Rect, model: &Model, actions: &mut Vec<Action>) {
    let rewind = area.cut_left_spaced(BUTTON, TIGHT);
    let clicked = COMMANDS.get(Action::Rewind).show_icon(ui, rewind, model.rewinding);
    let is_held = ui.is_live() && ui.pointer().down && ui.pressed_at().is_some_and(|at| rewind.contains(at));
    actions.extend(clicked.or(is_held.then_some(Action::Rewind)));
    actions.extend(icon(ui, area.cut_left_spaced(BUTTON, TIGHT), Action::StepBack));

    let paused = model.playhead().paused;
    let pause = COMMANDS.get(Action::TogglePause);
    let picture = if paused { Icon::Play } else { Icon::Pause };
    actions.extend(
        ui.icon_button(area.cut_left_spaced(BUTTON + GAP, TIGHT), picture, pause.label, paused)
            .then_some(pause.action),
    );
    ui.tooltip(&pause.tooltip());
    actions.extend(icon(ui, area.cut_left_spaced(BUTTON, TIGHT), Action::StepForward));
}

/// Cut from the right of `area`.
fn states(ui: &mut Ui, area: &mut Rect, model: &Model, actions: &mut Vec<Action>) {
    area.cut_right(GAP);
    for (index, state) in model.current.states.iter().enumerate().rev() {
        let action =
            if state.is_none() || ui.shift() { Action::SaveState(index) } else { Action::LoadState(index) };
        actions.extend(command_chip(
            ui,
            small(area, 24.0),
            COMMANDS.get(action).label,
            action,
            state.is_some(),
        ));
    }
    ui.label(area.cut_right_spaced(40.0, TIGHT + GAP), "States", TINY.color(MUTED));
}

fn timeline(ui: &mut Ui, rect: Rect, playhead: &Playhead, actions: &mut Vec<Action>) {
    let response = ui.interact(rect.inset(-GAP, 0.0), "Timeline");
    let end = playhead.end();
    let share = f64::from((ui.pointer().at.x - rect.x) / rect.w.max(1.0)).clamp(0.0, 1.0);
    let pointed = (share * f64::from(end)).round() as u32;
    let stepped = playhead.tick().saturating_add_signed(ui.sideways(response) * TICK_RATE as i32 / 4);
    if response.held || stepped != playhead.tick() {
        actions.push(Action::Seek(if response.held { pointed } else { stepped }));
    }

    let x = |tick: u32| rect.x + rect.w * if end == 0 { 1.0 } else { (tick as f32 / end as f32).min(1.0) };
    let track = rect.centered(rect.w, 6.0);
    let now = x(playhead.tick());
    ui.canvas.rounded_rect(track, 3.0, LINE);
    ui.canvas.rounded_rect(Rect { w: now - track.x, ..track }, 3.0, ACCENT);
    if let Verdict::Diverged(second) = playhead.verdict {
        let from = x((second - 1) * TICK_RATE);
        ui.canvas.rounded_rect(Rect { x: from, w: track.right() - from, ..track }, 3.0, fade(BAD, 0.8));
    }
    let mut drawn = [f32::MIN; 3];
    for &(tick, landmark) in playhead.timeline.markers() {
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
    let knob = if playhead.mode == Mode::Live && !playhead.paused { BAD } else { mix(ACCENT, INK, 0.8) };
    ui.canvas.circle(vec2(now, track.center().y), 6.5 + response.lit, knob);
    if response.hovered && !response.held {
        let text = format!("{} of {}", clock(pointed), clock(end));
        tag(ui.canvas, &text, vec2(x(pointed), rect.y - 4.0), INK);
    }
}
