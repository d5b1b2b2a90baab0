//! What every text format shares: decoding, lines, `key = value` entries, numbers, colours and problems.

mod problem;
mod value;

use std::io::Read;
use std::path::Path;

pub use problem::{Problem, Problems, Severity, printable};
pub use value::{choice, color, color_name, nearest, number, repeated, unknown};

/// The largest file of any kind that the game reads.
pub const MAX_FILE_BYTES: usize = 16 << 20;

/// The byte-order mark.
pub const MARK: &str = "\u{feff}";

/// Turns a file's bytes into text: UTF-8, or whatever its byte-order mark names.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(format!("the file is over the limit of {} MiB", MAX_FILE_BYTES >> 20));
    }
    let wide = |bytes: &[u8], unit: fn([u8; 2]) -> u16| match bytes.as_chunks() {
        (pairs, []) => char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok).collect(),
        _ => None,
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => wide(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => str::from_utf8(rest).ok().map(String::from),
    };
    text.filter(|text| !text.contains('\0'))
        .ok_or_else(|| "this is not UTF-8 text; save it again as UTF-8".into())
}

/// Reads a text file. The error is one line that starts with the path.
pub fn read(path: &Path) -> Result<String, String> {
    read_with(path, decode)
}

/// As [`read`], but a UTF-8 byte-order mark stays, so that the text can be written back as the same bytes.
pub fn read_verbatim(path: &Path) -> Result<String, String> {
    read_with(path, |bytes| {
        let mark = if bytes.starts_with(MARK.as_bytes()) { MARK } else { "" };
        decode(bytes).map(|text| [mark, &text].concat())
    })
}

fn read_with(path: &Path, decode: fn(&[u8]) -> Result<String, String>) -> Result<String, String> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| error.to_string())
        .and_then(|_| decode(&bytes))
        .map_err(|error| format!("{}: {error}", printable(&path.to_string_lossy())))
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

/// Splits `key: value` or `key = value` into its trimmed halves.
pub fn entry(text: &str) -> Option<(&str, &str)> {
    text.split_once([':', '=']).map(|(key, value)| (key.trim(), value.trim()))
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
