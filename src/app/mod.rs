//! The frame loop and the screens.
