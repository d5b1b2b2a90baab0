//! All that reaches the game from outside, as one list of events a frame, with the systems' differences smoothed out.

use blinkstep::controls::PadEvent;
use macroquad::input::{self, KeyCode, MouseButton, TouchPhase, utils};
use macroquad::math::{Vec2, vec2};
use macroquad::miniquad::{self, EventHandler, KeyMods, window};

use super::keyboard::Keyboard;
use super::{Arrival, Storage, host, pads};

/// Places are in logical pixels from the window's top left.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A held key repeats as further downs. Under Ctrl or Cmd a letter's key is named by that letter, on any layout.
    Key {
        key: KeyCode,
        down: bool,
    },
    Char(char),
    Pointer(Vec2),
    Button {
        button: MouseButton,
        down: bool,
    },
    /// In notches; positive is up or left.
    Wheel(Vec2),
    Touch {
        finger: u64,
        phase: TouchPhase,
        at: Vec2,
    },
    Pad(PadEvent),
    Focus(bool),
    Arrival(Arrival),
}

/// Listens to the window and the pads.
pub struct Input {
    subscriber: usize,
    /// Since the last frame.
    events: Vec<Event>,
    keyboard: Keyboard,
    held_buttons: Vec<MouseButton>,
    gamepads: host::Gamepads,
    /// For the pads' mappings.
    storage: Storage,
    focused: bool,
}

impl Input {
    pub fn new(storage: Storage) -> Self {
        input::simulate_mouse_with_touch(false);
        Self {
            subscriber: utils::register_input_subscriber(),
            events: Vec::new(),
            // On Linux a key is named by its letter already.
            keyboard: Keyboard::new(!cfg!(target_os = "linux")),
            held_buttons: Vec::new(),
            gamepads: host::Gamepads::start(),
            storage,
            focused: true,
        }
    }

    /// What happened since the last call, in order.
    pub fn take(&mut self) -> Vec<Event> {
        utils::repeat_all_miniquad_input(self, self.subscriber);
        self.keyboard.flush(&mut self.events);
        if self.keyboard.take_paste_request() {
            host::paste_key_pressed();
        }
        // X11 sends no release from outside the window, so a drag ends where macroquad saw the pointer leave.
        for button in self.held_buttons.extract_if(.., |button| !input::is_mouse_button_down(*button)) {
            self.events.push(Event::Button { button, down: false });
        }
        // macroquad queues typed characters for itself too, until they are taken.
        input::clear_input_queue();
        if let Some(focused) = host::polled_focus().filter(|&focused| focused != self.focused) {
            self.set_focus(focused);
        }
        let pad_events = pads::receive(self.gamepads.poll(), self.focused, &self.storage);
        self.events.extend(pad_events.into_iter().map(Event::Pad));
        self.events.extend(host::arrivals().into_iter().map(Event::Arrival));
        std::mem::take(&mut self.events)
    }

    fn push(&mut self, event: Event) {
        self.keyboard.flush(&mut self.events);
        self.events.push(event);
    }

    fn set_focus(&mut self, focused: bool) {
        self.push(Event::Focus(focused));
        self.focused = focused;
        if !focused {
            self.keyboard.forget_held();
        }
    }
}

fn place(x: f32, y: f32) -> Vec2 {
    vec2(x, y) / window::dpi_scale()
}

/// macroquad replays the window's events through this trait, which keeps their order.
impl EventHandler for Input {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, repeat: bool) {
        self.focused = true;
        self.keyboard.down(key, modifiers, repeat, &mut self.events);
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.keyboard.up(key, &mut self.events);
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, _: bool) {
        self.keyboard.typed(character, modifiers, &mut self.events);
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.push(Event::Pointer(place(x, y)));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.focused = true;
        self.held_buttons.push(button);
        self.mouse_motion_event(x, y);
        self.push(Event::Button { button, down: true });
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        // This is how macroquad reports the pointer coming back with no button down, perhaps in the frame that it left.
        if button == MouseButton::Unknown {
            for button in std::mem::take(&mut self.held_buttons) {
                self.push(Event::Button { button, down: false });
            }
        }
        self.held_buttons.retain(|held| *held != button);
        self.mouse_motion_event(x, y);
        self.push(Event::Button { button, down: false });
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.push(Event::Wheel(vec2(x, y) / host::wheel_notch()));
    }

    fn touch_event(&mut self, phase: miniquad::TouchPhase, finger: u64, x: f32, y: f32) {
        self.push(Event::Touch { finger, phase: phase.into(), at: place(x, y) });
    }

    fn window_minimized_event(&mut self) {
        if host::polled_focus().is_none() {
            self.set_focus(false);
        }
    }

    fn window_restored_event(&mut self) {
        if host::polled_focus().is_none() {
            self.set_focus(true);
        }
    }
}
