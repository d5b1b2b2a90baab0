//! The desktop.

mod clipboard;
mod files;
mod fonts;
#[cfg(not(target_os = "linux"))]
mod gilrs_pads;
#[cfg(target_os = "linux")]
mod linux;
mod program;
#[cfg_attr(windows, path = "cpal_speaker.rs")]
#[cfg_attr(not(windows), path = "miniaudio_speaker.rs")]
mod speaker;
#[cfg(windows)]
mod windows;

use std::cell::Cell;
use std::io::Write;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use macroquad::input;
use macroquad::math::Rect;
use macroquad::miniquad::conf::{Conf, LinuxBackend};
use macroquad::miniquad::window;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::{Arrival, Durability};
#[cfg(test)]
pub use clipboard::clipboard_get;
pub use clipboard::{ask_for_paste, copy};
pub use files::{Store, write_file};
pub use fonts::SystemGlyph;
#[cfg(not(target_os = "linux"))]
pub use gilrs_pads::Gamepads;
#[cfg(target_os = "linux")]
pub use linux::Gamepads;
pub use program::{own_game, web_runtime, web_runtime_in};
pub use speaker::Speaker;

pub const IS_WEB: bool = false;

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

thread_local! {
    static FULLSCREEN: Cell<bool> = const { Cell::new(false) };
    static FAILED: Cell<bool> = const { Cell::new(false) };
    static LAST_FRAME: Cell<f64> = const { Cell::new(0.0) };
}

/// Opens the window, and runs `game` in macroquad's loop. If no window can be had, says why in one line and exits with
/// status 2.
pub fn open_window(mut conf: Conf, game: impl Future<Output = ()> + 'static) {
    if is_wayland() {
        conf.platform.linux_backend = LinuxBackend::WaylandOnly;
    } else if cfg!(target_os = "linux") && !is_set("DISPLAY") {
        no_window("neither DISPLAY nor WAYLAND_DISPLAY is set");
    }
    #[cfg(windows)]
    windows::leave_own_console();
    // A panic is how the window library reports a display that does not answer, or a missing OpenGL.
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|panic| no_window(panic.payload_as_str().unwrap_or("no reason given"))));
    macroquad::Window::from_config(conf, async {
        std::panic::set_hook(usual_hook);
        input::prevent_quit();
        #[cfg(target_os = "linux")]
        linux::adjust_window();
        #[cfg(windows)]
        windows::adjust_window();
        clipboard::open(is_wayland());
        game.await;
        clipboard::close();
        if FAILED.get() {
            std::process::exit(2);
        }
    });
}

/// Where both are to be had, the game runs on X11.
fn is_wayland() -> bool {
    cfg!(target_os = "linux") && !is_set("DISPLAY") && is_set("WAYLAND_DISPLAY")
}

/// For a system that took the window's logical size as device pixels: enlarges it by the screen's scale, as far as
/// leaves room for its frame on a screen of `room` pixels. Gives the new size.
#[cfg(not(target_os = "macos"))]
fn scale_window(room: macroquad::math::Vec2) -> macroquad::math::Vec2 {
    let logical = macroquad::math::Vec2::from(window::screen_size());
    let size = logical * window::dpi_scale().min((0.9 * room / logical).min_element());
    window::set_window_size(size.x as u32, size.y as u32);
    size
}

/// Whether the window has the focus, on a system whose events cannot be trusted with that: on macOS, miniquad reports
/// moving the window as losing it.
pub fn polled_focus() -> Option<bool> {
    #[cfg(target_os = "macos")]
    if let Some(thread) = objc2::MainThreadMarker::new() {
        // The first frames run before the window is given the focus, and must not pause the game.
        static HAS_HAD_FOCUS: AtomicBool = AtomicBool::new(false);
        let has_focus = objc2_app_kit::NSApplication::sharedApplication(thread).keyWindow().is_some();
        let has_had_focus = HAS_HAD_FOCUS.fetch_or(has_focus, Ordering::Relaxed);
        return Some(has_focus || !has_had_focus);
    }
    None
}

fn no_window(reason: &str) -> ! {
    let reason = blinkstep::text::printable(reason.lines().next().unwrap_or_default());
    crashed(&format!("blinkstep: this command needs a display, and cannot open a window ({reason})"), None);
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

/// Whether this frame will be seen. A page also runs frames that only answer a gesture.
pub fn is_frame_shown() -> bool {
    true
}

/// Ends a frame, and holds the next one back so that there are at most `rate` a second; `None` is as many as the
/// display shows. Vsync is only a hint, so even that has a cap, above the fastest displays.
pub fn pace(rate: Option<f64>) {
    const FASTEST: f64 = 600.0;
    let due = LAST_FRAME.get() + 1.0 / rate.unwrap_or(FASTEST);
    std::thread::sleep(Duration::from_secs_f64((due - now()).max(0.0)));
    LAST_FRAME.set(now());
}

/// What the window library reports for one notch of a mouse wheel.
pub fn wheel_notch() -> f32 {
    match std::env::consts::OS {
        "windows" => 120.0,
        "macos" => 10.0,
        _ if is_wayland() => 15.0,
        _ => 1.0,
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
    #[cfg(windows)]
    windows::alert_without_console(message);
}

/// A phone's browser may have no full screen.
pub fn can_be_fullscreen() -> bool {
    true
}

pub fn is_fullscreen() -> bool {
    FULLSCREEN.get()
}

pub fn set_fullscreen(on: bool) {
    if FULLSCREEN.replace(on) != on {
        #[cfg(windows)]
        windows::set_fullscreen(on);
        #[cfg(not(windows))]
        window::set_fullscreen(on);
    }
}

/// Of the desktops, miniquad has input methods only on Windows.
pub fn place_text_field(_field: Option<Rect>) {
    #[cfg(windows)]
    windows::set_input_method(_field.map(|field| field.point() * window::dpi_scale()));
}

pub fn storage_durability() -> Durability {
    Durability::Lasting
}

/// A browser answers Ctrl+V by itself; the desktop has to ask.
pub fn paste_key_pressed() {
    ask_for_paste();
}

/// Opens the browser's file chooser. The desktop has none, and returns false.
pub fn ask_for_file() -> bool {
    false
}

/// What came in since the last frame.
pub fn arrivals() -> Vec<Arrival> {
    let files = input::get_dropped_files().into_iter().filter_map(|file| {
        let path = file.path?;
        Some(Arrival::file(path.file_name()?.to_string_lossy().into(), Ok(file.bytes?)))
    });
    #[cfg(windows)]
    let files = files.chain(windows::take_dropped().into_iter().map(|path| read_arrival(&path)));
    files.chain(clipboard::take_pasted()).collect()
}

fn read_arrival(path: &Path) -> Arrival {
    let name = path.file_name().unwrap_or_default().to_string_lossy().into();
    // No other file may be as large as a game.
    Arrival::file(name, blinkstep::campaign::Bundle::read_zip(path))
}

/// What a share link starts with. `None` where no link would work, and the bare code is to be shared: on the desktop,
/// and in another site's frame.
pub fn page_address() -> Option<String> {
    None
}

/// Offers a file through the browser's downloads. The desktop has none, and returns false.
pub fn download(_name: &str, _bytes: &[u8]) -> bool {
    false
}

/// Changes the part of the page's address after `#`, with no new entry in the history and no [`Arrival`].
pub fn set_fragment(_fragment: &str) {}

/// The part of the page's address after `#`.
pub fn fragment() -> Option<String> {
    None
}
