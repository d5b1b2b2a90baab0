//! The ground in and just round the view: its shape, how deep each point lies, and its outline as straight runs.

use std::ops::Range;

use blinkstep::level::{Tile, Zone};
use macroquad::math::{IVec2, Vec2, ivec2};

use crate::draw::view::span;
use crate::draw::world::World;

/// The sides of a tile, as bits, clockwise from the top.
pub const TOP: u8 = 1;
pub const RIGHT: u8 = 2;
pub const BOTTOM: u8 = 4;
pub const LEFT: u8 = 8;
pub const FULL: u8 = 15;

/// The depth at which ground is wholly dark.
pub const DEEPEST: u8 = 12;
/// No air further away than this lights a tile, and no ornament reaches further from its foot.
const MARGIN: i32 = 4;

/// Eighths of a turn, clockwise from the right. An outline runs clockwise round the ground.
const STEPS: [IVec2; 8] = [
    ivec2(1, 0),
    ivec2(1, 1),
    ivec2(0, 1),
    ivec2(-1, 1),
    ivec2(-1, 0),
    ivec2(-1, -1),
    ivec2(0, -1),
    ivec2(1, -1),
];
/// For each heading, the tile whose edge it is, from the edge's start.
const OWNERS: [IVec2; 8] = [
    ivec2(0, 0),
    ivec2(0, 0),
    ivec2(-1, 0),
    ivec2(-1, 0),
    ivec2(-1, -1),
    ivec2(-1, -1),
    ivec2(0, -1),
    ivec2(0, -1),
];
/// For each heading, the heading from the edge's tile to the one that it faces. A slope faces up or down.
const FACING: [usize; 8] = [6, 6, 0, 2, 2, 2, 4, 6];
/// Clockwise from the top left.
pub const CORNERS: [IVec2; 4] = [ivec2(0, 0), ivec2(1, 0), ivec2(1, 1), ivec2(0, 1)];
/// The sharpest turn towards the ground comes first, which keeps tiles that touch at a corner apart.
const TURNS: [i32; 7] = [3, 2, 1, 0, -1, -2, -3];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Material {
    #[default]
    Stone,
    Grass,
    Metal,
    Ice,
}

impl Material {
    fn of(tile: Tile) -> Option<Self> {
        match tile {
            Tile::Grass => Some(Self::Grass),
            Tile::Metal | Tile::BeltLeft | Tile::BeltRight => Some(Self::Metal),
            Tile::Ice => Some(Self::Ice),
            _ => tile.is_fixed().then_some(Self::Stone),
        }
    }
}

/// What lies against an edge of the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Beyond {
    #[default]
    Air,
    /// Air in which a ceiling is a floor.
    Flipped,
    Lava,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct GroundTile {
    pub material: Material,
    /// The sides that the tile's ground reaches.
    pub covers: u8,
    /// Those of them with no ground beyond.
    pub exposed: u8,
    beyond: Beyond,
    /// Of the tile's top left corner: how far it lies from the light, and the headings of edges that start there.
    depth: u8,
    headings: u8,
    /// How many of the four tiles at that corner are ice.
    icy: u8,
}

/// How a run meets the one before or after it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Joint {
    Round,
    /// With the other run's outward normal.
    Mitre(Vec2),
}

/// A straight stretch of outline in one material.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub start: IVec2,
    pub step: IVec2,
    pub length: i32,
    pub material: Material,
    pub faces: Beyond,
    pub joints: [Joint; 2],
}

impl Run {
    pub fn end(&self) -> IVec2 {
        self.start + self.step * self.length
    }

    pub fn normal(&self) -> Vec2 {
        outwards(self.step)
    }
}

fn outwards(step: IVec2) -> Vec2 {
    -step.as_vec2().normalize().perp()
}

pub struct Patch {
    columns: Range<i32>,
    rows: Range<i32>,
    sites: Vec<GroundTile>,
}

impl Patch {
    pub fn new(world: &World) -> Self {
        let (columns, rows) = span(world.seen, MARGIN);
        let mut sites = Vec::with_capacity(columns.len() * rows.len());
        for y in rows.clone() {
            sites.extend(columns.clone().map(|x| site(world, x, y)));
        }
        let mut patch = Self { columns, rows, sites };
        patch.find_edges();
        patch.spread_depth();
        patch
    }

    /// Air outside the patch.
    #[inline]
    pub fn at(&self, place: IVec2) -> GroundTile {
        if !(self.columns.contains(&place.x) && self.rows.contains(&place.y)) {
            return GroundTile::default();
        }
        let (x, y) = (place.x - self.columns.start, place.y - self.rows.start);
        self.sites[y as usize * self.columns.len() + x as usize]
    }

    /// The depths of a tile's corners, clockwise from the top left.
    #[inline]
    pub fn depths(&self, tile: IVec2) -> [u8; 4] {
        CORNERS.map(|corner| self.at(tile + corner).depth)
    }

    /// For each of a tile's corners, how many of the four tiles there are ice.
    #[inline]
    pub fn iciness(&self, tile: IVec2) -> [u8; 4] {
        CORNERS.map(|corner| self.at(tile + corner).icy)
    }

    fn find_edges(&mut self) {
        let width = self.columns.len();
        for row in 1..self.rows.len() - 1 {
            for index in row * width + 1..(row + 1) * width - 1 {
                let sites = &mut self.sites;
                let covers = sites[index].covers;
                if covers == 0 {
                    continue;
                }
                let met = (sites[index - width].covers & BOTTOM) >> 2
                    | (sites[index + 1].covers & LEFT) >> 2
                    | (sites[index + width].covers & TOP) << 2
                    | (sites[index - 1].covers & RIGHT) << 2;
                sites[index].exposed = covers & !met;
                for (side, corner) in
                    [index, index + 1, index + width + 1, index + width].into_iter().enumerate()
                {
                    sites[corner].headings |= ((covers & !met) >> side & 1) << (2 * side);
                    sites[corner].icy += u8::from(sites[index].material == Material::Ice);
                }
                if covers == LEFT | BOTTOM {
                    sites[index].headings |= 1 << 1;
                } else if covers == RIGHT | BOTTOM {
                    sites[index + width].headings |= 1 << 7;
                } else if covers == LEFT | TOP {
                    sites[index + 1].headings |= 1 << 3;
                } else if covers == RIGHT | TOP {
                    sites[index + width + 1].headings |= 1 << 5;
                }
            }
        }
    }

    /// Light sinks furthest from above and least from below.
    fn spread_depth(&mut self) {
        let width = self.columns.len();
        let sites = &mut self.sites;
        for site in sites.iter_mut() {
            site.depth = DEEPEST;
        }
        let inner = width + 1..sites.len() - width - 1;
        for index in inner.clone() {
            let open = |back: usize| sites[index - back].covers != FULL;
            let own = match (open(width) || open(width + 1), open(0) || open(1)) {
                (true, _) => 0,
                (_, true) => 4,
                _ => DEEPEST,
            };
            let from = |back: usize, cost: u8| sites[index - back].depth + cost;
            sites[index].depth =
                own.min(from(width, 4)).min(from(1, 5)).min(from(width + 1, 6)).min(from(width - 1, 6));
        }
        for index in inner.rev() {
            let from = |ahead: usize, cost: u8| sites[index + ahead].depth + cost;
            sites[index].depth = from(0, 0).min(from(1, 5)).min(from(width, 6));
        }
    }

    fn has_edge(&self, start: IVec2, heading: usize) -> bool {
        self.at(start).headings >> heading & 1 == 1
    }

    /// The material of an edge and what it faces, if there is such an edge.
    fn surface(&self, start: IVec2, heading: usize) -> Option<(Material, Beyond)> {
        let owner = start + OWNERS[heading];
        let facing = owner + STEPS[FACING[heading]];
        self.has_edge(start, heading).then(|| (self.at(owner).material, self.at(facing).beyond))
    }

    fn run(&self, start: IVec2, heading: usize) -> Option<Run> {
        let step = STEPS[heading];
        let surface = self.surface(start, heading)?;
        let same = |count: i32| self.surface(start + step * count, heading) == Some(surface);
        if same(-1) {
            return None;
        }
        let length = (0..).take_while(|&count| same(count)).count() as i32;
        let end = start + step * length;
        let joint = |sign: i32, edge: IVec2, meets: &dyn Fn(usize) -> bool| {
            let turned = |turn: i32| (heading as i32 + sign * turn).rem_euclid(8) as usize;
            match TURNS.into_iter().find(|&turn| meets(turned(turn))).unwrap_or(0) {
                2 if self.at(edge + OWNERS[heading]).covers == FULL => Joint::Round,
                turn => Joint::Mitre(outwards(STEPS[turned(turn)])),
            }
        };
        let joints = [
            joint(-1, start, &|other| self.has_edge(start - STEPS[other], other)),
            joint(1, end - step, &|other| self.has_edge(end, other)),
        ];
        Some(Run { start, step, length, material: surface.0, faces: surface.1, joints })
    }

    pub fn runs(&self) -> Vec<Run> {
        let mut runs = Vec::new();
        let width = self.columns.len();
        for (index, site) in self.sites.iter().enumerate().filter(|(_, site)| site.headings != 0) {
            let start =
                ivec2(self.columns.start + (index % width) as i32, self.rows.start + (index / width) as i32);
            let headings = (0..8).filter(|heading| site.headings >> heading & 1 == 1);
            runs.extend(headings.filter_map(|heading| self.run(start, heading)));
        }
        runs
    }
}

fn site(world: &World, x: i32, y: i32) -> GroundTile {
    let tile = world.ground(x, y);
    let (covers, material) = match i32::from(tile.slope() + tile.ceiling_slope()) {
        0 => Material::of(tile).map_or((0, Material::Stone), |material| (FULL, material)),
        // As in play, a slope is made of what is under it. With nothing there it is never slippery.
        rise => {
            let beside = || Material::of(world.tile(x + rise, y)).filter(|&it| it != Material::Ice);
            let (base, down) = if tile.slope() != 0 { (BOTTOM, 1) } else { (TOP, -1) };
            let material = Material::of(world.tile(x, y + down)).or_else(beside);
            (base | if rise > 0 { RIGHT } else { LEFT }, material.unwrap_or_default())
        }
    };
    let beyond = match tile {
        Tile::Lava => Beyond::Lava,
        _ if tile.air() != Some(Zone::None)
            && covers == 0
            && world.grid.zone(x - world.origin, y) == Zone::Flip =>
        {
            Beyond::Flipped
        }
        _ => Beyond::Air,
    };
    GroundTile { material, covers, beyond, ..GroundTile::default() }
}
