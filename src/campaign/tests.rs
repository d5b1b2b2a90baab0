use std::io::Cursor;

use super::*;
use crate::save::{Change, Save};

const ROOM: &str = "P**..E\n######";

fn bundle(files: &[(&str, &str)]) -> Bundle {
    let files = files.iter().map(|(path, text)| (path.to_string(), text.to_string())).collect();
    Bundle { name: "my-game".into(), files, ..Bundle::default() }
}

fn game(rooms: &[&str], about: &str) -> Campaign {
    let files: Vec<_> = rooms.iter().map(|path| (*path, ROOM)).chain([(About::FILE, about)]).collect();
    Campaign::new(bundle(&files)).unwrap()
}

fn names(campaign: &Campaign) -> Vec<&str> {
    campaign.entries.iter().map(|entry| entry.name.as_str()).collect()
}

fn finish(save: &mut Save, entry: &Entry, ticks: u32, gems: u32) {
    save.apply(&Change::Finished { room: entry.key().into(), ticks, gems, assisted: false });
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    bundle::zip(files.iter().map(|(path, bytes)| (path.to_string(), *bytes)))
}

#[test]
fn rooms_play_in_natural_order_and_folders_are_chapters() {
    let rooms =
        ["10-sky/1.txt", "2 Old Well/room10.TXT", "2 Old Well/Room2.txt", "0 intro.txt", "2 Old Well/1.txt"];
    let campaign = game(&rooms, "chapter sky: Up High");
    assert_eq!(names(&campaign), ["intro", "1", "room2", "room10", "10-sky/1"]);
    let titles: Vec<&str> = campaign.chapters.iter().map(|chapter| chapter.title.as_str()).collect();
    assert_eq!(titles, ["My game", "Old Well", "Up High"]);
    assert_eq!((campaign.errors, campaign.entries[0].level.name.as_str()), (None, "Intro"));
}

#[test]
fn the_story_opens_in_order_and_other_rooms_by_their_rules() {
    let rooms = ["1-a/1-a.txt", "1-a/2-h.txt", "2-b/b.txt", "2-b/c.txt", "3-x/x.txt", "3-x/y.txt"];
    let campaign = game(&rooms, "optional: x\nhidden h: gems of a\nopen x: 3 gems\nopen c: after 1-a.txt");
    assert_eq!((&campaign.errors, &campaign.story[..]), (&None, &[0, 2, 3][..]));
    assert_eq!([0, 1, 3, 4].map(|index| campaign.after(index)), [Some(2), None, None, Some(5)]);
    let mut save = Save::default();
    let mut open_after = |room: usize, gems| {
        finish(&mut save, &campaign.entries[room], 9, gems);
        campaign.everything().filter(|&index| campaign.is_open(&save, index)).collect::<Vec<_>>()
    };
    assert_eq!(open_after(0, 1), [0, 2, 3]);
    assert_eq!(open_after(0, 2), [0, 1, 2, 3]);
    assert_eq!(open_after(2, 1), [0, 1, 2, 3, 4]);
    assert_eq!(open_after(3, 0), [0, 1, 2, 3, 4, 5]);
}

#[test]
fn a_time_on_another_map_is_kept_apart_and_the_clear_and_gems_stay() {
    let version = |text: &str| Campaign::new(bundle(&[("1-a.txt", text)])).unwrap().entries.remove(0);
    let mut save = Save::default();
    finish(&mut save, &version(ROOM), 100, 2);
    let same_in_play = version("name: New\ntheme: frost\nP**,,E\n######").progress(&save);
    assert_eq!((same_in_play.best, same_in_play.old_best), (Some(100), None));
    for changed in ["P**...E\n#######", "run_speed: 3\nP**..E\n######"].map(version) {
        let progress = changed.progress(&save);
        assert_eq!(
            (progress.best, progress.old_best, progress.cleared, progress.gems),
            (None, Some(100), true, 2)
        );
    }
}

#[test]
fn medals_come_from_par_and_a_fast_route_that_really_finishes() {
    let medals = |fast: &str| {
        let files = [("a.txt", "par: 4\n.\n.\nP.............E\n###############"), ("a.fast.replay", fast)];
        Campaign::new(bundle(&files)).unwrap().entries.remove(0)
    };
    let room = medals("999,R");
    let (_, fast) = room.fast_route().unwrap();
    let [(Medal::Bronze, 480), (Medal::Silver, silver), (Medal::Gold, gold)] = room.medals()[..] else {
        panic!()
    };
    assert!(fast < gold && gold < fast * 3 / 2 && gold < silver && silver < 480);
    assert_eq!(
        [481, 480, gold + 1, gold].map(|ticks| room.medal_for(ticks).map(Medal::name)),
        [None, Some("Bronze"), Some("Silver"), Some("Gold")]
    );
    for unfinished in ["9,R", "@place 14.5,3\n9,R", "nonsense"] {
        assert_eq!(medals(unfinished).medals(), [(Medal::Bronze, 480)]);
    }
}

#[test]
fn a_broken_room_is_named_by_file_and_line_and_the_rest_plays() {
    let readme = "My game\n=======\nname: me\n..........\nPress P to play, E to exit.";
    let mut files =
        vec![("1.txt", ROOM), ("2.txt", "name: Two\nP.?.E\n#####"), ("3.txt", ROOM), ("README.txt", readme)];
    files.extend([
        ("ideas.txt", "More lava?\nA boss."),
        ("about.game", "title: T\nopen 3: after 2\ntagine: x"),
    ]);
    let campaign = Campaign::new(bundle(&files)).unwrap();
    assert_eq!(names(&campaign), ["1", "3"]);
    let errors = campaign.errors.as_deref().unwrap();
    let places: Vec<&str> =
        errors.lines().filter(|line| !line.starts_with(' ')).flat_map(|it| it.split(' ').next()).collect();
    assert_eq!(places, ["about.game:3:1:", "2.txt:2:3:"], "{errors}");

    files[0].1 = "P";
    let reloaded = Campaign::read(bundle(&files), &Assets::default(), Some(&campaign)).unwrap();
    assert!(reloaded.entries[0].level == campaign.entries[0].level && reloaded.entries[0].errors.is_some());
}

#[test]
fn about_game_reads_alike_however_it_was_typed() {
    let clean = game(&["a.txt"], "title: Pond #1; the sequel\nmenus: lab, my_levels\npreset: heavy");
    let typed = game(
        &["a.txt"],
        "; Mine\r\n  TITLE = Pond #1; the sequel \r\n\r\nMenus：Lab，My Levels\r\npreset: Heavy\r\n",
    );
    assert_eq!((&typed.about, &typed.errors), (&clean.about, &None));
    assert_eq!(clean.about.title, "Pond #1; the sequel");
    assert_ne!(clean.entries[0].level.tuning(), game(&["a.txt"], "").entries[0].level.tuning());
}

#[test]
fn a_zip_is_the_same_game_however_a_system_made_it() {
    let expected = bundle(&[("about.game", "title: T"), ("1-étang/池.txt", ROOM)]);
    assert_eq!(Bundle::from_zip("download", &expected.to_zip()).unwrap(), expected);
    let junk = &b"\0\x05\x16\x07"[..];
    let mac = [("my-game/about.game", &b"title: T"[..]), ("my-game/1-étang/池.txt", ROOM.as_bytes())];
    let mac =
        [&mac[..], &[("__MACOSX/my-game/._a.txt", junk), ("my-game/.DS_Store", junk), ("cover.png", junk)]]
            .concat();
    // macOS leaves out the flag that says that a name is UTF-8.
    let mut unflagged = zip(&mac);
    for start in 0..unflagged.len() - 10 {
        match &unflagged[start..start + 4] {
            b"PK\x03\x04" => unflagged[start + 7] = 0,
            b"PK\x01\x02" => unflagged[start + 9] = 0,
            _ => {}
        }
    }
    let windows = zip(&[("about.game", b"\xef\xbb\xbftitle: T"), ("1-étang\\池.txt", ROOM.as_bytes())]);
    for bytes in [zip(&mac), unflagged, windows] {
        assert_eq!(Bundle::from_zip("my-game", &bytes).unwrap(), expected);
    }
}

#[test]
fn a_hostile_zip_is_refused() {
    for path in ["../a.txt", "a/../../b.txt", "/etc/a.txt", "C:\\a.txt", "a\\..\\..\\b.png"] {
        assert!(
            Bundle::from_zip("", &zip(&[(path, b"")])).unwrap_err().contains("outside the zip"),
            "{path}"
        );
    }
    assert!(Bundle::from_zip("", &zip(&[(&"a".repeat(65_535), b"")])).unwrap_err().contains("1,000 bytes"));
    let honest = zip(&[("a.txt", &[b'.'; 100_000])]);
    let claiming = |size: u32| {
        let mut bytes = honest.clone();
        let entry = bytes.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
        bytes[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        Bundle::from_zip("", &bytes)
    };
    assert!(claiming(65 << 20).unwrap_err().contains("64 MiB"));
    assert!(claiming(10).is_ok_and(|it| it.files.is_empty() && it.unreadable.len() == 1));
    for length in 0..honest.len() {
        assert!(Bundle::from_zip("", &honest[..length]).is_err());
    }
}

#[test]
fn too_many_rooms_or_tiles_are_refused() {
    let many = |count: usize, text: &str| {
        let files = (0..count).map(|number| (format!("{number}.txt"), text.into())).collect();
        Campaign::new(Bundle { files, ..Bundle::default() }).map(|it| it.entries.len())
    };
    assert_eq!(many(4096, ROOM), Ok(4096));
    assert!(many(4097, ROOM).unwrap_err().contains("4,096 rooms"));
    let sparse = format!("PE{}{}", "\n".repeat(1999), "#".repeat(2000));
    assert!(many(1000, &sparse).unwrap_err().contains("million tiles"));
}

fn runtime() -> export::Runtime {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/web");
    export::Runtime::read::<String>(|name| Ok(std::fs::read(folder.join(name)).ok().or(Some(name.into()))))
        .unwrap()
}

#[test]
fn a_games_text_stays_text_in_its_page() {
    let attack = r#""></title></script><script src="x">alert(1)</script><h1>"#;
    let hostile = game(&["a.txt"], &format!("title: {attack}\ntagline: {attack}"));
    let [page, plain] = [&hostile, &game(&["a.txt"], "")]
        .map(|it| String::from_utf8(export::page(it, &runtime()).unwrap()).unwrap());
    for mark in ['<', '>', '"'] {
        assert_eq!(page.matches(mark).count(), plain.matches(mark).count());
    }
    let held = page.split(r#"type="application/zip">"#).nth(1).unwrap().split('<').next().unwrap();
    assert_eq!(export::game_in_page(held).unwrap(), hostile.bundle);
    assert!(
        export::is_page(page.as_bytes())
            && export::is_itch_zip(Cursor::new(export::itch_zip(page.as_bytes())))
    );
    assert!(!export::is_itch_zip(Cursor::new(hostile.bundle.to_zip())));
}

#[test]
fn a_program_gives_back_the_game_that_was_put_in_it() {
    let campaign = game(&["a.txt"], "title: T");
    let program = export::program(&campaign, b"machine code");
    assert_eq!(export::game_in_program(&mut Cursor::new(program)), Some(Ok(campaign.bundle)));
    assert_eq!(export::game_in_program(&mut Cursor::new([7; 99])), None);
}

#[test]
fn only_a_room_with_no_route_is_unproven() {
    let campaign =
        Campaign::new(bundle(&[("a.txt", ROOM), ("b.txt", "P#E\n###"), ("b.replay", "99,R")])).unwrap();
    assert_eq!(export::unproven(&campaign).iter().map(|it| &it.path).collect::<Vec<_>>(), ["b.txt"]);
}

#[test]
fn the_starter_is_a_clean_game_with_a_save_of_its_own() {
    let [one, other] = [1, 2].map(|seed| Campaign::new(Bundle::starter("Pond", seed)).unwrap());
    assert_eq!((one.entries.len(), &one.errors, one.about.title.as_str()), (3, &None, "Pond"));
    assert!(export::unproven(&one).is_empty() && one.save_name() != other.save_name());
}
