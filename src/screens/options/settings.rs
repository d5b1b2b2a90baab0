//! The tabs that are plain lists of settings.

use blinkstep::anim::Shake;
use blinkstep::save::{Assists, Dashes, Settings};

use super::form::{Form, LINE_HEIGHT};
use crate::platform::{self, IS_WEB};
use crate::ui::look::{BODY, GAP, MUTED};
use crate::ui::{Button, Cut, Icon};

const WHOLE_RANGE: (f64, f64) = (0.0, 100.0);

pub fn game(form: &mut Form, settings: &mut Settings) {
    form.percent("Volume", &mut settings.volumes.master, WHOLE_RANGE, "Everything that you hear.");
    form.percent("Music", &mut settings.volumes.music, WHOLE_RANGE, "Each chapter has its own.");
    form.percent("Effects", &mut settings.volumes.effects, WHOLE_RANGE, "Steps, dashes, gems and menus.");
    if platform::can_be_fullscreen() {
        form.toggle(
            "Fullscreen",
            &mut settings.fullscreen,
            if IS_WEB { "Esc leaves it." } else { "F11 does the same." },
        );
    }
    form.toggle(
        "Speedrun timer",
        &mut settings.timer,
        "The room's time and the chapter's, counted in ticks of the game.",
    );
    form.toggle("Best-run ghost", &mut settings.ghost, "Race your quickest run without assists.");
}

pub fn comfort(form: &mut Form, settings: &mut Settings) {
    let comfort = &mut settings.comfort;
    let shakes = [(Shake::Off, "Off"), (Shake::Half, "Half"), (Shake::Full, "Full")];
    form.choice(
        "Screen shake",
        &mut comfort.shake,
        &shakes,
        "How much hard landings and deaths move the picture.",
    );
    form.toggle(
        "Reduced flashing",
        &mut comfort.reduced_flashing,
        "A steady tint replaces the blink of a dash.",
    );
    form.toggle(
        "Reduced motion",
        &mut comfort.reduced_motion,
        "No shake, fewer particles, a calmer camera, and fades between rooms.",
    );
    form.toggle("High contrast", &mut settings.high_contrast, "A plainer background and brighter edges.");
}

/// Gives whether setting one up was asked for.
pub fn gamepad(form: &mut Form, settings: &mut Settings) -> bool {
    form.column.cut_top(GAP);
    form.percent(
        "Stick dead zone",
        &mut settings.dead_zone,
        (5.0, 60.0),
        "Raise it if you move while the stick is at rest.",
    );
    let row = form.row();
    let asked = form.ui.button(row, Button::new("Set up a gamepad").icon(Icon::Sliders).row(""));
    form.explain("For a pad whose buttons are mixed up, or do nothing.");
    asked
}

pub fn assists(form: &mut Form, assists: &mut Assists) {
    form.help = "For the game's own rooms. Assisted times are kept apart.";
    form.percent(
        "Game speed",
        &mut assists.speed,
        (50.0, 100.0),
        "More time to react. Assisted times are kept apart.",
    );
    let dashes = [(Dashes::Usual, "Usual"), (Dashes::Extra, "One extra"), (Dashes::Unlimited, "Unlimited")];
    form.choice("Air dashes", &mut assists.dashes, &dashes, "How many dashes you have before you must land.");
    form.toggle(
        "Invincibility",
        &mut assists.invincible,
        "Nothing pink can hurt you. Lava, pits and crushing still do.",
    );
    form.toggle(
        "Ledge guard",
        &mut assists.ledge_guard,
        "Running stops at a ledge. Jump, dash or hold Down to leave it.",
    );
    let row = form.row().inset(LINE_HEIGHT / 3.0, 0.0);
    form.ui.label(row, "Stuck? Pause to be shown a room, or to skip it.", BODY.color(MUTED));
}
