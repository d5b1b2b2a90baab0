//! Keys and typed characters. A control goes by its key's place, but a shortcut by its letter: Ctrl+Z undoes on QWERTZ
//! and AZERTY too.

use std::cell::Cell;

use macroquad::input::KeyCode::{self, *};
use macroquad::miniquad::KeyMods;

use super::Event;

const LETTERS: [KeyCode; 26] = [A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z];
const MODIFIERS: [KeyCode; 8] =
    [LeftShift, RightShift, LeftControl, RightControl, LeftAlt, RightAlt, LeftSuper, RightSuper];

thread_local!(static BY_LETTER: Cell<bool> = const { Cell::new(true) });

/// Turn this off while Ctrl is one of the player's controls, so that other keys keep their places under it.
pub fn set_shortcuts_by_letter(on: bool) {
    BY_LETTER.set(on);
}

pub struct Keyboard {
    /// Whether the system names keys by place, and reports a key's character just after the key.
    by_place: bool,
    /// A key that went down under Ctrl or Cmd, and waits for the character that may follow.
    shortcut: Option<Press>,
    /// Each key that is down, by the system's name and by the game's.
    held: Vec<(KeyCode, KeyCode)>,
    wants_paste: bool,
}

struct Press {
    key: KeyCode,
    repeat: bool,
}

impl Keyboard {
    pub fn new(by_place: bool) -> Self {
        Self { by_place, shortcut: None, held: Vec::new(), wants_paste: false }
    }

    pub fn down(&mut self, key: KeyCode, modifiers: KeyMods, repeat: bool, events: &mut Vec<Event>) {
        self.flush(events);
        if is_shortcut(modifiers) {
            self.shortcut = Some(Press { key, repeat });
        } else {
            self.press(Press { key, repeat }, key, events);
        }
    }

    pub fn up(&mut self, key: KeyCode, events: &mut Vec<Event>) {
        self.flush(events);
        // macOS reports no release while Cmd is down.
        if [LeftSuper, RightSuper].contains(&key) {
            let lost = self.held.extract_if(.., |(held, _)| !MODIFIERS.contains(held));
            events.extend(lost.map(|(_, key)| Event::Key { key, down: false }));
        }
        events.push(Event::Key { key: self.release(key).unwrap_or(key), down: false });
    }

    pub fn typed(&mut self, character: char, modifiers: KeyMods, events: &mut Vec<Event>) {
        if self.by_place
            && let Some(press) = self.shortcut.take()
        {
            let name = letter(press.key, character).filter(|_| BY_LETTER.get()).unwrap_or(press.key);
            return self.press_shortcut(press, name, events);
        }
        self.flush(events);
        // macOS reports its function keys as private-use characters.
        if !(is_shortcut(modifiers)
            || character.is_control()
            || ('\u{e000}'..='\u{f8ff}').contains(&character))
        {
            events.push(Event::Char(character));
        }
    }

    /// Stops waiting for a shortcut's character.
    pub fn flush(&mut self, events: &mut Vec<Event>) {
        if let Some(press) = self.shortcut.take() {
            let name = press.key;
            self.press_shortcut(press, name, events);
        }
    }

    /// Whether Ctrl+V was pressed since the last call.
    pub fn take_paste_request(&mut self) -> bool {
        std::mem::take(&mut self.wants_paste)
    }

    /// For when the releases will go to another window.
    pub fn forget_held(&mut self) {
        self.held.clear();
    }

    fn press_shortcut(&mut self, press: Press, name: KeyCode, events: &mut Vec<Event>) {
        self.wants_paste |= name == V && !press.repeat;
        self.press(press, name, events);
    }

    fn press(&mut self, Press { key, repeat }: Press, name: KeyCode, events: &mut Vec<Event>) {
        let earlier = self.release(key);
        // A fresh press of a key that is down means that its release was lost. Keys with no name cannot be told apart.
        if let Some(lost) = earlier.filter(|_| !repeat && key != Unknown) {
            events.push(Event::Key { key: lost, down: false });
        }
        let name = earlier.filter(|_| repeat).unwrap_or(name);
        self.held.push((key, name));
        events.push(Event::Key { key: name, down: true });
    }

    /// Gives the name under which the key was down.
    fn release(&mut self, key: KeyCode) -> Option<KeyCode> {
        let index = self.held.iter().position(|(held, _)| *held == key)?;
        Some(self.held.remove(index).1)
    }
}

/// Windows reports AltGr as Ctrl with Alt.
fn is_shortcut(modifiers: KeyMods) -> bool {
    modifiers.ctrl && !modifiers.alt || modifiers.logo
}

/// The letter that `key` typed. Under Ctrl, a desktop gives A to Z as the codes 1 to 26, which a few other keys share.
fn letter(key: KeyCode, character: char) -> Option<KeyCode> {
    let is_other_key = [Enter, KpEnter, Tab, Backspace, Pause, ScrollLock].contains(&key);
    let number = match character.to_ascii_lowercase() {
        letter @ 'a'..='z' => letter as usize - 'a' as usize,
        code @ '\u{1}'..='\u{1a}' if !is_other_key => code as usize - 1,
        _ => return None,
    };
    Some(LETTERS[number])
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAIN: KeyMods = KeyMods { shift: false, ctrl: false, alt: false, logo: false };
    const CTRL: KeyMods = KeyMods { ctrl: true, ..PLAIN };
    const CMD: KeyMods = KeyMods { logo: true, ..PLAIN };

    fn key(key: KeyCode, down: bool) -> Event {
        Event::Key { key, down }
    }

    /// What the game is told when `place` is tapped and types `character`.
    fn tap(place: KeyCode, character: char, modifiers: KeyMods) -> Vec<Event> {
        let mut keyboard = Keyboard::new(true);
        let mut events = Vec::new();
        keyboard.down(place, modifiers, false, &mut events);
        keyboard.typed(character, modifiers, &mut events);
        keyboard.up(place, &mut events);
        events
    }

    #[test]
    fn a_shortcut_goes_by_its_letter_and_a_control_by_its_place() {
        let tapped = |name| [key(name, true), key(name, false)];
        assert_eq!(tap(Y, '\u{1a}', CTRL), tapped(Z), "QWERTZ on Windows");
        assert_eq!(tap(W, 'Z', CMD), tapped(Z), "AZERTY on macOS");
        assert_eq!(tap(Z, 'я', CTRL), tapped(Z), "Russian in a browser");
        assert_eq!(tap(Enter, '\n', CTRL), tapped(Enter));
        assert_eq!(tap(W, 'z', PLAIN), [key(W, true), Event::Char('z'), key(W, false)]);
        assert_eq!(tap(Q, '@', KeyMods { alt: true, ..CTRL })[1], Event::Char('@'), "AltGr");
        set_shortcuts_by_letter(false);
        assert_eq!(tap(W, '\u{1a}', CTRL), tapped(W));
    }

    #[test]
    fn keys_pressed_under_cmd_come_up_though_macos_never_says_so() {
        let mut keyboard = Keyboard::new(true);
        let mut events = Vec::new();
        for _ in 0..2 {
            keyboard.down(Z, CMD, false, &mut events);
            keyboard.typed('z', CMD, &mut events);
        }
        keyboard.up(LeftSuper, &mut events);
        assert_eq!(events, [key(Z, true), key(Z, false), key(Z, true), key(Z, false), key(LeftSuper, false)]);
    }
}
