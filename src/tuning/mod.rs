//! Every number that shapes feel. Files, `--set`, the lab and the reference page all come from the two tables.

mod look;
mod parameter;
mod physics;
mod preset;
pub mod unit;
mod write;

pub use look::Look;
pub use parameter::{Id, Parameter, Setting};
pub use physics::Physics;
pub use preset::Preset;

/// A value for every parameter.
#[derive(Clone, Debug, PartialEq)]
pub struct Tuning(Vec<f64>);

impl Default for Tuning {
    fn default() -> Self {
        Self(Id::all().map(|id| id.parse(id.default).expect("each default is in its range")).collect())
    }
}

impl Tuning {
    pub fn get(&self, id: Id) -> Setting {
        Setting { id, value: self.0[id.0] }
    }

    pub fn set(&mut self, setting: Setting) {
        self.0[setting.id.0] = setting.value;
    }

    pub fn with(mut self, settings: &[Setting]) -> Self {
        settings.iter().for_each(|&setting| self.set(setting));
        self
    }

    pub fn settings(&self) -> impl Iterator<Item = Setting> {
        Id::all().map(|id| self.get(id))
    }

    /// The settings that turn `base` into this.
    pub fn changes_from(&self, base: &Self) -> Vec<Setting> {
        self.settings().filter(|setting| base.get(setting.id) != *setting).collect()
    }

    pub fn physics(&self) -> Physics {
        Physics::new(&self.0)
    }

    pub fn look(&self) -> Look {
        Look::new(&self.0[Physics::TABLE.len()..])
    }
}

/// What `--preset` and `--set` ask for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overrides {
    /// Replaces the preset that a level names.
    pub preset: Option<Preset>,
    pub settings: Vec<Setting>,
}
