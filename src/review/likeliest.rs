//! Searches the footholds for the way through that a person is least likely to fail at.
//!
//! It is best-first and lazy: a foothold's plain leaps are listed before its intricate ones, and a leap's windows are
//! measured, one gesture at a time, only while it still looks like the best thing to do.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use super::hands::{Assessment, Hands};
use super::leap::{Flight, Foothold, Footing, Leap};
use super::leaps::Leaps;
use super::places::Places;
use crate::random::mix;

// Costs are in tiles of running.
/// Of a certain death.
const DEATH: f64 = 1000.0;
const GESTURE: f64 = 2.0;
const TICK: f64 = 0.03;
/// How long the leaps with each number of gestures are put off.
const INTRICACY: [f64; 5] = [0.0, 3.0, 10.0, 40.0, 200.0];
/// How long a foothold is put off for each earlier one at its spot, with the things nearby in another phase.
const CROWDING: f64 = 4.0;
/// After the first number of ticks with no closer approach, the best leap to a new tile is taken whatever its risk,
/// and another each time the second number has passed.
const HURRY: (u64, u64) = (2_000_000, 50_000);

struct Node {
    foothold: Rc<Foothold>,
    /// The node that it was reached from, and how.
    way: Option<(usize, Leap)>,
    cost: f64,
    /// The sum of the risks on the way here.
    risk: f64,
    distance: f64,
}

/// A leap that has not been taken yet.
struct Candidate {
    parent: usize,
    leap: Leap,
    tile: u64,
    spot: u64,
    key: u64,
    distance: f64,
    assessment: Assessment,
    /// The crowding at its spot that its place in the queue allows for.
    crowding: u32,
}

enum Task {
    /// List a node's leaps with this many gestures.
    List(usize, usize),
    Weigh(Box<Candidate>),
}

pub(super) struct Search<'a> {
    hands: Hands<'a>,
    places: &'a Places<'a>,
    /// False if any route will do.
    weighs_risk: bool,
    nodes: Vec<Node>,
    /// By priority, then by age.
    queue: BTreeMap<(i64, u64), Task>,
    queued: u64,
    taken: HashSet<u64>,
    crowds: HashMap<u64, u32>,
    closest: f64,
    /// The work done when that approach was made.
    closest_at: u64,
    /// The closest approach on any footing.
    nearest: f64,
    /// The work done when the search last got on.
    hurried_at: u64,
    /// The tiles that have been reached.
    tiles: HashSet<u64>,
    /// Where in the queue the measured leaps to other tiles are.
    onward: BTreeSet<(i64, u64)>,
}

impl<'a> Search<'a> {
    pub fn new(hands: Hands<'a>, places: &'a Places, start: Rc<Foothold>) -> Self {
        let distance = places.distance(&start.now.state);
        let mut search = Self {
            hands,
            places,
            nodes: vec![Node { foothold: start, way: None, cost: 0.0, risk: 0.0, distance }],
            weighs_risk: true,
            queue: BTreeMap::new(),
            queued: 0,
            taken: HashSet::new(),
            crowds: HashMap::new(),
            closest: distance,
            closest_at: hands.work.ticks(),
            nearest: distance,
            hurried_at: hands.work.ticks(),
            tiles: HashSet::new(),
            onward: BTreeSet::new(),
        };
        search.list_later(0, 0);
        search
    }

    /// For when any route will do.
    pub fn ignoring_risk(self) -> Self {
        Self { weighs_risk: false, ..self }
    }

    /// The leaps to the exit, or to a foothold that `is_goal`, with no more than `most_risk` in all. Once `patience`
    /// ticks have brought no closer approach, the error has the leaps to the closest ground.
    pub async fn run(
        mut self,
        patience: u64,
        most_risk: f64,
        is_goal: impl Fn(&Foothold, f64) -> bool,
    ) -> Result<Vec<Leap>, Vec<Leap>> {
        let found = self.search(patience, most_risk, is_goal).await;
        // Freeing a long queue at once would take longer than a slice may.
        while self.queue.pop_first().is_some() {
            self.hands.work.meter.count_work(2).await;
        }
        found
    }

    async fn search(
        &mut self,
        patience: u64,
        most_risk: f64,
        is_goal: impl Fn(&Foothold, f64) -> bool,
    ) -> Result<Vec<Leap>, Vec<Leap>> {
        let work = self.hands.work;
        let mut leaps = Leaps::new(self.hands.game, work, self.places);
        while work.ticks() - self.closest_at < patience {
            let hurried = self.hurry();
            let next =
                hurried.and_then(|place| self.queue.remove_entry(&place)).or_else(|| self.queue.pop_first());
            let Some((_, task)) = next else { break };
            work.spend(2).await;
            match task {
                Task::List(node, count) => {
                    let foothold = self.nodes[node].foothold.clone();
                    leaps.from(&foothold, count, |leap, flight| self.offer(node, leap, flight)).await;
                    self.list_later(node, count + 1);
                }
                Task::Weigh(candidate) if self.taken.contains(&candidate.key) => {}
                Task::Weigh(candidate)
                    if self.nodes[candidate.parent].risk + candidate.assessment.risk > most_risk => {}
                Task::Weigh(mut candidate) => {
                    let crowding = self.crowding(candidate.spot);
                    if hurried.is_none() && candidate.crowding < crowding {
                        candidate.crowding = crowding;
                        self.weigh_later(candidate);
                    } else if self.weighs_risk
                        && hurried.is_none()
                        && self.hands.assess(&candidate.leap, &mut candidate.assessment).await
                    {
                        self.weigh_later(candidate);
                    } else {
                        work.spend(candidate.leap.ticks).await;
                        let node = self.take(*candidate, hurried.is_some());
                        let Node { foothold, risk, .. } = &self.nodes[node];
                        if foothold.footing == Footing::Exit || is_goal(foothold, *risk) {
                            return Ok(self.way_to(node));
                        }
                    }
                }
            }
        }
        let closest = self.nodes.iter().position(|node| node.distance == self.closest);
        Err(self.way_to(closest.unwrap_or(0)))
    }

    fn crowding(&self, spot: u64) -> u32 {
        self.crowds.get(&spot).copied().unwrap_or(0)
    }

    fn push(&mut self, priority: f64, task: Task) -> (i64, u64) {
        self.queued += 1;
        let place = ((priority * 16.0) as i64, self.queued);
        self.queue.insert(place, task);
        place
    }

    fn list_later(&mut self, node: usize, count: usize) {
        if let Some(delay) = INTRICACY.get(count) {
            let Node { cost, distance, .. } = self.nodes[node];
            self.push(cost + distance + delay, Task::List(node, count));
        }
    }

    fn offer(&mut self, parent: usize, leap: Leap, flight: &Flight) {
        let spot = self.places.spot(flight, leap.footing);
        // Someone who lands has less time to prepare the next leap than someone who runs up.
        let has_landed = leap.footing == Footing::Ground
            && flight.state.player.vx != 0
            && (leap.ticks > 20 || !leap.gestures.is_empty());
        let spot = mix(spot ^ self.places.progress(&flight.state)) ^ u64::from(has_landed);
        let key = mix(spot) ^ self.places.phase(&flight.state);
        if !self.taken.contains(&key) {
            let distance =
                if leap.footing == Footing::Exit { 0.0 } else { self.places.distance(&flight.state) };
            let crowding = self.crowding(spot);
            let tile = self.places.tile(&flight.state) ^ self.places.progress(&flight.state);
            let candidate = Candidate {
                parent,
                leap,
                tile,
                spot,
                key,
                distance,
                assessment: Assessment::default(),
                crowding,
            };
            self.weigh_later(Box::new(candidate));
        }
    }

    fn cost(&self, candidate: &Candidate) -> f64 {
        let leap = &candidate.leap;
        let effort = leap.gestures.len() as f64 * GESTURE + f64::from(leap.ticks) * TICK;
        self.nodes[candidate.parent].cost + effort + candidate.assessment.risk * DEATH
    }

    /// If the search has stalled, the place in the queue of the best leap to a new tile.
    fn hurry(&mut self) -> Option<(i64, u64)> {
        let now = self.hands.work.ticks();
        if now - self.closest_at < HURRY.0 || now - self.hurried_at < HURRY.1 {
            return None;
        }
        self.hurried_at = now;
        let is_new = |task: &Task| matches!(task, Task::Weigh(it) if !self.tiles.contains(&it.tile));
        std::iter::from_fn(|| self.onward.pop_first()).find(|place| self.queue.get(place).is_some_and(is_new))
    }

    fn weigh_later(&mut self, candidate: Box<Candidate>) {
        let priority = self.cost(&candidate) + candidate.distance + f64::from(candidate.crowding) * CROWDING;
        let is_onward = !self.tiles.contains(&candidate.tile)
            && candidate.leap.footing != Footing::Air
            && candidate.assessment.has_windows;
        let place = self.push(priority, Task::Weigh(candidate));
        self.onward.extend(is_onward.then_some(place));
    }

    fn take(&mut self, candidate: Candidate, is_hurried: bool) -> usize {
        let footing = candidate.leap.footing;
        let is_closer = footing == Footing::Ground && candidate.distance < self.closest;
        // What it cost to get this far is forgotten, or each new risk would send the search back over the whole room.
        let cost = if is_closer || is_hurried { 0.0 } else { self.cost(&candidate) };
        if is_closer {
            self.closest = candidate.distance;
        }
        if is_closer || (footing != Footing::Air && candidate.distance < self.nearest) {
            self.nearest = self.nearest.min(candidate.distance);
            self.closest_at = self.hands.work.ticks();
        }
        self.tiles.insert(candidate.tile);
        self.taken.insert(candidate.key);
        *self.crowds.entry(candidate.spot).or_default() += 1;
        self.nodes.push(Node {
            foothold: candidate.leap.arrive(self.hands.game),
            cost,
            risk: self.nodes[candidate.parent].risk + candidate.assessment.risk,
            distance: candidate.distance,
            way: Some((candidate.parent, candidate.leap)),
        });
        let node = self.nodes.len() - 1;
        self.list_later(node, 0);
        node
    }

    fn way_to(&self, node: usize) -> Vec<Leap> {
        let steps = std::iter::successors(self.nodes[node].way.as_ref(), |(parent, _)| {
            self.nodes[*parent].way.as_ref()
        });
        let mut leaps: Vec<Leap> = steps.map(|(_, leap)| leap.clone()).collect();
        leaps.reverse();
        leaps
    }
}
