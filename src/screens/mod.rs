//! One folder a screen. None imports another: each names a [`Route`], and the router here builds it.

mod editor;
mod ending;
mod game;
mod import_save;
mod lab;
mod my_levels;
mod options;
mod pad_setup;
mod pause;
mod play;
mod results;
mod rooms;
mod runner;
mod show_me;
#[cfg(test)]
pub mod tests;
mod title;

use blinkstep::assets::Assets;
use blinkstep::campaign::Campaign;

use crate::app::current_game::{CurrentGame, Origin};
use crate::app::{Route, Router, Screen, Services, window};

/// Opens the window on `first`, and returns when the game ends.
pub fn run(assets: Assets, first: Route) {
    run_game(CurrentGame::default(), assets, first);
}

pub fn run_game(game: CurrentGame, assets: Assets, first: Route) {
    window::run(game, assets, Box::<Screens>::default(), first);
}

/// Plays the game that this program or page was exported as. `None` if it is Blinkstep itself.
pub fn run_export() -> Option<Result<(), String>> {
    let campaign = crate::platform::own_game()?.and_then(Campaign::new);
    let play = |campaign: Campaign| {
        run_game(CurrentGame::new(campaign.into(), Origin::Export), Assets::default(), Route::Title);
    };
    Some(campaign.map(play).map_err(|error| format!("The game in this file is damaged: {error}")))
}

#[derive(Default)]
pub struct Screens {
    /// The lab's tunings and view, from one visit to the next.
    lab_setup: lab::SharedSetup,
}

impl Router for Screens {
    fn build(&mut self, route: Route, services: &mut Services) -> Box<dyn Screen> {
        match route {
            Route::Title => Box::new(title::Title::new(services)),
            Route::Rooms { entry } => Box::new(rooms::Rooms::at(entry, services)),
            Route::Campaign { entry, onward } => Box::new(play::Play::campaign(entry, onward, services)),
            Route::Level(level) => Box::new(play::Play::level(*level, services)),
            Route::Trial { game, location, from } => {
                Box::new(play::Play::trial(game, location, from, services))
            }
            Route::Pause { attempt, entry } => Box::new(pause::Pause::new(*attempt, entry)),
            Route::Results { attempt, clear } => Box::new(results::Results::new(*attempt, clear)),
            Route::ShowMe { entry } => {
                Box::new(show_me::ShowMe::new(&services.campaign().entries[entry], &services.skin))
            }
            Route::Ending => Box::new(ending::Ending::new(services)),
            Route::Runner(course) => Box::new(runner::Runner::new(course, services)),
            Route::Editor { file, over_my_levels } => {
                Box::new(editor::Editor::new(*file, over_my_levels, &mut services.notices))
            }
            Route::MyLevels => Box::new(my_levels::MyLevels::new(services)),
            Route::Game { location, outline } => {
                Box::new(game::GameScreen::new(location, *outline, services))
            }
            Route::Lab { subject, files, tuning } => {
                Box::new(lab::Lab::new(subject, *files, tuning, self.lab_setup.clone(), services))
            }
            Route::Options => Box::<options::Options>::default(),
            Route::PadSetup(pad) => Box::new(pad_setup::PadSetup::new(pad)),
            Route::ImportSave { name, save } => Box::new(import_save::ImportSave::new(name, *save)),
        }
    }
}
