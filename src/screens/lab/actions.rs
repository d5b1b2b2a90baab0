//! What each of the lab's actions does.

use blinkstep::lab::TestCourse;
use blinkstep::sim::{Command, Game, TICK_RATE};

use super::Lab;
use super::commands::Action;
use super::dialogs::Dialog;
use super::panel::Tab;
use super::playhead::{Mode, Playhead};
use super::view::{SPANS, ZOOMS};
use crate::app::attempt::Attempt;
use crate::app::session::Session;
use crate::app::{FrameInput, Next, Outcome, Services};
use crate::ui::Tone;

impl Lab {
    pub(super) fn perform(
        &mut self,
        action: Action,
        input: &mut FrameInput,
        services: &mut Services,
    ) -> Option<Next> {
        let model = &mut self.model;
        let held = model.holding.by_devices | model.holding.by_clicks;
        let playhead = &mut model.current.playhead;
        match action {
            Action::TogglePause => playhead.toggle_pause(services),
            Action::StepBack => playhead.seek_and_pause(playhead.tick().saturating_sub(1), services),
            Action::StepForward => playhead.step(held, model.tunings.tuning(), services),
            Action::Rewind => model.rewinding = true,
            Action::Slower => playhead.change_speed(-1),
            Action::Faster => playhead.change_speed(1),
            Action::ToggleSlow => playhead.toggle_slow(),
            Action::ToStart | Action::ToEnd => {
                playhead.seek(if action == Action::ToStart { 0 } else { playhead.end() }, services);
                playhead.paused |= playhead.mode != Mode::Watching;
            }
            Action::Seek(tick) => playhead.seek_and_pause(tick, services),
            Action::Skip(seconds) => {
                playhead.seek(playhead.tick().saturating_add_signed(seconds * TICK_RATE as i32), services)
            }
            Action::LoadState(index) if let Some(state) = &model.current.states[index] => {
                playhead.restore(state)
            }
            Action::LoadState(index) | Action::SaveState(index) => {
                model.current.states[index] = Some(playhead.clone());
                services
                    .notices
                    .push(Tone::Good, format!("Saved state {0}. Press {0} to come back to it", index + 1));
            }
            Action::SaveReplay => {
                services.notices.report(services.documents.export_replay(&playhead.session.attempt))
            }
            Action::Watch => playhead.watch(services),
            Action::TakeOver => {
                playhead.take_over();
                playhead.paused = false;
            }
            Action::NewAttempt => playhead.restart(services),
            Action::Apply(Command::Place { x, y }) if !playhead.game().has_room_at(x, y) => {
                services.notices.push(Tone::Plain, "There is no room for the player there");
            }
            Action::Apply(command) => playhead.apply(command, services),
            Action::ToggleHeld(held) => {
                model.holding.by_clicks = model.holding.by_clicks ^ held;
                playhead.paused = true;
            }

            Action::Set(setting) => model.tunings.set(setting),
            Action::Swap => model.tunings.select(model.tunings.other_index()),
            Action::Select(index) => model.tunings.select(index),
            Action::CopyToOther => model.tunings.copy_to_other(services),
            Action::ResetAll => model.tunings.reset_all(services),
            Action::ToggleBoth => model.tunings.both ^= true,
            Action::Search => self.start_typing(Tab::Tune),
            Action::SavePreset => self.save_preset_by_key(services),
            Action::Undo => {
                if !model.tunings.undo() {
                    services.notices.push(Tone::Plain, "There is no change of tuning to undo");
                }
            }

            Action::PreviousStation => self.go_to_station(-1, services),
            Action::NextStation => self.go_to_station(1, services),
            Action::ToggleTestCourse => self.toggle_test_course(services),
            Action::ToggleLayer(layer) => model.view.toggle(layer),
            Action::Zoom(zoom) => model.view.zoom = zoom.clamp(ZOOMS.0, ZOOMS.1),
            Action::Span(span) => model.view.span = span.clamp(SPANS.0, SPANS.1),
            Action::ToggleOverlays => model.view.overlays_hidden ^= true,
            Action::TogglePanel => model.view.panel ^= true,
            Action::TogglePanelKeys => {
                model.panel_has_keys ^= true;
                model.view.panel = true;
            }
            Action::TurnTab(steps) => self.panels.side.turn(steps),
            Action::Help => self.dialog = Some(Dialog::Help),
            Action::Close if self.over_room => return Some(self.back_to_room()),
            Action::Close => self.dialog = Some(Dialog::Leave),
            Action::Answer(agreed) => {
                input.controls.settle();
                match self.dialog.take().filter(|_| agreed)? {
                    Dialog::Leave => return Some(Next::BACK),
                    Dialog::Replace(origin) => self.replace_preset(origin, services),
                    Dialog::Delete { origin, seen } => self.delete_preset(&origin, seen, services),
                    Dialog::Help => {}
                }
            }
        }
        None
    }

    pub(super) fn start_typing(&mut self, tab: Tab) {
        self.model.view.panel = true;
        self.panels.side.start_typing(tab);
    }

    fn go_to_station(&mut self, steps: isize, services: &Services) {
        let Some((course, index)) = self.model.station() else { return self.panels.side.tab = Tab::Course };
        let next = (index as isize + steps).rem_euclid(course.stations.len() as isize) as usize;
        self.model.current.playhead.apply(Command::Start(course.stations[next].cell), services);
    }

    fn toggle_test_course(&mut self, services: &Services) {
        let model = &mut self.model;
        if let Some(room) = model.parked.take() {
            model.current = room;
        } else {
            let game = Game::new(TestCourse::get().level.clone(), model.tunings.tuning().clone());
            let playhead = Playhead::new(Session::new(Attempt::new(game), &services.skin), services);
            model.parked = Some(std::mem::replace(&mut model.current, playhead.into()));
        }
    }

    /// The room goes on from the tick that shows, with the lab's tuning and at its own speed.
    fn back_to_room(&mut self) -> Next {
        let tuning = self.model.tunings.tuning().clone();
        let playhead = &mut self.model.room_mut().playhead;
        playhead.take_over();
        let session = &mut playhead.session;
        session.attempt.retune(&tuning);
        session.presenter.clock.speed = session.attempt.assists().speed.into();
        Next::Close(Outcome::Played(Box::new(session.clone())))
    }
}
