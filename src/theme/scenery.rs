//! What a theme's colours paint: a scenery, and the parts of it that a file can choose one by one.

use crate::level::ThemeName;
use crate::text;

/// Declares an enum together with the words that a file uses for its variants.
macro_rules! words {
    ($(#[$doc:meta])* $kind:ident { $($variant:ident $word:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $kind { $($variant),* }

        impl Choice for $kind {
            const WORDS: &[&str] = &[$($word),*];
            const VALUES: &[Self] = &[$(Self::$variant),*];
        }
    };
}

/// A value that a file names with one word.
pub(super) trait Choice: Copy + 'static {
    const WORDS: &[&str];
    const VALUES: &[Self];

    fn read(key: &str, typed: &str) -> Result<Self, String> {
        text::choice(key, typed, Self::WORDS).map(|index| Self::VALUES[index])
    }
}

impl Choice for bool {
    const WORDS: &[&str] = &["no", "yes", "none", "false", "true"];
    const VALUES: &[Self] = &[false, true, false, false, true];
}

impl Choice for Option<Scenery> {
    const WORDS: &[&str] = &["city", "garden", "works", "peaks", "plan", "sea", "depths", "none"];
    const VALUES: &[Self] = &[
        Some(Scenery::City),
        Some(Scenery::Garden),
        Some(Scenery::Works),
        Some(Scenery::Peaks),
        Some(Scenery::Plan),
        Some(Scenery::Sea),
        Some(Scenery::Depths),
        None,
    ];
}

words!(
    /// A kind of place. It gives a default for each of the [`Parts`].
    Scenery { City "city", Garden "garden", Works "works", Peaks "peaks", Plan "plan", Sea "sea", Depths "depths" }
);
words!(Sun {
    Setting "setting", Rising "rising", Smoggy "smoggy", Low "low", Moon "moon", Comet "comet", Drawn "drawn",
    None "none",
});
words!(Stars { Few "few", Many "many", None "none" });
words!(Clouds { Streaks "streaks", Heaps "heaps", Smog "smog", Storm "storm", Lilies "lilies", None "none" });
words!(Flock { Birds "birds", Fish "fish", None "none" });
words!(Motes { Dust "dust", Pollen "pollen", Sparks "sparks", Snow "snow", Bubbles "bubbles", None "none" });

macro_rules! parts {
    ($($(#[$doc:meta])* $name:ident: $kind:ty,)*) => {
        /// Each is a key of a theme file.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Parts {
            $($(#[$doc])* pub $name: $kind,)*
        }

        impl Parts {
            /// Each key, and the words that it takes.
            pub const KEYS: &[(&str, &[&str])] = &[$((stringify!($name), <$kind>::WORDS)),*];

                        pub(super) fn set(&mut self, key: &str, typed: &str) -> Result<(), String> {
                match key {
                    $(stringify!($name) => self.$name = Choice::read(key, typed)?,)*
                    _ => return Err(format!("`{key}` is not a part of the scenery")),
                }
                Ok(())
            }
        }
    };
}

parts! {
    sun: Sun,
    stars: Stars,
    clouds: Clouds,
    aurora: bool,
    flock: Flock,
    shafts: bool,
    rain: bool,
    motes: Motes,
    far_layer: Option<Scenery>,
    middle_layer: Option<Scenery>,
    near_layer: Option<Scenery>,
    landmark: Option<Scenery>,
    /// The back wall indoors, and its windows.
    wall: Scenery,
    /// The masonry, the trim and the windows of the solid tiles.
    ground: Scenery,
    ornaments: Option<Scenery>,
    /// A line for every tile.
    grid: bool,
}

impl Scenery {
    pub fn parts(self) -> Parts {
        let bare = Parts {
            sun: Sun::None,
            stars: Stars::None,
            clouds: Clouds::None,
            aurora: false,
            flock: Flock::None,
            shafts: false,
            rain: false,
            motes: Motes::None,
            far_layer: Some(self),
            middle_layer: Some(self),
            near_layer: Some(self),
            landmark: Some(self),
            wall: self,
            ground: self,
            ornaments: Some(self),
            grid: false,
        };
        match self {
            Self::City => Parts {
                sun: Sun::Setting,
                stars: Stars::Few,
                clouds: Clouds::Streaks,
                flock: Flock::Birds,
                motes: Motes::Dust,
                ..bare
            },
            Self::Garden => Parts {
                sun: Sun::Rising,
                clouds: Clouds::Heaps,
                flock: Flock::Birds,
                shafts: true,
                motes: Motes::Pollen,
                ..bare
            },
            Self::Works => Parts { sun: Sun::Smoggy, clouds: Clouds::Smog, motes: Motes::Sparks, ..bare },
            Self::Peaks => {
                Parts { sun: Sun::Moon, stars: Stars::Many, aurora: true, motes: Motes::Snow, ..bare }
            }
            Self::Plan => Parts { sun: Sun::Drawn, grid: true, ..bare },
            Self::Sea => {
                Parts { sun: Sun::Low, clouds: Clouds::Storm, flock: Flock::Birds, rain: true, ..bare }
            }
            Self::Depths => Parts {
                clouds: Clouds::Lilies,
                flock: Flock::Fish,
                shafts: true,
                motes: Motes::Bubbles,
                ..bare
            },
        }
    }

    /// The built-in theme whose music suits it.
    pub(super) const fn music(self) -> ThemeName {
        match self {
            Self::City => ThemeName::DUSK,
            Self::Garden => ThemeName::GARDEN,
            Self::Works => ThemeName::FOUNDRY,
            Self::Peaks | Self::Depths => ThemeName::FROST,
            Self::Plan => ThemeName::BLUEPRINT,
            Self::Sea => ThemeName::HARBOUR,
        }
    }
}

impl Sun {
    /// Whether a chapter under it runs from dark to light, and not from light to dark.
    pub const fn rises(self) -> bool {
        matches!(self, Self::Rising | Self::Low)
    }
}
