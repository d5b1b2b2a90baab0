//! Gamepads, as every platform reports them.

/// In the order of the web's standard gamepad. Face buttons are named by place, since makers letter them differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
    LeftStick,
    RightStick,
    Up,
    Down,
    Left,
    Right,
}

/// Each button with the name under which it is saved, and its label in a prompt.
const BUTTONS: [(Button, &str, &str); 16] = [
    (Button::South, "PadSouth", "A"),
    (Button::East, "PadEast", "B"),
    (Button::West, "PadWest", "X"),
    (Button::North, "PadNorth", "Y"),
    (Button::LeftBumper, "PadLeftBumper", "LB"),
    (Button::RightBumper, "PadRightBumper", "RB"),
    (Button::LeftTrigger, "PadLeftTrigger", "LT"),
    (Button::RightTrigger, "PadRightTrigger", "RT"),
    (Button::Select, "PadSelect", "Select"),
    (Button::Start, "PadStart", "Start"),
    (Button::LeftStick, "PadLeftStick", "L3"),
    (Button::RightStick, "PadRightStick", "R3"),
    (Button::Up, "PadUp", "Up"),
    (Button::Down, "PadDown", "Down"),
    (Button::Left, "PadLeft", "Left"),
    (Button::Right, "PadRight", "Right"),
];

impl Button {
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        BUTTONS.into_iter().map(|(button, ..)| button)
    }

    pub fn name(self) -> &'static str {
        BUTTONS[self as usize].1
    }

    pub fn label(self) -> &'static str {
        BUTTONS[self as usize].2
    }
}

/// `pad` tells connected pads apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    Button {
        pad: u32,
        button: Button,
        down: bool,
    },
    /// The left stick, each axis from -1 to 1, with y growing down.
    Stick {
        pad: u32,
        x: f32,
        y: f32,
    },
    Unplugged {
        pad: u32,
    },
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_of_buttons_is_in_the_order_of_the_enum() {
        assert!(Button::all().enumerate().all(|(index, button)| button as usize == index));
    }
}
