//! The player's state machine: the modes, and the one table of legal transitions between them.

macro_rules! modes {
    ($($(#[$attribute:meta])* $mode:ident,)*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[repr(u8)]
        pub enum Mode {
            $($(#[$attribute])* $mode,)*
        }

        impl Mode {
            pub const ALL: &[Self] = &[$(Self::$mode),*];
        }
    };
}

// A new mode goes at the end, because a mode's number is part of the state's hash and of stored ghosts.
modes! {
    Ground,
    #[default]
    Air,
    Windup,
    Dash,
    /// Also in the air, for as long as there is no headroom.
    Crouch,
    Slide,
    WallSlide,
    Climb,
    Dead,
}

impl Mode {
    /// The body box is the short one.
    pub const fn is_low(self) -> bool {
        matches!(self, Self::Crouch | Self::Slide)
    }

    pub const fn is_dashing(self) -> bool {
        matches!(self, Self::Windup | Self::Dash)
    }
}

macro_rules! transitions {
    ($($cause:ident: $($from:ident)|+ => $to:ident, $reason:literal;)*) => {
        /// Why the mode changed.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Cause {
            $(#[doc = $reason] $cause,)*
        }

        impl Cause {
            pub const ALL: &[Self] = &[$(Self::$cause),*];

            /// The modes in which this can happen.
            pub const fn from(self) -> &'static [Mode] {
                match self { $(Self::$cause => &[$(Mode::$from),+],)* }
            }

            pub const fn to(self) -> Mode {
                match self { $(Self::$cause => Mode::$to,)* }
            }

            pub const fn reason(self) -> &'static str {
                match self { $(Self::$cause => $reason,)* }
            }
        }
    };
}

transitions! {
    Jump: Ground | Crouch | Slide | Climb => Air, "jump";
    BufferedJump: Ground | Crouch | Slide | Climb => Air, "buffered jump";
    CoyoteJump: Ground | Air | Crouch | Slide | WallSlide | Climb => Air, "coyote jump";
    AirJump: Ground | Air | Crouch | Slide | WallSlide | Climb => Air, "air jump";
    WallJump: Ground | Air | Crouch | Slide | WallSlide | Climb => Air, "wall jump";
    LeftGround: Ground => Air, "left the ground";
    Landed: Air | WallSlide | Climb => Ground, "landed";
    Sprung: Ground | Air | Windup | Dash | Crouch | Slide | WallSlide | Climb => Air, "spring";
    DashPressed: Ground | Air | Crouch | Slide | WallSlide | Climb => Windup, "dash pressed";
    Launched: Windup => Dash, "dash launched";
    DashEndedOnGround: Dash => Ground, "dash ended";
    DashEndedInAir: Dash => Air, "dash ended";
    Crouched: Ground => Crouch, "down held";
    Slid: Ground => Slide, "down pressed while running";
    SlideEnded: Slide => Crouch, "slide ended";
    Stood: Crouch => Ground, "stood up";
    StoodInAir: Crouch => Air, "stood up in the air";
    Squeezed: Ground | Air | Windup | Dash | WallSlide | Climb => Crouch, "squeezed";
    PushedWall: Air => WallSlide, "pushing into a wall";
    LeftWall: WallSlide | Climb => Air, "left the wall";
    Grabbed: Ground | Air | WallSlide => Climb, "grabbed a wall";
    Tired: Climb => Air, "out of stamina";
    Hopped: Climb => Air, "hopped over the top";
    Spiked: Ground | Air | Dash | Crouch | Slide | WallSlide | Climb => Dead, "spikes";
    Zapped: Ground | Air | Dash | Crouch | Slide | WallSlide | Climb => Dead, "barrier";
    Caught: Ground | Air | Dash | Crouch | Slide | WallSlide | Climb => Dead, "enemy";
    Sparked: Ground | Air | Dash | Crouch | Slide | WallSlide | Climb => Dead, "spark";
    Rammed: Ground | Air | Dash | Crouch | Slide | WallSlide | Climb => Dead, "drone";
    Shot: Ground | Air | Dash | Crouch | Slide | WallSlide | Climb => Dead, "bolt";
    Swept: Ground | Air | Dash | Crouch | Slide | WallSlide | Climb => Dead, "wave";
    Shattered: Dash => Dead, "met a solid inside a veil";
    Burnt: Ground | Air | Windup | Dash | Crouch | Slide | WallSlide | Climb => Dead, "lava";
    Fell: Ground | Air | Windup | Dash | Crouch | Slide | WallSlide | Climb => Dead, "fell out of the map";
    Crushed: Ground | Air | Windup | Dash | Crouch | Slide | WallSlide | Climb => Dead, "crushed";
    Crashed: Ground | Air | Dash | Crouch | Slide => Dead, "ran into a wall";
    Respawned: Ground | Air | Windup | Dash | Crouch | Slide | WallSlide | Climb | Dead => Air, "respawn";
}

/// What the player is seen to be doing: the mode, with ground and air told apart by motion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stance {
    Idle,
    Run,
    Jump,
    Fall,
    Windup,
    Dash,
    Crouch,
    Slide,
    WallSlide,
    Climb,
    Dead,
}

impl Stance {
    pub const fn name(self) -> &'static str {
        ["idle", "run", "jump", "fall", "windup", "dash", "crouch", "slide", "wall_slide", "climb", "dead"]
            [self as usize]
    }
}
