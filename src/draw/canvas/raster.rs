//! Fills a mesh's triangles by OpenGL's rules but in memory, so that pictures and tests need no display.

use macroquad::math::{Vec2, Vec4, Vec4Swizzles};

use super::Atlas;
use super::mesh::{Batch, Mesh, Pass, Vertex};

/// RGBA rows from the top, over black.
pub fn fill(mesh: &Mesh, atlas: &Atlas, size: Vec2) -> Vec<[u8; 4]> {
    let width = size.x as usize;
    let mut pixels = vec![[0, 0, 0, u8::MAX]; width * size.y as usize];
    for batch in mesh.batches() {
        for corners in batch.triangles() {
            let Some(colors) = Plane::through(corners, |corner| widen(corner.color)) else { continue };
            let gain = corners[0].gain();
            let is_whole = corners.iter().all(|corner| Vec4::from(corner.field).min_element() >= 1.0);
            let field = Plane::through(corners, |corner| corner.field.into())
                .filter(|_| !is_whole && batch.pass != Pass::Opaque);
            for (y, columns) in rows(corners, &batch) {
                let start = Vec2::new(columns.start as f32, y as f32) + 0.5;
                let mut color = colors.at(start);
                for (pixel, x) in pixels[y * width..][columns].iter_mut().zip(0..) {
                    let over = field.as_ref().map_or(color, |field| {
                        let here = field.at(start + Vec2::X * x as f32);
                        let coverage =
                            gain.map_or(here.min_element(), |gain| atlas.sample(here.xy()) * gain + here.w);
                        color * coverage.clamp(0.0, 1.0)
                    });
                    let through = if batch.pass == Pass::Opaque { 0.0 } else { 1.0 - over.w / 255.0 };
                    let mixed = over + widen(*pixel) * through + 0.5;
                    *pixel = [mixed.x as u8, mixed.y as u8, mixed.z as u8, u8::MAX];
                    color += colors.across;
                }
            }
        }
    }
    pixels
}

/// How many pixels the mesh paints, counting each as often as it is painted.
#[cfg(test)]
pub fn painted(mesh: &Mesh) -> usize {
    let batch = |batch: Batch| {
        batch.triangles().flat_map(|corners| rows(corners, &batch)).map(|row| row.1.len()).sum::<usize>()
    };
    mesh.batches().map(batch).sum()
}

#[inline(always)]
fn widen(color: [u8; 4]) -> Vec4 {
    Vec4::new(color[0].into(), color[1].into(), color[2].into(), color[3].into())
}

/// Each row and its pixels whose centres a triangle covers. A centre on an edge belongs to the triangle below it or
/// to its right, so two that share an edge neither overlap nor leave a gap.
fn rows(
    corners: [Vertex; 3],
    batch: &Batch,
) -> impl Iterator<Item = (usize, std::ops::Range<usize>)> + use<> {
    let mut points = corners.map(|corner| Vec2::from(corner.at));
    points.sort_by(|a, b| a.y.total_cmp(&b.y));
    let [top, middle, bottom] = points;
    let clip = batch.clip;
    let first = |edge: f32, low: f32, high: f32| (edge - 0.5).ceil().max(low).min(high) as usize;
    (first(top.y, clip.y, clip.bottom())..first(bottom.y, clip.y, clip.bottom())).map(move |row| {
        let y = row as f32 + 0.5;
        let cross = |from: Vec2, to: Vec2| from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y));
        let long = cross(top, bottom);
        let short = if y < middle.y { cross(top, middle) } else { cross(middle, bottom) };
        (row, first(long.min(short), clip.x, clip.right())..first(long.max(short), clip.x, clip.right()))
    })
}

/// A value that changes evenly over a triangle.
struct Plane {
    origin: Vec2,
    value: Vec4,
    across: Vec4,
    down: Vec4,
}

impl Plane {
    fn through(corners: [Vertex; 3], value: impl Fn(Vertex) -> Vec4) -> Option<Self> {
        let [origin, b, c] = corners.map(|corner| Vec2::from(corner.at));
        let [value, at_b, at_c] = corners.map(value);
        let [b, c] = [b, c].map(|corner| corner - origin);
        let [to_b, to_c] = [at_b, at_c].map(|at| at - value);
        let area = b.perp_dot(c);
        let across = (to_b * c.y - to_c * b.y) / area;
        let down = (to_c * b.x - to_b * c.x) / area;
        area.is_normal().then_some(Self { origin, value, across, down })
    }

    fn at(&self, point: Vec2) -> Vec4 {
        self.value + self.across * (point.x - self.origin.x) + self.down * (point.y - self.origin.y)
    }
}
