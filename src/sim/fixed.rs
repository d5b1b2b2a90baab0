//! Fixed-point numbers and boxes. Integers make every machine agree on every tick.

use super::TICK_RATE;
use crate::level::Cell;
pub use crate::units::{Fx, ONE, SHIFT, from_f64, to_f32, to_f64};

/// The share of a diagonal that lies along each axis.
pub const DIAGONAL: Fx = from_f64(std::f64::consts::FRAC_1_SQRT_2);

/// Rounds toward zero, so that left and right behave alike.
pub const fn mul(value: Fx, factor: Fx) -> Fx {
    (value as i64 * factor as i64 / ONE as i64) as Fx
}

/// The distance covered in one tick at `speed`.
pub const fn per_tick(speed: Fx) -> Fx {
    speed / TICK_RATE as Fx
}

/// The column or row that holds a coordinate.
pub const fn tile(value: Fx) -> i32 {
    value >> SHIFT
}

/// `value` moved toward `target` by at most `step`.
pub fn approach(value: Fx, target: Fx, step: Fx) -> Fx {
    target.max(value - step).min(value + step)
}

/// A box that includes its left and top edges and excludes the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub left: Fx,
    pub top: Fx,
    pub right: Fx,
    pub bottom: Fx,
}

impl Rect {
    /// A box by its bottom centre.
    pub const fn standing(x: Fx, y: Fx, width: Fx, height: Fx) -> Self {
        Self { left: x - width / 2, top: y - height, right: x + width / 2, bottom: y }
    }

    /// The tiles from `corner` on.
    pub const fn tiles(corner: Cell, width: i32, height: i32) -> Self {
        let Cell { x, y } = corner;
        Self { left: x * ONE, top: y * ONE, right: (x + width) * ONE, bottom: (y + height) * ONE }
    }

    pub const fn of(cell: Cell) -> Self {
        Self::tiles(cell, 1, 1)
    }

    pub const fn shifted(self, x: Fx, y: Fx) -> Self {
        Self { left: self.left + x, top: self.top + y, right: self.right + x, bottom: self.bottom + y }
    }

    /// Smaller by `x` at each side and by `y` at the top and the bottom.
    pub const fn inset(self, x: Fx, y: Fx) -> Self {
        Self { left: self.left + x, top: self.top + y, right: self.right - x, bottom: self.bottom - y }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub const fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    pub const fn centre(self) -> (Fx, Fx) {
        (self.left + ((self.right - self.left) >> 1), self.top + ((self.bottom - self.top) >> 1))
    }

    /// The tile that holds the centre.
    pub const fn cell(self) -> Cell {
        let (x, y) = self.centre();
        Cell::new(tile(x), tile(y))
    }

    /// The thinnest box that lies against this one's right side (1) or left side (-1).
    pub const fn beside(self, side: i32) -> Self {
        let left = if side > 0 { self.right } else { self.left - 1 };
        Self { left, right: left + 1, ..self }
    }

    /// The thinnest box that lies under this one (1) or over it (-1).
    pub const fn beneath(self, down: i32) -> Self {
        let top = if down > 0 { self.bottom } else { self.top - 1 };
        Self { top, bottom: top + 1, ..self }
    }

    /// The shifts left, right, up and down that each just take this box clear of `other`.
    pub const fn ways_clear(self, other: Self) -> [(Fx, Fx); 4] {
        [
            (other.left - self.right, 0),
            (other.right - self.left, 0),
            (0, other.top - self.bottom),
            (0, other.bottom - self.top),
        ]
    }

    /// The tiles that the box reaches into, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let left = tile(self.left);
        let right = tile(self.right - 1);
        let bottom = tile(self.bottom - 1);
        let mut next = Cell::new(left, tile(self.top));
        std::iter::from_fn(move || {
            let cell = next;
            next = if cell.x < right { cell.shifted(1, 0) } else { Cell::new(left, cell.y + 1) };
            (cell.y <= bottom).then_some(cell)
        })
    }
}
