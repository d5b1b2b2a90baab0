//! Finds the leaps from a foothold, by trying every short series of the gestures that a person makes.

use std::collections::HashMap;
use std::rc::Rc;

use super::leap::{Flight, Foothold, Footing, GESTURE, Gesture, Leap};
use super::places::Places;
use super::work::Work;
use crate::level::Tile;
use crate::random::fold;
use crate::sim::{Game, Input, Mode, ONE};
use crate::tuning::unit::{DashAim, DashStyle};

/// Ticks between the moments at which a gesture is tried.
const BEAT: i32 = 10;
/// A player who stands still looks again after this many ticks.
const WAIT: i32 = 30;
/// How many leaps may make the same gesture at the same place in the air.
const ALIKE: u8 = 3;

/// A leap being tried.
struct Draft {
    flight: Flight,
    gestures: Vec<Gesture>,
    /// How many more gestures it is to have.
    left: usize,
}

pub(super) struct Leaps<'a> {
    game: &'a Game,
    work: &'a Work,
    places: &'a Places<'a>,
    tried: HashMap<u64, u8>,
}

impl<'a> Leaps<'a> {
    pub fn new(game: &'a Game, work: &'a Work, places: &'a Places) -> Self {
        Self { game, work, places, tried: HashMap::new() }
    }

    /// Offers each leap with `count` gestures, not counting one to run, turn or stop on the ground.
    pub async fn from(&mut self, from: &Rc<Foothold>, count: usize, mut offer: impl FnMut(Leap, &Flight)) {
        let start = |gestures, left| Draft { flight: from.now.clone(), gestures, left };
        let mut drafts = Vec::new();
        let steers = self.steers(&from.now);
        if from.footing != Footing::Ground {
            drafts.push(start(Vec::new(), count));
        } else {
            // A way that is already held needs no gesture.
            let is_held = |input: Input| input == from.now.input.without(self.idle_buttons(&from.now));
            for &input in
                steers.iter().rev().filter(|input| count == 0 || (input.x() != 0 && is_held(**input)))
            {
                let gesture = Gesture { tick: 0, input, press: Input::NONE };
                drafts.push(start(Vec::from_iter((!is_held(input)).then_some(gesture)), count));
            }
        }
        if count > 0 {
            let turns_back = |gesture: &Gesture| gesture.input.x() * from.player().vx < 0;
            for gesture in self.gestures(&from.now).into_iter().rev() {
                let on_ground = from.footing == Footing::Ground;
                let extra = usize::from(on_ground && turns_back(&gesture));
                if (!on_ground || gesture.press != Input::NONE) && count > extra {
                    drafts.push(start(vec![gesture], count - 1 - extra));
                }
            }
        }
        while let Some(draft) = drafts.pop() {
            let ticks = self.follow(from, draft, &mut drafts, &mut offer);
            self.work.spend(ticks + 4).await;
        }
    }

    /// Plays a draft to its end, and adds those that branch from it. Returns the ticks played.
    fn follow(
        &mut self,
        from: &Rc<Foothold>,
        Draft { mut flight, gestures, left }: Draft,
        drafts: &mut Vec<Draft>,
        offer: &mut impl FnMut(Leap, &Flight),
    ) -> i32 {
        let first = flight.tick;
        let home = self.places.spot(&from.now, from.footing);
        let mut met_wall = false;
        let mut next_beat = first + BEAT;
        loop {
            let was_dashing = flight.state.player.mode.is_dashing();
            let footing = flight.advance(self.game, &gestures);
            let player = &flight.state.player;
            let footing = footing.or_else(|| flight.is_long(from.player()).then_some(Footing::Air));
            let has_moved = |footing| self.places.spot(&flight, footing) != home;
            let mut offer = |footing| {
                if left == 0 {
                    offer(Leap::new(from, &gestures, &flight, footing), &flight);
                }
            };
            match footing {
                Some(Footing::Dead) => break,
                Some(Footing::Ground | Footing::Wall) if flight.tick - first < GESTURE => {}
                Some(Footing::Ground) if !has_moved(Footing::Ground) => {
                    let has_waited = flight.tick % WAIT == 0
                        && self.places.phase(&flight.state) != self.places.phase(&from.now.state);
                    if has_waited || flight.is_long(from.player()) {
                        offer(Footing::Ground);
                        break;
                    }
                    if flight.tick >= WAIT && !self.places.is_changing(&flight.state) && player.vx == 0 {
                        break;
                    }
                }
                // A jump may rise along a wall and land on its top, so a wall ends a leap only when it is held.
                Some(Footing::Wall) => {
                    let is_held = matches!(player.mode, Mode::WallSlide | Mode::Climb);
                    if has_moved(Footing::Wall) && (is_held || !met_wall) {
                        offer(Footing::Wall);
                        met_wall = true;
                    }
                    if (is_held && met_wall) || flight.is_long(from.player()) {
                        break;
                    }
                }
                Some(footing) => {
                    offer(footing);
                    break;
                }
                None => {}
            }
            let is_dashing = player.mode.is_dashing();
            if left > 0
                && !is_dashing
                && (flight.tick >= next_beat || was_dashing)
                && footing != Some(Footing::Ground)
            {
                next_beat = flight.tick + BEAT;
                for gesture in self.gestures(&flight) {
                    if self.is_fresh(&flight, gesture, left) {
                        let gestures = [&gestures[..], &[gesture]].concat();
                        drafts.push(Draft { flight: flight.clone(), gestures, left: left - 1 });
                    }
                }
            }
        }
        flight.tick - first
    }

    /// Many leaps pass through the same air, and what can be done from there need not be tried for all of them.
    fn is_fresh(&mut self, flight: &Flight, gesture: Gesture, left: usize) -> bool {
        let player = &flight.state.player;
        let speed = if gesture.press.has(Input::DASH) {
            [0, 0]
        } else {
            [player.vx, player.vy].map(|it| it / (7 * ONE))
        };
        let doing = [
            gesture.input.bits().into(),
            left as i32,
            speed[0],
            speed[1],
            player.timers.long_jump.min(1).into(),
        ];
        let key = fold(self.places.tile(&flight.state) ^ self.places.phase(&flight.state), doing);
        let count = self.tried.entry(key).or_default();
        *count = count.saturating_add(1);
        *count <= ALIKE
    }

    /// What may stay held from an earlier gesture with no effect on the ground.
    fn idle_buttons(&self, flight: &Flight) -> Input {
        let up = Input::toward(0, (-flight.state.player.gravity).into());
        let sprints = self.game.rules().dash_style == DashStyle::Sprint;
        Input::JUMP | up | if sprints { Input::NONE } else { Input::DASH }
    }

    /// The ways to go with no press.
    fn steers(&self, flight: &Flight) -> Vec<Input> {
        let player = &flight.state.player;
        let rules = self.game.rules();
        let solids = flight.state.solids(&self.game.stage, rules);
        let down = i32::from(player.gravity);
        let mut steers = Vec::new();
        for &x in self.places.sides() {
            steers.push(Input::toward(x, 0));
            if x == 0 {
                continue;
            }
            if rules.allow_dash && rules.dash_style == DashStyle::Sprint {
                steers.push(Input::toward(x, 0) | Input::DASH);
            }
            let ahead = |tiles| player.body().shifted(x * tiles * ONE, 0);
            let is_tunnel = |tiles| {
                let feet = ahead(tiles).beneath(down).shifted(0, -down * ONE / 2);
                !solids.is_free(ahead(tiles)) && solids.is_free(feet)
            };
            let is_dangerous =
                |tiles| ahead(tiles).cells().any(|cell| self.game.stage.grid.at(cell).is_hazard());
            if player.grounded && (player.low || (1..=3).any(|tiles| is_tunnel(tiles) || is_dangerous(tiles)))
            {
                steers.push(Input::toward(x, down));
            }
            if rules.allow_climb && solids.wall(player.body(), x, ONE / 2).is_some() {
                steers.extend([-down, 0, down].map(|y| Input::toward(x, y) | Input::GRAB));
            }
        }
        steers
    }

    fn gestures(&self, flight: &Flight) -> Vec<Gesture> {
        let player = &flight.state.player;
        let rules = self.game.rules();
        let down = i32::from(player.gravity);
        let steers = self.steers(flight);
        let jump_held = if flight.input.has(Input::JUMP) { Input::JUMP } else { Input::NONE };
        let mut gestures = Vec::new();
        let mut add =
            |input, press| gestures.push(Gesture { tick: flight.tick, input: input | press, press });

        let course = flight.input.without(self.idle_buttons(flight));
        for &steer in steers.iter().filter(|&&steer| steer != course) {
            add(steer | jump_held, Input::NONE);
        }
        if player.can_cut && player.fall_speed() < 0 && jump_held != Input::NONE {
            add(flight.input.without(Input::JUMP), Input::NONE);
        }
        let solids = flight.state.solids(&self.game.stage, rules);
        let by_wall =
            || [1, -1].into_iter().any(|x| solids.wall(player.body(), x, rules.wall_jump_reach).is_some());
        let can_jump = player.grounded || player.timers.coyote > 1 || player.air_jumps_used < rules.air_jumps;
        if (rules.allow_jump && can_jump) || (rules.allow_wall_jump && by_wall()) {
            steers
                .iter()
                .filter(|steer| steer.y() == 0 && !steer.has(Input::GRAB))
                .for_each(|&steer| add(steer, Input::JUMP));
        }
        if player.floor == Tile::OneWay {
            add(Input::toward(0, down), Input::JUMP);
        }
        if rules.dash_style == DashStyle::Burst
            && player.has_dash(rules)
            && player.timers.cooldown <= rules.dash_buffer
        {
            let aims: &[i32] = if rules.dash_aim == DashAim::EightWay { &[0, -down, down] } else { &[0] };
            for (&y, &x) in aims.iter().flat_map(|y| self.places.sides().iter().map(move |x| (y, x))) {
                let into_floor = y == down && player.grounded && player.floor.is_fixed();
                if (x, y) != (0, 0) && !into_floor {
                    add(Input::toward(x, y) | jump_held, Input::DASH);
                }
            }
        }
        gestures
    }
}
