//! Everything that a button or a key can ask of the editor.

use blinkstep::controls::{Action, Device};
use blinkstep::level::edit::Area;
use blinkstep::level::{Cell, Tile};
use macroquad::input::KeyCode;

use super::dialogs::{Dialog, Sharing};
use super::hand::{TOOLS, Tool};
use super::trial::Trial;
use super::{Editor, Work, playable};
use crate::app::shelf::Shelf;
use crate::app::shelf::store::{self, Home};
use crate::app::{Context, Event, Next, Stroke};
use crate::platform;

/// Where to go on leaving this level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Back,
    Shelf,
    New,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Tool(Tool),
    Tile(Tile),
    Undo,
    Redo,
    SelectAll,
    Copy,
    Paste,
    Delete,
    /// Puts away the last thing that was opened, or opens the menu.
    Escape,
    Zoom(f32),
    Fit,
    Show(Cell),
    NextWarning,
    Check,
    ToggleRoute,
    ToggleReach,
    ToggleDetails,
    Play,
    PlayFromCursor,
    Share,
    /// Asks first if the file has changed; then leaves, if there is an exit.
    Save(Option<Exit>),
    SaveTo(Home, Option<Exit>),
    SaveAs,
    Reload,
    OpenFile,
    Download,
    Menu,
    Keys,
    /// Asks first if there are unsaved changes.
    Leave(Exit),
    Discard(Exit),
}

/// For the list of keys.
pub const KEYS: [(&str, &str); 16] = [
    ("Enter", "Play, and come back"),
    ("Shift+Enter", "Play from the cursor"),
    ("#", "Any glyph chooses its tile"),
    ("1 to 8", "Choose a tool"),
    ("Right button", "Erase"),
    ("Ctrl+click", "Pick a tile"),
    ("Space+drag", "Pan; arrows too"),
    ("Wheel", "Zoom; 0 fits the map"),
    ("Ctrl+Z", "Undo"),
    ("Ctrl+Y", "Redo"),
    ("Ctrl+C", "Copy as text; Ctrl+X cuts"),
    ("Ctrl+V", "Paste tiles or a code"),
    ("Ctrl+A", "Select everything"),
    ("Delete", "Clear the selection"),
    ("Ctrl+S", "Save"),
    ("Esc", "Cancel, or the menu"),
];

/// What this frame's keys ask for.
pub fn typed(cx: &Context) -> Vec<Command> {
    let stroke = |&Stroke { key, ctrl, shift, repeat }: &Stroke| match (ctrl, key) {
        (true, KeyCode::Z) if !shift => vec![Command::Undo],
        (true, KeyCode::Z | KeyCode::Y) => vec![Command::Redo],
        _ if repeat => vec![],
        (true, KeyCode::A) => vec![Command::SelectAll],
        (true, KeyCode::C) => vec![Command::Copy],
        (true, KeyCode::X) => vec![Command::Copy, Command::Delete],
        (true, KeyCode::S) => vec![Command::Save(None)],
        (true, KeyCode::D) if platform::IS_WEB => vec![Command::Download],
        (true, KeyCode::O) => vec![Command::OpenFile],
        (_, KeyCode::Delete | KeyCode::Backspace) => vec![Command::Delete],
        (_, KeyCode::Enter | KeyCode::KpEnter) if shift => vec![Command::PlayFromCursor],
        (_, KeyCode::Enter | KeyCode::KpEnter) => vec![Command::Play],
        (_, KeyCode::Escape) => vec![Command::Escape],
        (_, KeyCode::F1) => vec![Command::Keys],
        _ => vec![],
    };
    let letter = |event: &Event| match *event {
        Event::Char(' ') => None,
        Event::Char('0') => Some(Command::Fit),
        Event::Char('?') => Some(Command::Keys),
        Event::Char(digit @ '1'..='8') => Some(Command::Tool(TOOLS[digit as usize - '1' as usize].0)),
        Event::Char(glyph) => Tile::from_glyph(glyph).map(Command::Tile),
        _ => None,
    };
    let start = cx.controls.device() == Device::Pad && cx.controls.pressed(Action::Pause);
    let letters = cx.events.iter().filter_map(letter);
    letters.chain(cx.devices.strokes.iter().flat_map(stroke)).chain(start.then_some(Command::Menu)).collect()
}

impl Editor {
    pub(super) fn obey(&mut self, cx: &mut Context, command: Command) -> Result<Next, String> {
        let conflicts = matches!(command, Command::Save(_)) && self.work.conflicts(&cx.storage);
        let (was_busy, document, hand) = (self.hand.is_busy(), &mut self.work.document, &mut self.hand);
        if !matches!(command, Command::Zoom(_) | Command::Fit) {
            hand.let_go(document);
            document.commit();
        }
        match command {
            Command::Tool(tool) => hand.take_tool(tool),
            Command::Tile(tile) => hand.take_tile(tile),
            Command::Undo | Command::Escape if was_busy => {}
            Command::Undo | Command::Redo => {
                hand.selection = None;
                if command == Command::Undo { document.undo() } else { document.redo() }
            }
            Command::SelectAll => {
                (hand.tool, hand.selection) = (Tool::Select, Some(Area::of(document.grid())))
            }
            Command::Copy => {
                let piece = document.copy(hand.selection.ok_or("Nothing is selected: press 7 and drag")?);
                platform::copy(&piece.to_string());
                cx.report(Ok(format!("Copied {} × {} tiles as text", piece.width(), piece.height())));
            }
            Command::Paste => platform::ask_for_paste(),
            Command::Delete => {
                hand.selection.take().into_iter().for_each(|area| document.paint(area, Tile::Air));
                document.commit();
            }
            Command::Escape if hand.selection.is_some() => hand.selection = None,
            Command::Escape if self.details.is_some() => self.details = None,
            Command::Escape | Command::Menu => self.dialog = Some(Dialog::Menu),
            Command::Keys => self.dialog = Some(Dialog::Keys),
            Command::Zoom(factor) => {
                self.camera.zoom(factor, self.camera.view.area.center(), document.grid())
            }
            Command::Fit => self.camera.fit(),
            Command::Show(cell) => {
                self.camera.show(cell);
                (self.spotlight, self.shows_route) = (Some((cell, cx.time)), true);
            }
            Command::NextWarning => {
                let order = |cell: Cell| (cell.y, cell.x);
                let (mut cells, last) =
                    (self.proof.warnings.iter().map(|it| it.cell), self.spotlight.map(|it| order(it.0)));
                if let Some(cell) = cells.clone().find(|&cell| Some(order(cell)) > last).or(cells.next()) {
                    return self.obey(cx, Command::Show(cell));
                }
            }
            Command::Check => self.proof.request(),
            Command::ToggleRoute => self.shows_route ^= true,
            Command::ToggleReach => self.shows_reach ^= true,
            Command::ToggleDetails => self.details = self.details.is_none().then(Default::default),
            Command::Play => {
                let game = playable(document.level())?;
                return Ok(Next::push(Trial::new(cx, game, None)));
            }
            Command::PlayFromCursor => {
                let game = playable(document.level())?;
                let from = hand.cursor.filter(|&cell| game.can_start_at(cell));
                return Ok(Next::push(Trial::new(
                    cx,
                    game,
                    Some(from.ok_or("Point at a free tile to play from it")?),
                )));
            }
            Command::Share => {
                let sharing = Sharing::new(playable(document.level())?, self.work.run())?;
                self.dialog = Some(Dialog::Share(Box::new(sharing)));
            }
            Command::Save(exit) if conflicts => self.dialog = Some(Dialog::Conflict(exit)),
            Command::Save(exit) => return self.obey(cx, Command::SaveTo(self.work.home().clone(), exit)),
            Command::SaveTo(home, exit) => {
                let saved =
                    self.work.save_to(&cx.storage, home).map_err(|error| format!("Not saved: {error}"))?;
                cx.report(Ok(saved));
                return exit.map_or(Ok(Next::Stay), |exit| self.obey(cx, Command::Leave(exit)));
            }
            Command::SaveAs => self.dialog = Some(Dialog::save_as(&document.level().name)),
            Command::Reload => {
                let outcome = self.work.reload(&cx.storage);
                cx.report(outcome);
            }
            Command::OpenFile if platform::ask_for_file(".txt") => {}
            Command::OpenFile => return self.obey(cx, Command::Leave(Exit::Shelf)),
            Command::Download => {
                cx.report(platform::export(
                    &cx.storage,
                    &store::named(&document.level().name, 1),
                    &document.text(),
                ));
            }
            Command::Leave(exit) if self.work.is_unsaved() => self.dialog = Some(Dialog::Unsaved(exit)),
            Command::Leave(exit) | Command::Discard(exit) => {
                if self.work.is_unsaved() {
                    self.work.discard_draft(&cx.storage);
                }
                return Ok(match exit {
                    Exit::New => self.switch(Work::starter()),
                    Exit::Shelf if !self.over_shelf => Next::replace(Shelf::new(cx)),
                    Exit::Shelf | Exit::Back => Next::give(self.work.home().clone()),
                });
            }
        }
        Ok(Next::Stay)
    }
}
