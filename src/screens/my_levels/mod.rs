//! My levels: what a person has made or imported, and the built-in rooms to start from.

mod list;
mod preview;

use blinkstep::campaign::{Bundle, Campaign};
use blinkstep::replay::Replay;
use blinkstep::sim::Game;
use macroquad::math::Rect;

use crate::app::commands::{Command, Commands, KeysSharedWith, Section};
use crate::app::documents::{Documents, Kind, LevelFile, Location, WriteError, digest, first_line};
use crate::app::imports::Import;
use crate::app::route::LevelToPlay;
use crate::app::sharing;
use crate::app::skin::Skin;
use crate::app::{FrameInput, Next, Outcome, Route, Screen, Services};
use crate::draw::canvas::Canvas;
use crate::platform::{self, Date, IS_WEB};
use crate::ui::look::*;
use crate::ui::{self, Button, Cut, Icon, Tone, Ui};
use list::{Row, Source};
use preview::Preview;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Back,
    New,
    NewGame,
    Paste,
    OpenFile,
    Play,
    Edit,
    EditCopy,
    Share,
    Download,
    AskToDelete,
    Delete,
}

const COMMANDS: Commands<Action> = Commands {
    shared_with: KeysSharedWith::Menu,
    sections: &[Section::untitled(&[
        Command::new(Action::Back, "Back").icon(Icon::Left),
        Command::new(Action::New, "New level").icon(Icon::Plus),
        Command::new(Action::NewGame, "New game").icon(Icon::Plus),
        Command::new(Action::Paste, "Paste").icon(Icon::Copy),
        Command::new(Action::OpenFile, "Open").icon(Icon::Folder),
        Command::new(Action::Play, "Play").icon(Icon::Play),
        Command::new(Action::Edit, "Edit").icon(Icon::Pencil),
        Command::new(Action::EditCopy, "Edit a copy").icon(Icon::Pencil),
        Command::new(Action::Share, "Share").icon(Icon::Share),
        Command::new(Action::Download, "Download").icon(Icon::Import),
        Command::new(Action::AskToDelete, "Delete").icon(Icon::Trash),
    ])],
};

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Mine,
    BuiltIn,
}

#[derive(Default)]
pub struct MyLevels {
    tab: Tab,
    rows: Vec<Row>,
    chosen: usize,
    /// The chosen row's level, or why it cannot be read.
    preview: Option<Result<Preview, String>>,
    asking_to_delete: bool,
}

/// The list, the preview and the bar above them.
struct Layout {
    top: Rect,
    list: Rect,
    preview: Rect,
    narrow: bool,
}

impl Layout {
    fn new(window: Rect) -> Self {
        let mut area = window.inset(WIDE, WIDE).centered(1232.0, 800.0);
        let narrow = area.w < 600.0 || (area.w < 800.0 && area.h > area.w);
        let top = area.cut_top_spaced(ROW + TIGHT, PAD);
        let list = if narrow {
            area.row(area.h * 0.42)
        } else {
            area.cut_left_spaced((area.w * 0.36).min(340.0), 2.0 * GAP)
        };
        Self { top, list, preview: area, narrow }
    }
}

impl MyLevels {
    pub fn new(services: &mut Services) -> Self {
        let mut screen = Self::default();
        screen.list(None, services);
        screen
    }

    /// Reads the rows again, and chooses the level at `wanted` if it is among them.
    fn list(&mut self, wanted: Option<&Location>, services: &mut Services) {
        let rows = match self.tab {
            Tab::Mine => list::mine(&services.documents),
            Tab::BuiltIn => Ok(list::built_in()),
        };
        self.rows = services.notices.or_report(rows.map(Some)).unwrap_or_default();
        let found = wanted.and_then(|wanted| self.rows.iter().position(|row| row.location() == Some(wanted)));
        self.choose(found.unwrap_or(self.chosen), &services.documents);
        // The question was about a row that may no longer be the chosen one.
        self.asking_to_delete = false;
    }

    fn choose(&mut self, index: usize, documents: &Documents) {
        self.chosen = index.min(self.rows.len().saturating_sub(1));
        self.preview = self.rows.get(self.chosen).map(|row| Preview::of(row, documents));
    }

    fn top_bar(&self, ui: &mut Ui, mut top: Rect, narrow: bool) -> Option<Action> {
        let mut action = COMMANDS.get(Action::Back).show_icon(ui, top.column(top.h), false);
        let new = COMMANDS.get(Action::New);
        // A narrow bar has room for the two buttons only without their icons.
        let shown =
            |command: &Command<Action>| if narrow { Button::new(command.label) } else { command.button() };
        let button = shown(new).primary();
        action = action.or(new.show_as(ui, top.cut_right_spaced(button.width(top.h), GAP), button));
        if self.rows.is_empty() {
            ui.prefer_last();
        }
        let game = COMMANDS.get(Action::NewGame);
        action =
            action.or(game.show_as(ui, top.cut_right_spaced(shown(game).width(top.h), GAP), shown(game)));
        for command in
            [Action::Paste, Action::OpenFile].map(|it| COMMANDS.get(it)).iter().take(1 + usize::from(IS_WEB))
        {
            action = action.or(match narrow {
                true => command.show_icon(ui, top.cut_right_spaced(top.h, GAP), false),
                false => command.show(ui, top.cut_right_spaced(command.button().width(top.h), GAP)),
            });
        }
        let style = if narrow { LARGE.bold() } else { HEADING };
        if style.width("My levels") <= top.w {
            ui.label(top, "My levels", style);
        }
        action
    }

    fn list_panel(&mut self, ui: &mut Ui, rect: Rect, services: &mut Services) {
        let mut area = ui.panel(rect).inset(-GAP, -GAP);
        if ui.tabs_of(area.row(ROW), &[(Tab::Mine, "Mine"), (Tab::BuiltIn, "Built-in rooms")], &mut self.tab)
        {
            self.chosen = 0;
            self.list(None, services);
        }
        let clicked = ui.scroll(area, "levels", |ui, column| {
            let mut clicked = None;
            for (index, row) in self.rows.iter().enumerate() {
                let button = Button::new(&row.title).row(&row.note).selected(index == self.chosen);
                if ui.button(column.cut_top(ROW + TIGHT), button) {
                    clicked = Some(index);
                }
                if index == 0 {
                    ui.prefer_last();
                }
            }
            column.cut_top(GAP);
            clicked
        });
        if let Some(index) = clicked {
            self.choose(index, &services.documents);
        }
    }

    fn preview_panel(&self, ui: &mut Ui, rect: Rect, skin: &Skin) -> Option<Action> {
        let mut area = ui.panel(rect);
        let Some((row, preview)) = self.rows.get(self.chosen).zip(self.preview.as_ref()) else {
            empty_list(ui, area);
            return None;
        };
        let buttons = area.cut_bottom(ROW + TIGHT);
        let words = area.cut_bottom(2.0 * ROW + PAD).inset(0.0, GAP + TIGHT);
        match preview {
            Ok(preview) => preview.show(ui, area, words, skin),
            Err(error) => ui.paragraph(&mut area.centered(480.0, 120.0), error, BODY.color(BAD)),
        }
        let mine = row.location().is_some();
        let is_game = matches!(row.source, Source::Game(..));
        let mut actions = vec![Action::Play, if mine { Action::Edit } else { Action::EditCopy }];
        actions.extend((!is_game).then_some(Action::Share));
        actions.extend(IS_WEB.then_some(Action::Download));
        actions.extend(mine.then_some(Action::AskToDelete));
        let mut chosen = None;
        for (place, action) in buttons.columns(actions.len(), GAP).zip(actions) {
            let command = COMMANDS.get(action);
            let button = if place.w < command.button().width(ROW) - PAD {
                Button::new(command.label)
            } else {
                command.button()
            };
            let button = if action == Action::Play { button.primary() } else { button };
            // A level that cannot be read can still be taken away to be mended, or deleted.
            let enabled = preview.is_ok() || matches!(action, Action::Download | Action::AskToDelete);
            chosen = chosen.or(ui.enabled(enabled, |ui| command.show_as(ui, place, button)));
        }
        chosen
    }

    fn confirm_deletion(&mut self, ui: &mut Ui) -> Option<Action> {
        let row = self.rows.get(self.chosen)?;
        let text = match row.version().map(|version| (&version.location, version.includes_saved)) {
            Some((Location::File(_) | Location::Room(..), _)) => {
                "Its unsaved changes are lost. The file itself stays as it is."
            }
            Some((Location::Stored(..), false)) => "These unsaved changes are lost. Its other versions stay.",
            Some(_) => "This cannot be undone.",
            None => "All its rooms go with it. This cannot be undone.",
        };
        let agreed = ui.confirm(&format!("Delete {}?", row.title), text, "Delete it", "Keep it")?;
        self.asking_to_delete = false;
        agreed.then_some(Action::Delete)
    }

    fn row(&self) -> Result<&Row, String> {
        self.rows.get(self.chosen).ok_or("No level is chosen".into())
    }

    /// The chosen level, and its best run.
    fn game(&self, documents: &Documents) -> Result<(Game, Option<Replay>), String> {
        let preview = self.preview.as_ref().ok_or("No level is chosen")?.as_ref()?;
        let game = sharing::playable(&preview.level)?;
        let run = self.row()?.location().and_then(|location| documents.best_run(location, &game));
        Ok((game, run.map(|(run, _)| run)))
    }

    fn perform(&mut self, action: Action, services: &mut Services) -> Result<Option<Next>, String> {
        let edit = |file| Ok(Some(Next::Open(Route::Editor { file: Box::new(file), over_my_levels: true })));
        let documents = &services.documents;
        let game = match self.rows.get(self.chosen).map(|row| &row.source) {
            Some(Source::Game(location, _)) => Some(location.clone()),
            _ => None,
        };
        match action {
            Action::Back => return Ok(Some(Next::BACK)),
            Action::NewGame => {
                let seed = digest(&format!("{} {} {}", Date::now(), platform::now(), self.rows.len()));
                let location = documents.add_game(&Bundle::starter("My Game", seed))?;
                return Ok(Some(Next::Open(Route::game(location, documents)?)));
            }
            Action::Play if let Some(game) = game => {
                let campaign = Campaign::read(documents.read_game(&game)?, &documents.assets, None);
                let campaign = campaign.map_err(|error| ui::sentence(&first_line(&error)))?.into();
                return Ok(Some(Next::Visit { campaign, entry: None }));
            }
            Action::Edit if let Some(game) = game => {
                return Ok(Some(Next::Open(Route::game(game, documents)?)));
            }
            Action::Download if let Some(game) = game => {
                services.notices.push(Tone::Good, documents.export_game(&game)?)
            }
            Action::New => return edit(LevelFile::starter()),
            Action::Paste => platform::ask_for_paste(),
            Action::OpenFile => _ = platform::ask_for_file(),
            Action::Play => {
                let (game, ghost) = self.game(&services.documents)?;
                let location = Some(self.row()?.location().cloned().unwrap_or_else(Location::unsaved));
                return Ok(Some(Next::Open(
                    LevelToPlay { ghost, location, ..LevelToPlay::new(game) }.into(),
                )));
            }
            Action::Edit | Action::EditCopy => {
                let row = self.row()?;
                return edit(match row.version() {
                    Some(version) => LevelFile::open_version(&services.documents, version)?,
                    None => LevelFile::unsaved(row.text()?, &row.title)?,
                });
            }
            Action::Share => {
                let (game, run) = self.game(&services.documents)?;
                sharing::copy(&sharing::link(&game, run.as_ref())?)?;
                services.notices.push(Tone::Good, format!("{} copied", sharing::link_kind()));
            }
            Action::Download => {
                let row = self.row()?;
                let name = row
                    .location()
                    .and_then(Location::file_name)
                    .unwrap_or_else(|| Kind::Level.file_name(&row.title));
                services.notices.push(Tone::Good, services.documents.export(&name, row.text()?)?);
            }
            Action::AskToDelete => self.asking_to_delete = true,
            Action::Delete => {
                let outcome = match &self.row()?.source {
                    Source::Mine(version) => documents.remove_level(version),
                    Source::Game(location, seen) => documents.remove_game(location, seen.as_ref().ok()),
                    Source::BuiltIn(_) => Ok(()),
                };
                self.list(None, services);
                match outcome {
                    Err(WriteError::Conflict) => {
                        return Err("Not deleted: another window has just changed it".into());
                    }
                    Err(WriteError::Failed(error)) => return Err(error),
                    Ok(()) => {}
                }
            }
        }
        Ok(None)
    }
}

fn empty_list(ui: &mut Ui, area: Rect) {
    let mut area = area.centered(420.0, 190.0);
    ui.canvas.icon(Icon::Pencil, area.row(56.0).center(), 48.0, ACCENT);
    ui.paragraph(&mut area, "Nothing here yet", HEADING.centered());
    let ways = "Start a new level or game, or copy a built-in room. To add a friend's, paste its link or code, or \
                drop its file or zip here.";
    ui.paragraph(&mut area, ways, BODY.centered().color(MUTED));
}

impl Screen for MyLevels {
    fn status(&self) -> String {
        let titles: Vec<&str> = self.rows.iter().map(|row| &*row.title).collect();
        format!("my levels: {}", titles.join(", "))
    }

    fn update(&mut self, input: &mut FrameInput, services: &mut Services) -> Option<Next> {
        if input.devices.gained_focus {
            let chosen = self.rows.get(self.chosen).and_then(Row::location).cloned();
            self.list(chosen.as_ref(), services);
        }
        None
    }

    fn draw(&self, canvas: &mut Canvas, input: &FrameInput, _: &Services) {
        canvas.opaque(|canvas| canvas.block(input.window(), NIGHT));
    }

    fn widgets(&mut self, ui: &mut Ui, _: &mut FrameInput, services: &mut Services) -> Option<Next> {
        ui.page("my levels");
        let layout = Layout::new(ui.screen());
        let from_bar = self.top_bar(ui, layout.top, layout.narrow);
        self.list_panel(ui, layout.list, services);
        let from_preview = self.preview_panel(ui, layout.preview, &services.skin);
        let action = match self.asking_to_delete {
            true => self.confirm_deletion(ui),
            false => from_bar.or(from_preview).or(ui.back().then_some(Action::Back)),
        };
        let outcome = self.perform(action?, services);
        services.notices.or_report(outcome)
    }

    /// A file or a paste is added to the list. A link is played, as it is anywhere else.
    fn import(&mut self, import: Import, services: &mut Services) -> Result<Option<Next>, String> {
        let location = match import {
            Import::Level(level) => level.keep(services)?,
            Import::Tiles(rows) => Import::as_whole_level(&rows)?.keep(services)?,
            Import::Game(game) => game.keep(services)?,
            other => return other.open(services),
        };
        self.tab = Tab::Mine;
        self.list(Some(&location), services);
        services.notices.push(Tone::Good, format!("Added {}", location.label()));
        Ok(None)
    }

    fn resume(&mut self, outcome: Outcome, services: &mut Services) -> Option<Next> {
        let edited = if let Outcome::Edited(location) = outcome { Some(location) } else { None };
        if matches!(edited, Some(Location::Stored(..))) {
            self.tab = Tab::Mine;
        }
        self.list(edited.as_ref(), services);
        None
    }

    fn message_area(&self, window: Rect) -> Rect {
        Layout::new(window).preview
    }
}
