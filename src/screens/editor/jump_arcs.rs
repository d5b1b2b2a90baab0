//! How far a jump goes with the level's tuning.

use blinkstep::assets::Name;
use blinkstep::level::{Grid, Level};
use blinkstep::sim::Input;
use blinkstep::solve::measure::Trials;
use blinkstep::theme::DASH;
use blinkstep::tuning::{Preset, Setting};
use macroquad::math::{Vec2, vec2};

use crate::draw::canvas::{Canvas, fade, rgb};
use crate::ui::look::{INK, NIGHT};

/// Dashing forward, and up and forward, at the top of a running jump; then the jump alone.
const AIMS: [Input; 3] = [Input::RIGHT, Input::toward(1, -1), Input::NONE];

#[derive(Default)]
pub struct JumpArcs {
    /// The preset and the settings that the paths were found with.
    tuned: Option<(Option<Name>, Option<Preset>, Vec<Setting>)>,
    paths: [Vec<Vec2>; 3],
}

impl JumpArcs {
    pub fn follow(&mut self, level: &Level) {
        let tuned = Some((level.preset, level.own_preset.clone(), level.settings.clone()));
        if self.tuned != tuned {
            let trials = Trials::default();
            let tuning = level.tuning();
            let path =
                |aim| trials.arc(&tuning, aim).iter().map(|&(x, y)| vec2(x as f32, y as f32)).collect();
            *self = Self { tuned, paths: AIMS.map(path) };
        }
    }

    /// As dots, both ways from `feet`, each until it meets something solid. A dash is drawn from where it parts with
    /// the plain jump.
    pub fn draw(&self, canvas: &mut Canvas, grid: &Grid, feet: Vec2, unit: f32) {
        const MOST_DOTS: usize = 80;
        let is_free = |at: &Vec2| {
            let cell = (*at - Vec2::Y * 0.3).floor().as_ivec2();
            (0..grid.width()).contains(&cell.x) && !grid.get(cell.x, cell.y).is_solid()
        };
        for ((path, aim), side) in self.paths.iter().zip(AIMS).flat_map(|it| [(it, 1.0), (it, -1.0)]) {
            let shared = path.iter().zip(&self.paths[2]).take_while(|(this, jump)| this == jump).count();
            let (skipped, color) = if aim == Input::NONE { (0, INK) } else { (shared, rgb(DASH)) };
            let mut last = feet;
            let mut dots = 0;
            for at in path.iter().map(|&at| feet + at * vec2(side, 1.0)).take_while(is_free).skip(skipped) {
                if at.distance(last) > 10.0 * unit && dots < MOST_DOTS {
                    canvas.circle(at, 2.9 * unit, fade(NIGHT, 0.4));
                    canvas.circle(at, 1.7 * unit, color);
                    last = at;
                    dots += 1;
                }
            }
        }
    }
}
