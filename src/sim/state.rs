//! Everything that changes in play. Rewind, replays and the solver all come from copying and hashing it.

use std::hash::{Hash, Hasher};

use super::step::Tick;
use super::{Enemies, Input, Player, Props, Rules, Solids, Stage};
use crate::level::Cell;
use crate::random::mix;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub player: Player,
    /// Ticks played, deaths and all.
    pub tick: u32,
    /// Ticks since the room was last reset. Platforms and props go by it.
    pub clock: u32,
    pub deaths: u32,
    /// The exit has been reached, and nothing changes any more.
    pub finished: bool,
    /// Where the player returns.
    pub checkpoint: Cell,
    pub props: Props,
    pub enemies: Enemies,
}

/// Makes `list` equal to `source` in the memory that it has. Most rooms' lists are empty.
#[inline]
pub(super) fn copy_list<T: Copy>(list: &mut Vec<T>, source: &[T]) {
    list.clear();
    if !source.is_empty() {
        list.extend_from_slice(source);
    }
}

impl State {
    pub fn new(stage: &Stage, rules: &Rules) -> Self {
        let mut state = Self { checkpoint: stage.start, ..Self::default() };
        Tick::new(&mut state, stage, rules, Input::NONE, &mut ()).respawn();
        state
    }

    /// Becomes a copy of `other`, reusing its own memory.
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        let Self { player, tick, clock, deaths, finished, checkpoint, props, enemies } = other;
        self.player = *player;
        self.tick = *tick;
        self.clock = *clock;
        self.deaths = *deaths;
        self.finished = *finished;
        self.checkpoint = *checkpoint;
        self.props.copy_from(props);
        self.enemies.copy_from(enemies);
    }

    /// The memory that it holds beyond its own size.
    pub fn heap_bytes(&self) -> usize {
        size_of_val(self.props.marks()) + size_of_val(&self.enemies[..])
    }

    /// Whether the same inputs would take both states the same way. Of two runs at one tick.
    #[inline]
    pub fn plays_like(&self, other: &Self) -> bool {
        self.player.x == other.player.x
            && Player { dash_age: other.player.dash_age, ..self.player } == other.player
            && (&self.props, &self.enemies) == (&other.props, &other.enemies)
    }

    /// What is solid to the player now.
    #[inline(always)]
    pub fn solids<'a>(&'a self, stage: &'a Stage, rules: &'a Rules) -> Solids<'a> {
        Solids { stage, rules, props: &self.props, clock: self.clock, gravity: self.player.gravity.into() }
    }

    /// A fingerprint of the whole state, the same on every platform.
    pub fn hash(&self) -> u64 {
        let mut hasher = Portable(0);
        Hash::hash(self, &mut hasher);
        hasher.finish()
    }
}

/// Widens every integer to 64 bits, so that neither byte order nor pointer size shows in the hash.
struct Portable(u64);

impl Hasher for Portable {
    fn finish(&self) -> u64 {
        mix(self.0)
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u8(byte));
    }

    fn write_u8(&mut self, value: u8) {
        self.write_u64(value.into());
    }

    fn write_u16(&mut self, value: u16) {
        self.write_u64(value.into());
    }

    fn write_u32(&mut self, value: u32) {
        self.write_u64(value.into());
    }

    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }

    fn write_u64(&mut self, value: u64) {
        self.0 = (self.0.rotate_left(23) ^ value).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
}
