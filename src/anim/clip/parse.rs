//! The reader of `.clips` files.

use std::ops::RangeInclusive;

use super::rigs::HUNDREDTHS;
use super::{Clip, ClipFile, Cue, Key, Rig, Size};
use crate::text::{self, Line, Problem, Problems};

const MOST_FRAMES: usize = 64;
const SECONDS: RangeInclusive<f32> = 0.01..=60.0;
const VALUES: RangeInclusive<f32> = -1000.0..=1000.0;
const BONE_SIZES: RangeInclusive<f32> = 1.0..=200.0;
const CUES: [(&str, Cue); 2] = [("step", Cue::Step), ("dust", Cue::Dust)];

impl ClipFile {
    /// Reads a clip file, which must be for `expected` if that is given.
    pub(super) fn parse(source: &str, expected: Option<&Rig>) -> Result<Self, Problems> {
        let source = &text::cleaned(source);
        let mut lines = text::lines(source).filter(|line| !line.content().is_empty());
        let heading = lines.next().unwrap_or(Line { number: 1, text: "" });
        let mut reader = Reader::new(rig(heading, expected)?);
        let mut problems = Problems::default();
        for line in lines {
            if let Err(problem) = reader.line(line) {
                problems.push(problem);
            }
            if problems.is_full() {
                break;
            }
        }
        // What a faulty line failed to give would otherwise be reported a second time, as missing.
        problems.or(())?;
        reader.finish(heading)
    }
}

fn rig(line: Line, expected: Option<&Rig>) -> Result<&'static Rig, Problem> {
    let Some((_, name)) = text::entry(line.content()).filter(|(key, _)| key.eq_ignore_ascii_case("rig"))
    else {
        let name = expected.unwrap_or(Rig::ALL[0]).name;
        return Err(
            line.error(line.content(), format!("a clip file starts with its rig, as in `rig: {name}`"))
        );
    };
    let rig = Rig::ALL[position(line, "rig", name, &Rig::ALL.map(|rig| rig.name))?];
    match expected {
        Some(Rig { name: wanted, .. }) if *wanted != rig.name => {
            Err(line.error(name, format!("{wanted}.clips must be for `rig: {wanted}`")))
        }
        _ => Ok(rig),
    }
}

pub(in crate::anim) fn position(
    line: Line,
    what: &str,
    name: &str,
    names: &[&str],
) -> Result<usize, Problem> {
    names.iter().position(|other| other.eq_ignore_ascii_case(name)).ok_or_else(|| match names {
        [] => line.error(name, format!("this rig has no {what} to set; remove the line")),
        _ => line.error(name, text::unknown(what, name, names.iter().copied())),
    })
}

pub(in crate::anim) fn number(line: Line, word: &str, range: RangeInclusive<f32>) -> Result<f32, Problem> {
    let value = text::number(word).map_err(|message| line.error(word, message))? as f32;
    if range.contains(&value) {
        Ok(value)
    } else {
        Err(line.error(word, format!("this is out of range; use {} to {}", range.start(), range.end())))
    }
}

/// The empty place for `name` among things that are each declared once.
fn empty_slot<'a, T>(
    line: Line,
    what: &str,
    name: &str,
    names: &[&str],
    places: &'a mut [Option<T>],
) -> Result<&'a mut Option<T>, Problem> {
    match &mut places[position(line, what, name, names)?] {
        Some(_) => Err(line.error(name, format!("{what} `{name}` is given twice; remove one"))),
        place => Ok(place),
    }
}

/// Which clip a frame belongs to.
#[derive(Clone, Copy)]
enum Open {
    Nothing,
    /// Its heading was refused, and its frames are passed over.
    Refused,
    Clip(usize),
}

struct Draft<'a> {
    heading: Line<'a>,
    clip: Clip,
    frames: Vec<f32>,
}

struct Reader<'a> {
    rig: &'static Rig,
    clips: Vec<Option<Draft<'a>>>,
    bones: Vec<Option<Size>>,
    colors: Vec<Option<u32>>,
    open: Open,
}

impl<'a> Reader<'a> {
    fn new(rig: &'static Rig) -> Self {
        Self {
            rig,
            clips: rig.clips.iter().map(|_| None).collect(),
            bones: vec![None; rig.bones.len()],
            colors: vec![None; rig.colors.len()],
            open: Open::Nothing,
        }
    }

    fn line(&mut self, line: Line<'a>) -> Result<(), Problem> {
        let content = line.content();
        let (key, value) = text::entry(content).ok_or_else(|| {
            line.error(content, "a colon is missing, as in `clip run: 0.5 loop` or `50%: step`")
        })?;
        if !key.starts_with(char::is_alphabetic) {
            return self.frame(line, key, value);
        }
        let (word, name) = key.split_once(char::is_whitespace).unwrap_or((key, &key[key.len()..]));
        let name = name.trim();
        match position(line, "keyword", word, &["clip", "bone", "color"])? {
            0 => self.clip(line, name, value),
            1 => self.bone(line, name, value),
            _ => {
                let place = empty_slot(line, "colour", name, self.rig.colors, &mut self.colors)?;
                *place = Some(text::color(value).map_err(|message| line.error(value, message))?);
                Ok(())
            }
        }
    }

    fn bone(&mut self, line: Line, name: &str, value: &str) -> Result<(), Problem> {
        let place = empty_slot(line, "bone", name, self.rig.bones, &mut self.bones)?;
        let mut words = value.split_whitespace();
        let (Some(length), Some(width), None) = (words.next(), words.next(), words.next()) else {
            return Err(line.error(value, "a bone takes 2 numbers: its length and its width"));
        };
        let size = |word| number(line, word, BONE_SIZES).map(|size| size * HUNDREDTHS);
        *place = Some(Size { length: size(length)?, width: size(width)? });
        Ok(())
    }

    fn clip(&mut self, line: Line<'a>, name: &str, value: &str) -> Result<(), Problem> {
        self.open = Open::Refused;
        let place = empty_slot(line, "clip", name, self.rig.clips, &mut self.clips)?;
        let mut words = value.split_whitespace();
        let mut clip =
            Clip { seconds: number(line, words.next().unwrap_or(value), SECONDS)?, ..Clip::default() };
        for word in words {
            match position(line, "option", word, &["loop", "stepped"])? {
                0 => clip.looping = true,
                _ => clip.stepped = true,
            }
        }
        *place = Some(Draft { heading: line, clip, frames: Vec::new() });
        self.open = Open::Clip(position(line, "clip", name, self.rig.clips)?);
        Ok(())
    }

    fn frame(&mut self, line: Line, place: &str, items: &str) -> Result<(), Problem> {
        let draft = match self.open {
            Open::Nothing => {
                return Err(line.error(place, "a frame needs a `clip NAME: SECONDS` line above it"));
            }
            Open::Refused => None,
            Open::Clip(index) => self.clips[index].as_mut(),
        };
        let Some(Draft { clip, frames, .. }) = draft else { return Ok(()) };
        let at = number(line, place.trim_end_matches('%').trim_end(), 0.0..=100.0)? / 100.0;
        if frames.last().is_some_and(|&last| at < last) {
            return Err(line.error(place, "this frame is earlier than the one above; put frames in order"));
        }
        if frames.len() == MOST_FRAMES {
            self.open = Open::Refused;
            return Err(line.error(place, format!("the clip is over the limit of {MOST_FRAMES} frames")));
        }
        frames.push(at);
        let mut items = items.split(',').map(str::trim).filter(|item| !item.is_empty());
        items.try_for_each(|text| item(self.rig, clip, line, at, text))
    }

    fn finish(self, heading: Line) -> Result<ClipFile, Problems> {
        let rig = self.rig;
        let mut problems = Problems::default();
        let mut drafts = complete(heading, "clip", rig.clips, self.clips, &mut problems);
        let bones = complete(heading, "bone", rig.bones, self.bones, &mut problems);
        let colors = complete(heading, "color", rig.colors, self.colors, &mut problems);
        for Draft { heading, clip, .. } in &mut drafts {
            for (channel, part) in rig.channels() {
                match (clip.tracks[channel].is_empty(), part.rest) {
                    (false, _) => {}
                    (true, Some(value)) => clip.tracks[channel].push(Key { at: 0.0, value }),
                    (true, None) => {
                        let message =
                            format!("bone `{}` is missing from this clip; pose it in a frame", part.name);
                        problems.push(heading.error(heading.content(), message));
                    }
                }
            }
        }
        problems.or(ClipFile { clips: drafts.into_iter().map(|draft| draft.clip).collect(), bones, colors })
    }
}

/// Adds one item of a frame to its clip: an event, or a part and its numbers.
fn item(rig: &Rig, clip: &mut Clip, line: Line, at: f32, item: &str) -> Result<(), Problem> {
    let mut words = item.split_whitespace();
    let name = words.next().unwrap_or(item);
    let twice = || line.error(name, format!("`{name}` is given twice at this point; remove one"));
    let Some((first, part)) = rig.channels().find(|(_, part)| part.name.eq_ignore_ascii_case(name)) else {
        if text::number(name).is_ok() {
            return Err(
                line.error(name, "a comma starts the next bone; put spaces between numbers, and write 0.5")
            );
        }
        if words.next().is_some() {
            return Err(line.error(name, text::unknown("bone", name, rig.parts.iter().map(|part| part.name))));
        }
        let cue = (at, CUES[position(line, "event", name, &CUES.map(|cue| cue.0))?].1);
        if clip.cues.contains(&cue) {
            return Err(twice());
        }
        clip.cues.push(cue);
        return Ok(());
    };
    let count = part.units.len();
    if words.clone().take(count + 1).count() != count {
        let plural = if count == 1 { "" } else { "s" };
        return Err(line.error(name, format!("`{name}` takes {count} number{plural}")));
    }
    for ((word, unit), track) in words.zip(part.units).zip(&mut clip.tracks[first..]) {
        if track.last().is_some_and(|key| key.at == at) {
            return Err(twice());
        }
        track.push(Key { at, value: number(line, word, VALUES)? * unit });
    }
    Ok(())
}

/// The things that were declared, with a problem for each that was not.
fn complete<T>(
    heading: Line,
    keyword: &str,
    names: &[&str],
    places: Vec<Option<T>>,
    problems: &mut Problems,
) -> Vec<T> {
    for (name, _) in names.iter().zip(&places).filter(|(_, place)| place.is_none()) {
        let message = format!("`{keyword} {name}` is missing; this rig needs it");
        problems.push(heading.error(heading.content(), message));
    }
    places.into_iter().flatten().collect()
}
