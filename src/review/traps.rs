//! Places where a player is stuck alive.
//!
//! Suspects are found cheaply, by putting a player down everywhere. One is reported only after a route has really led
//! there and a search from that very state has run out of things to try.

use std::collections::HashSet;

use super::alter::{self, respawned};
use super::checkpoints;
use super::escape::{Escape, Escapes, Pocket, spot};
use super::explore::{Explorer, Grain};
use super::journey::Journey;
use super::report::{Trap, TrapKind};
use super::work::Work;
use crate::level::{Cell, Flood, Tile};
use crate::sim::{Game, Input, ONE, State, Surroundings, TICK_RATE};
use crate::solve::seals;

/// Long enough for a belt to carry the player to its end, and for a crumbled block to return.
const SETTLING: usize = 4 * TICK_RATE as usize;
/// Something slow may yet come and kill a player who waits this long.
const VIGIL: usize = 120 * TICK_RATE as usize;
/// How long to roam a room with doors or shutters, for the layouts that a fresh room does not have.
const ROAMING: u64 = 150_000;
/// How long to look for one more block to break.
const BREAKING: u64 = 500_000;

pub(super) struct Traps<'a> {
    game: &'a Game,
    work: &'a Work,
    /// To the exit. Empty if none is known.
    route: &'a [Input],
    /// Of the room as it really is.
    escapes: Escapes<'a>,
    /// The tiles of the pockets that have been reported.
    reported: HashSet<Cell>,
    pub found: Vec<Trap>,
    /// No search was cut short.
    pub complete: bool,
}

impl<'a> Traps<'a> {
    pub async fn find(game: &'a Game, work: &'a Work, route: &'a [Input]) -> Self {
        let grid = &game.stage.grid;
        let flood = seals::flood(game, |_| false);
        work.spend_on_map(game).await;
        let cells = grid.find(Tile::Checkpoint).filter(|&cell| flood.reaches(cell)).collect();
        let (found, complete) = checkpoints::check(game, work, route, cells).await;
        let mut escapes = Escapes::new(game, work);
        let note = |state: &State| {
            escapes.free.extend(spot(state));
            false
        };
        work.play(game, route, note).await;

        let mut traps = Self { game, work, route, escapes, reported: HashSet::new(), found, complete };
        traps.check_fresh_room(&flood).await;
        if grid.find(Tile::Breakable).next().is_some() {
            traps.check_broken_room(&flood).await;
        }
        if grid.cells(|tile| matches!(tile, Tile::Door | Tile::ShutterA | Tile::ShutterB)).next().is_some() {
            traps.check_switched_rooms().await;
        }
        traps
    }

    async fn check_fresh_room(&mut self, flood: &Flood<'_>) {
        for cell in resting_places(self.game, self.work, flood).await {
            let Some(escape) = put_down(&mut self.escapes, self.work, cell).await else { continue };
            let Some(pocket) = pocket_of(escape, &mut self.escapes, &mut self.complete) else { continue };
            if let Some(journey) = self.reach(cell, &pocket).await {
                self.confirm(&journey).await;
            }
            self.escapes.reopen_if_left(&pocket);
        }
    }

    /// A block that can be broken may be the only step or wall that leads out, so the room is tried with none left.
    async fn check_broken_room(&mut self, flood: &Flood<'_>) {
        let Self { game, work, .. } = *self;
        let blocks = || game.stage.grid.find(Tile::Breakable);
        let broken = alter::with_tiles(game, work, blocks().map(|cell| (cell, Tile::Air))).await;
        let mut escapes = Escapes::new(&broken, work);
        for cell in resting_places(&broken, work, flood).await {
            if self.reported.contains(&cell) {
                continue;
            }
            let Some(escape) = put_down(&mut escapes, work, cell).await else { continue };
            let Some(pocket) = pocket_of(escape, &mut escapes, &mut self.complete) else { continue };
            let within_reach = pocket.bounds.inset(-ONE, -ONE).cells();
            let near: Vec<Cell> =
                within_reach.filter(|&it| game.stage.grid.at(it) == Tile::Breakable).collect();
            if near.is_empty() || pocket.spots.iter().any(|(cell, _)| self.reported.contains(cell)) {
                continue;
            }
            let Some(journey) = self.reach(cell, &pocket).await else { continue };
            let journey = self.break_all(journey, &near).await;
            if let Some(journey) = journey.on_to(game, work, cell, is_in(cell, &pocket)).await {
                self.confirm(&journey).await;
            }
        }
    }

    /// Goes on until no more of `blocks` can be broken.
    async fn break_all(&self, mut journey: Journey, blocks: &[Cell]) -> Journey {
        let left = |state: &State| blocks.iter().filter(|&&block| !state.props.is_gone(block)).count();
        while let before @ 1.. = left(&journey.state) {
            let grain = Grain::MEDIUM.with_budget(BREAKING);
            let mut explorer = Explorer::new(self.game, self.work, &journey.state, grain);
            let Some(next) = journey.explore(&mut explorer, |state| left(state) < before).await else {
                break;
            };
            journey = next;
        }
        journey
    }

    /// Tries the first footing after each change that matters everywhere, such as a key used on the wrong door.
    async fn check_switched_rooms(&mut self) {
        let Self { game, work, .. } = *self;
        let progress = |state: &State| Surroundings::of(state, &game.stage, game.rules(), true).progress;
        let start = Journey::start(game);
        let mut explorer = Explorer::new(game, work, &start.state, Grain::COARSE.with_budget(ROAMING));
        let mut tried = HashSet::from([progress(&start.state)]);
        let mut is_new = |state: &State| state.player.grounded && tried.insert(progress(state));
        while let Some(journey) = start.explore(&mut explorer, &mut is_new).await {
            let escape = self.escapes.search(&journey.state, Grain::COARSE).await;
            if pocket_of(escape, &mut self.escapes, &mut self.complete).is_some() {
                self.confirm(&journey).await;
            }
        }
    }

    async fn reach(&self, cell: Cell, pocket: &Pocket) -> Option<Journey> {
        match Journey::along(self.game, self.work, self.route, is_in(cell, pocket)).await {
            None => Journey::to(self.game, self.work, cell, is_in(cell, pocket)).await,
            on_route => on_route,
        }
    }

    /// Reports where the player comes to rest after `journey`, if no finer search gets out of there either.
    async fn confirm(&mut self, journey: &Journey) {
        let Self { game, work, .. } = *self;
        let Some(mut rested) = journey.then(game, work, &[Input::NONE; SETTLING]).await else { return };
        // A crumbled block waits for a player who stands in its place, but returns over one who crouches.
        let crouch = Input::toward(0, rested.state.player.gravity.into());
        if let Some(crouched) = rested.then(game, work, &[crouch; SETTLING]).await
            && crouched.state.layout() != rested.state.layout()
        {
            rested = crouched;
        }
        if rested.then(game, work, &[Input::NONE; VIGIL]).await.is_none() {
            return;
        }
        let pocket = match self.escapes.search(&rested.state, Grain::MEDIUM).await {
            Escape::Found => return,
            Escape::None(pocket) => pocket,
            Escape::Unknown(pocket) => {
                self.escapes.settle(&pocket);
                self.complete = false;
                return;
            }
        };
        self.escapes.settle(&pocket);
        // The finest search is only a last look, and seldom runs out of things to try.
        if !matches!(self.escapes.search(&rested.state, Grain::FINE).await, Escape::Found) {
            let cell = rested.state.player.body().cell();
            self.reported.extend(pocket.spots.iter().map(|&(cell, _)| cell));
            self.found.push(Trap { cell, kind: TrapKind::Stuck, route: rested.inputs });
        }
    }
}

/// A coarse search from `cell` in a fresh room, unless its outcome is known.
async fn put_down(escapes: &mut Escapes<'_>, work: &Work, cell: Cell) -> Option<Escape> {
    work.spend(4).await;
    let placed = respawned(escapes.game, &escapes.game.state, cell).state;
    if escapes.knows((cell, placed.layout())) {
        return None;
    }
    Some(escapes.search(&placed, Grain::COARSE).await)
}

/// The pocket that a search could not get out of, if it is a new one.
fn pocket_of(escape: Escape, escapes: &mut Escapes, complete: &mut bool) -> Option<Pocket> {
    match escape {
        Escape::Found => None,
        Escape::None(pocket) => escapes.settle(&pocket).then_some(pocket),
        Escape::Unknown(pocket) => {
            escapes.settle(&pocket);
            *complete = false;
            None
        }
    }
}

fn is_in(cell: Cell, pocket: &Pocket) -> impl Fn(&State) -> bool {
    move |state| state.player.body().cell() == cell && (state.player.grounded || pocket.spots.is_empty())
}

/// From the bottom up, so that a well is reported at its floor.
async fn resting_places(game: &Game, work: &Work, flood: &Flood<'_>) -> Vec<Cell> {
    let grid = &game.stage.grid;
    let mut cells = Vec::new();
    for y in (0..grid.height()).rev() {
        work.spend(grid.width() / 4).await;
        let row = (0..grid.width()).map(|x| Cell::new(x, y));
        cells.extend(row.filter(|&cell| flood.reaches(cell) && can_rest_in(game, cell)));
    }
    cells
}

/// On a floor, bouncing on a spring, or at an edge that two gravities pull toward. A tile with a danger in it counts,
/// since a crouched body fits under hanging spikes.
fn can_rest_in(game: &Game, cell: Cell) -> bool {
    let grid = &game.stage.grid;
    let gravity = game.stage.zone(cell).gravity();
    let under = cell.shifted(0, gravity.into());
    let floor = grid.at(under);
    let is_held = match grid.contains(under.x, under.y) {
        true => {
            floor.is_solid()
                || floor.is_one_way()
                || floor.is_slope()
                || game.stage.zone(under).gravity() < gravity
        }
        false => gravity < 0,
    };
    (is_held || grid.at(cell) == Tile::Spring) && game.can_start_at(cell)
}
