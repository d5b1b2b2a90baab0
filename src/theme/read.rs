//! Reads a theme file, and the themes that it starts from.

use super::scenery::Choice;
use super::{COLORS, Colors, Parts, Scenery, Theme};
use crate::assets::{Assets, Kind, Name};
use crate::level::ThemeName;
use crate::text::{self, Line, Problem, Problems};

const BASE: &str = "base";
const MUSIC: &str = "music";
const SCENERY: &str = "scenery";
/// The most themes in a chain, each the base of the one before.
const LONGEST_CHAIN: usize = 8;

impl Theme {
    /// The theme as `assets` has it. The error is ready to show.
    pub fn load(assets: &Assets, name: ThemeName) -> Result<Self, String> {
        load(assets, &[name.0])
    }

    /// As [`Self::load`], but the default theme stands in for one that `assets` lack.
    pub fn load_or_default(assets: &Assets, name: ThemeName) -> Result<Self, String> {
        Self::load(assets, if assets.has(Kind::Theme, name.0) { name } else { ThemeName::default() })
    }

    pub fn built_in(name: ThemeName) -> Self {
        Self::load(&Assets::default(), name).expect("the built-in themes are tested")
    }

    /// Reads `name = value` lines. Its base and its music must be among `assets`.
    pub fn parse(source: &str, assets: &Assets) -> Result<Self, Problems> {
        parse(source, assets, &[])
    }
}

/// Loads the last theme of a chain.
fn load(assets: &Assets, chain: &[Name]) -> Result<Theme, String> {
    let file = Kind::Theme.file(chain[chain.len() - 1]);
    assets.load(Kind::Theme, &file, |source| parse(source, assets, chain))
}

/// The base of the last theme of a chain. A theme that replaces a built-in one may start from it.
fn load_base(assets: &Assets, chain: &[Name], typed: &str) -> Result<Theme, String> {
    let name = assets.find(Kind::Theme, typed)?;
    if chain.last() == Some(&name) && Assets::default().has(Kind::Theme, name) {
        return Ok(Theme::built_in(ThemeName(name)));
    }
    if chain.contains(&name) {
        return Err(format!("`{name}` starts from itself; name another base"));
    }
    if chain.len() >= LONGEST_CHAIN {
        return Err(format!("over {LONGEST_CHAIN} themes start from one another; name another base"));
    }
    let first_line = |error: String| error.lines().next().unwrap_or_default().to_owned();
    load(assets, &[chain, &[name]].concat()).map_err(first_line)
}

/// A line that sets a known key.
#[derive(Clone, Copy)]
struct Entry<'a> {
    line: Line<'a>,
    key: &'static str,
    value: &'a str,
}

fn entry<'a>(line: Line<'a>, keys: &[&'static str], earlier: &[Entry]) -> Result<Entry<'a>, Problem> {
    let content = line.content();
    let (typed, value) = text::entry(content)
        .ok_or_else(|| line.error(content, "write a name and its value, such as `stone = #336699`"))?;
    let key = keys[text::choice("key", typed, keys).map_err(|message| line.error(typed, message))?];
    match earlier.iter().find(|other| other.key == key) {
        Some(first) => Err(line.error(typed, text::repeated(key, first.line.number))),
        None => Ok(Entry { line, key, value }),
    }
}

fn parse(source: &str, assets: &Assets, chain: &[Name]) -> Result<Theme, Problems> {
    let source = &text::cleaned(source);
    let required: Vec<&str> = COLORS.iter().map(|(name, _)| *name).chain([SCENERY]).collect();
    let optional = Parts::KEYS.iter().map(|(key, _)| *key).chain([BASE, MUSIC]);
    let keys: Vec<&str> = required.iter().copied().chain(optional).collect();
    let mut problems = Problems::default();
    let mut entries = Vec::new();
    let mut last = Line { number: 1, text: "" };
    for line in text::lines(source).filter(|line| !line.content().is_empty()) {
        match entry(line, &keys, &entries) {
            Ok(entry) => entries.push(entry),
            Err(problem) => problems.push(problem),
        }
        if problems.is_full() {
            return Err(problems);
        }
        last = line;
    }
    let is_set = |key: &str| entries.iter().any(|entry| entry.key == key);
    let missing: Vec<&str> = required.into_iter().filter(|key| !is_set(BASE) && !is_set(key)).collect();
    // A misspelt name is one mistake, not an unknown colour and a missing one.
    if let Some(&first) = missing.first().filter(|_| missing.len() > problems.len()) {
        let example = if first == SCENERY { Scenery::WORDS[0] } else { "#336699" };
        let fix = format!(
            "add a line such as `{first} = {example}`, or `base = dusk` to take the rest from a theme"
        );
        problems.push(last.error(last.text, format!("the theme lacks {}; {fix}", missing.join(", "))));
    }

    let mut theme = Theme {
        music: ThemeName::default().0,
        parts: Scenery::City.parts(),
        colors: Colors::default(),
        variation: 0,
        progress: None,
    };
    // These two give defaults for the other keys, so they come first wherever they stand.
    let is_first = |entry: &&Entry| [BASE, SCENERY].contains(&entry.key);
    let first = [BASE, SCENERY].into_iter().flat_map(|key| entries.iter().find(|entry| entry.key == key));
    for Entry { line, key, value } in first.chain(entries.iter().filter(|entry| !is_first(entry))) {
        let outcome = match *key {
            BASE => load_base(assets, chain, value).map(|base| theme = base),
            MUSIC => assets.find(Kind::Sound, value).map(|name| theme.music = name),
            SCENERY => Scenery::read(SCENERY, value).map(|scenery| {
                theme.parts = scenery.parts();
                if !is_set(BASE) {
                    theme.music = scenery.music().0;
                }
            }),
            _ => set_look(&mut theme, key, value),
        };
        outcome.unwrap_or_else(|message| problems.push(line.error(value, message)));
    }
    if let Some(&name) = chain.last().filter(|&&name| !is_set(MUSIC) && assets.has(Kind::Sound, name)) {
        theme.music = name;
    }
    problems.or(theme)
}

/// Sets a colour, or a part of the scenery.
fn set_look(theme: &mut Theme, key: &str, value: &str) -> Result<(), String> {
    match COLORS.iter().position(|(name, _)| *name == key) {
        Some(index) => *theme.colors.slots()[index] = text::color(value)?,
        None => theme.parts.set(key, value)?,
    }
    Ok(())
}
