//! The reference tables in `docs/` come from the tables in the code. `RENEW=1 cargo test reference` rewrites them.

use blinkstep::assets::Kind as Asset;
use blinkstep::level::Tile;
use blinkstep::tuning::Id;
use blinkstep::tuning::unit::Kind;

/// Compares what stands between `<!-- name -->` and the next `<!-- end -->` with `table`.
fn holds(page: &str, name: &str, table: String) {
    let path = format!("{}/docs/{page}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let start = format!("<!-- {name} -->\n");
    let (before, rest) = text.split_once(&start).unwrap();
    let (found, after) = rest.split_at(rest.find("<!-- end -->").unwrap());
    if std::env::var_os("RENEW").is_some() {
        std::fs::write(path, [before, &start, &table, after].concat()).unwrap();
    } else {
        assert!(found == table, "docs/{page} is out of date; run RENEW=1 cargo test reference");
    }
}

#[test]
fn every_tile_is_explained() {
    let row = |tile: &Tile| {
        format!(
            "| `{}` | {} | {} |\n",
            tile.glyph().to_string().replace('|', "\\|"),
            tile.name(),
            tile.help()
        )
    };
    holds(
        "levels.md",
        "tiles",
        format!("| Tile | Name | |\n|---|---|---|\n{}", Tile::ALL.iter().map(row).collect::<String>()),
    );
}

#[test]
fn every_preset_and_parameter_is_explained() {
    let preset = |(file, text): (&str, &str)| {
        format!(
            "| `{}` | {} |\n",
            file.trim_end_matches(".tuning"),
            text.lines().next().unwrap().trim_start_matches("# ")
        )
    };
    holds(
        "tuning.md",
        "presets",
        format!("| Preset | |\n|---|---|\n{}", Asset::Preset.files().map(preset).collect::<String>()),
    );

    let row = |id: &Id| {
        let values = match id.kind {
            Kind::Number | Kind::Count => format!("{} to {} {}", id.range.0, id.range.1, id.unit),
            Kind::Switch => "true, false".into(),
            Kind::Choice(names) => names.join(", "),
            Kind::Color => "a name, or #rrggbb".into(),
        };
        format!("| `{}` | {} | {} | {} |\n", id.name, id.default, values.trim_end(), id.help)
    };
    let group = |ids: &[Id]| {
        let name = ids[0].group;
        let note = if ids[0].is_cosmetic() { " (cosmetic)" } else { "" };
        format!(
            "### {name}{note}\n\n| Name | Default | Values | |\n|---|---|---|---|\n{}\n",
            ids.iter().map(row).collect::<String>()
        )
    };
    let all: Vec<Id> = Id::all().collect();
    holds("tuning.md", "parameters", all.chunk_by(|one, next| one.group == next.group).map(group).collect());
}
