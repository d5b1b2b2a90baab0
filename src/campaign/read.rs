//! From a game's files to its chapters and rooms.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::about::Names;
use super::bundle::has_extension;
use super::entry::RouteFile;
use super::{About, Bundle, Campaign, Chapter, Entry, Rule, name_of, unnumbered};
use crate::assets::{Assets, Kind};
use crate::level::{Level, Tile};
use crate::text::{self, Problems, printable};

/// A text file that is meant as a room.
pub(super) struct RoomFile<'a> {
    pub path: &'a str,
    pub name: String,
    /// Of the folder at the top of the game that it lies in. Empty if it lies in none.
    pub chapter: &'a str,
}

/// What follows a room's stem in the names of its route and its fast route.
pub(super) const ROUTES: [&str; 2] = [".replay", ".fast.replay"];

impl RoomFile<'_> {
    /// As much of its level as `source` holds. One with no name is called after the file.
    pub fn read(&self, source: &str, assets: &Assets) -> (Level, Problems) {
        let (mut level, _, problems) = Level::read_with(source, assets);
        if level.name.is_empty() {
            level.name = title_of(without_extension(file_name(self.path)));
        }
        (level, problems)
    }

    pub fn routes(path: &str) -> [String; 2] {
        ROUTES.map(|ending| format!("{}{ending}", without_extension(path)))
    }
}

/// Whether a `.txt` file that is no valid level is something else, such as a `README.txt`, and not a broken room.
pub fn is_stray_text(file_name: &str, text: Option<&str>) -> bool {
    const USUAL: [&str; 8] =
        ["readme", "read-me", "licence", "license", "credits", "changelog", "notes", "todo"];
    let is_row = |line: &str| {
        let is_ground_or_air = |glyph| matches!(Tile::from_glyph(glyph), Some(Tile::Stone | Tile::Air));
        let marks = line.chars().filter(|glyph| !glyph.is_whitespace());
        2 * marks.clone().filter(|&glyph| is_ground_or_air(glyph)).count() > marks.count().max(4)
    };
    let has_name = |line: &str| text::entry(line).is_some_and(|(key, _)| key.eq_ignore_ascii_case("name"));
    let resembles_level = |text| text::lines(text).any(|line| is_row(line.text) || has_name(line.text));
    USUAL.contains(&name_of(file_name).as_str()) || text.is_some_and(|text| !resembles_level(text))
}

/// A name in lower case, with each number padded so that numbers sort by value.
fn natural(name: &str) -> String {
    let letters: Vec<char> = name.to_lowercase().chars().collect();
    let runs =
        letters.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit()).map(String::from_iter);
    runs.map(|run| if run.starts_with(|it: char| it.is_ascii_digit()) { format!("{run:0>32}") } else { run })
        .collect()
}

pub(super) fn without_extension(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(stem, _)| stem)
}

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// `03-old_well` as `Old well`.
pub fn title_of(name: &str) -> String {
    let words = printable(unnumbered(name)).replace(['-', '_'], " ");
    let (initial, rest) = words.split_at(words.ceil_char_boundary(1));
    initial.to_uppercase() + rest
}

/// In playing order.
pub(super) fn room_files(bundle: &Bundle) -> Vec<RoomFile<'_>> {
    let paths = bundle.files.keys().chain(bundle.unreadable.keys());
    let mut paths: Vec<&String> = paths.filter(|path| has_extension(path, Level::EXTENSION)).collect();
    paths.sort_by_cached_key(|path| without_extension(path).split('/').map(natural).collect::<Vec<_>>());
    let mut taken = BTreeSet::new();
    let mut rooms = Vec::new();
    for path in paths {
        let chapter = path.split_once('/').map_or("", |(folder, _)| folder);
        let short = name_of(file_name(path));
        let name = if taken.insert(short.clone()) { short } else { without_extension(path).to_lowercase() };
        if Kind::of_folder(chapter).is_none() {
            rooms.push(RoomFile { path, name, chapter });
        }
    }
    rooms
}

/// What a game's `about.game` says, and the assets that its rooms are read with.
pub(super) fn read_about(bundle: &Bundle, rooms: &[RoomFile], base: &Assets) -> (About, Assets, Problems) {
    let assets = base.with_files(&bundle.files);
    let chapters: BTreeSet<String> = rooms.iter().map(|room| name_of(room.chapter)).collect();
    let names = Names {
        rooms: rooms.iter().map(|room| room.name.as_str()).collect(),
        chapters: chapters.iter().map(String::as_str).collect(),
    };
    let source = bundle.files.iter().find(|(path, _)| path.eq_ignore_ascii_case(About::FILE));
    let (about, problems) = About::read(source.map_or("", |(_, text)| text), &assets, &names);
    let assets = match about.preset {
        Some(preset) => assets.with_default_preset(preset),
        None => assets,
    };
    (about, assets, problems)
}

/// The assets that a game's rooms are read with, over `base`.
pub fn assets_of(bundle: &Bundle, base: &Assets) -> Assets {
    read_about(bundle, &[], base).1
}

/// What is wrong with a game's `about.game`.
pub fn check_about(bundle: &Bundle, base: &Assets) -> Problems {
    read_about(bundle, &room_files(bundle), base).2
}

impl Campaign {
    /// A broken room is left out, and named in `errors`. It fails only past a limit, or if no room can be played.
    pub fn new(bundle: Bundle) -> Result<Self, String> {
        Self::read(bundle, &Assets::default(), None)
    }

    /// As [`Self::read`], from a folder or a zip. The error starts with the path.
    pub fn open(path: &Path, base: &Assets, previous: Option<&Self>) -> Result<Self, String> {
        let failure = |error: &str| format!("{}: {error}", printable(&path.to_string_lossy()));
        if path.is_file() && !has_extension(&path.to_string_lossy(), "zip") {
            return Err(failure("a game is a folder of levels, or a zip of one"));
        }
        Self::read(Bundle::open(path)?, base, previous).map_err(|error| failure(&error))
    }

    /// As [`Self::new`], with `base` for `--assets`. A room that has become broken stays as it was in `previous`.
    pub fn read(bundle: Bundle, base: &Assets, previous: Option<&Self>) -> Result<Self, String> {
        let files = room_files(&bundle);
        Self::within_limits(files.len(), 0)?;
        let (mut about, assets, about_problems) = read_about(&bundle, &files, base);
        about.title = bundle.title_with(&about).chars().take(About::MAX_TITLE).collect();
        let mut reader = Reader {
            bundle: &bundle,
            about: &about,
            assets: &assets,
            previous: previous.iter().flat_map(|it| &it.entries).map(|it| (it.path.as_str(), it)).collect(),
            problems: Vec::new(),
            tiles: 0,
        };
        if !about_problems.is_empty() {
            reader.problems.push((About::FILE.into(), about_problems));
        }
        let mut entries = Vec::new();
        let mut chapters = Vec::new();
        let mut ending_scene = None;
        for rooms in files.chunk_by(|one, next| one.chapter == next.chapter) {
            let start = entries.len();
            for room in rooms {
                match reader.entry(room, chapters.len())? {
                    Some(entry) if entry.name == about.ending_scene => ending_scene = Some(entry),
                    entry => entries.extend(entry),
                }
            }
            if entries.len() > start {
                chapters.push(chapter(rooms[0].chapter, start..entries.len(), &about));
            }
        }
        let errors = errors(&bundle, &reader.problems);
        set_rules(&mut entries, &about);
        let is_in_story = |entry: &Entry| !entry.hidden && !chapters[entry.chapter].optional;
        let story: Vec<usize> = (0..entries.len()).filter(|&index| is_in_story(&entries[index])).collect();
        match (story.is_empty(), entries.is_empty()) {
            (false, _) => Ok(Self { bundle, about, assets, entries, chapters, story, ending_scene, errors }),
            (true, false) => Err("every room is hidden or optional, so the game has no beginning".into()),
            (true, true) => Err(match errors {
                Some(errors) => format!("no room of this game can be played\n{errors}"),
                None => "it holds no level; a room is a .txt file".into(),
            }),
        }
    }
}

fn chapter(folder: &str, entries: std::ops::Range<usize>, about: &About) -> Chapter {
    let name = name_of(folder);
    let plain_title = || if folder.is_empty() { about.title.clone() } else { title_of(folder) };
    let title = about.chapter_titles.get(&name).cloned().unwrap_or_else(plain_title);
    Chapter { optional: about.optional.contains(&name), name, title, entries }
}

/// A rule that names a broken room opens at once, so that the rest of the game can still be played.
fn set_rules(entries: &mut [Entry], about: &About) {
    let places: BTreeMap<String, usize> = entries.iter().map(|entry| entry.name.clone()).zip(0..).collect();
    for entry in entries {
        entry.rule = about.hidden.get(&entry.name).or(about.open.get(&entry.name)).map(|rule| match rule {
            Rule::AtOnce => Rule::AtOnce,
            Rule::Gems(count) => Rule::Gems(*count),
            Rule::After(room) => places.get(room).copied().map_or(Rule::AtOnce, Rule::After),
            Rule::GemsOf(room) => places.get(room).copied().map_or(Rule::AtOnce, Rule::GemsOf),
        });
    }
}

fn errors(bundle: &Bundle, problems: &[(String, Problems)]) -> Option<String> {
    let unreadable = bundle.lost_files().map(|(path, error)| format!("{}: {error}", printable(path)));
    let errors: Vec<String> =
        problems.iter().map(|(path, found)| found.render(path)).chain(unreadable).collect();
    (!errors.is_empty()).then(|| errors.join("\n"))
}

impl Bundle {
    /// Without reading any room.
    pub fn title(&self) -> String {
        self.title_with(&read_about(self, &room_files(self), &Assets::default()).0)
    }

    /// A game that names no title is called after its folder.
    pub(super) fn title_with(&self, about: &About) -> String {
        if about.title.is_empty() { title_of(&self.name) } else { about.title.clone() }
    }

    /// The paths that could not be read and are missed, each with the reason.
    pub fn lost_files(&self) -> impl Iterator<Item = (&String, &String)> {
        self.unreadable.iter().filter(|(path, _)| !is_stray_text(file_name(path), None))
    }
}

struct Reader<'a> {
    bundle: &'a Bundle,
    about: &'a About,
    assets: &'a Assets,
    /// By path.
    previous: BTreeMap<&'a str, &'a Entry>,
    problems: Vec<(String, Problems)>,
    tiles: usize,
}

impl Reader<'_> {
    /// `None` if the file is no room that can be played.
    fn entry(&mut self, room: &RoomFile, chapter: usize) -> Result<Option<Entry>, String> {
        let Some(source) = self.bundle.files.get(room.path) else { return Ok(None) };
        let (level, problems) = room.read(source, self.assets);
        self.tiles += level.grid.width() as usize * level.grid.height() as usize;
        Campaign::within_limits(0, self.tiles)?;

        let errors = (!problems.is_empty()).then(|| problems.render(room.path));
        let last_good = self.previous.get(room.path).map(|entry| entry.level.clone());
        if errors.is_some() && (last_good.is_some() || !is_stray_text(file_name(room.path), Some(source))) {
            self.problems.push((room.path.into(), problems));
        }
        let Some(level) = (if errors.is_none() { Some(Arc::new(level)) } else { last_good }) else {
            return Ok(None);
        };
        let [route, fast_route] =
            RoomFile::routes(room.path).map(|path| RouteFile::new(self.bundle.files.get(&path)));
        Ok(Some(Entry {
            name: room.name.clone(),
            path: room.path.into(),
            chapter,
            gems: level.grid.find(Tile::Gem).count() as u32,
            hidden: self.about.hidden.contains_key(&room.name),
            rule: None,
            errors,
            route,
            fast_route,
            first_map: self.about.first_maps.get(&room.name).cloned(),
            key: OnceLock::new(),
            level,
        }))
    }
}
