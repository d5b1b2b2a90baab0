//! Input changes and state transitions in words, each with its time and its reason.

use crate::sim::{Cause, Event, Game, Input, Stance, seconds};

#[derive(Clone, Debug)]
pub struct Log {
    input: Input,
    stance: Stance,
}

impl Log {
    pub fn new(game: &Game) -> Self {
        Self { input: game.state.player.held, stance: game.state.player.stance() }
    }

    /// `text` with the time of the tick that `game` has just played.
    pub fn stamp(game: &Game, text: impl std::fmt::Display) -> String {
        format!("[{:.3}] {text}", seconds(game.state.tick))
    }

    /// The lines for the tick that `game` has just played.
    pub fn lines(&mut self, game: &Game, input: Input, events: &[Event]) -> Vec<String> {
        let mut lines = Vec::new();
        if std::mem::replace(&mut self.input, input) != input {
            let held = if input == Input::NONE { "none".into() } else { input.to_string() };
            lines.push(Self::stamp(game, format_args!("input {held}")));
        }
        let now = game.state.player.stance();
        let before = std::mem::replace(&mut self.stance, now);
        let mut causes = events.iter().filter_map(|event| match event {
            Event::Transition { cause, .. } => Some(*cause),
            _ => None,
        });
        // Landing or crouching on the spot is only the tail of a respawn.
        let cause = causes.clone().find(|cause| *cause == Cause::Respawned).or(causes.next_back());
        let reason = match (cause, now) {
            (Some(cause), _) => Some(cause.reason()),
            _ if before == now => None,
            _ if events.contains(&Event::Flip) => Some("gravity flipped"),
            (_, Stance::Run) => Some("moving"),
            (_, Stance::Idle) => Some("stopped"),
            _ if events.contains(&Event::Bump) => Some("hit a ceiling"),
            _ => Some("top of the rise"),
        };
        lines.extend(
            reason.map(|why| Self::stamp(game, format_args!("{} -> {} ({why})", before.name(), now.name()))),
        );
        if events.contains(&Event::Exit) {
            lines.push(Self::stamp(game, "reached the exit"));
        }
        lines
    }
}
