//! Proof that part of a room cannot be reached.

use crate::level::{Cell, Flood, Tile};
use crate::sim::{Game, ONE, Rect, Rules, TICK_RATE};
use crate::tuning::unit::DashStyle;

/// A body that loses its footing stands up within two ticks. These tiles beside a slot, and above and below it, are
/// more than it can cross in that time.
const CLEARANCE: (i32, i32) = (3, 2);

/// Every tile that a body can get into, and perhaps more. `is_barred` names further tiles to treat as walls.
pub fn flood(game: &Game, is_barred: impl Fn(Tile) -> bool) -> Flood<'_> {
    let rules = game.rules();
    let breaks = rules.allow_dash && rules.dash_style == DashStyle::Burst;
    let is_wall = |tile: Tile| tile.is_fixed() || (tile == Tile::Breakable && !breaks) || is_barred(tile);
    let is_slow = is_slow(rules);
    Flood::new(&game.stage.grid, is_wall, |cell, side| !(is_slow && is_slot_in_mid_air(game, cell, side)))
}

/// Whether nothing moves the body by more than half a tile in a tick.
fn is_slow(rules: &Rules) -> bool {
    let own = [
        rules.run_speed,
        rules.dash_speed,
        rules.slide_speed,
        rules.crawl_speed,
        rules.wall_jump_push,
        rules.runner_top_speed,
        rules.max_fall,
        rules.fast_fall,
        rules.jump_speed,
        rules.wall_jump_speed,
        rules.spring_speed,
    ];
    let added = rules.conveyor_speed + rules.wind_speed + rules.platform_speed;
    own.into_iter().all(|speed| speed + added <= TICK_RATE as i32 * ONE / 2)
}

/// Only a crouched body fits a gap one tile high. Nobody can crouch in mid-air, so with nothing on that `side` to stand
/// on or to be squeezed by, the gap is a wall.
fn is_slot_in_mid_air(game: &Game, cell: Cell, side: i32) -> bool {
    let grid = &game.stage.grid;
    if !grid.at(cell.shifted(0, -1)).is_fixed() || !grid.at(cell.shifted(0, 1)).is_fixed() {
        return false;
    }
    let (across, up) = CLEARANCE;
    let approach = Rect::tiles(cell.shifted(if side < 0 { -across } else { 1 }, -up), across, 2 * up + 1);
    let is_empty = |cell: Cell| {
        grid.contains(cell.x, cell.y) && (grid.at(cell).air().is_some() || grid.at(cell).is_hazard())
    };
    approach.cells().all(is_empty) && game.stage.platforms_in(approach.inset(-ONE, -ONE)).next().is_none()
}
