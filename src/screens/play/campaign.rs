//! Playing the campaign's rooms: assists, records, the best run's ghost, the timer, and what follows each room.

use blinkstep::campaign::{Campaign, Chapter, Entry};
use blinkstep::controls::Device;
use blinkstep::save::{Change, Ghost, GhostPlayback, Save, Settings};
use blinkstep::sim::Game;

use crate::app::attempt::{Attempt, Standing};
use crate::app::hud::time;
use crate::app::route::Clear;
use crate::app::saves::Saves;
use crate::app::session::Session;
use crate::app::{FrameInput, Route, Services};
use crate::ui::look::*;
use crate::ui::menu::{GOLD, badge};
use crate::ui::{Cut, Icon, Style, Ui};

/// For how long the last room's time shows in the next.
const CLEAR_SECONDS: f64 = 4.0;

/// One room, or several in a row.
pub struct CampaignRun {
    entry: usize,
    ghost: Option<GhostPlayback>,
    onward: bool,
    from_chapter_start: bool,
    /// Over all its rooms, restarts and all.
    ticks: u32,
    worst_standing: Standing,
    /// The present attempt's ticks and deaths that have been counted.
    counted_ticks: u32,
    counted_deaths: u32,
    /// The room finished last, and when by the wall clock.
    last_clear: Option<(Clear, f64)>,
}

impl CampaignRun {
    pub fn start(entry: usize, onward: bool, services: &Services) -> (Self, Attempt) {
        let mut run = Self {
            entry,
            ghost: None,
            onward,
            from_chapter_start: false,
            ticks: 0,
            worst_standing: Standing::Record,
            counted_ticks: 0,
            counted_deaths: 0,
            last_clear: None,
        };
        run.from_chapter_start = run.chapter().entries.start == entry;
        let attempt = run.enter(entry, services);
        (run, attempt)
    }

    pub fn entry(&self) -> usize {
        self.entry
    }

    fn room(&self) -> &'static Entry {
        &Campaign::built_in().entries[self.entry]
    }

    fn chapter(&self) -> &'static Chapter {
        &Campaign::built_in().chapters[self.room().chapter]
    }

    fn enter(&mut self, entry: usize, services: &Services) -> Attempt {
        self.entry = entry;
        self.counted_ticks = 0;
        self.counted_deaths = 0;
        let game = Game::new(self.room().level.clone(), self.room().level.tuning());
        let ghost = services.saves.ghost(self.room().room.name);
        self.ghost = ghost.map(|ghost| GhostPlayback::new(&ghost, services.skin.clips.clone(), &game));
        Attempt::assisted(&game, services.saves.settings().assists)
    }

    pub fn enter_next(&mut self, services: &Services) -> Attempt {
        self.enter(self.entry + 1, services)
    }

    pub fn clear(&self) -> Option<Clear> {
        self.last_clear.map(|(clear, _)| clear)
    }

    pub fn ghost(&self, settings: &Settings) -> Option<&GhostPlayback> {
        self.ghost.as_ref().filter(|_| settings.ghost)
    }

    /// Whether the room just finished leads straight into the next.
    pub fn runs_on(&self) -> bool {
        let counted = self.clear().is_some_and(|clear| clear.standing != Standing::Practice);
        self.onward && counted && !self.chapter().expert && self.chapter().entries.contains(&(self.entry + 1))
    }

    /// What comes after this room, once it has been cleared or skipped.
    pub fn following_route(&self, save: &Save) -> Route {
        let campaign = Campaign::built_in();
        let entry = self.entry + 1;
        if entry == campaign.story().end {
            return Route::Ending;
        }
        let next = &campaign.entries[entry];
        Route::Campaign {
            entry,
            onward: next.chapter != self.room().chapter || !save.record(next.room.name).is_cleared(),
        }
    }

    pub fn skip(&self, saves: &mut Saves) -> Route {
        saves.note(Change::Skipped(self.room().room.name));
        self.following_route(saves.get())
    }

    /// Every frame: counts time and deaths, and keeps the assists and the ghost up to date.
    pub fn follow(&mut self, session: &mut Session, services: &mut Services) {
        let attempt = &mut session.attempt;
        let state = &attempt.game().state;
        if state.tick < self.counted_ticks {
            self.counted_ticks = 0;
            self.counted_deaths = 0;
        }
        self.ticks = self.ticks.saturating_add(state.tick - self.counted_ticks);
        self.worst_standing = self.worst_standing.max(attempt.standing());
        if attempt.standing() != Standing::Practice {
            (self.counted_deaths..state.deaths)
                .for_each(|_| services.saves.note(Change::Died(self.room().room.name)));
        }
        self.counted_ticks = state.tick;
        self.counted_deaths = state.deaths;
        if let Some(ghost) = &mut self.ghost {
            ghost.follow(state.tick);
        }

        let assists = services.saves.settings().assists;
        attempt.set_assists(assists);
        session.presenter.clock.speed = assists.speed.into();
    }

    pub fn finish(&mut self, attempt: &Attempt, now: f64, services: &mut Services) {
        let room = self.room().room.name;
        let game = attempt.game();
        let ticks = game.state.tick;
        let standing = attempt.standing();
        let assisted = standing == Standing::Assisted;
        let record = services.saves.get().record(room);
        let previous_best = if assisted { record.assisted_best } else { record.best };
        let is_whole_chapter =
            self.from_chapter_start && self.onward && self.chapter().entries.end == self.entry + 1;
        let chapter = (is_whole_chapter && self.worst_standing != Standing::Practice)
            .then_some((self.ticks, self.worst_standing));
        self.last_clear = Some((Clear { entry: self.entry, ticks, standing, previous_best, chapter }, now));
        if standing == Standing::Practice {
            return;
        }
        services.saves.note(Change::Finished { room, ticks, gems: game.state.props.gems() as u32, assisted });
        let is_best = previous_best.is_none_or(|best| ticks < best) || self.ghost.is_none();
        if !assisted
            && is_best
            && ticks <= Ghost::MOST_STORED_TICKS
            && let Some(ghost) = Ghost::of(attempt.replay())
        {
            self.ghost = Some(GhostPlayback::new(&ghost, services.skin.clips.clone(), game));
            services.saves.note(Change::Ghost(room, ghost));
        }
    }

    pub fn draw_badges(&self, ui: &mut Ui, attempt: &Attempt, input: &FrameInput, settings: &Settings) {
        let tick = attempt.game().state.tick;
        let mut area = ui.screen().inset(WIDE, WIDE);
        area.cut_right(if input.controls.device() == Device::Touch { 56.0 } else { 0.0 });
        if settings.timer {
            badge(ui, &mut area, (Icon::Clock, ACCENT), &time(tick), Style::new(22.0).bold());
            if self.onward && self.ticks > tick {
                badge(ui, &mut area, (Icon::Flag, ACCENT), &time(self.ticks), BODY);
            }
        }
        if attempt.is_retuned() {
            badge(ui, &mut area, (Icon::Flask, ACCENT), "Practice: pause to reset the tuning", SMALL);
        } else if attempt.standing() == Standing::Practice {
            badge(ui, &mut area, (Icon::Flask, ACCENT), "Practice, until the room is restarted", SMALL);
        } else if attempt.standing() == Standing::Assisted || settings.assists.any() {
            badge(ui, &mut area, (Icon::Heart, ACCENT), "Assisted", SMALL);
        }
        let Some((clear, when)) = self.last_clear.filter(|(clear, _)| clear.entry != self.entry) else {
            return;
        };
        let seconds_left = when + CLEAR_SECONDS - input.time;
        if seconds_left > 0.0 {
            let (icon, words) = match (clear.is_new_best(), clear.standing) {
                (true, Standing::Record) => ((Icon::Star, GOLD), "New best"),
                (true, _) => ((Icon::Heart, ACCENT), "New assisted best"),
                (false, _) => ((Icon::Check, GOOD), "Cleared in"),
            };
            let text = format!("{words} {}", time(clear.ticks));
            ui.faded(seconds_left as f32 * 2.0, |ui| badge(ui, &mut area, icon, &text, BODY));
        }
    }
}
