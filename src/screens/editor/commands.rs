//! Everything that a button or a key can ask of the editor.

use blinkstep::controls::Button;
use blinkstep::level::{Cell, Need, Tile};
use macroquad::input::KeyCode;

use super::tools::Tool;
use crate::app::commands::Trigger::{Ctrl, CtrlShift, Key, Pad, Shift, Typed};
use crate::app::commands::{Command, Commands, KeysSharedWith, Section};
use crate::app::{Event, FrameInput};
use crate::platform::IS_WEB;
use crate::ui::Icon;

/// Where to go on leaving this level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Back,
    MyLevels,
    NewLevel,
}

/// Those that take an `Option<Exit>` leave once they have saved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Tool(Tool),
    Tile(Tile),
    Undo,
    Redo,
    SelectAll,
    Copy,
    Cut,
    Paste,
    Clear,
    /// Puts away the last thing that was opened, or opens the menu.
    Escape,
    ZoomIn,
    ZoomOut,
    Fit,
    PointOut(Cell),
    NextWarning,
    Check,
    ToggleRoute,
    ToggleReach,
    ToggleDetails,
    ToggleReview,
    ToggleCrowd,
    /// By its place in the review's list.
    WatchTrap(usize),
    WatchWithout(Need),
    Play,
    PlayFromCursor,
    Share,
    /// Asks first if the file has changed.
    Save(Option<Exit>),
    Overwrite(Option<Exit>),
    SaveCopy(Option<Exit>),
    SaveAs,
    Reload,
    OpenFile,
    Download(Option<Exit>),
    Menu,
    Help,
    /// Asks first if there are unsaved changes.
    Leave(Exit),
    Discard(Exit),
}

const ENTER: KeyCode = KeyCode::Enter;

pub const COMMANDS: Commands<Action> = Commands {
    shared_with: KeysSharedWith::Nothing,
    sections: &[
        Section {
            title: "Tools",
            commands: &[
                Command::new(Action::Tool(Tool::Brush), "Brush").icon(Icon::Pencil).keys("1", &[Typed('1')]),
                Command::new(Action::Tool(Tool::Line), "Line").icon(Icon::Line).keys("2", &[Typed('2')]),
                Command::new(Action::Tool(Tool::Rectangle), "Rectangle")
                    .icon(Icon::Rectangle)
                    .keys("3", &[Typed('3')]),
                Command::new(Action::Tool(Tool::Fill), "Fill").icon(Icon::Fill).keys("4", &[Typed('4')]),
                Command::new(Action::Tool(Tool::Erase), "Erase").icon(Icon::Eraser).keys("5", &[Typed('5')]),
                Command::new(Action::Tool(Tool::Pick), "Pick").icon(Icon::Pick).keys("6", &[Typed('6')]),
                Command::new(Action::Tool(Tool::Select), "Select")
                    .icon(Icon::Select)
                    .keys("7", &[Typed('7')]),
                Command::new(Action::Tool(Tool::Pan), "Pan").icon(Icon::Move).keys("8", &[Typed('8')]),
            ],
            notes: &[("#", "Any glyph chooses its tile")],
        },
        Section {
            title: "Editing",
            commands: &[
                Command::new(Action::Undo, "Undo")
                    .icon(Icon::Undo)
                    .keys("Ctrl+Z", &[Ctrl(KeyCode::Z)])
                    .repeating(),
                Command::new(Action::Redo, "Redo")
                    .icon(Icon::Redo)
                    .keys("Ctrl+Y", &[Ctrl(KeyCode::Y), CtrlShift(KeyCode::Z)])
                    .repeating(),
                Command::new(Action::SelectAll, "Select everything").keys("Ctrl+A", &[Ctrl(KeyCode::A)]),
                Command::new(Action::Copy, "Copy")
                    .help("Copy the selection as text")
                    .keys("Ctrl+C", &[Ctrl(KeyCode::C)]),
                Command::new(Action::Cut, "Cut").keys("Ctrl+X", &[Ctrl(KeyCode::X)]),
                // The system delivers a paste by itself.
                Command::new(Action::Paste, "Paste")
                    .icon(Icon::Copy)
                    .help("Paste tiles or a code")
                    .keys("Ctrl+V", &[]),
                Command::new(Action::Clear, "Clear")
                    .help("Clear the selection")
                    .keys("Delete", &[Key(KeyCode::Delete), Key(KeyCode::Backspace)]),
                Command::new(Action::Escape, "Cancel")
                    .help("Cancel, or the menu")
                    .keys("Esc", &[Key(KeyCode::Escape)]),
            ],
            notes: &[],
        },
        Section {
            title: "The level",
            commands: &[
                Command::new(Action::Play, "Play")
                    .icon(Icon::Play)
                    .help("Play, and come back")
                    .keys("Enter", &[Key(ENTER), Key(KeyCode::KpEnter)]),
                Command::new(Action::PlayFromCursor, "Play from here")
                    .help("Play from the cursor")
                    .keys("Shift+Enter", &[Shift(ENTER), Shift(KeyCode::KpEnter)]),
                Command::new(Action::Save(None), "Save")
                    .icon(Icon::Save)
                    .keys("Ctrl+S", &[Ctrl(KeyCode::S)])
                    .while_typing(),
                Command::new(Action::OpenFile, "Open a file")
                    .icon(Icon::Folder)
                    .keys(if IS_WEB { "Ctrl+O" } else { "" }, &[Ctrl(KeyCode::O)]),
                Command::new(Action::Download(None), "Download")
                    .icon(Icon::Import)
                    .keys(if IS_WEB { "Ctrl+D" } else { "" }, if IS_WEB { &[Ctrl(KeyCode::D)] } else { &[] }),
                Command::new(Action::Help, "Keys")
                    .icon(Icon::Info)
                    .keys("F1", &[Key(KeyCode::F1), Typed('?')]),
                Command::new(Action::ToggleReview, "Review")
                    .help("Traps, shortcuts and difficulty")
                    .keys("F3", &[Key(KeyCode::F3)]),
                Command::new(Action::Share, "Share")
                    .icon(Icon::Share)
                    .help("Copy the level, and your run, for a friend"),
                Command::new(Action::ToggleDetails, "Level")
                    .icon(Icon::Sliders)
                    .help("Name, theme, size and tuning"),
                Command::new(Action::Menu, "Menu").icon(Icon::Menu).on(&[Pad(Button::Start)]),
                Command::new(Action::SaveAs, "Save as a file").icon(Icon::File),
                Command::new(Action::SaveCopy(None), "Save a copy").icon(Icon::Save).help("in My levels"),
                Command::new(Action::Leave(Exit::NewLevel), "New level").icon(Icon::Plus),
                Command::new(Action::Leave(Exit::MyLevels), "My levels").icon(Icon::Grid),
                Command::new(Action::Leave(Exit::Back), "Leave the editor").icon(Icon::Home),
            ],
            notes: &[],
        },
        Section {
            title: "The view and the mouse",
            commands: &[
                Command::new(Action::Fit, "Fit the map").icon(Icon::Search).keys("0", &[Typed('0')]),
                Command::new(Action::ZoomIn, "Zoom in").icon(Icon::Plus),
                Command::new(Action::ZoomOut, "Zoom out").icon(Icon::Minus),
                Command::new(Action::ToggleRoute, "Route").help("Show the route and what the review found"),
                Command::new(Action::ToggleReach, "Reach")
                    .help("Show how far a running jump goes from the cursor, and with a dash"),
            ],
            notes: &[
                ("Wheel", "Zoom"),
                ("Space+drag", "Pan; arrows too"),
                ("Right-click", "Erase"),
                ("Ctrl+click", "Pick a tile"),
            ],
        },
    ],
};

/// What this frame's keys ask for: a command of the table, or the tile whose glyph was typed.
pub fn from_keys(input: &FrameInput) -> Vec<Action> {
    let actions = COMMANDS.triggered(input);
    let tiles = input.events.iter().filter_map(|event| match *event {
        // A space is a glyph for air in a file, but here it is held to pan.
        Event::Char(glyph) if glyph != ' ' && !input.typing => Tile::from_glyph(glyph).map(Action::Tile),
        _ => None,
    });
    actions.into_iter().chain(tiles).collect()
}
