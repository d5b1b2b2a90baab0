//! Themes: the colours of a chapter's sky, scenery and ground, read from `assets/themes/`.

mod read;
mod scenery;
#[cfg(test)]
mod tests;

pub use scenery::{Clouds, Flock, Motes, Parts, Scenery, Stars, Sun};

use crate::assets::Name;
use crate::level::Level;
use crate::random::mix;

/// Hot pink: a danger that a dash passes through. These four mean the same everywhere, so no theme sets them.
pub const DANGER: u32 = 0xff3d9a;
/// Orange: always deadly.
pub const DEADLY: u32 = 0xff7a1a;
/// Cyan: the dash, and what gives it back.
pub const DASH: u32 = 0x4deeff;
/// Gold: gems and the exit.
pub const GOAL: u32 = 0xffd24d;

macro_rules! colors {
    ($($name:ident $help:literal;)*) => {
        /// A theme's colours, as `0xrrggbb` or in whatever form [`Colors::map`] gives them.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct Colors<T> {
            $(#[doc = $help] pub $name: T,)*
        }

        /// Each colour's name in a theme file, and what it paints.
        pub const COLORS: &[(&str, &str)] = &[$((stringify!($name), $help)),*];

        impl<T: Copy> Colors<T> {
            pub fn map<U>(&self, convert: impl Fn(T) -> U) -> Colors<U> {
                Colors { $($name: convert(self.$name)),* }
            }

            /// In the order of [`COLORS`].
            fn slots(&mut self) -> [&mut T; COLORS.len()] {
                [$(&mut self.$name),*]
            }
        }
    };
}

colors! {
    sky_top "The sky overhead.";
    sky_middle "The sky halfway down.";
    sky_low "The sky at the horizon.";
    orb "The sun or moon, its light on the sky, and shafts of light.";
    cloud "Clouds, smoke, lily pads and the aurora.";
    far "The furthest silhouettes.";
    middle "The middle silhouettes.";
    near "The nearest silhouettes.";
    haze "The mist that the silhouettes stand in.";
    lamp "Lit windows, lanterns and flowers.";
    mote "Stars and specks in the air.";
    decor "Things that stand on the ground or hang from it, behind the player.";
    deep "The inside of all ground and the wipe between rooms.";
    stone "Stone near its surface.";
    stone_top "The lit edge of stone.";
    grass "The soil under grass.";
    grass_top "Grass.";
    metal "Metal near its surface, and machines.";
    metal_top "The lit edge of metal.";
    ice "Ice.";
    ice_top "The lit edge of ice.";
    wood "One-way platforms and crumbling blocks.";
    dust "What feet kick up.";
    wind "Wind.";
    flip "Zones of flipped gravity.";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    pub music: Name,
    pub parts: Parts,
    pub colors: Colors<u32>,
    /// Chooses the stretch of scenery and the place of the sun. No file sets it.
    pub variation: u8,
    /// A level's `progress`, in hundredths. No file sets it.
    pub progress: Option<u8>,
}

impl Theme {
    pub const EXTENSION: &str = "theme";

    /// The same theme as seen from a level. Its name chooses the view, so that a chapter's rooms do not share one,
    /// and its progress the hour.
    pub fn for_level(self, level: &Level) -> Self {
        let name = if level.runner { "" } else { &level.name };
        let variation = name.bytes().fold(0, |sum, byte| mix(sum + u64::from(byte)) >> 1) as u8;
        let progress = level.progress.map(|share| (share * 100.0).round() as u8);
        let lateness =
            level.progress.map_or(0.0, |share| if self.parts.sun.rises() { 1.0 - share } else { share });
        Self { variation, progress, ..self.darkened(lateness as f32) }
    }

    /// The backdrop as the light goes, from 0 to 1. What is nearest changes least, so the ground stays darker still.
    fn darkened(mut self, lateness: f32) -> Self {
        let night = self.colors.sky_top;
        let deep = self.colors.deep;
        let Colors { sky_top, sky_middle, sky_low, orb, cloud, far, middle, near, haze, .. } =
            &mut self.colors;
        let amount = lateness * (0.4 + 0.6 * lateness);
        *orb = between(*orb, *sky_low, 0.4 * amount);
        *sky_top = between(night, deep, 0.35 * amount);
        for (color, share) in [
            (sky_middle, 0.5),
            (sky_low, 0.25),
            (cloud, 0.35),
            (haze, 0.42),
            (far, 0.42),
            (middle, 0.32),
            (near, 0.2),
        ] {
            *color = between(*color, night, share * amount);
        }
        self
    }

    /// The same theme with a nearly black backdrop, and pale ground with bright edges.
    pub fn high_contrast(mut self) -> Self {
        let Colors { sky_top, sky_middle, sky_low, orb, cloud, far, middle, near, haze, .. } =
            &mut self.colors;
        for color in [sky_top, sky_middle, sky_low, orb, cloud, far, middle, near, haze] {
            *color = towards(*color, 0x00, 0.84);
        }
        let Colors { lamp, mote, decor, deep, stone, grass, metal, ice, wood, .. } = &mut self.colors;
        for color in [lamp, mote, decor] {
            *color = towards(*color, 0x00, 0.6);
        }
        for color in [deep, stone, grass, metal, ice, wood] {
            *color = towards(*color, 0xff, 0.27);
        }
        let Colors { stone_top, grass_top, metal_top, ice_top, wind, .. } = &mut self.colors;
        for color in [stone_top, grass_top, metal_top, ice_top, wind] {
            *color = towards(*color, 0xff, 0.55);
        }
        self
    }
}

/// The colour `share` of the way to a grey.
fn towards(color: u32, grey: u8, share: f32) -> u32 {
    between(color, u32::from(grey) * 0x01_0101, share)
}

fn between(from: u32, to: u32, share: f32) -> u32 {
    let [from, to] = [from, to].map(|color| color.to_be_bytes().map(f32::from));
    u32::from_be_bytes(std::array::from_fn(|part| {
        (from[part] * (1.0 - share) + to[part] * share).round() as u8
    }))
}
