//! One stored save as this window sees it, and the writing of it behind the frames.

use std::thread::JoinHandle;

use blinkstep::save::{self, Change, Ghost, Save, Store, Stored};

use crate::platform::{IS_WEB, Storage};

/// The folder of the storage that a save is kept in.
#[derive(Clone)]
struct Folder {
    storage: Storage,
    name: String,
}

impl Folder {
    fn entry(&self, file: &str) -> String {
        format!("{}/{file}", self.name)
    }

    /// Where no lock can be had, the save can still be read.
    fn store(&self, changes: &[Change]) -> Stored {
        self.storage.exclusively(|| save::store(self, changes)).unwrap_or_else(|error| {
            let mut stored = save::store(self, &[]);
            stored.written = changes.is_empty();
            stored.notices.extend((!stored.written).then(|| save::unsaved(&error)));
            stored
        })
    }
}

impl Store for Folder {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, String> {
        self.storage.read_bytes(&self.entry(name))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), String> {
        self.storage.write_bytes(&self.entry(name), bytes)
    }

    fn place(&self, name: &str) -> String {
        self.storage.place(&self.entry(name))
    }
}

pub struct SaveFile {
    folder: Folder,
    /// What is stored, with `pending` applied.
    pub current: Save,
    /// Oldest first. A change stays here until it has been written.
    pending: Vec<Change>,
    /// There is a reason to go to the storage again.
    due: bool,
    /// The write under way, and how many of `pending` it took.
    writing: Option<(JoinHandle<Stored>, usize)>,
    /// What the player has yet to be told.
    pub notices: Vec<String>,
}

impl SaveFile {
    pub fn open(storage: Storage, folder: String) -> Self {
        let folder = Folder { storage, name: folder };
        let Stored { save, notices, .. } = folder.store(&[]);
        Self { folder, current: save, pending: Vec::new(), due: false, writing: None, notices }
    }

    pub fn folder(&self) -> &str {
        &self.folder.name
    }

    pub fn note(&mut self, change: Change) {
        self.current.apply(&change);
        self.pending.push(change);
        self.due = true;
    }

    pub fn ghost(&self, room: &str) -> Option<Ghost> {
        let pending = self.pending.iter().filter_map(|change| match change {
            Change::Ghost(name, ghost) if *name == room => Some(ghost.clone()),
            _ => None,
        });
        pending.chain(save::load_ghost(&self.folder, room)).min_by_key(|ghost| ghost.ticks)
    }

    /// With its ghosts.
    pub fn whole(&self) -> Save {
        save::with_ghosts(&self.folder, &self.current)
    }

    pub fn refresh(&mut self) {
        self.due = true;
    }

    /// Once a frame. Gives whether the storage has been read again.
    pub fn poll(&mut self) -> bool {
        let has_written = self.writing.as_ref().is_some_and(|(thread, _)| thread.is_finished());
        if has_written {
            self.wait();
        }
        if !self.due || self.writing.is_some() {
            return has_written;
        }
        // A browser has no threads, and its storage does not wait for the disk.
        if IS_WEB {
            self.flush();
            return true;
        }
        let folder = self.folder.clone();
        let changes = self.pending.clone();
        self.writing = Some((std::thread::spawn(move || folder.store(&changes)), self.pending.len()));
        self.due = false;
        has_written
    }

    /// Returns once everything is written or has failed to be, and gives whether it is written.
    pub fn flush(&mut self) -> bool {
        self.wait();
        if std::mem::take(&mut self.due) || !self.pending.is_empty() {
            self.take(self.folder.store(&self.pending), self.pending.len());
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
        self.notices.extend(stored.notices);
    }
}

impl Drop for SaveFile {
    fn drop(&mut self) {
        self.flush();
    }
}
