//! The bat: a small behaviour tree, and the path-finding that takes it round walls.

use super::event::Sink;
use super::fixed::{DIAGONAL, Rect, approach, mul, per_tick};
use super::{Activity, Enemy, Event, Rules};
use crate::level::{Cell, Grid};

const SIDE: usize = u32::BITS as usize;
/// A roosting bat looks round once in this many ticks.
const LOOK_INTERVAL: u32 = 12;

/// One bit a tile, one number a row, with an empty row above and below.
type Bits = [u32; SIDE + 2];

/// The square of tiles round its roost that a bat stays within.
#[derive(Clone, Debug)]
pub(super) struct Territory {
    roost: Cell,
    open: Bits,
}

impl Territory {
    pub fn new(grid: &Grid, roost: Cell) -> Self {
        let mut territory = Self { roost, open: [0; SIDE + 2] };
        let half = SIDE as i32 / 2;
        for cell in Rect::tiles(roost.shifted(-half, -half), 2 * half, 2 * half).cells() {
            let tile = grid.at(cell);
            if let Some((row, bit)) = territory.place(cell) {
                let open = grid.contains(cell.x, cell.y) && !tile.is_solid() && tile.slope() == 0;
                territory.open[row] |= if open { bit } else { 0 };
            }
        }
        territory
    }

    fn place(&self, cell: Cell) -> Option<(usize, u32)> {
        let [x, y] = [cell.x - self.roost.x, cell.y - self.roost.y].map(|it| (it + SIDE as i32 / 2) as usize);
        (x < SIDE && y < SIDE).then(|| (y + 1, 1 << x))
    }

    fn has(&self, bits: &Bits, cell: Cell) -> bool {
        self.place(cell).is_some_and(|(row, bit)| bits[row] & bit != 0)
    }

    /// The next tile on a shortest path of at most `longest` steps. It floods out from `to`, a row of tiles at a
    /// time, which is quick enough for the solver to have bats in its rooms.
    fn next(&self, from: Cell, to: Cell, longest: i32) -> Option<Cell> {
        let (row, bit) = self.place(to)?;
        let mut earlier = [0; SIDE + 2];
        let mut reached = [0; SIDE + 2];
        reached[row] = bit;
        for _ in 0..longest {
            let mut wider = reached;
            for row in 1..=SIDE {
                let beside = reached[row] << 1 | reached[row] >> 1 | reached[row - 1] | reached[row + 1];
                wider[row] |= beside & self.open[row];
            }
            if self.has(&wider, from) {
                let open = |x, y| self.has(&self.open, from.shifted(x, y));
                let diagonal = [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|step| (step, &earlier));
                let straight = [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|step| (step, &reached));
                let step = diagonal.into_iter().chain(straight).find(|&((x, y), nearer)| {
                    self.has(nearer, from.shifted(x, y)) && open(x, y) && open(x, 0) && open(0, y)
                });
                return Some(step.map_or(from, |((x, y), _)| from.shifted(x, y)));
            }
            if wider == reached {
                break;
            }
            earlier = reached;
            reached = wider;
        }
        None
    }
}

/// What a bat decides with, at the centre of a tile.
struct Decision<'a> {
    bat: &'a mut Enemy,
    territory: &'a Territory,
    /// The living player's body.
    player_body: Option<Rect>,
    clock: u32,
    rules: &'a Rules,
}

impl Decision<'_> {
    /// The tree: a selector, of which each branch is a sequence of conditions and then an action.
    fn decide(&mut self) {
        let _ =
            self.warn() || self.chase() || self.give_up() || self.go_home() || self.notice() || self.roost();
    }

    fn begin(&mut self, activity: Activity, ticks: u16) -> bool {
        self.bat.activity = activity;
        self.bat.timer = ticks;
        true
    }

    fn head_for(&mut self, target: Cell, longest: i32) -> bool {
        self.territory.next(self.bat.goal, target, longest).map(|next| self.bat.goal = next).is_some()
    }

    fn warn(&mut self) -> bool {
        if self.bat.activity == Activity::Tell && self.bat.timer == 0 {
            self.begin(Activity::Chase, self.rules.bat_patience);
        }
        self.bat.activity == Activity::Tell
    }

    fn chase(&mut self) -> bool {
        let chasing = self.bat.activity == Activity::Chase && self.bat.timer > 0;
        chasing && self.player_body.is_some_and(|player_body| self.head_for(player_body.cell(), 48))
    }

    fn give_up(&mut self) -> bool {
        self.bat.activity == Activity::Chase && self.begin(Activity::GoHome, 0)
    }

    fn go_home(&mut self) -> bool {
        let roost = self.territory.roost;
        self.bat.activity == Activity::GoHome
            && self.bat.goal != roost
            && self.head_for(roost, (SIDE * SIDE) as i32)
    }

    /// The player is near, and not by a long way round.
    fn notice(&mut self) -> bool {
        let Some(player_body) = self.player_body.filter(|_| self.clock.is_multiple_of(LOOK_INTERVAL)) else {
            return false;
        };
        let (x, y) = player_body.centre();
        let [x, y, sight] = [x - self.bat.x, y - self.bat.y, self.rules.bat_sight].map(i64::from);
        let detour = 2 * super::fixed::tile(self.rules.bat_sight) + 2;
        x * x + y * y <= sight * sight
            && self.territory.next(self.bat.goal, player_body.cell(), detour).is_some()
            && self.begin(Activity::Tell, self.rules.bat_tell)
    }

    fn roost(&mut self) -> bool {
        self.begin(Activity::Roost, 0)
    }
}

impl Enemy {
    pub(super) fn fly(
        &mut self,
        territory: &Territory,
        player_body: Option<Rect>,
        clock: u32,
        rules: &Rules,
        events: &mut Sink,
    ) {
        self.timer = self.timer.saturating_sub(1);
        if (self.x, self.y) == Rect::of(self.goal).centre() {
            let before = self.activity;
            Decision { bat: self, territory, player_body, clock, rules }.decide();
            if self.activity == Activity::Tell && before != Activity::Tell {
                events.emit(Event::BatWakes);
            }
        }
        let (x, y) = Rect::of(self.goal).centre();
        let stride = per_tick(if x != self.x && y != self.y {
            mul(rules.bat_speed, DIAGONAL)
        } else {
            rules.bat_speed
        });
        if x != self.x {
            self.facing = (x - self.x).signum() as i8;
        }
        (self.x, self.y) = (approach(self.x, x, stride), approach(self.y, y, stride));
    }
}
