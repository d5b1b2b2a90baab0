//! A map from tiles to changes whose copies share their memory.
//!
//! A search holds millions of states that each differ from another by a gem or two. Here a copy is one pointer, and
//! an insertion copies only the path to its place. It is a treap whose priorities come from the cells, so equal
//! contents have equal shapes, and comparing two maps skips all that they share.

use std::sync::Arc;

use super::Change;
use crate::level::Cell;
use crate::random::mix;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct CellMap(Option<Arc<Node>>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Node {
    cell: Cell,
    change: Change,
    /// The lesser cells, then the greater ones.
    sides: [CellMap; 2],
}

/// No two cells have the same.
pub(super) fn scrambled(cell: Cell) -> u64 {
    mix(u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32))
}

impl CellMap {
    pub fn get(&self, cell: Cell) -> Option<Change> {
        let mut node = self.0.as_ref()?;
        while node.cell != cell {
            node = node.sides[usize::from(cell > node.cell)].0.as_ref()?;
        }
        Some(node.change)
    }

    /// `cell` is not in the map yet.
    pub fn insert(&mut self, cell: Cell, change: Change) {
        match &mut self.0 {
            Some(node) if scrambled(node.cell) > scrambled(cell) => {
                let node = Arc::make_mut(node);
                node.sides[usize::from(cell > node.cell)].insert(cell, change);
            }
            _ => {
                let sides = std::mem::take(self).split(cell);
                self.0 = Some(Arc::new(Node { cell, change, sides }));
            }
        }
    }

    /// The cells before `cell`, and those after it.
    fn split(mut self, cell: Cell) -> [Self; 2] {
        let Some(node) = self.0.as_mut().map(Arc::make_mut) else { return Default::default() };
        let side = usize::from(cell > node.cell);
        let mut parts = std::mem::take(&mut node.sides[side]).split(cell);
        node.sides[side] = std::mem::take(&mut parts[1 - side]);
        parts[1 - side] = self;
        parts
    }

    /// Visits the changes in the columns from `left` to `right`, in the order of their cells.
    pub fn visit(&self, left: i32, right: i32, visitor: &mut impl FnMut(Cell, Change)) {
        let Some(node) = &self.0 else { return };
        if node.cell.x >= left {
            node.sides[0].visit(left, right, visitor);
        }
        if (left..=right).contains(&node.cell.x) {
            visitor(node.cell, node.change);
        }
        if node.cell.x <= right {
            node.sides[1].visit(left, right, visitor);
        }
    }

    /// The memory that no other map shares.
    pub fn own_bytes(&self) -> usize {
        let own = self.0.as_ref().filter(|node| Arc::strong_count(node) == 1);
        own.map_or(0, |node| allocated::<Node>() + node.sides.iter().map(Self::own_bytes).sum::<usize>())
    }
}

/// What an `Arc<T>` takes from the heap, with its two counts and the allocator's own word, rounded as it rounds.
pub(super) const fn allocated<T>() -> usize {
    (size_of::<T>() + 3 * size_of::<usize>()).next_multiple_of(16)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::random::Random;

    #[test]
    fn it_agrees_with_an_ordered_set_and_leaves_its_copies_alone() {
        let mut random = Random::new(1);
        let mut map = CellMap::default();
        let mut model = BTreeSet::new();
        let mut copies = Vec::new();
        for _ in 0..400 {
            let cell = Cell::new(random.below(30) as i32, random.below(30) as i32);
            assert_eq!(map.get(cell).is_none(), !model.contains(&cell));
            if model.insert(cell) {
                map.insert(cell, Change::Broken);
                copies.push((map.clone(), model.clone()));
            }
        }
        for (map, model) in copies {
            let mut visited = Vec::new();
            map.visit(5, 20, &mut |cell, _| visited.push(cell));
            assert!(visited.iter().eq(model.iter().filter(|cell| (5..=20).contains(&cell.x))));
            let mut in_order = CellMap::default();
            model.iter().for_each(|&cell| in_order.insert(cell, Change::Broken));
            assert_eq!(map, in_order, "the shape must not depend on the order of insertion");
        }
    }
}
