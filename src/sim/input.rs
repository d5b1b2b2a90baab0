//! What is held during one tick.

use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Input(u8);

impl Input {
    pub const NONE: Self = Self(0);
    pub const LEFT: Self = Self(1);
    pub const RIGHT: Self = Self(2);
    pub const UP: Self = Self(4);
    pub const DOWN: Self = Self(8);
    pub const JUMP: Self = Self(16);
    pub const DASH: Self = Self(32);
    pub const GRAB: Self = Self(64);

    /// Each input and its letter in a replay.
    pub const LETTERS: [(Self, char); 7] = [
        (Self::LEFT, 'L'),
        (Self::RIGHT, 'R'),
        (Self::UP, 'U'),
        (Self::DOWN, 'D'),
        (Self::JUMP, 'J'),
        (Self::DASH, 'X'),
        (Self::GRAB, 'G'),
    ];

    /// The directions for an `x` and a `y` of any size, as seen on screen.
    pub const fn toward(x: i32, y: i32) -> Self {
        Self((x < 0) as u8 | ((x > 0) as u8) << 1 | ((y < 0) as u8) << 2 | ((y > 0) as u8) << 3)
    }

    pub const fn from_bits(bits: u8) -> Self {
        Self(bits & 127)
    }

    pub const fn bits(self) -> u8 {
        self.0
    }

    /// Whether any of `other` is held.
    pub const fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Without the directions that cancel each other.
    pub const fn cancelled(self) -> Self {
        Self(self.0 & !15 | Self::toward(self.x(), self.y()).0)
    }

    /// -1 for left, 1 for right; both cancel.
    pub const fn x(self) -> i32 {
        self.has(Self::RIGHT) as i32 - self.has(Self::LEFT) as i32
    }

    /// -1 for up, 1 for down; both cancel.
    pub const fn y(self) -> i32 {
        self.has(Self::DOWN) as i32 - self.has(Self::UP) as i32
    }
}

impl std::ops::BitOr for Input {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl std::ops::BitXor for Input {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl std::ops::BitOrAssign for Input {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// The letters with commas between, as in a replay.
impl fmt::Display for Input {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let held = Self::LETTERS.into_iter().filter(|(input, _)| self.has(*input));
        out.pad(&held.map(|(_, letter)| String::from(letter)).collect::<Vec<_>>().join(","))
    }
}
