//! The map, and all that the editor draws on it.

use blinkstep::level::edit::Area;
use blinkstep::level::{Cell, Grid, Level, Tile};
use blinkstep::sim::Input;
use blinkstep::sim::fixed::to_f32;
use blinkstep::solve::Reach;
use blinkstep::solve::measure::Trials;
use blinkstep::theme::DASH;
use blinkstep::tuning::Setting;
use macroquad::color::Color;
use macroquad::math::{Affine2, Rect, Vec2, vec2};

use super::Editor;
use super::camera::{SIDES, bounds, point};
use super::hand::{Drag, Gesture, TOOLS, Tool};
use super::verdict::deed;
use crate::app::Context;
use crate::draw::canvas::{Canvas, fade, rgb};
use crate::draw::scene;
use crate::draw::view::{View, span};
use crate::ui::look::*;
use crate::ui::{Cut, Icon, Piece, Ui};

/// Seconds for which a tile is pointed out.
const SPOTLIGHT: f64 = 4.0;
/// Dashing forward, and up and forward, at the top of a running jump; then the jump alone.
const AIMS: [Input; 3] = [Input::RIGHT, Input::toward(1, -1), Input::NONE];

/// How far a jump goes with the level's tuning.
#[derive(Default)]
pub struct Arcs {
    tuned: Option<(Option<&'static str>, Vec<Setting>)>,
    paths: [Vec<Vec2>; 3],
}

impl Arcs {
    fn follow(&mut self, level: &Level) {
        let tuned = Some((level.preset, level.settings.clone()));
        if self.tuned != tuned {
            let (trials, tuning) = (Trials::default(), level.tuning());
            let path =
                |aim| trials.arc(&tuning, aim).iter().map(|&(x, y)| vec2(x as f32, y as f32)).collect();
            *self = Self { tuned, paths: AIMS.map(path) };
        }
    }

    /// As dots, both ways from `feet`, each until it meets something solid. A dash is drawn from where it parts with
    /// the plain jump.
    fn draw(&self, canvas: &mut Canvas, grid: &Grid, feet: Vec2, unit: f32) {
        const MOST: usize = 80;
        let is_free = |at: &Vec2| {
            let cell = (*at - Vec2::Y * 0.3).floor().as_ivec2();
            (0..grid.width()).contains(&cell.x) && !grid.get(cell.x, cell.y).is_solid()
        };
        for ((path, aim), side) in self.paths.iter().zip(AIMS).flat_map(|it| [(it, 1.0), (it, -1.0)]) {
            let shared = path.iter().zip(&self.paths[2]).take_while(|(this, jump)| this == jump).count();
            let (skipped, color) = if aim == Input::NONE { (0, INK) } else { (shared, rgb(DASH)) };
            let (mut last, mut dots) = (feet, 0);
            for at in path.iter().map(|&at| feet + at * vec2(side, 1.0)).take_while(is_free).skip(skipped) {
                if at.distance(last) > 10.0 * unit && dots < MOST {
                    canvas.circle(at, 2.9 * unit, fade(NIGHT, 0.4));
                    canvas.circle(at, 1.7 * unit, color);
                    (last, dots) = (at, dots + 1);
                }
            }
        }
    }
}

/// Dims what lies outside the map, and rules its tiles.
fn paper(canvas: &mut Canvas, view: View, map: Rect, unit: f32) {
    let mut outside = view.visible();
    let shade = [
        outside.cut_top((map.y - outside.y).max(0.0)),
        outside.cut_bottom((outside.bottom() - map.bottom()).max(0.0)),
        outside.cut_left((map.x - outside.x).max(0.0)),
        outside.cut_right((outside.right() - map.right()).max(0.0)),
    ];
    shade.into_iter().for_each(|part| canvas.block(part, fade(NIGHT, 0.55)));
    if unit < 1.0 / 12.0 {
        let ((columns, rows), color, width) = (span(outside, 0), fade(INK, 0.055), canvas.pixel());
        columns.for_each(|x| canvas.block(Rect { x: x as f32, w: width, ..outside }, color));
        rows.for_each(|y| canvas.block(Rect { y: y as f32, h: width, ..outside }, color));
    }
    canvas.frame(map.inset(-unit, -unit), 0.0, unit, fade(INK, 0.45));
}

/// Dots every tile that the search has been in, or from afar every few.
fn reached(canvas: &mut Canvas, view: View, grid: &Grid, reach: &Reach, unit: f32) {
    let ((columns, rows), step) = (span(view.visible(), 0), (unit * 14.0).ceil() as i32);
    let lattice = |range: std::ops::Range<i32>| (range.start / step * step..range.end).step_by(step as usize);
    for cell in lattice(rows).flat_map(|y| lattice(columns.clone()).map(move |x| Cell::new(x, y))) {
        if reach.has(cell) && grid.at(cell) != Tile::Lava {
            let square = |size| bounds(cell.into()).centered(size * unit, size * unit);
            canvas.block(square(7.0), fade(NIGHT, 0.35));
            canvas.block(square(5.0), GOOD);
        }
    }
}

/// Words in a box over `at`, kept inside `within`.
fn tag(ui: &mut Ui, within: Rect, at: Vec2, text: &str, color: Color) {
    const WIDEST: f32 = 280.0;
    let style = SMALL.bold().color(NIGHT);
    let width = style.wrap(text, WIDEST).map(|line| style.width(line)).fold(0.0, f32::max) + 1.0;
    let size = vec2(width + 2.0 * GAP, style.height(text, WIDEST) + GAP);
    if within.contains(at) {
        let highest = within.point() + TIGHT;
        let corner =
            (at - vec2(size.x / 2.0, size.y + 20.0)).min(within.point() + within.size() - size - TIGHT);
        let rect = Rect::new(corner.x.max(highest.x), corner.y.max(highest.y), size.x, size.y);
        let foot = vec2(at.x, rect.bottom() - 0.5);
        ui.canvas.polygon(&[foot - Vec2::X * 5.0, foot + Vec2::X * 5.0, foot + Vec2::Y * 6.0], color);
        ui.canvas.rounded_rect(rect, RADIUS - 2.0, color);
        ui.canvas.paragraph(text, rect.inset(GAP, TIGHT), style);
    }
}

impl Editor {
    /// The tile of the map that the pointer is over, with nothing in the way.
    fn hovered(&self) -> Option<Cell> {
        let grid = self.work.document.grid();
        self.hand.pointed(&self.camera).filter(|cell| grid.contains(cell.x, cell.y) && self.dialog.is_none())
    }

    pub(super) fn draw_map(&mut self, cx: &mut Context) {
        let (document, view) = (&self.work.document, self.camera.view);
        let (level, unit) = (document.level(), self.camera.scale / view.zoom);
        let (theme, clips) = (cx.skin.theme(level.theme), &cx.skin.clips);
        self.arcs.follow(level);
        // The map stands still while nothing else needs frames, rather than move jerkily.
        self.seconds += if cx.frame_rate().is_none_or(|rate| rate >= 30.0) { cx.seconds as f32 } else { 0.0 };
        scene::map(&mut cx.canvas, view, &level.grid, theme, clips, self.seconds);
        view.inside(&mut cx.canvas, |canvas| {
            paper(canvas, view, bounds(Area::of(&level.grid)), unit);
            canvas.faded(if document.has_open_step() { 0.3 } else { 1.0 }, |canvas| {
                self.draw_findings(canvas, unit)
            });
            if let Some(cell) = self.hovered().filter(|_| !self.hand.is_busy()) {
                let tile = level.grid.at(cell);
                let solid = |cell| level.grid.at(cell).is_solid() || level.grid.at(cell) == Tile::OneWay;
                let stand = if solid(cell) { cell.shifted(0, -1) } else { cell };
                if self.shows_reach && !solid(stand) {
                    let opacity = if solid(stand.shifted(0, 1)) { 1.0 } else { 0.45 };
                    canvas.faded(opacity, |canvas| {
                        self.arcs.draw(canvas, &level.grid, point(stand) + vec2(0.5, 1.0), unit)
                    });
                }
                if self.hand.tool.paints() && tile != self.hand.tile {
                    let place = bounds(cell.into());
                    canvas.faded(0.7, |canvas| scene::icon(canvas, place, self.hand.tile, theme, clips, 0.0));
                }
            }
            self.draw_hand(canvas, unit);
            if let Some((cell, age)) = self.spotlit(cx.time) {
                let pulse = (age as f32 * 1.2).fract();
                canvas.ring(
                    point(cell) + 0.5,
                    (16.0 + 40.0 * pulse) * unit,
                    3.0 * unit,
                    fade(INK, 1.0 - pulse),
                );
            }
        });
        if self.spotlit(cx.time).is_some() {
            cx.wake();
        }
        let pointed = self.hand.pointed_side(&self.camera, &level.grid);
        let map = self.hand.resized(&level.grid).unwrap_or(Area::of(&level.grid));
        cx.canvas.clipped(view.area, |canvas| {
            for side in SIDES {
                let (grip, scale) = (self.camera.grip(map, side), self.camera.scale);
                let held =
                    matches!(self.hand.drag, Some(Drag { gesture: Gesture::Resize(it), .. }) if it == side);
                let (inset, color) = if held || pointed == Some(side) { (6.0, ACCENT) } else { (9.0, MUTED) };
                canvas.rounded_rect(grip.inset(inset * scale, inset * scale), 6.0 * scale, color);
            }
        });
    }

    fn spotlit(&self, now: f64) -> Option<(Cell, f64)> {
        self.spotlight.map(|(cell, since)| (cell, now - since)).filter(|(_, age)| *age < SPOTLIGHT)
    }

    fn draw_findings(&self, canvas: &mut Canvas, unit: f32) {
        if let Some((trail, origin)) = &self.attempt {
            let shift = Affine2::from_translation(point(self.work.document.origin()) - point(*origin));
            canvas.transformed(shift, |canvas| trail.draw(canvas, unit, INK));
        }
        if let Some(reach) = self.proof.reach().filter(|_| self.shows_route) {
            reached(canvas, self.camera.view, self.work.document.grid(), &reach, unit);
        }
        if let Some(route) = self.proof.route.as_ref().filter(|_| self.shows_route) {
            route.trail.draw(canvas, unit, GOOD);
        }
        if let Some((at, _, color)) = self.crux() {
            canvas.circle(at, 7.0 * unit, NIGHT);
            canvas.ring(at, 6.0 * unit, 3.0 * unit, color);
        }
        for warning in &self.proof.warnings {
            let corner = point(warning.cell) + Vec2::X;
            canvas.frame(bounds(warning.cell.into()), 3.0 * unit, 2.0 * unit, BAD);
            canvas.circle(corner, 10.0 * unit, BAD);
            canvas.icon(Icon::Warning, corner - Vec2::Y * unit, 12.0 * unit, NIGHT);
        }
    }

    /// The place that decides the verdict: the tightest window, or where the search ends.
    fn crux(&self) -> Option<(Vec2, String, Color)> {
        let tightest = self.tightest().map(|window| {
            let at =
                vec2(to_f32(window.place.0), to_f32(window.place.1 - blinkstep::sim::player::HEIGHT / 2));
            (at, format!("{:.0} ms to {}", window.milliseconds(), deed(window)), GOOD)
        });
        let closest = || Some((point(self.proof.reach()?.closest()?) + 0.5, "Gets this far".into(), BAD));
        tightest.or_else(closest).filter(|_| self.shows_route)
    }

    /// The selection, the carried tiles or the map's coming size.
    fn outlined(&self) -> Option<Area> {
        let carried = self.hand.cursor.and_then(|cell| self.hand.carried_area(cell));
        self.hand.resized(self.work.document.grid()).or(carried).or(self.hand.selection)
    }

    fn draw_hand(&self, canvas: &mut Canvas, unit: f32) {
        if let Some(area) = self.outlined().map(bounds) {
            canvas.block(area, fade(ACCENT, 0.25));
            canvas.frame(area.inset(-2.5 * unit, -2.5 * unit), 0.0, 5.0 * unit, fade(NIGHT, 0.6));
            canvas.frame(area.inset(-unit, -unit), 0.0, 2.0 * unit, INK);
        }
        if let Some(cell) =
            self.hovered().filter(|_| self.hand.tool != Tool::Pan && self.hand.carried.is_none())
        {
            canvas.frame(bounds(cell.into()).inset(-unit, -unit), 3.0 * unit, 2.0 * unit, INK);
        }
    }

    /// The words on the map, which stay one size at any zoom.
    pub(super) fn label_map(&self, ui: &mut Ui, cx: &Context, map: Rect) {
        let (grid, pointer) = (self.work.document.grid(), self.hand.at / self.camera.scale);
        if let Some((at, text, color)) = self.crux().filter(|_| !self.hand.is_busy()) {
            tag(ui, map, self.camera.place(at), &text, color);
        }
        let asked = self.hovered().or(self.spotlit(cx.time).map(|it| it.0)).filter(|_| !self.hand.is_busy());
        if let Some(warning) = self.proof.warnings.iter().find(|warning| Some(warning.cell) == asked) {
            let text = super::verdict::sentence(warning.message);
            tag(ui, map, self.camera.place(point(warning.cell) + 0.5), &text, BAD);
        }
        let measured = match self.hand.drag {
            Some(Drag {
                gesture: Gesture::Draw(Tool::Line | Tool::Rectangle, _) | Gesture::Select,
                from,
                to,
                ..
            }) => Some(Area::between(from, to)),
            _ => self.hand.resized(grid),
        };
        if let Some(area) = measured {
            let at = pointer.min(map.point() + map.size() - 1.0).max(map.point());
            tag(ui, map, at, &format!("{} × {}", area.width, area.height), INK);
        }
        self.hint(ui, map);
    }

    /// What can be done now, in one line at the foot of the map.
    fn hint(&self, ui: &mut Ui, mut map: Rect) {
        use Piece::{Key, Text};
        let (hand, grid) = (&self.hand, self.work.document.grid());
        let does = TOOLS[hand.tool as usize].3;
        let does = if hand.tool.paints() { format!("{does}: {}", hand.tile.name()) } else { does.into() };
        let mut pieces = match hand.selection {
            _ if hand.carried.is_some() => vec![Text("Click to place     "), Key("Esc"), Text(" cancel")],
            _ if hand.resized(grid).is_some() || hand.pointed_side(&self.camera, grid).is_some() => {
                vec![Text("Drag to resize the map")]
            }
            Some(_) => vec![
                Text("Drag it to move     "),
                Key("Ctrl+C"),
                Text(" copy     "),
                Key("Ctrl+V"),
                Text(" paste     "),
                Key("Delete"),
                Text(" clear"),
            ],
            None => vec![
                Text(&does),
                Text(if hand.tool.paints() { "     Right button erases     " } else { "     " }),
                Key("Enter"),
                Text(" play     "),
                Key("Shift+Enter"),
                Text(" play from here"),
            ],
        };
        let style = SMALL.centered().color(INK);
        if style.prompt_width(&pieces) > map.w - 3.0 * PAD {
            pieces.truncate(1);
        }
        let rect = map
            .cut_bottom(DENSE_ROW + PAD)
            .centered(style.prompt_width(&pieces) + 2.0 * PAD, DENSE_ROW + 2.0);
        let in_the_way = rect.inset(-GAP, -GAP).contains(hand.at / self.camera.scale);
        let opacity = ui.ease("hint", if in_the_way { 0.15 } else { 1.0 });
        ui.canvas.faded(opacity, |canvas| {
            canvas.rounded_rect(rect, ROW, fade(NIGHT, 0.8));
            canvas.prompt(&pieces, rect.center(), style);
        });
    }
}
