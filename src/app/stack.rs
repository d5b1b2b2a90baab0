//! The open screens.

use super::{Activity, FrameInput, Next, Route, Router, Screen, Services};

pub struct Stack {
    router: Box<dyn Router>,
    /// Bottom first.
    screens: Vec<Box<dyn Screen>>,
}

impl Stack {
    pub fn new(mut router: Box<dyn Router>, first: Route, services: &mut Services) -> Self {
        let screens = vec![router.build(first, services)];
        Self { router, screens }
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
                self.screens.clear();
                self.open(route, services);
            }
            Next::Close(outcome) => {
                self.screens.pop();
                if let Some(next) =
                    self.screens.last_mut().and_then(|screen| screen.resume(outcome, services))
                {
                    self.follow(next, services);
                }
            }
            Next::Quit => self.screens.clear(),
        }
    }

    fn open(&mut self, route: Route, services: &mut Services) {
        self.screens.push(self.router.build(route, services));
    }
}
