//! The screen on which a person plays.

mod course;
pub mod hud;
mod race;
mod workbench;

use std::any::Any;

use blinkstep::controls::Action;
use blinkstep::sim::fixed::to_f32;
use blinkstep::sim::{Command, Game};
use macroquad::input::KeyCode;
use macroquad::math::vec2;

#[cfg(test)]
pub use course::Alone;
pub use course::{After, Choice, Course};
pub use race::{Race, draw_rival};
pub use workbench::{Reloader, Workbench};

use super::lab::{self, Lab};
use super::{Context, Next, Screen, Session};

/// Seconds: of the arrival at the exit, of each half of the wipe between rooms, and that Restart must be held for.
const ARRIVAL: f64 = 0.45;
const WIPE: f64 = 0.28;
const LONG_PRESS: f64 = 0.55;

enum Phase {
    Playing,
    /// Restart is down. Once it has been for long, the room waits at its very start until it is let go.
    Restarting {
        held: f64,
    },
    Arriving {
        since: f64,
    },
    Leaving {
        since: f64,
        next: Box<Game>,
    },
}

pub struct Play {
    pub session: Session,
    course: Box<dyn Course>,
    phase: Phase,
    /// Seconds in this room.
    age: f64,
}

impl Play {
    pub fn new(cx: &mut Context, game: Game, course: impl Course + 'static) -> Self {
        Self { session: Session::new(cx, game), course: Box::new(course), phase: Phase::Playing, age: 0.0 }
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        self.age += cx.seconds;
        if self.session.game().state.finished {
            return self.leave(cx);
        }
        if cx.controls.pressed(Action::Pause) || cx.devices.pressed(KeyCode::Escape) || !cx.devices.focused {
            return Next::Push(self.course.pause(cx, &self.session));
        }
        if lab::is_asked_for(cx) {
            return self.open_lab(cx);
        }
        self.phase = match self.phase {
            _ if cx.controls.pressed(Action::Restart) => {
                self.session.apply(cx, Command::Restart);
                Phase::Restarting { held: 0.0 }
            }
            Phase::Restarting { held } if cx.controls.held(Action::Restart) => {
                if held < LONG_PRESS && held + cx.seconds >= LONG_PRESS {
                    self.session.restart(cx);
                }
                Phase::Restarting { held: held + cx.seconds }
            }
            _ => Phase::Playing,
        };
        match self.phase {
            Phase::Restarting { held: LONG_PRESS.. } => cx.controls.settle(),
            _ => self.session.advance(cx),
        }
        if self.session.game().state.finished {
            self.phase = Phase::Arriving { since: 0.0 };
            self.course.finished(cx, &self.session);
        }
        Next::Stay
    }

    fn open_lab(&self, cx: &mut Context) -> Next {
        Next::push(Lab::over(cx, &self.session, self.course.files()))
    }

    /// From the exit to whatever follows it.
    fn leave(&mut self, cx: &mut Context) -> Next {
        self.session.advance(cx);
        match &mut self.phase {
            Phase::Leaving { since: WIPE.., next } => {
                self.session.enter(cx, Game::clone(next));
                (self.phase, self.age) = (Phase::Playing, 0.0);
            }
            Phase::Arriving { since: ARRIVAL.. } => match self.course.after(cx, &self.session) {
                After::Room(next) => self.phase = Phase::Leaving { since: 0.0, next: next.into() },
                After::Screen(next) => return next,
            },
            Phase::Arriving { since } | Phase::Leaving { since, .. } => *since += cx.seconds,
            Phase::Playing | Phase::Restarting { .. } => self.phase = Phase::Arriving { since: 0.0 },
        }
        Next::Stay
    }

    fn draw(&mut self, cx: &mut Context, covered: bool) {
        let view = self.session.draw(cx, cx.window());
        self.course.frame(cx, &mut self.session);
        let level = &self.session.game().level;
        if !covered && !cx.unseen {
            let player = &self.session.game().state.player;
            hud::draw(cx, level, self.age, view.to_screen(vec2(to_f32(player.x), to_f32(player.y))));
        }
        match self.phase {
            _ if covered => {}
            Phase::Restarting { held } => hud::restarting(cx, (held / LONG_PRESS) as f32),
            Phase::Leaving { since, .. } => hud::wipe(cx, level.theme, (since / WIPE).min(1.0) as f32 - 1.0),
            _ => hud::wipe(cx, level.theme, (self.age / WIPE) as f32),
        }
        if let Some(errors) = self.course.errors() {
            cx.show_errors(errors);
        }
    }
}

impl Screen for Play {
    fn frame(&mut self, cx: &mut Context) -> Next {
        if cx.devices.pressed(KeyCode::F2) {
            self.session.export(cx);
        }
        let next = self.update(cx);
        self.draw(cx, false);
        next
    }

    fn behind(&mut self, cx: &mut Context) {
        self.draw(cx, true);
    }

    fn status(&self) -> String {
        let Game { level, state, .. } = self.session.game();
        let errors = if self.course.errors().is_some() { "; errors" } else { "" };
        format!("play: {}; deaths {}{errors}", level.name, state.deaths)
    }

    fn resume(&mut self, cx: &mut Context, result: Option<Box<dyn Any>>) -> Next {
        match result.map(|result| result.downcast::<Session>()) {
            Some(Ok(session)) => {
                self.session = *session;
                self.session.practice = true;
            }
            Some(Err(other)) => match other.downcast_ref() {
                Some(Choice::Retry) => self.session.apply(cx, Command::Restart),
                Some(Choice::Restart) => self.session.restart(cx),
                Some(Choice::Lab) => return self.open_lab(cx),
                Some(Choice::Leave) => return Next::Pop,
                Some(Choice::Resume) | None => {}
            },
            None => {}
        }
        Next::Stay
    }

    fn save(&mut self, cx: &mut Context) {
        self.course.save(cx, &self.session);
    }
}
