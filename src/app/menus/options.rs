//! Options: sound and picture, assists, controls, and the save.

use blinkstep::anim::Shake;
use blinkstep::save::{Dashes, Settings};
use macroquad::math::{Rect, vec2};

use super::parts;
use super::rebind::Rebind;
use super::transfer::Transfer;
use crate::app::{Context, Next, Screen};
use crate::draw::canvas::fade;
use crate::ui::look::*;
use crate::ui::{Cut, Icon, Slider, Style, Ui};

const TABS: [&str; 5] = ["Game", "Comfort", "Assists", "Controls", "Save"];
const CONTROLS: usize = 3;
pub const LINE_HEIGHT: f32 = 44.0;

#[derive(Default)]
pub struct Options {
    tab: usize,
    rebind: Rebind,
    transfer: Transfer,
}

/// Rows of controls, and the line of help for the one that is highlighted.
pub struct Form<'a, 'b> {
    pub ui: &'a mut Ui<'b>,
    pub column: &'a mut Rect,
    pub help: &'a mut &'static str,
}

impl Form<'_, '_> {
    pub fn row(&mut self) -> Rect {
        self.column.cut_top(LINE_HEIGHT + 2.0).inset(0.0, 1.0)
    }

    /// For the control just made.
    pub fn explain(&mut self, help: &'static str) {
        if self.ui.attended().is_some() {
            *self.help = help;
        }
    }

    fn toggle(&mut self, label: &str, on: &mut bool, help: &'static str) {
        let row = self.row();
        self.ui.toggle(row, label, on);
        self.explain(help);
    }

    fn percent(&mut self, label: &str, share: &mut f32, least: f64, help: &'static str) {
        let (row, mut percent) = (self.row(), f64::from(*share * 100.0).round());
        if self.ui.slider(row, label, &mut percent, Slider::new(least, 100.0, 5.0).unit("%")) {
            *share = percent.round() as f32 / 100.0;
        }
        self.explain(help);
    }

    /// Gives the index chosen.
    fn choice(&mut self, label: &str, names: [&str; 3], mut chosen: usize, help: &'static str) -> usize {
        let row = self.row();
        self.ui.choice(row, label, &names, &mut chosen);
        self.explain(help);
        chosen
    }

    fn game(&mut self, options: &mut Settings) {
        self.percent("Volume", &mut options.volumes.master, 0.0, "Everything that you hear.");
        self.percent("Music", &mut options.volumes.music, 0.0, "Each chapter has its own.");
        self.percent("Effects", &mut options.volumes.effects, 0.0, "Steps, dashes, gems and menus.");
        self.toggle("Fullscreen", &mut options.fullscreen, "F11 does the same.");
        self.toggle(
            "Speedrun timer",
            &mut options.timer,
            "The room's time and the chapter's, counted in ticks of the game.",
        );
        self.toggle("Best-run ghost", &mut options.ghost, "Race your quickest run without assists.");
    }

    fn comfort(&mut self, options: &mut Settings) {
        let comfort = &mut options.comfort;
        let help = "How much hard landings and deaths move the picture.";
        comfort.shake =
            Shake::ALL[self.choice("Screen shake", ["Off", "Half", "Full"], comfort.shake as usize, help)];
        self.toggle(
            "Reduced flashing",
            &mut comfort.reduced_flashing,
            "A steady tint replaces the blink of a dash.",
        );
        self.toggle(
            "Reduced motion",
            &mut comfort.reduced_motion,
            "No shake, fewer particles, a calmer camera, and fades between rooms.",
        );
        self.toggle("High contrast", &mut options.high_contrast, "A plainer background and brighter edges.");
    }

    fn assists(&mut self, options: &mut Settings) {
        *self.help = "For the game's own rooms. Assisted times are kept apart.";
        let assists = &mut options.assists;
        self.percent(
            "Game speed",
            &mut assists.speed,
            50.0,
            "More time to react. Assisted times are kept apart.",
        );
        let (names, help) =
            (["Usual", "One extra", "Unlimited"], "How many dashes you have before you must land.");
        assists.dashes = Dashes::ALL[self.choice("Air dashes", names, assists.dashes as usize, help)];
        self.toggle(
            "Invincibility",
            &mut assists.invincible,
            "Nothing pink can hurt you. Lava, pits and crushing still do.",
        );
        self.toggle(
            "Ledge guard",
            &mut assists.ledge_guard,
            "Running stops at a ledge. Jump, dash or hold Down to leave it.",
        );
        let row = self.row().inset(LINE_HEIGHT / 3.0, 0.0);
        self.ui.label(row, "Stuck? The pause menu can show you a room, or skip it.", BODY.color(MUTED));
    }
}

impl Options {
    /// Gives whether to leave.
    fn panel(&mut self, ui: &mut Ui, cx: &mut Context) -> bool {
        ui.page("options");
        let screen = ui.screen();
        ui.canvas.block(screen, fade(NIGHT, 0.55));
        // Its top stays put, so that the tabs do not move as it grows.
        let height = ui.ease("options", if self.tab == CONTROLS { 600.0 } else { 460.0 });
        let mut room = screen.inset(GAP, GAP).centered(760.0, 600.0);
        let mut area = ui.panel(room.cut_top(if screen.h >= 600.0 { height } else { room.h }));
        let mut top = area.row(ROW + TIGHT);
        let closing = top.cut_right(top.h);
        if screen.h >= 600.0 {
            parts::headline(ui.canvas, top.inset(GAP, 0.0), "Options", Style::new(30.0));
            top = area.row(ROW + TIGHT);
        } else {
            top.cut_right(GAP);
        }
        ui.tabs(top, &TABS, &mut self.tab);
        let (foot, mut help) = (area.cut_bottom(ROW).inset(LINE_HEIGHT / 3.0, 0.0), "");
        ui.canvas.rect(Rect { y: foot.y, h: 1.0, ..area }, fade(LINE, 0.7));
        ui.scroll(area.inset(0.0, TIGHT), TABS[self.tab], |ui, column| {
            let mut form = Form { ui, column, help: &mut help };
            match self.tab {
                0 => form.game(&mut cx.options),
                1 => form.comfort(&mut cx.options),
                2 => form.assists(&mut cx.options),
                CONTROLS => self.rebind.rows(&mut form, &cx.controls.bindings),
                _ => self.transfer.rows(&mut form, cx),
            }
            column.cut_top(GAP);
        });
        ui.label(foot.offset(vec2(0.0, GAP)), help, if foot.w > 600.0 { BODY } else { SMALL }.color(MUTED));
        let closed = ui.icon_button(closing, Icon::Close, "Close", false) || ui.back();
        self.rebind.dialog(ui, &mut cx.controls.bindings);
        self.transfer.dialog(ui, cx);
        closed
    }
}

impl Screen for Options {
    fn frame(&mut self, cx: &mut Context) -> Next {
        self.rebind.listen(cx);
        self.transfer.receive(cx);
        if cx.ui(|ui, cx| self.panel(ui, cx)) { Next::Pop } else { Next::Stay }
    }

    fn status(&self) -> String {
        format!("options: {}", TABS[self.tab])
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
