//! Which clip the figure plays, how fast, and how one gives way to the next.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec2;

use super::clip::{self, Clips, Cue, FigureClip, Pose, Rig};
use super::ease::{self, TICK};
use crate::sim::{Event, Stance};
use crate::tuning::Look;

/// A body that slows from more than this share of its top speed skids.
const SKID_PACE: f32 = 0.6;
/// The phase at which the skid waits for the body to finish braking.
const SKID_HOLD: f32 = 0.35;
/// Below this share of its top speed, a body is at rest.
const REST_PACE: f32 = 0.02;

/// What the body is doing on one tick, with up meaning against its own gravity.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    pub stance: Stance,
    /// Its speed along the floor or wall as a share of the top speed there; negative against the way it faces.
    pub pace: f32,
    /// Tiles a second upwards.
    pub rise: f32,
    /// Where a dash points, with y up, and how much of it has passed.
    pub aim: Vec2,
    pub dash_progress: f32,
    /// The exit has been reached.
    pub finished: bool,
}

#[derive(Clone, Debug)]
pub struct ClipPlayer {
    clip: FigureClip,
    phase: f32,
    /// The phase a tick ago. The cues between the two are this tick's.
    passed: f32,
    pose: Pose,
    /// The pose that is fading out, and how far the fade has got.
    faded: Pose,
    fade: f32,
    last: Motion,
    /// The upward speed at which the present rise began.
    launch: f32,
}

impl ClipPlayer {
    pub fn new(clips: &Clips, motion: Motion) -> Self {
        let clip = lasting(&motion);
        let pose = sample(clips, clip, 0.0, &motion);
        Self {
            clip,
            phase: 0.0,
            passed: 0.0,
            pose,
            faded: pose,
            fade: 1.0,
            last: motion,
            launch: motion.rise,
        }
    }

    pub fn clip(&self) -> FigureClip {
        self.clip
    }

    pub fn phase(&self) -> f32 {
        self.phase
    }

    pub fn pose(&self) -> &Pose {
        &self.pose
    }

    /// Whether the clip reached `cue` on this tick.
    pub fn cued(&self, clips: &Clips, cue: Cue) -> bool {
        clips.figure(self.clip).passes(cue, self.passed, self.phase)
    }

    pub fn tick(&mut self, clips: &Clips, look: &Look, motion: Motion, events: &[Event]) {
        if motion.rise > self.last.rise || events.iter().any(is_jump) {
            self.launch = motion.rise;
        }
        let started = events.iter().rev().find_map(|event| started_by(event, &motion));
        let next = started.unwrap_or_else(|| self.next(&motion));
        if started.is_some() || next != self.clip {
            self.start(next);
        }
        if clips.figure(self.clip).looping && self.clip == lasting(&motion) && self.clip != FigureClip::Rise {
            self.phase = self.phase.fract();
        }
        self.passed = self.phase;
        self.phase = self.advance(clips, look, &motion);
        self.fade = (self.fade + ease::per_tick(look.pose_blend)).min(1.0);
        self.pose =
            clip::mix(&self.faded, &sample(clips, self.clip, self.phase, &motion), ease::out(self.fade));
        self.last = motion;
    }

    fn start(&mut self, next: FigureClip) {
        use FigureClip::{Dash, Death, Respawn};
        // A dash is over before a soft blend would be, and nothing joins a death to what follows it.
        let cut = matches!(self.clip, Dash | Death) || matches!(next, Dash | Respawn);
        self.fade = if cut { 1.0 } else { 0.0 };
        self.faded = self.pose;
        // A somersault that is interrupted rights itself the short way round.
        self.faded[Rig::SPIN] -= (self.pose[Rig::SPIN] / TAU).round() * TAU;
        self.clip = next;
        self.phase = 0.0;
    }

    /// The clip for this tick. A transition plays out only while the body still does what it leads to.
    fn next(&self, motion: &Motion) -> FigureClip {
        use FigureClip::*;
        let playing = self.phase < 1.0;
        let braking = motion.pace.abs() < self.last.pace.abs() && motion.pace * self.last.pace >= 0.0;
        let skidding = braking && self.last.pace.abs() > SKID_PACE && motion.pace < 0.9;
        match (self.clip, lasting(motion)) {
            (Run | RunStart, Idle | Run) if skidding => Skid,
            (Skid, Run) if motion.pace < 0.0 || braking => Skid,
            (Land, Run) if self.phase < 0.3 => Land,
            (Respawn, Run) if self.phase < 0.3 => Respawn,
            (RunStart, Run)
            | (Skid | Land, Idle)
            | (Respawn, Idle | Fall)
            | (TakeOff, Rise)
            | (Apex, Fall)
            | (AirJump, Rise | Fall)
            | (SlideIn, Slide)
            | (SlideOut, Idle | Run)
                if playing =>
            {
                self.clip
            }
            (Idle | Crouch, Run) => RunStart,
            (TakeOff | Rise | AirJump | Dash, Fall) => Apex,
            (SlideIn | Slide, Idle | Run) => SlideOut,
            (from, Slide) if !matches!(from, SlideIn | Slide) => SlideIn,
            (_, next) => next,
        }
    }

    /// The phase at the end of this tick.
    fn advance(&self, clips: &Clips, look: &Look, motion: &Motion) -> f32 {
        let step = TICK / clips.figure(self.clip).seconds;
        match self.clip {
            FigureClip::Run => {
                self.phase + step * (look.run_rate + look.run_rate_gain * motion.pace.abs().min(3.0))
            }
            FigureClip::Crawl | FigureClip::Climb => self.phase + step * motion.pace.abs().min(2.0),
            FigureClip::Skid if motion.pace.abs() > REST_PACE => (self.phase + step).min(SKID_HOLD),
            FigureClip::Dash => motion.dash_progress,
            // Led by the speed that is left, it ends at the top of any arc. A cut jump's sudden loss is spread
            // over a few ticks.
            FigureClip::Rise => {
                let spent = 1.0 - motion.rise / self.launch.max(motion.rise).max(1e-3);
                ease::toward(self.phase, spent.min(1.0), ease::per_tick(look.pose_blend))
            }
            _ => self.phase + step,
        }
    }
}

pub fn is_jump(event: &Event) -> bool {
    matches!(event, Event::Jump | Event::WallJump | Event::AirJump | Event::Spring(_))
}

/// The transition that an event starts, if the body is still doing what that leads to.
fn started_by(event: &Event, motion: &Motion) -> Option<FigureClip> {
    use FigureClip::*;
    match (event, lasting(motion)) {
        (Event::AirJump, Rise) => Some(AirJump),
        (_, Rise) if is_jump(event) => Some(TakeOff),
        (Event::Land { .. }, Idle | Run) => Some(Land),
        (Event::Respawn, Idle | Fall | Run) => Some(Respawn),
        _ => None,
    }
}

/// The clip that plays for as long as the body goes on as it is.
fn lasting(motion: &Motion) -> FigureClip {
    let moving = motion.pace.abs() > REST_PACE;
    match motion.stance {
        _ if motion.finished => FigureClip::Exit,
        Stance::Run if moving => FigureClip::Run,
        Stance::Idle | Stance::Run => FigureClip::Idle,
        Stance::Jump | Stance::Fall if motion.rise > 0.0 => FigureClip::Rise,
        Stance::Jump | Stance::Fall => FigureClip::Fall,
        Stance::Windup => FigureClip::Windup,
        Stance::Dash => FigureClip::Dash,
        Stance::Crouch if moving => FigureClip::Crawl,
        Stance::Crouch => FigureClip::Crouch,
        Stance::Slide => FigureClip::Slide,
        Stance::WallSlide => FigureClip::WallSlide,
        Stance::Climb if moving => FigureClip::Climb,
        Stance::Climb => FigureClip::Hang,
        Stance::Dead => FigureClip::Death,
    }
}

fn sample(clips: &Clips, clip: FigureClip, phase: f32, motion: &Motion) -> Pose {
    let pose = clips.figure(clip).pose(phase);
    if clip != FigureClip::Dash {
        return pose;
    }
    let steep = if motion.aim.y > 0.0 { FigureClip::DashUp } else { FigureClip::DashDown };
    let steepness = motion.aim.y.abs().atan2(motion.aim.x.abs()) / FRAC_PI_2;
    clip::mix(&pose, &clips.figure(steep).pose(phase), steepness)
}
