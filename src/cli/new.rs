//! `blinkstep new`

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use blinkstep::campaign::Bundle;
use blinkstep::level;

use super::output::write_new;
use super::source::shown;
use super::{Answer, Outcome};

/// Write a commented starter level, or a starter game
#[derive(clap::Args)]
pub struct Arguments {
    /// The file to make, such as cave.txt, or with --game the folder; it must not exist yet
    file: PathBuf,
    /// Make a folder that is a game of three rooms
    #[arg(long)]
    game: bool,
}

pub fn run(Arguments { file, game }: &Arguments, out: &mut impl Write) -> Outcome {
    let name = shown(file);
    let written = if *game { write_game(file) } else { write_new(file, &level::starter()) };
    written.map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => {
            format!("{name}: already exists, and was left as it is; choose another name")
        }
        _ => format!("{name}: {error}"),
    })?;
    writeln!(out, "Wrote {name}. Play it, and edit it as you go: blinkstep play {name}")?;
    Ok(Answer::Yes)
}

/// A folder that holds only hidden files, such as a new repository, will do.
fn write_game(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    if folder.read_dir()?.flatten().any(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        return Err(ErrorKind::AlreadyExists.into());
    }
    let name = folder.canonicalize()?.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let starter = Bundle::starter(&blinkstep::campaign::title_of(&name), RandomState::new().hash_one(&name));
    starter.files.iter().try_for_each(|(path, text)| write_new(&folder.join(path), text))
}
