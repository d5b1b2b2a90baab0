//! Lets a test of a mechanic read like a level: rows of tiles, inputs, an expected number.

use blinkstep::anim::dash::{self, Ghosts};
use blinkstep::level::{Level, Tile};
use blinkstep::replay::{Playback, Replay};
use blinkstep::sim::fixed::to_f64;
use blinkstep::sim::{Cause, Event, Game, Player, State};

/// The state after one tick, in tiles and seconds.
#[derive(Clone, Debug)]
pub struct Frame {
    pub x: f64,
    pub y: f64,
    pub vx: f64,
    pub vy: f64,
    pub stance: &'static str,
    pub player: Player,
    pub state: State,
    pub events: Vec<Event>,
    pub stretch: f32,
    pub alpha: f32,
    pub ghosts: usize,
}

/// Indexed by tick, with the start at 0.
#[derive(Debug)]
pub struct Scene(Vec<Frame>);

impl std::ops::Deref for Scene {
    type Target = [Frame];

    fn deref(&self) -> &[Frame] {
        &self.0
    }
}

/// A level that needs no exit.
pub fn level(source: &str) -> Level {
    let (level, _, problems) = Level::read(source);
    assert!(problems.iter().all(|it| it.message.contains("no exit")), "{}", problems.render("level"));
    level
}

/// `keys` over 200 by 40 tiles of air, with the start in the middle, on a floor or not.
pub fn open_space(keys: &str, floor: bool) -> String {
    let row = |tile: Tile| format!("{}\n", tile.glyph().to_string().repeat(200));
    let under = if floor { Tile::Stone } else { Tile::Air };
    format!("{keys}\n{}{}P\n{}", row(Tile::Air).repeat(19), ".".repeat(100), row(under).repeat(20))
}

pub fn flat(keys: &str) -> String {
    open_space(keys, true)
}

/// Plays the lines of a replay, written with spaces between. No tick may end inside a solid.
pub fn play(source: &str, inputs: &str) -> Scene {
    let replay = Replay::parse(&inputs.replace(' ', "\n").replace("@set\n", "@set ")).unwrap();
    let mut playback = Playback::on(Game::of(level(source)), replay);
    let mut ghosts = Ghosts::default();
    let mut frames = Vec::new();
    let mut events = Vec::new();
    loop {
        let game = &playback.game;
        let player = playback.game.state.player;
        assert!(
            game.state.deaths > 0 || game.solids().is_free(player.body()),
            "inside a solid: {:?}",
            game.state
        );
        ghosts.tick(game, || ());
        let [x, y, vx, vy] = [player.x, player.y, player.velocity().0, player.velocity().1].map(to_f64);
        let stretch = dash::stretch(game);
        let alpha = dash::alpha(game);
        let ghosts = ghosts.iter(game.look()).count();
        let stance = player.stance().name();
        let state = game.state.clone();
        let happened = std::mem::take(&mut events);
        frames.push(Frame { x, y, vx, vy, stance, player, state, events: happened, stretch, alpha, ghosts });
        if playback.tick(&mut events).is_none() {
            return Scene(frames);
        }
    }
}

impl Scene {
    pub fn end(&self) -> &Frame {
        self.last().unwrap()
    }

    /// The ticks with an event of this name.
    pub fn when(&self, name: &str) -> Vec<usize> {
        self.ticks(|frame| frame.events.iter().any(|event| event.name() == Some(name)))
    }

    pub fn ticks(&self, test: impl Fn(&Frame) -> bool) -> Vec<usize> {
        (0..self.len()).filter(|&tick| test(&self[tick])).collect()
    }

    #[track_caller]
    pub fn first(&self, test: impl Fn(&Frame) -> bool) -> usize {
        self.iter().position(test).expect("it never happened")
    }

    /// How far above the start the player ever was.
    pub fn peak(&self) -> f64 {
        self.iter().map(|frame| self[0].y - frame.y).fold(0.0, f64::max)
    }

    /// What first killed the player.
    pub fn death(&self) -> Option<Cause> {
        let frame = &self[*self.when("death").first()?];
        frame
            .events
            .iter()
            .rev()
            .find_map(|event| if let Event::Transition { cause, .. } = event { Some(*cause) } else { None })
    }

    /// The stances in order, each once for as long as it lasts.
    pub fn stances(&self) -> String {
        let mut stances: Vec<_> = self.iter().map(|frame| frame.stance).collect();
        stances.dedup();
        stances.join(" ")
    }
}

#[track_caller]
pub fn near(found: f64, expected: f64, within: f64) {
    assert!((found - expected).abs() <= within, "{found} is not within {within} of {expected}");
}
