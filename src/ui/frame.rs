//! One frame of widgets: who has the pointer and the focus, and what lasts until the next frame.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::panic::Location;

use macroquad::math::{Affine2, Rect, Vec2};

use super::field::Typing;
use super::focus::{self, Item, Repeat};
use super::guard::Guard;
use super::scroll::Scroll;
use super::{Input, Nav, Pointer};
use crate::draw::canvas::Canvas;

/// Every window is at least this many units across and down, so a layout that fits this fits anywhere.
pub const SMALLEST: f32 = 480.0;

/// Made from the page, the scope, the line of code that made the control, and how many that line has made before. A
/// label has no part in it, so a control stays the same one when its words change.
pub(super) type Id = u64;

/// What the widgets did that should be heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feedback {
    Move,
    Confirm,
    Back,
    Adjust,
    Refuse,
}

/// What a widget learns about itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct Response {
    /// Clicked, tapped or confirmed.
    pub clicked: bool,
    pub hovered: bool,
    pub focused: bool,
    /// The pointer went down on it, and was down at some time in this frame.
    pub held: bool,
    /// From 0 to 1, eased: how much it should be highlighted.
    pub lit: f32,
    pub(super) id: Id,
}

/// What widgets remember between frames.
#[derive(Default)]
pub struct State {
    pub(super) input: Input,
    /// The controls of the latest frame, in the order in which they were made.
    pub(super) items: Vec<Item>,
    pub(super) focus: Option<Id>,
    /// Where the focus last was, in case its widget goes.
    focus_place: Option<Rect>,
    /// The focus was moved by a key, so a list should bring it into view.
    pub(super) reveal: bool,
    /// A key or a pad moved the focus at the end of the last frame.
    stepped: bool,
    /// A control that its list should bring into view, though it may not have the focus.
    pub(super) revealed: Option<Id>,
    /// The widget on which the pointer went down, and where.
    pub(super) active: Option<Id>,
    pub(super) pressed_at: Vec2,
    /// The active widget follows the pointer, so a list must not take it for a scroll.
    pub(super) dragging: bool,
    /// Whether the pointer was used more lately than keys.
    pub(super) pointing: bool,
    pub(super) moved: Vec2,
    pub(super) typing: Option<Typing>,
    pub(super) scrolls: HashMap<Id, Scroll>,
    pub(super) tip: Option<(Rect, String)>,
    /// How long the pointer and the focus have stayed where they are.
    pub(super) idle_seconds: f32,
    pub(super) covered: Vec<Rect>,
    pub(super) animating: bool,
    /// How many modal layers the last frame had. Only the widgets of the last of them can be used.
    pub(super) top_layer: u32,
    pub(super) layers_made: u32,
    /// How many controls each line of code has made in this frame.
    made: HashMap<Id, u32>,
    guard: Guard,
    /// The latest frame's labels that are not under a modal layer, shortened as they were drawn.
    #[cfg(test)]
    pub words: Vec<String>,
    eased: HashMap<Id, (f32, bool)>,
    repeat: Repeat,
    page: Id,
    /// The focus of each page and layer that is not in use.
    parked: HashMap<(Id, u32), Id>,
    navigating: bool,
    feedback: Vec<Feedback>,
    scale: f32,
}

/// Makes widgets. Lengths are layout units, not pixels: see [`scale`].
pub struct Ui<'a> {
    pub canvas: &'a mut Canvas,
    pub(super) state: &'a mut State,
    pub(super) place: Place,
}

/// What encloses the widgets now being made.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub clip: Rect,
    pub layer: u32,
    pub enabled: bool,
    pub scope: Id,
}

/// Draws in the widgets' layout units, and takes no input: for a HUD.
pub fn paint<T>(canvas: &mut Canvas, draw: impl FnOnce(&mut Ui) -> T) -> T {
    State::default().frame(canvas, &Input::default(), draw)
}

/// From layout units to logical pixels.
pub fn scaled(rect: Rect, scale: f32) -> Rect {
    Rect::new(rect.x * scale, rect.y * scale, rect.w * scale, rect.h * scale)
}

/// Logical pixels to a layout unit: 1 at 1280 × 720, and on a phone no less than a finger needs.
pub fn scale(window: Vec2) -> f32 {
    (window.x / 1280.0).min(window.y / 720.0).max((window.min_element() / SMALLEST).min(0.8))
}

impl State {
    /// Runs and draws one frame of widgets, after `Canvas::begin`.
    pub fn frame<T>(&mut self, canvas: &mut Canvas, input: &Input, widgets: impl FnOnce(&mut Ui) -> T) -> T {
        self.scale = scale(canvas.size());
        self.begin(input);
        let size = canvas.size() / self.scale;
        let place = Place { clip: Rect::new(0.0, 0.0, size.x, size.y), layer: 0, enabled: true, scope: 0 };
        let result = canvas.transformed(Affine2::from_scale(Vec2::splat(self.scale)), |canvas| {
            let mut ui = Ui { canvas, state: self, place };
            let result = widgets(&mut ui);

            ui.draw_tooltip();
            result
        });
        self.end();
        result
    }

    /// Whether keys are going into a text field, so that shortcuts should wait.
    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    /// The control that is being typed in, in logical pixels.
    pub fn text_field(&self) -> Option<Rect> {
        let typing = self.typing.as_ref()?;
        self.items.iter().find(|item| item.id == typing.id).map(|item| scaled(item.rect, self.scale))
    }

    /// Whether a question or another modal layer is open.
    fn is_modal(&self) -> bool {
        self.top_layer > 0
    }

    /// Whether a widget lies at this place in logical pixels.
    pub fn covers(&self, at: Vec2) -> bool {
        self.is_modal() || self.covered.iter().any(|rect| rect.contains(at / self.scale))
    }

    /// Whether the next frame would differ even with no input.
    pub fn is_animating(&self) -> bool {
        self.animating
    }

    pub fn take_feedback(&mut self) -> Vec<Feedback> {
        std::mem::take(&mut self.feedback)
    }

    /// The label of the control that has the focus.
    #[cfg(test)]
    pub fn focused(&self) -> Option<&str> {
        self.items.iter().find(|item| Some(item.id) == self.focus).map(|item| &*item.label)
    }

    /// Each usable control's label and place in logical pixels.
    #[cfg(test)]
    pub fn controls(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.items.iter().filter(|item| item.usable).map(|item| (&*item.label, scaled(item.rect, self.scale)))
    }

    /// Each usable control's label, and the part of it that is not scrolled out of view, in layout units.
    #[cfg(test)]
    pub fn visible_controls(&self) -> impl Iterator<Item = (&str, Rect)> {
        let usable = self.items.iter().filter(|item| item.usable);
        usable.filter_map(|item| {
            Some((&*item.label, item.rect.intersect(Rect { x: -1e4, w: 2e4, ..item.clip })?))
        })
    }

    pub(super) fn has_focus(&self, id: Id) -> bool {
        self.navigating && self.focus == Some(id)
    }

    fn begin(&mut self, input: &Input) {
        let before = self.input.pointer.at;
        self.input.clone_from(input);
        self.input.pointer.at /= self.scale;
        let Input { pointer, nav, held, seconds, .. } = &mut self.input;
        *seconds = seconds.clamp(0.0, 0.1);
        self.repeat.add(nav, *held, *seconds);
        self.guard.begin_frame(*pointer, *seconds);
        self.moved = if pointer.pressed { Vec2::ZERO } else { pointer.at - before };
        if pointer.pressed {
            self.pressed_at = pointer.at;
            self.active = None;
            self.dragging = false;
        }
        let pointed = pointer.pressed || pointer.wheel != 0.0 || pointer.at != before;
        self.pointing = nav.is_empty() && (self.pointing || pointed);
        self.animating = pointed || pointer.released || held.is_some() || !nav.is_empty();
        self.idle_seconds = if self.animating { 0.0 } else { self.idle_seconds + *seconds };
        if self.typing.is_some() && !input.pad {
            nav.retain(|step| matches!(step, Nav::Next | Nav::Previous));
        }
        self.items.clear();
        self.made.clear();
        #[cfg(test)]
        self.words.clear();
        self.covered.clear();
        self.feedback.clear();
        self.navigating = true;
        self.tip = None;
        self.layers_made = 0;
    }

    fn end(&mut self) {
        if !self.input.pointer.down {
            self.active = None;
        }
        self.eased.retain(|_, (_, used)| std::mem::take(used));
        self.typing.take_if(|typing| self.items.iter().all(|item| item.id != typing.id));
        self.reveal = false;
        self.revealed = None;
        self.stepped = false;
        if self.top_layer != self.layers_made {
            self.turn_to(self.page, self.layers_made);
            return;
        }
        let usable: Vec<&Item> = self.items.iter().filter(|item| item.usable).collect();
        let known = usable.iter().copied().find(|item| Some(item.id) == self.focus);
        let Some(mut item) = known.or_else(|| focus::nearest(&usable, self.focus_place)) else { return };
        for &step in &self.input.nav {
            if let Some(next) = focus::step(&usable, item, step) {
                item = next;
                self.stepped = true;
                self.feedback.push(Feedback::Move);
            }
        }
        if self.focus != Some(item.id) {
            self.reveal = !self.pointing;
            self.animating = true;
        }
        self.focus = Some(item.id);
        self.focus_place = Some(item.rect);
    }

    fn turn_to(&mut self, page: Id, layer: u32) {
        if let Some(focus) = self.focus.filter(|_| page != self.page || layer > self.top_layer) {
            self.parked.insert((self.page, self.top_layer), focus);
        }
        self.focus = self.parked.remove(&(page, layer));
        self.page = page;
        self.top_layer = layer;
        self.focus_place = None;
        self.active = None;
        self.reveal = true;
        self.animating = true;
    }
}

pub(super) fn hash(value: impl Hash) -> Id {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Ui<'_> {
    /// The whole window.
    pub fn screen(&self) -> Rect {
        let size = self.canvas.size() / self.state.scale;
        Rect::new(0.0, 0.0, size.x, size.y)
    }

    pub fn pointer(&self) -> Pointer {
        self.state.input.pointer
    }

    /// Where the pointer went down, if it was down at some time in this frame.
    pub fn pressed_at(&self) -> Option<Vec2> {
        (self.pointer().down || self.pointer().released).then_some(self.state.pressed_at)
    }

    /// Whether a text field is being typed in.
    pub fn is_typing(&self) -> bool {
        self.state.is_typing()
    }

    /// Whether the pointer is over none of the widgets made so far, and did not go down on one.
    pub fn is_pointer_free(&self) -> bool {
        self.state.active.is_none() && !self.state.covers(self.pointer().at * self.state.scale)
    }

    /// Keeps the pointer in `rect` from what lies behind, as a panel does.
    pub fn block_pointer(&mut self, rect: Rect) {
        self.state.covered.push(rect);
    }

    pub fn shift(&self) -> bool {
        self.state.input.shift
    }

    /// Since the last frame.
    pub fn seconds(&self) -> f32 {
        self.state.input.seconds
    }

    /// Names the page, before its first widget. Each page keeps its own focus for when it is returned to.
    pub fn page(&mut self, name: impl Hash) {
        let page = hash(name);
        if page != self.state.page {
            self.state.turn_to(page, 0);
        }
    }

    /// For a frame in which a screen has no controls.
    pub fn page_without_widgets(&mut self) {
        self.page("no widgets");
        self.pointer_only();
    }

    /// For this frame, leaves the keys and the pad to the game behind the widgets. A modal layer still takes them.
    pub fn pointer_only(&mut self) {
        if !self.state.is_modal() {
            self.state.navigating = false;
            self.state.input.nav.clear();
        }
    }

    /// Whether `step` was pressed and nothing has used it yet. Uses it up.
    pub fn take(&mut self, step: Nav) -> bool {
        let found =
            self.state.input.nav.iter().position(|&pressed| pressed == step).filter(|_| self.is_live());
        found.map(|index| self.state.input.nav.remove(index)).is_some()
    }

    /// Whether the player asked to go back.
    pub fn back(&mut self) -> bool {
        let back = self.take(Nav::Back);
        self.sound_if(back, Feedback::Back)
    }

    /// Gives the focus to the control just made.
    pub fn focus_last(&mut self) {
        self.state.focus = self.state.items.last().map(|item| item.id);
        self.state.animating = true;
    }

    /// Scrolls the control just made into view.
    pub fn reveal_last(&mut self) {
        self.state.revealed = self.state.items.last().map(|item| item.id);
    }

    /// Whether a key or a pad has just moved the focus to the control just made.
    pub fn has_moved_to_last(&self) -> bool {
        self.state.stepped && self.state.items.last().is_some_and(|item| self.state.has_focus(item.id))
    }

    /// Makes the control just made the one that a fresh page starts on.
    pub fn prefer_last(&mut self) {
        if let Some(item) = self.state.items.last_mut() {
            item.preferred = true;
        }
    }

    /// Tells apart the controls that one line of code makes, where their order may change.
    pub fn scoped<T>(&mut self, name: impl Hash, widgets: impl FnOnce(&mut Ui) -> T) -> T {
        self.within(Place { scope: hash((self.place.scope, name)), ..self.place }, 1.0, widgets)
    }

    /// Unless `enabled`, the widgets are dim and cannot be used.
    pub fn enabled<T>(&mut self, enabled: bool, widgets: impl FnOnce(&mut Ui) -> T) -> T {
        let place = Place { enabled: enabled && self.place.enabled, ..self.place };
        self.within(place, if enabled { 1.0 } else { 0.38 }, widgets)
    }

    /// Widgets that can hardly be seen cannot be used.
    pub fn faded<T>(&mut self, opacity: f32, widgets: impl FnOnce(&mut Ui) -> T) -> T {
        const LEGIBLE: f32 = 0.3;
        self.within(
            Place { enabled: self.place.enabled && opacity >= LEGIBLE, ..self.place },
            opacity,
            widgets,
        )
    }

    /// Cuts the widgets, and where they can be clicked, to `rect`.
    pub fn clipped<T>(&mut self, rect: Rect, widgets: impl FnOnce(&mut Ui) -> T) -> T {
        let place = Place { clip: rect.intersect(self.place.clip).unwrap_or_default(), ..self.place };
        let state = &mut *self.state;
        self.canvas.clipped(rect, |canvas| widgets(&mut Ui { canvas, state, place }))
    }

    /// Whether any of `rect` lies inside the enclosing clip.
    pub fn is_in_view(&self, rect: Rect) -> bool {
        rect.overlaps(&self.place.clip)
    }

    /// Whether `rect` is worth drawing in this frame.
    pub fn shows(&self, rect: Rect) -> bool {
        self.is_in_view(rect) && !self.state.input.unseen
    }

    /// Makes `rect` a control and draws nothing: the start of every widget, and of a screen's own. `label` names it
    /// for tests.
    #[track_caller]
    pub fn interact(&mut self, rect: Rect, #[cfg_attr(not(test), expect(unused))] label: &str) -> Response {
        let line = self.id(Location::caller());
        let made = self.state.made.entry(line).or_default();
        let id = hash((line, *made));
        *made += 1;
        let usable = self.is_live();
        let pointer = self.pointer();
        let hovered = usable && self.is_under_pointer(rect);
        let state = &mut *self.state;
        state.items.push(Item {
            id,
            rect,
            #[cfg(test)]
            label: label.into(),
            #[cfg(test)]
            clip: self.place.clip,
            usable,
            preferred: false,
        });
        state.covered.extend(rect.intersect(self.place.clip));
        let admitted = usable && state.guard.admits(id, pointer);
        if hovered && pointer.pressed && admitted {
            state.active = Some(id);
        }
        let held = usable && state.active == Some(id);
        if held || (hovered && state.moved != Vec2::ZERO && state.active.is_none()) {
            state.focus = Some(id);
        }
        let focused = usable && state.has_focus(id);
        let lit = if state.pointing { held || (hovered && state.active.is_none()) } else { focused };
        let clicked = (held && hovered && pointer.released) || (focused && self.take(Nav::Confirm));
        Response { clicked, hovered, focused, held, lit: self.ease((id, "lit"), f32::from(lit)), id }
    }

    /// A value that follows `target` smoothly, and starts there.
    pub fn ease(&mut self, name: impl Hash, target: f32) -> f32 {
        let pull = 1.0 - (-22.0 * self.seconds()).exp();
        let (value, used) = self.state.eased.entry(hash(name)).or_insert((target, true));
        *value = if (target - *value).abs() < 0.004 { target } else { *value + (target - *value) * pull };
        *used = true;
        self.state.animating |= *value != target;
        *value
    }

    /// Asks for a sound if `happened`, and hands that back.
    pub fn sound_if(&mut self, happened: bool, feedback: Feedback) -> bool {
        self.state.feedback.extend(happened.then_some(feedback));
        happened
    }

    pub(super) fn id(&self, name: impl Hash) -> Id {
        hash((self.state.page, self.place.scope, self.place.layer, name))
    }

    /// Whether the widgets now being made can be used.
    pub fn is_live(&self) -> bool {
        self.place.enabled && self.place.layer == self.state.top_layer
    }

    /// The pointer stays where a finger last was, so after a touch it counts only while the finger is down.
    pub(super) fn is_under_pointer(&self, rect: Rect) -> bool {
        let Pointer { at, touch, down, released, .. } = self.pointer();
        (!touch || down || released) && rect.contains(at) && self.place.clip.contains(at)
    }

    pub(super) fn within<T>(&mut self, place: Place, opacity: f32, widgets: impl FnOnce(&mut Ui) -> T) -> T {
        let state = &mut *self.state;
        self.canvas.faded(opacity, |canvas| widgets(&mut Ui { canvas, state, place }))
    }
}
