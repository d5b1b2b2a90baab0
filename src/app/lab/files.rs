//! What the lab reads from outside and writes to it: presets, and the files that it follows.

use std::path::{Path, PathBuf};

use blinkstep::level::Level;
use blinkstep::replay::{Playback, Replay};
use blinkstep::tuning::Preset;

use super::deck::{Deck, Mode};
use super::panel::Tab;
use super::slot::{Origin, Slot};
use super::{Dialog, Lab};
use crate::app::play::Reloader;
use crate::app::{Context, Next};
use crate::platform::Arrival;
use crate::ui::Tone;

/// Seconds between looks at the presets' files.
const INTERVAL: f64 = 0.1;

/// What the command line named.
#[derive(Clone, Default)]
pub struct Files {
    pub level: Option<Reloader>,
    pub replay: Option<Reloader<Playback>>,
}

impl Files {
    /// A built-in preset's name, or a tuning file.
    pub(super) fn preset(&self) -> Option<&PathBuf> {
        self.level.as_ref().map_or(self.replay.as_ref().map(|it| &it.preset), |it| Some(&it.preset))?.as_ref()
    }

    /// The preset that the game started from.
    pub(super) fn slot(&self, cx: &Context, level: &Level) -> Slot {
        let named = self.preset().and_then(|path| {
            let built_in =
                Preset::names().into_iter().find(|name| path.as_os_str().eq_ignore_ascii_case(name));
            Slot::load(built_in.map_or_else(|| Origin::File(path.clone()), Origin::BuiltIn), &cx.storage).ok()
        });
        named.unwrap_or_else(|| Slot::of(level))
    }
}

/// What to do with a dropped file, if it is a replay that holds its own level.
pub fn open_replay(cx: &mut Context, arrival: &Arrival) -> Option<Next> {
    let Arrival::File { name, text: Ok(text) } = arrival else { return None };
    let replay = name.to_ascii_lowercase().ends_with(Replay::EXTENSION).then(|| Replay::parse(text))?;
    let playback = replay.map_err(|problems| problems[0].render(name)).and_then(|replay| {
        Playback::new(replay, None, &Default::default()).ok_or(format!("{name}: these inputs hold no level"))
    });
    Some(match playback {
        Ok(playback) => Next::push(Lab::watching(cx, playback, Files::default())),
        Err(error) => {
            cx.report(Err(first_line(&error)));
            Next::Stay
        }
    })
}

impl Lab {
    pub(super) fn errors(&self) -> impl Iterator<Item = &str> {
        let [first, second] = self.desk.slots.each_ref().map(|slot| slot.errors.as_deref());
        let level = self.files.level.as_ref().and_then(|it| it.errors.as_deref());
        let replay = self.files.replay.as_ref().and_then(|it| it.errors.as_deref());
        // Several of them may be following one file.
        level.or(replay).or(first).or(second).into_iter()
    }

    pub(super) fn follow_files(&mut self, cx: &mut Context) {
        if let Some(game) = self.files.level.as_mut().and_then(|it| it.poll(cx)) {
            let deck = self.room.as_mut().unwrap_or(&mut self.deck);
            if game.level != deck.game().level {
                let own = |level: &Level| Slot::of(level).base.with(&level.settings);
                let changes = own(&game.level).changes_from(&own(&deck.game().level));
                deck.reload(cx, &game);
                changes.into_iter().for_each(|setting| self.desk.set(setting));
                self.states = Default::default();
            }
        }
        if let Some(playback) = self.files.replay.as_mut().and_then(|it| it.poll(cx)) {
            // Someone typing inputs wants to see where they now lead, so a view of the end stays at the end.
            let old = &self.deck;
            let tick =
                if old.mode == Mode::Watching && old.tick() == old.end() { u32::MAX } else { old.tick() };
            let (paused, clock) = (old.paused, old.session.clock);
            self.deck = Deck { paused, ..Deck::watching(cx, playback) };
            self.deck.session.clock = clock;
            self.deck.seek(cx, tick);
            self.room = None;
        }
        if cx.time >= self.next_look {
            self.next_look = cx.time + INTERVAL;
            for slot in &mut self.desk.slots {
                if slot.follow(&cx.storage) {
                    cx.notices.push(Tone::Plain, format!("Reloaded {}", slot.origin.name()));
                    cx.wake();
                }
            }
        }
    }

    /// Takes the tunings among this frame's drops and pastes.
    pub(super) fn import(&mut self, cx: &mut Context) {
        for arrival in std::mem::take(&mut cx.arrivals) {
            match arrival {
                Arrival::File { name, text } if name.to_ascii_lowercase().ends_with(Preset::EXTENSION) => {
                    let origin =
                        Origin::Imported(Path::new(&name).with_extension("").to_string_lossy().into());
                    self.load_preset(cx, text.and_then(|text| Slot::parse(origin, text, &name)));
                }
                Arrival::Paste(text) if Preset::parse(&text).is_ok_and(|preset| !preset.0.is_empty()) => {
                    self.load_preset(cx, Slot::parse(Origin::Imported("pasted".into()), text, "the paste"));
                }
                other => cx.arrivals.push(other),
            }
        }
    }

    /// Puts it in the slot that is playing, or says what is wrong with it.
    pub(super) fn load_preset(&mut self, cx: &mut Context, slot: Result<Slot, String>) {
        match slot {
            Ok(slot) => self.desk.put(self.desk.playing, slot),
            Err(error) => cx.report(Err(first_line(&error))),
        }
    }

    /// Saves under a typed name, or with none to the preset's own file. It asks for what it lacks.
    pub(super) fn save_preset(&mut self, cx: &mut Context, typed: Option<&str>) {
        let origin = &self.desk.slot().origin;
        let has_file = matches!(origin, Origin::Saved(_) | Origin::File(_));
        match typed.filter(|typed| !has_file || typed.trim() != origin.name()).map(Origin::named) {
            None if has_file => self.write_preset(cx, origin.clone()),
            None => {
                self.desk.panel = true;
                self.panel.start_typing(Tab::Presets);
            }
            Some(Ok(target)) if target.read(&cx.storage) == Ok(None) => self.write_preset(cx, target),
            Some(Ok(target)) => self.dialog = Some(Dialog::Replace(target)),
            Some(Err(error)) => cx.report(Err(error)),
        }
    }

    pub(super) fn write_preset(&mut self, cx: &mut Context, target: Origin) {
        let outcome = self.desk.slot_mut().save(target, &cx.storage);
        cx.report(outcome.map_err(|error| first_line(&error)));
        self.panel.list_again();
    }
}

fn first_line(error: &str) -> String {
    error.lines().next().unwrap_or_default().into()
}
