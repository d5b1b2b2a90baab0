//! What is shown when a room, or a chapter, has been cleared.

use blinkstep::campaign::{self, Campaign, Chapter, Entry};
use blinkstep::controls;
use blinkstep::sim::TICK_RATE;
use macroquad::color::Color;
use macroquad::input::KeyCode;
use macroquad::math::Rect;

use crate::app::attempt::{Attempt, Standing};
use crate::app::commands::{Command, Commands, KeysSharedWith, Section, Trigger};
use crate::app::hud::{self, medal_color, time};
use crate::app::imports::Import;
use crate::app::route::{Choice, Clear};
use crate::app::{FrameInput, Next, Outcome, Screen, Services};
use crate::draw::canvas::fade;
use crate::ui::look::*;
use crate::ui::menu::{self, Figure, GOLD, Menu};
use crate::ui::{Button, Cut, Icon, Style, Ui};

#[derive(Clone, Copy, PartialEq)]
enum Action {
    NextRoom,
    NextChapter,
    Ending,
    ResetTuning,
    Again,
    Race,
    SaveReplay,
    Leave,
}

const COMMANDS: Commands<Action> = Commands {
    shared_with: KeysSharedWith::Menu,
    sections: &[Section::untitled(&[
        Command::new(Action::NextRoom, "Next room").icon(Icon::Play),
        Command::new(Action::NextChapter, "Next chapter").icon(Icon::Play),
        Command::new(Action::Ending, "To the ending").icon(Icon::Play),
        Command::new(Action::ResetTuning, "Reset the tuning, and play for a record").icon(Icon::Undo),
        Command::new(Action::Again, "Play again")
            .icon(Icon::Restart)
            .on(&[Trigger::Bound(controls::Action::Restart)]),
        Command::new(Action::Race, "Race"),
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

    fn entry<'a>(&self, services: &'a Services) -> Option<&'a Entry> {
        Some(&services.campaign().entries[self.clear?.entry])
    }

    /// What to offer before playing again, if anything.
    fn first_action(&self, services: &Services) -> Option<Action> {
        let campaign = services.campaign();
        let save = services.saves.get();
        let entry = self.clear?.entry;
        if self.attempt.is_retuned() {
            return Some(Action::ResetTuning);
        }
        if campaign.ends_story(entry) {
            return campaign.is_finished(save).then_some(Action::Ending);
        }
        let next = campaign.after(entry).filter(|&next| campaign.is_open(save, next));
        next.map(|_| if campaign.ends_chapter(entry) { Action::NextChapter } else { Action::NextRoom })
    }

    fn offers(&self, action: Action, services: &Services) -> bool {
        match action {
            Action::Race => self.entry(services).is_some_and(|entry| entry.fast_route().is_some()),
            Action::SaveReplay => services.game.allows(campaign::Menu::Lab),
            _ => true,
        }
    }

    fn verdict(&self, par: Option<u32>) -> (String, Color) {
        let ticks = self.attempt.game().state.tick;
        let previous_best = self.clear.and_then(|clear| clear.previous_best);
        match (self.attempt.standing(), previous_best) {
            _ if let Some(medal) = self.clear.and_then(|clear| clear.new_medal) => {
                (format!("{} medal", medal.name()), medal_color(medal))
            }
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
    fn best(&self, services: &Services) -> Option<Figure<'static>> {
        let record = self.entry(services)?.progress(services.saves.get());
        if self.attempt.standing() == Standing::Assisted {
            Some(Figure::new("Assisted", time(record.assisted_best?), ACCENT).icon(Icon::Heart))
        } else {
            Some(Figure::new("Best", time(record.best?), INK))
        }
    }

    /// The next medal to win, or the last once it is won.
    fn medal(&self, services: &Services) -> Option<Figure<'static>> {
        let entry = self.entry(services)?;
        let best = entry.progress(services.saves.get()).best.unwrap_or(u32::MAX);
        let (medal, ticks) = entry.next_medal(best).or(entry.medals().pop())?;
        Some(match best <= ticks {
            true => Figure::new(medal.name(), time(ticks), medal_color(medal)).icon(Icon::Medal),
            false => Figure::new(["For bronze", "For silver", "For gold"][medal as usize], time(ticks), INK),
        })
    }

    fn room(&self, ui: &mut Ui, area: &mut Rect, services: &Services, title: &str) {
        let game = self.attempt.game();
        let par = game.level.par.map(|seconds| (seconds * f64::from(TICK_RATE)).round() as u32);
        ui.label(area.cut_top(PAD), title, CAPTION.centered().color(ACCENT));
        ui.label(area.cut_top(ROW), &game.level.name, HEADING.centered());
        menu::headline(ui.canvas, area.cut_top(72.0), &time(game.state.tick), Style::new(64.0).centered());
        let (verdict, color) = self.verdict(par);
        ui.label(area.row(WIDE), &verdict, BODY.bold().centered().color(color));

        let mut figures = Vec::from_iter(self.best(services));
        let old_best = self.entry(services).and_then(|entry| entry.progress(services.saves.get()).old_best);
        figures.extend(old_best.map(|old| Figure::new("Old map", time(old), MUTED)));
        figures.extend(self.medal(services).or(par.map(|par| Figure::new("Par", time(par), INK))));
        if game.stage.gems > 0 {
            let (gems, color) = menu::gems(game.state.props.gems() as u32, game.stage.gems as u32);
            figures.push(Figure::new("Gems", gems, color));
        }
        figures.push(Figure::new("Deaths", game.state.deaths, INK));
        menu::figures(ui, area.row(64.0), &figures);
    }

    /// The story chapter that this clear ended.
    fn ended_chapter<'a>(&self, campaign: &'a Campaign) -> Option<&'a Chapter> {
        let clear = self.clear.filter(|clear| clear.standing != Standing::Practice)?;
        campaign.ends_chapter(clear.entry).then(|| &campaign.chapters[campaign.entries[clear.entry].chapter])
    }

    fn chapter(&self, ui: &mut Ui, mut row: Rect, chapter: &Chapter, services: &Services) {
        let totals = services.campaign().totals(services.saves.get(), chapter.entries.clone());
        ui.label(row.cut_left(BODY.bold().width(&chapter.title) + PAD), &chapter.title, BODY.bold());
        menu::fact(ui, &mut row, Icon::Gem, GOLD, &menu::gems(totals.gems, totals.gems_available).0, BODY);
        menu::fact(ui, &mut row, Icon::Skull, MUTED, &totals.deaths.to_string(), BODY);
        if let Some((ticks, standing)) = self.clear.and_then(|clear| clear.chapter) {
            let icon = if standing == Standing::Assisted { Icon::Heart } else { Icon::Clock };
            menu::fact(ui, &mut row, icon, MUTED, &time(ticks), BODY);
        }
        let whole_run = services.game.whole_run.as_ref();
        if let Some((difference, color)) =
            whole_run.and_then(|run| run.difference(run.splits.len().checked_sub(1)?))
        {
            menu::fact(ui, &mut row, Icon::Home, color, &difference, BODY.color(color));
        }
    }

    fn panel(&mut self, ui: &mut Ui, services: &Services) -> Option<Action> {
        ui.page("results");
        let screen = ui.screen();
        let ended = self.ended_chapter(services.campaign());
        ui.canvas.block(screen, fade(NIGHT, 0.5));
        let height = 380.0 + if ended.is_some() { ROW } else { 0.0 };
        let mut area = ui.panel(screen.inset(GAP, GAP).centered(620.0, height)).inset(GAP, GAP);
        self.room(ui, &mut area, services, if ended.is_some() { "CHAPTER CLEAR" } else { "ROOM CLEAR" });
        if let Some(chapter) = ended {
            self.chapter(ui, area.row(DENSE_ROW).inset(GAP, 0.0), chapter, services);
        }
        let others = [Action::Again, Action::Race, Action::SaveReplay, Action::Leave];
        let actions = self.first_action(services).into_iter().chain(others);
        // On a phone there is no room for them all, and Race is in the pause menu too.
        let fits = |action: Action| action != Action::Race || area.w > 520.0;
        let actions: Vec<Action> =
            actions.filter(|&action| self.offers(action, services) && fits(action)).collect();
        let own_words = &services.campaign().about.ending_button;
        let button = |&action: &Action| match action {
            Action::Ending if !own_words.is_empty() => Button::new(own_words).icon(Icon::Play),
            _ => COMMANDS.get(action).button(),
        };
        let buttons: Vec<Button> = actions.iter().map(button).collect();
        self.menu
            .show_buttons(ui, area, &buttons)
            .map(|index| actions[index])
            .or(ui.back().then_some(Action::Leave))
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
        let action = self.panel(ui, services).or(COMMANDS.triggered(input).pop());
        let choice = match action.filter(|&action| self.offers(action, services))? {
            Action::Race => Choice::Race,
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
