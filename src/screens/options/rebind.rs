//! Changing the keys and buttons.

use blinkstep::controls::{Action, Bindings, Control, Rebinding};
use blinkstep::save::Change;
use macroquad::math::{Rect, vec2};

use super::form::{Form, LINE_HEIGHT};
use crate::app::saves::Saves;
use crate::app::{FrameInput, Services};
use crate::ui::look::*;
use crate::ui::{Button, Cut, Feedback, Icon, Piece, Tone, Ui};

/// Seconds to wait for a press. Every button of a pad can be bound, so none of them can cancel.
const PATIENCE: f64 = 6.0;

#[derive(Default)]
pub enum Rebind {
    #[default]
    Idle,
    Listening {
        action: Action,
        buttons: bool,
        waited: f64,
    },
    /// Binding the control would take it from another action, or push out one of this action's own.
    Confirming {
        action: Action,
        control: Control,
    },
    Resetting,
}

fn kind(buttons: bool) -> &'static str {
    if buttons { "button" } else { "key" }
}

fn chips(ui: &mut Ui, rect: Rect, bindings: &Bindings, action: Action, buttons: bool) {
    let chip = if buttons { Piece::Button } else { Piece::Key };
    let mut pieces: Vec<Piece> =
        bindings.of_kind(action, buttons).map(|it| chip(bindings.label(it))).collect();
    while pieces.len() > 1 && LARGE.prompt_width(&pieces) > rect.w {
        pieces.pop();
    }
    ui.canvas.prompt(&pieces, vec2(rect.x, rect.center().y), LARGE.sized(17.0));
}

impl Rebind {
    pub fn rows(&mut self, form: &mut Form, bindings: &Bindings) {
        let name_width = form.column.w * 0.24;
        let mut head = form.column.cut_top(WIDE);
        head.cut_left(name_width);
        for (cell, title) in head.columns(2, TIGHT).zip(["KEYBOARD", "GAMEPAD"]) {
            form.ui.label(cell.inset(LINE_HEIGHT / 3.0, 0.0), title, CAPTION);
        }
        for action in Action::all() {
            let mut row = form.column.cut_top(ROW + 2.0);
            form.ui.label(row.cut_left(name_width).inset(LINE_HEIGHT / 3.0, 0.0), action.label(), LARGE);
            for (cell, buttons) in row.columns(2, TIGHT).zip([false, true]) {
                let (response, inside) =
                    form.ui.setting(cell, &format!("{} {}", action.label(), kind(buttons)));
                chips(form.ui, inside, bindings, action, buttons);
                form.explain("Choose to add or remove one. The first is the one that hints show.");
                if form.ui.sound_if(response.clicked, Feedback::Confirm) {
                    *self = Self::Listening { action, buttons, waited: 0.0 };
                }
            }
        }
        form.column.cut_top(GAP);
        if form
            .ui
            .button(form.column.cut_top(ROW + TIGHT), Button::new("Back to the defaults").icon(Icon::Restart))
        {
            *self = Self::Resetting;
        }
    }

    pub fn is_listening(&self) -> bool {
        matches!(self, Self::Listening { .. })
    }

    /// Takes the press that is being waited for, before the widgets can.
    pub fn listen(&mut self, input: &mut FrameInput, services: &mut Services) {
        let Self::Listening { action, buttons, ref mut waited } = *self else { return };
        *waited += input.seconds;
        let wanted = |control: &&Control| control.is_button() == buttons && control.name() != "Escape";
        let Some(control) = input.controls.pressed_controls().iter().find(wanted).cloned() else {
            if *waited > PATIENCE {
                *self = Self::Idle;
            }
            return;
        };
        input.devices.ui.nav.clear();
        *self = Self::Idle;
        let bindings = &services.saves.settings().bindings;
        let owner = bindings.action(&control);
        if is_reserved(control.name()) {
            services
                .notices
                .push(Tone::Bad, "The game cannot use that key. Try a letter, an arrow or Shift.");
        } else if owner == Some(action) && bindings.is_last(&control) {
            services
                .notices
                .push(Tone::Plain, format!("{} needs at least one {}.", action.label(), kind(buttons)));
        } else if owner == Some(action) {
            services.saves.note(Change::Rebind(Rebinding::Remove(control)));
        } else if owner.is_some() || bindings.displaced_by(&control, action).is_some() {
            *self = Self::Confirming { action, control };
        } else {
            services.saves.note(Change::Rebind(Rebinding::Assign(control, action)));
        }
    }

    pub fn dialog(&mut self, ui: &mut Ui, saves: &mut Saves) {
        let answer = match self {
            Self::Idle => return,
            Self::Listening { action, buttons, waited } => {
                let title = format!("Press a {} for {}", kind(*buttons), action.label());
                let text =
                    format!("One that it already has is removed. Waiting {} s.", (PATIENCE - *waited).ceil());
                ui.question(&title, &text, &[(false, "Cancel")])
            }
            Self::Confirming { action, control } => {
                confirm_assignment(ui, &saves.settings().bindings, control, *action)
            }
            Self::Resetting => {
                ui.confirm("Back to the defaults?", "Every key and button is put back.", "Reset", "Cancel")
            }
        };
        let Some(agreed) = answer else { return };
        match std::mem::take(self) {
            Self::Confirming { action, control } if agreed => {
                saves.note(Change::Rebind(Rebinding::Assign(control, action)))
            }
            Self::Resetting if agreed => saves.note(Change::Rebind(Rebinding::Reset)),
            _ => {}
        }
    }
}

/// Names every binding that would change.
fn confirm_assignment(ui: &mut Ui, bindings: &Bindings, control: &Control, action: Action) -> Option<bool> {
    let key = bindings.label(control);
    let displaced = bindings.displaced_by(control, action).map(|displaced| bindings.label(displaced));
    let Some(owner) = bindings.action(control) else {
        let title =
            format!("{} already has {} {}s", action.label(), Bindings::MOST, kind(control.is_button()));
        return ui.confirm(
            &title,
            &format!("Use {key} in place of {}?", displaced.unwrap_or_default()),
            "Replace it",
            "Cancel",
        );
    };
    let mut text = format!("Use it for {} instead?", action.label());
    if let Some(displaced) = displaced {
        text += &format!(" It takes the place of {displaced}.");
    } else if let Some(spare) =
        bindings.of_kind(action, control.is_button()).next().filter(|_| bindings.is_last(control))
    {
        text += &format!(" {} will get {} in exchange.", owner.label(), bindings.label(spare));
    }
    ui.confirm(&format!("{key} is already {}", owner.label()), &text, "Move it", "Cancel")
}

/// The function keys are shortcuts, and keys that the system does not name cannot be told apart.
fn is_reserved(key: &str) -> bool {
    key == "Unknown" || key.strip_prefix('F').is_some_and(|number| number.parse::<u8>().is_ok())
}
