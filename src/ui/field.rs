//! One line of typed text.

use std::ops::Range;

use macroquad::math::{Rect, vec2};

use super::frame::Id;
use super::look::*;
use super::{Cut, Edit, Response, Style, Ui};
use crate::draw::canvas::{fade, mix};

/// In bytes: enough for a path or a pasted link.
const LONGEST: usize = 16_384;

/// What happened to a text field in this frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Unchanged,
    Changed,
    /// Ended by Enter.
    Entered,
    /// Ended by going to another control.
    Left,
    /// Ended by Escape; the text is as it was before.
    Cancelled,
}

impl Entry {
    /// The typing is over, and its text stands.
    pub fn is_done(self) -> bool {
        matches!(self, Self::Entered | Self::Left)
    }
}

pub struct Typing {
    pub id: Id,
    original: String,
    text: String,
    caret: usize,
    /// The other end of the selection.
    anchor: usize,
    /// How far the text is scrolled.
    shift: f32,

    /// The keystroke that opened the field must not also be typed into it.
    fresh: bool,
}

impl Typing {
    fn selection(&self) -> Range<usize> {
        self.caret.min(self.anchor)..self.caret.max(self.anchor)
    }

    fn replace(&mut self, range: Range<usize>, with: &str) {
        let with = &with[..with.floor_char_boundary((LONGEST + range.len()).saturating_sub(self.text.len()))];
        self.caret = range.start + with.len();
        self.anchor = range.start + with.len();
        self.text.replace_range(range, with);
    }

    fn apply(&mut self, edit: &Edit, selecting: bool) -> Option<Entry> {
        let selection = self.selection();
        let before = self.text.floor_char_boundary(self.caret.saturating_sub(1));
        let after = self.text.ceil_char_boundary(self.caret + 1);
        let mut go = |to| (self.caret, self.anchor) = (to, if selecting { self.anchor } else { to });
        match edit {
            Edit::Left => go(if selection.is_empty() || selecting { before } else { selection.start }),
            Edit::Right => go(if selection.is_empty() || selecting { after } else { selection.end }),
            Edit::Home => go(0),
            Edit::End => go(self.text.len()),
            Edit::SelectAll => (self.anchor, self.caret) = (0, self.text.len()),
            Edit::Insert(text) => {
                let text = text.replace(char::is_control, "");
                if !text.is_empty() {
                    self.replace(selection, &text);
                }
            }
            Edit::Backspace | Edit::Delete if !selection.is_empty() => self.replace(selection, ""),
            Edit::Backspace => self.replace(before..self.caret, ""),
            Edit::Delete => self.replace(self.caret..after, ""),
            Edit::Enter => return Some(Entry::Entered),
            Edit::Escape => {
                self.text.clone_from(&self.original);
                self.caret = 0;
                self.anchor = 0;
                return Some(Entry::Cancelled);
            }
        }
        None
    }
}

impl Ui<'_> {
    /// `text` follows each keystroke. `label` shows while it is empty.
    #[track_caller]
    pub fn text_field(&mut self, rect: Rect, label: &str, text: &mut String) -> Entry {
        let response = self.interact(rect, label);
        let style = style_for(rect.h);
        if response.clicked && !self.is_typing_in(response) {
            self.start_typing(response, text, !response.held);
        }
        let typing = self.is_typing_in(response);
        self.canvas.rounded_rect(rect, RADIUS, fade(NIGHT, 0.8));
        self.canvas.frame(rect, RADIUS, 1.5, mix(LINE, ACCENT, if typing { 1.0 } else { response.lit }));
        let inside = rect.inset(rect.h / 3.0, 0.0);
        if text.is_empty() {
            self.label(inside, label, style.color(fade(MUTED, 0.7)));
        }
        if typing {
            return self.type_in(inside, response, text, style);
        }
        self.label(inside, text, style);
        Entry::Unchanged
    }

    /// Starts typing in the text field just made, with all of `text` selected: for a dialog that has just opened.
    pub fn type_in_last(&mut self, text: &str) {
        let Some(item) = self.state.items.last() else { return };
        self.start_typing(Response { id: item.id, ..Response::default() }, text, true);
        // The field has been made already, so the next keystrokes that it sees are its own.
        self.state.typing.iter_mut().for_each(|typing| typing.fresh = false);
    }

    pub(super) fn is_typing_in(&self, response: Response) -> bool {
        self.state.typing.as_ref().is_some_and(|typing| typing.id == response.id)
    }

    pub(super) fn start_typing(&mut self, response: Response, text: &str, select: bool) {
        self.state.focus = Some(response.id);
        self.state.typing = Some(Typing {
            id: response.id,

            original: text.into(),
            text: text.into(),
            caret: text.len(),
            anchor: if select { 0 } else { text.len() },
            shift: 0.0,

            fresh: true,
        });
    }

    /// Edits and draws the field that is being typed in.
    pub(super) fn type_in(
        &mut self,
        rect: Rect,
        response: Response,
        text: &mut String,
        style: Style,
    ) -> Entry {
        let Some(mut typing) = self.state.typing.take() else { return Entry::Unchanged };
        let pointer = self.pointer();
        let input = &mut self.state.input;
        let fresh = std::mem::take(&mut typing.fresh);
        let edits: Vec<Edit> = input.edits.drain(..).filter(|_| !fresh).collect();
        let left = !fresh && (!input.nav.is_empty() || pointer.pressed && !response.hovered);
        let ended =
            edits.iter().find_map(|edit| typing.apply(edit, input.shift)).or(left.then_some(Entry::Left));
        if response.held && typing.selection().is_empty() | !fresh {
            typing.caret = style.index_at(&typing.text, pointer.at.x - rect.x + typing.shift);
            typing.anchor = if pointer.pressed || fresh { typing.caret } else { typing.anchor };
        }
        self.draw_typing(rect, &mut typing, style);
        self.state.animating |= ended.is_some() || !edits.is_empty();
        let entry = ended.unwrap_or(if *text == typing.text { Entry::Unchanged } else { Entry::Changed });
        text.clone_from(&typing.text);
        self.state.typing = ended.is_none().then_some(typing);
        entry
    }

    fn draw_typing(&mut self, rect: Rect, typing: &mut Typing, style: Style) {
        let [caret, anchor] = [typing.caret, typing.anchor].map(|index| style.width(&typing.text[..index]));
        let spare = (style.width(&typing.text) - rect.w + 2.0).max(0.0);
        typing.shift = typing.shift.min(spare).max(caret - rect.w + 2.0).min(caret);
        let left = rect.x - typing.shift;
        let line = rect.centered(rect.w, style.line_height());
        self.canvas.clipped(rect, |canvas| {
            let selected = Rect { x: left + caret.min(anchor), w: (caret - anchor).abs(), ..line };
            canvas.rect(selected, fade(ACCENT, 0.4));
            canvas.text(&typing.text, vec2(left, rect.center().y), style);
            canvas.rect(Rect { x: left + caret, w: 1.5, ..line }, INK);
        });
    }
}
