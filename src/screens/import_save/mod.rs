//! Asks what to take from a save that was dropped, pasted or chosen.

use blinkstep::save::{Change, Save};

use crate::app::{FrameInput, Next, Screen, Services};
use crate::ui::Ui;
use crate::ui::look::NIGHT;

pub struct ImportSave {
    name: String,
    save: Save,
}

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Everything,
    RecordsOnly,
    Cancel,
}

impl ImportSave {
    pub fn new(name: String, save: Save) -> Self {
        Self { name, save }
    }

    fn apply(&self, with_options: bool, services: &mut Services) -> Result<String, String> {
        let campaign = services.campaign().clone();
        if self.save.game != (!campaign.is_built_in()).then(|| campaign.save_name()) {
            return Err(format!("{} is the save of another game. Nothing was changed.", self.name));
        }
        let mut save = self.save.clone();
        save.keep_ghosts(|key| campaign.entries.iter().any(|entry| key == entry.name || key == entry.key()));
        services.saves.note(Change::Import(Box::new(save)));
        if with_options {
            services.saves.change_settings(|settings| *settings = self.save.settings());
        }
        let options = if with_options { ", and its options" } else { "" };
        if services.saves.flush() {
            Ok(format!("Imported {}: the better of each record{options}", self.name))
        } else {
            Err(format!("{} is in use until the game closes, but it could not be stored", self.name))
        }
    }
}

impl Screen for ImportSave {
    fn status(&self) -> String {
        format!("import: {}", self.name)
    }

    fn widgets(&mut self, ui: &mut Ui, _: &mut FrameInput, services: &mut Services) -> Option<Next> {
        ui.page("import");
        let window = ui.screen();
        ui.canvas.opaque(|canvas| canvas.block(window, NIGHT));
        let text = format!(
            "Of the records in {} and your own, the better of each is kept. Its options, assists and controls would replace yours.",
            self.name
        );
        let answers = [
            (Answer::Everything, "Import all"),
            (Answer::RecordsOnly, "Records only"),
            (Answer::Cancel, "Cancel"),
        ];
        let answer = ui.question("Import this save?", &text, &answers)?;
        if answer != Answer::Cancel {
            let outcome = self.apply(answer == Answer::Everything, services);
            services.notices.report(outcome);
        }
        Some(Next::BACK)
    }
}
