//! The rows of My levels.

use blinkstep::campaign::{Bundle, Campaign, Entry};

use crate::app::documents::{Documents, Kind, LevelVersion, Location};

pub enum Source {
    Mine(LevelVersion),
    /// With its files, or why they cannot be read.
    Game(Location, Result<Bundle, String>),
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
        match &self.source {
            Source::Mine(version) => Some(&version.location),
            Source::Game(location, _) => Some(location),
            Source::BuiltIn(_) => None,
        }
    }

    pub fn text(&self) -> Result<&str, String> {
        match &self.source {
            Source::Mine(version) => version.text.as_deref().map_err(String::clone),
            Source::Game(..) => Err("A game is more than one level".into()),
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

/// Games, and then levels.
pub fn mine(documents: &Documents) -> Result<Vec<Row>, String> {
    let game = |location: Location| {
        let bundle = documents.read_game(&location);
        let title = bundle.as_ref().map_or_else(|_| location.stem(), Bundle::title);
        Row { source: Source::Game(location, bundle), title, note: "game".into() }
    };
    let mut rows: Vec<Row> = documents.list(Kind::Game)?.into_iter().map(game).collect();
    rows.sort_by_cached_key(|row| (row.title.to_lowercase(), row.location().map(Location::stem)));
    for same in rows.chunk_by_mut(|one, next| one.title == next.title).filter(|same| same.len() > 1) {
        for row in same {
            row.note = row.location().and_then(Location::file_name).unwrap_or_default();
        }
    }
    rows.extend(levels(documents)?);
    Ok(rows)
}

/// Those with unsaved changes first.
fn levels(documents: &Documents) -> Result<Vec<Row>, String> {
    let mut titled: Vec<_> =
        documents.level_versions()?.into_iter().map(|version| (version.title(), version)).collect();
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
