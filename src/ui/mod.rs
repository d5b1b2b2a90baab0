//! Text and the immediate-mode widgets that every screen shares.
//!
//! A [`State`] lasts; each frame it is given an [`Input`] and lends a [`Ui`], whose methods both draw a widget and
//! say what was done to it. Layout is cutting rectangles with [`Cut`], in the sizes of [`look`]. Nothing here needs
//! a window.
//!
//! ```ignore
//! state.frame(canvas, &input, |ui| {
//!     let mut area = ui.panel(ui.screen().centered(400.0, 200.0));
//!     ui.slider(area.row(ROW), "Music", &mut volume, Slider::new(0.0, 100.0, 5.0).unit("%"));
//!     ui.tooltip("How loud the music is");
//!     ui.button(area.row(ROW), "Done") || ui.back()
//! });
//! ```

mod buttons;
mod error_card;
mod field;
mod focus;
mod frame;
mod guard;
mod icons;
mod input;
mod layout;
pub mod look;
pub mod menu;
mod notices;
mod overlay;
mod prompt;
mod scroll;
mod slider;
pub mod speech;
#[cfg(test)]
mod tests;
mod text;

pub use buttons::Button;
pub use error_card::error_card;
pub use field::Entry;
pub use frame::{Feedback, Response, State, Ui, paint, scale, scaled};
pub use icons::Icon;
pub use input::{Edit, Input, Nav, Pointer};
pub use layout::Cut;
pub use notices::{Notices, Tone, sentence};
pub use prompt::Piece;
pub use slider::Slider;
pub use text::{Style, words};
