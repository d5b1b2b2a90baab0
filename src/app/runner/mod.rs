//! The screen of the endless runner.

mod hud;
mod panel;
mod run;
#[cfg(test)]
mod tests;

use blinkstep::controls::Action;
use macroquad::input::KeyCode;

pub use run::Kind;

use super::menus::Options;
use super::{Context, Next, Screen};
use panel::{Occasion, Panel, Step};
use run::Run;

/// Seconds for which the picture holds still after a pause, for the player to find their place.
const BREATH: f64 = 0.7;
/// Seconds after a death: in which a late press is not taken for a retry, and in which its effects play out.
const SHOCK: f64 = 0.35;
const AFTERMATH: f64 = 2.0;

enum Phase {
    Running,
    Resuming { since: f64 },
    Dead { since: f64 },
    Asking(Panel),
}

pub struct Runner {
    run: Run,
    phase: Phase,
    /// Seconds for which a death's effects still move.
    settling: f64,
}

impl Runner {
    /// Already running.
    pub fn new(cx: &Context, kind: Kind) -> Self {
        Self { run: Run::new(cx, kind), phase: Phase::Running, settling: AFTERMATH }
    }

    /// At the start line, asking which course to run.
    pub fn waiting(cx: &Context) -> Self {
        Self { phase: Phase::Asking(Panel::new(Occasion::Start)), ..Self::new(cx, Kind::Endless) }
    }

    fn start(&mut self, cx: &mut Context, kind: Kind) {
        self.run.record(cx);
        *self = Self::new(cx, kind);
        cx.controls.settle();
        cx.wake();
    }

    fn update(&mut self, cx: &mut Context) {
        let pauses =
            cx.controls.pressed(Action::Pause) || cx.devices.pressed(KeyCode::Escape) || !cx.devices.focused;
        match &mut self.phase {
            _ if cx.controls.pressed(Action::Restart) => return self.start(cx, self.run.kind),
            Phase::Running | Phase::Resuming { .. } if pauses => {
                self.phase = Phase::Asking(Panel::new(Occasion::Pause));
                return;
            }
            Phase::Running => {
                self.run.advance(cx);
                if self.run.is_over() {
                    self.run.record(cx);
                    self.phase = Phase::Dead { since: 0.0 };
                }
                return;
            }
            Phase::Resuming { since: BREATH.. } => self.phase = Phase::Running,
            Phase::Dead { since: SHOCK.. } => self.phase = Phase::Asking(Panel::new(Occasion::Death)),
            Phase::Resuming { since } | Phase::Dead { since } => {
                *since += cx.seconds;
                cx.wake();
            }
            Phase::Asking(_) => {}
        }
        cx.controls.settle();
        if self.run.is_over() && self.settling > 0.0 {
            self.settling -= cx.seconds;
            (0..self.run.session.due(cx)).for_each(|_| self.run.session.linger());
        }
    }

    fn draw(&mut self, cx: &mut Context) {
        self.run.session.draw_across(cx, cx.window(), self.run.course.border());
        if !cx.unseen && !matches!(self.phase, Phase::Asking(_)) {
            hud::draw(cx, &self.run, matches!(self.phase, Phase::Resuming { .. }));
        }
    }
}

impl Screen for Runner {
    fn frame(&mut self, cx: &mut Context) -> Next {
        // The key that brings the panel up must not also answer it.
        let was_asking = matches!(self.phase, Phase::Asking(_));
        self.update(cx);
        self.draw(cx);
        let step = match &mut self.phase {
            Phase::Asking(panel) if was_asking => panel.frame(cx, &self.run),
            _ => None,
        };
        match step {
            Some(Step::Resume) => self.phase = Phase::Resuming { since: 0.0 },
            Some(Step::Run(kind)) => self.start(cx, kind),
            Some(Step::Options) => return Next::push(Options::default()),
            Some(Step::Leave) => return Next::Pop,
            None => {}
        }
        Next::Stay
    }

    fn behind(&mut self, cx: &mut Context) {
        self.draw(cx);
    }

    fn status(&self) -> String {
        let doing = match &self.phase {
            Phase::Running => format!("running in {}", self.run.course.chunk().level.name),
            Phase::Resuming { .. } => "resuming".into(),
            Phase::Dead { .. } => "dead".into(),
            Phase::Asking(panel) => match panel.occasion {
                Occasion::Start => "waiting".into(),
                Occasion::Pause => "paused".into(),
                Occasion::Death => format!("over; score {}", self.run.score().total()),
            },
        };
        format!("runner: {doing}; seed {}", self.run.seed)
    }

    fn save(&mut self, cx: &mut Context) {
        self.run.record(cx);
    }
}
