//! A review's findings, drawn over a map. Everything here is in tiles.

use blinkstep::level::Cell;
use blinkstep::review::{Attempt, Report, Skill};
use blinkstep::sim::{Fx, ONE};
use macroquad::color::{BLACK, Color, WHITE};
use macroquad::math::{Rect, Vec2, vec2};

use super::canvas::{Canvas, fade, mix, rgb};

pub const DEATHS: Color = rgb(0xff3b30);
pub const TRAP: Color = rgb(0xffb020);
pub const UNUSED: Color = rgb(0xd5dbe6);
pub const SHORTCUT: Color = rgb(0xfff566);
/// Ticks for which a simulated player's death stays in view.
const DEATH_SHOWN: f32 = 90.0;
/// Ticks between two simulated players setting off. Together they would hide each other.
const STAGGER: f32 = 8.0;

pub const fn skill_color(skill: Skill) -> Color {
    match skill {
        Skill::Novice => rgb(0xffd24d),
        Skill::Practised => rgb(0x7dffb0),
        Skill::Expert => rgb(0x8ab8ff),
    }
}

fn point((x, y): (Fx, Fx)) -> Vec2 {
    vec2(x as f32, y as f32) / ONE as f32
}

fn middle(cell: Cell) -> Vec2 {
    vec2(cell.x as f32, cell.y as f32) + 0.5
}

/// The heat map of deaths, each shortcut, and a mark on each unused helper and each trap.
pub fn findings(canvas: &mut Canvas, report: &Report) {
    if let Some(difficulty) = &report.difficulty {
        heat(canvas, &difficulty.deaths);
    }
    for shortcut in report.broken_needs() {
        path(canvas, &shortcut.path, SHORTCUT);
    }
    // Marks stay readable however far away the map is.
    let size = (12.0 * canvas.pixel()).max(0.8);
    for &(_, cell) in &report.unused {
        unused_mark(canvas, middle(cell), size);
    }
    for trap in report.traps() {
        trap_mark(canvas, middle(trap.cell) - vec2(0.0, 0.3), size);
    }
}

fn heat(canvas: &mut Canvas, deaths: &[(Cell, f64)]) {
    let most = deaths.first().map_or(1.0, |(_, share)| *share);
    for &(cell, share) in deaths.iter().rev() {
        death_mark(canvas, middle(cell), 0.8, (share / most).sqrt() as f32);
    }
}

/// `strength` is from 0 to 1.
pub fn death_mark(canvas: &mut Canvas, at: Vec2, size: f32, strength: f32) {
    canvas.glow(at, size * (1.4 + 1.6 * strength), fade(DEATHS, 0.45 + 0.5 * strength));
    cross(canvas, at, size * (0.2 + 0.25 * strength), mix(DEATHS, WHITE, 0.5 + 0.5 * strength));
}

fn cross(canvas: &mut Canvas, at: Vec2, reach: f32, color: Color) {
    for arm in [vec2(reach, reach), vec2(reach, -reach)] {
        canvas.line(at - arm, at + arm, reach * 0.5, color);
    }
}

pub fn path(canvas: &mut Canvas, path: &[(Fx, Fx)], color: Color) {
    let mut points: Vec<Vec2> = path.iter().step_by(3 + path.len() / 4000).copied().map(point).collect();
    points.dedup();
    let width = (2.0 * canvas.pixel()).max(0.14);
    canvas.stroke(&points, 2.0 * width, fade(BLACK, 0.5 * color.a));
    canvas.stroke(&points, width, color);
}

/// A warning sign.
pub fn trap_mark(canvas: &mut Canvas, at: Vec2, size: f32) {
    let corners = [vec2(0.0, -1.0), vec2(1.05, 0.8), vec2(-1.05, 0.8)];
    canvas.polygon(&corners.map(|corner| at + (corner * 1.25 - vec2(0.0, 0.05)) * size), fade(BLACK, 0.7));
    canvas.polygon(&corners.map(|corner| at + corner * size), TRAP);
    canvas.line(at - vec2(0.0, 0.4 * size), at + vec2(0.0, 0.2 * size), 0.2 * size, BLACK);
    canvas.circle(at + vec2(0.0, 0.52 * size), 0.13 * size, BLACK);
}

/// A ring, struck through.
pub fn unused_mark(canvas: &mut Canvas, at: Vec2, size: f32) {
    let slash = vec2(0.7, -0.7) * size;
    for (width, color) in [(0.3, fade(BLACK, 0.5)), (0.14, UNUSED)] {
        canvas.ring(at, size, width * size, color);
        canvas.line(at - slash, at + slash, width * size, color);
    }
}

/// How many ticks it takes to watch them all.
pub fn crowd_ticks(crowd: &[Attempt]) -> f32 {
    crowd.iter().map(|attempt| attempt.path.len()).max().unwrap_or(0) as f32
        + STAGGER * crowd.len() as f32
        + DEATH_SHOWN
}

/// The simulated players, `tick` ticks after the first set off.
pub fn crowd(canvas: &mut Canvas, crowd: &[Attempt], tick: f32) {
    for (index, attempt) in crowd.iter().enumerate() {
        let tick = tick - STAGGER * index as f32;
        if tick < 0.0 {
            break;
        }
        let color = skill_color(attempt.skill);
        let now = tick as usize;
        if let Some(&place) = attempt.path.get(now) {
            let trail: Vec<Vec2> =
                attempt.path[now.saturating_sub(24)..=now].iter().step_by(3).copied().map(point).collect();
            canvas.ribbon(&trail, |index| (0.12, fade(color, 0.04 * index as f32)));
            let corner = point(place) - vec2(0.28, 0.55);
            let body = Rect::new(corner.x, corner.y, 0.56, 1.2);
            canvas.rounded_rect(body, 0.28, fade(color, 0.55));
            canvas.frame(body, 0.28, 0.06, fade(BLACK, 0.5));
        } else if let Some(&place) = attempt.path.last().filter(|_| attempt.died) {
            let age = ((tick - attempt.path.len() as f32) / DEATH_SHOWN).min(1.0);
            canvas.ring(point(place), 0.4 + 1.6 * age, 0.15, fade(color, 1.0 - age));
            cross(canvas, point(place), 0.3, color);
        }
    }
}
