//! Notices, during play, that the player can neither finish nor die.

use std::collections::HashSet;
use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;

use super::explore::{Explorer, Grain, has_ended};
use super::work::Work;
use crate::level::Cell;
use crate::sim::{Game, Stage, TICK_RATE};

/// Ticks without standing anywhere new after which a way out is looked for.
const SUSPICION: u32 = 3 * TICK_RATE;
const BUDGET: u64 = 2_000_000;

/// The tiles that were stood in, and whether those are all that can be.
type Outcome = (HashSet<Cell>, bool);

struct Search {
    work: Rc<Work>,
    running: Pin<Box<dyn Future<Output = Outcome>>>,
}

/// It only reads the game, so play and recordings are the same with it as without.
#[derive(Default)]
pub struct StuckWatch {
    stage: Option<Arc<Stage>>,
    /// The room's clock when last seen, and when the player last stood somewhere new.
    clock: u32,
    progress_at: u32,
    stood: HashSet<Cell>,
    /// Tiles that a search has been through since the player last got on, and those of them with no way out.
    judged: HashSet<Cell>,
    pocket: HashSet<Cell>,
    search: Option<Search>,
    is_stuck: bool,
}

impl StuckWatch {
    /// Call it every frame. A search that is under way goes on for about `ticks`.
    pub fn follow(&mut self, game: &Game, ticks: u64) {
        let state = &game.state;
        let is_same_room = self.stage.as_ref().is_some_and(|stage| Arc::ptr_eq(stage, &game.stage));
        if !is_same_room || state.clock < self.clock || has_ended(state) {
            *self = Self { stage: Some(game.stage.clone()), progress_at: state.clock, ..Self::default() };
        }
        self.clock = state.clock;
        if state.player.grounded {
            let cell = state.player.body().cell();
            self.is_stuck = self.pocket.contains(&cell);
            if !self.is_stuck && self.stood.insert(cell) {
                self.progress_at = state.clock;
                self.judged.clear();
            }
            let is_suspect = state.clock - self.progress_at > SUSPICION && !self.judged.contains(&cell);
            if is_suspect && !self.is_stuck && self.search.is_none() {
                let work = Rc::new(Work::new(game));
                self.search =
                    Some(Search { running: Box::pin(look_for_way_out(game.clone(), work.clone())), work });
            }
        }
        let Some(search) = &mut self.search else { return };
        if let Some((tiles, is_closed)) = search.work.meter.run(search.running.as_mut(), ticks) {
            self.search = None;
            if is_closed { &mut self.pocket } else { &mut self.judged }.extend(tiles);
        }
    }

    pub fn is_stuck(&self) -> bool {
        self.is_stuck
    }
}

async fn look_for_way_out(game: Game, work: Rc<Work>) -> Outcome {
    let start = game.state.player.body().cell();
    let mut explorer = Explorer::new(&game, &work, &game.state, Grain::COARSE.with_budget(BUDGET));
    let mut stood = HashSet::from([start]);
    while let Some(state) = explorer.next().await {
        if has_ended(state) {
            return (explorer.path().map(|state| state.player.body().cell()).collect(), false);
        }
        stood.extend(state.player.grounded.then(|| state.player.body().cell()));
    }
    (stood, explorer.is_exhausted())
}
