//! Improves a route by small edits, keeping each one that still finishes and scores better.

use std::cmp::Reverse;

use super::Shared;
use super::slack::Window;
use super::trial::Run;
use crate::random::Random;
use crate::sim::Input;

/// A window of this many ticks, a fifth of a second, is no challenge to anyone.
const WIDE_ENOUGH: usize = 25;
/// An input held for fewer ticks than this is hard for a person to do.
const TOO_BRIEF: usize = 6;
/// After this many edits for each change of input with no gain, a route is as good as it gets.
const TRIES: usize = 25;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    Short,
    Forgiving,
}

/// Lower is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Score {
    pub tightest: Reverse<usize>,
    /// In ticks: the route's length, and what its inputs are worth in that.
    cost: usize,
}

/// A route that has been played to the exit.
pub(super) struct Route<'a> {
    shared: &'a Shared,
    aim: Aim,
    pub inputs: Vec<Input>,
    pub score: Score,
    /// The tightest first.
    windows: Vec<Window>,
    random: Random,
    failures: usize,
}

impl<'a> Route<'a> {
    pub async fn new(shared: &'a Shared, inputs: Vec<Input>, aim: Aim) -> Option<Self> {
        let score = Score { tightest: Reverse(0), cost: usize::MAX };
        let random = Random::new(inputs.len() as u64);
        let mut route =
            Self { shared, aim, inputs: Vec::new(), score, windows: Vec::new(), random, failures: 0 };
        route.offer(inputs, 0).await.then_some(route)
    }

    /// Takes `inputs` in place of the route if they are better. They differ from it near the tick `site`.
    async fn offer(&mut self, inputs: Vec<Input>, site: usize) -> bool {
        let game = &self.shared.game;
        let meter = &self.shared.meter;
        let Some(mut run) = Run::play(game, inputs, meter).await else { return false };
        if self.shared.options.gems && run.gems < game.stage.gems {
            return false;
        }
        run.inputs.resize(run.length, run.input(usize::MAX));
        let mut changes = run.changes.clone();
        let toggles: u32 =
            changes.iter().map(|&tick| (run.input(tick) ^ run.input(tick - 1)).bits().count_ones()).sum();
        let brief_holds = changes.windows(2).filter(|pair| pair[1] - pair[0] < TOO_BRIEF).count();
        let input_cost = (toggles as usize + 2 * brief_holds) * if self.aim == Aim::Short { 2 } else { 15 };
        let mut score = Score { tightest: Reverse(WIDE_ENOUGH), cost: run.length + input_cost };

        // The windows most likely to have suffered come first, so that a bad edit is soon dropped.
        let was_tightest = self.windows.first().map_or(site, |window| window.tick);
        changes.sort_by_key(|tick| tick.abs_diff(site).min(tick.abs_diff(was_tightest)));
        let mut windows = Vec::new();
        for tick in changes {
            let enough = if self.aim == Aim::Short { 0 } else { WIDE_ENOUGH };
            if score >= self.score {
                return false;
            }
            let window = run.window(game, tick, enough, meter).await;
            if self.aim == Aim::Forgiving {
                score.tightest = score.tightest.max(Reverse(window.ticks()));
                score.cost += 30 * WIDE_ENOUGH.pow(3) / window.ticks().pow(3);
            }
            windows.push(window);
        }
        if score >= self.score {
            return false;
        }
        windows.sort_by_key(Window::ticks);
        self.inputs = run.inputs;
        self.score = score;
        self.windows = windows;
        true
    }

    /// The first of its narrowest windows, for a forgiving route whose input ever changes.
    pub async fn tightest(&self) -> Option<Window> {
        let known = self.windows.iter().copied().min_by_key(|window| (window.ticks(), window.tick))?;
        if known.ticks() < WIDE_ENOUGH {
            return Some(known);
        }
        // Scoring explored none of them to its full width.
        let Shared { game, meter, .. } = self.shared;
        let mut run = Run::play(game, self.inputs.clone(), meter).await?;
        let mut tightest: Option<Window> = None;
        for tick in run.changes.clone() {
            let to_beat = tightest.map_or(usize::MAX, |window| window.ticks());
            let window = run.window(game, tick, to_beat, meter).await;
            if window.ticks() < to_beat {
                tightest = Some(window);
            }
        }
        tightest
    }

    /// Goes on until about `ticks` have been simulated, or edits stop helping.
    pub async fn polish(&mut self, ticks: u64) {
        let end = self.shared.meter.simulated() + ticks;
        while self.shared.meter.simulated() < end && self.failures < TRIES * self.windows.len() {
            // Copying and comparing a long route is work even when the edit changes nothing.
            self.shared.meter.count_work(self.inputs.len() as u64 / 64).await;
            let window = self.pick();
            let mut inputs = self.inputs.clone();
            self.edit(&mut inputs, window);
            // Opposite directions cancel, and read better left out.
            inputs.iter_mut().for_each(|input| *input = input.cancelled());
            let gained = inputs != self.inputs && self.offer(inputs, window.tick).await;
            self.failures = if gained { 0 } else { self.failures + 1 };
        }
    }

    /// Any change, or one near a tight window.
    fn pick(&mut self) -> Window {
        let count = self.windows.len();
        if self.aim == Aim::Short || self.random.below(3) == 0 {
            return self.windows[self.random.below(count)];
        }
        let tight = self.windows[self.random.below(count.min(2))].tick;
        let mut near = self.windows.clone();
        near.sort_by_key(|window| window.tick.abs_diff(tight));
        near[self.random.below(count.min(6))]
    }

    fn edit(&mut self, inputs: &mut Vec<Input>, window: Window) {
        let Window { tick, from, to, early, late, .. } = window;
        let changed = from ^ to;
        let buttons: Vec<Input> =
            Input::LETTERS.into_iter().map(|it| it.0).filter(|&it| changed.has(it)).collect();
        let button = buttons[self.random.below(buttons.len())];
        let amount = [1, 1, 2, 2, 3, 4, 6, 9, 14][self.random.below(9)];
        let forward = self.random.below(2) == 0;
        // How long the inputs of a mask stay as they are on one side of the change.
        let lasts = |mask: Input| match forward {
            true => inputs[tick..].iter().take_while(|input| !(**input ^ to).has(mask)).count(),
            false => inputs[..tick].iter().rev().take_while(|input| !(**input ^ from).has(mask)).count(),
        };
        let (mask, forward, ticks) = match self.random.below(if self.aim == Aim::Short { 5 } else { 9 }) {
            // Takes out a whole press, or the gap between two.
            0 => (button, forward, lasts(button)),
            1 => (changed, forward, lasts(changed)),
            // Joins this change to its neighbour.
            2 => (changed, forward, lasts(Input::from_bits(u8::MAX))),
            // Cuts time out or puts some in, and so moves everything after.
            3 => {
                inputs.drain(tick.saturating_sub(amount)..tick);
                return;
            }
            4 => {
                let held = lasts(Input::from_bits(u8::MAX)).min(inputs.len() - tick);
                inputs.drain(tick..tick + held);
                return;
            }
            5 => {
                inputs.splice(tick..tick, std::iter::repeat_n(from, amount));
                return;
            }
            6 => (changed, late > early, late.abs_diff(early).div_ceil(2).min(2 * amount)),
            7 => (button, forward, amount.min(lasts(button))),
            _ => (changed, forward, amount.min(lasts(changed))),
        };
        let span =
            if forward { tick..inputs.len().min(tick + ticks) } else { tick.saturating_sub(ticks)..tick };
        inputs[span].iter_mut().for_each(|input| *input = *input ^ mask);
    }
}
