//! The tiles that are joined to the start. A body cannot leave them, which makes this a proof that others are shut off.

use super::{Cell, Grid, Tile};

pub struct Flood<'a> {
    grid: &'a Grid,
    reached: Vec<bool>,
}

impl<'a> Flood<'a> {
    /// Spreads from the start through everything but walls, a run of a row at a time. A body is too big to pass
    /// between two solids that meet at a corner, but a hazard does not fill its tile, so its corners can be cut.
    /// `can_enter` is asked about each step along a row: into which tile, and from which side.
    pub fn new(
        grid: &'a Grid,
        is_wall: impl Fn(Tile) -> bool,
        can_enter: impl Fn(Cell, i32) -> bool,
    ) -> Self {
        let mut flood = Self { grid, reached: vec![false; (grid.width() * grid.height()) as usize] };
        let mut seeds: Vec<Cell> = grid.find(Tile::Start).take(1).collect();
        while let Some(Cell { x, y }) = seeds.pop() {
            let open = |x, y| grid.contains(x, y) && !is_wall(grid.get(x, y));
            if flood.reaches(Cell::new(x, y)) {
                continue;
            }
            let enters = |x, side| open(x, y) && can_enter(Cell::new(x, y), side);
            let left = x - (1..).take_while(|step| enters(x - step, 1)).count() as i32;
            let right = x + (1..).take_while(|step| enters(x + step, -1)).count() as i32;
            flood.reached[grid.index(Cell::new(left, y))..=grid.index(Cell::new(right, y))].fill(true);
            let row = y;
            for y in [row - 1, row + 1] {
                let starts = (left..=right).filter(|&x| open(x, y) && (x == left || !open(x - 1, y)));
                let is_hazard = |x, y| grid.get(x, y).is_hazard();
                let ends = [(left, left - 1), (right, right + 1)].into_iter();
                let corners = ends
                    .filter(|&(end, x)| open(x, y) && (is_hazard(end, y) || is_hazard(x, row)))
                    .map(|(_, x)| x);
                seeds.extend(
                    starts.chain(corners).map(|x| Cell::new(x, y)).filter(|&cell| !flood.reaches(cell)),
                );
            }
        }
        flood
    }

    /// `cell` is in the map.
    pub fn reaches(&self, cell: Cell) -> bool {
        self.reached[self.grid.index(cell)]
    }
}
