//! The tab that loads, saves, exports and imports presets.

use blinkstep::tuning::Preset;
use macroquad::input::KeyCode;
use macroquad::math::Rect;

use crate::app::Context;
use crate::app::lab::desk::LETTERS;
use crate::app::lab::parts::*;
use crate::app::lab::slot::{Origin, Slot};
use crate::app::lab::{Act, Dialog, Lab};
use crate::platform;
use crate::ui::look::*;
use crate::ui::{Button, Cut, Entry, Icon, Ui};

/// Whether a field was ended by Enter, rather than by a click elsewhere.
fn entered(ui: &Ui, cx: &Context, entry: Entry) -> bool {
    let enter = cx.devices.pressed(KeyCode::Enter) || cx.devices.pressed(KeyCode::KpEnter);
    entry == Entry::Done && enter && !ui.pointer().pressed
}

impl Lab {
    pub(super) fn presets_tab(&mut self, ui: &mut Ui, cx: &mut Context, mut area: Rect) {
        let slot = self.desk.slot();
        if self.panel.name.1.as_ref() != Some(&slot.origin) {
            self.panel.name = (slot.suggestion(), Some(slot.origin.clone()));
        }
        let mut row = area.row(DENSE_ROW);
        let (changes, name) = (slot.changes(), slot.origin.name());
        if ui.enabled(changes > 0, |ui| ui.button(row.cut_right(78.0), "Reset all")) {
            self.desk.put(self.desk.playing, Slot { tuning: slot.base.clone(), ..slot.clone() });
        }
        row.cut_right(TIGHT);
        self.act_button(ui, row.cut_right(DENSE_ROW), Icon::Undo, Act::Undo, false);
        let summary = match changes {
            0 => format!("{name}, unchanged"),
            1 => format!("1 change from {name}"),
            _ => format!("{changes} changes from {name}"),
        };
        ui.label(row, &summary, SMALL.color(if changes > 0 { GOOD } else { MUTED }));

        let mut row = area.row(DENSE_ROW);
        let save = (row.cut_right(78.0), row.cut_right(TIGHT)).0;
        let entry = ui.text_field(row, "Name", &mut self.panel.name.0);
        if std::mem::take(&mut self.panel.wants_keys) {
            ui.type_in_last(&self.panel.name.0);
        }
        if ui.button(save, Button::new("Save").icon(Icon::Save).primary()) || entered(ui, cx, entry) {
            self.save_preset(cx, Some(&self.panel.name.0.clone()));
        }
        ui.tooltip(&Act::SavePreset.tooltip());
        self.exchange(ui, cx, &mut area);
        self.preset_list(ui, cx, area);
    }

    fn exchange(&mut self, ui: &mut Ui, cx: &mut Context, area: &mut Rect) {
        let mut places = area.row(DENSE_ROW).columns(3, TIGHT);
        let mut button = |label, icon, help| {
            let pressed = ui.button(places.next().unwrap_or_default(), Button::new(label).icon(icon));
            ui.tooltip(help);
            pressed
        };
        if button("Export", Icon::Export, "Write it as a tuning file, for --preset") {
            let file = format!("{}.{}", self.panel.name.0.trim(), Preset::EXTENSION);
            let outcome = platform::export(&cx.storage, &file, &self.desk.slot().to_text());
            cx.report(outcome);
        }
        if button("Copy", Icon::Copy, "Copy it as text, which a level's header takes too") {
            platform::copy(&self.desk.slot().to_text());
            cx.report(Ok("Copied the tuning".into()));
        }
        let mut asked = button(
            "Import",
            Icon::Import,
            "Read a tuning file. You can also drop one here, or paste its text",
        );
        if platform::IS_WEB {
            _ = asked && platform::ask_for_file(&format!(".{}", Preset::EXTENSION));
            return;
        }
        let entry = ui.text_field(
            area.row(DENSE_ROW),
            "Path of a tuning file to import and follow",
            &mut self.panel.path,
        );
        asked |= entered(ui, cx, entry);
        match self.panel.path.trim().trim_matches(['"', '\'']) {
            "" if asked => ui.type_in_last(""),
            path if asked => self.load_preset(cx, Slot::load(Origin::File(path.into()), &cx.storage)),
            _ => {}
        }
    }

    fn preset_list(&mut self, ui: &mut Ui, cx: &mut Context, area: Rect) {
        if cx.events.contains(&crate::app::Event::Focus(true)) {
            self.panel.list_again();
        }
        let list = || Origin::saved(&cx.storage).unwrap_or_default();
        let mut own = self.panel.saved.get_or_insert_with(list).clone();
        let named = self.files.preset().filter(|path| path.is_file()).cloned().map(Origin::File);
        own.extend(named);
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
                    ui.scoped(origin.name(), |ui| self.preset_row(ui, cx, column.cut_top(30.0), origin));
                }
            }
            column.cut_top(GAP);
        });
    }

    fn preset_row(&mut self, ui: &mut Ui, cx: &mut Context, mut row: Rect, origin: Origin) {
        let (other, name) = (1 - self.desk.playing, origin.name());
        let aside = (row.cut_right(44.0).inset(0.0, TIGHT), row.cut_right(TIGHT)).0;
        let bin = matches!(origin, Origin::Saved(_)).then(|| row.cut_right(DENSE_ROW).inset(2.0, TIGHT));
        let button = Button::new(&name).row("").selected(self.desk.slot().origin == origin);
        if ui.button(row.inset(0.0, 1.0), button) {
            self.load_preset(cx, Slot::load(origin.clone(), &cx.storage));
        }
        if ui.attended().is_some() {
            let text = origin.read(&cx.storage).ok().flatten().unwrap_or_default();
            let comment = text.lines().next().and_then(|line| line.strip_prefix(['#', ';']));
            ui.tooltip(&blinkstep::text::printable(comment.unwrap_or_default().trim()));
        }
        if bin.is_some_and(|bin| ui.icon_button(bin, Icon::Trash, "Delete this preset", false)) {
            self.dialog = Some(Dialog::Delete(origin.clone()));
        }
        if chip(ui, aside, &format!("as {}", LETTERS[other]), self.desk.other().origin == origin) {
            match Slot::load(origin, &cx.storage) {
                Ok(slot) => self.desk.put(other, slot),
                error => self.load_preset(cx, error),
            }
        }
        ui.tooltip("Load it as the other tuning, to compare with");
    }
}
