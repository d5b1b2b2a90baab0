//! Share links, and levels made ready to play.

use blinkstep::level::Level;
use blinkstep::replay::Replay;
use blinkstep::share;
use blinkstep::sim::Game;

use crate::platform;
use crate::ui::sentence;

/// What [`link`] gives.
pub fn link_kind() -> &'static str {
    if platform::page_address().is_some() { "Link" } else { "Share code" }
}

/// A level that is being edited, ready to play; or what it lacks.
pub fn playable(level: &Level) -> Result<Game, String> {
    Level::parse_portable(&level.to_string()).map(Game::of).map_err(|problems| sentence(&problems[0].message))
}

/// A link to the level, or its bare code where no link would work.
pub fn link(game: &Game, run: Option<&Replay>) -> Result<String, String> {
    let code = share::pack(game, run)?;
    Ok(platform::page_address().map(|page| format!("{page}#{code}")).unwrap_or(code))
}

/// Puts `text` on the clipboard.
pub fn copy(text: &str) -> Result<(), String> {
    if platform::copy(text) { Ok(()) } else { Err("Not copied: the clipboard cannot be reached".into()) }
}
