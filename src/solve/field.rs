//! How far each tile is from a goal, as a guess at the effort: near footing is cheap, high in the air is costly.

use super::meter::Meter;
use crate::level::{Cell, Grid, Tile, Zone};
use crate::sim::Game;

/// The effort of a tile of plain running.
pub(crate) const TILE: u32 = 4;
/// Heights are in half tiles. Up to this one, a jump will do.
const JUMP: i8 = 7;
const HIGHEST: i8 = 26;
/// The widest gap between two walls that wall jumps climb.
const SHAFT: usize = 7;

/// For each tile, how far it is above or beside something to take off from.
pub(crate) struct Heights(Vec<i8>);

impl Heights {
    pub fn bytes(&self) -> usize {
        self.0.len()
    }

    pub async fn new(game: &Game, meter: &Meter) -> Self {
        let stage = &game.stage;
        let grid = &game.stage.grid;
        let mut heights = vec![HIGHEST; (grid.width() * grid.height()) as usize];
        for down in [1, -1] {
            let mut column = vec![if down > 0 { HIGHEST } else { 0 }; grid.width() as usize];
            for step in 0..grid.height() {
                let y = if down > 0 { grid.height() - 1 - step } else { step };
                for (cell, height) in (0..).map(|x| Cell::new(x, y)).zip(&mut column) {
                    *height = match grid.at(cell) {
                        // A dash leaves a veil with another in hand, wherever that is.
                        Tile::Veil => 0,
                        tile if tile.is_solid() || tile.is_slope() => -2,
                        Tile::OneWay | Tile::Platform | Tile::RailAcross | Tile::RailUpright => -2,
                        Tile::Spring => -JUMP,
                        Tile::Crystal | Tile::Spark => 0,
                        Tile::Lava | Tile::SpikesUp if *height < 0 => JUMP,
                        _ => HIGHEST.min(*height + if stage.zone(cell) == Zone::WindUp { 1 } else { 2 }),
                    };
                    if stage.zone(cell).gravity() == down {
                        heights[grid.index(cell)] = *height;
                    }
                }
                meter.count_work(grid.width() as u64 / 4).await;
            }
        }
        for (heights, tiles) in heights.chunks_mut(grid.width() as usize).zip(grid.rows()) {
            spread_sideways(game, heights, tiles);
            meter.count_work(grid.width() as u64 / 4).await;
        }
        Self(heights)
    }
}

fn spread_sideways(game: &Game, heights: &mut [i8], tiles: &[Tile]) {
    let holds =
        |x: Option<usize>| x.and_then(|x| tiles.get(x)).is_some_and(|&it| it.is_fixed() && it != Tile::Ice);
    let mut first = 0;
    for open in tiles.split(|tile| tile.is_fixed()) {
        let end = first + open.len();
        let rules = game.rules();
        let walls = [holds(first.checked_sub(1)), holds(Some(end))];
        if let Some(last) = open.len().checked_sub(1) {
            let run = &mut heights[first..end];
            let in_shaft = rules.allow_wall_jump && walls == [true; 2] && last < SHAFT;
            for (x, wall) in [0, last].into_iter().zip(walls) {
                if in_shaft || (wall && rules.allow_climb) {
                    run[x] = run[x].min(2);
                }
            }
            (1..=last).for_each(|x| run[x] = run[x].min(run[x - 1].max(0) + 1));
            (0..last).rev().for_each(|x| run[x] = run[x].min(run[x + 1].max(0) + 1));
        }
        first = end + 1;
    }
}

/// Distances within one rectangle of the map.
pub(crate) struct Field {
    corner: Cell,
    size: (u32, u32),
    goal: Cell,
    distances: Vec<u32>,
}

/// More than any one step costs.
const RING: usize = 256;
const UNREACHED: u32 = 1 << 24;

/// A field being filled, nearest tiles first.
pub(super) struct FieldBuilder<'a> {
    game: &'a Game,
    heights: &'a Heights,
    pub field: Field,
    /// The tiles waiting at each distance, by its remainder.
    ring: Vec<Vec<Cell>>,
    distance: u32,
    waiting: usize,
}

impl<'a> FieldBuilder<'a> {
    /// Covers the tiles within `reach` of the first goal.
    pub fn new(game: &'a Game, heights: &'a Heights, goals: Vec<Cell>, reach: i32) -> Self {
        let grid = &game.stage.grid;
        let goal = goals.first().copied().unwrap_or_default();
        let corner = Cell::new((goal.x - reach).max(0), (goal.y - reach).max(0));
        let size =
            (grid.width().min(goal.x + reach) - corner.x, grid.height().min(goal.y + reach) - corner.y);
        let distances = vec![UNREACHED; (size.0 * size.1) as usize];
        let field = Field { corner, size: (size.0 as u32, size.1 as u32), goal, distances };
        let mut builder =
            Self { game, heights, field, ring: vec![Vec::new(); RING], distance: 0, waiting: 0 };
        goals.into_iter().for_each(|goal| builder.offer(goal, 0));
        builder
    }

    fn offer(&mut self, cell: Cell, distance: u32) {
        if let Some(index) = self.field.index(cell)
            && distance < self.field.distances[index]
            && !self.game.stage.grid.at(cell).is_fixed()
        {
            self.field.distances[index] = distance;
            self.ring[distance as usize % RING].push(cell);
            self.waiting += 1;
        }
    }

    /// Settles up to `count` tiles. False once all are done.
    pub fn advance(&mut self, count: usize) -> bool {
        for _ in 0..count {
            if self.waiting == 0 {
                return false;
            }
            let Some(cell) = self.ring[self.distance as usize % RING].pop() else {
                self.distance += 1;
                continue;
            };
            self.waiting -= 1;
            if self.field.at(cell) == self.distance {
                self.settle(cell);
            }
        }
        true
    }

    fn settle(&mut self, cell: Cell) {
        let (stage, rules): (_, &crate::sim::Rules) = (&self.game.stage, self.game.rules());
        let grid: &Grid = &stage.grid;
        let tile = grid.at(cell);
        let penalty = match tile {
            Tile::Lava => 40 * TILE,
            Tile::Barrier | Tile::Breakable | Tile::Veil if !rules.allow_dash => 40 * TILE,
            _ if tile.is_hazard() => TILE,
            _ => 0,
        };
        let excess_height = (self.heights.0[grid.index(cell)] - JUMP).max(0) as u32;
        let base = self.distance + penalty;
        let down = i32::from(stage.zone(cell).gravity());
        self.offer(cell.shifted(-1, 0), base + TILE + excess_height / 3);
        self.offer(cell.shifted(1, 0), base + TILE + excess_height / 3);
        self.offer(cell.shifted(0, down), base + TILE + excess_height * 2);
        self.offer(cell.shifted(0, -down), base + TILE / 2);
    }
}

impl Field {
    /// Covers the whole map.
    pub async fn of_map(game: &Game, heights: &Heights, goals: Vec<Cell>, meter: &Meter) -> Self {
        let mut builder = FieldBuilder::new(game, heights, goals, Grid::MAX_SIDE as i32);
        while builder.advance(1024) {
            meter.count_work(1024).await;
        }
        builder.field
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.distances[..])
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let (x, y) = ((cell.x - self.corner.x) as u32, (cell.y - self.corner.y) as u32);
        (x < self.size.0 && y < self.size.1).then(|| (y * self.size.0 + x) as usize)
    }

    /// Where the field does not know, a pessimistic straight line.
    pub fn at(&self, cell: Cell) -> u32 {
        match self.index(cell).map(|index| self.distances[index]) {
            Some(distance @ ..UNREACHED) => distance,
            _ => (cell.distance(self.goal) + 200) * 3 * TILE,
        }
    }
}
