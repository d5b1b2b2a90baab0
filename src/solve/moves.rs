//! The inputs worth trying from a state.

use crate::level::Tile;
use crate::sim::{Game, Input, Mode, ONE, State};
use crate::tuning::unit::{DashAim, DashStyle};

/// Replaces `moves`. Unless `every_move` is set, it leaves out those that seldom matter where the player is.
pub(crate) fn list(state: &State, game: &Game, every_move: bool, moves: &mut Vec<Input>) {
    let player = &state.player;
    let rules = game.rules();
    let solids = state.solids(&game.stage, game.rules());
    let body = player.body();
    let down = i32::from(player.gravity);
    let sides: &[i32] = if game.stage.runner { &[0] } else { &[1, -1, 0] };
    let wall = |side| solids.wall(body, side, ONE * 3 / 2).is_some();
    let jumps = every_move
        || player.held.has(Input::JUMP)
        || player.timers.coyote > 0
        || player.air_jumps_used < rules.air_jumps
        || (player.fall_speed() > 0 && solids.ground(body, 2 * ONE - 1).is_some())
        || (rules.allow_wall_jump && (wall(1) || wall(-1)));

    moves.clear();
    for &x in sides {
        let steer = Input::toward(x, 0);
        let crouch = Input::toward(x, down);
        moves.push(steer);
        moves.extend(jumps.then_some(steer | Input::JUMP));
        let ducks = player.grounded && (x != 0 || game.stage.runner);
        moves.extend((ducks || every_move).then_some(crouch));
        moves.extend((player.floor == Tile::OneWay && x == 0).then_some(crouch | Input::JUMP));
        if rules.allow_climb && x != 0 && (player.mode == Mode::Climb || wall(x)) {
            moves.extend([-down, 0].map(|y| Input::toward(x, y) | Input::GRAB));
            moves.extend(every_move.then_some(crouch | Input::GRAB));
        }
    }
    if rules.dash_style == DashStyle::Sprint {
        let plain = if rules.allow_dash { moves.len() } else { 0 };
        (0..plain).for_each(|index| moves.push(moves[index] | Input::DASH));
    } else if player.has_dash(rules)
        && player.timers.cooldown <= rules.dash_buffer
        && !player.held.has(Input::DASH)
    {
        let aims: &[i32] = if rules.dash_aim == DashAim::EightWay { &[0, -1, 1] } else { &[0] };
        for (&x, &y) in sides.iter().flat_map(|x| aims.iter().map(move |y| (x, y))) {
            let into_floor = y == down
                && player.grounded
                && !matches!(player.floor, Tile::Breakable | Tile::Veil | Tile::ShutterA | Tile::ShutterB);
            let possible = if game.stage.runner { y >= 0 } else { (x, y) != (0, 0) };
            moves.extend(
                (possible && (every_move || !into_floor)).then_some(Input::toward(x, y) | Input::DASH),
            );
        }
    }
}
