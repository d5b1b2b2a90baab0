//! Filled shapes.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::fill::{miter, normal};
use super::mesh::Vertex;
use super::paint::pack;
use super::{Canvas, Paint, fade};

/// Clockwise from the top left.
pub(super) fn corners(rect: Rect) -> [Vec2; 4] {
    let right = rect.right();
    let bottom = rect.bottom();
    [rect.point(), vec2(right, rect.y), vec2(right, bottom), vec2(rect.x, bottom)]
}

/// `steps + 1` unit vectors, from the angle `start` through `sweep`.
pub fn turn(start: f32, sweep: f32, steps: usize) -> impl Iterator<Item = Vec2> {
    let step = Vec2::from_angle(sweep / steps as f32);
    std::iter::successors(Some(Vec2::from_angle(start)), move |&way| Some(step.rotate(way))).take(steps + 1)
}

impl Canvas {
    /// A convex polygon, or any other that is wholly visible from its first point, wound either way.
    pub fn polygon(&mut self, points: &[Vec2], paint: impl Into<Paint>) {
        self.fill(points, paint.into());
    }

    pub fn rect(&mut self, rect: Rect, paint: impl Into<Paint>) {
        self.fill(&corners(rect), paint.into());
    }

    /// A rectangle with hard edges, so that two of them meet with no seam.
    pub fn block(&mut self, rect: Rect, paint: impl Into<Paint>) {
        let shade = paint.into().shader(self.opacity);
        self.mesh.quad(corners(rect).map(|at| Vertex::plain(self.place(at), shade(at))));
    }

    /// Four corners in order, each with its own colour, and hard edges.
    pub fn quad(&mut self, corners: [(Vec2, Color); 4]) {
        self.mesh.quad(corners.map(|(at, color)| Vertex::plain(self.place(at), pack(color, self.opacity))));
    }

    /// A hard-edged surface through a series of cross-sections, with its own colour at every point.
    pub fn sheet<const N: usize>(&mut self, sections: impl IntoIterator<Item = [(Vec2, Color); N]>) {
        let mut previous: Option<[Vertex; N]> = None;
        for section in sections {
            let section = section.map(|(at, color)| Vertex::plain(self.place(at), pack(color, self.opacity)));
            let mut first = self.mesh.start(2 * N);
            let lanes = N as u16;
            if let Some(before) = previous {
                // A new draw call cannot reach the last one's vertices.
                if first == 0 {
                    self.mesh.vertices.extend(before);
                    first = lanes;
                }
                for this in first..first + lanes - 1 {
                    self.mesh.join(this - lanes, this, this + 1, this + 1 - lanes);
                }
            }
            self.mesh.vertices.extend(section);
            previous = Some(section);
        }
    }

    /// Hard-edged triangles from the first point to each pair of the others.
    pub fn fan(&mut self, points: &[(Vec2, Color)]) {
        let vertex =
            |&(at, color)| Vertex::plain(self.transform.transform_point2(at), pack(color, self.opacity));
        self.mesh.fan(points.iter().map(vertex));
    }

    pub fn rounded_rect(&mut self, rect: Rect, radius: f32, paint: impl Into<Paint>) {
        let path = self.rounded_path(rect, radius);
        self.fill(&path, paint.into());
        self.path = path;
    }

    pub fn circle(&mut self, center: Vec2, radius: f32, paint: impl Into<Paint>) {
        self.ellipse(center, Vec2::splat(radius), paint);
    }

    pub fn ellipse(&mut self, center: Vec2, radii: Vec2, paint: impl Into<Paint>) {
        // A dot under a pixel wide is drawn a pixel wide and fainter, so that it does not flicker as it moves.
        let drawn = radii.abs().max(Vec2::splat(0.6 * self.pixel()));
        let steps = self.steps(drawn.max_element(), TAU).max(5);
        let mut path = self.take_path();
        path.extend(turn(0.0, TAU, steps).take(steps).map(|way| center + way * drawn));
        self.faded((radii.x * radii.y).abs() / (drawn.x * drawn.y), |canvas| {
            canvas.fill(&path, paint.into())
        });
        self.path = path;
    }

    /// An ellipse at a slant, from its two half axes.
    pub fn oval(&mut self, center: Vec2, axes: [Vec2; 2], paint: impl Into<Paint>) {
        let path = self.oval_path(center, axes);
        self.fill(&path, paint.into());
        self.path = path;
    }

    pub(super) fn oval_path(&mut self, center: Vec2, [first, second]: [Vec2; 2]) -> Vec<Vec2> {
        let steps = self.steps(first.length().max(second.length()), TAU).max(6);
        let mut path = self.take_path();
        path.extend(turn(0.0, TAU, steps).take(steps).map(|way| center + first * way.x + second * way.y));
        path
    }

    /// The part of an ellipse cut off by a chord, from the angle `start` through `sweep`, clockwise from the right.
    pub fn dome(&mut self, center: Vec2, radii: Vec2, start: f32, sweep: f32, paint: impl Into<Paint>) {
        let mut path = self.take_path();
        let steps = self.steps(radii.max_element(), sweep).max(2);
        path.extend(turn(start, sweep, steps).map(|way| center + way * radii));
        self.fill(&path, paint.into());
        self.path = path;
    }

    /// Two circles and the taper between them, as one shape: a limb.
    pub fn capsule(
        &mut self,
        from: Vec2,
        from_radius: f32,
        to: Vec2,
        to_radius: f32,
        paint: impl Into<Paint>,
    ) {
        let run = to - from;
        if run.length() <= (from_radius - to_radius).abs() + 0.05 * self.pixel() {
            let (center, radius) =
                if from_radius > to_radius { (from, from_radius) } else { (to, to_radius) };
            return self.circle(center, radius, paint);
        }
        let heading = run.y.atan2(run.x);
        let half = ((from_radius - to_radius) / run.length()).acos();
        let mut path = self.take_path();
        for (center, radius, start, sweep) in [
            (to, to_radius, heading - half, 2.0 * half),
            (from, from_radius, heading + half, TAU - 2.0 * half),
        ] {
            path.extend(turn(start, sweep, self.steps(radius, sweep)).map(|way| center + way * radius));
        }
        self.fill(&path, paint.into());
        self.path = path;
    }

    /// Everything between a line of points that runs left to right and the level `base`, above or below it. Only
    /// the line's edge is smooth.
    pub fn ridge(&mut self, points: &[Vec2], base: f32, paint: impl Into<Paint>) {
        let [first_point, second_point, ..] = *points else { return };
        let shade = paint.into().shader(self.opacity);
        let flipped = (base < first_point.y) != (self.transform.matrix2.determinant() < 0.0);
        let outwards = if flipped { -0.5 } else { 0.5 };
        let mut before = normal(self.place(first_point), self.place(second_point));
        let mut previous: Option<[(Vec2, [u8; 4]); 2]> = None;
        for (number, &point) in points.iter().enumerate() {
            let at = self.place(point);
            let after = points.get(number + 1).map_or(before, |&next| normal(at, self.place(next)));
            let fringe = miter(before, after) * outwards;
            let foot = vec2(point.x, base);
            let top = at + fringe;
            let bottom = self.place(foot) + vec2(fringe.x, 0.0);
            let post = [(top, shade(point)), (bottom, shade(foot))];
            if let Some(last) = previous.replace(post) {
                let inwards = normal(last[0].0, top) * -2.0 * outwards;
                self.mesh.quad([last[0], post[0], post[1], last[1]].map(|(at, color)| {
                    Vertex::edged(at, [(at - top).dot(inwards).max(0.0), 1.0, 1.0, 1.0], color)
                }));
            }
            before = after;
        }
    }

    /// A point of about this radius in two triangles: a star or a mote.
    pub fn speck(&mut self, center: Vec2, radius: f32, color: Color) {
        if radius * self.scale > 3.0 {
            return self.circle(center, radius, color);
        }
        let reach = 1.6 * radius + self.pixel();
        let color = pack(fade(color, (2.6 * radius / reach).min(1.2)), self.opacity);
        // A diamond whose middle is 1 from every edge.
        self.mesh.quad([Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| {
            let sum = way.x + way.y;
            let difference = way.x - way.y;
            let field = [1.0 - sum, 1.0 + sum, 1.0 - difference, 1.0 + difference];
            Vertex::edged(self.place(center + way * reach), field, color)
        }));
    }

    /// A soft round light that is added to what lies under it.
    pub fn glow(&mut self, center: Vec2, radius: f32, color: Color) {
        self.blob(center, Vec2::splat(radius), color, 0);
    }

    /// A soft ellipse that covers what lies under it: haze, smoke or shadow.
    pub fn mist(&mut self, center: Vec2, radii: Vec2, color: Color) {
        self.blob(center, radii, color, u8::MAX);
    }

    fn blob(&mut self, center: Vec2, radii: Vec2, color: Color, alpha_mask: u8) {
        // Each ring's share of the radius and of the opacity. A large blob needs more to hide its facets.
        let (spokes, rings): (usize, &[(f32, f32)]) = match radii.max_element() * self.scale {
            ..12.0 => (6, &[(0.9, 0.0)]),
            ..120.0 => (10, &[(0.5, 0.3), (1.0, 0.0)]),
            _ => (24, &[(0.2, 0.76), (0.4, 0.42), (0.6, 0.18), (0.8, 0.05), (1.0, 0.0)]),
        };
        let opacity = self.opacity;
        let shade = |share: f32| {
            let [red, green, blue, alpha] = pack(color, opacity * share);
            [red, green, blue, alpha & alpha_mask]
        };
        let middle = self.mesh.start(1 + spokes * rings.len());
        self.mesh.vertices.push(Vertex::plain(self.place(center), shade(1.0)));
        for (ring, &(reach, share)) in rings.iter().enumerate() {
            let first = middle + 1 + (ring * spokes) as u16;
            let color = shade(share);
            let count = spokes as u16;
            for (spoke, way) in (0..count).zip(turn(0.0, TAU, spokes)) {
                self.mesh.vertices.push(Vertex::plain(self.place(center + way * radii * reach), color));
                let this = first + spoke;
                let next = first + (spoke + 1) % count;
                if ring == 0 {
                    self.mesh.indices.extend([middle, this, next]);
                } else {
                    self.mesh.join(this - count, this, next, next - count);
                }
            }
        }
    }

    /// How many straight pieces keep an arc within about a quarter of a pixel of true.
    pub(super) fn steps(&self, radius: f32, sweep: f32) -> usize {
        (((radius.abs() * self.scale).sqrt() * 0.66 * sweep.abs()) as usize).min(127) + 1
    }

    pub(super) fn take_path(&mut self) -> Vec<Vec2> {
        self.path.clear();
        std::mem::take(&mut self.path)
    }

    pub(super) fn rounded_path(&mut self, rect: Rect, radius: f32) -> Vec<Vec2> {
        let mut path = self.take_path();
        // Stopping just short of half keeps neighbouring arcs from sharing a point.
        let radius = radius.min(0.499 * rect.w.min(rect.h));
        if radius * self.scale < 0.75 {
            path.extend(corners(rect));
            return path;
        }
        let inner = Rect::new(rect.x + radius, rect.y + radius, rect.w - 2.0 * radius, rect.h - 2.0 * radius);
        let steps = self.steps(radius, FRAC_PI_2);
        for (quarter, center) in corners(inner).into_iter().enumerate() {
            let arc = turn(PI + quarter as f32 * FRAC_PI_2, FRAC_PI_2, steps);
            path.extend(arc.map(|way| center + way * radius));
        }
        path
    }
}
