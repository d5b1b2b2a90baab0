//! The screen of the endless runner.

mod hud;
mod panel;
mod run;
#[cfg(test)]
mod tests;

use blinkstep::controls;
use blinkstep::level::Music;
use macroquad::input::KeyCode;

use crate::app::commands::{Command, Commands, KeysSharedWith, Section, Trigger};
use crate::app::route::RunnerCourse;
use crate::app::{Activity, FrameInput, Next, Outcome, Route, Screen, Services};
use crate::draw::canvas::Canvas;
use crate::ui::{self, Ui};
use panel::{Occasion, Panel};
use run::Run;

/// Seconds for which the picture holds still after a pause, for the player to find their place.
const RESUME_DELAY: f64 = 0.7;
/// Seconds after a death: in which a late press is not taken for a retry, and in which its effects play out.
const RETRY_DELAY: f64 = 0.35;
const EFFECTS_SECONDS: f64 = 2.0;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Pause,
    Resume,
    Again,
    /// As `Again`, but only before a run or after one, when the player's finger is already on Jump.
    JumpToStart,
    Endless,
    Daily,
    Options,
    Leave,
}

const ROWS: &[Section<Action>] = &[Section::untitled(&[
    Command::new(Action::Pause, "Pause")
        .on(&[Trigger::Key(KeyCode::Escape), Trigger::Bound(controls::Action::Pause)]),
    Command::new(Action::Resume, "Resume"),
    Command::new(Action::Again, "Run again").on(&[Trigger::Bound(controls::Action::Restart)]),
    Command::new(Action::JumpToStart, "Run again").on(&[Trigger::Bound(controls::Action::Jump)]),
    Command::new(Action::Endless, "Endless run"),
    Command::new(Action::Daily, "Daily run"),
    Command::new(Action::Options, "Options"),
    Command::new(Action::Leave, "Leave"),
])];
/// On the panel, and during a run.
const COMMANDS: Commands<Action> = Commands { shared_with: KeysSharedWith::Menu, sections: ROWS };
const RUNNING_COMMANDS: Commands<Action> = Commands { shared_with: KeysSharedWith::Play, sections: ROWS };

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
    effects_left: f64,
    /// The panel came up in this frame, and the key that brought it must not also answer it.
    just_asked: bool,
}

impl Runner {
    /// With no course, it waits at the start line and asks for one.
    pub fn new(course: Option<RunnerCourse>, services: &Services) -> Self {
        let phase =
            if course.is_some() { Phase::Running } else { Phase::Asking(Panel::new(Occasion::Start)) };
        let run = Run::new(course.unwrap_or(RunnerCourse::Endless), services);
        Self { run, phase, effects_left: EFFECTS_SECONDS, just_asked: false }
    }

    fn start(&mut self, course: RunnerCourse, input: &mut FrameInput, services: &mut Services) {
        self.run.record(&mut services.saves);
        *self = Self::new(Some(course), services);
        input.controls.settle();
    }

    fn ask(&mut self, occasion: Occasion) {
        self.phase = Phase::Asking(Panel::new(occasion));
        self.just_asked = true;
    }

    fn pause(&mut self) {
        if matches!(self.phase, Phase::Running | Phase::Resuming { .. }) {
            self.ask(Occasion::Pause);
        }
    }

    fn advance(&mut self, input: &mut FrameInput, services: &mut Services) {
        match &mut self.phase {
            Phase::Running => {
                self.run.advance(input, services);
                if self.run.is_over() {
                    self.run.record(&mut services.saves);
                    self.phase = Phase::Dead { since: 0.0 };
                }
                return;
            }
            Phase::Resuming { since: RESUME_DELAY.. } => self.phase = Phase::Running,
            Phase::Dead { since: RETRY_DELAY.. } => self.ask(Occasion::Death),
            Phase::Resuming { since } | Phase::Dead { since } => *since += input.seconds,
            Phase::Asking(_) => {}
        }
        input.controls.settle();
        if self.has_moving_effects() {
            self.effects_left -= input.seconds;
            self.run.session.linger(input.seconds, services);
        }
    }

    fn has_moving_effects(&self) -> bool {
        self.run.is_over() && self.effects_left > 0.0
    }
}

impl Screen for Runner {
    fn status(&self) -> String {
        let doing = match &self.phase {
            Phase::Running => format!("running in {}", self.run.generator.chunk().level.name),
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

    fn update(&mut self, input: &mut FrameInput, services: &mut Services) -> Option<Next> {
        if !matches!(self.phase, Phase::Asking(_)) {
            let actions = RUNNING_COMMANDS.triggered(input);
            if actions.contains(&Action::Again) {
                self.start(self.run.course, input, services);
                return None;
            }
            if actions.contains(&Action::Pause) || !input.devices.focused {
                self.pause();
            }
        }
        self.advance(input, services);
        None
    }

    fn draw(&self, canvas: &mut Canvas, input: &FrameInput, services: &Services) {
        run::draw(canvas, input.window(), &self.run.session, self.run.generator.border(), &services.skin);
        if !matches!(self.phase, Phase::Asking(_)) {
            let resuming = matches!(self.phase, Phase::Resuming { .. });
            ui::paint(canvas, |ui| hud::draw(ui, &input.controls, &self.run, resuming));
        }
    }

    fn widgets(&mut self, ui: &mut Ui, input: &mut FrameInput, services: &mut Services) -> Option<Next> {
        let just_asked = std::mem::take(&mut self.just_asked);
        let (Phase::Asking(panel), false) = (&mut self.phase, just_asked) else {
            ui.page_without_widgets();
            return None;
        };
        let paused = panel.occasion == Occasion::Pause;
        match panel.show(ui, &self.run, &services.saves).or(COMMANDS.triggered(input).pop())? {
            Action::Pause | Action::Resume if paused => self.phase = Phase::Resuming { since: 0.0 },
            Action::Pause | Action::Resume => {}
            Action::JumpToStart if paused => {}
            Action::Again | Action::JumpToStart => self.start(self.run.course, input, services),
            Action::Endless => self.start(RunnerCourse::Endless, input, services),
            Action::Daily => self.start(RunnerCourse::Daily, input, services),
            Action::Options => return Some(Next::Open(Route::Options)),
            Action::Leave => return Some(Next::BACK),
        }
        None
    }

    /// A file that was dropped in the middle of a run has come between the player and the course.
    fn resume(&mut self, _: Outcome, _: &mut Services) -> Option<Next> {
        self.pause();
        None
    }

    fn save(&mut self, services: &mut Services) {
        self.run.record(&mut services.saves);
    }

    fn activity(&self) -> Activity {
        let is_still = matches!(self.phase, Phase::Asking(_)) && !self.has_moving_effects();
        if is_still { Activity::Resting } else { Activity::Playing }
    }

    fn music(&self) -> Option<Music> {
        Some(self.run.theme().into())
    }
}
