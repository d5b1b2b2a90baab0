//! The kinds of value a parameter can hold, and the macro that turns a table of parameters into a struct.

use crate::units::{self, Fx, TICK_RATE};

/// How a value is typed and shown. Every kind is stored as one `f64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number,
    /// A whole number, or [`UNLIMITED`].
    Count,
    /// 0 or 1.
    Switch,
    /// An index into the names.
    Choice(&'static [&'static str]),
    /// `0xrrggbb`.
    Color,
}

/// The count written as `unlimited`.
pub const UNLIMITED: u8 = u8::MAX;

/// What a parameter is measured in, and the form in which the code that uses it wants it.
pub trait Unit {
    type Value;
    const LABEL: &'static str;
    const KIND: Kind;
    fn convert(value: f64) -> Self::Value;
}

macro_rules! units {
    ($($(#[$doc:meta])* $name:ident($label:literal, $kind:expr) -> $value:ty = $convert:expr;)*) => {$(
        $(#[$doc])*
        pub struct $name;

        impl Unit for $name {
            type Value = $value;
            const LABEL: &'static str = $label;
            const KIND: Kind = $kind;
            fn convert(value: f64) -> $value {
                $convert(value)
            }
        }
    )*};
}

units! {
    Speed("tiles/s", Kind::Number) -> Fx = units::from_f64;
    /// Becomes the change of speed in one tick.
    Accel("tiles/s²", Kind::Number) -> Fx = |value| units::from_f64(value / f64::from(TICK_RATE));
    Length("tiles", Kind::Number) -> Fx = units::from_f64;
    Factor("", Kind::Number) -> Fx = units::from_f64;
    /// Becomes the nearest whole number of ticks.
    Time("s", Kind::Number) -> u16 = |value: f64| (value * f64::from(TICK_RATE)).round() as u16;
    Count("", Kind::Count) -> u8 = |value| value as u8;
    Switch("", Kind::Switch) -> bool = |value| value != 0.0;
    Style("", Kind::Choice(&["burst", "sprint"])) -> DashStyle =
        |value| [DashStyle::Burst, DashStyle::Sprint][value as usize];
    Aim("", Kind::Choice(&["eight_way", "horizontal"])) -> DashAim =
        |value| [DashAim::EightWay, DashAim::Horizontal][value as usize];
    From("", Kind::Choice(&["start", "end"])) -> CooldownFrom =
        |value| [CooldownFrom::Start, CooldownFrom::End][value as usize];
    /// A cosmetic factor.
    Amount("", Kind::Number) -> f32 = |value| value as f32;
    /// A cosmetic duration.
    Seconds("s", Kind::Number) -> f32 = |value| value as f32;
    /// A cosmetic distance.
    Tiles("tiles", Kind::Number) -> f32 = |value| value as f32;
    Color("", Kind::Color) -> u32 = |value| value as u32;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DashStyle {
    Burst,
    Sprint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DashAim {
    EightWay,
    Horizontal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CooldownFrom {
    Start,
    End,
}

/// Expands rows of `name: Unit = default, [least, most], "help";` into a struct with one field a row, and its
/// `TABLE`. Only numbers and counts have a range.
macro_rules! parameters {
    ($(#[$doc:meta])* $struct:ident { $($group:literal { $(
        $name:ident: $unit:ident = $default:tt, $([$least:literal, $most:literal],)? $help:literal;
    )* })* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $struct {
            $($(#[doc = $help] pub $name: <super::unit::$unit as super::unit::Unit>::Value,)*)*
        }

        impl $struct {
            pub(super) const TABLE: &[super::Parameter] = &[$($(super::Parameter {
                name: stringify!($name),
                group: $group,
                unit: <super::unit::$unit as super::unit::Unit>::LABEL,
                kind: <super::unit::$unit as super::unit::Unit>::KIND,
                default: stringify!($default),
                range: [$(($least as f64, $most as f64),)? (0.0, 0.0)][0],
                help: $help,
            },)*)*];

            /// `values` are in the order of the table.
            pub(super) fn new(values: &[f64]) -> Self {
                // Its length is known from here on, so no field needs a check of its own.
                let mut values = values[..Self::TABLE.len()].iter().copied();
                Self {$($(
                    $name: <super::unit::$unit as super::unit::Unit>::convert(values.next().unwrap_or_default()),
                )*)*}
            }
        }
    };
}

pub(super) use parameters;
