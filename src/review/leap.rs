//! Footholds, where a player can see how things stand, and the leaps between them, which are played by timing alone.

use std::rc::Rc;

use crate::sim::{Event, Fx, Game, Input, Mode, ONE, Player, State, step};

/// The earliest that a leap's first gesture can come, in ticks before its foothold.
const LEAD: i32 = 24;
/// A gesture takes this many ticks, since a key that is down has to come up first.
pub(super) const GESTURE: i32 = 2;
/// A flight this long, or this far up or down, gives the player time to look again.
const LONG_FLIGHT: (i32, Fx) = (200, 9 * ONE);

/// One movement of the hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Gesture {
    /// Counted from the leap's foothold.
    pub tick: i32,
    /// What is held from then on.
    pub input: Input,
    /// The buttons that are pressed anew, even if they were down.
    pub press: Input,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Footing {
    Ground,
    Wall,
    /// A launch, or a dash given back in the air.
    Boost,
    /// A turn of gravity, or a point in a long flight.
    Air,
    Exit,
    Dead,
}

/// A game being played by gestures.
#[derive(Clone)]
pub(super) struct Flight {
    pub state: State,
    /// Counted from the leap's foothold.
    pub tick: i32,
    pub input: Input,
    events: Vec<Event>,
}

impl Flight {
    pub fn new(state: State, input: Input) -> Self {
        Self { state, tick: 0, input, events: Vec::new() }
    }

    /// Plays one tick, and says what the player has come to, if anything.
    pub fn advance(&mut self, game: &Game, gestures: &[Gesture]) -> Option<Footing> {
        let mut input = self.input;
        if let Some(gesture) = gestures.iter().find(|gesture| gesture.tick == self.tick) {
            input = gesture.input.without(Input::from_bits(gesture.press.bits() & self.input.bits()));
            self.input = gesture.input;
        }
        let Player { dashes_used, gravity, .. } = self.state.player;
        self.events.clear();
        step(&mut self.state, &game.stage, game.rules(), input, &mut self.events);
        self.tick += 1;
        let player = &self.state.player;
        if player.mode == Mode::Dead {
            Some(Footing::Dead)
        } else if self.state.finished {
            Some(Footing::Exit)
        } else if player.grounded {
            // A slide runs its course, but the runner's lasts for as long as they like.
            let is_sliding = player.mode == Mode::Slide && !game.stage.runner;
            let safe = !player.invincible() && !player.mode.is_dashing() && !player.on_hazard && !is_sliding;
            safe.then_some(Footing::Ground)
        } else if self.is_boosted(dashes_used) {
            Some(Footing::Boost)
        } else if player.gravity != gravity {
            Some(Footing::Air)
        } else {
            self.is_on_wall(game).then_some(Footing::Wall)
        }
    }

    fn is_boosted(&self, dashes_used: u8) -> bool {
        let has = |test: fn(&Event) -> bool| self.events.iter().any(test);
        // A jump on the tick after a landing also leaves the ground with the dash given back.
        let refilled = self.state.player.dashes_used < dashes_used && !has(|event| *event == Event::Jump);
        refilled || has(|event| matches!(event, Event::Spring(_)))
    }

    fn is_on_wall(&self, game: &Game) -> bool {
        let player = &self.state.player;
        let rules = game.rules();
        let holds = || self.state.solids(&game.stage, rules).wall(player.body(), player.blocked.into(), 0);
        let touching = player.blocked != 0 && !player.mode.is_dashing() && !player.on_hazard;
        player.mode == Mode::Climb
            || (touching && (rules.allow_wall_jump || rules.allow_climb) && holds().is_some())
    }

    pub fn is_long(&self, from: &Player) -> bool {
        let player = &self.state.player;
        !player.mode.is_dashing()
            && (self.tick >= LONG_FLIGHT.0 || (player.y - from.y).abs() >= LONG_FLIGHT.1)
    }
}

/// A moment that has really been reached.
pub(super) struct Foothold {
    pub footing: Footing,
    /// At tick 0.
    pub now: Flight,
    /// A little before, with no gesture in between, so that the next one can be played early.
    pub lead_in: Flight,
}

impl Foothold {
    pub fn at(state: &State) -> Rc<Self> {
        let now = Flight::new(state.clone(), state.player.held);
        Rc::new(Self { footing: Footing::Ground, lead_in: now.clone(), now })
    }

    pub fn player(&self) -> &Player {
        &self.now.state.player
    }
}

#[derive(Clone)]
pub(super) struct Leap {
    pub from: Rc<Foothold>,
    pub gestures: Vec<Gesture>,
    /// When, on what and where it ends if it is played exactly.
    pub ticks: i32,
    pub footing: Footing,
    pub end: (Fx, Fx),
}

impl Leap {
    /// The leap that has brought `flight` to where it is.
    pub fn new(from: &Rc<Foothold>, gestures: &[Gesture], flight: &Flight, footing: Footing) -> Self {
        let end = (flight.state.player.x, flight.state.player.y);
        Self { from: from.clone(), gestures: gestures.to_vec(), ticks: flight.tick, footing, end }
    }

    /// Plays it exactly.
    pub fn arrive(&self, game: &Game) -> Rc<Foothold> {
        let mut flight = self.from.lead_in.clone();
        let settled = self.gestures.last().map_or(flight.tick, |gesture| gesture.tick + GESTURE);
        let [mut lead_in, mut now] =
            [settled.clamp(self.ticks - LEAD, self.ticks), self.ticks].map(|until| {
                while flight.tick < until {
                    flight.advance(game, &self.gestures);
                }
                flight.clone()
            });
        lead_in.tick -= self.ticks;
        now.tick = 0;
        Rc::new(Foothold { footing: self.footing, now, lead_in })
    }

    /// One input a tick.
    pub fn inputs(&self, game: &Game) -> impl Iterator<Item = Input> {
        let mut flight = self.from.now.clone();
        (0..self.ticks).map(move |_| {
            flight.advance(game, &self.gestures);
            flight.state.player.held
        })
    }
}

/// Cuts a route that starts at `from` into leaps.
pub(super) fn cut(game: &Game, mut from: Rc<Foothold>, inputs: &[Input]) -> Vec<Leap> {
    let mut leaps = Vec::new();
    let mut flight = from.now.clone();
    let mut gestures = Vec::new();
    let mut before = None;
    for &input in inputs {
        if input != flight.input {
            gestures.push(Gesture { tick: flight.tick, input, press: Input::NONE });
        }
        let footing = flight.advance(game, &gestures);
        let is_new = footing != before || flight.tick >= LEAD;
        before = footing;
        if let Some(footing) =
            footing.filter(|_| is_new).or(flight.is_long(from.player()).then_some(Footing::Air))
        {
            let leap = Leap::new(&from, &std::mem::take(&mut gestures), &flight, footing);
            from = leap.arrive(game);
            flight = from.now.clone();
            leaps.push(leap);
        }
    }
    leaps
}
