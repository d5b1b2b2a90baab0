//! Everything that a person makes and the game keeps: levels, games, presets, drafts, runs and exports.
//!
//! Nothing here replaces or removes a text that its caller has not seen. A write says what it expects to find, and a
//! new document gets a free name.

mod backup;
mod drafts;
mod follow;
mod games;
mod level_file;
mod location;
mod record;
mod runs;

use std::path::PathBuf;

use blinkstep::assets::Assets;
pub use blinkstep::random::digest;
use blinkstep::text::{self, Problems};

pub use backup::Backup;
pub use drafts::LevelVersion;
pub use follow::{Followed, Follower};
pub use level_file::LevelFile;
pub use location::{Kind, Location};
pub use record::RecordFile;

use crate::platform::storage::file_name;
use crate::platform::{self, Storage};

/// Stands for a text.
pub type Digest = u64;

/// The first of a file's errors, without its excerpt.
pub fn first_error(problems: &Problems, file: &str) -> String {
    first_line(&problems[0].render(file))
}

pub fn first_line(message: &str) -> String {
    message.lines().next().unwrap_or_default().into()
}

#[derive(Debug, PartialEq)]
pub enum WriteError {
    /// Something other than what was expected is there.
    Conflict,
    /// Ready to show.
    Failed(String),
}

impl From<String> for WriteError {
    fn from(error: String) -> Self {
        Self::Failed(error)
    }
}

/// Errors are ready to show.
#[derive(Clone)]
pub struct Documents {
    storage: Storage,
    /// What a typed path is relative to.
    working_folder: PathBuf,
    /// What the names in a level's header are looked up in.
    pub assets: Assets,
}

impl Documents {
    pub fn new(storage: Storage, working_folder: PathBuf) -> Self {
        Self { storage, working_folder, assets: Assets::default() }
    }

    /// In the user's data folder, with paths relative to the process's own folder.
    pub fn open() -> Self {
        Self::new(Storage::open(), std::env::current_dir().unwrap_or_default())
    }

    /// The file that a person means by a typed or pasted path.
    pub fn typed_path(&self, typed: &str) -> PathBuf {
        // A file manager puts quotes round a copied path.
        self.working_folder.join(typed.trim().trim_matches(['"', '\'']))
    }

    /// Where a document is, for a message.
    pub fn place(&self, location: &Location) -> String {
        match location {
            Location::File(path) => text::printable(&path.to_string_lossy()),
            Location::Stored(kind, file) => self.storage.place(&kind.entry(file)),
            Location::Room(..) | Location::Unsaved(_) => location.label(),
        }
    }

    /// With its byte-order mark, if it has one. `None` if nothing is there.
    pub fn read(&self, location: &Location) -> Result<Option<String>, String> {
        match location {
            Location::File(path) if matches!(path.try_exists(), Ok(false)) => Ok(None),
            Location::File(path) => text::read_verbatim(path).map(Some),
            Location::Stored(kind, file) => self.storage.read(&kind.entry(file)),
            Location::Room(game, name) => Ok(self.read_room(game, name)?.map(|(_, text)| text)),
            Location::Unsaved(_) => Ok(None),
        }
    }

    /// In order of name.
    pub fn list(&self, kind: Kind) -> Result<Vec<Location>, String> {
        let files = self.storage.list(kind.folder())?.into_iter().filter(|file| kind.accepts(file));
        Ok(files.map(|file| Location::Stored(kind, file)).collect())
    }

    /// Stores a new document under the first free name that is made from `title`.
    pub fn add(&self, kind: Kind, title: &str, text: &str) -> Result<Location, String> {
        self.add_as(kind, &kind.file_name(title), text, false)
    }

    /// As [`Self::add`], but that very text under such a name will do.
    pub fn add_unless_present(&self, kind: Kind, title: &str, text: &str) -> Result<Location, String> {
        self.add_as(kind, &kind.file_name(title), text, true)
    }

    fn add_as(&self, kind: Kind, wanted: &str, text: &str, reuse: bool) -> Result<Location, String> {
        let will_do =
            |place: &Location| reuse && self.read(place).is_ok_and(|held| held.as_deref() == Some(text));
        self.add_with(kind, wanted, will_do, |place| self.write(place, text))
    }

    /// Goes through `wanted` and its numbered forms, until one is free to `write` or `will_do` as it is.
    fn add_with(
        &self,
        kind: Kind,
        wanted: &str,
        will_do: impl Fn(&Location) -> bool,
        write: impl Fn(&Location) -> Result<(), String>,
    ) -> Result<Location, String> {
        self.exclusively(|| {
            // Some file systems take no notice of letter case.
            let taken: Vec<String> =
                self.storage.list(kind.folder())?.iter().map(|it| it.to_uppercase()).collect();
            let mut number = 1;
            loop {
                let file = numbered(wanted, number);
                let is_free = !taken.contains(&file.to_uppercase());
                let location = Location::Stored(kind, file);
                if is_free {
                    return write(&location).map(|()| location);
                }
                if will_do(&location) {
                    return Ok(location);
                }
                number += 1;
            }
        })
    }

    /// Writes `text`, provided that the location is empty or still holds what was `seen` there.
    pub fn save(&self, location: &Location, seen: Option<Digest>, text: &str) -> Result<(), WriteError> {
        self.exclusively(|| match self.read(location)? {
            Some(held) if held == text => Ok(()),
            Some(held) if Some(digest(&held)) != seen => Err(WriteError::Conflict),
            _ => Ok(self.write(location, text)?),
        })
    }

    /// Removes a stored document, provided that it still holds what was `seen`. A file elsewhere is left alone.
    pub fn remove(&self, location: &Location, seen: Option<Digest>) -> Result<(), WriteError> {
        let Location::Stored(kind, file) = location else { return Ok(()) };
        self.exclusively(|| match self.read(location) {
            Ok(Some(held)) if Some(digest(&held)) != seen => Err(WriteError::Conflict),
            // One that could not be read when it was seen can be removed all the same.
            Err(error) if seen.is_some() => Err(error.into()),
            _ => Ok(self.storage.remove(&kind.entry(file))?),
        })
    }

    /// Hands a file to the person, and says where it went: a download in a browser, and a new file in the data
    /// folder's `exports` on the desktop.
    pub fn export(&self, name: &str, text: &str) -> Result<String, String> {
        let name = file_name(name);
        if platform::download(&name, text.as_bytes()) {
            return Ok(format!("Downloading {name}"));
        }
        let location = self.add_as(Kind::Export, &name, text, true)?;
        Ok(format!("Saved as {}", self.place(&location)))
    }

    /// As [`Self::export`], for a file that is not text or is too large to be a document.
    pub fn export_bytes(&self, name: &str, bytes: &[u8]) -> Result<String, String> {
        let name = file_name(name);
        if platform::download(&name, bytes) {
            return Ok(format!("Downloading {name}"));
        }
        // An empty document holds the free name while the file is written.
        let location = self.add_as(Kind::Export, &name, "", false)?;
        let path = location.file_name().and_then(|file| self.storage.path(&Kind::Export.entry(&file)));
        platform::write_file(&path.ok_or("there is no folder for exports")?, bytes)?;
        Ok(format!("Saved as {}", self.place(&location)))
    }

    fn write(&self, location: &Location, text: &str) -> Result<(), String> {
        match location {
            Location::File(path) => platform::write_file(path, text),
            Location::Stored(kind, file) => self.storage.write(&kind.entry(file), text),
            Location::Room(game, name) => self.write_room(game, name, text),
            Location::Unsaved(_) => Err("it has no file yet".into()),
        }
    }

    /// Keeps other windows from writing between a look and a write. A data folder in which no lock can be made must not
    /// stop a file elsewhere from being saved.
    fn exclusively<T>(&self, work: impl Fn() -> T) -> T {
        self.storage.exclusively(&work).unwrap_or_else(|_| work())
    }
}

/// `file`, with `number` before its extension from 2 on.
fn numbered(file: &str, number: usize) -> String {
    match file.rsplit_once('.') {
        _ if number == 1 => file.into(),
        Some((stem, extension)) => file_name(&format!("{stem} {number}.{extension}")),
        None => file_name(&format!("{file} {number}")),
    }
}
