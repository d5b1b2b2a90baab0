//! Leaving out what something solid will be drawn over. A software renderer pays for every pixel that it paints.

use macroquad::math::{Rect, UVec2, Vec2};

use super::Canvas;

/// Which squares of a lattice will be painted over.
pub struct Occlusion {
    /// The lattice's corner, and squares to a device pixel.
    origin: Vec2,
    density: Vec2,
    size: UVec2,
    /// For each corner, how many squares above it and to its left stay open: a summed-area table, so that any
    /// rectangle is tested with four look-ups.
    open: Vec<u32>,
}

impl Occlusion {
    /// Whether all that shows between two corners, in device pixels, will be painted over.
    #[inline]
    pub(super) fn hides(&self, low: Vec2, high: Vec2) -> bool {
        // A cast saturates, so that what lies outside the lattice counts as hidden.
        let first = ((low - self.origin) * self.density - 1e-3).as_uvec2().min(self.size);
        let last = ((high - self.origin) * self.density + 1.001).as_uvec2().min(self.size);
        let at = |x: u32, y: u32| self.open[(y * (self.size.x + 1) + x) as usize];
        at(last.x, last.y) + at(first.x, first.y) == at(first.x, last.y) + at(last.x, first.y)
    }
}

impl Canvas {
    /// Runs `draw`, and drops each of its triangles that lies wholly outside `area` or in unit squares of it for
    /// which `is_solid`, given their column and row. The transform must not turn or mirror `area`.
    pub fn behind(&mut self, area: Rect, is_solid: impl Fn(u32, u32) -> bool, draw: impl FnOnce(&mut Self)) {
        let origin = self.place(area.point());
        let size = area.size().as_uvec2();
        let stride = size.x as usize + 1;
        let mut open = vec![0; stride * (size.y as usize + 1)];
        for y in 0..size.y {
            let mut in_row = 0;
            for x in 0..size.x {
                in_row += u32::from(!is_solid(x, y));
                let above = y as usize * stride + x as usize + 1;
                open[above + stride] = open[above] + in_row;
            }
        }
        let density = self.transform.transform_vector2(Vec2::ONE).recip();
        self.occlusion = Some(Occlusion { origin, density, size, open });
        let first = self.mesh.indices.len();
        draw(self);
        if let Some(occlusion) = self.occlusion.take() {
            self.mesh.retain(first, |[a, b, c]| !occlusion.hides(a.min(b).min(c), a.max(b).max(c)));
        }
    }

    /// Within [`Self::behind`], whether nothing of `rect` will show.
    pub fn is_hidden(&self, rect: Rect) -> bool {
        let a = self.place(rect.point());
        let b = self.place(rect.point() + rect.size());
        self.occlusion.as_ref().is_some_and(|occlusion| occlusion.hides(a.min(b), a.max(b)))
    }
}
