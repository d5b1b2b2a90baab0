//! Everything that a button or a key can ask of a game's screen.

use blinkstep::campaign::Place;
use macroquad::input::KeyCode;

use crate::app::commands::Trigger::{Ctrl, CtrlShift, Key, Shift};
use crate::app::commands::{Command, Commands, KeysSharedWith, Section};
use crate::app::publish::Format;
use crate::ui::Icon;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Back,
    Help,
    Choose(Place),
    Play,
    PlayFromRoom,
    Edit,
    AddRoom,
    AddChapter,
    Rename,
    Earlier,
    Later,
    Remove,
    Undo,
    Redo,
    Publish(Format),
    ExportFiles,
}

pub const COMMANDS: Commands<Action> = Commands {
    shared_with: KeysSharedWith::Menu,
    sections: &[
        Section {
            title: "Rooms",
            commands: &[
                Command::new(Action::Edit, "Edit")
                    .icon(Icon::Pencil)
                    .help("Edit the room")
                    .keys("E", &[Key(KeyCode::E)]),
                Command::new(Action::PlayFromRoom, "Play from here")
                    .icon(Icon::Play)
                    .keys("P", &[Key(KeyCode::P)]),
                Command::new(Action::AddRoom, "Add a room").icon(Icon::Plus).keys("N", &[Key(KeyCode::N)]),
                Command::new(Action::AddChapter, "Add a chapter")
                    .icon(Icon::Folder)
                    .keys("Shift+N", &[Shift(KeyCode::N)]),
                Command::new(Action::Rename, "Rename").keys("F2", &[Key(KeyCode::F2)]),
                Command::new(Action::Earlier, "Move earlier")
                    .icon(Icon::Up)
                    .keys("Shift+Up", &[Shift(KeyCode::Up)])
                    .repeating(),
                Command::new(Action::Later, "Move later")
                    .icon(Icon::Down)
                    .keys("Shift+Down", &[Shift(KeyCode::Down)])
                    .repeating(),
                Command::new(Action::Remove, "Remove")
                    .icon(Icon::Trash)
                    .keys("Delete", &[Key(KeyCode::Delete)]),
            ],
            notes: &[],
        },
        Section {
            title: "The game",
            commands: &[
                Command::new(Action::Play, "Play")
                    .icon(Icon::Play)
                    .help("Play from the title screen")
                    .keys("Shift+P", &[Shift(KeyCode::P)]),
                Command::new(Action::Undo, "Undo").icon(Icon::Undo).keys("Ctrl+Z", &[Ctrl(KeyCode::Z)]),
                Command::new(Action::Redo, "Redo")
                    .icon(Icon::Redo)
                    .keys("Ctrl+Y", &[Ctrl(KeyCode::Y), CtrlShift(KeyCode::Z)]),
                Command::new(Action::Publish(Format::Page), "Web page")
                    .icon(Icon::File)
                    .help("One file that plays from a disk or any host"),
                Command::new(Action::Publish(Format::Itch), "Zip for itch.io")
                    .icon(Icon::Export)
                    .help("Upload it there as an HTML project"),
                Command::new(Action::ExportFiles, "The game's files")
                    .icon(Icon::Folder)
                    .help("A zip to keep, or to send to another maker"),
                Command::new(Action::Help, "Keys").icon(Icon::Info).keys("F1", &[Key(KeyCode::F1)]),
                Command::new(Action::Back, "Back").icon(Icon::Left),
            ],
            notes: &[],
        },
    ],
};
