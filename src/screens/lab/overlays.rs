//! What the lab draws over the room: boxes, probes, velocity, the recent path and the predicted arcs.

use blinkstep::lab::{Flight, JumpArc, Move, Topic, position, velocity};
use blinkstep::level::{Cell, Tile};
use blinkstep::sim::fixed::to_f32;
use blinkstep::sim::{self, Game, Input, Mode, ONE, TICK_RATE, touch_box};
use blinkstep::theme::{DANGER, DEADLY};
use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::model::Model;
use super::playhead;
use super::view::Layer;
use super::widgets::*;
use crate::draw::canvas::{Canvas, fade, mix, rgb};
use crate::draw::view::{View, span};
use crate::ui::Cut;
use crate::ui::look::*;

const PATH_TICKS: u32 = 3 * TICK_RATE;

struct Pen<'a> {
    canvas: &'a mut Canvas,
    view: View,
    /// Drawn last, over the lines. The first has the best claim to its place.
    tags: Vec<(String, Vec2, Color)>,
}

/// No words are put over the places that are `taken`.
pub fn draw(canvas: &mut Canvas, view: View, model: &Model, mut taken: Vec<Rect>) {
    let game = model.playhead().game();
    let mut pen = Pen { canvas, view, tags: Vec::new() };
    let alive = game.state.player.mode != Mode::Dead;
    if model.view.shows(Layer::Arcs) && alive && !game.state.finished {
        arcs(&mut pen, model);
    }
    if model.view.shows(Layer::Path) {
        path(&mut pen, model);
    }
    if model.view.shows(Layer::Boxes) {
        pen.boxes(game);
    }
    if model.view.shows(Layer::Probes) && alive {
        pen.probes(game);
    }
    if model.view.shows(Layer::Velocity) {
        pen.velocity(game);
    }
    let pointed = model.pointed.and_then(|tick| model.playhead().timeline.history()?.sample(tick));
    if let Some(sample) = pointed {
        pen.canvas.ring(view.to_screen(sample.at), 7.0, 2.0, INK);
    }
    taken.push(pen.rect(game.state.player.body()));
    pen.finish(taken);
}

fn arcs(pen: &mut Pen, model: &Model) {
    let slot = model.tunings.slot();
    let shown = model.playhead().game();
    // From the recording's past, play would go on with the tuning as it is now.
    let is_rewound = model.playhead().mode == playhead::Mode::Rewound;
    let game = &if is_rewound { shown.with_tuning(slot.tuning.clone()) } else { shown.clone() };
    let held = model.held();
    let jump = Flight::of(game, Move::Jump, held);
    let coast = jump.is_none().then(|| Flight::of(game, Move::Coast, game.state.player.held)).flatten();
    coast.iter().for_each(|flight| pen.flight(flight, 1.2, fade(INK, 0.7)));
    if let Some(flight) = &jump {
        pen.flight(flight, 2.0, fade(INK, 0.9));
        pen.size("jump", flight.leap, INK);
    }
    let others = [
        (model.tunings.both, &model.tunings.other().tuning, "ghost", GHOST),
        (slot.base != *game.tuning(), &slot.base, "preset", mix(ACCENT, INK, 0.4)),
    ];
    for (_, tuning, name, color) in others.into_iter().filter(|other| other.0 && jump.is_some()) {
        let flight = Flight::of(&game.with_tuning(tuning.clone()), Move::Jump, held);
        if let Some(flight) = flight.filter(|flight| Some(flight) != jump.as_ref()) {
            pen.flight(&flight, 1.2, fade(color, 0.85));
            pen.size(name, flight.leap, color);
        }
    }
    if let Some(tap) = Flight::of(game, Move::Tap, held) {
        pen.flight(&tap, 1.2, fade(INK, 0.55));
    }
    let dash = Flight::of(game, Move::Dash, held.without(Input::JUMP));
    if let Some(mut dash) = dash.filter(|dash| dash.leap.to != dash.leap.from) {
        // At the feet it would lie on the floor's own bright edge.
        dash.points.iter_mut().for_each(|point| point.y -= to_f32(game.state.player.height()) / 2.0);
        pen.flight(&dash, 1.6, fade(CYAN, 0.85));
        let end = dash.points.last().copied().unwrap_or_default();
        let text = format!("dash {:.2}", end.distance(dash.points[0]));
        pen.tags.push((text, pen.view.to_screen(end) - vec2(0.0, 16.0), CYAN));
    }
}

fn path(pen: &mut Pen, model: &Model) {
    let Some(history) = model.playhead().timeline.history() else { return };
    let now = model.playhead().tick();
    let mut last = None;
    let mut dots = Vec::new();
    let width = (pen.view.zoom * 0.07).round().clamp(2.0, 4.0);
    for sample in history
        .recent(PATH_TICKS)
        .rev()
        .filter(|sample| last.replace((sample.at, sample.twin)) != Some((sample.at, sample.twin)))
    {
        let opacity = (2.0 - 2.0 * now.saturating_sub(sample.tick) as f32 / PATH_TICKS as f32).min(1.0);
        if let Some((at, _)) = sample.twin.filter(|(at, _)| *at != sample.at) {
            dot(pen.canvas, pen.view.to_screen(at), width, fade(GHOST, opacity * 0.8));
        }
        dots.push((pen.view.to_screen(sample.at), fade(stance_color(sample.stance), opacity)));
    }
    let body = pen.rect(model.playhead().game().state.player.body()).inset(0.0, TIGHT);
    dots.retain(|(at, _)| !body.contains(*at));
    // A dark ground lets them be counted along a floor's bright edge.
    dots.iter().for_each(|&(at, color)| dot(pen.canvas, at, width + 3.0, fade(NIGHT, color.a * 0.8)));
    dots.iter().for_each(|&(at, color)| dot(pen.canvas, at, width, color));
    if let Some((_, leap)) = history.leap.filter(|(tick, _)| tick + PATH_TICKS > now) {
        pen.size("last", leap, GOOD);
    }
    let recent = history.entries.iter().rev().take_while(|entry| entry.tick + PATH_TICKS > now);
    for (index, entry) in recent.filter(|entry| entry.topic == Topic::Miss).enumerate() {
        let Some(at) = history.sample(entry.tick).map(|sample| pen.view.to_screen(sample.at)) else {
            continue;
        };
        pen.canvas.ring(at, 5.0, 2.0, BAD);
        pen.tags.extend((index == 0).then(|| (entry.text.clone(), at + vec2(0.0, 20.0), BAD)));
    }
}

impl Pen<'_> {
    fn rect(&self, rect: sim::Rect) -> Rect {
        let corner = self.view.to_screen(vec2(to_f32(rect.left), to_f32(rect.top)));
        let size = vec2(to_f32(rect.right - rect.left), to_f32(rect.bottom - rect.top)) * self.view.zoom;
        Rect::new(corner.x, corner.y, size.x, size.y)
    }

    fn outline(&mut self, rect: sim::Rect, color: Color, fill: f32) {
        let rect = self.rect(rect);
        if fill > 0.0 {
            self.canvas.block(rect, fade(color, fill));
        }
        // A lighter edge shows against a hazard of the box's own colour.
        let color = if fill > 0.0 { mix(color, INK, 0.65) } else { color };
        let wide = Rect { h: 1.0, ..rect };
        let tall = Rect { w: 1.0, ..rect };
        for edge in [wide, tall, wide.offset(vec2(0.0, rect.h - 1.0)), tall.offset(vec2(rect.w - 1.0, 0.0))] {
            self.canvas.block(edge, color);
        }
    }

    fn flight(&mut self, flight: &Flight, width: f32, color: Color) {
        let view = self.view;
        // A dark edge keeps it in sight against a bright sky.
        for (width, color) in [(width + 2.0, fade(NIGHT, 0.4 * color.a)), (width, color)] {
            curve(self.canvas, flight.points.iter().map(|&point| view.to_screen(point)), width, color);
        }
        let end = view.to_screen(flight.points.last().copied().unwrap_or_default());
        if flight.dies {
            [vec2(5.0, 5.0), vec2(5.0, -5.0)]
                .into_iter()
                .for_each(|arm| self.canvas.line(end - arm, end + arm, 2.5, BAD));
        } else {
            self.canvas.circle(end, width + 1.5, color);
        }
    }

    /// Says at a jump's peak how high and far it goes.
    fn size(&mut self, name: &str, leap: JumpArc, color: Color) {
        let text = format!("{name}  ↑ {:.2}  → {:.2}", leap.height(), leap.distance());
        let outward = if leap.peak.y > leap.from.y { 15.0 } else { -15.0 };
        self.tags.push((text, self.view.to_screen(leap.peak) + vec2(0.0, outward), color));
    }

    fn boxes(&mut self, game: &Game) {
        let player = &game.state.player;
        let (columns, rows) = span(self.view.visible(), 0);
        for cell in rows.flat_map(|y| columns.clone().map(move |x| Cell::new(x, y))) {
            let tile =
                if game.stage.grid.contains(cell.x, cell.y) { game.stage.grid.at(cell) } else { Tile::Air };
            match touch_box(tile, cell, player.gravity) {
                Some(area) if tile.is_hazard() => {
                    self.outline(area, rgb(if tile == Tile::Lava { DEADLY } else { DANGER }), 0.3)
                }
                Some(area) if !game.state.props.is_gone(cell) => self.outline(area, fade(INK, 0.25), 0.0),
                _ => {}
            }
        }
        for enemy in game.state.enemies.iter() {
            if self.rect(enemy.body()).overlaps(&self.view.area) {
                self.outline(enemy.hazard_box(), rgb(DANGER), 0.3);
            }
        }
        self.outline(player.body(), fade(INK, 0.9), 0.0);
        self.outline(player.hurt_box(), if player.invincible() { CYAN } else { GOOD }, 0.0);
    }

    fn probes(&mut self, game: &Game) {
        const DEPTH: sim::Fx = ONE / 6;
        let player = &game.state.player;
        let rules = game.rules();
        let solids = game.solids();
        let body = player.body();
        let down = i32::from(player.gravity);
        let mut probe = |rect, found: bool| {
            self.outline(rect, if found { GOOD } else { fade(MUTED, 0.8) }, if found { 0.6 } else { 0.12 })
        };
        let slab = |y: sim::Fx, way: i32| sim::Rect {
            top: y.min(y + way * DEPTH),
            bottom: y.max(y + way * DEPTH),
            ..body
        };
        let (feet, head) = if down > 0 { (body.bottom, body.top) } else { (body.top, body.bottom) };
        probe(slab(feet, down), solids.ground(body, 0).is_some());
        for (side, edge) in [(-1, body.left), (1, body.right)] {
            let beside = |rect, reach: sim::Fx| sim::Rect {
                left: edge.min(edge + reach),
                right: edge.max(edge + reach),
                ..rect
            };
            probe(
                beside(body, side * rules.wall_jump_reach),
                solids.wall(body, side, rules.wall_jump_reach).is_some(),
            );
            let corner =
                beside(slab(head, -down), -side * rules.corner_correction.min(body.right - body.left));
            probe(corner, !solids.is_free(corner));
        }
    }

    fn velocity(&mut self, game: &Game) {
        const AHEAD: f32 = 0.1;
        let player = &game.state.player;
        let start = self.view.to_screen(position(player) - vec2(0.0, to_f32(player.height()) / 2.0));
        let reach = velocity(player) * AHEAD * self.view.zoom;
        if reach.length() > 6.0 {
            let way = reach.normalize();
            let tip = start + reach;
            self.canvas.line(start, tip - way * 6.0, 2.0, INK);
            self.canvas
                .polygon(&[tip, tip - way * 9.0 + way.perp() * 4.5, tip - way * 9.0 - way.perp() * 4.5], INK);
        }
    }

    /// Draws the tags, each moved up or down to be clear of what is `taken` and of those before it.
    fn finish(self, mut taken: Vec<Rect>) {
        let room = self.view.area.inset(TIGHT, 40.0);
        for (text, at, color) in
            self.tags.iter().filter(|(_, at, _)| self.view.area.inset(-60.0, -60.0).contains(*at))
        {
            let half = tag_rect(text, *at).size() / 2.0;
            let at = at.min(room.point() + room.size() - half).max(room.point() + half);
            let mut places =
                [0.0, -1.0, 1.0, -2.0, 2.0, -3.0].into_iter().map(|rows| at + vec2(0.0, rows * 20.0));
            if let Some(at) =
                places.find(|&at| taken.iter().all(|other| !other.overlaps(&tag_rect(text, at))))
            {
                taken.push(tag_rect(text, at));
                tag(self.canvas, text, at, *color);
            }
        }
    }
}
