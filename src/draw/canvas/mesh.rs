//! A frame's triangles, in the runs that become draw calls.

use std::ops::Range;

use macroquad::math::{Rect, Vec2};

#[cfg(test)]
use super::Stats;

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Vertex {
    /// In device pixels.
    pub at: [f32; 2],
    /// For a shape, how far inside each of four edges this is: the least, up to 1, is the coverage. For a glyph, see
    /// [`Self::glyph`].
    pub field: [f32; 4],
    pub color: [u8; 4],
}

impl Vertex {
    /// Puts a glyph's gain well below any distance, which tells the two apart. The textured shader has the same number.
    const GLYPH: f32 = -8.0;

    #[inline]
    pub fn plain(at: Vec2, color: [u8; 4]) -> Self {
        Self::edged(at, [1.0; 4], color)
    }

    #[inline]
    pub fn edged(at: Vec2, field: [f32; 4], color: [u8; 4]) -> Self {
        Self { at: at.to_array(), field, color }
    }

    /// The coverage is the atlas's value at `texel`, times `gain`, plus `bias`.
    pub fn glyph(at: Vec2, texel: Vec2, gain: f32, bias: f32, color: [u8; 4]) -> Self {
        Self::edged(at, [texel.x, texel.y, Self::GLYPH - gain, bias], color)
    }

    /// The gain that [`Self::glyph`] was given, or `None` for a shape's vertex.
    pub fn gain(&self) -> Option<f32> {
        (self.field[2] < Self::GLYPH / 2.0).then_some(Self::GLYPH - self.field[2])
    }
}

/// How a run is shaded, cheapest first. `Textured` draws plain shapes too, so text and shapes mix freely.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pass {
    Opaque,
    #[default]
    Blended,
    Textured,
}

/// Where a run starts, and how it is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Start {
    vertex: usize,
    index: usize,
    pass: Pass,
    clip: Rect,
}

/// One draw call. Its indices count from its own first vertex.
pub struct Batch<'a> {
    pub vertices: &'a [Vertex],
    pub indices: &'a [u16],
    pub pass: Pass,
    pub clip: Rect,
}

impl Batch<'_> {
    pub fn triangles(&self) -> impl Iterator<Item = [Vertex; 3]> {
        self.indices
            .as_chunks()
            .0
            .iter()
            .map(|corners| corners.map(|index| self.vertices[usize::from(index)]))
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u16>,
    closed: Vec<Start>,
    open: Start,
}

impl Mesh {
    /// WebGL 1 has 16-bit indices, and WebGL 2 reserves the last of them.
    pub const MOST_VERTICES: usize = u16::MAX as usize;

    pub fn clear(&mut self, clip: Rect) {
        self.vertices.clear();
        self.indices.clear();
        self.closed.clear();
        self.open = Start { clip, ..Start::default() };
    }

    pub fn clip(&self) -> Rect {
        self.open.clip
    }

    pub fn set_clip(&mut self, clip: Rect) {
        if clip != self.open.clip {
            self.split();
            self.open.clip = clip;
        }
    }

    pub fn set_pass(&mut self, pass: Pass) {
        if pass != self.open.pass {
            self.split();
            self.open.pass = pass;
        }
    }

    /// Makes room for a shape of `count` vertices, and gives the index of its first.
    #[inline]
    pub fn start(&mut self, count: usize) -> u16 {
        if self.vertices.len() - self.open.vertex + count > Self::MOST_VERTICES {
            self.split();
        }
        (self.vertices.len() - self.open.vertex) as u16
    }

    #[inline]
    pub fn quad(&mut self, corners: [Vertex; 4]) {
        let first = self.start(4);
        self.vertices.extend(corners);
        self.join(first, first + 1, first + 2, first + 3);
    }

    /// Two triangles over four vertices in order round a quad.
    #[inline]
    pub fn join(&mut self, a: u16, b: u16, c: u16, d: u16) {
        self.indices.extend([a, b, c, a, c, d]);
    }

    /// Triangles from the first vertex to each pair of the others.
    pub fn fan(&mut self, vertices: impl ExactSizeIterator<Item = Vertex>) {
        let count = vertices.len();
        let first = self.start(count);
        self.vertices.extend(vertices);
        self.indices.extend((first + 2..first + count as u16).flat_map(|this| [first, this - 1, this]));
    }

    /// How many vertices and indices there are so far.
    pub fn mark(&self) -> (usize, usize) {
        (self.vertices.len(), self.indices.len())
    }

    /// Removes the triangles added since a [`Self::mark`], apart from any in a run that has been closed.
    pub fn take_since(&mut self, (vertex, index): (usize, usize)) -> Vec<[Vertex; 3]> {
        let index = index.max(self.open.index);
        let Start { vertex: base, pass, clip, .. } = self.open;
        let added = Batch { vertices: &self.vertices[base..], indices: &self.indices[index..], pass, clip };
        let triangles = added.triangles().collect();
        self.vertices.truncate(vertex.max(base));
        self.indices.truncate(index);
        triangles
    }

    /// Of the triangles from the index `first` on, keeps those whose corners pass `keep`.
    pub fn retain(&mut self, first: usize, keep: impl Fn([Vec2; 3]) -> bool) {
        let mut read = first;
        let mut written = first;
        let mut base = 0;
        let mut end = Start { index: self.indices.len(), ..self.open };
        for start in self.closed.iter_mut().chain([&mut self.open, &mut end]) {
            while read < start.index {
                let triangle = [self.indices[read], self.indices[read + 1], self.indices[read + 2]];
                let corner =
                    |number: usize| Vec2::from(self.vertices[base + usize::from(triangle[number])].at);
                self.indices[written..written + 3].copy_from_slice(&triangle);
                written += if keep([corner(0), corner(1), corner(2)]) { 3 } else { 0 };
                read += 3;
            }
            start.index = start.index.min(written);
            base = start.vertex;
        }
        self.indices.truncate(written);
    }

    pub fn batches(&self) -> impl Iterator<Item = Batch<'_>> {
        let starts = self.closed.iter().chain([&self.open]);
        let ends = starts.clone().skip(1).map(|next| (next.vertex, next.index));
        let ends = ends.chain([(self.vertices.len(), self.indices.len())]);
        let batch = |start: &Start, vertices: Range<usize>, indices: Range<usize>| Batch {
            vertices: &self.vertices[vertices],
            indices: &self.indices[indices],
            pass: start.pass,
            clip: start.clip,
        };
        starts
            .zip(ends)
            .map(move |(start, end)| batch(start, start.vertex..end.0, start.index..end.1))
            .filter(|batch| !batch.indices.is_empty() && batch.clip.w > 0.0 && batch.clip.h > 0.0)
    }

    #[cfg(test)]
    pub fn stats(&self) -> Stats {
        Stats {
            draw_calls: self.batches().count(),
            vertices: self.vertices.len(),
            triangles: self.indices.len() / 3,
        }
    }

    fn split(&mut self) {
        if self.indices.len() > self.open.index {
            self.closed.push(self.open);
        }
        self.open.vertex = self.vertices.len();
        self.open.index = self.indices.len();
    }
}
