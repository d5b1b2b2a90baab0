//! Everything that changes in play. Rewind, replays and the solver all come from copying and hashing it.

use std::hash::{Hash, Hasher};

use super::phase::Contacts;
use super::props::RoomState;
use super::step::Tick;
use super::{Enemies, Input, Mark, Mode, Player, Props, Rules, Solids, Stage};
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
    pub contacts: Contacts,
}

impl State {
    pub fn new(stage: &Stage, rules: &Rules) -> Self {
        let mut state = Self { checkpoint: stage.start, ..Self::default() };
        Tick::new(&mut state, stage, rules, Input::NONE, &mut ()).respawn();
        state
    }

    /// Becomes a copy of `other`, reusing its own memory.
    pub fn copy_from(&mut self, other: &Self) {
        let Self { player, tick, clock, deaths, finished, checkpoint, props, enemies, contacts } = other;
        self.player = *player;
        self.tick = *tick;
        self.clock = *clock;
        self.deaths = *deaths;
        self.finished = *finished;
        self.checkpoint = *checkpoint;
        self.props.copy_from(props);
        self.enemies.copy_from(enemies);
        self.contacts = *contacts;
    }

    /// The memory that it holds beyond its own size, and shares with no copy.
    pub fn heap_bytes(&self) -> usize {
        self.props.own_bytes() + self.enemies.heap_bytes()
    }

    /// Whether the same inputs would take both states the same way. Of two runs at one tick.
    pub fn plays_like(&self, other: &Self) -> bool {
        self.player.x == other.player.x && self.deciding_play() == other.deciding_play()
    }

    /// A hash that is equal for states that [play alike](Self::plays_like).
    pub fn play_hash(&self) -> u64 {
        portable_hash(&self.deciding_play())
    }

    /// All that decides movement until the next death. Gems are left out, and so is what only animation reads.
    fn deciding_play(&self) -> (Player, u32, &[Mark], u64, RoomState, &Enemies) {
        let player = Player { dash_age: 0, ..self.player };
        (player, self.clock, self.props.timed(), self.props.affecting_play(), self.props.room, &self.enemies)
    }

    /// What is solid to the player now.
    pub fn solids<'a>(&'a self, stage: &'a Stage, rules: &'a Rules) -> Solids<'a> {
        let dashing = self.player.mode == Mode::Dash;
        Solids {
            stage,
            rules,
            props: &self.props,
            clock: self.clock,
            gravity: self.player.gravity.into(),
            dashing,
        }
    }

    /// A fingerprint of the whole state, the same on every platform.
    pub fn hash(&self) -> u64 {
        portable_hash(self)
    }
}

fn portable_hash(value: &impl Hash) -> u64 {
    let mut hasher = Portable(0);
    value.hash(&mut hasher);
    hasher.finish()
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
