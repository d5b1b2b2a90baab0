//! The walker. It moves by the same sweeps and probes as the player.

use std::hash::{Hash, Hasher};

use super::fixed::{Fx, ONE, Rect, per_tick, tile};
use super::probe::along_slope;
use super::stage::flag;
use super::{Cell, Enemy, Solids};

/// A walker's edges and middle cross from tile to tile only as its x crosses a multiple of this, also on a slope. So
/// what the probes find stays the same between two such multiples.
const SECTION: Fx = ONE / 8;

/// The walker's last step was over open ground. It only saves work, so no hash sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct ClearWay(bool);

impl Hash for ClearWay {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Enemy {
    pub(super) fn patrol(&mut self, mut solids: Solids) {
        let body = self.body();
        if body.top >= solids.stage.grid.height() * ONE {
            return;
        }
        self.obey_gravity(&mut solids);
        self.clear_way = ClearWay(self.take_plain_step(&solids));
        if !self.clear_way.0 {
            self.move_by_probes(&solids);
        }
    }

    fn obey_gravity(&mut self, solids: &mut Solids) {
        let gravity = solids.stage.zone(self.body().cell()).gravity();
        if gravity != self.gravity {
            self.gravity = gravity;
            self.fall = -self.fall;
            self.clear_way = ClearWay(false);
        }
        solids.gravity = gravity.into();
    }

    fn stride(&self, solids: &Solids) -> Fx {
        if self.fall == 0 { along_slope(per_tick(solids.rules.walker_speed), self.slope) } else { 0 }
    }

    /// Does what [`Self::move_by_probes`] would, far more cheaply, where there is only open ground to follow.
    fn take_plain_step(&mut self, solids: &Solids) -> bool {
        let step = self.stride(solids) * Fx::from(self.facing);
        // The margin is for probes that look just past an edge.
        let section = |x: Fx| x & !(SECTION - 1);
        if self.clear_way.0 && section(self.x + step.min(0) - 2) == section(self.x + step.max(0) + 2) {
            self.x += step;
            self.y -= step * Fx::from(self.slope);
            return true;
        }
        self.look_and_step(solids)
    }

    fn look_and_step(&mut self, solids: &Solids) -> bool {
        let body = self.body();
        let side = Fx::from(self.facing);
        let stride = self.stride(solids);
        if self.fall != 0 || solids.has_track_against(body) {
            return false;
        }
        if self.slope == 0 && solids.is_level_ahead(body, stride, side) {
            self.x += stride * side;
            return true;
        }
        let Some((drop, slope)) = solids.follow_ground(body, stride, side) else { return false };
        self.x += stride * side;
        self.y += drop;
        self.slope = slope;
        true
    }

    fn move_by_probes(&mut self, solids: &Solids) {
        let stage = solids.stage;
        let rules = solids.rules;
        let stride = self.stride(solids);
        let mut body = self.body();
        if !stage.platforms.is_empty() && solids.is_detailed(body) {
            let carried = solids.carried(body, body.beneath(solids.gravity));
            body = carried.map_or(body, |way| solids.moved(body, way));
            body = solids.pushed_clear(body).unwrap_or(body);
        }
        if stride != 0 {
            body = self.walk_or_turn(solids, body, stride);
        }
        // At most a tile a tick, which is as far as a sweep is made for.
        self.fall = (self.fall + rules.gravity).min(rules.max_fall);
        let drop = per_tick(self.fall).clamp(-ONE, ONE);
        let ground = (drop >= 0).then(|| solids.ground(body, drop + stride)).flatten();
        body = match ground {
            Some(gap) => body.shifted(0, gap * solids.gravity),
            None => solids.moved(body, (0, drop * solids.gravity)),
        };
        (self.fall, self.slope) =
            if ground.is_some() { (0, solids.slope_under(body)) } else { (self.fall, 0) };
        (self.x, self.y) = body.centre();
    }

    fn walk_or_turn(&mut self, solids: &Solids, body: Rect, stride: Fx) -> Rect {
        let side = Fx::from(self.facing);
        let moved = solids.walk(body, stride * side);
        let ahead = solids.stage.grid.get(tile(moved.beside(side).left), moved.cell().y);
        if moved.left == body.left || ahead.is_hazard() || solids.is_at_ledge(moved, side) {
            self.facing = -self.facing;
            return body;
        }
        moved
    }
}

/// Quick answers for a walker's box. Each gives up wherever the probes might say anything else.
impl Solids<'_> {
    fn has_track_against(&self, body: Rect) -> bool {
        let near = body.inset(-ONE, -ONE / 4);
        !self.stage.platforms.is_empty()
            && self.is_detailed(body)
            && self.stage.platforms_by(body.cell()).any(|platform| platform.bounds.overlaps(near))
    }

    /// There is firm, level floor under both edges after a `stride`, and nothing ahead.
    fn is_level_ahead(&self, body: Rect, stride: Fx, side: i32) -> bool {
        let moved = body.shifted(stride * side, 0);
        let centre = body.cell();
        let ahead = Cell::new(tile(moved.beside(side).left), centre.y);
        let holds = |x| {
            self.stage.flags(Cell::new(tile(x), centre.y + self.gravity)) & (flag::FIXED | flag::ONE_WAY) != 0
        };
        (if self.gravity > 0 { body.bottom } else { body.top }) & (ONE - 1) == 0
            && holds(moved.left)
            && holds(moved.right - 1)
            && self.stage.flags(ahead) & (flag::FIXED | flag::SHAPED) == 0
            && !self.stage.grid.at(ahead).is_hazard()
    }

    /// How far down the screen a short `stride` over slopes and fixed ground takes the box, and the slope under it then.
    fn follow_ground(&self, body: Rect, stride: Fx, side: i32) -> Option<(Fx, i8)> {
        if !(1..=SECTION).contains(&stride) {
            return None;
        }
        let moved = body.shifted(stride * side, 0);
        let feet = if self.gravity > 0 { body.bottom } else { -body.top };
        let left = self.floor_in_column(tile(moved.left), feet, stride)?;
        let right = self.floor_in_column(tile(moved.right - 1), feet, stride)?;
        let [under_left, under_right] = [left, right].map(|floor| floor.under(moved.left, moved.right));
        let drop = under_left.min(under_right) - feet;
        let (front, toe) = if side > 0 { (right, moved.right - 1) } else { (left, moved.left) };
        let at_ledge = front.under(toe, toe + 1) - feet - drop.min(0) > Enemy::SIZE + ONE / 8;
        // The probes look for a hazard before the box drops, and the next steps in this section do so after.
        let column = tile(moved.beside(side).left);
        let meets_hazard = |drop: Fx| {
            self.stage.grid.get(column, moved.shifted(0, drop * self.gravity).cell().y).is_hazard()
        };
        if drop.abs() > stride || at_ledge || meets_hazard(drop.min(0)) || meets_hazard(drop) {
            return None;
        }
        let drop = drop * self.gravity;
        Some((drop, self.slope_under(moved.shifted(0, drop))))
    }

    /// The first tile that is in the way, from just over the head of a walker with its `feet` here to a tile under them.
    fn floor_in_column(&self, column: i32, feet: Fx, stride: Fx) -> Option<Floor> {
        for level in tile(feet - Enemy::SIZE - stride)..=tile(feet) + 1 {
            let cell = Cell::new(column, if self.gravity > 0 { level } else { -1 - level });
            let flags = self.stage.flags(cell);
            let floor = Floor { left: column * ONE, top: level * ONE, rise: 0 };
            if flags & flag::FIXED != 0 {
                return Some(floor);
            } else if flags & (flag::SHAPED | flag::ONE_WAY) != 0 {
                let rise = self.stage.grid.at(cell).rise(self.gravity);
                return (rise != 0).then_some(Floor { rise, ..floor });
            }
        }
        None
    }
}

/// A tile of ground. Heights are measured the way that gravity pulls.
#[derive(Clone, Copy)]
struct Floor {
    left: Fx,
    top: Fx,
    /// As [`Tile::rise`](crate::level::Tile::rise) gives it.
    rise: i8,
}

impl Floor {
    /// The height at which it holds a box with these edges.
    fn under(self, left: Fx, right: Fx) -> Fx {
        self.top
            + match self.rise {
                0 => 0,
                1 => (self.left + ONE - right).max(0),
                _ => (left - self.left).max(0),
            }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::{Grid, Level, Tile};
    use crate::random::Random;
    use crate::sim::Game;

    /// Rolling ground with litter on it, either way up.
    fn hills(random: &mut Random) -> Level {
        let flipped = random.below(2) == 0;
        let mut grid = Grid::new(24, 12).unwrap();
        let (air, slopes) = match flipped {
            true => (Tile::Flip, [Tile::CeilingRight, Tile::CeilingLeft]),
            false => (Tile::Air, [Tile::SlopeRight, Tile::SlopeLeft]),
        };
        let mut ground = 8;
        for x in 0..24 {
            let step = [-1, 0, 1][random.below(3)];
            let slope_row = ground + step.min(0);
            for y in 0..12 {
                let tile = match y {
                    _ if random.below(25) == 0 => Tile::ALL[random.below(Tile::ALL.len())],
                    _ if y == slope_row && step != 0 => slopes[usize::from(step > 0)],
                    _ if y >= slope_row => Tile::Stone,
                    _ if random.below(20) == 0 => Tile::Walker,
                    _ => air,
                };
                grid.set(x, if flipped { 11 - y } else { y }, tile);
            }
            ground = (ground + step).clamp(3, 11);
        }
        let mut level = Level { grid, ..Level::default() };
        level.set_key("walker_speed", ["3", "7.5", "0.9", "15", "20"][random.below(5)]).unwrap();
        level
    }

    #[test]
    fn a_plain_step_ends_where_the_probes_do() {
        let mut random = Random::new(1);
        let mut steps_on_slopes = 0;
        for _ in 0..150 {
            let game = Game::of(hills(&mut random));
            for mut walker in game.state.enemies.iter().copied().filter(|enemy| enemy.kind() == Tile::Walker)
            {
                for _ in 0..600 {
                    let mut solids = game.solids();
                    walker.obey_gravity(&mut solids);
                    let mut quick = walker;
                    let is_plain = quick.take_plain_step(&solids);
                    walker.move_by_probes(&solids);
                    walker.clear_way = ClearWay(is_plain);
                    quick.clear_way = walker.clear_way;
                    assert!(!is_plain || quick == walker, "{quick:?}\n{walker:?}\n{}", game.level);
                    steps_on_slopes += u32::from(is_plain && quick.slope != 0);
                    if walker.body().top >= 12 * ONE {
                        break;
                    }
                }
            }
        }
        assert!(steps_on_slopes > 100_000, "{steps_on_slopes}");
    }
}
