//! Gamepads, as `assets/web/pads.js` reports them.

use std::collections::HashMap;
use std::str::FromStr;

use super::plugin::{self, reply};
use crate::platform::pads::{Mapping, RawState, Report};

/// The name of each pad that is connected.
pub struct Gamepads(HashMap<u32, String>);

impl Gamepads {
    pub fn start() -> Self {
        Self(HashMap::new())
    }

    pub fn poll(&mut self) -> Vec<Report> {
        let mut reports = Vec::new();
        for _ in 0..plugin::pads_sample() {
            let text = reply();
            let lines: Vec<&str> = text.split('\n').collect();
            let Ok(pad) = lines[0].parse() else { continue };
            let [_, name, layout, buttons, axes, hats] = lines[..] else {
                self.0.remove(&pad);
                reports.push(Report::Unplugged { pad });
                continue;
            };
            if self.0.insert(pad, name.into()).as_deref() != Some(name) {
                let mapping = (layout == "standard").then(Mapping::standard);
                reports.push(Report::Connected { pad, name: name.into(), model: name.into(), mapping });
            }
            let buttons = numbered::<u8>(buttons).map(|(index, down)| (index, down != 0)).collect();
            let state = RawState { buttons, axes: numbered(axes).collect(), hats: numbered(hats).collect() };
            reports.push(Report::State { pad, state });
        }
        reports
    }
}

/// The values of a list with commas, each with its index.
fn numbered<T: FromStr>(list: &str) -> impl Iterator<Item = (u32, T)> {
    (0..).zip(list.split(',')).filter_map(|(index, value)| Some((index, value.parse().ok()?)))
}
