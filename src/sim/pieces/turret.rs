//! Turrets, which fire a bolt on each beat. Where the bolts are follows from the room's clock, so they hold no state.

use super::Touch;
use crate::level::{Cell, Grid, Tile};
use crate::sim::fixed::per_tick;
use crate::sim::step::Tick;
use crate::sim::{Cause, Fx, ONE, Platform, Rect, Solids};

/// The furthest that a bolt flies, in tiles.
const RANGE: i32 = 64;
/// Half the side of a bolt's box.
const RADIUS: Fx = ONE * 3 / 16;

#[derive(Clone, Debug)]
pub struct Turret {
    pub cell: Cell,
    /// The way that it fires.
    pub way: (i32, i32),
    /// Tiles from its muzzle to the first thing that always stops a bolt.
    pub range: i32,
    /// Everywhere that its bolts ever are.
    pub bounds: Rect,
    /// The tiles on the way that are solid only at times, by their distance from the muzzle.
    blocks: Vec<i32>,
    /// The platforms whose tracks cross the way.
    platforms: Vec<Platform>,
}

impl Turret {
    /// `None` if it is fixed to nothing, or has no open side.
    pub(in crate::sim) fn new(grid: &Grid, cell: Cell, platforms: &[Platform]) -> Option<Self> {
        let way = grid.turret_way(cell)?;
        let ahead = |distance: i32| cell.shifted(way.0 * (distance + 1), way.1 * (distance + 1));
        let is_open = |cell: Cell| {
            let tile = grid.at(cell);
            grid.contains(cell.x, cell.y) && !tile.is_fixed() && !tile.is_slope() && tile != Tile::Veil
        };
        let range = (0..RANGE).take_while(|&distance| is_open(ahead(distance))).count() as i32;
        let bounds = Rect::of(cell).union(Rect::of(ahead(range - 1)));
        let blocks = (0..range).filter(|&distance| grid.at(ahead(distance)).is_solid()).collect();
        let platforms =
            platforms.iter().filter(|platform| platform.bounds.overlaps(bounds)).copied().collect();
        Some(Self { cell, way, range, bounds, blocks, platforms })
    }

    pub(in crate::sim) fn can_be_blocked(&self) -> bool {
        !self.blocks.is_empty()
    }

    /// The box of a bolt whose centre is this far from the muzzle.
    pub fn bolt(&self, distance: Fx) -> Rect {
        let (x, y) = Rect::of(self.cell).centre();
        let x = x + self.way.0 * (ONE / 2 + distance);
        let y = y + self.way.1 * (ONE / 2 + distance);
        Rect { left: x - RADIUS, top: y - RADIUS, right: x + RADIUS, bottom: y + RADIUS }
    }

    /// How far from the muzzle each bolt is that is in flight and reaches into `area`.
    pub fn bolts_in(&self, area: Rect, solids: Solids) -> impl Iterator<Item = Fx> {
        let rules = solids.rules;
        let speed = per_tick(rules.bolt_speed);
        let newest = rules.ticks_since_beat(solids.clock);
        // The first is fired on the first beat, and not as the player appears.
        let ages = (newest..solids.clock).step_by(rules.beat_time.into());
        ages.map(move |age| age as Fx * speed)
            .take_while(|&distance| distance < self.range * ONE)
            .filter(move |&distance| self.bolt(distance).overlaps(area) && !self.has_ended(distance, &solids))
    }

    fn has_ended(&self, distance: Fx, solids: &Solids) -> bool {
        let speed = per_tick(solids.rules.bolt_speed);
        let clock_at = |earlier: Fx| solids.clock - ((distance - earlier) / speed) as u32;
        // The state does not say what a tile was when a bolt came to it. So a bolt counts only if it came after the
        // last opening in the room, and none appears out of nowhere behind a door that has just opened.
        let met_block = self.blocks.iter().take_while(|&&block| block * ONE <= distance).any(|&block| {
            solids.is_solid_now(self.bolt(block * ONE + ONE / 2).cell())
                || clock_at(block * ONE) < solids.props.room.opened_at
        });
        met_block
            || self.platforms.iter().any(|platform| {
                let mut path = (0..=distance).step_by(speed as usize);
                path.any(|earlier| {
                    let bolt = self.bolt(earlier);
                    bolt.overlaps(platform.bounds)
                        && bolt.overlaps(platform.rect(clock_at(earlier), solids.rules))
                })
            })
    }
}

impl Tick<'_> {
    pub(in crate::sim) fn touch_bolts(&mut self, body: Rect) -> Touch {
        let mut outcome = Touch::Nothing;
        let hurt = self.state.player.hurt_box();
        for turret in
            self.stage.fixtures.turrets.by(body.cell()).filter(|turret| turret.bounds.overlaps(hurt))
        {
            let met = turret.bolts_in(hurt, self.solids()).next();
            if let Some(distance) = met {
                outcome = outcome.or(self.meet_danger(Tile::Turret, turret.bolt(distance), Cause::Shot));
            }
        }
        outcome
    }

    /// Call when a solid tile goes away. Rooms in which no bolt depends on it keep no record.
    pub(in crate::sim) fn note_opening(&mut self) {
        if self.stage.fixtures.has_blocked_turrets {
            self.state.props.room.opened_at = self.state.clock;
        }
    }
}
