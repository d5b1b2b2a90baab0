//! Gamepads. Each system reports a pad's numbered controls, and a [`Mapping`] turns those into the game's buttons and
//! stick. A pad that nothing knows has no mapping until the player sets one up.

mod mapping;
#[cfg(test)]
mod tests;

use std::cell::RefCell;

use blinkstep::controls::{Button, PadEvent};

use super::Storage;
pub use mapping::{Mapping, RawControl, RawState, Role};

/// The entry that holds the player's own mappings, a line each: `model,name,fields`.
const ENTRY: &str = "gamepads.txt";

/// What a system says of a pad. The first state after connecting is taken as the pad at rest.
#[derive(Clone, Debug)]
pub enum Report {
    Connected {
        pad: u32,
        name: String,
        /// The same for all pads that number their controls alike.
        model: String,
        /// If the system knows the pad.
        mapping: Option<Mapping>,
    },
    State {
        pad: u32,
        state: RawState,
    },
    Unplugged {
        pad: u32,
    },
}

#[derive(Clone, Debug)]
pub struct Pad {
    /// As in [`PadEvent`].
    pub id: u32,
    pub name: String,
    model: String,
    system_mapping: Option<Mapping>,
    own_mapping: Option<Mapping>,
    state: RawState,
    /// The axes that lean at rest, as a trigger's does. `None` until the first state.
    resting: Option<Vec<RawControl>>,
    /// What the game was last told.
    held: [bool; 16],
    stick: [f32; 2],
}

impl Pad {
    /// `None` if the pad does nothing until it is set up.
    pub fn mapping(&self) -> Option<&Mapping> {
        self.own_mapping.as_ref().or(self.system_mapping.as_ref())
    }

    /// Takes a new state, and gives the controls that it newly pushes.
    fn update(&mut self, state: RawState) -> Vec<RawControl> {
        let before = std::mem::replace(&mut self.state, state).pushed();
        let mut pushed = self.state.pushed();
        let is_axis = |control: &RawControl| matches!(control, RawControl::HalfAxis { .. });
        let resting = self.resting.get_or_insert_with(|| pushed.iter().copied().filter(is_axis).collect());
        pushed.retain(|control| !before.contains(control) && !resting.contains(control));
        pushed
    }

    /// Adds the events that bring the game up to date. A pad that is not `active` is told as if at rest.
    fn tell(&mut self, active: bool, events: &mut Vec<PadEvent>) {
        let mapping = self.mapping().filter(|_| active);
        let push = |role| mapping.and_then(|it| it.control(role)).map_or(0.0, |it| self.state.push(it));
        let [x, y] =
            [push(Role::StickRight) - push(Role::StickLeft), push(Role::StickDown) - push(Role::StickUp)];
        let mut held = [false; 16];
        for button in Button::all() {
            held[button as usize] = push(Role::Button(button)) > 0.55;
        }

        // Directions go first, so that they aim a dash that is pressed in the same report.
        if [x, y] != self.stick {
            events.push(PadEvent::Stick { pad: self.id, x, y });
        }
        for button in
            Button::all().rev().filter(|&button| held[button as usize] != self.held[button as usize])
        {
            events.push(PadEvent::Button { pad: self.id, button, down: held[button as usize] });
        }
        self.stick = [x, y];
        self.held = held;
    }
}

#[derive(Default)]
struct Pads {
    connected: Vec<Pad>,
    pushes: Vec<(u32, RawControl)>,
}

thread_local!(static PADS: RefCell<Pads> = RefCell::default());

/// Takes one frame's reports. While the window is not `focused`, every pad counts as let go.
pub fn receive(reports: Vec<Report>, focused: bool, storage: &Storage) -> Vec<PadEvent> {
    PADS.with_borrow_mut(|Pads { connected, pushes }| {
        let mut events = Vec::new();
        pushes.clear();
        for report in reports {
            match report {
                Report::Connected { pad, name, model, mapping } => {
                    let model = as_field(&model);
                    connected.retain(|known| known.id != pad);
                    connected.push(Pad {
                        id: pad,
                        name: as_field(&name),
                        own_mapping: stored_mapping(storage, &model),
                        model,
                        system_mapping: mapping,
                        state: RawState::default(),
                        resting: None,
                        held: [false; 16],
                        stick: [0.0; 2],
                    });
                }
                Report::State { pad: id, state } => {
                    let Some(pad) = connected.iter_mut().find(|pad| pad.id == id) else { continue };
                    pushes.extend(
                        pad.update(state).into_iter().filter(|_| focused).map(|control| (id, control)),
                    );
                    pad.tell(focused, &mut events);
                }
                Report::Unplugged { pad } => {
                    connected.retain(|known| known.id != pad);
                    events.push(PadEvent::Unplugged { pad });
                }
            }
        }
        // The focus or a mapping may have changed, with no report.
        for pad in connected {
            pad.tell(focused, &mut events);
        }
        events
    })
}

pub fn connected() -> Vec<Pad> {
    PADS.with_borrow(|pads| pads.connected.clone())
}

/// Each pad and control that was pushed since the last frame, whether or not it has a role. Only the first call in a
/// frame gets them.
pub fn take_pushes() -> Vec<(u32, RawControl)> {
    PADS.with_borrow_mut(|pads| std::mem::take(&mut pads.pushes))
}

/// Uses `mapping` for every pad of this one's model, and stores it. `None` goes back to the system's.
/// If it cannot be stored it still holds until the pad is unplugged, and the error is ready to show.
pub fn set_mapping(storage: &Storage, pad: &Pad, mapping: Option<Mapping>) -> Result<(), String> {
    PADS.with_borrow_mut(|pads| {
        for alike in pads.connected.iter_mut().filter(|other| other.model == pad.model) {
            alike.own_mapping.clone_from(&mapping);
        }
    });
    storage.exclusively(|| {
        let stored = storage.read(ENTRY)?.unwrap_or_default();
        let others = stored.lines().filter(|line| fields_for(&pad.model, line).is_none());
        let own = mapping.map(|mapping| format!("{},{},{mapping}", pad.model, pad.name));
        storage.write(ENTRY, &others.chain(own.as_deref()).flat_map(|line| [line, "\n"]).collect::<String>())
    })?
}

fn stored_mapping(storage: &Storage, model: &str) -> Option<Mapping> {
    storage.read(ENTRY).ok()??.lines().find_map(|line| fields_for(model, line)).map(Mapping::parse)
}

/// The fields of a line, if it is for `model`.
fn fields_for<'a>(model: &str, line: &'a str) -> Option<&'a str> {
    let (_name, fields) = line.strip_prefix(model)?.strip_prefix(',')?.split_once(',')?;
    Some(fields)
}

/// A device's text, made fit to show and to stand between commas.
fn as_field(text: &str) -> String {
    blinkstep::text::printable(text).replace(',', " ")
}
