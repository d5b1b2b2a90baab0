//! A level made ready to simulate. It never changes in play, so every copy of the state shares it.

use super::by_block::ByBlock;
use super::enemy::Spawn;
use super::fixed::{Fx, ONE, Rect};
use super::pieces::{self, touch_box};
use super::{Fixtures, Platform};
use crate::level::{Cell, Grid, Level, Tile, Zone};

/// What is known about a tile without a closer look, so that a tick in open space reads a few bytes and no more.
pub(super) mod flag {
    /// Always solid.
    pub const FIXED: u8 = 1;
    /// Solid in part, or for now.
    pub const SHAPED: u8 = 2;
    pub const ONE_WAY: u8 = 4;
    /// A body centred here may meet a slope or a moving platform.
    pub const DETAILED: u8 = 8;
    /// A body centred here may touch a hazard or a pickup.
    pub const TOUCHABLE: u8 = 16;
    /// The zone is in the bits from here up.
    pub const ZONE_SHIFT: u32 = 5;
}

/// Rows of air under the map, enough for a whole body to fall out of it.
const PIT: i32 = 4;

/// No single probe reaches further than this from the tile that a body is centred in.
const PROBE_REACH: i32 = 3;

#[derive(Debug)]
pub struct Stage {
    pub grid: Grid,
    pub runner: bool,
    pub start: Cell,
    /// Columns of a course that have been dropped from the left of this map. It has no effect on play.
    pub origin: i32,
    /// It is one of the maps of a course, so there may be pieces beyond its ends.
    pub(super) in_course: bool,
    /// Where the runner started, which in a course may be far to the left of this map.
    pub(super) start_x: Fx,
    pub gems: usize,
    pub platforms: ByBlock<Platform>,
    pub fixtures: Fixtures,
    /// Where the enemies start, from left to right.
    pub spawns: Vec<Spawn>,
    /// Some tile can open a way somewhere else.
    pub has_unlocking: bool,
    pub(super) has_breakables: bool,
    /// The map and the pit, with a wall one tile thick all round.
    flags: Vec<u8>,
    stride: i32,
}

impl Stage {
    pub fn new(level: &Level) -> Self {
        let grid = &level.grid;
        let stride = grid.width() + 2;
        let mut spawns: Vec<Spawn> = grid
            .cells(|tile| matches!(tile, Tile::Walker | Tile::Bat))
            .map(|cell| Spawn::new(grid, cell))
            .collect();
        spawns.sort_by_key(|spawn| spawn.cell);
        let start = grid.find(Tile::Start).next().unwrap_or_default();
        let platforms: Vec<Platform> = grid.tracks().map(Platform::new).collect();
        let mut stage = Self {
            grid: grid.clone(),
            runner: level.runner,
            start,
            origin: 0,
            in_course: false,
            start_x: start.x * ONE + ONE / 2,
            gems: grid.find(Tile::Gem).count(),
            fixtures: Fixtures::new(level, &platforms),
            platforms: ByBlock::new(grid, platforms, PROBE_REACH, |platform| platform.bounds),
            spawns,
            has_unlocking: grid.cells(|tile| pieces::of(tile).unlocks).next().is_some(),
            has_breakables: grid.find(Tile::Breakable).next().is_some(),
            flags: vec![0; (stride * (grid.height() + PIT + 2)) as usize],
            stride,
        };
        let whole = Rect::tiles(Cell::new(-1, -1), stride, grid.height() + PIT + 2);
        let inside = whole.inset(ONE, ONE);
        for (x, y) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            stage.mark(if y == 0 { inside.beside(x) } else { inside.beneath(y) }, flag::FIXED);
        }
        stage.mark_tiles(grid);
        stage.mark_tracks();
        stage
    }

    fn mark(&mut self, area: Rect, flags: u8) {
        for cell in area.cells() {
            if self.is_known(cell) {
                let index = self.index(cell);
                self.flags[index] |= flags;
            }
        }
    }

    fn mark_tiles(&mut self, grid: &Grid) {
        let has_zones = grid.cells(|tile| tile.air().is_some_and(|zone| zone != Zone::None)).next().is_some();
        for (row, y) in grid.rows().zip(0..) {
            for (&tile, x) in row.iter().zip(0..).filter(|(tile, _)| **tile != Tile::Air) {
                let cell = Cell::new(x, y);
                let index = self.index(cell);
                self.flags[index] |= match tile {
                    _ if tile.is_fixed() => flag::FIXED,
                    _ if tile.is_solid() || tile.is_slope() => flag::SHAPED,
                    _ if tile.is_one_way() => flag::ONE_WAY,
                    _ => 0,
                };
                if has_zones {
                    self.flags[index] |= (grid.zone(x, y) as u8) << flag::ZONE_SHIFT;
                }
                if tile.slope() != 0 {
                    self.mark(Rect::tiles(cell.shifted(-1, -2), 3, 4), flag::DETAILED);
                } else if tile.ceiling_slope() != 0 {
                    self.mark(Rect::tiles(cell.shifted(-1, -1), 3, 4), flag::DETAILED);
                } else if touch_box(tile, cell, 1).is_some() {
                    self.mark(Rect::tiles(cell.shifted(-1, -1), 3, 3), flag::TOUCHABLE);
                }
            }
        }
    }

    fn mark_tracks(&mut self) {
        let around = |bounds: Rect, tiles: i32| bounds.inset(-tiles * ONE, -tiles * ONE);
        let platforms = self.platforms.iter().map(|it| (around(it.bounds, PROBE_REACH), flag::DETAILED));
        let drones = self.fixtures.drones.iter().map(|it| it.bounds);
        let dangers = drones.chain(self.fixtures.turrets.iter().map(|it| it.bounds));
        let areas: Vec<_> = platforms.chain(dangers.map(|it| (around(it, 1), flag::TOUCHABLE))).collect();
        for (area, flags) in areas {
            self.mark(area, flags);
        }
    }

    fn is_known(&self, cell: Cell) -> bool {
        (-1..=self.grid.width()).contains(&cell.x) && (-1..=self.grid.height() + PIT).contains(&cell.y)
    }

    fn index(&self, cell: Cell) -> usize {
        ((cell.y + 1) * self.stride + cell.x + 1) as usize
    }

    /// The flags of a tile in the map or the wall round it. A sweep stops at that wall, so it needs no others.
    pub(super) fn flags(&self, cell: Cell) -> u8 {
        self.flags.get(self.index(cell)).copied().unwrap_or(flag::FIXED)
    }

    /// The flags of any tile at all.
    pub(super) fn flags_anywhere(&self, cell: Cell) -> u8 {
        if self.is_known(cell) { self.flags(cell) } else { flag::FIXED }
    }

    /// The zone of a tile in the map.
    pub fn zone(&self, cell: Cell) -> Zone {
        Zone::ALL.get(usize::from(self.flags(cell) >> flag::ZONE_SHIFT)).copied().unwrap_or_default()
    }

    /// The platforms that a body centred in `cell` might meet.
    pub fn platforms_by(&self, cell: Cell) -> impl Iterator<Item = &Platform> {
        self.platforms.by(cell)
    }

    /// The platforms whose tracks reach into `area`.
    pub fn platforms_in(&self, area: Rect) -> impl Iterator<Item = &Platform> {
        self.platforms.iter().filter(move |platform| platform.bounds.overlaps(area))
    }
}
