//! The questions that a game's screen asks.

use blinkstep::campaign::{Outline, Place};
use blinkstep::level::Level;
use macroquad::math::Rect;

use super::commands::COMMANDS;
use crate::app::FrameInput;
use crate::app::documents::{Documents, LevelVersion};
use crate::ui::look::*;
use crate::ui::{Button, Cut, Entry, Ui};

#[derive(Clone, Copy, PartialEq)]
pub enum Naming {
    NewRoom,
    NewChapter,
    Rename,
}

pub enum Dialog {
    Help,
    Remove,
    Name {
        naming: Naming,
        typed: String,
        just_opened: bool,
        /// The titles and texts of the levels that can be copied in place of a new room.
        levels: Vec<(String, String)>,
    },
}

pub enum Answer {
    Cancel,
    Remove,
    Name(Naming, String),
    CopyLevel { title: String, text: String },
}

impl Dialog {
    pub fn name(naming: Naming, typed: &str, documents: &Documents) -> Self {
        let versions = if naming == Naming::NewRoom { documents.level_versions() } else { Ok(Vec::new()) };
        let level = |version: LevelVersion| Some((version.title(), version.text.ok()?));
        let levels = versions.unwrap_or_default().into_iter().filter_map(level).collect();
        Self::Name { naming, typed: typed.into(), just_opened: true, levels }
    }

    /// For the status line.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Help => "keys",
            Self::Remove => "remove?",
            Self::Name { .. } => "name?",
        }
    }

    /// `None` while it stays open.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        input: &FrameInput,
        outline: &Outline,
        chosen: Place,
    ) -> Option<Answer> {
        match self {
            Self::Help => COMMANDS.show_help(ui, input, 760.0, 380.0).then_some(Answer::Cancel),
            Self::Remove => {
                let what = if chosen.room.is_some() { "Its file is" } else { "All its rooms are" };
                let text = format!("{what} deleted. You can undo that until you leave this game.");
                let title = format!("Remove {}?", outline.title_at(chosen));
                let agreed = ui.confirm(&title, &text, "Remove it", "Keep it")?;
                Some(if agreed { Answer::Remove } else { Answer::Cancel })
            }
            Self::Name { naming, typed, just_opened, levels } => {
                let list_height =
                    if levels.is_empty() { 0.0 } else { levels.len().min(5) as f32 * ROW + DENSE_ROW + PAD };
                ui.modal(480.0, 3.0 * ROW + 2.0 * WIDE + 3.0 * GAP + list_height, |ui, mut area| {
                    let named = ask_name(ui, &mut area, *naming, typed, std::mem::take(just_opened));
                    named.or(offer_levels(ui, area, levels)).or(ui.back().then_some(Answer::Cancel))
                })
            }
        }
    }
}

fn ask_name(
    ui: &mut Ui,
    area: &mut Rect,
    naming: Naming,
    typed: &mut String,
    just_opened: bool,
) -> Option<Answer> {
    let (heading, verb) = match naming {
        Naming::NewRoom => ("A new room", "Add it"),
        Naming::NewChapter => ("A new chapter", "Add it"),
        Naming::Rename => ("A new name", "Rename it"),
    };
    ui.label(area.row(ROW), heading, HEADING);
    let entry = ui.text_field(area.row(ROW), "Its name", typed);
    if just_opened {
        ui.type_in_last(typed);
    }
    area.cut_top(GAP);
    let mut buttons = area.row(ROW).cut_right(260.0);
    let name = typed.trim();
    let is_valid = (1..=Level::MAX_TEXT).contains(&name.chars().count());
    let clicked = ui.enabled(is_valid, |ui| ui.button(buttons.column(126.0), Button::new(verb).primary()));
    if ui.button(buttons, "Cancel") || entry == Entry::Cancelled {
        return Some(Answer::Cancel);
    }
    (clicked || (is_valid && entry == Entry::Entered)).then(|| Answer::Name(naming, name.into()))
}

fn offer_levels(ui: &mut Ui, mut area: Rect, levels: &[(String, String)]) -> Option<Answer> {
    if levels.is_empty() {
        return None;
    }
    ui.caption(&mut area, "Or a copy from My levels");
    ui.scroll(area, "levels", |ui, column| {
        let mut answer = None;
        for (title, text) in levels {
            if ui.button(column.cut_top(ROW), Button::new(title).row("")) {
                answer = Some(Answer::CopyLevel { title: title.clone(), text: text.clone() });
            }
        }
        column.cut_top(GAP);
        answer
    })
}
