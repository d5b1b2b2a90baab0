//! The feel lab: a game beside the controls that tune it, the graphs that explain it and the timeline that rewinds it.
//!
//! Each panel keeps its own state, reads the rest through a [`Model`], and asks for changes with an [`Action`].

mod actions;
mod commands;
mod dialogs;
mod graphs;
mod layout;
mod log;
mod model;
mod overlays;
mod panel;
mod playhead;
mod presets;
mod scene;
mod slot;
#[cfg(test)]
mod tests;
mod transport;
mod tunings;
mod view;
mod widgets;

use std::cell::RefCell;
use std::rc::Rc;

use blinkstep::lab::TestCourse;
use blinkstep::level::Music;
use blinkstep::replay::Verdict;
use blinkstep::sim::{Game, Input};
use blinkstep::tuning::Tuning;
use macroquad::math::{Rect, vec2};

use crate::app::attempt::Attempt;
use crate::app::imports::{Import, TuningFile};
use crate::app::route::{Files, LabSubject};
use crate::app::session::Session;
use crate::app::{Activity, FrameInput, Next, Outcome, Screen, Services};
use crate::draw::canvas::Canvas;
use crate::ui::{self, Ui};
use commands::{Action, COMMANDS};
use dialogs::Dialog;
use layout::Layout;
use log::Log;
use model::{Holding, Model};
use panel::Panel;
use playhead::{Mode, Playhead};
use scene::Scene;
use slot::Slot;
use tunings::Tunings;
use view::ViewSettings;

/// How many times faster than play a held rewind goes.
const REWIND_RATE: u32 = 2;
/// Keeps the touch controls above the line of advice at the foot of the scene, in layout units.
const PROMPT_CLEARANCE: f32 = 30.0;

/// What the lab keeps from one visit to the next.
#[derive(Clone, Default)]
pub struct SharedSetup(Rc<RefCell<Option<(Tunings, ViewSettings)>>>);

struct Panels {
    scene: Scene,
    log: Log,
    side: Panel,
}

pub struct Lab {
    model: Model,
    /// A room in play lies beneath, and gets its session back.
    over_room: bool,
    files: Files,
    shared: SharedSetup,
    panels: Panels,
    dialog: Option<Dialog>,
}

impl Lab {
    pub fn new(
        subject: LabSubject,
        files: Files,
        import: Option<TuningFile>,
        shared: SharedSetup,
        services: &mut Services,
    ) -> Self {
        let earlier = shared.0.borrow().clone();
        let over_room = matches!(subject, LabSubject::Room(_));
        let live = |game| Playhead::new(Session::new(Attempt::new(game), &services.skin), services);
        let playhead = match subject {
            LabSubject::TestCourse => {
                let level = &TestCourse::get().level;
                let tuning =
                    earlier.as_ref().map_or_else(|| level.tuning(), |(tunings, _)| tunings.tuning().clone());
                live(Game::new(level.clone(), tuning))
            }
            LabSubject::Level(game) => live(game),
            LabSubject::Replay(playback) => Playhead::watching(playback, services),
            LabSubject::Room(session) => Playhead::new(*session, services),
        };
        let slot = Slot::of_game(playhead.game(), files.preset.as_deref(), &services.documents);
        let (tunings, view) = match earlier {
            None => (Tunings::new(slot), ViewSettings::default()),
            Some((mut tunings, view)) => {
                if playhead.follows_file {
                    tunings.add_replay_slot(slot);
                } else if *tunings.tuning() != slot.tuning {
                    tunings.put(tunings.playing, slot, services);
                }
                (tunings, view)
            }
        };
        let panels = Panels {
            scene: Scene::default(),
            log: Log::default(),
            side: Panel::new(playhead.course.is_some()),
        };
        let mut lab = Self {
            model: Model::new(playhead, tunings, view),
            over_room,
            files,
            shared,
            panels,
            dialog: None,
        };
        if let Some(file) = import {
            lab.import_tuning(file, services);
        }
        lab.panels.side.follow(&lab.model.tunings);
        lab
    }

    fn follow_files(&mut self, input: &FrameInput, services: &mut Services) {
        if let Some(game) = self.files.level.as_mut().and_then(|level| level.poll(input.time)) {
            let room = self.model.room_mut();
            let old = room.playhead.game().level.clone();
            if game.level != old {
                room.playhead.reload(&game, services);
                room.states = Default::default();
                game.level
                    .tuning()
                    .changes_from(&old.tuning())
                    .into_iter()
                    .for_each(|setting| self.model.tunings.set(setting));
            }
        }
        if let Some(playback) = self.files.replay.as_mut().and_then(|replay| replay.poll(input.time)) {
            let room = self.model.room_mut();
            *room = room.playhead.with_replay(playback, services).into();
        }
        self.model.tunings.update(input, services);
    }

    /// Plays, rewinds or stands still for one frame.
    fn run(&mut self, input: &mut FrameInput, services: &Services) {
        let playhead = &mut self.model.current.playhead;
        playhead.timeline.set_twin(self.model.tunings.both.then(|| &self.model.tunings.other().tuning));
        if self.model.rewinding {
            let ticks = playhead.session.presenter.clock.advance(input.seconds);
            playhead.seek(playhead.tick().saturating_sub(ticks * REWIND_RATE), services);
        }
        let is_away = !input.devices.focused && playhead.mode != Mode::Watching;
        let is_running = !(playhead.paused || self.model.rewinding || is_away || self.dialog.is_some());
        if is_running {
            let is_steered = !input.typing && !self.model.panel_has_keys;
            let scene = Layout::new(input.layout_window(), self.model.view).scene;
            input.confine_touch_controls(scene.size() - vec2(0.0, PROMPT_CLEARANCE));
            playhead.run(input, is_steered, self.model.tunings.tuning(), services);
            self.model.holding =
                Holding { by_devices: playhead.game().state.player.held, by_clicks: Input::NONE };
        }
        if !playhead.paused && (!is_running || playhead.mode == Mode::Watching) {
            input.controls.settle();
        }
    }

    /// A replay file sets the tuning as it plays, until the tuning is changed here. `before` is the tuning before
    /// whatever may have changed it.
    fn reconcile(&mut self, before: &Tuning, services: &Services) {
        let playhead = &mut self.model.current.playhead;
        if self.model.tunings.tuning() != before {
            playhead.stop_watching();
        } else if playhead.follows_file {
            self.model.tunings.show_recorded(playhead.game().tuning());
        }
        playhead.catch_up(self.model.tunings.tuning(), services);
        self.panels.side.follow(&self.model.tunings);
    }

    fn show_panels(&mut self, ui: &mut Ui, input: &FrameInput, services: &mut Services) -> Vec<Action> {
        let layout = Layout::new(ui.screen(), self.model.view);
        let mut actions = Vec::new();
        self.panels.scene.show(ui, layout.scene, &self.model, input, &mut actions);
        transport::show(ui, layout.transport, &self.model, &mut actions);
        let in_graphs = graphs::show(ui, layout.graphs, &self.model, &mut actions);
        let in_log = self.panels.log.show(ui, layout.log, &self.model, &mut actions);
        self.panels.side.show(ui, layout.panel, &self.model, services, &mut actions);
        self.model.pointed = in_graphs.or(in_log);
        actions.extend(self.dialog.as_ref().and_then(|dialog| dialog.show(ui, input)));
        actions
    }
}

impl Screen for Lab {
    fn status(&self) -> String {
        let model = &self.model;
        let playhead = model.playhead();
        let game = playhead.game();
        let screen = if playhead.mode == Mode::Watching { "watch" } else { "lab" };
        let mut parts = vec![
            format!("{screen}: {}", game.level.name),
            self.model.tunings.title(self.model.tunings.playing),
        ];
        parts.extend(model.station().map(|(course, index)| format!("at {}", course.stations[index].name)));
        parts.extend(self.panels.side.predicted_height().map(|height| format!("predicts {height:.3}")));
        let jump = playhead.timeline.history().and_then(|history| history.leap);
        parts.extend(jump.map(|(_, jump)| format!("jumped {:.3}", jump.height())));
        if playhead.paused {
            parts.push(format!(
                "paused at {} of {}; hash {:016x}",
                playhead.tick(),
                playhead.end(),
                game.state.hash()
            ));
        }
        parts.extend(match playhead.verdict {
            Verdict::Matches => Some("hashes match".into()),
            verdict => verdict.notice(),
        });
        parts.extend(self.panels.side.is_typing.then(|| "typing".into()));
        parts.extend(self.errors().map(|_| "errors".into()));
        parts.join("; ")
    }

    fn update(&mut self, input: &mut FrameInput, services: &mut Services) -> Option<Next> {
        let before = self.model.tunings.tuning().clone();
        self.follow_files(input, services);
        if self.model.current.playhead.paused {
            // No ticks are taking the presses, so only what is still down counts.
            self.model.holding.by_devices =
                (0..16).map(|_| input.controls.next_input()).last().unwrap_or_default();
        }
        let mut next = None;
        if self.dialog.is_none() {
            self.model.rewinding |= COMMANDS.is_held(Action::Rewind, input);
            for action in
                commands::from_keys(input, self.model.panel_has_keys, self.model.current.playhead.mode)
            {
                next = self.perform(action, input, services).or(next);
            }
        }
        self.run(input, services);
        self.reconcile(&before, services);
        next
    }

    fn draw(&self, canvas: &mut Canvas, input: &FrameInput, services: &Services) {
        let area = Layout::new(input.layout_window(), self.model.view).scene;
        self.panels.scene.draw(canvas, area, ui::scale(input.size), &self.model, &services.skin);
    }

    fn widgets(&mut self, ui: &mut Ui, input: &mut FrameInput, services: &mut Services) -> Option<Next> {
        ui.page("lab");
        // The key that hands the panel the keys must not also work a control.
        let had_keys = std::mem::replace(&mut self.panels.side.had_keys, self.model.panel_has_keys);
        if !(had_keys && self.model.panel_has_keys) {
            ui.pointer_only();
        }
        let before = self.model.tunings.tuning().clone();
        let actions = self.show_panels(ui, input, services);
        self.model.panel_has_keys &= self.model.view.panel && (input.typing || !ui.back());
        self.panels.side.is_typing = ui.is_typing();
        self.model.rewinding = false;
        let mut next = None;
        for action in actions {
            next = self.perform(action, input, services).or(next);
        }
        if let Some(request) = self.panels.side.presets.take_request() {
            self.perform_preset_request(request, services);
        }
        if !input.devices.ui.pointer.down && input.devices.ui.held.is_none() {
            self.model.tunings.end_edit();
        }
        self.reconcile(&before, services);
        next
    }

    fn import(&mut self, import: Import, services: &mut Services) -> Result<Option<Next>, String> {
        let Import::Tuning(file) = import else { return import.open(services) };
        self.import_tuning(file, services);
        Ok(None)
    }

    /// Another lab may have been opened over this one, on a dropped replay or level.
    fn resume(&mut self, _: Outcome, _: &mut Services) -> Option<Next> {
        let (mut tunings, view) = self.shared.0.borrow().clone()?;
        if let Some(slot) = self.model.tunings.replay_slot() {
            tunings.add_replay_slot(slot.clone());
        }
        self.model.tunings = tunings;
        self.model.view = view;
        None
    }

    fn save(&mut self, services: &mut Services) {
        let backed_up = self.model.tunings.back_up(&services.documents);
        let attempt = &self.model.room_mut().playhead.session.attempt;
        let recorded = self.files.record.as_ref().map_or(Ok(()), |file| file.offer(attempt));
        for error in [backed_up, recorded].into_iter().filter_map(Result::err) {
            services.fail(error);
        }
        self.shared.0.replace(Some((self.model.tunings.without_replay_slot(), self.model.view)));
    }

    fn activity(&self) -> Activity {
        let is_still = self.model.current.playhead.paused || self.dialog.is_some();
        if is_still && !self.model.rewinding { Activity::Resting } else { Activity::Playing }
    }

    fn music(&self) -> Option<Music> {
        Some(self.model.current.playhead.game().level.music())
    }

    fn errors(&self) -> Option<&str> {
        self.files.errors().or(self.model.tunings.errors())
    }

    fn message_area(&self, window: Rect) -> Rect {
        scene::under_captions(Layout::new(window, self.model.view).scene)
    }
}
