//! Playing the campaign's rooms: assists, records, the best run's ghost, the timer, and what follows each room.

use std::sync::Arc;

use blinkstep::campaign::{Campaign, Entry};
use blinkstep::controls::Device;
use blinkstep::save::{Change, Ghost, GhostPlayback, Save, Settings};

use super::race::Race;
use crate::app::attempt::{Attempt, Standing};
use crate::app::hud::{duration, medal_color, time};
use crate::app::route::Clear;

use crate::app::session::Session;
use crate::app::{FrameInput, Route, Services};
use crate::ui::look::*;
use crate::ui::menu::{GOLD, badge};
use crate::ui::{Cut, Icon, Style, Tone, Ui};

/// For how long the last room's time shows in the next.
const CLEAR_SECONDS: f64 = 4.0;

/// One room, or several in a row.
pub struct CampaignRun {
    campaign: Arc<Campaign>,
    entry: usize,
    /// Of the player's best run.
    ghost: Option<GhostPlayback>,
    /// Against the room's fast route, which then takes the ghost's place.
    race: Option<Race>,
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
    pub fn start(entry: usize, onward: bool, services: &mut Services) -> (Self, Attempt) {
        let mut run = Self {
            campaign: services.campaign().clone(),
            entry,
            ghost: None,
            race: None,
            onward,
            from_chapter_start: false,
            ticks: 0,
            worst_standing: Standing::Record,
            counted_ticks: 0,
            counted_deaths: 0,
            last_clear: None,
        };
        run.from_chapter_start = run.campaign.plain_rooms(run.room().chapter).next() == Some(entry);
        let attempt = run.enter(entry, services);
        (run, attempt)
    }

    pub fn entry(&self) -> usize {
        self.entry
    }

    /// What opens this room again.
    pub fn route(&self) -> Route {
        Route::Campaign { entry: self.entry, onward: self.onward }
    }

    /// What is wrong with the room's file now.
    pub fn errors(&self) -> Option<&str> {
        self.room().errors.as_deref()
    }

    fn room(&self) -> &Entry {
        &self.campaign.entries[self.entry]
    }

    fn enter(&mut self, entry: usize, services: &mut Services) -> Attempt {
        self.entry = entry;
        self.counted_ticks = 0;
        self.counted_deaths = 0;
        services.game.whole_run.take_if(|run| run.entry != Some(entry));
        self.load_ghost(services);
        Attempt::assisted(&self.room().game(), services.saves.settings().assists)
    }

    fn load_ghost(&mut self, services: &Services) {
        let ghost = services.saves.ghost(self.room().key());
        self.ghost =
            ghost.map(|ghost| GhostPlayback::new(&ghost, services.skin.clips.clone(), &self.room().game()));
        self.race = None;
    }

    pub fn enter_next(&mut self, services: &mut Services) -> Attempt {
        self.enter(self.campaign.after(self.entry).unwrap_or(self.entry), services)
    }

    /// From now on the room is played against its fast route, and ends in its results.
    pub fn race(&mut self, services: &mut Services) {
        let route = self.room().fast_route().map(|(route, _)| route.clone());
        self.race = route.and_then(|route| Race::new(&self.room().game(), route, &services.skin));
        self.onward = false;
        if let Some(race) = &self.race {
            services.notices.push(Tone::Plain, format!("Race the fast route: {}", duration(race.ticks)));
        }
    }

    pub fn clear(&self) -> Option<Clear> {
        self.last_clear.map(|(clear, _)| clear)
    }

    pub fn ghost(&self, settings: &Settings) -> Option<&GhostPlayback> {
        self.race.as_ref().map(|race| &race.ghost).or(self.ghost.as_ref().filter(|_| settings.ghost))
    }

    /// Whether the room just finished leads straight into the next.
    pub fn runs_on(&self) -> bool {
        let counted = self.clear().is_some_and(|clear| clear.standing != Standing::Practice);
        self.onward
            && counted
            && self.campaign.is_in_story(self.entry)
            && !self.campaign.ends_chapter(self.entry)
    }

    /// What comes after this room, once it has been cleared or skipped.
    pub fn following_route(&self, save: &Save) -> Route {
        match self.campaign.after(self.entry) {
            Some(entry) => {
                let next = &self.campaign.entries[entry];
                Route::Campaign {
                    entry,
                    onward: next.chapter != self.room().chapter || !next.progress(save).cleared,
                }
            }
            None if self.campaign.ends_story(self.entry) => Route::Ending,
            None => Route::Rooms { entry: self.entry },
        }
    }

    pub fn skip(&self, services: &mut Services) -> Route {
        services.game.whole_run = None;
        services.saves.note(Change::Skipped(self.room().name.clone()));
        self.following_route(services.saves.get())
    }

    /// Takes up the game's files once they have been read again. The list of rooms is the same as it was.
    fn follow_files(&mut self, session: &mut Session, services: &Services) {
        let previous = std::mem::replace(&mut self.campaign, services.campaign().clone());
        if previous.entries[self.entry].level != self.room().level {
            session.reload(self.room().game());
            self.load_ghost(services);
        }
    }

    /// Every frame: counts time and deaths, and keeps the assists and the ghost up to date.
    pub fn follow(&mut self, session: &mut Session, services: &mut Services) {
        if !Arc::ptr_eq(&self.campaign, services.campaign()) {
            self.follow_files(session, services);
        }
        let attempt = &mut session.attempt;
        let state = &attempt.game().state;
        if state.tick < self.counted_ticks {
            self.counted_ticks = 0;
            self.counted_deaths = 0;
        }
        self.ticks = self.ticks.saturating_add(state.tick - self.counted_ticks);
        self.worst_standing = self.worst_standing.max(attempt.standing());
        // Playing a room again after its split is no part of the run.
        if let Some(run) = services.game.whole_run.as_mut().filter(|run| run.entry == Some(self.entry)) {
            run.ticks = run.ticks.saturating_add(state.tick - self.counted_ticks);
            run.standing = run.standing.max(attempt.standing());
        }
        if attempt.standing() != Standing::Practice {
            (self.counted_deaths..state.deaths)
                .for_each(|_| services.saves.note(Change::Died(self.room().name.clone())));
        }
        self.counted_ticks = state.tick;
        self.counted_deaths = state.deaths;
        for ghost in self.ghost.iter_mut().chain(self.race.as_mut().map(|race| &mut race.ghost)) {
            ghost.follow(state.tick);
        }

        let assists = services.saves.settings().assists;
        attempt.set_assists(assists);
        session.presenter.clock.speed = assists.speed.into();
    }

    pub fn finish(&mut self, attempt: &Attempt, now: f64, services: &mut Services) {
        let campaign = self.campaign.clone();
        let room = &campaign.entries[self.entry];
        let game = attempt.game();
        let ticks = game.state.tick;
        let standing = attempt.standing();
        let assisted = standing == Standing::Assisted;
        let before = room.progress(services.saves.get());
        let secrets_before = campaign.secrets_found(services.saves.get());
        if standing != Standing::Practice {
            let gems = game.state.props.gems() as u32;
            services.saves.note(Change::Finished { room: room.key().into(), ticks, gems, assisted });
            self.take_split(services);
        }
        let medal = room.medal_for(ticks).filter(|_| standing == Standing::Record);
        let previous_best = if assisted { before.assisted_best } else { before.best };
        let is_whole_chapter = self.from_chapter_start && self.onward && campaign.ends_chapter(self.entry);
        let clear = Clear {
            entry: self.entry,
            ticks,
            standing,
            previous_best,
            chapter: (is_whole_chapter && self.worst_standing != Standing::Practice)
                .then_some((self.ticks, self.worst_standing)),
            new_medal: medal.filter(|_| medal > before.best.and_then(|best| room.medal_for(best))),
            found_secret: campaign.secrets_found(services.saves.get()) > secrets_before,
        };
        self.last_clear = Some((clear, now));
        if clear.found_secret {
            services.notices.push(Tone::Good, "A secret! A hidden room has opened: look in Rooms");
        }
        if let Some((tone, verdict)) = self.race.as_ref().map(|race| race.verdict(ticks)) {
            services.notices.push(tone, verdict);
        }
        let is_best = previous_best.is_none_or(|best| ticks < best) || self.ghost.is_none();
        if standing == Standing::Record
            && is_best
            && ticks <= Ghost::MOST_STORED_TICKS
            && let Some(ghost) = Ghost::of(attempt.replay())
        {
            self.ghost = Some(GhostPlayback::new(&ghost, services.skin.clips.clone(), game));
            services.saves.note(Change::Ghost(room.key().into(), ghost));
        }
    }

    /// Moves the run through the whole story on, and stores it if this was its last room.
    fn take_split(&self, services: &mut Services) {
        let Some(run) = services.game.whole_run.as_mut().filter(|run| run.entry == Some(self.entry)) else {
            return;
        };
        run.entry = self.campaign.after(self.entry);
        if self.campaign.ends_chapter(self.entry) {
            run.splits.push(run.ticks);
        }
        if self.campaign.ends_story(self.entry) && run.standing == Standing::Record {
            services.saves.note(Change::Splits(self.campaign.story_key(), run.splits.clone()));
        }
    }

    pub fn draw_badges(&self, ui: &mut Ui, attempt: &Attempt, input: &FrameInput, services: &Services) {
        let settings = services.saves.settings();
        let whole_run = services.game.whole_run.as_ref();
        let tick = attempt.game().state.tick;
        let mut area = ui.screen().inset(WIDE, WIDE);
        area.cut_right(if input.controls.device() == Device::Touch { 56.0 } else { 0.0 });
        if settings.timer || self.race.is_some() || whole_run.is_some_and(|run| run.is_shown) {
            badge(ui, &mut area, (Icon::Clock, ACCENT), &time(tick), Style::new(22.0).bold());
            if self.onward && self.ticks > tick {
                badge(ui, &mut area, (Icon::Flag, ACCENT), &time(self.ticks), BODY);
            }
            if let Some(run) = whole_run.filter(|run| !run.splits.is_empty()) {
                let (difference, color) =
                    run.difference(run.splits.len() - 1).unwrap_or((String::new(), ACCENT));
                badge(
                    ui,
                    &mut area,
                    (Icon::Home, color),
                    format!("{}  {difference}", time(run.ticks)).trim_end(),
                    BODY,
                );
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
            ui.faded(seconds_left as f32 * 2.0, |ui| {
                badge(ui, &mut area, icon, &text, BODY);
                if let Some(medal) = clear.new_medal {
                    badge(
                        ui,
                        &mut area,
                        (Icon::Medal, medal_color(medal)),
                        &format!("{} medal", medal.name()),
                        BODY,
                    );
                }
            });
        }
    }
}
