//! The screen on which a person plays: a room of the campaign, any other level, or the one in the editor.

mod campaign;
mod hud;
mod race;

use blinkstep::campaign::Menu;
use blinkstep::controls;
use blinkstep::level::{Cell, Music};
use blinkstep::review::StuckWatch;
use blinkstep::sim::{self, Game};
use macroquad::input::KeyCode;

use crate::app::attempt::Attempt;
use crate::app::commands::{Command, Commands, KeysSharedWith, Section, Trigger};
use crate::app::current_game::Origin;
use crate::app::documents::Location;
use crate::app::hud::{duration, wipe};
use crate::app::imports::{Import, TuningFile};
use crate::app::route::{Choice, Files, LabSubject, LevelToPlay};
use crate::app::session::Session;
use crate::app::{Activity, FrameInput, Next, Outcome, Route, Screen, Services};
use crate::draw::canvas::Canvas;
use crate::ui::{self, Tone, Ui};
use campaign::CampaignRun;
use race::Race;

/// Seconds: of the arrival at the exit, of each half of the wipe between rooms, and that Restart must be held for.
const ARRIVAL: f64 = 0.45;
const WIPE: f64 = 0.28;
const LONG_PRESS: f64 = 0.55;
/// Ticks of simulation a frame that may go to finding out whether the player is stuck.
const STUCK_SEARCH: u64 = 2000;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Pause,
    Lab,
    SaveReplay,
    BackToEditor,
}

const COMMANDS: Commands<Action> = Commands {
    shared_with: KeysSharedWith::Play,
    sections: &[Section::untitled(&[
        Command::new(Action::Pause, "Pause")
            .on(&[Trigger::Key(KeyCode::Escape), Trigger::Bound(controls::Action::Pause)]),
        Command::new(Action::Lab, "Feel lab").on(&[Trigger::Key(KeyCode::Tab)]),
        Command::new(Action::SaveReplay, "Save the replay").on(&[Trigger::Key(KeyCode::F2)]),
        Command::new(Action::BackToEditor, "Back to the editor").keys("Esc", &[Trigger::Key(KeyCode::Enter)]),
    ])],
};

/// Where the level came from, which decides what follows it.
enum Source {
    Campaign(Box<CampaignRun>),
    /// With the share code that it came as, if it did.
    Level(Option<String>),
    Editor,
}

#[derive(Clone, Copy)]
enum Phase {
    /// A shared level waits for the first press, since it opens at a moment that the player did not choose.
    Waiting,
    Playing,
    /// Restart is down. Once it has been for long, the room waits at its very start until it is let go.
    Restarting {
        held: f64,
    },
    Arriving {
        since: f64,
    },
    /// The wipe is closing, before the campaign's next room.
    Leaving {
        since: f64,
    },
}

pub struct Play {
    pub(super) session: Session,
    source: Source,
    phase: Phase,
    race: Option<Race>,
    stuck: StuckWatch,
    /// Where a finished run is kept.
    location: Option<Location>,
    files: Files,
    /// Seconds in this room.
    age: f64,
    /// A menu lies over it.
    covered: bool,
}

impl Play {
    fn new(attempt: Attempt, source: Source, services: &Services) -> Self {
        Self {
            session: Session::new(attempt, &services.skin),
            source,
            phase: Phase::Playing,
            race: None,
            stuck: StuckWatch::default(),
            location: None,
            files: Files::default(),
            age: 0.0,
            covered: false,
        }
    }

    pub fn campaign(entry: usize, onward: bool, services: &mut Services) -> Self {
        let (run, attempt) = CampaignRun::start(entry, onward, services);
        Self::new(attempt, Source::Campaign(Box::new(run)), services)
    }

    pub fn level(level: LevelToPlay, services: &mut Services) -> Self {
        let LevelToPlay { game, ghost, code, location, files } = level;
        let race = ghost.and_then(|run| Race::new(&game, run, &services.skin));
        if let Some(race) = &race {
            let whose = if code.is_some() { "the author's ghost" } else { "the best run's ghost" };
            services.notices.push(Tone::Plain, format!("Race {whose}: {}", duration(race.ticks)));
        }
        let phase = if code.is_some() { Phase::Waiting } else { Phase::Playing };
        Self { phase, race, location, files, ..Self::new(Attempt::new(game), Source::Level(code), services) }
    }

    pub fn trial(game: Game, location: Location, from: Option<Cell>, services: &Services) -> Self {
        let mut play =
            Self { location: Some(location), ..Self::new(Attempt::new(game), Source::Editor, services) };
        if let Some(cell) = from {
            play.session.apply(sim::Command::Start(cell), services);
        }
        play
    }

    fn campaign_run(&self) -> Option<&CampaignRun> {
        if let Source::Campaign(run) = &self.source { Some(run) } else { None }
    }

    fn perform(&mut self, action: Action, services: &mut Services) -> Option<Next> {
        let finished = self.session.game().state.finished;
        match (action, &self.source) {
            (Action::SaveReplay | Action::Lab, _) if !services.game.allows(Menu::Lab) => None,
            (Action::SaveReplay, _) => {
                services.notices.report(services.documents.export_replay(&self.session.attempt));
                None
            }
            (Action::Pause | Action::BackToEditor, Source::Editor) => Some(self.back_to_editor()),
            (Action::Pause, _) if !finished => {
                let attempt = Box::new(self.session.attempt.clone());
                Some(Next::Open(Route::Pause { attempt, entry: self.campaign_run().map(CampaignRun::entry) }))
            }
            (Action::Lab, _) if !finished => Some(self.open_lab(None)),
            _ => None,
        }
    }

    fn back_to_editor(&self) -> Next {
        Next::Close(Outcome::Played(Box::new(self.session.clone())))
    }

    fn open_lab(&self, tuning: Option<TuningFile>) -> Next {
        let subject = LabSubject::Room(Box::new(self.session.clone()));
        Next::Open(Route::Lab { subject, files: Box::new(self.files.clone()), tuning })
    }

    /// Until the exit.
    fn play(&mut self, input: &mut FrameInput, services: &Services) {
        let pressed = |action| input.controls.pressed(action);
        self.phase = match self.phase {
            _ if pressed(controls::Action::Restart) => {
                self.session.apply(sim::Command::Restart, services);
                Phase::Restarting { held: 0.0 }
            }
            Phase::Restarting { held } if input.controls.held(controls::Action::Restart) => {
                if held < LONG_PRESS && held + input.seconds >= LONG_PRESS {
                    self.session.restart();
                }
                Phase::Restarting { held: held + input.seconds }
            }
            Phase::Waiting if !controls::Action::all().any(|it| pressed(it) || input.controls.held(it)) => {
                Phase::Waiting
            }
            _ => Phase::Playing,
        };
        match self.phase {
            Phase::Restarting { held: LONG_PRESS.. } => input.controls.settle(),
            Phase::Waiting => {
                input.offer_touch_controls(self.session.game());
                self.session.linger(input.seconds, services);
            }
            _ => self.session.advance(input, services),
        }
    }

    /// Once for each attempt that reaches the exit, whether here or in the lab.
    fn finish(&mut self, time: f64, services: &mut Services) {
        self.phase = Phase::Arriving { since: 0.0 };
        let attempt = &self.session.attempt;
        if let Source::Campaign(run) = &mut self.source {
            run.finish(attempt, time, services);
        }
        if let Some(run) = attempt.finished_run() {
            let ticks = attempt.game().state.tick;
            if let Some((tone, verdict)) = self.race.as_ref().map(|race| race.verdict(ticks)) {
                services.notices.push(tone, verdict);
            }
            match self
                .location
                .as_ref()
                .map(|location| services.documents.offer_run(location, attempt.game(), &run))
            {
                Some(Ok(true)) => {
                    let message =
                        format!("Finished in {}. Share it, and friends race this run", duration(ticks));
                    services.notices.push(Tone::Good, message);
                }
                Some(Err(error)) => {
                    services.notices.push(Tone::Bad, format!("This run was not kept: {error}"))
                }
                Some(Ok(false)) | None => {}
            }
        }
        self.save(services);
    }

    /// From the exit to whatever follows it.
    fn leave(&mut self, input: &mut FrameInput, services: &mut Services) -> Option<Next> {
        self.session.advance(input, services);
        match (&mut self.phase, &mut self.source) {
            (Phase::Leaving { since: WIPE.. }, Source::Campaign(run)) => {
                self.session = Session::new(run.enter_next(services), &services.skin);
                self.phase = Phase::Playing;
                self.age = 0.0;
            }
            (Phase::Arriving { since: ARRIVAL.. }, Source::Campaign(run)) if run.runs_on() => {
                self.phase = Phase::Leaving { since: 0.0 };
            }
            (Phase::Arriving { since: ARRIVAL.. }, Source::Editor) => return Some(self.back_to_editor()),
            (Phase::Arriving { since: ARRIVAL.. }, _) => {
                let attempt = Box::new(self.session.attempt.clone());
                return Some(Next::Open(Route::Results {
                    attempt,
                    clear: self.campaign_run().and_then(CampaignRun::clear),
                }));
            }
            (Phase::Arriving { since } | Phase::Leaving { since }, _) => *since += input.seconds,
            _ => {}
        }
        None
    }

    /// What goes on even under a menu: files, options and the ghost.
    fn follow(&mut self, time: f64, services: &mut Services) {
        if let Some(game) = self.files.level.as_mut().and_then(|level| level.poll(time)) {
            // Its run was made on the level as it was.
            self.race.take_if(|_| game.level != self.session.game().level);
            self.session.reload(game);
        }
        if let Source::Campaign(run) = &mut self.source {
            run.follow(&mut self.session, services);
        }
        if let Some(race) = &mut self.race {
            race.ghost.follow(self.session.game().state.tick);
        }
        self.session.presenter.follow_skin(self.session.attempt.game(), &services.skin);
    }

    fn choose(&mut self, choice: Choice, services: &mut Services) -> Option<Next> {
        let run = if let Source::Campaign(run) = &mut self.source { Some(run) } else { None };
        match (choice, run) {
            (Choice::Race, Some(run)) => {
                run.race(services);
                self.session.restart();
            }
            (Choice::Retry, _) => self.session.apply(sim::Command::Restart, services),
            (Choice::Restart | Choice::Race, _) => self.session.restart(),
            (Choice::ResetTuning, _) => {
                self.session.attempt.reset_tuning();
                self.session.reset_animation();
            }
            (Choice::Lab, _) => return Some(self.open_lab(None)),
            (Choice::Skip, Some(run)) => return Some(Next::Reset(run.skip(services))),
            (Choice::NextRoom, Some(run)) => {
                return Some(Next::Reset(run.following_route(services.saves.get())));
            }
            (Choice::Leave, Some(_)) if services.game.origin == Origin::Trial => return Some(Next::BACK),
            (Choice::Leave, Some(run)) => return Some(Next::Reset(Route::Rooms { entry: run.entry() })),
            (Choice::Skip | Choice::NextRoom | Choice::Leave, None) => return Some(Next::BACK),
        }
        None
    }
}

impl Screen for Play {
    fn status(&self) -> String {
        let Game { level, state, .. } = self.session.game();
        let waiting = if matches!(self.phase, Phase::Waiting) { "; waiting" } else { "" };
        let errors = if self.errors().is_some() { "; errors" } else { "" };
        let stuck = if self.stuck.is_stuck() { "; stuck" } else { "" };
        format!("play: {}; deaths {}{waiting}{stuck}{errors}", level.name, state.deaths)
    }

    fn update(&mut self, input: &mut FrameInput, services: &mut Services) -> Option<Next> {
        self.covered = false;
        self.age += input.seconds;
        let lost_focus = !input.devices.focused && !matches!(self.phase, Phase::Waiting);
        for action in COMMANDS.triggered(input).into_iter().chain(lost_focus.then_some(Action::Pause)) {
            if let Some(next) = self.perform(action, services) {
                return Some(next);
            }
        }
        let mut next = None;
        if self.session.game().state.finished {
            next = self.leave(input, services);
        } else {
            self.play(input, services);
        }
        self.follow(input.time, services);
        self.stuck.follow(self.session.game(), STUCK_SEARCH);
        if self.session.game().state.finished
            && !matches!(self.phase, Phase::Arriving { .. } | Phase::Leaving { .. })
        {
            self.finish(input.time, services);
        }
        next
    }

    fn update_covered(&mut self, input: &FrameInput, services: &mut Services) {
        self.covered = true;
        self.follow(input.time, services);
    }

    fn draw(&self, canvas: &mut Canvas, input: &FrameInput, services: &Services) {
        let game = self.session.game();
        let window = input.window();
        self.session.presenter.draw(canvas, window, game, &services.skin);
        let best_run = self.campaign_run().and_then(|run| run.ghost(services.saves.settings()));
        if let Some(ghost) = best_run.or(self.race.as_ref().map(|race| &race.ghost)) {
            race::draw_ghost(canvas, window, ghost, &self.session);
        }
        ui::paint(canvas, |ui| {
            if let Some(run) = self.campaign_run() {
                run.draw_badges(ui, &self.session.attempt, input, services);
            }
            if !self.covered {
                hud::draw(ui, &self.session, self.age as f32, input);
            }
            match self.phase {
                _ if self.covered => {}
                Phase::Waiting => hud::waiting(ui),
                Phase::Restarting { held } => hud::restarting(ui, (held / LONG_PRESS) as f32),
                Phase::Playing if self.stuck.is_stuck() => hud::stuck(ui, input),
                _ => {}
            }
        });
        match self.phase {
            _ if self.covered => {}
            Phase::Restarting { .. } => {}
            Phase::Leaving { since } => {
                wipe(canvas, game.level.theme, (since / WIPE).min(1.0) as f32 - 1.0, services)
            }
            _ => wipe(canvas, game.level.theme, (self.age / WIPE) as f32, services),
        }
    }

    fn widgets(&mut self, ui: &mut Ui, input: &mut FrameInput, services: &mut Services) -> Option<Next> {
        ui.page("play");
        ui.pointer_only();
        // On a touch screen the pause button leads back to the editor, and this one would lie under it.
        let has_button =
            matches!(self.source, Source::Editor) && input.controls.device() != controls::Device::Touch;
        let action = has_button.then(|| hud::corner_button(ui, COMMANDS.get(Action::BackToEditor)))??;
        self.perform(action, services)
    }

    fn import(&mut self, import: Import, services: &mut Services) -> Result<Option<Next>, String> {
        match import {
            Import::Tuning(tuning) => Ok(Some(self.open_lab(Some(tuning)))),
            other => other.open(services),
        }
    }

    fn resume(&mut self, outcome: Outcome, services: &mut Services) -> Option<Next> {
        match outcome {
            Outcome::Chose(choice) => return self.choose(choice, services),
            Outcome::Imported(tuning) => return Some(self.open_lab(Some(tuning))),
            Outcome::Played(session) => {
                let was_finished = self.session.game().state.finished;
                self.session = *session;
                if !(was_finished && self.session.game().state.finished) {
                    self.phase = Phase::Playing;
                }
            }
            Outcome::Nothing | Outcome::Edited(_) => {}
        }
        None
    }

    fn save(&mut self, services: &mut Services) {
        if let Some(Err(error)) = self.files.record.as_ref().map(|file| file.offer(&self.session.attempt)) {
            services.fail(error);
        }
    }

    fn activity(&self) -> Activity {
        Activity::Playing
    }

    fn music(&self) -> Option<Music> {
        Some(self.session.game().level.music())
    }

    fn errors(&self) -> Option<&str> {
        self.campaign_run().map_or(self.files.errors(), CampaignRun::errors)
    }

    fn place_in_game(&self) -> Option<Route> {
        self.campaign_run().map(CampaignRun::route)
    }

    fn fragment(&self) -> Option<String> {
        if let Source::Level(code) = &self.source { code.clone() } else { None }
    }
}
