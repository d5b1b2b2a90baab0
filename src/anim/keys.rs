//! The keys that float after the player, each following the one before.

use glam::{Vec2, vec2};

use super::ease::TICK;
use super::place;
use crate::sim::{Event, Game};

/// More than these would only be clutter.
const MOST_SHOWN: usize = 8;
/// Tiles from the player to the first key, and from each to the next.
const SPACING: f32 = 0.85;
/// The share of the way to its place that a key covers in a second, if it kept its speed.
const PULL: f32 = 9.0;

/// Each key's place on the last two ticks.
#[derive(Clone, Debug, Default)]
pub(super) struct Keys(Vec<[Vec2; 2]>);

impl Keys {
    pub fn new(game: &Game) -> Self {
        let mut keys = Self::default();
        keys.tick(game, &[]);
        keys
    }

    pub fn tick(&mut self, game: &Game, events: &[Event]) {
        let player = &game.state.player;
        let mut leader = place::center(player) - place::down(player) * 0.75;
        for event in events {
            if let Event::Key(cell) = *event {
                self.0.push([place::middle(cell); 2]);
            }
        }
        let behind = vec2(-f32::from(player.facing) * SPACING, 0.0);
        let held = game.state.props.keys().min(MOST_SHOWN);
        self.0.truncate(held);
        while self.0.len() < held {
            self.0.push([leader + behind * (self.0.len() + 1) as f32; 2]);
        }
        for [before, now] in &mut self.0 {
            *before = *now;
            *now = now.lerp(leader + behind, PULL * TICK);
            leader = *now;
        }
    }

    pub fn shift(&mut self, offset: Vec2) {
        self.0.iter_mut().flatten().for_each(|place| *place += offset);
    }

    pub fn places(&self, blend: f32) -> impl Iterator<Item = Vec2> {
        self.0.iter().map(move |[before, now]| before.lerp(*now, blend))
    }
}
