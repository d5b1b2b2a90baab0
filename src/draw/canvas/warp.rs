//! Bending shapes after they are drawn, by cutting their triangles into small pieces and moving each corner.

use macroquad::math::{Affine2, Rect, Vec2, Vec4};

use super::Canvas;
use super::mesh::Vertex;

/// A part of the canvas to bend, with coordinates of its own.
#[derive(Clone, Copy)]
pub struct Warp {
    /// From its coordinates to the caller's.
    pub frame: Affine2,
    /// In its coordinates. A triangle that lies wholly outside is left alone.
    pub area: Rect,
    /// The size of the pieces. A cut runs along each axis.
    pub piece: Vec2,
}

#[derive(Clone, Copy, Default)]
struct Point {
    at: Vec2,
    field: Vec4,
    color: Vec4,
}

impl Point {
    fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            at: self.at.lerp(other.at, share),
            field: self.field.lerp(other.field, share),
            color: self.color.lerp(other.color, share),
        }
    }
}

/// A convex polygon. A triangle cut by four lines has at most seven corners.
#[derive(Clone, Copy, Default)]
struct Polygon {
    points: [Point; 8],
    count: usize,
}

impl Polygon {
    fn corners(&self) -> &[Point] {
        &self.points[..self.count]
    }

    fn push(&mut self, point: Point) {
        if let Some(slot) = self.points.get_mut(self.count) {
            *slot = point;
            self.count += 1;
        }
    }

    fn extent(&self, axis: usize) -> (f32, f32) {
        let places = self.corners().iter().map(|point| point.at[axis]);
        places.fold((f32::MAX, f32::MIN), |(low, high), place| (low.min(place), high.max(place)))
    }

    /// The parts below and above `level` on an axis.
    fn split(&self, axis: usize, level: f32) -> [Self; 2] {
        let mut parts = [Self::default(); 2];
        for (index, &point) in self.corners().iter().enumerate() {
            let next = self.points[(index + 1) % self.count];
            let here = point.at[axis] - level;
            let there = next.at[axis] - level;
            parts[usize::from(here > 0.0)].push(point);
            if (here > 0.0) != (there > 0.0) {
                let crossing = point.lerp(next, here / (here - there));
                parts.iter_mut().for_each(|part| part.push(crossing));
            }
        }
        parts
    }

    /// Hands `each` the strips between the warp's cuts across one axis.
    fn slice(mut self, warp: &Warp, axis: usize, each: &mut dyn FnMut(Self)) {
        let (low, high) = self.extent(axis);
        let step = warp.piece[axis];
        let first = (low.max(warp.area.point()[axis]) / step).floor() as i32 + 1;
        let end = (high.min((warp.area.point() + warp.area.size())[axis]) / step).ceil() as i32;
        for cut in first..end {
            let [below, above] = self.split(axis, cut as f32 * step);
            each(below);
            self = above;
        }
        each(self);
    }
}

impl Canvas {
    /// Runs `draw`, and moves what it drew. `bend` takes a point in the warp's coordinates, and -1 or 1 for the side
    /// of the x axis that its piece is on. It gives the point's new place, and how far it turns white.
    pub fn warped(
        &mut self,
        warp: Warp,
        bend: &dyn Fn(Vec2, f32) -> (Vec2, f32),
        draw: &mut dyn FnMut(&mut Self),
    ) {
        let mark = self.mesh.mark();
        draw(self);
        let to_pixels = self.transform * warp.frame;
        let from_pixels = to_pixels.inverse();
        for triangle in self.mesh.take_since(mark) {
            let mut whole = Polygon::default();
            for vertex in triangle {
                let color = Vec4::from(vertex.color.map(f32::from));
                whole.push(Point {
                    at: from_pixels.transform_point2(vertex.at.into()),
                    field: vertex.field.into(),
                    color,
                });
            }
            let [(left, right), (top, bottom)] = [0, 1].map(|axis| whole.extent(axis));
            if !warp.area.overlaps(&Rect::new(left, top, right - left, bottom - top)) {
                self.mesh.fan(triangle.into_iter());
                continue;
            }
            whole.slice(&warp, 1, &mut |strip| {
                let (top, bottom) = strip.extent(1);
                let side = (top + bottom).signum();
                strip.slice(&warp, 0, &mut |piece| {
                    self.mesh.fan(piece.corners().iter().map(|point| {
                        let (at, whiteness) = bend(point.at, side);
                        let color = point.color.lerp(Vec4::splat(point.color.w), whiteness) + 0.5;
                        let color = color.to_array().map(|part| part as u8);
                        Vertex::edged(to_pixels.transform_point2(at), point.field.to_array(), color)
                    }));
                });
            });
        }
    }
}
