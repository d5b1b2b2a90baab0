//! Each test plays a few rows of tiles with a few lines of input, and watches the show.

mod camera;
mod effects;
mod figure;

use super::{Animation, Clips, FigureClip};
use crate::level::Level;
use crate::replay::Replay;
use crate::sim::{Event, Game, Input};

/// A game and its show after one tick.
#[derive(Clone)]
struct Take {
    game: Game,
    animation: Animation,
    events: Vec<Event>,
}

impl Take {
    /// `keys` are a level's own, and `rows` stand on a long floor under a high sky.
    fn new(keys: &str, rows: &[&str]) -> Self {
        let sky = ".\n".repeat(40);
        let floor = "#".repeat(400);
        Self::of(&format!("{keys}\nE\n{sky}{}\n{floor}", rows.join("\n")))
    }

    fn flat(keys: &str) -> Self {
        Self::new(keys, &[&format!("{}P", ".".repeat(60))])
    }

    fn of(source: &str) -> Self {
        let game = Game::of(Level::parse(source).unwrap());
        Self { animation: Animation::new(Clips::built_in(), &game), game, events: Vec::new() }
    }

    fn tick(&mut self, input: Input) {
        self.events.clear();
        self.game.tick(input, &mut self.events);
        self.animation.tick(&self.game, &self.events);
    }

    /// Plays a replay's lines, with spaces between them, and returns what `watch` saw after each tick.
    fn watch<T>(&mut self, inputs: &str, mut watch: impl FnMut(&Self) -> T) -> Vec<T> {
        let replay = Replay::parse(&inputs.replace(' ', "\n")).unwrap();
        let seen = replay.inputs().map(|input| {
            self.tick(input);
            watch(self)
        });
        seen.collect()
    }

    fn after(mut self, inputs: &str) -> Self {
        self.watch(inputs, |_| ());
        self
    }

    fn clip(&self) -> FigureClip {
        self.animation.actor().playing().0
    }

    fn phase(&self) -> f32 {
        self.animation.actor().playing().1
    }
}

#[track_caller]
fn assert_near(value: f32, expected: f32, within: f32) {
    assert!((value - expected).abs() <= within, "{value} is not within {within} of {expected}");
}
