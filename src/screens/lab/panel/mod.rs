//! The panel beside the room, one file a tab.

mod compare;
mod control;
mod curves;
mod presets;
mod setup;
mod tune;

use blinkstep::tuning::Tuning;
use macroquad::math::Rect;

pub use presets::PresetRequest;

use super::commands::{Action, COMMANDS};
use super::model::Model;
use super::tunings::Tunings;
use super::widgets::*;
use crate::app::Services;
use crate::ui::look::*;
use crate::ui::{Cut, Ui};
use compare::CompareTab;
use curves::CurveCards;
use presets::PresetsTab;
use tune::TuneTab;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Tune,
    Presets,
    Compare,
    Course,
    View,
}

const TABS: [(Tab, &str); 5] = [
    (Tab::Tune, "Tune"),
    (Tab::Presets, "Presets"),
    (Tab::Compare, "A / B"),
    (Tab::Course, "Course"),
    (Tab::View, "View"),
];

/// What was last worked out from a tuning.
struct Memo<T>(Option<(Tuning, T)>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Memo<T> {
    fn get(&mut self, tuning: &Tuning, compute: impl FnOnce() -> T) -> &T {
        self.0.take_if(|(known, _)| known != tuning);
        &self.0.get_or_insert_with(|| (tuning.clone(), compute())).1
    }
}

pub struct Panel {
    pub tab: Tab,
    /// It had the keys in the last frame.
    pub had_keys: bool,
    /// One of its fields has the keys.
    pub is_typing: bool,
    pub presets: PresetsTab,
    tune: TuneTab,
    compare: CompareTab,
    curves: CurveCards,
    /// The tab's text field is to take the keys.
    wants_typing: bool,
}

impl Panel {
    pub fn new(on_test_course: bool) -> Self {
        Self {
            tab: Tab::Tune,
            had_keys: false,
            is_typing: false,
            presets: PresetsTab::default(),
            tune: TuneTab::new(on_test_course),
            compare: CompareTab::default(),
            curves: CurveCards::default(),
            wants_typing: false,
        }
    }

    pub fn turn(&mut self, steps: isize) {
        self.tab = TABS[(self.tab as isize + steps).rem_euclid(TABS.len() as isize) as usize].0;
    }

    /// Opens a tab with the keys in its text field.
    pub fn start_typing(&mut self, tab: Tab) {
        self.tab = tab;
        self.wants_typing = true;
    }

    /// Works the curves out again for any tuning that has changed.
    pub fn follow(&mut self, tunings: &Tunings) {
        self.curves.follow(tunings);
    }

    /// Of a held jump on level ground.
    pub fn predicted_height(&self) -> Option<f32> {
        self.curves.predicted_height()
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        model: &Model,
        services: &mut Services,
        actions: &mut Vec<Action>,
    ) {
        if !background(ui, rect) {
            return;
        }
        let mut area = rect.inset(12.0, GAP);
        heading(ui, area.row(DENSE_ROW), &model.tunings, actions);
        ui.tabs_of(area.row(30.0), &TABS, &mut self.tab);
        ui.prefer_last();
        let roomy = area.h > 520.0;
        if roomy && matches!(self.tab, Tab::Tune | Tab::Compare) {
            self.curves.show(ui, area.row(curves::HEIGHT), self.tab == Tab::Compare);
        }
        let start_typing = std::mem::take(&mut self.wants_typing);
        match self.tab {
            Tab::Tune => match self.tune.show(ui, area, model, roomy, start_typing) {
                Some(Ok(setting)) => actions.push(Action::Set(setting)),
                Some(Err(error)) => services.notices.report(Err(error)),
                None => {}
            },
            Tab::Presets => {
                self.presets.show(ui, area, &model.tunings, &services.documents, start_typing, actions)
            }
            Tab::Compare => self.compare.show(ui, area, &model.tunings, actions),
            Tab::Course => setup::course_tab(ui, area, model, actions),
            Tab::View => setup::view_tab(ui, area, model.view, actions),
        }
        if self.tab != Tab::Presets {
            self.presets.list_again();
        }
        if model.panel_has_keys {
            ui.canvas.frame(rect, 2.0, 2.0, ACCENT);
        }
    }
}

/// The tunings, of which the lit one is being played and edited.
fn heading(ui: &mut Ui, mut row: Rect, tunings: &Tunings, actions: &mut Vec<Action>) {
    actions.extend(COMMANDS.get(Action::Close).show_icon(ui, row.cut_right_spaced(DENSE_ROW, TIGHT), false));
    actions.extend(COMMANDS.get(Action::Help).show(ui, row.cut_right_spaced(48.0, GAP)));
    for (index, place) in row.columns(tunings.slots().len(), TIGHT).enumerate() {
        let clicked = command_chip(ui, place, &tunings.title(index), Action::Swap, index == tunings.playing);
        actions.extend(clicked.map(|_| Action::Select(index)));
    }
}
