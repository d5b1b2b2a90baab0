//! What the lab keeps between visits: its two tunings, and how it is set up.

use blinkstep::tuning::{Id, Setting, Tuning};

use super::slot::{Origin, Slot};
use crate::platform::Storage;

pub const LETTERS: [&str; 2] = ["A", "B"];
/// The presets that take whatever was left unsaved.
const RESCUED: [&str; 2] = ["last unsaved A", "last unsaved B"];
const MOST_UNDOS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Arcs,
    Path,
    Boxes,
    Probes,
    Velocity,
    Graphs,
}

impl Layer {
    pub const ALL: [(Self, &str, &str); 6] = [
        (
            Self::Arcs,
            "Arcs",
            "Where a held jump, a tapped one and a dash would go from here, and the preset's jump.",
        ),
        (
            Self::Path,
            "Path",
            "A dot a tick in the colour of the state, the last jump's size, and missed presses.",
        ),
        (Self::Boxes, "Boxes", "White is the body, green the hurt box, pink and orange what kills."),
        (
            Self::Probes,
            "Probes",
            "Ground, wall-jump reach and corner correction. Each lights up when it finds something.",
        ),
        (Self::Velocity, "Velocity", "An arrow to where the body would be in a tenth of a second."),
        (Self::Graphs, "Graphs", "Speeds, inputs, states and windows against time, and the log."),
    ];
}

#[derive(Clone, Debug)]
pub struct Desk {
    pub slots: [Slot; 2],
    /// The slot that the player moves by, and that the panel edits.
    pub playing: usize,
    /// The other one runs beside it as a ghost.
    pub both: bool,
    pub layers: [bool; Layer::ALL.len()],
    /// Every overlay is hidden for now.
    pub bare: bool,
    pub panel: bool,
    /// 1 shows the game's whole view.
    pub zoom: f64,
    /// How many seconds the graphs span.
    pub span: f64,
    undos: Vec<(usize, Slot)>,
    /// Each slot holds work that was done here, rather than just what a room came with.
    worked: [bool; 2],
    /// The parameter whose changes are being gathered into one undo.
    editing: Option<Id>,
}

impl Desk {
    pub fn new(first: Slot) -> Self {
        let second = Slot { tuning: first.base.clone(), ..first.clone() };
        Self {
            // Two of a kind would leave nothing to compare.
            slots: [
                first.clone(),
                if first == second && first.origin != Origin::BuiltIn("floaty") {
                    Slot::built_in("floaty")
                } else {
                    second
                },
            ],
            playing: 0,
            both: false,
            layers: Layer::ALL.map(|(layer, ..)| !matches!(layer, Layer::Boxes | Layer::Probes)),
            bare: false,
            panel: true,
            zoom: 1.4,
            span: 3.0,
            undos: Vec::new(),
            worked: [false; 2],
            editing: None,
        }
    }

    pub fn slot(&self) -> &Slot {
        &self.slots[self.playing]
    }

    pub fn slot_mut(&mut self) -> &mut Slot {
        &mut self.slots[self.playing]
    }

    pub fn tuning(&self) -> &Tuning {
        &self.slot().tuning
    }

    pub fn other(&self) -> &Slot {
        &self.slots[1 - self.playing]
    }

    pub fn shows(&self, layer: Layer) -> bool {
        self.layers[layer as usize] && (!self.bare || layer == Layer::Graphs)
    }

    pub fn toggle(&mut self, layer: Layer) {
        (self.layers[layer as usize], self.bare) = (!self.shows(layer), false);
    }

    pub fn set(&mut self, setting: Setting) {
        if self.tuning().get(setting.id()) != setting {
            if self.editing.replace(setting.id()) != Some(setting.id()) {
                self.remember(self.playing);
            }
            self.slot_mut().tuning.set(setting);
        }
    }

    /// The next change is one of its own to undo.
    pub fn end_edit(&mut self) {
        self.editing = None;
    }

    pub fn put(&mut self, index: usize, slot: Slot) {
        self.remember(index);
        self.end_edit();
        self.slots[index] = slot;
    }

    /// Takes up the tuning of the room that the lab is opened on. An undo brings back the one before.
    pub fn adopt(&mut self, slot: Slot) {
        self.put(self.playing, slot);
        self.worked[self.playing] = false;
    }

    fn remember(&mut self, index: usize) {
        self.worked[index] = true;
        self.undos.drain(..self.undos.len().saturating_sub(MOST_UNDOS));
        self.undos.push((index, self.slots[index].clone()));
    }

    /// False if there is nothing to undo.
    pub fn undo(&mut self) -> bool {
        let Some((index, slot)) = self.undos.pop() else { return false };
        let now = &mut self.slots[index];
        // A save since then stays the preset.
        *now = if slot.origin == now.origin { Slot { tuning: slot.tuning, ..now.clone() } } else { slot };
        self.end_edit();
        true
    }

    /// Keeps changes that were made here and not saved, as presets of their own.
    pub fn rescue(&self, storage: &Storage) -> Result<(), String> {
        for (index, (slot, name)) in self.slots.iter().zip(RESCUED).enumerate() {
            if slot.changes() > 0 && self.worked[index] {
                let target = Origin::Saved(name.into());
                slot.clone().save(target, storage)?;
            }
        }
        Ok(())
    }
}
