//! The level editor.

mod actions;
mod bars;
mod camera;
mod commands;
mod details;
mod dialogs;
mod fingers;
mod hint;
mod jump_arcs;
mod layout;
mod map;
mod palette;
mod proof;
mod review_panel;
mod share;
#[cfg(test)]
mod tests;
mod tools;
mod trail;
mod verdict;

use blinkstep::assets::Assets;
use blinkstep::level::Music;
use blinkstep::replay::{Playback, Replay};
use macroquad::input::KeyCode;
use macroquad::math::{Rect, vec2};

use crate::app::documents::{LevelFile, Location};
use crate::app::imports::{EDITOR_FRAGMENT, Import};
use crate::app::route::LabSubject;
use crate::app::{Activity, FrameInput, Next, Outcome, Route, Screen, Services, sharing};
use crate::draw::canvas::Canvas;
use crate::ui::{self, Notices, Tone, Ui};
use camera::Camera;
use commands::Action;
use details::Details;
use dialogs::Dialog;
use layout::Layout;
use map::{Map, Marks};
use proof::Proof;
use tools::Tools;
use trail::Trail;

pub struct Editor {
    file: LevelFile,
    camera: Camera,
    tools: Tools,
    proof: Proof,
    marks: Marks,
    details: Option<Details>,
    /// The review's panel is open, in the place of the details.
    shows_review: bool,
    dialog: Option<Dialog>,
    /// It was opened from My levels, and goes back there.
    over_my_levels: bool,
    /// The arrow keys are moving the view.
    panning: bool,
}

impl Editor {
    pub fn new(mut file: LevelFile, over_my_levels: bool, notices: &mut Notices) -> Self {
        if let Some(greeting) = file.greeting.take() {
            notices.push(Tone::Plain, greeting);
        }
        Self {
            file,
            camera: Camera::default(),
            tools: Tools::default(),
            proof: Proof::default(),
            marks: Marks::default(),
            details: None,
            shows_review: false,
            dialog: None,
            over_my_levels,
            panning: false,
        }
    }

    /// Goes on with another level. This one's unsaved changes stay in its draft.
    fn switch_to(&self, file: LevelFile) -> Next {
        Next::Replace(Route::Editor { file: Box::new(file), over_my_levels: self.over_my_levels })
    }

    fn layout(&self, window: Rect) -> Layout {
        Layout::new(window, self.details.is_some() || self.shows_review)
    }

    fn map(&self) -> Map<'_> {
        Map {
            document: &self.file.document,
            camera: &self.camera,
            tools: &self.tools,
            proof: &self.proof,
            marks: &self.marks,
            under_dialog: self.dialog.is_some(),
        }
    }

    fn is_between_edits(&self) -> bool {
        !self.tools.is_busy() && !self.file.document.has_open_step()
    }

    /// Leaves no step open: a stroke counts as far as it has got, and tiles that are only carried do not.
    fn end_edit(&mut self) {
        if self.tools.carried.is_some() {
            self.tools.cancel(&mut self.file.document);
        }
        self.tools.drag = None;
        self.file.document.commit();
    }

    fn pan_by_keys(&mut self, input: &FrameInput) {
        const SPEED: f32 = 800.0;
        let axis = |less, more| f32::from(input.devices.held(more)) - f32::from(input.devices.held(less));
        let way = vec2(axis(KeyCode::Left, KeyCode::Right), axis(KeyCode::Up, KeyCode::Down));
        self.camera.pan(way * SPEED * self.camera.scale * input.seconds as f32);
        self.panning = way.length() > 0.0;
    }

    /// Gives what the bars, the palette and the dialog ask for.
    fn panels(&mut self, ui: &mut Ui, input: &FrameInput, services: &mut Services) -> Vec<Action> {
        let layout = self.layout(ui.screen());
        let mut actions = Vec::new();
        self.map().draw_labels(ui, layout.map);
        actions.extend(hint::show(ui, layout.map, &self.map(), input.controls.device()));
        let theme = self.file.document.level().theme;
        actions.extend(palette::show(ui, layout.palette, &self.tools, theme, &services.skin));
        if let Some(details) = &mut self.details {
            self.file.document.set_assets(services.skin.assets());
            let area = bars::background(ui, layout.details);
            let outcome = ui
                .enabled(self.tools.carried.is_none(), |ui| details.show(ui, area, &mut self.file.document));
            if let Err(error) = outcome {
                services.notices.push(Tone::Bad, ui::sentence(&error));
            }
        }
        if self.shows_review {
            let area = bars::background(ui, layout.details);
            actions.extend(review_panel::show(ui, area, &self.proof, self.marks.crowd_since.is_some()));
        }
        actions.extend(bars::top(ui, &layout, &self.file, &self.map(), self.details.is_some()));
        actions.extend(bars::bottom(ui, &layout, &self.map(), input.time));
        if let Some(dialog) = &mut self.dialog
            && let Some(answer) = dialog.show(ui, input, &mut self.file, services)
        {
            self.dialog = None;
            actions.extend(answer);
        }
        actions
    }
}

impl Screen for Editor {
    fn status(&self) -> String {
        let level = self.file.document.level();
        let state = if self.file.is_unsaved() { "unsaved" } else { "saved" };
        let doing = self.dialog.as_ref().map(Dialog::name).or(self.tools.carried.as_ref().map(|_| "placing"));
        let doing = doing.map(|doing| format!("; {doing}")).unwrap_or_default();
        let verdict = self.proof.summary().headline;
        format!(
            "edit: {}; {} by {}; {state}; {verdict}{doing}",
            level.name,
            level.grid.width(),
            level.grid.height()
        )
    }

    fn update(&mut self, input: &mut FrameInput, services: &mut Services) -> Option<Next> {
        let area = self.layout(input.layout_window()).map;
        let scale = ui::scale(input.size);
        self.camera.update(area, scale, &self.file.document);
        let has_keys_and_pointer = self.dialog.is_none() && !input.typing;
        self.panning = false;
        if has_keys_and_pointer {
            self.pan_by_keys(input);
        }
        if let Err(error) =
            self.tools.read(input, &mut self.file.document, &mut self.camera, has_keys_and_pointer)
        {
            services.notices.push(Tone::Bad, error);
        }
        // The tools may have resized the map.
        self.camera.update(area, scale, &self.file.document);

        if self.is_between_edits() {
            if let Some(outcome) = self.file.update(&services.documents, input) {
                services.notices.report(outcome);
            }
            self.proof.follow(&self.file.document, input.time);
            self.proof.work(self.file.document.level(), input);
        }
        self.marks.update(self.file.document.level(), input);
        self.marks.crowd_since.take_if(|_| self.proof.report().is_none_or(|report| report.crowd.is_empty()));
        None
    }

    fn draw(&self, canvas: &mut Canvas, _: &FrameInput, services: &Services) {
        self.map().draw(canvas, &services.skin);
    }

    fn widgets(&mut self, ui: &mut Ui, input: &mut FrameInput, services: &mut Services) -> Option<Next> {
        ui.page("editor");
        if !input.typing {
            ui.pointer_only();
        }
        // The keys act after the widgets, so that Ctrl+S saves what has just been typed.
        let mut actions = if self.dialog.is_none() { commands::from_keys(input) } else { Vec::new() };
        actions.extend(self.panels(ui, input, services));
        let mut next = None;
        for action in actions {
            let outcome = self.perform(action, input.time, services);
            next = services.notices.or_report(outcome).or(next);
        }
        if self.is_between_edits() {
            self.proof.follow(&self.file.document, input.time);
        }
        next
    }

    /// Pasted rows of tiles are carried. A whole level is added to My levels and opened.
    fn import(&mut self, import: Import, services: &mut Services) -> Result<Option<Next>, String> {
        self.dialog = None;
        match import {
            Import::Tiles(tiles) => {
                self.tools.carry(&mut self.file.document, &self.camera, tiles);
                Ok(None)
            }
            Import::Level(level) => {
                self.end_edit();
                self.file.keep_draft(&services.documents)?;
                let file = level.edit(services)?;
                if self.file.is_unsaved() {
                    services.notices.push(Tone::Good, "Your unsaved changes are waiting in My levels");
                }
                Ok(Some(self.switch_to(file)))
            }
            Import::Game(game) => game.edit(services).map(|route| Some(Next::Open(route))),
            Import::Tuning(tuning) => {
                let subject = sharing::playable(self.file.document.level())
                    .map_or(LabSubject::TestCourse, LabSubject::Level);
                Ok(Some(Next::Open(Route::Lab { subject, files: Box::default(), tuning: Some(tuning) })))
            }
            other => other.open(services),
        }
    }

    fn resume(&mut self, outcome: Outcome, _: &mut Services) -> Option<Next> {
        if let Outcome::Played(session) = outcome {
            let recorder = session.attempt.recorder();
            let run = Replay { steps: recorder.steps().into(), recording: None };
            let trail = Trail::of(Playback::on(session.game().retuned(recorder.tuning().clone()), run));
            self.marks.last_attempt = Some((trail, self.file.document.origin()));
        }
        None
    }

    fn save(&mut self, services: &mut Services) {
        self.end_edit();
        if let Err(error) = self.file.keep_draft(&services.documents) {
            services.fail(error);
        }
    }

    fn activity(&self) -> Activity {
        if self.panning || self.marks.spotlight().is_some() || self.marks.crowd_since.is_some() {
            Activity::Playing
        } else if self.proof.is_working() {
            Activity::Background
        } else {
            Activity::Resting
        }
    }

    fn music(&self) -> Option<Music> {
        Some(self.file.document.level().music())
    }

    fn assets(&self) -> Option<&Assets> {
        matches!(self.file.location(), Location::Room(..)).then(|| self.file.document.assets())
    }

    fn message_area(&self, window: Rect) -> Rect {
        self.layout(window).messages
    }

    fn fragment(&self) -> Option<String> {
        match self.file.location() {
            Location::Stored(_, file) => Some(format!("{EDITOR_FRAGMENT}/{file}")),
            // The address stays that of the game's screen.
            Location::Room(..) => None,
            _ => Some(EDITOR_FRAGMENT.into()),
        }
    }
}
