//! Every reader gets damaged files, and whatever it accepts is then used. `FUZZ_SECONDS=600 cargo test fuzz` goes
//! on for that long with fresh seeds. A finding is printed with its seed, and belongs in a test of its own.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant, UNIX_EPOCH};

use blinkstep::anim::{Animation, Clips};
use blinkstep::assets::{Assets, Kind};
use blinkstep::campaign::Campaign;
use blinkstep::controls::Bindings;
use blinkstep::level::{self, Level, ThemeName};
use blinkstep::random::Random;
use blinkstep::replay::Replay;
use blinkstep::save::{Change, Dashes, Ghost, Save, Settings};
use blinkstep::share;
use blinkstep::sim::Game;
use blinkstep::solve::{Options, solve};
use blinkstep::sound::{Bank, Cue, Mixer, Sound};
use blinkstep::text;
use blinkstep::theme::Theme;
use blinkstep::tuning::{Preset, Tuning};
use nanoserde::SerRon;

use crate::generated::random_hold;
use crate::readers::{self, starter};
use crate::solver::finishes;

const NUMBERS: [&str; 14] = [
    "0",
    "-1",
    "1",
    "2",
    "0.001",
    "1e-30",
    "20",
    "255",
    "4096",
    "65536",
    "4294967295",
    "1e308",
    "nan",
    "99999999999999999999",
];
const SCRAPS: [&str; 22] = [
    "\n",
    "\r",
    " ",
    "\t",
    ":",
    "=",
    ",",
    ";",
    "#",
    "|",
    "@",
    "(",
    "{",
    "[",
    "\"",
    "\\",
    "é",
    "\u{a0}",
    "\u{feff}",
    "İ",
    "\n@place 3,4\n@start 1,1\n",
    "\n@set gravity=0\n@restart\n",
];

fn mutate(random: &mut Random, bytes: &mut Vec<u8>, other: &[u8]) {
    let mut span = |bytes: &[u8], most: usize| {
        let start = random.below(bytes.len() + 1);
        start..bytes.len().min(start + random.below(most))
    };
    let short = span(bytes, 3);
    let long = span(bytes, 60);
    let borrowed = span(other, 60);
    let word = |from: usize, part: fn(&u8) -> bool| {
        let start = from + bytes[from..].iter().take_while(|byte| !part(byte)).count();
        start..start + bytes[start..].iter().take_while(|byte| part(byte)).count()
    };
    let (place, new) = match random.below(12) {
        0 => (short, vec![random.bits() as u8]),
        1 => (short, SCRAPS[random.below(SCRAPS.len())].into()),
        2 => (long, Vec::new()),
        3 => (short, other[borrowed].to_vec()),
        4 => (long.clone(), bytes[long].repeat([2, 3, 200][random.below(3)])),
        5 => (short.start..if random.below(4) == 0 { bytes.len() } else { short.end }, Vec::new()),
        6 | 7 => (
            short.clone(),
            vec![level::Tile::ALL[random.below(level::Tile::ALL.len())].glyph() as u8; short.len()],
        ),
        _ => (
            word(short.start, |it| it.is_ascii_digit() || *it == b'.'),
            NUMBERS[random.below(NUMBERS.len())].into(),
        ),
    };
    bytes.splice(place, new);
}

/// `read` says whether it accepted the bytes. It is told which sample they came from.
fn fuzz(samples: &[impl AsRef<[u8]>], read: impl Fn(usize, &[u8]) -> bool) {
    let long =
        std::env::var("FUZZ_SECONDS").ok().map(|seconds| Duration::from_secs(seconds.parse().unwrap()));
    let first = long.map_or(0, |_| UNIX_EPOCH.elapsed().unwrap().as_secs() << 24);
    let started = Instant::now();
    let mut verdicts = [0; 2];
    let mut slowest = (Duration::ZERO, 0);
    for seed in (first..).take_while(|&seed| long.map_or(seed < 300, |long| started.elapsed() < long)) {
        let mut random = Random::new(seed);
        let index = random.below(samples.len());
        let other = random.below(samples.len());
        let mut bytes = samples[index].as_ref().to_vec();
        (0..[1, 1, 2, 3, 8][random.below(5)])
            .for_each(|_| mutate(&mut random, &mut bytes, samples[other].as_ref()));
        let begun = Instant::now();
        match catch_unwind(AssertUnwindSafe(|| read(index, &bytes))) {
            Ok(accepted) => verdicts[usize::from(accepted)] += 1,
            Err(_) => panic!("seed {seed}:\n{}", String::from_utf8_lossy(&bytes)),
        }
        slowest = slowest.max((begun.elapsed(), seed));
    }
    println!("refused and accepted: {verdicts:?}; slowest, with its seed: {slowest:?}");
    assert!(verdicts.iter().all(|&count| count > 0), "the damage never reached both outcomes");
}

fn fuzz_text(samples: &[impl AsRef<[u8]>], read: impl Fn(usize, &str) -> bool) {
    fuzz(samples, |index, bytes| text::decode(bytes).is_ok_and(|text| read(index, &text)));
}

/// Plays and animates a couple of seconds.
fn exercise(mut game: Game, clips: Arc<Clips>) {
    let mut random = Random::new(game.state.hash());
    let mut animation = Animation::new(clips, &game);
    for (input, ticks) in (0..12).map(|_| random_hold(&mut random)) {
        for _ in 0..ticks {
            let mut events = Vec::new();
            game.tick(input, &mut events);
            animation.tick(&game, &events);
        }
        assert!(animation.figure(0.5).transform.is_finite() && animation.view_center(0.5).is_finite());
    }
}

fn routes() -> Vec<Replay> {
    Campaign::built_in().entries.iter().step_by(5).map(crate::rooms::recording).collect()
}

#[test]
fn levels() {
    let mut samples: Vec<String> =
        Campaign::built_in().entries.iter().map(|room| Campaign::built_in().text(room).into()).collect();
    samples.extend([
        level::starter(),
        "PE".into(),
        "gravity: 50\npar = 3\nmode: runner\n\n .P+~\n\n W/E#".into(),
    ]);
    fuzz_text(&samples, |_, source| {
        if !readers::level(source) {
            return false;
        }
        let game = Game::of(Level::parse(source).unwrap());
        if let Ok(route) = solve(&game, Options { gems: true, threads: 1, ..Options::default() }, 3000) {
            assert!(finishes(&game, route).is_some());
        }
        exercise(game, Clips::built_in());
        true
    });
}

#[test]
fn tunings() {
    let mut samples: Vec<String> = Kind::Preset.files().map(|(_, text)| text.into()).collect();
    samples.push(Tuning::default().settings().map(|setting| format!("{setting}\n")).collect());
    let game = Game::of(starter());
    fuzz_text(&samples, |_, source| {
        Preset::parse(source).map(|it| exercise(game.retuned(it.tuning()), Clips::built_in())).is_ok()
    });
}

#[test]
fn replays() {
    let mut samples: Vec<String> = routes().iter().map(Replay::to_string).collect();
    samples.push("30,R\n@set run_speed=20\n20,R,J\n@place 4.5,3\n1,r u x\n@start 2,2\n@restart\n60".into());
    fuzz_text(&samples, |_, source| readers::replay(source));
}

#[test]
fn share_codes() {
    let codes: Vec<String> =
        routes().iter().map(|it| share::pack(&it.game().unwrap(), Some(it)).unwrap()).collect();
    // The checksum stops most damage, so half of it is done to the decoded contents.
    let contents = codes.iter().map(|code| share::decode(code).unwrap());
    let samples: Vec<Vec<u8>> = codes.iter().map(|code| code.clone().into()).chain(contents).collect();
    fuzz(&samples, |index, bytes| match index < codes.len() {
        true => readers::share_code(&String::from_utf8_lossy(bytes)),
        false => share::encode(bytes).is_ok_and(|code| readers::share_code(&code)),
    });
}

#[test]
fn saves() {
    let route = routes().remove(0);
    let ghost = Ghost::of(route).unwrap().serialize_ron();
    let mut save = Save::default();
    for room in Campaign::built_in().entries.iter().take(3).map(|room| room.key().into()) {
        save.apply(&Change::Finished { room, ticks: 500, gems: 1, assisted: false });
    }
    let mut other = Settings { bindings: Bindings::none(), timer: true, ..Settings::default() };
    other.volumes.master = 0.0;
    other.assists.speed = 0.5;
    other.assists.dashes = Dashes::Extra;
    Settings::default().changes_from(&other).iter().for_each(|change| save.apply(change));
    fuzz_text(&[save.text(), ghost], |_, source| readers::save(source));
}

/// Damages one file of a kind at a time, in a folder such as `--assets` takes.
fn fuzz_assets(kind: Kind, load: impl Fn(&Assets, usize) -> bool) {
    let (home, (names, samples)): (_, (Vec<_>, Vec<_>)) =
        (tempfile::tempdir().unwrap(), kind.files().unzip());
    let (folder, assets) = (home.path().join(kind.folder()), Assets::in_folder(home.path()));
    std::fs::create_dir(&folder).unwrap();
    fuzz(&samples, |index, bytes| {
        std::fs::write(folder.join(names[index]), bytes).unwrap();
        let accepted = load(&assets, bytes.len());
        std::fs::remove_file(folder.join(names[index])).unwrap();
        accepted
    });
}

#[test]
fn clips() {
    let game = Game::of(starter());
    fuzz_assets(Kind::Clip, |assets, _| {
        Clips::load(assets).map(|clips| exercise(game.clone(), Arc::new(clips))).is_ok()
    });
}

#[test]
fn themes() {
    let samples: Vec<_> = Kind::Theme.files().map(|(_, text)| text).collect();
    fuzz_text(&samples, |_, source| Theme::parse(source, &Assets::default()).is_ok());
}

#[test]
fn sounds() {
    fuzz_assets(Kind::Sound, |assets, pick| {
        let mut bank = Bank::built_in();
        if !bank.reload(assets).is_empty() {
            return false;
        }
        let mut mixer = Mixer::new(bank, 22_050);
        let mut samples = vec![0.0; 4096];
        mixer.cue(Cue::Music(Some(ThemeName::BUILT_IN[pick % ThemeName::BUILT_IN.len()].0)));
        Sound::ALL.iter().skip(pick % 3).step_by(3).for_each(|&(_, sound)| mixer.cue(sound.into()));
        mixer.fill(&mut samples);
        assert!(samples.iter().all(|sample| sample.abs() <= 1.0));
        true
    });
}
