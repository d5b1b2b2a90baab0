//! The values of a level's `tide` key.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tide {
    RisingLava,
    SweepingWaves,
    RisingWaves,
    SweepingLava,
}

impl Tide {
    pub const ALL: [Self; 4] = [Self::RisingLava, Self::SweepingWaves, Self::RisingWaves, Self::SweepingLava];
    pub const NAMES: [&str; 4] = ["up", "right", "up_waves", "right_lava"];

    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// It goes up the room. The others go to the right.
    pub const fn rises(self) -> bool {
        matches!(self, Self::RisingLava | Self::RisingWaves)
    }

    pub const fn is_lava(self) -> bool {
        matches!(self, Self::RisingLava | Self::SweepingLava)
    }
}
