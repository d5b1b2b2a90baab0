//! Copies of a room with something changed, to ask what would happen then.

use std::sync::Arc;

use super::work::Work;
use crate::level::{Cell, Level, Need, Tile};
use crate::sim::{Command, Game, State};

/// In another state, with no deaths counted.
pub(super) fn at(game: &Game, state: &State) -> Game {
    let mut game = game.clone();
    game.state = State { deaths: 0, ..state.clone() };
    game
}

/// After a death in `state`, if `cell` were the checkpoint.
pub(super) fn respawned(game: &Game, state: &State, cell: Cell) -> Game {
    let mut game = at(game, state);
    game.apply(&Command::Start(cell), &mut ());
    game
}

/// From its start, with some tiles replaced. A thing that becomes air takes the zone that is round it, and a zone
/// that does becomes still air.
pub(super) async fn with_tiles(game: &Game, work: &Work, tiles: impl Iterator<Item = (Cell, Tile)>) -> Game {
    let mut level = Level::clone(&game.level);
    for (cell, tile) in tiles {
        let takes_zone = tile == Tile::Air && game.stage.grid.at(cell).air().is_none();
        let zone = Some(game.stage.zone(cell));
        let air = Tile::ALL.iter().copied().find(|other| takes_zone && other.air() == zone);
        level.grid.set(cell.x, cell.y, air.unwrap_or(tile));
    }
    work.spend_on_map(game).await;
    Game::new(Arc::new(level), game.tuning().clone())
}

/// From its start, with a move switched off or a kind of tile replaced by its stand-in.
pub(super) async fn without(game: &Game, work: &Work, need: Need) -> Game {
    let setting = match need {
        Need::Jump => "allow_jump=false",
        Need::Dash => "allow_dash=false",
        Need::LongJump => "dash_jump_keep=0",
        Need::WallJump => "allow_wall_jump=false",
        Need::Slide => "allow_slide=false",
        Need::Climb => "allow_climb=false",
        Need::Tile(tile) => {
            let stand_in = tile.stand_in().unwrap_or(tile);
            return with_tiles(game, work, game.stage.grid.find(tile).map(|cell| (cell, stand_in))).await;
        }
    };
    game.retuned(game.tuning().clone().with(&[setting.parse().expect("a valid setting")]))
}
