//! The last seconds of a run: a sample a tick for paths and graphs, and a log in words.

use std::collections::VecDeque;

use glam::{Vec2, vec2};

use super::misses::Misses;
use super::timeline::commands;
use super::{position, velocity};
use crate::replay::{Log, Step};
use crate::sim::fixed::to_f32;
use crate::sim::{Command, Event, Game, Input, Player, Stance, TICK_RATE};

/// The player just after one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub tick: u32,
    pub at: Vec2,
    pub velocity: Vec2,
    /// The twin's place and velocity.
    pub twin: Option<(Vec2, Vec2)>,
    pub input: Input,
    pub stance: Stance,
    /// Off the ground, and still able to jump from it.
    pub coyote: bool,
    /// A press of Jump or Dash is waiting.
    pub buffer: bool,
    pub cooldown: bool,
    pub invincible: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Input,
    State,
    Command,
    /// A press that did nothing, and why.
    Miss,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub tick: u32,
    pub topic: Topic,
    pub text: String,
}

/// A jump from take-off to landing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JumpArc {
    pub from: Vec2,
    /// The furthest that it went against gravity.
    pub peak: Vec2,
    pub to: Vec2,
}

impl JumpArc {
    pub(super) fn new(from: Vec2) -> Self {
        Self { from, peak: from, to: from }
    }

    pub(super) fn reach(&mut self, at: Vec2, gravity: i8) {
        self.to = at;
        if (at.y - self.peak.y) * f32::from(gravity) < 0.0 {
            self.peak = at;
        }
    }

    pub fn height(self) -> f32 {
        (self.peak.y - self.from.y).abs()
    }

    pub fn distance(self) -> f32 {
        (self.to.x - self.from.x).abs()
    }
}

#[derive(Clone, Debug)]
pub struct History {
    /// Oldest first.
    pub samples: VecDeque<Sample>,
    pub entries: VecDeque<Entry>,
    /// The last jump that landed, and the tick on which it did.
    pub leap: Option<(u32, JumpArc)>,
    in_progress: Option<JumpArc>,
    /// As of the last tick.
    player: Player,
    log: Log,
    misses: Misses,
}

impl History {
    /// How far back the samples go. After a seek the log starts there too.
    pub const TICKS: u32 = 12 * TICK_RATE;
    const MOST_ENTRIES: usize = 300;

    pub(super) fn new(game: &Game) -> Self {
        let samples = VecDeque::new();
        let entries = VecDeque::new();
        Self {
            samples,
            entries,
            leap: None,
            in_progress: None,
            player: game.state.player,
            log: Log::new(game),
            misses: Misses::new(game),
        }
    }

    /// The samples of the last `ticks`, oldest first.
    pub fn recent(&self, ticks: u32) -> impl DoubleEndedIterator<Item = &Sample> + Clone {
        self.samples.range(self.samples.len().saturating_sub(ticks as usize)..)
    }

    pub fn sample(&self, tick: u32) -> Option<&Sample> {
        self.samples.get(tick.checked_sub(self.samples.front()?.tick)? as usize)
    }

    /// Call it after each tick, with the commands that came `before` it.
    pub(super) fn push(
        &mut self,
        game: &Game,
        twin: Option<&Game>,
        input: Input,
        before: &[Step],
        events: &[Event],
    ) {
        let tick = game.state.tick;
        let player = &game.state.player;
        self.note_commands(tick, before);
        for line in self.log.lines(game, input, events) {
            let text = line.split_once("] ").map_or(&*line, |(_, text)| text);
            let topic = if text.starts_with("input") { Topic::Input } else { Topic::State };
            self.note(Entry { tick, topic, text: text.into() });
        }
        for (tick, text) in self.misses.tick(game, events) {
            self.note(Entry { tick, topic: Topic::Miss, text });
        }
        self.measure(game, events);
        let (vx, vy) = player.velocity_since(&self.player);
        self.player = *player;
        if self.samples.len() >= Self::TICKS as usize {
            self.samples.pop_front();
        }
        self.samples.push_back(Sample {
            tick,
            at: position(player),
            velocity: vec2(to_f32(vx), to_f32(vy)),
            twin: twin.map(|twin| (position(&twin.state.player), velocity(&twin.state.player))),
            input,
            stance: player.stance(),
            coyote: player.timers.coyote > 1 && !player.grounded,
            buffer: player.timers.jump_buffer > 1 || player.timers.dash_buffer > 1,
            cooldown: player.timers.cooldown > 0,
            invincible: player.invincible() || game.rules().invincible,
        });
    }

    fn measure(&mut self, game: &Game, events: &[Event]) {
        let player = &game.state.player;
        let before = position(&self.player);
        for event in events {
            match event {
                Event::Jump | Event::WallJump | Event::Spring(_) => {
                    self.in_progress = Some(JumpArc::new(before))
                }
                Event::AirJump => self.in_progress = self.in_progress.or(Some(JumpArc::new(before))),
                _ => {}
            }
        }
        self.in_progress
            .take_if(|_| events.iter().any(|it| matches!(it, Event::Death | Event::Respawn | Event::Flip)));
        if let Some(leap) = &mut self.in_progress {
            leap.reach(position(player), player.gravity);
        }
        self.leap =
            self.in_progress.take_if(|_| player.grounded).map(|leap| (game.state.tick, leap)).or(self.leap);
    }

    /// Many changes of tuning at once, as a preset or a swap makes, are one line.
    fn note_commands(&mut self, tick: u32, steps: &[Step]) {
        const MOST_LISTED: usize = 3;
        let is_set = |command: &&Command| matches!(command, Command::Set(_));
        let changes = commands(steps).filter(is_set).count();
        if changes > MOST_LISTED {
            self.note(Entry { tick, topic: Topic::Command, text: format!("{changes} parameters changed") });
        }
        for command in commands(steps).filter(|command| changes <= MOST_LISTED || !is_set(command)) {
            self.note_command(tick, command);
        }
    }

    fn note_command(&mut self, tick: u32, command: &Command) {
        let text = Step::Command(*command).to_string();
        // A slider's drag is one line.
        let name = text.split_inclusive('=').next().filter(|_| matches!(command, Command::Set(_)));
        self.entries.pop_back_if(|last| name.is_some_and(|name| last.text.starts_with(name)));
        self.note(Entry { tick, topic: Topic::Command, text });
    }

    /// A miss is known only some time after its press, and goes in beside it.
    fn note(&mut self, entry: Entry) {
        self.entries.insert(self.entries.partition_point(|other| other.tick <= entry.tick), entry);
        if self.entries.len() > Self::MOST_ENTRIES {
            self.entries.pop_front();
        }
    }
}
