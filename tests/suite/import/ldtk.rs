use serde_json::{Value, json};

use super::{rows, survives_any_number};
use crate::commands::Shell;

const EXPECTED: &str = ".....\nP.^.E\n##I##";

fn definitions() -> Value {
    let values = json!([{"value": 1, "identifier": null}, {"value": 2, "identifier": "spikes"}, {"value": 5, "identifier": "ice"}, {"value": 6, "identifier": "ladder"}]);
    json!({
        "layers": [{"identifier": "Main", "intGridValues": values}],
        "tilesets": [{"uid": 7, "identifier": "Set", "enumTags": [{"enumValueId": "Spike", "tileIds": [3]}]}],
    })
}

fn level(name: &str) -> Value {
    let entities = json!([
        {"__identifier": "Player", "__pivot": [0.5, 1], "px": [8, 32], "width": 14, "height": 24},
        {"__identifier": "Door", "__pivot": [0, 0], "px": [64, 0], "width": 16, "height": 32},
    ]);
    json!({"identifier": name, "pxWid": 80, "pxHei": 48, "layerInstances": [
        {"__identifier": "Entities", "__type": "Entities", "__gridSize": 8, "entityInstances": entities},
        {"__identifier": "Main", "__type": "IntGrid", "__gridSize": 16, "__cWid": 5, "__cHei": 3,
            "intGridCsv": [0, 6, 0, 0, 0, 0, 6, 2, 0, 0, 1, 1, 5, 1, 1]},
        {"__identifier": "Wall_art", "__type": "Tiles", "__gridSize": 16, "__tilesetDefUid": 7, "gridTiles": [{"px": [48, 0], "t": 1, "f": 0}]},
    ]})
}

fn project(levels: Value) -> String {
    json!({"defs": definitions(), "levels": levels, "worlds": []}).to_string()
}

#[test]
fn values_and_entities_are_read_by_name_and_number() {
    let shell = Shell::with(&[("game.ldtk", &project(json!([level("Level_0")])))]);
    let out = shell.out("import game.ldtk -o out", 0);
    assert_eq!(shell.read("out/Level_0.txt"), format!("name: Level 0\n\n{EXPECTED}\n"));
    assert!(out.split_once("Left out:").unwrap().1.contains("`Main`: ladder (2)"), "{out}");
    shell.out("import game.ldtk -o mapped --map 1=G --map Main:2=L --map ladder=U --map door=C", 0);
    assert_eq!(rows(&shell, "mapped/Level_0.txt"), ".U...\nPUL.C\nGGIGG");
    survives_any_number(&shell, "game.ldtk");
}

#[test]
fn a_tile_layer_collides_where_there_is_no_int_grid() {
    let tiles = json!([{"px": [0, 16], "t": 1, "f": 1}, {"px": [16, 16], "t": 1, "f": 0}, {"px": [16, 0], "t": 3, "f": 2}]);
    let item = json!({"__identifier": "Item", "__pivot": [0.5, 0.5], "px": [8, 8], "width": 16, "height": 16,
        "fieldInstances": [{"__type": "LocalEnum.Item", "__value": "Key"}]});
    let level = json!({"identifier": "A", "pxWid": 48, "pxHei": 32, "layerInstances": [
        {"__identifier": "Entities", "__type": "Entities", "__gridSize": 16, "entityInstances": [item]},
        {"__identifier": "Tiles", "__type": "Tiles", "__gridSize": 16, "__pxTotalOffsetX": 16, "__tilesetDefUid": 7, "gridTiles": tiles},
    ]});
    let shell = Shell::with(&[("game.ldtk", &project(json!([level])))]);
    assert!(shell.out("import game.ldtk -o out", 0).contains("no start yet"));
    assert_eq!(rows(&shell, "out/A.txt"), "K.v\n.##");
}

#[test]
fn the_values_of_old_versions_count_from_zero() {
    let mut old = level("Old");
    old["layerInstances"][1]["intGridCsv"] = Value::Null;
    old["layerInstances"][1]["intGrid"] = json!([{"coordId": 10, "v": 0}, {"coordId": 12, "v": 1}]);
    let shell = Shell::with(&[("game.ldtk", &project(json!([old])))]);
    shell.out("import game.ldtk -o out", 0);
    assert_eq!(rows(&shell, "out/Old.txt"), ".....\nP...E\n#.^..");
}

#[test]
fn separate_levels_are_read_from_the_project_or_alone() {
    let stub = json!({"identifier": "Cave", "pxWid": 80, "pxHei": 48, "layerInstances": null, "externalRelPath": "game/Cave.ldtkl"});
    let shell = Shell::with(&[("game.ldtk", &project(json!([stub])))]);
    shell.refuses("import game.ldtk -o whole", "Cave.ldtkl");
    std::fs::create_dir(shell.path().join("game")).unwrap();
    shell.write("game/Cave.ldtkl", &level("Cave").to_string());
    shell.out("import game.ldtk -o whole", 0);
    shell.out("import game/Cave.ldtkl -o alone", 0);
    assert_eq!([rows(&shell, "whole/Cave.txt"), rows(&shell, "alone/Cave.txt")], [EXPECTED; 2]);
}

#[test]
fn worlds_become_chapters_and_names_stay_harmless() {
    let worlds = json!([
        {"identifier": "../Up", "levels": [level("../../a\ngravity: 1\u{1b}"), level("Same")]},
        {"identifier": "themes", "levels": [level("Same")]},
    ]);
    let shell = Shell::with(&[(
        "game.ldtk",
        &json!({"defs": definitions(), "levels": [], "worlds": worlds}).to_string(),
    )]);
    assert!(!shell.out("import game.ldtk -o out", 0).contains('\u{1b}'));
    let hostile = shell.read("out/1-.._Up/1-.._.._a-gravity_-1_.txt");
    assert_eq!(hostile, format!("name: ../../a gravity: 1\u{fffd}\n\n{EXPECTED}\n"));
    assert_eq!(shell.read("out/1-.._Up/2-Same.txt"), shell.read("out/2-themes/3-Same.txt"));
}

#[test]
fn damaged_and_oversized_levels_are_refused_by_name() {
    let good = project(json!([level("Cave")]));
    let cases = [
        (good[..200].into(), "line 1"),
        (good.replace("\"pxWid\":80", "\"pxWid\":4000000000"), "the level `Cave`: the map is 250000000 by 3"),
        (good.replace("\"__cWid\":5", "\"__cWid\":6"), "has 15 values, and not 6 by 3"),
        (project(json!([])), "it holds no map"),
    ];
    for (source, words) in cases {
        Shell::with(&[("game.ldtk", &source)]).refuses("import game.ldtk -o out", words);
    }
}
