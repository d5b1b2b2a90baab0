//! What only Windows needs: the console, and the messages that miniquad handles wrongly.

use std::cell::{Cell, RefCell};
use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, Ordering};

use macroquad::math::{Vec2, vec2};
use macroquad::miniquad::window;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, RECT, WPARAM};
use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
use windows_sys::Win32::System::Threading::GetCurrentThreadId;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{ReleaseCapture, SetCapture, VK_PROCESSKEY};
use windows_sys::Win32::UI::Shell::{DragFinish, DragQueryFileW, HDROP};
use windows_sys::Win32::UI::WindowsAndMessaging::*;
use windows_sys::w;

static HAS_LEFT_CONSOLE: AtomicBool = AtomicBool::new(false);

thread_local! {
    static WINDOW: Cell<HWND> = const { Cell::new(null_mut()) };
    static MINIQUAD_PROCEDURE: Cell<WNDPROC> = const { Cell::new(None) };
    static DROPPED: RefCell<Vec<PathBuf>> = const { RefCell::new(Vec::new()) };
    /// The window's position and size before it went full screen.
    static PLACE: Cell<((u32, u32), (f32, f32))> = const { Cell::new(((0, 0), (0.0, 0.0))) };
}

/// The program is a console one, so that a shell waits for a command and shows its output. A double click therefore
/// opens a console too, which has no other process and closes once this one leaves it.
pub fn leave_own_console() {
    let mut processes = [0; 2];
    // SAFETY: the length is the array's.
    if unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) } == 1 {
        // SAFETY: it has no preconditions, and Rust ignores writes to a console that has gone.
        unsafe { FreeConsole() };
        HAS_LEFT_CONSOLE.store(true, Ordering::Relaxed);
    }
}

/// Shows a message that would otherwise go to a console that has been closed.
pub fn alert_without_console(message: &str) {
    if HAS_LEFT_CONSOLE.load(Ordering::Relaxed) {
        let text: Vec<u16> = message.encode_utf16().chain([0]).collect();
        // On a thread of its own, since the box would dispatch this thread's messages to a game that has crashed.
        // SAFETY: both texts end in a zero.
        let show = move || unsafe {
            MessageBoxW(null_mut(), text.as_ptr(), w!("Blinkstep"), MB_ICONERROR | MB_TOPMOST)
        };
        _ = std::thread::spawn(show).join();
    }
}

pub fn adjust_window() {
    window::set_ime_enabled(false);
    if let Some(area) = work_area() {
        let corner = vec2(area.left as f32, area.top as f32);
        let room = vec2(area.right as f32, area.bottom as f32) - corner;
        let size = super::scale_window(room);
        let place = corner + (room - size) * vec2(0.5, 0.25);
        window::set_window_position(place.x as u32, place.y as u32);
    }
    // SAFETY: the callback has the signature that the function asks for.
    unsafe { EnumThreadWindows(GetCurrentThreadId(), Some(intercept_messages), 0) };
}

/// The main screen, less its task bar.
fn work_area() -> Option<RECT> {
    let mut area = RECT::default();
    // SAFETY: this request writes one rectangle.
    (unsafe { SystemParametersInfoW(SPI_GETWORKAREA, 0, (&raw mut area).cast(), 0) } != 0).then_some(area)
}

/// Puts [`procedure`] in front of miniquad's own, if `candidate` is the game's window.
unsafe extern "system" fn intercept_messages(candidate: HWND, _: LPARAM) -> i32 {
    let mut class = [0; 32];
    // SAFETY: the length is the array's.
    let length = unsafe { GetClassNameW(candidate, class.as_mut_ptr(), class.len() as i32) };
    if String::from_utf16_lossy(&class[..length as usize]) != "MINIQUADAPP" {
        return 1;
    }
    WINDOW.set(candidate);
    // SAFETY: what this index holds, before and after, is a window procedure.
    MINIQUAD_PROCEDURE.set(unsafe {
        std::mem::transmute::<isize, WNDPROC>(SetWindowLongPtrW(
            candidate,
            GWLP_WNDPROC,
            procedure as *const () as isize,
        ))
    });
    0
}

unsafe extern "system" fn procedure(window: HWND, message: u32, first: WPARAM, second: LPARAM) -> LRESULT {
    /// The bits of a mouse message's first parameter for the left, right and middle buttons.
    const BUTTONS_HELD: WPARAM = 0x13;
    // SAFETY: each call is given the parameters of the message that it is for.
    unsafe {
        match message {
            // miniquad does not pass a drop on, and panics on a folder.
            WM_DROPFILES => {
                DROPPED.with_borrow_mut(|dropped| dropped.extend(paths_of(first as HDROP)));
                return 0;
            }
            // The input method has taken this key: its Enter, Backspace or Escape is not meant for the game too.
            WM_KEYDOWN if first == usize::from(VK_PROCESSKEY) => {
                return DefWindowProcW(window, message, first, second);
            }
            // With the capture, a button that is released outside the window is still reported.
            WM_LBUTTONDOWN | WM_RBUTTONDOWN | WM_MBUTTONDOWN => _ = SetCapture(window),
            WM_LBUTTONUP | WM_RBUTTONUP | WM_MBUTTONUP if first & BUTTONS_HELD == 0 => _ = ReleaseCapture(),
            _ => {}
        }
        CallWindowProcW(MINIQUAD_PROCEDURE.get(), window, message, first, second)
    }
}

/// Takes the handle that `WM_DROPFILES` gives, and frees it.
unsafe fn paths_of(files: HDROP) -> Vec<PathBuf> {
    // SAFETY: each buffer is as long as the system has just said, with room for the final zero.
    unsafe {
        let path = |index| {
            let length = DragQueryFileW(files, index, null_mut(), 0);
            let mut path = vec![0; length as usize + 1];
            DragQueryFileW(files, index, path.as_mut_ptr(), length + 1);
            PathBuf::from(OsString::from_wide(&path[..length as usize]))
        };
        let paths = (0..DragQueryFileW(files, u32::MAX, null_mut(), 0)).map(path).collect();
        DragFinish(files);
        paths
    }
}

pub fn take_dropped() -> Vec<PathBuf> {
    DROPPED.take()
}

/// miniquad leaves full screen without giving the window its place back.
pub fn set_fullscreen(on: bool) {
    window::set_fullscreen(on);
    if on {
        PLACE.set((window::get_window_position(), window::screen_size()));
    } else {
        let ((x, y), (width, height)) = PLACE.get();
        window::set_window_size(width as u32, height as u32);
        window::set_window_position(x, y);
    }
}

/// Turns the input method on with its box at `place`, in device pixels, or off.
pub fn set_input_method(place: Option<Vec2>) {
    window::set_ime_enabled(place.is_some());
    // miniquad puts the box at the system's caret, which stays hidden.
    // SAFETY: the window is this thread's.
    unsafe {
        DestroyCaret();
        if let Some(place) = place {
            CreateCaret(WINDOW.get(), null_mut(), 1, 1);
            SetCaretPos(place.x as i32, place.y as i32);
        }
    }
}
