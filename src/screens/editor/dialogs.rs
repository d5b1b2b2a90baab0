//! The editor's menu and questions.

use macroquad::math::Rect;

use super::commands::{Action, COMMANDS, Exit};
use super::share::Share;
use crate::app::documents::{Kind, LevelFile, Location, WriteError};
use crate::app::{FrameInput, Services};
use crate::platform::IS_WEB;
use crate::ui::look::*;
use crate::ui::{Button, Cut, Entry, Tone, Ui};

pub enum Dialog {
    Menu,
    Help,
    Share(Box<Share>),
    Unsaved(Exit),
    Conflict(Option<Exit>),
    /// Saving has been tried, in storage that will not last, for this reason.
    OfferDownload(&'static str, Option<Exit>),
    SaveAs {
        path: String,
        just_opened: bool,
    },
}

/// `None` while a dialog is open; then what it asks for, if anything.
pub type Answer = Option<Option<Action>>;

impl Dialog {
    pub fn save_as(file: &LevelFile) -> Self {
        Self::SaveAs { path: Kind::Level.file_name(&file.document.level().name), just_opened: true }
    }

    /// For the status line.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Menu => "menu",
            Self::Help => "keys",
            Self::Share(share) => share.status(),
            Self::Unsaved(_) => "save first?",
            Self::Conflict(_) => "changed elsewhere",
            Self::OfferDownload(..) => "download?",
            Self::SaveAs { .. } => "save as",
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        input: &FrameInput,
        file: &mut LevelFile,
        services: &mut Services,
    ) -> Answer {
        match self {
            Self::Menu => menu(ui, matches!(file.location(), Location::Room(..))),
            Self::Help => COMMANDS.show_help(ui, input, 1100.0, 440.0).then_some(None),
            Self::Share(share) => share.show(ui, services),
            Self::SaveAs { path, just_opened } => {
                save_as(ui, path, std::mem::take(just_opened), file, services)
            }
            Self::Unsaved(exit) => {
                let answers = [
                    (Some(Action::Save(Some(*exit))), "Save them"),
                    (Some(Action::Discard(*exit)), "Discard"),
                    (None, "Cancel"),
                ];
                ui.question("Save your changes?", "They are lost if you discard them.", &answers)
            }
            Self::OfferDownload(reason, exit) => {
                let answers =
                    [(Some(Action::Download(*exit)), "Download it"), (exit.map(Action::Leave), "Not now")];
                ui.question(
                    "Keep a file of this level?",
                    &format!("{reason} A download is yours to keep."),
                    &answers,
                )
            }
            Self::Conflict(exit) => {
                let text = format!(
                    "{} was changed outside this editor. Whichever version you do not keep there is added to My levels.",
                    file.location().label()
                );
                let answers = [
                    (Some(Action::Overwrite(*exit)), "Overwrite it"),
                    (Some(Action::Reload), "Load it"),
                    (Some(Action::SaveCopy(*exit)), "Save a copy"),
                    (None, "Cancel"),
                ];
                ui.question("The file has changed", &text, &answers)
            }
        }
    }
}

/// A modal panel that Back, or a click outside it, closes.
#[track_caller]
pub fn panel(ui: &mut Ui, width: f32, height: f32, widgets: impl FnOnce(&mut Ui, Rect) -> Answer) -> Answer {
    ui.modal(width, height, |ui, area| {
        let outside = ui.pointer().pressed && !area.inset(-WIDE, -WIDE).contains(ui.pointer().at);
        widgets(ui, area).or((ui.back() || outside && !ui.is_typing()).then_some(None))
    })
}

/// A room of a game leads only back to its game.
fn menu(ui: &mut Ui, is_room: bool) -> Answer {
    let others: &[Action] =
        if is_room { &[] } else { &[Action::Leave(Exit::NewLevel), Action::Leave(Exit::MyLevels)] };
    let files: &[Action] =
        if IS_WEB { &[Action::OpenFile, Action::Download(None)] } else { &[Action::SaveAs] };
    let actions =
        [others, files, &[Action::SaveCopy(None), Action::Paste, Action::Help, Action::Leave(Exit::Back)]]
            .concat();
    panel(ui, 360.0, actions.len() as f32 * (ROW + TIGHT) + 2.0 * WIDE, |ui, mut area| {
        let mut answer = None;
        for action in actions {
            let command = COMMANDS.get(action);
            let detail = if command.keys.is_empty() && command.help != command.label {
                command.help
            } else {
                command.keys
            };
            if ui.button(area.cut_top(ROW + TIGHT), command.button().row(detail)) {
                answer = Some(Some(action));
            }
        }
        answer
    })
}

fn save_as(
    ui: &mut Ui,
    typed: &mut String,
    just_opened: bool,
    file: &mut LevelFile,
    services: &mut Services,
) -> Answer {
    const TAKEN: &str = "That name is taken; choose another.";
    panel(ui, 560.0, 3.0 * ROW + 4.0 * WIDE + GAP, |ui, mut area| {
        ui.label(area.row(ROW), "Save as a file", HEADING);
        let entry = ui.text_field(area.row(ROW), "Path", typed);
        if just_opened {
            ui.type_in_last(typed);
        }
        let path = services.documents.typed_path(typed);
        let is_taken = path.exists();
        let (note, color) = if is_taken { (TAKEN.into(), BAD) } else { (path.display().to_string(), MUTED) };
        let mut buttons = area.cut_bottom(ROW).cut_right(260.0);
        ui.label(area.cut_top(WIDE), &note, SMALL.color(color));
        let save =
            ui.button(buttons.column(126.0), Button::new("Save there").primary()) || entry == Entry::Entered;
        if ui.button(buttons, "Cancel") || entry == Entry::Cancelled {
            return Some(None);
        }
        if !save {
            return None;
        }
        let outcome = if is_taken {
            Err(WriteError::Conflict)
        } else {
            file.save_as(&services.documents, Location::File(path))
        };
        match outcome {
            Ok(message) => {
                services.notices.push(Tone::Good, message);
                return Some(None);
            }
            Err(WriteError::Conflict) => services.notices.push(Tone::Bad, TAKEN),
            Err(WriteError::Failed(error)) => services.notices.push(Tone::Bad, format!("Not saved: {error}")),
        }
        None
    })
}
