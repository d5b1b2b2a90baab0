//! Levels on their way in and out: dropped files, pastes, codes and links.

use blinkstep::level::Level;
use blinkstep::level::edit::Document;
use blinkstep::replay::Replay;
use blinkstep::share;
use blinkstep::sim::Game;
use blinkstep::text::Problems;

use super::store::{self, Home};
use crate::app::play::{Play, Race};
use crate::app::{Context, Next};
use crate::platform::{self, Arrival};
use crate::ui::Tone;

/// A level that has come from outside.
pub struct Parcel {
    /// What to call its file.
    title: String,
    pub text: String,
    run: Option<Replay>,
}

/// The first of a file's errors, without its excerpt.
pub fn first_error(problems: &Problems, file: &str) -> String {
    problems[0].render(file).lines().next().unwrap_or_default().into()
}

impl Parcel {
    /// `None` for a paste that is neither a code nor a whole level.
    pub fn read(cx: &mut Context, arrival: &Arrival) -> Result<Option<Self>, String> {
        let (name, text) = match arrival {
            Arrival::File { name, text } => (Some(name), text.as_ref()?),
            Arrival::Paste(text) => (None, text),
            Arrival::Fragment(code) if code.is_empty() => return Ok(None),
            Arrival::Fragment(code) => return Self::unpack(cx, code).map(Some),
        };
        let title = match (Document::open(text), name) {
            (Err(_), _) if share::is_code(text) => return Self::unpack(cx, text).map(Some),
            (Err(problems), Some(name)) => return Err(first_error(&problems, name)),
            (Ok(_), Some(name)) => name.rsplit_once('.').map_or(&**name, |(stem, _)| stem).into(),
            (Ok(document), None) if Level::parse(text).is_ok() => document.level().name.clone(),
            (_, None) => return Ok(None),
        };
        Ok(Some(Self { title, text: text.clone(), run: None }))
    }

    fn unpack(cx: &mut Context, code: &str) -> Result<Self, String> {
        let shared = share::unpack(code).map_err(|error| format!("Cannot open the level: {error}"))?;
        if shared.other_rules {
            cx.notices.push(Tone::Plain, share::OTHER_RULES);
        }
        Ok(Self { text: shared.level.to_string(), title: shared.level.name, run: shared.run })
    }

    /// Adds it to My levels.
    pub fn keep(&self, cx: &Context) -> Result<Home, String> {
        store::import(&cx.storage, &self.title, &self.text, self.run.as_ref())
    }

    /// Plays it, even if it cannot be kept.
    pub fn play(self, cx: &mut Context) -> Result<Next, String> {
        let level = Level::parse(&self.text)
            .map_err(|problems| first_error(&problems, &store::named(&self.title, 1)))?;
        if let Err(error) = self.keep(cx) {
            cx.report(Err(format!("Not added to My levels: {error}")));
        }
        Ok(play(cx, Game::of(level), self.run))
    }
}

pub fn play(cx: &mut Context, game: Game, run: Option<Replay>) -> Next {
    let race = Race::new(cx, &game, run);
    Next::push(Play::new(cx, game, race))
}

/// Puts a link to the level on the clipboard, or on the desktop its code, and gives that.
pub fn copy_link(game: &Game, run: Option<&Replay>) -> Result<String, String> {
    let code = share::pack(game, run)?;
    let link = platform::page_address().map(|page| format!("{page}#{code}")).unwrap_or(code);
    platform::copy(&link);
    Ok(link)
}

/// What [`copy_link`] copies.
pub const LINK: &str = if platform::IS_WEB { "Link" } else { "Share code" };
