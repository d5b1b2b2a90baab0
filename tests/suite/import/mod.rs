//! `blinkstep import`, on files laid out as the format documents of Tiled and LDtk describe.

mod ldtk;
mod tiled;

use crate::commands::Shell;

/// The rows of a level that was written.
fn rows(shell: &Shell, file: &str) -> String {
    shell.read(file).split_once("\n\n").unwrap().1.trim_end().into()
}

/// Imports `file` with each of its numbers in turn replaced by an awkward one.
fn survives_any_number(shell: &Shell, file: &str) {
    let source = shell.read(file);
    let numbers = regex_lite::Regex::new(r"-?\d+").unwrap();
    let awkward = ["0", "-1", "2147483647", "4294967295", "1e308", "-2147483648", "70000"];
    for (index, number) in numbers.find_iter(&source).enumerate() {
        let changed = [&source[..number.start()], awkward[index % awkward.len()], &source[number.end()..]];
        shell.write(file, &changed.concat());
        let ran = shell.run(&format!("import {file} -o try{index}"));
        assert!(ran.status == 0 || ran.status == 2 && ran.err.contains(file), "{changed:?}\n{}", ran.err);
    }
}
