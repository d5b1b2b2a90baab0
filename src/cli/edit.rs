//! `blinkstep edit`

use std::path::PathBuf;

use blinkstep::assets::Assets;

use blinkstep::campaign::Campaign;
use blinkstep::share;

use super::source::{Source, is_game, nearest_room, shown};
use super::{Answer, Outcome};
use crate::app::Route;
use crate::app::documents::{Documents, LevelFile, Location};
use crate::screens;

/// Open the editor on a level or a game
#[derive(clap::Args)]
pub struct Arguments {
    /// A game's folder or zip, or a level file, which need not exist yet; a built-in room or a share code opens as a copy
    file: Option<PathBuf>,
}

/// The built-in room that a bare word is nearly the name of.
fn misspelt_room(name: &str) -> Option<&'static str> {
    nearest_room(name).filter(|_| !name.contains(['.', '/', '\\']))
}

pub fn run(Arguments { file }: Arguments, assets: Assets) -> Outcome {
    let mut documents = Documents::open();
    documents.assets = assets.clone();
    let file = match file {
        None => LevelFile::latest(&documents),
        Some(path) if is_game(&path) => {
            let whole = path.canonicalize().map_err(|error| format!("{}: {error}", shown(&path)))?;
            screens::run(assets, Route::game(Location::File(whole), &documents)?);
            return Ok(Answer::Yes);
        }
        Some(path) => match (path.is_file(), path.to_string_lossy()) {
            (false, name) if let Some(room) = Campaign::built_in().find(&name) => {
                LevelFile::unsaved(Campaign::built_in().text(room), &room.path)?
            }
            (false, name) if share::is_code(&name) => {
                LevelFile::copy_of(&Source::open(&path, &assets)?.level)?
            }
            (false, name) if let Some(room) = misspelt_room(&name) => {
                let name = shown(&path);
                return Err(
                    format!("{name}: did you mean `{room}`? For a new level, write {name}.txt").into()
                );
            }
            _ => {
                let file = std::path::absolute(&path)
                    .ok()
                    .filter(|file| file.parent().is_some_and(|it| it.is_dir()));
                let file = file.ok_or(format!("{}: there is no such folder", shown(&path)))?;
                LevelFile::open(&documents, Location::File(file))?
            }
        },
    };
    screens::run(assets, Route::editor(file));
    Ok(Answer::Yes)
}
