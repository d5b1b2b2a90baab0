//! The feel lab: a game beside the controls that tune it, the graphs that explain it and the timeline that rewinds it.

mod acts;
mod deck;
mod desk;
mod dialogs;
mod files;
mod graphs;
mod layout;
mod log;
mod overlays;
mod panel;
mod parts;
mod scene;
mod slot;
#[cfg(test)]
mod tests;
mod transport;

use blinkstep::lab::{TestCourse, position};
use blinkstep::replay::{Playback, Verdict};
use blinkstep::sim::{Game, Input};
use blinkstep::tuning::Tuning;
use macroquad::math::Vec2;

pub use acts::is_asked_for;
pub use desk::Desk;
pub use files::{Files, open_replay};

use super::{Context, Next, Screen, Session};
use acts::Act;
use deck::{Deck, Mode};
use dialogs::Dialog;
use layout::Layout;
use panel::Panel;
use slot::Slot;

/// How many times faster than play a held rewind goes.
const REWIND_RATE: u32 = 2;

pub struct Lab {
    deck: Deck,
    desk: Desk,
    files: Files,
    /// When the presets' files are next looked at.
    next_look: f64,
    panel: Panel,
    dialog: Option<Dialog>,
    states: [Option<Deck>; 3],
    /// The room that it was opened over, while the test course is being visited.
    room: Option<Deck>,
    /// There is no room beneath to go back to.
    alone: bool,
    /// The speed that the room beneath runs at.
    speed: f64,
    closing: bool,
    /// The keys and the pad steer the panel, not the player.
    focused: bool,
    /// Asked for by keys and buttons, and not yet done.
    acts: Vec<Act>,
    rewinding: bool,
    /// While paused: what the devices hold, and what was clicked on to be held as well.
    held: Input,
    latched: Input,
    /// The ends of the tape measure, in tiles.
    tape: Option<[Vec2; 2]>,
    /// The tick that the pointer rests on in the graphs.
    pointed: Option<u32>,
    /// In lines from the newest.
    log_scroll: f32,
}

impl Lab {
    /// Over a room that is being played. It ends by giving the changed [`Session`] back.
    pub fn over(cx: &mut Context, run: &Session, files: Files) -> Self {
        Self { alone: false, ..Self::new(cx, Deck::new(run.clone()), files) }
    }

    /// By itself, at the start of `game`.
    pub fn on(cx: &mut Context, game: Game, files: Files) -> Self {
        let deck = Deck::new(Session::new(cx, game));
        Self::new(cx, deck, files)
    }

    /// By itself, on the test course.
    pub fn course(cx: &mut Context) -> Self {
        let game = Game::of(TestCourse::get().level.clone());
        let game = cx.lab.as_ref().map_or(game.clone(), |desk| game.retuned(desk.tuning().clone()));
        Self::on(cx, game, Files::default())
    }

    /// Playing a replay.
    pub fn watching(cx: &mut Context, playback: Playback, files: Files) -> Self {
        let deck = Deck::watching(cx, playback);
        Self::new(cx, deck, files)
    }

    fn new(cx: &mut Context, mut deck: Deck, files: Files) -> Self {
        let game = deck.game();
        let slot = Slot { tuning: game.tuning().clone(), ..files.slot(cx, &game.level) };
        let mut desk = cx.lab.take().unwrap_or_else(|| Desk::new(slot.clone()));
        if *desk.tuning() != slot.tuning {
            desk.adopt(slot);
        }
        deck.follow(cx, deck.tick());
        Self {
            speed: deck.session.clock.speed,
            panel: Panel::new(deck.course.is_some()),
            deck,
            desk,
            files,
            next_look: 0.0,
            dialog: None,
            states: Default::default(),
            room: None,
            alone: true,
            closing: false,
            focused: false,
            acts: Vec::new(),
            rewinding: false,
            held: Input::NONE,
            latched: Input::NONE,
            tape: None,
            pointed: None,
            log_scroll: 0.0,
        }
    }

    /// On the test course, the station that the player is at.
    fn station(&self) -> Option<(&'static TestCourse, usize)> {
        let game = self.deck.game();
        self.deck.course.map(|course| (course, course.station_at(position(&game.state.player).x)))
    }

    /// Goes to the test course, or back to the room that was left for it.
    fn visit(&mut self, cx: &mut Context) {
        self.states = Default::default();
        match self.room.take() {
            Some(room) => self.deck = room,
            None => {
                let game = Game::new(TestCourse::get().level.clone(), self.desk.tuning().clone());
                self.room = Some(std::mem::replace(&mut self.deck, Deck::new(Session::new(cx, game))));
            }
        }
    }

    fn update(&mut self, cx: &mut Context) {
        let busy = cx.widgets.is_typing() || self.dialog.is_some();
        self.import(cx);
        self.rewinding = !busy && Act::Rewind.is_held(cx);
        if self.deck.paused {
            // No ticks are taking the presses, so only what is still down counts.
            self.held = (0..16).map(|_| cx.controls.next_input()).last().unwrap_or_default();
        }
        self.read_keys(cx);
        for act in std::mem::take(&mut self.acts) {
            self.perform(cx, act);
        }
        let deck = &mut self.deck;
        deck.timeline.set_twin(self.desk.both.then(|| &self.desk.other().tuning));
        let away = !cx.devices.focused && deck.mode != Mode::Watching;
        if self.rewinding {
            let due = deck.session.due(cx);
            deck.seek(cx, deck.tick().saturating_sub(due * REWIND_RATE));
        }
        let running = !(deck.paused || self.rewinding || away || self.dialog.is_some());
        if running {
            deck.run(cx, !busy && !self.focused, self.desk.tuning());
            (self.held, self.latched) = (deck.game().state.player.held, Input::NONE);
        }
        if !deck.paused && (!running || deck.mode == Mode::Watching) {
            cx.controls.settle();
        }
        deck.tune(cx, self.desk.tuning());
        deck.follow(cx, deck.tick());
    }

    /// A replay file sets the tuning as it plays. A change made in any recording's past takes over there.
    fn share_tuning(&mut self, before: &Tuning) {
        let changed = self.desk.tuning() != before;
        if self.deck.borrowed && !changed {
            self.desk.slot_mut().tuning.clone_from(self.deck.game().tuning());
        } else if self.deck.mode != Mode::Live && changed {
            self.deck.paused |= self.deck.mode == Mode::Watching;
            self.deck.take_over();
        }
    }

    fn close(&mut self, cx: &mut Context) -> Next {
        if self.alone {
            return Next::Pop;
        }
        let mut deck = self.room.take().unwrap_or_else(|| self.deck.clone());
        deck.take_over();
        deck.tune(cx, self.desk.tuning());
        deck.session.clock.speed = self.speed;
        Next::give(deck.session)
    }
}

impl Screen for Lab {
    fn frame(&mut self, cx: &mut Context) -> Next {
        self.follow_files(cx);
        let (before, was_focused) = (self.desk.tuning().clone(), self.focused);
        self.update(cx);
        let layout = Layout::new(cx.window(), &self.desk);
        let view = self.draw_world(cx, &layout);
        cx.ui(|ui, cx| {
            ui.page("lab");
            let typing = std::mem::take(&mut self.panel.was_typing);
            // The key that hands the panel the keys must not also work a control.
            if !(self.focused && was_focused && self.desk.panel) {
                ui.pointer_only();
            }
            self.scene(ui, cx, view);
            self.transport(ui, cx, layout.transport);
            self.graphs(ui, layout.graphs);
            self.log(ui, cx, layout.log);
            self.panel(ui, cx, layout.panel);
            self.dialogs(ui, cx);
            self.focused &= self.desk.panel && (typing || !ui.back());
        });
        self.panel.was_typing = cx.widgets.is_typing();
        self.share_tuning(&before);
        self.panel.follow(&self.desk);
        if !cx.devices.ui.pointer.down && cx.devices.ui.held.is_none() {
            self.desk.end_edit();
        }
        self.errors().for_each(|errors| cx.show_errors(errors));
        if self.closing { self.close(cx) } else { Next::Stay }
    }

    fn status(&self) -> String {
        let (deck, game) = (&self.deck, self.deck.game());
        let screen = if deck.mode == Mode::Watching { "watch" } else { "lab" };
        let mut parts = vec![format!("{screen}: {}", game.level.name), self.slot_title(self.desk.playing)];
        parts.extend(self.station().map(|(course, index)| format!("at {}", course.stations[index].name)));
        parts.extend(self.panel.predicted_height().map(|height| format!("predicts {height:.3}")));
        let leap = deck.timeline.history().and_then(|history| history.leap);
        parts.extend(leap.map(|(_, leap)| format!("jumped {:.3}", leap.height())));
        parts.extend(deck.paused.then(|| {
            format!("paused at {} of {}; hash {:016x}", deck.tick(), deck.end(), game.state.hash())
        }));
        parts.extend(match deck.verdict {
            Verdict::Matches => Some("hashes match".into()),
            verdict => verdict.notice(),
        });
        parts.extend(self.panel.was_typing.then(|| "typing".into()));
        parts.extend(self.errors().next().map(|_| "errors".into()));
        parts.join("; ")
    }

    fn save(&mut self, cx: &mut Context) {
        if let Err(error) = self.desk.rescue(&cx.storage) {
            cx.fail(error);
        }
        cx.lab = Some(self.desk.clone());
    }
}
