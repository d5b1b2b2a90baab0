//! Spreads changes of input over ticks so that none is lost or overtaken.

use std::collections::VecDeque;

use super::Action;
use crate::sim::Input;

/// What the simulation is told, in the order in which presses that share a tick take effect.
const SIMULATED: [(Action, Input); 7] = [
    (Action::Left, Input::LEFT),
    (Action::Right, Input::RIGHT),
    (Action::Up, Input::UP),
    (Action::Down, Input::DOWN),
    (Action::Grab, Input::GRAB),
    (Action::Jump, Input::JUMP),
    (Action::Dash, Input::DASH),
];

/// A set of actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Actions(u16);

impl Actions {
    pub fn has(self, action: Action) -> bool {
        self.0 & 1 << action as u16 != 0
    }

    pub fn with(self, action: Action) -> Self {
        Self(self.0 | 1 << action as u16)
    }

    pub fn without(self, action: Action) -> Self {
        Self(self.0 & !(1 << action as u16))
    }

    pub fn input(self) -> Input {
        let held = SIMULATED.into_iter().filter(|(action, _)| self.has(*action));
        held.fold(Input::NONE, |all, (_, input)| all | input)
    }
}

/// The successive states of the controls that no tick has seen yet.
#[derive(Clone, Debug, Default)]
pub struct Queue {
    current: Actions,
    waiting: VecDeque<Actions>,
}

impl Queue {
    /// Far more than hands make during any stall. It bounds the queue on a screen that runs no ticks.
    const MOST: usize = 1024;

    pub fn push(&mut self, state: Actions) {
        if state.input() != self.waiting.back().unwrap_or(&self.current).input() {
            if self.waiting.len() == Self::MOST {
                self.waiting.pop_front();
            }
            self.waiting.push_back(state);
        }
    }

    /// Drops what is waiting, and returns what the last tick saw.
    pub fn clear(&mut self) -> Actions {
        self.waiting.clear();
        self.current
    }

    /// The state for the next tick. It takes in as many changes as mean the same together as one after another,
    /// so a chord such as Right, Up, Dash costs one tick, while a tap, or Jump then Dash, costs two.
    pub fn next(&mut self) -> Actions {
        let mut changed = 0;
        let mut last_press: Option<usize> = None;
        while let Some(&state) = self.waiting.front() {
            let change = state.0 ^ self.current.0;
            let press =
                SIMULATED.iter().position(|&(action, _)| state.has(action) && !self.current.has(action));
            let in_order =
                last_press.is_none_or(|last| !SIMULATED[last].0.is_trigger() && press > Some(last));
            if change & changed != 0 || !in_order {
                break;
            }
            changed |= change;
            last_press = press;
            self.current = state;
            self.waiting.pop_front();
        }
        self.current
    }
}
