//! Reading and writing the save in a store of named texts.

use nanoserde::{DeRon, SerRon};

use super::{Change, Fault, Ghost, Save};
use crate::random::mix;
use crate::rooms;

const MAIN: &str = "save/progress.ron";
/// Named for its version, so that a newer game leaves it alone.
const SPARE: &str = "save/last-good-1.ron";

/// Named texts, each replaced whole or not at all. Errors are ready to show.
pub trait Shelf {
    fn read(&self, name: &str) -> Result<Option<String>, String>;
    fn write(&self, name: &str, text: &str) -> Result<(), String>;
    /// Where an entry is, for a message.
    fn place(&self, name: &str) -> String;
}

/// What came of [`store`].
#[derive(Debug, Default)]
pub struct Stored {
    /// What the shelf now holds.
    pub save: Save,
    /// Whether the changes are in it. If not, they can be given again.
    pub written: bool,
    /// What the player must be told.
    pub notices: Vec<String>,
}

/// Applies `changes` to the stored save, or only reads it if there are none. No other window may be doing the same.
pub fn store(shelf: &impl Shelf, changes: &[Change]) -> Stored {
    let mut stored = Stored::default();
    let (mut writable, mut repair) = (Vec::new(), false);
    for name in [SPARE, MAIN] {
        let place = shelf.place(name);
        let notice = match shelf.read(name).map(|text| text.map(|text| (Save::parse(&text), text))) {
            Ok(None) => Ok(None),
            Ok(Some((Ok(save), _))) => {
                stored.save.merge(&save);
                Ok(None)
            }
            Ok(Some((Err(Fault::Damaged), text))) => set_aside(shelf, &text).map(Some),
            Ok(Some((Err(Fault::Newer), _))) => Err(format!("{place} is from a newer Blinkstep")),
            Err(error) => Err(error),
        };
        match notice {
            Ok(None) => writable.insert(0, name),
            Ok(Some(kept)) => {
                stored
                    .notices
                    .push(format!("A damaged save was kept as {kept}. The last good one is in use."));
                writable.insert(0, name);
                repair = true;
            }
            Err(reason) if name == MAIN && !writable.is_empty() => {
                stored
                    .notices
                    .push(format!("The save is left as it is, and the last good one is in use: {reason}"));
            }
            Err(reason) if name == MAIN => stored.notices.push(unsaved(&reason)),
            Err(_) => {}
        }
    }
    stored.written = changes.is_empty();
    if changes.is_empty() && !repair {
        return stored;
    }
    let mut changed = stored.save.clone();
    changes.iter().for_each(|change| changed.apply(change));
    let text = changed.text();
    // Reading merges both copies, so either one is enough.
    let outcomes: Vec<_> = writable.iter().map(|name| shelf.write(name, &text)).collect();
    if outcomes.iter().any(Result::is_ok) {
        (stored.save, stored.written) = (changed, true);
        let failure =
            changes.iter().flat_map(ghosts).find_map(|(room, ghost)| keep_ghost(shelf, room, ghost).err());
        stored.notices.extend(failure.map(|error| format!("A ghost was not saved: {error}")));
    } else {
        stored.notices.extend(outcomes.into_iter().find_map(Result::err).map(|error| unsaved(&error)));
    }
    stored
}

/// The notice for a change that could not be written.
pub fn unsaved(reason: &str) -> String {
    format!("Progress is not being saved, but you can play on and export it from Options: {reason}")
}

/// The copy is named for its contents, so that it never replaces another.
fn set_aside(shelf: &impl Shelf, text: &str) -> Result<String, String> {
    let hash = text.bytes().fold(1, |hash, byte| mix(hash ^ u64::from(byte)));
    let name = format!("save/damaged-{hash:016x}.ron");
    shelf.write(&name, text).map(|()| shelf.place(&name))
}

/// An import's names are anybody's text, so only those of real rooms become the names of entries.
fn ghosts(change: &Change) -> Vec<(&'static str, &Ghost)> {
    match change {
        Change::Ghost(room, ghost) => vec![(room, ghost)],
        Change::Import(save) => {
            rooms::all().filter_map(|room| Some((room.name, save.ghosts.get(room.name)?))).collect()
        }
        _ => Vec::new(),
    }
}

fn ghost_entry(room: &str) -> String {
    format!("save/ghost-1-{room}.ron")
}

pub fn load_ghost(shelf: &impl Shelf, room: &str) -> Option<Ghost> {
    Ghost::deserialize_ron(&shelf.read(&ghost_entry(room)).ok()??).ok()
}

fn keep_ghost(shelf: &impl Shelf, room: &str, ghost: &Ghost) -> Result<(), String> {
    match load_ghost(shelf, room) {
        Some(kept) if kept.ticks <= ghost.ticks => Ok(()),
        _ => shelf.write(&ghost_entry(room), &ghost.serialize_ron()),
    }
}

/// `save` and the stored ghosts as one text, which [`Change::Import`] takes back.
pub fn export(shelf: &impl Shelf, save: &Save) -> String {
    let ghosts = rooms::all().filter_map(|room| Some((room.name.into(), load_ghost(shelf, room.name)?)));
    let mut whole = save.clone();
    whole.ghosts.extend(ghosts);
    whole.text()
}
