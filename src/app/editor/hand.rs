//! The tools, and what the pointer does to the map with each.

use blinkstep::level::edit::{Area, Document, line};
use blinkstep::level::{Cell, Grid, Tile};
use macroquad::input::{KeyCode, MouseButton, TouchPhase};
use macroquad::math::Vec2;

use super::camera::{Camera, SIDES};
use crate::app::{Context, Event};
use crate::ui::Icon;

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

/// Each tool's icon, name and use. Its key is its number here, from 1.
pub const TOOLS: [(Tool, Icon, &str, &str); 8] = [
    (Tool::Brush, Icon::Pencil, "Brush", "Drag to paint"),
    (Tool::Line, Icon::Line, "Line", "Drag a line"),
    (Tool::Rectangle, Icon::Rectangle, "Rectangle", "Drag a rectangle"),
    (Tool::Fill, Icon::Fill, "Fill", "Click to fill"),
    (Tool::Erase, Icon::Eraser, "Erase", "Drag to erase"),
    (Tool::Pick, Icon::Pick, "Pick", "Click a tile to paint with it"),
    (Tool::Select, Icon::Select, "Select", "Drag to select"),
    (Tool::Pan, Icon::Move, "Pan", "Drag to look around"),
];

impl Tool {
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

pub struct Hand {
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
    painter: Tool,
    finger: Option<u64>,
}

impl Default for Hand {
    fn default() -> Self {
        let (selection, carried, drag, cursor, finger) = Default::default();
        let (tool, at) = (Tool::Brush, Vec2::NEG_ONE);
        Self { tool, tile: Tile::Stone, selection, carried, drag, at, cursor, painter: tool, finger }
    }
}

impl Hand {
    pub fn take_tool(&mut self, tool: Tool) {
        self.tool = tool;
        self.painter = if tool.paints() { tool } else { self.painter };
        self.selection.take_if(|_| !matches!(tool, Tool::Select | Tool::Pan));
    }

    pub fn take_tile(&mut self, tile: Tile) {
        self.take_tool(if tile == Tile::Air { Tool::Erase } else { self.painter });
        self.tile = if tile == Tile::Air { self.tile } else { tile };
    }

    /// Whether the map is in the middle of a change.
    pub fn is_busy(&self) -> bool {
        self.drag.is_some() || self.carried.is_some()
    }

    /// Takes back whatever is half done.
    pub fn let_go(&mut self, document: &mut Document) {
        if self.is_busy() {
            document.cancel();
        }
        if let Some(Drag { gesture: Gesture::Move(_, from), .. }) = self.drag {
            self.selection = Some(from);
        }
        (self.drag, self.carried) = (None, None);
    }

    pub fn carry(&mut self, document: &mut Document, camera: &Camera, piece: Grid) {
        self.let_go(document);
        (self.carried, self.selection) = (Some(piece), None);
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

    /// Reads the frame's events in order, so that a quick stroke keeps its shape. Unless `free`, it only watches.
    pub fn read(&mut self, cx: &mut Context, document: &mut Document, camera: &mut Camera, free: bool) {
        for event in cx.events.clone() {
            let (at, press) = match event {
                Event::Pointer(at) => (at, None),
                Event::Button { button, down } => (self.at, Some((button, down))),
                Event::Touch { finger, phase, at } if self.finger.is_none_or(|first| first == finger) => {
                    let down = matches!(phase, TouchPhase::Started | TouchPhase::Moved);
                    self.finger = down.then_some(finger);
                    (at, (phase != TouchPhase::Moved).then_some((MouseButton::Left, down)))
                }
                Event::Wheel(notches) if free && self.pointed(camera).is_some() => {
                    camera.pan(Vec2::X * notches.x * -60.0);
                    camera.zoom(1.2_f32.powf(notches.y.clamp(-5.0, 5.0)), self.at, document.grid());
                    continue;
                }
                // The release will go to another window.
                Event::Focus(false) => {
                    self.finger = None;
                    (self.at, self.drag.as_ref().map(|drag| (drag.button, false)))
                }
                _ => continue,
            };
            self.travel(document, camera, at);
            match (press, &self.drag) {
                (Some((button, true)), None) if free => self.press(cx, document, camera, button),
                (Some((button, false)), Some(drag)) if drag.button == button => self.release(cx, document),
                _ => {}
            }
        }
        // The map may have moved under a pointer that is still.
        self.travel(document, camera, self.at);
    }

    fn press(&mut self, cx: &Context, document: &mut Document, camera: &Camera, button: MouseButton) {
        let Some(cell) = self.pointed(camera) else { return };
        let (held, erasing) = (|key| cx.devices.held(key), button == MouseButton::Right);
        let gesture = match self.tool {
            _ if button == MouseButton::Middle || held(KeyCode::Space) => Gesture::Pan,
            _ if self.carried.is_some() && erasing => return self.let_go(document),
            _ if self.carried.is_some() => {
                self.take_tool(Tool::Select);
                self.selection = self.hover(document, cell).and_then(|area| area.within(document.grid()));
                self.carried = None;
                return document.commit();
            }
            _ if let Some(side) = self.pointed_side(camera, document.grid()) => Gesture::Resize(side),
            tool if tool == Tool::Pick || held(KeyCode::LeftAlt) || cx.devices.ctrl() => {
                return self.take_tile(document.grid().at(cell));
            }
            Tool::Pan => Gesture::Pan,
            Tool::Select => match self.selection.filter(|area| area.contains(cell) && !erasing) {
                Some(area) => Gesture::Move(document.copy(area), area),
                None => Gesture::Select,
            },
            Tool::Erase => Gesture::Draw(Tool::Brush, Tile::Air),
            tool => Gesture::Draw(tool, if erasing { Tile::Air } else { self.tile }),
        };
        if let Gesture::Draw(Tool::Fill, tile) = gesture {
            document.fill(cell, tile);
        }
        self.drag = Some(Drag { gesture, button, from: cell, to: cell });
        self.reach(document, cell);
    }

    fn travel(&mut self, document: &mut Document, camera: &mut Camera, at: Vec2) {
        if let Some(Drag { gesture: Gesture::Pan, .. }) = self.drag {
            camera.pan(self.at - at);
        }
        self.at = at;
        let cell = camera.cell_at(at);
        if self.drag.as_ref().is_some_and(|drag| drag.to != cell) {
            self.reach(document, cell);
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
    fn reach(&mut self, document: &mut Document, cell: Cell) {
        let Some(Drag { gesture, from, to, .. }) = &mut self.drag else { return };
        let (from, last) = (*from, std::mem::replace(to, cell));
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

    fn release(&mut self, cx: &mut Context, document: &mut Document) {
        if let Some(area) = self.resized(document.grid()) {
            self.selection = None;
            if let Err(error) = document.resize(area) {
                cx.report(Err(error));
            }
        }
        self.drag = None;
        if self.carried.is_none() {
            document.commit();
        }
    }
}
