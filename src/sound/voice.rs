//! The synthesiser: one voice for each sounding layer, and fixed pools of them.

use std::f32::consts::{PI, TAU};

use super::recipe::{Layer, Wave};
use super::song::Key;
use crate::random::Random;

/// Frames made at a time. Pitch and filters move once a block; loudness ramps across it.
pub const BLOCK: usize = 32;

/// One block of the mix.
#[derive(Clone, Copy, Default)]
pub struct Block {
    pub left: [f32; BLOCK],
    pub right: [f32; BLOCK],
    /// What is sent to the reverb.
    pub room: [f32; BLOCK],
}

/// How one playing of a recipe differs from the next.
#[derive(Clone, Copy)]
pub struct Trigger {
    pub key: Key,
    /// Notes of the scale to play above the recipe's own.
    pub steps: i32,
    /// Seconds that a layer's `hold` is a share of.
    pub length: f32,
    /// From 0 to 1: softer is quieter and duller.
    pub strength: f32,
    pub pan: f32,
}

#[derive(Clone)]
pub struct Voice {
    layer: Layer,
    /// Seconds a frame.
    frame: f32,
    hertz: f32,
    cutoff: f32,
    /// Seconds from the start of the attack; negative while delayed.
    age: f32,
    decay_at: f32,
    /// The loudness that the last block ended on.
    level: f32,
    /// Falls from 1 to 0 once the voice has been stolen.
    kept: f32,
    stolen: bool,
    phase: f32,
    fm_phase: f32,
    filter: [f32; 2],
    noise: Random,
}

/// The sine of `turns` whole turns, to about a thousandth, at a fraction of the cost of `f32::sin`.
#[inline]
fn sine(turns: f32) -> f32 {
    let shifted = turns + 4.0;
    let x = 1.0 - 2.0 * (shifted - shifted as i32 as f32);
    let parabola = 4.0 * x * (1.0 - x.abs());
    parabola * (0.775 + 0.225 * parabola.abs())
}

/// A sawtooth whose drop is rounded over one frame each side, which keeps its aliases quiet.
#[inline]
fn saw(phase: f32, step: f32) -> f32 {
    let rounding = if phase < step {
        (1.0 - phase / step).powi(2)
    } else if phase > 1.0 - step {
        -(1.0 - (1.0 - phase) / step).powi(2)
    } else {
        0.0
    };
    2.0 * phase - 1.0 + rounding
}

impl Voice {
    const STEAL_SECONDS: f32 = 0.008;

    /// `shift`, from -1 to 1, is this playing's share of the layer's `vary`.
    pub fn new(layer: &Layer, trigger: Trigger, shift: f32, rate: f32, seed: u64) -> Self {
        let steps = trigger.steps + layer.note as i32 - 1 + 7 * (layer.octave as i32 - 4);
        let hertz = if layer.hz > 0.0 { layer.hz } else { trigger.key.hertz(steps) };
        let bend = ((layer.detune + layer.vary * shift) / 12.0).exp2();
        let pan = (layer.pan + trigger.pan).clamp(-1.0, 1.0);
        Self {
            layer: Layer {
                gain: layer.gain * trigger.strength,
                fm: layer.fm * trigger.strength,
                pan,
                ..*layer
            },
            frame: rate.recip(),
            hertz: hertz * bend,
            cutoff: (layer.band + layer.low * (0.6 + 0.4 * trigger.strength)) * bend,
            age: -layer.delay,
            decay_at: layer.attack.max(layer.hold * trigger.length),
            level: 0.0,
            kept: 1.0,
            stolen: false,
            phase: 0.0,
            fm_phase: 0.0,
            filter: [0.0; 2],
            noise: Random::new(seed),
        }
    }

    fn seconds_left(&self) -> f32 {
        self.decay_at + self.layer.decay - self.age
    }

    /// Adds the next block of the voice's own envelope. False once it has ended.
    fn play(&mut self, out: &mut Block, volume: f32) -> bool {
        let seconds = BLOCK as f32 * self.frame;
        self.age += seconds;
        if self.stolen {
            self.kept = (self.kept - seconds / Self::STEAL_SECONDS).max(0.0);
        }
        let rise = (self.age / self.layer.attack).clamp(0.0, 1.0);
        let fall = (self.seconds_left() / self.layer.decay).clamp(0.0, 1.0);
        let envelope = rise * rise * (3.0 - 2.0 * rise) * fall.powi(3);
        let rest = (self.seconds_left() / (self.decay_at + self.layer.decay)).clamp(0.0, 1.0);
        self.render(out, envelope * self.kept * volume, 1.0 - rest * rest);
        fall > 0.0 && self.kept > 0.0
    }

    /// Adds a block that ends at `loudness`, `progress` of the way along the glide and the sweep.
    pub fn render(&mut self, out: &mut Block, loudness: f32, progress: f32) {
        let Layer { wave, gain, glide, fm, ratio, pan, room, .. } = self.layer;
        let step = self.hertz * (glide * progress / 12.0).exp2() * self.frame;
        // A pitch too high for the sample rate would fold down to a wrong one.
        let target = if step < 0.45 || wave == Wave::Noise { loudness * gain } else { 0.0 };
        let start = std::mem::replace(&mut self.level, target);
        if start == 0.0 && target == 0.0 {
            return;
        }
        let phase = self.phase;
        let fm_phase = self.fm_phase;
        let step = step.min(0.45);
        let at = |index: usize| phase + step * index as f32;
        let wrapped = |turns: f32| turns - turns as i32 as f32;
        let depth = fm * (1.0 - progress).powi(2) / TAU;
        // Noise spreads over all the spectrum there is, so a higher rate needs more of it to sound the same.
        let density = (48000.0 * self.frame).recip().sqrt();
        let mut samples: [f32; BLOCK] = match wave {
            Wave::Sine if fm == 0.0 => std::array::from_fn(|index| sine(at(index))),
            Wave::Sine => std::array::from_fn(|index| {
                sine(at(index) + depth * sine(fm_phase + step * ratio * index as f32))
            }),
            Wave::Triangle => {
                std::array::from_fn(|index| 1.0 - 4.0 * (wrapped(at(index) + 0.25) - 0.5).abs())
            }
            Wave::Saw => std::array::from_fn(|index| saw(wrapped(at(index)), step)),
            Wave::Noise => std::array::from_fn(|_| self.noise.between(-density, density)),
        };
        self.phase = wrapped(at(BLOCK));
        self.fm_phase = wrapped(fm_phase + step * ratio * BLOCK as f32);
        if self.cutoff > 0.0 {
            self.filter(&mut samples, progress);
        }
        let (left, right) = ((1.0 - pan).min(1.0), (1.0 + pan).min(1.0));
        let slope = (target - start) / BLOCK as f32;
        for (index, sample) in samples.into_iter().enumerate() {
            let sample = sample * (start + slope * index as f32);
            out.left[index] += sample * left;
            out.right[index] += sample * right;
            out.room[index] += sample * room;
        }
    }

    /// A state-variable filter in its trapezoidal form, which stays stable however fast it is swept.
    fn filter(&mut self, samples: &mut [f32; BLOCK], progress: f32) {
        let cutoff = self.cutoff * (self.layer.sweep * progress).exp2();
        let tuning = (PI * (cutoff * self.frame).min(0.45)).tan();
        let damping = self.layer.q.recip();
        let scale = (1.0 + tuning * (tuning + damping)).recip();
        let [mut first, mut second] = self.filter;
        for sample in samples {
            let band = scale * (first + tuning * (*sample - second));
            let low = second + tuning * band;
            (first, second) = (2.0 * band - first, 2.0 * low - second);
            *sample = if self.layer.band > 0.0 { band } else { low };
        }
        self.filter = [first, second];
    }
}

/// Voices in memory that is set aside once.
pub struct Pool {
    voices: Vec<Voice>,
    random: Random,
    rate: f32,
}

impl Pool {
    const SOUNDING: usize = 40;
    /// Room for stolen voices to fade out in, since cutting one off would click.
    const FADING: usize = 16;

    pub fn new(rate: f32) -> Self {
        Self { voices: Vec::with_capacity(Self::SOUNDING + Self::FADING), random: Random::new(1), rate }
    }

    pub fn trigger(&mut self, layers: &[Layer], trigger: Trigger) {
        let shift = self.random.between(-1.0, 1.0);
        for layer in layers.iter().take(Self::SOUNDING + Self::FADING - self.voices.len()) {
            if self.voices.iter().filter(|voice| !voice.stolen).count() >= Self::SOUNDING {
                let worth = |voice: &Voice| voice.layer.gain * voice.seconds_left();
                let sounding = self.voices.iter_mut().filter(|voice| !voice.stolen);
                if let Some(least) = sounding.min_by(|a, b| worth(a).total_cmp(&worth(b))) {
                    least.stolen = true;
                }
            }
            self.voices.push(Voice::new(layer, trigger, shift, self.rate, self.random.bits()));
        }
    }

    pub fn play(&mut self, out: &mut Block, volume: f32) {
        self.voices.retain_mut(|voice| voice.play(out, volume));
    }

    pub fn clear(&mut self) {
        self.voices.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_sine_is_a_sine() {
        for turns in (-200..2000).map(|step| step as f32 / 137.0) {
            assert!((sine(turns) - (turns * TAU).sin()).abs() < 0.002, "{turns}");
        }
    }

    #[test]
    fn a_flooded_pool_steals_without_a_click_and_never_grows() {
        let layer = Layer { hz: 50.0, attack: 0.01, hold: 1.0, decay: 1.0, gain: 1.0, ..Layer::default() };
        let trigger = Trigger { key: Key::default(), steps: 0, length: 1.0, strength: 1.0, pan: 0.0 };
        let mut pool = Pool::new(48000.0);
        let capacity = pool.voices.capacity();
        let mut samples = Vec::new();
        let mut stolen = 0;
        for block in 0..1500 {
            if block % 7 == 0 {
                pool.trigger(&[layer], trigger);
            }
            let mut out = Block::default();
            pool.play(&mut out, 1.0);
            samples.extend(out.left);
            stolen += pool.voices.iter().filter(|voice| voice.stolen).count();
        }
        // Cutting a voice off would bend the wave by up to its whole height of 1.
        let bend =
            samples.windows(3).map(|near| (near[0] - 2.0 * near[1] + near[2]).abs()).fold(0.0, f32::max);
        assert!(stolen > 100 && bend < 0.02, "{stolen} {bend}");
        (0..500).for_each(|_| pool.trigger(&[layer; 8], trigger));
        assert_eq!(pool.voices.capacity(), capacity);
    }
}
