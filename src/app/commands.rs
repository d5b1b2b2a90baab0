//! A screen's commands as one table, which gives its keys, its buttons and its sheet of help.

use blinkstep::controls::{self, Control};
use macroquad::input::KeyCode;
use macroquad::math::{Rect, vec2};

use super::input::{Stroke, key_name};
use super::{Event, FrameInput};
use crate::ui::look::*;
use crate::ui::menu::Menu;
use crate::ui::{Button, Cut, Icon, Piece, Ui};

/// A way to give a command without pointing at it.
#[derive(Clone, Copy, PartialEq)]
pub enum Trigger {
    /// With or without Shift, unless another command asks for Shift.
    Key(KeyCode),
    Shift(KeyCode),
    Ctrl(KeyCode),
    CtrlShift(KeyCode),
    /// Whichever key types it.
    Typed(char),
    /// Whatever the player has bound: a key, a pad's button or a touch control.
    Bound(controls::Action),
    Pad(controls::Button),
}

/// One row of a table. `A` is the screen's own enum of what it can do.
pub struct Command<A> {
    pub action: A,
    /// On its button.
    pub label: &'static str,
    pub icon: Option<Icon>,
    /// For its tooltip and the sheet of help.
    pub help: &'static str,
    /// Its keys, as they are printed. The sheet of help lists only the commands that have this.
    pub keys: &'static str,
    triggers: &'static [Trigger],
    repeats: bool,
    works_while_typing: bool,
}

impl<A: Copy> Command<A> {
    pub const fn new(action: A, label: &'static str) -> Self {
        Self {
            action,
            label,
            icon: None,
            help: label,
            keys: "",
            triggers: &[],
            repeats: false,
            works_while_typing: false,
        }
    }

    pub const fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    pub const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    pub const fn keys(self, keys: &'static str, triggers: &'static [Trigger]) -> Self {
        Self { keys, triggers, ..self }
    }

    /// Triggers that are not worth printing.
    pub const fn on(self, triggers: &'static [Trigger]) -> Self {
        Self { triggers, ..self }
    }

    /// Holding its key gives it again and again.
    pub const fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    pub const fn while_typing(self) -> Self {
        Self { works_while_typing: true, ..self }
    }

    pub fn button(&self) -> Button<'static> {
        let button = Button::new(self.label);
        self.icon.map_or(button, |icon| button.icon(icon))
    }

    pub fn tooltip(&self) -> String {
        if self.keys.is_empty() { self.help.into() } else { format!("{}  ( {} )", self.help, self.keys) }
    }

    /// Makes `button` give this command.
    #[track_caller]
    pub fn show_as(&self, ui: &mut Ui, rect: Rect, button: Button) -> Option<A> {
        let clicked = ui.button(rect, button);
        if self.help != self.label || !self.keys.is_empty() {
            ui.tooltip(&self.tooltip());
        }
        clicked.then_some(self.action)
    }

    #[track_caller]
    pub fn show(&self, ui: &mut Ui, rect: Rect) -> Option<A> {
        self.show_as(ui, rect, self.button())
    }

    /// A column of lines, as on the title screen.
    pub fn show_menu(commands: &[&Self], menu: &mut Menu, ui: &mut Ui, area: Rect) -> Option<A> {
        let lines: Vec<_> = commands.iter().map(|it| (it.icon.unwrap_or(Icon::Play), it.label)).collect();
        menu.show(ui, area, &lines).map(|index| commands[index].action)
    }

    /// Its icon alone.
    #[track_caller]
    pub fn show_icon(&self, ui: &mut Ui, rect: Rect, selected: bool) -> Option<A> {
        let clicked = ui.icon_button(rect, self.icon.unwrap_or(Icon::Info), self.label, selected);
        ui.tooltip(&self.tooltip());
        clicked.then_some(self.action)
    }
}

pub struct Section<A: 'static> {
    pub title: &'static str,
    pub commands: &'static [Command<A>],
    /// Lines for the sheet of help that are not commands, as the pointer's gestures are: what to do, and what it does.
    pub notes: &'static [(&'static str, &'static str)],
}

/// What else is using the keys on a screen, and so comes before its commands.
#[derive(Clone, Copy, PartialEq)]
pub enum KeysSharedWith {
    Nothing,
    /// A key that the player has bound to a move stays theirs.
    Play,
    /// A key that works the menu does nothing more, whatever it is bound to.
    Menu,
}

pub struct Commands<A: 'static> {
    pub shared_with: KeysSharedWith,
    pub sections: &'static [Section<A>],
}

impl<A> Section<A> {
    /// For a screen with no sheet of help.
    pub const fn untitled(commands: &'static [Command<A>]) -> Self {
        Self { title: "", commands, notes: &[] }
    }
}

impl<A: Copy + PartialEq> Commands<A> {
    pub fn all(&self) -> impl Iterator<Item = &'static Command<A>> + use<A> {
        self.sections.iter().flat_map(|section| section.commands)
    }

    #[track_caller]
    pub fn get(&self, action: A) -> &'static Command<A> {
        self.all().find(|command| command.action == action).expect("the action has a row in its table")
    }

    /// What this frame's keys and pad ask for.
    pub fn triggered(&self, input: &FrameInput) -> Vec<A> {
        let typed = input.events.iter().filter_map(|event| match *event {
            Event::Char(letter) => self.find(Trigger::Typed(letter)),
            _ => None,
        });
        let struck = input.devices.strokes.iter().filter_map(|&stroke| self.for_stroke(stroke, input));
        let mut commands: Vec<&Command<A>> = typed.chain(struck).collect();
        let works_menu = self.shared_with == KeysSharedWith::Menu && !input.devices.ui.nav.is_empty();
        // One press gives one command, even where its key is also bound to an action.
        if commands.is_empty() && !works_menu {
            let is_pressed = |trigger: &Trigger| match *trigger {
                Trigger::Bound(action) => input.controls.pressed(action),
                Trigger::Pad(button) => input.controls.pressed_controls().contains(&Control::Button(button)),
                _ => false,
            };
            commands.extend(self.all().filter(|command| command.triggers.iter().any(is_pressed)));
        }
        commands.retain(|command| command.works_while_typing || !input.typing);
        commands.iter().map(|command| command.action).collect()
    }

    /// Whether a plain key of this action is down.
    pub fn is_held(&self, action: A, input: &FrameInput) -> bool {
        let is_down = |trigger: &Trigger| matches!(*trigger, Trigger::Key(key) if input.devices.held(key) && self.may_use(key, input));
        !input.typing && self.get(action).triggers.iter().any(is_down)
    }

    fn find(&self, trigger: Trigger) -> Option<&'static Command<A>> {
        self.all().find(|command| command.triggers.contains(&trigger))
    }

    fn for_stroke(&self, stroke: Stroke, input: &FrameInput) -> Option<&'static Command<A>> {
        let (shifted, plain) = match stroke.ctrl {
            true => (Trigger::CtrlShift(stroke.key), Trigger::Ctrl(stroke.key)),
            false if self.may_use(stroke.key, input) => {
                (Trigger::Shift(stroke.key), Trigger::Key(stroke.key))
            }
            false => return None,
        };
        let command = self.find(shifted).filter(|_| stroke.shift).or_else(|| self.find(plain))?;
        (command.repeats || !stroke.repeat).then_some(command)
    }

    fn may_use(&self, key: KeyCode, input: &FrameInput) -> bool {
        let is_bound =
            key != KeyCode::Escape && input.controls.bindings.action(&Control::Key(key_name(key))).is_some();
        // Alt with a key, as in Alt+Tab, is meant for the system.
        !(input.devices.held(KeyCode::LeftAlt) || (is_bound && self.shared_with == KeysSharedWith::Play))
    }

    /// The sheet of help, as a modal panel of at most this size. Gives whether it was dismissed.
    pub fn show_help(&self, ui: &mut Ui, input: &FrameInput, width: f32, height: f32) -> bool {
        const LINE_HEIGHT: f32 = 26.0;
        const COLUMN: f32 = 320.0;
        ui.modal(width, height, |ui, mut area| {
            let mut top = area.row(ROW);
            let done = ui.button(top.cut_right(80.0), "Done");
            ui.label(top, "Keys and mouse", HEADING);
            ui.scroll(area, "keys", |ui, whole| {
                let mut columns: Vec<Rect> =
                    whole.columns(((whole.w / COLUMN) as usize).max(1), WIDE).collect();
                for section in self.sections.iter().filter(|section| !section.title.is_empty()) {
                    let Some(column) = columns.iter_mut().min_by(|a, b| a.y.total_cmp(&b.y)) else {
                        continue;
                    };
                    ui.caption(column, section.title);
                    let lines = section.commands.iter().map(|command| (command.keys, command.help));
                    for (keys, help) in
                        lines.filter(|line| !line.0.is_empty()).chain(section.notes.iter().copied())
                    {
                        let mut row = column.cut_top(LINE_HEIGHT);
                        let place = row.column(84.0);
                        ui.canvas.prompt(
                            &[Piece::Key(keys)],
                            vec2(place.right(), place.center().y),
                            BODY.right(),
                        );
                        ui.label(row, help, SMALL);
                    }
                    column.cut_top(GAP);
                }
                whole.y = columns.iter().map(|column| column.y).fold(whole.y, f32::max);
            });
            done || ui.back() || (ui.is_live() && input.devices.pressed(KeyCode::F1))
        })
    }
}
