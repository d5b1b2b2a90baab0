//! `blinkstep edit`

use std::path::PathBuf;

use blinkstep::assets::Assets;
use blinkstep::level::edit::Document;
use blinkstep::rooms;
use blinkstep::share;
use blinkstep::text;

use super::source::{Source, shown};
use super::{Answer, Outcome};
use crate::app::editor::{Editor, Work};
use crate::app::shelf::store::Home;
use crate::app::window;
use crate::platform::Storage;

/// Open the level editor
#[derive(clap::Args)]
pub struct Arguments {
    /// A level file, which need not exist yet; a built-in room or a share code opens as a copy
    file: Option<PathBuf>,
}

/// The built-in room that a bare word is nearly the name of.
fn slip_for(name: &str) -> Option<&'static str> {
    text::nearest(name, rooms::all().map(|room| room.name)).filter(|_| !name.contains(['.', '/', '\\']))
}

pub fn run(Arguments { file }: Arguments, assets: Assets) -> Outcome {
    let storage = Storage::open();
    let work = match file {
        None => Work::latest(&storage),
        Some(path) => match (path.is_file(), path.to_string_lossy()) {
            (false, name) if let Some(room) = rooms::find(&name) => {
                Work::copy(Document::open(room.text).map_err(|problems| problems.render(room.path))?)
            }
            (false, name) if share::is_code(&name) => Work::of(&Source::open(&path)?.level),
            (false, name) if let Some(room) = slip_for(&name) => {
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
                Work::open(&storage, Home::File(file))?
            }
        },
    };
    window::run(assets, |_| Box::new(Editor::new(work)));
    Ok(Answer::Yes)
}
