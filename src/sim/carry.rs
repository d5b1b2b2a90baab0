//! Carrying a game on into the next map of a course, so that a succession of maps plays as one long one.

use std::sync::Arc;

use super::fixed::{Fx, ONE};
use super::{Game, Stage};
use crate::level::Level;
use crate::tuning::Tuning;

impl Game {
    /// Tiles after which a course's speed rises no more: a longer distance would overflow.
    pub const FURTHEST: i32 = 4000;

    /// A game on the first map of a course.
    pub fn starting_course(level: Level, tuning: Tuning) -> Self {
        let mut game = Self::new(level, tuning);
        let mut stage = Stage::new(&game.level);
        stage.in_course = true;
        game.stage = Arc::new(stage);
        game
    }

    /// This game in `level`, whose column 0 is this map's column `dropped`. Where the two maps overlap they must
    /// agree. What lies outside the new map is forgotten, and its start becomes the checkpoint.
    pub fn carried_into(&self, level: Level, dropped: i32) -> Self {
        let mut stage = Stage::new(&level);
        stage.in_course = self.stage.in_course;
        stage.origin = self.stage.origin.wrapping_add(dropped);
        stage.start_x = (self.stage.start_x - dropped * ONE).max(-Self::FURTHEST * ONE);
        let mut game = self.clone();
        game.state.player.x -= dropped * ONE;
        game.state.checkpoint = stage.start;
        game.state.props.carry(dropped);
        game.state.enemies.carry(&self.stage, &stage, dropped);
        game.level = Arc::new(level);
        game.stage = Arc::new(stage);
        game
    }

    /// The runner's present speed.
    pub fn pace(&self) -> Fx {
        self.rules().pace(self.state.player.x - self.stage.start_x)
    }
}
