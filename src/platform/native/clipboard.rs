//! The clipboard.

use std::cell::RefCell;

use macroquad::miniquad::window;

use crate::platform::Arrival;

enum Clipboard {
    /// Until a window opens, as in tests, nothing reaches the system's.
    Private(Option<String>),
    System(arboard::Clipboard),
    /// Some Wayland compositors give their clipboard only to a window, so the window library has to ask.
    Window,
    Unavailable,
}

thread_local! {
    static CLIPBOARD: RefCell<Clipboard> = const { RefCell::new(Clipboard::Private(None)) };
    static PASTED: RefCell<Vec<Arrival>> = const { RefCell::new(Vec::new()) };
}

pub fn open(is_wayland: bool) {
    CLIPBOARD.set(match arboard::Clipboard::new() {
        Ok(system) => Clipboard::System(system),
        Err(_) if is_wayland => Clipboard::Window,
        Err(_) => Clipboard::Unavailable,
    });
}

/// On X11 this hands what was copied to the clipboard manager, so that it outlives the game.
pub fn close() {
    CLIPBOARD.set(Clipboard::Unavailable);
}

/// Whether the text is now on the clipboard. Where it is not, a page shows it to be copied by hand.
pub fn copy(text: &str) -> bool {
    let text = text.replace('\0', "");
    CLIPBOARD.with_borrow_mut(|clipboard| {
        match clipboard {
            Clipboard::Private(held) => *held = Some(text),
            Clipboard::System(system) => return system.set_text(text).is_ok(),
            Clipboard::Window => window::clipboard_set(&text),
            Clipboard::Unavailable => return false,
        }
        true
    })
}

pub fn clipboard_get() -> Option<String> {
    CLIPBOARD.with_borrow_mut(|clipboard| match clipboard {
        Clipboard::Private(held) => held.clone(),
        Clipboard::System(system) => system.get_text().ok(),
        Clipboard::Window => window::clipboard_get(),
        Clipboard::Unavailable => None,
    })
}

/// The clipboard's text comes as an [`Arrival::Paste`]. Files that were copied in a file manager come as if they were
/// dropped, which is the way in where a drop does not reach the window.
pub fn ask_for_paste() {
    let files = CLIPBOARD.with_borrow_mut(|clipboard| match clipboard {
        Clipboard::System(system) => system.get().file_list().unwrap_or_default(),
        _ => Vec::new(),
    });
    if files.is_empty() {
        PASTED.set(clipboard_get().map(Arrival::Paste).into_iter().collect());
    } else {
        PASTED.set(files.iter().map(|path| super::read_arrival(path)).collect());
    }
}

pub fn take_pasted() -> Vec<Arrival> {
    PASTED.take()
}
