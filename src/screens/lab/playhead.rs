//! The lab's place in a recording: one session that can be paused, stepped, rewound, watched and taken over.

use blinkstep::anim::Actor;
use blinkstep::lab::{TestCourse, Timeline, velocity};
use blinkstep::replay::{Playback, Step, Verdict};
use blinkstep::sim::{Command, Game, Input};
use blinkstep::tuning::Tuning;
use macroquad::math::Vec2;

use crate::app::attempt::Attempt;
use crate::app::session::Session;
use crate::app::{FrameInput, Services};

const SPEEDS: [f64; 8] = [0.1, 0.2, 0.35, 0.5, 0.75, 1.0, 2.0, 4.0];
pub const SLOW: f64 = 0.2;
/// The furthest that the view is from the camera, in tiles.
const PAN: f32 = 11.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// At the end of the recording, and adding to it.
    Live,
    /// Somewhere in the recording's past. Nothing after it is lost until play goes on from there.
    Rewound,
    /// The recording plays, until the viewer takes over.
    Watching,
}

/// Looking at the past leaves the attempt as it is: the timeline has a game of its own.
#[derive(Clone)]
pub struct Playhead {
    pub session: Session,
    pub timeline: Timeline,
    pub mode: Mode,
    pub paused: bool,
    /// The recording is a file's, and its tuning is the one that the panel shows.
    pub follows_file: bool,
    /// If that is the level.
    pub course: Option<&'static TestCourse>,
    /// What a replay's own hashes made of it.
    pub verdict: Verdict,
    /// The figure of the timeline's twin.
    pub twin: Option<Actor>,
    /// Added to the camera's centre, so that the view holds still when a seek resets the camera. It wears off as the
    /// player moves.
    pub pan: Vec2,
}

impl Playhead {
    /// At the end of the session's recording.
    pub fn new(session: Session, services: &Services) -> Self {
        let mut playhead = Self::before_seeking(session);
        playhead.follow(playhead.tick(), false, services);
        playhead
    }

    fn before_seeking(session: Session) -> Self {
        Self {
            timeline: Timeline::new(session.game().retuned(session.attempt.recorder().tuning().clone())),
            mode: Mode::Live,
            paused: false,
            follows_file: false,
            course: TestCourse::of(&session.game().level),
            verdict: Verdict::Unchecked,
            twin: None,
            pan: Vec2::ZERO,
            session,
        }
    }

    /// At the start of a replay.
    pub fn watching(playback: Playback, services: &Services) -> Self {
        let (attempt, verdict) = Attempt::of_replay(playback);
        let session = Session::new(attempt, &services.skin);
        let mut playhead =
            Self { mode: Mode::Watching, follows_file: true, verdict, ..Self::before_seeking(session) };
        playhead.seek(0, services);
        playhead.pan = Vec2::ZERO;
        playhead
    }

    /// At the same place in a new version of its replay. Someone typing inputs wants to see where they now lead, so a
    /// view of the end stays at the end.
    pub fn with_replay(&self, playback: Playback, services: &Services) -> Self {
        let is_at_end = self.mode == Mode::Watching && self.tick() == self.end();
        let mut new = Self { paused: self.paused, ..Self::watching(playback, services) };
        new.session.presenter.clock = self.session.presenter.clock;
        new.seek(if is_at_end { new.end() } else { self.tick() }, services);
        new
    }

    /// The moment that shows.
    pub fn game(&self) -> &Game {
        if self.mode == Mode::Live { self.session.game() } else { self.timeline.game() }
    }

    pub fn tick(&self) -> u32 {
        self.game().state.tick
    }

    /// The recording's last tick.
    pub fn end(&self) -> u32 {
        self.session.attempt.recorder().ticks()
    }

    pub fn speed(&self) -> f64 {
        self.session.presenter.clock.speed
    }

    /// How far to draw between the last two ticks. A game that stands still is drawn just where its boxes are.
    pub fn blend(&self) -> f32 {
        if self.paused || self.mode == Mode::Rewound { 1.0 } else { self.session.presenter.clock.blend() }
    }

    /// Goes to a tick of the recording in silence.
    pub fn seek(&mut self, tick: u32, services: &Services) {
        if self.mode == Mode::Live {
            self.follow(self.tick(), false, services);
            // The timeline stops at the last tick, without any commands that have come since.
            let steps = self.session.attempt.recorder().steps();
            if matches!(steps.last(), Some(Step::Command(_))) || self.tick() > self.end() {
                self.session.presenter.animation.reset(self.timeline.game());
            }
            self.mode = Mode::Rewound;
        }
        self.follow(tick, false, services);
    }

    pub fn seek_and_pause(&mut self, tick: u32, services: &Services) {
        self.seek(tick, services);
        self.paused = true;
    }

    /// Plays the recording as far as `tick`. In live play, only the graphs and the twin have to catch up.
    fn follow(&mut self, tick: u32, audible: bool, services: &Services) {
        let sought = self.timeline.seek(self.session.attempt.recorder().steps(), tick);
        let presenter = &mut self.session.presenter;
        let is_live = self.mode == Mode::Live;
        let shown = presenter.animation.camera().center(1.0) + self.pan;
        let mut moments = sought.moments.into_iter();
        if let Some((first, twin)) = sought.cut.then(|| moments.next()).flatten() {
            self.twin = twin.map(|twin| Actor::new(services.skin.clips.clone(), &twin.game));
            if !is_live {
                presenter.animation.reset(&first.game);
            }
        }
        for (moment, twin) in moments {
            if let Some((actor, twin)) = self.twin.as_mut().zip(twin) {
                actor.tick(&twin.game, &twin.events);
            }
            if !is_live && audible && !sought.cut {
                presenter.present(&moment.game, &moment.events, services);
            } else if !is_live {
                presenter.present_silently(&moment.game, &moment.events, services);
            }
        }
        if sought.cut && !is_live {
            self.pan = (shown - presenter.animation.camera().center(1.0)).clamp_length_max(PAN);
        }
    }

    /// After anything that may have changed the game or the tuning.
    pub fn catch_up(&mut self, tuning: &Tuning, services: &Services) {
        if self.mode == Mode::Live {
            self.session.attempt.retune(tuning);
        }
        self.follow(self.tick(), false, services);
        let game = if self.mode == Mode::Live { self.session.attempt.game() } else { self.timeline.game() };
        self.session.presenter.follow_skin(game, &services.skin);
    }

    pub fn toggle_pause(&mut self, services: &Services) {
        if self.mode == Mode::Watching && self.tick() == self.end() {
            self.watch(services);
        } else {
            self.paused ^= true;
        }
    }

    /// From here, or from the start if this is the end.
    pub fn watch(&mut self, services: &Services) {
        self.seek(if self.tick() == self.end() { 0 } else { self.tick() }, services);
        self.mode = Mode::Watching;
        self.paused = false;
    }

    /// The tuning has been changed, so the viewer may want to play on from here.
    pub fn stop_watching(&mut self) {
        self.follows_file = false;
        if self.mode == Mode::Watching {
            self.mode = Mode::Rewound;
            self.paused = true;
        }
    }

    /// Makes the present tick the end of the recording.
    pub fn take_over(&mut self) {
        if self.mode != Mode::Live {
            self.timeline.cut_back();
            self.session.attempt.cut_back(self.timeline.game());
            self.mode = Mode::Live;
            self.follows_file = false;
            self.verdict = Verdict::Unchecked;
        }
    }

    /// A replay cannot go on past the exit, so from there a command starts a new attempt.
    pub fn apply(&mut self, command: Command, services: &Services) {
        self.take_over();
        if self.game().state.finished {
            self.restart(services);
        }
        if let Some(level) = self.course.and_then(|course| course.level_for(command, &self.game().level)) {
            self.reload(&Game::new(level, self.game().tuning().clone()), services);
        }
        self.session.apply(command, services);
        // A station lies to the right of its checkpoint.
        let at_station = self.course.is_some() && !matches!(command, Command::Place { .. });
        self.pan = if at_station { Vec2::X * PAN } else { Vec2::ZERO };
    }

    /// Comes back to a saved state, at the present speed.
    pub fn restore(&mut self, state: &Self) {
        let clock = self.session.presenter.clock;
        *self = Self { paused: self.paused, ..state.clone() };
        self.session.attempt = state.session.attempt.saved_state();
        self.session.presenter.clock = clock;
    }

    /// The whole room again, with a new recording.
    pub fn restart(&mut self, services: &Services) {
        self.session.restart();
        *self = Self { paused: self.paused, ..Self::new(self.session.clone(), services) };
    }

    /// Takes a new version of the level.
    pub fn reload(&mut self, game: &Game, services: &Services) {
        self.take_over();
        self.session.reload(game.clone());
        *self = Self { paused: self.paused, ..Self::new(self.session.clone(), services) };
    }

    /// One tick forward: along the recording, or with `held` at its end. Holding anything in one's own past replaces
    /// what followed.
    pub fn step(&mut self, held: Input, tuning: &Tuning, services: &Services) {
        self.paused = true;
        if self.mode == Mode::Rewound && (held != Input::NONE || self.tick() == self.end()) {
            self.take_over();
        }
        if self.mode == Mode::Live {
            self.session.attempt.retune(tuning);
            let events = self.session.attempt.tick(held, 0.0);
            self.session.presenter.present(self.session.attempt.game(), &events, services);
        } else {
            self.follow(self.tick() + 1, true, services);
        }
    }

    /// This frame's ticks. Unless `steered`, the keys belong to the panel.
    pub fn run(&mut self, input: &mut FrameInput, steered: bool, tuning: &Tuning, services: &Services) {
        let travelled = velocity(&self.game().state.player).length() * (input.seconds * self.speed()) as f32;
        self.pan *= (-travelled / PAN).exp();
        if self.mode == Mode::Watching {
            let ticks = self.session.presenter.clock.advance(input.seconds);
            self.follow(self.tick() + ticks, true, services);
            self.paused = self.tick() == self.end();
            return;
        }
        self.take_over();
        self.session.attempt.retune(tuning);
        for held in self.session.inputs_due(input) {
            self.session.tick(if steered { held } else { Input::NONE }, services);
        }
    }

    pub fn change_speed(&mut self, steps: isize) {
        let index = SPEEDS.partition_point(|other| *other < self.speed()).saturating_add_signed(steps);
        self.session.presenter.clock.speed = SPEEDS[index.min(SPEEDS.len() - 1)];
    }

    pub fn toggle_slow(&mut self) {
        self.session.presenter.clock.speed = if self.speed() == SLOW { 1.0 } else { SLOW };
    }
}
