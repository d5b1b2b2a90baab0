//! The editor's menu and questions.

use std::path::Path;

use blinkstep::replay::Replay;
use blinkstep::share::finishing_tick;
use blinkstep::sim::Game;
use macroquad::math::{Rect, vec2};

use super::Work;
use super::command::{Command, Exit, KEYS};
use crate::app::Context;
use crate::app::play::hud;
use crate::app::shelf::store::{self, Home};
use crate::app::shelf::{LINK, copy_link};
use crate::draw::canvas::fade;
use crate::platform::IS_WEB;
use crate::ui::look::*;
use crate::ui::{Button, Cut, Entry, Icon, Piece, Ui};

pub enum Dialog {
    Menu,
    Keys,
    Share(Box<Sharing>),
    Unsaved(Exit),
    Conflict(Option<Exit>),
    SaveAs { path: String, fresh: bool },
}

/// `None` while a dialog is open; then what it asks for, if anything.
type Answer = Option<Option<Command>>;

impl Dialog {
    pub fn save_as(title: &str) -> Self {
        Self::SaveAs { path: store::named(title, 1), fresh: true }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Menu => "menu",
            Self::Keys => "keys",
            Self::Share(sharing) if sharing.with_run => "copied with a ghost",
            Self::Share(_) => "copied",
            Self::Unsaved(_) => "save first?",
            Self::Conflict(_) => "changed elsewhere",
            Self::SaveAs { .. } => "save as",
        }
    }

    /// Gives itself back while it is open.
    pub fn show(mut self, ui: &mut Ui, cx: &mut Context, work: &Work) -> (Option<Self>, Option<Command>) {
        let among =
            |answer: Option<usize>, commands: &[Command]| answer.map(|index| commands.get(index).cloned());
        let answer = ui.scoped(std::mem::discriminant(&self), |ui| match &mut self {
            Self::Menu => menu(ui),
            Self::Keys => keys(ui),
            Self::Share(sharing) => sharing.show(ui, cx),
            Self::SaveAs { path, fresh } => save_as(ui, cx, path, std::mem::take(fresh)),
            Self::Unsaved(exit) => among(
                ui.question(
                    "Save your changes?",
                    "They are lost if you discard them.",
                    &["Save them", "Discard", "Cancel"],
                ),
                &[Command::Save(Some(*exit)), Command::Discard(*exit)],
            ),
            Self::Conflict(exit) => {
                let text = format!(
                    "{} was changed outside this editor. If you load that version, Undo brings yours back.",
                    work.home().label()
                );
                among(
                    ui.question(
                        "The file has changed",
                        &text,
                        &["Overwrite it", "Load it", "Save a copy", "Cancel"],
                    ),
                    &[
                        Command::SaveTo(work.home().clone(), *exit),
                        Command::Reload,
                        Command::SaveTo(Home::nowhere(), *exit),
                    ],
                )
            }
        });
        (answer.is_none().then_some(self), answer.flatten())
    }
}

/// A modal panel that Back, or a click outside it, closes.
fn panel(ui: &mut Ui, width: f32, height: f32, widgets: impl FnOnce(&mut Ui, Rect) -> Answer) -> Answer {
    ui.modal(width, height, |ui, area| {
        let outside = ui.pointer().pressed && !area.inset(-WIDE, -WIDE).contains(ui.pointer().at);
        widgets(ui, area).or((ui.back() || outside && !ui.is_typing()).then_some(None))
    })
}

fn menu(ui: &mut Ui) -> Answer {
    let rows = [
        (Icon::Plus, "New level", "", Command::Leave(Exit::New), true),
        (Icon::Grid, "My levels", "", Command::Leave(Exit::Shelf), true),
        (Icon::Folder, "Open a file", "Ctrl+O", Command::OpenFile, IS_WEB),
        (Icon::Import, "Download", "Ctrl+D", Command::Download, IS_WEB),
        (Icon::File, "Save as a file", "", Command::SaveAs, !IS_WEB),
        (Icon::Save, "Save a copy", "in My levels", Command::SaveTo(Home::nowhere(), None), true),
        (Icon::Copy, "Paste", "Ctrl+V", Command::Paste, true),
        (Icon::Info, "Keys", "F1", Command::Keys, true),
        (Icon::Home, "Leave the editor", "", Command::Leave(Exit::Back), true),
    ];
    let rows = Vec::from_iter(rows.into_iter().filter(|row| row.4));
    panel(ui, 360.0, rows.len() as f32 * (ROW + TIGHT) + 2.0 * WIDE, |ui, mut area| {
        let mut answer = None;
        for (icon, label, key, command, _) in rows {
            let clicked = ui.button(area.cut_top(ROW + TIGHT), Button::new(label).icon(icon).row(key));
            answer = clicked.then_some(Some(command)).or(answer);
        }
        answer
    })
}

fn keys(ui: &mut Ui) -> Answer {
    panel(ui, 720.0, (KEYS.len() / 2 + 2) as f32 * ROW + 2.0 * WIDE + PAD, |ui, mut area| {
        ui.label(area.row(ROW), "Keys", HEADING);
        let done = ui.button(area.cut_bottom(ROW).cut_right(120.0), "Done");
        for (mut column, keys) in area.columns(2, PAD).zip(KEYS.chunks(KEYS.len() / 2)) {
            for (key, does) in keys {
                let mut row = column.cut_top(ROW);
                let place = row.cut_left(116.0);
                ui.canvas.prompt(&[Piece::Key(key)], vec2(place.x, place.center().y), BODY);
                ui.label(row, does, BODY);
            }
        }
        done.then_some(None)
    })
}

fn save_as(ui: &mut Ui, cx: &mut Context, path: &mut String, fresh: bool) -> Answer {
    panel(ui, 560.0, 3.0 * ROW + 4.0 * WIDE + GAP, |ui, mut area| {
        ui.label(area.row(ROW), "Save as a file", HEADING);
        let entry = ui.text_field(area.row(ROW), "Path", path);
        if fresh {
            ui.type_in_last(path);
        }
        let entered = entry == Entry::Done && !ui.pointer().pressed;
        // Tests type at random, and must not leave files in the working folder.
        let folder = if cfg!(test) { cx.storage.place("") } else { String::new() };
        let file = std::path::absolute(Path::new(&folder).join(path.trim())).ok();
        let taken = file.as_ref().is_some_and(|file| file.exists());
        let (note, color) = match &file {
            _ if taken => ("That name is taken; choose another.".into(), BAD),
            file => (file.as_ref().map(|it| it.display().to_string()).unwrap_or_default(), MUTED),
        };
        let mut buttons = area.cut_bottom(ROW).cut_right(260.0);
        ui.label(area.cut_top(WIDE), &note, SMALL.color(color));
        let save = ui.button(buttons.column(126.0), Button::new("Save there").primary()) || entered;
        if ui.button(buttons, "Cancel") || entry == Entry::Cancelled {
            return Some(None);
        } else if save && taken {
            cx.report(Err(note));
        }
        file.filter(|_| save && !taken).map(|file| Some(Command::SaveTo(Home::File(file), None)))
    })
}

pub struct Sharing {
    game: Game,
    /// The author's run, and its ticks.
    run: Option<(Replay, u32)>,
    with_run: bool,
    link: String,
}

impl Sharing {
    /// Copies the link at once, with the run if that still reaches the exit.
    pub fn new(game: Game, run: Option<&Replay>) -> Result<Self, String> {
        let run = run.and_then(|run| Some((run.clone(), finishing_tick(&game, run)?)));
        let mut sharing = Self { game, with_run: run.is_some(), run, link: String::new() };
        sharing.copy().map(|()| sharing)
    }

    fn copy(&mut self) -> Result<(), String> {
        self.link = copy_link(&self.game, self.run.as_ref().filter(|_| self.with_run).map(|it| &it.0))?;
        Ok(())
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) -> Answer {
        panel(ui, 540.0, 300.0, |ui, mut area| {
            let mut title = area.row(ROW);
            ui.canvas.icon(Icon::Check, title.column(DENSE_ROW).center(), 24.0, GOOD);
            ui.label(title, &format!("{LINK} copied"), HEADING);
            let how = match IS_WEB {
                true => "Send it to a friend. The whole level is in the link, so nothing is uploaded.",
                false => {
                    "A friend pastes it into Blinkstep, on the desktop or in a browser, or runs blinkstep play with it."
                }
            };
            ui.paragraph(&mut area, how, BODY.color(MUTED));
            let (field, mut buttons) = (area.row(ROW), area.cut_bottom(ROW).cut_right(260.0));
            ui.canvas.rounded_rect(field, RADIUS, fade(NIGHT, 0.8));
            let mut field = field.inset(GAP + TIGHT, 0.0);
            ui.label(
                field.cut_right(120.0),
                &format!("{} characters", self.link.len()),
                SMALL.right().color(MUTED),
            );
            ui.label(field, &self.link[..self.link.floor_char_boundary(120)], SMALL.fixed());
            let mut again = false;
            match &self.run {
                Some((_, ticks)) => {
                    let label = format!("With my run as a ghost to race ({} s)", hud::time(*ticks));
                    again = ui.toggle(area.row(ROW), &label, &mut self.with_run);
                }
                None => ui.label(
                    area.row(ROW),
                    "Finish it from the start, and your run goes along as a ghost to race.",
                    SMALL,
                ),
            }
            if ui.button(buttons.column(126.0), "Copy again") || again {
                cx.report(self.copy().map(|()| format!("{LINK} copied")));
            }
            let done = ui.button(buttons, Button::new("Done").primary());
            ui.prefer_last();
            done.then_some(None)
        })
    }
}
