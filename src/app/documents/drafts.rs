//! Drafts, which hold levels' unsaved changes, and the list of every version of every level.

use blinkstep::level::Level;
use blinkstep::text::{self, printable};

use super::{Backup, Digest, Documents, Kind, Location, WriteError, digest};

const FORMAT: &str = "blinkstep draft 1";

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    /// Of the level.
    pub location: Location,
    /// What was at that location when the changes began.
    pub base: Option<Digest>,
    pub text: String,
    pub backup: Backup,
}

impl Draft {
    /// As it is stored.
    pub fn compose(location: &Location, base: Option<Digest>, text: &str) -> String {
        let base = base.map(|base| base.to_string()).unwrap_or_default();
        [FORMAT, &location.to_line(), &base, text].join("\n")
    }

    fn read(documents: &Documents, own_location: Location) -> Option<Self> {
        let stored = documents.read(&own_location).ok()??;
        let [FORMAT, location, base, text] = stored.splitn(4, '\n').collect::<Vec<_>>()[..] else {
            return None;
        };
        let backup = Backup::adopt(own_location, &stored);
        Some(Self {
            location: Location::from_line(location)?,
            base: base.parse().ok(),
            text: text.into(),
            backup,
        })
    }
}

/// One version of a level that can be opened: what is saved, or a draft.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelVersion {
    pub location: Location,
    /// The error is why it cannot be read.
    pub text: Result<String, String>,
    pub(super) draft: Option<Draft>,
    /// It is the level's only draft and grew from what is saved, so it stands for both.
    pub includes_saved: bool,
}

impl LevelVersion {
    pub fn is_draft(&self) -> bool {
        self.draft.is_some()
    }

    /// The name in the level's header, or else its file's. Only the header is read, so that a list of big maps opens
    /// quickly.
    pub fn title(&self) -> String {
        const LONGEST_HEADER: usize = 8192;
        let text = self.text.as_deref().unwrap_or_default().trim_start_matches(text::MARK);
        let name = Level::read(&text[..text.floor_char_boundary(LONGEST_HEADER)]).0.name;
        let title = match &self.location {
            Location::File(_) | Location::Room(..) => self.location.label(),
            _ if name.is_empty() => self.location.stem(),
            _ => name,
        };
        if title.is_empty() { "untitled".into() } else { printable(&title) }
    }
}

impl Documents {
    /// Oldest first, without those that say what their level already does.
    pub(super) fn drafts(&self) -> Result<Vec<Draft>, String> {
        let drafts = self.list(Kind::Draft)?.into_iter().filter_map(|location| Draft::read(self, location));
        Ok(drafts
            .filter(|draft| self.read(&draft.location).ok().flatten().as_ref() != Some(&draft.text))
            .collect())
    }

    /// Every draft, then the rest of My levels.
    pub fn level_versions(&self) -> Result<Vec<LevelVersion>, String> {
        let drafts = self.drafts()?;
        let mut versions = Vec::new();
        for draft in &drafts {
            let is_only = drafts.iter().filter(|other| other.location == draft.location).count() == 1;
            let saved = self.read(&draft.location).map(|text| text.as_deref().map(digest));
            versions.push(LevelVersion {
                location: draft.location.clone(),
                text: Ok(draft.text.clone()),
                draft: Some(draft.clone()),
                includes_saved: is_only && saved == Ok(draft.base),
            });
        }
        let covered: Vec<Location> =
            versions.iter().filter(|version| version.includes_saved).map(|it| it.location.clone()).collect();
        for location in self.list(Kind::Level)?.into_iter().filter(|location| !covered.contains(location)) {
            if let Some(text) = self.read(&location).transpose() {
                versions.push(LevelVersion { location, text, draft: None, includes_saved: true });
            }
        }
        Ok(versions)
    }

    /// Removes this version and no other. A file outside My levels is left alone.
    pub fn remove_level(&self, version: &LevelVersion) -> Result<(), WriteError> {
        if let Some(draft) = &version.draft {
            if !draft.backup.is_intact(self) {
                return Err(WriteError::Conflict);
            }
            if version.includes_saved {
                self.remove(&version.location, draft.base)?;
            }
            draft.backup.clone().remove(self);
        } else {
            self.remove(&version.location, version.text.as_deref().ok().map(digest))?;
        }
        if version.includes_saved && matches!(version.location, Location::Stored(..)) {
            self.forget_run(&version.location)?;
        }
        Ok(())
    }
}
