//! The level editor.

mod bars;
mod camera;
mod command;
mod details;
mod dialogs;
mod hand;
mod marks;
mod palette;
mod proof;
#[cfg(test)]
mod tests;
mod trail;
mod trial;
mod verdict;
mod work;

use std::any::Any;

use blinkstep::level::edit::Document;
use blinkstep::level::{Cell, Grid};
use blinkstep::replay::{Playback, Replay};
use blinkstep::sound::Cue;
use macroquad::input::KeyCode;
use macroquad::math::{Rect, vec2};

pub use proof::playable;
pub use work::Work;

use super::play::hud;
use super::shelf::Parcel;
use super::{Context, Next, Screen, Session};
use crate::platform::Arrival;
use crate::ui::{self, Cut, Ui};
use camera::Camera;
use command::Command;
use details::Details;
use dialogs::Dialog;
use hand::Hand;
use marks::Arcs;
use proof::Proof;
use trail::Trail;

pub struct Editor {
    work: Work,
    camera: Camera,
    hand: Hand,
    proof: Proof,
    arcs: Arcs,
    /// The last attempt, and the document's origin at the time.
    attempt: Option<(Trail, Cell)>,
    /// A tile that is being pointed out, and since when.
    spotlight: Option<(Cell, f64)>,
    shows_route: bool,
    shows_reach: bool,
    details: Option<Details>,
    dialog: Option<Dialog>,
    over_shelf: bool,
    /// For what moves on the map.
    seconds: f32,
}

/// The parts of the window, in layout units.
struct Places {
    /// There is no room for words on buttons, nor for the tools beside them.
    narrow: bool,
    top: Rect,
    palette: Rect,
    details: Rect,
    bottom: Rect,
    map: Rect,
}

impl Editor {
    pub fn new(work: Work) -> Self {
        let (camera, hand, proof, arcs, attempt, spotlight, details, dialog, seconds) = Default::default();
        let (shows_route, shows_reach, over_shelf) = (true, true, false);
        Self {
            work,
            camera,
            hand,
            proof,
            arcs,
            attempt,
            spotlight,
            shows_route,
            shows_reach,
            details,
            dialog,
            over_shelf,
            seconds,
        }
    }

    /// It is opened from My levels, and goes back there.
    pub fn over_shelf(self) -> Self {
        Self { over_shelf: true, ..self }
    }

    /// Goes on with another level. This one's unsaved changes stay in its draft.
    fn switch(&self, work: Work) -> Next {
        Next::replace(Self { over_shelf: self.over_shelf, ..Self::new(work) })
    }

    fn places(&self, mut map: Rect) -> Places {
        let narrow = map.w < 1190.0;
        let top = map.cut_top(if narrow { 96.0 } else { 52.0 });
        let palette = map.cut_left(palette::width(if narrow { 1 } else { 3 }));
        let bottom = map.cut_bottom(44.0);
        let details = map.cut_right(if self.details.is_some() { 300.0 } else { 0.0 });
        Places { narrow, top, palette, details, bottom, map }
    }

    /// Pasted rows of tiles are carried. A whole level, however it comes, is added to My levels and opened.
    fn receive(&mut self, cx: &mut Context, arrival: &Arrival) -> Result<Next, String> {
        let piece = if let Arrival::Paste(text) = arrival { Some(Grid::parse(text)) } else { None };
        match piece {
            Some(Ok(piece)) if piece.width() == 0 => return Err("There is no text on the clipboard".into()),
            Some(Ok(piece)) => self.hand.carry(&mut self.work.document, &self.camera, piece),
            _ => match (Parcel::read(cx, arrival)?, piece) {
                (Some(parcel), _) => {
                    let work = match parcel.keep(cx) {
                        Ok(home) => Work::open(&cx.storage, home)?,
                        Err(error) => Work::copy(Document::open(&parcel.text).map_err(|_| error)?),
                    };
                    self.settle();
                    self.work.keep_draft(&cx.storage)?;
                    if self.work.is_unsaved() {
                        cx.report(Ok("Your unsaved changes are waiting in My levels".into()));
                    }
                    return Ok(self.switch(work));
                }
                (None, Some(Err(problems))) => return Err(format!("Cannot paste: {}", problems[0].message)),
                (None, _) => {}
            },
        }
        Ok(Next::Stay)
    }

    fn is_at_rest(&self) -> bool {
        !self.hand.is_busy() && !self.work.document.has_open_step()
    }

    /// Leaves no step open: a stroke counts as far as it has got, and tiles that are only carried do not.
    fn settle(&mut self) {
        if self.hand.carried.is_some() {
            self.hand.let_go(&mut self.work.document);
        }
        self.hand.drag = None;
        self.work.document.commit();
    }

    fn pan_by_keys(&mut self, cx: &mut Context) {
        const SPEED: f32 = 800.0;
        let axis = |less, more| f32::from(cx.devices.held(more)) - f32::from(cx.devices.held(less));
        let way = vec2(axis(KeyCode::Left, KeyCode::Right), axis(KeyCode::Up, KeyCode::Down));
        if way.length() > 0.0 {
            self.camera.pan(way * SPEED * self.camera.scale * cx.seconds as f32);
            cx.wake();
        }
    }

    fn widgets(&mut self, ui: &mut Ui, cx: &mut Context, places: &Places, typing: bool) -> Vec<Command> {
        ui.page("editor");
        if !typing {
            ui.pointer_only();
        }
        let mut commands = Vec::new();
        self.label_map(ui, cx, places.map);
        commands.extend(palette::show(ui, cx, places.palette, &self.hand, self.work.document.level().theme));
        if let Some(details) = &mut self.details {
            let area = bars::ground(ui, places.details);
            ui.enabled(self.hand.carried.is_none(), |ui| details.show(ui, cx, area, &mut self.work.document));
        }
        commands.extend(self.top_bar(ui, places));
        commands.extend(self.bottom_bar(ui, cx, places));
        if let Some((dialog, command)) = self.dialog.take().map(|dialog| dialog.show(ui, cx, &self.work)) {
            self.dialog = dialog;
            commands.extend(command);
        }
        commands
    }
}

impl Screen for Editor {
    fn frame(&mut self, cx: &mut Context) -> Next {
        let (size, typing) = (cx.window().size(), cx.widgets.is_typing());
        let scale = ui::scale(size);
        let places = self.places(Rect::new(0.0, 0.0, size.x / scale, size.y / scale));
        self.camera.update(places.map, scale, &self.work.document);
        cx.notices.keep_below(places.top.h);
        let free = self.dialog.is_none() && !typing;
        let mut commands = if self.dialog.is_none() { command::typed(cx) } else { Vec::new() };
        commands.retain(|command| free || matches!(command, Command::Save(_)));
        if free {
            self.pan_by_keys(cx);
        }
        self.hand.read(cx, &mut self.work.document, &mut self.camera, free);
        self.camera.update(places.map, scale, &self.work.document);
        if self.is_at_rest() {
            self.work.tend(cx);
            self.proof.follow(&self.work.document, cx.time);
            self.proof.work(cx, self.work.document.level());
        }
        cx.audio.cue(Cue::Music(Some(self.work.document.level().theme)));
        if !cx.unseen {
            self.draw_map(cx);
        }
        commands.extend(cx.ui(|ui, cx| self.widgets(ui, cx, &places, typing)));

        let mut outcomes = Vec::new();
        for arrival in
            cx.arrivals.extract_if(.., |it| !matches!(it, Arrival::Fragment(_))).collect::<Vec<_>>()
        {
            self.dialog = None;
            outcomes.push(self.receive(cx, &arrival));
        }
        outcomes.extend(commands.into_iter().map(|command| self.obey(cx, command)));
        let mut next = Next::Stay;
        for outcome in outcomes {
            match cx.or_report(outcome) {
                Next::Stay => {}
                other => next = other,
            }
        }
        // The draft is not tended while another screen is on top.
        if let Some(Err(error)) = matches!(next, Next::Push(_)).then(|| self.work.keep_draft(&cx.storage)) {
            cx.report(Err(error));
        }
        if self.is_at_rest() {
            self.proof.follow(&self.work.document, cx.time);
        }
        next
    }

    fn status(&self) -> String {
        let level = self.work.document.level();
        let state = if self.work.is_unsaved() { "unsaved" } else { "saved" };
        let doing = self.dialog.as_ref().map(Dialog::name).or(self.hand.carried.as_ref().map(|_| "placing"));
        let doing = doing.map(|doing| format!("; {doing}")).unwrap_or_default();
        let (width, height, verdict) = (level.grid.width(), level.grid.height(), self.summary().headline);
        format!("edit: {}; {width} by {height}; {state}; {verdict}{doing}", level.name)
    }

    fn resume(&mut self, cx: &mut Context, result: Option<Box<dyn Any>>) -> Next {
        let Some(session) = result.and_then(|result| result.downcast::<Session>().ok()) else {
            return Next::Stay;
        };
        let (game, run) =
            (session.game(), Replay { steps: session.recorder().steps().into(), recording: None });
        let trail = Trail::of(Playback::on(game.restarted(), run.clone()));
        self.attempt = Some((trail, self.work.document.origin()));
        if game.state.finished && self.work.offer_run(&cx.storage, game, run) {
            let time = hud::time(game.state.tick);
            cx.report(Ok(format!("Finished in {time} s. Share it, and friends race this run")));
        }
        Next::Stay
    }

    fn save(&mut self, cx: &mut Context) {
        self.settle();
        if let Err(error) = self.work.keep_draft(&cx.storage) {
            cx.fail(error);
        }
    }
}
