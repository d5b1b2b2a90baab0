//! The game's sound effects, and the file of their recipes.

use super::recipe::{self, Layer};
use crate::text::{self, Line, Problem, Problems};

macro_rules! sounds {
    ($($variant:ident $name:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Sound { $($variant),* }

        impl Sound {
            /// Each sound with the name of its section.
            pub const ALL: &[(&str, Self)] = &[$(($name, Self::$variant)),*];
        }
    };
}

sounds! {
    StepStone "step_stone"  StepGrass "step_grass"  StepMetal "step_metal"  StepIce "step_ice"  StepWood "step_wood"
    Jump "jump"  AirJump "air_jump"  WallJump "wall_jump"  Land "land"  Bump "bump"  Dash "dash"
    Wind "wind"  WallSlide "wall_slide"  Slide "slide"
    Death "death"  Respawn "respawn"  Flip "flip"  Exit "exit"
    Gem "gem"  Crystal "crystal"  Checkpoint "checkpoint"  Spring "spring"
    Shiver "shiver"  Crumble "crumble"  Break "break"  Return "return"  Bat "bat"
    Spark "spark"  Veil "veil"  Swap "swap"  Pulse "pulse"  Bolt "bolt"  Drone "drone"  Tide "tide"
    Key "key"  Door "door"  Reveal "reveal"  Sign "sign"  Voice "voice"
    MenuMove "menu_move"  MenuConfirm "menu_confirm"  MenuBack "menu_back"
    MenuAdjust "menu_adjust"  MenuRefuse "menu_refuse"
    // A new sound goes below this line, so that a file written before it existed still loads.
    Phase "phase"  PhaseBarrier "phase_barrier"  PhaseSpikes "phase_spikes"  PhaseEnemy "phase_enemy"
}

/// How many of [`Sound::ALL`] every file must have.
const REQUIRED: usize = Sound::MenuRefuse as usize + 1;

/// A recipe for each [`Sound`] that a file has a section for.
#[derive(Clone, Debug)]
pub struct Effects(Vec<Option<Vec<Layer>>>);

impl Effects {
    pub const FILE: &str = "effects.sound";

    pub fn parse(source: &str) -> Result<Self, Problems> {
        let source = &text::cleaned(source);
        let mut problems = Problems::default();
        let mut recipes = vec![Vec::new(); Sound::ALL.len()];
        let mut headings: Vec<Option<Line>> = vec![None; Sound::ALL.len()];
        // `Some(None)` is a section whose heading was refused: its layers would only repeat that error.
        let mut current = None;
        let mut last = Line { number: 1, text: "" };
        for line in text::lines(source).filter(|line| !line.content().is_empty()) {
            last = line;
            let result = match (recipe::section(line.content()), current) {
                (Some(name), _) => {
                    let opened = open(line, name, &mut headings);
                    current = Some(opened.as_ref().ok().copied());
                    opened.map(drop)
                }
                (None, Some(Some(index))) => recipe::add_layer(line, &mut recipes[index]),
                (None, Some(None)) => Ok(()),
                (None, None) => Err(line.error(line.content(), "put a sound's name first, such as [jump]")),
            };
            result.unwrap_or_else(|problem| problems.push(problem));
            if problems.is_full() {
                break;
            }
        }
        for ((name, _), _) in
            Sound::ALL[..REQUIRED].iter().zip(&headings).filter(|(_, heading)| heading.is_none())
        {
            let message = format!("the sound `{name}` is missing; add [{name}], with no layers for silence");
            problems.push(last.error(last.content(), message));
        }
        problems
            .or(Self(headings.iter().zip(recipes).map(|(heading, layers)| heading.map(|_| layers)).collect()))
    }

    /// With the recipes of `other` for the sounds that this lacks.
    pub(super) fn or(self, other: Self) -> Self {
        Self(self.0.into_iter().zip(other.0).map(|(own, other)| own.or(other)).collect())
    }

    pub(super) fn layers(&self, sound: Sound) -> &[Layer] {
        self.0[sound as usize].as_deref().unwrap_or_default()
    }
}

fn open<'a>(line: Line<'a>, name: &str, headings: &mut [Option<Line<'a>>]) -> Result<usize, Problem> {
    let index = recipe::choice(line, "sound", name, Sound::ALL)? as usize;
    match headings[index].replace(line) {
        Some(first) => {
            Err(line.error(name, format!("`{name}` is already on line {}; remove one", first.number)))
        }
        None => Ok(index),
    }
}
