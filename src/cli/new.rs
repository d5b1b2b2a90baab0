//! `blinkstep new`

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use blinkstep::level;

use super::source::shown;
use super::{Answer, Outcome};

/// Write a commented starter level
#[derive(clap::Args)]
pub struct Arguments {
    /// The file to make, such as cave.txt; it must not exist yet
    file: PathBuf,
}

pub fn run(Arguments { file }: &Arguments, out: &mut impl Write) -> Outcome {
    let name = shown(file);
    File::create_new(file).and_then(|mut file| file.write_all(level::starter().as_bytes())).map_err(
        |error| match error.kind() {
            ErrorKind::AlreadyExists => {
                format!("{name}: already exists, and was left as it is; choose another name")
            }
            _ => format!("{name}: {error}"),
        },
    )?;
    writeln!(out, "Wrote {name}. Play it, and edit it as you go: blinkstep play {name}")?;
    Ok(Answer::Yes)
}
