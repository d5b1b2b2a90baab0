//! Lines. All have flat ends; a `capsule` is a line with round ones.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2};

use super::fill::{miter, normal};
use super::mesh::{Mesh, Vertex};
use super::paint::pack;
use super::shapes::turn;
use super::{Canvas, Paint};

impl Canvas {
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, paint: impl Into<Paint>) {
        self.stroke(&[from, to], width, paint);
    }

    pub fn stroke(&mut self, points: &[Vec2], width: f32, paint: impl Into<Paint>) {
        self.uniform_stroke(points, false, width, paint.into());
    }

    /// A stroke that returns to its first point.
    pub fn outline(&mut self, points: &[Vec2], width: f32, paint: impl Into<Paint>) {
        self.uniform_stroke(points, true, width, paint.into());
    }

    /// A stroke whose width and colour at each point come from `style`, given the point's index.
    pub fn ribbon(&mut self, points: &[Vec2], style: impl Fn(usize) -> (f32, Color)) {
        let opacity = self.opacity;
        self.varying_stroke(points, false, |number| {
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
        self.oval_outline(center, [Vec2::X * radius, Vec2::Y * radius], width, paint);
    }

    /// The edge of an ellipse, from its two half axes.
    pub fn oval_outline(&mut self, center: Vec2, axes: [Vec2; 2], width: f32, paint: impl Into<Paint>) {
        let path = self.oval_path(center, axes);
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

    /// A smooth-edged strip through cross-sections. Each gives the points on either side where the colour has faded to
    /// nothing, the distance between the two sides, and the colour.
    pub fn band(&mut self, sections: impl IntoIterator<Item = ([Vec2; 2], f32, Color)>) {
        let mut previous: Option<[Vertex; 2]> = None;
        for (sides, width, color) in sections {
            let sides = sides.map(|at| self.place(at));
            let color = pack(color, self.opacity);
            let [left, right] = section(sides, width * self.scale, [1.0; 2], color);
            if let Some([last_left, last_right]) = previous.replace([left, right]) {
                self.mesh.quad([last_left, left, right, last_right]);
            }
        }
    }

    fn uniform_stroke(&mut self, points: &[Vec2], closed: bool, width: f32, paint: Paint) {
        let shade = paint.shader(self.opacity);
        self.varying_stroke(points, closed, |number| (width, shade(points[number])));
    }

    fn varying_stroke(&mut self, points: &[Vec2], closed: bool, style: impl Fn(usize) -> (f32, [u8; 4])) {
        let count = points.len();
        if !(2..=Mesh::MOST_VERTICES / 2).contains(&count) {
            return;
        }
        let first = self.mesh.start(count * 2);
        let mut previous = first + 2 * (count as u16 - 1);
        // An open end is smoothed by reaching half a pixel further.
        let cap = |end: usize, inner: usize| {
            let run = self.transform.transform_vector2(points[end] - points[inner]);
            let length = run.length() + if count == 2 { 1.0 } else { 0.5 };
            (!closed).then(|| Cap {
                point: end,
                reach: run.normalize_or_zero() * 0.5,
                depth: length.max(1.0),
            })
        };
        let caps = [cap(0, 1), cap(count - 1, count - 2)];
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
            let across = across / scale;
            let pixels = width * scale;
            if pixels < 1.0 {
                color = color.map(|part| (part as f32 * pixels) as u8);
            }
            let half = 0.5 * (pixels.max(1.0) + 1.0);
            let own_cap = caps.iter().flatten().find(|cap| cap.point == number);
            let at = self.place(point) + own_cap.map_or(Vec2::ZERO, |cap| cap.reach);
            let ends =
                caps.map(|cap| cap.map_or(1.0, |cap| if cap.point == number { 0.0 } else { cap.depth }));
            let sides = [at + across * half, at - across * half];
            self.mesh.vertices.extend(section(sides, 2.0 * half, ends, color));
            let this = first + 2 * number as u16;
            if number > 0 || closed {
                self.mesh.join(previous, this, this + 1, previous + 1);
            }
            before = after;
            previous = this;
        }
    }
}

/// An open end of a stroke.
#[derive(Clone, Copy)]
struct Cap {
    /// The index of its point.
    point: usize,
    /// How far that point moves out, in device pixels.
    reach: Vec2,
    /// The distance from this end that every other point is given.
    depth: f32,
}

/// The two sides of a strip `width` pixels wide, at these distances from its ends.
#[inline]
fn section([left, right]: [Vec2; 2], width: f32, [start, end]: [f32; 2], color: [u8; 4]) -> [Vertex; 2] {
    [
        Vertex::edged(left, [0.0, width, start, end], color),
        Vertex::edged(right, [width, 0.0, start, end], color),
    ]
}
