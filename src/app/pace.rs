//! How many frames a second are worth drawing.

/// How much is moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Resting,
    /// Something for which a modest frame rate will do.
    Background,
    Playing,
}

/// Seconds for which the full rate outlasts its cause, so that it does not stutter between two inputs.
const FULL_RATE_SECONDS: f64 = 0.5;

#[derive(Default)]
pub struct Pace {
    full_rate_left: f64,
    background: bool,
}

impl Pace {
    pub fn begin_frame(&mut self, seconds: f64, has_input: bool) {
        self.full_rate_left -= seconds;
        self.background = false;
        if has_input {
            self.note(Activity::Playing);
        }
    }

    pub fn note(&mut self, activity: Activity) {
        match activity {
            Activity::Resting => {}
            Activity::Background => self.background = true,
            Activity::Playing => self.full_rate_left = FULL_RATE_SECONDS,
        }
    }

    pub fn is_resting(&self) -> bool {
        self.full_rate_left <= 0.0 && !self.background
    }

    /// `None` for as many as the display shows.
    pub fn frame_rate(&self, focused: bool) -> Option<f64> {
        match (focused, self.full_rate_left > 0.0) {
            (true, true) => None,
            (false, true) => Some(30.0),
            (true, false) if self.background => Some(30.0),
            (_, false) => Some(12.0),
        }
    }
}
