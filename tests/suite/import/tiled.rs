use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::json;

use super::{rows, survives_any_number};
use crate::commands::Shell;

const FLIP_ACROSS: u32 = 0x8000_0000;
const FLIP_DOWN: u32 = 0x4000_0000;
const FLIP_DIAGONAL: u32 = 0x2000_0000;

/// Tile 0 is plain, 1 is spikes and 2 is a coin.
const TILESET: &str = r#"name="set" tilewidth="16" tileheight="16" tilecount="4" columns="2">
    <image source="set.png" width="32" height="32"/><tile id="1" type="spikes"/><tile id="2" class="Coin"/></tileset>"#;
const GROUND: [u32; 18] = [0, 0, 3, 0, 0, 0, 0, 0, 0, 2, 0, 0, 1, 1, 1, 1, 1, 1];
const ACTORS: &str = r#"<objectgroup name="Things"><object name="Player" x="2" y="10" width="12" height="22"/>
    <object type="Exit" x="88" y="32"><point/></object></objectgroup>"#;
const EXPECTED: &str = "..*...\nP..^.E\n######";

fn map(attributes: &str, body: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
        <map version="1.10" orientation="orthogonal" tilewidth="16" tileheight="16" {attributes}>{body}</map>"#
    )
}

fn small_map(layers: &str) -> String {
    map(r#"width="6" height="3""#, &format!(r#"<tileset firstgid="1" {TILESET}{layers}"#))
}

fn csv(tiles: &[u32]) -> String {
    tiles.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
}

fn layer(name: &str, tiles: &[u32]) -> String {
    format!(r#"<layer name="{name}" width="6" height="3"><data encoding="csv">{}</data></layer>"#, csv(tiles))
}

fn packed(tiles: &[u32], compression: &str) -> String {
    let bytes: Vec<u8> = tiles.iter().flat_map(|tile| tile.to_le_bytes()).collect();
    STANDARD.encode(match compression {
        "gzip" => {
            let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
            encoder.write_all(&bytes).unwrap();
            encoder.finish().unwrap()
        }
        "zlib" => miniz_oxide::deflate::compress_to_vec_zlib(&bytes, 1),
        "zstd" => ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest),
        _ => bytes,
    })
}

/// The attributes of `<data>` and its contents, in each format that Tiled offers.
fn formats(tiles: &[u32]) -> Vec<(String, String)> {
    let element = |&gid: &u32| if gid == 0 { "<tile/>".into() } else { format!("<tile gid=\"{gid}\"/>\n") };
    let mut formats = vec![
        (String::new(), tiles.iter().map(element).collect()),
        (r#"encoding="csv""#.into(), format!("\r\n{}\r\n", csv(tiles))),
        (r#"encoding="base64""#.into(), format!("\n   {}\n  ", packed(tiles, ""))),
    ];
    for compression in ["gzip", "zlib", "zstd"] {
        formats
            .push((format!(r#"encoding="base64" compression="{compression}""#), packed(tiles, compression)));
    }
    formats
}

#[track_caller]
fn imported(source: &str, flags: &str) -> (String, String) {
    let shell = Shell::with(&[("cave.tmx", source)]);
    let out = shell.out(&format!("import cave.tmx -o out {flags}"), 0);
    (rows(&shell, "out/cave.txt"), out)
}

#[test]
fn every_layer_format_gives_the_same_level() {
    for (attributes, data) in formats(&GROUND) {
        let layer = format!(
            r#"<layer name="Tile Layer 1" width="6" height="3"><data {attributes}>{data}</data></layer>"#
        );
        assert_eq!(imported(&small_map(&(layer + ACTORS)), "").0, EXPECTED, "{attributes}");
    }
}

#[test]
fn an_infinite_map_is_cropped_to_its_contents_with_air_above() {
    for (left, right) in
        formats(&[0, 0, 0, 0, 0, 0, 1, 1]).into_iter().zip(formats(&[2, 0, 0, 0, 1, 1, 0, 0]))
    {
        let body = format!(
            r#"<tileset firstgid="1" {TILESET}<layer name="Ground" width="30" height="20"><data {}>
            <chunk x="-4" y="-2" width="4" height="2">{}</chunk><chunk x="0" y="-2" width="4" height="2">{}</chunk>
            </data></layer><objectgroup><object name="spawn" x="-32" y="-32" width="16" height="16"/></objectgroup>"#,
            left.0, left.1, right.1
        );
        let (rows, _) = imported(&map(r#"width="30" height="20" infinite="1""#, &body), "");
        assert_eq!(rows, "....\n....\n....\n....\nP.^.\n####", "{}", left.0);
    }
}

#[test]
fn json_maps_give_the_same_level() {
    let mut layers = vec![
        json!({"data": GROUND}),
        json!({"chunks": [{"x": -16, "y": 0, "width": 6, "height": 3, "data": GROUND}]}),
    ];
    for compression in ["", "gzip", "zlib", "zstd"] {
        layers.push(
            json!({"encoding": "base64", "compression": compression, "data": packed(&GROUND, compression)}),
        );
    }
    for mut layer in layers {
        let is_infinite = layer["chunks"].is_array();
        layer["type"] = "tilelayer".into();
        layer["width"] = 6.into();
        layer["height"] = 3.into();
        let objects = json!([{"template": "hero.tj", "x": 2, "y": 10}, {"type": "exit", "point": true, "x": 88, "y": 32}]);
        let things =
            json!({"type": "objectgroup", "objects": objects, "offsetx": if is_infinite { -256 } else { 0 }});
        let map = json!({
            "type": "map", "orientation": "orthogonal", "width": 6, "height": 3, "tilewidth": 16, "tileheight": 16,
            "infinite": is_infinite, "tilesets": [{"firstgid": 1, "source": "set.tsj"}],
            "layers": [{"type": "group", "name": "All", "layers": [layer, things]}],
            "properties": [{"name": "tint", "type": "color", "value": ""}],
        });
        let tileset = json!({"type": "tileset", "name": "set", "tilewidth": 16, "tileheight": 16, "tiles": [
            {"id": 1, "properties": [{"name": "spike", "type": "bool", "value": true}]}, {"id": 2, "image": "art/coin.png"},
        ]});
        let template = json!({"type": "template", "object": {"name": "Hero", "width": 12, "height": 22}});
        let shell = Shell::with(&[
            ("cave.json", &map.to_string()),
            ("set.tsj", &tileset.to_string()),
            ("hero.tj", &template.to_string()),
        ]);
        shell.out("import cave.json -o out", 0);
        assert_eq!(rows(&shell, "out/cave.txt").trim_start_matches("......\n"), EXPECTED, "{map}");
    }
}

#[test]
fn external_tilesets_templates_and_groups_are_followed() {
    let ground = layer("Layer", &GROUND.map(|gid| if gid == 0 { 0 } else { gid + 10 }));
    let body = format!(
        r#"<tileset firstgid="11" source="art/set.tsx"/>{ground}<group offsetx="16"><group offsetx="32" offsety="-16">
        <objectgroup><object template="art/coin.tx" x="16" y="32"/></objectgroup></group></group>{ACTORS}"#
    );
    let shell = Shell::with(&[("cave.tmx", &map(r#"width="6" height="3""#, &body))]);
    shell.refuses("import cave.tmx -o out", "cave.tmx: it needs art");
    std::fs::create_dir(shell.path().join("art")).unwrap();
    shell.write("art/set.tsx", &format!("<tileset {TILESET}"));
    let template = r#"<template><tileset firstgid="1" source="set.tsx"/><object template="coin.tx" gid="3" width="16" height="16"/></template>"#;
    shell.write("art/coin.tx", template);
    shell.out("import cave.tmx -o out", 0);
    assert_eq!(rows(&shell, "out/cave.txt"), "..*.*.\nP..^.E\n######");
    shell.out("solve out/cave.txt", 0);
}

#[test]
fn flipped_tiles_turn_and_plain_spikes_point_away_from_their_wall() {
    let mut tiles = [0; 18];
    let flips = [FLIP_DOWN, FLIP_DIAGONAL, FLIP_DIAGONAL | FLIP_ACROSS, FLIP_ACROSS];
    tiles[..4].copy_from_slice(&flips.map(|flip| 2 | flip));
    tiles[6..10].copy_from_slice(&[0, FLIP_ACROSS, FLIP_DOWN, FLIP_ACROSS | FLIP_DOWN].map(|flip| 4 | flip));
    tiles[4] = 1 | FLIP_ACROSS;
    tiles[5] = 2;
    assert_eq!(imported(&small_map(&layer("Ground", &tiles)), "--map set:3=/").0, "v<>^#>\n/\\9R..\n......");
}

#[test]
fn shapes_cover_their_tiles_and_tile_objects_stand_on_their_position() {
    let objects = r#"<objectgroup name="Collisions"><object x="0" y="32" width="48" height="16"/>
        <object x="64" y="48"><polygon points="0,0 32,0 32,-32 16,-32 16,-16 0,-16"/></object></objectgroup>
        <objectgroup name="Things"><object name="one way" x="0" y="0" width="32" height="4"/>
        <object gid="3" x="32" y="32" width="16" height="16"/><object gid="2" x="48" y="0" width="16" height="16" rotation="90"/>
        <object name="Start" x="0" y="16" width="16" height="16"/><object name="Start" x="16" y="16" width="16" height="16"/>
        <object name="gem" x="900" y="0"/><object name="Chest" x="0" y="0"/><object x="0" y="0"><polyline points="0,0 9,9"/></object></objectgroup>"#;
    let (rows, out) = imported(&small_map(objects), "");
    assert_eq!(rows, "--.>..\nP.*..#\n###.##");
    for words in
        ["no exit yet", "1 start after the first", "1 thing outside the map", "Chest (1)", "a polyline (1)"]
    {
        assert!(out.contains(words), "{words}\n{out}");
    }
}

#[test]
fn the_layer_that_collides_is_found_and_can_be_corrected() {
    let mut top = [0; 18];
    top[0] = 1;
    let art =
        layer("Tile Layer 1", &[4; 18]) + &layer("Tile Layer 2", &GROUND) + &layer("Tile Layer 3", &top);
    let (rows, out) = imported(&small_map(&art), "");
    assert_eq!(rows, "..*...\n...^..\n######");
    let (guessed, left_out) = out.split_once("Left out:").unwrap();
    assert!(
        guessed.contains("`Tile Layer 2`: set:0 (6)") && left_out.contains("`Tile Layer 1`: set:3 (18)"),
        "{out}"
    );

    let masked =
        small_map(&(layer("Background", &[2; 18]) + &layer("Ground", &GROUND) + &layer("Collision", &top)));
    assert_eq!(imported(&masked, "").0, "#.*...\n...^..\n......");
    assert_eq!(
        imported(&masked, "--map collision=. --map GROUND=ice --map coin=O").0,
        "..O...\n...^..\nIIIIII"
    );

    let front = small_map(&(layer("Background", &top) + &layer("Foreground", &GROUND)));
    assert_eq!(imported(&front, "").0, "..*...\n...^..\n######");

    let marked = small_map(&layer("World", &GROUND.map(|gid| if gid == 0 { 4 } else { gid })));
    let mark = r#"<tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile></tileset>"#;
    assert_eq!(imported(&marked.replace("</tileset>", mark), "").0, "..*...\n...^..\n######");
}

#[test]
fn a_world_is_a_game_and_nothing_is_replaced() {
    let room = small_map(&(layer("Ground", &GROUND) + ACTORS));
    let world = json!({"maps": [{"fileName": "zoo.tmx"}], "patterns": [{"regexp": "m(\\d+)_(\\d+)\\.tmx"}]});
    let shell = Shell::with(&[
        ("all.world", &world.to_string()),
        ("zoo.tmx", &room),
        ("m10_0.tmx", &room),
        ("m2_0.tmx", &room),
    ]);
    shell.write("3-m10_0.txt", "mine");
    shell.refuses("import all.world -o .", "already exists");
    assert!(shell.read("3-m10_0.txt") == "mine" && !shell.path().join("1-zoo.txt").exists());
    let ran = shell.run("import all.world -o game --map Coins=O");
    assert!(ran.status == 0 && ran.err.contains("did you mean `Coin`"), "{}", ran.err);
    for file in ["1-zoo", "2-m2_0", "3-m10_0"] {
        assert_eq!(rows(&shell, &format!("game/{file}.txt")), EXPECTED);
    }
    shell.refuses("import zoo.tmx -o other --map Coin=?", "unknown tile");
}

#[test]
fn damaged_and_oversized_maps_are_refused_by_name() {
    let good = small_map(&layer("Ground", &GROUND));
    let bomb = format!(r#"encoding="base64" compression="zlib">{}"#, packed(&vec![1; 1 << 20], "zlib"));
    let far = r#"<layer width="1" height="1"><data encoding="csv"><chunk x="0" y="0" width="1" height="1">1</chunk>
        <chunk x="9000" y="0" width="1" height="1">1</chunk></data></layer>"#;
    let cases = [
        (good[..good.len() - 30].into(), "line 3"),
        (small_map(&layer("Ground", &GROUND[1..])), "the layer `Ground`: it holds fewer tiles"),
        (good.replace(&format!(r#"encoding="csv">{}"#, csv(&GROUND)), &bomb), "more tiles than its size"),
        (good.replace(r#"width="6""#, r#"width="100000""#), "the limit is 4,096 tiles a side"),
        (small_map(far).replace("<map", r#"<map infinite="1""#), "the limit is 4,096 tiles a side"),
        (good.replace("orthogonal", "isometric"), "the map is isometric"),
        (small_map(&"<group>".repeat(100_000)), "nested more than 64 deep"),
        (format!("<tileset {TILESET}"), "this is no map"),
        (String::new(), "this is no map"),
    ];
    for (source, words) in cases {
        let shell = Shell::with(&[("cave.tmx", &source)]);
        shell.refuses("import cave.tmx -o out", words);
        assert!(!shell.path().join("out").exists());
    }
    survives_any_number(
        &Shell::with(&[("cave.tmx", &small_map(&(layer("Ground", &GROUND) + ACTORS)))]),
        "cave.tmx",
    );
}
