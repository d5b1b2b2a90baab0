//! Clips: keyed numbers that pose a rig, read from the text files in `assets/clips`.

pub(super) mod parse;
mod rigs;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock};

use glam::FloatExt;

pub use rigs::{BatClip, Bone, FigureClip, Paint, PickupClip, Rig, WalkerClip};

pub(super) use rigs::named;

use super::shapes::Shapes;
use crate::assets::{Assets, Kind};
use crate::text::Problems;

/// The most numbers that any rig's pose has.
const CHANNELS: usize = 17;

/// The numbers of every part of a rig, in the order in which the rig lists its parts.
pub type Pose = [f32; CHANNELS];

/// A pose `share` of the way from one to another.
pub fn mix(from: &Pose, to: &Pose, share: f32) -> Pose {
    std::array::from_fn(|channel| from[channel].lerp(to[channel], share))
}

/// Something that happens at a point in a clip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Step,
    Dust,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Key {
    at: f32,
    value: f32,
}

/// One movement. A place in it is a phase: 0 at its start, 1 at its end, and on from there as it loops.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clip {
    pub seconds: f32,
    pub looping: bool,
    /// Each frame is held until the next, with nothing in between.
    stepped: bool,
    /// The keys of each channel, in order.
    tracks: [Vec<Key>; CHANNELS],
    cues: Vec<(f32, Cue)>,
}

impl Clip {
    pub fn pose(&self, phase: f32) -> Pose {
        let phase = if self.looping { phase.rem_euclid(1.0) } else { phase.clamp(0.0, 1.0) };
        std::array::from_fn(|channel| self.value(&self.tracks[channel], phase))
    }

    pub fn pose_after(&self, seconds: f32) -> Pose {
        self.pose(seconds / self.seconds)
    }

    /// Whether `cue` lies in `from..to`, so that consecutive spans meet each cue once at any rate.
    pub fn passes(&self, cue: Cue, from: f32, to: f32) -> bool {
        self.cues.iter().filter(|other| other.1 == cue).any(|&(at, _)| {
            let next = if self.looping { at + (from - at).ceil() } else { at };
            (from..to).contains(&next)
        })
    }

    /// A curve through the keys that never overshoots one, so a foot keyed on the floor stays out of it.
    fn value(&self, keys: &[Key], phase: f32) -> f32 {
        let count = keys.len() as i32;
        if count < 2 {
            return keys.first().map_or(0.0, |key| key.value);
        }
        let key = |index: i32| {
            if self.looping {
                let key = keys[index.rem_euclid(count) as usize];
                Key { at: key.at + index.div_euclid(count) as f32, ..key }
            } else {
                keys[index.clamp(0, count - 1) as usize]
            }
        };
        let next = keys.partition_point(|key| key.at <= phase) as i32;
        let [before, from, to, after] = [-2, -1, 0, 1].map(|offset| key(next + offset));
        let span = to.at - from.at;
        if self.stepped || span <= 0.0 {
            return from.value;
        }
        let slope = |a: Key, b: Key| if b.at > a.at { (b.value - a.value) / (b.at - a.at) } else { 0.0 };
        let tangent = |a: f32, b: f32| if a * b > 0.0 { 2.0 * a * b / (a + b) * span } else { 0.0 };
        let leaving = tangent(slope(before, from), slope(from, to));
        let arriving = tangent(slope(from, to), slope(to, after));
        let t = (phase - from.at) / span;
        let bend = t * (1.0 - t) * (leaving * (1.0 - t) - arriving * t);
        from.value.lerp(to.value, super::ease::smooth(t)) + bend
    }
}

/// A bone's size in tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    pub length: f32,
    pub width: f32,
}

/// One file: a rig's clips, bones and colours, each in the rig's order.
#[derive(Clone, Debug, Default, PartialEq)]
struct ClipFile {
    clips: Vec<Clip>,
    bones: Vec<Size>,
    colors: Vec<u32>,
}

/// How a gem or a crystal looks at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pickup {
    /// Tiles above its resting place.
    pub lift: f32,
    /// Radians about its upright axis.
    pub turn: f32,
    /// 1 is its usual size.
    pub size: f32,
    /// The strength of its glint, from 0 to 1.
    pub shine: f32,
}

/// Every clip in the game, and the shapes of the figure that they pose.
#[derive(Clone, Debug, PartialEq)]
pub struct Clips {
    figure: ClipFile,
    walker: ClipFile,
    bat: ClipFile,
    pickups: ClipFile,
    shapes: Shapes,
}

impl Clips {
    pub const EXTENSION: &str = "clips";

    /// The error is ready to show.
    pub fn load(assets: &Assets) -> Result<Self, String> {
        let load = |rig: &Rig| {
            assets.load(Kind::Clip, &format!("{}.{}", rig.name, Self::EXTENSION), |text| {
                ClipFile::parse(text, Some(rig))
            })
        };
        let [figure, walker, bat, pickups] = Rig::ALL.map(load);
        let shapes = assets.load(Kind::Clip, Shapes::FILE, Shapes::parse)?;
        Ok(Self { figure: figure?, walker: walker?, bat: bat?, pickups: pickups?, shapes })
    }

    pub fn built_in() -> Arc<Self> {
        static CLIPS: LazyLock<Arc<Clips>> = LazyLock::new(|| {
            Arc::new(Clips::load(&Assets::default()).expect("a test loads the built-in clips"))
        });
        CLIPS.clone()
    }

    /// Everything wrong with the text of a `.clips` file, for whichever rig it names.
    pub fn check(source: &str) -> Result<(), Problems> {
        ClipFile::parse(source, None).map(drop)
    }

    pub fn figure(&self, clip: FigureClip) -> &Clip {
        &self.figure.clips[clip as usize]
    }

    pub fn bone(&self, bone: Bone) -> Size {
        self.figure.bones[bone as usize]
    }

    /// One of the figure's colours, as `0xrrggbb`.
    pub fn color(&self, paint: Paint) -> u32 {
        self.shapes.color(paint).unwrap_or(self.figure.colors[paint as usize])
    }

    pub fn shapes(&self) -> &Shapes {
        &self.shapes
    }

    pub fn walker(&self, clip: WalkerClip) -> &Clip {
        &self.walker.clips[clip as usize]
    }

    pub fn bat(&self, clip: BatClip) -> &Clip {
        &self.bat.clips[clip as usize]
    }

    /// A pickup `seconds` into a clip. One that does not loop stays on its last frame.
    pub fn pickup(&self, clip: PickupClip, seconds: f32) -> Pickup {
        let [lift, turn, size, shine, ..] = self.pickups.clips[clip as usize].pose_after(seconds);
        Pickup { lift, turn, size, shine }
    }
}
