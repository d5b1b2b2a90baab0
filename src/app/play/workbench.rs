//! `blinkstep play`: one level that follows its files, and is recorded if asked.

use std::path::PathBuf;
use std::rc::Rc;

use blinkstep::sim::Game;

use super::{Course, Race};
use crate::app::lab::Files;
use crate::app::{Context, Session};
use crate::platform::{self, Watcher};

/// A game, or the like, that is read from files, and read again whenever one of them is saved.
#[derive(Clone)]
pub struct Reloader<T = Game> {
    watcher: Watcher,
    load: Rc<dyn Fn() -> Result<T, String>>,
    /// Why the files, as they are now, cannot be played.
    pub errors: Option<String>,
    /// What `--preset` named, for the lab to save to.
    pub preset: Option<PathBuf>,
}

impl<T> Reloader<T> {
    /// Also gives the first version, or its errors.
    pub fn open(
        files: impl IntoIterator<Item = PathBuf>,
        load: impl Fn() -> Result<T, String> + 'static,
    ) -> Result<(Self, T), String> {
        let watcher = Watcher::new(files);
        let game = load()?;
        Ok((Self { watcher, load: Rc::new(load), errors: None, preset: None }, game))
    }

    /// Call it every frame. Gives the new version when there is a good one, for [`Session::reload`].
    pub fn poll(&mut self, cx: &mut Context) -> Option<T> {
        if !self.watcher.changed(cx.time) {
            return None;
        }
        cx.wake();
        let loaded = (self.load)();
        self.errors = loaded.as_ref().err().cloned();
        loaded.ok()
    }
}

pub struct Workbench {
    reloader: Reloader,
    record: Option<PathBuf>,
    /// A run that reached the exit is replaced only by another that does.
    has_finished_run: bool,
    race: Race,
}

impl Workbench {
    pub fn new(reloader: Reloader, record: Option<PathBuf>) -> Self {
        Self { reloader, record, has_finished_run: false, race: Race::default() }
    }

    pub fn racing(self, race: Race) -> Self {
        Self { race, ..self }
    }

    fn write(&self, cx: &mut Context, run: &Session) {
        if let Some(Err(error)) =
            self.record.as_ref().map(|path| platform::write_file(path, run.replay().to_string()))
        {
            cx.fail(error);
        }
    }
}

impl Course for Workbench {
    fn finished(&mut self, cx: &mut Context, run: &Session) {
        self.has_finished_run = true;
        self.race.finished(cx, run);
        self.write(cx, run);
    }

    fn frame(&mut self, cx: &mut Context, run: &mut Session) {
        self.race.frame(cx, run);
        if let Some(game) = self.reloader.poll(cx) {
            run.reload(cx, game);
        }
    }

    fn files(&self) -> Files {
        Files { level: Some(self.reloader.clone()), replay: None }
    }

    fn errors(&self) -> Option<&str> {
        self.reloader.errors.as_deref()
    }

    fn save(&mut self, cx: &mut Context, run: &Session) {
        if !self.has_finished_run {
            self.write(cx, run);
        }
    }
}
