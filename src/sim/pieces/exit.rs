//! The exit.

use super::{INERT, Piece, Touch};

pub(super) const EXIT: Piece = Piece { area: Some([3, 0, 13, 16]), touch: |_, _| Touch::Finishes, ..INERT };
