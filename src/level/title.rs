//! Tells a title typed without `name:` from the first row of a grid, though its letters may all be tiles.

use super::Tile;

/// The title that `line` holds, if it reads as words. `set_apart` means that no row lies directly under it.
pub(super) fn title(line: &str, set_apart: bool) -> Option<&str> {
    let line = line.trim();
    // People who know other formats write a heading or a comment this way.
    let line = line.strip_prefix("# ").unwrap_or(line);
    let is_prose =
        |letter: char| letter.is_alphanumeric() || letter.is_whitespace() || "'’-!?,&()".contains(letter);
    let prose =
        line.starts_with(char::is_alphabetic) && line.strip_suffix('.').unwrap_or(line).chars().all(is_prose);
    let words: Vec<Vec<char>> = line
        .split(|letter: char| !letter.is_alphabetic())
        .take(64)
        .map(|word| word.chars().collect())
        .collect();
    let repeats_a_letter =
        |word: &Vec<char>| word.windows(3).any(|three| three[0] == three[1] && three[1] == three[2]);
    (prose && !words.iter().any(repeats_a_letter) && words.iter().any(|word| is_word(word, set_apart)))
        .then_some(line)
}

fn is_word(word: &[char], set_apart: bool) -> bool {
    let mut letters: Vec<char> = word.iter().map(char::to_ascii_uppercase).collect();
    letters.sort_by_key(|&letter| letter);
    letters.dedup();
    let terrain = letters.iter().all(|&letter| Tile::from_glyph(letter).is_some_and(Tile::is_solid));
    let capitalised =
        matches!(word, [first, rest @ ..] if first.is_uppercase() && rest.iter().all(|it| it.is_lowercase()));
    letters.len() >= 2 && !terrain && (letters.len() >= 3 || capitalised || set_apart)
}
