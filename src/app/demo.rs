//! A room playing itself along its route: behind the title, and for "Show me".

use blinkstep::campaign::Entry;
use blinkstep::replay::Playback;
use blinkstep::sim::{Game, Input, seconds};
use macroquad::math::Rect;

use super::presenter::Presenter;
use super::skin::Skin;
use super::{Services, hud};
use crate::draw::canvas::Canvas;

/// Seconds: of each half of the wipe, and of standing before the route and after it.
const WIPE: f64 = 0.3;
const BEFORE: f64 = 0.8;
const AFTER: f64 = 1.2;

pub struct Demo {
    pub presenter: Presenter,
    /// What the route held in the last tick.
    pub held: Input,
    playback: Playback,
    audible: bool,
    age: f64,
    /// It goes on when the route has ended, as it does if there is none.
    stays: bool,
    /// Seconds since the route ended.
    since_end: f64,
}

impl Demo {
    pub fn new(entry: &Entry, audible: bool, skin: &Skin) -> Self {
        let game = entry.game();
        Self {
            presenter: Presenter::new(&game, skin),
            held: Input::NONE,
            playback: Playback::on(game, entry.route().cloned().unwrap_or_default()),
            audible,
            age: 0.0,
            stays: entry.route().is_none(),
            since_end: 0.0,
        }
    }

    /// Plays the room's script, which need not reach the exit, and never ends.
    pub fn scene(entry: &Entry, skin: &Skin) -> Self {
        let playback = Playback::on(entry.game(), entry.script().clone());
        Self { playback, stays: true, ..Self::new(entry, false, skin) }
    }

    pub fn game(&self) -> &Game {
        &self.playback.game
    }

    pub fn is_over(&self) -> bool {
        self.since_end > AFTER + WIPE
    }

    pub fn update(&mut self, seconds: f64, services: &Services) {
        self.age += seconds;
        let ticks = self.presenter.clock.advance(seconds);
        if self.age > BEFORE {
            (0..ticks).for_each(|_| self.tick(services));
        }
    }

    fn tick(&mut self, services: &Services) {
        let mut events = Vec::new();
        let held = self.playback.tick(&mut events);
        if held.is_none() {
            self.playback.game.tick(Input::NONE, &mut events);
            self.since_end += if self.stays { 0.0 } else { seconds(1) };
        }
        self.held = held.unwrap_or(Input::NONE);
        if self.audible {
            self.presenter.present(&self.playback.game, &events, services);
        } else {
            self.presenter.present_silently(&self.playback.game, &events, services);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, window: Rect, services: &Services) {
        self.presenter.draw(canvas, window, self.game(), &services.skin);
        let progress = if self.since_end > AFTER {
            ((self.since_end - AFTER) / WIPE).min(1.0) - 1.0
        } else {
            self.age / WIPE
        };
        hud::wipe(canvas, self.game().level.theme, progress as f32, services);
    }
}
