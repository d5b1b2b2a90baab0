//! Spikes, barriers and lava. Each area is smaller than its picture, but two side by side leave no gap that a body
//! fits through.

use super::{INERT, Piece, Touch, touch_box};
use crate::sim::step::Tick;
use crate::sim::{Cause, Cell, Rect};

pub(super) const SPIKES_UP: Piece = Piece { area: Some([2, 10, 14, 16]), touch: spikes, ..INERT };
pub(super) const SPIKES_DOWN: Piece = Piece { area: Some([2, 0, 14, 6]), touch: spikes, ..INERT };
pub(super) const SPIKES_LEFT: Piece = Piece { area: Some([10, 2, 16, 14]), touch: spikes, ..INERT };
pub(super) const SPIKES_RIGHT: Piece = Piece { area: Some([0, 2, 6, 14]), touch: spikes, ..INERT };
pub(super) const BARRIER: Piece = Piece { area: Some([3, 3, 13, 13]), touch: barrier, ..INERT };
pub(super) const LAVA: Piece =
    Piece { area: Some([2, 4, 14, 14]), touch: |_, _| Touch::Kills(Cause::Burnt), ..INERT };

/// Moving the way that they point is safe, so that a jump up through them does not kill.
fn spikes(tick: &mut Tick, cell: Cell) -> Touch {
    let (vx, vy) = tick.state.player.attempted_velocity();
    let leaving = tick.stage.grid.at(cell).spikes().is_some_and(|(x, y)| x * vx + y * vy > 0);
    if leaving { Touch::Nothing } else { kill_unless_shielded(tick, cell, Cause::Spiked) }
}

fn barrier(tick: &mut Tick, cell: Cell) -> Touch {
    kill_unless_shielded(tick, cell, Cause::Zapped)
}

/// The touch of a pink tile.
pub(super) fn kill_unless_shielded(tick: &mut Tick, cell: Cell, cause: Cause) -> Touch {
    let tile = tick.stage.grid.at(cell);
    let area = touch_box(tile, cell, tick.state.player.gravity).unwrap_or(Rect::of(cell));
    if tick.passes_through(tile, area) { Touch::Nothing } else { Touch::Kills(cause) }
}
