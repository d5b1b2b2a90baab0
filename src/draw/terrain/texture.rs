//! Sparse detail inside the ground: masonry, pebbles, plates and glints. None of it lines up with
//! the tiles, and it fades with depth.

use blinkstep::random::Random;
use blinkstep::theme::Scenery;
use macroquad::color::Color;
use macroquad::math::{IVec2, Rect, Vec2, ivec2, vec2};

use super::patch::{DEEPEST, FULL, Material, Patch, TOP};
use crate::draw::canvas::{Canvas, Paint, fade, mix};
use crate::draw::view::span;
use crate::draw::world::{World, noise};

pub fn draw(canvas: &mut Canvas, world: &World, patch: &Patch) {
    let (columns, rows) = span(world.seen, 1);
    let tiles = rows.flat_map(|y| columns.clone().map(move |x| ivec2(x, y)));
    for at in tiles.filter(|&at| patch.at(at).covers == FULL) {
        let material = patch.at(at).material;
        let depth: u8 = patch.depths(at).iter().sum();
        let light = 1.0 - f32::from(depth) / f32::from(4 * DEEPEST);
        let lit = material.colors(&world.palette).1;
        let texture = Texture { world, patch, at, material, light, lit };
        match (material, world.parts.ground) {
            (Material::Ice, _) => {
                texture.facet(canvas);
                texture.glints(canvas);
            }
            (_, Scenery::Plan) => texture.hatching(canvas),
            (Material::Grass, _) => {
                texture.root(canvas);
                texture.pebbles(canvas);
            }
            (Material::Metal, _) => texture.courses(canvas, vec2(1.45, 0.85), 0.62),
            (Material::Stone, Scenery::City) => texture.courses(canvas, vec2(0.66, 0.32), 0.4),
            (Material::Stone, Scenery::Works) => texture.courses(canvas, vec2(0.72, 0.36), 0.44),
            (Material::Stone, Scenery::Sea) => {
                texture.courses(canvas, vec2(1.25, 0.62), 0.55);
                texture.barnacles(canvas);
            }
            (Material::Stone, Scenery::Depths) => {
                texture.pebbles(canvas);
                texture.barnacles(canvas);
            }
            (Material::Stone, _) => texture.courses(canvas, vec2(0.95, 0.55), 0.5),
        }
    }
}

/// One whole tile of ground.
struct Texture<'a> {
    world: &'a World<'a>,
    patch: &'a Patch,
    at: IVec2,
    material: Material,
    /// 1 at the surface, 0 deep inside.
    light: f32,
    lit: Color,
}

impl Texture<'_> {
    /// Whether `area` lies in this material, clear of the rim and of the trim on top.
    fn fits(&self, area: Rect) -> bool {
        let (low, high) = (area.point() - vec2(0.12, 0.42), area.point() + area.size() + 0.12);
        let (low, high) = (low.floor().as_ivec2(), high.floor().as_ivec2());
        let mut sites =
            (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| self.patch.at(ivec2(x, y))));
        sites.all(|site| site.covers == FULL && site.material == self.material)
    }

    /// Those blocks of a running bond whose middles lie in this tile. About `cover` of them show, in patches.
    fn courses(&self, canvas: &mut Canvas, size: Vec2, cover: f32) {
        let origin = self.at.as_vec2();
        let wanted = cover * (0.35 + self.light) + 0.9 * (noise(origin * 0.37, 4) - 0.62);
        if wanted <= 0.0 {
            return;
        }
        let within = |low: f32, size: f32| (low / size).ceil() as i32..((low + 1.0) / size).ceil() as i32;
        for row in within(origin.y, size.y) {
            let shift = (row & 1) as f32 * size.x / 2.0;
            for column in within(origin.x - shift, size.x) {
                let mut random = Random::at(column, row, 5);
                let corner = vec2(column as f32 - 0.5, row as f32 - 0.5) * size + vec2(shift, 0.0);
                let block = Rect::new(corner.x + 0.035, corner.y + 0.035, size.x - 0.07, size.y - 0.07);
                if random.unit() > wanted * 1.6 || !self.fits(block) {
                    continue;
                }
                let strength = (0.028 + 0.09 * self.light) * random.between(0.55, 1.15);
                let (top, bottom) = (fade(self.lit, strength * 1.2), fade(self.lit, strength * 0.7));
                canvas.block(block, Paint::vertical(block.y, top, block.bottom(), bottom));
                if self.material == Material::Metal {
                    for x in [block.x + 0.1, block.right() - 0.18] {
                        for y in [block.y + 0.1, block.bottom() - 0.18] {
                            canvas.block(Rect::new(x, y, 0.08, 0.08), fade(self.lit, strength * 2.4));
                        }
                    }
                }
            }
        }
    }

    fn root(&self, canvas: &mut Canvas) {
        let mut random = Random::at(self.at.x, self.at.y, 14);
        let top = self.at.as_vec2() + 0.5;
        let length = random.between(0.7, 1.4);
        let is_buried = || self.patch.at(self.at + IVec2::Y).covers == FULL;
        if self.patch.at(self.at).exposed & TOP != 0 && random.unit() < 0.4 && is_buried() {
            let points = [0.0, 0.3, 0.55, 0.8, 1.0]
                .map(|down| top + vec2(random.between(-0.3, 0.3) * down, length * down));
            canvas.ribbon(&points, |index| (0.11 - 0.025 * index as f32, fade(self.world.palette.wood, 0.2)));
        }
    }

    fn pebbles(&self, canvas: &mut Canvas) {
        let mut random = Random::at(self.at.x, self.at.y, 6);
        let center = self.at.as_vec2() + vec2(random.unit(), random.unit());
        let radii = vec2(1.0, 0.68) * random.between(0.1, 0.27);
        let room =
            Rect::new(center.x - radii.x, center.y - radii.y - 0.25, 2.0 * radii.x, 2.0 * radii.y + 0.25);
        if random.unit() < 0.22 + 0.7 * self.light && self.fits(room) {
            let color = fade(self.world.palette.wood, 0.07 + 0.2 * self.light);
            let stone = [
                vec2(-1.0, 0.3),
                vec2(-0.6, -0.8),
                vec2(0.4, -1.0),
                vec2(1.0, -0.1),
                vec2(0.7, 0.9),
                vec2(-0.5, 1.0),
            ];
            let flip = vec2(if random.unit() < 0.5 { 1.0 } else { -1.0 }, 1.0);
            canvas.polygon(&stone.map(|point| center + point * radii * flip), color);
        }
    }

    fn barnacles(&self, canvas: &mut Canvas) {
        let mut random = Random::at(self.at.x, self.at.y, 16);
        let corner = self.at.as_vec2();
        if self.light > 0.3 && noise(corner * 0.5, 17) > 0.58 && self.patch.at(self.at).exposed & TOP == 0 {
            for _ in 0..4 {
                let at = corner + vec2(random.between(0.2, 0.8), random.between(0.2, 0.8));
                canvas.speck(at, random.between(0.03, 0.065), fade(self.lit, 0.35 * self.light));
            }
        }
    }

    /// A long shard that catches the light.
    fn facet(&self, canvas: &mut Canvas) {
        let mut random = Random::at(self.at.x, self.at.y, 15);
        let center = self.at.as_vec2() + vec2(random.unit(), random.unit());
        let half = vec2(random.between(0.3, 0.75), random.between(0.5, 1.1));
        let room = Rect::new(center.x - half.x, center.y - half.y + 0.2, 2.0 * half.x, 2.0 * half.y - 0.2);
        if random.unit() < 0.16 + 0.9 * self.light && self.fits(room) {
            let shard = [
                vec2(1.0, -1.0),
                vec2(0.6, random.between(-0.2, 0.4)),
                vec2(-1.0, 1.0),
                vec2(-0.4, random.between(-0.6, 0.0)),
            ];
            let lit = fade(mix(self.world.palette.ice, self.lit, 0.3), 0.1 + 0.3 * self.light);
            let paint = Paint::vertical(center.y - half.y, lit, center.y + half.y, fade(lit, 0.15));
            canvas.polygon(&shard.map(|point| center + point * half), paint);
        }
    }

    fn glints(&self, canvas: &mut Canvas) {
        let mut random = Random::at(self.at.x, self.at.y, 7);
        if random.unit() < 0.6 * self.light {
            let at = self.at.as_vec2() + vec2(random.between(0.15, 0.3), random.between(0.75, 0.88));
            let slant = vec2(1.0, -1.0);
            let color = fade(self.lit, 0.08 + 0.25 * self.light);
            canvas.line(at, at + slant * random.between(0.3, 0.5), 0.1, color);
            canvas.line(at + vec2(0.24, 0.0), at + vec2(0.24, 0.0) + slant * 0.22, 0.045, color);
        }
    }

    /// A draughtsman's section lines.
    fn hatching(&self, canvas: &mut Canvas) {
        let inset = if self.patch.at(self.at).exposed == 0 { 0.0 } else { 0.08 };
        if self.light > 0.05 {
            let (from, to) = (vec2(inset, 1.0 - inset), vec2(1.0 - inset, inset));
            canvas.line(
                self.at.as_vec2() + from,
                self.at.as_vec2() + to,
                0.035,
                fade(self.lit, 0.26 * self.light),
            );
        }
    }
}
