//! The quickest route that can be found, however exact its inputs must be.
//!
//! A beam search goes forward in time, so the first state to reach the exit is the earliest of those that it kept.
//! Small random edits then take off the ticks that its stride stepped over.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::field::TILE;
use super::guide::Guide;
use super::key::Key;
use super::{Shared, moves};
use crate::random::Random;
use crate::sim::{Input, Mode, State, step};

/// The ticks for which each input is held, and how many states are kept for each such span of time.
const BEAMS: [(u32, usize); 3] = [(8, 80), (6, 200), (4, 350)];
/// Simulated ticks to spend on editing the best route.
const EDITING: u64 = 8_000_000;
/// Each of a beam's steps keeps about this many bytes.
const BYTES_A_STEP: usize = 256;

/// Improves on `route`, and publishes each gain.
pub(super) async fn improve(shared: &Shared, guide: &Guide<'_>, mut route: Vec<Input>) {
    for (stride, width) in BEAMS {
        if let Some(quicker) = beam(shared, guide, stride, width, route.len() as u32).await {
            route = quicker;
            shared.route.replace(Some(route.clone()));
        }
    }
    trim(shared, guide, route).await;
}

/// One held input, and the index of the step before it.
struct Step {
    parent: Option<u32>,
    input: Input,
    ticks: u32,
}

struct Candidate {
    state: State,
    key: Key,
    step: Option<Step>,
}

/// A route of fewer than `limit` ticks.
async fn beam(
    shared: &Shared,
    guide: &Guide<'_>,
    stride: u32,
    width: usize,
    limit: u32,
) -> Option<Vec<Input>> {
    let game = &shared.game;
    let key = |state: &State| Key::of(state, game, 1, guide.gems_taken(state));
    let start = Candidate { state: game.state.clone(), key: key(&game.state), step: None };
    let mut layers = BTreeMap::from([(0, vec![start])]);
    let mut steps: Vec<Step> = Vec::new();
    let mut seen = HashSet::new();
    let mut visits = HashMap::<u32, u32>::new();
    let mut inputs = Vec::new();
    while let Some((_, layer)) = layers.pop_first() {
        if steps.len() * BYTES_A_STEP > shared.options.memory {
            return None;
        }
        for Candidate { state: from, step: last, .. } in best_of(layer, width, guide, &mut seen, &mut visits)
        {
            let parent = last.map(|last| {
                steps.push(last);
                steps.len() as u32 - 1
            });
            moves::list(&from, game, false, &mut inputs);
            for &input in &inputs {
                let mut state = from.clone();
                let is_going = |state: &State| !state.finished && state.player.mode != Mode::Dead;
                while is_going(&state)
                    && (state.tick < from.tick + stride || state.player.mode == Mode::Windup)
                {
                    step(&mut state, &game.stage, game.rules(), input, &mut ());
                }
                let held = Step { parent, input, ticks: state.tick - from.tick };
                shared.meter.spend(held.ticks.into()).await;
                let elapsed = state.tick - game.state.tick;
                if elapsed < limit && state.finished && guide.has_everything(&state) {
                    return Some(route_to(&held, &steps));
                } else if elapsed < limit && is_going(&state) {
                    let key = key(&state);
                    if !seen.contains(&key.fine) {
                        layers.entry(elapsed / stride).or_default().push(Candidate {
                            state,
                            key,
                            step: Some(held),
                        });
                    }
                }
            }
        }
    }
    None
}

/// The new states that are nearest the exit. One loses its place as others crowd its tile, now or earlier, so that the
/// beam neither dies as one nor stays in a dead end.
fn best_of(
    mut layer: Vec<Candidate>,
    width: usize,
    guide: &Guide,
    seen: &mut HashSet<u64>,
    visits: &mut HashMap<u32, u32>,
) -> Vec<Candidate> {
    let speed = |it: &Candidate| (it.state.player.vx + it.state.player.drift).abs();
    layer.sort_by_key(|it| (it.state.tick, std::cmp::Reverse(speed(it))));
    let mut in_layer = HashSet::new();
    layer.retain(|it| !seen.contains(&it.key.fine) && in_layer.insert(it.key.fine));
    let mut alike = HashMap::<u32, u32>::new();
    let score = |it: Candidate| {
        let same_kind = alike.entry(it.key.kind).or_default();
        *same_kind += 1;
        let earlier = visits.get(&it.key.place).copied().unwrap_or(0);
        (guide.effort_left(&it.state, 0) + 3 * TILE * *same_kind + earlier * TILE / 12, it)
    };
    let mut scored: Vec<(u32, Candidate)> = layer.into_iter().map(score).collect();
    scored.sort_by_key(|(score, _)| *score);
    scored.truncate(width);
    for (_, it) in &scored {
        seen.insert(it.key.fine);
        *visits.entry(it.key.place).or_default() += 1;
    }
    scored.into_iter().map(|(_, it)| it).collect()
}

fn route_to(last: &Step, steps: &[Step]) -> Vec<Input> {
    let holds = std::iter::successors(Some(last), |step| Some(&steps[step.parent? as usize]));
    let mut inputs: Vec<Input> =
        holds.flat_map(|step| std::iter::repeat_n(step.input, step.ticks as usize)).collect();
    inputs.reverse();
    inputs
}

/// Keeps each edit after which the route is no slower.
async fn trim(shared: &Shared, guide: &Guide<'_>, mut route: Vec<Input>) {
    let game = &shared.game;
    let mut random = Random::new(route.len() as u64);
    let end = shared.meter.simulated() + EDITING.min(route.len().pow(2) as u64 * 8);
    while shared.meter.simulated() < end {
        // The edits go from the start to the end, so that what lies before each is played only once.
        let mut before = game.state.clone();
        let mut tick = 0;
        while tick < route.len() && shared.meter.simulated() < end {
            let rest = edited(&route[tick..], &mut random);
            let mut state = before.clone();
            for &input in rest.iter().chain(rest.last().into_iter().cycle()).take(route.len() - tick) {
                step(&mut state, &game.stage, game.rules(), input, &mut ());
                if state.finished || state.player.mode == Mode::Dead {
                    break;
                }
            }
            let ticks = (state.tick - before.tick) as usize;
            shared.meter.spend(ticks as u64 + 1).await;
            if state.finished && guide.has_everything(&state) {
                route.truncate(tick);
                route.extend(rest.iter().chain(rest.last().into_iter().cycle()).take(ticks));
                shared.route.replace(Some(route.clone()));
            }
            if random.below(2) == 0 {
                step(&mut before, &game.stage, game.rules(), route[tick], &mut ());
                tick += 1;
            }
        }
    }
}

/// With its first few ticks left out, or held as the ticks after them are.
fn edited(inputs: &[Input], random: &mut Random) -> Vec<Input> {
    let count = (1 + random.below(3)).min(inputs.len() - 1);
    let mut edited = inputs.to_vec();
    if random.below(3) == 0 {
        edited[..count].fill(inputs[count]);
    } else {
        edited.drain(..count);
    }
    edited
}
