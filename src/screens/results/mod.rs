//! What is shown when a room, or a chapter, has been cleared.

use blinkstep::campaign::{Campaign, Chapter};
use blinkstep::controls;
use blinkstep::save::Save;
use blinkstep::sim::TICK_RATE;
use macroquad::color::Color;
use macroquad::input::KeyCode;
use macroquad::math::Rect;

use crate::app::attempt::{Attempt, Standing};
use crate::app::commands::{Command, Commands, KeysSharedWith, Section, Trigger};
use crate::app::hud::{self, time};
use crate::app::imports::Import;
use crate::app::route::{Choice, Clear};
use crate::app::{FrameInput, Next, Outcome, Screen, Services};
use crate::draw::canvas::fade;
use crate::ui::look::*;
use crate::ui::menu::{self, Figure, GOLD, Menu};
use crate::ui::{Cut, Icon, Style, Ui};

#[derive(Clone, Copy, PartialEq)]
enum Action {
    NextRoom,
    NextChapter,
    Ending,
    ResetTuning,
    Again,
    SaveReplay,
    Leave,
}

const COMMANDS: Commands<Action> = Commands {
    shared_with: KeysSharedWith::Menu,
    sections: &[Section::untitled(&[
        Command::new(Action::NextRoom, "Next room").icon(Icon::Play),
        Command::new(Action::NextChapter, "Next chapter").icon(Icon::Play),
        Command::new(Action::Ending, "Deliver the letter").icon(Icon::Play),
        Command::new(Action::ResetTuning, "Reset the tuning, and play for a record").icon(Icon::Undo),
        Command::new(Action::Again, "Play again")
            .icon(Icon::Restart)
            .on(&[Trigger::Bound(controls::Action::Restart)]),
        Command::new(Action::SaveReplay, "Save the replay").on(&[Trigger::Key(KeyCode::F2)]),
        Command::new(Action::Leave, "Leave"),
    ])],
};

pub struct Results {
    attempt: Attempt,
    /// Only a room of the campaign has one.
    clear: Option<Clear>,
    menu: Menu,
}

impl Results {
    pub fn new(attempt: Attempt, clear: Option<Clear>) -> Self {
        Self { attempt, clear, menu: Menu::default() }
    }

    /// What to offer before playing again, if anything.
    fn first_action(&self, save: &Save) -> Option<Action> {
        let campaign = Campaign::built_in();
        let entry = self.clear?.entry;
        if self.attempt.is_retuned() {
            return Some(Action::ResetTuning);
        }
        if entry + 1 == campaign.story().end {
            return save.record(campaign.entries[entry].room.name).is_passed().then_some(Action::Ending);
        }
        let same_chapter = campaign.entries.get(entry + 1)?.chapter == campaign.entries[entry].chapter;
        campaign.is_open(save, entry + 1).then_some(if same_chapter {
            Action::NextRoom
        } else {
            Action::NextChapter
        })
    }

    fn verdict(&self, par: Option<u32>) -> (String, Color) {
        let ticks = self.attempt.game().state.tick;
        let previous_best = self.clear.and_then(|clear| clear.previous_best);
        match (self.attempt.standing(), previous_best) {
            (Standing::Practice, _) if self.clear.is_none() => (String::new(), MUTED),
            (Standing::Practice, _) if self.attempt.is_retuned() => {
                ("Practice: the tuning is changed, so this is no record".into(), MUTED)
            }
            (Standing::Practice, _) => ("Practice: the lab was used, so this is no record".into(), MUTED),
            (Standing::Assisted, Some(best)) if ticks < best => {
                (format!("New assisted best, by {}", time(best - ticks)), GOLD)
            }
            (Standing::Assisted, _) => ("Assisted".into(), ACCENT),
            (Standing::Record, Some(best)) if ticks < best => {
                (format!("New best, by {}", time(best - ticks)), GOLD)
            }
            (Standing::Record, _) if par.is_some_and(|par| ticks <= par) => ("Under par".into(), GOLD),
            (Standing::Record, Some(best)) => (format!("{} behind your best", time(ticks - best)), MUTED),
            (Standing::Record, None) if self.clear.is_some() => ("First clear".into(), GOOD),
            (Standing::Record, None) => (String::new(), MUTED),
        }
    }

    /// The best time of this attempt's kind.
    fn best(&self, save: &Save) -> Option<Figure<'static>> {
        let record = save.record(Campaign::built_in().entries[self.clear?.entry].room.name);
        if self.attempt.standing() == Standing::Assisted {
            Some(Figure::new("Assisted", time(record.assisted_best?), ACCENT).icon(Icon::Heart))
        } else {
            Some(Figure::new("Best", time(record.best?), INK))
        }
    }

    fn room(&self, ui: &mut Ui, area: &mut Rect, save: &Save, title: &str) {
        let game = self.attempt.game();
        let par = game.level.par.map(|seconds| (seconds * f64::from(TICK_RATE)).round() as u32);
        ui.label(area.cut_top(PAD), title, CAPTION.centered().color(ACCENT));
        ui.label(area.cut_top(ROW), &game.level.name, HEADING.centered());
        menu::headline(ui.canvas, area.cut_top(72.0), &time(game.state.tick), Style::new(64.0).centered());
        let (verdict, color) = self.verdict(par);
        ui.label(area.row(WIDE), &verdict, BODY.bold().centered().color(color));

        let mut figures = Vec::from_iter(self.best(save));
        figures.extend(par.map(|par| Figure::new("Par", time(par), INK)));
        if game.stage.gems > 0 {
            let (gems, color) = menu::gems(game.state.props.gems() as u32, game.stage.gems as u32);
            figures.push(Figure::new("Gems", gems, color));
        }
        figures.push(Figure::new("Deaths", game.state.deaths, INK));
        menu::figures(ui, area.row(64.0), &figures);
    }

    /// The story chapter that this clear ended.
    fn ended_chapter(&self) -> Option<&'static Chapter> {
        let campaign = Campaign::built_in();
        let clear = self.clear.filter(|clear| clear.standing != Standing::Practice)?;
        let chapter = &campaign.chapters[campaign.entries[clear.entry].chapter];
        (chapter.entries.end == clear.entry + 1 && !chapter.expert).then_some(chapter)
    }

    fn chapter(&self, ui: &mut Ui, mut row: Rect, chapter: &Chapter, save: &Save) {
        let totals = Campaign::built_in().totals(save, chapter.entries.clone());
        ui.label(row.cut_left(BODY.bold().width(&chapter.title) + PAD), &chapter.title, BODY.bold());
        menu::fact(ui, &mut row, Icon::Gem, GOLD, &menu::gems(totals.gems, totals.gems_available).0, BODY);
        menu::fact(ui, &mut row, Icon::Skull, MUTED, &totals.deaths.to_string(), BODY);
        if let Some((ticks, standing)) = self.clear.and_then(|clear| clear.chapter) {
            let icon = if standing == Standing::Assisted { Icon::Heart } else { Icon::Clock };
            menu::fact(ui, &mut row, icon, MUTED, &time(ticks), BODY);
        }
    }

    fn panel(&mut self, ui: &mut Ui, save: &Save) -> Option<Action> {
        ui.page("results");
        let screen = ui.screen();
        let ended = self.ended_chapter();
        ui.canvas.block(screen, fade(NIGHT, 0.5));
        let height = 380.0 + if ended.is_some() { ROW } else { 0.0 };
        let mut area = ui.panel(screen.inset(GAP, GAP).centered(500.0, height)).inset(GAP, GAP);
        self.room(ui, &mut area, save, if ended.is_some() { "CHAPTER CLEAR" } else { "ROOM CLEAR" });
        if let Some(chapter) = ended {
            self.chapter(ui, area.row(DENSE_ROW).inset(GAP, 0.0), chapter, save);
        }
        let actions =
            self.first_action(save).into_iter().chain([Action::Again, Action::SaveReplay, Action::Leave]);
        let commands: Vec<_> = actions.map(|action| COMMANDS.get(action)).collect();
        Command::show_buttons(&commands, &mut self.menu, ui, area).or(ui.back().then_some(Action::Leave))
    }
}

impl Screen for Results {
    fn status(&self) -> String {
        let state = &self.attempt.game().state;
        format!("results: ticks {}; hash {:016x}", state.tick, state.hash())
    }

    fn widgets(&mut self, ui: &mut Ui, input: &mut FrameInput, services: &mut Services) -> Option<Next> {
        if !input.devices.focused {
            hud::unfocused(ui, "Room clear");
            return None;
        }
        let choice = match self.panel(ui, services.saves.get()).or(COMMANDS.triggered(input).pop())? {
            Action::NextRoom | Action::NextChapter | Action::Ending => Choice::NextRoom,
            Action::ResetTuning => Choice::ResetTuning,
            Action::Again => Choice::Restart,
            Action::Leave => Choice::Leave,
            Action::SaveReplay => {
                services.notices.report(services.documents.export_replay(&self.attempt));
                return None;
            }
        };
        Some(Next::Close(Outcome::Chose(choice)))
    }

    fn import(&mut self, import: Import, services: &mut Services) -> Result<Option<Next>, String> {
        import.open_over_room(services)
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
