//! The player's choices. Each is stored under a name of its own, so that two windows can change different ones.

use std::collections::BTreeMap;

use super::Change;
use crate::anim::{Comfort, Shake};
use crate::controls::{Action, Bindings, Control, USUAL_DEAD_ZONE};
use crate::sound::Volumes;
use crate::tuning::{Id, Setting, Tuning};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dashes {
    #[default]
    Usual,
    Extra,
    Unlimited,
}

impl Dashes {
    pub const ALL: [Self; 3] = [Self::Usual, Self::Extra, Self::Unlimited];
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Assists {
    /// From 0.5 to 1.
    pub speed: f32,
    pub dashes: Dashes,
    pub invincible: bool,
    pub ledge_guard: bool,
}

impl Default for Assists {
    fn default() -> Self {
        Self { speed: 1.0, dashes: Dashes::Usual, invincible: false, ledge_guard: false }
    }
}

impl Assists {
    pub fn any(&self) -> bool {
        *self != Self::default()
    }

    /// A room's own tuning, with these assists.
    pub fn on(&self, tuning: &Tuning) -> Tuning {
        let set = |name, value: &str| Id::named(name)?.set(value).ok();
        let dashes = match self.dashes {
            Dashes::Usual => None,
            Dashes::Extra => Id::named("air_dashes")
                .and_then(|id| id.set(&(tuning.get(id).value() + 1.0).to_string()).ok()),
            Dashes::Unlimited => set("air_dashes", "unlimited"),
        };
        let switches = [("invincible", self.invincible), ("ledge_guard", self.ledge_guard)];
        let switches =
            switches.into_iter().filter(|switch| switch.1).filter_map(|(name, _)| set(name, "true"));
        tuning.clone().with(&switches.chain(dashes).collect::<Vec<Setting>>())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub volumes: Volumes,
    pub comfort: Comfort,
    pub high_contrast: bool,
    pub fullscreen: bool,
    pub timer: bool,
    pub ghost: bool,
    pub assists: Assists,
    pub bindings: Bindings,
    /// As a share of a stick's reach.
    pub dead_zone: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volumes: Volumes::default(),
            comfort: Comfort::default(),
            high_contrast: false,
            fullscreen: false,
            timer: false,
            ghost: true,
            assists: Assists::default(),
            bindings: Bindings::default(),
            dead_zone: USUAL_DEAD_ZONE,
        }
    }
}

/// A setting as text. A text that makes no sense leaves it as it is.
trait Value {
    fn show(&self) -> String;
    fn take(&mut self, text: &str);
}

impl Value for bool {
    fn show(&self) -> String {
        self.to_string()
    }

    fn take(&mut self, text: &str) {
        *self = text.parse().unwrap_or(*self);
    }
}

/// A share from 0 to 1, kept as a percentage.
impl Value for f32 {
    fn show(&self) -> String {
        ((self * 100.0).round() as u8).to_string()
    }

    fn take(&mut self, text: &str) {
        *self = text.parse().map_or(*self, |percent: u8| f32::from(percent.min(100)) / 100.0);
    }
}

macro_rules! named_values {
    ($($kind:ident: $all:expr, $names:expr;)*) => {$(
        impl Value for $kind {
            fn show(&self) -> String {
                $names[*self as usize].into()
            }

            fn take(&mut self, text: &str) {
                *self = $names.iter().position(|name| *name == text).map_or(*self, |index| $all[index]);
            }
        }
    )*};
}

named_values! {
    Shake: Shake::ALL, ["off", "half", "full"];
    Dashes: Dashes::ALL, ["usual", "extra", "unlimited"];
}

/// `jump=Space dash=X`, and `W:Z` for a key that is lettered otherwise than it is named.
impl Value for Bindings {
    fn show(&self) -> String {
        let bound =
            |action: Action| self.controls(action).map(move |it| format!("{}={}", action.name(), it.name()));
        let legends = self.legends.iter().map(|(key, legend)| format!("{key}:{legend}"));
        Action::all().flat_map(bound).chain(legends).collect::<Vec<_>>().join(" ")
    }

    fn take(&mut self, text: &str) {
        let mut bindings = Self::none();
        for word in text.split(' ').take(500) {
            if let Some((name, control)) = word.split_once('=')
                && let Some(action) = Action::all().find(|action| action.name() == name)
            {
                bindings.bind(Control::named(control), action);
            } else if let Some((key, legend)) = word.split_once(':') {
                bindings.legends.insert(key.into(), legend.chars().take(1).collect());
            }
        }
        if Action::all().all(|action| bindings.controls(action).next().is_some()) {
            *self = bindings;
        }
    }
}

impl Settings {
    fn values(&mut self) -> [(&'static str, &mut dyn Value); 16] {
        [
            ("master_volume", &mut self.volumes.master),
            ("music_volume", &mut self.volumes.music),
            ("effects_volume", &mut self.volumes.effects),
            ("shake", &mut self.comfort.shake),
            ("reduced_flashing", &mut self.comfort.reduced_flashing),
            ("reduced_motion", &mut self.comfort.reduced_motion),
            ("high_contrast", &mut self.high_contrast),
            ("fullscreen", &mut self.fullscreen),
            ("timer", &mut self.timer),
            ("ghost", &mut self.ghost),
            ("speed", &mut self.assists.speed),
            ("dashes", &mut self.assists.dashes),
            ("invincible", &mut self.assists.invincible),
            ("ledge_guard", &mut self.assists.ledge_guard),
            ("bindings", &mut self.bindings),
            ("dead_zone", &mut self.dead_zone),
        ]
    }

    pub(super) fn read(stored: &BTreeMap<String, String>) -> Self {
        let mut settings = Self::default();
        for (name, value) in settings.values() {
            stored.get(name).into_iter().for_each(|text| value.take(text));
        }
        settings.assists.speed = settings.assists.speed.max(0.5);
        settings.dead_zone = settings.dead_zone.clamp(0.05, 0.6);
        settings
    }

    /// What must be stored to get from `before` to these.
    pub fn changes_from(&self, before: &Self) -> Vec<Change> {
        let shown = |settings: &Self| settings.clone().values().map(|(name, value)| (name, value.show()));
        let changed = shown(self).into_iter().zip(shown(before)).filter(|(now, before)| now != before);
        changed.map(|((name, value), _)| Change::Setting(name.into(), value)).collect()
    }
}
