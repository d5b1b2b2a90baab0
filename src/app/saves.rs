//! This window's view of the save, and the writing of it behind the frames.

use std::thread::JoinHandle;

use blinkstep::save::{self, Change, Ghost, Save, Settings, Store, Stored};

use crate::platform::pads::{self, Mapping, Pad};
use crate::platform::{IS_WEB, Storage};

impl Store for Storage {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, String> {
        self.read_bytes(name)
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), String> {
        self.write_bytes(name, bytes)
    }

    fn place(&self, name: &str) -> String {
        self.place(name)
    }
}

pub struct Saves {
    storage: Storage,
    /// What is stored, with `pending` applied.
    current: Save,
    /// The options in `current`.
    settings: Settings,
    /// Oldest first. A change stays here until it has been written.
    pending: Vec<Change>,
    /// There is a reason to go to the storage again.
    due: bool,
    /// The write under way, and how many of `pending` it took.
    writing: Option<(JoinHandle<Stored>, usize)>,
    /// Each notice is given once.
    notices: Vec<String>,
    told: usize,
}

/// Where no lock can be had, the save can still be read.
fn store(storage: &Storage, changes: &[Change]) -> Stored {
    storage.exclusively(|| save::store(storage, changes)).unwrap_or_else(|error| {
        let mut stored = save::store(storage, &[]);
        stored.written = changes.is_empty();
        stored.notices.extend((!stored.written).then(|| save::unsaved(&error)));
        stored
    })
}

impl Saves {
    pub fn open(storage: Storage) -> Self {
        let Stored { save, notices, .. } = store(&storage, &[]);
        let settings = save.settings();
        Self {
            storage,
            current: save,
            settings,
            pending: Vec::new(),
            due: false,
            writing: None,
            notices,
            told: 0,
        }
    }

    pub fn get(&self) -> &Save {
        &self.current
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Stores each option that `change` alters, and no other, so that another window's choices stay.
    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut changed = self.settings.clone();
        change(&mut changed);
        if changed != self.settings {
            changed.changes_from(&self.settings).into_iter().for_each(|change| self.note(change));
        }
    }

    /// As [`pads::set_mapping`].
    pub fn set_pad_mapping(&self, pad: &Pad, mapping: Option<Mapping>) -> Result<(), String> {
        pads::set_mapping(&self.storage, pad, mapping)
    }

    /// Where the save is, for a message.
    pub fn place(&self) -> String {
        self.storage.path("save").map_or("this browser's storage".into(), |_| self.storage.place("save"))
    }

    /// It shows in [`Self::get`] at once, and is on its way to storage by the end of the frame.
    pub fn note(&mut self, change: Change) {
        self.current.apply(&change);
        self.settings = self.current.settings();
        self.pending.push(change);
        self.due = true;
    }

    pub fn ghost(&self, room: &str) -> Option<Ghost> {
        let pending = self.pending.iter().filter_map(|change| match change {
            Change::Ghost(name, ghost) if *name == room => Some(ghost.clone()),
            _ => None,
        });
        pending.chain(save::load_ghost(&self.storage, room)).min_by_key(|ghost| ghost.ticks)
    }

    pub fn export(&mut self) -> String {
        self.flush();
        save::export(&self.storage, &self.current)
    }

    /// Takes up what other windows have saved.
    pub(super) fn refresh(&mut self) {
        self.due = true;
    }

    /// Once a frame. Gives what the player must be told.
    pub(super) fn poll(&mut self) -> &[String] {
        if self.writing.as_ref().is_some_and(|(thread, _)| thread.is_finished()) {
            self.wait();
        }
        if self.due && self.writing.is_none() {
            // A browser has no threads, and its storage does not wait for the disk.
            if IS_WEB {
                self.flush();
            } else {
                let storage = self.storage.clone();
                let changes = self.pending.clone();
                self.writing =
                    Some((std::thread::spawn(move || store(&storage, &changes)), self.pending.len()));
                self.due = false;
            }
        }
        &self.notices[std::mem::replace(&mut self.told, self.notices.len())..]
    }

    /// Returns once everything is written or has failed to be, and gives whether it is written.
    pub fn flush(&mut self) -> bool {
        self.wait();
        if std::mem::take(&mut self.due) || !self.pending.is_empty() {
            self.take(store(&self.storage, &self.pending), self.pending.len());
        }
        self.pending.is_empty()
    }

    fn wait(&mut self) {
        if let Some((thread, count)) = self.writing.take() {
            self.take(thread.join().unwrap_or_default(), count);
        }
    }

    fn take(&mut self, stored: Stored, count: usize) {
        self.pending.drain(..if stored.written { count } else { 0 });
        let mut save = stored.save;
        self.pending.iter().for_each(|change| save.apply(change));
        // Storage that has been wiped or has stopped answering takes nothing from the game in play.
        self.current.merge(&save);
        self.settings = self.current.settings();
        for notice in stored.notices {
            if !self.notices.contains(&notice) {
                self.notices.push(notice);
            }
        }
    }
}

impl Drop for Saves {
    fn drop(&mut self) {
        self.flush();
    }
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};
    use std::time::Duration;

    use blinkstep::random::Random;

    use super::*;

    fn deaths(saves: &Saves) -> u32 {
        saves.get().record("room").deaths
    }

    #[test]
    fn two_windows_that_save_at_once_lose_nothing() {
        let home = tempfile::tempdir().unwrap();
        let open = || Saves::open(Storage::at(home.path()));
        let mut windows = [open(), open()];
        for turn in 0..40 {
            windows[turn % 2].note(Change::Died("room"));
            windows[turn % 2].poll();
        }
        drop(windows);
        assert_eq!(deaths(&open()), 40);
    }

    #[test]
    fn forbidden_storage_gives_one_notice_and_the_changes_wait_for_it() {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("data");
        let mut saves = Saves::open(Storage::at(&folder));
        _ = std::fs::remove_dir_all(&folder);
        std::fs::write(&folder, "in the way").unwrap();
        let told = [(); 2].map(|()| {
            saves.note(Change::Died("room"));
            saves.flush();
            saves.poll().iter().any(|notice| notice.contains("not being saved"))
        });
        assert_eq!((told, deaths(&saves)), ([true, false], 2));
        std::fs::remove_file(&folder).unwrap();
        drop(saves);
        assert_eq!(deaths(&Saves::open(Storage::at(&folder))), 2);
    }

    /// The test runs itself as the process that is killed, which saves without pause and prints each saved count.
    #[test]
    fn being_killed_200_times_while_saving_loses_nothing() {
        const FOLDER: &str = "BLINKSTEP_SAVE_UNTIL_KILLED";
        if let Some(folder) = std::env::var_os(FOLDER) {
            let mut saves = Saves::open(Storage::at(folder.as_ref()));
            loop {
                saves.note(Change::Died("room"));
                saves.flush();
                println!("\nsaved {}", deaths(&saves));
            }
        }
        let home = tempfile::tempdir().unwrap();
        let mut random = Random::new(8);
        let mut saved = 0;
        for _ in 0..200 {
            let mut command = Command::new(std::env::current_exe().unwrap());
            command.args(["being_killed_200_times", "--nocapture"]).env(FOLDER, home.path());
            let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
            let lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
            let mut counts = lines.filter_map(|line| line.strip_prefix("saved ")?.parse::<u32>().ok());
            assert_eq!(counts.next(), Some(saved + 1));
            std::thread::sleep(Duration::from_micros(random.below(4000) as u64));
            child.kill().unwrap();
            child.wait().unwrap();
            let promised = counts.last().unwrap_or(saved + 1);
            let mut saves = Saves::open(Storage::at(home.path()));
            saved = deaths(&saves);
            assert!(
                saved >= promised && saves.poll().is_empty(),
                "{saved} of {promised}: {:?}",
                saves.notices
            );
        }
    }
}
