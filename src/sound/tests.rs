//! Sound is rendered and measured.

use super::*;
use crate::level::ThemeName;
use crate::level::{Level, Tile};
use crate::random::Random;
use crate::sim::{Game, Input};

const RATE: usize = 48_000;
const HELD: [Sound; 3] = [Sound::Wind, Sound::WallSlide, Sound::Slide];

fn mixer() -> Mixer {
    Mixer::new(Bank::built_in(), RATE as u32)
}

/// The left channel.
fn render(mixer: &mut Mixer, seconds: f32) -> Vec<f32> {
    let mut samples = vec![0.0; 2 * (seconds * RATE as f32) as usize];
    mixer.fill(&mut samples);
    samples.into_iter().step_by(2).collect()
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn loudness(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
}

/// The sharpest bend in the wave. A click is a bend as large as the wave itself.
fn bend(samples: &[f32]) -> f32 {
    samples.windows(3).map(|near| (near[0] - 2.0 * near[1] + near[2]).abs()).fold(0.0, f32::max)
}

fn heard(map: &str, inputs: &[(u32, Input)]) -> Vec<Cue> {
    let mut game = Game::of(Level::read(map).0);
    let mut heard = Vec::new();
    for &(ticks, input) in inputs {
        for _ in 0..ticks {
            let mut events = Vec::new();
            game.tick(input, &mut events);
            cues(&game, &events, None, |cue| heard.push(cue));
        }
    }
    heard
}

fn strongest(heard: &[Cue], wanted: Sound) -> f32 {
    let strength = |cue: &Cue| match *cue {
        Cue::Play { sound, strength, .. } | Cue::Hold { sound, strength } if sound == wanted => strength,
        _ => 0.0,
    };
    heard.iter().map(strength).fold(0.0, f32::max)
}

#[test]
fn every_effect_starts_promptly_and_softly_and_dies_away() {
    for &(name, sound) in Sound::ALL {
        let mut mixer = mixer();
        mixer.cue(if HELD.contains(&sound) { Cue::Hold { sound, strength: 1.0 } } else { sound.into() });
        let samples = render(&mut mixer, 3.5);
        let first = samples.iter().position(|sample| sample.abs() > 1e-6).unwrap();
        assert!((0.02..0.8).contains(&peak(&samples)), "{name} peaks at {}", peak(&samples));
        assert!(first < RATE / 400, "{name} starts at {first}");
        assert!(peak(&samples[first..first + 4]) < 0.1 * peak(&samples), "{name} starts with a click");
        assert!(peak(&samples[3 * RATE..]) < 1e-3, "{name} goes on");
    }
}

#[test]
fn repeats_of_a_footstep_differ() {
    let mut mixer = mixer();
    let [first, second] = [(); 2].map(|()| {
        mixer.cue(Sound::StepWood.into());
        render(&mut mixer, 0.5)
    });
    assert!(first.iter().zip(&second).any(|(a, b)| (a - b).abs() > 0.02));
}

#[test]
fn every_theme_has_quiet_music_with_no_gap_or_click() {
    let mut mixer = mixer();
    for theme in ThemeName::BUILT_IN {
        mixer.cue(Cue::Music(Some(theme.0)));
        let samples = render(&mut mixer, 12.0);
        for second in samples[RATE..].chunks(RATE) {
            assert!((0.003..0.12).contains(&loudness(second)), "{theme:?}: {}", loudness(second));
        }
        assert!(bend(&samples) < 0.5 * peak(&samples), "{theme:?}: {}", bend(&samples));
    }
    mixer.cue(Cue::Music(None));
    assert!(peak(&render(&mut mixer, 5.0)[4 * RATE..]) < 1e-3);
}

#[test]
fn a_flood_of_wild_cues_never_clips() {
    let mut mixer = mixer();
    let mut random = Random::new(5);
    let mut loudest = 0.0_f32;
    let loud = |source: &str| Effects::parse(&source.replace("gain=0.0", "gain=0.9"));
    let effects = Assets::default().load(Kind::Sound, Effects::FILE, loud).unwrap();
    mixer.set_bank(Bank { effects, ..Bank::built_in() });
    for round in 0..600 {
        mixer.cue(Cue::Music(Some(ThemeName::BUILT_IN[round / 7 % ThemeName::BUILT_IN.len()].0)));
        for &(_, sound) in Sound::ALL {
            let strength = if round % 50 == 9 { f32::NAN } else { random.between(-1.0, 9.0) };
            mixer.cue(Cue::Play { sound, strength, pan: random.between(-3.0, 3.0) });
        }
        let samples = render(&mut mixer, 0.005);
        assert!(samples.iter().all(|sample| sample.is_finite()));
        loudest = loudest.max(peak(&samples));
    }
    assert!((0.8..0.9).contains(&loudest), "{loudest}");
}

#[test]
fn each_volume_silences_its_own_part_without_a_click() {
    let with = |volumes, cue| {
        let mut mixer = mixer();
        mixer.cue(Cue::Volumes(volumes));
        mixer.cue(cue);
        peak(&render(&mut mixer, 1.0)) > 1e-3
    };
    let full = Volumes::default();
    let cues = [Cue::Music(Some(ThemeName::DUSK.0)), Sound::Gem.into()];
    assert_eq!(cues.map(|cue| with(Volumes { music: 0.0, ..full }, cue)), [false, true]);
    assert_eq!(cues.map(|cue| with(Volumes { effects: 0.0, ..full }, cue)), [true, false]);
    assert_eq!(cues.map(|cue| with(Volumes { master: 0.0, ..full }, cue)), [false, false]);

    let mut mixer = mixer();
    mixer.cue(cues[0]);
    let mut samples = render(&mut mixer, 2.0);
    let usual = bend(&samples);
    mixer.cue(Cue::Volumes(Volumes { master: 0.0, ..full }));
    samples.extend(render(&mut mixer, 0.2));
    assert!(bend(&samples) <= usual * 1.5);
}

#[test]
fn the_sound_is_the_same_however_it_is_cut_up() {
    let [whole, pieces] = [9600, 77].map(|length| {
        let mut mixer = mixer();
        let mut samples = vec![0.0; 9600];
        mixer.cue(Sound::Dash.into());
        samples.chunks_mut(length).for_each(|piece| mixer.fill(piece));
        samples
    });
    assert_eq!(whole, pieces);
}

#[test]
fn a_longer_fall_has_more_wind_and_a_harder_landing() {
    let fall = |rows| heard(&format!("P.E\n{}G##", "...\n".repeat(rows)), &[(200, Input::NONE)]);
    let short = fall(1);
    let long = fall(12);
    assert_eq!(strongest(&short, Sound::Wind), 0.0);
    assert!(strongest(&long, Sound::Wind) > 0.4);
    assert!(strongest(&long, Sound::Land) > 2.0 * strongest(&short, Sound::Land));
    assert!(strongest(&short, Sound::StepGrass) > 0.0);
}

#[test]
fn moves_and_pickups_are_heard() {
    let map = "............\n............\n............\nP..*.......E\n############";
    let running = heard(map, &[(40, Input::RIGHT), (5, Input::JUMP), (20, Input::DASH)]);
    assert!([Sound::Gem, Sound::Jump, Sound::Dash].iter().all(|&sound| strongest(&running, sound) > 0.8));
    assert!(heard(map, &[(60, Input::NONE)]).is_empty());
}

#[test]
fn each_pass_in_a_chain_sounds_a_step_higher_in_the_key() {
    let map = "...\nP.!^.W..........E\n#################";
    let passes = heard(map, &[(26, Input::RIGHT | Input::DASH)]);
    let notes = passes.iter().filter(|cue| matches!(cue, Cue::Raised { .. }));
    assert_eq!(
        notes.copied().collect::<Vec<_>>(),
        [0, 1, 2].map(|steps| Cue::Raised { sound: Sound::Phase, steps })
    );
    for sound in [Sound::PhaseBarrier, Sound::PhaseSpikes, Sound::PhaseEnemy] {
        assert_eq!(strongest(&passes, sound), 1.0, "{sound:?}");
    }
    for steps in 0..3 {
        let mut mixer = mixer();
        mixer.cue(Cue::Raised { sound: Sound::Phase, steps });
        let samples = render(&mut mixer, 0.3);
        let level = |step: &i32| {
            let turn = std::f32::consts::TAU * song::Key::default().hertz(4 + step) / RATE as f32;
            let waves = samples
                .iter()
                .zip(0..)
                .map(|(sample, at)| glam::Vec2::from_angle(turn * at as f32) * *sample);
            waves.sum::<glam::Vec2>().length() as u32
        };
        assert_eq!((-2..5).max_by_key(level), Some(steps.into()));
    }
}

#[test]
fn each_material_has_its_own_footstep() {
    let game = Game::of(Level::read("PE\n##").0);
    let mut steps = Vec::new();
    for floor in [Tile::Stone, Tile::Grass, Tile::Metal, Tile::Ice, Tile::OneWay] {
        cues(&game, &[], Some(floor), |cue| {
            assert!(!steps.contains(&cue));
            steps.push(cue);
        });
    }
    assert_eq!(steps.len(), 5);
}

#[test]
fn a_folder_replaces_a_recipe_and_its_mistakes_name_file_and_line() {
    let folder = tempfile::tempdir().unwrap();
    let assets = Assets::in_folder(folder.path());
    let path = folder.path().join("sounds/dusk.music");
    std::fs::create_dir(path.parent().unwrap()).unwrap();
    std::fs::write(&path, "\u{feff}KEY: d\r\n[one]\r\nSine gain=0\r\n| 1 |").unwrap();
    let mut bank = Bank::built_in();
    assert!(bank.reload(&assets).is_empty());
    let mut mixer = Mixer::new(bank.clone(), RATE as u32);
    mixer.cue(Cue::Music(Some(ThemeName::DUSK.0)));
    assert!(peak(&render(&mut mixer, 1.0)) < 1e-6);
    std::fs::write(&path, "[one]\nsine decai=1\n| 1 |").unwrap();
    let error = bank.reload(&assets).concat();
    assert!(error.contains("dusk.music:2:6") && error.contains("decay"), "{error}");
    assert!(Effects::parse("[jump]").unwrap_err().render("a").contains("`step_stone` is missing"));
}

#[test]
fn an_effects_file_without_the_later_sounds_keeps_their_built_in_recipes() {
    let folder = tempfile::tempdir().unwrap();
    let first = Sound::ALL.iter().take_while(|(_, sound)| *sound != Sound::Phase);
    let silent: String = first.map(|(name, _)| format!("[{name}]\n")).collect();
    std::fs::create_dir(folder.path().join("sounds")).unwrap();
    std::fs::write(folder.path().join("sounds/effects.sound"), silent).unwrap();
    let mut bank = Bank::built_in();
    assert!(bank.reload(&Assets::in_folder(folder.path())).is_empty());
    assert!(bank.effects.layers(Sound::Jump).is_empty());
    assert!(!bank.effects.layers(Sound::Phase).is_empty());
}

#[test]
fn damaged_recipes_never_panic() {
    let mut random = Random::new(9);
    for (_, source) in Kind::Sound.files() {
        for _ in 0..60 {
            let mut letters: Vec<char> = source.chars().collect();
            for _ in 0..4 {
                let at = random.below(letters.len());
                letters[at] = ['|', '[', ']', '=', '\n', '9', '-', '\'', 'é'][random.below(9)];
            }
            let damaged: String = letters.into_iter().collect();
            assert!(Song::parse(&damaged).is_err() || Effects::parse(&damaged).is_err());
        }
    }
}
