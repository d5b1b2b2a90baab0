//! What to do with a dropped file or a paste that the screen on top had no use for.

use blinkstep::level::Level;
use blinkstep::sim::Game;

use super::play::{Alone, Play};
use super::{Context, Next};
use crate::platform::Arrival;

pub fn open(cx: &mut Context, arrival: Arrival) -> Next {
    let level = match arrival {
        Arrival::File { name, text } => {
            text.and_then(|text| Level::parse(&text).map_err(|problems| problems[0].render(&name)))
        }
        Arrival::Paste(_) | Arrival::Fragment(_) => return Next::Stay,
    };
    match level {
        Ok(level) => Next::push(Play::new(cx, Game::of(level), Alone)),
        Err(error) => {
            cx.report(Err(error.lines().next().unwrap_or_default().into()));
            Next::Stay
        }
    }
}
