//! The open screens.

use blinkstep::assets::Assets;

use super::current_game::{CurrentGame, Origin};
use super::{Activity, FrameInput, Next, Route, Router, Screen, Services};

pub struct Stack {
    router: Box<dyn Router>,
    /// Bottom first.
    screens: Vec<Box<dyn Screen>>,
    /// Each game that has another open over it, with the number of screens that are its own or lie beneath it.
    covered_games: Vec<(CurrentGame, usize)>,
}

impl Stack {
    pub fn new(mut router: Box<dyn Router>, first: Route, services: &mut Services) -> Self {
        let screens = vec![router.build(first, services)];
        Self { router, screens, covered_games: Vec::new() }
    }

    pub fn top(&self) -> Option<&dyn Screen> {
        self.screens.last().map(Box::as_ref)
    }

    pub fn top_mut(&mut self) -> Option<&mut Box<dyn Screen>> {
        self.screens.last_mut()
    }

    pub fn all(&self) -> impl DoubleEndedIterator<Item = &dyn Screen> {
        self.screens.iter().map(Box::as_ref)
    }

    fn lowest_showing(&self) -> usize {
        self.screens.iter().rposition(|screen| !screen.is_overlay()).unwrap_or(0)
    }

    /// The top screen and those that show through it, bottom first.
    pub fn showing(&self) -> impl DoubleEndedIterator<Item = &dyn Screen> {
        self.screens[self.lowest_showing()..].iter().map(Box::as_ref)
    }

    /// Beneath an overlay, play stands still and only a background goes on moving.
    pub fn activity(&self) -> Activity {
        match self.top().map(Screen::activity) {
            Some(Activity::Playing) => Activity::Playing,
            _ if self.showing().any(|screen| screen.activity() == Activity::Background) => {
                Activity::Background
            }
            _ => Activity::Resting,
        }
    }

    pub fn update(&mut self, input: &mut FrameInput, services: &mut Services) -> Option<Next> {
        let lowest = self.lowest_showing();
        let (top, covered) = self.screens[lowest..].split_last_mut()?;
        covered.iter_mut().for_each(|screen| screen.update_covered(input, services));
        top.update(input, services)
    }

    pub fn follow(&mut self, next: Next, services: &mut Services) {
        if let Some(top) = self.screens.last_mut() {
            top.save(services);
        }
        match next {
            Next::Open(route) => self.open(route, services),
            Next::Replace(route) => {
                self.screens.pop();
                self.open(route, services);
            }
            Next::Reset(route) => {
                self.screens.truncate(self.first_of_game());
                self.open(route, services);
            }
            Next::Visit { campaign, entry } => {
                let origin = if entry.is_some() { Origin::Trial } else { Origin::Visit };
                let covered = services.replace_game(CurrentGame::new(campaign, origin));
                self.covered_games.push((covered, self.screens.len()));
                self.open(
                    entry.map_or(Route::Title, |entry| Route::Campaign { entry, onward: true }),
                    services,
                );
            }
            Next::Close(outcome) => {
                self.screens.pop();
                if let Some((game, _)) = self.covered_games.pop_if(|(_, count)| *count == self.screens.len())
                {
                    services.replace_game(game);
                }
                if let Some(next) =
                    self.screens.last_mut().and_then(|screen| screen.resume(outcome, services))
                {
                    self.follow(next, services);
                }
            }
            Next::Quit => self.screens.clear(),
        }
    }

    /// Those that a screen of the current game asks for, in place of that game's own.
    pub fn assets(&self) -> Option<&Assets> {
        self.screens.get(self.first_of_game()..)?.iter().rev().find_map(|screen| screen.assets())
    }

    /// The index of the current game's lowest screen.
    fn first_of_game(&self) -> usize {
        self.covered_games.last().map_or(0, |(_, count)| *count)
    }

    fn open(&mut self, route: Route, services: &mut Services) {
        self.screens.push(self.router.build(route, services));
    }
}
