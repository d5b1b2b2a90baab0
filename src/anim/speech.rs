//! Which sign is showing its line, and how far its bubble has opened.

use super::ease;
use crate::sim::{Game, Mode};

const OPENING_SECONDS: f32 = 0.16;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Speech {
    /// Its place among the stage's signs.
    pub sign: usize,
    /// From 0, when no line shows, to 1.
    pub openness: f32,
}

impl Speech {
    pub(super) fn new(game: &Game) -> Self {
        near(game).map_or(Self::default(), |sign| Self { sign, openness: 1.0 })
    }

    /// One bubble closes before the next opens.
    pub(super) fn tick(&mut self, game: &Game) {
        let near = near(game);
        if self.openness == 0.0 {
            self.sign = near.unwrap_or(self.sign);
        }
        let goal = f32::from(near == Some(self.sign));
        self.openness = ease::toward(self.openness, goal, ease::per_tick(OPENING_SECONDS));
    }
}

fn near(game: &Game) -> Option<usize> {
    let player = &game.state.player;
    game.stage.sign_near(player.body(), game.rules()).filter(|_| player.mode != Mode::Dead)
}
