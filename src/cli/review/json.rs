//! A review for scripts.

use blinkstep::review::Report;
use nanoserde::SerJson;

#[derive(SerJson)]
struct Game {
    rooms: Vec<Room>,
}

#[derive(SerJson)]
struct Room {
    file: Option<String>,
    #[nserde(serialize_none_as_null)]
    beatable: Option<bool>,
    complete: bool,
    traps: Vec<Trap>,
    needs: Vec<String>,
    broken_needs: Vec<String>,
    optional: Vec<String>,
    unused: Vec<Unused>,
    #[nserde(serialize_none_as_null)]
    clear_rate: Option<BySkill>,
    #[nserde(serialize_none_as_null)]
    deaths_to_clear: Option<BySkill>,
    deaths: Vec<Deaths>,
    #[nserde(serialize_none_as_null)]
    rating: Option<f64>,
}

#[derive(SerJson)]
struct Trap {
    column: i32,
    row: i32,
    kind: String,
}

#[derive(SerJson)]
struct Unused {
    tile: String,
    column: i32,
    row: i32,
}

#[derive(SerJson)]
struct Deaths {
    column: i32,
    row: i32,
    share: f64,
}

#[derive(SerJson)]
struct BySkill {
    novice: f64,
    practised: f64,
    expert: f64,
}

fn rounded(figure: f64) -> f64 {
    (figure * 1e4).round() / 1e4
}

fn by_skill(figures: [f64; 3]) -> BySkill {
    let [novice, practised, expert] = figures.map(rounded);
    BySkill { novice, practised, expert }
}

impl Room {
    fn new(report: &Report, file: Option<String>) -> Self {
        let difficulty = report.difficulty.as_ref();
        let traps = report.traps().iter();
        let unused = report.unused.iter();
        let deaths = difficulty.iter().flat_map(|it| &it.deaths);
        Self {
            file,
            beatable: report.beatable(),
            complete: report.complete,
            traps: traps
                .map(|it| Trap { column: it.cell.x, row: it.cell.y, kind: it.kind.name().into() })
                .collect(),
            needs: report.needs.iter().map(|need| need.name().into()).collect(),
            broken_needs: report.broken_needs().iter().map(|it| it.need.name().into()).collect(),
            optional: report.optional.iter().map(|it| it.need.name().into()).collect(),
            unused: unused
                .map(|(tile, cell)| Unused { tile: tile.name().into(), column: cell.x, row: cell.y })
                .collect(),
            clear_rate: difficulty
                .map(|it| it.clear_rate)
                .or(report.is_sealed().then_some([0.0; 3]))
                .map(by_skill),
            deaths_to_clear: difficulty.map(|it| by_skill(it.deaths_to_clear)),
            deaths: deaths
                .map(|&(cell, share)| Deaths { column: cell.x, row: cell.y, share: rounded(share) })
                .collect(),
            rating: difficulty.map(|it| it.rating),
        }
    }
}

pub fn room(report: &Report) -> String {
    Room::new(report, None).serialize_json()
}

pub fn game(rooms: &[(String, Report)]) -> String {
    let rooms = rooms.iter().map(|(file, report)| Room::new(report, Some(file.clone()))).collect();
    Game { rooms }.serialize_json()
}
