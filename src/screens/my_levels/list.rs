//! The rows of My levels.

use blinkstep::campaign::{Campaign, Entry};
use blinkstep::level::Level;
use blinkstep::text::{self, printable};

use crate::app::documents::{Documents, LevelVersion, Location};

pub enum Source {
    Mine(LevelVersion),
    BuiltIn(&'static Entry),
}

pub struct Row {
    pub source: Source,
    pub title: String,
    pub note: String,
}

impl Row {
    pub fn version(&self) -> Option<&LevelVersion> {
        if let Source::Mine(version) = &self.source { Some(version) } else { None }
    }

    pub fn location(&self) -> Option<&Location> {
        self.version().map(|version| &version.location)
    }

    pub fn text(&self) -> Result<&str, String> {
        match &self.source {
            Source::Mine(version) => version.text.as_deref().map_err(String::clone),
            Source::BuiltIn(room) => Ok(Campaign::built_in().text(room)),
        }
    }
}

pub fn built_in() -> Vec<Row> {
    let campaign = Campaign::built_in();
    let row = |room: &'static Entry| Row {
        title: room.level.name.clone(),
        note: campaign.chapters[room.chapter].name.clone(),
        source: Source::BuiltIn(room),
    };
    campaign.entries.iter().filter(|room| !room.hidden).map(row).collect()
}

/// The name in a level's header. Only the header is read, so that a list of big maps opens quickly.
fn level_name(text: &str) -> String {
    const LONGEST_HEADER: usize = 8192;
    let text = text.trim_start_matches(text::MARK);
    Level::read(&text[..text.floor_char_boundary(LONGEST_HEADER)]).0.name
}

fn title(version: &LevelVersion) -> String {
    let name = version.text.as_deref().map(level_name).unwrap_or_default();
    let title = match &version.location {
        Location::File(_) => version.location.label(),
        _ if name.is_empty() => version.location.stem(),
        _ => name,
    };
    if title.is_empty() { "untitled".into() } else { printable(&title) }
}

/// Those with unsaved changes first.
pub fn mine(documents: &Documents) -> Result<Vec<Row>, String> {
    let mut titled: Vec<_> =
        documents.level_versions()?.into_iter().map(|version| (title(&version), version)).collect();
    titled.sort_by_cached_key(|(title, version)| {
        (!version.is_draft(), title.to_lowercase(), version.location.stem())
    });
    let shares_title = |index: usize| {
        [index.wrapping_sub(1), index + 1]
            .iter()
            .any(|&other| titled.get(other).is_some_and(|it| it.0 == titled[index].0))
    };
    let note = |(index, (_, version)): (usize, &(String, LevelVersion))| match version.is_draft() {
        true => "unsaved".into(),
        false if shares_title(index) => version.location.file_name().unwrap_or_default(),
        false => String::new(),
    };
    let notes: Vec<String> = titled.iter().enumerate().map(note).collect();
    let row = |((title, version), note)| Row { source: Source::Mine(version), title, note };
    Ok(titled.into_iter().zip(notes).map(row).collect())
}
