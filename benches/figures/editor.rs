//! Editing a level of 2,000 by 2,000 tiles.

use std::hint::black_box;

use blinkstep::level::edit::{Area, Document, line};
use blinkstep::level::{Cell, Tile};
use blinkstep::random::Random;
use blinkstep::share;
use blinkstep::sim::Game;

use super::{generated, race, report, time};

const SIDE: i32 = 2000;
const FRAME: f64 = 1.0 / 60.0;

fn show(what: &str, seconds: f64, target: f64) {
    report(
        what,
        format!("{:.4} ms", seconds * 1e3),
        &format!("under {:.1} ms", target * 1e3),
        seconds < target,
    );
}

pub fn run() {
    let level = generated::terrain(&mut Random::new(1), SIDE as usize, SIDE as usize);
    let text = level.to_string();
    let mut open = || _ = black_box(Document::open(&text));
    let mut play = || _ = black_box(blinkstep::level::Level::parse(&text).map(Game::of));
    let [open, play] = race([&mut open, &mut play]);
    show("load in the editor", open, 0.2);
    show("load to play", play, 0.2);

    let mut document = Document::open(&text).expect("a printed level");
    let (corner, middle) = (Cell::new(SIDE - 1, SIDE - 1), Cell::new(SIDE / 2, SIDE / 2));
    let measure = |what: &str, document: &mut Document, edit: &dyn Fn(&mut Document)| {
        let (mut done, mut undone) = (f64::MAX, f64::MAX);
        for _ in 0..10 {
            done = done.min(time(|| (edit(document), document.commit())).1);
            let version = document.version();
            undone = undone.min(time(|| document.undo()).1);
            assert_ne!(document.version(), version, "{what} changed nothing");
        }
        show(what, done, FRAME);
        show("  and undo it", undone, FRAME);
    };
    measure("paint a tile", &mut document, &|it| it.paint(middle.into(), Tile::Flip));
    measure("move the start", &mut document, &|it| it.paint(middle.into(), Tile::Start));
    measure("a line from corner to corner", &mut document, &|it| {
        line(Cell::default(), corner).for_each(|cell| it.paint(cell.into(), Tile::Lava));
    });
    measure("a rectangle of 500 by 500", &mut document, &|it| {
        it.paint(Area::between(middle, middle.shifted(499, 499)), Tile::Ice);
    });
    let mut empty = document.clone();
    empty.paint(Area::of(document.grid()), Tile::Air);
    empty.commit();
    measure("fill all of an empty map", &mut empty, &|it| it.fill(middle, Tile::Stone));

    document.paint(middle.into(), Tile::Flip);
    println!("  {:<44}{:.0} ms", "the text to save", time(|| document.text()).1 * 1e3);
    let game = Game::of(level);
    println!("  {:<44}{:.0} ms", "a share code", time(|| share::pack(&game, None)).1 * 1e3);
}
