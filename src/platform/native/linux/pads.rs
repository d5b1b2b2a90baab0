//! Gamepads on Linux, read straight from the kernel so that building needs no libudev.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use evdev::{AbsoluteAxisCode as Axis, Device, EventSummary, InputEvent};

use super::layout::{Layout, guid};
use crate::platform::pads::{RawState, Report};

pub struct Gamepads(Receiver<Report>);

impl Gamepads {
    pub fn start() -> Self {
        let (sender, receiver) = mpsc::channel();
        // Opening and closing a device can take longer than a frame.
        thread::spawn(move || find_pads(&sender));
        Self(receiver)
    }

    /// What happened since the last call, in order.
    pub fn poll(&mut self) -> Vec<Report> {
        self.0.try_iter().collect()
    }
}

/// Starts a reader for each pad that is plugged in, now or later.
fn find_pads(sender: &Sender<Report>) {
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
                if let Some(layout) = layout_of(&device) {
                    let sender = sender.clone();
                    pads += 1;
                    thread::spawn(move || read_pad(pads, device, layout, &sender));
                }
            }
        }
        thread::sleep(Duration::from_secs(1));
    }
}

fn layout_of(device: &Device) -> Option<Layout> {
    let keys = device.supported_keys()?.iter().map(|key| key.0);
    let axes = device.supported_absolute_axes().into_iter().flatten().map(|axis| axis.0);
    Layout::new(keys.collect(), axes.collect())
}

/// Texts in SDL's format, the weakest first: the database that a release has beside the program, then SDL's own two
/// variables, which Steam sets too.
fn databases() -> Vec<String> {
    let beside = std::env::current_exe().ok().map(|program| program.with_file_name("gamecontrollerdb.txt"));
    let named = std::env::var_os("SDL_GAMECONTROLLERCONFIG_FILE").map(PathBuf::from);
    let files = [beside, named].into_iter().flatten().filter_map(|path| blinkstep::text::read(&path).ok());
    files.chain(std::env::var("SDL_GAMECONTROLLERCONFIG")).collect()
}

fn read_pad(pad: u32, mut device: Device, layout: Layout, sender: &Sender<Report>) {
    let id = device.input_id();
    let name = device.name().unwrap_or("Gamepad").into();
    _ = sender.send(Report::Connected {
        pad,
        name,
        model: guid(&id),
        mapping: layout.mapping(&id, &databases()),
    });

    let mut reader = Reader { layout, ranges: HashMap::new(), state: RawState::default() };
    for (axis, info) in device.get_absinfo().into_iter().flatten() {
        reader.ranges.insert(axis.0, (info.minimum(), info.maximum()));
        reader.move_axis(axis, info.value());
    }
    _ = sender.send(Report::State { pad, state: reader.state.clone() });
    while let Ok(events) = device.fetch_events() {
        for state in events.filter_map(|event| reader.read(event)) {
            _ = sender.send(Report::State { pad, state });
        }
    }
    _ = sender.send(Report::Unplugged { pad });
}

struct Reader {
    layout: Layout,
    /// The least and greatest value of each axis.
    ranges: HashMap<u16, (i32, i32)>,
    state: RawState,
}

impl Reader {
    /// Gives the state only at the end of a report, or a diagonal would pass through a straight direction.
    fn read(&mut self, event: InputEvent) -> Option<RawState> {
        match event.destructure() {
            EventSummary::Key(_, key, value) => {
                _ = self.state.buttons.insert(self.layout.button(key)?, value != 0)
            }
            EventSummary::AbsoluteAxis(_, axis, value) => self.move_axis(axis, value),
            EventSummary::Synchronization(..) => return Some(self.state.clone()),
            _ => {}
        }
        None
    }

    fn move_axis(&mut self, axis: Axis, value: i32) {
        let Some(&(least, most)) = self.ranges.get(&axis.0).filter(|(least, most)| least < most) else {
            return;
        };
        let value = (value as f32 - least as f32) / (most as f32 - least as f32) * 2.0 - 1.0;
        if let Some(index) = self.layout.axis(axis) {
            self.state.axes.insert(index, value);
        } else if let Some(index) = self.layout.hat(axis) {
            let is_horizontal = axis.0.is_multiple_of(2);
            let (back, forth) = if is_horizontal { (8, 2) } else { (1, 4) };
            let bits = self.state.hats.entry(index).or_default();
            *bits &= !(back | forth);
            if value.abs() > 0.5 {
                *bits |= if value < 0.0 { back } else { forth };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use evdev::{EventType, KeyCode};

    #[test]
    fn a_report_becomes_one_state_numbered_as_sdl_does() {
        let keys = [KeyCode::KEY_BACK, KeyCode::BTN_TRIGGER, KeyCode::BTN_TOP].map(|key| key.0);
        let axes =
            [Axis::ABS_X, Axis::ABS_RZ, Axis::ABS_HAT0X, Axis::ABS_HAT0Y, Axis::ABS_MISC].map(|axis| axis.0);
        let layout = Layout::new(keys.into(), axes.into()).unwrap();
        let ranges = axes.map(|axis| (axis, (0, 200))).into();
        let mut reader = Reader { layout, ranges, state: RawState::default() };
        let axis = |axis: Axis, value| InputEvent::new(EventType::ABSOLUTE.0, axis.0, value);
        let key = |key: KeyCode| InputEvent::new(EventType::KEY.0, key.0, 1);
        let report = [
            key(KeyCode::BTN_TOP),
            key(KeyCode::KEY_BACK),
            axis(Axis::ABS_RZ, 150),
            axis(Axis::ABS_MISC, 0),
            axis(Axis::ABS_HAT0X, 0),
            axis(Axis::ABS_HAT0Y, 200),
            InputEvent::new(EventType::SYNCHRONIZATION.0, 0, 0),
        ];
        let states: Vec<RawState> = report.into_iter().filter_map(|event| reader.read(event)).collect();
        let buttons = [(1, true), (2, true)].into();
        assert_eq!(
            states,
            [RawState { buttons, axes: [(1, 0.5), (2, -1.0)].into(), hats: [(0, 12)].into() }]
        );
    }
}
