//! The outermost edge: the one file of the game that listens to a real window.

use macroquad::conf::Conf;
use macroquad::input::{self, KeyCode, MouseButton, utils};
use macroquad::math::{Vec2, vec2};
use macroquad::miniquad::{self, EventHandler, KeyMods, TouchPhase};
use macroquad::window::{next_frame, screen_dpi_scale, screen_height, screen_width};

use blinkstep::assets::Assets;

use super::splitter::Splitter;
use super::{App, Context, Event, Frame, Screen, crash, icon};
use crate::platform::{self, Gamepads, Storage};

/// Opens the window, and runs from the screen that `first` makes until the game ends.
pub fn run(assets: Assets, first: impl FnOnce(&mut Context) -> Box<dyn Screen> + 'static) {
    let window = miniquad::conf::Conf {
        window_title: "Blinkstep".into(),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        icon: Some(icon::icon()),
        platform: miniquad::conf::Platform { linux_wm_class: "blinkstep", ..Default::default() },
        ..Default::default()
    };
    platform::open_window(Conf { miniquad_conf: window, ..Conf::default() }, async move {
        let storage = Storage::open();
        crash::install(storage.clone());
        let mut cx = Context::new(storage, assets);
        let _speaker = cx.audio.start(cx.skin.bank.clone());
        let first = first(&mut cx);
        frames(App::new(cx, first)).await;
    });
}

async fn frames(mut app: App) {
    input::simulate_mouse_with_touch(false);
    input::prevent_quit();
    let subscriber = utils::register_input_subscriber();
    let (mut pads, mut splitter) = (Gamepads::start(), Splitter::new(platform::is_scripted()));
    let (mut then, mut status) = (platform::now(), String::new());
    // A browser goes full screen only when it is asked to by hand.
    app.cx.options.fullscreen &= !platform::IS_WEB;
    let (mut asked_full, mut was_full) = (false, false);
    loop {
        let is_full = platform::is_fullscreen();
        if std::mem::replace(&mut was_full, is_full) != is_full {
            (app.cx.options.fullscreen, asked_full) = (is_full, is_full);
        } else if app.cx.options.fullscreen != asked_full {
            asked_full = !asked_full;
            platform::set_fullscreen(asked_full);
        }
        let mut listener = Listener { dpi: screen_dpi_scale(), events: Vec::new() };
        utils::repeat_all_miniquad_input(&mut listener, subscriber);
        let Listener { dpi, mut events } = listener;
        events.extend(pads.poll().into_iter().map(Event::Pad));
        events.extend(platform::arrivals().into_iter().map(Event::Arrival));
        // macroquad queues typed characters for itself too, until they are taken.
        input::clear_input_queue();

        let now = platform::now();
        let size = vec2(screen_width(), screen_height());
        let frame =
            Frame { seconds: now - std::mem::replace(&mut then, now), size, dpi, events, unseen: false };
        splitter.split(frame).iter().for_each(|frame| app.frame(frame));
        let closing = input::is_quit_requested() || platform::interrupted();
        if closing {
            app.save();
        }
        // A page that was told it may be closing can be brought back from the browser's history.
        if app.has_ended() || closing && !platform::IS_WEB {
            return;
        }
        app.cx.canvas.flush();
        let line = app.status();
        if line != status {
            platform::announce(&line);
            status = line;
        }
        platform::pace(app.cx.frame_rate());
        next_frame().await;
    }
}

struct Listener {
    dpi: f32,
    events: Vec<Event>,
}

impl Listener {
    fn place(&self, x: f32, y: f32) -> Vec2 {
        vec2(x, y) / self.dpi
    }

    fn button(&mut self, button: MouseButton, x: f32, y: f32, down: bool) {
        self.mouse_motion_event(x, y);
        self.events.push(Event::Button { button, down });
    }
}

impl EventHandler for Listener {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, held: KeyMods, repeat: bool) {
        if key == KeyCode::V && (held.ctrl || held.logo) && !repeat {
            platform::paste_key_pressed();
        }
        self.events.push(Event::Key { key, down: true });
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.events.push(Event::Key { key, down: false });
    }

    fn char_event(&mut self, letter: char, held: KeyMods, _: bool) {
        // Windows reports AltGr as Ctrl with Alt, and macOS its function keys as private-use characters.
        let shortcut = held.ctrl && !held.alt || held.logo;
        if !(shortcut || letter.is_control() || ('\u{e000}'..='\u{f8ff}').contains(&letter)) {
            self.events.push(Event::Char(letter));
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.events.push(Event::Pointer(self.place(x, y)));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, x, y, true);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, x, y, false);
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.events.push(Event::Wheel(vec2(x, y) / platform::wheel_notch()));
    }

    fn touch_event(&mut self, phase: TouchPhase, finger: u64, x: f32, y: f32) {
        self.events.push(Event::Touch { finger, phase: phase.into(), at: self.place(x, y) });
    }

    fn window_minimized_event(&mut self) {
        self.events.push(Event::Focus(false));
    }

    fn window_restored_event(&mut self) {
        self.events.push(Event::Focus(true));
    }
}
