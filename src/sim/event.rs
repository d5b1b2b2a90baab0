//! What the simulation tells the outside. Animation, sound and traces all start from these.

use super::fixed::Fx;
use super::{Cause, Mode};
use crate::level::{Cell, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// From the ground, or in coyote time.
    Jump,
    AirJump,
    WallJump,
    Land {
        speed: Fx,
        floor: Tile,
    },
    /// The head hit a ceiling.
    Bump,
    /// The launch, after any windup.
    Dash,
    Slide,
    Death,
    /// The room was reset and the player put at the checkpoint.
    Respawn,
    /// Gravity turned over.
    Flip,
    Exit,
    Gem(Cell),
    Checkpoint(Cell),
    Spring(Cell),
    Crystal(Cell),
    /// A crumbling block was stood on.
    Shiver(Cell),
    Crumble(Cell),
    Break(Cell),
    /// A crumbled block, a used crystal or a spark came back.
    Return(Cell),
    BatWakes,
    /// A dash burst a spark.
    Spark(Cell),
    /// A dash left a veil.
    Veil(Cell),
    /// The shutters swapped.
    Swap,
    /// Pulses swapped and turrets fired.
    Beat,
    Key(Cell),
    /// With the first tile of the door that opened.
    Door(Cell),
    /// With the first tile of the false wall that was entered.
    Reveal(Cell),
    /// A sign began to show its line.
    Sign(Cell),
    /// Invincibility began to carry the player through a danger.
    Phase {
        danger: Tile,
        /// The danger's nearest point to the middle of the body.
        at: (Fx, Fx),
        /// How many passes led up to this one in quick succession.
        chain: u8,
    },
    /// The player's mode changed to `cause.to()`.
    Transition {
        from: Mode,
        cause: Cause,
    },
}

impl Event {
    /// The name in a trace. A transition has none: the state shows it.
    pub const fn name(self) -> Option<&'static str> {
        Some(match self {
            Self::Jump => "jump",
            Self::AirJump => "air_jump",
            Self::WallJump => "wall_jump",
            Self::Land { .. } => "land",
            Self::Bump => "bump",
            Self::Dash => "dash",
            Self::Slide => "slide",
            Self::Death => "death",
            Self::Respawn => "respawn",
            Self::Flip => "flip",
            Self::Exit => "exit",
            Self::Gem(_) => "gem",
            Self::Checkpoint(_) => "checkpoint",
            Self::Spring(_) => "spring",
            Self::Crystal(_) => "crystal",
            Self::Shiver(_) => "shiver",
            Self::Crumble(_) => "crumble",
            Self::Break(_) => "break",
            Self::Return(_) => "return",
            Self::BatWakes => "bat_wakes",
            Self::Spark(_) => "spark",
            Self::Veil(_) => "veil",
            Self::Swap => "swap",
            Self::Beat => "beat",
            Self::Key(_) => "key",
            Self::Door(_) => "door",
            Self::Reveal(_) => "reveal",
            Self::Sign(_) => "sign",
            Self::Phase { .. } => "phase",
            Self::Transition { .. } => return None,
        })
    }
}

/// Where events go: a `Vec` keeps them, and `()` drops them.
pub trait Events {
    fn sink(&mut self) -> Sink<'_>;
}

impl Events for () {
    fn sink(&mut self) -> Sink<'_> {
        Sink(None)
    }
}

impl Events for Vec<Event> {
    fn sink(&mut self) -> Sink<'_> {
        Sink(Some(self))
    }
}

/// Either kind of [`Events`] as one type, so that a piece's rules can be plain functions in a table.
pub struct Sink<'a>(Option<&'a mut Vec<Event>>);

impl Sink<'_> {
    pub(super) fn is_dropped(&self) -> bool {
        self.0.is_none()
    }

    pub(super) fn emit(&mut self, event: Event) {
        if let Some(list) = &mut self.0 {
            list.push(event);
        }
    }
}
