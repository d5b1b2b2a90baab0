//! The map, and all that the editor draws on it.

use blinkstep::level::edit::{Area, Document};
use blinkstep::level::{Cell, Grid, Level, Tile};
use blinkstep::sim::TICK_RATE;
use blinkstep::solve::Reach;
use macroquad::color::Color;
use macroquad::math::{Affine2, Rect, Vec2, vec2};

use super::camera::{Camera, SIDES, bounds, point};
use super::jump_arcs::JumpArcs;
use super::proof::Proof;
use super::tools::{Drag, Gesture, Tool, Tools};
use super::trail::Trail;

use crate::app::FrameInput;
use crate::app::skin::Skin;
use crate::draw::canvas::{Canvas, fade};
use crate::draw::view::{View, span};
use crate::draw::{review, scene};
use crate::ui::look::*;
use crate::ui::{Cut, Icon, Ui, sentence};

/// Seconds for which a tile is pointed out.
const SPOTLIGHT: f64 = 4.0;

/// What the editor shows on the map, beyond the level and the review's findings.
pub struct Marks {
    pub shows_route: bool,
    pub shows_reach: bool,
    /// With the document's origin at the time.
    pub last_attempt: Option<(Trail, Cell)>,
    /// When the simulated players set off, while they are being watched.
    pub crowd_since: Option<f64>,
    jump_arcs: JumpArcs,
    /// The tile that was pointed out last, and when.
    pointed_out: Option<(Cell, f64)>,
    now: f64,
    /// For the tiles that move.
    animation_seconds: f32,
}

impl Default for Marks {
    fn default() -> Self {
        Self {
            shows_route: true,
            shows_reach: true,
            last_attempt: None,
            crowd_since: None,
            jump_arcs: JumpArcs::default(),
            pointed_out: None,
            now: 0.0,
            animation_seconds: 0.0,
        }
    }
}

impl Marks {
    pub fn update(&mut self, level: &Level, input: &FrameInput) {
        self.jump_arcs.follow(level);
        self.now = input.time;
        // At the resting frame rate the tiles would move jerkily, so they stand still.
        if !input.resting {
            self.animation_seconds += input.seconds as f32;
        }
    }

    pub fn point_out(&mut self, cell: Cell, now: f64) {
        self.pointed_out = Some((cell, now));
        self.shows_route = true;
    }

    pub fn last_pointed_out(&self) -> Option<Cell> {
        self.pointed_out.map(|(cell, _)| cell)
    }

    /// The tile that is being pointed out, and for how many seconds it has been.
    pub fn spotlight(&self) -> Option<(Cell, f64)> {
        self.pointed_out.map(|(cell, since)| (cell, self.now - since)).filter(|(_, age)| *age < SPOTLIGHT)
    }
}

/// All that decides how the map looks in one frame.
pub struct Map<'a> {
    pub document: &'a Document,
    pub camera: &'a Camera,
    pub tools: &'a Tools,
    pub proof: &'a Proof,
    pub marks: &'a Marks,
    pub under_dialog: bool,
}

/// Dims what lies outside the map, and rules its tiles.
fn grid_lines(canvas: &mut Canvas, view: View, map: Rect, unit: f32) {
    let mut outside = view.visible();
    let shade = [
        outside.cut_top((map.y - outside.y).max(0.0)),
        outside.cut_bottom((outside.bottom() - map.bottom()).max(0.0)),
        outside.cut_left((map.x - outside.x).max(0.0)),
        outside.cut_right((outside.right() - map.right()).max(0.0)),
    ];
    shade.into_iter().for_each(|part| canvas.block(part, fade(NIGHT, 0.55)));
    if unit < 1.0 / 12.0 {
        let (columns, rows) = span(outside, 0);
        let color = fade(INK, 0.055);
        let width = canvas.pixel();
        columns.for_each(|x| canvas.block(Rect { x: x as f32, w: width, ..outside }, color));
        rows.for_each(|y| canvas.block(Rect { y: y as f32, h: width, ..outside }, color));
    }
    canvas.frame(map.inset(-unit, -unit), 0.0, unit, fade(INK, 0.45));
}

/// Dots every tile that the search has been in, or from afar every few.
fn reached(canvas: &mut Canvas, view: View, grid: &Grid, reach: &Reach, unit: f32) {
    let (columns, rows) = span(view.visible(), 0);
    let step = (unit * 14.0).ceil() as i32;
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

impl Map<'_> {
    /// The tile of the map that the pointer is over, with nothing in the way.
    fn hovered(&self) -> Option<Cell> {
        let grid = self.document.grid();
        self.tools.pointed(self.camera).filter(|cell| grid.contains(cell.x, cell.y) && !self.under_dialog)
    }

    pub fn draw(&self, canvas: &mut Canvas, skin: &Skin) {
        let level = self.document.level();
        let view = self.camera.view;
        // A layout unit, in tiles.
        let unit = self.camera.scale / view.zoom;
        scene::map(
            canvas,
            view,
            &level.grid,
            &skin.theme(level.theme).for_level(level),
            &skin.clips,
            self.marks.animation_seconds,
        );
        view.inside(canvas, |canvas| {
            grid_lines(canvas, view, bounds(Area::of(&level.grid)), unit);
            canvas.faded(if self.document.has_open_step() { 0.3 } else { 1.0 }, |canvas| {
                self.draw_findings(canvas, unit)
            });
            if let Some(cell) = self.hovered().filter(|_| !self.tools.is_busy()) {
                self.draw_preview(canvas, cell, unit, skin);
            }
            self.draw_outlines(canvas, unit);
            if let Some((cell, age)) = self.marks.spotlight() {
                let pulse = (age as f32 * 1.2).fract();
                canvas.ring(
                    point(cell) + 0.5,
                    (16.0 + 40.0 * pulse) * unit,
                    3.0 * unit,
                    fade(INK, 1.0 - pulse),
                );
            }
        });
        canvas.clipped(view.area, |canvas| self.draw_grips(canvas));
    }

    /// How far a jump goes from the hovered tile, and the tile that a click would paint there.
    fn draw_preview(&self, canvas: &mut Canvas, cell: Cell, unit: f32, skin: &Skin) {
        let level = self.document.level();
        let is_floor = |cell| level.grid.at(cell).is_solid() || level.grid.at(cell) == Tile::OneWay;
        let standing = if is_floor(cell) { cell.shifted(0, -1) } else { cell };
        if self.marks.shows_reach && !is_floor(standing) {
            let opacity = if is_floor(standing.shifted(0, 1)) { 1.0 } else { 0.45 };
            let feet = point(standing) + vec2(0.5, 1.0);
            canvas.faded(opacity, |canvas| self.marks.jump_arcs.draw(canvas, &level.grid, feet, unit));
        }
        if self.tools.tool.paints() && level.grid.at(cell) != self.tools.tile {
            let theme = skin.theme(level.theme);
            canvas.faded(0.7, |canvas| {
                scene::icon(canvas, bounds(cell.into()), self.tools.tile, theme, &skin.clips, 0.0)
            });
        }
    }

    fn draw_grips(&self, canvas: &mut Canvas) {
        let grid = self.document.grid();
        let pointed = self.tools.pointed_side(self.camera, grid);
        let map = self.tools.resized(grid).unwrap_or(Area::of(grid));
        let scale = self.camera.scale;
        for side in SIDES {
            let held =
                matches!(self.tools.drag, Some(Drag { gesture: Gesture::Resize(it), .. }) if it == side);
            let (inset, color) = if held || pointed == Some(side) { (6.0, ACCENT) } else { (9.0, MUTED) };
            canvas.rounded_rect(
                self.camera.grip(map, side).inset(inset * scale, inset * scale),
                6.0 * scale,
                color,
            );
        }
    }

    fn draw_findings(&self, canvas: &mut Canvas, unit: f32) {
        if let Some((trail, origin)) = &self.marks.last_attempt {
            let shift = Affine2::from_translation(point(self.document.origin()) - point(*origin));
            canvas.transformed(shift, |canvas| trail.draw(canvas, unit, INK));
        }
        if let Some(reach) = self.proof.reach().filter(|_| self.marks.shows_route) {
            reached(canvas, self.camera.view, self.document.grid(), &reach, unit);
        }
        if let Some(trail) =
            self.proof.trail.as_ref().filter(|_| self.marks.shows_route && self.marks.crowd_since.is_none())
        {
            trail.draw(canvas, unit, GOOD);
        }
        self.draw_review(canvas);
        if let Some(at) = self.closest_approach() {
            canvas.circle(at, 7.0 * unit, NIGHT);
            canvas.ring(at, 6.0 * unit, 3.0 * unit, BAD);
        }
        // A trap's own mark says the same as its warning.
        let report = self.proof.report().filter(|_| self.marks.shows_route);
        let is_trap = |cell| report.iter().flat_map(|report| report.traps()).any(|trap| trap.cell == cell);
        for warning in self.proof.warnings.iter().filter(|warning| !is_trap(warning.cell)) {
            let corner = point(warning.cell) + Vec2::X;
            canvas.frame(bounds(warning.cell.into()), 3.0 * unit, 2.0 * unit, BAD);
            canvas.circle(corner, 10.0 * unit, BAD);
            canvas.icon(Icon::Warning, corner - Vec2::Y * unit, 12.0 * unit, NIGHT);
        }
    }

    fn draw_review(&self, canvas: &mut Canvas) {
        let Some(report) = self.proof.report() else { return };
        if self.marks.shows_route {
            review::findings(canvas, &report);
        }
        if let Some(since) = self.marks.crowd_since {
            let ticks = (self.marks.now - since) as f32 * TICK_RATE as f32;
            review::crowd(canvas, &report.crowd, ticks % review::crowd_ticks(&report.crowd));
        }
    }

    fn closest_approach(&self) -> Option<Vec2> {
        self.proof.reach()?.closest().filter(|_| self.marks.shows_route).map(|cell| point(cell) + 0.5)
    }

    /// What the mark on a tile means.
    fn remark(&self, cell: Cell) -> Option<(&'static str, Color)> {
        if let Some(warning) = self.proof.warnings.iter().find(|warning| warning.cell == cell) {
            return Some((warning.message, BAD));
        }
        let report = self.proof.report().filter(|_| self.marks.shows_route)?;
        let trap = report.traps().iter().find(|trap| trap.cell == cell);
        let is_unused = report.unused.iter().any(|(_, place)| *place == cell);
        let unused = is_unused.then_some(("the room is no harder without this", review::UNUSED));
        trap.map(|trap| (trap.kind.explanation(), review::TRAP)).or(unused)
    }

    /// The selection, the carried tiles or the map's coming size.
    fn outlined(&self) -> Option<Area> {
        let carried = self.tools.cursor.and_then(|cell| self.tools.carried_area(cell));
        self.tools.resized(self.document.grid()).or(carried).or(self.tools.selection)
    }

    fn draw_outlines(&self, canvas: &mut Canvas, unit: f32) {
        if let Some(area) = self.outlined().map(bounds) {
            canvas.block(area, fade(ACCENT, 0.25));
            canvas.frame(area.inset(-2.5 * unit, -2.5 * unit), 0.0, 5.0 * unit, fade(NIGHT, 0.6));
            canvas.frame(area.inset(-unit, -unit), 0.0, 2.0 * unit, INK);
        }
        if let Some(cell) =
            self.hovered().filter(|_| self.tools.tool != Tool::Pan && self.tools.carried.is_none())
        {
            canvas.frame(bounds(cell.into()).inset(-unit, -unit), 3.0 * unit, 2.0 * unit, INK);
        }
    }

    /// The words on the map, which stay one size at any zoom.
    pub fn draw_labels(&self, ui: &mut Ui, map: Rect) {
        let grid = self.document.grid();
        let pointer = self.tools.at / self.camera.scale;
        if let Some(at) = self.closest_approach().filter(|_| !self.tools.is_busy()) {
            tag(ui, map, self.camera.place(at), "Gets this far", BAD);
        }
        let asked =
            self.hovered().or(self.marks.spotlight().map(|it| it.0)).filter(|_| !self.tools.is_busy());
        if let Some(cell) = asked
            && let Some((text, color)) = self.remark(cell)
        {
            tag(ui, map, self.camera.place(point(cell) + 0.5), &sentence(text), color);
        }
        let measured = match self.tools.drag {
            Some(Drag {
                gesture: Gesture::Draw(Tool::Line | Tool::Rectangle, _) | Gesture::Select,
                from,
                to,
                ..
            }) => Some(Area::between(from, to)),
            _ => self.tools.resized(grid),
        };
        if let Some(area) = measured {
            let at = pointer.min(map.point() + map.size() - 1.0).max(map.point());
            tag(ui, map, at, &format!("{} × {}", area.width, area.height), INK);
        }
    }
}
