//! Everything that the lab can be told to do: one table for its keys, tooltips and help sheet.

use blinkstep::controls::{Action, Control};
use blinkstep::sim::{Command, TICK_RATE};
use macroquad::input::KeyCode;

use super::deck::{Deck, Mode, SLOW};
use super::desk::LETTERS;
use super::panel::Tab;
use super::{Dialog, Lab};
use crate::app::{Context, key_name};
use crate::ui::Tone;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Pause,
    Back,
    Forward,
    /// It goes on for as long as it is held.
    Rewind,
    Slower,
    Faster,
    Slow,
    Start,
    End,
    /// Loads it, or saves it if it is empty or Shift is held.
    State(usize),
    SaveReplay,
    Watch,
    TakeOver,
    Restart,
    Swap,
    Both,
    Search,
    SavePreset,
    Undo,
    PreviousStation,
    NextStation,
    Overlays,
    Panel,
    Focus,
    Help,
    Close,
}

pub struct Shortcut {
    pub act: Act,
    key: KeyCode,
    /// As it is printed; with `Ctrl+`, that is held too.
    pub cap: &'static str,
    pub help: &'static str,
}

const fn row(act: Act, key: KeyCode, cap: &'static str, help: &'static str) -> Shortcut {
    Shortcut { act, key, cap, help }
}

/// The help sheet's headings, each with the act that it starts at.
pub const SECTIONS: [(&str, Act); 4] = [
    ("Time", Act::Pause),
    ("Recording", Act::State(0)),
    ("Tuning", Act::Swap),
    ("Getting about", Act::PreviousStation),
];

pub const SHORTCUTS: [Shortcut; 28] = [
    row(Act::Pause, KeyCode::P, "P", "Pause or play"),
    row(Act::Back, KeyCode::Comma, ", <", "One tick back"),
    row(Act::Forward, KeyCode::Period, ". >", "One tick forward, with what is held"),
    row(Act::Rewind, KeyCode::Q, "Q", "Hold to rewind"),
    row(Act::Slow, KeyCode::M, "M", "Slow motion, 0.2×"),
    row(Act::Slower, KeyCode::Minus, "-", "Slower"),
    row(Act::Faster, KeyCode::Equal, "=", "Faster"),
    row(Act::Start, KeyCode::Home, "Home", "To the start of the recording"),
    row(Act::End, KeyCode::End, "End", "To its end"),
    row(Act::State(0), KeyCode::Key1, "1", "Load state 1; with Shift, save it"),
    row(Act::State(1), KeyCode::Key2, "2", "Load state 2; with Shift, save it"),
    row(Act::State(2), KeyCode::Key3, "3", "Load state 3; with Shift, save it"),
    row(Act::SaveReplay, KeyCode::F2, "F2", "Save the replay"),
    row(Act::Watch, KeyCode::V, "V", "Watch the recording"),
    row(Act::TakeOver, KeyCode::T, "T", "Take over from here"),
    row(Act::Restart, KeyCode::N, "N", "New attempt and recording"),
    row(Act::Swap, KeyCode::B, "B", "Swap tunings A and B"),
    row(Act::Both, KeyCode::G, "G", "Run the other one as a ghost"),
    row(Act::Search, KeyCode::F, "Ctrl+F", "Search the parameters"),
    row(Act::SavePreset, KeyCode::S, "Ctrl+S", "Save the preset"),
    row(Act::Undo, KeyCode::Z, "Ctrl+Z", "Undo a change of tuning"),
    row(Act::PreviousStation, KeyCode::LeftBracket, "[", "Previous station"),
    row(Act::NextStation, KeyCode::RightBracket, "]", "Next station"),
    row(Act::Overlays, KeyCode::O, "O", "Hide or show the overlays"),
    row(Act::Panel, KeyCode::F, "F", "Hide or show the panel"),
    row(Act::Focus, KeyCode::Enter, "Enter", "Steer the panel with the keys"),
    row(Act::Help, KeyCode::F1, "F1", "Keys and mouse"),
    row(Act::Close, KeyCode::Tab, "Tab", "Close the lab"),
];

/// A key that the player has bound to a move is theirs.
fn is_free(cx: &Context, key: KeyCode) -> bool {
    cx.controls.bindings.action(&Control::Key(key_name(key))).is_none()
}

/// Whether the key that opens the lab was just pressed.
pub fn is_asked_for(cx: &Context) -> bool {
    cx.devices.pressed(KeyCode::Tab) && is_free(cx, KeyCode::Tab) && !cx.devices.held(KeyCode::LeftAlt)
}

impl Act {
    pub fn shortcut(self) -> &'static Shortcut {
        SHORTCUTS.iter().find(|it| it.act == self).expect("every act has a key")
    }

    pub fn tooltip(self) -> String {
        format!("{}  ( {} )", self.shortcut().help, self.shortcut().cap)
    }

    pub fn is_held(self, cx: &Context) -> bool {
        cx.devices.held(self.shortcut().key) && is_free(cx, self.shortcut().key)
    }

    /// Those whose keys were pressed in this frame.
    pub fn pressed(cx: &Context) -> Vec<Self> {
        let strokes = cx.devices.strokes.iter().filter(|stroke| stroke.ctrl || is_free(cx, stroke.key));
        let acts = strokes.filter_map(|stroke| {
            let act = SHORTCUTS
                .iter()
                .find(|it| it.key == stroke.key && it.cap.starts_with("Ctrl") == stroke.ctrl)?
                .act;
            (!stroke.repeat || matches!(act, Self::Back | Self::Forward | Self::Undo)).then_some(act)
        });
        let closes = is_asked_for(cx).then_some(Self::Close);
        acts.filter(|act| *act != Self::Close).chain(closes).collect()
    }
}

impl Lab {
    /// This frame's keys and buttons.
    pub(super) fn read_keys(&mut self, cx: &mut Context) {
        if cx.widgets.is_typing() || cx.widgets.is_modal() || self.dialog.is_some() {
            return;
        }
        // While the keys steer the panel, these are its own.
        let taken = |act: &Act| self.focused && matches!(act, Act::Close | Act::Focus);
        self.acts.extend(Act::pressed(cx).into_iter().filter(|act| !taken(act)).collect::<Vec<_>>());
        let escape = cx.devices.pressed(KeyCode::Escape);
        if cx.controls.pressed(Action::Pause) && !escape {
            self.acts.push(Act::Focus);
        }
        if self.focused {
            return;
        }
        self.acts.extend(escape.then_some(Act::Close));
        let turned = isize::from(cx.devices.pressed(KeyCode::PageDown))
            - isize::from(cx.devices.pressed(KeyCode::PageUp));
        self.panel.turn(turned);
        if self.deck.mode == Mode::Watching {
            self.acts.extend(cx.controls.pressed(Action::Jump).then_some(Act::Pause));
            self.acts.extend(cx.controls.pressed(Action::Restart).then_some(Act::Start));
            let way =
                i32::from(cx.controls.pressed(Action::Right)) - i32::from(cx.controls.pressed(Action::Left));
            if way != 0 {
                self.deck.seek(cx, self.deck.tick().saturating_add_signed(way * TICK_RATE as i32));
            }
        } else if cx.controls.pressed(Action::Restart) {
            self.deck.command(cx, Command::Restart);
        }
    }

    pub(super) fn perform(&mut self, cx: &mut Context, act: Act) {
        let (deck, desk) = (&mut self.deck, &mut self.desk);
        match act {
            Act::Pause if deck.mode == Mode::Watching && deck.tick() == deck.end() => {
                deck.seek(cx, 0);
                deck.paused = false;
            }
            Act::Pause => deck.paused ^= true,
            Act::Back | Act::Start | Act::End => {
                let tick = [(Act::Start, 0), (Act::End, deck.end())].into_iter().find(|it| it.0 == act);
                deck.seek(cx, tick.map_or(deck.tick().saturating_sub(1), |it| it.1));
                deck.paused |= act == Act::Back || deck.mode != Mode::Watching;
            }
            Act::Forward => deck.step(cx, self.held | self.latched, desk.tuning()),
            Act::Rewind => self.rewinding = true,
            Act::Slower => deck.change_speed(-1),
            Act::Faster => deck.change_speed(1),
            Act::Slow => deck.session.clock.speed = if deck.session.clock.speed == SLOW { 1.0 } else { SLOW },
            Act::State(index) => match &self.states[index] {
                Some(state) if !cx.devices.ui.shift => {
                    let (paused, clock) = (deck.paused, deck.session.clock);
                    *deck = Deck { paused, ..state.clone() };
                    deck.session.clock = clock;
                }
                _ => {
                    self.states[index] = Some(deck.clone());
                    cx.notices.push(
                        Tone::Good,
                        format!("Saved state {0}. Press {0} to come back to it", index + 1),
                    );
                }
            },
            Act::SaveReplay => deck.session.export(cx),
            Act::Watch => {
                let from = if deck.tick() == deck.end() { 0 } else { deck.tick() };
                deck.seek(cx, from);
                (deck.mode, deck.paused) = (Mode::Watching, false);
            }
            Act::TakeOver => {
                deck.take_over();
                deck.paused = false;
            }
            Act::Restart => deck.restart(cx),
            Act::Swap => {
                desk.playing = 1 - desk.playing;
                desk.end_edit();
            }
            Act::Both => desk.both ^= true,
            Act::Search => {
                desk.panel = true;
                self.panel.start_typing(Tab::Tune);
            }
            Act::SavePreset => self.save_preset(cx, None),
            Act::Undo if !desk.undo() => cx.notices.push(Tone::Plain, "There is no change of tuning to undo"),
            Act::Undo => {}
            Act::PreviousStation | Act::NextStation => match self.station() {
                Some((course, index)) => {
                    let count = course.stations.len();
                    let next = (index + if act == Act::NextStation { 1 } else { count - 1 }) % count;
                    self.deck.command(cx, Command::Start(course.stations[next].cell));
                }
                None => self.panel.tab = Tab::Course,
            },
            Act::Overlays => desk.bare ^= true,
            Act::Panel => desk.panel ^= true,
            Act::Focus => (self.focused, desk.panel) = (!self.focused, true),
            Act::Help => self.dialog = Some(Dialog::Help),
            Act::Close if self.alone => self.dialog = Some(Dialog::Leave),
            Act::Close => self.closing = true,
        }
    }

    /// `A: floaty *`
    pub(super) fn slot_title(&self, index: usize) -> String {
        format!("{}: {}", LETTERS[index], self.desk.slots[index].title())
    }
}
