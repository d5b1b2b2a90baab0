//! A frame's events, sorted out for the controls, for shortcuts and for the widgets.

use blinkstep::controls::{Action, Button, Control, Controls, Device, PadEvent, Rebinding};
use macroquad::input::{KeyCode, MouseButton, TouchPhase};
use macroquad::math::Vec2;

use super::{Event, key_name};
use crate::platform::Arrival;
use crate::ui::{self, Edit, Nav, Pointer};

const DIRECTIONS: [(Action, KeyCode, Button, Nav); 4] = [
    (Action::Left, KeyCode::Left, Button::Left, Nav::Left),
    (Action::Right, KeyCode::Right, Button::Right, Nav::Right),
    (Action::Up, KeyCode::Up, Button::Up, Nav::Up),
    (Action::Down, KeyCode::Down, Button::Down, Nav::Down),
];

/// A key that went down, with the modifiers of that moment. Cmd counts as Ctrl.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    pub key: KeyCode,
    pub ctrl: bool,
    pub shift: bool,
    /// It comes from holding the key.
    pub repeat: bool,
}

pub struct Devices {
    /// What the widgets are given. Its pointer is the left button or the newest finger, in logical pixels.
    pub ui: ui::Input,
    /// This frame's, in order.
    pub strokes: Vec<Stroke>,
    pub focused: bool,
    /// The focus came back during this frame, so other windows may have changed what is stored.
    pub gained_focus: bool,
    /// What this frame showed to be printed on a key, if the bindings do not know it yet.
    pub(in crate::app) new_legend: Option<Rebinding>,
    /// Oldest first.
    keys: Vec<KeyCode>,
    finger: Option<u64>,
    /// What the last event typed, if anything.
    typed: Option<char>,
    /// The keys that are down and have no name but what they type, such as AZERTY's `é` on Linux.
    unnamed: Vec<String>,
}

impl Default for Devices {
    fn default() -> Self {
        Self {
            ui: ui::Input::default(),
            strokes: Vec::new(),
            focused: true,
            gained_focus: false,
            new_legend: None,
            keys: Vec::new(),
            finger: None,
            typed: None,
            unnamed: Vec::new(),
        }
    }
}

impl Devices {
    /// Whether `key` was freshly pressed during this frame, without Ctrl.
    pub fn pressed(&self, key: KeyCode) -> bool {
        self.strokes.iter().any(|stroke| stroke.key == key && !stroke.ctrl && !stroke.repeat)
    }

    pub fn held(&self, key: KeyCode) -> bool {
        self.keys.contains(&key)
    }

    pub fn shift(&self) -> bool {
        self.held(KeyCode::LeftShift) || self.held(KeyCode::RightShift)
    }

    /// Windows reports AltGr as Ctrl with the right Alt.
    pub fn ctrl(&self) -> bool {
        use KeyCode::*;
        [LeftControl, RightControl, LeftSuper, RightSuper].into_iter().any(|key| self.held(key))
            && !self.held(RightAlt)
    }

    pub(super) fn read(&mut self, events: &[Event], seconds: f64, controls: &mut Controls) {
        let pointer = Pointer { pressed: false, released: false, wheel: 0.0, ..self.ui.pointer };
        self.ui = ui::Input { seconds: seconds as f32, pointer, held: self.ui.held, ..Default::default() };
        self.strokes.clear();
        self.gained_focus = false;
        controls.begin_frame();
        for event in events {
            match *event {
                Event::Key { key: KeyCode::Unknown, down } => self.unnamed_key(down, controls),
                Event::Key { key, down } => self.key(key, down, controls),
                Event::Char(letter) => self.ui.edits.push(Edit::Insert(letter.into())),
                Event::Pointer(at) => self.point(at, false),
                Event::Button { button: MouseButton::Left, down } => self.press(down),
                Event::Wheel(notches) => self.ui.pointer.wheel += notches.y,
                Event::Touch { finger, phase, at } => self.touch(finger, phase, at),
                Event::Pad(event) => self.pad(event, controls),
                Event::Focus(true) => {
                    self.focused = true;
                    self.gained_focus = true;
                }
                Event::Focus(false) => self.blur(controls),
                Event::Arrival(Arrival::Paste(ref text)) => self.ui.edits.push(Edit::Insert(text.clone())),
                Event::Button { .. } | Event::Arrival(_) => {}
            }
            self.typed = if let Event::Char(letter) = *event { Some(letter) } else { None };
        }
        self.new_legend = self.legend(events, controls);
        let is_held =
            |step| DIRECTIONS.iter().any(|it| it.3 == step && (controls.held(it.0) || self.held(it.1)));
        let newest = self.ui.nav.iter().rev().copied().chain(self.ui.held).find(|&step| is_held(step));
        self.ui.held = newest;
        self.ui.shift = self.shift() || self.strokes.iter().any(|stroke| stroke.shift);
        self.ui.pad = controls.device() == Device::Pad;
    }

    /// What one key alone types is what is printed on it, whatever the keyboard's layout.
    fn legend(&self, events: &[Event], controls: &Controls) -> Option<Rebinding> {
        // The letter may have come from a key that is up again, or has no name.
        if !self.unnamed.is_empty() || events.iter().any(|it| matches!(it, Event::Key { down: false, .. })) {
            return None;
        }
        let mut typed =
            events.iter().filter_map(|event| if let Event::Char(it) = event { Some(*it) } else { None });
        let (&[key], Some(letter @ ('!'..='~' | '¡'..='ſ')), None) =
            (&self.keys[..], typed.next(), typed.next())
        else {
            return None;
        };
        let control = Control::Key(key_name(key));
        let legend: String = letter.to_uppercase().collect();
        let is_news = legend != controls.bindings.label(&control) && !control.name().starts_with("Kp");
        is_news.then_some(Rebinding::Legend(control, legend))
    }

    fn point(&mut self, at: Vec2, touch: bool) {
        self.ui.pointer.at = at;
        self.ui.pointer.touch = touch;
    }

    fn key(&mut self, key: KeyCode, down: bool, controls: &mut Controls) {
        let name = key_name(key);
        if !down {
            self.keys.retain(|held| *held != key);
            return controls.key(&name, false);
        }
        let stroke = Stroke { key, ctrl: self.ctrl(), shift: self.shift(), repeat: self.held(key) };
        self.strokes.push(stroke);
        self.ui.edits.extend(edit(stroke));
        if stroke.repeat {
            return;
        }
        self.keys.push(key);
        self.focused = true;
        // Ctrl+S is not Down, unless Ctrl is itself one of the player's controls.
        let action = |key| controls.bindings.action(&Control::Key(key_name(key)));
        if !stroke.ctrl || is_ctrl_bound(controls) {
            self.ui.nav.extend(nav(stroke, action(key)));
            controls.key(&name, true);
        }
    }

    /// A release does not say which of these keys it is, so it lets go of them all.
    fn unnamed_key(&mut self, down: bool, controls: &mut Controls) {
        if !down {
            self.unnamed.drain(..).for_each(|name| controls.key(&name, false));
        } else if let Some(letter) = self.typed {
            let name: String = letter.to_uppercase().collect();
            controls.key(&name, true);
            self.unnamed.retain(|held| *held != name);
            self.unnamed.push(name);
        }
    }

    fn press(&mut self, down: bool) {
        let pointer = &mut self.ui.pointer;
        pointer.pressed |= down;
        pointer.released |= pointer.down && !down;
        pointer.down = down;
        self.focused |= down;
    }

    fn touch(&mut self, finger: u64, phase: TouchPhase, at: Vec2) {
        // The newest finger is the pointer, so that one that rests on the screen does not block taps.
        if phase == TouchPhase::Started {
            self.finger = Some(finger);
            self.press(true);
        }
        if self.finger == Some(finger) {
            self.point(at, true);
            match phase {
                TouchPhase::Ended => self.press(false),
                TouchPhase::Cancelled => self.ui.pointer.down = false,
                _ => return,
            }
            self.finger = None;
        }
    }

    fn pad(&mut self, event: PadEvent, controls: &mut Controls) {
        let before = DIRECTIONS.map(|it| controls.held(it.0));
        controls.pad(event);
        match event {
            PadEvent::Button { button, down: true, .. } => self.ui.nav.extend(match button {
                Button::South => Some(Nav::Confirm),
                Button::East => Some(Nav::Back),
                Button::LeftBumper => Some(Nav::PreviousTab),
                Button::RightBumper => Some(Nav::NextTab),
                _ => DIRECTIONS.iter().find(|it| it.2 == button).map(|it| it.3),
            }),
            PadEvent::Stick { .. } => {
                let pushed =
                    DIRECTIONS.iter().zip(before).filter(|(it, before)| !before && controls.held(it.0));
                self.ui.nav.extend(pushed.map(|(it, _)| it.3));
            }
            _ => {}
        }
    }

    /// Lets go of everything, since the releases will go to another window.
    fn blur(&mut self, controls: &mut Controls) {
        controls.release_all();
        self.keys.clear();
        self.finger = None;
        self.ui.pointer.down = false;
        self.focused = false;
    }
}

pub fn is_ctrl_bound(controls: &Controls) -> bool {
    let is_bound = |key| controls.bindings.action(&Control::Key(key_name(key))).is_some();
    is_bound(KeyCode::LeftControl) || is_bound(KeyCode::RightControl)
}

/// The usual keys work in a menu whatever is bound, and so do the player's own.
fn nav(Stroke { key, shift, .. }: Stroke, action: Option<Action>) -> Option<Nav> {
    let arrow = DIRECTIONS.iter().find(|it| it.1 == key);
    match key {
        KeyCode::Enter | KeyCode::KpEnter | KeyCode::Space => Some(Nav::Confirm),
        KeyCode::Escape => Some(Nav::Back),
        KeyCode::Tab => Some(if shift { Nav::Previous } else { Nav::Next }),
        KeyCode::PageUp => Some(Nav::PreviousTab),
        KeyCode::PageDown => Some(Nav::NextTab),
        _ if action == Some(Action::Jump) && arrow.is_none() => Some(Nav::Confirm),
        _ => arrow.or_else(|| DIRECTIONS.iter().find(|it| Some(it.0) == action)).map(|it| it.3),
    }
}

fn edit(Stroke { key, ctrl, .. }: Stroke) -> Option<Edit> {
    Some(match key {
        KeyCode::Backspace => Edit::Backspace,
        KeyCode::Delete => Edit::Delete,
        KeyCode::Left => Edit::Left,
        KeyCode::Right => Edit::Right,
        KeyCode::Home => Edit::Home,
        KeyCode::End => Edit::End,
        KeyCode::A if ctrl => Edit::SelectAll,
        KeyCode::Enter | KeyCode::KpEnter => Edit::Enter,
        KeyCode::Escape => Edit::Escape,
        _ => return None,
    })
}
