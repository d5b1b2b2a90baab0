use super::*;

const WALKER: &str =
    "rig: walker\nclip walk: 1 loop\n0%: body 0 0, near_foot 0 0, far_foot 0 0, step\n50%: body 100 0\n";

fn shipped(name: &str) -> &'static str {
    Kind::Clip.files().find(|file| file.0 == name).unwrap().1
}

fn walk(source: &str) -> Clip {
    ClipFile::parse(source, None).unwrap().clips.remove(0)
}

/// The line and message of a file's only problem.
fn problem(source: &str) -> (usize, String) {
    let problems = Clips::check(source).unwrap_err();
    assert_eq!(problems.len(), 1, "{}", problems.render("test"));
    (problems[0].line, problems[0].message.clone())
}

#[test]
fn the_shipped_files_pass_the_check() {
    let files: Vec<_> = Kind::Clip.files().filter(|(name, _)| name.ends_with(Clips::EXTENSION)).collect();
    assert_eq!(files.len(), Rig::ALL.len());
    for (name, source) in files {
        assert_eq!(Clips::check(source).map_err(|problems| problems.render(name)), Ok(()));
    }
}

#[test]
fn a_missing_clip_bone_or_colour_is_named_with_its_line() {
    let figure = shipped("figure.clips");
    let line_of = |start: &str| 1 + figure.lines().position(|line| line.starts_with(start)).unwrap();
    let without = |start: &str| figure.replace(start, &format!("; {start}"));
    let missing = |what| (line_of("rig:"), format!("`{what}` is missing; this rig needs it"));
    assert_eq!(problem(&without("bone shin")), missing("bone shin"));
    assert_eq!(problem(&without("color hair")), missing("color hair"));
    assert_eq!(problem(&figure[..figure.find("clip exit").unwrap()]), missing("clip exit"));
    let misspelt = problem(&figure.replace("clip skid", "clip skip"));
    assert_eq!(misspelt, (line_of("clip skid"), "unknown clip `skip`; did you mean `skid`?".into()));
    let unposed = Clips::check(&WALKER.replace("far_foot 0 0, ", "")).unwrap_err();
    assert_eq!(unposed.len(), 1);
    assert!(unposed.render("w.clips").starts_with("w.clips:2:1: bone `far_foot` is missing"));
}

#[test]
fn mistakes_are_named_with_their_line() {
    for (right, wrong, line, message) in [
        ("step", "stpe", 3, "did you mean `step`?"),
        ("body 100 0", "bdy 100 0", 4, "did you mean `body`?"),
        ("body 100 0", "body 100", 4, "takes 2 numbers"),
        ("body 100 0", "body 100 0,5", 4, "write 0.5"),
        ("body 100 0", "body NaN 0", 4, "not a number"),
        ("50%", "150%", 4, "out of range"),
        ("50%", "0%", 4, "given twice"),
        ("1 loop", "0 loop", 2, "out of range"),
        ("rig: walker\n", "", 1, "starts with its rig"),
    ] {
        let found = problem(&WALKER.replace(right, wrong));
        assert!(found.0 == line && found.1.contains(message), "{wrong}: {found:?}");
    }
}

#[test]
fn a_file_cut_short_anywhere_never_panics() {
    let bat = shipped("bat.clips");
    let refused = (0..bat.len()).filter(|&end| Clips::check(&bat[..end]).is_err()).count();
    assert!(refused > bat.find("clip fly").unwrap());
}

#[test]
fn case_spacing_and_line_ends_do_not_matter() {
    let loose =
        WALKER.to_uppercase().replace(':', " =\t").replace('%', " %").replace('\n', " ; note\r\n\r\n  ");
    assert_eq!(walk(&loose), walk(WALKER));
}

#[test]
fn a_clip_loops_stops_or_steps() {
    let lifts = |clip: Clip| [0.0, 0.25, 0.5, 0.75, 1.5, 2.0].map(|phase| clip.pose(phase)[0]);
    assert_eq!(lifts(walk(WALKER)), [0.0, 0.5, 1.0, 0.5, 1.0, 0.0]);
    assert_eq!(lifts(walk(&WALKER.replace("loop", ""))), [0.0, 0.5, 1.0, 1.0, 1.0, 1.0]);
    assert_eq!(lifts(walk(&WALKER.replace("loop", "loop stepped"))), [0.0, 0.0, 1.0, 1.0, 1.0, 0.0]);
}

#[test]
fn a_folder_replaces_only_the_files_that_it_has() {
    let folder = tempfile::tempdir().unwrap();
    let assets = Assets::in_folder(folder.path());
    let clips = folder.path().join("clips");
    std::fs::create_dir(&clips).unwrap();
    std::fs::write(clips.join("walker.clips"), WALKER).unwrap();
    let loaded = Clips::load(&assets).unwrap();
    assert_eq!((loaded.walker(WalkerClip::Walk), &loaded.figure), (&walk(WALKER), &Clips::built_in().figure));
    std::fs::write(clips.join("bat.clips"), WALKER).unwrap();
    assert!(Clips::load(&assets).unwrap_err().contains("bat.clips:1:6: bat.clips must be for `rig: bat`"));
}
