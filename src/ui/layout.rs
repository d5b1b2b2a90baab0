//! Layout by cutting pieces off a rectangle.

use macroquad::math::{Rect, Vec2};

use super::look::GAP;

/// A cut takes no more than there is, so a small window never makes a negative size.
pub trait Cut: Sized {
    fn cut_top(&mut self, height: f32) -> Rect;
    fn cut_bottom(&mut self, height: f32) -> Rect;
    fn cut_left(&mut self, width: f32) -> Rect;
    fn cut_right(&mut self, width: f32) -> Rect;
    /// Smaller by `x` at each side and by `y` at the top and bottom.
    fn inset(self, x: f32, y: f32) -> Rect;
    /// The middle, at most this large.
    fn centered(self, width: f32, height: f32) -> Rect;
    /// Equal columns with a gap between them.
    fn columns(self, count: usize, gap: f32) -> impl Iterator<Item = Rect>;

    /// Cuts from the top, and leaves a gap below.
    fn row(&mut self, height: f32) -> Rect {
        self.cut_top_spaced(height, GAP)
    }

    /// Cuts from the bottom, and leaves a gap above.
    fn row_from_bottom(&mut self, height: f32) -> Rect {
        let piece = self.cut_bottom(height);
        self.cut_bottom(GAP);
        piece
    }

    /// Cuts from the left, and leaves a gap after.
    fn column(&mut self, width: f32) -> Rect {
        self.cut_left_spaced(width, GAP)
    }

    fn cut_top_spaced(&mut self, height: f32, gap: f32) -> Rect {
        let piece = self.cut_top(height);
        self.cut_top(gap);
        piece
    }

    fn cut_left_spaced(&mut self, width: f32, gap: f32) -> Rect {
        let piece = self.cut_left(width);
        self.cut_left(gap);
        piece
    }

    fn cut_right_spaced(&mut self, width: f32, gap: f32) -> Rect {
        let piece = self.cut_right(width);
        self.cut_right(gap);
        piece
    }
}

impl Cut for Rect {
    fn cut_top(&mut self, height: f32) -> Rect {
        let piece = Rect { h: height.min(self.h), ..*self };
        self.y += piece.h;
        self.h -= piece.h;
        piece
    }

    fn cut_bottom(&mut self, height: f32) -> Rect {
        let height = height.min(self.h);
        self.h -= height;
        Rect { y: self.bottom(), h: height, ..*self }
    }

    fn cut_left(&mut self, width: f32) -> Rect {
        let piece = Rect { w: width.min(self.w), ..*self };
        self.x += piece.w;
        self.w -= piece.w;
        piece
    }

    fn cut_right(&mut self, width: f32) -> Rect {
        let width = width.min(self.w);
        self.w -= width;
        Rect { x: self.right(), w: width, ..*self }
    }

    fn inset(self, x: f32, y: f32) -> Rect {
        let size = (self.size() - 2.0 * Vec2::new(x, y)).max(Vec2::ZERO);
        Rect::new(self.x + (self.w - size.x) / 2.0, self.y + (self.h - size.y) / 2.0, size.x, size.y)
    }

    fn centered(self, width: f32, height: f32) -> Rect {
        self.inset((self.w - width).max(0.0) / 2.0, (self.h - height).max(0.0) / 2.0)
    }

    fn columns(self, count: usize, gap: f32) -> impl Iterator<Item = Rect> {
        let stride = (self.w + gap) / count as f32;
        (0..count).map(move |index| Rect {
            x: self.x + stride * index as f32,
            w: (stride - gap).max(0.0),
            ..self
        })
    }
}
