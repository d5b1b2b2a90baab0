//! The panel before a run, in a pause and after a death.

use blinkstep::controls::Action;
use blinkstep::runner::Score;
use blinkstep::save::Scores;
use macroquad::math::Rect;

use super::Kind;
use super::run::{Run, today};
use crate::app::Context;
use crate::app::menus::parts::{self, GOLD};
use crate::draw::canvas::fade;
use crate::ui::look::*;
use crate::ui::{Button, Cut, Icon, Style, Ui};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    Start,
    Pause,
    Death,
}

#[derive(Clone, Copy)]
pub enum Step {
    Resume,
    Run(Kind),
    Options,
    Leave,
}

pub struct Panel {
    pub occasion: Occasion,
    opened: bool,
}

impl Panel {
    pub fn new(occasion: Occasion) -> Self {
        Self { occasion, opened: false }
    }

    pub fn frame(&mut self, cx: &mut Context, run: &Run) -> Option<Step> {
        let steps = self.steps(run.kind);
        let (chosen, back) = cx.ui(|ui, cx| (self.show(ui, run, cx.saves.get().runner, &steps), ui.back()));
        let pressed = |action| cx.controls.pressed(action);
        chosen.or(match self.occasion {
            Occasion::Pause => (back || pressed(Action::Pause)).then_some(Step::Resume),
            _ if back => Some(Step::Leave),
            // The finger is already on Jump.
            _ => (pressed(Action::Jump) && cx.devices.ui.nav.is_empty()).then_some(Step::Run(run.kind)),
        })
    }

    /// The likeliest first.
    fn steps(&self, kind: Kind) -> Vec<(&'static str, Step)> {
        let (endless, daily) =
            (("Endless run", Step::Run(Kind::Endless)), ("Daily run", Step::Run(Kind::Daily)));
        let (again, leave) = (("Run again", Step::Run(kind)), ("Leave", Step::Leave));
        match self.occasion {
            Occasion::Start => vec![endless, daily, leave],
            Occasion::Pause => vec![("Resume", Step::Resume), again, ("Options", Step::Options), leave],
            Occasion::Death => vec![again, if kind == Kind::Daily { endless } else { daily }, leave],
        }
    }

    fn show(&mut self, ui: &mut Ui, run: &Run, scores: Scores, steps: &[(&str, Step)]) -> Option<Step> {
        ui.page("runner");
        // It stands to the right, so that the runner and what stopped them stay in view.
        let mut screen = ui.screen();
        ui.canvas.block(screen, fade(NIGHT, 0.3));
        screen.cut_left(((screen.w - 500.0) * 0.45).max(0.0));
        let mut area = ui.panel(screen.inset(GAP, GAP).centered(460.0, 340.0)).inset(GAP, GAP);
        match self.occasion {
            Occasion::Start => invitation(ui, &mut area, scores),
            _ => outcome(ui, &mut area, run, self.occasion == Occasion::Pause),
        }
        let lower = area.cut_bottom(ROW + TIGHT);
        area.cut_bottom(GAP);
        let places = std::iter::once(area.cut_bottom(MENU_ROW)).chain(lower.columns(steps.len() - 1, GAP));
        let mut chosen = None;
        for (index, (place, &(label, step))) in places.zip(steps).enumerate() {
            let button =
                if index == 0 { Button::new(label).icon(Icon::Play).primary() } else { label.into() };
            chosen = ui.button(place, button).then_some(step).or(chosen);
            if !std::mem::replace(&mut self.opened, true) {
                ui.focus_last();
            }
        }
        chosen
    }
}

fn heading(ui: &mut Ui, area: &mut Rect, caption: &str, headline: &str, remark: &str, style: Style) {
    ui.label(area.cut_top(PAD), caption, CAPTION.centered().color(ACCENT));
    parts::headline(ui.canvas, area.cut_top(76.0), headline, Style::new(60.0).centered());
    ui.label(area.row(WIDE), remark, style.centered());
}

fn invitation(ui: &mut Ui, area: &mut Rect, scores: Scores) {
    let rule = format!("A point for each metre, and {} for each gem", Score::GEM);
    heading(ui, area, "ONE LIFE, EVER FASTER", "Runner", &rule, BODY.color(MUTED));
    let bests = [("Best", scores.best), ("Today's best", scores.daily(today()))];
    parts::figures(ui, area.row(64.0), &bests.map(|(name, score)| (name, score.to_string(), INK)));
}

fn outcome(ui: &mut Ui, area: &mut Rect, run: &Run, paused: bool) {
    let (score, daily) = (run.score(), run.kind == Kind::Daily);
    let caption = match (paused, daily) {
        (true, _) => "PAUSED",
        (false, true) => "DAILY RUN OVER",
        (false, false) => "RUN OVER",
    };
    let when = if daily { " today" } else { "" };
    let (remark, color) = match run.best.saturating_sub(score.total()) {
        _ if run.assisted => ("Assisted, so this is no record".into(), ACCENT),
        _ if run.is_new_best() => (format!("New best{when}"), GOLD),
        0 => (format!("Level with your best{when}"), MUTED),
        short => (format!("{short} short of your best{when}"), MUTED),
    };
    heading(ui, area, caption, &score.total().to_string(), &remark, BODY.bold().color(color));
    let figures = [
        ("Distance", format!("{} m", score.distance), INK),
        ("Gems", score.gems.to_string(), GOLD),
        ("Seed", run.seed.to_string(), MUTED),
    ];
    parts::figures(ui, area.row(64.0), &figures);
}
