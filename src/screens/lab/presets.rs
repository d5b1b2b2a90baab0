//! Loading, saving, exporting and deleting presets.

use super::Lab;
use super::dialogs::Dialog;
use super::panel::{PresetRequest, Tab};
use super::slot::{Origin, Slot};
use crate::app::documents::{Digest, Kind, Location, WriteError, digest, first_line};
use crate::app::imports::TuningFile;
use crate::app::{Services, sharing};
use crate::platform;
use crate::ui::Tone;

impl Lab {
    pub(super) fn perform_preset_request(&mut self, request: PresetRequest, services: &mut Services) {
        let slot = self.model.tunings.slot();
        match request {
            PresetRequest::Load { origin, index } => {
                self.load(index, Slot::load(origin, &services.documents), services)
            }
            PresetRequest::SaveAs(name) => self.save_as(&name, services),
            PresetRequest::Export(name) => {
                let name = if name.trim().is_empty() { slot.suggested_name() } else { name };
                let file = Kind::Preset.file_name(name.trim().trim_end_matches(".tuning"));
                services.notices.report(services.documents.export(&file, &slot.to_text()));
            }
            PresetRequest::Copy => {
                services.notices.report(sharing::copy(&slot.to_text()).map(|()| "Copied the tuning".into()))
            }
            PresetRequest::ChooseFile => _ = platform::ask_for_file(),
            PresetRequest::Delete(origin) => {
                let seen = origin.read(&services.documents).ok().flatten().as_deref().map(digest);
                self.dialog = Some(Dialog::Delete { origin, seen });
            }
        }
    }

    pub(super) fn import_tuning(&mut self, file: TuningFile, services: &mut Services) {
        let before = self.model.tunings.tuning().clone();
        let slot = Slot::parse(Origin::Imported(file.name.clone()), file.text, &file.name);
        self.load(self.model.tunings.playing, slot, services);
        self.reconcile(&before, services);
    }

    fn load(&mut self, index: usize, slot: Result<Slot, String>, services: &mut Services) {
        match slot {
            Ok(slot) => self.model.tunings.put(index, slot, services),
            Err(error) => services.notices.push(Tone::Bad, first_line(&error)),
        }
    }

    /// Under the name that shows in the Presets tab. A preset with no file of its own first shows that name.
    pub(super) fn save_preset_by_key(&mut self, services: &mut Services) {
        let slot = self.model.tunings.slot();
        let panel = &self.panels.side;
        let is_showing = self.model.view.panel && panel.tab == Tab::Presets;
        let typed = panel.presets.name_for(slot);
        if slot.origin.location().is_some()
            || typed != slot.suggested_name()
            || (is_showing && panel.is_typing)
        {
            self.save_as(&typed, services);
        } else {
            self.start_typing(Tab::Presets);
        }
    }

    fn save_as(&mut self, name: &str, services: &mut Services) {
        let tunings = &mut self.model.tunings;
        let own = tunings.slot().origin.clone();
        if own.location().is_some() && name.trim() == own.name() {
            // What another window has just changed in the file must not be written over unseen.
            tunings.reload(tunings.playing, services);
            return self.replace_preset(own, services);
        }
        match Origin::named(name) {
            Ok(target) => self.write_preset(target, false, services),
            Err(error) => services.notices.push(Tone::Bad, error),
        }
    }

    pub(super) fn replace_preset(&mut self, target: Origin, services: &mut Services) {
        self.write_preset(target, true, services);
    }

    fn write_preset(&mut self, target: Origin, replacing: bool, services: &mut Services) {
        let Origin::Document(location) = &target else { return };
        let tunings = &mut self.model.tunings;
        match tunings.slot().save(location, replacing, &services.documents) {
            Ok(saved) => {
                tunings.mark_saved(saved, &services.documents);
                tunings.reload(tunings.other_index(), services);
                services.notices.push(Tone::Good, format!("Saved {}", services.documents.place(location)));
                if let Some(warning) = services.storage_warning() {
                    services.notices.push(Tone::Bad, format!("{warning} Export the preset to keep it."));
                }
            }
            Err(WriteError::Conflict) => self.dialog = Some(Dialog::Replace(target)),
            Err(WriteError::Failed(error)) => {
                services.notices.push(Tone::Bad, format!("Not saved: {}", first_line(&error)))
            }
        }
        self.panels.side.presets.list_again();
    }

    pub(super) fn delete_preset(&mut self, origin: &Origin, seen: Option<Digest>, services: &mut Services) {
        let Some(location @ Location::Stored(..)) = origin.location() else { return };
        services.notices.report(match services.documents.remove(location, seen) {
            Ok(()) => Ok(format!("Deleted {}", origin.name())),
            Err(WriteError::Conflict) => Err("Not deleted: it has just been changed".into()),
            Err(WriteError::Failed(error)) => Err(error),
        });
        self.panels.side.presets.list_again();
    }
}
