//! Small pictures, drawn on a grid from -10 to 10.

use macroquad::color::Color;
use macroquad::math::{Affine2, Vec2, vec2};

use crate::draw::canvas::Canvas;

/// Points are pairs of x and y.
enum Mark {
    Line(&'static [i8]),
    Loop(&'static [i8]),
    Fill(&'static [i8]),
    Dot(i8, i8, f32),
    /// Centre, radius, and the start and sweep in degrees, clockwise from the right.
    Arc(i8, i8, f32, i16, i16),
}

macro_rules! icons {
    ($($name:ident: $($mark:expr),+;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Icon { $($name),+ }

        impl Icon {
            #[cfg(test)]
            pub const ALL: &[Self] = &[$(Self::$name),+];

            fn marks(self) -> &'static [Mark] {
                use Mark::*;
                match self { $(Self::$name => &[$($mark),+]),+ }
            }
        }
    };
}

icons! {
    Left: Line(&[2, -6, -4, 0, 2, 6]);
    Right: Line(&[-2, -6, 4, 0, -2, 6]);
    Up: Line(&[-6, 2, 0, -4, 6, 2]);
    Down: Line(&[-6, -2, 0, 4, 6, -2]);
    Close: Line(&[-6, -6, 6, 6]), Line(&[6, -6, -6, 6]);
    Check: Line(&[-7, 1, -2, 6, 7, -5]);
    Plus: Line(&[-7, 0, 7, 0]), Line(&[0, -7, 0, 7]);
    Minus: Line(&[-7, 0, 7, 0]);
    Menu: Line(&[-7, -6, 7, -6]), Line(&[-7, 0, 7, 0]), Line(&[-7, 6, 7, 6]);
    Play: Fill(&[-5, -8, 8, 0, -5, 8]);
    Pause: Fill(&[-6, -7, -2, -7, -2, 7, -6, 7]), Fill(&[2, -7, 6, -7, 6, 7, 2, 7]);
    StepBack: Fill(&[7, -7, -4, 0, 7, 7]), Line(&[-6, -6, -6, 6]);
    StepForward: Fill(&[-7, -7, 4, 0, -7, 7]), Line(&[6, -6, 6, 6]);
    Rewind: Fill(&[0, -6, -9, 0, 0, 6]), Fill(&[8, -6, -1, 0, 8, 6]);
    Restart: Arc(0, 0, 7.5, -150, 305), Line(&[-7, -8, -7, -3, -2, -3]);
    Undo: Line(&[-4, -8, -8, -4, -4, 0]), Line(&[-8, -4, 2, -4]), Arc(2, 2, 6.0, -90, 180), Line(&[2, 8, -3, 8]);
    Redo: Line(&[4, -8, 8, -4, 4, 0]), Line(&[8, -4, -2, -4]), Arc(-2, 2, 6.0, 90, 180), Line(&[-2, 8, 3, 8]);
    Pencil: Loop(&[-8, 8, -7, 3, 4, -8, 8, -4, -3, 7]), Line(&[1, -5, 5, -1]);
    Eraser: Loop(&[-9, 3, 2, -8, 9, -1, 0, 8, -4, 8]), Line(&[-4, -2, 3, 5]), Line(&[0, 8, 8, 8]);
    Line: Line(&[-7, 7, 7, -7]), Dot(-7, 7, 2.4), Dot(7, -7, 2.4);
    Rectangle: Loop(&[-8, -6, 8, -6, 8, 6, -8, 6]);
    Fill: Loop(&[-9, 1, -2, -6, 5, 1, -2, 8]), Fill(&[-9, 1, 5, 1, -2, 8]), Line(&[-2, -6, -5, -9]), Dot(8, 6, 2.2);
    Select: Line(&[-8, -3, -8, -8, -3, -8]), Line(&[3, -8, 8, -8, 8, -3]), Line(&[8, 3, 8, 8, 3, 8]), Line(&[-3, 8, -8, 8, -8, 3]);
    Pick: Line(&[2, -5, -7, 4, -8, 8, -4, 7, 5, -2]), Line(&[0, -7, 7, 0]), Dot(6, -6, 3.2);
    Move: Line(&[-8, 0, 8, 0]), Line(&[0, -8, 0, 8]), Line(&[-6, -2, -8, 0, -6, 2]), Line(&[6, -2, 8, 0, 6, 2]), Line(&[-2, -6, 0, -8, 2, -6]), Line(&[-2, 6, 0, 8, 2, 6]);
    File: Loop(&[-6, -9, 2, -9, 7, -4, 7, 9, -6, 9]), Line(&[1, -9, 1, -3, 7, -3]);
    Folder: Loop(&[-9, -7, -3, -7, 0, -4, 9, -4, 9, 7, -9, 7]);
    Save: Loop(&[-8, -8, 4, -8, 8, -4, 8, 8, -8, 8]), Line(&[-4, 8, -4, 2, 4, 2, 4, 8]), Line(&[-4, -4, 1, -4]);
    Import: Line(&[0, -8, 0, 3]), Line(&[-4, -1, 0, 3, 4, -1]), Line(&[-8, 3, -8, 8, 8, 8, 8, 3]);
    Export: Line(&[0, -8, 0, 3]), Line(&[-4, -4, 0, -8, 4, -4]), Line(&[-8, 3, -8, 8, 8, 8, 8, 3]);
    Share: Line(&[5, -6, -6, 0, 5, 6]), Dot(5, -6, 3.2), Dot(-6, 0, 3.2), Dot(5, 6, 3.2);
    Copy: Loop(&[-3, -3, 8, -3, 8, 8, -3, 8]), Line(&[-8, 3, -8, -8, 3, -8]);
    Trash: Line(&[-8, -5, 8, -5]), Line(&[-6, -5, -5, 8, 5, 8, 6, -5]), Line(&[-3, -5, -2, -9, 2, -9, 3, -5]);
    Search: Arc(-2, -2, 6.0, 0, 360), Line(&[3, 3, 8, 8]);
    Grid: Loop(&[-8, -8, -2, -8, -2, -2, -8, -2]), Loop(&[2, -8, 8, -8, 8, -2, 2, -2]), Loop(&[-8, 2, -2, 2, -2, 8, -8, 8]), Loop(&[2, 2, 8, 2, 8, 8, 2, 8]);
    Sliders: Line(&[-8, -5, 8, -5]), Line(&[-8, 5, 8, 5]), Dot(-3, -5, 3.2), Dot(3, 5, 3.2);
    Flask: Line(&[-4, -9, 4, -9]), Line(&[-2, -9, -2, -3, -8, 8, 8, 8, 2, -3, 2, -9]), Fill(&[-5, 3, 5, 3, 8, 8, -8, 8]);
    Eye: Arc(0, 5, 10.8, -152, 124), Arc(0, -5, 10.8, 28, 124), Dot(0, 0, 2.8);
    Info: Arc(0, 0, 9.0, 0, 360), Line(&[0, 0, 0, 4]), Dot(0, -4, 1.4);
    Warning: Loop(&[0, -9, 10, 8, -10, 8]), Line(&[0, -2, 0, 1]), Dot(0, 5, 1.2);
    Lock: Fill(&[-7, -2, 7, -2, 7, 9, -7, 9]), Arc(0, -4, 4.2, 160, 220);
    Gem: Fill(&[-5, -7, 5, -7, 9, -2, 0, 9, -9, -2]);
    Skull: Arc(0, -1, 7.8, 125, 290), Line(&[-4, 6, -4, 9, 4, 9, 4, 6]), Dot(-3, 0, 2.1), Dot(3, 0, 2.1);
    Clock: Arc(0, 0, 8.5, 0, 360), Line(&[0, -4, 0, 0, 3, 3]);
    Flag: Line(&[-6, 9, -6, -8]), Fill(&[-6, -9, 9, -4, -6, 2]);
    Star: Fill(&[0, 0, 0, -10, 3, -4, 10, -3, 5, 2, 6, 9, 0, 6, -6, 9, -5, 2, -10, -3, -3, -4]), Fill(&[0, -10, 3, -4, 0, 1, -3, -4]);
    Medal: Dot(0, 3, 6.5), Fill(&[-7, -9, -2, -9, 1, -4, -3, -3]), Fill(&[7, -9, 2, -9, -1, -4, 3, -3]);
    Heart: Dot(-4, -3, 4.8), Dot(4, -3, 4.8), Fill(&[-8, 0, 0, -4, 8, 0, 0, 9]);
    Dash: Line(&[-7, -6, -1, 0, -7, 6]), Line(&[1, -6, 7, 0, 1, 6]);
    Home: Loop(&[0, -8, 8, -1, 8, 8, -8, 8, -8, -1]), Line(&[0, 8, 0, 3]);
}

impl Canvas {
    /// `size` is its width and height.
    pub fn icon(&mut self, icon: Icon, center: Vec2, size: f32, color: Color) {
        const WIDTH: f32 = 2.2;
        let point = |x: i8, y: i8| vec2(x.into(), y.into());
        let path = |pairs: &[i8]| pairs.chunks(2).map(|pair| point(pair[0], pair[1])).collect::<Vec<_>>();
        self.transformed(
            Affine2::from_scale_angle_translation(Vec2::splat(size / 20.0), 0.0, center),
            |canvas| {
                for mark in icon.marks() {
                    match *mark {
                        Mark::Line(pairs) => {
                            for ends in path(pairs).windows(2) {
                                canvas.capsule(ends[0], WIDTH / 2.0, ends[1], WIDTH / 2.0, color);
                            }
                        }
                        Mark::Loop(pairs) => canvas.outline(&path(pairs), WIDTH, color),
                        Mark::Fill(pairs) => canvas.polygon(&path(pairs), color),
                        Mark::Dot(x, y, radius) => canvas.circle(point(x, y), radius, color),
                        Mark::Arc(x, y, radius, start, sweep) => {
                            let [start, sweep] =
                                [start, sweep].map(|degrees| f32::from(degrees).to_radians());
                            canvas.arc(point(x, y), radius, start, sweep, WIDTH, color);
                        }
                    }
                }
            },
        );
    }
}
