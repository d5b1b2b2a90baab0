//! A game as its maker sees it: every room, whether or not it can be played yet, and the changes that can be made.
//!
//! A room's records and rules go by its file's name without the number. So ordering changes only numbers, and renaming
//! only the `name:` in the file.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::change::{Change, Step};
use super::read::{ROUTES, RoomFile, file_name, read_about, room_files, without_extension};
use super::{About, Bundle, Campaign, is_stray_text, name_of, title_of, unnumbered};
use crate::assets::Assets;
use crate::level::Level;
use crate::level::edit::Document;
use crate::text::{self, printable};

pub struct Outline {
    pub bundle: Bundle,
    /// As it is written, so its title may be empty.
    pub about: About,
    pub assets: Assets,
    pub groups: Vec<Group>,
    /// What is wrong with `about.game`, ready to show.
    pub errors: Option<String>,
}

/// A chapter, or a run of rooms that lie in no folder. It is never empty.
pub struct Group {
    pub folder: String,
    pub title: String,
    pub rooms: Vec<Room>,
}

pub struct Room {
    pub path: String,
    /// What its records are kept by.
    pub name: String,
    /// As much of it as could be read. Its name is never empty.
    pub level: Arc<Level>,
    /// The first reason why it cannot be played.
    pub error: Option<String>,
}

/// A chapter, or one of its rooms, by their indices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub group: usize,
    pub room: Option<usize>,
}

impl Bundle {
    /// The path of the room whose records go by `name`.
    pub fn room_path(&self, name: &str) -> Option<&str> {
        room_files(self).into_iter().find(|room| room.name == name).map(|room| room.path)
    }

    fn about_path(&self) -> &str {
        let mut paths = self.files.keys().chain(self.unreadable.keys());
        paths.find(|path| path.eq_ignore_ascii_case(About::FILE)).map_or(About::FILE, String::as_str)
    }
}

impl Room {
    /// `None` for a text such as a `README.txt`.
    fn read(file: &RoomFile, bundle: &Bundle, assets: &Assets) -> Option<Self> {
        let source = bundle.files.get(file.path).map(String::as_str);
        let (level, problems) = file.read(source.unwrap_or_default(), assets);
        if !problems.is_empty() && is_stray_text(file_name(file.path), source) {
            return None;
        }

        let problem = problems.first().map(|problem| problem.render(&printable(file.path)));
        let error = bundle.unreadable.get(file.path).cloned().or(problem);
        let error = error.map(|error| error.lines().next().unwrap_or_default().into());
        Some(Self { path: file.path.into(), name: file.name.clone(), level: Arc::new(level), error })
    }
}

impl Outline {
    /// `base` is what `--assets` names. It fails only past a limit.
    pub fn new(bundle: Bundle, base: &Assets) -> Result<Self, String> {
        let files = room_files(&bundle);
        Campaign::within_limits(files.len(), 0)?;
        let (about, assets, problems) = read_about(&bundle, &files, base);
        let mut groups = Vec::new();
        let mut tiles = 0;
        for files in files.chunk_by(|one, next| one.chapter == next.chapter) {
            let mut rooms = Vec::new();
            for room in files.iter().filter_map(|file| Room::read(file, &bundle, &assets)) {
                tiles += room.level.grid.width() as usize * room.level.grid.height() as usize;
                Campaign::within_limits(0, tiles)?;
                rooms.push(room);
            }
            let folder = files[0].chapter;
            let title =
                about.chapter_titles.get(&name_of(folder)).cloned().unwrap_or_else(|| title_of(folder));
            groups.extend((!rooms.is_empty()).then(|| Group { folder: folder.into(), title, rooms }));
        }
        let errors = (!problems.is_empty()).then(|| problems.render(About::FILE));
        Ok(Self { bundle, about, assets, groups, errors })
    }

    pub fn title(&self) -> String {
        self.bundle.title_with(&self.about)
    }

    pub fn rooms(&self) -> impl Iterator<Item = &Room> {
        self.groups.iter().flat_map(|group| &group.rooms)
    }

    /// Each chapter followed by its rooms. Rooms that lie in no folder have no heading.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.groups.iter().enumerate().flat_map(|(index, group)| {
            let heading = (!group.folder.is_empty()).then_some(None);
            heading
                .into_iter()
                .chain((0..group.rooms.len()).map(Some))
                .map(move |room| Place { group: index, room })
        })
    }

    pub fn room(&self, place: Place) -> Option<&Room> {
        self.groups.get(place.group)?.rooms.get(place.room?)
    }

    /// Of a room's file or a chapter's folder.
    pub fn path(&self, place: Place) -> &str {
        let folder = self.groups.get(place.group).map_or("", |group| &group.folder);
        self.room(place).map_or(folder, |room| &room.path)
    }

    pub fn title_at(&self, place: Place) -> &str {
        let chapter = self.groups.get(place.group).map_or("", |group| &group.title);
        self.room(place).map_or(chapter, |room| &room.level.name)
    }

    /// Sets one of the keys of `about.game` that hold words.
    pub fn set_about(&self, key: &str, value: &str) -> Result<Change, String> {
        let mut plan = Plan::new(self);
        // With no `id`, the save goes by the title and the author.
        if self.about.id.is_empty() && matches!(key, "title" | "author") {
            plan.set_about("id", &About { title: self.title(), ..self.about.clone() }.identity())?;
        }
        plan.set_about(key, value)?;
        plan.finish()
    }

    pub fn rename(&self, place: Place, title: &str) -> Result<Change, String> {
        let mut plan = Plan::new(self);
        match self.room(place) {
            Some(room) => plan.write(&room.path, Some(self.named(self.source(room)?, title)?))?,
            None => plan.set_about(&format!("chapter {}", name_of(self.path(place))), title)?,
        }
        plan.finish()
    }

    /// Puts a level after the room at `place`, or at the end of the chapter there.
    pub fn add_room(&self, place: Place, title: &str, source: &str) -> Result<Change, String> {
        Campaign::within_limits(self.rooms().count() + 1, 0)?;
        let mut plan = Plan::new(self);
        let mut listings = self.listings();
        listings.resize_with(listings.len().max(place.group + 1), Listing::default);
        let paths = &mut listings[place.group].paths;
        let index = place.room.map_or(paths.len(), |room| room + 1).min(paths.len());
        paths.insert(index, self.free_room_file(title));
        let numbered = plan.number(&listings, place.group)?;
        plan.write(&numbered[index], Some(self.named(source, title)?))?;
        plan.finish()
    }

    /// Adds a chapter at the end, with one room. If it is the first, the other rooms become the chapter before it.
    pub fn add_chapter(&self, title: &str, room_title: &str, source: &str) -> Result<Change, String> {
        Campaign::within_limits(self.rooms().count() + 1, 0)?;
        let mut plan = Plan::new(self);
        let mut listings = self.listings();
        if let [only] = &mut listings[..]
            && only.folder.is_empty()
        {
            only.folder = "1-chapter-1".into();
            plan.number(&listings, 0)?;
        }
        let taken: BTreeSet<String> = listings.iter().map(|listing| name_of(&listing.folder)).collect();
        let folder = free_name(title, "chapter", |name| taken.contains(name) || self.bundle.holds(name));
        listings.push(Listing { folder, paths: Vec::new() });
        let folder = plan.number_top(&listings)?.pop().unwrap_or_default().folder;
        plan.write(
            &format!("{folder}/1-{}", self.free_room_file(room_title)),
            Some(self.named(source, room_title)?),
        )?;
        if title_of(&folder) != title {
            plan.set_about(&format!("chapter {}", name_of(&folder)), title)?;
        }
        plan.finish()
    }

    /// Whether [`Self::shift`] would do anything.
    pub fn can_shift(&self, place: Place, later: bool) -> bool {
        let Some(group) = self.groups.get(place.group) else { return false };
        let neighbour = beside(place.group, later, self.groups.len());
        neighbour.or(place.room.and_then(|room| beside(room, later, group.rooms.len()))).is_some()
    }

    /// Moves a room or a chapter by one. A room at the edge of its chapter goes into the next.
    pub fn shift(&self, place: Place, later: bool) -> Result<Change, String> {
        let mut plan = Plan::new(self);
        let mut listings = self.listings();
        match (place.room, beside(place.group, later, listings.len())) {
            _ if !self.can_shift(place, later) => {}
            (Some(room), _) if let Some(other) = beside(room, later, listings[place.group].paths.len()) => {
                listings[place.group].paths.swap(room, other);
                plan.number(&listings, place.group)?;
            }
            (Some(room), Some(neighbour)) => {
                let path = listings[place.group].paths.remove(room);
                let others = &mut listings[neighbour].paths;
                others.insert(if later { 0 } else { others.len() }, path);
                plan.number(&listings, neighbour)?;
            }
            (None, Some(neighbour)) => {
                listings.swap(place.group, neighbour);
                plan.number_top(&listings)?;
            }
            (_, None) => {}
        }
        plan.finish()
    }

    /// Removes a room with its routes, or all the rooms of a chapter.
    pub fn remove(&self, place: Place) -> Result<Change, String> {
        let mut plan = Plan::new(self);
        let rooms = self.groups.get(place.group).map_or(&[][..], |group| &group.rooms);
        let rooms = place.room.and_then(|room| rooms.get(room..=room)).unwrap_or(rooms);
        if rooms.len() == self.rooms().count() {
            return Err("A game needs at least one room".into());
        }
        for room in rooms {
            let routes = RoomFile::routes(&room.path);
            [&room.path].into_iter().chain(&routes).try_for_each(|path| plan.write(path, None))?;
        }
        plan.finish()
    }

    fn source(&self, room: &Room) -> Result<&str, String> {
        self.bundle.files.get(&room.path).map(String::as_str).ok_or_else(|| not_text(&room.path))
    }

    /// `source` with another name, and all else as it was typed.
    fn named(&self, source: &str, title: &str) -> Result<String, String> {
        let source = source.trim_start_matches(text::MARK);
        let opened = Document::open_with(source, &self.assets);
        let mut document =
            opened.map_err(|problems| format!("Line {}: {}", problems[0].line, problems[0].message))?;
        document.set_key("name", title)?;
        document.commit();
        Ok(document.text())
    }

    fn listings(&self) -> Vec<Listing> {
        let listing = |group: &Group| Listing {
            folder: group.folder.clone(),
            paths: group.rooms.iter().map(|room| room.path.clone()).collect(),
        };
        self.groups.iter().map(listing).collect()
    }

    /// With no folder and no number.
    fn free_room_file(&self, title: &str) -> String {
        let taken: BTreeSet<String> = room_files(&self.bundle).into_iter().map(|room| room.name).collect();
        let name = free_name(title, "room", |name| taken.contains(name) || is_stray_text(name, None));
        format!("{name}.{}", Level::EXTENSION)
    }
}

fn not_text(path: &str) -> String {
    format!("{} cannot be read as text; mend or remove it outside the game", printable(path))
}

fn beside(index: usize, later: bool, count: usize) -> Option<usize> {
    if later { Some(index + 1).filter(|&next| next < count) } else { index.checked_sub(1) }
}

/// The words of a title as the name of a file. It starts with no digit, which would be taken for its number.
fn free_name(title: &str, plain: &str, is_taken: impl Fn(&str) -> bool) -> String {
    const LONGEST: usize = 40;
    let lower = text::plain(title).to_lowercase();
    let words: Vec<&str> =
        lower.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let name: String = words.join("-").chars().take(LONGEST).collect();
    let name = if name.starts_with(char::is_alphabetic) { name } else { format!("{plain}-{name}") };
    let name = name.trim_end_matches('-');
    let mut candidates =
        std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name}-{number}")));
    candidates.find(|candidate| !is_taken(candidate)).unwrap_or_default()
}

/// `names` numbered in their order, with as many digits as they had.
fn numbered(names: &[&str]) -> Vec<String> {
    let digits_of = |name: &&str| {
        if unnumbered(name) == *name { 0 } else { name.bytes().take_while(u8::is_ascii_digit).count() }
    };
    let digits = names.iter().map(digits_of).min_by_key(|&count| (count == 0, count)).unwrap_or(1);
    (1..).zip(names).map(|(number, name)| format!("{number:0digits$}-{}", unnumbered(name))).collect()
}

/// A group's folder, and the present paths of the rooms that are to be in it.
#[derive(Default)]
struct Listing {
    folder: String,
    paths: Vec<String>,
}

impl Listing {
    fn stems(&self) -> impl Iterator<Item = &str> {
        self.paths.iter().map(|path| without_extension(file_name(path)))
    }
}

/// Adds the moves that give a room and its routes the path `new` with their endings. Gives the room's.
fn move_room(path: &str, new: &str, moves: &mut Vec<(String, String)>) -> String {
    let (old, extension) = path.split_at(without_extension(path).len());
    moves.extend([extension].iter().chain(&ROUTES).map(|end| (format!("{old}{end}"), format!("{new}{end}"))));
    format!("{new}{extension}")
}

/// A change in the making, and the files as it leaves them so far.
struct Plan<'a> {
    outline: &'a Outline,
    bundle: Bundle,
    steps: Vec<Step>,
}

impl<'a> Plan<'a> {
    fn new(outline: &'a Outline) -> Self {
        Self { outline, bundle: outline.bundle.clone(), steps: Vec::new() }
    }

    fn push(&mut self, step: Step) -> Result<(), String> {
        let change = Change(vec![step]);
        self.bundle = std::mem::take(&mut self.bundle).changed(&change).map_err(|_| match &change.0[0] {
            Step::Move { to, .. } => format!("{} is in the way", printable(to)),
            Step::Write { path, .. } => not_text(path),
        })?;
        self.steps.extend(change.0);
        Ok(())
    }

    fn write(&mut self, path: &str, new: Option<String>) -> Result<(), String> {
        let old = self.bundle.files.get(path).cloned();
        if old == new && !self.bundle.unreadable.contains_key(path) {
            return Ok(());
        }
        self.push(Step::Write { path: path.into(), old, new })
    }

    /// Where one's place is another's, that one is first moved aside.
    fn move_all(&mut self, mut moves: Vec<(String, String)>) -> Result<(), String> {
        moves.retain(|(from, to)| from != to && self.bundle.holds(from));
        let targets: BTreeSet<String> = moves.iter().map(|(_, to)| to.to_lowercase()).collect();
        for (from, _) in moves.iter_mut().filter(|(from, _)| targets.contains(&from.to_lowercase())) {
            let (folder, name) = from.split_at(from.len() - file_name(from).len());
            let aside = format!("{folder}moving-{name}");
            self.push(Step::Move { from: from.clone(), to: aside.clone() })?;
            *from = aside;
        }
        moves.into_iter().try_for_each(|(from, to)| self.push(Step::Move { from, to }))
    }

    /// Puts the rooms of one group in their listed order, and gives their new paths.
    fn number(&mut self, listings: &[Listing], group: usize) -> Result<Vec<String>, String> {
        let listing = &listings[group];
        if listing.folder.is_empty() {
            return Ok(self.number_top(listings)?.swap_remove(group).paths);
        }
        let mut moves = Vec::new();
        let renamed = listing.paths.iter().zip(numbered(&listing.stems().collect::<Vec<_>>()));
        let paths = renamed
            .map(|(path, stem)| move_room(path, &format!("{}/{stem}", listing.folder), &mut moves))
            .collect();
        self.move_all(moves).map(|()| paths)
    }

    /// Chapters and the rooms outside them share one series of numbers. Gives the new name of each.
    fn number_top(&mut self, listings: &[Listing]) -> Result<Vec<Listing>, String> {
        let mut names = Vec::new();
        for listing in listings {
            match listing.folder.as_str() {
                "" => names.extend(listing.stems()),
                folder => names.push(folder),
            }
        }
        let mut names = numbered(&names).into_iter();
        let mut room_moves = Vec::new();
        let mut folder_moves = Vec::new();
        let mut renamed = Vec::new();
        for listing in listings {
            let mut new = Listing::default();
            if listing.folder.is_empty() {
                let rooms = listing.paths.iter().zip(&mut names);
                new.paths = rooms.map(|(path, stem)| move_room(path, &stem, &mut room_moves)).collect();
            } else {
                new.folder = names.next().unwrap_or_default();
                folder_moves.push((listing.folder.clone(), new.folder.clone()));
            }
            renamed.push(new);
        }
        // A room may be leaving a folder that is about to be renamed.
        self.move_all(room_moves)?;
        self.move_all(folder_moves).map(|()| renamed)
    }

    /// Rewrites the lines of `about.game`, and keeps its kind of line end.
    fn edit_about(&mut self, edit: impl FnOnce(&mut Vec<String>)) -> Result<(), String> {
        let path = self.bundle.about_path().to_owned();
        let source = self.bundle.files.get(&path).map_or("", String::as_str);
        let line_end = if source.contains("\r\n") { "\r\n" } else { "\n" };
        let mut lines: Vec<String> = text::lines(source).map(|line| line.text.into()).collect();
        lines.pop_if(|last| last.is_empty());
        edit(&mut lines);
        self.write(&path, Some(lines.join(line_end) + line_end))
    }

    fn set_about(&mut self, key: &str, value: &str) -> Result<(), String> {
        let value = printable(&value.replace(char::is_whitespace, " "));
        About::within_limit(key, &value)?;
        let is_key = |typed: &str| match typed.split_once(' ') {
            Some((word, name)) => format!("{word} {}", name_of(name)) == key,
            None => typed == key,
        };
        let has_key = |line: &&mut String| {
            text::entry(line).is_some_and(|(typed, _)| is_key(&text::plain(typed).to_lowercase()))
        };
        let new_line = format!("{key}: {value}").trim_end().to_owned();
        self.edit_about(|lines| match lines.iter_mut().find(has_key) {
            Some(line) => *line = new_line,
            None => lines.push(new_line),
        })
    }

    /// Lines of `about.game` that name a room or chapter that has gone become comments.
    fn finish(mut self) -> Result<Change, String> {
        let faulty_lines = |bundle: &Bundle| -> BTreeSet<usize> {
            read_about(bundle, &room_files(bundle), &self.outline.assets)
                .2
                .iter()
                .map(|it| it.line - 1)
                .collect()
        };
        let stale = &faulty_lines(&self.bundle) - &faulty_lines(&self.outline.bundle);
        if !stale.is_empty() {
            let chapters: BTreeSet<String> =
                room_files(&self.bundle).iter().map(|room| name_of(room.chapter)).collect();
            let mut optional = self.outline.about.optional.clone();
            optional.retain(|name| chapters.contains(name));
            self.edit_about(|lines| {
                for (_, line) in lines.iter_mut().enumerate().filter(|(index, _)| stale.contains(index)) {
                    let is_list =
                        text::entry(line).is_some_and(|(key, _)| key.eq_ignore_ascii_case("optional"));
                    *line = if is_list {
                        format!("optional: {}", optional.join(", "))
                    } else {
                        format!("; {line}")
                    };
                }
            })?;
        }
        Ok(Change(self.steps))
    }
}
