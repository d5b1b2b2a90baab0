//! Where the focus goes next.

use macroquad::math::{Rect, Vec2};

use super::Nav;
use super::frame::Id;

pub struct Item {
    pub id: Id,
    pub rect: Rect,
    #[cfg(test)]
    pub label: String,
    #[cfg(test)]
    pub clip: Rect,
    pub usable: bool,
    pub preferred: bool,
}

/// Turns a held direction into further presses.
#[derive(Default)]
pub struct Repeat(Option<(Nav, f32)>);

impl Repeat {
    const DELAY: f32 = 0.38;
    const INTERVAL: f32 = 0.07;

    /// Only a press that the widgets saw repeats, so a direction held since before a menu opened does nothing.
    pub fn add(&mut self, presses: &mut Vec<Nav>, held: Option<Nav>, seconds: f32) {
        self.0 = match (held, self.0) {
            (Some(held), _) if presses.contains(&held) => Some((held, Self::DELAY)),
            (Some(held), Some((step, wait))) if held == step && wait > seconds => {
                Some((step, wait - seconds))
            }
            (Some(held), Some((step, _))) if held == step => {
                presses.push(step);
                Some((step, Self::INTERVAL))
            }
            _ => None,
        };
    }
}

/// The control to take over from one that was at `place`, or to start on.
pub fn nearest<'a>(items: &[&'a Item], place: Option<Rect>) -> Option<&'a Item> {
    match place {
        Some(place) => least(items, |item| Some(item.rect.center().distance(place.center()))),
        None => items.iter().find(|item| item.preferred).or(items.first()).copied(),
    }
}

/// The control that `step` leads to. Up and Down wrap round.
pub fn step<'a>(items: &[&'a Item], from: &Item, step: Nav) -> Option<&'a Item> {
    let index = items.iter().position(|item| item.id == from.id)?;
    let way = match step {
        Nav::Left => Vec2::NEG_X,
        Nav::Right => Vec2::X,
        Nav::Up => Vec2::NEG_Y,
        Nav::Down => Vec2::Y,
        Nav::Next => return Some(items[(index + 1) % items.len()]),
        Nav::Previous => return Some(items[(index + items.len() - 1) % items.len()]),
        _ => return None,
    };
    // The clear space to a control along `way`, and a cost for lying off to the side.
    let measure = |item: &Item, way: Vec2| {
        let offset = item.rect.center() - from.rect.center();
        let reach = (item.rect.size() + from.rect.size()) / 2.0;
        let across = way.perp().abs();
        let gap = offset.dot(way) - reach.dot(way.abs());
        let aside = (offset.abs() - reach + 1.0).dot(across).max(0.0);
        (gap > -1.0).then_some((gap, 3.0 * aside + 0.01 * offset.dot(across).abs()))
    };
    least(items, |item| measure(item, way).map(|(gap, aside)| gap + aside)).or_else(|| {
        least(items, |item| {
            measure(item, -way).filter(|_| way.y != 0.0).map(|(gap, aside)| aside / 8.0 - gap)
        })
    })
}

fn least<'a>(items: &[&'a Item], cost: impl Fn(&Item) -> Option<f32>) -> Option<&'a Item> {
    let costs = items.iter().filter_map(|&item| Some((cost(item)?, item)));
    costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}
