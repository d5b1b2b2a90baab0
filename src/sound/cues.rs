//! What a tick of the game sounds like.

use super::{Cue, Sound};
use crate::level::{Cell, Tile};
use crate::sim::fixed::to_f32;
use crate::sim::{Event, Game, Mode};

/// Speeds in tiles a second, at which a sound is at its fullest.
const RUN: f32 = 12.0;
const JUMP: f32 = 26.0;
const FALL: f32 = 32.0;
/// The air is heard above this speed, which an ordinary jump only just reaches.
const WIND_FROM: f32 = 17.0;
/// In tiles: a little more than the view.
const HEARING_RANGE: f32 = 26.0;
/// A chain's note stops rising after two octaves, where it would turn shrill.
const HIGHEST_STEP: u8 = 14;

/// Hands `cue` the sounds of the tick that `game` has just played. `footstep` is what the figure's foot came down on.
pub fn cues(game: &Game, events: &[Event], footstep: Option<Tile>, mut cue: impl FnMut(Cue)) {
    let player = &game.state.player;
    let (across, down) = (to_f32(player.vx), to_f32(player.vy) * f32::from(player.gravity));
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
            Event::Slide | Event::Transition { .. } => None,
        };
        heard.into_iter().for_each(&mut cue);
    }
    if let Some(floor) = footstep {
        cue(play(step(floor), at_least(0.4, across.abs() / RUN)));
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
        Tile::Ice => Sound::StepIce,
        Tile::OneWay => Sound::StepWood,
        _ => Sound::StepStone,
    }
}
