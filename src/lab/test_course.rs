//! The test course: a level whose comments name its stations.

use std::sync::LazyLock;

use glam::{Vec2, vec2};

use crate::level::{Cell, Level, Tide, Tile};

use crate::sim::Command;
use crate::text;
use crate::tuning::Id;

#[derive(Clone, Debug, PartialEq)]
pub struct Station {
    pub name: &'static str,
    pub hint: &'static str,
    /// Its checkpoint.
    pub cell: Cell,
    /// The parameters that matter here.
    pub parameters: Vec<Id>,
    /// The ends of each, in tiles.
    pub rulers: Vec<[Vec2; 2]>,
    pub labels: Vec<(Vec2, &'static str)>,
    /// The course has this tide for an attempt that starts here.
    pub tide: Option<Tide>,
}

#[derive(Debug)]
pub struct TestCourse {
    pub level: Level,
    /// From left to right.
    pub stations: Vec<Station>,
}

impl TestCourse {
    pub(super) const SOURCE: &str = include_str!("../../assets/lab/course.txt");

    pub fn get() -> &'static Self {
        static COURSE: LazyLock<TestCourse> =
            LazyLock::new(|| TestCourse::read(TestCourse::SOURCE).expect("the built-in course is tested"));
        &COURSE
    }

    /// The course, if `level` is it.
    pub fn of(level: &Level) -> Option<&'static Self> {
        Some(Self::get()).filter(|course| course.level.grid == level.grid)
    }

    /// The level to change to before `command`, if that goes to a station with another tide than `level` has.
    pub fn level_for(&self, command: Command, level: &Level) -> Option<Level> {
        let station = self.stations.iter().find(|station| command == Command::Start(station.cell))?;
        (station.tide != level.tide).then(|| Level { tide: station.tide, ..level.clone() })
    }

    /// The index of the station that this column belongs to.
    pub fn station_at(&self, x: f32) -> usize {
        self.stations.partition_point(|station| station.cell.x as f32 - 1.0 <= x).saturating_sub(1)
    }

    fn read(source: &'static str) -> Option<Self> {
        let level = Level::parse(source).ok()?;
        let mut cells: Vec<Cell> =
            level.grid.cells(|tile| matches!(tile, Tile::Start | Tile::Checkpoint)).collect();
        cells.sort_by_key(|cell| cell.x);
        let mut stations: Vec<Station> = Vec::new();
        for (key, value) in source.lines().filter_map(|line| text::entry(line.strip_prefix(";;")?)) {
            if key == "station" {
                let (name, hint) = value.split_once(" | ")?;
                let cell = *cells.get(stations.len())?;

                stations.push(Station {
                    name,
                    hint,
                    cell,
                    parameters: Vec::new(),
                    rulers: Vec::new(),
                    labels: Vec::new(),
                    tide: None,
                });
                continue;
            }
            let station = stations.last_mut()?;
            let origin = vec2(station.cell.x as f32, station.cell.y as f32 + 1.0);
            let place = |pair: &str| {
                let (across, up) = pair.split_once(',')?;
                Some(origin + vec2(text::number(across).ok()? as f32, -text::number(up).ok()? as f32))
            };
            match (key, value.split_once(' ')) {
                ("tune", _) => station.parameters = value.split(' ').map(Id::named).collect::<Option<_>>()?,
                ("tide", _) => station.tide = Some(Tide::ALL.into_iter().find(|tide| tide.name() == value)?),
                ("ruler", Some((from, to))) => station.rulers.push([place(from)?, place(to)?]),
                ("label", Some((at, text))) => station.labels.push((place(at)?, text)),
                _ => return None,
            }
        }
        (stations.len() == cells.len()).then_some(Self { level, stations })
    }
}
