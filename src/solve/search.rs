//! One pass of best-first search over held inputs.
//!
//! A state's priority is the effort left plus how crowded its kind already is, so the search heads for the goal
//! and, when that is blocked, fills the dead end evenly until it spills out. It works in batches whose size does
//! not depend on the number of threads, and reads shared tables only between their changes, so it is deterministic.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Mutex;

use super::guide::Guide;
use super::key::Key;
use super::mistimed::{Hold, Mistimed};
use super::seen::{Counts, Seen};
use super::{Failure, Interrupt, Shared, moves};
use crate::level::Cell;
use crate::random::mix;
use crate::sim::{Game, Input, Mode, Props, State, TICK_RATE, step};

#[derive(Clone, Copy, Debug)]
pub(super) struct Pass {
    /// Ticks for which each input is held, at least.
    pub stride: u32,
    /// See [`Key::of`].
    pub resolution: u32,
    /// Ticks by which each change of input must be free to move either way. Less than the stride.
    pub margin: u32,
    /// It gives up after this many states with no closer approach.
    pub patience: usize,
    pub every_move: bool,
    pub weights: Weights,
}

/// What goes into a state's priority.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weights {
    /// The weight of the effort left. At 0 the search explores, and any new tile counts as a closer approach.
    pub distance: u32,
    /// The weight of the spread of the mistimed variants.
    pub spread: u32,
    /// What pressing or releasing one input costs, in ticks.
    pub input_change: u32,
    /// The effort added for each earlier state of the same kind, and for every eight in the same tile.
    pub crowding: (u32, u32),
}

/// The longest that one input is held in the hope of a change.
const LONGEST_WAIT: u32 = 4 * TICK_RATE;
/// States in one piece of work.
const CHUNK: usize = 32;
const LARGEST_BATCH: usize = 64 * CHUNK;
/// A smaller batch is not worth starting a thread for.
const SHARED_BATCH: usize = 6 * CHUNK;

/// A state whose moves have been tried.
struct Node {
    state: State,
    mistimed: Mistimed,
    /// See [`Guide::next_gem`].
    gems_done: usize,
    key: u64,
    /// The cost of the way here.
    cost: u32,
    parent: u32,
    input: Input,
    ticks: u32,
}

impl Node {
    fn bytes(&self) -> usize {
        size_of::<Self>() + self.state.heap_bytes() + self.mistimed.bytes()
    }
}

/// A move that led somewhere new. Its state is played again if its turn comes, which is cheaper than keeping it.
#[derive(Clone, Copy)]
struct Candidate {
    key: u64,
    kind: u32,
    place: u32,
    cell: Cell,
    effort: u32,
    /// 0 only at the exit, which goes to the front of the queue.
    cost: u32,
    input: Input,
}

/// A candidate in the queue, in one number: priority, then the newest node first, then the input.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct QueueEntry(Reverse<u64>);

impl QueueEntry {
    const NODES: u32 = (1 << 25) - 1;

    fn new(priority: u32, node: u32, input: Input) -> Self {
        Self(Reverse(
            u64::from(priority) << 32 | u64::from((Self::NODES - node) << 7 | u32::from(input.bits())),
        ))
    }

    fn open(self) -> (u32, Input) {
        (Self::NODES - (self.0.0 as u32 >> 7), Input::from_bits(self.0.0 as u8))
    }
}

/// A piece of a batch, and what came of it. The buffers are used again.
#[derive(Default)]
struct Chunk {
    entries: Vec<QueueEntry>,
    /// Each with the number of its candidates.
    nodes: Vec<(Node, usize)>,
    candidates: Vec<Candidate>,
    simulated: u64,
    scratch: State,
    moves: Vec<Input>,
}

/// What all threads read.
struct Tree<'a> {
    game: &'a Game,
    guide: &'a Guide<'a>,
    interrupt: &'a Interrupt,
    pass: Pass,
    nodes: Vec<Node>,
    seen: Seen,
}

impl Tree<'_> {
    /// Holds `input` for a stride, through any dash, and on until the state's key is no longer `from`. Returns the
    /// ticks, and the key unless the player died.
    fn hold(&self, state: &mut State, from: u64, input: Input) -> (u32, Option<Key>) {
        let stage = &*self.game.stage;
        let rules = self.game.rules();
        let start = state.tick;
        loop {
            let before = state.player;
            let end = state.tick + self.pass.stride;
            loop {
                step(state, stage, rules, input, &mut ());
                let player = &state.player;
                let mid_dash =
                    player.mode == Mode::Windup || (player.mode == Mode::Dash && player.timers.mode > 1);
                if player.mode == Mode::Dead {
                    return (state.tick - start, None);
                } else if state.finished || (state.tick >= end && !mid_dash) {
                    break;
                }
            }
            let key = Key::of(state, self.game, self.pass.resolution, self.guide.gems_taken(state));
            let ticks = state.tick - start;
            let player = &state.player;
            let changing = key.changing_nearby
                || (player.x, player.y, player.timers) != (before.x, before.y, before.timers);
            if key.fine != from || state.finished || !changing || ticks >= LONGEST_WAIT {
                return (ticks, Some(key));
            }
        }
    }

    /// The cost of holding `input` after `node`.
    fn cost_after(&self, node: &Node, input: Input, ticks: u32) -> u32 {
        let changed = (input.bits() ^ node.input.bits()).count_ones();
        node.cost + ticks + changed * self.pass.weights.input_change
    }

    fn visit(&self, entry: QueueEntry, simulated: &mut u64) -> Option<Node> {
        let (parent, input) = entry.open();
        let from = &self.nodes[parent as usize];
        let mut state = from.state.clone();
        let (ticks, key) = self.hold(&mut state, from.key, input);
        *simulated += u64::from(ticks);
        let hold = Hold { from: &from.state, to: &state, before: from.input, input, ticks };
        let mistimed = match self.pass.margin {
            0 => Mistimed::default(),
            margin => from.mistimed.follow(self.game, margin, &hold, simulated)?,
        };
        Some(Node {
            gems_done: self.guide.next_gem(&state, from.gems_done),
            state,
            mistimed,
            key: key?.fine,
            cost: self.cost_after(from, input, ticks),
            parent,
            input,
            ticks,
        })
    }

    fn try_moves(&self, node: Node, chunk: &mut Chunk) {
        let first = chunk.candidates.len();
        let (shape, spread) = node.mistimed.shape(&node.state, self.guide, node.gems_done);
        moves::list(&node.state, self.game, self.pass.every_move, &mut chunk.moves);
        for &input in chunk.moves.iter().filter(|_| !node.state.finished && !self.interrupt.is_raised()) {
            let state = &mut chunk.scratch;
            state.copy_from(&node.state);
            let (ticks, key) = self.hold(state, node.key, input);
            chunk.simulated += u64::from(ticks);
            let Some(Key { fine, kind, place, cell, .. }) = key else { continue };
            // A plan whose mistimed variants lie differently may succeed where the first to come here fails.
            let shape = shape << 8 | u32::from(input.bits());
            let key = if self.pass.margin > 0 { mix(fine ^ u64::from(shape)) } else { fine };
            if !state.finished && !self.seen.has(key) {
                let cost = self.cost_after(&node, input, ticks) / 12 + spread * self.pass.weights.spread;
                chunk.candidates.push(Candidate {
                    key,
                    kind,
                    place,
                    cell,
                    effort: self.guide.effort_left(state, node.gems_done),
                    cost,
                    input,
                });
            } else if state.finished && self.guide.has_everything(state) {
                chunk.candidates.push(Candidate {
                    key: mix(key + 1),
                    kind,
                    place,
                    cell,
                    effort: 0,
                    cost: 0,
                    input,
                });
            }
        }
        // A copy that lingered would share the memory of the node, which then would not count as its own.
        chunk.scratch.props = Props::default();
        if node.state.finished || chunk.candidates.len() > first {
            chunk.nodes.push((node, chunk.candidates.len() - first));
        }
    }

    /// An interrupt leaves the chunk unfinished. The search then never goes on, so nothing reads it.
    fn expand(&self, chunk: &mut Chunk) {
        for index in (0..chunk.entries.len()).take_while(|_| !self.interrupt.is_raised()) {
            self.expand_entry(chunk, index);
        }
    }

    fn expand_entry(&self, chunk: &mut Chunk, index: usize) {
        if let Some(node) = self.visit(chunk.entries[index], &mut chunk.simulated) {
            self.try_moves(node, chunk);
        }
    }

    fn expand_together(&self, chunks: &mut [Chunk], threads: usize) {
        let helpers = threads.min(chunks.len() / 2).saturating_sub(1);
        let queue = Mutex::new(chunks.iter_mut());
        let work = || std::iter::from_fn(|| queue.lock().ok()?.next()).for_each(|chunk| self.expand(chunk));
        std::thread::scope(|scope| {
            // If a thread cannot be had, the others do its share.
            (0..helpers).for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, work)));
            work();
        });
    }

    fn route(&self, last: &Node) -> Vec<Input> {
        let holds = std::iter::successors(Some(last), |node| {
            (node.ticks > 0).then(|| &self.nodes[node.parent as usize])
        });
        let mut inputs: Vec<_> =
            holds.flat_map(|node| std::iter::repeat_n(node.input, node.ticks as usize)).collect();
        inputs.reverse();
        inputs
    }
}

/// What one thread keeps between batches.
struct Frontier {
    queue: BinaryHeap<QueueEntry>,
    counts: Counts,
    least_effort: u32,
    /// States tried since the last closer approach.
    stalled: usize,
    /// Of the nodes in the tree, and of the largest one.
    bytes: usize,
    largest_node: usize,
}

impl Frontier {
    /// Takes in a chunk's results, or returns the route if it holds one.
    fn merge(&mut self, chunk: &mut Chunk, tree: &mut Tree, shared: &Shared) -> Option<Vec<Input>> {
        let mut reach = shared.reach.borrow_mut();
        let Weights { distance, crowding: (per_kind, per_tile), .. } = tree.pass.weights;
        let mut candidates = chunk.candidates.drain(..);
        for (node, count) in chunk.nodes.drain(..) {
            if node.state.finished {
                return Some(tree.route(&node));
            }
            let waiting = self.queue.len();
            for candidate in
                candidates.by_ref().take(count).filter(|candidate| tree.seen.insert(candidate.key))
            {
                let earlier_here = self.counts.add(candidate.place);
                if distance == 0 && earlier_here == 0 {
                    self.stalled = 0;
                }
                let crowding = self.counts.add(candidate.kind) * per_kind + earlier_here * per_tile / 8;
                let priority = if candidate.cost == 0 {
                    0
                } else {
                    candidate.effort.saturating_mul(distance).saturating_add(candidate.cost + crowding)
                };
                self.queue.push(QueueEntry::new(priority, tree.nodes.len() as u32, candidate.input));
                reach.visit(candidate.cell, candidate.effort);
                if candidate.effort < self.least_effort {
                    self.least_effort = candidate.effort;
                    self.stalled = 0;
                }
            }
            if self.queue.len() > waiting {
                let node_bytes = node.bytes();
                self.bytes += node_bytes;
                self.largest_node = self.largest_node.max(node_bytes);
                tree.nodes.push(node);
            }
        }
        None
    }
}

pub(super) async fn search(shared: &Shared, guide: &Guide<'_>, pass: Pass) -> Result<Vec<Input>, Failure> {
    if shared.is_abandoned.get() {
        return Err(Failure::OutOfTime);
    }
    let game = &shared.game;
    let options = shared.options;
    let expected = pass.patience.saturating_mul(4).min(options.memory / size_of::<Node>());
    let interrupt = &shared.meter.interrupt;
    let mut tree = Tree { game, guide, interrupt, pass, nodes: Vec::new(), seen: Seen::new(expected) };
    let found = grow(&mut tree, shared).await;
    // Freeing a large tree at once would take longer than a slice may.
    while !tree.nodes.is_empty() {
        tree.nodes.truncate(tree.nodes.len().saturating_sub(CHUNK));
        shared.meter.count_work(CHUNK as u64).await;
    }
    found
}

async fn grow(tree: &mut Tree<'_>, shared: &Shared) -> Result<Vec<Input>, Failure> {
    let Tree { game, guide, pass, .. } = *tree;
    let options = shared.options;
    let mut frontier = Frontier {
        queue: BinaryHeap::new(),
        counts: Counts::new(),
        least_effort: u32::MAX,
        stalled: 0,
        bytes: 0,
        largest_node: size_of::<Node>(),
    };
    let state = game.state.clone();
    let mistimed = Mistimed::default();
    let start = state.player.body().cell();
    shared.reach.borrow_mut().visit(start, guide.effort_left(&state, 0));
    let mut chunks = vec![Chunk::default()];
    tree.try_moves(
        Node { state, mistimed, gems_done: 0, key: 0, cost: 12, parent: 0, input: Input::NONE, ticks: 0 },
        &mut chunks[0],
    );
    let mut used = 1;
    loop {
        for chunk in &mut chunks[..used] {
            shared.meter.spend(std::mem::take(&mut chunk.simulated)).await;
            if let Some(route) = frontier.merge(chunk, tree, shared) {
                return Ok(route);
            }
        }
        if shared.is_abandoned.get() {
            return Err(Failure::OutOfTime);
        }
        if frontier.queue.is_empty() || frontier.stalled > pass.patience {
            return Err(Failure::RanDry);
        }
        let tables = tree.seen.bytes() + guide.bytes() + shared.reach.borrow().bytes();
        let bytes = tables + frontier.bytes + frontier.queue.len() * size_of::<QueueEntry>();
        if bytes > options.memory || tree.nodes.len() + LARGEST_BATCH > QueueEntry::NODES as usize {
            return Err(Failure::OutOfMemory);
        }

        // Small batches follow the best candidate closely; once that has stalled, breadth costs nothing.
        // Memory is checked between batches, so one batch may take only a small share of it.
        let largest = (options.memory / 32 / frontier.largest_node).clamp(4, LARGEST_BATCH);
        let size = (4 + frontier.stalled / 24).min(largest).min(frontier.queue.len());
        frontier.stalled += size;
        used = size.div_ceil(CHUNK);
        chunks.resize_with(chunks.len().max(used), Chunk::default);
        for (chunk, first) in chunks.iter_mut().zip((0..size).step_by(CHUNK)) {
            chunk.entries.clear();
            chunk.entries.extend(std::iter::from_fn(|| frontier.queue.pop()).take(CHUNK.min(size - first)));
        }
        if options.threads > 1 && size >= SHARED_BATCH {
            tree.expand_together(&mut chunks[..used], options.threads);
        } else {
            for chunk in &mut chunks[..used] {
                for index in 0..chunk.entries.len() {
                    tree.expand_entry(chunk, index);
                    shared.meter.spend(std::mem::take(&mut chunk.simulated)).await;
                }
            }
        }
    }
}
