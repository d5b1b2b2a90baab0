//! A rectangle of tiles, and what follows from how they lie: zones and platforms.

use std::fmt;

use super::{Tile, Zone};

/// A tile's column and row, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

impl Cell {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// In steps across, up and down.
    pub const fn distance(self, other: Self) -> u32 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }

    pub const fn shifted(self, x: i32, y: i32) -> Self {
        Self::new(self.x + x, self.y + y)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    width: i32,
    height: i32,
    tiles: Vec<Tile>,
}

/// A rectangle of `+` tiles and the rail it runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Track {
    /// The top left tile.
    pub corner: Cell,
    pub width: i32,
    pub height: i32,
    /// The rail runs up and down rather than across.
    pub upright: bool,
    /// Tiles of rail to the left or above.
    pub back: i32,
    /// Tiles of rail to the right or below.
    pub ahead: i32,
}

impl Grid {
    pub const MAX_SIDE: usize = 4096;
    pub const MAX_TILES: usize = 4_000_000;
    pub const MAX_MOVING: usize = 1024;

    /// All air, or the limit that such a size would pass.
    pub fn new(width: usize, height: usize) -> Result<Self, String> {
        Self::within_limits(width, height)?;
        Ok(Self { width: width as i32, height: height as i32, tiles: vec![Tile::Air; width * height] })
    }

    pub fn within_limits(width: usize, height: usize) -> Result<(), String> {
        let limit = if width.max(height) > Self::MAX_SIDE {
            "4,096 tiles a side"
        } else if width * height > Self::MAX_TILES {
            "4 million tiles in all"
        } else {
            return Ok(());
        };
        Err(format!("the map is {width} by {height} tiles; the limit is {limit}"))
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    pub fn contains(&self, x: i32, y: i32) -> bool {
        (0..self.width).contains(&x) && (0..self.height).contains(&y)
    }

    /// Where a tile in the map comes in reading order.
    #[inline]
    pub fn index(&self, cell: Cell) -> usize {
        (cell.y * self.width + cell.x) as usize
    }

    /// Air outside the map.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> Tile {
        if self.contains(x, y) { self.tiles[self.index(Cell::new(x, y))] } else { Tile::Air }
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> Tile {
        self.get(cell.x, cell.y)
    }

    /// Does nothing outside the map.
    #[inline]
    pub fn set(&mut self, x: i32, y: i32, tile: Tile) {
        if self.contains(x, y) {
            let index = self.index(Cell::new(x, y));
            self.tiles[index] = tile;
        }
    }

    /// `y` is in the map.
    pub fn row(&self, y: i32) -> &[Tile] {
        &self.tiles[self.index(Cell::new(0, y))..][..self.width as usize]
    }

    pub(super) fn row_mut(&mut self, y: i32) -> &mut [Tile] {
        let start = self.index(Cell::new(0, y));
        &mut self.tiles[start..][..self.width as usize]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Tile]> {
        self.tiles.chunks(self.width.max(1) as usize)
    }

    /// Where the tiles that pass `test` are, in reading order.
    pub fn cells(&self, test: impl Fn(Tile) -> bool) -> impl Iterator<Item = Cell> {
        let found = self.tiles.iter().enumerate().filter(move |(_, tile)| test(**tile));
        found.map(|(index, _)| Cell::new(index as i32 % self.width, index as i32 / self.width))
    }

    /// Where `tile` is, in reading order.
    pub fn find(&self, tile: Tile) -> impl Iterator<Item = Cell> {
        self.cells(move |other| other == tile)
    }

    /// Air is the zone it spells. Anything else but ground and blocks joins the zone of most of the air round it;
    /// amid other things, of most of the nearest air.
    pub fn zone(&self, x: i32, y: i32) -> Zone {
        let tile = self.get(x, y);
        if !tile.joins_zone() {
            return tile.air().unwrap_or_default();
        }
        for reach in 1..=2 {
            let mut votes = [0; Zone::ALL.len()];
            for row in (y - reach).max(0)..(y + reach + 1).min(self.height) {
                for column in (x - reach).max(0)..(x + reach + 1).min(self.width) {
                    if let Some(zone) = self.get(column, row).air() {
                        votes[zone as usize] += 1;
                    }
                }
            }
            // Of equals the last wins, so a tie goes to a zone and not to still air.
            let winner = Zone::ALL.into_iter().max_by_key(|&zone| votes[zone as usize]).unwrap_or_default();
            if votes[winner as usize] > 0 {
                return winner;
            }
        }
        Zone::None
    }

    /// How many tiles from `from` on, going by `step`, are `tile`.
    fn run(&self, from: Cell, step: (i32, i32), tile: Tile) -> i32 {
        (0..).take_while(|count| self.at(from.shifted(step.0 * count, step.1 * count)) == tile).count() as i32
    }

    /// The length of the row of platform tiles that starts at `cell`, or 0 if none starts there.
    fn platform_row(&self, cell: Cell) -> i32 {
        if self.at(cell.shifted(-1, 0)) == Tile::Platform {
            0
        } else {
            self.run(cell, (1, 0), Tile::Platform)
        }
    }

    /// The moving platforms. Equal rows of `+` that lie on one another are one platform.
    pub fn tracks(&self) -> impl Iterator<Item = Track> {
        self.find(Tile::Platform).filter_map(|corner| {
            let width = self.platform_row(corner);
            if width == 0 || self.platform_row(corner.shifted(0, -1)) == width {
                return None;
            }
            let height =
                (0..).take_while(|&row| self.platform_row(corner.shifted(0, row)) == width).count() as i32;
            Some(self.track(corner, width, height))
        })
    }

    /// The rail of a platform or a drone of this size.
    pub fn track(&self, corner: Cell, width: i32, height: i32) -> Track {
        let across = |x, step| {
            (0..height).map(|y| self.run(corner.shifted(x, y), (step, 0), Tile::RailAcross)).fold(0, i32::max)
        };
        let along = |y, step| {
            (0..width).map(|x| self.run(corner.shifted(x, y), (0, step), Tile::RailUpright)).fold(0, i32::max)
        };
        let (upright, (back, ahead)) = match (across(-1, -1), across(width, 1)) {
            (0, 0) => (true, (along(-1, -1), along(height, 1))),
            rail => (false, rail),
        };
        Track { corner, width, height, upright, back, ahead }
    }

    /// The way that a turret fires: from the ground or the map's edge behind it, toward an open side. A wall comes
    /// before a floor.
    pub fn turret_way(&self, cell: Cell) -> Option<(i32, i32)> {
        let is_wall = |cell: Cell| self.at(cell).is_fixed() || !self.contains(cell.x, cell.y);
        [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().find(|&(x, y)| {
            let behind = cell.shifted(-x, -y);
            is_wall(behind) && self.at(behind) != Tile::Turret && !is_wall(cell.shifted(x, y))
        })
    }

    /// The groups of tiles that pass `test` and are joined by their sides. Each starts with its first tile in reading order.
    pub fn groups(&self, test: impl Fn(Tile) -> bool) -> Vec<Vec<Cell>> {
        let mut grouped = vec![false; self.tiles.len()];
        let mut claim = |cell: Cell| {
            self.contains(cell.x, cell.y)
                && test(self.at(cell))
                && !std::mem::replace(&mut grouped[self.index(cell)], true)
        };
        let mut groups = Vec::new();
        for first in self.cells(&test) {
            let mut group: Vec<Cell> = claim(first).then_some(first).into_iter().collect();
            let mut next = 0;
            while let Some(&cell) = group.get(next) {
                let sides = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| cell.shifted(x, y));
                group.extend(sides.into_iter().filter(|&side| claim(side)));
                next += 1;
            }
            groups.extend((next > 0).then_some(group));
        }
        groups
    }

    /// Whether each kind of tile is in the map, by its number.
    pub fn kinds(&self) -> [bool; Tile::ALL.len()] {
        let mut present = [false; Tile::ALL.len()];
        self.tiles.iter().for_each(|&tile| present[tile as usize] = true);
        present
    }

    /// Where each walker, bat, drone, turret and moving platform starts.
    pub fn moving_things(&self) -> impl Iterator<Item = Cell> {
        self.cells(|tile| matches!(tile, Tile::Walker | Tile::Bat | Tile::Drone | Tile::Turret))
            .chain(self.tracks().map(|track| track.corner))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.rows()
            .try_for_each(|row| writeln!(out, "{}", row.iter().map(|tile| tile.glyph()).collect::<String>()))
    }
}
