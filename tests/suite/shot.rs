//! `blinkstep shot`, with no display.

use std::fs::File;

use crate::commands::Shell;

const ROOM: &str = "..........\n..........\nP........E\n##########\n";

fn shell() -> Shell {
    Shell::with(&[("room.txt", ROOM), ("run.replay", "60,R\n")])
}

/// The size and RGB bytes of the picture that these arguments give.
fn png(shell: &Shell, arguments: &str) -> ((u32, u32), Vec<u8>) {
    shell.out(&format!("shot room.txt -o out.png {arguments}"), 0);
    let mut reader =
        png::Decoder::new(File::open(shell.path().join("out.png")).unwrap()).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    ((frame.width, frame.height), bytes)
}

#[test]
fn a_png_shows_the_player_where_the_replay_has_them() {
    let shell = shell();
    // The mean column of what is nearly white, left of the exit's light.
    let player = |arguments: &str| {
        let (size, bytes) = png(&shell, &format!("--whole --high-contrast --replay run.replay {arguments}"));
        assert_eq!(size, (320, 128));
        let white = bytes.chunks(3).enumerate().filter(|(_, pixel)| pixel.iter().all(|&part| part > 235));
        let columns: Vec<f32> = white.map(|(at, _)| (at % 320) as f32 / 32.0).filter(|&x| x < 8.0).collect();
        columns.iter().sum::<f32>() / columns.len() as f32
    };
    let found = ["--tick 0", "--tick 30", ""].map(player);
    for (found, expected) in found.into_iter().zip([0.5, 2.9, 5.9]) {
        assert!((found - expected).abs() < 0.5, "{found} for {expected}");
    }
}

#[test]
fn a_png_is_repeatable_and_takes_its_size_and_colours_from_the_arguments() {
    let shell = shell();
    assert_eq!(png(&shell, "").0, (1280, 720));
    let [first, again, frost] =
        ["", "", "--theme FROST"].map(|more| png(&shell, &format!("--size 33x70 {more}")));
    assert!(first.0 == (33, 70) && first == again && first != frost);
    std::fs::create_dir_all(shell.path().join("skin/themes")).unwrap();
    shell.write("skin/themes/dusk.theme", include_str!("../../assets/themes/frost.theme"));
    assert!(png(&shell, "--size 33x70 --assets skin") == frost);
    shell.write("skin/themes/dusk.theme", "sky = red");
    shell.refuses("shot room.txt -o out.png --assets skin", "dusk.theme:1:1: unknown key");
    assert!(shell.out("check skin", 1).contains("dusk.theme:1:1: unknown key"));
}

#[test]
fn a_gif_lasts_as_long_as_the_ticks_that_it_shows() {
    let shell = shell();
    for (arguments, frames) in [("", 25), ("--tick 12 --until 132 --fps 30", 30)] {
        shell.out(&format!("shot room.txt --replay run.replay --size 96x54 -o out.gif {arguments}"), 0);
        let decoder = gif::Decoder::new(File::open(shell.path().join("out.gif")).unwrap()).unwrap();
        assert_eq!((decoder.width(), decoder.height()), (96, 54));
        let delays: Vec<u16> = decoder.into_iter().map(|frame| frame.unwrap().delay).collect();
        assert_eq!((delays.len(), delays.iter().sum::<u16>()), (frames, 100));
    }
}

#[test]
fn bad_arguments_are_refused_and_nothing_is_overwritten() {
    let shell = shell();
    shell.write("level.png", ROOM);
    for (arguments, words) in [
        ("-o room.txt", ".png or .gif"),
        ("-o level.png", "would overwrite"),
        ("-o out.png --size 0x9", "1280x720"),
        ("-o out.png --size 8193x9", "8192"),
        ("-o out.png --theme dusc", "did you mean `dusk`"),
        ("-o out.gif --tick 9 --until 9", "not after"),
        ("-o out.gif --until 14401", "120 seconds"),
    ] {
        shell.refuses(&format!("shot room.txt {arguments}"), words);
    }
    assert_eq!([shell.read("room.txt"), shell.read("level.png")], [ROOM; 2]);
}
