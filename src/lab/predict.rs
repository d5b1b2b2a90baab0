//! Where a move would lead, found by playing it on a copy of the game.

use glam::{Vec2, vec2};

use super::{JumpArc, position, velocity};
use crate::sim::{Event, Game, Input, Mode, TICK_RATE, seconds};
use crate::tuning::unit::DashStyle;

/// No move is followed for longer.
const LONGEST: u32 = 4 * TICK_RATE;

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
}

impl Curves {
    /// `game` stands at the start of a long flat floor.
    pub fn of(mut game: Game) -> Self {
        const CRUISE: u32 = TICK_RATE / 10;
        let top = game.rules().run_speed;
        let mut run = vec![Vec2::ZERO];
        let mut until = |game: &mut Game, input, done: &dyn Fn(&Game, u32) -> bool| {
            let ticks = (1..=LONGEST / 2).find(|&ticks| {
                game.tick(input, &mut ());
                run.push(vec2(seconds(run.len() as u32) as f32, velocity(&game.state.player).x));
                done(game, ticks)
            });
            ticks.map(seconds)
        };
        let to_top = until(&mut game, Input::RIGHT, &|game, _| game.state.player.vx >= top);
        until(&mut game, Input::RIGHT, &|_, ticks| ticks == CRUISE);
        let [jump, tap] = [Move::Jump, Move::Tap].map(|which| {
            let points = Flight::of(&game, which, Input::RIGHT).map_or(Vec::new(), |flight| flight.points);
            points.iter().map(|point| (*point - points[0]) * vec2(1.0, -1.0)).collect()
        });
        let to_stop = until(&mut game, Input::NONE, &|game, _| game.state.player.vx == 0);
        Self { run, to_top, to_stop, jump, tap }
    }

    /// How far and how high the held jump goes.
    pub fn reach(&self) -> Vec2 {
        self.jump.iter().copied().fold(Vec2::ZERO, Vec2::max)
    }
}
