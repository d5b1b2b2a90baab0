//! Plays the real screens with no window, for tests.

use std::path::Path;
use std::time::{Duration, Instant};

use blinkstep::assets::Assets;
use blinkstep::controls::{Button, PadEvent};
use blinkstep::random::Random;
use blinkstep::replay::Replay;
use blinkstep::sim::{Input, seconds};
use macroquad::input::{KeyCode, MouseButton, TouchPhase};
use macroquad::math::{Vec2, vec2};
use tempfile::TempDir;

use super::{App, Context, Event, Frame, Screen};
use crate::platform::{Arrival, Storage};

/// In the order in which presses can share a tick.
const KEYS: [(Input, KeyCode); 7] = [
    (Input::LEFT, KeyCode::Left),
    (Input::RIGHT, KeyCode::Right),
    (Input::UP, KeyCode::Up),
    (Input::DOWN, KeyCode::Down),
    (Input::GRAB, KeyCode::Z),
    (Input::DASH, KeyCode::X),
    (Input::JUMP, KeyCode::Space),
];

pub struct Driver {
    pub app: App,
    /// The window's size. It starts at 1280 × 720.
    pub size: Vec2,
    /// The room is drawn on one frame in this many, to keep long tests quick. It starts at 16.
    pub draw_every: u32,
    /// How long each frame took, and the status after it.
    pub times: Vec<(Duration, String)>,
    frames: u32,
    home: TempDir,
}

impl Driver {
    /// Starts on the screen that `first` makes, with an empty data folder.
    pub fn new(first: impl FnOnce(&mut Context) -> Box<dyn Screen>) -> Self {
        Self::open(tempfile::tempdir().unwrap(), Assets::default(), first)
    }

    pub fn open(home: TempDir, assets: Assets, first: impl FnOnce(&mut Context) -> Box<dyn Screen>) -> Self {
        let mut cx = Context::new(Storage::at(home.path()), assets);
        let first = first(&mut cx);
        let mut driver = Self {
            app: App::new(cx, first),
            size: vec2(1280.0, 720.0),
            draw_every: 16,
            times: Vec::new(),
            frames: 0,
            home,
        };
        driver.frame(0.0, []);
        driver
    }

    /// Closes the window, and starts the game again with the same data folder.
    pub fn reopen(mut self, first: impl FnOnce(&mut Context) -> Box<dyn Screen>) -> Self {
        self.app.save();
        Self::open(self.home, Assets::default(), first)
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub fn status(&self) -> String {
        self.app.status()
    }

    /// The top screen, which must be a `T`.
    pub fn top<T: Screen>(&self) -> &T {
        let top = self.app.stack.top().and_then(|top| (top as &dyn std::any::Any).downcast_ref());
        top.unwrap_or_else(|| panic!("another screen is on top: {}", self.status()))
    }

    pub fn frame(&mut self, seconds: f64, events: impl IntoIterator<Item = Event>) {
        self.frames += 1;
        let (events, unseen) = (events.into_iter().collect(), !self.frames.is_multiple_of(self.draw_every));
        let started = Instant::now();
        self.app.frame(&Frame { seconds, size: self.size, dpi: 1.0, events, unseen });
        self.times.push((started.elapsed(), self.status()));
    }

    /// One frame at 60 a second.
    pub fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        self.frame(1.0 / 60.0, events);
    }

    pub fn wait(&mut self, seconds: f64) {
        (0..(seconds * 60.0).round() as u32).for_each(|_| self.send([]));
    }

    /// Runs frames until the status holds `text`, for at most ten seconds of the game's time.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        for _ in 0..600 {
            if self.status().contains(text) {
                return;
            }
            self.send([]);
        }
        panic!("gave up waiting for `{text}`; the status is `{}`", self.status());
    }

    pub fn key(&mut self, key: KeyCode, down: bool) {
        self.send([Event::Key { key, down }]);
    }

    /// Presses the keys in order, then lets go of them: `tap(&[LeftControl, S])`.
    pub fn tap(&mut self, keys: &[KeyCode]) {
        self.send(keys.iter().map(|&key| Event::Key { key, down: true }));
        self.send(keys.iter().rev().map(|&key| Event::Key { key, down: false }));
    }

    pub fn type_text(&mut self, text: &str) {
        self.send(text.chars().map(Event::Char));
    }

    /// Presses the left button at the first place, moves through the rest, and lets go. One place is a click.
    pub fn drag(&mut self, places: &[Vec2]) {
        let button = |down| Event::Button { button: MouseButton::Left, down };
        for (index, &at) in places.iter().enumerate() {
            self.send([Event::Pointer(at)]);
            if index == 0 {
                self.send([button(true)]);
            }
        }
        self.send([button(false)]);
    }

    /// Clicks the control with this label.
    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.wait(0.05);
        let controls: Vec<_> = self.app.cx.widgets.controls().collect();
        let Some((_, rect)) = controls.iter().find(|(other, _)| *other == label) else {
            panic!("there is no `{label}` among {:?}", controls.iter().map(|it| it.0).collect::<Vec<_>>());
        };
        self.drag(&[rect.center()]);
    }

    /// The notices that are showing, a line each.
    pub fn notices(&self) -> String {
        self.app.cx.notices.texts().collect::<Vec<_>>().join("\n")
    }

    /// Restarts the room by holding R, then plays a route with the default keys, exact to the tick.
    pub fn play(&mut self, route: &Replay) {
        self.key(KeyCode::R, true);
        self.wait(1.0);
        self.frame(0.0, [Event::Key { key: KeyCode::R, down: false }]);
        let mut held = Input::NONE;
        for input in route.inputs().chain([Input::NONE]) {
            let changes = |down| {
                let changed =
                    KEYS.into_iter().filter(move |key| input.has(key.0) == down && held.has(key.0) != down);
                changed.map(move |(_, key)| Event::Key { key, down })
            };
            self.frame(seconds(1), changes(false).chain(changes(true)));
            held = input;
        }
    }

    /// Sends this many seeded random events, about 20 to a frame, in frames of uneven length.
    pub fn mash(&mut self, seed: u64, events: usize) {
        let mut random = Random::new(seed);
        let mut left = events;
        while left > 0 && !self.app.has_ended() {
            let count = random.below(40).min(left);
            let events: Vec<Event> = (0..count).map(|_| random_event(&mut random, self.size)).collect();
            self.frame([0.0, 0.004, 0.016, 0.016, 0.05, 2.0][random.below(6)], events);
            left -= count;
        }
        // Nothing stays held.
        self.send([Event::Focus(false), Event::Focus(true)]);
    }
}

fn random_event(random: &mut Random, size: Vec2) -> Event {
    use KeyCode::*;
    #[rustfmt::skip]
    const ANY_KEY: [KeyCode; 72] = [
        A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z, Key0, Key1, Key2, Key3, Key9,
        Left, Right, Up, Down, Left, Right, Up, Down, Space, Space, Enter, Escape, Tab, Backspace, Delete, Home, End,
        PageUp, PageDown, LeftShift, LeftControl, LeftAlt, Comma, Period, Minus, Equal, Slash, LeftBracket,
        RightBracket, GraveAccent, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, Unknown,
    ];
    const TEXTS: [&str; 5] = ["", "P.E\n###", "name: é\n\n.P*E\n#^##", "gravity = 20", "\u{202e}?\t"];
    const PHASES: [TouchPhase; 4] =
        [TouchPhase::Started, TouchPhase::Moved, TouchPhase::Ended, TouchPhase::Cancelled];
    let mut pick = |count: usize| random.below(count);
    let lean = vec2(pick(201) as f32, pick(201) as f32) / 100.0 - 1.0;
    let (at, down) = (size * (0.5 + lean * 0.55), pick(2) == 0);
    match pick(1000) {
        0 => Event::Focus(false),
        1 => Event::Arrival(Arrival::Paste(TEXTS[pick(TEXTS.len())].into())),
        2 => {
            Event::Arrival(Arrival::File { name: "a.txt".into(), text: Ok(TEXTS[pick(TEXTS.len())].into()) })
        }
        3..20 => Event::Focus(true),
        20..50 => Event::Pad(PadEvent::Button { pad: 0, button: Button::all().nth(pick(16)).unwrap(), down }),
        50..70 => Event::Pad(PadEvent::Stick { pad: 0, x: lean.x, y: lean.y }),
        70..130 => Event::Touch { finger: pick(3) as u64, phase: PHASES[pick(4)], at },
        130..160 => Event::Wheel(lean * 3.0),
        160..240 => Event::Char(['a', 'P', '#', '7', '.', '-', ' ', 'é', '語'][pick(9)]),
        240..340 => Event::Button {
            button: [MouseButton::Left, MouseButton::Left, MouseButton::Right, MouseButton::Middle][pick(4)],
            down,
        },
        340..540 => Event::Pointer(at),
        _ => Event::Key { key: ANY_KEY[pick(ANY_KEY.len())], down },
    }
}
