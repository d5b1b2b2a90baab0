//! Cuts a real frame into several where one would lose something.
//!
//! A screen sees a frame's input all at once: one place for the pointer, one answer from its widgets. On a slow
//! machine two clicks, or a click and a move, can share a frame, so each gets one of its own that takes no time.
//!
//! It also lets a script play to the tick with real keys, however slow the machine: Scroll Lock stops and starts the
//! clock, and while it is stopped Insert runs one tick, Pause runs eight, and the Menu key crashes the game.

use blinkstep::sim::seconds;
use macroquad::input::{KeyCode, TouchPhase};

use super::{Event, Frame};

/// Past this many cuts, a backlog of input would make the next frame later still.
const MOST_CUTS: usize = 32;

pub struct Subframes {
    scripted: bool,
    stopped: bool,
}

impl Subframes {
    pub fn new(scripted: bool) -> Self {
        Self { scripted, stopped: false }
    }

    pub fn split(&mut self, mut frame: Frame) -> Vec<Frame> {
        let mut frames = Vec::new();
        let mut acted = false;
        for event in std::mem::take(&mut frame.events) {
            let ticks = self.ticks(&event);
            let acts = matches!(
                event,
                Event::Key { down: true, .. }
                    | Event::Button { .. }
                    | Event::Touch { phase: TouchPhase::Started | TouchPhase::Ended, .. }
            );
            let moves = matches!(event, Event::Pointer(_) | Event::Touch { .. } | Event::Char(_));
            let crowded = acted && (acts || moves) && (self.scripted || frames.len() < MOST_CUTS);
            if ticks.map_or(crowded, |ticks| ticks > 0) {
                let events = std::mem::take(&mut frame.events);
                frames.push(Frame { seconds: seconds(ticks.unwrap_or(0)), events, unseen: true, ..frame });
                acted = false;
            }
            if ticks.is_none() {
                frame.events.push(event);
                acted |= acts;
            }
        }
        frames.push(Frame { seconds: if self.stopped { 0.0 } else { frame.seconds }, ..frame });
        frames
    }

    /// How many ticks a script asks for, if the event is one of its keys.
    fn ticks(&mut self, event: &Event) -> Option<u32> {
        match *event {
            Event::Key { key: KeyCode::ScrollLock, down } if self.scripted => {
                self.stopped ^= down;
                Some(0)
            }
            Event::Key { key: KeyCode::Insert, down } if self.stopped => Some(u32::from(down)),
            Event::Key { key: KeyCode::Pause, down } if self.stopped => Some(u32::from(down) * 8),
            Event::Key { key: KeyCode::Menu, down: true } if self.stopped => {
                panic!("a script asked for a crash")
            }
            _ => None,
        }
    }
}
