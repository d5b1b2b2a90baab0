//! What each of a pad's numbered buttons, axes and hats stands for, in the text format of SDL's controller database.

use std::collections::HashMap;
use std::fmt;

use blinkstep::controls::Button;

/// SDL's names, in the order of [`Button::all`].
#[rustfmt::skip]
const BUTTON_NAMES: [&str; 16] = [
    "a", "b", "x", "y", "leftshoulder", "rightshoulder", "lefttrigger", "righttrigger", "back", "start", "leftstick",
    "rightstick", "dpup", "dpdown", "dpleft", "dpright",
];

/// What the game knows a control as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Button(Button),
    StickLeft,
    StickRight,
    StickUp,
    StickDown,
}

impl Role {
    fn all() -> impl Iterator<Item = Self> {
        let stick = [Self::StickLeft, Self::StickRight, Self::StickUp, Self::StickDown];
        Button::all().map(Self::Button).chain(stick)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Button(button) => BUTTON_NAMES[button as usize],
            Self::StickLeft => "-leftx",
            Self::StickRight => "+leftx",
            Self::StickUp => "-lefty",
            Self::StickDown => "+lefty",
        }
    }
}

/// Something on a pad that can be pushed, by the pad's own numbering.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RawControl {
    Button(u32),
    /// One direction of a hat: 1 is up, 2 right, 4 down and 8 left.
    Hat {
        index: u32,
        bit: u8,
    },
    /// From an axis's middle towards one end.
    HalfAxis {
        index: u32,
        positive: bool,
    },
    /// From one end of an axis towards the other, as a trigger moves.
    WholeAxis {
        index: u32,
        positive: bool,
    },
}

impl RawControl {
    fn parse(text: &str) -> Option<Self> {
        let is_inverted = text.ends_with('~');
        let (kind, number) = text.trim_end_matches('~').split_at(text.find(|it: char| it.is_ascii_digit())?);
        let (index, bit) = number.split_once('.').unwrap_or((number, ""));
        let index = index.parse().ok()?;
        match kind {
            "b" => Some(Self::Button(index)),
            "h" => Some(Self::Hat { index, bit: bit.parse().ok()? }),
            "a" => Some(Self::WholeAxis { index, positive: !is_inverted }),
            "+a" | "-a" => Some(Self::HalfAxis { index, positive: (kind == "+a") != is_inverted }),
            _ => None,
        }
    }
}

impl fmt::Display for RawControl {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Button(index) => write!(out, "b{index}"),
            Self::Hat { index, bit } => write!(out, "h{index}.{bit}"),
            Self::HalfAxis { index, positive } => write!(out, "{}a{index}", if positive { '+' } else { '-' }),
            Self::WholeAxis { index, positive } => write!(out, "a{index}{}", if positive { "" } else { "~" }),
        }
    }
}

/// Where all of a pad's controls are, by index. What is missing is at rest.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RawState {
    pub buttons: HashMap<u32, bool>,
    /// From -1 to 1.
    pub axes: HashMap<u32, f32>,
    pub hats: HashMap<u32, u8>,
}

impl RawState {
    /// How far a control is pushed, from 0 to 1.
    pub(super) fn push(&self, control: RawControl) -> f32 {
        let axis =
            |index, positive| self.axes.get(&index).map(|&value| if positive { value } else { -value });
        let push = match control {
            RawControl::Button(index) => self.buttons.get(&index).map(|&down| f32::from(down)),
            RawControl::Hat { index, bit } => self.hats.get(&index).map(|bits| f32::from(bits & bit != 0)),
            RawControl::HalfAxis { index, positive } => axis(index, positive),
            RawControl::WholeAxis { index, positive } => {
                axis(index, positive).map(|value| (value + 1.0) / 2.0)
            }
        };
        push.unwrap_or(0.0).clamp(0.0, 1.0)
    }

    /// The controls that are pushed more than halfway.
    pub(super) fn pushed(&self) -> Vec<RawControl> {
        let buttons = self.buttons.keys().map(|&index| RawControl::Button(index));
        let hats = self.hats.keys().flat_map(|&index| [1, 2, 4, 8].map(|bit| RawControl::Hat { index, bit }));
        let axes =
            self.axes.iter().map(|(&index, &value)| RawControl::HalfAxis { index, positive: value > 0.0 });
        buttons.chain(hats).chain(axes).filter(|&control| self.push(control) > 0.5).collect()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mapping(Vec<(Role, RawControl)>);

impl Mapping {
    /// Reads fields such as `a:b0,leftx:a0`. Like SDL, it passes over those that it has no use for.
    pub fn parse(fields: &str) -> Self {
        let mut mapping = Self::default();
        for (name, control) in fields.split(',').filter_map(|field| field.split_once(':')) {
            let Some(control) = RawControl::parse(control.trim()) else { continue };
            let name = name.trim();
            if let Some(role) = Role::all().find(|role| role.name() == name) {
                mapping.bind(role, control);
            }
            let (back, forth) = match name {
                "leftx" => (Role::StickLeft, Role::StickRight),
                "lefty" => (Role::StickUp, Role::StickDown),
                _ => continue,
            };
            if let RawControl::WholeAxis { index, positive } = control {
                mapping.bind(back, RawControl::HalfAxis { index, positive: !positive });
                mapping.bind(forth, RawControl::HalfAxis { index, positive });
            }
        }
        mapping
    }

    /// Buttons numbered as in [`Button::all`] and the stick on axes 0 and 1, which is the web's standard gamepad.
    #[cfg_attr(target_os = "linux", allow(dead_code))]
    pub fn standard() -> Self {
        let mut mapping = Self::parse("leftx:a0,lefty:a1");
        for (button, index) in Button::all().zip(0..) {
            mapping.bind(Role::Button(button), RawControl::Button(index));
        }
        mapping
    }

    /// Replaces whatever had this role.
    pub fn bind(&mut self, role: Role, control: RawControl) {
        self.0.retain(|(bound, _)| *bound != role);
        self.0.push((role, control));
    }

    pub fn control(&self, role: Role) -> Option<RawControl> {
        self.0.iter().find(|(bound, _)| *bound == role).map(|&(_, control)| control)
    }
}

impl fmt::Display for Mapping {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|(role, control)| write!(out, "{}:{control},", role.name()))
    }
}
