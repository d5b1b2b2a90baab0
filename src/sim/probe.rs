//! Walking, and the ground, wall and ledge probes that the player and the walkers share.

use super::Solids;
use super::fixed::{DIAGONAL, Fx, ONE, Rect, mul, tile};

use crate::level::{Cell, Tile};

/// How far a slope of -1, 0 or 1 lets a distance along the ground go sideways.
pub(super) fn along_slope(distance: Fx, slope: i8) -> Fx {
    if slope == 0 { distance } else { mul(distance, DIAGONAL) }
}

impl Solids<'_> {
    /// Moves the box sideways by as much of `dx` as it can, up a slope if it meets one.
    #[inline]
    pub(super) fn walk(&self, body: Rect, dx: Fx) -> Rect {
        let moved = self.sweep_x(body, dx);
        let body = body.shifted(moved, 0);
        if moved == dx || !self.is_detailed(body) { body } else { self.walk_uphill(body, dx - moved) }
    }

    /// A ceiling slope turns the box down in the same way, whichever way gravity pulls.
    #[inline(never)]
    fn walk_uphill(&self, body: Rect, dx: Fx) -> Rect {
        let ahead = |y| self.stage.grid.get(tile(body.beside(dx).left), tile(y));
        let up = if i32::from(ahead(body.bottom - 1).slope()) == dx.signum() {
            -1
        } else if i32::from(ahead(body.top).ceiling_slope()) == dx.signum() {
            1
        } else {
            return body;
        };
        let lift = self.sweep_y(body, dx.abs() * up);
        let lifted = body.shifted(0, lift);
        let across = lifted.shifted(self.sweep_x(lifted, dx), 0);
        across.shifted(0, self.sweep_y(across, -lift))
    }

    /// How far down (as gravity has it) the ground is, if it is within `reach`.
    pub fn ground(&self, body: Rect, reach: Fx) -> Option<Fx> {
        let gap = self.sweep_y(body, (reach + 1) * self.gravity) * self.gravity;
        (gap <= reach).then_some(gap)
    }

    /// The slope that a grounded box rests on by its corner: 1 rising to the right on screen, -1 to the left, or 0.
    #[inline]
    pub(super) fn slope_under(&self, body: Rect) -> i8 {
        if self.is_detailed(body) { self.slope_at_corners(body) } else { 0 }
    }

    fn slope_at_corners(&self, body: Rect) -> i8 {
        let row = tile(body.beneath(self.gravity).top);
        let depth = if self.gravity > 0 { body.bottom } else { -body.top } & (ONE - 1);
        let rests = |side, x: Fx, inset: Fx| {
            self.stage.grid.get(tile(x), row).rise(self.gravity) == side && inset == depth
        };
        let side = if rests(1, body.right - 1, -body.right & (ONE - 1)) {
            1
        } else {
            -i8::from(rests(-1, body.left, body.left & (ONE - 1)))
        };
        side * self.gravity as i8
    }

    /// The tiles under a grounded box, the one under its centre first.
    pub(super) fn cells_under(&self, body: Rect) -> [Cell; 2] {
        let centre = body.cell().x;
        let row = tile(body.beneath(self.gravity).top);
        [Cell::new(centre, row), Cell::new(tile(body.left) + tile(body.right - 1) - centre, row)]
    }

    /// What a grounded box stands on. A slope is made of what is under it.
    pub(super) fn floor_under(&self, body: Rect) -> Tile {
        let grid = &self.stage.grid;
        let cells = self.cells_under(body);
        if (body.beneath(self.gravity).top + i32::from(self.gravity < 0)) & (ONE - 1) == 0 {
            for cell in cells {
                if self.is_footing(cell, grid.at(cell)) {
                    return grid.at(cell);
                }
            }
        }
        if self.platforms(body, body.beneath(self.gravity)).next().is_some() {
            return Tile::Platform;
        }
        let slope = cells.into_iter().find(|&cell| grid.at(cell).is_slope());
        let base = |cell: Cell| cell.shifted(0, if grid.at(cell).slope() != 0 { 1 } else { -1 });
        match slope.map(|cell| grid.at(base(cell))) {
            Some(material @ (Tile::Grass | Tile::Metal | Tile::Ice)) => material,
            _ => Tile::Stone,
        }
    }

    /// Whether there is no ground under the box's leading edge. Going downhill, the ground there is a body's width
    /// lower than under the trailing edge.
    pub fn is_at_ledge(&self, body: Rect, side: i32) -> bool {
        self.ground(body.beside(side).shifted(-side, 0), body.right - body.left + ONE / 8).is_none()
    }

    /// How far away a wall that can be held is on this side, if it is within `reach`. Ice and the map's unseen
    /// borders cannot be held.
    pub fn wall(&self, body: Rect, side: i32, reach: Fx) -> Option<Fx> {
        let gap = self.sweep_x(body, (reach + 1) * side) * side;
        if gap > reach {
            return None;
        }
        let face = body.shifted(gap * side, 0).beside(side);
        let holds = |cell| match self.stage.grid.at(cell) {
            Tile::Ice => false,
            tile => {
                i32::from(tile.slope() + tile.ceiling_slope()) == -side
                    || (tile.is_solid() && self.is_solid_now(cell))
            }
        };
        (face.cells().any(holds) || self.platforms(body, face).next().is_some()).then_some(gap)
    }

    /// How far a platform has just moved, if `contact` (a thin box against `body`) was on it. Of two, the one at
    /// the contact's centre wins.
    pub(super) fn carried(&self, body: Rect, contact: Rect) -> Option<(Fx, Fx)> {
        let (x, y) = contact.centre();
        let centre = Rect { left: x, top: y, right: x + 1, bottom: y + 1 };
        let near = self.stage.platforms_by(body.cell()).filter(|platform| platform.bounds.overlaps(contact));
        let before = near.map(|platform| (platform.rect(self.clock.saturating_sub(1), self.rules), platform));
        let touched = before.filter(|(before, _)| before.overlaps(contact));
        let (before, platform) = touched.max_by_key(|(before, _)| before.overlaps(centre))?;
        // A body that is mostly on firm ground stays there when a platform slides out from under its toes.
        let firm = self.is_footing(centre.cell(), self.stage.grid.at(centre.cell()));
        let now = platform.rect(self.clock, self.rules);
        (!firm || before.overlaps(centre)).then_some((now.left - before.left, now.top - before.top))
    }

    /// The box after as much of a move along one axis as it can make.
    pub(super) fn moved(&self, body: Rect, (dx, dy): (Fx, Fx)) -> Rect {
        if dx != 0 { self.walk(body, dx) } else { body.shifted(0, self.sweep_y(body, dy)) }
    }
}
