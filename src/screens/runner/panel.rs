//! The panel before a run, in a pause and after a death.

use blinkstep::runner::Score;
use blinkstep::save::Scores;
use macroquad::math::Rect;

use super::run::{Run, today};
use super::{Action, COMMANDS};
use crate::app::route::RunnerCourse;
use crate::app::saves::Saves;
use crate::draw::canvas::fade;
use crate::ui::look::*;
use crate::ui::menu::{self, Figure, GOLD, Menu};
use crate::ui::{Cut, Icon, Style, Ui};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    Start,
    Pause,
    Death,
}

pub struct Panel {
    pub occasion: Occasion,
    menu: Menu,
}

impl Panel {
    pub fn new(occasion: Occasion) -> Self {
        Self { occasion, menu: Menu::default() }
    }

    /// The likeliest first.
    fn actions(&self, course: RunnerCourse) -> &'static [Action] {
        match self.occasion {
            Occasion::Start => &[Action::Endless, Action::Daily, Action::Leave],
            Occasion::Pause => &[Action::Resume, Action::Again, Action::Options, Action::Leave],
            Occasion::Death if course == RunnerCourse::Daily => {
                &[Action::Again, Action::Endless, Action::Leave]
            }
            Occasion::Death => &[Action::Again, Action::Daily, Action::Leave],
        }
    }

    pub fn show(&mut self, ui: &mut Ui, run: &Run, saves: &Saves) -> Option<Action> {
        ui.page("runner");
        // It stands to the right, so that the runner and what stopped them stay in view.
        let mut screen = ui.screen();
        ui.canvas.block(screen, fade(NIGHT, 0.3));
        screen.cut_left(((screen.w - 500.0) * 0.45).max(0.0));
        let mut area = ui.panel(screen.inset(GAP, GAP).centered(460.0, 340.0)).inset(GAP, GAP);
        match self.occasion {
            Occasion::Start => invitation(ui, &mut area, &saves.get().runner, saves.settings().assists.any()),
            _ => outcome(ui, &mut area, run, self.occasion == Occasion::Pause),
        }
        let actions = self.actions(run.course);
        let mut buttons: Vec<_> = actions.iter().map(|&action| COMMANDS.get(action).button()).collect();
        buttons[0] = buttons[0].icon(Icon::Play);
        let chosen = self.menu.show_buttons(ui, area, &buttons).map(|index| actions[index]);
        let on_back = if self.occasion == Occasion::Pause { Action::Resume } else { Action::Leave };
        chosen.or(ui.back().then_some(on_back))
    }
}

fn heading(ui: &mut Ui, area: &mut Rect, caption: &str, headline: &str, remark: &str, style: Style) {
    ui.label(area.cut_top(PAD), caption, CAPTION.centered().color(ACCENT));
    menu::headline(ui.canvas, area.cut_top(76.0), headline, Style::new(60.0).centered());
    ui.label(area.row(WIDE), remark, style.centered());
}

fn invitation(ui: &mut Ui, area: &mut Rect, scores: &Scores, assisted: bool) {
    let (remark, style) = match assisted {
        true => ("Assists are on, so runs set no record".into(), BODY.bold().color(ACCENT)),
        false => (format!("A point for each metre, and {} for each gem", Score::GEM), BODY.color(MUTED)),
    };
    heading(ui, area, "ONE LIFE, EVER FASTER", "Runner", &remark, style);
    let bests =
        [Figure::new("Best", scores.best, INK), Figure::new("Today's best", scores.daily(today()), INK)];
    menu::figures(ui, area.row(64.0), &bests);
}

fn outcome(ui: &mut Ui, area: &mut Rect, run: &Run, paused: bool) {
    let score = run.score();
    let daily = run.course == RunnerCourse::Daily;
    let caption = match (paused, daily) {
        (true, _) => "PAUSED",
        (false, true) => "DAILY RUN OVER",
        (false, false) => "RUN OVER",
    };
    let when = if daily { " today" } else { "" };
    let (remark, color) = match run.best.saturating_sub(score.total()) {
        _ if run.is_assisted() => ("Assisted, so this is no record".into(), ACCENT),
        _ if run.is_new_best() => (format!("New best{when}"), GOLD),
        0 => (format!("Level with your best{when}"), MUTED),
        short => (format!("{short} short of your best{when}"), MUTED),
    };
    heading(ui, area, caption, &score.total().to_string(), &remark, BODY.bold().color(color));
    let figures = [
        Figure::new("Distance", format!("{} m", score.distance), INK),
        Figure::new("Gems", score.gems, GOLD),
        Figure::new("Seed", run.seed, MUTED),
    ];
    menu::figures(ui, area.row(64.0), &figures);
}
