//! Enemies: which are awake, and what happens when one meets the player.

use super::bat::Territory;
use super::fixed::{Fx, ONE, Rect};
use super::step::Tick;
use super::walker::ClearWay;
use super::{Cause, Solids, Stage};
use crate::level::{Cell, Grid, Tile};

/// Sleep goes by squares of this many tiles, so that it is looked at only when the player enters another.
const REGION: i32 = 8;
/// Regions across and down within which enemies are awake: about a screen and a half.
const AWAKE: (i32, i32) = (7, 4);

/// Where an enemy starts.
#[derive(Clone, Debug)]
pub struct Spawn {
    pub cell: Cell,
    /// A bat's; a walker has none.
    pub(super) territory: Option<Box<Territory>>,
}

impl Spawn {
    pub(super) fn new(grid: &Grid, cell: Cell) -> Self {
        Self { cell, territory: (grid.at(cell) == Tile::Bat).then(|| Box::new(Territory::new(grid, cell))) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Activity {
    /// A walker's only activity; the rest are a bat's.
    Patrol,
    Roost,
    /// It has noticed the player and is about to move.
    Tell,
    Chase,
    GoHome,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Enemy {
    /// The centre of its box.
    pub x: Fx,
    pub y: Fx,
    /// A falling walker's speed.
    pub(super) fall: Fx,
    /// The tile that a bat is flying to.
    pub(super) goal: Cell,
    /// Its place in [`Stage::spawns`], which identifies it.
    pub spawn: u16,
    /// Ticks left of a bat's tell or chase.
    pub timer: u16,
    pub activity: Activity,
    pub facing: i8,
    /// 1, or -1 for a walker on a ceiling.
    pub gravity: i8,
    /// The slope under a walker, as for the player.
    pub slope: i8,
    pub(super) clear_way: ClearWay,
}

impl Enemy {
    /// The side of its square box.
    pub const SIZE: Fx = ONE * 3 / 4;

    /// As it is before it first wakes.
    pub fn at_spawn(stage: &Stage, spawn: usize) -> Self {
        let Spawn { cell, ref territory } = stage.spawns[spawn];
        let (x, y) = Rect::of(cell).centre();
        let gravity = stage.zone(cell).gravity();
        let (activity, y) = match territory {
            Some(_) => (Activity::Roost, y),
            None => (Activity::Patrol, y + (ONE - Self::SIZE) / 2 * Fx::from(gravity)),
        };
        Self {
            x,
            y,
            fall: 0,
            goal: cell,
            spawn: spawn as u16,
            timer: 0,
            activity,
            facing: -1,
            gravity,
            slope: 0,
            clear_way: ClearWay::default(),
        }
    }

    /// [`Tile::Walker`] or [`Tile::Bat`].
    pub fn kind(&self) -> Tile {
        if self.activity == Activity::Patrol { Tile::Walker } else { Tile::Bat }
    }

    pub const fn body(&self) -> Rect {
        Rect::standing(self.x, self.y + Self::SIZE / 2, Self::SIZE, Self::SIZE)
    }

    /// The part that hurts.
    pub const fn hazard_box(&self) -> Rect {
        self.body().inset(ONE / 12, ONE / 12)
    }
}

/// The enemies near the player. One that is far away, as is its spawn, is dropped, and starts there again later.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Enemies {
    /// In the order of their spawns.
    awake: Vec<Enemy>,
    /// The player's region when the list was made.
    region: Option<Cell>,
}

impl std::ops::Deref for Enemies {
    type Target = [Enemy];

    fn deref(&self) -> &[Enemy] {
        &self.awake
    }
}

fn region(cell: Cell) -> Cell {
    Cell::new(cell.x.div_euclid(REGION), cell.y.div_euclid(REGION))
}

fn is_near(player_region: Cell, cell: Cell) -> bool {
    let other = region(cell);
    (other.x - player_region.x).abs() <= AWAKE.0 && (other.y - player_region.y).abs() <= AWAKE.1
}

impl Enemies {
    /// Into a map that lacks the first `dropped` columns.
    pub(super) fn carry(&mut self, from: &Stage, to: &Stage, dropped: i32) {
        self.region = None;
        self.awake.retain_mut(|enemy| {
            let cell = from.spawns[usize::from(enemy.spawn)].cell.shifted(-dropped, 0);
            enemy.x -= dropped * ONE;
            enemy.goal = enemy.goal.shifted(-dropped, 0);
            to.spawns
                .binary_search_by_key(&cell, |spawn| spawn.cell)
                .map(|spawn| enemy.spawn = spawn as u16)
                .is_ok()
        });
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.awake.capacity() * size_of::<Enemy>()
    }

    pub(super) fn reset(&mut self) {
        self.awake.clear();
        self.region = None;
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.awake.clone_from(&other.awake);
        self.region = other.region;
    }

    pub(super) fn wake(&mut self, stage: &Stage, player: Cell) {
        let here = region(player);
        if self.region.replace(here) == Some(here) {
            return;
        }
        self.awake.retain(|it| {
            is_near(here, it.body().cell()) || is_near(here, stage.spawns[usize::from(it.spawn)].cell)
        });
        let from_column = |column| stage.spawns.partition_point(|spawn| region(spawn.cell).x < column);
        for spawn in from_column(here.x - AWAKE.0)..from_column(here.x + AWAKE.0 + 1) {
            if is_near(here, stage.spawns[spawn].cell)
                && let Err(index) = self.awake.binary_search_by_key(&spawn, |enemy| enemy.spawn.into())
            {
                self.awake.insert(index, Enemy::at_spawn(stage, spawn));
            }
        }
    }
}

impl Tick<'_> {
    pub(super) fn move_enemies(&mut self) {
        let stage = self.stage;
        let rules = self.rules;
        let alive = self.is_alive();
        let state = &mut *self.state;
        let body = state.player.body();
        let hurt = state.player.hurt_box();
        let here = region(body.cell());
        let mut met = None;
        state.enemies.wake(stage, body.cell());
        for enemy in state.enemies.awake.iter_mut().filter(|enemy| is_near(here, enemy.body().cell())) {
            match &stage.spawns[usize::from(enemy.spawn)].territory {
                Some(territory) => {
                    enemy.fly(territory, alive.then_some(body), state.clock, rules, &mut self.events)
                }
                None => enemy.patrol(Solids {
                    stage,
                    rules,
                    props: &state.props,
                    clock: state.clock,
                    gravity: 1,
                    dashing: false,
                }),
            }
            if enemy.hazard_box().overlaps(hurt) {
                met = Some((enemy.kind(), enemy.hazard_box()));
            }
        }
        if let Some((kind, area)) = met
            && alive
            && !self.state.finished
            && !self.passes_through(kind, area)
        {
            self.die(Cause::Caught);
        }
    }
}
