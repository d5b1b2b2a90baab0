//! One tick, from top to bottom. Play, replay and search all come through [`step`].

use super::event::Sink;
use super::fixed::{Fx, ONE, Rect};
use super::player::{HEIGHT, LOW_HEIGHT, WIDTH};
use super::{Cause, Event, Events, Input, Mode, Player, Rules, Solids, Stage, State};
use crate::level::Zone;

/// Advances `state` by one tick in which `input` is held.
pub fn step(state: &mut State, stage: &Stage, rules: &Rules, input: Input, events: &mut impl Events) {
    if !state.finished {
        Tick::new(state, stage, rules, input, events).run();
    }
}

/// A tick in progress. Each mechanic adds its methods in a file of its own.
pub(super) struct Tick<'a> {
    pub state: &'a mut State,
    pub stage: &'a Stage,
    pub rules: &'a Rules,
    pub input: Input,
    pub events: Sink<'a>,
}

impl<'a> Tick<'a> {
    pub fn new(
        state: &'a mut State,
        stage: &'a Stage,
        rules: &'a Rules,
        input: Input,
        events: &'a mut impl Events,
    ) -> Self {
        let steering = Input::LEFT | Input::UP | Input::GRAB;
        let input = if stage.runner { input.without(steering) | Input::RIGHT } else { input };
        Self { state, stage, rules, input, events: events.sink() }
    }

    fn run(&mut self) {
        self.state.tick += 1;
        self.state.clock += 1;
        self.state.player.timers.count_down();
        self.buffer_presses();
        self.expire_marks();
        if self.is_alive() {
            self.ride_platforms();
        } else if self.state.player.timers.mode == 0 {
            return self.respawn();
        }
        if self.is_alive() {
            let zone = self.stage.zone(self.state.player.body().cell());
            self.obey_gravity(zone);
            self.choose_move();
            let velocity = self.work_out_velocity(zone);
            self.travel(velocity);
        }
        self.keep_beat();
        if !self.stage.spawns.is_empty() {
            self.move_enemies();
        }
    }

    /// The order here is the order of priority.
    fn choose_move(&mut self) {
        self.end_dash();
        self.rest_on_ground();
        self.face();
        self.start_dash();
        if !self.state.player.mode.is_dashing() {
            self.jump();
            self.crouch_or_slide();
            self.hold_walls();
        }
    }

    /// Worked out afresh on every tick. Returns the mean velocity over the tick, outside forces included.
    fn work_out_velocity(&mut self, zone: Zone) -> (Fx, Fx) {
        match self.state.player.mode {
            Mode::Windup => (0, 0),
            Mode::Dash => self.dash_velocity(),
            Mode::Climb => self.climb_velocity(),
            _ => {
                self.steer();
                let vy = self.fall();
                let (outside_x, outside_y) = self.outside_forces(zone);
                (self.state.player.vx + self.state.player.drift + outside_x, vy + outside_y)
            }
        }
    }

    /// A press waits in its buffer until the move can happen or the buffer runs out.
    fn buffer_presses(&mut self) {
        let player = &mut self.state.player;
        player.dash_age = player.dash_age.saturating_add(1);
        let before = std::mem::replace(&mut player.held, self.input);
        if before == self.input {
            return;
        }
        let pressed = self.input.without(before);
        if pressed.has(Input::JUMP) {
            player.timers.jump_buffer = self.rules.jump_buffer + 1;
        }
        if pressed.has(Input::DASH) {
            player.timers.dash_buffer = self.rules.dash_buffer + 1;
        }
        let down = i32::from(player.gravity);
        if self.input.y() == down && before.y() != down {
            player.timers.slide_buffer = self.rules.jump_buffer + 1;
        }
    }

    fn rest_on_ground(&mut self) {
        let player = &mut self.state.player;
        if player.grounded {
            player.timers.coyote = self.rules.coyote_time + 1;
            player.fatigue = 0;
            // Without the hazard test, a bed of spikes could be crossed by dashing into it again and again.
            if !player.mode.is_dashing() && !player.on_hazard {
                player.refill();
            }
        }
    }

    fn obey_gravity(&mut self, zone: Zone) {
        // The depths of a thick veil are too far from any air to have its zone.
        if zone.gravity() == self.state.player.gravity || self.is_in_veil() {
            return;
        }
        let player = &mut self.state.player;
        player.gravity = zone.gravity();
        player.lift_off();
        player.end_jump();
        // An edge that each side's gravity pulls toward would hold a body for ever, so it can be jumped from.
        let beneath = player.body().cell().shifted(0, player.gravity.into());
        if player.fall_speed() < 0 && self.stage.zone(beneath).gravity() != player.gravity {
            player.timers.coyote = self.rules.coyote_time + 1;
        }
        self.events.emit(Event::Flip);
    }

    pub fn solids(&self) -> Solids<'_> {
        self.state.solids(self.stage, self.rules)
    }

    pub fn is_alive(&self) -> bool {
        self.state.player.mode != Mode::Dead
    }

    /// Down as gravity has it.
    pub fn holds_down(&self) -> bool {
        self.input.y() == self.state.player.gravity.into()
    }

    /// Whether the body is upright or has room to be.
    pub fn has_headroom(&self) -> bool {
        let player = &self.state.player;
        !player.low
            || self.solids().can_move(player.body(), 0, (LOW_HEIGHT - HEIGHT) * Fx::from(player.gravity))
    }

    /// The only way that the mode changes. The box changes with it, so the two never disagree.
    pub fn transition(&mut self, cause: Cause) {
        let player = &mut self.state.player;
        let from = std::mem::replace(&mut player.mode, cause.to());
        debug_assert!(cause.from().contains(&from), "{cause:?} from {from:?} is not in the table");
        player.timers.mode = 0;
        if player.mode != Mode::Dead && player.low != player.mode.is_low() {
            player.set_low(player.mode.is_low());
        }
        self.events.emit(Event::Transition { from, cause });
    }

    #[cold]
    pub fn die(&mut self, cause: Cause) {
        self.transition(cause);
        self.state.deaths += 1;
        let Player { x, y, low, facing, gravity, held, .. } = self.state.player;
        let at_rest = Player { mode: Mode::Dead, dash_age: u16::MAX, ..Player::default() };
        self.state.player = Player { x, y, low, facing, gravity, held, ..at_rest };
        self.state.player.timers.mode = self.rules.respawn_time;
        self.events.emit(Event::Death);
    }

    /// Resets the room and puts the player at the checkpoint, in control from the next tick.
    #[cold]
    pub fn respawn(&mut self) {
        self.state.clock = 0;
        self.state.props.reset();
        self.restart_tide();
        self.state.contacts = Default::default();
        let tile = Rect::of(self.state.checkpoint);
        self.appear(tile.left + ONE / 2, tile.bottom);
        self.state.enemies.reset();
        self.state.enemies.wake(self.stage, self.state.checkpoint);
        self.events.emit(Event::Respawn);
    }

    /// Puts a fresh player with their box's bottom centre here, crouched if there is no room to stand.
    pub fn appear(&mut self, x: Fx, y: Fx) {
        self.transition(Cause::Respawned);
        let held = self.state.player.held;
        self.state.player =
            Player { x, y, held, facing: 1, gravity: 1, dash_age: u16::MAX, ..Player::default() };
        if !self.solids().is_free(Rect::standing(x, y, WIDTH, HEIGHT)) {
            self.transition(Cause::Squeezed);
        }
        let body = self.state.player.body();
        self.state.player.gravity = self.stage.zone(body.cell()).gravity();
        if self.stage.runner {
            self.state.player.vx = self.pace();
        }
        if self.solids().ground(body, 0).is_some() {
            self.stand_on_ground(body);
        }
    }
}
