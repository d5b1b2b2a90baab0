//! Keeps a press that was meant for something else from landing on a control that has just appeared.

use std::collections::HashMap;

use macroquad::math::Vec2;

use super::Pointer;
use super::frame::Id;

/// Seconds that a control waits before it takes a pointer that was already there.
const REACTION: f32 = 0.3;
/// Presses this close together, in seconds and in layout units, are one burst: a double click, or a tapping thumb.
const BURST_GAP: f32 = 0.6;
const BURST_REACH: f32 = 64.0;
/// Seconds after which a control takes even a burst that began before it appeared.
const LONGEST_WAIT: f32 = 1.5;
/// A mouse that has moved this far since a control appeared has been aimed at it.
const AIMED: f32 = 8.0;

struct Appearance {
    age: f32,
    pointer: Vec2,
    /// It was made in this frame.
    present: bool,
}

struct Burst {
    at: Vec2,
    /// Seconds since its first press, and since its last.
    age: f32,
    since_last: f32,
}

#[derive(Default)]
pub struct Guard {
    controls: HashMap<Id, Appearance>,
    burst: Option<Burst>,
}

impl Guard {
    pub fn begin_frame(&mut self, pointer: Pointer, seconds: f32) {
        self.controls.retain(|_, control| std::mem::take(&mut control.present));
        self.controls.values_mut().for_each(|control| control.age += seconds);
        if let Some(burst) = &mut self.burst {
            burst.age += seconds;
            burst.since_last += seconds;
        }
        if pointer.pressed {
            let reach = if pointer.touch { BURST_REACH } else { AIMED };
            let ongoing = self
                .burst
                .take()
                .filter(|it| it.since_last < BURST_GAP && it.at.distance(pointer.at) < reach);
            let age = ongoing.map_or(0.0, |burst| burst.age);
            self.burst = Some(Burst { at: pointer.at, age, since_last: 0.0 });
        }
    }

    /// Notes that a usable control is there in this frame, and gives whether a press now would be meant for it.
    pub fn admits(&mut self, id: Id, pointer: Pointer) -> bool {
        let control =
            self.controls.entry(id).or_insert(Appearance { age: 0.0, pointer: pointer.at, present: true });
        control.present = true;
        let was_aimed = !pointer.touch && control.pointer.distance(pointer.at) >= AIMED;
        let predates_it =
            self.burst.as_ref().is_some_and(|burst| burst.age > 0.0 && burst.age >= control.age);
        control.age >= LONGEST_WAIT || (!predates_it && (was_aimed || control.age >= REACTION))
    }
}
