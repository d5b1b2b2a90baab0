//! What the lab is working on. Its panels read this, and only its actions change it.

use blinkstep::lab::{TestCourse, position};
use blinkstep::sim::Input;

use super::playhead::{Mode, Playhead};
use super::tunings::Tunings;
use super::view::ViewSettings;

/// A level in the lab, and the states that were saved on it.
pub struct Workspace {
    pub playhead: Playhead,
    pub states: [Option<Playhead>; 3],
}

impl From<Playhead> for Workspace {
    fn from(playhead: Playhead) -> Self {
        Self { playhead, states: Default::default() }
    }
}

/// What is held for the ticks that are stepped while paused.
#[derive(Clone, Copy, Default)]
pub struct Holding {
    pub by_devices: Input,
    pub by_clicks: Input,
}

pub struct Model {
    pub current: Workspace,
    /// The room that the lab was opened on, while the test course is being visited.
    pub parked: Option<Workspace>,
    pub tunings: Tunings,
    pub view: ViewSettings,
    pub holding: Holding,
    pub rewinding: bool,
    /// The tick that the pointer rests on, in the graphs or the log.
    pub pointed: Option<u32>,
    /// The keys and the pad steer the side panel, not the player.
    pub panel_has_keys: bool,
}

impl Model {
    pub fn new(playhead: Playhead, tunings: Tunings, view: ViewSettings) -> Self {
        Self {
            current: playhead.into(),
            parked: None,
            tunings,
            view,
            holding: Holding::default(),
            rewinding: false,
            pointed: None,
            panel_has_keys: false,
        }
    }

    pub fn playhead(&self) -> &Playhead {
        &self.current.playhead
    }

    /// The level that the lab was opened on, whether or not the test course is being visited.
    pub fn room_mut(&mut self) -> &mut Workspace {
        self.parked.as_mut().unwrap_or(&mut self.current)
    }

    /// On the test course, the station that the player is at.
    pub fn station(&self) -> Option<(&'static TestCourse, usize)> {
        let x = position(&self.playhead().game().state.player).x;
        self.playhead().course.map(|course| (course, course.station_at(x)))
    }

    /// What the next tick would be played with.
    pub fn held(&self) -> Input {
        match self.playhead().mode {
            Mode::Live | Mode::Rewound if self.playhead().paused => {
                self.holding.by_devices | self.holding.by_clicks
            }
            _ => self.playhead().game().state.player.held,
        }
    }
}
