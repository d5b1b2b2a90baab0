//! Any tick of a recording, at once: snapshots to start from, and a short run from the nearest.

use super::History;
use crate::replay::Step;
use crate::sim::{Command, Event, Game, Input, Mode, TICK_RATE};
use crate::tuning::Tuning;

/// When the snapshots outgrow this many bytes, every other one goes.
const BUDGET: usize = 4 << 20;
/// How many ticks a seek hands back, for the figure and its effects to catch up on.
const LEAD_IN: u32 = TICK_RATE * 3 / 4;
/// The twin rejoins a player who has stood still for this long, and after this long apart in any case.
const REST: u32 = TICK_RATE * 3 / 2;
const LONGEST_APART: u32 = 60 * TICK_RATE;

/// A game just after a tick, and that tick's place in the steps.
#[derive(Clone, Debug)]
struct Cursor {
    game: Game,
    step: usize,
    /// Ticks played of that step, which may grow later.
    played: u32,
    rested: u32,
    /// The last tick after which a twin is where the player is.
    joined: u32,
}

impl Cursor {
    fn at(&self) -> u32 {
        self.game.state.tick
    }

    /// Plays the next tick, if there is one. Gives its input and the commands that came before it.
    fn tick<'a>(&mut self, steps: &'a [Step], events: &mut Vec<Event>) -> Option<(Input, &'a [Step])> {
        let spent = matches!(steps.get(self.step), Some(Step::Hold(ticks, _)) if self.played >= *ticks);
        let first = self.step + usize::from(spent);
        let (hold, input) = steps.iter().enumerate().skip(first).find_map(|(index, step)| match step {
            Step::Hold(_, input) => Some((index, *input)),
            Step::Command(_) => None,
        })?;
        events.clear();
        commands(&steps[first..hold]).for_each(|command| self.game.apply(command, events));
        self.game.tick(input, events);
        self.played = if hold == self.step { self.played + 1 } else { 1 };
        self.step = hold;

        let player = &self.game.state.player;
        let resting = input == Input::NONE && player.mode == Mode::Ground && player.vx == 0;
        self.rested = if resting { self.rested + 1 } else { 0 };
        let was_placed =
            commands(&steps[first..hold]).any(|command| matches!(command, Command::Place { .. }));
        let was_moved = was_placed || events.contains(&Event::Respawn);
        if self.rested >= REST || was_moved || self.at() >= self.joined + LONGEST_APART {
            self.joined = self.at();
        }
        Some((input, &steps[first..hold]))
    }
}

pub(super) fn commands(steps: &[Step]) -> impl Iterator<Item = &Command> {
    steps.iter().filter_map(|step| if let Step::Command(command) = step { Some(command) } else { None })
}

/// Something worth a mark on a timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    Death,
    /// The player was put somewhere by a command.
    Restart,
    Retuned,
}

/// A game just after a tick, and what happened in it.
#[derive(Clone, Debug)]
pub struct Moment {
    pub game: Game,
    pub events: Vec<Event>,
}

/// The last stretch of a seek.
#[derive(Debug, Default)]
pub struct SeekResult {
    /// The seek jumped, so animations must start afresh.
    pub cut: bool,
    /// The run and its twin, tick by tick.
    pub moments: Vec<(Moment, Option<Moment>)>,
}

/// An index into a recorder's steps. Each call is given the steps, which may have grown since the last.
#[derive(Clone, Debug)]
pub struct Timeline {
    /// One every `interval` ticks, from tick 0.
    snapshots: Vec<Cursor>,
    interval: u32,
    bytes: usize,
    markers: Vec<(u32, Marker)>,
    end: Cursor,
    cursor: Cursor,
    /// The same inputs under another tuning.
    twin: Option<Game>,
    /// `None` once it has to be worked out again.
    history: Option<History>,
}

impl Timeline {
    /// `game` is at its very start.
    pub fn new(game: Game) -> Self {
        let cursor = Cursor { game, step: 0, played: 0, rested: 0, joined: 0 };
        let snapshots = vec![cursor.clone()];
        let end = cursor.clone();
        let markers = Vec::new();
        Self { snapshots, interval: TICK_RATE, bytes: 0, markers, end, cursor, twin: None, history: None }
    }

    /// As it is after the tick that was last sought.
    pub fn game(&self) -> &Game {
        &self.cursor.game
    }

    /// As it is after the last tick of all.
    pub fn last(&self) -> &Game {
        &self.end.game
    }

    pub fn twin(&self) -> Option<&Game> {
        self.twin.as_ref()
    }

    /// The seconds that led up to the tick that was last sought.
    pub fn history(&self) -> Option<&History> {
        self.history.as_ref()
    }

    /// In order.
    pub fn markers(&self) -> &[(u32, Marker)] {
        &self.markers
    }

    /// From the next seek on, a twin plays the same inputs with this tuning. It starts again from the player's place
    /// whenever they respawn or rest, so that each move is compared from one spot.
    pub fn set_twin(&mut self, tuning: Option<&Tuning>) {
        if self.twin.as_ref().map(Game::tuning) != tuning {
            self.twin = tuning.map(|tuning| self.cursor.game.with_tuning(tuning.clone()));
            self.history = None;
        }
    }

    /// Forgets what lies after the present tick, as the recorder is about to.
    pub fn cut_back(&mut self) {
        let tick = self.cursor.at();
        self.snapshots.truncate((tick / self.interval) as usize + 1);
        self.markers.truncate(self.markers.partition_point(|(at, _)| *at <= tick));
        self.bytes = self.snapshots.iter().map(size_in_bytes).sum();
        self.end = self.cursor.clone();
    }

    /// Goes to `tick`, or to the end if that comes first.
    pub fn seek(&mut self, steps: &[Step], tick: u32) -> SeekResult {
        self.index(steps);
        let tick = tick.min(self.end.at());
        let near = (self.cursor.at()..=self.cursor.at() + LEAD_IN).contains(&tick);
        let mut result = SeekResult::default();
        let mut history = self.history.take().filter(|_| near).unwrap_or_else(|| {
            result.cut = true;
            self.go_before(tick);
            History::new(&self.cursor.game)
        });
        let mut events = Vec::new();
        let mut twin_events = Vec::new();
        let moment = |game: &Game, events: &[Event]| Moment { game: game.clone(), events: events.into() };
        let mut fresh = result.cut;
        loop {
            if fresh && self.cursor.at() + LEAD_IN >= tick {
                let twin = self.twin.as_ref().map(|twin| moment(twin, &twin_events));
                result.moments.push((moment(&self.cursor.game, &events), twin));
            }
            let next = (self.cursor.at() < tick).then(|| self.cursor.tick(steps, &mut events));
            let Some((input, before)) = next.flatten() else { break };
            match &mut self.twin {
                Some(twin) if self.cursor.joined == self.cursor.at() => {
                    twin.state.copy_from(&self.cursor.game.state);
                    twin_events.clone_from(&events);
                }
                Some(twin) => {
                    twin_events.clear();
                    twin.tick(input, &mut twin_events);
                }
                None => {}
            }
            if self.cursor.at() + History::TICKS >= tick {
                history.push(&self.cursor.game, self.twin.as_ref(), input, before, &events);
            } else if self.cursor.at() + History::TICKS + 1 == tick {
                history = History::new(&self.cursor.game);
            }
            fresh = true;
        }
        self.history = Some(history);
        result
    }

    /// Goes to a snapshot early enough for the history, and the twin, to be right by `tick`.
    fn go_before(&mut self, tick: u32) {
        let before = |tick: u32| &self.snapshots[(tick / self.interval) as usize];
        let start = before(tick.saturating_sub(History::TICKS));
        self.cursor =
            if self.twin.is_some() { before(start.joined.saturating_sub(1)) } else { start }.clone();
        if let Some(twin) = &mut self.twin {
            twin.state.copy_from(&self.cursor.game.state);
        }
    }

    /// Takes in the ticks that were added since the last call.
    fn index(&mut self, steps: &[Step]) {
        let mut events = Vec::new();
        while let Some((_, before)) = self.end.tick(steps, &mut events) {
            let tick = self.end.at();
            let commanded = commands(before).map(|command| match command {
                Command::Set(_) => Marker::Retuned,
                _ => Marker::Restart,
            });
            for marker in commanded.chain(events.contains(&Event::Death).then_some(Marker::Death)) {
                // A slider's drag is one mark.
                let repeats = |&(at, last): &(u32, Marker)| last == marker && tick < at + TICK_RATE / 2;
                if !self.markers.last().is_some_and(repeats) {
                    self.markers.push((tick, marker));
                }
            }
            if tick.is_multiple_of(self.interval) {
                self.bytes += size_in_bytes(&self.end);
                self.snapshots.push(self.end.clone());
            }
            if self.bytes > BUDGET && self.snapshots.len() > 2 {
                self.interval *= 2;
                self.snapshots.retain(|snapshot| snapshot.at().is_multiple_of(self.interval));
                self.bytes = self.snapshots.iter().map(size_in_bytes).sum();
            }
        }
    }

    /// What the snapshots take up, which stays bounded however long and crowded the run.
    pub fn snapshot_bytes(&self) -> usize {
        self.bytes
    }
}

fn size_in_bytes(snapshot: &Cursor) -> usize {
    size_of::<Cursor>() + snapshot.game.state.heap_bytes()
}
