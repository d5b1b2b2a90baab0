//! The game whose title, rooms and ending the screens show: the built-in campaign, or somebody's own.

use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::Arc;

use blinkstep::assets::Assets;
use blinkstep::campaign::{Campaign, Menu};

use super::documents::Followed;
use super::whole_run::WholeRun;

/// How the player came to a game, which decides where leaving it leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The window was opened on it.
    Start,
    /// The program or page is this game, and shows nothing else of Blinkstep that the game does not ask for.
    Export,
    /// From another screen, by way of its title.
    Visit,
    /// From another screen, straight into a room.
    Trial,
}

pub struct CurrentGame {
    pub campaign: Arc<Campaign>,
    pub origin: Origin,
    /// Its folder or zip, if it is to be read again whenever that is saved.
    pub files: Option<Followed<Arc<Campaign>>>,
    /// The run from the first room that is under way, or has just ended.
    pub whole_run: Option<WholeRun>,
}

impl Default for CurrentGame {
    fn default() -> Self {
        Self::new(Campaign::built_in().clone(), Origin::Start)
    }
}

impl CurrentGame {
    pub fn new(campaign: Arc<Campaign>, origin: Origin) -> Self {
        Self { campaign, origin, files: None, whole_run: None }
    }

    /// The game in a folder or a zip, read again whenever a file of it is saved. The error is ready to show.
    pub fn following(path: PathBuf, assets: Assets) -> Result<Self, String> {
        let latest = RefCell::new(None::<Arc<Campaign>>);
        let (files, campaign) = Followed::open([path.clone()], move || {
            let campaign = Arc::new(Campaign::open(&path, &assets, latest.borrow().as_deref())?);
            latest.replace(Some(campaign.clone()));
            Ok(campaign)
        })?;
        Ok(Self { files: Some(files), ..Self::new(campaign, Origin::Start) })
    }

    /// Whether a room in play leads to that part of Blinkstep. A maker has them all until the game is exported.
    pub fn allows(&self, menu: Menu) -> bool {
        self.origin != Origin::Export || self.campaign.offers(menu)
    }

    /// Why the files, as they are now, make no game at all.
    pub fn errors(&self) -> Option<&str> {
        self.files.as_ref()?.errors()
    }
}
