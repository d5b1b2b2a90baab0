//! Steps in a ceiling are filled in, so that an arch or an overhang typed as stairs looks smooth. Only the picture
//! changes, and never where a ceiling can be stood on.

use blinkstep::level::Zone;
use macroquad::math::{IVec2, Vec2, ivec2, vec2};

use super::patch::{Beyond, FULL};
use super::{SHEEN, Terrain};
use crate::draw::canvas::Canvas;
use crate::draw::light::Lights;
use crate::draw::view::span;

/// The longest tread or riser that counts as a step.
const LONGEST: i32 = 2;
/// How far the filling reaches into the ground, to cover the steps' own rim.
const OVERLAP: f32 = 0.1;

impl Terrain<'_> {
    pub fn arches(&self, canvas: &mut Canvas, lights: &Lights) {
        let (columns, rows) = span(self.world.seen, LONGEST);
        for y in rows {
            for tile in columns.clone().map(|x| ivec2(x, y)) {
                if self.is_full(tile) || !self.is_full(tile - IVec2::Y) {
                    continue;
                }
                for away in [-1, 1].into_iter().filter(|&away| self.is_full(tile - IVec2::X * away)) {
                    if let Some(size) = self.filling(tile, away) {
                        self.fill_step(canvas, lights, tile, away, size);
                    }
                }
            }
        }
    }

    fn is_full(&self, tile: IVec2) -> bool {
        self.patch.at(tile).covers == FULL
    }

    fn is_bare(&self, tile: IVec2) -> bool {
        self.world.tile(tile.x, tile.y).air().is_some_and(|zone| zone != Zone::Flip)
    }

    /// The width and height to fill in the corner at `tile`, whose ceiling runs `away`, if the corner is a step.
    fn filling(&self, tile: IVec2, away: i32) -> Option<Vec2> {
        let along = IVec2::X * away;
        // How far the corner's side runs, and whether it ends in another step.
        let side = |step: IVec2, ground: IVec2| {
            let is_lined = |count: &i32| {
                self.is_bare(tile + step * *count) && self.is_full(tile + step * *count + ground)
            };
            let length = (0..=LONGEST).take_while(is_lined).count() as i32;
            let end = tile + step * length;
            (length, length <= LONGEST && self.is_bare(end) && self.is_bare(end + ground))
        };
        let (width, is_tread) = side(along, IVec2::NEG_Y);
        let (height, is_riser) = side(IVec2::Y, -along);
        // The curve eases into a long wall or ceiling, and leaves half of a short one for the arch's other side.
        let eased = |length: i32, is_step: bool| length as f32 * if is_step { 1.0 } else { 0.5 };
        let size = vec2(eased(width, is_tread), eased(height, is_riser));
        // A lintel two tiles deep under a long ceiling is a wall to jump from, not a step.
        let is_step = if is_tread { is_riser || width == 1 } else { is_riser && height == 1 };
        let has_headroom = (0..size.y as i32 + 2).all(|down| self.is_bare(tile + IVec2::Y * down));
        (is_step && has_headroom).then_some(size)
    }

    fn fill_step(&self, canvas: &mut Canvas, lights: &Lights, tile: IVec2, away: i32, size: Vec2) {
        let material = self.patch.at(tile - IVec2::Y).material;
        let corner = (tile + ivec2(i32::from(away < 0), 0)).as_vec2();
        let on_ceiling = corner + Vec2::X * away as f32 * size.x;
        let on_wall = corner + Vec2::Y * size.y;
        let point = |place: Vec2, offset: Vec2| {
            let at = place.round().as_ivec2();
            let color =
                material.shade(&self.world.palette, self.patch.depths(at)[0], self.patch.iciness(at)[0]);
            (place + offset * vec2(away as f32, 1.0) * OVERLAP, lights.shine(color, at, SHEEN))
        };
        canvas.fan(&[
            point(corner, Vec2::NEG_ONE),
            point(on_ceiling, Vec2::NEG_Y),
            point(on_ceiling, Vec2::ZERO),
            point(on_wall, Vec2::ZERO),
            point(on_wall, Vec2::NEG_X),
        ]);
        let normal = vec2(away as f32 * size.y, size.x).normalize();
        let pixel = canvas.pixel();
        canvas.band(
            [on_ceiling, on_wall]
                .map(|at| self.rim_section(material, Beyond::Air, pixel, at, normal, normal)),
        );
    }
}
