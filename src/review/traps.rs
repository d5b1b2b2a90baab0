//! Places where a player is stuck alive, and checkpoints that are no use.
//!
//! Suspects are found cheaply, by putting a player down everywhere. One is reported only after a route has really led
//! there and a search from that very state has run out of things to try.

use std::collections::HashSet;

use super::alter;
use super::explore::{Explorer, Grain, has_ended};
use super::report::{Trap, TrapKind};
use super::work::Work;
use crate::level::{Cell, Tile};
use crate::lint;
use crate::sim::{Command, Game, Input, State, Surroundings, TICK_RATE};
use crate::solve::seals;

/// Ticks with no closer approach after which the solver gives up.
const PATIENCE: u64 = 2_000_000;
/// Long enough for a belt to carry the player to its end, and for a crumbled block to return.
const SETTLING: usize = 4 * TICK_RATE as usize;
/// Something slow may yet come and kill a player who waits this long.
const VIGIL: usize = 120 * TICK_RATE as usize;
/// How long to roam a room whose blocks can change, for the states that a fresh room does not have.
const ROAMING: u64 = 150_000;

/// A tile that is stood in, and what play had changed by then.
type Spot = (Cell, u64);

/// What came of looking for a way out.
enum Escape {
    Found,
    /// With every tile that was stood in.
    None(HashSet<Spot>),
    Unknown,
}

pub(super) struct Traps<'a> {
    game: &'a Game,
    work: &'a Work,
    /// To the exit. Empty if none is known.
    route: &'a [Input],
    /// From these the player can finish or die.
    free: HashSet<Spot>,
    /// These have been reported, or could not be reached or judged.
    settled: HashSet<Spot>,
    pub found: Vec<Trap>,
    /// No search was cut short.
    pub complete: bool,
}

impl<'a> Traps<'a> {
    pub async fn find(game: &'a Game, work: &'a Work, route: &'a [Input]) -> Self {
        let mut traps = Self {
            game,
            work,
            route,
            free: HashSet::new(),
            settled: HashSet::new(),
            found: Vec::new(),
            complete: true,
        };
        let note = |state: &State| {
            traps.free.extend(spot(game, state));
            false
        };
        work.play(game, route, note).await;
        let flood = seals::flood(game, |_| false);
        work.spend_on_map(game).await;
        let grid = &game.stage.grid;
        traps
            .check_checkpoints(grid.find(Tile::Checkpoint).filter(|&cell| flood.reaches(cell)).collect())
            .await;
        // From the bottom up, so that a well is reported at its floor.
        for y in (0..grid.height()).rev() {
            work.spend(grid.width() / 4).await;
            for cell in (0..grid.width()).map(|x| Cell::new(x, y)) {
                if flood.reaches(cell) && can_rest_in(game, cell) {
                    traps.check_tile(cell).await;
                }
            }
        }
        if grid.cells(|tile| tile.is_solid() && !tile.is_fixed()).next().is_some() {
            traps.check_changed_rooms().await;
        }
        traps
    }

    async fn check_tile(&mut self, cell: Cell) {
        let placed = respawned(self.game, &self.game.state, cell);
        let place = (cell, changes(self.game, &placed.state));
        if self.free.contains(&place) || self.settled.contains(&place) {
            return;
        }
        let Some(pocket) = self.pocket(&placed.state).await else { return };
        let is_there = |state: &State| {
            state.player.body().cell() == cell && (state.player.grounded || pocket.is_empty())
        };
        if let Some((route, state)) = self.reach(cell, is_there).await {
            self.confirm(route, &state).await;
        }
        // A pocket with a way out after all may still hold a smaller one that has none.
        if !self.free.is_disjoint(&pocket) {
            self.settled.retain(|spot| !pocket.contains(spot));
        }
    }

    /// Tries the first footing after each change that lasts, such as a block broken or a key used on the wrong door.
    async fn check_changed_rooms(&mut self) {
        let mut explorer =
            Explorer::new(self.game, self.work, &self.game.state, Grain::COARSE.with_budget(ROAMING));
        let mut tried = HashSet::from([changes(self.game, &self.game.state)]);
        while let Some(state) = explorer.next().await {
            if !has_ended(state) && spot(self.game, state).is_some_and(|(_, changes)| tried.insert(changes)) {
                let state = state.clone();
                if self.pocket(&state).await.is_some() {
                    self.confirm(explorer.route(), &state).await;
                }
            }
        }
    }

    /// The tiles that a coarse search cannot get out of from `state`, unless they lead to one that is already settled.
    async fn pocket(&mut self, state: &State) -> Option<HashSet<Spot>> {
        let Escape::None(pocket) = self.escape(state, Grain::COARSE).await else { return None };
        let is_new = self.settled.is_disjoint(&pocket);
        self.settled.extend(&pocket);
        is_new.then_some(pocket)
    }

    /// Reports where the player comes to rest after `route`, if no finer search gets out of there either.
    async fn confirm(&mut self, mut route: Vec<Input>, state: &State) {
        let rest = vec![Input::NONE; SETTLING];
        let state = &self.work.play(&at(self.game, state), &rest, |_| false).await;
        route.extend(rest);
        let waited = self.work.play(&at(self.game, state), &[Input::NONE; VIGIL], |_| false).await;
        if has_ended(state) || has_ended(&waited) {
            return;
        }
        let Escape::None(pocket) = self.escape(state, Grain::MEDIUM).await else { return };
        self.settled.extend(pocket);
        // The finest search is only a last look, and seldom runs out of things to try.
        let complete = self.complete;
        if !matches!(self.escape(state, Grain::FINE).await, Escape::Found) {
            self.found.push(Trap { cell: state.player.body().cell(), kind: TrapKind::Stuck, route });
        }
        self.complete = complete;
    }

    async fn escape(&mut self, from: &State, grain: Grain) -> Escape {
        let mut explorer = Explorer::new(self.game, self.work, from, grain);
        let mut stood: HashSet<Spot> = spot(self.game, from).into_iter().collect();
        while let Some(state) = explorer.next().await {
            let here = spot(self.game, state);
            if has_ended(state) || here.is_some_and(|here| self.free.contains(&here)) {
                self.free.extend(explorer.path().filter_map(|state| spot(self.game, state)));
                return Escape::Found;
            }
            stood.extend(here);
        }
        if explorer.is_exhausted() {
            return Escape::None(stood);
        }
        self.settled.extend(stood);
        self.complete = false;
        Escape::Unknown
    }

    /// A route from the start to a state in or by `cell` that `is_there`.
    async fn reach(&self, cell: Cell, is_there: impl Fn(&State) -> bool) -> Option<(Vec<Input>, State)> {
        let state = self.work.play(self.game, self.route, &is_there).await;
        if is_there(&state) && !state.finished {
            return Some((self.route[..state.tick as usize].to_vec(), state));
        }
        // The solver only knows how to find an exit, so the exit is moved.
        let exits = self.game.stage.grid.find(Tile::Exit).map(|exit| (exit, Tile::Lava));
        let moved = alter::with_tiles(self.game, self.work, exits.chain([(cell, Tile::Exit)])).await;
        let mut route = self.work.solve(&moved, PATIENCE / 2).await.unwrap_or_default();
        let mut near = self.work.play(self.game, &route, |_| false).await;
        if has_ended(&near) {
            route.clear();
            near = self.game.state.clone();
        }
        let mut explorer =
            Explorer::new(self.game, self.work, &near, Grain::FINE.with_budget(PATIENCE / 2)).toward(cell);
        while let Some(state) = explorer.next().await {
            if is_there(state) && !has_ended(state) {
                let state = state.clone();
                route.extend(explorer.route());
                return Some((route, state));
            }
        }
        None
    }

    async fn check_checkpoints(&mut self, mut cells: Vec<Cell>) {
        let start = self.game.stage.start;
        cells.sort_by_key(|cell| std::cmp::Reverse(cell.x.abs_diff(start.x) + cell.y.abs_diff(start.y)));
        // Getting to a sound checkpoint is as good as finishing, which keeps each search short.
        let mut sound: Vec<Cell> = Vec::new();
        for cell in cells {
            let shortened =
                alter::with_tiles(self.game, self.work, sound.iter().map(|&it| (it, Tile::Exit))).await;
            if lint::killer_on_respawn(&respawned(self.game, &self.game.state, cell)).is_none() {
                let fresh = respawned(&shortened, &shortened.state, cell);
                if self.route.is_empty() || self.work.solve(&fresh, PATIENCE).await.is_ok() {
                    sound.push(cell);
                    continue;
                }
            }
            let Some((route, state)) = self.reach(cell, |state| state.checkpoint == cell).await else {
                continue;
            };
            let back = respawned(self.game, &state, cell);
            if lint::killer_on_respawn(&back).is_some() {
                self.found.push(Trap { cell, kind: TrapKind::DeadlyCheckpoint, route });
            } else if self.work.solve(&back, PATIENCE).await.is_err() && self.is_dead_end(back.state).await {
                self.found.push(Trap { cell, kind: TrapKind::DeadEndCheckpoint, route });
            }
        }
    }

    /// Whether the exit is out of reach from a respawn, and from a respawn at any checkpoint that it can get to.
    async fn is_dead_end(&mut self, respawn: State) -> bool {
        let mut met = vec![respawn.checkpoint];
        let mut respawns = vec![respawn];
        while let Some(from) = respawns.pop() {
            let mut explorer = Explorer::new(self.game, self.work, &from, Grain::MEDIUM);
            while let Some(state) = explorer.next().await {
                if state.finished {
                    return false;
                } else if !met.contains(&state.checkpoint) {
                    met.push(state.checkpoint);
                    respawns.push(respawned(self.game, state, state.checkpoint).state);
                }
            }
            if !explorer.is_exhausted() {
                self.complete = false;
                return false;
            }
        }
        true
    }
}

fn at(game: &Game, state: &State) -> Game {
    let mut game = game.clone();
    game.state = State { deaths: 0, ..state.clone() };
    game
}

fn respawned(game: &Game, state: &State, cell: Cell) -> Game {
    let mut game = at(game, state);
    game.apply(&Command::Start(cell), &mut ());
    game
}

fn changes(game: &Game, state: &State) -> u64 {
    Surroundings::of(state, &game.stage, game.rules(), true).progress
}

fn spot(game: &Game, state: &State) -> Option<Spot> {
    state.player.grounded.then(|| (state.player.body().cell(), changes(game, state)))
}

/// On a floor, bouncing on a spring, or at an edge that two gravities pull toward.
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
    (is_held || grid.at(cell) == Tile::Spring) && game.can_start_at(cell) && !grid.at(cell).is_hazard()
}
