//! The lines that effects and music are both written in: `[sections]`, and layers of one oscillator each.

use std::ops::RangeInclusive;

use crate::text::{self, Line, Problem};

/// The most layers in one effect or one part of a song.
pub const MOST_LAYERS: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wave {
    #[default]
    Sine,
    Triangle,
    Saw,
    Noise,
}

/// One oscillator with its envelope and filter. docs/sound.md says what each field does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Layer {
    pub wave: Wave,
    pub note: f32,
    pub octave: f32,
    pub hz: f32,
    pub detune: f32,
    pub glide: f32,
    pub vary: f32,
    pub fm: f32,
    pub ratio: f32,
    pub low: f32,
    pub band: f32,
    pub q: f32,
    pub sweep: f32,
    pub delay: f32,
    pub attack: f32,
    pub hold: f32,
    pub decay: f32,
    pub gain: f32,
    pub pan: f32,
    pub room: f32,
}

/// A field's name, default, range and place.
type Field = (&'static str, f32, RangeInclusive<f32>, fn(&mut Layer) -> &mut f32);

/// The shortest attack and decay are what keeps any recipe from clicking.
const FIELDS: [Field; 19] = [
    ("note", 1.0, 1.0..=15.0, |layer| &mut layer.note),
    ("octave", 4.0, 1.0..=7.0, |layer| &mut layer.octave),
    ("hz", 0.0, 20.0..=12000.0, |layer| &mut layer.hz),
    ("detune", 0.0, -12.0..=12.0, |layer| &mut layer.detune),
    ("glide", 0.0, -48.0..=48.0, |layer| &mut layer.glide),
    ("vary", 0.0, 0.0..=6.0, |layer| &mut layer.vary),
    ("fm", 0.0, 0.0..=8.0, |layer| &mut layer.fm),
    ("ratio", 1.0, 0.25..=12.0, |layer| &mut layer.ratio),
    ("low", 0.0, 40.0..=16000.0, |layer| &mut layer.low),
    ("band", 0.0, 40.0..=16000.0, |layer| &mut layer.band),
    ("q", 0.7, 0.5..=12.0, |layer| &mut layer.q),
    ("sweep", 0.0, -6.0..=6.0, |layer| &mut layer.sweep),
    ("delay", 0.0, 0.0..=2.0, |layer| &mut layer.delay),
    ("attack", 0.004, 0.002..=4.0, |layer| &mut layer.attack),
    ("hold", 0.0, 0.0..=1.0, |layer| &mut layer.hold),
    ("decay", 0.2, 0.02..=8.0, |layer| &mut layer.decay),
    ("gain", 0.1, 0.0..=1.0, |layer| &mut layer.gain),
    ("pan", 0.0, -1.0..=1.0, |layer| &mut layer.pan),
    ("room", 0.0, 0.0..=1.0, |layer| &mut layer.room),
];

/// The name in a `[name]` line.
pub fn section(content: &str) -> Option<&str> {
    Some(content.strip_prefix('[')?.strip_suffix(']')?.trim())
}

/// The value that `typed` names among `choices`.
pub fn choice<T: Copy>(line: Line, what: &str, typed: &str, choices: &[(&str, T)]) -> Result<T, Problem> {
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(typed)).map(|choice| choice.1);
    found.ok_or_else(|| line.error(typed, text::unknown(what, typed, choices.iter().map(|choice| choice.0))))
}

pub fn number_in(line: Line, name: &str, typed: &str, range: &RangeInclusive<f32>) -> Result<f32, Problem> {
    let value = text::number(typed).map_err(|message| line.error(typed, message))? as f32;
    let outside = || line.error(typed, format!("`{name}` must be from {} to {}", range.start(), range.end()));
    range.contains(&value).then_some(value).ok_or_else(outside)
}

/// Reads a line such as `sine note=5 decay=0.3` onto the end of `layers`.
pub fn add_layer(line: Line, layers: &mut Vec<Layer>) -> Result<(), Problem> {
    const WAVES: [(&str, Wave); 4] =
        [("sine", Wave::Sine), ("triangle", Wave::Triangle), ("saw", Wave::Saw), ("noise", Wave::Noise)];
    let mut words = line.content().split_whitespace();
    let wave = words.next().unwrap_or_default();
    if layers.len() == MOST_LAYERS {
        return Err(line.error(wave, format!("a sound has at most {MOST_LAYERS} layers")));
    }
    let mut layer = Layer { wave: choice(line, "wave", wave, &WAVES)?, ..Layer::default() };
    for (_, default, _, place) in FIELDS {
        *place(&mut layer) = default;
    }
    let mut given = [false; FIELDS.len()];
    for word in words {
        let (name, typed) = text::entry(word).ok_or_else(|| {
            line.error(word, "write a field as name=value with no spaces, such as decay=0.2")
        })?;
        let index = FIELDS.iter().position(|field| field.0.eq_ignore_ascii_case(name));
        let index = index
            .ok_or_else(|| line.error(name, text::unknown("field", name, FIELDS.map(|field| field.0))))?;
        let (name, _, range, place) = &FIELDS[index];
        let value = number_in(line, name, typed, range)?;
        if std::mem::replace(&mut given[index], true) {
            return Err(line.error(word, format!("`{name}` is given twice; remove one")));
        }
        if matches!(*name, "note" | "octave") && value.fract() != 0.0 {
            return Err(line.error(typed, format!("`{name}` is a whole number; use `detune` to go between")));
        }
        *place(&mut layer) = value;
        if layer.low > 0.0 && layer.band > 0.0 {
            return Err(line.error(word, "a layer has one filter; keep `low` or `band`"));
        }
    }
    layers.push(layer);
    Ok(())
}
