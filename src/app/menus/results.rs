//! What is shown when a room, or a chapter, has been cleared.

use crate::app::play::hud::time;
use blinkstep::campaign::Campaign;
use blinkstep::controls::Action;
use blinkstep::save::Save;
use blinkstep::sim::TICK_RATE;
use macroquad::color::Color;
use macroquad::input::KeyCode;
use macroquad::math::Rect;

use super::journey::{self, Outcome};
use super::parts::{self, GOLD};
use super::rooms::Rooms;
use crate::app::play::{Choice, hud};
use crate::app::{Context, Next, Screen, Session};
use crate::draw::canvas::fade;
use crate::ui::look::*;
use crate::ui::{Button, Cut, Icon, Style, Ui};

#[derive(Clone, Copy)]
enum Step {
    Onward,
    Again,
    SaveReplay,
    Leave,
}

pub struct Results {
    run: Session,
    /// Only a built-in room has one.
    outcome: Option<Outcome>,
    opened: bool,
}

impl Results {
    pub fn new(run: &Session, outcome: Option<Outcome>) -> Self {
        Self { run: run.clone(), outcome, opened: false }
    }

    /// The words for going on, if there is anywhere to go.
    fn onward(&self, save: &Save) -> Option<&'static str> {
        let (campaign, stop) = (Campaign::built_in(), self.outcome?.stop);
        if stop + 1 == campaign.story().end {
            return save.record(campaign.entries[stop].room.name).is_passed().then_some("Deliver the letter");
        }
        let same = campaign.entries.get(stop + 1)?.chapter == campaign.entries[stop].chapter;
        campaign.is_open(save, stop + 1).then_some(if same { "Next room" } else { "Next chapter" })
    }

    fn verdict(&self, par: Option<u32>) -> (String, Color) {
        let ticks = self.run.game().state.tick;
        match self.outcome {
            Some(Outcome { practice: true, .. }) => {
                ("Practice: the lab was used, so this is no record".into(), MUTED)
            }
            Some(outcome @ Outcome { previous: Some(best), assisted, .. }) if outcome.is_new_best() => (
                format!("New {}best, by {}", if assisted { "assisted " } else { "" }, time(best - ticks)),
                GOLD,
            ),
            Some(Outcome { assisted: true, .. }) => ("Assisted".into(), ACCENT),
            _ if par.is_some_and(|par| ticks <= par) => ("Under par".into(), GOLD),
            Some(Outcome { previous: Some(best), .. }) => {
                (format!("{} behind your best", time(ticks - best)), MUTED)
            }
            Some(_) => ("First clear".into(), GOOD),
            None => (String::new(), MUTED),
        }
    }

    fn room(&self, ui: &mut Ui, area: &mut Rect, save: &Save, title: &str) {
        let game = self.run.game();
        let par = game.level.par.map(|seconds| (seconds * f64::from(TICK_RATE)).round() as u32);
        ui.label(area.cut_top(PAD), title, CAPTION.centered().color(ACCENT));
        ui.label(area.cut_top(ROW), &game.level.name, HEADING.centered());
        parts::headline(ui.canvas, area.cut_top(72.0), &time(game.state.tick), Style::new(64.0).centered());
        let (verdict, color) = self.verdict(par);
        ui.label(area.row(WIDE), &verdict, BODY.bold().centered().color(color));
        let best = self.outcome.and_then(|outcome| {
            let record = save.record(Campaign::built_in().entries[outcome.stop].room.name);
            if outcome.assisted { record.assisted_best } else { record.best }
        });
        let times = [("Best", best), ("Par", par)].into_iter();
        let mut figures: Vec<_> = times.filter_map(|(name, ticks)| Some((name, time(ticks?), INK))).collect();
        let (gems, color) = parts::gems(game.state.props.gems() as u32, game.stage.gems as u32);
        figures.extend((game.stage.gems > 0).then_some(("Gems", gems, color)));
        figures.push(("Deaths", game.state.deaths.to_string(), INK));
        parts::figures(ui, area.row(64.0), &figures);
    }

    fn panel(&mut self, ui: &mut Ui, save: &Save) -> Option<Step> {
        ui.page("results");
        let (screen, campaign, onward) = (ui.screen(), Campaign::built_in(), self.onward(save));
        let chapter =
            self.outcome.map(|outcome| (outcome, &campaign.chapters[campaign.entries[outcome.stop].chapter]));
        let ended = chapter
            .filter(|(it, chapter)| chapter.entries.end == it.stop + 1 && !chapter.expert && !it.practice);
        ui.canvas.block(screen, fade(NIGHT, 0.5));
        let height = 380.0 + if ended.is_some() { ROW } else { 0.0 };
        let mut area = ui.panel(screen.inset(GAP, GAP).centered(500.0, height)).inset(GAP, GAP);
        self.room(ui, &mut area, save, if ended.is_some() { "CHAPTER CLEAR" } else { "ROOM CLEAR" });
        if let Some((outcome, chapter)) = ended {
            let (totals, mut row) =
                (campaign.totals(save, chapter.entries.clone()), area.row(DENSE_ROW).inset(GAP, 0.0));
            ui.label(row.cut_left(BODY.bold().width(&chapter.title) + PAD), &chapter.title, BODY.bold());
            parts::fact(
                ui,
                &mut row,
                Icon::Gem,
                GOLD,
                &parts::gems(totals.gems, totals.gems_available).0,
                BODY,
            );
            parts::fact(ui, &mut row, Icon::Skull, MUTED, &totals.deaths.to_string(), BODY);
            if let Some((ticks, assisted)) = outcome.chapter {
                parts::fact(
                    ui,
                    &mut row,
                    if assisted { Icon::Heart } else { Icon::Clock },
                    MUTED,
                    &time(ticks),
                    BODY,
                );
            }
        }
        let again = (Button::new("Play again").icon(Icon::Restart), Step::Again);
        let mut steps =
            Vec::from_iter(onward.map(|words| (Button::new(words).icon(Icon::Play), Step::Onward)));
        steps.extend([again, ("Save the replay".into(), Step::SaveReplay), ("Leave".into(), Step::Leave)]);
        let lower = area.cut_bottom(ROW + TIGHT);
        area.cut_bottom(GAP);
        let places = std::iter::once(area.cut_bottom(MENU_ROW)).chain(lower.columns(steps.len() - 1, GAP));
        let mut chosen = ui.back().then_some(Step::Leave);
        for (index, (place, (button, step))) in places.zip(steps).enumerate() {
            chosen = ui
                .button(place, if index == 0 { button.primary() } else { button })
                .then_some(step)
                .or(chosen);
            if !std::mem::replace(&mut self.opened, true) {
                ui.focus_last();
            }
        }
        chosen
    }
}

impl Screen for Results {
    fn frame(&mut self, cx: &mut Context) -> Next {
        if !cx.devices.focused {
            hud::away(cx, "Room clear");
            return Next::Stay;
        }
        let stop = self.outcome.map(|outcome| outcome.stop);
        let shortcut = cx.controls.pressed(Action::Restart).then_some(Step::Again);
        let shortcut = shortcut.or(cx.devices.pressed(KeyCode::F2).then_some(Step::SaveReplay));
        match cx.ui(|ui, cx| self.panel(ui, cx.saves.get())).or(shortcut) {
            Some(Step::Onward) => stop.map_or(Next::Stay, |stop| journey::start_after(cx, stop)),
            Some(Step::Again) => Next::give(Choice::Restart),
            Some(Step::Leave) => Rooms::leave(stop),
            Some(Step::SaveReplay) => {
                self.run.export(cx);
                Next::Stay
            }
            None => Next::Stay,
        }
    }

    fn status(&self) -> String {
        let state = &self.run.game().state;
        format!("results: ticks {}; hash {:016x}", state.tick, state.hash())
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
