//! Progress and options. Each game has a save of its own; the options belong to the person, and are kept in the
//! built-in game's.

use blinkstep::campaign::Campaign;
use blinkstep::save::{Change, Ghost, Save, Settings};

use super::save_file::SaveFile;
use crate::platform::Storage;
use crate::platform::pads::{self, Mapping, Pad};

const BUILT_IN_FOLDER: &str = "save";

pub struct Saves {
    storage: Storage,
    /// The built-in game's comes first. Each stays open, so that progress which cannot be written is not dropped.
    files: Vec<SaveFile>,
    /// Which of them is the current game's.
    chosen: usize,
    /// The options in the first.
    settings: Settings,
    /// Each notice is given once.
    notices: Vec<String>,
}

impl Saves {
    pub fn open(storage: Storage) -> Self {
        let built_in = SaveFile::open(storage.clone(), BUILT_IN_FOLDER.into());
        let settings = built_in.current.settings();
        Self { storage, files: vec![built_in], chosen: 0, settings, notices: Vec::new() }
    }

    pub(super) fn choose_game(&mut self, campaign: &Campaign) {
        let folder = if campaign.is_built_in() { BUILT_IN_FOLDER.into() } else { campaign.save_name() };
        self.chosen = self.files.iter().position(|file| file.folder() == folder).unwrap_or_else(|| {
            self.files.push(SaveFile::open(self.storage.clone(), folder));
            self.files.len() - 1
        });
    }

    fn file(&self) -> &SaveFile {
        &self.files[self.chosen]
    }

    /// The current game's progress.
    pub fn get(&self) -> &Save {
        &self.file().current
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    fn read_settings(&mut self) {
        self.settings = self.files[0].current.settings();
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
        let folder = self.file().folder();
        self.storage.path(folder).map_or("this browser's storage".into(), |_| self.storage.place(folder))
    }

    /// It shows in [`Self::get`] at once, and is on its way to storage by the end of the frame.
    pub fn note(&mut self, change: Change) {
        if matches!(change, Change::Setting(..) | Change::Rebind(_)) {
            self.files[0].note(change);
            self.read_settings();
        } else {
            self.files[self.chosen].note(change);
        }
    }

    pub fn ghost(&self, room: &str) -> Option<Ghost> {
        self.file().ghost(room)
    }

    /// The current game's progress and ghosts, and the options, as one text.
    pub fn export(&mut self) -> String {
        self.flush();
        let mut whole = self.file().whole();
        if self.chosen > 0 {
            whole.game = Some(self.file().folder().into());
            self.settings.changes_from(&Settings::default()).iter().for_each(|change| whole.apply(change));
        }
        whole.text()
    }

    /// Takes up what other windows have saved.
    pub(super) fn refresh(&mut self) {
        self.files.iter_mut().for_each(SaveFile::refresh);
    }

    /// Once a frame. Gives what the player must be told.
    pub(super) fn poll(&mut self) -> &[String] {
        let told = self.notices.len();
        let mut was_read = false;
        for file in &mut self.files {
            was_read |= file.poll();
            for notice in file.notices.drain(..) {
                if !self.notices.contains(&notice) {
                    self.notices.push(notice);
                }
            }
        }
        if was_read {
            self.read_settings();
        }
        &self.notices[told..]
    }

    /// Returns once everything is written or has failed to be, and gives whether it is written.
    pub fn flush(&mut self) -> bool {
        let unwritten = self.files.iter_mut().map(SaveFile::flush).filter(|written| !written).count();
        self.read_settings();
        unwritten == 0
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
            windows[turn % 2].note(Change::Died("room".into()));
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
            saves.note(Change::Died("room".into()));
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
                saves.note(Change::Died("room".into()));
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
