//! Everything that the lab can be told to do, and the keys for it.

use blinkstep::controls;
use blinkstep::sim::{self, Input};
use blinkstep::tuning::Setting;
use macroquad::input::KeyCode;

use super::playhead::Mode;
use super::view::Layer;
use crate::app::FrameInput;
use crate::app::commands::Trigger::{Bound, Ctrl, Key, Shift};
use crate::app::commands::{Command, Commands, KeysSharedWith, Section};
use crate::ui::Icon;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    TogglePause,
    StepBack,
    StepForward,
    /// It goes on for as long as it is held.
    Rewind,
    Slower,
    Faster,
    ToggleSlow,
    ToStart,
    ToEnd,
    /// To this tick, and pauses there.
    Seek(u32),
    /// By this many seconds.
    Skip(i32),
    /// Saves it instead if it is empty.
    LoadState(usize),
    SaveState(usize),
    SaveReplay,
    Watch,
    TakeOver,
    NewAttempt,
    /// A restart from the checkpoint, a station or a place.
    Apply(sim::Command),
    /// Holds or lets go of an input, for the ticks that are stepped.
    ToggleHeld(Input),
    Set(Setting),
    Swap,
    /// Plays and edits this slot.
    Select(usize),
    CopyToOther,
    ResetAll,
    ToggleBoth,
    Search,
    SavePreset,
    Undo,
    PreviousStation,
    NextStation,
    /// To the test course, or back to the room that was left for it.
    ToggleTestCourse,
    ToggleLayer(Layer),
    Zoom(f64),
    Span(f64),
    ToggleOverlays,
    TogglePanel,
    TogglePanelKeys,
    TurnTab(isize),
    Help,
    Close,
    /// Whether the open dialog was agreed to.
    Answer(bool),
}

pub const COMMANDS: Commands<Action> = Commands {
    shared_with: KeysSharedWith::Play,
    sections: &[
        Section {
            title: "Time",
            commands: &[
                Command::new(Action::TogglePause, "Pause or play").keys("P", &[Key(KeyCode::P)]),
                Command::new(Action::StepBack, "One tick back")
                    .icon(Icon::StepBack)
                    .keys(", <", &[Key(KeyCode::Comma)])
                    .repeating(),
                Command::new(Action::StepForward, "One tick forward, with what is held")
                    .icon(Icon::StepForward)
                    .keys(". >", &[Key(KeyCode::Period)])
                    .repeating(),
                Command::new(Action::Rewind, "Hold to rewind")
                    .icon(Icon::Rewind)
                    .keys("Q", &[Key(KeyCode::Q)]),
                Command::new(Action::ToggleSlow, "Slow motion, 0.2×").keys("M", &[Key(KeyCode::M)]),
                Command::new(Action::Slower, "Slower").icon(Icon::Minus).keys("-", &[Key(KeyCode::Minus)]),
                Command::new(Action::Faster, "Faster").icon(Icon::Plus).keys("=", &[Key(KeyCode::Equal)]),
                Command::new(Action::ToStart, "To the start of the recording")
                    .keys("Home", &[Key(KeyCode::Home)]),
                Command::new(Action::ToEnd, "To its end").keys("End", &[Key(KeyCode::End)]),
            ],
            notes: &[],
        },
        Section {
            title: "Recording",
            commands: &[
                Command::new(Action::LoadState(0), "1")
                    .help("Load state 1; with Shift, save it")
                    .keys("1", &[Key(KeyCode::Key1)]),
                Command::new(Action::LoadState(1), "2")
                    .help("Load state 2; with Shift, save it")
                    .keys("2", &[Key(KeyCode::Key2)]),
                Command::new(Action::LoadState(2), "3")
                    .help("Load state 3; with Shift, save it")
                    .keys("3", &[Key(KeyCode::Key3)]),
                Command::new(Action::SaveState(0), "1").help("Save state 1").on(&[Shift(KeyCode::Key1)]),
                Command::new(Action::SaveState(1), "2").help("Save state 2").on(&[Shift(KeyCode::Key2)]),
                Command::new(Action::SaveState(2), "3").help("Save state 3").on(&[Shift(KeyCode::Key3)]),
                Command::new(Action::SaveReplay, "Save the replay")
                    .icon(Icon::Save)
                    .keys("F2", &[Key(KeyCode::F2)]),
                Command::new(Action::Watch, "Watch")
                    .help("Watch the recording")
                    .keys("V", &[Key(KeyCode::V)]),
                Command::new(Action::TakeOver, "Take over")
                    .help("Take over from here")
                    .keys("T", &[Key(KeyCode::T)]),
                Command::new(Action::NewAttempt, "New attempt and recording").keys("N", &[Key(KeyCode::N)]),
                Command::new(Action::Apply(sim::Command::Restart), "Retry")
                    .on(&[Bound(controls::Action::Restart)]),
            ],
            notes: &[],
        },
        Section {
            title: "Tuning",
            commands: &[
                Command::new(Action::Swap, "Swap").help("Swap tunings A and B").keys("B", &[Key(KeyCode::B)]),
                Command::new(Action::ToggleBoth, "Run the other one as a ghost")
                    .keys("G", &[Key(KeyCode::G)]),
                Command::new(Action::Search, "Search the parameters").keys("Ctrl+F", &[Ctrl(KeyCode::F)]),
                Command::new(Action::SavePreset, "Save")
                    .icon(Icon::Save)
                    .help("Save the preset")
                    .keys("Ctrl+S", &[Ctrl(KeyCode::S)])
                    .while_typing(),
                Command::new(Action::Undo, "Undo a change of tuning")
                    .icon(Icon::Undo)
                    .keys("Ctrl+Z", &[Ctrl(KeyCode::Z)])
                    .repeating(),
            ],
            notes: &[],
        },
        Section {
            title: "Getting about",
            commands: &[
                Command::new(Action::PreviousStation, "Previous station")
                    .keys("[", &[Key(KeyCode::LeftBracket)]),
                Command::new(Action::NextStation, "Next station").keys("]", &[Key(KeyCode::RightBracket)]),
                Command::new(Action::ToggleOverlays, "Hide or show the overlays")
                    .keys("O", &[Key(KeyCode::O)]),
                Command::new(Action::TogglePanel, "Hide or show the panel")
                    .icon(Icon::Sliders)
                    .keys("F", &[Key(KeyCode::F)]),
                Command::new(Action::TogglePanelKeys, "Steer the panel with the keys")
                    .keys("Enter", &[Key(KeyCode::Enter), Bound(controls::Action::Pause)]),
                Command::new(Action::TurnTab(1), "Next tab").on(&[Key(KeyCode::PageDown)]),
                Command::new(Action::TurnTab(-1), "Previous tab").on(&[Key(KeyCode::PageUp)]),
                Command::new(Action::Help, "Keys").help("Keys and mouse").keys("F1", &[Key(KeyCode::F1)]),
                Command::new(Action::Close, "Close the lab")
                    .icon(Icon::Close)
                    .keys("Tab", &[Key(KeyCode::Tab), Key(KeyCode::Escape)]),
            ],
            notes: &[],
        },
        Section {
            title: "Mouse",
            commands: &[],
            notes: &[
                ("Drag", "Measure a distance in the room"),
                ("Right-click", "Put the player there"),
                ("Wheel", "Zoom the room or the graphs"),
                ("Click", "Go to a line of the log"),
                ("Click", "Type over a slider's number"),
                ("Shift+drag", "Move a slider finely"),
                ("Drop", "Open a tuning file or a replay"),
            ],
        },
    ],
};

/// While a recording plays, the player's own controls work the timeline.
const WATCHING: Commands<Action> = Commands {
    shared_with: KeysSharedWith::Play,
    sections: &[Section::untitled(&[
        Command::new(Action::TogglePause, "Pause or play").on(&[Bound(controls::Action::Jump)]),
        Command::new(Action::ToStart, "To the start").on(&[Bound(controls::Action::Restart)]),
        Command::new(Action::Skip(-1), "Back a second").on(&[Bound(controls::Action::Left)]),
        Command::new(Action::Skip(1), "On a second").on(&[Bound(controls::Action::Right)]),
    ])],
};

/// What this frame's keys and pad ask for.
pub fn from_keys(input: &FrameInput, panel_has_keys: bool, mode: Mode) -> Vec<Action> {
    let on_timeline =
        if mode == Mode::Watching && !panel_has_keys { WATCHING.triggered(input) } else { Vec::new() };
    if !on_timeline.is_empty() {
        return on_timeline;
    }
    let mut actions = COMMANDS.triggered(input);
    // The keys that work a menu, and the player's own, are the panel's while it has them.
    if panel_has_keys {
        let works_panel = !input.devices.ui.nav.is_empty();
        actions.retain(|action| !works_panel && !matches!(action, Action::Apply(_)));
    }
    actions
}
