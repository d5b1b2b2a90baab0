//! What makes a search forgiving. Beside the state that it plans, it plays the states of a player who made one of
//! the changes of input too early or too late, and drops the plan as soon as one of them dies or is left behind.

use super::field::TILE;
use super::guide::Guide;
use crate::sim::{Fx, Game, Input, ONE, State, step};

/// A stray further than this from the plan will not finish by the same inputs.
const LOST: Fx = ONE * 5;
/// Two states this close fare alike, so one can stand for both.
const ALIKE: Fx = ONE / 3;
const MOST: usize = 12;
/// Ticks for which the last input is held, for stragglers to reach the exit.
const STRAGGLE: u32 = 180;

#[derive(Default)]
pub(super) struct Mistimed {
    /// The planned state `margin` ticks ago, then the strays. Empty at the start, and in a search with no margin.
    states: Vec<State>,
}

/// One step of a plan: `input` held for `ticks` took `from` to `to`.
pub(super) struct Leg<'a> {
    pub from: &'a State,
    pub to: &'a State,
    /// The input of the leg before.
    pub before: Input,
    pub input: Input,
    pub ticks: u32,
}

fn apart(one: &State, other: &State) -> (Fx, Fx) {
    ((one.player.x - other.player.x).abs(), (one.player.y - other.player.y).abs())
}

fn alike(one: &State, other: &State) -> bool {
    let ((x, y), this, that) = (apart(one, other), &one.player, &other.player);
    x.max(y) < ALIKE
        && (this.mode, this.dashes_used, this.gravity) == (that.mode, that.dashes_used, that.gravity)
        && (this.vx - that.vx).abs().max((this.vy - that.vy).abs()) < 2 * ONE
        && this.timers.cooldown.abs_diff(that.timers.cooldown) < 4
        && one.props.marks().len() == other.props.marks().len()
}

impl Mistimed {
    /// The escort after a leg, if all of it is still in the running. Adds the ticks it simulates to `simulated`.
    pub fn follow(&self, game: &Game, margin: u32, leg: &Leg, simulated: &mut u64) -> Option<Self> {
        let mut play = |mut state: State, input, ticks| {
            (0..ticks).for_each(|_| step(&mut state, &game.stage, game.rules(), input, &mut ()));
            *simulated += u64::from(ticks);
            state
        };
        let mut states = Vec::with_capacity(self.states.len() + 2);
        states.push(play(leg.from.clone(), leg.input, leg.ticks.saturating_sub(margin)));
        let Some((lead_in, strays)) = self.states.split_first() else { return Some(Self { states }) };
        let slips = (leg.input != leg.before).then(|| {
            let late = (play(leg.from.clone(), leg.before, margin), leg.ticks.saturating_sub(margin));
            [late, (lead_in.clone(), leg.ticks + margin)]
        });
        let extra = if leg.to.finished { STRAGGLE } else { 0 };
        for (stray, ticks) in
            slips.into_iter().flatten().chain(strays.iter().map(|it| (it.clone(), leg.ticks)))
        {
            let stray = play(stray, leg.input, ticks + extra);
            let (x, y) = apart(&stray, leg.to);
            if stray.deaths > 0 || (!stray.finished && (leg.to.finished || x.max(y) > LOST)) {
                return None;
            }
            if !stray.finished
                && !alike(&stray, leg.to)
                && !states[1..].iter().any(|other| alike(other, &stray))
            {
                states.push(stray);
            }
        }
        while states.len() > MOST {
            let nearest = (3..states.len())
                .min_by_key(|&index| <[Fx; 2]>::from(apart(&states[index], leg.to)).iter().sum::<Fx>());
            states.remove(nearest?);
        }
        Some(Self { states })
    }

    /// A number for the shape that the escort is in, and a cost for how ragged that is.
    #[inline]
    pub fn shape(&self, plan: &State, guide: &Guide) -> (u32, u32) {
        let Some(strays) = self.states.get(1..) else { return (0, 0) };
        let effort = |state: &State| guide.effort_left(state, state.player.body().cell());
        let lag = strays.iter().map(effort).fold(0, u32::max).saturating_sub(effort(plan));
        let out_of_step = strays.iter().any(|stray| stray.player.dashes_used != plan.player.dashes_used);
        let each = strays.iter().map(|stray| apart(stray, plan));
        let (x, y) = each.fold((0, 0), |most, (x, y)| (most.0.max(x), most.1.max(y)));
        let [wide, tall] = [x, y].map(|it| (it / (ONE / 2)) as u32);
        (wide << 8 | tall, (wide + tall + lag / TILE + u32::from(out_of_step)) * 2 * TILE)
    }

    pub fn bytes(&self) -> usize {
        self.states.capacity() * size_of::<State>() + self.states.iter().map(State::heap_bytes).sum::<usize>()
    }
}
