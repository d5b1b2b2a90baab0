//! The title screen.

use blinkstep::anim::ease;
use blinkstep::campaign::Campaign;
use blinkstep::controls::{Control, Device};
use blinkstep::level::Music;
use blinkstep::save::Save;
use blinkstep::theme::DASH;
use macroquad::input::KeyCode;
use macroquad::math::{Rect, vec2};

use crate::app::commands::Command;
use crate::app::demo::Demo;
use crate::app::documents::LevelFile;
use crate::app::route::{Files, LabSubject};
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
    Rooms,
    Runner,
    Editor,
    MyLevels,
    Lab,
    Options,
    ExportSave,
    Quit,
}

const COMMANDS: &[Command<Action>] = &[
    Command::new(Action::Play, "Play").icon(Icon::Play),
    Command::new(Action::Continue, "Continue").icon(Icon::Play),
    Command::new(Action::Rooms, "Rooms").icon(Icon::Grid),
    Command::new(Action::Runner, "Runner").icon(Icon::Dash),
    Command::new(Action::Editor, "Editor").icon(Icon::Pencil),
    Command::new(Action::MyLevels, "My levels").icon(Icon::Folder),
    Command::new(Action::Lab, "Feel lab").icon(Icon::Flask),
    Command::new(Action::Options, "Options").icon(Icon::Sliders),
    Command::new(Action::ExportSave, "Export the save").icon(Icon::Export),
    Command::new(Action::Quit, "Quit").icon(Icon::Close),
];

pub struct Title {
    demo: Demo,
    /// The room that is playing itself.
    demo_entry: usize,
    menu: Menu,
    age: f32,
}

/// The room that the player has come to.
fn current_entry(save: &Save) -> usize {
    Campaign::built_in().next(save).unwrap_or(0)
}

impl Title {
    pub fn new(services: &Services) -> Self {
        let campaign = Campaign::built_in();
        let chapter = &campaign.chapters[campaign.entries[current_entry(services.saves.get())].chapter];
        // A chapter's first rooms are its plainest.
        let demo_entry = chapter.entries.start + chapter.entries.len() / 3;
        let demo = Demo::new(&campaign.entries[demo_entry], false, &services.skin);
        Self { demo, demo_entry, menu: Menu::default(), age: 0.0 }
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
            menu::headline(ui.canvas, rect.offset(behind), "Blinkstep", style.color(fade(color, arrived)));
        }
    }

    fn page(&mut self, ui: &mut Ui, input: &FrameInput, services: &Services) -> Option<Action> {
        let campaign = Campaign::built_in();
        let save = services.saves.get();
        let is_new = campaign.next(save) == Some(0);
        let is_offered = |command: &&Command<Action>| match command.action {
            Action::Play => current_entry(save) == 0,
            Action::Continue => current_entry(save) > 0,
            Action::ExportSave => services.storage_warning().is_some() && !is_new,
            Action::Quit => !IS_WEB,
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
        ui.label(area.cut_top(WIDE + TIGHT), "The way is through.", LARGE.color(ACCENT));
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
        chosen.or((is_new && wants_to_start(ui, input)).then_some(Action::Play))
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
        if self.demo.is_over() {
            let campaign = Campaign::built_in();
            let chapter = &campaign.chapters[campaign.entries[self.demo_entry].chapter].entries;
            self.demo_entry =
                Some(self.demo_entry + 1).filter(|next| chapter.contains(next)).unwrap_or(chapter.start);
            self.demo = Demo::new(&campaign.entries[self.demo_entry], false, &services.skin);
        }
    }

    fn draw(&self, canvas: &mut Canvas, input: &FrameInput, services: &Services) {
        self.demo.draw(canvas, input.window(), services);
    }

    fn widgets(&mut self, ui: &mut Ui, input: &mut FrameInput, services: &mut Services) -> Option<Next> {
        let action = self.page(ui, input, services)?;
        let entry = current_entry(services.saves.get());
        Some(match action {
            Action::Play | Action::Continue => Next::Reset(Route::Campaign { entry, onward: true }),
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
            Action::Quit => Next::Quit,
        })
    }

    fn activity(&self) -> Activity {
        Activity::Background
    }

    fn music(&self) -> Option<Music> {
        Some(self.demo.game().level.music())
    }
}
