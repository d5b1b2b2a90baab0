//! What a review finds. It fills in as the work goes on.

use super::crowd::Attempt;
use super::difficulty::Difficulty;
use crate::level::{Cell, Need, Tile};
use crate::sim::{Fx, Game, Input};
use crate::solve::{Failure, Reach};

#[derive(Clone, Debug, Default)]
pub struct Report {
    /// To the exit, one input a tick.
    pub route: Option<Vec<Input>>,
    /// Where the solver has been, once it has looked for a moment and found no route.
    pub reach: Option<Reach>,
    /// Why the solver last failed.
    pub failure: Option<Failure>,
    /// The review has ended, and no limit cut it short.
    pub complete: bool,
    /// `None` until they have been looked for.
    pub traps: Option<Vec<Trap>>,
    /// What no route was found without.
    pub needs: Vec<Need>,
    /// A route for each thing that the level's `needs:` lists in vain. `None` until they have been looked for.
    pub broken_needs: Option<Vec<Shortcut>>,
    /// A route for each other kind of tile that can be done without.
    pub optional: Vec<Shortcut>,
    /// Helpers that the room is no harder without.
    pub unused: Vec<(Tile, Cell)>,
    pub difficulty: Option<Difficulty>,
    pub crowd: Vec<Attempt>,
}

impl Report {
    /// True with a route, and false only with a proof.
    pub fn beatable(&self) -> Option<bool> {
        self.route.as_ref().map(|_| true).or(self.is_sealed().then_some(false))
    }

    /// There is proof that no route exists.
    pub fn is_sealed(&self) -> bool {
        self.failure.is_some_and(Failure::is_proof)
    }

    /// The solver has tried all that it can, so more work would find no route.
    pub(super) fn is_hopeless(&self) -> bool {
        self.is_sealed() || self.failure == Some(Failure::RanDry)
    }

    pub fn traps(&self) -> &[Trap] {
        self.traps.as_deref().unwrap_or_default()
    }

    pub fn broken_needs(&self) -> &[Shortcut] {
        self.broken_needs.as_deref().unwrap_or_default()
    }

    /// Such as "1 trap and 2 shortcuts".
    pub fn faults(&self) -> Option<String> {
        let counts = [(self.traps().len(), "trap"), (self.broken_needs().len(), "shortcut")];
        let counted = |(count, what)| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
        let faults: Vec<_> = counts.into_iter().filter(|(count, _)| *count > 0).map(counted).collect();
        (!faults.is_empty()).then(|| faults.join(" and "))
    }

    /// The room has been beaten, and the searches for traps and for ways round its `needs:` have found none.
    pub fn passes(&self) -> bool {
        self.route.is_some()
            && self.traps.as_ref().is_some_and(Vec::is_empty)
            && self.broken_needs.as_ref().is_some_and(Vec::is_empty)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trap {
    pub cell: Cell,
    pub kind: TrapKind,
    /// From the start into the trap.
    pub route: Vec<Input>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrapKind {
    Stuck,
    DeadlyCheckpoint,
    DeadEndCheckpoint,
}

impl TrapKind {
    /// For scripts.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Stuck => "stuck",
            Self::DeadlyCheckpoint | Self::DeadEndCheckpoint => "checkpoint",
        }
    }

    pub const fn explanation(self) -> &'static str {
        match self {
            Self::Stuck => "a player who gets here can neither finish nor die",
            Self::DeadlyCheckpoint => "a player who returns to this checkpoint dies at once",
            Self::DeadEndCheckpoint => "a player who returns to this checkpoint cannot finish",
        }
    }
}

/// A route that does without something.
#[derive(Clone, Debug)]
pub struct Shortcut {
    pub need: Need,
    /// The room itself if the route also works there, and else the room with that thing taken away.
    pub game: Game,
    pub inputs: Vec<Input>,
    /// The centre of the body on each tick.
    pub path: Vec<(Fx, Fx)>,
}
