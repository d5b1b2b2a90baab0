//! The side panel for the level's header and size.

use blinkstep::assets::{Kind, Name};
use blinkstep::level::edit::{Area, Document};
use blinkstep::level::{Sign, Tide, Tile};
use blinkstep::text;

use macroquad::math::Rect;

use super::camera::SIDES;

use crate::ui::look::*;
use crate::ui::{Cut, Entry, Icon, Ui, sentence};

/// Each key that is typed, and what its empty field says.
const FIELDS: [(&str, &str); 6] = [
    ("name", "Untitled"),
    ("author", "You"),
    ("hint", "{dash} to dash"),
    ("par", "Seconds"),
    ("needs", "dash, spring"),
    ("progress", "0 to 1, for the sky"),
];

/// No tide, then those of [`Tide::ALL`].
const TIDES: [&str; Tide::ALL.len() + 1] = ["none", "lava up", "waves right", "waves up", "lava right"];

/// No song can have this name.
const THEMES_MUSIC: &str = "the theme's";

#[derive(Default)]
pub struct Details {
    typed: [String; FIELDS.len()],
    signs: [String; Sign::KEYS.len()],
    setting: String,
}

impl Details {
    /// The error is about a value that was refused.
    pub fn show(&mut self, ui: &mut Ui, area: Rect, document: &mut Document) -> Result<(), String> {
        ui.scroll(area.inset(GAP + TIGHT, TIGHT), "details", |ui, column| {
            let words = self.words(ui, column, document);
            let signs = self.signs(ui, column, document);
            let size = size(ui, column, document);
            let tuning = self.tuning(ui, column, document);
            words.and(signs).and(size).and(tuning)
        })
    }

    fn words(&mut self, ui: &mut Ui, column: &mut Rect, document: &mut Document) -> Result<(), String> {
        let mut outcome = Ok(());
        ui.caption(column, "Level");
        for ((key, label), typed) in FIELDS.into_iter().zip(&mut self.typed) {
            let mut row = column.row(ROW - TIGHT);
            row.cut_left(row.h / 3.0);
            ui.label(row.cut_left(74.0), &sentence(key), BODY);
            outcome = outcome.and(key_field(ui, row, label, document, key, typed));
        }
        let theme = document.level().theme.0;
        if let Some(theme) = choose(ui, column, "Theme", options(document, Kind::Theme), Some(theme)) {
            outcome = set(document, "theme", &theme);
        }
        let songs = [vec![THEMES_MUSIC.into()], options(document, Kind::Sound)].concat();
        if let Some(song) = choose(ui, column, "Music", songs, document.level().song) {
            outcome = set(document, "music", if song == THEMES_MUSIC { "" } else { &song });
        }
        let mut runner = document.level().runner;
        if ui.toggle(column.cut_top(ROW - TIGHT), "Runner mode", &mut runner) {
            outcome = set(document, "mode", if runner { "runner" } else { "" });
        }
        ui.tooltip("The player runs right unaided");
        let mut tide = document.level().tide.map_or(0, |tide| tide as usize + 1);
        if ui.choice(column.cut_top(ROW - TIGHT), "Tide", &TIDES, &mut tide) {
            outcome = set(document, "tide", tide.checked_sub(1).map_or("", |index| Tide::NAMES[index]));
        }
        outcome
    }

    /// A field for each sign in the map, and for any line that has lost its sign.
    fn signs(&mut self, ui: &mut Ui, column: &mut Rect, document: &mut Document) -> Result<(), String> {
        let level = document.level();
        let lines = level.signs.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1);
        let count = level.grid.find(Tile::Sign).take(Sign::KEYS.len()).count().max(lines);
        let mut outcome = Ok(());
        if count > 0 {
            ui.caption(column, "Signs, from the left");
        }
        for (index, (key, typed)) in Sign::KEYS.into_iter().zip(&mut self.signs).enumerate().take(count) {
            let label = format!("Sign {}: words, or Name | words", index + 1);
            outcome = outcome.and(key_field(ui, column.row(ROW - TIGHT), &label, document, key, typed));
        }
        outcome
    }

    fn tuning(&mut self, ui: &mut Ui, column: &mut Rect, document: &mut Document) -> Result<(), String> {
        let mut outcome = Ok(());
        ui.caption(column, "Feel");
        let default = document.assets().default_preset();
        let preset = document.level().preset.unwrap_or(default);
        if let Some(preset) = choose(ui, column, "Preset", options(document, Kind::Preset), Some(preset)) {
            outcome = set(document, "preset", if preset == default.as_str() { "" } else { &preset });
        }
        for setting in document.level().settings.clone() {
            let mut row = column.cut_top(DENSE_ROW + TIGHT).inset(0.0, TIGHT / 2.0);
            if ui.icon_button(
                row.cut_right(row.h),
                Icon::Close,
                &format!("Remove {}", setting.id().name),
                false,
            ) {
                outcome = set(document, setting.id().name, "");
            }
            ui.label(row.inset(GAP + TIGHT, 0.0), &setting.to_string(), SMALL);
        }
        column.cut_top(TIGHT);
        let entry = ui.text_field(column.row(ROW - TIGHT), "Set, as in: air_dashes = 2", &mut self.setting);
        if entry.is_done() && !self.setting.trim().is_empty() {
            let (key, value) = text::entry(&self.setting).ok_or("write a name, = and a value")?;
            set(document, key, value)?;
            self.setting.clear();
        }
        outcome
    }
}

fn options(document: &Document, kind: Kind) -> Vec<String> {
    document.assets().names(kind).iter().map(Name::to_string).collect()
}

/// A row that steps through `options`, and gives the one that it stepped to. With no name it shows the first.
fn choose(
    ui: &mut Ui,
    column: &mut Rect,
    label: &str,
    mut options: Vec<String>,
    name: Option<Name>,
) -> Option<String> {
    let mut chosen = 0;
    if let Some(name) = name {
        chosen = options.iter().position(|option| option == name.as_str()).unwrap_or(options.len());
        if chosen == options.len() {
            options.push(format!("{name} (missing)"));
        }
    }
    let row = column.cut_top(ROW - TIGHT);
    ui.scoped(label, |ui| ui.choice(row, label, &options, &mut chosen)).then(|| options.swap_remove(chosen))
}

/// A text field for one key of the header.
fn key_field(
    ui: &mut Ui,
    row: Rect,
    label: &str,
    document: &mut Document,
    key: &str,
    typed: &mut String,
) -> Result<(), String> {
    match ui.text_field(row, label, typed) {
        Entry::Unchanged if ui.is_typing() => {}
        Entry::Unchanged => {
            *typed = document
                .level()
                .header()
                .into_iter()
                .find(|it| it.0 == key)
                .map(|it| it.1)
                .unwrap_or_default();
        }
        // It shows as it is typed; a mistake matters only at the end.
        Entry::Changed => _ = document.set_key(key, typed),
        Entry::Cancelled => document.cancel(),
        Entry::Entered | Entry::Left => {
            document.cancel();
            return set(document, key, typed);
        }
    }
    Ok(())
}

fn set(document: &mut Document, key: &str, value: &str) -> Result<(), String> {
    document.set_key(key, value).map(|()| document.commit())
}

fn size(ui: &mut Ui, column: &mut Rect, document: &mut Document) -> Result<(), String> {
    let map = Area::of(document.grid());
    let mut outcome = Ok(());
    ui.caption(column, &format!("Size  {} × {}", map.width, map.height));
    let places = [(); 2].map(|()| column.row(DENSE_ROW)).into_iter().flat_map(|row| row.columns(2, GAP));
    for ((mut place, side), name) in places.zip(SIDES).zip(["Left", "Right", "Top", "Bottom"]) {
        for (icon, verb, tiles) in [(Icon::Plus, "Grow", 1), (Icon::Minus, "Trim", -1)] {
            if ui.icon_button(
                place.cut_right(DENSE_ROW),
                icon,
                &format!("{verb} the {}", name.to_ascii_lowercase()),
                false,
            ) {
                outcome = document.resize(map.grown(side, tiles)).map(|()| document.commit());
            }
            place.cut_right(TIGHT);
        }
        place.cut_left(GAP + TIGHT);
        ui.label(place, name, BODY);
    }
    outcome
}
