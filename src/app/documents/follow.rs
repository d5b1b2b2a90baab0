//! Noticing what other programs and windows do to a document.

use std::path::PathBuf;
use std::rc::Rc;

use super::{Documents, Location};
use crate::app::FrameInput;
use crate::platform::Watcher;

#[derive(Clone, Debug, Default)]
pub struct Follower(Watcher);

impl Follower {
    /// Whether it is time to read the document again. Call it every frame.
    pub fn is_due(&mut self, input: &FrameInput) -> bool {
        // A browser's storage cannot be watched, but another tab can only change it while this one lacks the focus.
        self.0.changed(input.time) || input.devices.gained_focus
    }
}

impl Documents {
    /// Make it before reading the document, so that no save falls between the two.
    pub fn follow(&self, location: &Location) -> Follower {
        Follower(Watcher::new(match location {
            Location::File(path) => Some(path.clone()),
            Location::Stored(kind, file) => self.storage.path(&kind.entry(file)),
            Location::Room(game, _) => return self.follow(game),
            Location::Unsaved(_) => None,
        }))
    }
}

/// A game or a replay that is made from files, and made again whenever one of them is saved.
#[derive(Clone)]
pub struct Followed<T> {
    watcher: Watcher,
    load: Rc<dyn Fn() -> Result<T, String>>,
    errors: Option<String>,
}

impl<T> Followed<T> {
    /// Also gives the first version, or its errors.
    pub fn open(
        files: impl IntoIterator<Item = PathBuf>,
        load: impl Fn() -> Result<T, String> + 'static,
    ) -> Result<(Self, T), String> {
        let watcher = Watcher::new(files);
        let first = load()?;
        Ok((Self { watcher, load: Rc::new(load), errors: None }, first))
    }

    /// Call it every frame. Gives the new version when there is a good one.
    pub fn poll(&mut self, time: f64) -> Option<T> {
        if !self.watcher.changed(time) {
            return None;
        }
        let loaded = (self.load)();
        self.errors = loaded.as_ref().err().cloned();
        loaded.ok()
    }

    /// Why the files, as they are now, cannot be used.
    pub fn errors(&self) -> Option<&str> {
        self.errors.as_deref()
    }
}
