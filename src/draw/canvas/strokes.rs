//! Lines. All have flat ends; a `capsule` is a line with round ones.

use std::f32::consts::TAU;

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2};

use super::mesh::{Mesh, Vertex};
use super::paint::pack;
use super::shapes::{CLEAR, miter, normal, turn};
use super::{Canvas, Paint};

impl Canvas {
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, paint: impl Into<Paint>) {
        self.stroke(&[from, to], width, paint);
    }

    pub fn stroke(&mut self, points: &[Vec2], width: f32, paint: impl Into<Paint>) {
        self.even(points, false, width, paint.into());
    }

    /// A stroke that returns to its first point.
    pub fn outline(&mut self, points: &[Vec2], width: f32, paint: impl Into<Paint>) {
        self.even(points, true, width, paint.into());
    }

    /// A stroke whose width and colour at each point come from `style`, given the point's index.
    pub fn ribbon(&mut self, points: &[Vec2], style: impl Fn(usize) -> (f32, Color)) {
        let opacity = self.opacity;
        self.trace(points, false, &|number| {
            let (width, color) = style(number);
            (width, pack(color, opacity))
        });
    }

    /// The outline of a rounded rectangle, lying just inside it.
    pub fn frame(&mut self, rect: Rect, radius: f32, width: f32, paint: impl Into<Paint>) {
        let middle = Rect::new(rect.x + width / 2.0, rect.y + width / 2.0, rect.w - width, rect.h - width);
        let path = self.rounded_path(middle, radius - width / 2.0);
        self.outline(&path, width, paint);
        self.path = path;
    }

    pub fn ring(&mut self, center: Vec2, radius: f32, width: f32, paint: impl Into<Paint>) {
        let steps = self.steps(radius, TAU).max(6);
        let mut path = self.take_path();
        path.extend(turn(0.0, TAU, steps).take(steps).map(|way| center + way * radius));
        self.outline(&path, width, paint);
        self.path = path;
    }

    /// Part of a ring, from the angle `start` through `sweep`, clockwise from the right.
    pub fn arc(
        &mut self,
        center: Vec2,
        radius: f32,
        start: f32,
        sweep: f32,
        width: f32,
        paint: impl Into<Paint>,
    ) {
        let mut path = self.take_path();
        path.extend(turn(start, sweep, self.steps(radius, sweep)).map(|way| center + way * radius));
        self.stroke(&path, width, paint);
        self.path = path;
    }

    fn even(&mut self, points: &[Vec2], closed: bool, width: f32, paint: Paint) {
        let shade = paint.shader(self.opacity);
        self.trace(points, closed, &|number| (width, shade(points[number])));
    }

    fn trace(&mut self, points: &[Vec2], closed: bool, style: &dyn Fn(usize) -> (f32, [u8; 4])) {
        let count = points.len();
        if !(2..=Mesh::MOST_VERTICES / 4).contains(&count) {
            return;
        }
        let first = self.mesh.start(count * 4);
        let last = first + 4 * (count as u16 - 1);
        let mut before =
            if closed { normal(points[count - 1], points[0]) } else { normal(points[0], points[1]) };
        for (number, &point) in points.iter().enumerate() {
            let next = points.get(number + 1).or(points.first().filter(|_| closed));
            let after = next.map_or(before, |&next| normal(point, next));
            let (width, mut color) = style(number);
            // The width is laid out before the transform, so that it stretches with the shape.
            let bend = miter(before, after);
            let across = self.transform.transform_vector2(bend);
            let scale = (across.length_squared() / bend.length_squared().max(1e-6)).sqrt().max(1e-6);
            let (across, pixels) = (across / scale, width * scale);
            if pixels < 1.0 {
                color = color.map(|part| (part as f32 * pixels) as u8);
            }
            let half = 0.5 * (pixels - 1.0).max(0.0);
            let (at, core, fringe) = (self.place(point), across * half, across * (half + 1.0));
            // An open end is smoothed by drawing its core back and its fringe on by half a pixel.
            let end = match number {
                _ if closed => Vec2::ZERO,
                0 => self.transform.transform_vector2(after.perp()).normalize_or_zero() * -0.5,
                _ if next.is_none() => {
                    self.transform.transform_vector2(before.perp()).normalize_or_zero() * 0.5
                }
                _ => Vec2::ZERO,
            };
            self.mesh.vertices.extend([
                Vertex::plain(at + fringe + end, CLEAR),
                Vertex::plain(at + core - end, color),
                Vertex::plain(at - core - end, color),
                Vertex::plain(at - fringe + end, CLEAR),
            ]);
            let this = first + 4 * number as u16;
            if number > 0 || closed {
                let previous = if number > 0 { this - 4 } else { last };
                for lane in 0..3 {
                    self.mesh.join(previous + lane, this + lane, this + lane + 1, previous + lane + 1);
                }
            }
            if end != Vec2::ZERO {
                self.mesh.join(this, this + 1, this + 2, this + 3);
            }
            before = after;
        }
    }
}
