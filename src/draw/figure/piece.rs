//! One shape on a bone, in the skeleton's own space.

use blinkstep::anim::shapes::{Form, Frame, Piece, Shapes};
use blinkstep::anim::{Clips, Figure};
use macroquad::math::{Vec2, vec2};

use crate::draw::canvas::{Canvas, Paint};

#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    form: &'a Form,
    frame: Frame,
    middle: Vec2,
    /// How far one of a pair stands from their middle.
    offset: Vec2,
    /// What an ellipse's size is multiplied by, as an eye closes.
    squint: Vec2,
}

/// A piece where the pose has it: twice if it is a pair.
pub(super) fn place<'a>(
    clips: &Clips,
    figure: &Figure,
    piece: &'a Piece,
) -> impl Iterator<Item = Placed<'a>> + use<'a> {
    let frame = figure.frame(clips, piece.mount);
    let open = if piece.is_eye { figure.skeleton.eyes.clamp(0.0, 1.5) } else { 1.0 };
    let squint = vec2(1.0 + 0.36 * (1.0 - open).max(0.0), 0.2 + 0.8 * open);
    let sides: &[f32] = if piece.pair > 0.0 { &[-1.0, 1.0] } else { &[0.0] };
    let form = &piece.form;
    let apart = frame.across * frame.width * piece.pair;
    sides.iter().map(move |side| Placed { form, frame, middle: form.middle(), offset: apart * *side, squint })
}

impl Placed<'_> {
    fn at(&self, place: Vec2) -> Vec2 {
        self.frame.place(place, self.middle) + self.offset
    }

    pub fn center(&self) -> Vec2 {
        self.at(self.middle)
    }

    /// Half its width in tiles.
    pub fn reach(&self) -> f32 {
        let (low, high) = self.form.bounds();
        (high.x - low.x) * self.frame.width / 2.0
    }

    /// Calls `draw` with the places of a line or a polygon.
    fn with_points(&self, places: &[Vec2], draw: impl FnOnce(&[Vec2])) {
        let mut points = [Vec2::ZERO; Shapes::MOST_POINTS];
        for (point, &place) in points.iter_mut().zip(places) {
            *point = self.at(place);
        }
        draw(&points[..places.len()]);
    }

    fn ellipse(&self, size: Vec2, grow: f32) -> [Vec2; 2] {
        let radii = size * self.squint * self.frame.width / 2.0 + grow;
        [self.frame.across * radii.x, self.frame.across.perp() * radii.y]
    }

    /// A line along the edge of an ellipse or a polygon.
    pub fn rim(&self, canvas: &mut Canvas, width: f32, paint: Paint) {
        match self.form {
            Form::Ellipse { size, .. } => {
                canvas.oval_outline(self.center(), self.ellipse(*size, 0.0), width, paint)
            }
            Form::Polygon(corners) => {
                self.with_points(corners, |corners| canvas.outline(corners, width, paint))
            }
            _ => {}
        }
    }

    /// `grow` widens it all round.
    pub fn fill(&self, canvas: &mut Canvas, grow: f32, paint: Paint) {
        let unit = self.frame.width;
        match self.form {
            Form::Ellipse { size, .. } => canvas.oval(self.center(), self.ellipse(*size, grow), paint),
            Form::Capsule(ends) => {
                let [from, to] = ends.map(|(place, width)| (self.at(place), width * unit / 2.0 + grow));
                canvas.capsule(from.0, from.1, to.0, to.1, paint);
            }
            Form::Line { width, points } => {
                self.with_points(points, |points| canvas.stroke(points, width * unit + 2.0 * grow, paint))
            }
            // The piece itself is drawn over its outline, so only the edge is needed.
            Form::Polygon(_) if grow > 0.0 => self.rim(canvas, 2.0 * grow, paint),
            Form::Polygon(corners) => self.with_points(corners, |corners| canvas.polygon(corners, paint)),
            Form::Ribbon(_) => {}
        }
    }
}
