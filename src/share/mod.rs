//! Share codes: a level, its tuning and a run to race, as one word that fits in a link.
//!
//! The contents are a stamp of the rules, the level's text, a zero byte, and the run. `encoding` packs them.

mod encoding;
#[cfg(test)]
mod tests;

pub use encoding::{decode, encode, is_code};

use crate::level::Level;
use crate::random::mix;
use crate::replay::{Playback, Replay, Step};
use crate::sim::{Command, Game, Input, PHYSICS_VERSION};
use crate::tuning::{Id, Tuning};
use encoding::DAMAGED;

pub const OTHER_RULES: &str = "This level was shared from another version, and may play differently";

/// No input has this bit.
const RESTART: u8 = 0x80;

/// What a code holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Shared {
    /// Its own keys give the author's tuning.
    pub level: Level,
    /// The author's inputs, from the start to the exit.
    pub run: Option<Replay>,
    /// It was made with other physics or defaults, and so may not play as it did.
    pub other_rules: bool,
}

/// The code for a game's level as it is tuned. A run must reach the exit, with no commands but restarts.
pub fn pack(game: &Game, run: Option<&Replay>) -> Result<String, String> {
    let mut level = game.level.portable().into_owned();
    if level.tuning() != *game.tuning() {
        level.settings = game.tuning().changes_from(&level.preset_values().tuning());
    }
    let mut contents = [&stamp(&level, game.tuning())[..], level.to_string().as_bytes(), &[0]].concat();
    for step in run.iter().flat_map(|run| &run.steps) {
        match *step {
            Step::Hold(ticks, input) => {
                let lengths = (0..ticks).step_by(255).map(|done| (ticks - done).min(255) as u8);
                contents.extend(lengths.flat_map(|length| [input.bits(), length]));
            }
            Step::Command(Command::Restart) => contents.extend([RESTART, 0]),
            Step::Command(_) => return Err(format!("a shared run cannot hold `{step}`; record a plain one")),
        }
    }
    if run.is_some_and(|run| finishing_tick(game, run).is_none()) {
        return Err("the run does not reach the exit of this level with this tuning".into());
    }
    encode(&contents)
}

/// Reads a code, or a link that ends in one. The error is ready to show.
pub fn unpack(code: &str) -> Result<Shared, String> {
    let contents = decode(code)?;
    let (made_with, rest) = contents.split_first_chunk().ok_or(DAMAGED)?;
    let (source, run) = rest.split_at(rest.iter().position(|&byte| byte == 0).ok_or(DAMAGED)?);
    let level = Level::parse_portable(str::from_utf8(source).map_err(|_| DAMAGED)?).map_err(|problems| {
        format!("the level in this share code cannot be played: {}", problems[0].message)
    })?;
    let other_rules = *made_with != stamp(&level, &level.tuning());
    Ok(Shared { level, run: read_run(&run[1..])?, other_rules })
}

/// When `run`, played from the start of `game`, reaches the exit.
pub fn finishing_tick(game: &Game, run: &Replay) -> Option<u32> {
    let mut playback = Playback::on(game.restarted(), run.clone());
    playback.finish();
    playback.game.state.finished.then_some(playback.game.state.tick)
}

fn read_run(bytes: &[u8]) -> Result<Option<Replay>, String> {
    let mut steps = Vec::new();
    let mut total = 0;
    for &[bits, ticks] in bytes.as_chunks().0 {
        let input = Input::from_bits(bits);
        let ticks = u32::from(ticks);
        total += ticks.max(1);
        if total > Replay::MAX_TICKS {
            return Err("the run in this share code is over the limit of 4 hours".into());
        }
        match steps.last_mut() {
            _ if bits == RESTART => steps.push(Step::Command(Command::Restart)),
            _ if ticks == 0 => return Err(DAMAGED.into()),
            Some(Step::Hold(sum, held)) if *held == input => *sum += ticks,
            _ => steps.push(Step::Hold(ticks, input)),
        }
    }
    Ok((!steps.is_empty()).then_some(Replay { steps, recording: None }))
}

/// A code leaves out the defaults, and holds this digest of all that decides play in their place.
/// The "Pieces" parameters count only if the level has something that reads them. Codes from before there were any
/// then keep their digests.
fn stamp(level: &Level, tuning: &Tuning) -> [u8; 2] {
    let has_pieces = level.tide.is_some() || level.grid.cells(|tile| !tile.is_original()).next().is_some();
    let decides_play = |id: Id| !id.is_cosmetic() && (has_pieces || id.group != "Pieces");
    let values = tuning.settings().filter(|it| decides_play(it.id())).map(|it| it.value().to_bits());
    (values.fold(PHYSICS_VERSION.into(), |digest, value| mix(digest ^ value)) as u16).to_le_bytes()
}
