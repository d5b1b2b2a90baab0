//! The text files built into the binary, and a person's own folder of replacements.

use std::borrow::Cow;
use std::path::PathBuf;

use include_dir::{Dir, include_dir};

use crate::text::{self, Problems};

/// A folder of `assets/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Preset,
    Theme,
    Clip,
    Sound,
}

impl Kind {
    pub const fn folder(self) -> &'static str {
        match self {
            Self::Preset => "presets",
            Self::Theme => "themes",
            Self::Clip => "clips",
            Self::Sound => "sounds",
        }
    }

    /// The name and text of each built-in file, in order of name.
    pub fn files(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        static PRESETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/presets");
        static THEMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/themes");
        static CLIPS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/clips");
        static SOUNDS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/sounds");
        let folder = [&PRESETS, &THEMES, &CLIPS, &SOUNDS][self as usize];
        folder.files().filter_map(|file| Some((file.path().to_str()?, file.contents_utf8()?)))
    }
}

/// Where themes, clips and sounds come from.
#[derive(Clone, Debug, Default)]
pub struct Assets {
    /// Laid out like `assets/`; a file here replaces the built-in one of the same name.
    pub folder: Option<PathBuf>,
}

impl Assets {
    /// Reads one file, such as `dusk.theme`, with `parse`. The error is ready to show.
    pub fn load<T>(
        &self,
        kind: Kind,
        file: &str,
        parse: impl FnOnce(&str) -> Result<T, Problems>,
    ) -> Result<T, String> {
        let path = self.folder.clone().unwrap_or_default().join(kind.folder()).join(file);
        let source = if self.folder.is_some() && path.exists() {
            Cow::Owned(text::read(&path)?)
        } else {
            let built_in = kind.files().find(|(name, _)| *name == file);
            Cow::Borrowed(built_in.ok_or_else(|| format!("there is no {}/{file}", kind.folder()))?.1)
        };
        parse(&source).map_err(|problems| problems.render(&path.to_string_lossy()))
    }
}
