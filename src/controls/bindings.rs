//! Which keys and buttons do what.

use std::collections::BTreeMap;

use super::Button;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Left,
    Right,
    Up,
    Down,
    Jump,
    Dash,
    Grab,
    Restart,
    Pause,
}

/// Each action with the name under which it is saved, and its default controls. The first of a kind is the one that
/// prompts show.
const ACTIONS: [(Action, &str, &[&str]); 9] = [
    (Action::Left, "left", &["Left", "A", "PadLeft"]),
    (Action::Right, "right", &["Right", "D", "PadRight"]),
    (Action::Up, "up", &["Up", "W", "PadUp"]),
    (Action::Down, "down", &["Down", "S", "PadDown"]),
    (Action::Jump, "jump", &["Space", "C", "J", "PadSouth", "PadNorth"]),
    (Action::Dash, "dash", &["X", "K", "PadWest", "PadEast"]),
    (
        Action::Grab,
        "grab",
        &["Z", "L", "PadRightTrigger", "PadLeftTrigger", "PadRightBumper", "PadLeftBumper"],
    ),
    (Action::Restart, "restart", &["R", "PadSelect"]),
    (Action::Pause, "pause", &["Escape", "PadStart"]),
];

impl Action {
    pub const DIRECTIONS: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    pub fn all() -> impl Iterator<Item = Self> {
        ACTIONS.into_iter().map(|(action, ..)| action)
    }

    pub fn name(self) -> &'static str {
        ACTIONS[self as usize].1
    }

    /// What a person calls it.
    pub fn label(self) -> &'static str {
        ["Left", "Right", "Up", "Down", "Jump", "Dash", "Grab", "Restart", "Pause"][self as usize]
    }

    /// Whether it is the press that matters, more than the holding.
    pub(super) fn is_trigger(self) -> bool {
        matches!(self, Self::Jump | Self::Dash)
    }

    pub(super) fn opposite(self) -> Option<Self> {
        match self {
            Self::Left => Some(Self::Right),
            Self::Right => Some(Self::Left),
            Self::Up => Some(Self::Down),
            Self::Down => Some(Self::Up),
            _ => None,
        }
    }
}

/// The keys whose names are not what a person calls them.
#[rustfmt::skip]
const KEY_LABELS: [(&str, &str); 39] = [
    ("Escape", "Esc"), ("CapsLock", "Caps Lock"), ("PageUp", "Page Up"), ("PageDown", "Page Down"),
    ("LeftShift", "Left Shift"), ("RightShift", "Right Shift"), ("LeftControl", "Left Ctrl"), ("RightControl", "Right Ctrl"),
    ("LeftAlt", "Left Alt"), ("RightAlt", "Right Alt"), ("LeftSuper", "Left Super"), ("RightSuper", "Right Super"),
    ("Comma", ","), ("Period", "."), ("Slash", "/"), ("Backslash", "\\"), ("Semicolon", ";"), ("Apostrophe", "'"),
    ("Minus", "-"), ("Equal", "="), ("LeftBracket", "["), ("RightBracket", "]"), ("GraveAccent", "`"),
    ("Kp0", "Num 0"), ("Kp1", "Num 1"), ("Kp2", "Num 2"), ("Kp3", "Num 3"), ("Kp4", "Num 4"), ("Kp5", "Num 5"),
    ("Kp6", "Num 6"), ("Kp7", "Num 7"), ("Kp8", "Num 8"), ("Kp9", "Num 9"), ("KpEnter", "Num Enter"),
    ("KpAdd", "Num +"), ("KpSubtract", "Num -"), ("KpMultiply", "Num *"), ("KpDivide", "Num /"), ("KpDecimal", "Num ."),
];

/// Something that can be bound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Control {
    /// By the window library's name for it, such as `Space`, `A`, `Key1` or `LeftShift`.
    Key(String),
    Button(Button),
}

impl Control {
    /// The inverse of [`Self::name`].
    pub fn named(name: &str) -> Self {
        Button::all()
            .find(|button| button.name() == name)
            .map_or_else(|| Self::Key(name.into()), Self::Button)
    }

    pub fn is_button(&self) -> bool {
        matches!(self, Self::Button(_))
    }

    /// The name under which it is saved.
    pub fn name(&self) -> &str {
        match self {
            Self::Key(name) => name,
            Self::Button(button) => button.name(),
        }
    }

    /// What is printed on it.
    pub fn label(&self) -> &str {
        match self {
            Self::Key(name) if let Some((_, label)) = KEY_LABELS.iter().find(|row| row.0 == name) => label,
            Self::Key(name) => name.strip_prefix("Key").unwrap_or(name),
            Self::Button(button) => button.label(),
        }
    }
}

/// One change to the bindings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rebinding {
    /// As [`Bindings::assign`].
    Assign(Control, Action),
    /// It does nothing if that is its action's last key or button.
    Remove(Control),
    /// Back to the defaults. What is printed on the keys stays known.
    Reset,
    /// What is printed on a key.
    Legend(Control, String),
}

/// An action has any number of controls; a control has at most one action.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings {
    /// In order of action.
    bound: Vec<(Control, Action)>,
    /// What is printed on a key, where that is not its name: most systems name keys by their place on a US keyboard.
    pub legends: BTreeMap<String, String>,
}

impl Default for Bindings {
    fn default() -> Self {
        let rows = ACTIONS.into_iter();
        let bound =
            rows.flat_map(|(action, .., names)| names.iter().map(move |name| (Control::named(name), action)));
        Self { bound: bound.collect(), legends: BTreeMap::new() }
    }
}

impl Bindings {
    /// The most keys, and the most buttons, that [`Self::assign`] leaves an action.
    pub const MOST: usize = 4;

    pub fn none() -> Self {
        Self { bound: Vec::new(), legends: BTreeMap::new() }
    }

    pub fn apply(&mut self, rebinding: &Rebinding) {
        match rebinding {
            Rebinding::Assign(control, action) => self.assign(control.clone(), *action),
            Rebinding::Remove(control) => {
                if !self.is_last(control) {
                    self.unbind(control);
                }
            }
            Rebinding::Reset => self.bound = Self::default().bound,
            Rebinding::Legend(control, legend) if legend == control.label() => {
                self.legends.remove(control.name());
            }
            Rebinding::Legend(control, legend) => {
                self.legends.insert(control.name().into(), legend.clone());
            }
        }
    }

    /// Whether `control` is the only key, or the only button, of its action.
    pub fn is_last(&self, control: &Control) -> bool {
        self.action(control).is_some_and(|action| self.of_kind(action, control.is_button()).count() == 1)
    }

    /// What [`Self::assign`] would take from `action` to make room for `control`.
    pub fn displaced_by(&self, control: &Control, action: Action) -> Option<&Control> {
        self.of_kind(action, control.is_button()).nth(Self::MOST - 1).filter(|_| !self.is_last(control))
    }

    /// What a prompt shows for `control`.
    pub fn label<'a>(&'a self, control: &'a Control) -> &'a str {
        self.legends.get(control.name()).map_or(control.label(), String::as_str)
    }

    /// An action's buttons, or its keys.
    pub fn of_kind(&self, action: Action, buttons: bool) -> impl Iterator<Item = &Control> {
        self.controls(action).filter(move |control| control.is_button() == buttons)
    }

    /// Makes `control` the one that prompts show for `action`. If that takes another action's last key or button, the
    /// two swap, so that every action can still be done.
    pub fn assign(&mut self, control: Control, action: Action) {
        let buttons = control.is_button();
        if let Some(loser) = self.unbind(&control).filter(|&loser| self.of_kind(loser, buttons).count() == 0)
        {
            let spare = self.of_kind(action, buttons).next().cloned();
            spare.into_iter().for_each(|spare| _ = self.bind(spare, loser));
        }
        self.bound.insert(self.bound.partition_point(|it| (it.1 as u8) < action as u8), (control, action));
        let surplus = self.of_kind(action, buttons).nth(Self::MOST).cloned();
        surplus.iter().for_each(|surplus| _ = self.unbind(surplus));
    }

    pub fn action(&self, control: &Control) -> Option<Action> {
        self.bound.iter().find(|(bound, _)| bound == control).map(|&(_, action)| action)
    }

    pub fn controls(&self, action: Action) -> impl Iterator<Item = &Control> {
        self.bound.iter().filter(move |(_, bound)| *bound == action).map(|(control, _)| control)
    }

    /// Gives `control` to `action`, and returns the action that had it.
    pub fn bind(&mut self, control: Control, action: Action) -> Option<Action> {
        let previous = self.unbind(&control);
        self.bound.insert(self.bound.partition_point(|it| it.1 as u8 <= action as u8), (control, action));
        previous
    }

    /// Frees `control`, and returns the action that had it.
    pub fn unbind(&mut self, control: &Control) -> Option<Action> {
        let index = self.bound.iter().position(|(bound, _)| bound == control)?;
        Some(self.bound.remove(index).1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_action_has_a_key_and_a_button_of_its_own() {
        let bindings = Bindings::default();
        for (index, action) in Action::all().enumerate() {
            assert_eq!(action as usize, index);
            assert!(bindings.controls(action).any(|control| matches!(control, Control::Key(_))));
            assert!(bindings.controls(action).any(|control| matches!(control, Control::Button(_))));
            for control in bindings.controls(action) {
                assert_eq!(bindings.action(control), Some(action), "{control:?} is bound twice");
                assert_eq!(Control::named(control.name()), *control);
            }
        }
    }

    #[test]
    fn binding_a_taken_key_moves_it_and_names_the_loser() {
        let mut bindings = Bindings::default();
        assert_eq!(bindings.bind(Control::named("C"), Action::Dash), Some(Action::Jump));
        assert_eq!(bindings.action(&Control::named("C")), Some(Action::Dash));
        assert!(bindings.controls(Action::Jump).all(|control| control.name() != "C"));
        assert_eq!(bindings.bind(Control::named("V"), Action::Dash), None);
    }

    #[test]
    fn no_run_of_assignments_leaves_an_action_without_a_key_or_a_button() {
        let mut bindings = Bindings::default();
        let mut random = crate::random::Random::new(1);
        let controls: Vec<Control> = bindings.bound.iter().map(|(control, _)| control.clone()).collect();
        for _ in 0..2000 {
            let control = &controls[random.below(controls.len())];
            let action = ACTIONS[random.below(9)].0;
            bindings.assign(control.clone(), action);
            assert_eq!(bindings.of_kind(action, control.is_button()).next(), Some(control));
            for (action, buttons) in Action::all().flat_map(|action| [(action, false), (action, true)]) {
                assert!((1..=Bindings::MOST).contains(&bindings.of_kind(action, buttons).count()));
            }
        }
    }
}
