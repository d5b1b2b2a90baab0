//! Exporting the save, and choosing one to import.

use blinkstep::controls::Device;

use super::form::{Form, LINE_HEIGHT};
use crate::app::documents::{Documents, Kind};
use crate::app::{Next, SAVE_EXPORT_STEM, Services, imports};
use crate::platform;
use crate::ui::look::*;
use crate::ui::{Button, Cut, Entry, Icon, Ui};

#[derive(Default)]
pub struct Transfer {
    /// The path being typed, where there is no file chooser.
    path: Option<String>,
    just_opened: bool,
}

fn latest_export(documents: &Documents) -> Option<String> {
    let exports = documents.list(Kind::Export).ok()?;
    exports
        .iter()
        .rfind(|export| export.stem().starts_with(SAVE_EXPORT_STEM))
        .map(|export| documents.place(export))
}

impl Transfer {
    pub fn rows(&mut self, form: &mut Form, services: &mut Services) {
        let row = form.row();
        if form.ui.button(row, Button::new("Export").icon(Icon::Export).row("progress, ghosts and options")) {
            services.export_save();
        }
        form.explain("One file, to keep or to carry to another machine or browser.");

        let row = form.row();
        if form.ui.button(row, Button::new("Import").icon(Icon::Import).row("or drop a file here"))
            && !platform::ask_for_file()
        {
            self.path = Some(latest_export(&services.documents).unwrap_or_default());
            self.just_opened = true;
        }
        form.explain("Nothing is lost: the better of each record is kept.");

        form.column.cut_top(PAD);
        let (words, color) = match services.storage_warning() {
            Some(warning) => (format!("{warning} Export before you go, and import when you come back."), BAD),
            None => (format!("Every change is saved at once, in {}", services.saves.place()), MUTED),
        };
        let mut area = form.column.cut_top(3.0 * WIDE).inset(LINE_HEIGHT / 3.0, 0.0);
        form.ui.paragraph(&mut area, &words, BODY.color(color));
    }

    pub fn dialog(&mut self, ui: &mut Ui, device: Device, services: &mut Services) -> Option<Next> {
        let path = self.path.as_mut()?;
        let accepted = ui.modal(620.0, 226.0, |ui, mut area| {
            ui.label(area.row(ROW), "Import a save", HEADING);
            ui.label(
                area.row(WIDE),
                "Type or paste its path, or drop the file on this window.",
                BODY.color(MUTED),
            );
            let entered = ui.text_field(area.row(ROW + TIGHT), "Path", path) == Entry::Entered;
            if std::mem::take(&mut self.just_opened) && device == Device::Keyboard {
                ui.type_in_last(path);
            }
            let mut buttons = area.cut_bottom(ROW + TIGHT);
            let accepted = ui
                .button(buttons.column((buttons.w - GAP) / 2.0), Button::new("Import it").primary())
                || entered;
            (accepted || ui.button(buttons, "Cancel") || ui.back()).then_some(accepted)
        })?;
        let path = self.path.take().filter(|_| accepted)?;
        let import = imports::classify_file(&services.documents.typed_path(&path));
        let outcome = import.and_then(|import| import.open(services));
        services.notices.or_report(outcome)
    }
}
