//! Gamepads, as every platform reports them.

use super::Action;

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

/// The horizontal and vertical direction of a stick: a round dead zone, then eight sectors of 45°.
pub fn stick_directions(x: f32, y: f32) -> [Option<Action>; 2] {
    const DEAD_ZONE: f32 = 0.2;
    const SINE_OF_HALF_A_SECTOR: f32 = 0.382_683_43;
    let length = (x * x + y * y).sqrt();
    let axis = |value: f32, negative, positive| {
        let pushed = length > DEAD_ZONE && value.abs() > length * SINE_OF_HALF_A_SECTOR;
        pushed.then_some(if value < 0.0 { negative } else { positive })
    };
    [axis(x, Action::Left, Action::Right), axis(y, Action::Up, Action::Down)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use Action::{Down, Left, Right, Up};

    #[test]
    fn a_stick_has_a_round_dead_zone_and_eight_even_sectors() {
        let sectors = [
            [Some(Right), None],
            [Some(Right), Some(Down)],
            [None, Some(Down)],
            [Some(Left), Some(Down)],
            [Some(Left), None],
            [Some(Left), Some(Up)],
            [None, Some(Up)],
            [Some(Right), Some(Up)],
        ];
        for degrees in 0..360 {
            let (y, x) = (degrees as f32).to_radians().sin_cos();
            assert_eq!(stick_directions(x * 0.19, y * 0.19), [None, None], "{degrees}°");
            for length in [0.21, 1.0] {
                assert_eq!(
                    stick_directions(x * length, y * length),
                    sectors[(degrees + 22) / 45 % 8],
                    "{degrees}°"
                );
            }
        }
        assert_eq!(stick_directions(f32::NAN, 1.0), [None, None]);
    }

    #[test]
    fn the_table_of_buttons_is_in_the_order_of_the_enum() {
        assert!(Button::all().enumerate().all(|(index, button)| button as usize == index));
    }
}
