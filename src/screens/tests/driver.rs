//! Plays the real screens with no window, for tests.

use std::path::Path;
use std::rc::Rc;
use std::time::{Duration, Instant};

use blinkstep::assets::Assets;
use blinkstep::controls::{Button, PadEvent};
use blinkstep::level::Level;
use blinkstep::random::Random;
use blinkstep::replay::Replay;
use blinkstep::sim::{Game, Input, seconds};
use macroquad::input::{KeyCode, MouseButton, TouchPhase};
use macroquad::math::{Rect, Vec2, vec2};
use tempfile::TempDir;

use crate::app::current_game::CurrentGame;
use crate::app::documents::Documents;
use crate::app::route::LevelToPlay;
use crate::app::session::Session;
use crate::app::{App, Event, Frame, Route, Screen, Services};
use crate::platform::{Arrival, Storage};
use crate::screens::Screens;
use crate::screens::play::Play;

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
    home: Rc<TempDir>,
    /// Where the pointer was last pressed.
    last_press: Option<Vec2>,
}

pub fn game(text: &str) -> Game {
    Game::of(Level::parse(text).unwrap())
}

/// The route to a level outside the campaign.
pub fn playing(game: Game) -> Route {
    LevelToPlay::new(game).into()
}

impl Driver {
    /// With an empty data folder, which is also the folder that typed paths start from.
    pub fn new(first: Route) -> Self {
        Self::open(Rc::new(tempfile::tempdir().unwrap()), Assets::default(), |_| first)
    }

    pub fn open(home: Rc<TempDir>, assets: Assets, first: impl FnOnce(&Documents) -> Route) -> Self {
        Self::open_game(home, CurrentGame::default(), assets, first)
    }

    /// Closes the window, and opens one on the title of `game` with the same data folder.
    pub fn reopen_game(mut self, game: CurrentGame) -> Self {
        self.app.save();
        Self::open_game(self.home.clone(), game, Assets::default(), |_| Route::Title)
    }

    fn open_game(
        home: Rc<TempDir>,
        game: CurrentGame,
        assets: Assets,
        first: impl FnOnce(&Documents) -> Route,
    ) -> Self {
        let storage = Storage::at(home.path());
        let services =
            Services::new(storage.clone(), Documents::new(storage, home.path().into()), game, assets);
        let first = first(&services.documents);
        let mut driver = Self {
            app: App::new(services, Box::<Screens>::default(), first),
            size: vec2(1280.0, 720.0),
            draw_every: 16,
            times: Vec::new(),
            frames: 0,
            home,
            last_press: None,
        };
        driver.frame(0.0, []);
        driver
    }

    /// A second window on the same data folder.
    pub fn beside(&self, first: impl FnOnce(&Documents) -> Route) -> Self {
        Self::open(self.home.clone(), Assets::default(), first)
    }

    /// Closes the window, and starts the game again with the same data folder.
    pub fn reopen(mut self, first: impl FnOnce(&Documents) -> Route) -> Self {
        self.app.save();
        self.beside(first)
    }

    /// Ends the window with no chance to save.
    pub fn kill(self) {
        std::mem::forget(self.app.services.saves);
    }

    /// A file in the data folder.
    #[track_caller]
    pub fn stored(&self, name: &str) -> String {
        std::fs::read_to_string(self.home().join(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The texts of the files in a folder of the data folder, in order of name.
    pub fn stored_in(&self, folder: &str) -> Vec<String> {
        let names = Storage::at(self.home()).list(folder).unwrap();
        names.iter().map(|name| self.stored(&format!("{folder}/{name}"))).collect()
    }

    /// Of the top screen, which must be a room in play.
    pub fn session(&self) -> &Session {
        &self.top::<Play>().session
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub fn status(&self) -> String {
        self.app.status()
    }

    /// The top screen, which must be a `T`.
    pub fn top<T: Screen>(&self) -> &T {
        let top = self.app.top().and_then(|top| (top as &dyn std::any::Any).downcast_ref());
        top.unwrap_or_else(|| panic!("another screen is on top: {}", self.status()))
    }

    pub fn frame(&mut self, seconds: f64, events: impl IntoIterator<Item = Event>) {
        self.frames += 1;
        let events = events.into_iter().collect();
        let unseen = !self.frames.is_multiple_of(self.draw_every);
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
        self.last_press = places.first().copied();
    }

    pub fn has_control(&self, label: &str) -> bool {
        self.app.widgets.controls().any(|(other, _)| other == label)
    }

    #[track_caller]
    pub fn control(&mut self, label: &str) -> Rect {
        self.wait(0.05);
        let controls: Vec<_> = self.app.widgets.controls().collect();
        match controls.iter().find(|(other, _)| *other == label) {
            Some((_, rect)) => *rect,
            None => panic!(
                "there is no `{label}` among {:?} in {}",
                controls.iter().map(|it| it.0).collect::<Vec<_>>(),
                self.status()
            ),
        }
    }

    /// Clicks the control with this label. As a person does, it looks before it clicks twice in one place.
    #[track_caller]
    pub fn click(&mut self, label: &str) {
        let at = self.control(label).center();
        if self.last_press.is_some_and(|last| last.distance(at) < 16.0) {
            self.wait(0.7);
        }
        self.drag(&[at]);
    }

    pub fn hold(&mut self, key: KeyCode, seconds: f64) {
        self.key(key, true);
        self.wait(seconds);
        self.key(key, false);
    }

    /// Types into the field that is opening, and presses Enter.
    pub fn enter(&mut self, text: &str) {
        self.wait(0.05);
        self.type_text(text);
        self.tap(&[KeyCode::Enter]);
    }

    pub fn touch(&mut self, finger: u64, phase: TouchPhase, at: Vec2) {
        self.send([Event::Touch { finger, phase, at }]);
    }

    pub fn tap_at(&mut self, at: Vec2) {
        self.touch(9, TouchPhase::Started, at);
        self.touch(9, TouchPhase::Ended, at);
    }

    pub fn paste(&mut self, text: &str) {
        self.send([Event::Arrival(Arrival::Paste(text.into()))]);
    }

    pub fn drop_file(&mut self, name: &str, text: &str) {
        self.send([Event::Arrival(Arrival::File { name: name.into(), text: Ok(text.into()) })]);
    }

    pub fn follow_link(&mut self, fragment: &str) {
        self.send([Event::Arrival(Arrival::Fragment(fragment.into()))]);
    }

    /// The person goes to another window, and comes back.
    pub fn refocus(&mut self) {
        self.send([Event::Focus(false)]);
        self.send([Event::Focus(true)]);
    }

    /// The widgets' labels in the last frame, a line each.
    pub fn words(&self) -> String {
        self.app.widgets.words.join("\n")
    }

    /// The notices that are showing, a line each.
    pub fn notices(&self) -> String {
        self.app.services.notices.texts().collect::<Vec<_>>().join("\n")
    }

    /// Restarts the room by holding R, then plays a route with the default keys, exact to the tick.
    pub fn play(&mut self, route: &Replay) {
        self.key(KeyCode::R, true);
        self.wait(1.0);
        self.frame(0.0, [Event::Key { key: KeyCode::R, down: false }]);
        self.play_on(route);
    }

    /// Plays a route from where the player is.
    pub fn play_on(&mut self, route: &Replay) {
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
    let at = size * (0.5 + lean * 0.55);
    let down = pick(2) == 0;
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
