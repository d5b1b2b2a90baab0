//! An attempt with its presenter: what a screen holds where a person plays.

use blinkstep::sim::{Command, Game, Input};

use super::attempt::Attempt;
use super::presenter::Presenter;
use super::skin::Skin;
use super::{FrameInput, Services};

#[derive(Clone)]
pub struct Session {
    pub attempt: Attempt,
    pub presenter: Presenter,
}

impl Session {
    pub fn new(attempt: Attempt, skin: &Skin) -> Self {
        let mut presenter = Presenter::new(attempt.game(), skin);
        presenter.clock.speed = attempt.assists().speed.into();
        Self { attempt, presenter }
    }

    pub fn game(&self) -> &Game {
        self.attempt.game()
    }

    /// Plays this frame's ticks from the controls.
    pub fn advance(&mut self, input: &mut FrameInput, services: &Services) {
        for held in self.inputs_due(input) {
            self.tick(held, services);
        }
    }

    /// This frame's inputs from the controls, for a screen that does more with each than [`Self::tick`].
    pub fn inputs_due(&mut self, input: &mut FrameInput) -> Vec<Input> {
        let ticks = self.presenter.clock.advance(input.seconds);
        let inputs: Vec<Input> = (0..ticks).map(|_| input.controls.next_input()).collect();
        input.offer_touch_controls(self.game());
        self.attempt.announce(&inputs);
        inputs
    }

    pub fn tick(&mut self, input: Input, services: &Services) {
        let events = self.attempt.tick(input, self.presenter.clock.speed);
        self.presenter.present(self.attempt.game(), &events, services);
    }

    /// Lets this frame's ticks pass for the effects, while the game stands still.
    pub fn linger(&mut self, seconds: f64, services: &Services) {
        for _ in 0..self.presenter.clock.advance(seconds) {
            self.presenter.present_silently(self.attempt.game(), &[], services);
        }
    }

    pub fn apply(&mut self, command: Command, services: &Services) {
        let events = self.attempt.apply(command);
        if !events.is_empty() {
            self.presenter.present(self.attempt.game(), &events, services);
        }
    }

    pub fn restart(&mut self) {
        self.attempt.restart();
        self.reset_animation();
    }

    /// As [`Attempt::reload`].
    pub fn reload(&mut self, game: Game) {
        if self.attempt.reload(game) {
            self.reset_animation();
        }
    }

    /// For when the game has changed by something other than a tick or a command.
    pub fn reset_animation(&mut self) {
        self.presenter.animation.reset(self.attempt.game());
    }
}
