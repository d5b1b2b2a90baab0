//! The pause and results panels.

use blinkstep::controls::Action;
use blinkstep::sim::seconds;
use macroquad::input::KeyCode;
use macroquad::math::Rect;

use super::hud;
use crate::app::{Context, Next, Screen, Session};
use crate::draw::canvas::fade;
use crate::platform;
use crate::ui::look::{BODY, GAP, HEADING, MENU_ROW, MUTED, NIGHT, PAD, ROW, TIGHT, WIDE};
use crate::ui::{Button, Cut, Ui};

/// What a screen over [`Play`](super::Play) can tell it to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Resume,
    /// From the checkpoint.
    Retry,
    /// The whole room.
    Restart,
    SaveReplay,
    Leave,
}

pub struct Dialog {
    run: Session,
    title: &'static str,
    /// Back picks the first of a pause, and the last of the results.
    choices: Vec<(&'static str, Choice)>,
    fresh: bool,
}

impl Dialog {
    pub fn pause(run: &Session) -> Self {
        let choices =
            [("Resume", Choice::Resume), ("Retry", Choice::Retry), ("Restart the room", Choice::Restart)];
        Self::new(run, "Paused", &choices)
    }

    pub fn results(run: &Session) -> Self {
        Self::new(run, "Room clear", &[("Play again", Choice::Restart)])
    }

    fn new(run: &Session, title: &'static str, own: &[(&'static str, Choice)]) -> Self {
        let choices = [own, &[("Save the replay", Choice::SaveReplay), ("Leave", Choice::Leave)]].concat();
        Self { run: run.clone(), title, choices, fresh: true }
    }

    fn is_results(&self) -> bool {
        self.run.game().state.finished
    }

    fn summary(&self) -> String {
        let state = &self.run.game().state;
        let deaths = if state.deaths == 1 { "death" } else { "deaths" };
        format!("{}  ·  {} {deaths}", hud::time(state.tick), state.deaths)
    }

    fn panel(&mut self, ui: &mut Ui) -> Option<Choice> {
        ui.page(self.title);
        let screen = ui.screen();
        ui.canvas.block(screen, fade(NIGHT, 0.45));
        let height = 2.0 * ROW + 3.0 * PAD + self.choices.len() as f32 * (MENU_ROW + TIGHT) - TIGHT;
        let mut area = ui.panel(screen.centered(340.0, height));
        ui.label(area.cut_top(ROW + GAP), self.title, HEADING.centered());
        ui.label(area.cut_top(ROW - GAP), &self.summary(), BODY.centered().color(MUTED));
        area.cut_top(PAD);
        let mut chosen = None;
        for &(label, choice) in &self.choices {
            let key = if choice == Choice::SaveReplay { "F2" } else { "" };
            chosen =
                ui.button(area.cut_top(MENU_ROW), Button::new(label).row(key)).then_some(choice).or(chosen);
            area.cut_top(TIGHT);
            if std::mem::take(&mut self.fresh) {
                ui.focus_last();
            }
        }
        chosen.or(ui.back().then(|| if self.is_results() { Choice::Leave } else { Choice::Resume }))
    }
}

impl Screen for Dialog {
    fn frame(&mut self, cx: &mut Context) -> Next {
        if !cx.devices.focused {
            hud::away(cx, self.title);
            return Next::Stay;
        }
        let chosen = match cx.ui(|ui, _| self.panel(ui)) {
            None if cx.devices.pressed(KeyCode::F2) => Some(Choice::SaveReplay),
            None if cx.controls.pressed(Action::Restart) && self.is_results() => Some(Choice::Restart),
            None if cx.controls.pressed(Action::Pause) && !self.is_results() => Some(Choice::Resume),
            chosen => chosen,
        };
        match chosen {
            Some(Choice::SaveReplay) => self.run.export(cx),
            Some(choice) => return Next::give(choice),
            None => {}
        }
        Next::Stay
    }

    fn status(&self) -> String {
        let game = self.run.game();
        match self.is_results() {
            true => format!("results: ticks {}; hash {:016x}", game.state.tick, game.state.hash()),
            false => "pause".into(),
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
