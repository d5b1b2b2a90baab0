//! From devices and wall-clock time to one [`Input`] a tick.

mod bindings;
mod clock;
mod pad;
mod queue;
mod stick;
#[cfg(test)]
mod tests;

pub use bindings::{Action, Bindings, Control, Rebinding};
pub use clock::{Clock, elapsed};
pub use pad::{Button, PadEvent};

use std::collections::BTreeMap;

use crate::sim::{Input, TICK_RATE};
use queue::{Actions, Queue};
use stick::Stick;

/// As a share of a stick's reach.
pub const USUAL_DEAD_ZONE: f32 = 0.2;
/// For how many ticks after a press of Dash the sticks aim. It covers a buffered press and the wind-up.
const AIMING_TICKS: u32 = TICK_RATE / 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum StickId {
    Pad(u32),
    Touch,
}

/// The kind of thing in the player's hands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Pad,
    Touch,
}

/// One thing that can be down. Pads are told apart so that one pad's release leaves another's hold alone.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Source {
    Key(String),
    Button(u32, Button),
    Stick(StickId, Action),
    Touch(Action),
}

#[derive(Clone, Debug)]
struct Hold {
    source: Source,
    action: Option<Action>,
}

/// Takes device events in the order in which they happened, and hands them out tick by tick.
#[derive(Clone, Debug)]
pub struct Controls {
    pub bindings: Bindings,
    pub dead_zone: f32,
    sticks: BTreeMap<StickId, Stick>,
    aiming_ticks_left: u32,
    /// Oldest first.
    holds: Vec<Hold>,
    queue: Queue,
    pressed_actions: Actions,
    pressed_controls: Vec<Control>,
    device: Device,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            bindings: Bindings::default(),
            dead_zone: USUAL_DEAD_ZONE,
            sticks: BTreeMap::new(),
            aiming_ticks_left: 0,
            holds: Vec::new(),
            queue: Queue::default(),
            pressed_actions: Actions::default(),
            pressed_controls: Vec::new(),
            device: Device::default(),
        }
    }
}

impl Controls {
    /// Forgets the previous frame's presses. What is queued for ticks stays.
    pub fn begin_frame(&mut self) {
        self.pressed_actions = Actions::default();
        self.pressed_controls.clear();
    }

    /// A key went down or up. Auto-repeat is harmless: a key that is down cannot go down again.
    pub fn key(&mut self, name: &str, down: bool) {
        self.set(Source::Key(name.into()), down);
    }

    /// An on-screen control went down or up.
    pub fn touch(&mut self, action: Action, down: bool) {
        self.set(Source::Touch(action), down);
    }

    /// The on-screen stick is here, each axis from -1 to 1.
    pub fn touch_stick(&mut self, x: f32, y: f32) {
        self.move_stick(StickId::Touch, x, y);
    }

    /// A finger came down, on a control or not.
    pub fn touched(&mut self) {
        self.device = Device::Touch;
    }

    pub fn pad(&mut self, event: PadEvent) {
        match event {
            PadEvent::Button { pad, button, down } => self.set(Source::Button(pad, button), down),
            PadEvent::Stick { pad, x, y } => self.move_stick(StickId::Pad(pad), x, y),
            PadEvent::Unplugged { pad } => {
                self.move_stick(StickId::Pad(pad), 0.0, 0.0);
                self.release(|source| matches!(source, Source::Button(id, _) if *id == pad));
            }
        }
    }

    fn move_stick(&mut self, id: StickId, x: f32, y: f32) {
        let stick = self.sticks.entry(id).or_default();
        (stick.x, stick.y) = (x, y);
        let pushed = stick.update(self.dead_zone, self.aiming_ticks_left > 0);
        // Releases go first, so that a stick flicked across never holds both ways.
        for down in [false, true] {
            for action in
                Action::DIRECTIONS.into_iter().filter(|&action| pushed.contains(&Some(action)) == down)
            {
                self.set(Source::Stick(id, action), down);
            }
        }
    }

    fn aim_for(&mut self, ticks: u32) {
        let was_aiming = std::mem::replace(&mut self.aiming_ticks_left, ticks) > 0;
        if was_aiming != (ticks > 0) {
            for (id, stick) in self.sticks.clone() {
                self.move_stick(id, stick.x, stick.y);
            }
        }
    }

    /// For when the window loses focus, since the releases will go elsewhere.
    pub fn release_all(&mut self) {
        self.sticks.clear();
        self.release(|_| true);
    }

    /// The input for the next tick.
    pub fn next_input(&mut self) -> Input {
        let input = self.queue.next().input();
        self.aim_for(self.aiming_ticks_left.saturating_sub(1));
        input
    }

    /// Drops what was pressed while no ticks ran, so that the key that closes a menu does not also jump.
    /// Held directions carry on, and so does a button that the last tick already saw.
    pub fn settle(&mut self) {
        self.aim_for(0);
        let seen = self.queue.clear();
        for hold in &mut self.holds {
            hold.action.take_if(|action| action.is_trigger() && !seen.has(*action));
        }
        self.queue.push(self.held_actions());
    }

    /// Whether `action` went down during this frame, however briefly. For menus; ticks use the queue.
    pub fn pressed(&self, action: Action) -> bool {
        self.pressed_actions.has(action)
    }

    pub fn held(&self, action: Action) -> bool {
        self.held_actions().has(action)
    }

    /// The keys and buttons that went down during this frame, bound or not.
    pub fn pressed_controls(&self) -> &[Control] {
        &self.pressed_controls
    }

    /// The device that was pressed last.
    pub fn device(&self) -> Device {
        self.device
    }

    /// What to show in a prompt for `action`, on the device that was pressed last.
    pub fn prompt(&self, action: Action) -> Option<&str> {
        let mut controls = self.bindings.of_kind(action, self.device == Device::Pad);
        controls.next().map(|control| self.bindings.label(control))
    }

    fn set(&mut self, source: Source, down: bool) {
        if !down {
            self.release(|held| *held == source);
        } else if self.holds.iter().all(|hold| hold.source != source) {
            self.press(source);
        }
    }

    fn press(&mut self, source: Source) {
        let (device, control, fixed) = match &source {
            Source::Key(name) => (Device::Keyboard, Some(Control::Key(name.clone())), None),
            Source::Button(_, button) => (Device::Pad, Some(Control::Button(*button)), None),
            Source::Stick(StickId::Pad(_), action) => (Device::Pad, None, Some(*action)),
            Source::Stick(StickId::Touch, action) | Source::Touch(action) => {
                (Device::Touch, None, Some(*action))
            }
        };
        let action = fixed.or_else(|| self.bindings.action(control.as_ref()?));
        if action == Some(Action::Dash) {
            self.aim_for(AIMING_TICKS);
        }
        self.device = device;
        self.pressed_controls.extend(control);
        if let Some(action) = action {
            self.pressed_actions = self.pressed_actions.with(action);
            if action.is_trigger() {
                // A second key for the same action is a second press, which needs a tick without it first.
                self.queue.push(self.held_actions().without(action));
            }
        }
        self.holds.push(Hold { source, action });
        self.queue.push(self.held_actions());
    }

    fn release(&mut self, which: impl Fn(&Source) -> bool) {
        self.holds.retain(|hold| !which(&hold.source));
        self.queue.push(self.held_actions());
    }

    /// Of two opposite directions, the newer wins.
    fn held_actions(&self) -> Actions {
        self.holds.iter().filter_map(|hold| hold.action).fold(Actions::default(), |held, action| {
            action.opposite().map_or(held, |opposite| held.without(opposite)).with(action)
        })
    }
}
