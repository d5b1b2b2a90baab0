//! Turns cues into samples.

use super::output::{Limiter, Reverb};
use super::recipe::MOST_LAYERS;
use super::song::{Key, Song};
use super::voice::{BLOCK, Block, Pool, Trigger, Voice};
use super::{Bank, Cue, Sound, Volumes};
use crate::assets::Name;

/// A sound asked for again this soon is played once: ten blocks that crumble together are not ten times as loud.
const REPEAT_SECONDS: f64 = 0.03;
/// A held sound that is not renewed for this long fades, so a pause needs no cue of its own.
const RENEW_SECONDS: f64 = 0.12;
const HELD_FADE_SECONDS: f32 = 0.07;
const VOLUME_FADE_SECONDS: f32 = 0.05;
const MUSIC_FADE_SECONDS: f32 = 1.5;
/// How many songs can be fading at once. One more takes the place of the quietest.
const PLAYERS: usize = 6;
/// The share of a beat that the music gains or loses in one beat, to fall into step with a room.
const MOST_CATCHING_UP: f64 = 0.17;

/// The synthesiser and mixer. Only [`Mixer::new`] allocates.
pub struct Mixer {
    bank: Bank,
    rate: f32,
    /// Seconds of sound made so far.
    now: f64,
    effects: Pool,
    channels: Vec<Channel>,
    players: [SongPlayer; PLAYERS],
    song: Option<Name>,
    volumes: Volumes,
    music_gain: f32,
    effects_gain: f32,
    reverb: Reverb,
    limiter: Limiter,
    ready: [f32; 2 * BLOCK],
    handed_out: usize,
}

/// What is known of one [`Sound`].
struct Channel {
    cued_at: f64,
    /// The rest is for a held sound.
    voices: Vec<Voice>,
    strength: f32,
    level: f32,
}

/// One song being played.
struct SongPlayer {
    song: Option<Name>,
    pool: Pool,
    fade: f32,
    bars: f64,
    /// While it follows a room's beat: the length of a bar, and the seconds for which that holds.
    following: (f64, f64),
}

/// Moves `value` towards `target` by at most `step`.
fn approach(value: &mut f32, target: f32, step: f32) {
    *value = target.clamp(*value - step, *value + step);
}

/// `value` within 0 to 1; not-a-number, which would stay in the reverb for ever, becomes 0.
fn unit(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}

impl Mixer {
    pub fn new(bank: Bank, sample_rate: u32) -> Self {
        let rate = sample_rate.max(1) as f32;
        let channel = |_| Channel {
            cued_at: f64::MIN,
            voices: Vec::with_capacity(MOST_LAYERS),
            strength: 0.0,
            level: 0.0,
        };
        Self {
            rate,
            now: 0.0,
            effects: Pool::new(rate),
            channels: Sound::ALL.iter().map(channel).collect(),
            players: std::array::from_fn(|_| SongPlayer {
                song: None,
                pool: Pool::new(rate),
                fade: 0.0,
                bars: 0.0,
                following: (0.0, 0.0),
            }),
            bank,
            song: None,
            volumes: Volumes::default(),
            music_gain: 0.0,
            effects_gain: 0.0,
            reverb: Reverb::new(rate),
            limiter: Limiter::new(rate),
            ready: [0.0; 2 * BLOCK],
            handed_out: 2 * BLOCK,
        }
    }

    /// Swaps in reloaded recipes. What is sounding rings out, and the music keeps its place.
    pub fn set_bank(&mut self, bank: Bank) {
        self.bank = bank;
    }

    pub fn cue(&mut self, cue: Cue) {
        let song = self.song.and_then(|name| self.bank.song(name));
        let key = song.map_or(Key::default(), |song| song.key);
        let plain = Trigger { key, steps: 0, length: 1.0, strength: 1.0, pan: 0.0 };
        match cue {
            Cue::Play { sound, strength, pan } => {
                self.play(sound, Trigger { strength: unit(strength), pan: unit(pan) - unit(-pan), ..plain });
            }
            Cue::Raised { sound, steps } => self.play(sound, Trigger { steps: steps.into(), ..plain }),
            Cue::Hold { sound, strength } => {
                let channel = &mut self.channels[sound as usize];
                channel.cued_at = self.now;
                channel.strength = unit(strength);
                if channel.voices.is_empty() {
                    let layers = self.bank.effects.layers(sound).iter().zip(self.now.to_bits()..);
                    channel
                        .voices
                        .extend(layers.map(|(layer, seed)| Voice::new(layer, plain, 0.0, self.rate, seed)));
                }
            }
            Cue::Beat { seconds } => {
                let player = self.players.iter_mut().find(|player| player.song == self.song);
                if let Some((player, song)) = player.zip(song).filter(|_| seconds > 0.0) {
                    player.follow(song, seconds.into());
                }
            }
            Cue::Music(song) => self.choose(song),
            Cue::Volumes(volumes) => self.volumes = volumes,
        }
    }

    fn choose(&mut self, song: Option<Name>) {
        self.song = song;
        if song.is_some()
            && self.players.iter().all(|player| player.song != song)
            && let Some(quietest) = self.players.iter_mut().min_by(|a, b| a.fade.total_cmp(&b.fade))
        {
            quietest.stop();
            quietest.song = song;
        }
    }

    fn play(&mut self, sound: Sound, trigger: Trigger) {
        let channel = &mut self.channels[sound as usize];
        if self.now - channel.cued_at >= REPEAT_SECONDS {
            channel.cued_at = self.now;
            self.effects.trigger(self.bank.effects.layers(sound), trigger);
        }
    }

    /// Overwrites `out` with the next interleaved stereo samples. The sound is the same however it is cut up.
    pub fn fill(&mut self, mut out: &mut [f32]) {
        while !out.is_empty() {
            if self.handed_out == self.ready.len() {
                self.ready = self.mix();
                self.handed_out = 0;
            }
            let ready = &self.ready[self.handed_out..];
            let (now, later) = out.split_at_mut(ready.len().min(out.len()));
            now.copy_from_slice(&ready[..now.len()]);
            self.handed_out += now.len();
            out = later;
        }
    }

    fn mix(&mut self) -> [f32; 2 * BLOCK] {
        let seconds = BLOCK as f32 / self.rate;
        // Squared, so that a slider's steps sound even.
        let gain = |volume: f32| (unit(self.volumes.master) * unit(volume)).powi(2);
        let step = if self.now == 0.0 { 1.0 } else { seconds / VOLUME_FADE_SECONDS };
        approach(&mut self.music_gain, gain(self.volumes.music), step);
        approach(&mut self.effects_gain, gain(self.volumes.effects), step);
        self.now += f64::from(seconds);

        let mut block = Block::default();
        self.effects.play(&mut block, self.effects_gain);
        for channel in self.channels.iter_mut().filter(|channel| !channel.voices.is_empty()) {
            let target = if self.now - channel.cued_at < RENEW_SECONDS { channel.strength } else { 0.0 };
            approach(&mut channel.level, target, seconds / HELD_FADE_SECONDS);
            for voice in &mut channel.voices {
                voice.render(&mut block, channel.level * self.effects_gain, channel.level);
            }
            if channel.level == 0.0 {
                channel.voices.clear();
            }
        }
        for player in &mut self.players {
            let chosen = player.song == self.song;
            approach(&mut player.fade, f32::from(chosen), seconds / MUSIC_FADE_SECONDS);
            match player.song.filter(|_| player.fade > 0.0) {
                Some(name) => {
                    // A song that has left the bank rings out.
                    if let Some(song) = self.bank.song(name) {
                        player.advance(song, seconds);
                    }
                    player.pool.play(&mut block, player.fade * self.music_gain);
                }
                None => player.stop(),
            }
        }
        self.reverb.apply(&mut block);
        self.limiter.apply(block)
    }
}

impl SongPlayer {
    fn stop(&mut self) {
        self.pool.clear();
        self.fade = 0.0;
        self.bars = 0.0;
    }

    /// Sets a tempo that brings one of the song's own beats to the room's next, which is `seconds` away.
    fn follow(&mut self, song: &Song, seconds: f64) {
        let beats_in_bar = (song.bar_seconds / seconds).log2().round().exp2();
        let beats = self.bars * beats_in_bar;
        let ahead = (beats - beats.round()).clamp(-MOST_CATCHING_UP, MOST_CATCHING_UP);
        self.following = (seconds * beats_in_bar / (1.0 - ahead), 2.0 * seconds);
    }

    /// Starts the notes that start within the next `seconds`.
    fn advance(&mut self, song: &Song, seconds: f32) {
        let from = self.bars;
        let (followed, seconds_left) = &mut self.following;
        let bar_seconds = if *seconds_left > 0.0 { *followed } else { song.bar_seconds };
        *seconds_left -= f64::from(seconds);
        self.bars += f64::from(seconds) / bar_seconds;
        for part in &song.parts {
            let place = |bars: f64| {
                let within = bars % part.bars as f64;
                (bars / part.bars as f64) as usize * part.notes.len()
                    + part.notes.partition_point(|note| note.start < within)
            };
            for note in (place(from)..place(self.bars)).map(|index| part.notes[index % part.notes.len()]) {
                // Leaning on the first beat of a bar is most of what keeps a line from sounding mechanical.
                let strength = if note.start.fract() == 0.0 { 1.0 } else { 0.82 };
                let length = (note.length * bar_seconds) as f32;
                self.pool.trigger(
                    &part.layers,
                    Trigger { key: song.key, steps: note.steps, length, strength, pan: 0.0 },
                );
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::ThemeName;

    #[test]
    fn every_song_falls_into_step_with_a_rooms_beat() {
        const RATE: usize = 8000;
        for theme in ThemeName::BUILT_IN {
            let mut mixer = Mixer::new(Bank::built_in(), RATE as u32);
            mixer.cue(Cue::Music(Some(theme.0)));
            mixer.fill(&mut vec![0.0; 2 * RATE * 7 / 10]);
            for _ in 0..5 {
                mixer.cue(Cue::Beat { seconds: 1.4 });
                mixer.fill(&mut vec![0.0; 2 * RATE * 14 / 10]);
            }
            let half_bars = mixer.players[0].bars * 2.0;
            assert!((half_bars - half_bars.round()).abs() < 0.02, "{theme:?}: {half_bars}");
        }
    }
}
