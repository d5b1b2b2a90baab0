//! What a level's pieces need to have worked out once: where they travel, and which tiles belong together.

use std::collections::BTreeSet;

use super::by_block::ByBlock;
use super::{Platform, Rect, Turret};
use crate::level::{Cell, Level, Sign, Tide, Tile};

/// Drones, bolts and pulses are listed this many tiles beyond their reach, which is as far as a search looks for them.
pub(super) const NEAR: i32 = 4;

#[derive(Debug)]
pub struct Fixtures {
    pub drones: ByBlock<Platform>,
    pub turrets: ByBlock<Turret>,
    /// Squares of the map that hold pulses.
    pub(super) pulses: ByBlock<Rect>,
    /// The signs that have a line, from left to right.
    pub signs: Vec<(Cell, Sign)>,
    pub tide: Option<Tide>,
    /// Each tile of a door or a false wall, in order, with the first tile of its joined group.
    groups: Vec<(Cell, Cell)>,
    pub(super) has_veils: bool,
    pub(super) has_shutters: bool,
    pub(super) has_beat: bool,
    pub(super) has_blocked_turrets: bool,
    /// Something here has rules that run on every move, wherever the player is.
    pub(super) are_active: bool,
}

impl Fixtures {
    pub(super) fn new(level: &Level, platforms: &[Platform]) -> Self {
        let grid = &level.grid;
        let present = grid.kinds();
        let has = |tiles: &[Tile]| tiles.iter().any(|&tile| present[tile as usize]);
        let find = |tile: Tile| has(&[tile]).then(|| grid.find(tile)).into_iter().flatten();
        let drones = find(Tile::Drone).map(|cell| Platform::drone(grid.track(cell, 1, 1))).collect();
        let turrets: Vec<_> =
            find(Tile::Turret).filter_map(|cell| Turret::new(grid, cell, platforms)).collect();
        let mut groups: Vec<(Cell, Cell)> = Vec::new();
        for tile in [Tile::Door, Tile::FalseWall].into_iter().filter(|&tile| has(&[tile])) {
            for group in grid.groups(|other| other == tile) {
                groups.extend(group.iter().map(|&cell| (cell, group[0])));
            }
        }
        groups.sort_unstable();
        let square = |cell: Cell| Cell::new(cell.x / NEAR * NEAR, cell.y / NEAR * NEAR);
        let squares: BTreeSet<Cell> = find(Tile::PulseA).chain(find(Tile::PulseB)).map(square).collect();
        let pulses = squares.into_iter().map(|corner| Rect::tiles(corner, NEAR, NEAR)).collect();
        let has_beat = has(&[Tile::PulseA, Tile::PulseB, Tile::Turret]);
        Self {
            has_blocked_turrets: turrets.iter().any(Turret::can_be_blocked),
            drones: ByBlock::new(grid, drones, NEAR, |drone| drone.bounds),
            turrets: ByBlock::new(grid, turrets, NEAR, |turret| turret.bounds),
            pulses: ByBlock::new(grid, pulses, NEAR, |&square| square),
            signs: if has(&[Tile::Sign]) { level.placed_signs() } else { Vec::new() },
            tide: level.tide,
            groups,
            has_veils: has(&[Tile::Veil]),
            has_shutters: has(&[Tile::ShutterA, Tile::ShutterB]),
            has_beat,
            are_active: level.tide.is_some() || has(&[Tile::Veil, Tile::Door, Tile::Sign]),
        }
    }

    /// Whether any of them moves or changes while the player only waits.
    pub(super) fn follow_clock(&self) -> bool {
        self.has_beat || self.tide.is_some() || !self.drones.is_empty()
    }

    /// Whether any pulse lies in `area`, give or take a few tiles.
    pub fn has_pulse_in(&self, area: Rect) -> bool {
        self.pulses.iter().any(|square| square.overlaps(area))
    }

    /// The tile that holds the mark for the whole of a door or a false wall.
    pub fn first_of_group(&self, cell: Cell) -> Cell {
        self.groups
            .binary_search_by_key(&cell, |&(member, _)| member)
            .map_or(cell, |index| self.groups[index].1)
    }
}
