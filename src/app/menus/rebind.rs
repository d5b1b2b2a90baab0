//! Changing the keys and buttons.

use blinkstep::controls::{Action, Bindings, Control};
use macroquad::math::{Rect, vec2};

use super::options::{Form, LINE_HEIGHT};
use crate::app::Context;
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
    /// The control belongs to `owner`.
    Conflict {
        action: Action,
        control: Control,
        owner: Action,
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

    /// Takes the press that is being waited for, before the widgets can.
    pub fn listen(&mut self, cx: &mut Context) {
        let Self::Listening { action, buttons, ref mut waited } = *self else { return };
        *waited += cx.seconds;
        cx.stir();
        let wanted = |control: &&Control| control.is_button() == buttons && control.name() != "Escape";
        let Some(control) = cx.controls.pressed_controls().iter().find(wanted).cloned() else {
            if *waited > PATIENCE {
                *self = Self::Idle;
            }
            return;
        };
        cx.devices.ui.nav.clear();
        *self = Self::Idle;
        let bindings = &mut cx.controls.bindings;
        match bindings.action(&control) {
            _ if is_reserved(control.name()) => {
                cx.notices.push(Tone::Bad, "The game cannot use that key. Try a letter, an arrow or Shift.");
            }
            Some(owner) if owner != action => *self = Self::Conflict { action, control, owner },
            Some(_) if bindings.of_kind(action, buttons).count() > 1 => _ = bindings.unbind(&control),
            Some(_) => cx
                .notices
                .push(Tone::Plain, format!("{} needs at least one {}.", action.label(), kind(buttons))),
            None => bindings.assign(control, action),
        }
    }

    pub fn dialog(&mut self, ui: &mut Ui, bindings: &mut Bindings) {
        let answered = match *self {
            Self::Idle => None,
            Self::Listening { action, buttons, waited } => {
                let title = format!("Press a {} for {}", kind(buttons), action.label());
                let left = (PATIENCE - waited).ceil();
                ui.question(
                    &title,
                    &format!("One that it already has is removed. Waiting {left} s."),
                    &["Cancel"],
                )
            }
            Self::Conflict { action, ref control, owner } => {
                let title = format!("{} is already {}", bindings.label(control), owner.label());
                let mut text = format!("Use it for {} instead?", action.label());
                if bindings.of_kind(owner, control.is_button()).count() == 1
                    && let Some(spare) = bindings.of_kind(action, control.is_button()).next()
                {
                    text += &format!(" {} will get {} in exchange.", owner.label(), bindings.label(spare));
                }
                let answer = ui.question(&title, &text, &["Move it", "Cancel"]);
                if answer == Some(0) {
                    bindings.assign(control.clone(), action);
                }
                answer
            }
            Self::Resetting => {
                let answer = ui.question(
                    "Back to the defaults?",
                    "Every key and button is put back.",
                    &["Reset", "Cancel"],
                );
                if answer == Some(0) {
                    let legends = std::mem::take(&mut bindings.legends);
                    *bindings = Bindings::default();
                    bindings.legends = legends;
                }
                answer
            }
        };
        if answered.is_some() {
            *self = Self::Idle;
        }
    }
}

/// The function keys are shortcuts, and keys that the system does not name cannot be told apart.
fn is_reserved(key: &str) -> bool {
    key == "Unknown" || key.strip_prefix('F').is_some_and(|number| number.parse::<u8>().is_ok())
}
