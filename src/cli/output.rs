//! The files that commands write. An output replaces only a file of its own kind.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use blinkstep::campaign::export;
use blinkstep::level::Level;
use blinkstep::replay::Replay;
use blinkstep::text;
use blinkstep::tuning::Preset;

use super::source::{has_extension, shown};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Replay,
    Png,
    Gif,
    Page,
    ItchZip,
    Program,
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Self::Replay => "replay",
            Self::Png => "PNG",
            Self::Gif => "GIF",
            Self::Page | Self::ItchZip | Self::Program => "game exported in that form",
        }
    }

    fn is_in(self, path: &Path) -> bool {
        match self {
            Self::Replay => is_replay(path),
            Self::Png => starts_with(path, b"\x89PNG\r\n\x1a\n"),
            Self::Gif => starts_with(path, b"GIF87a") || starts_with(path, b"GIF89a"),
            Self::Page => File::open(path).is_ok_and(export::is_page),
            Self::ItchZip => File::open(path).is_ok_and(export::is_itch_zip),
            Self::Program => {
                File::open(path).is_ok_and(|mut file| export::game_in_program(&mut file).is_some())
            }
        }
    }
}

/// Any list of numbers reads as bare inputs, so those count only under a replay's name.
fn is_replay(path: &Path) -> bool {
    let Some(replay) = text::read(path).ok().and_then(|source| Replay::parse(&source).ok()) else {
        return false;
    };
    replay.recording.is_some() || (has_extension(path, Replay::EXTENSION) && !replay.steps.is_empty())
}

fn starts_with(path: &Path, signature: &[u8]) -> bool {
    let mut start = vec![0; signature.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == signature
}

/// Refuses an output that cannot be written, or that would replace anything but an earlier one of its kind. Commands
/// call it before their work, so that none is wasted. `inputs` are the files that the command reads.
pub fn check(path: &Path, kind: Kind, inputs: &[Option<&Path>]) -> Result<(), String> {
    let name = shown(path);
    let in_a_folder = std::path::absolute(path).is_ok_and(|path| path.parent().is_some_and(Path::is_dir));
    if path.is_dir() || !in_a_folder {
        return Err(format!("{name}: name a file in a folder that exists"));
    }
    // A pipe or a terminal holds nothing to lose.
    if !path.is_file() {
        return Ok(());
    }
    let real = path.canonicalize().ok();
    if inputs.iter().flatten().any(|input| real.is_some() && input.canonicalize().ok() == real) {
        return Err(format!("{name}: this would overwrite the command's own input; choose another name"));
    }
    // Scripts often make an empty file to write to. An empty level or tuning is somebody's work in progress.
    let is_placeholder = path.metadata().is_ok_and(|file| file.len() == 0)
        && !has_extension(path, Level::EXTENSION)
        && !has_extension(path, Preset::EXTENSION);
    if is_placeholder || kind.is_in(path) {
        return Ok(());
    }
    Err(format!("{name}: this would overwrite a file that is not a {}; choose another name", kind.name()))
}

/// Fails if the file exists.
pub fn write_new(file: &Path, text: &str) -> std::io::Result<()> {
    File::create_new(file)?.write_all(text.as_bytes())
}

/// Checks once more, since a file may have appeared while the command worked.
pub fn write(path: &Path, kind: Kind, contents: impl AsRef<[u8]>) -> Result<(), String> {
    check(path, kind, &[])?;
    crate::platform::write_file(path, contents)?;
    #[cfg(unix)]
    if kind == Kind::Program && path.is_file() {
        let runnable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
        std::fs::set_permissions(path, runnable).map_err(|error| format!("{}: {error}", shown(path)))?;
    }
    Ok(())
}
