//! Bytes as a word: `blink1-`, then in URL-safe Base64 the packed length, the unpacked length and a zlib stream,
//! whose checksum covers the contents.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

use crate::text::{MAX_FILE_BYTES, plain};

const NAME: &str = "blink";
const VERSION: u32 = 1;
/// Characters that hold the two lengths, of four and five bytes.
const HEAD: usize = 12;
/// Chat programs leave a final `-` or `_` out of a link, so a code ends in a letter.
const END: char = 'z';

pub const DAMAGED: &str = "this share code is damaged; ask for it again";
const TOO_BIG: &str = "this share code would unpack to more than the limit of 16 MiB";

pub fn encode(contents: &[u8]) -> Result<String, String> {
    if contents.len() > MAX_FILE_BYTES {
        return Err(TOO_BIG.into());
    }
    // The best compression takes many seconds over a huge map.
    Ok(wrap(&compress_to_vec_zlib(contents, if contents.len() < 100_000 { 10 } else { 3 }), contents.len()))
}

pub(super) fn wrap(packed: &[u8], unpacked: usize) -> String {
    let head = [&(packed.len() as u32).to_le_bytes()[..], &(unpacked as u64).to_le_bytes()[..5]].concat();
    format!("{NAME}{VERSION}-{}{END}", URL_SAFE_NO_PAD.encode([&head, packed].concat()))
}

/// The version, and all that follows it.
fn split(text: &str) -> Option<(u32, &str)> {
    let is_wrapping = |letter: char| letter.is_whitespace() || "\"'`<(".contains(letter);
    // In a chat, other lines may come first, such as the opening of a code fence.
    let line_starts = std::iter::once(0).chain(text.match_indices(['\n', '\r']).map(|(at, _)| at + 1));
    let on_own_line = |start: usize| {
        let line = text[start..].split(['\n', '\r']).next()?;
        let wrapping = line.len() - line.trim_start_matches(is_wrapping).len();
        text[start + wrapping..].strip_prefix(NAME).and_then(versioned)
    };
    let linked = text.split('#').skip(1).find_map(|fragment| fragment.strip_prefix(NAME).and_then(versioned));
    linked.or_else(|| line_starts.into_iter().find_map(on_own_line))
}

fn versioned(text: &str) -> Option<(u32, &str)> {
    let (version, rest) = text.split_at(text.find(|letter: char| !letter.is_ascii_digit())?);
    Some((version.parse().ok()?, rest.strip_prefix('-')?))
}

/// Whether a line of `text` starts as a share code does, or has a link to one in it.
pub fn is_code(text: &str) -> bool {
    split(&plain(text)).is_some()
}

pub fn decode(text: &str) -> Result<Vec<u8>, String> {
    let text = &plain(text);
    let (version, rest) =
        split(text).ok_or(format!("there is no share code here; one starts with {NAME}{VERSION}-"))?;
    if version != VERSION {
        return Err("this share code is from a newer Blinkstep; update the game to open it".into());
    }
    // Mail wraps long lines.
    let digits: Vec<u8> = rest.split_whitespace().flat_map(str::bytes).collect();
    let base64 = |start: usize, count: usize| {
        let cut_off = "this share code is cut off; copy all of it, to the very end";
        URL_SAFE_NO_PAD.decode(digits[start..].get(..count).ok_or(cut_off)?).map_err(|_| DAMAGED)
    };
    let head = base64(0, HEAD)?;
    let [packed, unpacked] =
        [&head[..4], &head[4..]].map(|bytes| bytes.iter().rfold(0, |sum, &byte| sum << 8 | u64::from(byte)));
    if packed.max(unpacked) > MAX_FILE_BYTES as u64 {
        return Err(format!("{TOO_BIG}, or is damaged"));
    }
    let contents = decompress_to_vec_zlib_with_limit(
        &base64(HEAD, (packed as usize * 4).div_ceil(3))?,
        unpacked as usize,
    );
    Ok(contents.ok().filter(|contents| contents.len() as u64 == unpacked).ok_or(DAMAGED)?)
}
