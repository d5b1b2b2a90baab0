//! Smooth-edged polygons in as few triangles as their outline allows. A software renderer pays about as much for a
//! triangle as for a hundred pixels, so where it can, an edge is smoothed by the shader and not by a fringe of slivers.

use macroquad::math::Vec2;

use super::mesh::{Mesh, Vertex};
use super::{Canvas, Paint};

/// The unit normal of the edge between two points; outwards on a clockwise outline.
#[inline]
pub(super) fn normal(from: Vec2, to: Vec2) -> Vec2 {
    let run = to - from;
    Vec2::new(run.y, -run.x) / (run.length_squared() + 1e-12).sqrt()
}

/// How a corner moves when both its edges move one unit along their normals; limited at points under 40 degrees.
#[inline]
pub(super) fn miter(before: Vec2, after: Vec2) -> Vec2 {
    limited_miter(before, after, 0.25)
}

/// The same, limited where one less the cosine of the point's angle is under `least`.
#[inline]
fn limited_miter(before: Vec2, after: Vec2, least: f32) -> Vec2 {
    let sum = before + after;
    sum / (sum.dot(before).max(sum.dot(after))).max(least)
}

/// A point of an outline, in device pixels.
#[derive(Clone, Copy)]
pub struct Corner {
    at: Vec2,
    color: [u8; 4],
    /// The outward normals of the edges that end and start here.
    before: Vec2,
    after: Vec2,
}

impl Corner {
    /// Where it lies once the edges have moved out by half a pixel, to where their coverage ends.
    #[inline]
    fn grown(&self) -> Vec2 {
        self.at + limited_miter(self.before, self.after, 0.08) * 0.5
    }
}

impl Canvas {
    pub(super) fn fill(&mut self, points: &[Vec2], paint: Paint) {
        let count = points.len();
        if !(3..=Mesh::MOST_VERTICES / 2).contains(&count) {
            return;
        }
        let shade = paint.shader(self.opacity);
        let transform = self.transform;
        let corners = &mut self.placed;
        corners.clear();
        corners.extend(points.iter().map(|&point| Corner {
            at: transform.transform_point2(point),
            color: shade(point),
            before: Vec2::ZERO,
            after: Vec2::ZERO,
        }));
        let origin = corners[0].at;
        let area: f32 =
            corners.windows(2).map(|pair| (pair[0].at - origin).perp_dot(pair[1].at - origin)).sum();
        if area.abs() < 1e-3 {
            return;
        }
        let winding = area.signum();
        let mut previous = count - 1;
        let mut sum = Vec2::ZERO;
        for number in 0..count {
            let out = normal(corners[previous].at, corners[number].at) * winding;
            corners[previous].after = out;
            corners[number].before = out;
            previous = number;
            sum += points[number];
        }
        let middle = sum / count as f32;
        let hub = transform.transform_point2(middle);
        // Beside a spoke that meets an edge at a glancing angle, that edge would go unsmoothed.
        let is_square_on = |corner: &Corner| {
            let spoke = corner.at - hub;
            let nearer = spoke.dot(corner.before).min(spoke.dot(corner.after));
            nearer > 0.0 && nearer * nearer > 0.16 * spoke.length_squared()
        };
        if count <= 4 && corners.iter().all(|corner| corner.before.perp_dot(corner.after) * winding > 0.0) {
            convex_quad(&mut self.mesh, corners, winding);
        } else if corners.iter().all(is_square_on) {
            center_fan(&mut self.mesh, corners, hub, shade(middle));
        } else {
            fringed_fan(&mut self.mesh, corners);
        }
    }
}

/// A triangle or a convex quad, whose corners know their distances from all its edges.
fn convex_quad(mesh: &mut Mesh, corners: &[Corner], winding: f32) {
    let count = corners.len();
    // The shader reads four distances, so a triangle repeats its first corner and edge.
    let grown: [Vec2; 4] = std::array::from_fn(|number| corners[number % count].grown());
    let inwards: [Vec2; 4] =
        std::array::from_fn(|edge| normal(grown[edge], grown[(edge + 1) % count]) * -winding);
    let first = mesh.start(count);
    for (corner, at) in corners.iter().zip(grown) {
        let field = std::array::from_fn(|edge| (at - grown[edge]).dot(inwards[edge]).max(0.0));
        mesh.vertices.push(Vertex::edged(at, field, corner.color));
    }
    mesh.indices.extend(&[first, first + 1, first + 2, first, first + 2, first + 3][..3 * (count - 2)]);
}

/// A roundish outline, as one triangle from the hub to each edge.
fn center_fan(mesh: &mut Mesh, corners: &[Corner], hub: Vec2, color: [u8; 4]) {
    let first = mesh.start(2 * corners.len());
    let mut previous = first + 2 * (corners.len() as u16 - 1);
    for (corner, this) in corners.iter().zip((first..=u16::MAX).step_by(2)) {
        let depth = (corner.at - hub).dot(corner.before) + 0.5;
        mesh.vertices.extend([
            Vertex::edged(corner.grown(), [0.0, 1.0, 1.0, 1.0], corner.color),
            Vertex::edged(hub, [depth, 1.0, 1.0, 1.0], color),
        ]);
        mesh.indices.extend([previous, this, this + 1]);
        previous = this;
    }
}

/// Any outline that is wholly visible from its first corner: a fan, and round it a fringe that fades to nothing.
fn fringed_fan(mesh: &mut Mesh, corners: &[Corner]) {
    let first = mesh.start(2 * corners.len());
    let mut previous = first + 2 * (corners.len() as u16 - 1);
    for (&Corner { at, color, before, after }, this) in corners.iter().zip((first..=u16::MAX).step_by(2)) {
        let fringe = miter(before, after) * 0.5;
        mesh.vertices.extend([Vertex::plain(at - fringe, color), Vertex::plain(at + fringe, [0; 4])]);
        if this >= first + 4 {
            mesh.indices.extend([first, previous, this]);
        }
        mesh.join(previous, previous + 1, this + 1, this);
        previous = this;
    }
}
