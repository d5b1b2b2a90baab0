//! Collision: a box swept against tiles and platforms, one axis at a time.
//!
//! A sweep stops flush with the first thing in its way and ignores what the box already overlaps. Everything that
//! moves a body goes through a sweep, which is why no speed tunnels and no body ends up inside a solid. A box is
//! at most one tile wide and two tall, and a sweep at most two tiles long.

use super::fixed::{Fx, ONE, Rect, tile};
use super::stage::flag;
use super::{Props, Rules, Stage, pieces};
use crate::level::{Cell, Tile};

/// What is solid at one moment.
#[derive(Clone, Copy)]
pub struct Solids<'a> {
    pub stage: &'a Stage,
    pub rules: &'a Rules,
    pub props: &'a Props,
    pub clock: u32,
    /// 1 or -1: one-way platforms hold against it.
    pub gravity: i32,
    /// Veils let the body through.
    pub dashing: bool,
}

/// How far `edge` can go by `distance` through lines of tiles, or `None` on meeting one that needs a closer look.
/// `flags` gives the flags met in a column or row.
fn sweep_plain(edge: Fx, distance: Fx, closer: u8, flags: impl Fn(i32) -> u8) -> Option<Fx> {
    let forward = distance > 0;
    let step = if forward { 1 } else { -1 };
    let last = tile(edge + distance);
    // A short move crosses at most one line, and looking at its own line again is cheaper than a branch.
    let mut line = if distance.abs() <= ONE { last } else { tile(edge) + step };
    loop {
        let met = flags(line);
        if met & closer != 0 {
            return None;
        }
        let blocked = met & flag::FIXED != 0;
        if (line == last) | blocked {
            let flush = line * ONE + if forward { -1 } else { ONE } - edge;
            return Some(std::hint::select_unpredictable(blocked, flush, distance));
        }
        line += step;
    }
}

impl Solids<'_> {
    pub(super) fn is_detailed(&self, body: Rect) -> bool {
        self.stage.flags(body.cell()) & flag::DETAILED != 0
    }

    /// How much of `dx` the box can move.
    pub fn sweep_x(&self, body: Rect, dx: Fx) -> Fx {
        let rows = [tile(body.top), body.cell().y, tile(body.bottom - 1)];
        let flags = |x| rows.iter().fold(0, |met, &y| met | self.stage.flags(Cell::new(x, y)));
        let edge = if dx > 0 { body.right - 1 } else { body.left };
        let plain = if self.is_detailed(body) { None } else { sweep_plain(edge, dx, flag::SHAPED, flags) };
        plain.unwrap_or_else(|| self.sweep_closely(body, dx, 0))
    }

    /// How much of `dy` the box can move.
    pub fn sweep_y(&self, body: Rect, dy: Fx) -> Fx {
        let columns = [tile(body.left), tile(body.right - 1)];
        let flags = |y| columns.iter().fold(0, |met, &x| met | self.stage.flags(Cell::new(x, y)));
        let edge = if dy > 0 { body.bottom - 1 } else { body.top };
        let closer = flag::SHAPED | flag::ONE_WAY;
        let plain = if self.is_detailed(body) { None } else { sweep_plain(edge, dy, closer, flags) };
        plain.unwrap_or_else(|| self.sweep_closely(body, 0, dy))
    }

    /// A sweep along whichever of `dx` and `dy` is not 0, against everything.
    fn sweep_closely(&self, body: Rect, dx: Fx, dy: Fx) -> Fx {
        let mut distance = (dx + dy).abs();
        self.each_obstacle(body, dx, dy, |obstacle| {
            let gap = match (dx.signum(), dy.signum()) {
                (1, _) => obstacle.left - body.right,
                (-1, _) => body.left - obstacle.right,
                (_, 1) => obstacle.top - body.bottom,
                _ => body.top - obstacle.bottom,
            };
            if gap >= 0 {
                distance = distance.min(gap);
            }
        });
        distance * (dx + dy).signum()
    }

    /// Visits what lies in the path of a move along one axis, each thing as the box that the move would meet.
    fn each_obstacle(&self, body: Rect, dx: Fx, dy: Fx, mut visit: impl FnMut(Rect)) {
        let front = if dx != 0 { body.beside(dx) } else { body.beneath(dy) };
        let path = front.union(front.shifted(dx - dx.signum(), dy - dy.signum()));
        let one_way = if dy * self.gravity > 0 { flag::ONE_WAY } else { 0 };
        for cell in path.cells() {
            let flags = self.stage.flags_anywhere(cell);
            if flags & (flag::FIXED | one_way) != 0 {
                visit(Rect::of(cell));
            } else if flags & flag::SHAPED != 0 && self.is_solid_now(cell) {
                visit(self.shape(cell, body, dx != 0));
            }
        }
        self.platforms(body, path).for_each(visit);
    }

    /// The solid part of a tile as a box. Of a slope, that is the part that `body` would meet going sideways, or
    /// else going up or down.
    fn shape(&self, cell: Cell, body: Rect, sideways: bool) -> Rect {
        let square = Rect::of(cell);
        let tile = self.stage.grid.at(cell);
        let is_floor = tile.slope() != 0;
        let depth = if is_floor { body.bottom - square.top } else { square.bottom - body.top }.min(ONE);
        let clearance = match (tile.slope() + tile.ceiling_slope(), sideways) {
            (1, true) => return Rect { left: square.right - depth, ..square },
            (-1, true) => return Rect { right: square.left + depth, ..square },
            (1, false) => (square.right - body.right).max(0),
            (-1, false) => (body.left - square.left).max(0),
            _ => return square,
        };
        if is_floor {
            Rect { top: square.top + clearance, ..square }
        } else {
            Rect { bottom: square.bottom - clearance, ..square }
        }
    }

    /// The platforms that are now in `area`, which is near `body`.
    pub(super) fn platforms(&self, body: Rect, area: Rect) -> impl Iterator<Item = Rect> {
        let near =
            self.stage.platforms_by(body.cell()).filter(move |platform| platform.bounds.overlaps(area));
        near.map(|platform| platform.rect(self.clock, self.rules)).filter(move |rect| rect.overlaps(area))
    }

    /// Whether the box is inside the map and clear of everything solid.
    pub fn is_free(&self, body: Rect) -> bool {
        let is_solid = |cell| {
            let flags = self.stage.flags_anywhere(cell);
            let shaped = flags & flag::SHAPED != 0 && self.is_solid_now(cell);
            flags & flag::FIXED != 0 || (shaped && self.shape(cell, body, false).overlaps(body))
        };
        !body.cells().any(is_solid) && self.platforms(body, body).next().is_none()
    }

    /// Whether the box can make the whole of a move along one axis.
    pub(super) fn can_move(&self, body: Rect, dx: Fx, dy: Fx) -> bool {
        self.sweep_closely(body, dx, dy) == dx + dy
    }

    /// The smallest shift across a blocked move, up to `limit`, that lets the box go on. `body` is flush with what
    /// blocks it, and `dx` or `dy` is the sign of the move.
    pub(super) fn way_round(
        &self,
        body: Rect,
        (dx, dy): (Fx, Fx),
        limit: Fx,
        allowed: impl Fn(Fx) -> bool,
    ) -> Option<(Fx, Fx)> {
        let mut best: Option<(Fx, Fx)> = None;
        self.each_obstacle(body, dx, dy, |obstacle| {
            let ways = body.ways_clear(obstacle);
            for &(x, y) in if dx == 0 { &ways[..2] } else { &ways[2..] } {
                let size = (x + y).abs();
                if size <= best.map_or(limit, |(x, y)| (x + y).abs())
                    && allowed(x + y)
                    && self.can_move(body, x, y)
                    && self.can_move(body.shifted(x, y), dx, dy)
                {
                    best = Some((x, y));
                }
            }
        });
        best
    }

    /// Whether a tile that can be solid is so at this moment.
    pub(super) fn is_solid_now(&self, cell: Cell) -> bool {
        (pieces::of(self.stage.grid.at(cell)).is_solid)(self, cell)
    }

    /// Whether a tile can be stood on now.
    pub(super) fn is_footing(&self, cell: Cell, tile: Tile) -> bool {
        tile.is_fixed() || tile.is_one_way() || (tile.is_solid() && self.is_solid_now(cell))
    }
}
