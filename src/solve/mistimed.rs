//! What makes a search forgiving. Beside the state that it plans, it plays the states of a player who made one of
//! the changes of input too early or too late, and drops the plan as soon as one of them dies or is left behind.

use super::field::TILE;
use super::guide::Guide;
use crate::sim::{Fx, Game, Input, ONE, State, step};

/// A variant further than this from the plan will not finish by the same inputs.
const TOO_FAR: Fx = ONE * 5;
/// Two states this close fare alike, so one can stand for both.
const ALIKE: Fx = ONE / 3;
/// How many of the gems that the plan took last are looked for in a variant, which may have missed them.
const MISSED_GEMS: usize = 16;
const MOST: usize = 12;
/// Ticks for which the last input is held, for late variants to reach the exit.
const EXTRA_TICKS: u32 = 180;

#[derive(Default)]
pub(super) struct Mistimed {
    /// The planned state `margin` ticks ago, then the variants. Empty at the start, and in a search with no margin.
    states: Vec<State>,
}

/// One step of a plan: `input` held for `ticks` took `from` to `to`.
pub(super) struct Hold<'a> {
    pub from: &'a State,
    pub to: &'a State,
    /// The input of the hold before.
    pub before: Input,
    pub input: Input,
    pub ticks: u32,
}

fn apart(one: &State, other: &State) -> (Fx, Fx) {
    ((one.player.x - other.player.x).abs(), (one.player.y - other.player.y).abs())
}

fn alike(one: &State, other: &State) -> bool {
    let (x, y) = apart(one, other);
    let this = &one.player;
    let that = &other.player;
    x.max(y) < ALIKE
        && (this.mode, this.dashes_used, this.gravity) == (that.mode, that.dashes_used, that.gravity)
        && (this.vx - that.vx).abs().max((this.vy - that.vy).abs()) < 2 * ONE
        && this.timers.cooldown.abs_diff(that.timers.cooldown) < 4
        && one.props.total() == other.props.total()
}

impl Mistimed {
    /// The variants after a hold, or `None` if one has died or fallen behind. Adds the ticks it simulates to `simulated`.
    pub fn follow(&self, game: &Game, margin: u32, hold: &Hold, simulated: &mut u64) -> Option<Self> {
        let mut play = |mut state: State, input, ticks| {
            (0..ticks).for_each(|_| step(&mut state, &game.stage, game.rules(), input, &mut ()));
            *simulated += u64::from(ticks);
            state
        };
        let mut states = Vec::with_capacity(self.states.len() + 2);
        states.push(play(hold.from.clone(), hold.input, hold.ticks.saturating_sub(margin)));
        let Some((lead_in, variants)) = self.states.split_first() else { return Some(Self { states }) };
        let mistakes = (hold.input != hold.before).then(|| {
            let late = (play(hold.from.clone(), hold.before, margin), hold.ticks.saturating_sub(margin));
            [late, (lead_in.clone(), hold.ticks + margin)]
        });
        let extra = if hold.to.finished { EXTRA_TICKS } else { 0 };
        for (variant, ticks) in
            mistakes.into_iter().flatten().chain(variants.iter().map(|it| (it.clone(), hold.ticks)))
        {
            let variant = play(variant, hold.input, ticks + extra);
            let (x, y) = apart(&variant, hold.to);
            if variant.deaths > 0 || (!variant.finished && (hold.to.finished || x.max(y) > TOO_FAR)) {
                return None;
            }
            if !variant.finished
                && !alike(&variant, hold.to)
                && !states[1..].iter().any(|other| alike(other, &variant))
            {
                states.push(variant);
            }
        }
        while states.len() > MOST {
            let nearest = (3..states.len())
                .min_by_key(|&index| <[Fx; 2]>::from(apart(&states[index], hold.to)).iter().sum::<Fx>());
            states.remove(nearest?);
        }
        Some(Self { states })
    }

    /// A number for how the variants lie round the plan, and a cost for how far they have spread.
    pub fn shape(&self, plan: &State, guide: &Guide, gems_done: usize) -> (u32, u32) {
        let Some(variants) = self.states.get(1..) else { return (0, 0) };
        let effort = |state: &State| guide.effort_left(state, gems_done.saturating_sub(MISSED_GEMS));
        let lag = variants.iter().map(effort).fold(0, u32::max).saturating_sub(effort(plan));
        let out_of_step =
            variants.iter().any(|variant| variant.player.dashes_used != plan.player.dashes_used);
        let each = variants.iter().map(|variant| apart(variant, plan));
        let (x, y) = each.fold((0, 0), |most, (x, y)| (most.0.max(x), most.1.max(y)));
        let [wide, tall] = [x, y].map(|it| (it / (ONE / 2)) as u32);
        (wide << 8 | tall, (wide + tall + lag / TILE + u32::from(out_of_step)) * 2 * TILE)
    }

    pub fn bytes(&self) -> usize {
        self.states.capacity() * size_of::<State>() + self.states.iter().map(State::heap_bytes).sum::<usize>()
    }
}
