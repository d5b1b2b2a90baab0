//! A plan for a room's keys and doors, so that the search is drawn to a key even when that leads away from the exit.
//! It is only a guess from the shape of the map, and proves nothing.

use std::collections::VecDeque;

use super::Shared;
use super::field::{Field, Heights};
use crate::level::{Cell, Grid, Tile};
use crate::sim::State;

/// Past these there is no plan. Every set of doors may be looked at, and each step keeps two fields of the whole map.
const MOST_DOORS: usize = 12;
const MOST_TILES: i32 = 250_000;

/// A key to fetch and the door to take it to.
struct Step {
    key: Cell,
    to_key: Field,
    /// Its first tile.
    door: Cell,
    to_door: Field,
    /// The effort from the door to the plan's last door.
    onward: u32,
}

#[derive(Default)]
pub(super) struct Locks(Vec<Step>);

impl Locks {
    pub async fn new(shared: &Shared, heights: &Heights, exit: &Field) -> Self {
        let game = &shared.game;
        let grid = &game.stage.grid;
        let tiles = grid.width() * grid.height();
        let Some(map) = (tiles <= MOST_TILES).then(|| Regions::new(grid)).flatten() else {
            return Self::default();
        };
        let gems: Vec<Cell> = grid.find(Tile::Gem).filter(|_| shared.options.gems).collect();
        let start = game.stage.start;
        // A way round a door may be open on the map and still be too high, so the direct way's doors come first.
        let order =
            [map.doors_on_way(start, exit), 0].into_iter().find_map(|wanted| map.order(start, &gems, wanted));
        let field = |goals| Field::of_map(game, heights, goals, &shared.meter);
        let mut steps: Vec<Step> = Vec::new();
        let mut opened = 0;
        for door in order.unwrap_or_default() {
            let to_door = field(map.doors[door].clone()).await;
            let reached = map.reached(start, opened);
            let is_spare =
                |key: &Cell| map.holds(&reached, *key) && steps.iter().all(|step| step.key != *key);
            let Some(key) = map.keys.iter().copied().filter(is_spare).min_by_key(|&key| to_door.at(key))
            else {
                break;
            };
            let to_key = field(vec![key]).await;
            steps.push(Step { key, to_key, door: map.doors[door][0], to_door, onward: 0 });
            opened |= 1 << door;
        }
        for index in (1..steps.len()).rev() {
            let next = &steps[index];
            steps[index - 1].onward =
                next.to_key.at(steps[index - 1].door) + next.to_door.at(next.key) + next.onward;
        }
        Self(steps)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|step| step.to_key.bytes() + step.to_door.bytes()).sum()
    }

    /// The effort left in the plan and the place where it ends, unless it is done or there is no key left for it.
    pub fn rest(&self, state: &State) -> Option<(u32, Cell)> {
        let props = &state.props;
        let cell = state.player.body().cell();
        let next = self.0.iter().find(|step| !props.is_gone(step.door))?;
        let to_door = if props.keys() > 0 {
            next.to_door.at(cell)
        } else {
            let fetch = self.0.iter().find(|step| !props.is_gone(step.key))?;
            fetch.to_key.at(cell) + next.to_door.at(fetch.key)
        };
        Some((to_door + next.onward, self.0.last()?.door))
    }
}

/// The open parts of a map, and the doors between them. A set of doors is one bit for each.
struct Regions<'a> {
    grid: &'a Grid,
    /// The region of each tile. Ground and doors are in region 0, which is never reached.
    of_tile: Vec<usize>,
    count: usize,
    doors: Vec<Vec<Cell>>,
    /// The regions beside each door.
    sides: Vec<Vec<usize>>,
    keys: Vec<Cell>,
    exits: Vec<Cell>,
}

fn neighbours(cell: Cell) -> [Cell; 4] {
    [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| cell.shifted(x, y))
}

impl<'a> Regions<'a> {
    fn new(grid: &'a Grid) -> Option<Self> {
        let doors = grid.groups(|tile| tile == Tile::Door);
        if !(1..=MOST_DOORS).contains(&doors.len()) {
            return None;
        }
        let regions = grid.groups(|tile| !tile.is_fixed() && tile != Tile::Door);
        let mut of_tile = vec![0; (grid.width() * grid.height()) as usize];
        for (region, number) in regions.iter().zip(1..) {
            region.iter().for_each(|&cell| of_tile[grid.index(cell)] = number);
        }
        let beside = |door: &Vec<Cell>| {
            let around =
                door.iter().copied().flat_map(neighbours).filter(|cell| grid.contains(cell.x, cell.y));
            let mut sides: Vec<usize> =
                around.map(|cell| of_tile[grid.index(cell)]).filter(|&side| side > 0).collect();
            sides.sort_unstable();
            sides.dedup();
            sides
        };
        let sides = doors.iter().map(beside).collect();
        let keys = grid.find(Tile::Key).collect();
        let exits = grid.find(Tile::Exit).collect();
        Some(Self { grid, of_tile, count: regions.len() + 1, doors, sides, keys, exits })
    }

    fn holds(&self, reached: &[bool], cell: Cell) -> bool {
        reached[self.of_tile[self.grid.index(cell)]]
    }

    /// For each region, whether it is open to the start. Every door of `opened` was itself reached.
    fn reached(&self, start: Cell, opened: usize) -> Vec<bool> {
        let mut reached = vec![false; self.count];
        reached[self.of_tile[self.grid.index(start)]] = true;
        for door in (0..self.doors.len()).filter(|door| opened >> door & 1 == 1) {
            self.sides[door].iter().for_each(|&side| reached[side] = true);
        }
        reached
    }

    /// The doors on the way that `exit` leads from `start`.
    fn doors_on_way(&self, start: Cell, exit: &Field) -> usize {
        let closer = |&cell: &Cell| {
            neighbours(cell)
                .into_iter()
                .min_by_key(|&next| exit.at(next))
                .filter(|&next| exit.at(next) < exit.at(cell))
        };
        let way = std::iter::successors(Some(start), closer).filter(|&cell| self.grid.at(cell) == Tile::Door);
        way.filter_map(|cell| self.doors.iter().position(|door| door.contains(&cell)))
            .fold(0, |set, door| set | 1 << door)
    }

    /// The fewest doors, the `wanted` among them, that open the way to an exit and the `gems`, in an order for which
    /// there are keys.
    fn order(&self, start: Cell, gems: &[Cell], wanted: usize) -> Option<Vec<usize>> {
        let mut seen = vec![false; 1 << self.doors.len()];
        let mut queue = VecDeque::from([(0, Vec::new())]);
        while let Some((opened, order)) = queue.pop_front() {
            let reached = self.reached(start, opened);
            let holds = |cell: &&Cell| self.holds(&reached, **cell);
            if opened & wanted == wanted
                && self.exits.iter().any(|exit| holds(&exit))
                && gems.iter().all(|gem| holds(&gem))
            {
                return Some(order);
            }
            if self.keys.iter().filter(holds).nth(order.len()).is_none() {
                continue;
            }
            for door in
                (0..self.doors.len()).filter(|&door| self.sides[door].iter().any(|&side| reached[side]))
            {
                let more = opened | 1 << door;
                if more != opened && !std::mem::replace(&mut seen[more], true) {
                    queue.push_back((more, [&order[..], &[door]].concat()));
                }
            }
        }
        None
    }
}
