//! Exporting the save, and importing one.

use blinkstep::controls::Device;
use blinkstep::save::{Change, Fault, Save};
use blinkstep::text;

use super::options::{Form, LINE_HEIGHT};
use crate::app::Context;
use crate::platform::{self, Arrival, Date};
use crate::ui::look::*;
use crate::ui::{Button, Cut, Entry, Icon, Ui};

const STEM: &str = "blinkstep-save";

#[derive(Default)]
pub struct Transfer {
    /// The path being typed, where there is no file chooser.
    path: Option<String>,
    just_opened: bool,
}

fn import(cx: &mut Context, name: &str, text: Result<String, String>) {
    let save = text.and_then(|text| {
        Save::parse(&text).map_err(|fault| match fault {
            Fault::Newer => format!("{name} is from a newer Blinkstep. Nothing was changed."),
            Fault::Damaged => format!("{name} is not a whole Blinkstep save. Nothing was changed."),
        })
    });
    let outcome = save.map(|save| {
        cx.saves.note(Change::Import(save.into()));
        cx.load_options();
        format!("Imported {name}. The better of each record was kept.")
    });
    cx.report(outcome);
}

impl Transfer {
    pub fn rows(&mut self, form: &mut Form, cx: &mut Context) {
        let row = form.row();
        if form.ui.button(row, Button::new("Export").icon(Icon::Export).row("progress, ghosts and options")) {
            let (name, text) = (format!("{STEM}-{}.{}", Date::now(), Save::EXTENSION), cx.saves.export());
            let outcome = platform::export(&cx.storage, &name, &text);
            cx.report(outcome);
        }
        form.explain("One file, to keep or to carry to another machine or browser.");
        let row = form.row();
        if form.ui.button(row, Button::new("Import").icon(Icon::Import).row("or drop a file here"))
            && !platform::ask_for_file(&format!(".{}", Save::EXTENSION))
        {
            let latest = cx
                .storage
                .list("exports")
                .unwrap_or_default()
                .into_iter()
                .rfind(|file| file.starts_with(STEM));
            self.just_opened = true;
            self.path =
                Some(latest.map(|file| cx.storage.place(&format!("exports/{file}"))).unwrap_or_default());
        }
        form.explain("Nothing is lost: the better of each record is kept.");
        form.column.cut_top(PAD);
        let words = format!("Every change is saved at once, to {}", cx.storage.place("save"));
        let mut area = form.column.cut_top(3.0 * WIDE).inset(LINE_HEIGHT / 3.0, 0.0);
        form.ui.paragraph(&mut area, &words, BODY.color(MUTED));
    }

    /// Takes the saves among the files that were dropped or chosen.
    pub fn receive(&mut self, cx: &mut Context) {
        for arrival in std::mem::take(&mut cx.arrivals) {
            if let Arrival::File { name, text } = arrival {
                self.path = None;
                import(cx, &name, text);
            }
        }
    }

    pub fn dialog(&mut self, ui: &mut Ui, cx: &mut Context) {
        let Some(path) = &mut self.path else { return };
        let answer = ui.modal(620.0, 226.0, |ui, mut area| {
            ui.label(area.row(ROW), "Import a save", HEADING);
            ui.label(
                area.row(WIDE),
                "Type or paste its path, or drop the file on this window.",
                BODY.color(MUTED),
            );
            let entered =
                ui.text_field(area.row(ROW + TIGHT), "Path", path) == Entry::Done && !ui.pointer().down;
            if std::mem::take(&mut self.just_opened) && cx.controls.device() == Device::Keyboard {
                ui.type_in_last(path);
            }
            let [import, cancel] =
                [0, 1].map(|index| area.columns(2, GAP).nth(index).unwrap_or(area).cut_bottom(ROW + TIGHT));
            let accepted = ui.button(import, Button::new("Import it").primary()) || entered;
            (accepted || ui.button(cancel, "Cancel") || ui.back()).then_some(accepted)
        });
        if let Some(path) = self.path.take_if(|_| answer.is_some()).filter(|_| answer == Some(true)) {
            // A file manager puts quotes round a copied path.
            let path = std::path::Path::new(path.trim().trim_matches(['"', '\'']));
            import(
                cx,
                &text::printable(&path.file_name().unwrap_or_default().to_string_lossy()),
                text::read(path),
            );
        }
    }
}
