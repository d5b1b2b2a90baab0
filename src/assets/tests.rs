use super::*;

fn text_of(assets: &Assets, file: &str) -> String {
    assets.load(Kind::Theme, file, |text| Ok(text.to_owned())).unwrap()
}

#[test]
fn a_folder_lies_over_a_games_files_which_lie_over_the_built_in_ones() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("themes")).unwrap();
    std::fs::write(folder.path().join("themes/Pond.theme"), "folder").unwrap();
    let files = [("themes/pond.theme", "game"), ("Themes/DUSK.theme", "game"), ("rooms/bog.theme", "")];
    let assets = Assets::in_folder(folder.path()).with_files(files);
    assert_eq!(text_of(&assets, "pond.theme"), "folder");
    assert_eq!(text_of(&assets, "dusk.theme"), "game");
    assert!(text_of(&assets, "frost.theme").contains("sky_top"));
    let names: Vec<String> = assets.names(Kind::Theme).iter().map(Name::to_string).collect();
    assert_eq!(names, ["blueprint", "dusk", "foundry", "frost", "garden", "harbour", "pond"]);
    assert!(assets.find(Kind::Theme, "pnod").unwrap_err().contains("did you mean `pond`?"));
    assert_eq!(assets.find(Kind::Theme, "ＰＯＮＤ"), Ok(Name::of("pond")));
}

#[test]
fn a_name_is_never_a_path() {
    for typed in ["", "..", "../a", "a/b", "a\\b", "c:a", "a.theme", "a\0", "a\nb", &"a".repeat(48)] {
        assert!(Name::parse(typed).is_err(), "{typed}");
    }
    assert_eq!(Name::parse(" Étang 2 ").unwrap().as_str(), "étang 2");
}

#[test]
fn a_name_that_a_japanese_keyboard_typed_finds_its_file() {
    let assets = Assets::default().with_files([("themes/タワー.theme", "tower")]);
    let name = assets.find(Kind::Theme, "タワー").unwrap();
    assert_eq!(text_of(&assets, &Kind::Theme.file(name)), "tower");
}
