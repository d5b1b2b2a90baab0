//! The tools, and what the pointer does to the map with each.

use blinkstep::level::edit::{Area, Document, line};
use blinkstep::level::{Cell, Grid, Tile};
use macroquad::input::{KeyCode, MouseButton};
use macroquad::math::Vec2;

use super::camera::{Camera, SIDES};
use super::fingers::{self, Fingers};
use crate::app::input::Devices;
use crate::app::{Event, FrameInput};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Brush,
    Line,
    Rectangle,
    Fill,
    Erase,
    Pick,
    Select,
    Pan,
}

impl Tool {
    pub const ALL: [Self; 8] = [
        Self::Brush,
        Self::Line,
        Self::Rectangle,
        Self::Fill,
        Self::Erase,
        Self::Pick,
        Self::Select,
        Self::Pan,
    ];

    pub fn instructions(self) -> &'static str {
        match self {
            Self::Brush => "Drag to paint",
            Self::Line => "Drag a line",
            Self::Rectangle => "Drag a rectangle",
            Self::Fill => "Click to fill",
            Self::Erase => "Drag to erase",
            Self::Pick => "Click a tile to paint with it",
            Self::Select => "Drag to select",
            Self::Pan => "Drag to look around",
        }
    }

    pub fn paints(self) -> bool {
        matches!(self, Self::Brush | Self::Line | Self::Rectangle | Self::Fill)
    }
}

/// What a held button is doing.
pub enum Gesture {
    Draw(Tool, Tile),
    Select,
    /// These tiles, from there.
    Move(Grid, Area),
    Pan,
    /// This side.
    Resize((i32, i32)),
}

pub struct Drag {
    pub gesture: Gesture,
    button: MouseButton,
    pub from: Cell,
    pub to: Cell,
}

pub struct Tools {
    pub tool: Tool,
    pub tile: Tile,
    pub selection: Option<Area>,
    /// Pasted tiles, which follow the pointer until a click.
    pub carried: Option<Grid>,
    pub drag: Option<Drag>,
    /// The pointer, in logical pixels.
    pub at: Vec2,
    /// The tile that the pointer was last over.
    pub cursor: Option<Cell>,
    /// The tool to go back to when a tile is chosen.
    last_painting_tool: Tool,
    placed: Option<Placed>,
    fingers: Fingers,
}

/// The tiles that were last moved or pasted, with any that fell outside the map, so that moving them back restores those.
struct Placed {
    tiles: Grid,
    area: Area,
    /// Of the document, just after.
    version: u64,
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            tool: Tool::Brush,
            tile: Tile::Stone,
            selection: None,
            carried: None,
            drag: None,
            at: Vec2::NEG_ONE,
            cursor: None,
            last_painting_tool: Tool::Brush,
            placed: None,
            fingers: Fingers::default(),
        }
    }
}

impl Tools {
    pub fn choose_tool(&mut self, tool: Tool) {
        self.tool = tool;
        self.last_painting_tool = if tool.paints() { tool } else { self.last_painting_tool };
        self.selection.take_if(|_| !matches!(tool, Tool::Select | Tool::Pan));
    }

    pub fn choose_tile(&mut self, tile: Tile) {
        self.choose_tool(if tile == Tile::Air { Tool::Erase } else { self.last_painting_tool });
        self.tile = if tile == Tile::Air { self.tile } else { tile };
    }

    /// Whether the map is in the middle of a change.
    pub fn is_busy(&self) -> bool {
        self.drag.is_some() || self.carried.is_some()
    }

    /// Takes back whatever is half done.
    pub fn cancel(&mut self, document: &mut Document) {
        if self.is_busy() {
            document.cancel();
        }
        if let Some(Drag { gesture: Gesture::Move(_, from), .. }) = self.drag {
            self.selection = from.within(document.grid());
        }
        self.drag = None;
        self.carried = None;
    }

    pub fn carry(&mut self, document: &mut Document, camera: &Camera, piece: Grid) {
        self.cancel(document);
        self.carried = Some(piece);
        self.selection = None;
        self.hover(document, self.pointed(camera).unwrap_or(camera.cell_at(camera.view.area.center())));
    }

    /// The tile under the pointer, which may be outside the map.
    pub fn pointed(&self, camera: &Camera) -> Option<Cell> {
        camera.view.area.contains(self.at).then(|| camera.cell_at(self.at))
    }

    pub fn pointed_side(&self, camera: &Camera, grid: &Grid) -> Option<(i32, i32)> {
        self.pointed(camera)?;
        SIDES.into_iter().find(|&side| camera.grip(Area::of(grid), side).contains(self.at))
    }

    /// What the map will be when the side that is being dragged is let go.
    pub fn resized(&self, grid: &Grid) -> Option<Area> {
        let Drag { gesture: Gesture::Resize(side), from, to, .. } = *self.drag.as_ref()? else { return None };
        let length = if side.0 == 0 { grid.height() } else { grid.width() };
        Some(
            Area::of(grid).grown(side, ((to.x - from.x) * side.0 + (to.y - from.y) * side.1).max(1 - length)),
        )
    }

    /// Reads the frame's events in order, so that a quick stroke keeps its shape. Unless `enabled`, nothing new begins.
    /// The error is about a size that the map cannot have.
    pub fn read(
        &mut self,
        input: &FrameInput,
        document: &mut Document,
        camera: &mut Camera,
        enabled: bool,
    ) -> Result<(), String> {
        let mut outcome = Ok(());
        // A notice that lies over the map takes the press that dismisses it, and a button takes its own.
        let enabled = enabled && !input.pressed_on_widget;
        let is_for_map =
            |button| enabled && (button != MouseButton::Left || input.devices.ui.pointer.pressed);
        for event in &input.events {
            let (at, press) = match *event {
                Event::Pointer(at) => (at, None),
                Event::Button { button, down } => (self.at, Some((button, down))),
                Event::Touch { finger, phase, at } => {
                    match self.fingers.read(finger, phase, at, enabled && camera.view.area.contains(at)) {
                        Some(fingers::Gesture::Press(at)) => (at, Some((MouseButton::Left, true))),
                        Some(fingers::Gesture::Move(at)) => (at, None),
                        Some(fingers::Gesture::Release(at)) => (at, Some((MouseButton::Left, false))),
                        Some(fingers::Gesture::Cancel) if self.drag.is_some() => {
                            self.cancel(document);
                            continue;
                        }
                        Some(fingers::Gesture::Pinch { from, to, zoom }) => {
                            camera.pan(from - to);
                            camera.zoom(zoom, to, document.grid());
                            continue;
                        }
                        Some(fingers::Gesture::Cancel) | None => continue,
                    }
                }
                Event::Wheel(notches) if enabled && self.pointed(camera).is_some() => {
                    camera.pan(Vec2::X * notches.x * -60.0);
                    camera.zoom(1.2_f32.powf(notches.y.clamp(-5.0, 5.0)), self.at, document.grid());
                    continue;
                }
                // The release will go to another window.
                Event::Focus(false) => {
                    self.fingers = Fingers::default();
                    (self.at, self.drag.as_ref().map(|drag| (drag.button, false)))
                }
                _ => continue,
            };
            self.move_pointer(document, camera, at);
            match (press, &self.drag) {
                (Some((button, true)), None) if is_for_map(button) => {
                    self.press(&input.devices, document, camera, button)
                }
                (Some((button, false)), Some(drag)) if drag.button == button => {
                    outcome = self.release(document)
                }
                _ => {}
            }
        }
        // The map may have moved under a pointer that is still.
        self.move_pointer(document, camera, self.at);
        outcome
    }

    /// Commits tiles that have been laid at `area`, and selects them.
    fn place(&mut self, document: &mut Document, tiles: Grid, area: Area) {
        document.commit();
        self.selection = area.within(document.grid());
        self.placed = Some(Placed { tiles, area, version: document.version() });
    }

    /// The start of a move of the tiles in `selection`.
    fn lift(&self, document: &Document, selection: Area) -> Gesture {
        let is_same = |it: &&Placed| {
            it.version == document.version() && it.area.within(document.grid()) == Some(selection)
        };
        match self.placed.as_ref().filter(is_same) {
            Some(placed) => Gesture::Move(placed.tiles.clone(), placed.area),
            None => Gesture::Move(document.copy(selection), selection),
        }
    }

    fn press(&mut self, devices: &Devices, document: &mut Document, camera: &Camera, button: MouseButton) {
        let Some(cell) = self.pointed(camera) else { return };
        let erasing = button == MouseButton::Right;
        let gesture = match self.tool {
            _ if button == MouseButton::Middle || devices.held(KeyCode::Space) => Gesture::Pan,
            _ if self.carried.is_some() && erasing => return self.cancel(document),
            _ if let Some((area, tiles)) = self.hover(document, cell).zip(self.carried.take()) => {
                self.choose_tool(Tool::Select);
                return self.place(document, tiles, area);
            }
            _ if let Some(side) = self.pointed_side(camera, document.grid()) => Gesture::Resize(side),
            tool if tool == Tool::Pick || devices.held(KeyCode::LeftAlt) || devices.ctrl() => {
                return self.choose_tile(document.grid().at(cell));
            }
            Tool::Pan => Gesture::Pan,
            Tool::Select => match self.selection.filter(|area| area.contains(cell) && !erasing) {
                Some(selection) => self.lift(document, selection),
                None => Gesture::Select,
            },
            Tool::Erase => Gesture::Draw(Tool::Brush, Tile::Air),
            tool => Gesture::Draw(tool, if erasing { Tile::Air } else { self.tile }),
        };
        if let Gesture::Draw(Tool::Fill, tile) = gesture {
            document.fill(cell, tile);
        }
        self.drag = Some(Drag { gesture, button, from: cell, to: cell });
        self.drag_to(document, cell);
    }

    fn move_pointer(&mut self, document: &mut Document, camera: &mut Camera, at: Vec2) {
        if let Some(Drag { gesture: Gesture::Pan, .. }) = self.drag {
            camera.pan(self.at - at);
        }
        self.at = at;
        let cell = camera.cell_at(at);
        if self.drag.as_ref().is_some_and(|drag| drag.to != cell) {
            self.drag_to(document, cell);
        }
        if self.pointed(camera).is_some() && self.cursor.replace(cell) != Some(cell) {
            self.hover(document, cell);
        }
    }

    /// Shows the carried tiles round `cell`, and gives where they lie.
    fn hover(&self, document: &mut Document, cell: Cell) -> Option<Area> {
        let area = self.carried_area(cell)?;
        document.cancel();
        document.stamp(area.corner(), self.carried.as_ref()?);
        Some(area)
    }

    pub fn carried_area(&self, cell: Cell) -> Option<Area> {
        let piece = self.carried.as_ref()?;
        Some(Area::of(piece).shifted(cell.x - piece.width() / 2, cell.y - piece.height() / 2))
    }

    /// Takes the drag on to `cell`. A shape is taken back and made again, so that its preview is the real thing.
    fn drag_to(&mut self, document: &mut Document, cell: Cell) {
        let Some(Drag { gesture, from, to, .. }) = &mut self.drag else { return };
        let from = *from;
        let last = std::mem::replace(to, cell);
        match *gesture {
            Gesture::Draw(Tool::Fill, _) | Gesture::Pan | Gesture::Resize(_) => {}
            Gesture::Draw(_, Tile::Start) => {
                document.cancel();
                document.paint(cell.into(), Tile::Start);
            }
            Gesture::Draw(Tool::Rectangle, tile) => {
                document.cancel();
                document.paint(Area::between(from, cell), tile);
            }
            Gesture::Draw(tool, tile) => {
                if tool == Tool::Line {
                    document.cancel();
                }
                let start = if tool == Tool::Line { from } else { last };
                line(start, cell).for_each(|cell| document.paint(cell.into(), tile));
            }
            Gesture::Select => self.selection = Area::between(from, cell).within(document.grid()),
            Gesture::Move(ref piece, area) => {
                let moved = area.shifted(cell.x - from.x, cell.y - from.y);
                document.cancel();
                if moved != area {
                    document.paint(area, Tile::Air);
                    document.stamp(moved.corner(), piece);
                }
                self.selection = moved.within(document.grid());
            }
        }
    }

    fn release(&mut self, document: &mut Document) -> Result<(), String> {
        let resized = self.resized(document.grid());
        if let Some(Drag { gesture: Gesture::Move(tiles, area), from, to, .. }) = self.drag.take() {
            self.place(document, tiles, area.shifted(to.x - from.x, to.y - from.y));
        }
        if let Some(area) = resized {
            self.selection = None;
            document.resize(area)?;
        }
        if self.carried.is_none() {
            document.commit();
        }
        Ok(())
    }
}
