//! The state after each tick as one line of JSON.

use std::io::{self, Write};

use crate::anim::dash::{self, Ghosts};
use crate::sim::fixed::to_f64;
use crate::sim::{Event, Game, Player, player};

pub struct Trace {
    ghosts: Ghosts<()>,
    /// As of the tick before.
    player: Player,
}

impl Trace {
    pub fn new(game: &Game) -> Self {
        Self { ghosts: Ghosts::default(), player: game.state.player }
    }

    /// Call after every tick. Every string is one of the game's own names, so none needs escaping.
    pub fn write(&mut self, game: &Game, events: &[Event], out: &mut impl Write) -> io::Result<()> {
        self.ghosts.tick(game, || ());
        let state = &game.state;
        let player = &game.state.player;
        write!(out, r#"{{"tick":{},"hash":"{:016x}""#, state.tick, state.hash())?;
        let (vx, vy) = player.velocity_since(&self.player);
        self.player = *player;
        let lengths = [
            ("x", player.x),
            ("y", player.y),
            ("vx", vx),
            ("vy", vy),
            ("w", player::WIDTH),
            ("h", player.height()),
        ];
        for (name, value) in lengths {
            write!(out, r#","{name}":{:.6}"#, to_f64(value))?;
        }
        let invincible = player.invincible() || game.rules().invincible;
        write!(out, r#","state":"{}","grounded":{}"#, player.stance().name(), player.grounded)?;
        write!(out, r#","invincible":{invincible},"facing":{},"deaths":{}"#, player.facing, state.deaths)?;
        write!(out, r#","stretch":{:.4},"alpha":{:.4}"#, dash::stretch(game), dash::alpha(game))?;
        write!(out, r#","ghosts":{},"events":["#, self.ghosts.iter(game.look()).count())?;
        for (index, name) in events.iter().filter_map(|event| event.name()).enumerate() {
            write!(out, r#"{}"{name}""#, if index == 0 { "" } else { "," })?;
        }
        writeln!(out, "]}}")
    }
}
