//! The rooms built into the game: `levels/CHAPTER/NN-NAME.txt`, each with its proven route beside it.

use include_dir::{Dir, include_dir};

use crate::level::Level;
use crate::replay::Replay;
use crate::text;

/// The build script's copy of `levels/`.
static LEVELS: Dir = include_dir!("$OUT_DIR/levels");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room {
    /// The file's name without its number and extension. It never changes: saves are keyed by it.
    pub name: &'static str,
    /// The folder's name without its number.
    pub chapter: &'static str,
    /// Below `levels/`.
    pub path: &'static str,
    pub text: &'static str,
}

/// `2-garden` without the number that orders it, if it has one.
fn unnumbered(name: &str) -> Option<&str> {
    name.split_once('-').filter(|(number, _)| number.parse::<u32>().is_ok()).map(|(_, name)| name)
}

/// The rooms of the numbered folders, in playing order.
pub fn all() -> impl Iterator<Item = Room> {
    LEVELS.dirs().flat_map(Dir::files).filter_map(|file| {
        let path = file.path();
        let name = unnumbered(path.file_name()?.to_str()?.strip_suffix(".txt")?)?;
        let chapter = unnumbered(path.parent()?.to_str()?)?;
        Some(Room { name, chapter, path: path.to_str()?, text: file.contents_utf8()? })
    })
}

/// The room with this name, file name or title, in any letter case.
pub fn find(name: &str) -> Option<Room> {
    let name = text::plain(name).trim().replace([' ', '_'], "-");
    all().find(|room| room.name.eq_ignore_ascii_case(unnumbered(&name).unwrap_or(&name)))
}

/// Any other embedded file, by its path below `levels/`.
pub fn file(path: &str) -> Option<&'static str> {
    LEVELS.get_file(path)?.contents_utf8()
}

/// The levels in a folder below `levels/`, in order of file name.
pub fn levels_in(folder: &str) -> impl Iterator<Item = Level> + use<> {
    let files = LEVELS.get_dir(folder).into_iter().flat_map(Dir::files);
    let levels = files.filter(|file| file.path().extension().is_some_and(|it| it == Level::EXTENSION));
    levels.filter_map(|file| Some(Level::read(file.contents_utf8()?).0))
}

impl Room {
    pub fn level(&self) -> Level {
        Level::read(self.text).0
    }

    /// The forgiving route through the room, as bare inputs.
    pub fn route(&self) -> Option<Replay> {
        Replay::parse(file(&self.path.replace(".txt", ".replay"))?).ok()
    }
}
