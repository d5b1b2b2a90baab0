//! What the whole mix passes through: a reverb, then a limiter.

use super::voice::{BLOCK, Block};

/// Four delay lines that feed each other and lose their highs as they go.
pub struct Reverb {
    lines: [Delay; 4],
    damping: f32,
}

struct Delay {
    samples: Vec<f32>,
    at: usize,
    feedback: f32,
    dulled: f32,
}

impl Reverb {
    /// Seconds to fall by 60 dB.
    const TAIL: f32 = 1.9;

    pub fn new(rate: f32) -> Self {
        let lines = [0.0437, 0.0593, 0.0761, 0.0971].map(|seconds: f32| Delay {
            samples: vec![0.0; (seconds * rate) as usize + 1],
            at: 0,
            feedback: 0.5 * 0.001_f32.powf(seconds / Self::TAIL),
            dulled: 0.0,
        });
        Self { lines, damping: 1.0 - (-std::f32::consts::TAU * 3200.0 / rate).exp() }
    }

    pub fn apply(&mut self, block: &mut Block) {
        /// Far too small to hear; it keeps a dying tail out of the denormal numbers, which are slow.
        const FLOOR: f32 = 1e-18;
        for index in 0..BLOCK {
            let [a, b, c, d] = self.lines.each_mut().map(|line| {
                line.dulled += (line.samples[line.at] - line.dulled) * self.damping;
                line.dulled
            });
            let mixed = [a + b + c + d, a - b + c - d, a + b - c - d, a - b - c + d];
            for (line, mixed) in self.lines.iter_mut().zip(mixed) {
                line.samples[line.at] = block.room[index] + mixed * line.feedback + FLOOR;
                line.at = if line.at + 1 == line.samples.len() { 0 } else { line.at + 1 };
            }
            block.left[index] += 0.35 * (a - c);
            block.right[index] += 0.35 * (b - d);
        }
    }
}

/// Keeps every sample under a ceiling. It looks one block ahead, so it turns down smoothly and in time.
pub struct Limiter {
    waiting: Block,
    gain: f32,
    recovery: f32,
}

impl Limiter {
    const CEILING: f32 = 0.89;
    const RECOVERY_SECONDS: f32 = 0.4;

    pub fn new(rate: f32) -> Self {
        Self { waiting: Block::default(), gain: 1.0, recovery: BLOCK as f32 / rate / Self::RECOVERY_SECONDS }
    }

    /// Takes a block and gives back the one before it, interleaved.
    pub fn apply(&mut self, next: Block) -> [f32; 2 * BLOCK] {
        let block = std::mem::replace(&mut self.waiting, next);
        let samples = [&block.left, &block.right, &next.left, &next.right].into_iter().flatten();
        let peak = samples.fold(Self::CEILING, |peak, sample| peak.max(sample.abs()));
        let start = self.gain;
        self.gain = (start + self.recovery).min(Self::CEILING / peak);
        let slope = (self.gain - start) / BLOCK as f32;
        std::array::from_fn(|index| {
            [&block.left, &block.right][index % 2][index / 2] * (start + slope * (index / 2) as f32)
        })
    }
}
