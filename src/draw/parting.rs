//! How a danger gives way to a body that passes through it. Wrap its drawing in [`open`] or [`split`].

use blinkstep::anim::{Parting, Pass, ease};
use macroquad::math::{Affine2, Rect, Vec2, vec2};

use super::canvas::{Canvas, Warp, fade, mix};
use super::particles::{DANGER, LIGHT};
use super::world::World;

/// Half the width of the opening, which clears the standing figure.
const GAP: f32 = 0.8;
/// How far from the path a ripple runs, and its speed in tiles a second.
const RIPPLE_REACH: f32 = 6.0;
const RIPPLE_SPEED: f32 = 13.0;
/// A thing whose middle is further than this from the path is not in the way.
const NEAR: f32 = 1.3;

/// For a curtain, a wall or a wave within `area`: a hole opens round the body, with lips that are swept along
/// after it, and a ripple runs away on both sides.
pub fn open(canvas: &mut Canvas, world: &World, area: Rect, mut draw: impl FnMut(&mut Canvas)) {
    let radius = area.size().length() / 2.0;
    let reaches = |pass: &Pass| {
        let at = pass.locate(area.center());
        let bounds = reach(pass, RIPPLE_REACH);
        at.distance(at.clamp(bounds.point(), bounds.point() + bounds.size())) < radius
    };
    let passes: Vec<Pass> = world.passes().filter(reaches).take(2).collect();
    open_each(canvas, &passes, &mut draw);
}

fn open_each(canvas: &mut Canvas, passes: &[Pass], draw: &mut dyn FnMut(&mut Canvas)) {
    let [pass, older @ ..] = passes else { return draw(canvas) };
    let warp =
        Warp { frame: frame(pass, pass.origin), area: reach(pass, RIPPLE_REACH), piece: vec2(0.5, 0.25) };
    let bend = |at: Vec2, side: f32| {
        let Parting { open, sway, heat, ripple } = pass.parting(at.x);
        let gap = GAP * open;
        let across = at.y.abs().max(gap);
        let from_lip = across - gap;
        let behind_front = RIPPLE_SPEED * pass.age - from_lip;
        let crest = (-0.5 * (behind_front - 1.0).powi(2)).exp()
            * ripple
            * ease::smooth((RIPPLE_REACH - across) / 3.0);
        let swept = 0.95 * sway * (1.0 - from_lip / 1.5).max(0.0).powi(3);
        let along = at.x + swept + 0.2 * crest * (2.6 * behind_front).sin();
        let whiteness = heat * ((1.0 - from_lip / 0.55).max(0.0) + 0.3 * crest);
        (vec2(along, across * side), whiteness.min(1.0))
    };
    canvas.warped(warp, &bend, &mut |canvas| open_each(canvas, older, draw));
}

/// For something about a tile wide, whose middle is at `middle`: it is cut in two along the path, and the halves
/// swing apart and join again.
pub fn split(canvas: &mut Canvas, world: &World, middle: Vec2, mut draw: impl FnMut(&mut Canvas)) {
    let Some((pass, Parting { open, sway, heat, .. })) = nearest(world, middle) else { return draw(canvas) };
    let warp =
        Warp { frame: frame(&pass, middle), area: Rect::new(-1.0, -1.0, 2.0, 2.0), piece: vec2(2.0, 0.2) };
    // The half that is further from the path stays nearly in place, since it may be standing on the ground.
    let offset = pass.locate(middle).y;
    let bend = |at: Vec2, side: f32| {
        let room = (0.5 - 1.4 * offset * side).clamp(0.04, 1.0);
        let turned = Vec2::from_angle(0.45 * sway * side * room).rotate(at);
        let moved = vec2(0.45 * sway * room, 0.95 * open * side * room);
        (turned + moved, heat * (1.0 - at.y.abs() / 0.2).max(0.0))
    };
    canvas.warped(warp, &bend, &mut draw);
}

/// The pass that does most to something small at `at`, and what it does there.
pub fn nearest(world: &World, at: Vec2) -> Option<(Pass, Parting)> {
    let near = world.passes().filter(|pass| reach(pass, NEAR).contains(pass.locate(at)));
    let partings = near.map(|pass| (pass, pass.parting(pass.locate(at).x)));
    partings.max_by(|(_, one), (_, other)| (one.open + one.ripple).total_cmp(&(other.open + other.ripple)))
}

/// The flare where each pass began, and the bright line that it cut.
pub fn flares(canvas: &mut Canvas, world: &World) {
    for pass in world.passes().filter(|pass| pass.brightness() > 0.0) {
        let brightness = pass.brightness();
        canvas.transformed(frame(&pass, pass.origin + pass.way * 0.4), |canvas| {
            canvas.glow(Vec2::ZERO, 2.8, fade(mix(DANGER, LIGHT, 0.15), 0.5 * brightness));
            let reach = 1.5 + 4.0 * ease::out(pass.age / 0.2);
            let half = 0.13 * brightness.powi(3);
            canvas.polygon(
                &[vec2(-0.6 * reach, 0.0), vec2(0.0, -half), vec2(reach, 0.0), vec2(0.0, half)],
                fade(LIGHT, brightness),
            );
        });
    }
}

/// Coordinates that run along a pass and across it, from `origin`.
fn frame(pass: &Pass, origin: Vec2) -> Affine2 {
    Affine2::from_cols(pass.way, pass.way.perp(), origin)
}

/// Where a pass acts, to `across` on either side, in its own coordinates.
fn reach(pass: &Pass, across: f32) -> Rect {
    Rect::new(-Pass::MARGIN, -across, pass.length + 2.0 * Pass::MARGIN, 2.0 * across)
}
