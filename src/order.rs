//! Sorting that is compiled once. The standard library's is compiled anew for each type and key, at about 2 KB of
//! download each, and nothing that the game sorts is long enough to repay that.

use std::cmp::Ordering;

pub trait OrderBy<T> {
    /// As `sort_by_key`: equal items stay in their order.
    fn order_by<K: Ord>(&mut self, key: impl Fn(&T) -> K);
}

impl<T> OrderBy<T> for [T] {
    fn order_by<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        let swaps = swaps(self.len(), &|a, b| key(&self[a]).cmp(&key(&self[b])));
        for (place, &other) in swaps.iter().enumerate() {
            self.swap(place, other);
        }
    }
}

/// For each place in turn, the place to swap it with.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by(|&a, &b| compare(a, b));
    for place in 0..count {
        // An item that stood at an earlier place has been swapped away from it.
        while order[place] < place {
            order[place] = order[order[place]];
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut random = Random::new(1);
        for length in 0..200 {
            let mut ours: Vec<_> = (0..length).map(|index| (random.below(20), index)).collect();
            let mut standard = ours.clone();
            ours.order_by(|item| item.0);
            standard.sort_by_key(|item| item.0);
            assert_eq!(ours, standard);
        }
    }
}
