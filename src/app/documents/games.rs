//! Games: a folder, a zip, or a zip in My levels. A browser stores only text, and so holds the zip as Base64.

use std::fs;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use blinkstep::assets::Assets;
use blinkstep::campaign::{Bundle, Change, Step, assets_of};
use blinkstep::text::{self, printable};

use super::{Documents, Kind, Location, WriteError};
use crate::platform::{self, IS_WEB};

fn folder_of(game: &Location) -> Option<&Path> {
    if let Location::File(path) = game { path.is_dir().then_some(path) } else { None }
}

impl Documents {
    fn read_zip(&self, game: &Location) -> Result<Vec<u8>, String> {
        let failure = |error: &str| format!("{}: {error}", self.place(game));
        match game {
            Location::File(path) => Bundle::read_zip(path).map_err(|error| failure(&error)),
            Location::Stored(kind, file) => match self.storage.read_bytes(&kind.entry(file))? {
                Some(stored) if IS_WEB => BASE64.decode(stored).map_err(|_| failure("it is damaged")),
                Some(stored) => Ok(stored),
                None => Err(failure("it has been deleted")),
            },
            Location::Room(..) | Location::Unsaved(_) => Err(failure("this is no game")),
        }
    }

    fn write_zip(&self, game: &Location, zip: &[u8]) -> Result<(), String> {
        match game {
            Location::File(path) => platform::write_file(path, zip),
            Location::Stored(kind, file) if IS_WEB => {
                self.storage.write(&kind.entry(file), &BASE64.encode(zip))
            }
            Location::Stored(kind, file) => self.storage.write_bytes(&kind.entry(file), zip),
            Location::Room(..) | Location::Unsaved(_) => Err("this is no game".into()),
        }
    }

    fn unzip(&self, game: &Location, zip: &[u8]) -> Result<Bundle, String> {
        Bundle::from_zip(&game.stem(), zip).map_err(|error| format!("{}: {error}", self.place(game)))
    }

    pub fn read_game(&self, game: &Location) -> Result<Bundle, String> {
        match folder_of(game) {
            Some(folder) => Bundle::from_folder(folder),
            None => self.unzip(game, &self.read_zip(game)?),
        }
    }

    /// Adds a game to My levels under a free name, unless those very files are there already.
    pub fn add_game(&self, bundle: &Bundle) -> Result<Location, String> {
        let is_same = |place: &Location| self.read_game(place).is_ok_and(|held| held.files == bundle.files);
        let write = |place: &Location| self.write_zip(place, &bundle.to_zip());
        self.add_with(Kind::Game, &Kind::Game.file_name(&bundle.title()), is_same, write)
    }

    /// Hands the person a game's files as a zip, and says where that went.
    pub fn export_game(&self, game: &Location) -> Result<String, String> {
        let bundle = self.read_game(game);
        let title = bundle.as_ref().map_or_else(|_| game.stem(), Bundle::title);
        let zip = match folder_of(game).map(|_| bundle).transpose()? {
            Some(bundle) => match bundle.lost_files().next() {
                Some((path, error)) => return Err(printable(&format!("{path}: {error}"))),
                None => bundle.to_zip(),
            },
            None => self.read_zip(game)?,
        };
        self.export_bytes(&Kind::Game.file_name(&title), &zip)
    }

    /// Removes a game from My levels, provided that it is still as it was `seen`, or still cannot be read.
    pub fn remove_game(&self, game: &Location, seen: Option<&Bundle>) -> Result<(), WriteError> {
        let Location::Stored(kind, file) = game else { return Ok(()) };
        self.exclusively(|| match self.read_game(game) {
            Ok(held) if Some(&held) != seen => Err(WriteError::Conflict),
            _ => Ok(self.storage.remove(&kind.entry(file))?),
        })
    }

    /// Makes all of a change, or none of it if the files that it touches are not as it expects.
    pub fn change_game(&self, game: &Location, change: &Change) -> Result<(), WriteError> {
        self.exclusively(|| self.make_change(game, change))
    }

    fn make_change(&self, game: &Location, change: &Change) -> Result<(), WriteError> {
        let Some(folder) = folder_of(game) else {
            let zip = self.read_zip(game)?;
            self.unzip(game, &zip)?.changed(change).map_err(|_| WriteError::Conflict)?;
            let changed = Bundle::changed_zip(&zip, change)?;
            // A game that has grown past a limit could not be opened again.
            self.unzip(game, &changed)?;
            return Ok(self.write_zip(game, &changed)?);
        };
        Bundle::from_folder(folder)?.changed(change).map_err(|_| WriteError::Conflict)?;
        for (index, step) in change.0.iter().enumerate() {
            if let Err(error) = take_step(folder, step) {
                // Should this fail too, every room is still there under one of its names.
                _ = change.0[..index].iter().rev().try_for_each(|done| take_step(folder, &done.reversed()));
                return Err(error.into());
            }
        }
        Ok(())
    }

    /// A room's path in its game, and its text. One in a folder keeps its byte-order mark.
    pub(super) fn read_room(&self, game: &Location, name: &str) -> Result<Option<(String, String)>, String> {
        let bundle = self.read_game(game)?;
        let Some(path) = bundle.room_path(name) else { return Ok(None) };
        let text = match (folder_of(game), bundle.files.get(path)) {
            (Some(folder), _) => text::read_verbatim(&folder.join(path))?,
            (None, Some(text)) => text.clone(),
            (None, None) => return Err(format!("{}: this is not text", printable(path))),
        };
        Ok(Some((path.into(), text)))
    }

    /// The caller holds the lock, and has seen what it replaces.
    pub(super) fn write_room(&self, game: &Location, name: &str, text: &str) -> Result<(), String> {
        let gone = "this room is no longer in its game; choose Save a copy in the menu";
        let (path, old) = self.read_room(game, name)?.ok_or(gone)?;
        if let Some(folder) = folder_of(game) {
            return platform::write_file(&folder.join(path), text);
        }
        let change = Change(vec![Step::Write { path, old: Some(old), new: Some(text.into()) }]);
        self.make_change(game, &change).map_err(|error| match error {
            WriteError::Conflict => "another program has just changed the game".into(),
            WriteError::Failed(error) => error,
        })
    }

    /// What the names in the header of the level at `location` are looked up in.
    pub fn assets_for(&self, location: &Location) -> Assets {
        match location {
            Location::Room(game, _) if let Ok(bundle) = self.read_game(game) => {
                assets_of(&bundle, &self.assets)
            }
            _ => self.assets.clone(),
        }
    }

    /// The names of a game's rooms that have unsaved changes.
    pub fn drafted_rooms(&self, game: &Location) -> Vec<String> {
        let name = |location| match location {
            Location::Room(other, name) if *other == *game => Some(name),
            _ => None,
        };
        self.drafts().unwrap_or_default().into_iter().filter_map(|draft| name(draft.location)).collect()
    }
}

fn take_step(game: &Path, step: &Step) -> Result<(), String> {
    let (Step::Move { from: path, .. } | Step::Write { path, .. }) = step;
    let file = game.join(path);
    let failure = |error: std::io::Error| printable(&format!("cannot change {}: {error}", file.display()));
    let make_folder = |file: &Path| fs::create_dir_all(file.with_file_name("")).map_err(failure);
    match step {
        Step::Move { to, .. } if game.join(to).symlink_metadata().is_ok() => {
            return Err(format!("{} is in the way", printable(to)));
        }
        Step::Move { to, .. } => {
            make_folder(&game.join(to))?;
            fs::rename(&file, game.join(to)).map_err(failure)?;
        }
        Step::Write { new: Some(text), .. } => {
            make_folder(&file)?;
            platform::write_file(&file, text)?;
        }
        Step::Write { new: None, .. } => fs::remove_file(&file).map_err(failure)?,
    }
    // A chapter's folder goes with its last file. This fails for one that holds anything at all.
    if let Some((folder, _)) = path.rsplit_once('/') {
        _ = fs::remove_dir(game.join(folder));
    }
    Ok(())
}
