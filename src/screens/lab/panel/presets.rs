//! The tab that loads, saves, exports and imports presets.

use blinkstep::text::printable;
use blinkstep::tuning::Preset;
use macroquad::math::Rect;

use crate::app::documents::{Documents, Kind, Location};
use crate::platform::IS_WEB;
use crate::screens::lab::commands::{Action, COMMANDS};
use crate::screens::lab::slot::{Origin, Slot};
use crate::screens::lab::tunings::{LETTERS, Tunings};
use crate::screens::lab::widgets::*;
use crate::ui::look::*;
use crate::ui::{Button, Cut, Entry, Icon, Ui};

/// Seconds for which the list of saved presets is trusted. Backups and other windows add to it.
const LIST_SECONDS: f32 = 1.0;

pub enum PresetRequest {
    /// Into the slot with this index.
    Load {
        origin: Origin,
        index: usize,
    },
    SaveAs(String),
    Export(String),
    Copy,
    ChooseFile,
    Delete(Origin),
}

#[derive(Default)]
pub struct PresetsTab {
    /// The name to save under, and the preset that it was typed or offered for.
    name: Option<(String, Origin)>,
    path: String,
    saved: Vec<Origin>,
    list_seconds_left: f32,
    /// The files outside the game's storage that have been loaded, so that they can be again.
    files: Vec<Origin>,
    request: Option<PresetRequest>,
}

impl PresetsTab {
    pub fn take_request(&mut self) -> Option<PresetRequest> {
        self.request.take()
    }

    pub fn list_again(&mut self) {
        self.list_seconds_left = 0.0;
    }

    /// What the name field holds, or would if it were showing.
    pub fn name_for(&self, slot: &Slot) -> String {
        let typed = self.name.as_ref().filter(|(_, origin)| *origin == slot.origin);
        typed.map_or_else(|| slot.suggested_name(), |(name, _)| name.clone())
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        mut area: Rect,
        tunings: &Tunings,
        documents: &Documents,
        start_typing: bool,
        actions: &mut Vec<Action>,
    ) {
        let slot = tunings.slot();
        changes(ui, area.row(DENSE_ROW), slot, actions);

        let mut name = self.name_for(slot);
        let mut row = area.row(DENSE_ROW);
        let button = row.cut_right_spaced(78.0, TIGHT);
        let entry = ui.text_field(row, "Name", &mut name);
        if start_typing {
            ui.type_in_last(&name);
        }
        let save = COMMANDS.get(Action::SavePreset);
        if save.show_as(ui, button, save.button().primary()).is_some() || entry == Entry::Entered {
            self.request = Some(PresetRequest::SaveAs(name.clone()));
        }
        self.exchange(ui, &mut area, &name, tunings.playing, documents);
        self.name = Some((name, slot.origin.clone()));
        self.list(ui, area, tunings, documents);
    }

    fn exchange(&mut self, ui: &mut Ui, area: &mut Rect, name: &str, playing: usize, documents: &Documents) {
        let mut places = area.row(DENSE_ROW).columns(3, TIGHT);
        let mut button = |label, icon, help| {
            let pressed = ui.button(places.next().unwrap_or_default(), Button::new(label).icon(icon));
            ui.tooltip(help);
            pressed
        };
        if button("Export", Icon::Export, "Write it as a tuning file, for --preset") {
            self.request = Some(PresetRequest::Export(name.into()));
        }
        if button("Copy", Icon::Copy, "Copy it as text, which a level's header takes too") {
            self.request = Some(PresetRequest::Copy);
        }
        let import = button(
            "Import",
            Icon::Import,
            "Read a tuning file. You can also drop one here, or paste its text",
        );
        if IS_WEB {
            if import {
                self.request = Some(PresetRequest::ChooseFile);
            }
            return;
        }
        let entry =
            ui.text_field(area.row(DENSE_ROW), "Path of a tuning file to import and follow", &mut self.path);
        if !(import || entry == Entry::Entered) {
            return;
        }
        if self.path.trim().is_empty() {
            ui.type_in_last("");
        } else {
            let origin = Origin::Document(Location::File(documents.typed_path(&self.path)));
            self.request = Some(PresetRequest::Load { origin, index: playing });
        }
    }

    fn list(&mut self, ui: &mut Ui, area: Rect, tunings: &Tunings, documents: &Documents) {
        self.list_seconds_left -= ui.seconds();
        if self.list_seconds_left <= 0.0 {
            self.saved =
                documents.list(Kind::Preset).unwrap_or_default().into_iter().map(Origin::Document).collect();
            self.list_seconds_left = LIST_SECONDS;
        }
        for origin in tunings.slots().iter().map(|slot| &slot.origin) {
            if matches!(origin.location(), Some(Location::File(_))) && !self.files.contains(origin) {
                self.files.push(origin.clone());
            }
        }
        let own = [&self.saved[..], &self.files].concat();
        let built_in = Preset::names().into_iter().map(Origin::BuiltIn).collect();
        ui.scroll(area, "presets", |ui, column| {
            for (title, origins) in [("Yours", own), ("Built in", built_in)] {
                ui.caption(column, title);
                if origins.is_empty() {
                    ui.label(
                        column.cut_top(DENSE_ROW).inset(GAP, 0.0),
                        "Those that you save appear here.",
                        SMALL.color(MUTED),
                    );
                }
                for origin in origins {
                    let request = ui.scoped(origin.name(), |ui| {
                        row(ui, column.cut_top(30.0), origin, tunings, documents)
                    });
                    self.request = request.or(self.request.take());
                }
            }
            column.cut_top(GAP);
        });
    }
}

/// How many parameters differ from the preset, and the buttons that take that back.
fn changes(ui: &mut Ui, mut row: Rect, slot: &Slot, actions: &mut Vec<Action>) {
    let count = slot.changes();
    let name = slot.origin.name();
    let reset = ui.enabled(count > 0, |ui| ui.button(row.cut_right_spaced(78.0, TIGHT), "Reset all"));
    actions.extend(reset.then_some(Action::ResetAll));
    actions.extend(COMMANDS.get(Action::Undo).show_icon(ui, row.cut_right(DENSE_ROW), false));
    let summary = match count {
        0 => format!("{name}, unchanged"),
        1 => format!("1 change from {name}"),
        _ => format!("{count} changes from {name}"),
    };
    ui.label(row, &summary, SMALL.color(if count > 0 { GOOD } else { MUTED }));
}

fn row(
    ui: &mut Ui,
    mut row: Rect,
    origin: Origin,
    tunings: &Tunings,
    documents: &Documents,
) -> Option<PresetRequest> {
    let as_other = row.cut_right_spaced(44.0, TIGHT).inset(0.0, TIGHT);
    let is_stored = matches!(origin.location(), Some(Location::Stored(..)));
    let bin = is_stored.then(|| row.cut_right(DENSE_ROW).inset(2.0, TIGHT));
    let name = origin.name();
    let load =
        ui.button(row.inset(0.0, 1.0), Button::new(&name).row("").selected(tunings.slot().origin == origin));
    if ui.attended().is_some() {
        let text = origin.read(documents).ok().flatten().unwrap_or_default();
        let comment = text.lines().next().and_then(|line| line.strip_prefix(['#', ';']));
        ui.tooltip(&printable(comment.unwrap_or_default().trim()));
    }
    let delete = bin.is_some_and(|bin| ui.icon_button(bin, Icon::Trash, "Delete this preset", false));
    let other = tunings.other_index();
    let load_other = chip(ui, as_other, &format!("as {}", LETTERS[other]), tunings.other().origin == origin);
    ui.tooltip("Load it as the other tuning, to compare with");
    if delete {
        Some(PresetRequest::Delete(origin))
    } else {
        (load || load_other)
            .then_some(PresetRequest::Load { origin, index: if load { tunings.playing } else { other } })
    }
}
