//! Where a person's levels live, and the drafts that hold their unsaved changes.

use std::path::PathBuf;

use blinkstep::level::Level;
use blinkstep::random::mix;
use blinkstep::replay::Replay;
use blinkstep::text::{self, printable};

use crate::platform::storage::file_name;
use crate::platform::{self, Date, Storage};

const LEVELS: &str = "levels";
const DRAFTS: &str = "drafts";
const DRAFT_FORMAT: &str = "blinkstep draft 1";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Home {
    /// An absolute path.
    File(PathBuf),
    /// A file name in My levels.
    Shelf(String),
    /// Never saved. The text tells such levels apart.
    Nowhere(String),
}

/// The same on every system and in every version, since drafts keep it.
pub fn digest(text: &str) -> u64 {
    let word = |bytes: &[u8]| bytes.iter().fold(1, |word, &byte| word << 8 | u64::from(byte));
    text.as_bytes().chunks(7).fold(0, |digest, bytes| mix(digest ^ word(bytes)))
}

impl Home {
    pub fn nowhere() -> Self {
        thread_local!(static MADE: std::cell::Cell<u32> = const { std::cell::Cell::new(0) });
        Self::Nowhere(format!("{} {} {}", Date::now(), platform::now(), MADE.replace(MADE.get() + 1)))
    }

    /// `None` if nothing is saved there.
    pub fn read(&self, storage: &Storage) -> Result<Option<String>, String> {
        match self {
            Self::File(path) if matches!(path.try_exists(), Ok(false)) => Ok(None),
            Self::File(path) => text::read_verbatim(path).map(Some),
            Self::Shelf(name) => storage.read(&format!("{LEVELS}/{name}")),
            Self::Nowhere(_) => Ok(None),
        }
    }

    /// Gives where the text went: a level with no home gets one in My levels, named after its `title`.
    pub fn write(&self, storage: &Storage, title: &str, text: &str) -> Result<Self, String> {
        match self {
            Self::File(path) => platform::write_file(path, text)?,
            Self::Shelf(name) => storage.write(&format!("{LEVELS}/{name}"), text)?,
            Self::Nowhere(_) => return free_place(storage, title, |_| false)?.write(storage, title, text),
        }
        Ok(self.clone())
    }

    /// Removes its draft, and a level of My levels itself. A file elsewhere is left alone.
    pub fn remove(&self, storage: &Storage) -> Result<(), String> {
        if let Self::Shelf(name) = self {
            storage.remove(&format!("{LEVELS}/{name}"))?;
            storage.remove(&self.run_entry())?;
        }
        Draft::remove(storage, self)
    }

    /// The author's run. The level may have changed since.
    pub fn run(&self, storage: &Storage) -> Option<Replay> {
        Replay::parse(&storage.read(&self.run_entry()).ok()??).ok()
    }

    /// A level with no home has nowhere to keep one.
    pub fn keep_run(&self, storage: &Storage, run: Option<&Replay>) -> Result<(), String> {
        let run = run.filter(|_| !matches!(self, Self::Nowhere(_)));
        run.map_or(Ok(()), |run| storage.write(&self.run_entry(), &run.to_string()))
    }

    fn run_entry(&self) -> String {
        format!("runs/{:016x}.{}", digest(&self.line()), Replay::EXTENSION)
    }

    /// For a message.
    pub fn label(&self) -> String {
        match self {
            Self::File(path) => printable(&path.file_name().unwrap_or_default().to_string_lossy()),
            Self::Shelf(name) => format!("{name} in My levels"),
            Self::Nowhere(_) => "not saved yet".into(),
        }
    }

    fn line(&self) -> String {
        match self {
            Self::File(path) => format!("file {}", printable(&path.to_string_lossy())),
            Self::Shelf(name) => format!("shelf {name}"),
            Self::Nowhere(id) => format!("new {id}"),
        }
    }

    fn from_line(line: &str) -> Option<Self> {
        Some(match line.split_once(' ')? {
            ("file", path) => Self::File(path.into()),
            ("shelf", name) => Self::Shelf(name.into()),
            (_, id) => Self::Nowhere(id.into()),
        })
    }
}

/// A file name made from a level's title, with `number` after it from 2 on.
pub fn named(title: &str, number: usize) -> String {
    let stem = file_name(&title[..title.floor_char_boundary(60)]);
    let number = if number > 1 { format!(" {number}") } else { String::new() };
    file_name(&format!("{stem}{number}.{}", Level::EXTENSION))
}

/// The first place named after `title` that is empty, or else will do.
fn free_place(storage: &Storage, title: &str, will_do: impl Fn(&Home) -> bool) -> Result<Home, String> {
    // Some file systems take no notice of letter case.
    let taken: Vec<String> = storage.list(LEVELS)?.iter().map(|name| name.to_uppercase()).collect();
    let mut number = 1;
    loop {
        let name = named(title, number);
        if !taken.contains(&name.to_uppercase()) || will_do(&Home::Shelf(name.clone())) {
            return Ok(Home::Shelf(name));
        }
        number += 1;
    }
}

/// Adds a level to My levels, unless that very text is there already. It never replaces another.
pub fn import(storage: &Storage, title: &str, text: &str, run: Option<&Replay>) -> Result<Home, String> {
    let holds_it = |home: &Home| home.read(storage).is_ok_and(|held| held.as_deref() == Some(text));
    let home = free_place(storage, title, holds_it)?.write(storage, title, text)?;
    home.keep_run(storage, run).map(|()| home)
}

/// Every level with unsaved changes, then the rest of My levels.
pub fn homes(storage: &Storage) -> Result<Vec<Home>, String> {
    let drafts =
        storage.list(DRAFTS)?.into_iter().filter_map(|name| Draft::at(storage, &format!("{DRAFTS}/{name}")));
    let mut homes: Vec<Home> = drafts.map(|draft| draft.home).collect();
    homes.sort_by_key(Home::line);
    let is_level = |name: &String| name.to_ascii_lowercase().ends_with(".txt");
    for home in storage.list(LEVELS)?.into_iter().filter(is_level).map(Home::Shelf) {
        if !homes.contains(&home) {
            homes.push(home);
        }
    }
    Ok(homes)
}

pub struct Draft {
    pub home: Home,
    /// The digest of what was at its home when the changes began.
    pub base: Option<u64>,
    pub text: String,
}

impl Draft {
    fn entry(home: &Home) -> String {
        format!("{DRAFTS}/{:016x}.draft", digest(&home.line()))
    }

    fn at(storage: &Storage, entry: &str) -> Option<Self> {
        let stored = storage.read(entry).ok()??;
        let [DRAFT_FORMAT, home, base, text] = stored.splitn(4, '\n').collect::<Vec<_>>()[..] else {
            return None;
        };
        Some(Self { home: Home::from_line(home)?, base: base.parse().ok(), text: text.into() })
    }

    pub fn read(storage: &Storage, home: &Home) -> Option<Self> {
        Self::at(storage, &Self::entry(home))
    }

    pub fn write(&self, storage: &Storage) -> Result<(), String> {
        let base = self.base.map(|base| base.to_string()).unwrap_or_default();
        storage
            .write(&Self::entry(&self.home), &[DRAFT_FORMAT, &self.home.line(), &base, &self.text].join("\n"))
    }

    pub fn remove(storage: &Storage, home: &Home) -> Result<(), String> {
        storage.remove(&Self::entry(home))
    }
}
