//! `about.game`: what a game says of itself.

use std::collections::BTreeMap;

use crate::assets::{Assets, Kind, Name};
use crate::text::{self, Line, Problem, Problems};

/// A part of Blinkstep that a game's title screen offers only if it asks to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    Runner,
    Editor,
    MyLevels,
    Lab,
}

impl Menu {
    const ALL: [Self; 4] = [Self::Runner, Self::Editor, Self::MyLevels, Self::Lab];
    const NAMES: [&str; 4] = ["runner", "editor", "my_levels", "lab"];
}

/// What opens a room. `Room` is a name in the file, and an index in a [`super::Campaign`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rule<Room> {
    AtOnce,
    /// That room has been cleared or skipped.
    After(Room),
    /// This many, in the whole game.
    Gems(u32),
    /// All that it has.
    GemsOf(Room),
}

/// The rooms and chapters that the file may name.
#[derive(Default)]
pub(super) struct Names<'a> {
    pub rooms: Vec<&'a str>,
    pub chapters: Vec<&'a str>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct About {
    pub title: String,
    pub author: String,
    pub tagline: String,
    /// The ending's heading, the words under it, and the button that leads to it.
    pub ending: String,
    pub ending_text: String,
    pub ending_button: String,
    /// The room that plays behind the ending, and is no other part of the game.
    pub ending_scene: String,
    pub id: String,
    pub preset: Option<Name>,
    pub menus: Vec<Menu>,
    /// The chapters that are not on the way to the ending.
    pub optional: Vec<String>,
    pub chapter_titles: BTreeMap<String, String>,
    pub open: BTreeMap<String, Rule<String>>,
    pub hidden: BTreeMap<String, Rule<String>>,
    /// For a room, the digest of the map that its times were made on if they do not say so themselves.
    pub first_maps: BTreeMap<String, String>,
}

const KEYS: [&str; 11] = [
    "title",
    "author",
    "tagline",
    "ending",
    "ending_text",
    "ending_button",
    "ending_scene",
    "id",
    "preset",
    "menus",
    "optional",
];
/// These are followed by a name: `open cellar: 3 gems`.
const NAMED_KEYS: [&str; 4] = ["chapter", "open", "hidden", "first_map"];

impl About {
    pub const FILE: &str = "about.game";
    pub const EXTENSION: &str = "game";
    /// In characters.
    pub const MAX_TITLE: usize = 100;
    const MAX_TEXT: usize = 1000;

    /// What its save goes by. It can be written as an `id`, which then outlasts a change of title.
    pub(super) fn identity(&self) -> String {
        match self {
            Self { id, .. } if !id.is_empty() => id.clone(),
            Self { title, author, .. } if author.is_empty() => title.clone(),
            Self { title, author, .. } => format!("{title} by {author}"),
        }
    }

    pub(super) fn within_limit(key: &str, value: &str) -> Result<(), String> {
        let most = if key == "title" { Self::MAX_TITLE } else { Self::MAX_TEXT };
        if value.chars().count() > most {
            return Err(format!("`{key}` is over the limit of {most} characters"));
        }
        Ok(())
    }

    /// As much as `source` holds, and what is wrong with it.
    pub(super) fn read(source: &str, assets: &Assets, names: &Names) -> (Self, Problems) {
        let source = text::unfenced(source, |_| false);
        let mut reader = Reader { about: Self::default(), assets, names, seen: BTreeMap::new() };
        let mut problems = Problems::default();
        for line in text::lines(&source) {
            let content = line.text.trim();
            let is_comment = content.starts_with(|first| matches!(text::plain_char(first), ';' | '#'));
            if problems.is_full() {
                break;
            } else if !content.is_empty()
                && !is_comment
                && let Err(problem) = reader.line(line)
            {
                problems.push(problem);
            }
        }
        (reader.about, problems)
    }
}

struct Reader<'a> {
    about: About,
    assets: &'a Assets,
    names: &'a Names<'a>,
    /// The line of each key so far.
    seen: BTreeMap<String, usize>,
}

/// The one of `names` that was typed, with or without its number and extension.
fn named(what: &str, typed: &str, names: &[&str]) -> Result<String, String> {
    let wanted = super::name_of(typed.trim());
    let found = names.iter().find(|name| **name == wanted || name.eq_ignore_ascii_case(typed.trim()));
    found.map(|name| name.to_string()).ok_or_else(|| text::unknown(what, typed, names.iter().copied()))
}

fn list(value: &str) -> impl Iterator<Item = &str> {
    value.split(|letter| text::plain_char(letter) == ',').map(str::trim).filter(|item| !item.is_empty())
}

impl Reader<'_> {
    fn line(&mut self, line: Line) -> Result<(), Problem> {
        let (typed, value) = text::entry(line.text)
            .ok_or_else(|| line.error(line.text.trim(), "write this as `key: value`"))?;
        let key = text::plain(typed).to_lowercase();
        if let Some(first) = self.seen.insert(key.clone(), line.number) {
            return Err(line.error(typed, text::repeated(&key, first)));
        }
        let value_error = |message| line.error(value, message);
        About::within_limit(&key, value).map_err(value_error)?;
        match key.split_once(' ') {
            Some((key, name)) if NAMED_KEYS.contains(&key) => {
                let name = match key {
                    "chapter" => named("chapter", name, &self.names.chapters),
                    _ => named("room", name, &self.names.rooms),
                };
                let name = name.map_err(|message| line.error(typed, message))?;
                self.named_key(key, name, value).map_err(value_error)
            }
            _ if KEYS.contains(&key.as_str()) => self.key(&key, value).map_err(value_error),
            _ if NAMED_KEYS.contains(&key.as_str()) => {
                Err(line.error(typed, format!("`{key}` needs a name before the colon: `{key} NAME: …`")))
            }
            _ => Err(line.error(typed, text::unknown("key", typed, KEYS.into_iter().chain(NAMED_KEYS)))),
        }
    }

    fn key(&mut self, key: &str, value: &str) -> Result<(), String> {
        let about = &mut self.about;
        let words = text::printable(&value.replace(char::is_whitespace, " "));
        match key {
            "title" => about.title = words,
            "author" => about.author = words,
            "tagline" => about.tagline = words,
            "ending" => about.ending = words,
            "ending_text" => {
                about.ending_text = words.split('|').map(str::trim).collect::<Vec<_>>().join("\n")
            }
            "ending_button" => about.ending_button = words,
            "id" => about.id = words,
            _ if value.is_empty() => {}
            "ending_scene" => about.ending_scene = named("room", value, &self.names.rooms)?,
            "preset" => about.preset = Some(self.assets.find(Kind::Preset, value)?),
            "menus" => {
                let menu = |name: &str| text::choice("menu", &name.replace(' ', "_"), &Menu::NAMES);
                about.menus =
                    list(value).map(|name| Ok(Menu::ALL[menu(name)?])).collect::<Result<_, String>>()?;
            }
            _ => {
                let chapters = list(value).map(|name| named("chapter", name, &self.names.chapters));
                about.optional = chapters.collect::<Result<_, _>>()?;
            }
        }
        Ok(())
    }

    fn named_key(&mut self, key: &str, name: String, value: &str) -> Result<(), String> {
        match key {
            "chapter" => _ = self.about.chapter_titles.insert(name, text::printable(value)),
            "open" => _ = self.about.open.insert(name, rule(value, self.names)?),
            "hidden" => _ = self.about.hidden.insert(name, rule(value, self.names)?),
            _ => _ = self.about.first_maps.insert(name, text::plain(value).to_lowercase()),
        }
        Ok(())
    }
}

fn rule(value: &str, names: &Names) -> Result<Rule<String>, String> {
    let plain = text::plain(value).to_lowercase();
    let room = |words: &[&str]| named("room", &words.join(" "), &names.rooms);
    match plain.split_whitespace().collect::<Vec<_>>()[..] {
        ["at", "once"] => Ok(Rule::AtOnce),
        ["after", ref name @ ..] => room(name).map(Rule::After),
        ["gem" | "gems", "of", ref name @ ..] => room(name).map(Rule::GemsOf),
        [count, "gem" | "gems"] if let Ok(count) = count.parse() => Ok(Rule::Gems(count)),
        _ => Err("write `at once`, `after ROOM`, `5 gems` or `gems of ROOM`".into()),
    }
}
