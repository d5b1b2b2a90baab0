//! The game played through its real screens, with no window. A screen's tests of its own workings are in its folder.

mod devices;
pub mod driver;
mod games;
mod imports;
mod keeping_levels;
mod keeping_presets;
mod keeping_progress;
mod making_games;
mod menus;
mod phones;
mod play;
mod pressing;
mod soak;
mod touch;
mod two_windows;
