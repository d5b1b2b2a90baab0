//! Text as keyboards and chat programs leave it: full-width forms, and code fences.

use std::borrow::Cow;

use super::lines;

const FENCE: &str = "```";

/// The ASCII character that was meant, for one that a Chinese or Japanese keyboard types in its place.
pub const fn plain_char(letter: char) -> char {
    match letter {
        '！'..='～' => (letter as u32 - '！' as u32 + '!' as u32) as u8 as char,
        '。' => '.',
        '、' => ',',
        '・' => '/',
        '《' => '<',
        '》' => '>',
        '【' | '「' => '[',
        '】' | '」' => ']',
        '『' => '{',
        '』' => '}',
        'ー' | '−' => '-',
        '〜' => '~',
        _ => letter,
    }
}

/// [`plain_char`] for each character, so that columns stay the same. It is not for prose, such as a level's name.
pub fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.chars().map(plain_char).collect() }
}

/// `source` with the marks of its code fences taken out, and every line where it was. What stands outside the fences
/// becomes a `;` comment, which every format has, unless it `belongs` to the file.
pub fn unfenced(source: &str, belongs: impl Fn(&str) -> bool) -> Cow<'_, str> {
    if !source.contains(FENCE) || !lines(source).any(|line| opens(line.text).is_some()) {
        return source.into();
    }
    let mut inside = false;
    // Each line, and whether it is outside the fences.
    let mut read: Vec<(&str, bool)> = Vec::new();
    for line in lines(source) {
        let was_inside = inside;
        let mut text = line.text;
        if let Some(rest) = opens(text) {
            inside = !inside;
            text = if was_inside || is_language(rest) { "" } else { rest };
        }
        let is_outside = !was_inside && !inside;
        if inside && text.trim_end().ends_with(FENCE) {
            inside = false;
            text = text.trim_end().trim_end_matches('`');
        }
        let is_mark_alone = text.is_empty() && !line.text.is_empty();
        read.push((if is_mark_alone { ";" } else { text }, is_outside));
    }
    // With one mark missing, there is no telling which side is the inside.
    let is_paired = !inside;
    let mut cleaned = String::with_capacity(source.len());
    for (text, is_outside) in read {
        let is_remark = is_paired && is_outside && !text.trim().is_empty() && !belongs(text);
        cleaned.extend([if is_remark { "; " } else { "" }, text, "\n"]);
    }
    cleaned.into()
}

/// What follows the mark on a line that starts with one.
fn opens(line: &str) -> Option<&str> {
    Some(line.trim_start().strip_prefix(FENCE)?.trim_start_matches('`'))
}

/// As in ```` ```text ````. A first row of tiles on the mark's own line would be in capitals or have other characters.
fn is_language(word: &str) -> bool {
    word.trim().chars().all(|letter| letter.is_ascii_lowercase())
}

/// Both [`unfenced`] and [`plain`], for a format that holds no prose.
pub fn cleaned(source: &str) -> String {
    plain(&unfenced(source, |_| true)).into_owned()
}
