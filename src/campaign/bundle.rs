//! A game's files, in memory. They come from a folder, a zip or the program itself, and are never unpacked to a disk.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::path::Path;

use include_dir::{Dir, include_dir};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::About;
use super::change::{Change, Step, move_files};
use crate::assets::Kind;
use crate::level::Level;
use crate::replay::Replay;
use crate::text::{self, printable};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bundle {
    /// Of the folder, or of the zip without its extension.
    pub name: String,
    /// Texts by their paths, which have `/` between their parts.
    pub files: BTreeMap<String, String>,
    /// Why each of the other files is not text.
    pub unreadable: BTreeMap<String, String>,
}

/// Whether a file or folder is one that a system or a text editor leaves behind.
fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

/// Whether a path's extension is `extension`, in any letter case.
pub(super) fn has_extension(path: &str, extension: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, found)| found.eq_ignore_ascii_case(extension))
}

/// Pictures, and whatever else a maker keeps in the folder, are no part of the game.
fn is_game_file(path: &str) -> bool {
    let is_asset = || {
        let is_in_folder = path.rsplit('/').nth(1).is_some_and(|folder| Kind::of_folder(folder).is_some());
        is_in_folder && Kind::EXTENSIONS.iter().any(|extension| has_extension(path, extension))
    };
    [Level::EXTENSION, Replay::EXTENSION, About::EXTENSION].iter().any(|it| has_extension(path, it))
        || is_asset()
}

/// Adds up what has been read, and refuses the game once that is too much.
#[derive(Default)]
struct Tally {
    files: usize,
    bytes: u64,
}

impl Tally {
    fn add_files(&mut self, count: usize) -> Result<(), String> {
        self.files += count;
        if self.files > Bundle::MAX_FILES {
            return Err("a game may hold at most 20,000 files and folders".into());
        }
        Ok(())
    }

    fn add_bytes(&mut self, count: u64) -> Result<(), String> {
        self.bytes = self.bytes.saturating_add(count);
        if self.bytes > Bundle::MAX_BYTES as u64 {
            return Err(Bundle::too_big());
        }
        Ok(())
    }
}

impl Bundle {
    /// Of the game's files together, and of a zip.
    pub const MAX_BYTES: usize = 64 << 20;
    pub const MAX_FILES: usize = 20_000;

    pub fn too_big() -> String {
        format!("a game may hold at most {} MiB", Self::MAX_BYTES >> 20)
    }

    /// The build script's copy of `levels/`.
    pub(super) fn built_in() -> Self {
        static LEVELS: Dir = include_dir!("$OUT_DIR/levels");
        Self::embedded("levels", &LEVELS)
    }

    /// A game of three rooms to start from. `seed` makes its `id`, which keeps its save apart from others'.
    pub fn starter(title: &str, seed: u64) -> Self {
        static STARTER: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/starter");
        let mut bundle = Self::embedded(title, &STARTER);
        let title: String = printable(title).chars().take(About::MAX_TITLE).collect();
        let about = bundle.files.entry(About::FILE.into()).or_default();
        *about = about.replace("{id}", &format!("{seed:016x}")).replace("{title}", &title);
        bundle
    }

    fn embedded(name: &str, top: &Dir) -> Self {
        let mut bundle = Self { name: name.into(), ..Self::default() };
        let mut folders = vec![top];
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            for file in folder.files() {
                bundle
                    .insert(file.path().to_string_lossy().replace('\\', "/"), text::decode(file.contents()));
            }
        }
        bundle
    }

    fn insert(&mut self, path: String, text: Result<String, String>) {
        match text {
            Ok(text) => self.files.insert(path, text),
            Err(error) => self.unreadable.insert(path, error),
        };
    }

    /// A folder or a zip. The error is ready to show.
    pub fn open(path: &Path) -> Result<Self, String> {
        if path.is_dir() {
            return Self::from_folder(path);
        }
        let failure = |error: String| format!("{}: {error}", printable(&path.to_string_lossy()));
        let bytes = Self::read_zip(path).map_err(failure)?;
        Self::from_zip(&path.file_stem().unwrap_or_default().to_string_lossy(), &bytes).map_err(failure)
    }

    /// Of a file that is over the limit, just enough to show that it is.
    pub fn read_zip(path: &Path) -> Result<Vec<u8>, String> {
        let mut bytes = Vec::new();
        let file = std::fs::File::open(path);
        let read = file.and_then(|file| file.take(Self::MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
        read.map(|_| bytes).map_err(|error| error.to_string())
    }

    /// Links are not followed, so that nothing outside the folder is ever published with it.
    pub fn from_folder(folder: &Path) -> Result<Self, String> {
        Self::from_part_of_folder(folder, |_| true)
    }

    /// Only what a room that is opened alone needs of its game: `about.game` and the assets.
    pub fn without_rooms(folder: &Path) -> Result<Self, String> {
        Self::from_part_of_folder(folder, |name| {
            name.eq_ignore_ascii_case(About::FILE) || Kind::of_folder(name).is_some()
        })
    }

    /// `is_wanted` is asked about each name at the top of the folder.
    fn from_part_of_folder(folder: &Path, is_wanted: fn(&str) -> bool) -> Result<Self, String> {
        let failure = |error: String| format!("{}: {error}", printable(&folder.to_string_lossy()));
        let whole = folder.canonicalize().map_err(|error| failure(error.to_string()))?;
        let name = whole.file_name().unwrap_or_default().to_string_lossy().into();
        let mut bundle = Self { name, ..Self::default() };
        let mut tally = Tally::default();
        let mut found = Vec::new();
        let mut folders = vec![(whole, String::new())];
        while let Some((folder, prefix)) = folders.pop() {
            for entry in folder.read_dir().map_err(|error| failure(format!("{prefix}{error}")))?.flatten() {
                let name = entry.file_name().to_string_lossy().into_owned();
                if is_hidden(&name) || (prefix.is_empty() && !is_wanted(&name)) {
                    continue;
                }
                tally.add_files(1).map_err(failure)?;
                let path = format!("{prefix}{name}");
                match entry.metadata() {
                    Ok(kind) if kind.is_dir() => folders.push((entry.path(), path + "/")),
                    _ if !is_game_file(&path) => {}
                    Ok(kind) if kind.is_file() => {
                        tally.add_bytes(kind.len()).map_err(failure)?;
                        found.push((path, entry.path()));
                    }
                    Ok(_) => bundle.insert(path, Err("this is a link; put a copy of the file here".into())),
                    Err(error) => bundle.insert(path, Err(error.to_string())),
                }
            }
        }
        for (path, file) in found {
            let bytes = std::fs::read(file).map_err(|error| error.to_string());
            bundle.insert(path, bytes.and_then(|bytes| text::decode(&bytes)));
        }
        Ok(bundle)
    }

    /// Whether a file that starts with these bytes is meant as a zip.
    pub fn is_zip(bytes: &[u8]) -> bool {
        bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
    }

    pub fn from_zip(name: &str, bytes: &[u8]) -> Result<Self, String> {
        let damaged = |error: zip::result::ZipError| format!("this is not a whole zip ({error})");
        Tally::default().add_bytes(bytes.len() as u64)?;
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let mut tally = Tally::default();
        tally.add_files(archive.len())?;
        let mut found = Vec::new();
        for index in 0..archive.len() {
            let file = archive.by_index_raw(index).map_err(damaged)?;
            // macOS writes names in UTF-8 without saying so.
            let path = str::from_utf8(file.name_raw()).unwrap_or(file.name());
            if let Some(path) = inner_path(path)?.filter(|path| file.is_file() && is_game_file(path)) {
                tally.add_bytes(file.size())?;
                found.push((path, index));
            }
        }
        let mut bundle = Self { name: name.into(), ..Self::default() };
        let top = top_folder(found.iter().map(|(path, _)| path.as_str()));
        if let Some(folder) = top.trim_end_matches('/').rsplit('/').next().filter(|it| !it.is_empty()) {
            bundle.name = folder.into();
        }
        for (path, index) in found {
            let text = unpack(&mut archive, index).and_then(|bytes| text::decode(&bytes));
            bundle.insert(path[top.len()..].into(), text);
        }
        Ok(bundle)
    }

    /// A zip with a change made to the game in it. Its other files, such as pictures, are copied as they are.
    pub fn changed_zip(bytes: &[u8], change: &Change) -> Result<Vec<u8>, String> {
        enum Contents<'a> {
            Entry(usize),
            Text(&'a str),
        }
        let failure = |error: zip::result::ZipError| format!("cannot write the zip: {error}");
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(failure)?;
        let mut files = BTreeMap::new();
        let mut own = Vec::new();
        for index in 0..archive.len() {
            let file = archive.by_index_raw(index).map_err(failure)?;
            let name = str::from_utf8(file.name_raw()).unwrap_or(file.name());
            if file.is_file() {
                let path = inner_path(name)?;
                own.extend(path.clone().filter(|path| is_game_file(path)));
                files.insert(path.unwrap_or(name.into()), Contents::Entry(index));
            }
        }
        let top = top_folder(own.iter().map(String::as_str));
        let inside = |path: &str| format!("{top}{path}");
        for step in &change.0 {
            match step {
                Step::Move { from, to } => move_files(&mut files, &inside(from), &inside(to)),
                Step::Write { path, new: Some(text), .. } => {
                    _ = files.insert(inside(path), Contents::Text(text))
                }
                Step::Write { path, new: None, .. } => _ = files.remove(&inside(path)),
            }
        }
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, contents) in files {
            let written = match contents {
                Contents::Entry(index) => {
                    archive.by_index_raw(index).and_then(|file| writer.raw_copy_file_rename(file, path))
                }
                Contents::Text(text) => writer
                    .start_file(path, SimpleFileOptions::default())
                    .and_then(|()| Ok(writer.write_all(text.as_bytes())?)),
            };
            written.map_err(failure)?;
        }
        Ok(writer.finish().map_err(failure)?.into_inner())
    }

    /// With the files in a folder of the game's name, as a person would zip it.
    pub fn to_zip(&self) -> Vec<u8> {
        let folder = self.name.replace(['/', '\\', ':'], "_");
        let folder = if folder.is_empty() || is_hidden(&folder) { "game" } else { &folder };
        zip(self.files.iter().map(|(path, text)| (format!("{folder}/{path}"), text.as_bytes())))
    }
}

pub(super) fn zip<'a>(files: impl IntoIterator<Item = (String, &'a [u8])>) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        writer.start_file(path, SimpleFileOptions::default()).expect("the names differ");
        writer.write_all(bytes).expect("it is written to memory");
    }
    writer.finish().expect("it is written to memory").into_inner()
}

/// No more is unpacked than the zip has declared, whatever the data would grow to.
fn unpack(archive: &mut ZipArchive<Cursor<&[u8]>>, index: usize) -> Result<Vec<u8>, String> {
    let file = archive.by_index(index).map_err(|error| error.to_string())?;
    let size = file.size();
    let mut bytes = Vec::new();
    file.take(size + 1).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    if bytes.len() as u64 == size { Ok(bytes) } else { Err("its size is not what the zip says".into()) }
}

/// A zip's name for a file, with `/` between its parts. `None` if it is hidden.
fn inner_path(name: &str) -> Result<Option<String>, String> {
    if name.len() > 1000 {
        return Err("a path in a zip may be at most 1,000 bytes".into());
    }
    let parts: Vec<&str> = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    let is_absolute = name.starts_with(['/', '\\']) || name.get(1..2) == Some(":");
    if is_absolute || parts.contains(&"..") {
        let name: String = printable(name).chars().take(200).collect();
        return Err(format!("`{name}` points outside the zip"));
    }
    Ok((!parts.iter().copied().any(is_hidden)).then(|| parts.join("/")))
}

/// The folder that every path lies in, with its last `/`. It is the one that was zipped.
fn top_folder<'a>(mut paths: impl Iterator<Item = &'a str> + Clone) -> String {
    let top = paths.clone().next().and_then(|path| path.split_inclusive('/').next()).unwrap_or_default();
    if top.ends_with('/') && paths.all(|path| path.starts_with(top)) { top.into() } else { String::new() }
}
