//! The panel beside the room, one file a tab.

mod compare;
mod control;
mod curves;
mod presets;
mod setup;
mod tune;

use blinkstep::solve::measure::{Figure, Trials};
use blinkstep::tuning::{Id, Tuning};
use macroquad::math::Rect;

use super::parts::*;
use super::slot::Origin;
use super::{Act, Lab};
use crate::app::Context;
use crate::ui::look::*;
use crate::ui::{Cut, Icon, Ui};
use curves::Shapes;
use tune::Filter;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Tune,
    Presets,
    Compare,
    Course,
    View,
}

const TABS: [Tab; 5] = [Tab::Tune, Tab::Presets, Tab::Compare, Tab::Course, Tab::View];
const NAMES: [&str; 5] = ["Tune", "Presets", "A / B", "Course", "View"];

/// What was last worked out from a tuning.
struct Memo<T>(Option<(Tuning, T)>);

impl<T> Memo<T> {
    fn get(&mut self, tuning: &Tuning, work: impl FnOnce() -> T) -> &T {
        self.0.take_if(|(known, _)| known != tuning);
        &self.0.get_or_insert_with(|| (tuning.clone(), work())).1
    }
}

pub struct Panel {
    pub tab: Tab,
    /// A field had the keys in the last frame.
    pub was_typing: bool,
    /// The tab's text field is to take the keys.
    wants_keys: bool,
    filter: Filter,
    search: String,
    /// The parameter that was last pointed at, which the help line is about.
    attended: Option<Id>,
    control: control::State,
    /// The name to save under, and the preset that it was offered for.
    name: (String, Option<Origin>),
    path: String,
    saved: Option<Vec<Origin>>,
    trials: Trials,
    shapes: Shapes,
    figures: [Memo<Vec<Figure>>; 2],
}

impl Panel {
    pub fn new(on_course: bool) -> Self {
        Self {
            tab: Tab::Tune,
            was_typing: false,
            wants_keys: false,
            filter: if on_course { Filter::Station } else { Filter::Group("Jump") },
            search: String::new(),
            attended: None,
            control: control::State::default(),
            name: (String::new(), None),
            path: String::new(),
            saved: None,
            trials: Trials::default(),
            shapes: Shapes::new(),
            figures: [Memo(None), Memo(None)],
        }
    }

    pub fn turn(&mut self, steps: isize) {
        self.tab = TABS[(self.tab as isize + steps).rem_euclid(TABS.len() as isize) as usize];
    }

    /// Opens a tab with the keys in its text field.
    pub fn start_typing(&mut self, tab: Tab) {
        (self.tab, self.wants_keys) = (tab, true);
    }

    pub fn list_again(&mut self) {
        self.saved = None;
    }
}

impl Lab {
    pub(super) fn panel(&mut self, ui: &mut Ui, cx: &mut Context, rect: Rect) {
        if !plate(ui, rect) {
            return;
        }
        let mut area = rect.inset(12.0, GAP);
        self.heading(ui, area.row(DENSE_ROW));
        let mut tab = self.panel.tab as usize;
        ui.tabs(area.row(30.0), &NAMES, &mut tab);
        ui.prefer_last();
        self.panel.tab = TABS[tab];
        if self.panel.tab != Tab::Presets {
            self.panel.list_again();
        }
        match self.panel.tab {
            Tab::Tune => self.tune_tab(ui, cx, area),
            Tab::Presets => self.presets_tab(ui, cx, area),
            Tab::Compare => self.compare_tab(ui, area),
            Tab::Course => self.course_tab(ui, cx, area),
            Tab::View => self.view_tab(ui, area),
        }
        if self.focused {
            ui.canvas.frame(rect, 2.0, 2.0, ACCENT);
        }
    }

    /// The two tunings, of which the lit one is being played and edited.
    fn heading(&mut self, ui: &mut Ui, mut row: Rect) {
        self.act_button(ui, row.cut_right(DENSE_ROW), Icon::Close, Act::Close, false);
        row.cut_right(TIGHT);
        self.acts.extend(ui.button(row.cut_right(48.0), "Keys").then_some(Act::Help));
        ui.tooltip(&Act::Help.tooltip());
        row.cut_right(GAP);
        for (index, place) in row.columns(2, TIGHT).enumerate() {
            let playing = index == self.desk.playing;
            self.acts
                .extend((chip(ui, place, &self.slot_title(index), playing) && !playing).then_some(Act::Swap));
            ui.tooltip(&Act::Swap.tooltip());
        }
    }
}
