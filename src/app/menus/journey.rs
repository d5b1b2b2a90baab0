//! Playing the built-in rooms: assists, records, the ghost, the timer, and what follows each room.

use blinkstep::campaign::{Campaign, Entry};
use blinkstep::controls::Device;
use blinkstep::save::{Assists, Change, Ghost, GhostPlayback};
use blinkstep::sim::{Command, Game};
use blinkstep::tuning::Tuning;

use super::ending::Ending;
use super::parts::{GOLD, badge};
use super::{Pause, Results};
use crate::app::play::hud::time;
use crate::app::play::{After, Course, Play, draw_rival};
use crate::app::{Context, Next, Screen, Session};
use crate::ui::look::*;
use crate::ui::{Cut, Icon, Style};

/// Leaves the menus for a room. If `onward`, each room runs straight into the next until the chapter ends.
pub fn start(cx: &mut Context, stop: usize, onward: bool) -> Next {
    let campaign = Campaign::built_in();
    let whole = campaign.chapters[campaign.entries[stop].chapter].entries.start == stop;
    let (room, game) = Visit::new(cx, stop);
    let journey = Journey { room, entering: None, onward, whole, ticks: 0, assisted: false, last: None };
    Next::Root(Box::new(Play::new(cx, game, journey)))
}

/// Goes on from a room that was cleared or skipped.
pub fn start_after(cx: &mut Context, stop: usize) -> Next {
    let campaign = Campaign::built_in();
    if stop + 1 == campaign.story().end {
        return Next::Root(Box::new(Ending::new(cx)));
    }
    let next = &campaign.entries[stop + 1];
    let onward =
        next.chapter != campaign.entries[stop].chapter || !cx.saves.get().record(next.room.name).is_cleared();
    start(cx, stop + 1, onward)
}

/// How a room was finished.
#[derive(Clone, Copy)]
pub struct Outcome {
    pub stop: usize,
    pub ticks: u32,
    pub assisted: bool,
    /// The lab had a hand in it, so nothing was recorded.
    pub practice: bool,
    /// The best time of its kind until now.
    pub previous: Option<u32>,
    /// The whole chapter's time and whether any of it was assisted, if this ended a run through all of it.
    pub chapter: Option<(u32, bool)>,
}

impl Outcome {
    pub fn is_new_best(&self) -> bool {
        !self.practice && self.previous.is_some_and(|best| self.ticks < best)
    }
}

/// One room, for as long as the player is in it.
struct Visit {
    index: usize,
    stop: &'static Entry,
    /// The room's own.
    tuning: Tuning,
    assists: Assists,
    rival: Option<GhostPlayback>,
    /// The rest is of the present attempt.
    tick: u32,
    deaths: u32,
    assisted: bool,
    practice: bool,
}

impl Visit {
    fn new(cx: &Context, index: usize) -> (Self, Game) {
        let (stop, assists) = (&Campaign::built_in().entries[index], cx.options.assists);
        let tuning = stop.level.tuning();
        let game = Game::new(stop.level.clone(), tuning.clone());
        let rival = cx
            .saves
            .ghost(stop.room.name)
            .map(|ghost| GhostPlayback::new(&ghost, cx.skin.clips.clone(), &game));
        let game = game.retuned(assists.on(&tuning));
        (
            Self {
                index,
                stop,
                tuning,
                assists,
                rival,
                tick: 0,
                deaths: 0,
                assisted: false,
                practice: false,
            },
            game,
        )
    }

    /// Catches up with the game, and gives how many ticks it has played since the last call.
    fn watch(&mut self, cx: &mut Context, run: &Session) -> u32 {
        let game = run.game();
        if game.state.tick < self.tick {
            (self.tick, self.deaths, self.assisted, self.practice) = (0, 0, false, false);
        }
        let played = game.state.tick - std::mem::replace(&mut self.tick, game.state.tick);
        let retuned = || {
            game.tuning().changes_from(&self.assists.on(&self.tuning)).iter().any(|it| !it.id().is_cosmetic())
        };
        self.practice |= run.practice || played > 0 && (game.level != self.stop.level || retuned());
        self.assisted |= played > 0 && self.assists.any();
        for _ in (self.deaths..game.state.deaths).filter(|_| !self.practice) {
            cx.saves.note(Change::Died(self.stop.room.name));
        }
        self.deaths = game.state.deaths;
        played
    }

    fn follow_options(&mut self, cx: &mut Context, run: &mut Session) {
        let assists = cx.options.assists;
        if assists != self.assists {
            for setting in assists.on(&self.tuning).changes_from(&self.assists.on(&self.tuning)) {
                run.apply(cx, Command::Set(setting));
            }
            self.assists = assists;
        }
        run.clock.speed = assists.speed.into();
    }
}

struct Journey {
    room: Visit,
    /// The next room, while the wipe closes on this one.
    entering: Option<Visit>,
    onward: bool,
    /// It began at the chapter's first room, and the lab has had no hand in it.
    whole: bool,
    /// Played since then, restarts and all.
    ticks: u32,
    assisted: bool,
    /// The room finished last, and when by the wall clock.
    last: Option<(Outcome, f64)>,
}

impl Journey {
    fn watch(&mut self, cx: &mut Context, run: &Session) {
        if let Some(room) = self.entering.take_if(|_| !run.game().state.finished) {
            self.room = room;
        }
        self.ticks = self.ticks.saturating_add(self.room.watch(cx, run));
        self.assisted |= self.room.assisted;
        self.whole &= !self.room.practice;
    }

    fn draw_hud(&self, cx: &mut Context, run: &Session) {
        let (timer, now, assisted) =
            (cx.options.timer, cx.time, cx.options.assists.any() || self.room.assisted);
        cx.paint(|ui, controls| {
            let mut area = ui.screen().inset(WIDE, WIDE);
            area.cut_right(if controls.device() == Device::Touch { 56.0 } else { 0.0 });
            if timer {
                badge(
                    ui,
                    &mut area,
                    (Icon::Clock, ACCENT),
                    &time(run.game().state.tick),
                    Style::new(22.0).bold(),
                );
                if self.onward && self.ticks > run.game().state.tick {
                    badge(ui, &mut area, (Icon::Flag, ACCENT), &time(self.ticks), BODY);
                }
            }
            if self.room.practice || assisted {
                let (icon, words) =
                    if self.room.practice { (Icon::Flask, "Practice") } else { (Icon::Heart, "Assisted") };
                badge(ui, &mut area, (icon, ACCENT), words, SMALL);
            }
            if let Some((outcome, when)) = self.last.filter(|(outcome, _)| outcome.stop != self.room.index) {
                let (icon, words) = match outcome.is_new_best() {
                    true => ((Icon::Star, GOLD), "New best"),
                    false => ((Icon::Check, GOOD), "Cleared in"),
                };
                let text = format!("{words} {}", time(outcome.ticks));
                if now - when < 4.0 {
                    ui.faded((when + 4.0 - now) as f32 * 2.0, |ui| badge(ui, &mut area, icon, &text, BODY));
                }
            }
        });
    }
}

impl Course for Journey {
    fn finished(&mut self, cx: &mut Context, run: &Session) {
        self.watch(cx, run);
        let Visit { index, stop, assisted, practice, .. } = self.room;
        let (room, game) = (stop.room.name, run.game());
        let (record, ticks) = (cx.saves.get().record(room), game.state.tick);
        let previous = if assisted { record.assisted_best } else { record.best };
        let ends = Campaign::built_in().chapters[stop.chapter].entries.end == index + 1;
        let chapter = (ends && self.whole && self.onward).then_some((self.ticks, self.assisted));
        self.last = Some((Outcome { stop: index, ticks, assisted, practice, previous, chapter }, cx.time));
        if practice {
            return;
        }
        cx.saves.note(Change::Finished { room, ticks, gems: game.state.props.gems() as u32, assisted });
        let is_best = !assisted && (previous.is_none_or(|best| ticks < best) || self.room.rival.is_none());
        if let Some(ghost) = is_best.then(|| Ghost::of(run.replay())).flatten() {
            self.room.rival = Some(GhostPlayback::new(&ghost, cx.skin.clips.clone(), game));
            cx.saves.note(Change::Ghost(room, ghost));
        }
    }

    fn after(&mut self, cx: &mut Context, run: &Session) -> After {
        // The lab may have reached the exit itself.
        if run.practice {
            self.finished(cx, run);
        }
        let (campaign, next) = (Campaign::built_in(), self.room.index + 1);
        let chapter = &campaign.chapters[self.room.stop.chapter];
        let outcome = self.last.map(|(outcome, _)| outcome);
        if self.onward && !self.room.practice && !chapter.expert && chapter.entries.contains(&next) {
            let (room, game) = Visit::new(cx, next);
            self.entering = Some(room);
            return After::Room(game);
        }
        After::Screen(Next::push(Results::new(run, outcome)))
    }

    fn pause(&mut self, cx: &mut Context, run: &Session) -> Box<dyn Screen> {
        self.watch(cx, run);
        Box::new(Pause::new(run, Some(self.room.index)))
    }

    fn frame(&mut self, cx: &mut Context, run: &mut Session) {
        self.watch(cx, run);
        self.room.follow_options(cx, run);
        if let Some(rival) = self.room.rival.as_mut().filter(|_| cx.options.ghost) {
            draw_rival(cx, rival, run);
        }
        if !cx.unseen {
            self.draw_hud(cx, run);
        }
    }
}
