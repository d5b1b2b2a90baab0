//! What the feel lab costs, measured on the real screens with no window.

use blinkstep::lab::TestCourse;
use blinkstep::random::Random;
use blinkstep::replay::{Playback, Replay};
use blinkstep::sim::{Game, TICK_RATE};
use macroquad::input::{KeyCode, MouseButton};
use macroquad::math::vec2;

use crate::app::route::{Files, LabSubject};
use crate::app::{Event, Route};
use crate::screens::tests::driver::{Driver, playing};
use crate::tick::random_inputs;
use crate::{race, report, time};

const HOUR: u32 = 3600 * TICK_RATE;

/// The test course with no exit, which would end a run.
fn endless() -> Game {
    use blinkstep::level::Tile;
    let mut level = TestCourse::get().level.clone();
    let exits: Vec<_> = level.grid.find(Tile::Exit).collect();
    exits.into_iter().for_each(|cell| level.grid.set(cell.x, cell.y, Tile::Air));
    Game::of(level)
}

/// A second of running to and fro, jumping and dashing.
fn second(driver: &mut Driver) {
    for frame in 0..60 {
        let keys =
            [(KeyCode::Right, 0, 30), (KeyCode::Left, 30, 0), (KeyCode::Space, 5, 20), (KeyCode::X, 40, 44)];
        let changed = keys.into_iter().filter(|&(_, down, up)| frame == down || frame == up);
        driver.send(changed.map(|(key, down, _)| Event::Key { key, down: frame == down }));
    }
}

fn frame() {
    let mut plain = Driver::new(playing(Game::of(TestCourse::get().level.clone())));
    let mut lab = Driver::new(Route::lab(LabSubject::TestCourse, Files::default()));
    ["Boxes", "Probes"].into_iter().for_each(|layer| lab.click(layer));
    lab.tap(&[KeyCode::G]);
    (plain.draw_every, lab.draw_every) = (1, 1);
    (0..4).for_each(|_| second(&mut lab));
    let [plain, lab] = race([&mut || second(&mut plain), &mut || second(&mut lab)]).map(|it| it * 1e3 / 60.0);
    let figure = format!("{:.2} ms ({lab:.2} against {plain:.2})", lab - plain);
    report("added to a frame, with every overlay on", figure, "1 ms", lab - plain < 1.0);
}

fn seek() {
    let replay = Replay::record(&endless(), random_inputs(HOUR as usize));
    assert_eq!(replay.ticks(), HOUR);
    let playback = Playback::new(replay, None, &Default::default()).unwrap();
    let (mut driver, opening) =
        time(|| Driver::new(Route::lab(LabSubject::Replay(playback), Files::default())));
    driver.tap(&[KeyCode::G]);
    driver.draw_every = 1;
    let bar = driver.control("Timeline");
    driver.send([Event::Pointer(bar.center()), Event::Button { button: MouseButton::Left, down: true }]);
    let (mut random, mut slowest) = (Random::new(1), 0.0_f64);
    for _ in 0..200 {
        let at = bar.point() + bar.size() * vec2(random.below(10_000) as f32 / 10_000.0, 0.5);
        let mut once = || {
            driver.send([Event::Pointer(bar.point())]);
            time(|| driver.send([Event::Pointer(at)])).1
        };
        slowest = slowest.max(once().min(once()).min(once()) * 1e3);
    }
    let figure = format!("{slowest:.2} ms ({:.0} ms to open)", opening * 1e3);
    report("slowest seeking frame, one-hour replay", figure, "16.7 ms", slowest < 16.7);
}

/// In megabytes, where the system says.
fn resident() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.trim().strip_suffix("kB")?;
    Some(kilobytes.trim().parse::<f64>().ok()? * 1.024e-3)
}

/// Ten key changes a second. Memory that an earlier group freed would hide growth, so this one runs first.
fn memory() {
    const KEYS: [KeyCode; 6] =
        [KeyCode::Left, KeyCode::Right, KeyCode::Up, KeyCode::Down, KeyCode::Space, KeyCode::X];
    let mut driver = Driver::new(Route::lab(LabSubject::Level(endless()), Files::default()));
    (0..15).for_each(|_| second(&mut driver));
    let Some(before) = resident() else { return println!("  skipped: memory is measured on Linux") };
    let (mut random, mut held) = (Random::new(3), [false; KEYS.len()]);
    for _ in 0..36_000 {
        let index = random.below(KEYS.len());
        held[index] ^= true;
        driver.frame(0.1, [Event::Key { key: KEYS[index], down: held[index] }]);
    }
    let grown = resident().unwrap_or(f64::NAN) - before;
    driver.tap(&[KeyCode::P]);
    assert!(driver.status().contains("paused at 43"), "{}", driver.status());
    report("memory grown in an hour of play", format!("{grown:.1} MB"), "20 MB", grown < 20.0);
}

pub fn run() {
    memory();
    frame();
    seek();
}
