//! Gamepads on Windows and macOS.

use blinkstep::controls::{Button, PadEvent};
use gilrs::{Axis, EventType, Gilrs};

/// In the order of [`Button::all`].
const BUTTONS: [gilrs::Button; 16] = {
    use gilrs::Button::*;
    [
        South,
        East,
        West,
        North,
        LeftTrigger,
        RightTrigger,
        LeftTrigger2,
        RightTrigger2,
        Select,
        Start,
        LeftThumb,
        RightThumb,
        DPadUp,
        DPadDown,
        DPadLeft,
        DPadRight,
    ]
};

pub struct Gamepads(Option<Gilrs>);

impl Gamepads {
    pub fn start() -> Self {
        Self(Gilrs::new().ok())
    }

    /// What happened since the last call, in order.
    pub fn poll(&mut self) -> Vec<PadEvent> {
        let mut events = Vec::new();
        let Some(gilrs) = &mut self.0 else { return events };
        while let Some(gilrs::Event { id, event, .. }) = gilrs.next_event() {
            let pad = usize::from(id) as u32;
            let button = |theirs, down| {
                let (button, _) = Button::all().zip(BUTTONS).find(|(_, known)| *known == theirs)?;
                Some(PadEvent::Button { pad, button, down })
            };
            events.extend(match event {
                EventType::ButtonPressed(theirs, _) => button(theirs, true),
                EventType::ButtonReleased(theirs, _) => button(theirs, false),
                EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
                    let axis = |axis| gilrs.gamepad(id).value(axis);
                    Some(PadEvent::Stick { pad, x: axis(Axis::LeftStickX), y: -axis(Axis::LeftStickY) })
                }
                EventType::Disconnected => Some(PadEvent::Unplugged { pad }),
                _ => None,
            });
        }
        events
    }
}
