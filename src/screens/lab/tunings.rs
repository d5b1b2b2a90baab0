//! The tunings that the lab compares, with undo, and the backups of their unsaved changes.

use blinkstep::tuning::{Id, Setting, Tuning};

use super::slot::{Origin, Slot};
use crate::app::documents::{Backup, Documents, Kind};
use crate::app::{FrameInput, Services};
use crate::ui::Tone;

/// The third is there only while a replay is open beside tunings of the person's own.
pub const LETTERS: [&str; 3] = ["A", "B", "R"];
const REPLAY: usize = 2;
const MOST_UNDOS: usize = 200;
/// Seconds from a change to its backup.
const BACKUP_DELAY: f64 = 1.0;

#[derive(Clone, Debug)]
pub struct Tunings {
    slots: Vec<Slot>,
    /// The slot that the player moves by, and that the panel edits.
    pub playing: usize,
    /// The other one runs beside it as a ghost.
    pub both: bool,
    undos: Vec<(usize, Slot)>,
    /// The parameter whose changes are being gathered into one undo.
    editing: Option<Id>,
    backup_due: Option<f64>,
}

impl Tunings {
    pub fn new(first: Slot) -> Self {
        // Two of a kind would leave nothing to compare.
        let is_plain = first.changes() == 0 && first.origin != Origin::BuiltIn("floaty");
        let second = if is_plain {
            Slot::built_in("floaty")
        } else {
            Slot { tuning: first.base.clone(), ..first.clone() }
        };
        Self {
            slots: vec![first, second],
            playing: 0,
            both: false,
            undos: Vec::new(),
            editing: None,
            backup_due: None,
        }
    }

    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    pub fn slot(&self) -> &Slot {
        &self.slots[self.playing]
    }

    pub fn tuning(&self) -> &Tuning {
        &self.slot().tuning
    }

    pub fn other_index(&self) -> usize {
        usize::from(self.playing == 0)
    }

    pub fn other(&self) -> &Slot {
        &self.slots[self.other_index()]
    }

    /// `A: floaty *`
    pub fn title(&self, index: usize) -> String {
        format!("{}: {}", LETTERS[index], self.slots[index].title())
    }

    pub fn errors(&self) -> Option<&str> {
        self.slots.iter().find_map(|slot| slot.errors.as_deref())
    }

    /// Plays a replay's tuning, and leaves A and B as they are.
    pub fn add_replay_slot(&mut self, slot: Slot) {
        self.slots.push(slot);
        self.select(REPLAY);
    }

    pub fn replay_slot(&self) -> Option<&Slot> {
        self.slots.get(REPLAY)
    }

    pub fn without_replay_slot(&self) -> Self {
        let mut own = self.clone();
        own.slots.truncate(REPLAY);
        own.undos.retain(|(index, _)| *index != REPLAY);
        own.playing %= REPLAY;
        own
    }

    /// A replay's own change of tuning, which is nobody's work.
    pub fn show_recorded(&mut self, tuning: &Tuning) {
        self.slots[self.playing].tuning.clone_from(tuning);
    }

    pub fn select(&mut self, index: usize) {
        self.playing = index;
        self.end_edit();
    }

    pub fn set(&mut self, setting: Setting) {
        if self.tuning().get(setting.id()) != setting {
            if self.editing.replace(setting.id()) != Some(setting.id()) {
                self.remember(self.playing);
            }
            self.slots[self.playing].tuning.set(setting);
            self.slots[self.playing].needs_backup = true;
        }
    }

    /// The next change is one of its own to undo.
    pub fn end_edit(&mut self) {
        self.editing = None;
    }

    /// Replaces a slot. What was unsaved in it stays among the presets, and an undo brings it back.
    pub fn put(&mut self, index: usize, slot: Slot, services: &mut Services) {
        if let Err(error) = self.back_up(&services.documents) {
            services.notices.push(Tone::Bad, error);
        }
        // A backup that has been loaded is a preset in use, which later changes must not rewrite.
        for other in self.slots.iter_mut().filter(|other| other.backup.location() == slot.origin.location()) {
            other.backup = Backup::default();
        }
        self.remember(index);
        self.end_edit();
        self.slots[index] = Slot { backup: Backup::default(), ..slot };
    }

    pub fn copy_to_other(&mut self, services: &mut Services) {
        self.put(self.other_index(), Slot { needs_backup: false, ..self.slot().clone() }, services);
    }

    pub fn reset_all(&mut self, services: &mut Services) {
        self.put(self.playing, Slot { tuning: self.slot().base.clone(), ..self.slot().clone() }, services);
    }

    fn remember(&mut self, index: usize) {
        self.undos.drain(..self.undos.len().saturating_sub(MOST_UNDOS));
        self.undos.push((index, self.slots[index].clone()));
    }

    /// False if there is nothing to undo.
    pub fn undo(&mut self) -> bool {
        let Some((index, earlier)) = self.undos.pop() else { return false };
        let slot = &mut self.slots[index];
        if earlier.origin == slot.origin {
            // A save since then stays the preset.
            slot.tuning = earlier.tuning;
        } else {
            *slot = Slot { backup: Backup::default(), ..earlier };
        }
        slot.needs_backup = true;
        self.end_edit();
        true
    }

    /// Takes the place of the playing slot with what it has just been saved as.
    pub fn mark_saved(&mut self, saved: Slot, documents: &Documents) {
        let mut old = std::mem::replace(&mut self.slots[self.playing], saved);
        if old.backup.location() != self.slot().origin.location() {
            old.backup.remove(documents);
        }
    }

    /// Keeps the changes that were made here and not saved, as presets of their own.
    pub fn back_up(&mut self, documents: &Documents) -> Result<(), String> {
        for (slot, letter) in self.slots.iter_mut().zip(LETTERS).filter(|(slot, _)| slot.needs_backup) {
            if slot.changes() > 0 {
                let text = slot.to_text();
                let outcome =
                    slot.backup.write(documents, Kind::Preset, &format!("last unsaved {letter}"), &text);
                outcome.map_err(|error| format!("Unsaved changes have no backup: {error}"))?;
            }
            slot.needs_backup = false;
        }
        Ok(())
    }

    /// Every frame: follows the presets' files, and keeps the backups fresh.
    pub fn update(&mut self, input: &FrameInput, services: &mut Services) {
        const RETRY_SECONDS: f64 = 60.0;
        for index in 0..self.slots.len() {
            if self.slots[index].follower.is_due(input) {
                self.reload(index, services);
            }
        }
        if self.slots.iter().any(|slot| slot.needs_backup) {
            self.backup_due.get_or_insert(input.time + BACKUP_DELAY);
        }
        if self.backup_due.take_if(|due| *due < input.time).is_some()
            && let Err(error) = self.back_up(&services.documents)
        {
            self.backup_due = Some(input.time + RETRY_SECONDS);
            services.notices.push(Tone::Bad, error);
        }
    }

    /// Takes over what an outside edit changed in a slot's file, and keeps the other changes made here.
    pub fn reload(&mut self, index: usize, services: &mut Services) {
        let slot = &mut self.slots[index];
        let edited = slot.read_again(&services.documents);
        slot.errors = edited.as_ref().err().cloned();
        let Ok(Some(edited)) = edited else { return };
        let theirs = edited.base.changes_from(&slot.base);
        let overrules = |it: &Setting| ![slot.base.get(it.id()), *it].contains(&slot.tuning.get(it.id()));
        let loses_a_change = theirs.iter().any(overrules);
        let merged = Slot {
            tuning: slot.tuning.clone().with(&theirs),
            backup: slot.backup.clone(),
            needs_backup: slot.needs_backup,
            ..edited
        };
        services.notices.push(Tone::Plain, format!("Reloaded {}", merged.origin.name()));
        if loses_a_change {
            self.put(index, merged, services);
        } else {
            *slot = merged;
        }
    }
}
