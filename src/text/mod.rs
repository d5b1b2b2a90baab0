//! What every text format shares: decoding, lines, `key = value` entries, numbers, colours and problems.

mod problem;
mod typed;
mod value;

use std::io::Read;
use std::path::Path;

pub use problem::{Problem, Problems, Severity, printable};
pub use typed::{cleaned, plain, plain_char, unfenced};
pub use value::{choice, color, color_name, nearest, number, repeated, unknown};

/// The largest file of any kind that the game reads.
pub const MAX_FILE_BYTES: usize = 16 << 20;

/// The byte-order mark.
pub const MARK: &str = "\u{feff}";

/// Turns a file's bytes into text: UTF-8, or whatever its byte-order mark names.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    // Judged first, so that a huge file is not decoded.
    within_limit(bytes.len())?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed || text.contains('\0') {
        return Err("this is not UTF-8 text; save it again as UTF-8".into());
    }
    Ok(text.into_owned())
}

/// As [`decode`], but a UTF-8 byte-order mark stays, so that the text can be written back as the same bytes.
pub fn decode_verbatim(bytes: &[u8]) -> Result<String, String> {
    let mark = if bytes.starts_with(MARK.as_bytes()) { MARK } else { "" };
    decode(bytes).map(|text| [mark, &text].concat())
}

/// Refuses a file of this many bytes if it is too big.
pub fn within_limit(bytes: usize) -> Result<(), String> {
    if bytes > MAX_FILE_BYTES {
        return Err(format!("the file is over the limit of {} MiB", MAX_FILE_BYTES >> 20));
    }
    Ok(())
}

/// Reads a text file. The error is one line that starts with the path.
pub fn read(path: &Path) -> Result<String, String> {
    decode(&read_bytes(path)?).map_err(|error| failure(path, error))
}

/// As [`read`], by [`decode_verbatim`].
pub fn read_verbatim(path: &Path) -> Result<String, String> {
    decode_verbatim(&read_bytes(path)?).map_err(|error| failure(path, error))
}

/// Of a file that is over the limit, just enough to show that it is.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| failure(path, error))
}

fn failure(path: &Path, error: impl std::fmt::Display) -> String {
    format!("{}: {error}", printable(&path.to_string_lossy()))
}

/// One line of a file, without its line end.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
}

/// The lines of a text, whether they end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    text.split_terminator('\n')
        .flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
        .zip(1..)
        .map(|(text, number)| Line { number, text })
}

impl<'a> Line<'a> {
    /// The line, trimmed and without a comment that starts at `;` or `#`. A `#` straight after `=` or `:` starts
    /// a colour instead.
    pub fn content(&self) -> &'a str {
        let mut previous = ' ';
        let comment = self.text.find(|letter: char| {
            let letter = plain_char(letter);
            let found = letter == ';' || (letter == '#' && !matches!(previous, '=' | ':'));
            if !letter.is_whitespace() {
                previous = letter;
            }
            found
        });
        self.text[..comment.unwrap_or(self.text.len())].trim()
    }

    /// An error that points at `part`, which is a slice of this line.
    pub fn error(&self, part: &str, message: impl Into<String>) -> Problem {
        let offset = (part.as_ptr() as usize).saturating_sub(self.text.as_ptr() as usize);
        let column = self.text.get(..offset).map_or(0, |before| before.chars().count());
        Problem::new(*self, column + 1, message.into())
    }
}

/// Whether a character can stand between a key and its value.
pub fn is_separator(letter: char) -> bool {
    matches!(plain_char(letter), ':' | '=')
}

/// Splits `key: value` or `key = value` into its trimmed halves.
pub fn entry(text: &str) -> Option<(&str, &str)> {
    text.split_once(is_separator).map(|(key, value)| (key.trim(), value.trim()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_end_gives_the_same_lines() {
        for text in ["a\n\nb\n", "a\r\n\r\nb\r\n", "a\r\rb\r", "a\n\nb"] {
            assert_eq!(lines(text).map(|line| line.text).collect::<Vec<_>>(), ["a", "", "b"], "{text:?}");
        }
    }

    #[test]
    fn byte_order_marks_are_honoured_and_other_bytes_refused() {
        assert_eq!(decode(b"\xef\xbb\xbfP").unwrap(), "P");
        assert_eq!(decode(b"\xff\xfeP\0\xe9\0").unwrap(), "Pé");
        assert_eq!(decode(b"\xfe\xff\0P").unwrap(), "P");
        assert!(decode(b"caf\xe9").unwrap_err().contains("UTF-8"));
        assert!(decode(b"\xff\xfeP\0E").is_err() && decode(b"\xff\xfe\0\xd8P\0").is_err());
        assert!(decode(b"P\0E\0").unwrap_err().contains("UTF-8"));
        assert!(decode(&vec![b'.'; MAX_FILE_BYTES + 1]).unwrap_err().contains("16 MiB"));
    }

    #[test]
    fn a_colour_is_not_a_comment() {
        let content = |text| Line { number: 1, text }.content();
        assert_eq!(content("ghost_color = #00ffee # teal"), "ghost_color = #00ffee");
        assert_eq!(content("  # note: this"), "");
        assert_eq!(content("30,R ; run"), "30,R");
    }
}
