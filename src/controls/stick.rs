//! From where a stick is to the directions that it holds.
//!
//! Running and aiming want different things. A thumb that runs drifts up and down, and Down would start a slide, so the
//! side sectors are wide. A dash must reach all eight directions alike, so for its aim the sectors are equal.

use super::Action;

/// Degrees from the horizontal: at which a stick also holds Up or Down, and past which it holds nothing else.
const RUNNING: (f32, f32) = (42.0, 67.5);
const AIMING: (f32, f32) = (22.5, 67.5);
/// A direction that is held outlasts its sector by this many degrees, and the dead zone by this share of it, so that a
/// stick on a boundary does not flicker.
const ANGLE_MARGIN: f32 = 4.0;
const DEAD_ZONE_MARGIN: f32 = 0.15;

#[derive(Clone, Copy, Debug, Default)]
pub struct Stick {
    /// Each from -1 to 1, with y growing down.
    pub x: f32,
    pub y: f32,
    /// Across, and up or down.
    held: [Option<Action>; 2],
}

impl Stick {
    /// Works out the horizontal and the vertical direction anew, and gives them.
    pub fn update(&mut self, dead_zone: f32, aiming: bool) -> [Option<Action>; 2] {
        let was_pushed = self.held != [None; 2];
        let is_pushed =
            self.x.hypot(self.y) > dead_zone * if was_pushed { 1.0 - DEAD_ZONE_MARGIN } else { 1.0 };
        let angle = self.y.abs().atan2(self.x.abs()).to_degrees();
        let (low, high) = if aiming { AIMING } else { RUNNING };
        let margin = |held: Option<Action>| if held.is_some() && !aiming { ANGLE_MARGIN } else { 0.0 };
        let across = is_pushed && angle < high + margin(self.held[0]);
        let upright = is_pushed && angle > low - margin(self.held[1]);
        self.held = [
            across.then_some(if self.x < 0.0 { Action::Left } else { Action::Right }),
            upright.then_some(if self.y < 0.0 { Action::Up } else { Action::Down }),
        ];
        self.held
    }
}

#[cfg(test)]
mod tests {
    use crate::controls::{Button, Controls, PadEvent};
    use crate::sim::Input;

    fn push(controls: &mut Controls, degrees: f32, length: f32) {
        let (y, x) = degrees.to_radians().sin_cos();
        controls.pad(PadEvent::Stick { pad: 0, x: x * length, y: y * length });
    }

    fn settled(controls: &mut Controls) -> Input {
        (0..4).map(|_| controls.next_input()).last().unwrap()
    }

    #[test]
    fn a_thumb_that_sags_while_running_does_not_slide_and_a_boundary_does_not_flicker() {
        let mut controls = Controls::default();
        let slide = Input::RIGHT | Input::DOWN;
        for (degrees, expected) in
            [(23.0, Input::RIGHT), (40.0, Input::RIGHT), (45.0, slide), (40.0, slide), (36.0, Input::RIGHT)]
        {
            push(&mut controls, degrees, 1.0);
            assert_eq!(settled(&mut controls), expected, "{degrees}°");
        }
    }

    #[test]
    fn a_dash_is_aimed_by_eight_equal_sectors_in_the_tick_of_its_press() {
        let sectors = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
        for degrees in 0..360 {
            let mut controls = Controls::default();
            push(&mut controls, degrees as f32, 1.0);
            let running = settled(&mut controls);
            controls.pad(PadEvent::Button { pad: 0, button: Button::West, down: true });
            let (x, y) = sectors[(degrees + 22) / 45 % 8];
            assert_eq!(controls.next_input(), Input::toward(x, y) | Input::DASH, "{degrees}°");
            // The button is still down, and the stick runs again.
            let later = (0..60).map(|_| controls.next_input()).last().unwrap();
            assert_eq!(later.x(), running.x());
            assert!(
                later.y() == running.y() || (38..=42).contains(&(degrees % 180).min(180 - degrees % 180)),
                "{degrees}°"
            );
        }
    }

    #[test]
    fn the_dead_zone_is_round_and_can_be_widened() {
        for (dead_zone, length, moves) in
            [(0.2, 0.19, false), (0.2, 0.3, true), (0.4, 0.3, false), (0.2, f32::NAN, false)]
        {
            for degrees in (0..360).step_by(15) {
                let mut controls = Controls { dead_zone, ..Controls::default() };
                push(&mut controls, degrees as f32, length);
                assert_eq!(settled(&mut controls) != Input::NONE, moves);
            }
        }
    }
}
