//! Dropped files, pastes and links: what each one is, and what happens to it on a screen with no use of its own for it.

use std::path::Path;

use blinkstep::assets::Assets;
use blinkstep::campaign::{Bundle, Campaign, Outline, title_of};
use blinkstep::level::edit::Document;
use blinkstep::level::{Grid, Level};
use blinkstep::replay::{Playback, Replay};
use blinkstep::save::{Fault, Save};
use blinkstep::share;
use blinkstep::sim::Game;
use blinkstep::text::{self, Problems};
use blinkstep::tuning::{Id, Overrides, Preset};

use super::documents::{Kind, LevelFile, Location, first_error};
use super::route::{Files, LabSubject, LevelToPlay};
use super::{Next, Outcome, Route, Services};
use crate::platform::Arrival;
use crate::ui::Tone;

/// What follows `#` in the address of the editor. A slash and the name of a file in My levels may come after it.
pub const EDITOR_FRAGMENT: &str = "edit";

/// What follows `#` in the address of a game's screen, before a slash and the name of its file in My levels.
pub const GAME_FRAGMENT: &str = "game";

/// What errors call text that has no file name.
const PASTE: &str = "the paste";

pub enum Import {
    Level(Box<ImportedLevel>),
    /// A share code in the page's address, which is played on any screen.
    Link(Box<ImportedLevel>),
    /// Pasted rows of tiles with no header. They may or may not make a whole level.
    Tiles(Grid),
    Game(ImportedGame),
    Replay(Box<Playback>),
    Tuning(TuningFile),
    Save {
        name: String,
        save: Box<Save>,
    },
    /// The editor's address, with the level that it had open.
    Editor(Option<Location>),
    /// The address of a game's screen.
    GameScreen(Location),
    /// An address with nothing after `#`.
    Nothing,
}

pub struct ImportedLevel {
    /// What to call its file.
    title: String,
    pub text: String,
    code: Option<ShareCode>,
}

/// A zip that holds at least one room.
pub struct ImportedGame(Bundle);

struct ShareCode {
    text: String,
    run: Option<Replay>,
    other_rules: bool,
}

/// A tuning's text, which is known to have no errors.
#[derive(Clone)]
pub struct TuningFile {
    pub name: String,
    pub text: String,
}

/// The error is ready to show, and is worded for the kind of file that the text seems meant to be.
pub fn classify(arrival: &Arrival) -> Result<Import, String> {
    match arrival {
        Arrival::File { name, text } => classify_text(text.as_ref()?, Some(name)),
        Arrival::Zip { name, bytes } => {
            ImportedGame::read(name, bytes).map(Import::Game).map_err(|error| format!("{name}: {error}"))
        }
        Arrival::Paste(text) if text.trim().is_empty() => Err("There is no text on the clipboard".into()),
        Arrival::Paste(text) => classify_text(text, None),

        Arrival::Fragment(fragment) => match fragment.split_once('/').unwrap_or((fragment, "")) {
            ("", "") => Ok(Import::Nothing),
            (EDITOR_FRAGMENT, "") => Ok(Import::Editor(None)),
            (EDITOR_FRAGMENT, file) => Ok(Import::Editor(Some(Location::Stored(Kind::Level, file.into())))),
            (GAME_FRAGMENT, file) => Ok(Import::GameScreen(Location::Stored(Kind::Game, file.into()))),
            _ => unpack(fragment).map(Import::Link),
        },
    }
}

/// For a path that was typed.
pub fn classify_file(path: &Path) -> Result<Import, String> {
    let name = text::printable(&path.file_name().unwrap_or_default().to_string_lossy());
    classify_text(&text::read_verbatim(path)?, Some(&name))
}

fn classify_text(verbatim: &str, file: Option<&str>) -> Result<Import, String> {
    let text = verbatim.trim_start_matches(text::MARK);
    let name = file.unwrap_or(PASTE);
    let (stem, extension) = file.map_or(("", ""), |file| file.rsplit_once('.').unwrap_or((file, "")));
    let is_named = |kind: &str| extension.eq_ignore_ascii_case(kind);
    let error = |problems: Problems| first_error(&problems, name);

    if let Some(rows) = file.is_none().then(|| Grid::parse(text).ok()).flatten() {
        return Ok(Import::Tiles(rows));
    }
    let level_problems = match Document::open(verbatim) {
        Ok(document) if document.grid().width() > 0 => {
            let title = if file.is_some() { stem } else { &document.level().name }.into();
            return Ok(Import::Level(Box::new(ImportedLevel { title, text: verbatim.into(), code: None })));
        }
        other => other.err(),
    };
    if share::is_code(text) {
        unpack(text).map(Import::Level)
    } else if is_named(Save::EXTENSION) || Save::resembles(text) {
        match Save::parse(text) {
            Ok(save) => Ok(Import::Save { name: name.into(), save: Box::new(save) }),
            Err(Fault::Newer) => {
                Err(format!("{name} is a save from a newer Blinkstep. Nothing was changed."))
            }
            Err(Fault::Damaged) => Err(format!("{name} is not a whole Blinkstep save. Nothing was changed.")),
        }
    } else if is_named(Replay::EXTENSION) || resembles_replay(text) {
        let playback = Playback::new(Replay::parse(text).map_err(error)?, None, &Overrides::default());
        let lacks_level =
            || format!("{name}: these inputs hold no level; name one with `blinkstep watch --level`");
        playback.map(Box::new).map(Import::Replay).ok_or_else(lacks_level)
    } else if is_named(Preset::EXTENSION) || resembles_tuning(text) {
        Preset::parse(text).map_err(error)?;
        let name = if file.is_some() { stem } else { "pasted" }.into();
        Ok(Import::Tuning(TuningFile { name, text: text.into() }))
    } else {
        Err(match level_problems {
            Some(problems) if is_named(Level::EXTENSION) || resembles_level(text) => error(problems),
            _ => format!(
                "Cannot open {name}: it is not a level, a game's zip, a share code, a replay, a tuning or a save"
            ),
        })
    }
}

fn contents(text: &str) -> impl Iterator<Item = &str> {
    text::lines(text).map(|line| line.content()).filter(|content| !content.is_empty())
}

fn keys(text: &str) -> impl Iterator<Item = String> {
    contents(text).filter_map(text::entry).map(|(key, _)| key.to_lowercase())
}

fn has_level_key(text: &str) -> bool {
    keys(text).any(|key| Level::KEYS.contains(&key.as_str()))
}

fn resembles_level(text: &str) -> bool {
    has_level_key(text) || ["##", ".."].iter().any(|run| text.contains(run))
}

/// A recording starts with its format, and bare inputs with a number of ticks or a command.
fn resembles_replay(text: &str) -> bool {
    let starts_step = |line: &str| line.starts_with(|first: char| first.is_ascii_digit() || first == '@');
    contents(text).next().is_some_and(starts_step) || keys(text).take(2).any(|key| key == "physics")
}

/// Only `key = value` lines, none of them a level's, and at least one that names a parameter or nearly does.
fn resembles_tuning(text: &str) -> bool {
    let is_parameter = |key: String| Id::named(&key).is_some() || text::nearest(&key, Id::names()).is_some();
    contents(text).all(|line| text::entry(line).is_some())
        && !has_level_key(text)
        && keys(text).take(20).any(is_parameter)
}

fn unpack(code: &str) -> Result<Box<ImportedLevel>, String> {
    let shared = share::unpack(code).map_err(|error| format!("Cannot open the level: {error}"))?;
    let text = shared.level.to_string();
    // Of a whole link, only the code belongs in this page's address.
    let code = code.rsplit('#').next().unwrap_or(code).split_whitespace().collect();
    let code = ShareCode { text: code, run: shared.run, other_rules: shared.other_rules };
    Ok(Box::new(ImportedLevel { title: shared.level.name, text, code: Some(code) }))
}

impl Import {
    /// Pasted rows, for a screen that has no map to put them on.
    pub fn as_whole_level(rows: &Grid) -> Result<ImportedLevel, String> {
        let text = rows.to_string();
        Level::parse(&text).map_err(|_| "These tiles are only part of a level. Paste them in the editor")?;
        Ok(ImportedLevel { title: String::new(), text, code: None })
    }

    /// As [`Self::open`], for a menu over a room: a tuning is passed down to the room.
    pub fn open_over_room(self, services: &mut Services) -> Result<Option<Next>, String> {
        match self {
            Self::Tuning(tuning) => Ok(Some(Next::Close(Outcome::Imported(tuning)))),
            other => other.open(services),
        }
    }

    /// Opens the screen that suits it.
    pub fn open(self, services: &mut Services) -> Result<Option<Next>, String> {
        let route = match self {
            Self::Level(level) | Self::Link(level) => level.open(services)?,
            Self::Tiles(rows) => Self::as_whole_level(&rows)?.open(services)?,
            Self::Game(game) => return game.play(services).map(Some),
            Self::GameScreen(location) => Route::game(location, &services.documents)?,
            Self::Replay(playback) => Route::lab(LabSubject::Replay(*playback), Files::default()),
            Self::Tuning(tuning) => {
                Route::Lab { subject: LabSubject::TestCourse, files: Box::default(), tuning: Some(tuning) }
            }
            Self::Save { name, save } => Route::ImportSave { name, save },
            Self::Editor(Some(location)) if services.documents.read(&location)?.is_some() => {
                Route::editor(LevelFile::open(&services.documents, location)?)
            }
            Self::Editor(_) => Route::editor(LevelFile::latest(&services.documents)),
            Self::Nothing => return Ok(None),
        };
        Ok(Some(Next::Open(route)))
    }
}

impl ImportedGame {
    fn read(name: &str, bytes: &[u8]) -> Result<Self, String> {
        let bundle = Bundle::from_zip(name.rsplit_once('.').map_or(name, |(stem, _)| stem), bytes)?;
        if Outline::new(bundle.clone(), &Assets::default())?.groups.is_empty() {
            return Err("there is no level in it; a game is a zip of .txt rooms".into());
        }
        Ok(Self(bundle))
    }

    /// Adds it to My levels.
    pub fn keep(&self, services: &mut Services) -> Result<Location, String> {
        let mut bundle = self.0.clone();
        if let Some((path, error)) = bundle.lost_files().next() {
            services.notices.push(Tone::Bad, text::printable(&format!("Left out {path}: {error}")));
        }
        bundle.unreadable.clear();
        services.documents.add_game(&bundle)
    }

    pub fn edit(&self, services: &mut Services) -> Result<Route, String> {
        Route::game(self.keep(services)?, &services.documents)
    }

    /// It is kept if it can be, and plays either way. One with no room that plays yet opens to be edited.
    fn play(self, services: &mut Services) -> Result<Next, String> {
        let Ok(campaign) = Campaign::read(self.0.clone(), &services.documents.assets, None) else {
            return self.edit(services).map(Next::Open);
        };
        if let Err(error) = self.keep(services) {
            services.notices.push(Tone::Bad, format!("Not added to My levels: {error}"));
        }
        Ok(Next::Visit { campaign: campaign.into(), entry: None })
    }
}

impl ImportedLevel {
    /// The name in its header, or else its file's.
    pub fn name(&self) -> String {
        let name = Level::read(self.text.trim_start_matches(text::MARK)).0.name;
        if name.is_empty() { title_of(&self.title) } else { name }
    }

    /// Adds it to My levels, with its run if that is better than the one that is there.
    pub fn keep(&self, services: &mut Services) -> Result<Location, String> {
        if self.code.as_ref().is_some_and(|code| code.other_rules) {
            services.notices.push(Tone::Plain, share::OTHER_RULES);
        }
        let location = services.documents.add_unless_present(Kind::Level, &self.title, &self.text)?;
        if let Some((run, game)) = self.code.as_ref().and_then(|code| code.run.as_ref()).zip(self.game()) {
            services.documents.offer_run(&location, &game, run)?;
        }
        Ok(location)
    }

    /// It is kept if it can be, and opens either way.
    pub fn edit(&self, services: &mut Services) -> Result<LevelFile, String> {
        match self.keep_or_report(services) {
            Some(location) => LevelFile::open(&services.documents, location),
            None => LevelFile::unsaved(&self.text, &self.title),
        }
    }

    fn keep_or_report(&self, services: &mut Services) -> Option<Location> {
        let outcome = self.keep(services).map_err(|error| format!("Not added to My levels: {error}"));
        services.notices.or_report(outcome.map(Some))
    }

    fn game(&self) -> Option<Game> {
        Level::parse_portable(self.text.trim_start_matches(text::MARK)).ok().map(Game::of)
    }

    /// A level that still lacks its start or its exit opens in the editor.
    fn open(self, services: &mut Services) -> Result<Route, String> {
        let Some(game) = self.game() else { return self.edit(services).map(Route::editor) };
        let location = self.keep_or_report(services);
        let (code, ghost) = self.code.map_or((None, None), |code| (Some(code.text), code.run));
        Ok(LevelToPlay { ghost, code, location, ..LevelToPlay::new(game) }.into())
    }
}
