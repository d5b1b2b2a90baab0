//! Whole attempts by simulated players, to be watched.

use super::hands::{Errors, Hands, Outcome, Skill};
use super::leap::{Flight, Leap};
use crate::random::Random;
use crate::sim::Fx;

const PLAYERS_A_SKILL: usize = 12;
/// A player who misses a leap tries again. The try that is shown is the first, of this many, that does not miss.
const TRIES: usize = 8;

/// One life of one simulated player.
#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    pub skill: Skill,
    /// The centre of the body on each tick.
    pub path: Vec<(Fx, Fx)>,
    pub died: bool,
}

pub(super) async fn play(hands: Hands<'_>, route: &[Leap]) -> Vec<Attempt> {
    let mut random = Random::new(1);
    let mut crowd = Vec::new();
    for skill in Skill::ALL {
        let errors = Errors::new(200, skill.spread());
        for _ in 0..PLAYERS_A_SKILL {
            let mut attempt = Attempt { skill, path: Vec::new(), died: false };
            for leap in route {
                let (path, outcome) = try_leap(hands, leap, &errors, &mut random).await;
                join(&mut attempt.path, &path);
                attempt.died = matches!(outcome, Outcome::Died(_));
                if attempt.died {
                    break;
                }
            }
            crowd.push(attempt);
        }
    }
    crowd
}

async fn try_leap(
    hands: Hands<'_>,
    leap: &Leap,
    errors: &Errors,
    random: &mut Random,
) -> (Vec<(Fx, Fx)>, Outcome) {
    let mut path = Vec::new();
    let mut outcome = Outcome::Missed;
    for _ in 0..TRIES {
        path.clear();
        let watch =
            |flight: &Flight| path.extend((flight.tick > 0).then(|| flight.state.player.body().centre()));
        outcome = hands.attempt(leap, errors.of(random.below(errors.trials())), watch).await;
        if outcome != Outcome::Missed {
            break;
        }
    }
    (path, outcome)
}

/// Each leap starts afresh from its foothold, so the gap to where the last one ended is closed over a few ticks.
fn join(path: &mut Vec<(Fx, Fx)>, next: &[(Fx, Fx)]) {
    let ends = path.last().zip(next.first());
    let mut gap = ends.map_or((0, 0), |(last, first)| (last.0 - first.0, last.1 - first.1));
    for &(x, y) in next {
        gap = (gap.0 * 7 / 8, gap.1 * 7 / 8);
        path.push((x + gap.0, y + gap.1));
    }
}
