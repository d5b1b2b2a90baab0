//! Helpers that a room is no harder without.

use super::alter;
use super::hands::Hands;
use super::leap::{Foothold, Footing, Leap};
use super::likeliest::Search;
use super::places::Places;
use crate::level::{Cell, Tile};
use crate::sim::{Game, ONE, Rect};

/// A way that adds less than this to the chance of a death is no harder.
const NO_HARDER: f64 = 0.004;
/// A way round is looked for from this many leaps before the first that changes, to as many after the last.
const DETOUR: usize = 12;
const PATIENCE: u64 = 300_000;
/// No leap strays further than this from the line between its ends.
const STRAY: i32 = 10 * ONE;

/// One helper.
pub(super) struct Helper {
    pub tile: Tile,
    /// Where it is typed.
    pub area: Rect,
    /// Everywhere that it ever is.
    range: Rect,
}

pub(super) fn helpers(game: &Game) -> Vec<Helper> {
    let grid = &game.stage.grid;
    let single = grid.cells(|tile| tile.is_helper() && tile != Tile::Platform);
    let single =
        single.map(|cell| Helper { tile: grid.at(cell), area: Rect::of(cell), range: Rect::of(cell) });
    let platforms =
        game.stage.platforms.iter().filter(|platform| grid.at(platform.track.corner) == Tile::Platform);
    let platforms = platforms.map(|platform| Helper {
        tile: Tile::Platform,
        area: Rect::tiles(platform.track.corner, platform.track.width, platform.track.height),
        range: platform.bounds,
    });
    single.chain(platforms).collect()
}

impl Helper {
    pub fn cell(&self) -> Cell {
        self.area.cells().next().unwrap_or_default()
    }

    fn is_near(&self, leap: &Leap) -> bool {
        let end = Rect::standing(leap.end.0, leap.end.1, ONE, ONE);
        leap.from.player().body().union(end).inset(-STRAY, -STRAY).overlaps(self.range)
    }
}

/// `route` is the likeliest one, and `risks` has the risk of each of its leaps.
pub(super) async fn is_unused(
    hands: Hands<'_>,
    places: &Places<'_>,
    route: &[Leap],
    risks: &[f64],
    helper: &Helper,
) -> bool {
    let Hands { game, work } = hands;
    let altered = alter::with_tiles(game, work, helper.area.cells().map(|cell| (cell, Tile::Air))).await;
    let without = Hands { game: &altered, work };
    let spot = |foothold: &Foothold| (places.tile(&foothold.now.state), places.progress(&foothold.now.state));

    let mut changed = Vec::new();
    for (index, leap) in route.iter().enumerate().filter(|(_, leap)| helper.is_near(leap)) {
        let [before, after] = [game, &altered].map(|game| leap.arrive(game));
        work.spend(2 * leap.ticks).await;
        let is_same = before.player() == after.player() && spot(&before) == spot(&after);
        if !is_same || without.risk(leap).await > risks[index] + NO_HARDER {
            changed.push(index);
        }
    }
    let Some((&first, &last)) = changed.first().zip(changed.last()) else { return true };

    let start = first.saturating_sub(DETOUR);
    let allowed = |end: usize| risks[start..end.min(risks.len())].iter().sum::<f64>() + NO_HARDER;
    let later =
        || route.iter().enumerate().skip(last + 1).filter(|(_, leap)| leap.from.footing == Footing::Ground);
    let has_rejoined = |foothold: &Foothold, risk: f64| {
        foothold.footing == Footing::Ground
            && later()
                .take(4 * DETOUR)
                .any(|(index, leap)| spot(&leap.from) == spot(foothold) && risk <= allowed(index))
    };
    let places = Places::new(&altered, work).await;
    let search = Search::new(without, &places, route[start].from.clone());
    search.run(PATIENCE, allowed(last + DETOUR), has_rejoined).await.is_ok()
}
