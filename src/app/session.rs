//! One attempt at a level, as it is seen, heard and recorded. Every screen on which the game moves holds one.

use std::sync::Arc;

use blinkstep::anim::Animation;
use blinkstep::controls::Clock;
use blinkstep::level::{ThemeName, Tile};
use blinkstep::replay::{Playback, Recorder, Replay};
use blinkstep::runner::Border;
use blinkstep::sim::fixed::to_f32;
use blinkstep::sim::{self, Command, Game, Input};
use blinkstep::sound::{self, Cue};
use macroquad::math::{Rect, vec2};

use super::Context;
use super::crash::{self, Take};
use crate::draw::scene;
use crate::draw::view::View;
use crate::platform::{self, Date};

/// A clone is a saved state.
#[derive(Clone)]
pub struct Session {
    game: Game,
    recorder: Recorder,
    take: Take,
    pub animation: Animation,
    /// Set its `speed` for slow motion.
    pub clock: Clock,
    /// What has happened since the last [`Self::due`].
    pub events: Vec<sim::Event>,
    /// For a ghost, or the game behind a menu: it makes no sound, and does not ask for the full frame rate.
    pub background: bool,
    /// The attempt has been in other hands than the player's, such as the lab's, so it can set no record.
    pub practice: bool,
}

impl Session {
    /// `game` is at its very start.
    pub fn new(cx: &Context, game: Game) -> Self {
        let (recorder, animation) = (Recorder::new(&game), Animation::new(cx.skin.clips.clone(), &game));
        let (take, clock) = (Take::default(), Clock::default());
        Self {
            game,
            recorder,
            take,
            animation,
            clock,
            events: Vec::new(),
            background: false,
            practice: false,
        }
    }

    /// It changes only through this session, so that what is played is what is recorded.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn recorder(&self) -> &Recorder {
        &self.recorder
    }

    pub fn replay(&self) -> Replay {
        self.recorder.replay()
    }

    /// Plays this frame's ticks from the controls.
    pub fn advance(&mut self, cx: &mut Context) {
        for input in self.inputs_due(cx) {
            self.tick(cx, input);
        }
    }

    /// This frame's inputs from the controls, for a screen that does more with each than [`Self::tick`].
    pub fn inputs_due(&mut self, cx: &mut Context) -> Vec<Input> {
        let inputs: Vec<Input> = (0..self.due(cx)).map(|_| cx.controls.next_input()).collect();
        cx.touch.offer(&self.game);
        crash::note(&self.take, &self.recorder, &inputs);
        inputs
    }

    /// How many ticks this frame is worth. Call it once a frame, while the game is running.
    pub fn due(&mut self, cx: &mut Context) -> u32 {
        if self.background {
            cx.stir()
        } else {
            cx.wake()
        }
        self.events.clear();
        self.clock.advance(cx.seconds)
    }

    pub fn tick(&mut self, cx: &mut Context, input: Input) {
        let first = self.events.len();
        self.recorder.tick(&mut self.game, input, &mut self.events);
        self.present(cx, first);
    }

    /// Plays the next tick of a replay that has reached the same point, and gives its input if it had one left.
    pub fn follow(&mut self, cx: &mut Context, playback: &mut Playback) -> Option<Input> {
        let commands: Vec<Command> = playback.commands_due().copied().collect();
        let input = playback.tick(&mut ())?;
        commands.into_iter().for_each(|command| self.apply(cx, command));
        self.tick(cx, input);
        Some(input)
    }

    pub fn apply(&mut self, cx: &mut Context, command: Command) {
        let first = self.events.len();
        self.recorder.apply(&mut self.game, &command, &mut self.events);
        if self.events.len() > first {
            self.present(cx, first);
        }
    }

    /// The whole room again, with a new timer and recording.
    pub fn restart(&mut self, cx: &Context) {
        self.enter(cx, self.game.restarted());
    }

    /// A new attempt at `game`, at the same speed.
    pub fn enter(&mut self, cx: &Context, game: Game) {
        let speed = self.clock.speed;
        *self = Self { background: self.background, ..Self::new(cx, game) };
        self.clock.speed = speed;
    }

    /// Goes on unnoticed in `game`, the next leg of a course. The recording starts afresh, so that it never grows.
    pub fn carry_on(&mut self, game: Game) {
        self.animation.shift(&game, vec2((self.game.stage.origin - game.stage.origin) as f32, 0.0));
        (self.recorder, self.take, self.game) = (Recorder::new(&game), Take::default(), game);
    }

    /// Lets a tick pass for the effects, while the game stands still.
    pub fn linger(&mut self) {
        self.animation.tick(&self.game, &[]);
    }

    /// Shows the next tick of the recording, which was played elsewhere.
    pub fn witness(&mut self, cx: &mut Context, game: Game, events: &[sim::Event]) {
        (self.game, self.events) = (game, events.into());
        self.present(cx, 0);
    }

    /// Makes the present tick, which was jumped or witnessed to, the end of the recording.
    pub fn cut_back(&mut self) {
        self.recorder.cut_back(&self.game);
        self.take = Take::default();
    }

    /// Goes straight to `game`. `recorder` is how it got there, if that is not this session's own recording.
    pub fn jump(&mut self, game: Game, recorder: Option<Recorder>) {
        self.animation.reset(&game);
        (self.game, self.take, self.practice) = (game, Take::default(), true);
        if let Some(recorder) = recorder {
            self.recorder = recorder;
        }
    }

    /// Takes a new version of the level or its tuning, and keeps the player where they are if that place is free.
    pub fn reload(&mut self, cx: &mut Context, game: Game) {
        let old = &self.game.state;
        if game.level == self.game.level && !old.finished {
            for setting in game.tuning().changes_from(self.game.tuning()) {
                self.apply(cx, Command::Set(setting));
            }
            return;
        }
        let (x, y) = (old.player.x, old.player.y);
        let alive = !old.finished && old.player.mode != sim::Mode::Dead;
        let checkpoint = (!old.finished && game.level.grid.at(old.checkpoint) == Tile::Checkpoint)
            .then_some(Command::Start(old.checkpoint));
        let place = (alive && game.has_room_at(x, y)).then_some(Command::Place { x, y });
        self.enter(cx, game);
        for command in checkpoint.into_iter().chain(place) {
            self.recorder.apply(&mut self.game, &command, &mut ());
        }
        self.animation.reset(&self.game);
    }

    /// Hands the attempt's replay to the person, and says where it went.
    pub fn export(&self, cx: &mut Context) {
        let name = self.game.level.name.to_ascii_lowercase().replace(' ', "-");
        let name: String = if name.is_empty() { "run".into() } else { name.chars().take(20).collect() };
        let file = format!("{name}-{}.{}", Date::now(), Replay::EXTENSION);
        let outcome = platform::export(&cx.storage, &file, &self.replay().to_string());
        cx.report(outcome);
    }

    /// Draws the room in `area` of the window. The view places anything more on top of it.
    pub fn draw(&mut self, cx: &mut Context, area: Rect) -> View {
        let blend = self.clock.blend();
        if !self.set_stage(cx, self.game.level.theme) {
            return View::game(area, self.animation.view_center(blend));
        }
        scene::draw(
            &mut cx.canvas,
            area,
            &self.game,
            &self.animation,
            cx.skin.theme(self.game.level.theme),
            blend,
        )
    }

    /// Draws a leg of a course, in one theme on each side of `border`.
    pub fn draw_across(&mut self, cx: &mut Context, area: Rect, border: Border) {
        if !self.set_stage(cx, border.theme_at(to_f32(self.game.state.player.x))) {
            return;
        }
        let blend = self.clock.blend();
        let view = View::game(area, self.animation.view_center(blend));
        let edge = view.to_screen(vec2(border.x, 0.0)).x.clamp(area.x, area.right());
        for ((x, right), theme) in [(area.x, edge), (edge, area.right())].into_iter().zip(border.themes) {
            if right > x {
                cx.canvas.clipped(Rect { x, w: right - x, ..area }, |canvas| {
                    scene::draw_view(canvas, view, &self.game, &self.animation, cx.skin.theme(theme), blend);
                });
            }
        }
    }

    /// Draws the room from any place, `blend` of the way between the last two ticks.
    pub fn draw_view(&mut self, cx: &mut Context, view: View, blend: f32) {
        if self.set_stage(cx, self.game.level.theme) {
            let theme = cx.skin.theme(self.game.level.theme);
            scene::draw_view(&mut cx.canvas, view, &self.game, &self.animation, theme, blend);
        }
    }

    /// Takes up new clips and starts the music. Gives whether this frame is worth drawing.
    fn set_stage(&mut self, cx: &mut Context, music: ThemeName) -> bool {
        if !Arc::ptr_eq(self.animation.clips(), &cx.skin.clips) {
            self.animation.set_clips(cx.skin.clips.clone(), &self.game);
        }
        cx.audio.cue(Cue::Music(Some(music)));
        !cx.unseen
    }

    /// Shows and sounds the events from `first` on.
    fn present(&mut self, cx: &mut Context, first: usize) {
        self.animation.comfort = cx.options.comfort;
        let events = &self.events[first..];
        self.animation.tick(&self.game, events);
        if !self.background {
            sound::cues(&self.game, events, self.animation.footstep(), |cue| cx.audio.cue(cue));
        }
    }
}
