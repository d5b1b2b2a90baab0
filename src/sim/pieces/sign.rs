//! Signs. They change nothing in play: the simulation only says which one the player is near.

use crate::sim::step::Tick;
use crate::sim::{Event, Fx, Rect, Rules, Stage};

impl Stage {
    /// The nearest sign within reach of a body, as its place in [`Fixtures::signs`](crate::sim::Fixtures::signs).
    pub fn sign_near(&self, body: Rect, rules: &Rules) -> Option<usize> {
        let (x, y) = body.centre();
        let apart = |index: &usize| -> Fx {
            let (sign_x, sign_y) = Rect::of(self.fixtures.signs[*index].0).centre();
            (sign_x - x).abs().max((sign_y - y).abs())
        };
        let column = |x: Fx| self.fixtures.signs.partition_point(|(cell, _)| Rect::of(*cell).centre().0 < x);
        let near = column(x - rules.sign_reach)..column(x + rules.sign_reach);
        near.filter(|index| apart(index) < rules.sign_reach).min_by_key(apart)
    }
}

impl Tick<'_> {
    /// `from` is where the body was before it moved.
    pub fn notice_signs(&mut self, from: Rect) {
        // Only the event comes of it, and a search has no use for that.
        if self.events.is_dropped() {
            return;
        }
        if let Some(sign) = self.stage.sign_near(self.state.player.body(), self.rules)
            && self.stage.sign_near(from, self.rules) != Some(sign)
        {
            self.events.emit(Event::Sign(self.stage.fixtures.signs[sign].0));
        }
    }
}
