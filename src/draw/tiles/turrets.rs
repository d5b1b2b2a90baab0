//! Turrets and their bolts.

use blinkstep::anim::{ease, middle};
use blinkstep::level::Cell;
use blinkstep::sim::Solids;
use blinkstep::sim::fixed::to_f32;
use macroquad::math::{Affine2, Rect, Vec2, vec2};

use super::{beat, is_steady, lag, near_view};
use crate::draw::canvas::{Canvas, Paint, fade, mix};
use crate::draw::particles::{DANGER, INK, LIGHT, star};
use crate::draw::parting;
use crate::draw::world::World;

/// Turns the x axis to `way`.
fn facing((x, y): (i32, i32), at: Vec2) -> Affine2 {
    Affine2::from_cols(vec2(x as f32, y as f32), vec2(y.abs() as f32, x.abs() as f32), at)
}

/// A gun in a block of metal. Its chamber fills with pink before it fires, and the barrel kicks back after.
pub fn draw(canvas: &mut Canvas, world: &World, cell: Cell) {
    let palette = &world.palette;
    let steel = |share| mix(palette.metal, palette.metal_top, share);
    let (since, warning) = beat(world);
    let recoil = 1.0 - ease::out(since / 0.3);
    canvas.transformed(facing(world.grid.turret_way(cell).unwrap_or((1, 0)), middle(cell)), |canvas| {
        canvas.rounded_rect(Rect::new(-0.47, -0.47, 0.94, 0.94), 0.16, steel(0.3));
        canvas.rounded_rect(Rect::new(-0.4, -0.4, 0.8, 0.8), 0.12, palette.deep);
        let tip = 0.68 - 0.2 * recoil;
        canvas.rect(Rect::new(0.0, -0.26, tip, 0.52), INK);
        canvas.rect(
            Rect::new(0.0, -0.2, tip - 0.04, 0.4),
            Paint::vertical(-0.2, steel(0.75), 0.2, steel(0.25)),
        );
        canvas.rounded_rect(
            Rect::new(tip - 0.16, -0.29, 0.16, 0.58),
            0.05,
            mix(DANGER, LIGHT, 0.6 * warning),
        );
        canvas.circle(vec2(-0.06, 0.0), 0.31, steel(0.6));
        canvas.circle(vec2(-0.06, 0.0), 0.23, mix(DANGER, INK, 0.75));
        canvas.circle(vec2(-0.06, 0.0), 0.1 + 0.12 * warning, mix(DANGER, LIGHT, 0.55 * warning));
        if warning > 0.0 {
            canvas.glow(vec2(tip, 0.0), 0.5 + 0.6 * warning, fade(DANGER, 0.45 * warning));
        }
        if recoil > 0.0 && !is_steady(world) {
            star(canvas, vec2(0.75, 0.0), 0.55 * recoil * recoil, mix(DANGER, LIGHT, 0.7));
        }
    });
}

/// A bolt in flight.
pub struct Bolt {
    /// From the bolt's middle, with x the way that it flies, to the map.
    pub frame: Affine2,
    flown: f32,
    /// How far it is from the wall that ends it.
    left: f32,
}

/// Hands `each` the bolts in view.
pub fn flying(world: &World, mut each: impl FnMut(Bolt)) {
    let Some(play) = world.play else { return };
    let view = near_view(world);
    let behind = to_f32(play.game.rules().bolt_speed) * lag(play);
    let solids: Solids = play.game.solids();
    for turret in play.game.stage.fixtures.turrets.iter().filter(|turret| turret.bounds.overlaps(view)) {
        for flown in turret.bolts_in(view, solids).map(|distance| to_f32(distance) - behind) {
            let frame =
                facing(turret.way, middle(turret.cell)) * Affine2::from_translation(Vec2::X * (0.5 + flown));
            each(Bolt { frame, flown, left: turret.range as f32 - flown });
        }
    }
}

pub fn bolts(canvas: &mut Canvas, world: &World) {
    flying(world, |bolt| {
        canvas.glow(bolt.frame.translation, 1.0, fade(DANGER, 0.35));
        parting::split(canvas, world, bolt.frame.translation, |canvas| bolt.draw(canvas));
    });
}

impl Bolt {
    fn draw(&self, canvas: &mut Canvas) {
        // It shrinks into the wall that ends it.
        let size = (self.left / 0.4).clamp(0.3, 1.0);
        canvas.transformed(self.frame, |canvas| {
            let tail = [Vec2::ZERO, Vec2::NEG_X * self.flown.clamp(0.01, 1.6)];
            canvas.ribbon(&tail, |index| [(0.34, fade(DANGER, 0.7)), (0.04, fade(DANGER, 0.0))][index]);
            let barb = [vec2(-0.16, 0.0), vec2(-0.34, -0.27), vec2(0.36, 0.0), vec2(-0.34, 0.27)];
            for (scale, color) in [(1.3, INK), (1.0, DANGER), (0.5, LIGHT)] {
                canvas.polygon(&barb.map(|point| point * scale * size), color);
            }
        });
    }
}
