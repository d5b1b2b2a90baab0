//! A command's output replaces only a file of the kind that it writes.

use std::fs;

use crate::commands::{ROOM, Shell};

#[test]
fn no_output_replaces_a_file_of_another_kind() {
    let shell = Shell::with(&[("hop.txt", ROOM)]);
    let code = shell.out("share hop.txt", 0);
    let others: [&[u8]; 7] = [
        ROOM.as_bytes(),
        b"P??\n###\n",
        code.as_bytes(),
        b"run_speed = 6\n",
        b"; notes\n",
        b"\xff\0\x01 not text",
        b"10,R\nmy notes\n",
    ];
    for (command, name) in [
        ("solve hop.txt -o", "kept"),
        ("solve hop.txt -o", "kept.replay"),
        ("play hop.txt --record", "kept"),
        ("shot hop.txt -o", "kept.png"),
        ("shot hop.txt -o", "kept.gif"),
    ] {
        for bytes in others {
            fs::write(shell.path().join(name), bytes).unwrap();
            shell.refuses(&format!("{command} {name}"), "overwrite");
            shell.refuses(&format!("new {name}"), "already exists");
            assert_eq!(fs::read(shell.path().join(name)).unwrap(), bytes);
        }
    }
    shell.write("digits.txt", "1001\n1111\n");
    shell.write("empty.txt", "");
    shell.refuses("solve hop.txt -o digits.txt", "not a replay");
    shell.refuses("solve hop.txt -o empty.txt", "not a replay");
}

#[test]
fn no_output_replaces_the_commands_own_input() {
    let shell = Shell::with(&[("hop.txt", ROOM), ("empty", "")]);
    let code = shell.out("share hop.txt", 0);
    shell.write("code", &code);
    shell.refuses("solve code -o ./code", "own input");
    shell.refuses("solve hop.txt --preset empty -o empty", "own input");
    assert_eq!([shell.read("code"), shell.read("empty")], [code, String::new()]);
}

#[test]
fn an_output_replaces_one_of_its_own_kind() {
    let shell = Shell::with(&[("hop.txt", ROOM), ("by-hand.replay", "10,R\n"), ("made-by-a-script", "")]);
    for name in ["by-hand.replay", "made-by-a-script", "made-by-a-script"] {
        shell.out(&format!("solve hop.txt -o {name}"), 0);
        assert!(shell.out(&format!("replay {name}"), 0).contains("Reached the exit"));
    }
    for name in ["a.png", "a.gif --until 12"] {
        shell.out(&format!("shot hop.txt --size 8x8 -o {name}"), 0);
        shell.out(&format!("shot hop.txt --size 9x9 -o {name}"), 0);
    }
    fs::rename(shell.path().join("a.gif"), shell.path().join("a.png")).unwrap();
    shell.refuses("shot hop.txt -o a.png", "not a PNG");
    shell.refuses("solve hop.txt -o missing/a.replay", "folder that exists");
}

#[cfg(unix)]
#[test]
fn writing_through_a_link_to_no_file_makes_the_file_and_keeps_the_link() {
    use std::os::unix::fs::symlink;
    let shell = Shell::with(&[("hop.txt", ROOM)]);
    fs::create_dir(shell.path().join("runs")).unwrap();
    symlink("runs/latest", shell.path().join("link")).unwrap();
    symlink("1.replay", shell.path().join("runs/latest")).unwrap();
    shell.out("solve hop.txt -o link", 0);
    assert!(shell.path().join("link").is_symlink() && shell.path().join("runs/latest").is_symlink());
    assert!(shell.read("runs/1.replay").contains("|name: Hop"));

    symlink("loop", shell.path().join("loop")).unwrap();
    shell.refuses("solve hop.txt -o loop", "circle");
    assert!(shell.path().join("loop").is_symlink());
}
