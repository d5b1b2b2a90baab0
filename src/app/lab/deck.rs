//! The lab's hold on time: one session that can be paused, stepped, rewound, watched and taken over.

use blinkstep::anim::Actor;
use blinkstep::lab::{TestCourse, Timeline, velocity};
use blinkstep::replay::{Playback, Recorder, Step, Verdict};
use blinkstep::sim::{Command, Game, Input};
use blinkstep::tuning::Tuning;
use macroquad::math::Vec2;

use crate::app::{Context, Session};

pub const SPEEDS: [f64; 8] = [0.1, 0.2, 0.35, 0.5, 0.75, 1.0, 2.0, 4.0];
pub const SLOW: f64 = 0.2;
/// The furthest that the view is from the camera, in tiles.
const PAN: f32 = 11.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// At the end of the recording, and adding to it.
    Live,
    /// Somewhere in the player's own past. Playing on cuts the recording back to there.
    Rewound,
    /// The recording plays, until the viewer takes over.
    Watching,
}

/// A clone is a saved state.
#[derive(Clone)]
pub struct Deck {
    pub session: Session,
    pub timeline: Timeline,
    pub mode: Mode,
    pub paused: bool,
    /// The recording is a file's, which has not been taken over.
    pub borrowed: bool,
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

impl Deck {
    pub fn new(mut session: Session) -> Self {
        session.practice = true;
        let timeline = Timeline::new(session.game().retuned(session.recorder().tuning().clone()));
        let (mode, verdict, course) = (Mode::Live, Verdict::Unchecked, TestCourse::of(&session.game().level));
        Self {
            session,
            timeline,
            mode,
            paused: false,
            borrowed: false,
            course,
            verdict,
            twin: None,
            pan: Vec2::ZERO,
        }
    }

    /// At the start of a replay.
    pub fn watching(cx: &mut Context, playback: Playback) -> Self {
        let (mut session, start) = (Session::new(cx, playback.game.clone()), playback.game.clone());
        let (recorder, verdict) = Recorder::of(playback);
        session.jump(start, Some(recorder));
        let mut deck = Self { mode: Mode::Watching, borrowed: true, verdict, ..Self::new(session) };
        deck.seek(cx, 0);
        deck
    }

    pub fn game(&self) -> &Game {
        self.session.game()
    }

    pub fn tick(&self) -> u32 {
        self.game().state.tick
    }

    /// The recording's last tick.
    pub fn end(&self) -> u32 {
        self.session.recorder().ticks()
    }

    /// How far to draw between the last two ticks. A game that stands still is drawn just where its boxes are.
    pub fn blend(&self) -> f32 {
        if self.paused || self.mode == Mode::Rewound { 1.0 } else { self.session.clock.blend() }
    }

    /// Goes to a tick of the recording in silence.
    pub fn seek(&mut self, cx: &mut Context, tick: u32) {
        if self.mode == Mode::Live {
            self.follow(cx, self.tick());
            self.mode = Mode::Rewound;
            // The commands since the last tick are in no tick's past.
            if matches!(self.session.recorder().steps().last(), Some(Step::Command(_)))
                || self.tick() > self.end()
            {
                self.session.jump(self.timeline.game().clone(), None);
            }
        }
        self.session.background = true;
        self.follow(cx, tick);
        self.session.background = false;
    }

    /// Plays the recording as far as `tick`. In live play, only the graphs and the twin have to catch up.
    pub fn follow(&mut self, cx: &mut Context, tick: u32) {
        let trip = self.timeline.seek(self.session.recorder().steps(), tick);
        let shown = self.session.animation.camera().center(1.0) + self.pan;
        let mut moments = trip.moments.into_iter();
        if let Some((first, twin)) = trip.cut.then(|| moments.next()).flatten() {
            self.twin = twin.map(|twin| Actor::new(cx.skin.clips.clone(), &twin.game));
            if self.mode != Mode::Live {
                self.session.jump(first.game, None);
            }
        }
        let background = self.session.background;
        self.session.background |= trip.cut;
        for (moment, twin) in moments {
            if let Some((actor, twin)) = self.twin.as_mut().zip(twin) {
                actor.tick(&twin.game, &twin.events);
            }
            if self.mode != Mode::Live {
                self.session.witness(cx, moment.game, &moment.events);
            }
        }
        self.session.background = background;
        if trip.cut && self.mode != Mode::Live {
            self.pan = (shown - self.session.animation.camera().center(1.0)).clamp_length_max(PAN);
        }
    }

    /// Makes the present tick the end of the recording.
    pub fn take_over(&mut self) {
        if self.mode != Mode::Live {
            self.timeline.cut_back();
            self.session.cut_back();
            (self.mode, self.borrowed, self.verdict) = (Mode::Live, false, Verdict::Unchecked);
        }
    }

    /// A replay cannot go on past the exit, so from there a command starts a new attempt.
    pub fn command(&mut self, cx: &mut Context, command: Command) {
        self.take_over();
        if self.game().state.finished {
            self.restart(cx);
        }
        self.session.apply(cx, command);
        // A station lies to the right of its checkpoint.
        let at_station = self.course.is_some() && !matches!(command, Command::Place { .. });
        self.pan = if at_station { Vec2::X * PAN } else { Vec2::ZERO };
    }

    /// The whole room again, with a new recording.
    pub fn restart(&mut self, cx: &Context) {
        self.session.restart(cx);
        self.start_afresh();
    }

    /// Takes a new version of the level.
    pub fn reload(&mut self, cx: &mut Context, game: &Game) {
        self.session.reload(cx, game.retuned(self.game().tuning().clone()));
        self.start_afresh();
    }

    fn start_afresh(&mut self) {
        *self = Self { paused: self.paused, ..Self::new(self.session.clone()) };
    }

    /// In live play, records whatever changes give the game this tuning.
    pub fn tune(&mut self, cx: &mut Context, tuning: &Tuning) {
        if self.mode == Mode::Live {
            for setting in tuning.changes_from(self.game().tuning()) {
                self.session.apply(cx, Command::Set(setting));
            }
        }
    }

    /// One tick forward: along the recording, or with `held` at its end. Holding anything in one's own past replaces
    /// what followed.
    pub fn step(&mut self, cx: &mut Context, held: Input, tuning: &Tuning) {
        self.paused = true;
        if self.mode == Mode::Rewound && (held != Input::NONE || self.tick() == self.end()) {
            self.take_over();
        }
        self.tune(cx, tuning);
        if self.mode == Mode::Live {
            self.session.events.clear();
            self.session.tick(cx, held);
        } else {
            self.follow(cx, self.tick() + 1);
        }
    }

    /// This frame's ticks. Unless `steered`, the keys belong to the panel.
    pub fn run(&mut self, cx: &mut Context, steered: bool, tuning: &Tuning) {
        let travelled =
            velocity(&self.game().state.player).length() * (cx.seconds * self.session.clock.speed) as f32;
        self.pan *= (-travelled / PAN).exp();
        if self.mode == Mode::Watching {
            let due = self.session.due(cx);
            self.follow(cx, self.tick() + due);
            self.paused = self.tick() == self.end();
            return;
        }
        self.take_over();
        self.tune(cx, tuning);
        for input in self.session.inputs_due(cx) {
            self.session.tick(cx, if steered { input } else { Input::NONE });
        }
    }

    pub fn change_speed(&mut self, steps: isize) {
        let speed = &mut self.session.clock.speed;
        let index = SPEEDS.partition_point(|other| other < speed).saturating_add_signed(steps);
        *speed = SPEEDS[index.min(SPEEDS.len() - 1)];
    }
}
