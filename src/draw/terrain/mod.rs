//! Fixed ground, joined into shapes by its neighbours.
//!
//! The body is hard-edged, so that tiles meet without a seam. A rim along the outline smooths it and lights it.

mod arches;
mod bed;
mod furniture;
mod ornaments;
mod patch;
mod quay;
mod texture;
mod trim;
mod windows;

use std::f32::consts::{FRAC_PI_2, PI};

use blinkstep::theme::{DEADLY, Scenery};
use macroquad::color::Color;
use macroquad::math::{IVec2, Rect, Vec2, ivec2, vec2};

use super::canvas::{Canvas, fade, mix, rgb, turn};
use super::light::Lights;
use super::view::span;
use super::world::{Palette, World};
use patch::{Beyond, CORNERS, DEEPEST, FULL, Joint, LEFT, Material, Patch, Run, TOP};

/// The radius of an outer corner.
const ROUND: f32 = 0.22;
/// Body and rim cut a corner into the same pieces, so that they fit.
const ROUND_STEPS: usize = 4;
/// The share of a light that the ground takes up just under its edge.
const SHEEN: f32 = 0.3;

impl Material {
    /// Its colour just under the surface, and that of its lit edge.
    fn colors(self, palette: &Palette) -> (Color, Color) {
        match self {
            Self::Stone => (palette.stone, palette.stone_top),
            Self::Grass => (palette.grass, palette.grass_top),
            Self::Metal => (palette.metal, palette.metal_top),
            Self::Ice => (palette.ice, palette.ice_top),
        }
    }

    /// Its colour at a corner where `icy` of four tiles are ice. Ice ends sharply at the surface, where it matters
    /// to play, and fades into its neighbours below.
    fn shade(self, palette: &Palette, depth: u8, icy: u8) -> Color {
        let light = 1.0 - f32::from(depth) / f32::from(DEEPEST);
        let ice = if depth == 0 { f32::from(self == Self::Ice) } else { f32::from(icy) / 4.0 };
        let rock = if self == Self::Ice { palette.stone } else { self.colors(palette).0 };
        let glow = mix(palette.deep, palette.ice, 0.17 + 0.83 * light * light);
        mix(mix(palette.deep, rock, light * (0.5 + 0.5 * light)), glow, ice)
    }
}

pub struct Terrain<'a> {
    world: &'a World<'a>,
    patch: Patch,
    runs: Vec<Run>,
}

impl<'a> Terrain<'a> {
    pub fn new(world: &'a World) -> Self {
        let patch = Patch::new(world);
        Self { world, runs: patch.runs(), patch }
    }

    /// Runs `draw` for what lies behind the ground, leaving out what the ground will hide and the tiles that are `covered`.
    pub fn behind(
        &self,
        canvas: &mut Canvas,
        covered: impl Fn(IVec2) -> bool,
        draw: impl FnOnce(&mut Canvas),
    ) {
        let (columns, rows) = span(self.world.seen, 0);
        let area =
            Rect::new(columns.start as f32, rows.start as f32, columns.len() as f32, rows.len() as f32);
        let is_solid = |x: u32, y: u32| {
            let tile = ivec2(columns.start + x as i32, rows.start + y as i32);
            let site = self.patch.at(tile);
            (site.covers == FULL && rounded(site.exposed) == 0) || covered(tile)
        };
        canvas.behind(area, is_solid, draw);
    }

    /// What stands on the ground and hangs from it. It goes behind everything else.
    pub fn ornaments(&self) -> Vec<ornaments::Placed> {
        let level = self.runs.iter().filter(|run| run.step.y == 0 && run.faces == Beyond::Air);
        level.flat_map(|run| ornaments::place(self.world, run)).collect()
    }

    /// The ground's mass, in solid colours with hard edges.
    pub fn body(&self, canvas: &mut Canvas) {
        let (columns, rows) = span(self.world.seen, 0);
        let plain = |at: IVec2| {
            let site = self.patch.at(at);
            let depths = self.patch.depths(at);
            let iciness = self.patch.iciness(at);
            let level = [depths, iciness].iter().all(|it| it[0] == it[1] && it[2] == it[3]);
            (site.covers == FULL && rounded(site.exposed) == 0 && level).then_some((
                site.material,
                depths,
                iciness,
            ))
        };
        for y in rows {
            let mut x = columns.start;
            while x < columns.end {
                let at = ivec2(x, y);
                x += 1;
                if self.patch.at(at).covers == 0 {
                    continue;
                }
                if let Some(first) = plain(at) {
                    while x < columns.end && plain(ivec2(x, y)) == Some(first) {
                        x += 1;
                    }
                }
                self.tiles(canvas, at, (x - at.x) as f32);
            }
        }
    }

    /// One tile of any shape, or a row of plain ones.
    fn tiles(&self, canvas: &mut Canvas, at: IVec2, width: f32) {
        let site = self.patch.at(at);
        let depths = self.patch.depths(at);
        let origin = at.as_vec2();
        let iciness = self.patch.iciness(at);
        let mut corners: [(Vec2, Color); 4] = std::array::from_fn(|corner| {
            (
                origin + CORNERS[corner].as_vec2() * vec2(width, 1.0),
                site.material.shade(&self.world.palette, depths[corner], iciness[corner]),
            )
        });
        let round = rounded(site.exposed);
        if site.covers != FULL {
            // A slope has the corners of the two sides that it covers.
            let first =
                (0..4).find(|side| site.covers >> side & 1 == 1 && site.covers >> ((side + 1) % 4) & 1 == 1);
            corners.rotate_left(first.unwrap_or(0));
            canvas.fan(&corners[..3]);
        } else if round == 0 {
            // Cutting along the more level diagonal keeps the shading from creasing.
            corners.rotate_left(usize::from(depths[0].abs_diff(depths[2]) > depths[1].abs_diff(depths[3])));
            canvas.quad(corners);
        } else {
            let mut points = [corners[0]; 4 * (ROUND_STEPS + 1)];
            let mut count = 0;
            for (corner, (point, color)) in corners.into_iter().enumerate() {
                let radius = if round >> corner & 1 == 1 { ROUND } else { 0.0 };
                let center = point + (1.0 - 2.0 * CORNERS[corner].as_vec2()) * radius;
                let arc = turn(PI + corner as f32 * FRAC_PI_2, FRAC_PI_2, ROUND_STEPS);
                for way in arc.take(if radius > 0.0 { ROUND_STEPS + 1 } else { 1 }) {
                    points[count] = (center + way * radius, color);
                    count += 1;
                }
            }
            canvas.fan(&points[..count]);
        }
    }

    /// Everything on the body: texture, trim and rim.
    pub fn surface(&self, canvas: &mut Canvas) {
        let fine = self.world.is_close(canvas);
        if fine {
            texture::draw(canvas, self.world, &self.patch);
            windows::draw(canvas, self.world, &self.patch);
        }
        let Rect { x, y, w, h } = self.world.seen;
        let (low, high) = (vec2(x, y) - 1.0, vec2(x + w, y + h) + 1.0);
        let shown = self.runs.iter().filter(|run| {
            let (start, end) = (run.start.as_vec2(), run.end().as_vec2());
            start.max(end).cmpge(low).all() && start.min(end).cmple(high).all()
        });
        for run in shown.clone().filter(|run| fine && run.faces != Beyond::Lava) {
            trim::draw(canvas, self.world, run);
        }
        for run in shown {
            if run.faces == Beyond::Lava {
                let inwards = -run.normal();
                let heat = rgb(DEADLY);
                let lanes = [(0.0, 0.3), (0.25, 0.1), (0.8, 0.0)];
                canvas.sheet([run.start, run.end()].map(|at| {
                    lanes.map(|(depth, opacity)| (at.as_vec2() + inwards * depth, fade(heat, opacity)))
                }));
            }
            self.rim(canvas, run);
        }
    }

    /// The lit edge along a run and round the corner at its end.
    fn rim(&self, canvas: &mut Canvas, run: &Run) {
        let pixel = canvas.pixel();
        let normal = run.normal();
        let along = run.step.as_vec2();
        let section = |at, out, facing| self.rim_section(run.material, run.faces, pixel, at, out, facing);
        let ends = [(run.start, 1.0, run.joints[0]), (run.end(), -1.0, run.joints[1])];
        let straight = ends.map(|(at, inwards, joint)| match joint {
            // A floor ends square against a wall, where a mitre would show as a bright spike.
            Joint::Mitre(other) if normal.y == -1.0 && other == along * inwards => {
                section(at.as_vec2(), normal, normal)
            }
            Joint::Round => section(at.as_vec2() + along * ROUND * inwards, normal, normal),
            Joint::Mitre(other) => {
                section(at.as_vec2(), (normal + other) / (1.0 + normal.dot(other)), normal)
            }
        });
        let center = run.end().as_vec2() - (along + normal) * ROUND;
        let steps = if run.joints[1] == Joint::Round { ROUND_STEPS } else { 0 };
        let corner = turn(normal.to_angle(), FRAC_PI_2, ROUND_STEPS).skip(1).take(steps);
        canvas.band(straight.into_iter().chain(corner.map(|way| section(center + way * ROUND, way, way))));
    }

    /// The rim at a point, as a section of a band. `out` leads a unit away from the ground.
    fn rim_section(
        &self,
        material: Material,
        faces: Beyond,
        pixel: f32,
        at: Vec2,
        out: Vec2,
        facing: Vec2,
    ) -> ([Vec2; 2], f32, Color) {
        let (body, lit) = material.colors(&self.world.palette);
        let up = if faces == Beyond::Flipped { facing.y.abs() } else { -facing.y };
        let up = (up * 1.4).clamp(0.0, 1.0);
        let aside = 0.3 + 0.1 * facing.x - 0.1 * facing.y.max(0.0);
        let color = match faces == Beyond::Lava {
            true => mix(body, rgb(DEADLY), 0.55),
            // Ice and a drawing's outline are bright all round.
            false if material == Material::Ice || self.world.parts.ground == Scenery::Plan => {
                mix(body, lit, 0.6 + 0.4 * up)
            }
            false => mix(body, lit, aside + (1.0 - aside) * up),
        };
        let inner = (0.045 + 0.04 * up).max(1.3 * pixel);
        ([at + out * pixel, at - out * inner], inner + pixel, color)
    }

    /// The light that falls on the ground's edges and soaks a little way in.
    pub fn shine(&self, canvas: &mut Canvas, lights: &Lights) {
        let lanes = [(0.0, 0.85), (0.07, 0.85), (0.1, SHEEN), (0.95, 0.0)];
        for run in self.runs.iter().filter(|run| run.faces != Beyond::Lava) {
            let inwards = -run.normal();
            let section = |count: i32| {
                let corner = run.start + run.step * count;
                let light = lights.at(corner);
                // Its ends draw in, to keep within a rounded or a pointed corner.
                let end = [(0, run.joints[0], 1.0), (run.length, run.joints[1], -1.0)]
                    .into_iter()
                    .find(|end| end.0 == count);
                lanes.map(|(depth, share): (f32, f32)| {
                    let inset = end.map_or(0.0, |(_, joint, way)| {
                        way * match joint {
                            Joint::Round => depth.clamp(0.6 * ROUND, 0.5),
                            Joint::Mitre(other) if other.dot(inwards) > 0.1 => (2.4 * depth).min(1.0),
                            Joint::Mitre(_) => 0.0,
                        }
                    });
                    (
                        corner.as_vec2() + inwards * depth + run.step.as_vec2().normalize() * inset,
                        fade(light, share),
                    )
                })
            };
            let is_lit = |count: i32| lights.at(run.start + run.step * count).a > 0.0;
            for count in (0..run.length).filter(|&count| is_lit(count) || is_lit(count + 1)) {
                canvas.sheet([section(count), section(count + 1)]);
            }
        }
    }
}

/// The corners that lie between two exposed sides, as bits clockwise from the top left.
fn rounded(exposed: u8) -> u8 {
    exposed & (exposed << 1 | if exposed & LEFT != 0 { TOP } else { 0 })
}
