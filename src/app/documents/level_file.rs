//! A level that is being edited, and its file: saving, the draft, and changes that others make.

use blinkstep::assets::Assets;
use blinkstep::level::edit::Document;
use blinkstep::level::{Level, starter};

use super::drafts::Draft;
use super::{
    Backup, Digest, Documents, Follower, Kind, LevelVersion, Location, WriteError, digest, first_error,
};
use crate::app::FrameInput;
use crate::platform::Date;

pub struct LevelFile {
    pub document: Document,
    /// What the person should be told on opening it.
    pub greeting: Option<&'static str>,
    location: Location,
    /// What was last read from the location or written to it.
    seen: Option<Digest>,
    /// The document's version at that moment, unless it never was there.
    saved: Option<u64>,
    draft: Backup,
    /// The document's version that would survive a crash.
    kept: u64,
    /// When the draft is next to be written, in seconds.
    draft_due: Option<f64>,
    follower: Follower,
}

impl LevelFile {
    fn new(document: Document, location: Location) -> Self {
        let version = document.version();
        Self {
            document,
            greeting: None,
            location,
            seen: None,
            saved: Some(version),
            draft: Backup::default(),
            kept: version,
            draft_due: None,
            follower: Follower::default(),
        }
    }

    /// A level with no file yet. `name` is for its errors.
    pub fn unsaved(text: &str, name: &str) -> Result<Self, String> {
        let document =
            Document::open_with(text, &Assets::default()).map_err(|problems| problems.render(name))?;
        Ok(Self::new(document, Location::unsaved()))
    }

    /// A copy of a level, as the game would print it.
    pub fn copy_of(level: &Level) -> Result<Self, String> {
        Self::unsaved(&level.to_string(), &level.name)
    }

    pub fn starter() -> Self {
        Self::unsaved(&starter(), "starter").expect("the starter level is tested")
    }

    /// The latest level that was never saved, or else the starter.
    pub fn latest(documents: &Documents) -> Self {
        let drafts = documents.drafts().unwrap_or_default();
        let has_others =
            !drafts.is_empty() || documents.list(Kind::Level).is_ok_and(|levels| !levels.is_empty());
        let unsaved = drafts.into_iter().rfind(|draft| matches!(draft.location, Location::Unsaved(_)));
        let restored =
            unsaved.and_then(|draft| Self::load(documents, draft.location.clone(), Some(draft)).ok());
        restored.unwrap_or_else(|| Self {
            greeting: has_others.then_some("This is a new level. Your others are in My levels, in the menu"),
            ..Self::starter()
        })
    }

    /// What is at `location`, or the starter if nothing is, with its latest unsaved changes.
    pub fn open(documents: &Documents, location: Location) -> Result<Self, String> {
        let mut drafts = documents.drafts().unwrap_or_default();
        drafts.retain(|draft| draft.location == location);
        let mut file = Self::load(documents, location, drafts.pop())?;
        if !drafts.is_empty() {
            file.greeting = Some("Your unsaved changes are back. Another window's are in My levels");
        }
        Ok(file)
    }

    pub fn open_version(documents: &Documents, version: &LevelVersion) -> Result<Self, String> {
        Self::load(documents, version.location.clone(), version.draft.clone())
    }

    fn load(documents: &Documents, location: Location, draft: Option<Draft>) -> Result<Self, String> {
        let follower = documents.follow(&location);
        let place = documents.place(&location);
        let assets = documents.assets_for(&location);
        let parse =
            |text: &str| Document::open_with(text, &assets).map_err(|problems| problems.render(&place));
        let held = documents.read(&location);
        let Some(draft) = draft else {
            let held = held?;
            let document = parse(held.as_ref().filter(|text| !text.trim().is_empty()).unwrap_or(&starter()))?;
            return Ok(Self { follower, seen: held.as_deref().map(digest), ..Self::new(document, location) });
        };
        // The draft is a step on top of what is saved, so that Undo leads there. It must open even if that does not.
        let mut file = match held.ok().flatten().and_then(|text| parse(&text).ok()) {
            Some(saved) => {
                let mut file = Self::new(saved, location);
                file.document.replace(&draft.text).map_err(|problems| problems.render(&place))?;
                file.document.commit();
                file
            }
            None => Self { saved: None, ..Self::new(parse(&draft.text)?, location) },
        };
        file.kept = file.document.version();
        Ok(Self {
            greeting: Some("Your unsaved changes are back"),
            seen: draft.base,
            draft: draft.backup,
            follower,
            ..file
        })
    }

    pub fn location(&self) -> &Location {
        &self.location
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved != Some(self.document.version())
    }

    fn title(&self) -> &str {
        &self.document.level().name
    }

    /// The name of its file, or one made from the level's own name.
    pub fn file_name(&self) -> String {
        self.location.file_name().unwrap_or_else(|| Kind::Level.file_name(self.title()))
    }

    /// A level with no file gets one in My levels.
    pub fn save(&mut self, documents: &Documents) -> Result<String, WriteError> {
        let text = self.document.text();
        if let Location::Unsaved(_) = self.location {
            let location = documents.add(Kind::Level, self.title(), &text)?;
            self.move_to(documents, location);
        } else {
            documents.save(&self.location, self.seen, &text)?;
        }
        Ok(self.mark_saved(documents, &text))
    }

    /// Saves to a new file, which becomes its own.
    pub fn save_as(&mut self, documents: &Documents, location: Location) -> Result<String, WriteError> {
        let text = self.document.text();
        documents.save(&location, None, &text)?;
        self.move_to(documents, location);
        Ok(self.mark_saved(documents, &text))
    }

    /// Adds a copy to My levels. Its own file stays the same one, and as it is.
    pub fn save_copy(&self, documents: &Documents) -> Result<String, String> {
        let copy = documents.add(Kind::Level, self.title(), &self.document.text())?;
        Ok(format!("Saved a copy as {}", copy.label()))
    }

    /// Saves in spite of a conflict. The other version is first added to My levels.
    pub fn overwrite(&mut self, documents: &Documents) -> Result<String, WriteError> {
        let Some(theirs) = documents.read(&self.location)? else { return self.save(documents) };
        let title = format!("{} (replaced)", self.location.stem());
        let copy = documents.add_unless_present(Kind::Level, &title, &theirs)?;
        self.seen = Some(digest(&theirs));
        Ok(format!("{}. The other version is {}", self.save(documents)?, copy.label()))
    }

    /// Takes what is in its file now, as a step that can be undone. Unsaved changes are first added to My levels.
    pub fn reload(&mut self, documents: &Documents) -> Result<String, String> {
        let label = self.location.label();
        let theirs = documents.read(&self.location)?.ok_or("the file has gone")?;
        Document::open_with(&theirs, self.document.assets())
            .map_err(|problems| first_error(&problems, &label))?;
        let mut message = format!("Reloaded {label}");
        if self.is_unsaved() {
            let title = format!("{} (mine)", self.location.stem());
            let copy = documents.add_unless_present(Kind::Level, &title, &self.document.text())?;
            message += &format!(". Your version is {}", copy.label());
        }
        self.document.replace(&theirs).map_err(|problems| first_error(&problems, &label))?;
        self.document.commit();
        self.mark_saved(documents, &theirs);
        Ok(message)
    }

    fn move_to(&mut self, documents: &Documents, location: Location) {
        // The level is safe by now, and its run is also stored under its map.
        _ = documents.copy_run(&self.location, &location);
        self.follower = documents.follow(&location);
        self.location = location;
    }

    fn mark_saved(&mut self, documents: &Documents, text: &str) -> String {
        self.seen = Some(digest(text));
        self.discard_changes(documents);
        format!("Saved {}", self.location.label())
    }

    /// Nothing counts as unsaved, and no draft is kept, until the next edit.
    pub fn discard_changes(&mut self, documents: &Documents) {
        self.draft.remove(documents);
        self.kept = self.document.version();
        self.saved = Some(self.kept);
    }

    /// Makes sure that a draft holds the unsaved changes, even if another window has taken over the last one.
    pub fn keep_draft(&mut self, documents: &Documents) -> Result<(), String> {
        if !self.is_unsaved() {
            self.draft.remove(documents);
        } else if self.kept != self.document.version() || !self.draft.is_intact(documents) {
            let text = Draft::compose(&self.location, self.seen, &self.document.text());
            let outcome = self.draft.write(documents, Kind::Draft, &Date::now().to_string(), &text);
            outcome.map_err(|error| format!("Unsaved changes have no backup: {error}"))?;
        }
        self.kept = self.document.version();
        Ok(())
    }

    /// Between edits: keeps the draft fresh, and follows the file while there is nothing to lose. Gives what to report.
    pub fn update(&mut self, documents: &Documents, input: &FrameInput) -> Option<Result<String, String>> {
        /// A draft of a big map takes a while to write, so it is written less often.
        const SECONDS_A_TILE: f64 = 5e-6;
        const RETRY_SECONDS: f64 = 60.0;
        if self.kept != self.document.version() || input.devices.gained_focus {
            let grid = self.document.grid();
            let delay = 0.2 + f64::from(grid.width() * grid.height()) * SECONDS_A_TILE;
            self.draft_due.get_or_insert(input.time + delay);
        }
        if self.draft_due.take_if(|due| *due < input.time).is_some()
            && let Err(error) = self.keep_draft(documents)
        {
            self.draft_due = Some(input.time + RETRY_SECONDS);
            return Some(Err(error));
        }
        let is_due = self.follower.is_due(input) && !self.is_unsaved();
        (is_due && self.has_changed_elsewhere(documents)).then(|| self.reload(documents))
    }

    fn has_changed_elsewhere(&self, documents: &Documents) -> bool {
        documents
            .read(&self.location)
            .map_or(true, |held| held.is_some_and(|held| Some(digest(&held)) != self.seen))
    }
}
