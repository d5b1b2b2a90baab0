//! The room in the lab: the view of it, its signs and rulers, and what the pointer does there.

use blinkstep::anim::VIEW;
use blinkstep::lab::{position, velocity};
use blinkstep::replay::Verdict;
use blinkstep::sim::Command;
use blinkstep::sim::fixed::from_f64;
use macroquad::color::Color;
use macroquad::input::MouseButton;
use macroquad::math::{Rect, Vec2, vec2};

use super::deck::Mode;
use super::desk::{LETTERS, Layer};
use super::layout::Layout;
use super::parts::*;
use super::{Act, Lab};
use crate::app::play::hud;
use crate::app::{Context, Event};
use crate::draw::canvas::{Canvas, fade, mix};
use crate::draw::figure;
use crate::draw::view::View;
use crate::ui::look::*;
use crate::ui::{Cut, Piece, Tone, Ui};

pub const ZOOMS: (f64, f64) = (0.5, 6.0);
/// The player is kept within this share of the way from the view's middle to its edge, clear of the words there.
const REACH: f32 = 0.55;

impl Lab {
    /// Draws the room, and gives the view of it in layout units.
    pub(super) fn draw_world(&mut self, cx: &mut Context, layout: &Layout) -> View {
        let (blend, animation) = (self.deck.blend(), &self.deck.session.animation);
        let camera = animation.view_center(blend) + self.deck.pan;
        let mut view = View::fitting(layout.scene, camera, VIEW / self.desk.zoom as f32);
        let (half, grid) = (view.visible().size() / 2.0, &self.deck.game().stage.grid);
        let map = vec2(grid.width() as f32, grid.height() as f32);
        let figure = animation.figure(blend);
        let player = figure.transform.transform_point2(Vec2::ZERO) - vec2(0.0, 0.7);
        // A closer view shows the player at the same place in it as the game's own would.
        view.center = player + (camera - player) * (half / (VIEW / 2.0)).min(Vec2::ONE);
        view.center = view.center.clamp(half.min(map / 2.0), map - half.min(map / 2.0));
        view.center = view.center.clamp(player - half * vec2(0.85, REACH), player + half * vec2(0.85, REACH));

        let (corner, size) = (view.area.point() * layout.scale, view.area.size() * layout.scale);
        let pixels = View {
            area: Rect::new(corner.x, corner.y, size.x, size.y),
            zoom: view.zoom * layout.scale,
            ..view
        };
        self.deck.session.draw_view(cx, pixels, blend);
        if let Some((actor, twin)) = self.deck.twin.as_ref().zip(self.deck.timeline.twin()) {
            // It fades as it nears the player, so that it never hides them.
            let apart = position(&twin.state.player).distance(position(&self.deck.game().state.player));
            pixels.inside(&mut cx.canvas, |canvas| {
                figure::rival(canvas, actor, blend, fade(GHOST, (apart * 1.5).min(0.8)))
            });
        }
        view
    }

    pub(super) fn scene(&mut self, ui: &mut Ui, cx: &mut Context, view: View) {
        self.point(ui, cx, view);
        ui.clipped(view.area, |ui| {
            if !cx.unseen {
                let taken = self.signs(ui.canvas, view);
                self.overlays(ui.canvas, view, taken);
            }
            if let Some(ends) = self.tape.filter(|[start, end]| start != end) {
                ruler(ui.canvas, view, ends, GOOD);
            }
            self.captions(ui, cx, view.area.inset(GAP, GAP));
        });
    }

    /// A drag measures, the wheel zooms, and the right button puts the player down.
    fn point(&mut self, ui: &mut Ui, cx: &mut Context, view: View) {
        const SNAP: f32 = 4.0;
        let pointer = ui.pointer();
        let hovered = view.area.contains(pointer.at) && !pointer.touch && self.dialog.is_none();
        let at = (view.to_tiles(pointer.at) * SNAP).round() / SNAP;
        if pointer.pressed {
            self.tape = hovered.then_some([at; 2]);
            self.focused &= !hovered;
        }
        match &mut self.tape {
            Some([_, end]) if pointer.down => *end = at,
            tape => _ = tape.take_if(|[start, end]| start == end),
        }
        if !hovered {
            return;
        }
        self.desk.zoom = (self.desk.zoom * f64::from(1.15f32.powf(pointer.wheel))).clamp(ZOOMS.0, ZOOMS.1);
        if cx.events.contains(&Event::Button { button: MouseButton::Right, down: true }) {
            let (x, y) = (from_f64(at.x.into()), from_f64(at.y.into()));
            match self.deck.game().has_room_at(x, y) {
                true => self.deck.command(cx, Command::Place { x, y }),
                false => cx.notices.push(Tone::Plain, "There is no room for the player there"),
            }
        }
    }

    /// Gives the places of the rulers' numbers.
    fn signs(&self, canvas: &mut Canvas, view: View) -> Vec<Rect> {
        let Some((course, here)) = self.station() else { return Vec::new() };
        let (seen, mut numbers) = (view.visible(), Vec::new());
        let (first, last) = (course.station_at(seen.x), course.station_at(seen.right()));
        for (index, station) in course.stations.iter().enumerate().take(last + 1).skip(first) {
            let foot = view.to_screen(vec2(station.cell.x as f32 - 1.0, station.cell.y as f32 + 1.0));
            let (top, ink) =
                (foot - vec2(0.0, 9.5 * view.zoom), fade(INK, if index == here { 0.95 } else { 0.7 }));
            canvas.line(foot, top - vec2(0.0, 18.0), 1.0, fade(INK, 0.3));
            canvas.text(
                &format!("STATION {}", index + 1),
                top + vec2(GAP, -12.0),
                CAPTION.color(fade(ink, 0.8)),
            );
            canvas.text(station.name, top + vec2(GAP, 7.0), LARGE.bold().color(ink));
            numbers.extend(station.rulers.iter().map(|&ends| ruler(canvas, view, ends, INK)));
            station.labels.iter().for_each(|&(at, text)| tag(canvas, text, view.to_screen(at), INK));
        }
        numbers
    }

    /// The state at the top, and along the bottom what to do next.
    fn captions(&mut self, ui: &mut Ui, cx: &Context, mut area: Rect) {
        let (deck, player) = (&self.deck, &self.deck.game().state.player);
        let (mut top, (at, speed)) = (area.cut_top(26.0), (position(player), velocity(player)));
        if !self.desk.bare {
            let numbers = [("x", at.x), ("y", at.y), ("vx", speed.x), ("vy", speed.y)];
            let mut row = top.cut_left(92.0 + 76.0 * numbers.len() as f32);
            ui.canvas.rounded_rect(row, 7.0, fade(NIGHT, 0.8));
            let color = mix(stance_color(player.stance()), INK, 0.3);
            ui.label(row.cut_left(86.0).inset(GAP, 0.0), player.stance().name(), SMALL.bold().color(color));
            for (name, value) in numbers {
                let mut cell = row.cut_left(76.0);
                ui.label(cell.cut_left(TINY.width(name) + 5.0), name, TINY.color(MUTED));
                ui.label(cell, &format!("{:.2}", value + 0.0), SMALL);
            }
        }
        let mut second = area.cut_top(26.0);
        let roomy = top.w > 410.0 && !self.desk.bare;
        for (layer, label, help) in Layer::ALL.into_iter().rev().filter(|_| roomy) {
            if lamp(ui, &mut top, label, self.desk.shows(layer)) {
                self.desk.toggle(layer);
            }
            ui.tooltip(help);
        }
        let verdict = match deck.verdict {
            Verdict::Matches => Some(("✓ every hash matches".into(), GOOD)),
            Verdict::Diverged(second) => {
                Some((format!("✗ diverges from its recording at second {second}"), BAD))
            }
            Verdict::OtherPhysics(version) => {
                Some((format!("physics version {version}: hashes not compared"), MUTED))
            }
            Verdict::CutShort => Some(("✗ the recording is cut short".into(), BAD)),
            Verdict::Unchecked => None,
        };
        let ghost = self.desk.both.then(|| {
            (format!("ghost {}: {}", LETTERS[1 - self.desk.playing], self.desk.other().title()), GHOST)
        });
        for (text, color) in verdict.into_iter().chain(ghost) {
            tag(ui.canvas, &text, second.cut_right(tag_rect(&text, Vec2::ZERO).w + TIGHT).center(), color);
        }

        let key = |act: Act| Piece::Key(act.shortcut().cap);
        let text = Piece::Text;
        let hint =
            self.station().map_or(&*deck.game().level.hint, |(course, here)| course.stations[here].hint);
        let pieces = match deck.mode {
            _ if self.focused => {
                vec![text("The keys steer the panel. "), Piece::Key("Esc"), text(" gives them back.")]
            }
            Mode::Watching => {
                let mut pieces =
                    hud::pieces("{jump} play or pause    {move} skip a second    ", &cx.controls);
                pieces.extend([
                    key(Act::Back),
                    key(Act::Forward),
                    text(" step    "),
                    key(Act::TakeOver),
                    text(" take over"),
                ]);
                pieces
            }
            _ if deck.game().state.finished => {
                vec![
                    text("Exit reached.    "),
                    key(Act::Rewind),
                    text(" rewind    "),
                    key(Act::Restart),
                    text(" new attempt    "),
                    key(Act::SaveReplay),
                    text(" save the replay"),
                ]
            }
            _ if deck.paused => {
                vec![
                    key(Act::Pause),
                    text(" play on from here    "),
                    key(Act::Back),
                    key(Act::Forward),
                    text(" step, with what is held"),
                ]
            }
            _ if self.desk.bare => Vec::new(),
            _ => hud::pieces(hint, &cx.controls),
        };
        if !pieces.is_empty() {
            let style = SMALL.sized(14.0).centered();
            let strip = area.cut_bottom(30.0).centered(style.prompt_width(&pieces) + WIDE, 30.0);
            ui.canvas.rounded_rect(strip, 15.0, fade(NIGHT, 0.8));
            ui.canvas.prompt(&pieces, strip.center(), style);
        }
    }
}

/// A dimension line between two places in tiles, with a notch for each tile if it is straight. Gives its number's place.
fn ruler(canvas: &mut Canvas, view: View, [from, to]: [Vec2; 2], color: Color) -> Rect {
    let (size, way) = ((to - from).abs(), (to - from).normalize_or_zero());
    let (start, end, across) = (view.to_screen(from), view.to_screen(to), way.perp());
    canvas.line(start, end, 1.2, fade(color, 0.75));
    [start, end].into_iter().for_each(|at| canvas.line(at - across * 6.0, at + across * 6.0, 1.5, color));
    let straight = size.min_element() == 0.0;
    for tile in (1..size.max_element().ceil().min(200.0) as u32).filter(|_| straight) {
        let (at, reach) =
            (start + way * tile as f32 * view.zoom, across * if tile % 5 == 0 { 5.5 } else { 3.0 });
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
