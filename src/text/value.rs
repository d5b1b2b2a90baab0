//! Numbers, colours and names as people type them.

use super::plain;

const COLORS: [(&str, u32); 10] = [
    ("cyan", 0x4deeff),
    ("white", 0xffffff),
    ("black", 0x000000),
    ("red", 0xff4545),
    ("orange", 0xff8a1f),
    ("yellow", 0xffe14d),
    ("green", 0x5fe884),
    ("blue", 0x4d8dff),
    ("purple", 0xb07cff),
    ("pink", 0xff3d9a),
];

/// A finite decimal number.
pub fn number(text: &str) -> Result<f64, String> {
    let text = &*plain(text);
    let parse = |text: &str| text.parse::<f64>().ok().filter(|value| value.is_finite());
    parse(text).ok_or_else(|| match text.replace(',', ".") {
        pointed if parse(&pointed).is_some() => {
            format!("`{text}` has a comma; write a decimal point: {pointed}")
        }
        _ if text.is_empty() => "the value is missing; write a number".into(),
        _ => format!("`{text}` is not a number; write digits alone, such as 12 or 0.25"),
    })
}

/// A colour's name or `#rrggbb`, as `0xrrggbb`.
pub fn color(text: &str) -> Result<u32, String> {
    let text = &*plain(text);
    let named = COLORS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|&(_, rgb)| rgb);
    let digits = text.strip_prefix('#').unwrap_or(text);
    let hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    named.or(u32::from_str_radix(digits, 16).ok().filter(|_| hex)).ok_or_else(|| {
        format!(
            "`{text}` is not a colour; write #rrggbb or one of {}",
            COLORS.map(|(name, _)| name).join(", ")
        )
    })
}

/// The text that [`color`] reads back as `rgb`.
pub fn color_name(rgb: u32) -> String {
    COLORS.iter().find(|color| color.1 == rgb).map_or_else(|| format!("#{rgb:06x}"), |color| color.0.into())
}

/// The name that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.chars().take(64).collect::<String>().to_ascii_lowercase();
    let distances = names.into_iter().map(|name| (strsim::osa_distance(&typed, name), name));
    distances.filter(|(distance, name)| *distance <= name.len().div_ceil(3)).min().map(|(_, name)| name)
}

/// The message for a name that is none of `names`, with the likely fix.
pub fn unknown<'a>(what: &str, typed: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let names: Vec<&str> = names.into_iter().collect();
    let fix = match nearest(typed, names.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None if names.len() <= 12 => format!("use one of {}", names.join(", ")),
        None => format!("names look like {}", names[..4].join(", ")),
    };
    format!("unknown {what} `{}`; {fix}", typed.chars().take(64).collect::<String>())
}

/// Which of `names` was typed, in any letter case.
pub fn choice(what: &str, typed: &str, names: &[&str]) -> Result<usize, String> {
    let typed = &*plain(typed);
    let index = names.iter().position(|name| name.eq_ignore_ascii_case(typed));
    index.ok_or_else(|| unknown(what, typed, names.iter().copied()))
}

/// The message for a key that was already given on line `first`.
pub fn repeated(key: &str, first: usize) -> String {
    format!("`{key}` is already set on line {first}; keep one of the two")
}
