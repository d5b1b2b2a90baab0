//! The commands that need no window, run as a script would run them.

use std::path::Path;
use std::process::{Command, Stdio};

pub const ROOM: &str = "name: Hop\n\n..........\n..........\n..........\nP...*....E\n###..#####\n";

/// An empty folder to run the binary in, with no display and its own data folder.
pub struct Shell(tempfile::TempDir);

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Shell {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| shell.write(name, text));
        shell
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path().join(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_blinkstep"));
        command
            .args(line.split_whitespace())
            .current_dir(self.path())
            .env("BLINKSTEP_HOME", self.path().join("home"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        let output = self.command(line).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// The standard output of a command that must end with `status`.
    #[track_caller]
    pub fn out(&self, line: &str, status: i32) -> String {
        let ran = self.run(line);
        assert_eq!(ran.status, status, "{line}\n{}{}", ran.out, ran.err);
        ran.out
    }

    #[track_caller]
    pub fn refuses(&self, line: &str, words: &str) {
        let ran = self.run(line);
        assert!(
            ran.status == 2 && ran.out.is_empty() && ran.err.contains(words),
            "{line}\n{}{}",
            ran.out,
            ran.err
        );
    }
}

/// The text of a field that holds neither a comma nor a brace.
#[track_caller]
pub fn field<'a>(json: &'a str, name: &str) -> &'a str {
    json.split_once(&format!("\"{name}\":")).expect(name).1.split([',', '}']).next().unwrap()
}

fn shell() -> Shell {
    Shell::with(&[
        ("hop.txt", ROOM),
        ("hop.replay", "; by hand\n20, r\n10 r j\n\n200,R\n"),
        ("slow.tuning", "run_speed = 6 # half\n"),
    ])
}

#[test]
fn a_replay_is_summed_up_traced_and_logged() {
    let shell = shell();
    let summary = shell.out("replay hop.replay --level hop.txt --json", 0);
    assert_eq!(["finished", "deaths"].map(|name| field(&summary, name)), ["true", "0"]);
    let trace = shell.out("replay hop.replay --level hop.txt --trace", 0);
    let (first, last) = (trace.lines().next().unwrap(), trace.lines().last().unwrap());
    assert_eq!(
        (trace.lines().count().to_string().as_str(), field(last, "hash")),
        (field(&summary, "ticks"), field(&summary, "hash"))
    );
    let names = [
        "tick",
        "y",
        "vx",
        "w",
        "h",
        "state",
        "grounded",
        "invincible",
        "facing",
        "stretch",
        "alpha",
        "ghosts",
        "events",
    ];
    let values = [
        "1", "4.000000", "1.000000", "0.750000", "1.375000", "\"run\"", "true", "false", "1", "1.0000",
        "1.0000", "0", "[]",
    ];
    assert_eq!((names.map(|name| field(first, name)), field(last, "events")), (values, "[\"exit\"]"));
    assert!(shell.out("replay hop.replay --level hop.txt --log", 0).contains("[0.175] run -> jump (jump)\n"));
    assert!(
        field(&shell.out("replay hop.replay --level hop.txt --slack --json", 0), "tightest_ms")
            .parse::<f64>()
            .unwrap()
            > 50.0
    );
    shell.out("replay hop.replay --level hop.txt --slack --set allow_move=false", 1);
}

#[test]
fn tuning_is_applied_in_order() {
    let shell = shell();
    let speed = |keys: &str, flags: &str| {
        shell.write("a.txt", &format!("{keys}\n{ROOM}"));
        field(
            shell
                .out(&format!("replay hop.replay --level a.txt --trace {flags}"), 0)
                .lines()
                .nth(19)
                .unwrap(),
            "vx",
        )
        .to_string()
    };
    assert_eq!(speed("preset: summit", ""), "11.250000");
    assert_eq!(speed("preset: summit", "--preset slow.tuning"), "6.000000");
    assert_eq!(speed("run_speed: 7", "--preset slow.tuning"), "7.000000");
    assert_eq!(speed("run_speed: 7", "--set run_speed=9 --set RUN_SPEED=8"), "8.000000");
}

#[test]
fn a_solved_route_is_self_contained_and_tampering_is_caught() {
    let shell = shell();
    let report = shell.out("solve hop.txt --gems --set run_speed=4 -o a.replay --json", 0);
    let summary = shell.out("replay a.replay --json", 0);
    assert_eq!(
        (field(&report, "solved"), field(&summary, "gems"), field(&summary, "ticks")),
        ("true", "1", field(&report, "ticks"))
    );
    let route = shell.read("a.replay");
    shell.write(
        "b.replay",
        &route.replace("run_speed = 4", "run_speed = 5").replace("dash_speed = 30", "dash_speed = 9"),
    );
    let ran = shell.run("replay b.replay");
    assert!(ran.status == 1 && ran.err.contains("second 1"), "{}", ran.err);
    shell.out("replay b.replay --set gravity=70", 0);
    shell.write("c.replay", &shell.read("b.replay").replace("physics: ", "physics: 9"));
    let ran = shell.run("replay c.replay");
    assert!(ran.status == 0 && ran.err.contains("physics version 9"), "{}", ran.err);
    shell.write("d.replay", &shell.out("solve hop.txt", 0));
    assert_eq!(field(&shell.out("replay d.replay --json", 0), "finished"), "true");
}

#[test]
fn a_failed_search_shows_where_it_got_to() {
    let out = shell().out(
        "solve hop.txt --set allow_dash=no --set allow_jump=no --set allow_wall_jump=no --set allow_slide=no",
        1,
    );
    assert!(out.contains("ran dry") && out.contains("P::") && out.contains('@'), "{out}");
}

#[test]
fn check_reads_folders_and_tells_errors_from_warnings() {
    let shell = shell();
    shell.write("notes.md", "not a level");
    shell.write("PIT.TXT", "PE");
    assert!(shell.out("check .", 0).contains("PIT.TXT:1:1: warning: the start is over a pit"));
    shell.write("bad.tuning", "gravty = 1");
    shell.write("bad.replay", "10,Q");
    let report = shell.out("check . --json", 1);
    assert_eq!(["files", "errors", "warnings"].map(|name| field(&report, name)), ["6", "2", "1"]);
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let shipped = shell.command("check").args([root.join("assets"), root.join("levels")]).output().unwrap();
    assert_eq!((shipped.status.code(), String::from_utf8(shipped.stdout).unwrap()), (Some(0), String::new()));
}

#[test]
fn what_cannot_run_says_why() {
    let shell = shell();
    shell.write("long.replay", "1728001,R");
    shell.refuses("replay hop.replay", "--level");
    shell.refuses("replay long.replay --level hop.txt", "4 hours");
    shell.refuses("replay . --level hop.txt", ".: ");
    shell.refuses("check missing.txt", "missing.txt");
    shell.refuses("solve frist-light", "`first-light`");
    shell.refuses("solve hop.replay", "hop.replay:");
    shell.refuses("solve hop.txt --budget 0", "above 0");
    shell.refuses("measure --set gravity=lots", "not a number");
    shell.refuses("measure --preset sumit", "`summit`");
}

#[test]
fn a_new_level_can_be_beaten() {
    let shell = shell();
    shell.out("new cave.txt", 0);
    assert_eq!(field(&shell.out("solve cave.txt --gems --json", 0), "solved"), "true");
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let shell = shell();
    shell.write("idle.replay", "100000");
    let mut child = shell
        .command("replay idle.replay --level hop.txt --trace")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
