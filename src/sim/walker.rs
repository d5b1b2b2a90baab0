//! The walker. It moves by the same sweeps and probes as the player.

use super::fixed::{Fx, ONE, Rect, per_tick, tile};
use super::probe::along_slope;
use super::{Enemy, Solids};

impl Enemy {
    pub(super) fn patrol(&mut self, mut solids: Solids) {
        let stage = solids.stage;
        let rules = solids.rules;
        let mut body = self.body();
        if body.top >= stage.grid.height() * ONE {
            return;
        }
        let gravity = stage.zone(body.cell()).gravity();
        if gravity != self.gravity {
            self.gravity = gravity;
            self.fall = -self.fall;
        }
        solids.gravity = gravity.into();
        let stride = if self.fall == 0 { along_slope(per_tick(rules.walker_speed), self.slope) } else { 0 };
        if (self.fall, self.slope) == (0, 0) && solids.is_level_ahead(body, stride, self.facing.into()) {
            self.x += stride * Fx::from(self.facing);
            return;
        }
        if !stage.platforms.is_empty() && solids.is_detailed(body) {
            let carried = solids.carried(body, body.beneath(solids.gravity));
            body = carried.map_or(body, |way| solids.moved(body, way));
            body = solids.pushed_clear(body).unwrap_or(body);
        }
        if stride != 0 {
            body = self.walk_or_turn(&solids, body, stride);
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
