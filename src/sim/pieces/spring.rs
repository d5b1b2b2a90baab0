//! Springs, which launch the player and give the dash back.

use super::{INERT, Piece, Touch};
use crate::sim::step::Tick;
use crate::sim::{Cause, Cell, Event, Mode};

pub(super) const SPRING: Piece = Piece {
    area: Some([1, 9, 15, 16]),
    follows_gravity: true,
    touch: |_, _| Touch::Launches(launch),
    ..INERT
};

/// Launches against gravity, unless the body is already leaving about as fast.
fn launch(tick: &mut Tick, cell: Cell) -> bool {
    let speed = tick.rules.spring_speed;
    let player = tick.state.player;
    if player.fall_speed() < -speed / 2 && !player.mode.is_dashing() && !player.can_cut {
        return false;
    }
    if tick.has_headroom() {
        tick.transition(Cause::Sprung);
    } else if player.mode == Mode::Slide {
        tick.transition(Cause::SlideEnded);
    }
    let top = if tick.stage.runner { tick.pace() } else { tick.rules.run_speed };
    let player = &mut tick.state.player;
    player.lift_off();
    player.end_jump();
    player.refill();
    player.set_fall_speed(-speed);
    player.vx = player.vx.clamp(-top, top);
    player.timers.cooldown = 0;
    player.fatigue = 0;
    tick.events.emit(Event::Spring(cell));
    true
}
