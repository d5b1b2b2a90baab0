//! What a panic leaves behind: the attempt's replay, and a message that says where it is.
//!
//! A release build aborts after the hook, which cannot reach into the screens. So a copy of the attempt is kept here,
//! one frame's inputs ahead of the game: replaying it runs the very tick that crashed.

use std::cell::{Cell, RefCell};

use blinkstep::replay::{Recorder, Replay, Step};
use blinkstep::sim::Input;
use blinkstep::text::printable;

use crate::platform::{self, Date, Storage};

/// Tells recordings apart. A cloned recording can grow differently from its original, so a clone gets a new id.
#[derive(Debug, PartialEq, Eq)]
pub struct RecordingId(u64);

impl Default for RecordingId {
    fn default() -> Self {
        thread_local!(static NEXT: Cell<u64> = const { Cell::new(0) });
        Self(NEXT.replace(NEXT.get() + 1))
    }
}

impl Clone for RecordingId {
    fn clone(&self) -> Self {
        Self::default()
    }
}

struct Copy {
    id: u64,
    replay: Replay,
    /// How many of its steps can no longer change.
    settled: usize,
}

thread_local!(static ATTEMPT: RefCell<Option<Copy>> = const { RefCell::new(None) });

/// Notes what has been recorded, and the inputs that are about to be played. Only what is new is copied.
pub fn note(id: &RecordingId, recorder: &Recorder, coming: &[Input]) {
    ATTEMPT.with_borrow_mut(|attempt| {
        attempt.take_if(|attempt| attempt.id != id.0);
        let Copy { replay, settled, .. } =
            attempt.get_or_insert_with(|| Copy { id: id.0, replay: recorder.replay(), settled: 0 });
        let steps = recorder.steps();
        replay.steps.truncate(*settled);
        replay.steps.extend_from_slice(steps.get(*settled..).unwrap_or_default());
        replay.steps.extend(coming.iter().map(|&input| Step::Hold(1, input)));
        *settled = steps.len().saturating_sub(1);
    });
}

pub fn install(storage: Storage) {
    std::panic::set_hook(Box::new(move |panic| {
        let place = panic.location().map(|place| format!(" at {place}")).unwrap_or_default();
        let (message, replay) =
            report(&storage, &format!("{}{place}", panic.payload_as_str().unwrap_or("a panic")));
        platform::crashed(&message, replay.as_deref());
    }));
}

/// Saves the attempt, and gives the message and the replay's text.
fn report(storage: &Storage, cause: &str) -> (String, Option<String>) {
    let replay = ATTEMPT.with(|attempt| Some(attempt.try_borrow().ok()?.as_ref()?.replay.to_string()));
    let mut message = format!("Blinkstep {} crashed: {}", env!("CARGO_PKG_VERSION"), printable(cause));
    if let Some(replay) = &replay {
        let name = format!("crashes/{}.replay", Date::now());
        let saved = storage
            .write(&name, replay)
            .map(|()| format!("The attempt's replay is {}", storage.place(&name)));
        message += &format!("\n{}", saved.unwrap_or_else(|error| error));
    }
    (message, replay)
}

#[cfg(test)]
mod tests {
    use super::*;
    use blinkstep::level::Level;
    use blinkstep::replay::Playback;
    use blinkstep::sim::{Command, Game};

    #[test]
    fn the_saved_replay_ends_with_the_inputs_that_were_being_played() {
        let home = tempfile::tempdir().unwrap();
        let storage = Storage::at(home.path());
        let mut game = Game::of(Level::parse("E.....\n......\n..P...\n######").unwrap());
        let id = RecordingId::default();
        let mut recorder = Recorder::new(&game);
        for frame in 0..200 {
            let inputs = [Input::from_bits(frame / 3 % 3), Input::from_bits(frame / 7 % 3)];
            if frame % 50 == 9 {
                recorder.apply(&mut game, &Command::Restart, &mut ());
            }
            note(&id, &recorder, &inputs);
            inputs.into_iter().for_each(|input| recorder.tick(&mut game, input, &mut ()));
        }
        let (message, _) = report(&storage, "a test");
        let name = format!("crashes/{}", storage.list("crashes").unwrap()[0]);
        assert!(message.contains("a test") && message.contains(&storage.place(&name)), "{message}");
        let replay = Replay::parse(&storage.read(&name).unwrap().unwrap()).unwrap();
        let mut playback = Playback::new(replay, None, &Default::default()).unwrap();
        playback.finish();
        assert_eq!(playback.game.state, game.state);
    }
}
