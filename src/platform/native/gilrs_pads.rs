//! Gamepads on Windows and macOS. The library knows SDL's database, and reads `SDL_GAMECONTROLLERCONFIG`.

use std::collections::HashMap;

use gilrs::ev::Code;
use gilrs::{Axis, Button, EventType, Gamepad, Gilrs, MappingSource};

use crate::platform::pads::{Mapping, RawState, Report};

/// In the order of [`Mapping::standard`].
#[rustfmt::skip]
const BUTTONS: [Button; 16] = {
    use Button::*;
    [
        South, East, West, North, LeftTrigger, RightTrigger, LeftTrigger2, RightTrigger2, Select, Start, LeftThumb,
        RightThumb, DPadUp, DPadDown, DPadLeft, DPadRight,
    ]
};

pub struct Gamepads {
    library: Option<Gilrs>,
    states: HashMap<u32, RawState>,
}

impl Gamepads {
    pub fn start() -> Self {
        Self { library: Gilrs::new().ok(), states: HashMap::new() }
    }

    /// What happened since the last call, in order. The library queues events, so no tap is missed.
    pub fn poll(&mut self) -> Vec<Report> {
        let mut reports = Vec::new();
        let Some(library) = &mut self.library else { return reports };
        let events: Vec<_> = std::iter::from_fn(|| library.next_event()).collect();
        // Pads that were there from the start have no event of their own.
        for (id, gamepad) in library.gamepads() {
            let pad = usize::from(id) as u32;
            self.states.entry(pad).or_insert_with(|| {
                reports.extend([connected(pad, &gamepad), Report::State { pad, state: RawState::default() }]);
                RawState::default()
            });
        }
        for event in events {
            let pad = usize::from(event.id) as u32;
            let Some(state) = self.states.get_mut(&pad) else { continue };
            match event.event {
                EventType::ButtonPressed(button, code) => _ = state.buttons.insert(index(button, code), true),
                EventType::ButtonReleased(button, code) => {
                    _ = state.buttons.insert(index(button, code), false)
                }
                EventType::AxisChanged(Axis::LeftStickX, value, _) => _ = state.axes.insert(0, value),
                EventType::AxisChanged(Axis::LeftStickY, value, _) => _ = state.axes.insert(1, -value),
                EventType::AxisChanged(_, value, code) => _ = state.axes.insert(other_index(code), value),
                EventType::Disconnected => {
                    self.states.remove(&pad);
                    reports.push(Report::Unplugged { pad });
                    continue;
                }
                _ => continue,
            }
            reports.push(Report::State { pad, state: state.clone() });
        }
        reports
    }
}

fn connected(pad: u32, gamepad: &Gamepad) -> Report {
    let model = gamepad.uuid().map(|byte| format!("{byte:02x}")).concat();
    let mapping = (gamepad.mapping_source() != MappingSource::None).then(Mapping::standard);
    Report::Connected { pad, name: gamepad.name().into(), model, mapping }
}

fn index(button: Button, code: Code) -> u32 {
    BUTTONS.iter().position(|&known| known == button).map_or(other_index(code), |index| index as u32)
}

/// Keeps the controls that have no standard place clear of those that do.
fn other_index(code: Code) -> u32 {
    code.into_u32().saturating_add(BUTTONS.len() as u32)
}
