//! Passing through a danger while invincible.

use std::hash::{Hash, Hasher};

use super::fixed::Rect;
use super::step::Tick;
use super::{Event, State, TICK_RATE};
use crate::level::Tile;

/// A pass that starts within this many ticks of the last one's end continues its chain.
const CHAIN_TICKS: u32 = TICK_RATE * 3 / 2;

/// The dangers that the player was last inside. It decides only when [`Event::Phase`] is emitted, so no hash or
/// comparison of states sees it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Contacts {
    /// The last tick spent inside a danger.
    tick: u32,
    /// The kinds of danger on that tick, and on the one before it, as one bit a tile.
    kinds: u64,
    kinds_before: u64,
    /// Passes in the present chain.
    passes: u8,
}

const _: () = assert!(Tile::ALL.len() <= u64::BITS as usize);

impl PartialEq for Contacts {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Contacts {}

impl Hash for Contacts {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Contacts {
    /// If this contact starts a pass, how many came before it in its chain.
    fn add(&mut self, danger: Tile, tick: u32) -> Option<u8> {
        let gap = tick.wrapping_sub(self.tick);
        if gap > 0 {
            self.kinds_before = if gap == 1 { self.kinds } else { 0 };
            self.kinds = 0;
            self.tick = tick;
        }
        if gap > CHAIN_TICKS {
            self.passes = 0;
        }
        let kind = 1 << danger as u32;
        let is_new = (self.kinds | self.kinds_before) & kind == 0;
        self.kinds |= kind;
        let earlier = self.passes;
        self.passes = earlier.saturating_add(is_new.into());
        is_new.then_some(earlier)
    }
}

impl State {
    /// Whether the player spent the last tick inside a danger, unharmed.
    pub fn is_passing(&self) -> bool {
        self.contacts.kinds != 0 && self.contacts.tick == self.tick
    }
}

impl Tick<'_> {
    /// Every danger that a dash passes through calls this on each tick that it touches the player, and kills if the
    /// answer is false. Unbroken contact with one kind of danger is one pass, however many tiles it takes in.
    #[cold]
    pub(super) fn passes_through(&mut self, danger: Tile, area: Rect) -> bool {
        if !self.is_shielded() {
            return false;
        }
        if let Some(chain) = self.state.contacts.add(danger, self.state.tick) {
            let (x, y) = self.state.player.body().centre();
            let at = (x.clamp(area.left, area.right), y.clamp(area.top, area.bottom));
            self.events.emit(Event::Phase { danger, at, chain });
        }
        true
    }
}
