//! One game, as its maker sees it: its rooms in order, their verdicts, its words, and the ways to publish it.

mod about_form;
mod actions;
mod chosen;
mod commands;
mod curve;
mod dialogs;
mod export;
mod layout;
mod list;
mod reviews;

use blinkstep::assets::Assets;
use blinkstep::campaign::{Change, Outline, Place};
use macroquad::math::Rect;

use crate::app::documents::{Follower, Location};
use crate::app::imports::{GAME_FRAGMENT, Import};
use crate::app::{Activity, FrameInput, Next, Outcome, Screen, Services};
use crate::draw::canvas::Canvas;
use crate::ui::look::*;
use crate::ui::{Cut, Nav, Tone, Ui};
use about_form::AboutForm;
use commands::{Action, COMMANDS};
use dialogs::{Answer, Dialog};
use layout::Layout;
use reviews::Reviews;

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Rooms,
    About,
    Export,
}

pub struct GameScreen {
    location: Location,
    /// The last version of the files that could be read.
    outline: Outline,
    read_error: Option<String>,
    follower: Follower,
    /// The names of the rooms that have unsaved changes in a draft.
    drafted: Vec<String>,
    reviews: Reviews,
    done: Vec<Change>,
    undone: Vec<Change>,
    chosen: Place,
    /// The list should scroll to the chosen row.
    reveal: bool,
    /// The chosen row should take the focus.
    refocus: bool,
    tab: Tab,
    about_form: AboutForm,
    dialog: Option<Dialog>,
}

impl GameScreen {
    pub fn new(location: Location, outline: Outline, services: &mut Services) -> Self {
        let first = outline.rooms().next().map(|room| room.path.clone()).unwrap_or_default();
        if let Some(warning) = services.storage_warning() {
            services.notices.push(Tone::Bad, format!("{warning} Export the game's files to keep them."));
        }
        let mut screen = Self {
            location,
            outline,
            read_error: None,
            follower: Follower::default(),
            drafted: Vec::new(),
            reviews: Reviews::default(),
            done: Vec::new(),
            undone: Vec::new(),
            chosen: Place::default(),
            reveal: false,
            refocus: false,
            tab: Tab::Rooms,
            about_form: AboutForm::default(),
            dialog: None,
        };
        screen.read(&first, services);
        screen
    }

    fn refresh(&mut self, services: &Services) {
        let path = self.outline.path(self.chosen).to_owned();
        self.read(&path, services);
        // The question was about a row that is no longer the chosen one.
        if self.outline.path(self.chosen) != path {
            self.dialog = None;
        }
    }

    fn top_bar(&mut self, ui: &mut Ui, layout: &Layout) -> Option<Action> {
        let mut words = layout.title;
        let mut action =
            COMMANDS.get(Action::Back).show_icon(ui, words.cut_left_spaced(words.h, GAP + TIGHT), false);
        let mut row = layout.buttons;
        let play = COMMANDS.get(Action::Play);
        let button = play.button().primary();
        action = action.or(play.show_as(ui, row.cut_right_spaced(button.width(row.h), GAP), button));
        let help = layout.export.map(|_| Action::Help);
        for icon in help.into_iter().chain([Action::Redo, Action::Undo]) {
            let place = row.cut_right_spaced(row.h, TIGHT);
            action =
                action.or(ui.enabled(self.can(icon), |ui| COMMANDS.get(icon).show_icon(ui, place, false)));
        }

        ui.label(words.cut_top(WIDE), &self.outline.title(), LARGE.bold());
        ui.label(words, &self.location.label(), SMALL.sized(12.0).color(MUTED));

        let tabs = [(Tab::Rooms, "Rooms"), (Tab::About, "About"), (Tab::Export, "Export")];
        let tabs = &tabs[..if layout.export.is_some() { 2 } else { 3 }];
        if !tabs.iter().any(|(tab, _)| *tab == self.tab) {
            self.tab = Tab::Rooms;
        }
        ui.tabs_of(layout.tabs, tabs, &mut self.tab);
        action
    }

    /// Gives what the buttons ask for.
    fn panels(&mut self, ui: &mut Ui, services: &mut Services) -> Option<Action> {
        let layout = Layout::new(ui.screen());
        let from_bar = self.top_bar(ui, &layout);
        let from_page = match self.tab {
            Tab::Rooms => {
                let from_list = self.list(ui, layout.list);
                from_list
                    .or(self.chosen_panel(ui, layout.room, &services.skin))
                    .or(self.curve(ui, layout.curve))
            }
            Tab::About => {
                let entry = self.about_form.show(ui, layout.page, &self.outline);
                self.set_about(entry, services);
                None
            }
            Tab::Export => self.export_page(ui, layout.page),
        };
        if self.tab != Tab::About {
            self.save(services);
        }
        let from_strip = layout.export.and_then(|rect| self.export_strip(ui, rect));
        from_bar.or(from_page).or(from_strip)
    }
}

impl Screen for GameScreen {
    fn status(&self) -> String {
        let row = |place| {
            let mark = if place == self.chosen { ">" } else { "" };
            let verdict = self.outline.room(place).map(|room| self.reviews.of(room).verdict.words());
            format!("{mark}{} ({})", self.outline.title_at(place), verdict.unwrap_or("chapter".into()))
        };
        let rows: Vec<String> = self.outline.places().take(20).map(row).collect();
        let state = self.dialog.as_ref().map(Dialog::status);
        let state = state.unwrap_or(if self.reviews.is_working() { "reviewing" } else { "reviewed" });
        format!("game: {}; {}; {state}", self.outline.title(), rows.join(", "))
    }

    fn update(&mut self, input: &mut FrameInput, services: &mut Services) -> Option<Next> {
        if self.follower.is_due(input) {
            self.refresh(services);
        }
        self.reviews.work(&self.outline, self.outline.room(self.chosen), input);
        None
    }

    fn draw(&self, canvas: &mut Canvas, input: &FrameInput, _: &Services) {
        canvas.opaque(|canvas| canvas.block(input.window(), NIGHT));
    }

    fn widgets(&mut self, ui: &mut Ui, input: &mut FrameInput, services: &mut Services) -> Option<Next> {
        ui.page("game");
        let from_keys = COMMANDS.triggered(input).first().copied();
        // Shift with an arrow moves the row, and must not move the focus as well.
        if ui.shift() {
            ui.take(Nav::Up);
            ui.take(Nav::Down);
        }
        let from_buttons = self.panels(ui, services);
        let outcome = match &mut self.dialog {
            Some(dialog) => {
                let answer = dialog.show(ui, input, &self.outline, self.chosen)?;
                self.dialog = None;
                self.answer(answer, services).map(|()| None)
            }
            None => {
                let action = from_keys.or(from_buttons).or(ui.back().then_some(Action::Back))?;

                self.save(services);
                self.perform(action, services)
            }
        };
        services.notices.or_report(outcome)
    }

    /// A level becomes a room, after the chosen one.
    fn import(&mut self, import: Import, services: &mut Services) -> Result<Option<Next>, String> {
        let level = match import {
            Import::Level(level) => *level,
            Import::Tiles(rows) => Import::as_whole_level(&rows)?,
            Import::Game(game) => return game.edit(services).map(|route| Some(Next::Open(route))),
            other => return other.open(services),
        };
        self.dialog = None;
        let title = Some(level.name()).filter(|name| !name.is_empty()).unwrap_or("New room".into());
        self.answer(Answer::CopyLevel { title, text: level.text }, services).map(|()| None)
    }

    fn resume(&mut self, _: Outcome, services: &mut Services) -> Option<Next> {
        self.refresh(services);
        None
    }

    fn save(&mut self, services: &mut Services) {
        let entry = self.about_form.take_unfinished();
        self.set_about(entry, services);
    }

    fn activity(&self) -> Activity {
        if self.reviews.is_working() { Activity::Background } else { Activity::Resting }
    }

    fn assets(&self) -> Option<&Assets> {
        Some(&self.outline.assets)
    }

    fn errors(&self) -> Option<&str> {
        self.read_error.as_deref().or(self.outline.errors.as_deref())
    }

    fn message_area(&self, window: Rect) -> Rect {
        let layout = Layout::new(window);
        let mut area = if self.tab == Tab::Rooms { layout.room } else { layout.page };
        // The fields and the buttons of the other tabs are at the top.
        if self.tab != Tab::Rooms {
            area.cut_top(area.h * 0.7);
        }
        area
    }

    fn fragment(&self) -> Option<String> {
        let Location::Stored(_, file) = &self.location else { return None };
        Some(format!("{GAME_FRAGMENT}/{file}"))
    }
}
