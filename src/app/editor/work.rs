//! A document and its home: saving, drafts, and changes that others make to the file.

use blinkstep::level::edit::Document;
use blinkstep::level::{Level, starter};
use blinkstep::replay::{Replay, Step};
use blinkstep::share::finishing_tick;
use blinkstep::sim::{Command, Game};

use crate::app::Context;
use crate::app::shelf::first_error;
use crate::app::shelf::store::{self, Draft, Home, digest};
use crate::platform::{Storage, Watcher};
use crate::ui::Tone;

pub struct Work {
    pub document: Document,
    /// The author's best run from the start to the exit. The level may have changed since.
    run: Option<Replay>,
    home: Home,
    /// The digest of what was last read from the home or written to it.
    base: Option<u64>,
    /// The document's version at that moment, unless it never was there.
    saved: Option<u64>,
    /// The version that would survive a crash.
    kept: u64,
    /// When it first differed from that.
    exposed_since: Option<f64>,
    watcher: Watcher,
    /// It was opened from a draft, which the person has yet to be told.
    restored: bool,
}

fn watcher(home: &Home) -> Watcher {
    Watcher::new(if let Home::File(path) = home { Some(path.clone()) } else { None })
}

impl Work {
    /// A level with no home yet.
    pub fn copy(document: Document) -> Self {
        let (home, version, watcher) = (Home::nowhere(), document.version(), Watcher::default());
        let saved = Some(version);
        Self {
            document,
            run: None,
            home,
            base: None,
            saved,
            kept: version,
            exposed_since: None,
            watcher,
            restored: false,
        }
    }

    /// A copy of a level, as the game would print it.
    pub fn of(level: &Level) -> Self {
        Document::open(&level.to_string()).map_or_else(|_| Self::starter(), Self::copy)
    }

    pub fn starter() -> Self {
        Self::copy(Document::open(&starter()).expect("the starter level is tested"))
    }

    /// The latest level that was never saved, or else the starter.
    pub fn latest(storage: &Storage) -> Self {
        let homeless =
            store::homes(storage).unwrap_or_default().into_iter().rfind(|it| matches!(it, Home::Nowhere(_)));
        homeless.and_then(|home| Self::open(storage, home).ok()).unwrap_or_else(Self::starter)
    }

    /// What is at `home`, or the starter if nothing is, with any unsaved changes. The error is ready to show.
    pub fn open(storage: &Storage, home: Home) -> Result<Self, String> {
        let (watcher, held) = (watcher(&home), home.read(storage)?);
        let draft = Draft::read(storage, &home).filter(|draft| Some(&draft.text) != held.as_ref());
        let text = held.as_ref().filter(|text| !text.trim().is_empty()).or(draft.as_ref().map(|it| &it.text));
        let name = if let Home::File(path) = &home { path.display().to_string() } else { home.label() };
        let errors = |problems: blinkstep::text::Problems| problems.render(&name);
        let document = Document::open(text.unwrap_or(&starter())).map_err(errors)?;
        let mut work = Self { watcher, base: held.as_deref().map(digest), ..Self::copy(document) };
        if let Some(draft) = draft {
            if held.is_some() {
                work.document.replace(&draft.text).map_err(errors)?;
                work.document.commit();
            } else {
                work.saved = None;
            }
            (work.base, work.kept, work.restored) = (draft.base, work.document.version(), true);
        }
        Ok(Self { run: home.run(storage), home, ..work })
    }

    pub fn home(&self) -> &Home {
        &self.home
    }

    pub fn run(&self) -> Option<&Replay> {
        self.run.as_ref()
    }

    /// Keeps a run that reached the exit of `game` if it can be shared and is the best, and gives whether it did.
    pub fn offer_run(&mut self, storage: &Storage, game: &Game, run: Replay) -> bool {
        let plain = run.steps.iter().all(|it| matches!(it, Step::Hold(..) | Step::Command(Command::Restart)));
        let best = self.run().and_then(|best| finishing_tick(game, best));
        let kept = plain && best.is_none_or(|best| game.state.tick < best);
        if kept {
            _ = self.home.keep_run(storage, Some(&run));
            self.run = Some(run);
        }
        kept
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved != Some(self.document.version())
    }

    /// Whether saving would replace something that this editor has not seen.
    pub fn conflicts(&self, storage: &Storage) -> bool {
        match self.home.read(storage) {
            Ok(held) => held.is_some_and(|held| Some(digest(&held)) != self.base),
            Err(_) => matches!(&self.home, Home::File(path) if path.is_file()),
        }
    }

    /// Saves to `home`, which becomes its own.
    pub fn save_to(&mut self, storage: &Storage, mut home: Home) -> Result<String, String> {
        let text = self.document.text();
        if home.read(storage).ok().flatten().as_ref() != Some(&text) {
            home = home.write(storage, &self.document.level().name, &text)?;
        }
        self.discard_draft(storage);
        (self.watcher, self.base, self.saved) = (watcher(&home), Some(digest(&text)), Some(self.kept));
        self.home = home;
        // The level is safe, and a run can be played again.
        _ = self.home.keep_run(storage, self.run.as_ref());
        Ok(format!("Saved {}", self.home.label()))
    }

    /// Takes what is at its home now, as a step that can be undone.
    pub fn reload(&mut self, storage: &Storage) -> Result<String, String> {
        let text = self.home.read(storage)?.ok_or("the file has gone")?;
        self.document.replace(&text).map_err(|problems| first_error(&problems, &self.home.label()))?;
        self.document.commit();
        self.discard_draft(storage);
        (self.base, self.saved) = (Some(digest(&text)), Some(self.kept));
        Ok(format!("Reloaded {}", self.home.label()))
    }

    /// No draft is kept until the next edit.
    pub fn discard_draft(&mut self, storage: &Storage) {
        // One that stays behind loses nothing.
        _ = Draft::remove(storage, &self.home);
        self.kept = self.document.version();
    }

    pub fn keep_draft(&mut self, storage: &Storage) -> Result<(), String> {
        if self.kept == self.document.version() {
            return Ok(());
        } else if self.is_unsaved() {
            let draft = Draft { home: self.home.clone(), base: self.base, text: self.document.text() };
            draft.write(storage).map_err(|error| format!("Unsaved changes have no backup: {error}"))?;
        } else {
            Draft::remove(storage, &self.home)?;
        }
        self.kept = self.document.version();
        Ok(())
    }

    /// Between edits: keeps the draft fresh, and follows the file while there is nothing to lose.
    pub fn tend(&mut self, cx: &mut Context) {
        /// A draft of a big map takes a while to write, so it is written less often.
        const SECONDS_A_TILE: f64 = 5e-6;
        /// Before trying again after a failure.
        const RESPITE: f64 = 60.0;
        if std::mem::take(&mut self.restored) {
            cx.notices.push(Tone::Plain, "Your unsaved changes are back");
        }
        let grid = self.document.grid();
        let delay = 0.2 + f64::from(grid.width() * grid.height()) * SECONDS_A_TILE;
        if self.kept != self.document.version()
            && cx.time - *self.exposed_since.get_or_insert(cx.time) > delay
        {
            let outcome = self.keep_draft(&cx.storage);
            self.exposed_since =
                outcome.map_err(|error| cx.report(Err(error))).err().map(|()| cx.time + RESPITE);
        }
        if self.watcher.changed(cx.time) && !self.is_unsaved() && self.conflicts(&cx.storage) {
            let outcome = self.reload(&cx.storage);
            cx.report(outcome);
        }
    }
}
