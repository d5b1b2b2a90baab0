//! The tab with a control for every parameter.

use blinkstep::tuning::unit::Kind;
use blinkstep::tuning::{Id, Setting, Tuning};
use macroquad::math::Rect;

use super::control;
use crate::screens::lab::model::Model;
use crate::screens::lab::slot::Slot;
use crate::screens::lab::widgets::*;
use crate::ui::look::*;
use crate::ui::{Cut, Icon, Ui};

/// Which parameters are listed while nothing is searched for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Filter {
    /// Those that matter at the station where the player is.
    Station,
    Group(&'static str),
    Changed,
}

/// Those that have each word of `search` in their name, group or help; first those with all of it in the name.
fn matching(search: &str) -> Vec<Id> {
    let search = search.to_ascii_lowercase().replace('_', " ");
    let has_all = |text: String| search.split_whitespace().all(|word| text.contains(word));
    let mut found: Vec<Id> = Id::all()
        .filter(|id| has_all(format!("{} {} {}", id.name, id.group, id.help).to_ascii_lowercase()))
        .collect();
    found.sort_by_key(|id| !has_all(id.name.into()));
    found
}

pub struct TuneTab {
    filter: Filter,
    search: String,
    /// The parameter that was last pointed at, which the help line is about.
    attended: Option<Id>,
    control: control::State,
}

impl TuneTab {
    pub fn new(on_test_course: bool) -> Self {
        let filter = if on_test_course { Filter::Station } else { Filter::Group("Jump") };
        Self { filter, search: String::new(), attended: None, control: control::State::default() }
    }

    /// Gives a new value, or what was wrong with a typed one.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        mut area: Rect,
        model: &Model,
        roomy: bool,
        start_typing: bool,
    ) -> Option<Result<Setting, String>> {
        let mut row = area.row(DENSE_ROW);
        if !self.search.is_empty() {
            if ui.icon_button(row.cut_right(DENSE_ROW), Icon::Close, "Clear the search", false) {
                self.search.clear();
            }
            row.cut_right(TIGHT);
        }
        ui.text_field(row, "Search the parameters", &mut self.search);
        if start_typing {
            ui.type_in_last(&self.search);
        }
        self.filters(ui, &mut area, model);
        let help = area.cut_bottom(if roomy { 72.0 } else { 56.0 });

        let slot = model.tunings.slot();
        let search = self.search.trim();
        let listed: Vec<Id> = match (self.filter, model.station()) {
            _ if !search.is_empty() => matching(search),
            (Filter::Station, Some((course, index))) => course.stations[index].parameters.clone(),
            (Filter::Group(group), _) => Id::all().filter(|id| id.group == group).collect(),
            _ => {
                // One that is dragged through the preset's value must not vanish from under the pointer.
                let stays = |id| Some(id) == self.attended && ui.pointer().down;
                Id::all().filter(|&id| slot.tuning.get(id) != slot.base.get(id) || stays(id)).collect()
            }
        };
        if listed.is_empty() {
            let text = if search.is_empty() {
                "Nothing differs from the preset."
            } else {
                "No parameter has those words."
            };
            ui.label(area.cut_top(ROW), text, SMALL.centered().color(MUTED));
        }
        let mut changed = None;
        ui.scroll(area, (self.filter, search.to_string()), |ui, column| {
            for id in listed {
                let place = column.cut_top(control::HEIGHT);
                let (attended, outcome) = ui.scoped(id.name, |ui| {
                    self.control.show(ui, place, slot.tuning.get(id), slot.base.get(id))
                });
                self.attended = attended.then_some(id).or(self.attended);
                changed = outcome.or(changed.take());
            }
            column.cut_top(GAP);
        });
        self.help_line(ui, help, slot);
        changed
    }

    /// A chip for each group, with a dot on those that hold a change.
    fn filters(&mut self, ui: &mut Ui, area: &mut Rect, model: &Model) {
        let changes = model.tunings.tuning().changes_from(&model.tunings.slot().base);
        let mut groups: Vec<&'static str> = Id::all().map(|id| id.parameter().group).collect();
        groups.dedup();
        let station = model.station().map(|_| (Filter::Station, "This station".to_string()));
        if station.is_none() && self.filter == Filter::Station {
            self.filter = Filter::Group("Jump");
        }
        let groups = groups.into_iter().map(|group| (Filter::Group(group), group.to_string()));
        let mut row = Rect::default();
        for (filter, label) in station.into_iter().chain(groups).chain([(Filter::Changed, "Changed".into())])
        {
            let width = TINY.bold().width(&label) + 11.0;
            if row.w < width {
                row = area.cut_top_spaced(CHIP, 3.0);
            }
            let place = row.cut_left_spaced(width, 3.0);
            if chip(ui, place, &label, filter == self.filter && self.search.is_empty()) {
                self.filter = filter;
                self.search = String::new();
            }
            if changes
                .iter()
                .any(|it| [Filter::Changed, Filter::Group(it.id().parameter().group)].contains(&filter))
            {
                ui.canvas.circle([place.right() - 2.0, place.y + 2.0].into(), 3.0, GOOD);
            }
        }
        area.cut_top(TIGHT);
    }

    fn help_line(&self, ui: &mut Ui, mut rect: Rect, slot: &Slot) {
        rect.cut_top(TIGHT);
        ui.canvas.rounded_rect(rect, RADIUS, WELL);
        let mut area = rect.inset(10.0, 6.0);
        let Some(id) = self.attended else {
            let text = "Changes act at once. Point at a parameter to learn what it does; click its number to type one.";
            ui.canvas.paragraph(text, area.inset(0.0, 2.0), SMALL.color(MUTED));
            return;
        };

        let mut facts = format!("preset {}", id.show(slot.base.get(id).value()));
        if matches!(id.kind, Kind::Number | Kind::Count) {
            facts += &format!(", range {} to {}", id.range.0, id.range.1);
        }
        if id.unit == "s" && !id.is_cosmetic() {
            facts += &format!(
                ", now {:.0} ticks",
                slot.tuning.get(id).value() * f64::from(blinkstep::sim::TICK_RATE)
            );
        }
        if area.h > 50.0 {
            let (text, color) = overruled(id, &slot.tuning).map_or((facts, MUTED), |why| (why.into(), BAD));
            ui.label(area.cut_bottom(18.0), &text, TINY.color(color));
        }
        ui.canvas.paragraph(id.help, area, SMALL);
    }
}

/// Why moving this parameter would change nothing, if another is the cause.
fn overruled(id: Id, tuning: &Tuning) -> Option<&'static str> {
    let is_on = |name| Id::named(name).is_some_and(|other| tuning.get(other).value() != 0.0);
    match id.name {
        "jump_speed" if is_on("jump_height") => Some("No effect while jump_height is above 0"),
        "jump_hold_time" if !is_on("jump_hold_lift") => Some("No effect while jump_hold_lift is 0"),
        "dash_multiplier" if is_on("dash_speed") => Some("No effect while dash_speed is above 0"),
        "climb_speed" | "climb_stamina" if !is_on("allow_climb") => {
            Some("No effect while allow_climb is off")
        }
        _ => None,
    }
}
