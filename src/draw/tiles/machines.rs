//! Springs, conveyors, rails and moving platforms.

use blinkstep::anim::middle;
use blinkstep::level::{Cell, Tile};
use blinkstep::sim::fixed::to_f32;
use macroquad::math::{Rect, Vec2, vec2};

use super::{Stretch, chevron, corner_now, inset, near_view, since, upright};
use crate::draw::canvas::{Canvas, Paint, fade, mix};
use crate::draw::particles::{DASH, LIGHT};
use crate::draw::world::World;

/// The pad is the dash's colour, because it gives the dash back.
pub fn spring(canvas: &mut Canvas, world: &World, cell: Cell) {
    let palette = &world.palette;
    let age = since(world, cell);
    // It starts squashed, shoots out and rings down.
    let height = 0.44 - 0.5 * (-age * 7.0).exp() * (age * 34.0).cos().min(0.55);
    upright(canvas, world, cell, |canvas| {
        let top = 0.5 - height;
        let coil: [Vec2; 6] = std::array::from_fn(|turn| {
            vec2(if turn % 2 == 0 { -0.22 } else { 0.22 }, 0.42 + (top - 0.42) * turn as f32 / 5.0)
        });
        canvas.glow(vec2(0.0, top), 0.9, fade(DASH, 0.16));
        for (width, color) in [(0.13, palette.deep), (0.06, palette.metal_top)] {
            coil.windows(2).for_each(|pair| canvas.line(pair[0], pair[1], width, color));
        }
        let base = [vec2(-0.44, 0.5), vec2(-0.34, 0.38), vec2(0.34, 0.38), vec2(0.44, 0.5)];
        canvas.polygon(&base, mix(palette.metal, palette.metal_top, 0.35));
        let pad = Rect::new(-0.44, top - 0.14, 0.88, 0.17);
        canvas.rounded_rect(inset(pad, -0.04), 0.12, palette.deep);
        canvas.rounded_rect(pad, 0.08, Paint::vertical(pad.y, mix(DASH, LIGHT, 0.5), pad.bottom(), DASH));
    });
}

/// A track with cleats and arrows that move at the speed at which it carries.
pub fn belt(canvas: &mut Canvas, world: &World, stretch: Stretch) {
    let palette = &world.palette;
    let way = if stretch.tile == Tile::BeltLeft { -1.0 } else { 1.0 };
    let speed = world.play.map_or(3.0, |play| to_f32(play.game.rules().conveyor_speed));
    let area = Rect { h: 0.8, ..stretch.rect() };
    let travel = (world.time * speed * way).rem_euclid(1.0);
    canvas.rounded_rect(inset(area, -0.02), 0.3, mix(palette.metal, palette.metal_top, 0.6));
    canvas.rounded_rect(inset(area, 0.12), 0.2, palette.deep);
    let y = area.center().y;
    let wheels = [area.x + 0.4, area.right() - 0.4];
    let margin = if stretch.length > 1 { 0.75 } else { 0.0 };
    for count in -1..stretch.length {
        let x = area.x + count as f32 + travel;
        for cleat in [x, x + 0.5].into_iter().filter(|x| (area.x + 0.2..area.right() - 0.3).contains(x)) {
            canvas.block(Rect::new(cleat, area.y - 0.02, 0.14, 0.1), palette.metal);
            canvas.block(
                Rect::new(area.x + area.right() - cleat - 0.14, area.bottom() - 0.08, 0.14, 0.1),
                palette.metal,
            );
        }
        let room = (x - area.x).min(area.right() - x) - margin;
        if room > 0.0 && stretch.length > 2 {
            let color = fade(mix(palette.metal_top, LIGHT, 0.5), (room * 4.0).min(1.0));
            chevron(canvas, vec2(x + 0.09 * way, y), Vec2::X * 0.17 * way, 0.1, color);
        }
    }
    if stretch.length <= 2 {
        return chevron(canvas, area.center() + Vec2::X * 0.09 * way, Vec2::X * 0.17 * way, 0.1, LIGHT);
    }
    for x in wheels {
        let spoke = Vec2::from_angle(world.time * speed * way * 2.5) * 0.2;
        canvas.circle(vec2(x, y), 0.23, mix(palette.metal, palette.metal_top, 0.45));
        canvas.line(vec2(x, y) - spoke, vec2(x, y) + spoke, 0.08, palette.deep);
    }
}

/// The piece of rail in a tile, which may be one that a platform was typed on.
pub fn rail(canvas: &mut Canvas, world: &World, cell: Cell) {
    /// How far along a platform to look for its rail.
    const SEARCH: i32 = 32;
    let rides = |tile| matches!(tile, Tile::Platform | Tile::Drone);
    for (kind, x, y) in [(Tile::RailAcross, 1, 0), (Tile::RailUpright, 0, 1)] {
        let along = |count: i32| world.grid.at(cell.shifted(x * count, y * count));
        let leads_to_rail =
            |sign: i32| (0..SEARCH).map(|count| along(sign * count)).find(|&tile| !rides(tile)) == Some(kind);
        if !leads_to_rail(1) && !leads_to_rail(-1) {
            continue;
        }
        let at = middle(cell);
        let way = vec2(x as f32, y as f32);
        let palette = &world.palette;
        let goes_on = |sign: i32| along(sign) == kind || rides(along(sign));
        let [from, to] = [-1, 1].map(|sign| at + way * sign as f32 * if goes_on(sign) { 0.51 } else { 0.31 });
        let steel = mix(palette.metal, palette.metal_top, 0.45);
        canvas.line(from, to, 0.17, mix(palette.metal, palette.deep, 0.3));
        canvas.line(at - way * 0.22, at + way * 0.22, 0.05, steel);
        for (_, end) in [(-1, from), (1, to)].into_iter().filter(|&(sign, _)| !goes_on(sign)) {
            canvas.circle(end, 0.19, mix(palette.metal, palette.deep, 0.3));
            canvas.circle(end, 0.08, steel);
        }
    }
}

/// A platform where it was typed. In play, [`moving_platforms`] draws it instead.
pub fn platform_at_rest(canvas: &mut Canvas, world: &World, stretch: Stretch) {
    if world.play.is_none() {
        platform(canvas, world, stretch.rect());
    }
}

pub fn moving_platforms(canvas: &mut Canvas, world: &World) {
    let Some(play) = world.play else { return };
    let seen = inset(world.seen, -1.0);
    for moving in play.game.stage.platforms_in(near_view(world)) {
        let corner = corner_now(play, moving);
        let area = Rect::new(corner.x, corner.y, moving.track.width as f32, moving.track.height as f32);
        if area.overlaps(&seen) {
            platform(canvas, world, area);
        }
    }
}

/// A riveted car with a hub that turns as it travels.
fn platform(canvas: &mut Canvas, world: &World, area: Rect) {
    let palette = &world.palette;
    let steel = |share| mix(palette.metal, palette.metal_top, share);
    canvas.rounded_rect(area, 0.18, Paint::vertical(area.y, steel(0.5), area.bottom(), steel(0.15)));
    canvas.rounded_rect(
        inset(area, 0.07),
        0.12,
        Paint::vertical(area.y, steel(0.15), area.bottom(), palette.metal),
    );
    canvas.rounded_rect(Rect::new(area.x + 0.03, area.y, area.w - 0.06, 0.13), 0.07, palette.metal_top);
    // A tall one is a braced frame.
    let bays = if area.h > 1.5 { (area.h / area.w).round().clamp(1.0, 24.0) } else { 0.0 };
    for bay in 0..bays as usize {
        let frame = inset(Rect { y: area.y + bay as f32 * area.h / bays, h: area.h / bays, ..area }, 0.25);
        canvas.rect(frame, mix(palette.metal, palette.deep, 0.55));
        for (from, to) in [(frame.y, frame.bottom()), (frame.bottom(), frame.y)] {
            canvas.line(vec2(frame.x, from), vec2(frame.right(), to), 0.16, steel(0.14));
        }
    }
    let hub = area.center() + Vec2::Y * 0.04;
    if area.w > 1.5 {
        for side in [-1.0, 1.0] {
            let end = hub + Vec2::X * side * (area.w / 2.0 - 0.3);
            canvas.line(hub, end, 0.22, palette.deep);
            canvas.circle(end, 0.11, palette.lamp);
        }
    }
    canvas.circle(hub, 0.33, palette.deep);
    let spoke = Vec2::from_angle((area.x + area.y) * 3.0) * 0.27;
    for spoke in [spoke, spoke.perp()] {
        canvas.line(hub - spoke, hub + spoke, 0.11, steel(0.6));
    }
    canvas.circle(hub, 0.18, steel(0.6));
    canvas.circle(hub, 0.07, palette.deep);
}
