//! The desktop.

mod files;
#[cfg_attr(target_os = "linux", path = "pads_evdev.rs")]
#[cfg_attr(not(target_os = "linux"), path = "pads_gilrs.rs")]
mod pads;
mod speaker;

use std::cell::{Cell, RefCell};
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use macroquad::input::{self, utils};
use macroquad::miniquad::conf::{Conf, LinuxBackend};
#[cfg(not(test))]
use macroquad::miniquad::window::{clipboard_get, clipboard_set};
use macroquad::miniquad::{EventHandler, RenderingBackend, window};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::Arrival;
#[cfg(test)]
pub use clipboard::clipboard_get;
#[cfg(test)]
use clipboard::clipboard_set;
pub use files::{Store, export, write_file};
pub use pads::Gamepads;
pub use speaker::Speaker;

pub const IS_WEB: bool = false;

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

thread_local! {
    static FULLSCREEN: Cell<bool> = const { Cell::new(false) };
    static FAILED: Cell<bool> = const { Cell::new(false) };
    static CLOSED: Cell<bool> = const { Cell::new(false) };
    static PASTED: RefCell<Option<String>> = const { RefCell::new(None) };
    static LAST_FRAME: Cell<f64> = const { Cell::new(0.0) };
}

/// Gives a window's events and frames to what `start` makes, until [`close_window`]. If no window can be had, says why
/// in one line and exits with status 2.
pub fn open_window<H: EventHandler + 'static>(mut conf: Conf, start: impl FnOnce() -> H + 'static) {
    if cfg!(target_os = "linux") && !is_set("DISPLAY") {
        if !is_set("WAYLAND_DISPLAY") {
            no_window("neither DISPLAY nor WAYLAND_DISPLAY is set");
        }
        conf.platform.linux_backend = LinuxBackend::WaylandOnly;
    }
    // A panic is how the window library reports a display that does not answer, or a missing OpenGL.
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|panic| no_window(panic.payload_as_str().unwrap_or("no reason given"))));
    macroquad::Window::from_config(conf, async {
        std::panic::set_hook(usual_hook);
        input::simulate_mouse_with_touch(false);
        input::prevent_quit();
        let (subscriber, mut handler) = (utils::register_input_subscriber(), start());
        loop {
            utils::repeat_all_miniquad_input(&mut handler, subscriber);
            // macroquad queues typed characters for itself too, until they are taken.
            input::clear_input_queue();
            handler.update();
            if CLOSED.get() {
                break;
            }
            handler.draw();
            macroquad::window::next_frame().await;
        }
        drop(handler);
        if FAILED.get() {
            std::process::exit(2);
        }
    });
}

/// A page cannot close: it may even be brought back from the browser's history, and play on.
pub fn close_window() {
    CLOSED.set(true);
}

/// The window's OpenGL.
pub fn graphics() -> &'static mut dyn RenderingBackend {
    // SAFETY: the one caller asks once a frame, and keeps the borrow only while it draws.
    unsafe { macroquad::window::get_internal_gl() }.quad_context
}

fn no_window(reason: &str) -> ! {
    let reason = blinkstep::text::printable(reason.lines().next().unwrap_or_default());
    say(&format!("blinkstep: this command needs a display, and cannot open a window ({reason})"));
    std::process::exit(2)
}

/// Unlike `eprintln!`, it does not panic on a closed pipe.
fn say(line: &str) {
    _ = writeln!(std::io::stderr(), "{line}");
}

/// Whether the close button, Ctrl+C or the system has asked the game to end. From the first call on, a signal only sets
/// this, so that work can be saved; a second one ends the process at once.
pub fn interrupted() -> bool {
    static LISTEN: std::sync::Once = std::sync::Once::new();
    LISTEN.call_once(|| {
        for signal in [SIGINT, SIGTERM] {
            _ = signal_hook::flag::register_conditional_default(signal, INTERRUPTED.clone());
            _ = signal_hook::flag::register(signal, INTERRUPTED.clone());
        }
    });
    INTERRUPTED.load(Ordering::Relaxed) || input::is_quit_requested()
}

/// Seconds on a clock that never jumps.
pub fn now() -> f64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64()
}

/// Ends a frame, and holds the next one back so that there are at most `rate` a second; `None` is as many as the
/// display shows. Vsync is only a hint, so even that has a cap.
pub fn pace(rate: Option<f64>) {
    const FASTEST: f64 = 250.0;
    let due = LAST_FRAME.get() + 1.0 / rate.unwrap_or(FASTEST);
    std::thread::sleep(Duration::from_secs_f64((due - now()).max(0.0)));
    LAST_FRAME.set(now());
}

/// What the window library reports for one notch of a mouse wheel.
pub fn wheel_notch() -> f32 {
    match std::env::consts::OS {
        "windows" => 120.0,
        "macos" => 10.0,
        _ if is_set("DISPLAY") => 1.0,
        _ => 15.0,
    }
}

/// Whether a script is playing: `BLINKSTEP_SCRIPTED` is set, or the page's address has `?scripted`.
pub fn is_scripted() -> bool {
    static SCRIPTED: LazyLock<bool> = LazyLock::new(|| is_set("BLINKSTEP_SCRIPTED"));
    *SCRIPTED
}

fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

/// Tells a script what is on screen: on standard error here, and in the page's `data-status`.
pub fn announce(status: &str) {
    if is_scripted() {
        say(&format!("status: {}", blinkstep::text::printable(status)));
    }
}

/// Tells the terminal too, and makes the command end with status 2.
pub fn failed(message: &str) {
    say(message);
    FAILED.set(true);
}

/// Tells the player about a crash. The page also offers `_replay` as a download; here it is already in a file.
pub fn crashed(message: &str, _replay: Option<&str>) {
    say(message);
}

pub fn is_fullscreen() -> bool {
    FULLSCREEN.get()
}

pub fn set_fullscreen(on: bool) {
    if FULLSCREEN.replace(on) != on {
        window::set_fullscreen(on);
    }
}

pub fn copy(text: &str) {
    clipboard_set(&text.replace('\0', ""));
}

/// For a Paste button: the clipboard's text comes as an [`Arrival::Paste`].
pub fn ask_for_paste() {
    PASTED.set(clipboard_get());
}

/// A browser answers Ctrl+V by itself; the desktop has to ask.
pub fn paste_key_pressed() {
    ask_for_paste();
}

/// Opens the browser's file chooser. The desktop has none, and returns false.
pub fn ask_for_file(_extensions: &str) -> bool {
    false
}

/// What came in since the last frame.
pub fn arrivals() -> Vec<Arrival> {
    let files = input::get_dropped_files().into_iter().filter_map(|file| {
        let path = file.path?;
        Some(Arrival::file(path.file_name()?.to_string_lossy().into(), blinkstep::text::decode(&file.bytes?)))
    });
    files.chain(PASTED.take().map(Arrival::Paste)).collect()
}

/// The page's address without its fragment.
pub fn page_address() -> Option<String> {
    None
}

/// The part of the page's address after `#`.
pub fn fragment() -> Option<String> {
    None
}

/// Tests have no window, and so a clipboard of their own.
#[cfg(test)]
mod clipboard {
    thread_local!(static TEXT: std::cell::RefCell<Option<String>> = const { std::cell::RefCell::new(None) });

    pub fn clipboard_set(text: &str) {
        TEXT.set(Some(text.into()));
    }

    pub fn clipboard_get() -> Option<String> {
        TEXT.with_borrow(Clone::clone)
    }
}
