//! The room in the lab: the view of it, its signs and rulers, and what the pointer does there.

use blinkstep::anim::VIEW;
use blinkstep::controls::Controls;
use blinkstep::lab::{position, velocity};
use blinkstep::replay::Verdict;
use blinkstep::sim::fixed::from_f64;
use blinkstep::sim::{Command, Player};
use macroquad::color::Color;
use macroquad::input::MouseButton;
use macroquad::math::{Affine2, Rect, Vec2, vec2};

use super::commands::{Action, COMMANDS};
use super::model::Model;
use super::overlays;
use super::playhead::Mode;
use super::tunings::LETTERS;
use super::view::Layer;
use super::widgets::*;
use crate::app::skin::Skin;
use crate::app::{Event, FrameInput, hud};
use crate::draw::canvas::{Canvas, fade, mix};
use crate::draw::view::View;
use crate::draw::{figure, scene};
use crate::ui::look::*;
use crate::ui::{Cut, Piece, Ui, scaled};

/// The player is kept within this share of the way from the view's middle to its edge, clear of the words there.
const REACH: f32 = 0.55;
const CAPTION_ROW: f32 = 26.0;

#[derive(Default)]
pub struct Scene {
    /// The ends of the tape measure, in tiles.
    pub tape: Option<[Vec2; 2]>,
}

/// The part of the scene's `area` below its switches and its verdict.
pub fn under_captions(mut area: Rect) -> Rect {
    area.cut_top(2.0 * CAPTION_ROW);
    area
}

/// The view of the room in `area`.
pub fn view(area: Rect, model: &Model) -> View {
    let playhead = model.playhead();
    let animation = &playhead.session.presenter.animation;
    let camera = animation.view_center(playhead.blend()) + playhead.pan;
    let mut view = View::fitting(area, camera, VIEW / model.view.zoom as f32);
    let half = view.visible().size() / 2.0;
    let grid = &playhead.game().stage.grid;
    let map = vec2(grid.width() as f32, grid.height() as f32);
    let player = animation.figure(playhead.blend()).transform.transform_point2(Vec2::ZERO) - vec2(0.0, 0.7);
    // A closer view shows the player at the same place in it as the game's own would.
    view.center = player + (camera - player) * (half / (VIEW / 2.0)).min(Vec2::ONE);
    view.center = view.center.clamp(half.min(map / 2.0), map - half.min(map / 2.0));
    view.center = view.center.clamp(player - half * vec2(0.85, REACH), player + half * vec2(0.85, REACH));
    view
}

impl Scene {
    /// `area` is in layout units, each `scale` logical pixels wide.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, scale: f32, model: &Model, skin: &Skin) {
        let view = view(area, model);
        let in_pixels = View { area: scaled(area, scale), zoom: view.zoom * scale, ..view };
        draw_room(canvas, in_pixels, model, skin);
        canvas.transformed(Affine2::from_scale(Vec2::splat(scale)), |canvas| {
            canvas.clipped(area, |canvas| {
                let taken = stations(canvas, view, model);
                overlays::draw(canvas, view, model, taken);
                if let Some(ends) = self.tape.filter(|[start, end]| start != end) {
                    ruler(canvas, view, ends, GOOD);
                }
            });
        });
        let playhead = model.playhead();
        crate::ui::speech::draw(canvas, in_pixels, playhead.game(), &playhead.session.presenter.animation);
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        model: &Model,
        input: &FrameInput,
        actions: &mut Vec<Action>,
    ) {
        self.point(ui, view(area, model), model, input, actions);
        ui.clipped(area, |ui| {
            let mut inside = area.inset(GAP, GAP);
            let mut top = inside.cut_top(CAPTION_ROW);
            if !model.view.overlays_hidden {
                readout(ui, &mut top, &model.playhead().game().state.player);
                switches(ui, top, model, actions);
            }
            verdicts(ui, inside.cut_top(CAPTION_ROW), model);
            prompt(ui, inside.cut_bottom(30.0), &prompt_pieces(model, &input.controls));
        });
    }

    /// A drag measures, the wheel zooms, and the right button puts the player down.
    fn point(&mut self, ui: &Ui, view: View, model: &Model, input: &FrameInput, actions: &mut Vec<Action>) {
        const SNAP: f32 = 4.0;
        let pointer = ui.pointer();
        let hovered = view.area.contains(pointer.at) && !pointer.touch && ui.is_live();
        let at = (view.to_tiles(pointer.at) * SNAP).round() / SNAP;
        if pointer.pressed {
            self.tape = hovered.then_some([at; 2]);
        }
        match &mut self.tape {
            Some([_, end]) if pointer.down => *end = at,
            tape => _ = tape.take_if(|[start, end]| start == end),
        }
        if !hovered {
            return;
        }
        if pointer.pressed && model.panel_has_keys {
            actions.push(Action::TogglePanelKeys);
        }
        if pointer.wheel != 0.0 {
            actions.push(Action::Zoom(model.view.zoom * f64::from(1.15f32.powf(pointer.wheel))));
        }
        if input.events.contains(&Event::Button { button: MouseButton::Right, down: true }) {
            actions
                .push(Action::Apply(Command::Place { x: from_f64(at.x.into()), y: from_f64(at.y.into()) }));
        }
    }
}

fn draw_room(canvas: &mut Canvas, view: View, model: &Model, skin: &Skin) {
    let playhead = model.playhead();
    let game = playhead.game();
    let animation = &playhead.session.presenter.animation;
    scene::draw_view(canvas, view, game, animation, skin.theme(game.level.theme), playhead.blend());

    if let Some((actor, twin)) = playhead.twin.as_ref().zip(playhead.timeline.twin()) {
        // It fades as it nears the player, so that it never hides them.
        let apart = position(&twin.state.player).distance(position(&game.state.player));
        view.inside(canvas, |canvas| {
            figure::rival(canvas, actor, playhead.blend(), fade(GHOST, (apart * 1.5).min(0.8)))
        });
    }
}

/// The test course's signs and rulers. Gives the places of the rulers' numbers.
fn stations(canvas: &mut Canvas, view: View, model: &Model) -> Vec<Rect> {
    let Some((course, here)) = model.station() else { return Vec::new() };
    let mut numbers = Vec::new();
    let first = course.station_at(view.visible().x);
    let last = course.station_at(view.visible().right());
    for (index, station) in course.stations.iter().enumerate().take(last + 1).skip(first) {
        let foot = view.to_screen(vec2(station.cell.x as f32 - 1.0, station.cell.y as f32 + 1.0));
        let top = foot - vec2(0.0, 9.5 * view.zoom);
        let ink = fade(INK, if index == here { 0.95 } else { 0.7 });
        canvas.line(foot, top - vec2(0.0, 18.0), 1.0, fade(INK, 0.3));
        canvas.text(&format!("STATION {}", index + 1), top + vec2(GAP, -12.0), CAPTION.color(fade(ink, 0.8)));
        canvas.text(station.name, top + vec2(GAP, 7.0), LARGE.bold().color(ink));
        numbers.extend(station.rulers.iter().map(|&ends| ruler(canvas, view, ends, INK)));
        station.labels.iter().for_each(|&(at, text)| tag(canvas, text, view.to_screen(at), INK));
    }
    numbers
}

/// The player's state, place and speed, cut from the left of `top`.
fn readout(ui: &mut Ui, top: &mut Rect, player: &Player) {
    let at = position(player);
    let speed = velocity(player);
    let numbers = [("x", at.x), ("y", at.y), ("vx", speed.x), ("vy", speed.y)];
    let mut row = top.cut_left(92.0 + 76.0 * numbers.len() as f32);
    ui.canvas.rounded_rect(row, 7.0, fade(NIGHT, 0.8));
    let color = mix(stance_color(player.stance()), INK, 0.3);
    ui.label(row.cut_left(86.0).inset(GAP, 0.0), player.stance().name(), SMALL.bold().color(color));
    for (name, value) in numbers {
        let mut cell = row.cut_left(76.0);
        ui.label(cell.cut_left(TINY.width(name) + 5.0), name, TINY.color(MUTED));
        // Adding zero turns -0 into 0.
        ui.label(cell, &format!("{:.2}", value + 0.0), SMALL);
    }
}

fn switches(ui: &mut Ui, mut row: Rect, model: &Model, actions: &mut Vec<Action>) {
    if row.w > 410.0 {
        for (layer, label, help) in Layer::ALL.into_iter().rev() {
            actions.extend(
                overlay_switch(ui, &mut row, label, model.view.shows(layer))
                    .then_some(Action::ToggleLayer(layer)),
            );
            ui.tooltip(help);
        }
    }
}

/// What a replay's hashes say, and which tuning the ghost has.
fn verdicts(ui: &mut Ui, mut row: Rect, model: &Model) {
    let verdict = match model.playhead().verdict {
        Verdict::Matches => Some(("✓ every hash matches".into(), GOOD)),
        Verdict::Diverged(second) => Some((format!("✗ diverges from its recording at second {second}"), BAD)),
        Verdict::OtherPhysics(version) => {
            Some((format!("physics version {version}: hashes not compared"), MUTED))
        }
        Verdict::CutShort => Some(("✗ the recording is cut short".into(), BAD)),
        Verdict::Unchecked => None,
    };
    let tunings = &model.tunings;
    let ghost = tunings
        .both
        .then(|| (format!("ghost {}: {}", LETTERS[tunings.other_index()], tunings.other().title()), GHOST));
    for (text, color) in verdict.into_iter().chain(ghost) {
        tag(ui.canvas, &text, row.cut_right(tag_rect(&text, Vec2::ZERO).w + TIGHT).center(), color);
    }
}

/// What to do next.
fn prompt_pieces<'a>(model: &'a Model, controls: &'a Controls) -> Vec<Piece<'a>> {
    let key = |action| Piece::Key(COMMANDS.get(action).keys);
    let text = Piece::Text;
    let playhead = model.playhead();
    let steps = [key(Action::StepBack), key(Action::StepForward)];
    if model.panel_has_keys {
        vec![text("The keys steer the panel. "), Piece::Key("Esc"), text(" gives them back.")]
    } else if playhead.mode == Mode::Watching {
        let playing = hud::pieces("{jump} play or pause    {move} skip a second    ", controls);
        [&playing[..], &steps, &[text(" step    "), key(Action::TakeOver), text(" take over")]].concat()
    } else if playhead.game().state.finished {
        let offers = [
            (Action::Rewind, " rewind    "),
            (Action::NewAttempt, " new attempt    "),
            (Action::SaveReplay, " save the replay"),
        ];
        [text("Exit reached.    ")]
            .into_iter()
            .chain(offers.into_iter().flat_map(|(action, words)| [key(action), text(words)]))
            .collect()
    } else if playhead.paused {
        [
            &[key(Action::TogglePause), text(" play on from here    ")],
            &steps[..],
            &[text(" step, with what is held")],
        ]
        .concat()
    } else if model.view.overlays_hidden {
        Vec::new()
    } else {
        hud::pieces(
            model.station().map_or(&*playhead.game().level.hint, |(course, here)| course.stations[here].hint),
            controls,
        )
    }
}

fn prompt(ui: &mut Ui, row: Rect, pieces: &[Piece]) {
    if !pieces.is_empty() {
        let usual = SMALL.sized(14.0).centered();
        // In a narrow window it is set smaller, and if that would be unreadable it is left out.
        let style = usual.sized(usual.size * ((row.w - WIDE) / usual.prompt_width(pieces)).min(1.0));
        if style.size < 9.0 {
            return;
        }
        let strip = row.centered(style.prompt_width(pieces) + WIDE, 30.0);
        ui.canvas.rounded_rect(strip, 15.0, fade(NIGHT, 0.8));
        ui.canvas.prompt(pieces, strip.center(), style);
    }
}

/// A dimension line between two places in tiles, with a notch for each tile if it is straight. Gives its number's place.
fn ruler(canvas: &mut Canvas, view: View, [from, to]: [Vec2; 2], color: Color) -> Rect {
    let size = (to - from).abs();
    let way = (to - from).normalize_or_zero();
    let start = view.to_screen(from);
    let end = view.to_screen(to);
    let across = way.perp();
    canvas.line(start, end, 1.2, fade(color, 0.75));
    [start, end].into_iter().for_each(|at| canvas.line(at - across * 6.0, at + across * 6.0, 1.5, color));
    let straight = size.min_element() == 0.0;
    for tile in (1..size.max_element().ceil().min(200.0) as u32).filter(|_| straight) {
        let at = start + way * tile as f32 * view.zoom;
        let reach = across * if tile % 5 == 0 { 5.5 } else { 3.0 };
        canvas.line(at - reach, at + reach, 1.0, fade(color, 0.7));
    }
    let number = |tiles: f32| trimmed(tiles.into(), 2);
    let text = if straight {
        number(size.max_element())
    } else {
        format!("{} × {}", number(size.x), number(size.y))
    };
    tag(canvas, &text, (start + end) / 2.0, color);
    tag_rect(&text, (start + end) / 2.0)
}
