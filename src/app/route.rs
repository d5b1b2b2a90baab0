//! How screens name each other, and what they hand over and back.

use std::path::PathBuf;
use std::sync::Arc;

use blinkstep::campaign::{Campaign, Medal, Outline};
use blinkstep::level::Cell;
use blinkstep::replay::{Playback, Replay};
use blinkstep::save::Save;
use blinkstep::sim::Game;

use super::attempt::{Attempt, Standing};
use super::documents::{Documents, Followed, LevelFile, Location, RecordFile};
use super::imports::TuningFile;
use super::session::Session;

/// Where a screen asks to go.
pub enum Next {
    /// Over this screen, which later gets its [`Outcome`].
    Open(Route),
    /// In place of this screen.
    Replace(Route),
    /// In place of every screen of the current game.
    Reset(Route),
    /// Closing the last screen ends the game; in a browser it leads to the title.
    Close(Outcome),
    /// Plays another game over this screen, from its title or straight from a room, and then comes back.
    Visit {
        campaign: Arc<Campaign>,
        entry: Option<usize>,
    },
    Quit,
}

impl Next {
    pub const BACK: Self = Self::Close(Outcome::Nothing);
}

/// A screen, with what it needs to start. An `entry` is a room's index in the campaign.
pub enum Route {
    Title,
    Rooms {
        entry: usize,
    },
    /// If `onward`, each room runs straight into the next until the chapter ends.
    Campaign {
        entry: usize,
        onward: bool,
    },
    Level(Box<LevelToPlay>),
    /// The level in the editor, from its start or from a tile.
    Trial {
        game: Game,
        location: Location,
        from: Option<Cell>,
    },
    Pause {
        attempt: Box<Attempt>,
        entry: Option<usize>,
    },
    Results {
        attempt: Box<Attempt>,
        clear: Option<Clear>,
    },
    ShowMe {
        entry: usize,
    },
    Ending,
    /// With no course, it asks which to run.
    Runner(Option<RunnerCourse>),
    Editor {
        file: Box<LevelFile>,
        over_my_levels: bool,
    },
    MyLevels,
    /// The screen on which a game is made.
    Game {
        location: Location,
        outline: Box<Outline>,
    },
    Lab {
        subject: LabSubject,
        files: Box<Files>,
        tuning: Option<TuningFile>,
    },
    Options,
    /// Of the pad with this id, or else of whichever is pressed first.
    PadSetup(Option<u32>),
    ImportSave {
        name: String,
        save: Box<Save>,
    },
}

impl Route {
    pub fn editor(file: LevelFile) -> Self {
        Self::Editor { file: Box::new(file), over_my_levels: false }
    }

    /// The error is ready to show.
    pub fn game(location: Location, documents: &Documents) -> Result<Self, String> {
        let outline = Outline::new(documents.read_game(&location)?, &documents.assets);
        let outline = Box::new(outline.map_err(|error| format!("{}: {error}", documents.place(&location)))?);
        Ok(Self::Game { location, outline })
    }

    pub fn lab(subject: LabSubject, files: Files) -> Self {
        Self::Lab { subject, files: Box::new(files), tuning: None }
    }
}

/// What a screen leaves for the one beneath it.
pub enum Outcome {
    Nothing,
    /// From the pause menu or the results.
    Chose(Choice),
    /// The pause menu and the results pass on a tuning, which is meant for the room beneath them.
    Imported(TuningFile),
    /// From the lab and from a trial.
    Played(Box<Session>),
    Edited(Location),
}

/// What can be asked of a room in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// From the checkpoint.
    Retry,
    /// The whole room.
    Restart,
    /// The whole room, without the lab's changes of tuning.
    ResetTuning,
    Lab,
    /// The whole room, against the ghost of its fast route.
    Race,
    Skip,
    NextRoom,
    Leave,
}

/// A level outside the campaign.
pub struct LevelToPlay {
    pub game: Game,
    /// A run to race.
    pub ghost: Option<Replay>,
    /// The share code that it came as.
    pub code: Option<String>,
    /// Where it is kept, so that a finished run can be kept with it.
    pub location: Option<Location>,
    pub files: Files,
}

impl LevelToPlay {
    pub fn new(game: Game) -> Self {
        Self { game, ghost: None, code: None, location: None, files: Files::default() }
    }
}

impl From<LevelToPlay> for Route {
    fn from(level: LevelToPlay) -> Self {
        Self::Level(Box::new(level))
    }
}

/// What the command line named.
#[derive(Clone, Default)]
pub struct Files {
    pub level: Option<Followed<Game>>,
    pub replay: Option<Followed<Playback>>,
    /// A built-in preset's name, or a tuning file.
    pub preset: Option<PathBuf>,
    pub record: Option<RecordFile>,
}

impl Files {
    /// They may both be following one file, so one set of errors is enough.
    pub fn errors(&self) -> Option<&str> {
        let of_level = self.level.as_ref().and_then(Followed::errors);
        of_level.or(self.replay.as_ref().and_then(Followed::errors))
    }
}

/// What the lab opens on.
pub enum LabSubject {
    TestCourse,
    Level(Game),
    Replay(Playback),
    /// A room in play, which the lab gives back as [`Outcome::Played`].
    Room(Box<Session>),
}

/// Where a course of the runner comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunnerCourse {
    /// A new one each time.
    Endless,
    Daily,
    Seeded(u32),
}

/// How a room of the campaign was finished.
#[derive(Clone, Copy)]
pub struct Clear {
    pub entry: usize,
    pub ticks: u32,
    pub standing: Standing,
    /// The best time of its kind until now.
    pub previous_best: Option<u32>,
    /// If this ended a run through a whole chapter, that run's ticks and standing.
    pub chapter: Option<(u32, Standing)>,
    /// A medal that it won, which the room did not have before.
    pub new_medal: Option<Medal>,
    /// It opened a hidden room.
    pub found_secret: bool,
}

impl Clear {
    pub fn is_new_best(&self) -> bool {
        self.standing != Standing::Practice && self.previous_best.is_some_and(|best| self.ticks < best)
    }
}
