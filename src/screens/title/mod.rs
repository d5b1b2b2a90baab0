//! The title screen.

use std::sync::Arc;

use blinkstep::anim::ease;
use blinkstep::campaign::{self, Campaign};
use blinkstep::controls::{Control, Device};
use blinkstep::level::Music;

use blinkstep::theme::DASH;
use macroquad::input::KeyCode;
use macroquad::math::{Rect, vec2};

use crate::app::commands::Command;
use crate::app::current_game::Origin;
use crate::app::demo::Demo;
use crate::app::documents::LevelFile;
use crate::app::route::{Files, LabSubject};
use crate::app::whole_run::WholeRun;
use crate::app::{Activity, Event, FrameInput, Next, Route, Screen, Services};
use crate::draw::canvas::{Canvas, fade, rgb};
use crate::platform::IS_WEB;
use crate::ui::look::*;
use crate::ui::menu::{self, GOLD, Menu};
use crate::ui::{Cut, Icon, Nav, Style, Ui};

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Play,
    Continue,
    TimedRun,
    Rooms,
    Runner,
    Editor,
    MyLevels,
    Lab,
    Options,
    ExportSave,
    Leave,
    Quit,
}

const COMMANDS: &[Command<Action>] = &[
    Command::new(Action::Play, "Play").icon(Icon::Play),
    Command::new(Action::Continue, "Continue").icon(Icon::Play),
    Command::new(Action::Rooms, "Rooms").icon(Icon::Grid),
    Command::new(Action::TimedRun, "Timed run").icon(Icon::Clock),
    Command::new(Action::Runner, "Runner").icon(Icon::Dash),
    Command::new(Action::Editor, "Editor").icon(Icon::Pencil),
    Command::new(Action::MyLevels, "My levels").icon(Icon::Folder),
    Command::new(Action::Lab, "Feel lab").icon(Icon::Flask),
    Command::new(Action::Options, "Options").icon(Icon::Sliders),
    Command::new(Action::ExportSave, "Export the save").icon(Icon::Export),
    Command::new(Action::Leave, "Leave this game").icon(Icon::Left),
    Command::new(Action::Quit, "Quit").icon(Icon::Close),
];

pub struct Title {
    campaign: Arc<Campaign>,
    demo: Demo,
    /// The room that is playing itself.
    demo_entry: usize,
    menu: Menu,
    age: f32,
}

/// The room that the player has come to.
fn current_entry(services: &Services) -> usize {
    let campaign = services.campaign();
    campaign.next(services.saves.get()).unwrap_or(campaign.story[0])
}

/// The rooms of a chapter that may play themselves behind the title. Its last is not given away, unless it is the only one.
fn demo_rooms(campaign: &Campaign, chapter: usize) -> Vec<usize> {
    let mut rooms: Vec<usize> = campaign.plain_rooms(chapter).collect();
    rooms.truncate(rooms.len().saturating_sub(1).max(1));
    if rooms.is_empty() { vec![campaign.story[0]] } else { rooms }
}

impl Title {
    pub fn new(services: &Services) -> Self {
        let campaign = services.campaign().clone();
        let rooms = demo_rooms(&campaign, campaign.entries[current_entry(services)].chapter);
        // A chapter's first rooms are its plainest.
        let demo_entry = rooms[rooms.len() / 3];
        let demo = Demo::new(&campaign.entries[demo_entry], false, &services.skin);
        Self { campaign, demo, demo_entry, menu: Menu::default(), age: 0.0 }
    }

    /// The name dashes in, and its ghosts stay behind it.
    fn logo(&self, ui: &mut Ui, rect: Rect, reduced_motion: bool) {
        let arrived =
            if reduced_motion { 1.0 } else { ease::out(((self.age - 0.15) / 0.45).clamp(0.0, 1.0)) };
        let style = Style::new(rect.h * 0.92);
        let rect = Rect { x: rect.x + GAP - 260.0 * (1.0 - arrived), w: rect.w - GAP, ..rect };
        let ghost = |opacity| fade(rgb(DASH), opacity);
        for (lag, color) in [(3.0, ghost(0.12)), (2.0, ghost(0.26)), (1.0, ghost(0.62)), (0.0, INK)] {
            let behind = vec2(-lag * rect.h * (0.05 + 0.4 * (1.0 - arrived)), 0.0);
            menu::headline(
                ui.canvas,
                rect.offset(behind),
                &self.campaign.about.title,
                style.color(fade(color, arrived)),
            );
        }
    }

    fn page(&mut self, ui: &mut Ui, input: &FrameInput, services: &Services) -> Option<Action> {
        let campaign = services.campaign();
        let save = services.saves.get();
        let first = campaign.story[0];
        let is_new = campaign.next(save) == Some(first);
        let is_visit = matches!(services.game.origin, Origin::Visit | Origin::Trial);
        let is_offered = |command: &&Command<Action>| match command.action {
            Action::Play => current_entry(services) == first,
            Action::Continue => current_entry(services) != first,
            Action::TimedRun => campaign.is_finished(save),
            Action::Runner => campaign.offers(campaign::Menu::Runner),
            Action::Editor => campaign.offers(campaign::Menu::Editor),
            Action::MyLevels => campaign.offers(campaign::Menu::MyLevels),
            Action::Lab => campaign.offers(campaign::Menu::Lab),
            Action::ExportSave => services.storage_warning().is_some() && !is_new,
            Action::Leave => is_visit,
            Action::Quit => !IS_WEB && !is_visit,
            _ => true,
        };
        let commands: Vec<_> = COMMANDS.iter().filter(is_offered).collect();

        ui.page("title");
        menu::scrim(ui, 0.0);
        let mut area = menu::page(ui);
        let mut foot = area.cut_bottom(WIDE);
        let spare = (area.h - Menu::height(commands.len()) - 170.0).max(0.0);
        area.cut_top(spare * 0.4);
        let logo = area.cut_top((area.h * 0.2).min(112.0));
        self.logo(ui, logo, services.saves.settings().comfort.reduced_motion);
        let about = &campaign.about;
        if !about.tagline.is_empty() {
            ui.label(area.cut_top(WIDE + TIGHT), &about.tagline, LARGE.color(ACCENT));
        }
        if !about.author.is_empty() {
            ui.label(area.cut_top(WIDE), &format!("by {}", about.author), BODY.color(MUTED));
        }
        area.cut_top(GAP + (spare * 0.3).min(WIDE * 1.5));
        if !is_new {
            let totals = campaign.totals(save, campaign.everything());
            let rooms = format!("{} / {}", totals.cleared, campaign.entries.len());
            menu::fact(ui, &mut foot, Icon::Flag, ACCENT, &rooms, BODY);
            menu::fact(
                ui,
                &mut foot,
                Icon::Gem,
                GOLD,
                &menu::gems(totals.gems, totals.gems_available).0,
                BODY,
            );
        } else if input.controls.device() == Device::Keyboard {
            let invitation =
                if IS_WEB { "Press any key, or tap, to begin" } else { "Press any key to begin" };
            ui.label(foot, invitation, BODY.color(MUTED));
        }
        let chosen = Command::show_menu(&commands, &mut self.menu, ui, area);
        let leaves = is_visit && ui.back();
        chosen
            .or(leaves.then_some(Action::Leave))
            .or((is_new && wants_to_start(ui, input)).then_some(Action::Play))
    }
}

/// Any key or tap that does not work the menu starts a first game.
fn wants_to_start(ui: &Ui, input: &FrameInput) -> bool {
    if ui.pointer().touch && ui.pointer().released && ui.is_pointer_free() {
        return true;
    }
    let in_menu = input.devices.ui.nav.iter().any(|step| !matches!(step, Nav::Left | Nav::Right));
    let plays = |control: &Control| control.is_button() || input.controls.bindings.action(control).is_some();
    let typed = input.events.iter().any(|event| matches!(event, Event::Char(_)));
    let is_for_system = input.devices.held(KeyCode::LeftAlt);
    !in_menu && !is_for_system && (typed || input.controls.pressed_controls().iter().any(plays))
}

impl Screen for Title {
    fn status(&self) -> String {
        "title".into()
    }

    fn update(&mut self, input: &mut FrameInput, services: &mut Services) -> Option<Next> {
        self.age += input.seconds as f32;
        self.update_covered(input, services);
        None
    }

    fn update_covered(&mut self, input: &FrameInput, services: &mut Services) {
        self.demo.update(input.seconds, services);
        if !Arc::ptr_eq(&self.campaign, services.campaign()) {
            *self = Self { age: self.age, menu: std::mem::take(&mut self.menu), ..Self::new(services) };
        } else if self.demo.is_over() {
            let rooms = demo_rooms(&self.campaign, self.campaign.entries[self.demo_entry].chapter);
            self.demo_entry = *rooms.iter().find(|&&room| room > self.demo_entry).unwrap_or(&rooms[0]);
            self.demo = Demo::new(&self.campaign.entries[self.demo_entry], false, &services.skin);
        }
    }

    fn draw(&self, canvas: &mut Canvas, input: &FrameInput, services: &Services) {
        self.demo.draw(canvas, input.window(), services);
    }

    fn widgets(&mut self, ui: &mut Ui, input: &mut FrameInput, services: &mut Services) -> Option<Next> {
        let action = self.page(ui, input, services)?;
        let entry = current_entry(services);
        Some(match action {
            Action::Play | Action::TimedRun => {
                let run = WholeRun::new(&self.campaign, services.saves.get(), action == Action::TimedRun);
                services.game.whole_run = Some(run);
                Next::Reset(Route::Campaign { entry: self.campaign.story[0], onward: true })
            }
            Action::Continue => Next::Reset(Route::Campaign { entry, onward: true }),
            Action::Rooms => Next::Replace(Route::Rooms { entry }),
            Action::Runner => Next::Open(Route::Runner(None)),
            Action::Editor => Next::Open(Route::editor(LevelFile::latest(&services.documents))),
            Action::MyLevels => Next::Open(Route::MyLevels),
            Action::Lab => Next::Open(Route::lab(LabSubject::TestCourse, Files::default())),
            Action::Options => Next::Open(Route::Options),
            Action::ExportSave => {
                services.export_save();
                return None;
            }
            Action::Leave => Next::BACK,
            Action::Quit => Next::Quit,
        })
    }

    fn errors(&self) -> Option<&str> {
        self.campaign.errors.as_deref()
    }

    fn activity(&self) -> Activity {
        Activity::Background
    }

    fn music(&self) -> Option<Music> {
        Some(self.demo.game().level.music())
    }
}
