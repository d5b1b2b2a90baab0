//! One run, from the start of a course to a death.

use blinkstep::level::ThemeName;
use blinkstep::random::mix;
use blinkstep::runner::{self, Generator, Score};
use blinkstep::save::Change;
use blinkstep::sim::fixed::to_f32;
use blinkstep::sim::{Game, Mode};
use macroquad::math::{Rect, vec2};

use crate::app::attempt::Attempt;
use crate::app::route::RunnerCourse;
use crate::app::saves::Saves;
use crate::app::session::Session;
use crate::app::skin::Skin;
use crate::app::{FrameInput, Services};
use crate::draw::canvas::Canvas;
use crate::draw::scene;
use crate::platform::{self, Date};

pub struct Run {
    pub course: RunnerCourse,
    pub seed: u32,
    pub session: Session,
    pub generator: Generator,
    /// The day whose course it is. A run that passes midnight still counts for the day on which it began.
    day: Option<u32>,
    /// The score to beat, as it was at the start.
    pub best: u32,
}

pub fn today() -> u32 {
    Date::now().day() as u32
}

impl Run {
    pub fn new(course: RunnerCourse, services: &Services) -> Self {
        let day = (course == RunnerCourse::Daily).then(today);
        let seed = match (course, day) {
            (RunnerCourse::Seeded(seed), _) => seed,
            (_, Some(day)) => runner::short_seed(day.into()),
            _ => runner::short_seed(mix(Date::now().seconds) ^ platform::now().to_bits()),
        };
        let (generator, game) = Generator::new(seed, runner::tuning());
        let session =
            Session::new(Attempt::assisted(&game, services.saves.settings().assists), &services.skin);
        let scores = &services.saves.get().runner;
        Self { course, seed, session, generator, day, best: day.map_or(scores.best, |day| scores.daily(day)) }
    }

    pub fn score(&self) -> Score {
        self.generator.score(self.session.game())
    }

    /// Of the district that the player is in.
    pub fn theme(&self) -> ThemeName {
        self.generator.border().theme_at(to_f32(self.session.game().state.player.x))
    }

    pub fn is_over(&self) -> bool {
        self.session.game().state.player.mode == Mode::Dead
    }

    /// Assists stay as they were at the start, and a run with any sets no record.
    pub fn is_assisted(&self) -> bool {
        self.session.attempt.assists().any()
    }

    pub fn is_new_best(&self) -> bool {
        !self.is_assisted() && self.score().total() > self.best
    }

    /// Plays this frame's ticks. After a death the game stands still, since it would otherwise respawn.
    pub fn advance(&mut self, input: &mut FrameInput, services: &Services) {
        for held in self.session.inputs_due(input) {
            if self.is_over() {
                break;
            }
            self.session.tick(held, services);
            if let Some(next) = self.generator.follow(self.session.game()) {
                continue_in(&mut self.session, next);
            }
        }
    }

    /// Saves the score so far, if it is a record.
    pub fn record(&self, saves: &mut Saves) {
        if self.is_new_best() {
            saves.note(Change::Ran { score: self.score().total(), day: self.day });
        }
    }
}

/// Goes on in the next leg of the course, with no change in the picture.
pub fn continue_in(session: &mut Session, next: Game) {
    let shift = session.game().stage.origin - next.stage.origin;
    session.presenter.animation.shift(&next, vec2(shift as f32, 0.0));
    session.attempt.continue_in(next);
}

/// Draws a leg of the course, in one theme on each side of `border`.
pub fn draw(canvas: &mut Canvas, area: Rect, session: &Session, border: runner::Border, skin: &Skin) {
    let presenter = &session.presenter;
    let view = presenter.view(area);
    let edge = view.to_screen(vec2(border.x, 0.0)).x.clamp(area.x, area.right());
    for ((x, right), theme) in [(area.x, edge), (edge, area.right())].into_iter().zip(border.themes) {
        if right > x {
            canvas.clipped(Rect { x, w: right - x, ..area }, |canvas| {
                scene::draw_view(
                    canvas,
                    view,
                    session.game(),
                    &presenter.animation,
                    skin.theme(theme),
                    presenter.clock.blend(),
                );
            });
        }
    }
}
