//! Fingers on the map: one works the tool, and two pan and zoom.

use macroquad::input::TouchPhase;
use macroquad::math::Vec2;

/// What a touch amounts to. Places are in logical pixels.
pub enum Gesture {
    Press(Vec2),
    Move(Vec2),
    Release(Vec2),
    /// What the first finger began is to be taken back: a second has joined it, or the system has taken it.
    Cancel,
    /// The middle between two fingers moved, and their distance grew by `zoom`.
    Pinch {
        from: Vec2,
        to: Vec2,
        zoom: f32,
    },
}

#[derive(Default)]
pub struct Fingers {
    /// Those that came down on the map, oldest first.
    down: Vec<(u64, Vec2)>,
    /// There have been two since there were last none, so the one that is left must not paint.
    pinched: bool,
}

impl Fingers {
    /// A finger that comes down off the map, as a resting hand does, is ignored.
    pub fn read(&mut self, id: u64, phase: TouchPhase, at: Vec2, on_map: bool) -> Option<Gesture> {
        if phase == TouchPhase::Started {
            self.down.retain(|finger| finger.0 != id);
            if !on_map {
                return None;
            }
            self.down.push((id, at));
            self.pinched = self.down.len() > 1;
            return Some(if self.pinched { Gesture::Cancel } else { Gesture::Press(at) });
        }
        let index = self.down.iter().position(|finger| finger.0 == id)?;
        let before = std::mem::replace(&mut self.down[index].1, at);
        if phase != TouchPhase::Moved {
            self.down.remove(index);
        }
        match phase {
            TouchPhase::Moved if index < 2 && self.down.len() > 1 => {
                let other = self.down[1 - index].1;
                let zoom = at.distance(other).max(1.0) / before.distance(other).max(1.0);
                Some(Gesture::Pinch { from: (before + other) / 2.0, to: (at + other) / 2.0, zoom })
            }
            _ if self.pinched => None,
            TouchPhase::Moved => Some(Gesture::Move(at)),
            TouchPhase::Ended => Some(Gesture::Release(at)),
            _ => Some(Gesture::Cancel),
        }
    }
}
