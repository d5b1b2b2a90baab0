use miniz_oxide::deflate::compress_to_vec_zlib;

use super::*;
use crate::text;
use crate::tuning::Overrides;
use crate::tuning::Preset;

fn stroll() -> (Game, Replay) {
    let level = Level::parse("name: <b>é</b>\npreset: heavy\ngravity: 60\n\n.........\n.P......E\n#########")
        .unwrap();
    (Game::of(level), Replay::parse("10,R\n@restart\n600\n3,R,J\n300,R").unwrap())
}

#[test]
fn a_level_and_its_run_come_back_the_same() {
    let (game, run) = stroll();
    let shared = unpack(&pack(&game, Some(&run)).unwrap()).unwrap();
    assert_eq!(shared, Shared { level: Level::clone(&game.level), run: Some(run), other_rules: false });
}

#[test]
fn it_plays_as_the_author_tuned_it() {
    let (game, _) = stroll();
    let settings =
        ["run_speed = 7.25", "gravity = 78", "ghost_color = #123456"].map(|it| it.parse().unwrap());
    let tuning =
        game.level.tuning_with(&Overrides { preset: Preset::built_in("floaty"), settings: settings.into() });
    let shared = unpack(&pack(&game.retuned(tuning.clone()), None).unwrap()).unwrap();
    assert_eq!((Game::of(shared.level).tuning(), shared.other_rules), (&tuning, false));
}

#[test]
fn a_code_from_other_rules_says_so() {
    let mut contents = encoding::decode(&pack(&stroll().0, None).unwrap()).unwrap();
    contents[0] ^= 1;
    assert!(unpack(&encoding::encode(&contents).unwrap()).unwrap().other_rules);
}

#[test]
fn it_is_found_in_links_quotes_and_wrapped_mail() {
    let code = pack(&stroll().0, None).unwrap();
    let wrapped = format!("  {}\r\n {}\n", &code[..40], &code[40..]);
    for text in
        [format!("Try #1: https://example.org/blink2-x/?a#{code}, it's good"), format!("`{code}`"), wrapped]
    {
        assert_eq!(unpack(&text), unpack(&code), "{text}");
    }
    assert!(!is_code("blinking-lights") && !is_code("#P.E\n####") && !is_code("rooms/blink1-a.txt"));
}

#[test]
fn any_cut_or_slip_is_named_and_never_gives_another_level() {
    let (game, run) = stroll();
    let code = pack(&game, Some(&run)).unwrap();
    for at in "blink1-".len()..code.len() - 1 {
        assert!(unpack(&code[..at]).unwrap_err().contains("cut off"), "{at}");
        for slip in ["A", "x", "7", "-", "é", ""] {
            match unpack(&[&code[..at], slip, &code[at + 1..]].concat()) {
                Ok(shared) => assert_eq!(Ok(shared), unpack(&code)),
                Err(error) => assert!(error.contains("damaged") || error.contains("cut off"), "{error}"),
            }
        }
    }
    assert!(unpack(&code.replace("blink1", "blink2")).unwrap_err().contains("newer"));
}

#[test]
fn one_past_a_limit_is_refused_whatever_it_claims() {
    let huge = vec![b'.'; text::MAX_FILE_BYTES + 1];
    let packed = compress_to_vec_zlib(&huge, 1);
    assert!(unpack(&encoding::wrap(&packed, huge.len())).unwrap_err().contains("16 MiB"));
    assert_eq!(unpack(&encoding::wrap(&packed, 100)).unwrap_err(), DAMAGED);
    let sealed =
        |level: &[u8], run: &[u8]| unpack(&encoding::encode(&[b"..", level, &[0], run].concat()).unwrap());
    assert!(sealed(&huge[..5000], &[]).unwrap_err().contains("4,096"));
    assert!(sealed(b"PE", &[0, 255].repeat(7000)).unwrap_err().contains("4 hours"));
}

#[test]
fn only_a_plain_run_to_the_exit_is_packed() {
    let refusal = |run| pack(&stroll().0, Some(&Replay::parse(run).unwrap())).unwrap_err();
    assert!(refusal("10,R").contains("does not reach the exit"));
    assert!(refusal("@start 7,1\n100,R").contains("@start"));
}
