//! The player's part of the state.

use super::fixed::{Fx, ONE, Rect};
use super::probe::along_slope;
use super::{Input, Mode, Rules, Stance};
use crate::level::Tile;
use crate::tuning::unit::{DashStyle, UNLIMITED};

pub const WIDTH: Fx = ONE * 3 / 4;
pub const HEIGHT: Fx = ONE * 11 / 8;
/// Crouched or sliding.
pub const LOW_HEIGHT: Fx = ONE * 5 / 8;

/// Ticks left of each window. All count down at the start of a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Timers {
    pub coyote: u16,
    pub jump_buffer: u16,
    pub dash_buffer: u16,
    pub slide_buffer: u16,
    /// Holding Jump still cancels gravity.
    pub lift: u16,
    /// Steering is ignored, and the speed is [`Player::locked_vx`].
    pub lock: u16,
    pub cooldown: u16,
    pub invincible: u16,
    /// A ground jump still takes the last dash's speed.
    pub long_jump: u16,
    /// Of the present windup, dash, slide or death.
    pub mode: u16,
}

impl Timers {
    pub(super) fn count_down(&mut self) {
        let Self {
            coyote,
            jump_buffer,
            dash_buffer,
            slide_buffer,
            lift,
            lock,
            cooldown,
            invincible,
            long_jump,
            mode,
        } = self;
        for timer in [
            coyote,
            jump_buffer,
            dash_buffer,
            slide_buffer,
            lift,
            lock,
            cooldown,
            invincible,
            long_jump,
            mode,
        ] {
            *timer = timer.saturating_sub(1);
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Player {
    /// The centre of the body box.
    pub x: Fx,
    /// The box's lower edge on screen, also when upside down.
    pub y: Fx,
    /// The player's own speed; on a slope, along it.
    pub vx: Fx,
    pub vy: Fx,
    /// Sideways speed inherited from a conveyor or a platform, until the next landing.
    pub drift: Fx,
    /// What wind, a conveyor or a platform added on this tick.
    pub push: (Fx, Fx),
    pub locked_vx: Fx,
    pub timers: Timers,
    /// Ticks since the last launch: 1 on its tick, and `u16::MAX` when there has been none.
    pub dash_age: u16,
    /// Stamina spent, in quarter ticks of climbing.
    pub fatigue: u16,
    pub mode: Mode,
    /// The box is the short one. It follows the mode, but stays as it was in death.
    pub low: bool,
    pub grounded: bool,
    /// Touching a hazard, harmed or not.
    pub on_hazard: bool,
    /// Letting go of Jump would still shorten this jump.
    pub can_cut: bool,
    /// 1 right, -1 left.
    pub facing: i8,
    /// 1, or -1 when up is down.
    pub gravity: i8,
    /// The slope underfoot: 1 rising to the right, -1 to the left, or 0.
    pub slope: i8,
    /// The side on which the last move was stopped, or 0.
    pub blocked: i8,
    /// The direction of the present or last dash.
    pub aim: (i8, i8),
    pub dashes_used: u8,
    pub air_jumps_used: u8,
    /// What is underfoot, or air.
    pub floor: Tile,
    /// The last tick's input, to tell a press from a hold.
    pub held: Input,
}

/// Whether a count that may be unlimited has any left after `used`.
pub(super) const fn any_left(used: u8, count: u8) -> bool {
    used < count || count == UNLIMITED
}

impl Player {
    pub const fn height(&self) -> Fx {
        if self.low { LOW_HEIGHT } else { HEIGHT }
    }

    pub const fn body(&self) -> Rect {
        Rect::standing(self.x, self.y, WIDTH, self.height())
    }

    /// The part of the body that hazards and enemies hurt.
    pub const fn hurt_box(&self) -> Rect {
        self.body().inset(ONE / 8, ONE * 3 / 32)
    }

    pub(super) const fn place(&mut self, body: Rect) {
        (self.x, self.y) = (body.left + WIDTH / 2, body.bottom);
    }

    /// Changes the box's height, keeping the feet where they are.
    pub(super) fn set_low(&mut self, low: bool) {
        let before = self.height();
        self.low = low;
        if self.gravity < 0 {
            self.y += self.height() - before;
        }
    }

    /// The player's own speed the way gravity pulls.
    pub const fn fall_speed(&self) -> Fx {
        self.vy * self.gravity as Fx
    }

    pub(super) const fn set_fall_speed(&mut self, speed: Fx) {
        self.vy = speed * self.gravity as Fx;
    }

    /// How the body is moving, in tiles a second: own speed, slope and outside forces together, unless a wall stops it.
    pub fn velocity(&self) -> (Fx, Fx) {
        if self.blocked != 0 { (0, self.vy + self.push.1) } else { self.attempted_velocity() }
    }

    /// As [`Self::velocity`], but 0 along an axis on which the body is still where it was the tick `before`. That also
    /// covers an updraft against a ceiling and a platform that pushes against a wall, which leave no sign in the state.
    pub fn velocity_since(&self, before: &Self) -> (Fx, Fx) {
        let (vx, vy) = self.velocity();
        (if self.x == before.x { 0 } else { vx }, if self.y == before.y { 0 } else { vy })
    }

    /// Own speed, slope and outside forces together, whether or not the body can move that way.
    pub(super) fn attempted_velocity(&self) -> (Fx, Fx) {
        let vx = along_slope(self.vx + self.drift + self.push.0, self.slope);
        (vx, self.vy + self.push.1 - vx * Fx::from(self.slope))
    }

    /// Shielded by a dash or its windup.
    pub const fn invincible(&self) -> bool {
        self.timers.invincible > 0 || matches!(self.mode, Mode::Windup)
    }

    /// A dash is left, though it may be cooling down.
    pub fn has_dash(&self, rules: &Rules) -> bool {
        let count = if self.grounded { rules.air_dashes.max(1) } else { rules.air_dashes };
        rules.allow_dash && any_left(self.dashes_used, count)
    }

    /// Pressing Dash now would do something, given headroom.
    pub fn can_dash(&self, rules: &Rules) -> bool {
        let ready = self.timers.cooldown == 0 && !self.mode.is_dashing() && self.has_dash(rules);
        if rules.dash_style == DashStyle::Sprint { rules.allow_dash } else { ready }
    }

    /// Gives back the dashes and air jumps.
    pub(super) const fn refill(&mut self) {
        self.dashes_used = 0;
        self.air_jumps_used = 0;
    }

    /// Leaves the ground, with no coyote time to follow.
    pub(super) const fn lift_off(&mut self) {
        self.grounded = false;
        self.slope = 0;
        self.floor = Tile::Air;
        self.timers.coyote = 0;
    }

    /// Ends whatever a jump was still doing.
    pub(super) const fn end_jump(&mut self) {
        self.can_cut = false;
        self.timers.lift = 0;
        self.timers.lock = 0;
        self.locked_vx = 0;
        self.drift = 0;
    }

    pub const fn stance(&self) -> Stance {
        match self.mode {
            Mode::Ground if self.vx == 0 => Stance::Idle,
            Mode::Ground => Stance::Run,
            Mode::Air if self.fall_speed() < 0 => Stance::Jump,
            Mode::Air => Stance::Fall,
            Mode::Windup => Stance::Windup,
            Mode::Dash => Stance::Dash,
            Mode::Crouch => Stance::Crouch,
            Mode::Slide => Stance::Slide,
            Mode::WallSlide => Stance::WallSlide,
            Mode::Climb => Stance::Climb,
            Mode::Dead => Stance::Dead,
        }
    }
}
