//! What a tick of the game sounds like.

use super::{Cue, Sound};
use crate::level::{Cell, Tile};
use crate::sim::fixed::to_f32;
use crate::sim::{Event, Game, Mode, ONE, TideFront, seconds};

/// Speeds in tiles a second, at which a sound is at its fullest.
const RUN: f32 = 12.0;
const JUMP: f32 = 26.0;
const FALL: f32 = 32.0;
/// The air is heard above this speed, which an ordinary jump only just reaches.
const WIND_FROM: f32 = 17.0;
/// In tiles: a little more than the view.
const HEARING_RANGE: f32 = 26.0;
/// The same for a steady sound, which would be tiring from so far.
const HUM_RANGE: f32 = 7.0;
/// A chain's note stops rising after two octaves, where it would turn shrill.
const HIGHEST_STEP: u8 = 14;

/// Hands `cue` the sounds of the tick that `game` has just played. `footstep` is what the figure's foot came down on.
pub fn cues(game: &Game, events: &[Event], footstep: Option<Tile>, mut cue: impl FnMut(Cue)) {
    let player = &game.state.player;
    let (across, down) = (to_f32(player.vx), to_f32(player.vy) * f32::from(player.gravity));
    let fixtures = &game.stage.fixtures;
    let play = |sound, strength| Cue::Play { sound, strength, pan: 0.0 };
    let at = |sound, cell: Cell| {
        let x = cell.x as f32 + 0.5 - to_f32(player.x);
        let y = cell.y as f32 + 1.0 - to_f32(player.y);
        let strength = 1.0 - x.hypot(y) / HEARING_RANGE;
        (strength > 0.0).then_some(Cue::Play { sound, strength, pan: x / HEARING_RANGE })
    };
    for &event in events {
        let heard = match event {
            Event::Jump => Some(play(Sound::Jump, at_least(0.3, across.hypot(down) / JUMP))),
            Event::Land { speed, floor } => {
                let share = to_f32(speed).abs() / FALL;
                cue(play(step(floor), at_least(0.6, share)));
                Some(play(Sound::Land, at_least(0.1, share * share)))
            }
            Event::AirJump => Some(Sound::AirJump.into()),
            Event::WallJump => Some(Sound::WallJump.into()),
            Event::Bump => Some(Sound::Bump.into()),
            Event::Dash => Some(Sound::Dash.into()),
            Event::Death => Some(Sound::Death.into()),
            Event::Respawn => Some(Sound::Respawn.into()),
            Event::Flip => Some(Sound::Flip.into()),
            Event::Exit => Some(Sound::Exit.into()),
            Event::BatWakes => Some(Sound::Bat.into()),
            Event::Phase { danger, chain, .. } => {
                cue(Cue::Raised { sound: Sound::Phase, steps: chain.min(HIGHEST_STEP) });
                Some(passed(danger).into())
            }
            Event::Gem(cell) => at(Sound::Gem, cell),
            Event::Checkpoint(cell) => at(Sound::Checkpoint, cell),
            Event::Spring(cell) => at(Sound::Spring, cell),
            Event::Crystal(cell) => at(Sound::Crystal, cell),
            Event::Shiver(cell) => at(Sound::Shiver, cell),
            Event::Crumble(cell) => at(Sound::Crumble, cell),
            Event::Break(cell) => at(Sound::Break, cell),
            Event::Return(cell) => at(Sound::Return, cell),
            Event::Spark(cell) => at(Sound::Spark, cell),
            Event::Veil(cell) => at(Sound::Veil, cell),
            Event::Key(cell) => at(Sound::Key, cell),
            Event::Door(_) => Some(Sound::Door.into()),
            Event::Reveal(_) => Some(Sound::Reveal.into()),
            Event::Swap => Some(Sound::Swap.into()),
            Event::Sign(cell) => {
                let speaks =
                    fixtures.signs.iter().any(|(place, sign)| *place == cell && sign.speaker.is_some());
                at(if speaks { Sound::Voice } else { Sound::Sign }, cell)
            }
            Event::Beat => {
                cue(Cue::Beat { seconds: seconds(game.rules().beat_time.into()) as f32 });
                let range = HEARING_RANGE as i32 * ONE / 2;
                if fixtures.has_pulse_in(player.body().inset(-range, -range)) {
                    cue(Sound::Pulse.into());
                }
                let turrets = fixtures.turrets.iter().map(|turret| turret.cell);
                let here = player.body().cell();
                let nearest = turrets.min_by_key(|cell| (cell.x - here.x).pow(2) + (cell.y - here.y).pow(2));
                nearest.and_then(|cell| at(Sound::Bolt, cell))
            }
            Event::Slide | Event::Transition { .. } => None,
        };
        heard.into_iter().for_each(&mut cue);
    }
    if let Some(floor) = footstep {
        cue(play(step(floor), at_least(0.4, across.abs() / RUN)));
    }
    for (sound, distance) in [(Sound::Drone, nearest_drone(game)), (Sound::Tide, tide_distance(game))] {
        if let Some(distance) = distance.filter(|&distance| distance < HUM_RANGE && !game.state.finished) {
            cue(Cue::Hold { sound, strength: 1.0 - distance / HUM_RANGE });
        }
    }
    let (sound, strength) = match player.mode {
        Mode::Slide => (Sound::Slide, across.abs() / RUN),
        Mode::WallSlide => (Sound::WallSlide, down / 4.0),
        Mode::Air => (Sound::Wind, (down - WIND_FROM) / (FALL - WIND_FROM)),
        _ => return,
    };
    if strength > 0.0 && !game.state.finished {
        cue(Cue::Hold { sound, strength: strength.min(1.0) });
    }
}

fn nearest_drone(game: &Game) -> Option<f32> {
    let body = game.state.player.body();
    let (x, y) = body.centre();
    let places =
        game.stage.fixtures.drones.iter().map(|drone| drone.rect(game.state.clock, game.rules()).centre());
    places.map(|place| to_f32(place.0 - x).hypot(to_f32(place.1 - y))).reduce(f32::min)
}

/// How far the lava, or the nearest wave, is from the player.
fn tide_distance(game: &Game) -> Option<f32> {
    let front = TideFront::of(game.stage.fixtures.tide?, &game.state, game.rules());
    let (rear, _) = front.span(game.state.player.body());
    Some(to_f32(front.edge_past(rear - HUM_RANGE as i32 * ONE) - rear).abs())
}

/// From `least` up to 1, as `share` goes from 0 to 1.
fn at_least(least: f32, share: f32) -> f32 {
    least + (1.0 - least) * share.min(1.0)
}

fn passed(danger: Tile) -> Sound {
    match danger {
        Tile::Walker | Tile::Bat => Sound::PhaseEnemy,
        _ if danger.spikes().is_some() => Sound::PhaseSpikes,
        _ => Sound::PhaseBarrier,
    }
}

fn step(floor: Tile) -> Sound {
    match floor {
        Tile::Grass => Sound::StepGrass,
        Tile::Metal | Tile::Platform | Tile::BeltLeft | Tile::BeltRight => Sound::StepMetal,
        Tile::ShutterA | Tile::ShutterB | Tile::Turret => Sound::StepMetal,
        Tile::Ice | Tile::Veil => Sound::StepIce,
        Tile::OneWay | Tile::Door => Sound::StepWood,
        _ => Sound::StepStone,
    }
}
