//! What a theme, a song or a preset is called.

use std::fmt;

use crate::text;

/// The stem of an asset's file, in lower case. It holds nothing that could lead out of a folder.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name {
    bytes: [u8; Self::MAX_BYTES],
    length: u8,
}

impl Name {
    pub const MAX_BYTES: usize = 47;

    /// For a name in the program's own text, which is taken as it is.
    pub const fn of(name: &str) -> Self {
        let mut bytes = [0; Self::MAX_BYTES];
        bytes.split_at_mut(name.len()).0.copy_from_slice(name.as_bytes());
        Self { bytes, length: name.len() as u8 }
    }

    /// A name as it was typed, in any letter case.
    pub fn parse(typed: &str) -> Result<Self, String> {
        let name = text::plain(typed).trim().to_lowercase();
        let is_allowed = |letter: char| letter.is_alphanumeric() || "-_ ".contains(letter);
        if name.is_empty() || name.len() > Self::MAX_BYTES || !name.chars().all(is_allowed) {
            return Err(format!(
                "a name is 1 to {} bytes of letters, digits, spaces, - and _",
                Self::MAX_BYTES
            ));
        }
        Ok(Self::of(&name))
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length.into()]).unwrap_or_default()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.as_str())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(out)
    }
}
