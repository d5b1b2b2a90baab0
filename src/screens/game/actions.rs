//! What each action does to the game's files. Every change is stored at once, and can be undone.

use std::sync::Arc;

use blinkstep::campaign::{Campaign, Change, Outline};
use blinkstep::level::{Level, ThemeName};

use super::commands::Action;
use super::dialogs::{Answer, Dialog, Naming};
use super::{GameScreen, Tab};
use crate::app::documents::{LevelFile, Location, WriteError, first_line};
use crate::app::{Next, Outcome, Route, Services};
use crate::ui::{Tone, sentence};

const NEW_MAP: &str = "\
................................
................................
................................
................................
................................
................................
................................
................................
................................
................................
................................
................................
................................
..P..........................E..
################################
################################
";

impl GameScreen {
    /// Whether the action's button and key would do anything.
    pub(super) fn can(&self, action: Action) -> bool {
        let room = self.outline.room(self.chosen);
        match action {
            Action::Edit => room.is_some(),
            Action::PlayFromRoom => room.map_or(!self.outline.groups.is_empty(), |room| room.error.is_none()),
            Action::Rename | Action::Remove => !self.outline.groups.is_empty(),
            Action::Earlier | Action::Later => self.outline.can_shift(self.chosen, action == Action::Later),
            Action::Undo => !self.done.is_empty(),
            Action::Redo => !self.undone.is_empty(),
            _ => true,
        }
    }

    pub(super) fn perform(
        &mut self,
        action: Action,
        services: &mut Services,
    ) -> Result<Option<Next>, String> {
        let ask = |naming, typed: &str| Some(Dialog::name(naming, typed, &services.documents));
        match action {
            _ if !self.can(action) => {}
            Action::Back => return Ok(Some(Next::Close(Outcome::Edited(self.location.clone())))),
            Action::Help => self.dialog = Some(Dialog::Help),
            Action::Choose(place) => {
                self.chosen = place;
                self.reveal = true;
            }
            Action::Play => return Ok(Some(Next::Visit { campaign: self.campaign(services)?, entry: None })),
            Action::PlayFromRoom => return self.play_from_room(services).map(Some),
            Action::Edit => {
                let name = self.outline.room(self.chosen).map(|room| room.name.clone()).unwrap_or_default();
                let location = Location::Room(Box::new(self.location.clone()), name);
                let file =
                    LevelFile::open(&services.documents, location).map_err(|error| first_line(&error))?;
                return Ok(Some(Next::Open(Route::editor(file))));
            }
            Action::AddRoom => self.dialog = ask(Naming::NewRoom, &self.next_room_title()),
            Action::AddChapter => {
                self.dialog = ask(Naming::NewChapter, &format!("Chapter {}", self.outline.groups.len() + 1));
            }
            Action::Rename => self.dialog = ask(Naming::Rename, self.outline.title_at(self.chosen)),
            Action::Remove => self.dialog = Some(Dialog::Remove),
            Action::Earlier | Action::Later => {
                self.make(self.outline.shift(self.chosen, action == Action::Later)?, services)?;
            }
            Action::Undo => {
                let change = self.done.last().cloned().unwrap_or_default();
                self.store(&change.reversed(), services)?;
                self.undone.extend(self.done.pop());
            }
            Action::Redo => {
                self.store(&self.undone.last().cloned().unwrap_or_default(), services)?;
                self.done.extend(self.undone.pop());
            }
            Action::Publish(format) => {
                services.publish(self.campaign(services)?, format);
                self.export_warning()
                    .into_iter()
                    .for_each(|warning| services.notices.push(Tone::Bad, warning));
            }
            Action::ExportFiles => {
                services.notices.push(Tone::Good, services.documents.export_game(&self.location)?);
            }
        }
        Ok(None)
    }

    pub(super) fn answer(&mut self, answer: Answer, services: &mut Services) -> Result<(), String> {
        let outline = &self.outline;
        let change = match answer {
            Answer::Cancel => return Ok(()),
            Answer::Remove => outline.remove(self.chosen),
            Answer::Name(Naming::Rename, title) => outline.rename(self.chosen, &title),
            Answer::Name(Naming::NewRoom, title) => outline.add_room(self.chosen, &title, &self.new_room()),
            Answer::Name(Naming::NewChapter, title) => {
                outline.add_chapter(&title, &self.next_room_title(), &self.new_room())
            }
            Answer::CopyLevel { title, text } => outline.add_room(self.chosen, &title, &text),
        };
        self.tab = Tab::Rooms;
        self.refocus = true;
        self.make(change.map_err(|error| sentence(&error))?, services)
    }

    pub(super) fn set_about(&mut self, entry: Option<(&str, String)>, services: &mut Services) {
        let Some((key, value)) = entry else { return };
        let made = self.outline.set_about(key, value.trim()).and_then(|change| self.make(change, services));
        services.notices.or_report::<()>(made.map(|()| None));
    }

    fn next_room_title(&self) -> String {
        format!("Room {}", self.outline.rooms().count() + 1)
    }

    /// A bare floor with a start and an exit, in the theme of the room that is chosen.
    fn new_room(&self) -> String {
        let rooms = self.outline.groups.get(self.chosen.group).and_then(|group| group.rooms.last());
        let theme = self.outline.room(self.chosen).or(rooms).map(|room| room.level.theme).unwrap_or_default();
        let header =
            if theme == ThemeName::default() { String::new() } else { format!("theme: {}\n", theme.name()) };
        format!("name: New\n{header}\n{}", NEW_MAP)
    }

    fn campaign(&self, services: &Services) -> Result<Arc<Campaign>, String> {
        let bundle = services.documents.read_game(&self.location)?;
        let campaign = Campaign::read(bundle, &services.documents.assets, None);
        campaign.map(Arc::new).map_err(|error| sentence(&first_line(&error)))
    }

    fn play_from_room(&self, services: &Services) -> Result<Next, String> {
        let campaign = self.campaign(services)?;
        let path = self.outline.path(self.chosen);
        let folder = format!("{path}/");
        let entry =
            campaign.entries.iter().position(|entry| entry.path == path || entry.path.starts_with(&folder));
        Ok(Next::Visit {
            entry: Some(entry.ok_or("This is not one of the rooms that are played")?),
            campaign,
        })
    }

    fn make(&mut self, change: Change, services: &mut Services) -> Result<(), String> {
        if change != Change::default() {
            self.store(&change, services)?;
            self.done.push(change);
            self.undone.clear();
        }
        Ok(())
    }

    /// The choice follows what was moved, or goes to what was added.
    fn store(&mut self, change: &Change, services: &mut Services) -> Result<(), String> {
        let stored = services.documents.change_game(&self.location, change);
        let added = change.added().find(|path| path.ends_with(Level::EXTENSION)).map(String::from);
        let path = self.outline.path(self.chosen);
        let path = if stored.is_ok() { added.unwrap_or_else(|| change.follow(path)) } else { path.into() };
        self.read(&path, services);
        self.reveal = true;
        stored.map_err(|error| match error {
            WriteError::Conflict => "Nothing was changed: those files have been edited since".into(),
            WriteError::Failed(error) => format!("Not saved: {error}"),
        })
    }

    /// Reads the files again, and chooses the room or chapter at `path` or else what has taken its place.
    pub(super) fn read(&mut self, path: &str, services: &Services) {
        let documents = &services.documents;
        self.follower = documents.follow(&self.location);
        self.drafted = documents.drafted_rooms(&self.location);
        let index = self.outline.places().position(|place| place == self.chosen).unwrap_or(0);
        self.read_error = None;
        match documents.read_game(&self.location) {
            Ok(bundle) if bundle == self.outline.bundle => {}
            bundle => match bundle.and_then(|bundle| Outline::new(bundle, &documents.assets)) {
                Ok(outline) => self.outline = outline,
                Err(error) => self.read_error = Some(error),
            },
        }
        self.reviews.follow(&self.outline);
        let found = self.outline.places().find(|&place| self.outline.path(place) == path);
        self.chosen = found.or(self.outline.places().take(index + 1).last()).unwrap_or_default();
    }
}
