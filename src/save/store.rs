//! Reading and writing the save in a store of named entries.

use nanoserde::{DeRon, SerRon};

use super::{Change, Fault, Ghost, Save};
use crate::random::{digest, mix};
use crate::text;

const MAIN: &str = "progress.ron";
/// Named for its version, so that a newer game leaves it alone.
const SPARE: &str = "last-good-1.ron";

/// Named entries, each replaced whole or not at all. Errors are ready to show.
pub trait Store {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, String>;
    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), String>;
    /// Where an entry is, for a message.
    fn place(&self, name: &str) -> String;
}

/// What came of [`store`].
#[derive(Debug, Default)]
pub struct Stored {
    /// What the store now holds.
    pub save: Save,
    /// Whether the changes are in it. If not, they can be given again.
    pub written: bool,
    /// What the player must be told.
    pub notices: Vec<String>,
}

/// One of the save's two copies, as it was found.
enum Found {
    Nothing,
    Good(Box<Save>),
    /// Its bytes have been copied to this place, so it can be written again.
    Damaged(String),
    /// It must be left as it is, for this reason.
    Untouchable(String),
}

fn find(store: &impl Store, name: &str) -> Found {
    let bytes = match store.read(name) {
        Ok(Some(bytes)) => bytes,
        Ok(None) => return Found::Nothing,
        Err(error) => return Found::Untouchable(error),
    };
    match text::decode(&bytes).map_or(Err(Fault::Damaged), |text| Save::parse(&text)) {
        Ok(save) => Found::Good(Box::new(save)),
        Err(Fault::Newer) => Found::Untouchable(format!("{} is from a newer Blinkstep", store.place(name))),
        Err(Fault::Damaged) => set_aside(store, &bytes).map_or_else(Found::Untouchable, Found::Damaged),
    }
}

/// What the player must be told of the two copies.
fn notices(main: &Found, spare: &Found) -> Vec<String> {
    let mut kept: Vec<&str> = [main, spare]
        .iter()
        .filter_map(|it| if let Found::Damaged(place) = it { Some(&**place) } else { None })
        .collect();
    kept.dedup();
    let consequence = match (main, spare) {
        (Found::Good(_), _) => "No progress was lost",
        (_, Found::Good(_)) => "Its second copy is in use",
        _ => "There was no good copy, so saved progress starts afresh",
    };
    let damage = (!kept.is_empty())
        .then(|| format!("A damaged save was kept as {}. {consequence}.", kept.join(" and ")));
    let obstacle = match (main, spare) {
        (Found::Untouchable(reason), Found::Untouchable(_)) => Some(unsaved(reason)),
        (Found::Untouchable(reason), _) => {
            Some(format!("The save is left as it is, and play is saved to its second copy: {reason}"))
        }
        _ => None,
    };
    damage.into_iter().chain(obstacle).collect()
}

/// Applies `changes` to the stored save, or only reads it if there are none. No other window may be doing the same.
pub fn store(store: &impl Store, changes: &[Change]) -> Stored {
    let copies = [MAIN, SPARE].map(|name| (name, find(store, name)));
    let mut stored = Stored {
        save: Save::default(),
        written: changes.is_empty(),
        notices: notices(&copies[0].1, &copies[1].1),
    };
    // The main copy is written first and so is the newer. Merged last, its options win.
    for (_, found) in copies.iter().rev() {
        if let Found::Good(save) = found {
            stored.save.merge(save);
        }
    }
    let needs_repair = copies.iter().any(|(_, found)| matches!(found, Found::Damaged(_)));
    if changes.is_empty() && !needs_repair {
        return stored;
    }

    let mut changed = stored.save.clone();
    changes.iter().for_each(|change| changed.apply(change));
    let text = changed.text();
    let writable = copies.iter().filter(|(_, found)| !matches!(found, Found::Untouchable(_)));
    let outcomes: Vec<_> = writable.map(|(name, _)| store.write(name, text.as_bytes())).collect();
    // Reading merges both copies, so either one is enough.
    if outcomes.iter().any(Result::is_ok) {
        stored.save = changed;
        stored.written = true;
        let failures =
            changes.iter().flat_map(ghosts).filter_map(|(room, ghost)| keep_ghost(store, room, ghost).err());
        stored.notices.extend(failures.last().map(|error| format!("A ghost was not saved: {error}")));
    } else {
        stored.notices.extend(outcomes.into_iter().find_map(Result::err).map(|error| unsaved(&error)));
    }
    stored
}

/// The notice for a change that could not be written.
pub fn unsaved(reason: &str) -> String {
    format!("Progress is not being saved, but you can play on and export it from Options: {reason}")
}

/// Gives the copy's place. It is named for its contents, so that it never replaces another.
fn set_aside(store: &impl Store, bytes: &[u8]) -> Result<String, String> {
    let hash = bytes.iter().fold(1, |hash, &byte| mix(hash ^ u64::from(byte)));
    let name = format!("damaged-{hash:016x}.ron");
    store.write(&name, bytes).map(|()| store.place(&name))
}

fn ghosts(change: &Change) -> Vec<(&String, &Ghost)> {
    match change {
        Change::Ghost(room, ghost) => vec![(room, ghost)],
        Change::Import(save) => save.ghosts.iter().collect(),
        _ => Vec::new(),
    }
}

/// A room's name is anybody's text, so only a plain one becomes part of an entry's name.
fn ghost_entry(room: &str) -> String {
    let is_plain = room.len() <= 64 && room.chars().all(|it| matches!(it, 'a'..='z' | '0'..='9' | '-' | '@'));
    let name = if is_plain { room.into() } else { format!("_{:016x}", digest(room)) };
    format!("ghost-1-{name}.ron")
}

fn parse_ghost(bytes: &[u8]) -> Option<Ghost> {
    Ghost::deserialize_ron(&text::decode(bytes).ok()?).ok()
}

pub fn load_ghost(store: &impl Store, room: &str) -> Option<Ghost> {
    parse_ghost(&store.read(&ghost_entry(room)).ok()??)
}

fn keep_ghost(store: &impl Store, room: &str, ghost: &Ghost) -> Result<(), String> {
    if let Some(bytes) = store.read(&ghost_entry(room))? {
        match parse_ghost(&bytes) {
            Some(kept) if kept.ticks <= ghost.ticks => return Ok(()),
            Some(_) => {}
            None => _ = set_aside(store, &bytes)?,
        }
    }
    store.write(&ghost_entry(room), ghost.serialize_ron().as_bytes())
}

/// `save` and the stored ghosts together, as [`Change::Import`] takes them back.
pub fn with_ghosts(store: &impl Store, save: &Save) -> Save {
    let ghosts = save.rooms.keys().filter_map(|room| Some((room.clone(), load_ghost(store, room)?)));
    let mut whole = save.clone();
    whole.ghosts.extend(ghosts);
    whole
}
