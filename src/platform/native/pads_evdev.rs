//! Gamepads on Linux, read straight from the kernel so that building needs no libudev.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use blinkstep::controls::{Button, PadEvent};
use evdev::{AbsoluteAxisCode as Axis, Device, EventSummary, InputEvent, KeyCode};

/// In the order of [`Button::all`].
const KEYS: [KeyCode; 16] = [
    KeyCode::BTN_SOUTH,
    KeyCode::BTN_EAST,
    KeyCode::BTN_WEST,
    KeyCode::BTN_NORTH,
    KeyCode::BTN_TL,
    KeyCode::BTN_TR,
    KeyCode::BTN_TL2,
    KeyCode::BTN_TR2,
    KeyCode::BTN_SELECT,
    KeyCode::BTN_START,
    KeyCode::BTN_THUMBL,
    KeyCode::BTN_THUMBR,
    KeyCode::BTN_DPAD_UP,
    KeyCode::BTN_DPAD_DOWN,
    KeyCode::BTN_DPAD_LEFT,
    KeyCode::BTN_DPAD_RIGHT,
];

pub struct Gamepads(Receiver<PadEvent>);

impl Gamepads {
    pub fn start() -> Self {
        let (sender, receiver) = mpsc::channel();
        // Opening and closing a device can take longer than a frame.
        thread::spawn(move || find_pads(&sender));
        Self(receiver)
    }

    /// What happened since the last call, in order.
    pub fn poll(&mut self) -> Vec<PadEvent> {
        self.0.try_iter().collect()
    }
}

/// Starts a reader for each pad that is plugged in, now or later.
fn find_pads(sender: &Sender<PadEvent>) {
    // By inode too, since a device that is plugged in takes over the path of one that was pulled out.
    let mut opened: Vec<(PathBuf, u64)> = Vec::new();
    let mut pads = 0;
    loop {
        let entries = Path::new("/dev/input").read_dir().into_iter().flatten().flatten();
        let nodes = entries.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"event"));
        let present: Vec<_> =
            nodes.map(|node| (node.path(), std::os::unix::fs::DirEntryExt::ino(&node))).collect();
        opened.retain(|node| present.contains(node));
        for node in present {
            // A device that cannot be opened is tried again: permission is granted a moment after it appears.
            if !opened.contains(&node)
                && let Ok(device) = Device::open(&node.0)
            {
                opened.push(node);
                if device.supported_keys().is_some_and(|keys| keys.contains(KeyCode::BTN_SOUTH)) {
                    let sender = sender.clone();
                    pads += 1;
                    thread::spawn(move || read_pad(pads, device, &sender));
                }
            }
        }
        thread::sleep(Duration::from_secs(1));
    }
}

fn read_pad(pad: u32, mut device: Device, sender: &Sender<PadEvent>) {
    const SONY: u16 = 0x054c;
    const NINTENDO: u16 = 0x057e;
    let axes = device.get_absinfo().into_iter().flatten();
    let mut translator = Translator {
        pad,
        ranges: axes.map(|(axis, info)| (axis.0, (info.minimum() as f32, info.maximum() as f32))).collect(),
        lettered: ![SONY, NINTENDO].contains(&device.input_id().vendor()),
        ..Translator::default()
    };
    while let Ok(events) = device.fetch_events() {
        for event in events.flat_map(|event| translator.translate(event)) {
            _ = sender.send(event);
        }
    }
    _ = sender.send(PadEvent::Unplugged { pad });
}

#[derive(Default)]
struct Translator {
    pad: u32,
    /// The least and greatest value of each axis.
    ranges: HashMap<u16, (f32, f32)>,
    /// Xbox-style drivers report X and Y by letter, which the kernel's codes put at north and west.
    lettered: bool,
    stick: [f32; 2],
    stick_moved: bool,
}

impl Translator {
    fn translate(&mut self, event: InputEvent) -> Vec<PadEvent> {
        let pad = self.pad;
        let button = |button, down| PadEvent::Button { pad, button, down };
        match event.destructure() {
            EventSummary::Key(_, key, value) => {
                let key = match key {
                    KeyCode::BTN_NORTH if self.lettered => KeyCode::BTN_WEST,
                    KeyCode::BTN_WEST if self.lettered => KeyCode::BTN_NORTH,
                    key => key,
                };
                let known = Button::all().zip(KEYS).filter(|(_, known)| *known == key);
                known.map(|(pressed, _)| button(pressed, value != 0)).collect()
            }
            EventSummary::AbsoluteAxis(_, axis, value) => {
                let (least, most) = self.ranges.get(&axis.0).copied().unwrap_or((-1.0, 1.0));
                let value = (value as f32 - least) / (most - least) * 2.0 - 1.0;
                let hat = |back, forth| vec![button(back, value < -0.5), button(forth, value > 0.5)];
                // Pads that have these two use Z and RZ for their right stick.
                let has_pedals = self.ranges.contains_key(&Axis::ABS_GAS.0);
                match axis {
                    Axis::ABS_X | Axis::ABS_Y => {
                        self.stick[usize::from(axis == Axis::ABS_Y)] = value;
                        self.stick_moved = true;
                        vec![]
                    }
                    Axis::ABS_HAT0X => hat(Button::Left, Button::Right),
                    Axis::ABS_HAT0Y => hat(Button::Up, Button::Down),
                    Axis::ABS_Z | Axis::ABS_RZ if has_pedals || !self.lettered => vec![],
                    Axis::ABS_Z | Axis::ABS_BRAKE => vec![button(Button::LeftTrigger, value > 0.1)],
                    Axis::ABS_RZ | Axis::ABS_GAS => vec![button(Button::RightTrigger, value > 0.1)],
                    _ => vec![],
                }
            }
            // Both axes of one report move together, or a diagonal would pass through a straight direction.
            EventSummary::Synchronization(..) if std::mem::take(&mut self.stick_moved) => {
                vec![PadEvent::Stick { pad, x: self.stick[0], y: self.stick[1] }]
            }
            _ => vec![],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use evdev::EventType;

    #[test]
    fn an_xbox_report_becomes_buttons_by_place_and_one_stick_move() {
        let ranges = [Axis::ABS_X, Axis::ABS_Y, Axis::ABS_RZ].map(|axis| (axis.0, (0.0, 255.0))).into();
        let mut translator = Translator { ranges, lettered: true, ..Translator::default() };
        let axis = |axis: Axis, value| InputEvent::new(EventType::ABSOLUTE.0, axis.0, value);
        let end = InputEvent::new(EventType::SYNCHRONIZATION.0, 0, 0);
        let x_button = InputEvent::new(EventType::KEY.0, KeyCode::BTN_NORTH.0, 1);
        let report = [x_button, axis(Axis::ABS_X, 255), axis(Axis::ABS_Y, 0), axis(Axis::ABS_RZ, 200)];
        let events = report.into_iter().chain([axis(Axis::ABS_HAT0X, -1), end, end]);
        let button = |button, down| PadEvent::Button { pad: 0, button, down };
        assert_eq!(
            events.flat_map(|event| translator.translate(event)).collect::<Vec<_>>(),
            [
                button(Button::West, true),
                button(Button::RightTrigger, true),
                button(Button::Left, true),
                button(Button::Right, false),
                PadEvent::Stick { pad: 0, x: 1.0, y: -1.0 },
            ]
        );
    }
}
