//! Whole commands on inputs that strain their budgets of time and memory.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use blinkstep::random::Random;

use crate::generated::{gem_corridor, plain_corridor, walkers, wandering};
use crate::{report, time};

/// The seconds that a command takes, and on Linux the most megabytes that it holds.
fn measure(folder: &Path, line: &str) -> (f64, f64) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_blinkstep"));
    command.args(line.split(' ')).current_dir(folder).stdout(Stdio::null()).stderr(Stdio::null());
    let mut peak = 0.0;
    let (status, seconds) = time(|| {
        let mut child = command.spawn().unwrap();
        while child.try_wait().unwrap().is_none() {
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
            let kibibytes = line.and_then(|line| line.split_whitespace().next()?.parse::<f64>().ok());
            peak = kibibytes.map_or(peak, |it| it * 1024.0 / 1e6);
            std::thread::sleep(Duration::from_millis(2));
        }
        child.wait().unwrap()
    });
    assert!(matches!(status.code(), Some(0 | 1)), "{line}");
    (seconds, peak)
}

/// Gems from wall to wall, under an exit that is far too high.
fn gem_field(width: usize, height: usize) -> String {
    let rows = format!("{}\n", "*".repeat(width)).repeat(height);
    format!("E\n{}{rows}P\n{}\n", ".\n".repeat(30), "#".repeat(width))
}

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: String| std::fs::write(folder.path().join(name), text).unwrap();
    write("corridor.txt", gem_corridor(4096));
    write("field.txt", gem_field(200, 40));
    write("big-field.txt", gem_field(2000, 400));
    write("walkers.txt", walkers());
    write("bats.txt", walkers().replace('W', "B").replace('-', "."));
    write("plain.txt", plain_corridor());
    for (arguments, budget) in [
        ("corridor.txt --forgiving", 3.0),
        ("corridor.txt --forgiving --gems", 3.0),
        ("walkers.txt", 0.1),
        ("walkers.txt", 20.0),
        ("bats.txt", 0.1),
        ("field.txt", 40.0),
        ("big-field.txt", 0.1),
        ("big-field.txt --gems", 40.0),
    ] {
        let (seconds, megabytes) = measure(folder.path(), &format!("solve {arguments} --budget {budget}"));
        let most = budget * 1.1 + 0.1;
        let figure = format!("{seconds:.2} s of {budget} s, {megabytes:.0} MB");
        report(arguments, figure, &format!("{most:.2} s, 400 MB"), seconds <= most && megabytes <= 400.0);
    }

    let mut random = Random::new(1);
    let mut grows = |what: &str, flags: &str, replay: &mut dyn FnMut(usize, &mut Random) -> String| {
        let [short, long] = [1, 10].map(|scale| {
            write("a.replay", replay(scale, &mut random));
            measure(folder.path(), &format!("replay a.replay --level {flags}"))
        });
        let figure = format!("{:.2} s; ten times as long, {:.2} s and {:.0} MB", short.0, long.0, long.1);
        report(what, figure, "12 times", long.0 <= 12.0 * short.0);
    };
    grows("--slack, 1,000 even turns", "plain.txt --slack", &mut |scale, _| wandering(1000 * scale, || 30));
    grows("--slack, 1,000 uneven turns", "plain.txt --slack", &mut |scale, random| {
        let mut lengths = std::iter::repeat_with(|| [20 + random.below(20); 2]).flatten();
        format!("300,R\n1\n{}", wandering(1000 * scale, || lengths.next().unwrap()))
    });
    grows("--slack, 8,000 gems and a 20-minute wait", "corridor.txt --slack", &mut |scale, _| {
        format!("40000,R\n{}\n2000,R\n", 144_000 * scale)
    });
    grows("70,000 @set lines", "plain.txt", &mut |scale, _| "@set gravity=50\n".repeat(70_000 * scale));
}
