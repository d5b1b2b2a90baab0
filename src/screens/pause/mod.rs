//! The pause menu.

use blinkstep::campaign;
use blinkstep::controls::{self, Device};

use macroquad::input::KeyCode;
use macroquad::math::Rect;

use crate::app::attempt::Attempt;
use crate::app::commands::{Command, Commands, KeysSharedWith, Section, Trigger};
use crate::app::documents::LevelFile;
use crate::app::imports::Import;
use crate::app::route::Choice;
use crate::app::{FrameInput, Next, Outcome, Route, Screen, Services, hud};
use crate::ui::look::*;
use crate::ui::menu::{self, GOLD, Menu};
use crate::ui::{Cut, Icon, Style, Ui};

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Resume,
    /// Left to the room beneath.
    Choose(Choice),
    ShowMe,
    AskToSkip,
    EditCopy,
    Options,
    SaveReplay,
    ExportSave,
}

const COMMANDS: Commands<Action> = Commands {
    shared_with: KeysSharedWith::Menu,
    sections: &[Section::untitled(&[
        Command::new(Action::Resume, "Resume")
            .icon(Icon::Play)
            .on(&[Trigger::Bound(controls::Action::Pause)]),
        Command::new(Action::Choose(Choice::Retry), "Retry").icon(Icon::Flag),
        Command::new(Action::Choose(Choice::Restart), "Restart the room").icon(Icon::Restart),
        Command::new(Action::Choose(Choice::ResetTuning), "Reset the tuning").icon(Icon::Undo),
        Command::new(Action::ShowMe, "Show me").icon(Icon::Eye),
        Command::new(Action::Choose(Choice::Race), "Race the fast route").icon(Icon::Dash),
        Command::new(Action::AskToSkip, "Skip the room").icon(Icon::StepForward),
        Command::new(Action::EditCopy, "Edit a copy").icon(Icon::Pencil),
        Command::new(Action::Choose(Choice::Lab), "Feel lab").icon(Icon::Flask),
        Command::new(Action::Options, "Options").icon(Icon::Sliders),
        Command::new(Action::SaveReplay, "Save the replay").icon(Icon::Save).on(&[Trigger::Key(KeyCode::F2)]),
        Command::new(Action::ExportSave, "Export the save").icon(Icon::Export),
        Command::new(Action::Choose(Choice::Leave), "Leave").icon(Icon::Home),
    ])],
};

pub struct Pause {
    attempt: Attempt,
    /// Which room of the campaign it is, if it is being played as one.
    entry: Option<usize>,
    menu: Menu,
    asking_to_skip: bool,
}

impl Pause {
    pub fn new(attempt: Attempt, entry: Option<usize>) -> Self {
        Self { attempt, entry, menu: Menu::default(), asking_to_skip: false }
    }

    fn offers(&self, action: Action, services: &Services) -> bool {
        let save = services.saves.get();
        let entry = self.entry.map(|entry| &services.campaign().entries[entry]);
        match action {
            Action::Choose(Choice::ResetTuning) => self.attempt.is_retuned(),
            Action::ShowMe => entry.is_some_and(|it| it.route().is_some()),
            Action::Choose(Choice::Race) => {
                entry.is_some_and(|it| it.progress(save).cleared && it.fast_route().is_some())
            }
            Action::EditCopy => services.game.allows(campaign::Menu::Editor),
            Action::Choose(Choice::Lab) | Action::SaveReplay => services.game.allows(campaign::Menu::Lab),
            Action::ExportSave => entry.is_some() && services.storage_warning().is_some(),
            Action::AskToSkip => {
                self.entry.is_some_and(|it| services.campaign().is_in_story(it))
                    && entry.is_some_and(|it| !it.progress(save).is_passed())
            }
            _ => true,
        }
    }

    fn page(&mut self, ui: &mut Ui, device: Device, services: &Services) -> Option<Action> {
        let commands: Vec<_> =
            COMMANDS.all().filter(|command| self.offers(command.action, services)).collect();
        ui.page("pause");
        menu::scrim(ui, 0.3);
        let mut area = menu::page(ui);
        let foot = { area }.cut_bottom(WIDE).cut_right(area.w - 340.0);
        menu::prompts(ui, foot, device, "Choose", "Resume", "");
        let spare = (area.h - Menu::height(commands.len()) - 130.0).max(0.0);
        area.cut_top(spare * 0.45);
        self.heading(ui, &mut area);
        area.cut_top((area.h * 0.1 - 30.0).clamp(GAP, WIDE));
        Command::show_menu(&commands, &mut self.menu, ui, area)
    }

    fn heading(&self, ui: &mut Ui, area: &mut Rect) {
        let game = self.attempt.game();
        ui.label(area.cut_top(PAD), "PAUSED", CAPTION.color(ACCENT));
        let name = if game.level.name.is_empty() { "Untitled" } else { &game.level.name };
        let heading = area.cut_top((area.h * 0.1).clamp(40.0, 56.0)).cut_left(620.0);
        menu::headline(ui.canvas, heading, name, Style::new(heading.h * 0.8));
        let mut facts = area.cut_top(WIDE);
        menu::fact(ui, &mut facts, Icon::Clock, MUTED, &hud::time(game.state.tick), BODY);
        menu::fact(ui, &mut facts, Icon::Skull, MUTED, &game.state.deaths.to_string(), BODY);
        if game.stage.gems > 0 {
            let gems = menu::gems(game.state.props.gems() as u32, game.stage.gems as u32).0;
            menu::fact(ui, &mut facts, Icon::Gem, GOLD, &gems, BODY);
        }
    }

    fn perform(&mut self, action: Action, services: &mut Services) -> Option<Next> {
        match action {
            Action::Resume => return Some(Next::BACK),
            Action::Choose(choice) => return Some(Next::Close(Outcome::Chose(choice))),
            Action::ShowMe => return self.entry.map(|entry| Next::Open(Route::ShowMe { entry })),
            Action::Options => return Some(Next::Open(Route::Options)),
            Action::EditCopy => {
                let file = LevelFile::copy_of(&self.attempt.game().level);
                return services.notices.or_report(file.map(|file| Some(Next::Open(Route::editor(file)))));
            }
            Action::AskToSkip => self.asking_to_skip = true,
            Action::ExportSave => services.export_save(),
            Action::SaveReplay => services.notices.report(services.documents.export_replay(&self.attempt)),
        }
        None
    }
}

impl Screen for Pause {
    fn status(&self) -> String {
        "pause".into()
    }

    fn widgets(&mut self, ui: &mut Ui, input: &mut FrameInput, services: &mut Services) -> Option<Next> {
        if !input.devices.focused {
            hud::unfocused(ui, "Paused");
            return None;
        }
        let chosen = self.page(ui, input.controls.device(), services);
        if self.asking_to_skip {
            let text = "The next room opens, and this one will wait for you in Rooms.";
            let agreed = ui.confirm("Skip this room?", text, "Skip", "Keep trying")?;
            self.asking_to_skip = false;
            return agreed.then_some(Next::Close(Outcome::Chose(Choice::Skip)));
        }
        let action = chosen.or(ui.back().then_some(Action::Resume)).or(COMMANDS.triggered(input).pop())?;
        self.offers(action, services).then(|| self.perform(action, services))?
    }

    fn import(&mut self, import: Import, services: &mut Services) -> Result<Option<Next>, String> {
        import.open_over_room(services)
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
