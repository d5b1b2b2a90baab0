//! The rules of the tiles that act on the player or change in play: one file a piece, and the tables that name them.

mod breakable;
mod checkpoint;
mod crumble;
mod crystal;
mod door;
mod drone;
mod exit;
mod false_wall;
mod gem;
mod hazards;
mod pulse;
mod shutter;
mod sign;
mod spark;
mod spring;
mod tide;
mod turret;
mod veil;

pub use tide::TideFront;
pub use turret::Turret;

use super::fixed::{Fx, ONE, Rect};
use super::step::Tick;
use super::{Cause, Rules, Solids};
use crate::level::{Cell, Tile};

/// The rules of one kind of tile.
pub(super) struct Piece {
    /// The part that the player can touch: left, top, right and bottom, in sixteenths of a tile.
    pub area: Option<[Fx; 4]>,
    /// Its area turns over with gravity.
    pub follows_gravity: bool,
    /// Runs on every move that ends in its area.
    pub touch: fn(&mut Tick, Cell) -> Touch,
    /// Runs for each such tile under a player who stands on it.
    pub stand_on: Option<fn(&mut Tick, Cell)>,
    /// Whether a tile whose form is `Block` or `Panel` is solid now.
    pub is_solid: fn(&Solids, Cell) -> bool,
    /// It can open a way somewhere else, so a search should look for it even far from the exit.
    pub unlocks: bool,
}

/// A tile that does nothing. A piece replaces only the fields that it needs.
const INERT: Piece = Piece {
    area: None,
    follows_gravity: false,
    touch: |_, _| Touch::Nothing,
    stand_on: None,
    is_solid: |_, _| true,
    unlocks: false,
};

const WHOLE_TILE: [Fx; 4] = [0, 0, 16, 16];

pub(super) fn of(tile: Tile) -> &'static Piece {
    use Tile::*;
    match tile {
        // Collision needs only their form in the legend. Ice, conveyors and zones act in `run` and `step`.
        Stone | Grass | Metal | Ice | OneWay | SlopeRight | SlopeLeft | BeltLeft | BeltRight => &INERT,
        Air | Indoors | WindLeft | WindRight | WindUp | Flip | CeilingRight | CeilingLeft => &INERT,
        // These act beyond their own tile, so `touch` and `step` call their files.
        Drone | Turret | Sign => &INERT,
        // These only mark where something starts or travels.
        Start | Walker | Bat | Platform | RailAcross | RailUpright => &INERT,
        Exit => &exit::EXIT,
        Checkpoint => &checkpoint::CHECKPOINT,
        Gem => &gem::GEM,
        SpikesUp => &hazards::SPIKES_UP,
        SpikesDown => &hazards::SPIKES_DOWN,
        SpikesLeft => &hazards::SPIKES_LEFT,
        SpikesRight => &hazards::SPIKES_RIGHT,
        Barrier => &hazards::BARRIER,
        Lava => &hazards::LAVA,
        Crumble => &crumble::CRUMBLE,
        Breakable => &breakable::BREAKABLE,
        Spring => &spring::SPRING,
        Crystal => &crystal::CRYSTAL,
        Spark => &spark::SPARK,
        Veil => &veil::VEIL,
        ShutterA | ShutterB => &shutter::SHUTTER,
        PulseA | PulseB => &pulse::PULSE,
        Key => &door::KEY,
        Door => &door::DOOR,
        FalseWall => &false_wall::FALSE_WALL,
    }
}

macro_rules! changes {
    ($($(#[$doc:meta])* $change:ident: $lasts:expr, $matters:expr;)*) => {
        /// What play has done to a tile.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(u8)]
        pub enum Change {
            $($(#[$doc])* $change,)*
        }

        impl Change {
            pub(super) const COUNT: usize = [$(Self::$change),*].len();

            pub(super) fn lasts(self) -> Lasts {
                match self { $(Self::$change => $lasts,)* }
            }

            pub fn matters(self) -> Matters {
                match self { $(Self::$change => $matters,)* }
            }
        }
    };
}

// A new row goes at the end, because a change's number is part of the state's hash.
changes! {
    /// A gem that a death would put back.
    Carried: Lasts::UntilResetUnlessBanked, Matters::ToScore;
    /// How a change shows once a checkpoint has made it permanent.
    Banked: Lasts::UntilResetUnlessBanked, Matters::ToScore;
    Broken: Lasts::UntilReset, Matters::Nearby;
    /// A crumbling block that still holds.
    Shivering: crumble::SHIVERING, Matters::Nearby;
    Crumbled: crumble::CRUMBLED, Matters::Nearby;
    /// A used crystal.
    Spent: crystal::SPENT, Matters::Nearby;
    /// A spark that a dash has gone through.
    Burst: spark::BURST, Matters::Nearby;
    /// A shutter that is waiting for the player to leave it.
    HeldOpen: shutter::HELD_OPEN, Matters::Nearby;
    KeyTaken: Lasts::UntilResetUnlessBanked, Matters::Everywhere;
    /// On the first tile of a door.
    Unlocked: Lasts::UntilResetUnlessBanked, Matters::Everywhere;
    /// On the first tile of a false wall.
    Revealed: Lasts::UntilResetUnlessBanked, Matters::ToScore;
}

/// How long a change lasts. A death or a restart resets the room.
pub(super) enum Lasts {
    Timed {
        ticks: fn(&Rules) -> u16,
        /// Runs once the time is up.
        expire: fn(&mut Tick, Cell) -> Expiry,
    },
    UntilReset,
    /// Reaching a checkpoint banks it, and then it outlasts a reset.
    UntilResetUnlessBanked,
}

/// What happens to a timed change whose time is up.
pub(super) enum Expiry {
    Ends,
    Becomes(Change),
    /// It is asked again on the next tick.
    Waits,
}

/// Where a change can make a difference, which decides when the search may take two states for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matters {
    /// It never affects movement.
    ToScore,
    /// Only at its own tile, and a player who comes back can cause it again.
    Nearby,
    /// It acts on other tiles or on the player. This is the safe choice, at the cost of a longer search.
    Everywhere,
}

/// The outcome of a touch that has to wait until every tile has been touched. The first listed wins.
pub(super) enum Touch {
    Kills(Cause),
    Finishes,
    /// The function sets the player's motion, or returns false to leave it alone.
    Launches(fn(&mut Tick, Cell) -> bool),
    Nothing,
}

impl Touch {
    /// `other`, unless this is a death.
    pub(super) fn or(self, other: Self) -> Self {
        if matches!(self, Self::Kills(_)) { self } else { other }
    }
}

impl Tick<'_> {
    /// The touch of a pink danger of this kind that fills `area` for the moment.
    fn meet_danger(&mut self, kind: Tile, area: Rect, cause: Cause) -> Touch {
        let is_met = area.overlaps(self.state.player.hurt_box());
        if is_met && !self.passes_through(kind, area) { Touch::Kills(cause) } else { Touch::Nothing }
    }
}

/// The part of a tile that acts on the player, if any does.
pub fn touch_box(tile: Tile, cell: Cell, gravity: i8) -> Option<Rect> {
    let piece = of(tile);
    let [left, top, right, bottom] = piece.area?.map(|sixteenths| sixteenths * (ONE / 16));
    let area = if piece.follows_gravity && gravity < 0 {
        Rect { left, top: ONE - bottom, right, bottom: ONE - top }
    } else {
        Rect { left, top, right, bottom }
    };
    Some(area.shifted(cell.x * ONE, cell.y * ONE))
}
