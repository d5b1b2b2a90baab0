//! The loop, and the services that every screen shares.
//!
//! A frame is a list of events in and shapes on the canvas out. Only `window` knows of a real window, so tests play
//! the real screens with none.

pub mod attempt;
mod audio;
pub mod background;
pub mod commands;
mod crash;
pub mod current_game;
pub mod demo;
pub mod documents;
pub mod hud;
mod icon;
pub mod imports;
pub mod input;
mod pace;
pub mod presenter;
pub mod publish;
pub mod route;
mod save_file;
pub mod saves;
mod screen;
mod services;
pub mod session;
pub mod sharing;
pub mod skin;
mod stack;
pub mod whole_run;
pub mod window;

use blinkstep::campaign::{Campaign, Menu};
use blinkstep::save::Change;
use blinkstep::sound::{Cue, Sound};
use macroquad::input::KeyCode;
use macroquad::math::Rect;

pub use input::{Event, Frame, FrameInput};
pub use pace::Activity;
pub use route::{Next, Outcome, Route};
pub use screen::{Router, Screen};
pub use services::{SAVE_EXPORT_STEM, Services};

use crate::draw::canvas::Canvas;
use crate::platform::pads::{self, RawControl};
use crate::platform::{self, Arrival};
use crate::ui::{self, Feedback, Tone};
use pace::Pace;
use stack::Stack;

pub struct App {
    pub canvas: Canvas,
    pub widgets: ui::State,
    pub input: FrameInput,
    pub services: Services,
    stack: Stack,
    pace: Pace,
}

impl App {
    pub fn new(mut services: Services, router: Box<dyn Router>, first: Route) -> Self {
        if let Some(warning) = services.storage_warning() {
            services.notices.push(Tone::Bad, format!("{warning} The menus offer an export."));
        }
        Self {
            canvas: Canvas::new(),
            widgets: ui::State::default(),
            input: FrameInput::default(),
            stack: Stack::new(router, first, &mut services),
            services,
            pace: Pace::default(),
        }
    }

    /// Runs one frame, and leaves its picture on the canvas.
    pub fn frame(&mut self, frame: &Frame) {
        self.read_input(frame);
        self.follow_game();
        let after_update = self.stack.update(&mut self.input, &mut self.services);
        self.canvas.begin(self.input.size, frame.dpi);
        if !frame.unseen {
            self.stack
                .showing()
                .for_each(|screen| screen.draw(&mut self.canvas, &self.input, &self.services));
        }
        let after_widgets = self.run_widgets();
        self.go(after_update.or(after_widgets).or_else(|| self.unknown_pad()));
        for event in &frame.events {
            if let Event::Arrival(arrival) = event {
                self.import(arrival);
            }
        }
        self.run_services();
        if !frame.unseen {
            self.draw_messages();
        }
    }

    fn read_input(&mut self, frame: &Frame) {
        let bindings = &self.services.saves.settings().bindings;
        if self.input.controls.bindings != *bindings {
            self.input.controls.bindings.clone_from(bindings);
        }
        self.input.controls.dead_zone = self.services.saves.settings().dead_zone;
        self.input.read(frame, &self.widgets);
        self.input.resting = self.pace.is_resting();
        if let Some(legend) = self.input.devices.new_legend.take() {
            self.services.saves.note(Change::Rebind(legend));
        }
        if self.input.devices.gained_focus {
            self.services.saves.refresh();
        }
        if self.input.devices.pressed(KeyCode::F11) && !platform::IS_WEB {
            platform::set_fullscreen(!platform::is_fullscreen());
        }
        self.services.notices.update(&mut self.input.devices.ui);
        self.pace.begin_frame(self.input.seconds, !frame.events.is_empty());
    }

    /// Screens know a room by its index, so they start afresh when the game's list of rooms changes.
    fn follow_game(&mut self) {
        let Some(previous) = self.services.reload_game(self.input.time) else { return };
        let campaign = self.services.campaign();
        let outline = |campaign: &Campaign| {
            campaign.entries.iter().map(|entry| (entry.path.clone(), entry.chapter)).collect::<Vec<_>>()
        };
        if outline(&previous) == outline(campaign) {
            return;
        }
        let moved =
            |entry: usize| campaign.entries.iter().position(|it| it.name == previous.entries[entry].name);
        let route = match self.stack.all().find_map(Screen::place_in_game) {
            Some(Route::Campaign { entry, onward }) if let Some(entry) = moved(entry) => {
                Route::Campaign { entry, onward }
            }
            Some(Route::Campaign { entry, .. } | Route::Rooms { entry }) => {
                Route::Rooms { entry: moved(entry).unwrap_or(0) }
            }
            _ => Route::Title,
        };
        self.go(Some(Next::Reset(route)));
    }

    fn run_widgets(&mut self) -> Option<Next> {
        let screen = self.stack.top_mut()?;
        let widget_input = self.input.devices.ui.clone();
        let next = self.widgets.frame(&mut self.canvas, &widget_input, |ui| {
            screen.widgets(ui, &mut self.input, &mut self.services)
        });
        for feedback in self.widgets.take_feedback() {
            self.services.audio.cue(match feedback {
                Feedback::Move | Feedback::Adjust => Sound::MenuMove,
                Feedback::Confirm => Sound::MenuConfirm,
                Feedback::Back | Feedback::Refuse => Sound::MenuBack,
            });
        }
        next
    }

    fn go(&mut self, next: Option<Next>) {
        let Some(next) = next else { return };
        self.stack.follow(next, &mut self.services);
        // A page cannot close itself.
        if platform::IS_WEB && self.has_ended() {
            self.stack.follow(Next::Open(Route::Title), &mut self.services);
        }
        self.input.controls.settle();
        self.pace.note(Activity::Playing);
    }

    /// A pad that the game does not know does nothing until it is set up, so pressing it is a request for that. In play
    /// it is more likely some other device that has been nudged.
    fn unknown_pad(&self) -> Option<Next> {
        let is_free = self.stack.top()?.activity() != Activity::Playing && self.input.devices.focused;
        let is_pressed = |id| {
            self.input
                .pad_pushes
                .iter()
                .any(|(pad, control)| *pad == id && matches!(control, RawControl::Button(_)))
        };
        let pads = (is_free && !self.input.pad_pushes.is_empty()).then(pads::connected)?;
        let pad = pads.into_iter().find(|pad| pad.mapping().is_none() && is_pressed(pad.id))?;
        Some(Next::Open(Route::PadSetup(Some(pad.id))))
    }

    /// Gives a dropped file, a paste or a link to the top screen.
    fn import(&mut self, arrival: &Arrival) {
        let is_typed_text = matches!(arrival, Arrival::Paste(_)) && self.input.typing;
        let Some(screen) = self.stack.top_mut().filter(|_| !is_typed_text) else { return };
        let import = imports::classify(arrival);
        // An exported game takes nothing but its own save, unless it has asked for the editor.
        if !self.services.game.allows(Menu::Editor) && !matches!(import, Ok(imports::Import::Save { .. })) {
            if matches!(arrival, Arrival::File { .. } | Arrival::Zip { .. }) {
                self.services.notices.push(Tone::Bad, "This is not a whole save of this game");
            }
            return;
        }
        let outcome = import.and_then(|import| screen.import(import, &mut self.services));
        let next = self.services.notices.or_report(outcome);
        self.go(next);
    }

    fn run_services(&mut self) {
        self.services.borrow_assets(self.stack.assets());
        self.services.update(self.input.time);
        if let Some(music) = self.stack.showing().rev().find_map(|screen| screen.music()) {
            self.services.audio.cue(Cue::Music(Some(self.services.skin.song(music))));
        }
        self.pace.note(self.stack.activity());
        if self.services.notices.texts().next().is_some() {
            self.pace.note(Activity::Background);
        }
        if self.widgets.is_animating() {
            self.pace.note(Activity::Playing);
        }
    }

    /// Touch controls, files' errors and notices lie over every screen.
    fn draw_messages(&mut self) {
        let Some(top) = self.stack.top() else { return };
        let screens_errors = self.stack.showing().filter_map(|screen| screen.errors());
        let shared_errors = [self.services.game.errors(), self.services.skin.errors.as_deref()];
        let errors: Vec<&str> = screens_errors.chain(shared_errors.into_iter().flatten()).collect();
        ui::paint(&mut self.canvas, |ui| {
            let area: Rect = top.message_area(ui.screen());
            self.input.touch.draw(ui, &self.input.controls);
            ui::error_card(ui, area, &errors.join("\n"));
            self.services.notices.show(ui, area);
        });
    }

    /// Frames a second, or `None` for as many as the display shows.
    pub fn frame_rate(&self) -> Option<f64> {
        self.pace.frame_rate(self.input.devices.focused)
    }

    /// The status of each screen that shows, from the top down.
    pub fn status(&self) -> String {
        self.stack.showing().rev().map(|screen| screen.status()).collect::<Vec<_>>().join(" / ")
    }

    /// What follows `#` in the page's address, so that reloading the page comes back to the same level.
    pub fn fragment(&self) -> String {
        self.stack.all().rev().find_map(|screen| screen.fragment()).unwrap_or_default()
    }

    #[cfg(test)]
    pub fn top(&self) -> Option<&dyn Screen> {
        self.stack.top()
    }

    pub fn has_ended(&self) -> bool {
        self.stack.top().is_none()
    }

    /// The game may be about to end. The screens beneath the top one saved when they were covered.
    pub fn save(&mut self) {
        if let Some(screen) = self.stack.top_mut() {
            screen.save(&mut self.services);
        }
        self.services.saves.flush();
    }
}
