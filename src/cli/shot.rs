//! `blinkstep shot`

use std::path::PathBuf;
use std::sync::Arc;

use blinkstep::anim::{Animation, Clips, VIEW};
use blinkstep::assets::Assets;
use blinkstep::level::ThemeName;
use blinkstep::replay::{Playback, Replay};
use blinkstep::sim::{Game, Input, TICK_RATE};
use blinkstep::text;
use blinkstep::theme::Theme;
use macroquad::math::{Rect, UVec2, Vec2, uvec2};

use super::output::{self, Kind};
use super::picture::{self, Gif};
use super::source::{Source, TuningArguments, has_extension, shown};
use super::{Answer, Outcome, tell};
use crate::draw::canvas::Canvas;
use crate::draw::scene;
use crate::draw::view::View;

const MAX_SIDE: u32 = 8192;
const DEFAULT_FPS: i64 = 25;
const MAX_GIF_SECONDS: u32 = 120;

/// Draw a level to a .png, or a replay of it to a .gif; no display is needed
#[derive(clap::Args)]
pub struct Arguments {
    /// A file, a built-in room, or a share code or link
    level: PathBuf,
    /// The .png or .gif to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Play these inputs on the level
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// The tick to draw, or to start a GIF at [default: 0; for a .png of a replay, its last]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=i64::from(Replay::MAX_TICKS)))]
    tick: Option<u32>,
    /// The tick to end a GIF at [default: just after the replay ends]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=i64::from(Replay::MAX_TICKS)))]
    until: Option<u32>,
    /// In pixels [default: 1280x720; 640x360 for a GIF; the map's own shape with --whole]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = size)]
    size: Option<UVec2>,
    /// Show the whole map, not the camera's view
    #[arg(long)]
    whole: bool,
    /// Move in on the player by this factor
    #[arg(long, conflicts_with = "whole", value_parser = 1..=16)]
    zoom: Option<i64>,
    /// A GIF's frames a second [default: 25]
    #[arg(long, value_parser = 1..=50)]
    fps: Option<i64>,
    /// Use this theme in place of the level's own
    #[arg(long, value_name = "NAME")]
    theme: Option<String>,
    /// Use the theme's high-contrast colours
    #[arg(long)]
    high_contrast: bool,
    #[command(flatten)]
    tuning: TuningArguments,
}

fn size(typed: &str) -> Result<UVec2, String> {
    let side =
        |side: &str| text::plain(side).trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let sides = typed
        .split_once(['x', 'X', '×', 'ｘ', 'Ｘ'])
        .and_then(|(width, height)| side(width).zip(side(height)));
    sides
        .map(UVec2::from)
        .ok_or_else(|| format!("write a size such as 1280x720, from 1 to {MAX_SIDE} a side"))
}

pub fn run(arguments: &Arguments, assets: &Assets) -> Outcome {
    let Arguments { output, tick, .. } = arguments;
    let is_gif = has_extension(output, "gif");
    if !is_gif && !has_extension(output, "png") {
        return Err(format!("{}: the picture's name must end in .png or .gif", shown(output)).into());
    }
    for (flag, given) in [("--until", arguments.until.is_some()), ("--fps", arguments.fps.is_some())] {
        if given && !is_gif {
            return Err(format!("{flag} is for a .gif, and does nothing for a .png").into());
        }
    }
    let kind = if is_gif { Kind::Gif } else { Kind::Png };
    output::check(
        output,
        kind,
        &[Some(&arguments.level), arguments.replay.as_deref(), arguments.tuning.file()],
    )?;
    let mut renderer = Renderer::new(arguments, assets)?;
    let size =
        arguments.size.unwrap_or_else(|| natural_size(&renderer.playback.game, arguments.whole, is_gif));
    let mut ending = renderer.playback.clone();
    ending.finish();
    ending.verdict.notice().inspect(|notice| tell(notice));
    let last = ending.game.state.tick;
    let bytes = if is_gif {
        let start = tick.unwrap_or(0);
        let rest = if last == 0 { 3 * TICK_RATE } else { TICK_RATE / 2 };
        gif(renderer, size, start, arguments.until.unwrap_or(last.max(start) + rest))?
    } else {
        picture::png(&renderer.frame(tick.unwrap_or(last).into(), size), size)?
    };
    output::write(output, kind, bytes)?;
    Ok(Answer::Yes)
}

fn natural_size(game: &Game, whole: bool, is_gif: bool) -> UVec2 {
    let grid = &game.stage.grid;
    let scale = if is_gif { 16.0 } else { 32.0_f32 };
    let tiles = if whole { uvec2(grid.width() as u32, grid.height() as u32).as_vec2() } else { VIEW };
    (tiles * scale.min(128.0 * scale / tiles.max_element())).ceil().as_uvec2()
}

fn gif(mut renderer: Renderer, size: UVec2, start: u32, end: u32) -> Result<Vec<u8>, String> {
    /// How many frames the palette is chosen from.
    const SAMPLES: u32 = 8;
    if end <= start {
        return Err(format!("--until {end} is not after the first tick, {start}"));
    } else if end - start > MAX_GIF_SECONDS * TICK_RATE {
        return Err(format!(
            "a GIF's limit is {MAX_GIF_SECONDS} seconds; choose a part with --tick and --until"
        ));
    }
    renderer.advance(start);
    let mut preview = renderer.clone();
    let small = size.min(uvec2(480, 270));
    let samples =
        (0..SAMPLES).flat_map(|part| preview.frame((start + (end - start) * part / SAMPLES).into(), small));
    let mut gif = Gif::new(size, &samples.collect::<Vec<_>>())?;
    // A GIF counts time in hundredths of a second, so each frame is drawn for the moment at which it will show.
    let fps = renderer.arguments.fps.unwrap_or(DEFAULT_FPS);
    let hundredths = |frame: i64| frame * 100 / fps;
    for frame in 0.. {
        let tick = f64::from(start) + hundredths(frame) as f64 * f64::from(TICK_RATE) / 100.0;
        if tick >= end.into() {
            break;
        }
        gif.add(&renderer.frame(tick, size), (hundredths(frame + 1) - hundredths(frame)) as u16)?;
    }
    gif.finish()
}

/// A replay with its animation, which goes on with no input once the replay has ended.
#[derive(Clone)]
struct Renderer<'a> {
    arguments: &'a Arguments,
    playback: Playback,
    animation: Animation,
    theme: Theme,
    ticks: u32,
}

impl<'a> Renderer<'a> {
    fn new(arguments: &'a Arguments, assets: &Assets) -> Result<Self, String> {
        let Arguments { level, tuning, .. } = arguments;
        let playback = match &arguments.replay {
            Some(file) => tuning.playback(file, Some(level), assets)?,
            None => Playback::on(tuning.game(Source::open(level, assets)?.level, assets)?, Replay::default()),
        };
        let name = match &arguments.theme {
            Some(name) => ThemeName(assets.find(blinkstep::assets::Kind::Theme, name)?),
            None => playback.game.level.theme,
        };
        let theme = Theme::load_or_default(assets, name)?;
        let theme = if arguments.high_contrast { theme.high_contrast() } else { theme };
        let animation = Animation::new(Arc::new(Clips::load(assets)?), &playback.game);
        Ok(Self { arguments, playback, animation, theme, ticks: 0 })
    }

    fn advance(&mut self, tick: u32) {
        let mut events = Vec::new();
        while self.ticks < tick {
            events.clear();
            if self.playback.tick(&mut events).is_none() {
                self.playback.game.tick(Input::NONE, &mut events);
            }
            self.animation.tick(&self.playback.game, &events);
            self.ticks += 1;
        }
    }

    /// The picture at a moment, in ticks, that is no earlier than the last.
    fn frame(&mut self, tick: f64, size: UVec2) -> Vec<[u8; 4]> {
        self.advance(tick.ceil() as u32);
        let game = &self.playback.game;
        let blend = (tick + 1.0 - tick.ceil()) as f32;
        let area = Rect::new(0.0, 0.0, size.x as f32, size.y as f32);
        let view = match self.arguments.zoom.filter(|&zoom| zoom > 1) {
            _ if self.arguments.whole => View::whole(area, &game.stage.grid),
            Some(zoom) => {
                let player = self.animation.figure(blend).transform.translation - Vec2::Y;
                View::fitting(area, player, VIEW / zoom as f32)
            }
            None => View::game(area, self.animation.view_center(blend)),
        };
        let mut canvas = Canvas::new();
        canvas.begin(area.size(), 1.0);
        scene::draw_view(&mut canvas, view, game, &self.animation, &self.theme, blend);
        crate::ui::speech::draw(&mut canvas, view, game, &self.animation);
        canvas.capture()
    }
}
