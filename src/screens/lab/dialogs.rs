//! The lab's questions, and its sheet of keys.

use super::commands::{Action, COMMANDS};
use super::slot::Origin;
use crate::app::FrameInput;
use crate::app::documents::Digest;
use crate::ui::Ui;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Dialog {
    Help,
    Leave,
    Replace(Origin),
    Delete { origin: Origin, seen: Option<Digest> },
}

impl Dialog {
    pub fn show(&self, ui: &mut Ui, input: &FrameInput) -> Option<Action> {
        let agreed = match self {
            Self::Help => COMMANDS.show_help(ui, input, 1100.0, 530.0).then_some(false),
            Self::Leave => ui.confirm(
                "Leave the lab?",
                "Changes that you have not saved are kept among your presets.",
                "Leave",
                "Cancel",
            ),
            Self::Replace(origin) => ui.confirm(
                &format!("Replace {}?", origin.name()),
                "Its comments are kept.",
                "Replace",
                "Cancel",
            ),
            Self::Delete { origin, .. } => ui.confirm(
                &format!("Delete {}?", origin.name()),
                "This cannot be undone.",
                "Delete",
                "Cancel",
            ),
        };
        agreed.map(Action::Answer)
    }
}
