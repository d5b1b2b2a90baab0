//! Where a move would lead, found by playing it on a copy of the game.

use glam::{Vec2, vec2};

use super::{JumpArc, position, velocity};
use crate::sim::{Event, Game, Input, Mode, Player, TICK_RATE, seconds};
use crate::solve::measure::{self, Jump, LONGEST};
use crate::tuning::unit::DashStyle;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// With Jump held to the landing.
    Jump,
    /// With Jump held for one tick.
    Tap,
    Dash,
    /// In the air, with the inputs as they are.
    Coast,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Flight {
    /// The player's position now, and after each tick.
    pub points: Vec<Vec2>,
    pub leap: JumpArc,
    pub dies: bool,
}

impl Flight {
    /// The move, begun on the next tick and steered by `held`; with no direction, a jump from the ground goes the way
    /// the player faces. `None` if it cannot be made now.
    pub fn of(game: &Game, which: Move, held: Input) -> Option<Self> {
        let start = game.state.player;
        let mut game = game.clone();
        let facing = Input::toward(if held.x() == 0 && start.grounded { start.facing.into() } else { 0 }, 0);
        let steer = held.without(Input::JUMP | Input::DASH);
        let sprint =
            if game.rules().dash_style == DashStyle::Sprint { held.without(Input::JUMP) } else { steer };
        let (press, rest) = match which {
            Move::Jump => (Input::JUMP, sprint | facing | Input::JUMP),
            Move::Tap => (Input::JUMP, sprint | facing),
            Move::Dash => (Input::DASH, steer),
            Move::Coast => (Input::NONE, held),
        };
        game.state.player.held = start.held.without(press);
        let mut events = Vec::new();
        game.tick(rest | press, &mut events);
        let began = match which {
            Move::Jump | Move::Tap => {
                events.iter().any(|it| matches!(it, Event::Jump | Event::AirJump | Event::WallJump))
            }
            Move::Dash => !start.mode.is_dashing() && game.state.player.mode.is_dashing(),
            Move::Coast => !start.grounded && start.mode != Mode::Dead,
        };
        if !began {
            return None;
        }
        let mut flight =
            Self { points: vec![position(&start)], leap: JumpArc::new(position(&start)), dies: false };
        for _ in 0..LONGEST {
            let player = &game.state.player;
            if which == Move::Dash && !player.mode.is_dashing() && player.mode != Mode::Dead {
                break;
            }
            flight.points.push(position(player));
            flight.leap.reach(position(player), start.gravity);
            flight.dies = player.mode == Mode::Dead;
            if flight.dies || game.state.finished || (player.grounded && !player.mode.is_dashing()) {
                break;
            }
            game.tick(rest, &mut ());
        }
        Some(flight)
    }
}

/// The shapes of a tuning's run and jump.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Curves {
    /// Speed against seconds: from rest to top speed, a moment there, and to a stop.
    pub run: Vec<Vec2>,
    /// Seconds, unless it takes too long to follow.
    pub to_top: Option<f64>,
    pub to_stop: Option<f64>,
    /// Height against distance, at top speed.
    pub jump: Vec<Vec2>,
    pub tap: Vec<Vec2>,
    /// Of the held jump, in tiles, as `measure` gives them: `None` if it never peaks or never lands.
    pub jump_height: Option<f64>,
    pub jump_distance: Option<f64>,
}

impl Curves {
    /// `game` comes from [`measure::Trials::standing`].
    pub fn of(mut game: Game) -> Self {
        const CRUISE: u32 = TICK_RATE / 10;
        let top = game.rules().run_speed;
        let jump_height = measure::peak(game.clone(), Input::JUMP).map(|(height, _)| height);
        let mut speeds = vec![0.0];
        let to_top = note_speeds(&mut game, Input::RIGHT, &mut speeds, |player| player.vx >= top);
        let [jump, tap] = [Input::JUMP, Input::NONE].map(|held| Jump::from(game.clone(), held));
        for _ in 0..CRUISE {
            note_speeds(&mut game, Input::RIGHT, &mut speeds, |_| true);
        }
        let to_stop = note_speeds(&mut game, Input::NONE, &mut speeds, |player| player.vx == 0);
        let points = |jump: &Jump| jump.path.iter().map(|&(x, y)| vec2(x as f32, y as f32)).collect();
        Self {
            run: (0..).zip(speeds).map(|(tick, speed)| vec2(seconds(tick) as f32, speed)).collect(),
            to_top,
            to_stop: to_top.and(to_stop),
            jump: points(&jump),
            tap: points(&tap),
            jump_height,
            jump_distance: to_top.and(jump.landing).map(|(distance, _)| distance),
        }
    }

    /// How far and how high the curve of the held jump goes.
    pub fn reach(&self) -> Vec2 {
        self.jump.iter().copied().fold(Vec2::ZERO, Vec2::max)
    }
}

/// Holds `input` until the player is `done`, adding each tick's speed to `speeds`. Returns the seconds.
fn note_speeds(
    game: &mut Game,
    input: Input,
    speeds: &mut Vec<f32>,
    done: impl Fn(&Player) -> bool,
) -> Option<f64> {
    let ticks = measure::until(game, input, |player| {
        speeds.push(velocity(player).x);
        done(player)
    });
    ticks.map(seconds)
}
