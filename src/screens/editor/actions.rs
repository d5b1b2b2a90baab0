//! What each of the editor's actions does.

use blinkstep::level::edit::Area;
use blinkstep::level::{Cell, Tile};
use blinkstep::replay::Playback;

use super::Editor;
use super::commands::{Action, Exit};
use super::dialogs::Dialog;
use super::share::Share;
use super::tools::Tool;
use crate::app::documents::{LevelFile, WriteError};
use crate::app::route::{Files, LabSubject};
use crate::app::sharing::{self, playable};
use crate::app::{Next, Outcome, Route, Services};
use crate::platform;
use crate::ui::Tone;

const ZOOM_STEP: f32 = 1.4;

type Performed = Result<Option<Next>, String>;

fn watch(playback: Playback) -> Next {
    Next::Open(Route::lab(LabSubject::Replay(playback), Files::default()))
}

impl Editor {
    /// `now` is in seconds.
    pub(super) fn perform(&mut self, action: Action, now: f64, services: &mut Services) -> Performed {
        let was_busy = self.tools.is_busy();
        let document = &mut self.file.document;
        if !matches!(action, Action::ZoomIn | Action::ZoomOut | Action::Fit) {
            self.tools.cancel(document);
            document.commit();
        }
        match action {
            Action::Tool(tool) => self.tools.choose_tool(tool),
            Action::Tile(tile) => self.tools.choose_tile(tile),
            // Cancelling the stroke was all that these had to do.
            Action::Undo | Action::Escape if was_busy => {}
            Action::Undo => {
                self.tools.selection = None;
                document.undo();
            }
            Action::Redo => {
                self.tools.selection = None;
                document.redo();
            }
            Action::SelectAll => {
                self.tools.choose_tool(Tool::Select);
                self.tools.selection = Some(Area::of(document.grid()));
            }
            Action::Copy => self.copy_selection(services)?,
            Action::Cut => {
                self.copy_selection(services)?;
                self.clear_selection();
            }
            Action::Paste => platform::ask_for_paste(),
            Action::Clear => self.clear_selection(),
            Action::Escape if self.tools.selection.is_some() => self.tools.selection = None,
            Action::Escape if self.details.is_some() => self.details = None,
            Action::Escape if self.shows_review => self.shows_review = false,
            Action::Escape | Action::Menu => self.dialog = Some(Dialog::Menu),
            Action::Help => self.dialog = Some(Dialog::Help),
            Action::ZoomIn => self.camera.zoom(ZOOM_STEP, self.camera.view.area.center(), document.grid()),
            Action::ZoomOut => {
                self.camera.zoom(1.0 / ZOOM_STEP, self.camera.view.area.center(), document.grid())
            }
            Action::Fit => self.camera.fit(),
            Action::PointOut(cell) => self.point_out(cell, now),
            Action::NextWarning => self.point_out_next_warning(now),
            Action::Check => self.proof.request(),
            Action::ToggleRoute => self.marks.shows_route ^= true,
            Action::ToggleReach => self.marks.shows_reach ^= true,
            Action::ToggleDetails => {
                self.details = self.details.is_none().then(Default::default);
                self.shows_review = false;
            }
            Action::ToggleReview => {
                self.shows_review ^= true;
                self.details = None;
            }
            Action::ToggleCrowd => self.marks.crowd_since = self.marks.crowd_since.xor(Some(now)),
            Action::WatchTrap(index) => return Ok(self.proof.way_into_trap(index).map(watch)),
            Action::WatchWithout(need) => return Ok(self.proof.route_without(need).map(watch)),
            Action::Play => return self.play(false),
            Action::PlayFromCursor => return self.play(true),
            Action::Share => {
                let game = playable(document.level())?;
                let run = services.documents.best_run(self.file.location(), &game);
                self.dialog = Some(Dialog::Share(Box::new(Share::new(game, run)?)));
            }
            Action::Save(exit) => {
                let outcome = self.file.save(&services.documents);
                return self.after_saving(outcome, exit, services);
            }
            Action::Overwrite(exit) => {
                let outcome = self.file.overwrite(&services.documents);
                return self.after_saving(outcome, exit, services);
            }
            Action::SaveCopy(exit) => {
                let outcome = self.file.save_copy(&services.documents).map_err(WriteError::Failed);
                return self.after_saving(outcome, exit, services);
            }
            Action::SaveAs => self.dialog = Some(Dialog::save_as(&self.file)),
            Action::Reload => services.notices.push(Tone::Good, self.file.reload(&services.documents)?),
            Action::OpenFile if platform::ask_for_file() => {}
            Action::OpenFile => return self.perform(Action::Leave(Exit::MyLevels), now, services),
            Action::Download(exit) => {
                let exported =
                    services.documents.export(&self.file.file_name(), &self.file.document.text())?;
                services.notices.push(Tone::Good, exported);
                return Ok(exit.map(|exit| self.leave(exit, services)));
            }
            Action::Leave(exit) if self.file.is_unsaved() => self.dialog = Some(Dialog::Unsaved(exit)),
            Action::Leave(exit) | Action::Discard(exit) => return Ok(Some(self.leave(exit, services))),
        }
        Ok(None)
    }

    fn copy_selection(&self, services: &mut Services) -> Result<(), String> {
        let tiles =
            self.file.document.copy(self.tools.selection.ok_or("Nothing is selected: press 7 and drag")?);
        sharing::copy(&tiles.to_string())?;
        services
            .notices
            .push(Tone::Good, format!("Copied {} × {} tiles as text", tiles.width(), tiles.height()));
        Ok(())
    }

    fn clear_selection(&mut self) {
        if let Some(area) = self.tools.selection.take() {
            self.file.document.paint(area, Tile::Air);
            self.file.document.commit();
        }
    }

    fn point_out(&mut self, cell: Cell, now: f64) {
        self.camera.show(cell);
        self.marks.point_out(cell, now);
    }

    /// In reading order, from the tile that was pointed out last.
    fn point_out_next_warning(&mut self, now: f64) {
        let order = |cell: Cell| (cell.y, cell.x);
        let last = self.marks.last_pointed_out().map(order);
        let mut cells = self.proof.warnings.iter().map(|warning| warning.cell);
        if let Some(cell) = cells.clone().find(|&cell| Some(order(cell)) > last).or(cells.next()) {
            self.point_out(cell, now);
        }
    }

    fn play(&self, from_cursor: bool) -> Performed {
        let game = playable(self.file.document.level())?;
        let cursor = self.tools.cursor.filter(|&cell| game.can_start_at(cell));
        let from = from_cursor.then(|| cursor.ok_or("Point at a free tile to play from it")).transpose()?;
        Ok(Some(Next::Open(Route::Trial { game, location: self.file.location().clone(), from })))
    }

    fn after_saving(
        &mut self,
        outcome: Result<String, WriteError>,
        exit: Option<Exit>,
        services: &mut Services,
    ) -> Performed {
        match outcome {
            Ok(_) | Err(WriteError::Failed(_)) if let Some(reason) = services.storage_warning() => {
                self.dialog = Some(Dialog::OfferDownload(reason, exit));
                Ok(None)
            }
            Ok(message) => {
                services.notices.push(Tone::Good, message);
                Ok(exit.map(|exit| self.leave(exit, services)))
            }
            Err(WriteError::Conflict) => {
                self.dialog = Some(Dialog::Conflict(exit));
                Ok(None)
            }
            Err(WriteError::Failed(error)) => Err(format!("Not saved: {error}")),
        }
    }

    /// Any changes have been saved, or given up.
    fn leave(&mut self, exit: Exit, services: &Services) -> Next {
        self.file.discard_changes(&services.documents);
        match exit {
            Exit::NewLevel => self.switch_to(LevelFile::starter()),
            Exit::MyLevels if !self.over_my_levels => Next::Replace(Route::MyLevels),
            Exit::MyLevels | Exit::Back => Next::Close(Outcome::Edited(self.file.location().clone())),
        }
    }
}
