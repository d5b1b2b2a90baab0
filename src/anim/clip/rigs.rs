//! What each clip file must hold: its parts, clips, bones and colours.

/// Declares an enum together with the names that a file uses for its variants.
macro_rules! named {
    ($(#[$doc:meta])* $kind:ident { $($variant:ident $name:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $kind { $($variant),* }

        impl $kind {
            pub const NAMES: &[&str] = &[$($name),*];
            pub const ALL: &[Self] = &[$(Self::$variant),*];
        }
    };
}
pub(in crate::anim) use named;

named!(FigureClip {
    Idle "idle", RunStart "run_start", Run "run", Skid "skid",
    TakeOff "take_off", Rise "rise", Apex "apex", Fall "fall", Land "land", AirJump "air_jump",
    Windup "windup", Dash "dash", DashUp "dash_up", DashDown "dash_down",
    SlideIn "slide_in", Slide "slide", SlideOut "slide_out", Crouch "crouch", Crawl "crawl",
    WallSlide "wall_slide", Hang "hang", Climb "climb", Death "death", Respawn "respawn", Exit "exit",
});
named!(WalkerClip { Walk "walk" });
named!(BatClip { Roost "roost", Tell "tell", Fly "fly" });
named!(PickupClip {
    Gem "gem", GemTaken "gem_taken", Crystal "crystal", CrystalTaken "crystal_taken",
    CrystalReturn "crystal_return",
});
named!(
    /// The figure's bones. Both arms share theirs, as do both legs.
    Bone { Torso "torso", Head "head", UpperArm "upper_arm", Forearm "forearm", Thigh "thigh", Shin "shin", Foot "foot" }
);
named!(
    /// The figure's colours.
    Paint {
        Skin "skin", Cheek "cheek", Hair "hair", Eyes "eyes", Coat "coat", Trousers "trousers", Boots "boots",
        Satchel "satchel", Ready "scarf_ready", Spent "scarf_spent", Shadow "shadow",
        Outline "outline",
    }
);

/// Lengths are written in hundredths of a tile, and shares in per cent.
pub(super) const HUNDREDTHS: f32 = 0.01;
const DEGREES: f32 = std::f32::consts::PI / 180.0;

/// Something that a frame can pose.
pub(super) struct Part {
    pub name: &'static str,
    /// What each of its numbers is multiplied by as it is read.
    pub units: &'static [f32],
    /// Its value in a clip that leaves it out, if a clip may.
    pub rest: Option<f32>,
}

const fn bone(name: &'static str, units: &'static [f32]) -> Part {
    Part { name, units, rest: None }
}

const fn extra(name: &'static str, units: &'static [f32], rest: f32) -> Part {
    Part { name, units, rest: Some(rest) }
}

/// One kind of animated thing.
pub struct Rig {
    pub name: &'static str,
    pub(super) parts: &'static [Part],
    pub(super) clips: &'static [&'static str],
    pub(super) bones: &'static [&'static str],
    pub(super) colors: &'static [&'static str],
}

impl Rig {
    /// Where the figure's `spin` is in its pose.
    pub const SPIN: usize = 14;
    /// And its `size`.
    pub const SIZE: usize = 15;

    pub const ALL: [&Rig; 4] = [
        &Rig {
            name: "figure",
            parts: &[
                bone("hip", &[HUNDREDTHS, HUNDREDTHS]),
                bone("torso", &[DEGREES]),
                bone("head", &[DEGREES]),
                bone("near_arm", &[DEGREES, DEGREES]),
                bone("far_arm", &[DEGREES, DEGREES]),
                bone("near_leg", &[HUNDREDTHS, HUNDREDTHS, DEGREES]),
                bone("far_leg", &[HUNDREDTHS, HUNDREDTHS, DEGREES]),
                extra("spin", &[DEGREES], 0.0),
                extra("size", &[HUNDREDTHS], 1.0),
                extra("eyes", &[HUNDREDTHS], 1.0),
            ],
            clips: FigureClip::NAMES,
            bones: Bone::NAMES,
            colors: Paint::NAMES,
        },
        &Rig::frames(
            "walker",
            &[
                bone("body", &[HUNDREDTHS, DEGREES]),
                bone("near_foot", &[HUNDREDTHS, HUNDREDTHS]),
                bone("far_foot", &[HUNDREDTHS, HUNDREDTHS]),
                extra("squash", &[HUNDREDTHS], 0.0),
            ],
            WalkerClip::NAMES,
        ),
        &Rig::frames(
            "bat",
            &[
                bone("body", &[HUNDREDTHS, DEGREES]),
                bone("wings", &[DEGREES, HUNDREDTHS]),
                extra("eyes", &[HUNDREDTHS], 1.0),
                extra("alarm", &[HUNDREDTHS], 0.0),
            ],
            BatClip::NAMES,
        ),
        &Rig::frames(
            "pickups",
            &[
                extra("lift", &[HUNDREDTHS], 0.0),
                extra("turn", &[DEGREES], 0.0),
                extra("size", &[HUNDREDTHS], 1.0),
                extra("shine", &[HUNDREDTHS], 0.0),
            ],
            PickupClip::NAMES,
        ),
    ];

    /// A rig with no skeleton, whose colours are the game's own language.
    const fn frames(name: &'static str, parts: &'static [Part], clips: &'static [&'static str]) -> Self {
        Self { name, parts, clips, bones: &[], colors: &[] }
    }

    /// Each part with the channel of its first number.
    pub(super) fn channels(&self) -> impl Iterator<Item = (usize, &Part)> {
        self.parts
            .iter()
            .scan(0, |next, part| Some((std::mem::replace(next, *next + part.units.len()), part)))
    }
}
