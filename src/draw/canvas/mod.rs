//! The one batcher that every shape and glyph goes through.
//!
//! A frame is `begin`, any number of shapes, then `present`. Only presenting needs a window, so
//! geometry can be tested and timed without one. Edges fade out over one device pixel, which is laid out
//! after the transform, so a shape is equally crisp at any zoom or stretch.

mod atlas;
mod fill;
mod frame_cache;
mod gpu;
mod mesh;
mod occlusion;
mod paint;
mod raster;
mod shapes;
mod strokes;
#[cfg(test)]
mod tests;
mod warp;

use macroquad::math::{Affine2, Rect, Vec2};
use macroquad::miniquad::{RenderPass, RenderingBackend};

pub use atlas::Atlas;
use fill::Corner;
use frame_cache::FrameCache;
use gpu::Gpu;
use mesh::{Mesh, Pass};
use occlusion::Occlusion;
pub use paint::{Paint, fade, mix, rgb};
pub use shapes::turn;
pub use warp::Warp;

/// What the shapes since `begin` cost, for tests and benchmarks.
#[cfg(test)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub draw_calls: usize,
    pub vertices: usize,
    pub triangles: usize,
}

pub struct Canvas {
    mesh: Mesh,
    atlas: Atlas,
    /// What [`Self::repeats`] last saw.
    last_mesh: Option<Mesh>,
    frame_cache: Option<FrameCache>,
    /// Whether `frame_cache` holds the picture of `last_mesh`.
    is_cached: bool,
    /// Made when the first frame is presented.
    gpu: Option<Gpu>,
    /// The target's size in device pixels.
    pixels: Vec2,
    dpi: f32,
    /// From the caller's units to device pixels.
    transform: Affine2,
    /// Device pixels to one of the caller's units, averaged over both axes.
    scale: f32,
    opacity: f32,
    occlusion: Option<Occlusion>,
    /// Room for the outline being built, kept so that each shape need not allocate its own.
    path: Vec<Vec2>,
    placed: Vec<Corner>,
}

impl Default for Canvas {
    fn default() -> Self {
        Self::new()
    }
}

impl Canvas {
    pub fn new() -> Self {
        Self {
            mesh: Mesh::default(),
            atlas: Atlas::default(),
            last_mesh: None,
            frame_cache: None,
            is_cached: false,
            gpu: None,
            pixels: Vec2::ONE,
            dpi: 1.0,
            transform: Affine2::IDENTITY,
            scale: 1.0,
            opacity: 1.0,
            occlusion: None,
            path: Vec::new(),
            placed: Vec::new(),
        }
    }

    /// Starts a frame of `size` logical pixels, each `dpi` device pixels wide. The origin is the top left.
    pub fn begin(&mut self, size: Vec2, dpi: f32) {
        self.pixels = (size * dpi).round().max(Vec2::ONE);
        self.dpi = dpi;
        self.atlas.make_room();
        self.opacity = 1.0;
        self.set_transform(Affine2::from_scale(Vec2::splat(dpi)));
        self.mesh.clear(Rect::new(0.0, 0.0, self.pixels.x, self.pixels.y));
    }

    /// Draws everything since `begin` into the window. With `may_repeat`, a picture that has not changed is copied from
    /// the frame cache, which is cheaper than drawing it but costs a comparison.
    pub fn present(&mut self, gl: &mut dyn RenderingBackend, may_repeat: bool) {
        if !may_repeat {
            self.forget();
        }
        if may_repeat && self.repeats() {
            self.present_cached(gl);
        } else {
            self.draw(gl, None);
        }
    }

    fn present_cached(&mut self, gl: &mut dyn RenderingBackend) {
        let mut frame_cache = self.frame_cache.take().unwrap_or_else(|| FrameCache::new(gl));
        if !self.is_cached {
            let target = frame_cache.target(gl, self.pixels.as_uvec2());
            self.draw(gl, Some(target));
            self.is_cached = true;
        }
        frame_cache.show(gl);
        self.frame_cache = Some(frame_cache);
    }

    /// Whether this frame's picture is the same as when this was last asked.
    fn repeats(&mut self) -> bool {
        let repeats = self.last_mesh.as_ref() == Some(&self.mesh) && !self.atlas.has_changes();
        if !repeats {
            self.last_mesh = Some(self.mesh.clone());
            self.is_cached = false;
        }
        repeats
    }

    /// Makes the next answer of [`Self::repeats`] no.
    fn forget(&mut self) {
        self.last_mesh = None;
    }

    /// Draws everything since `begin` in memory, and returns its RGBA pixels in reading order.
    pub fn capture(&self) -> Vec<[u8; 4]> {
        raster::fill(&self.mesh, &self.atlas, self.pixels)
    }

    /// How many times the average pixel is painted, which is what a software renderer's speed depends on.
    #[cfg(test)]
    pub fn overdraw(&self) -> f32 {
        raster::painted(&self.mesh) as f32 / self.pixels.element_product()
    }

    #[cfg(test)]
    pub fn stats(&self) -> Stats {
        self.mesh.stats()
    }

    /// The frame's size in logical pixels.
    pub fn size(&self) -> Vec2 {
        self.pixels / self.dpi
    }

    /// The width of one device pixel in the current units.
    pub fn pixel(&self) -> f32 {
        1.0 / self.scale
    }

    /// The nearest point that lies on a corner of the device's pixels.
    pub fn snap(&self, point: Vec2) -> Vec2 {
        self.transform.inverse().transform_point2(self.transform.transform_point2(point).round())
    }

    /// Runs `draw` with `transform` applied to its shapes, inside the current transform.
    pub fn transformed<T>(&mut self, transform: Affine2, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.transform;
        self.set_transform(outer * transform);
        let result = draw(self);
        self.set_transform(outer);
        result
    }

    /// Runs `draw` with each of its shapes' opacity multiplied by `opacity`.
    pub fn faded<T>(&mut self, opacity: f32, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.opacity;
        self.opacity *= opacity.clamp(0.0, 1.0);
        let result = draw(self);
        self.opacity = outer;
        result
    }

    /// Runs `draw` with its shapes cut to `rect` and to any enclosing clip. A change of clip costs a draw call.
    pub fn clipped<T>(&mut self, rect: Rect, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.mesh.clip();
        let [a, b] = [rect.point(), rect.point() + rect.size()].map(|at| self.place(at).round());
        let low = a.min(b).max(outer.point());
        let high = a.max(b).min(outer.point() + outer.size());
        let size = (high - low).max(Vec2::ZERO);
        self.mesh.set_clip(Rect::new(low.x, low.y, size.x, size.y));
        let result = draw(self);
        self.mesh.set_clip(outer);
        result
    }

    /// Runs `draw` with blending off, which software renderers fill much faster. For large hard-edged shapes in
    /// solid colours; it costs a draw call.
    pub fn opaque(&mut self, draw: impl FnOnce(&mut Self)) {
        self.mesh.set_pass(Pass::Opaque);
        draw(self);
        self.mesh.set_pass(Pass::Blended);
    }

    /// The texture that `glyph` reads.
    pub fn atlas(&mut self) -> &mut Atlas {
        &mut self.atlas
    }

    fn draw(&mut self, gl: &mut dyn RenderingBackend, target: Option<RenderPass>) {
        let gpu = self.gpu.get_or_insert_with(|| Gpu::new(gl));
        gpu.draw(gl, target, &self.mesh, &mut self.atlas, self.pixels);
    }

    fn set_transform(&mut self, transform: Affine2) {
        self.transform = transform;
        self.scale = transform.matrix2.determinant().abs().sqrt().max(1e-6);
    }

    #[inline]
    fn place(&self, point: Vec2) -> Vec2 {
        self.transform.transform_point2(point)
    }
}
