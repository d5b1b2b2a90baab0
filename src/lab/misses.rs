//! Why a press did nothing.

use crate::sim::{Cause, Event, Game, Input, Mode, Player, TICK_RATE, seconds};
use crate::tuning::unit::DashStyle;

/// A press further than this from working was not a matter of timing.
const NEAR: u32 = TICK_RATE * 3 / 10;

/// A button whose press waits in a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Button {
    Jump,
    Dash,
}

impl Button {
    const fn input(self) -> Input {
        [Input::JUMP, Input::DASH][self as usize]
    }

    const fn name(self) -> &'static str {
        ["jump", "dash"][self as usize]
    }

    const fn buffer(self, player: &Player) -> u16 {
        [player.timers.jump_buffer, player.timers.dash_buffer][self as usize]
    }

    /// Whether a press on the next tick would be used at once. The simulation itself is asked.
    fn would_work(self, game: &Game) -> bool {
        let held = game.state.player.held;
        let mut game = game.clone();
        game.state.player.held = held.without(self.input());
        game.tick(held | self.input(), &mut ());
        self.buffer(&game.state.player) == 0 && game.state.player.mode != Mode::Dead
    }

    fn obstacle(self, game: &Game) -> &'static str {
        let player = &game.state.player;
        let rules = game.rules();
        match self {
            Self::Jump if !rules.allow_jump => "allow_jump is off",
            Self::Dash if !rules.allow_dash => "allow_dash is off",
            _ if player.mode.is_dashing() => "still dashing",
            Self::Dash if !player.has_dash(rules) => "no dash left",
            Self::Dash if player.timers.cooldown > 0 => "cooling down",
            _ if player.low => "no headroom",
            Self::Jump if player.blocked != 0 && !rules.allow_wall_jump => "allow_wall_jump is off",
            Self::Jump if player.blocked != 0 => "this wall gives no grip",
            Self::Jump if rules.air_jumps > 0 => "no air jump left",
            _ => "in the air",
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Press {
    button: Button,
    tick: u32,
    /// What last stood in its way.
    obstacle: &'static str,
    /// By how many ticks it missed the end of coyote time.
    late: Option<u32>,
    /// The last tick on which it could have fired, once that has passed.
    expired: Option<u32>,
}

impl Press {
    /// `None` while it is too soon to say, and then the reason if it did nothing.
    fn outcome(&mut self, game: &Game, lost: bool) -> Option<Option<String>> {
        let now = game.state.tick;
        let name = self.button.name();
        if self.expired.is_none() && !lost {
            match self.button.buffer(&game.state.player) {
                0 => return Some(None),
                left => {
                    self.obstacle = self.button.obstacle(game);
                    self.expired = (left == 1).then_some(now);
                }
            }
        }
        let time = |ticks| format!("{:.0} ms", seconds(ticks) * 1000.0);
        Some(Some(match (self.expired, self.late) {
            (None, _) if !lost => return None,
            (_, Some(late)) => format!("{name} {} too late: coyote time had ended", time(late)),
            (Some(expired), _) if !lost && self.button.would_work(game) => {
                format!("{name} {} too early: {}", time(now + 1 - expired), self.obstacle)
            }
            (Some(expired), _) if !lost && now < expired + NEAR => return None,
            _ => format!("{name} did nothing: {}", self.obstacle),
        }))
    }
}

#[derive(Clone, Debug)]
pub struct Misses {
    held: Input,
    waiting: Vec<Press>,
    /// The last tick on which a jump works from the ledge that was walked off.
    coyote_end: Option<u32>,
}

impl Misses {
    pub fn new(game: &Game) -> Self {
        Self { held: game.state.player.held, waiting: Vec::new(), coyote_end: None }
    }

    /// Call it after each tick. Gives the presses now known to have done nothing, each with its tick.
    pub fn tick(&mut self, game: &Game, events: &[Event]) -> Vec<(u32, String)> {
        let now = game.state.tick;
        let player = &game.state.player;
        let rules = game.rules();
        let pressed = player.held.without(std::mem::replace(&mut self.held, player.held));
        let lost = player.mode == Mode::Dead || events.contains(&Event::Respawn);
        for button in [Button::Jump, Button::Dash].into_iter().filter(|button| pressed.has(button.input())) {
            let sprints = button == Button::Dash && rules.allow_dash && rules.dash_style == DashStyle::Sprint;
            let appears = lost && player.mode != Mode::Dead;
            let late = self.coyote_end.filter(|_| button == Button::Jump && rules.allow_jump);
            let late = late.map(|end| now.saturating_sub(end)).filter(|late| (1..=NEAR).contains(late));
            // A second press takes over the first one's buffer.
            self.waiting.retain(|press| press.button != button || press.expired.is_some());
            let press = Press { button, tick: now, obstacle: "dead", late, expired: None };
            self.waiting.extend((!sprints && !appears).then_some(press));
        }
        let mut misses = Vec::from_iter(refusal(game, pressed, events).map(|text| (now, text.into())));
        self.waiting.retain_mut(|press| {
            let outcome = press.outcome(game, lost);
            let waits = outcome.is_none();
            misses.extend(outcome.flatten().map(|text| (press.tick, text)));
            waits
        });
        let left = |event: &Event| {
            matches!(event, Event::Jump | Event::WallJump | Event::AirJump | Event::Spring(_))
        };
        if player.grounded || lost || events.iter().any(left) {
            self.coyote_end = None;
        } else if player.timers.coyote > 0 {
            self.coyote_end = Some(now + u32::from(player.timers.coyote) - 1);
        }
        misses
    }
}

/// The presses whose failure shows at once.
fn refusal(game: &Game, pressed: Input, events: &[Event]) -> Option<&'static str> {
    let player = &game.state.player;
    let rules = game.rules();
    let crouched =
        events.iter().any(|event| matches!(event, Event::Transition { cause: Cause::Crouched, .. }));
    let wanted_slide = crouched && player.held.x() != 0;
    let grabbed = pressed.has(Input::GRAB) && player.mode != Mode::Climb;
    Some(match () {
        () if pressed.x() != 0 && !rules.allow_move => "move did nothing: allow_move is off",
        () if grabbed && !rules.allow_climb => "grab did nothing: allow_climb is off",
        () if grabbed && player.stamina(rules) == 0.0 => "grab did nothing: out of stamina",
        () if wanted_slide && !rules.allow_slide => "no slide: allow_slide is off",
        () if wanted_slide && player.timers.slide_buffer > 0 => "no slide: under half of run_speed",
        () if wanted_slide => "no slide: Down was not freshly pressed",
        () => return None,
    })
}
