//! Visits everything that can be done from a state. Unlike the solver it has no goal, and it can run out of things to
//! try, which is the evidence that there is no way out.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use super::work::Work;
use crate::level::Cell;
use crate::sim::{Game, Input, Mode, State, TICK_RATE, step};
use crate::solve::key::Key;
use crate::solve::moves;

/// The longest that one input is held in the hope of a change.
const LONGEST_WAIT: u32 = 4 * TICK_RATE;

/// How many more states a tile gets for being one step nearer to the focus.
const PULL: u32 = 100;

/// How finely inputs and states are told apart.
#[derive(Clone, Copy)]
pub(super) struct Grain {
    /// Ticks for which each input is held, at least.
    stride: u32,
    /// See [`Key::of`].
    resolution: u32,
    /// The most ticks to spend.
    budget: u64,
}

impl Grain {
    pub const COARSE: Self = Self { stride: 12, resolution: 0, budget: 5_000_000 };
    pub const MEDIUM: Self = Self { stride: 6, resolution: 1, budget: 40_000_000 };
    pub const FINE: Self = Self { stride: 3, resolution: 2, budget: 2_000_000 };

    pub const fn with_budget(self, budget: u64) -> Self {
        Self { budget, ..self }
    }
}

struct Node {
    state: State,
    key: u64,
    parent: usize,
    input: Input,
}

pub(super) struct Explorer<'a> {
    game: &'a Game,
    work: &'a Work,
    grain: Grain,
    /// Tiles near this one are explored more thoroughly than the rest.
    focus: Option<Cell>,
    spent: u64,
    nodes: Vec<Node>,
    /// The node that was last returned.
    current: usize,
    /// Those whose moves are still to be tried: the least crowded tile first, then the newest.
    queue: BinaryHeap<(Reverse<u32>, usize)>,
    seen: HashSet<u64>,
    crowds: HashMap<u32, u32>,
}

impl<'a> Explorer<'a> {
    pub fn new(game: &'a Game, work: &'a Work, from: &State, grain: Grain) -> Self {
        Self {
            game,
            work,
            grain,
            focus: None,
            spent: 0,
            nodes: vec![Node { state: from.clone(), key: 0, parent: 0, input: Input::NONE }],
            current: 0,
            queue: BinaryHeap::from([(Reverse(0), 0)]),
            seen: HashSet::new(),
            crowds: HashMap::new(),
        }
    }

    pub fn toward(self, cell: Cell) -> Self {
        Self { focus: Some(cell), ..self }
    }

    /// Another state that can be reached, which may be dead or finished.
    pub async fn next(&mut self) -> Option<&State> {
        while self.current + 1 == self.nodes.len() {
            if self.spent > self.grain.budget {
                return None;
            }
            let (_, node) = self.queue.pop()?;
            let ticks = self.expand(node);
            self.spent += ticks;
            self.work.spend(ticks).await;
        }
        self.current += 1;
        Some(&self.nodes[self.current].state)
    }

    /// After the last state: whether there was nothing left to try, as opposed to no budget left.
    pub fn is_exhausted(&self) -> bool {
        self.queue.is_empty()
    }

    fn way_back(&self) -> impl Iterator<Item = &Node> {
        std::iter::successors(Some(self.current), |&index| (index > 0).then(|| self.nodes[index].parent))
            .map(|index| &self.nodes[index])
    }

    /// The states on the way to the last one returned.
    pub fn path(&self) -> impl Iterator<Item = &State> {
        self.way_back().map(|node| &node.state)
    }

    /// The inputs that lead to the last state returned.
    pub fn route(&self) -> Vec<Input> {
        let ticks = |node: &Node| (node.state.tick - self.nodes[node.parent].state.tick) as usize;
        let mut inputs: Vec<_> =
            self.way_back().flat_map(|node| std::iter::repeat_n(node.input, ticks(node))).collect();
        inputs.reverse();
        inputs
    }

    fn expand(&mut self, parent: usize) -> u64 {
        let mut inputs = Vec::new();
        moves::list(&self.nodes[parent].state, self.game, self.grain.resolution > 0, &mut inputs);
        let mut ticks = 0;
        let mut state = State::default();
        for input in inputs {
            state.copy_from(&self.nodes[parent].state);
            let key = self.hold(&mut state, self.nodes[parent].key, input);
            // The bookkeeping takes about as long as two ticks.
            ticks += u64::from(state.tick - self.nodes[parent].state.tick) + 2;
            if !self.seen.insert(key.fine ^ u64::from(state.finished)) {
                continue;
            }
            if !has_ended(&state) {
                let crowd = self.crowds.entry(key.place).or_default();
                *crowd += 1;
                let apart = self.focus.map_or(0, |cell| cell.distance(key.cell));
                self.queue.push((Reverse(*crowd + apart * PULL), self.nodes.len()));
            }
            self.nodes.push(Node { state: state.clone(), key: key.fine, parent, input });
        }
        ticks
    }

    /// Holds `input` for a stride, through any dash, and on for as long as that may yet lead to another key.
    fn hold(&self, state: &mut State, from: u64, input: Input) -> Key {
        let start = state.tick;
        loop {
            let before = state.player;
            let end = state.tick + self.grain.stride;
            let is_mid_dash = |state: &State| state.player.mode.is_dashing() && state.player.timers.mode > 1;
            while !has_ended(state) && (state.tick < end || is_mid_dash(state)) {
                step(state, &self.game.stage, self.game.rules(), input, &mut ());
            }
            let key = Key::of(state, self.game, self.grain.resolution, 0);
            let player = &state.player;
            let is_moving = (player.x, player.y, player.timers) != (before.x, before.y, before.timers);
            let may_change = (key.changing_nearby || is_moving) && state.tick - start < LONGEST_WAIT;
            if key.fine != from || has_ended(state) || !may_change {
                return key;
            }
        }
    }
}

pub(super) fn has_ended(state: &State) -> bool {
    state.finished || state.player.mode == Mode::Dead
}
