//! The dialog that hands a level to a friend.

use blinkstep::replay::Replay;
use blinkstep::sim::Game;
use macroquad::math::Rect;

use super::dialogs::{Answer, panel};
use crate::app::sharing::{self, link_kind};
use crate::app::{Services, hud};
use crate::draw::canvas::fade;
use crate::platform;
use crate::ui::look::*;
use crate::ui::{Button, Cut, Icon, Ui};

pub struct Share {
    game: Game,
    /// The best run, and its ticks.
    run: Option<(Replay, u32)>,
    with_run: bool,
    link: String,
    copied: bool,
}

impl Share {
    /// Copies the link at once, with the run if there is one.
    pub fn new(game: Game, run: Option<(Replay, u32)>) -> Result<Self, String> {
        let mut share = Self { game, with_run: run.is_some(), run, link: String::new(), copied: false };
        share.copy()?;
        Ok(share)
    }

    pub fn status(&self) -> &'static str {
        match (self.copied, self.with_run) {
            (false, _) => "not copied",
            (true, true) => "copied with a ghost",
            (true, false) => "copied",
        }
    }

    fn headline(&self) -> String {
        format!("{} {}copied", link_kind(), if self.copied { "" } else { "not " })
    }

    /// The error is why no link could be made.
    fn copy(&mut self) -> Result<(), String> {
        let run = self.run.as_ref().filter(|_| self.with_run).map(|(run, _)| run);
        self.link = sharing::link(&self.game, run)?;
        self.copied = sharing::copy(&self.link).is_ok();
        Ok(())
    }

    pub fn show(&mut self, ui: &mut Ui, services: &mut Services) -> Answer {
        panel(ui, 540.0, 300.0, |ui, mut area| {
            let mut title = area.row(ROW);
            let (icon, color) = if self.copied { (Icon::Check, GOOD) } else { (Icon::Warning, BAD) };
            ui.canvas.icon(icon, title.column(DENSE_ROW).center(), 24.0, color);
            ui.label(title, &self.headline(), HEADING);
            let how = match platform::page_address().is_some() {
                true => "Send it to a friend. The whole level is in the link, so nothing is uploaded.",
                false => {
                    "A friend pastes it into Blinkstep, on the desktop or in a browser, or runs blinkstep play with it."
                }
            };
            ui.paragraph(&mut area, how, BODY.color(MUTED));
            self.link_preview(ui, area.row(ROW));
            let mut foot = area.cut_bottom(ROW);
            let mut buttons = foot.cut_right_spaced(260.0, GAP);
            if !self.copied && ui.button(foot.cut_right(126.0), "Save as a file") {
                let name = format!("{}.code", self.game.level.name);
                services.notices.report(services.documents.export(&name, &self.link));
            }
            let toggled = self.run_switch(ui, area.row(ROW));
            if ui.button(buttons.column(126.0), "Copy again") || toggled {
                let outcome = self
                    .copy()
                    .and_then(|()| if self.copied { Ok(self.headline()) } else { Err(self.headline()) });
                services.notices.report(outcome);
            }
            let done = ui.button(buttons, Button::new("Done").primary());
            ui.prefer_last();
            done.then_some(None)
        })
    }

    fn link_preview(&self, ui: &mut Ui, rect: Rect) {
        ui.canvas.rounded_rect(rect, RADIUS, fade(NIGHT, 0.8));
        let mut inside = rect.inset(GAP + TIGHT, 0.0);
        ui.label(
            inside.cut_right(120.0),
            &format!("{} characters", self.link.len()),
            SMALL.right().color(MUTED),
        );
        ui.label(inside, &self.link[..self.link.floor_char_boundary(120)], SMALL.fixed());
    }

    /// Gives whether it was switched.
    fn run_switch(&mut self, ui: &mut Ui, row: Rect) -> bool {
        let Some((_, ticks)) = self.run else {
            ui.label(row, "Finish it from the start, and your run goes along as a ghost to race.", SMALL);
            return false;
        };
        ui.toggle(
            row,
            &format!("With my run as a ghost to race ({})", hud::duration(ticks)),
            &mut self.with_run,
        )
    }
}
