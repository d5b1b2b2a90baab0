use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::level::starter;

/// One level in the ways that people save it.
const TYPED: [&str; 7] = [
    "P..E\n####\n",
    "\u{feff}; mine\r\nHint =  Go  \r\nname: A\r\ntheme: DUSK\r\n\r\n..*.\r\n; floor\r\np..e\r\n####\r\n\r\n; end",
    "name: A\rgravity: 60.0\r\rP..E\r####",
    "\n\t  *\n\n\tP  E  \n\t####\t\n\n",
    "author:\npar: 9\r\n  #\u{a0}\u{a0}#\n   pe\r  ##\n",
    "..\n..",
    "; only a comment above\n   v\nP  E\n##",
];

fn open(text: &str) -> Document {
    Document::open(text).unwrap()
}

fn changed_lines(before: &str, after: &str) -> usize {
    let [before, after] = [before, after].map(|text| text.split_inclusive(['\r', '\n']).collect::<Vec<_>>());
    assert_eq!(before.len(), after.len());
    before.iter().zip(&after).filter(|(old, new)| old != new).count()
}

#[test]
fn opening_and_saving_changes_no_byte_and_one_tile_changes_one_line() {
    let starter = starter();
    let room = include_str!("../../../levels/1-rooftops/01-first-light.txt");
    for text in TYPED.into_iter().chain([&*starter, room]) {
        let mut document = open(text);
        assert_eq!(document.text(), text);
        for cell in document.grid().clone().cells(|_| true).take(200) {
            for tile in [Tile::Lava, Tile::Air].into_iter().filter(|&tile| tile != open(text).grid().at(cell))
            {
                document.paint(cell.into(), tile);
                let saved = document.text();
                assert_eq!(changed_lines(text, &saved), 1, "{text:?} {cell:?}");
                assert_eq!(open(&saved).level(), document.level());
                document.cancel();
            }
        }
    }
}

#[test]
fn keys_keep_their_place_and_spelling() {
    let mut document = open("; mine\r\nHint =  Go  \r\nname: A\r\npar: 3\r\n; map\r\nPE\r\n");
    for (key, value) in [("hint", "Run"), ("par", ""), ("Gravity", "50"), ("theme", "frost")] {
        document.set_key(key, value).unwrap();
    }
    let expected = "; mine\r\nHint =  Run  \r\nname: A\r\ntheme: frost\r\ngravity: 50\r\n; map\r\nPE\r\n";
    assert_eq!(document.text(), expected);
    assert!(document.set_key("gravty", "5").unwrap_err().contains("`gravity`"));
    let mut bare = open("PE");
    bare.set_key("name", "A").unwrap();
    assert_eq!(bare.text(), "name: A\n\nPE");
}

#[test]
fn resizing_runs_the_ground_on_and_keeps_comments() {
    let mut document = open("; top\nP.E\n; floor\n#^#\n");
    document.resize(Area::of(document.grid()).grown((-1, 0), 2).grown((0, -1), 1).grown((0, 1), 1)).unwrap();
    assert_eq!(document.text(), "; top\n.....\n..P.E\n; floor\n###^#\n###.#\n");
    assert!(document.resize(Area::of(document.grid()).grown((1, 0), 5000)).unwrap_err().contains("4,096"));
    assert!(document.resize(Area::of(document.grid()).grown((0, 1), -4)).is_err());
}

#[test]
fn a_fill_stops_at_corners_and_there_is_only_ever_one_start() {
    let mut document = open("P.#..\n.#...\n#..#.\n");
    document.fill(Cell::new(4, 0), Tile::Lava);
    document.paint(Area::between(Cell::new(1, 0), Cell::new(2, 0)), Tile::Start);
    assert_eq!(document.text(), ".P#LL\n.#LLL\n#LL#L\n");
    document.stamp(Cell::new(3, 1), &Grid::parse("p.P\nP*").unwrap());
    assert_eq!(document.text(), "..#LL\n.#LP.\n#LL.*\n");
}

#[test]
fn a_line_joins_its_ends_without_gaps() {
    for to in [Cell::new(0, 0), Cell::new(7, -3), Cell::new(-2, 9), Cell::new(-4, -4)] {
        let cells: Vec<Cell> = line(Cell::default(), to).collect();
        assert_eq!((cells[0], cells[cells.len() - 1]), (Cell::default(), to));
        assert!(
            cells.windows(2).all(|two| (two[0].x - two[1].x).abs().max((two[0].y - two[1].y).abs()) == 1)
        );
    }
}

#[test]
fn a_top_row_that_spells_a_word_is_read_back_as_a_row() {
    let mut document = open("....\nP..E\n");
    document.stamp(Cell::default(), &Grid::parse("SLOW").unwrap());
    assert_eq!(Level::parse(&document.text()).as_ref(), Ok(document.level()));
}

#[derive(Clone, Debug)]
enum Edit {
    Paint(Area, Tile),
    Fill(Cell, Tile),
    Copy(Area, Cell),
    Resize((i32, i32), i32),
    Key(&'static str, &'static str),
    Replace(&'static str),
}

fn edit() -> impl Strategy<Value = Edit> {
    let cell = || (-2..8, -2..6).prop_map(|(x, y)| Cell::new(x, y));
    let area = || (cell(), cell()).prop_map(|(one, other)| Area::between(one, other));
    let key = select(&["name", "hint", "theme", "mode", "par", "preset", "gravity", "run_speed"][..]);
    let value = select(&["", "12", "é: = ; #", "frost", "dusk", "runner", "floaty", " 30.5 "][..]);
    prop_oneof![
        4 => (area(), select(Tile::ALL)).prop_map(|(area, tile)| Edit::Paint(area, tile)),
        4 => (cell(), select(Tile::ALL)).prop_map(|(cell, tile)| Edit::Paint(cell.into(), tile)),
        2 => (cell(), select(Tile::ALL)).prop_map(|(cell, tile)| Edit::Fill(cell, tile)),
        2 => (area(), cell()).prop_map(|(area, to)| Edit::Copy(area, to)),
        4 => (select(&[(1, 0), (-1, 0), (0, 1), (0, -1)][..]), -3..4).prop_map(|(side, by)| Edit::Resize(side, by)),
        4 => (key, value).prop_map(|(key, value)| Edit::Key(key, value)),
        1 => select(&TYPED[..]).prop_map(Edit::Replace),
    ]
}

/// Some edits are refused, which must change nothing.
fn apply(document: &mut Document, edit: &Edit) {
    match *edit {
        Edit::Paint(area, tile) => document.paint(area, tile),
        Edit::Fill(cell, tile) => document.fill(cell, tile),
        Edit::Copy(area, to) => document.stamp(to, &Grid::parse(&document.copy(area).to_string()).unwrap()),
        Edit::Resize(side, tiles) => _ = document.resize(Area::of(document.grid()).grown(side, tiles)),
        Edit::Key(key, value) => _ = document.set_key(key, value),
        Edit::Replace(text) => document.replace(text).unwrap(),
    }
    document.commit();
}

/// The order of tuning keys means nothing.
fn sorted(level: &Level) -> Level {
    let mut level = level.clone();
    level.settings.sort_by_key(|setting| setting.id());
    level
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn saving_or_printing_then_reading_gives_the_same_level(
        text in select(&TYPED[..]),
        edits in prop::collection::vec(edit(), 1..16),
    ) {
        let mut document = open(text);
        edits.iter().for_each(|edit| apply(&mut document, edit));
        for text in [document.text(), document.level().to_string()] {
            prop_assert_eq!(sorted(open(&text).level()), sorted(document.level()), "{:?}", text);
        }
    }

    #[test]
    fn as_many_undos_give_the_original_and_as_many_redos_the_result(
        text in select(&TYPED[..]),
        edits in prop::collection::vec(edit(), 1..16),
    ) {
        let mut document = open(text);
        edits.iter().for_each(|edit| apply(&mut document, edit));
let result = document.text();
let version = document.version();
        edits.iter().for_each(|_| document.undo());
        prop_assert_eq!((&*document.text(), document.version()), (text, 0));
        prop_assert_eq!(document.level().clone(), open(text).level().clone());
        edits.iter().for_each(|_| document.redo());
        prop_assert_eq!((document.text(), document.version()), (result, version));
    }
}

#[test]
fn a_map_of_one_row_that_spells_a_word_opens_again() {
    for text in ["M.XI", "M.XI\n\n"] {
        let mut document = open(text);
        document.paint(Cell::new(1, 0).into(), Tile::Exit);
        assert_eq!(open(&document.text()).level(), document.level());
    }
}
