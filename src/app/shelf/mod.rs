//! My levels: what a person has made or imported, and the built-in rooms to start from.

mod parcel;
pub mod store;

use std::any::Any;

use blinkstep::level::Level;
use blinkstep::level::edit::Document;
use blinkstep::rooms::{self, Room};
use blinkstep::share;
use blinkstep::text::printable;
use macroquad::math::Rect;

pub use parcel::{LINK, Parcel, copy_link, first_error};

use super::editor::{Editor, Work, playable};
use super::{Context, Next, Screen};
use crate::draw::canvas::fade;
use crate::draw::scene;
use crate::draw::view::View;
use crate::platform::{self, Arrival};
use crate::ui::look::*;
use crate::ui::{Button, Cut, Icon, Ui};
use store::{Draft, Home};

#[derive(PartialEq)]
enum Source {
    Mine(Home),
    BuiltIn(Room),
}

struct Entry {
    source: Source,
    title: String,
    note: &'static str,
}

#[derive(Clone, Copy)]
enum Deed {
    Back,
    New,
    Paste,
    OpenFile,
    Play,
    Edit,
    Share,
    Download,
    Delete,
}

#[derive(Default)]
pub struct Shelf {
    /// 0 for a person's own, 1 for the built-in rooms.
    tab: usize,
    entries: Vec<Entry>,
    chosen: usize,
    /// The chosen entry, once it has been read.
    shown: Option<Result<Document, String>>,
    deleting: bool,
}

impl Source {
    /// With its unsaved changes.
    fn text(&self, cx: &Context) -> Result<String, String> {
        match self {
            Self::BuiltIn(room) => Ok(room.text.into()),
            Self::Mine(home) => match Draft::read(&cx.storage, home) {
                Some(draft) => Ok(draft.text),
                None => Ok(home.read(&cx.storage)?.ok_or("this level has gone")?),
            },
        }
    }

    fn entry(self, cx: &Context) -> Entry {
        let (title, note) = match &self {
            Self::BuiltIn(room) => (room.level().name, room.chapter),
            Self::Mine(home) => {
                let draft = Draft::read(&cx.storage, home);
                let title = match (home, &draft) {
                    (Home::Shelf(name), _) => name.rsplit_once('.').map_or(&**name, |(stem, _)| stem).into(),
                    (Home::Nowhere(_), Some(draft)) => Level::read(&draft.text).0.name,
                    _ => home.label(),
                };
                (title, if draft.is_some() { "unsaved" } else { "" })
            }
        };
        Entry {
            source: self,
            title: if title.is_empty() { "untitled".into() } else { printable(&title) },
            note,
        }
    }
}

impl Shelf {
    pub fn new(cx: &mut Context) -> Self {
        let mut shelf = Self::default();
        shelf.list(cx, None);
        shelf
    }

    fn list(&mut self, cx: &mut Context, choose: Option<Home>) {
        let sources: Vec<Source> = match self.tab {
            0 => {
                let homes = store::homes(&cx.storage).inspect_err(|error| cx.report(Err(error.clone())));
                homes.unwrap_or_default().into_iter().map(Source::Mine).collect()
            }
            _ => rooms::all().map(Source::BuiltIn).collect(),
        };
        let wanted = choose.map(Source::Mine).and_then(|it| sources.iter().position(|other| *other == it));
        self.chosen = wanted.unwrap_or(self.chosen).min(sources.len().saturating_sub(1));
        (self.entries, self.shown) = (sources.into_iter().map(|it| it.entry(cx)).collect(), None);
    }

    fn receive(&mut self, cx: &mut Context, arrival: &Arrival) -> Result<String, String> {
        let parcel = Parcel::read(cx, arrival)?.ok_or("The clipboard holds no level, share code or link")?;
        let home = parcel.keep(cx)?;
        self.tab = 0;
        self.list(cx, Some(home.clone()));
        Ok(format!("Added {}", home.label()))
    }

    fn page(&mut self, ui: &mut Ui, cx: &mut Context) -> Option<Deed> {
        ui.page("my levels");
        let screen = ui.screen();
        ui.canvas.opaque(|canvas| canvas.block(screen, NIGHT));
        let mut area = screen.inset(WIDE, WIDE).centered(1232.0, 800.0);
        let (narrow, mut deed) = (area.w < 800.0, None);
        let mut top = area.cut_top(ROW + TIGHT);
        area.cut_top(PAD);
        if ui.icon_button(top.column(top.h), Icon::Left, "Back", false) {
            deed = Some(Deed::Back);
        }
        let ways_in = [
            (Button::new("New level").icon(Icon::Plus).primary(), Deed::New),
            (Button::new("Paste").icon(Icon::Copy), Deed::Paste),
            (Button::new("Open").icon(Icon::Folder), Deed::OpenFile),
        ];
        for (button, its) in ways_in.into_iter().take(if platform::IS_WEB { 3 } else { 2 }) {
            deed = ui.button(top.cut_right(button.width(top.h)), button).then_some(its).or(deed);
            top.cut_right(GAP);
            if matches!(its, Deed::New) && self.entries.is_empty() {
                ui.prefer_last();
            }
        }
        ui.label(top.inset(GAP, 0.0), "My levels", HEADING);

        let list = if narrow { area.row(area.h * 0.42) } else { area.column(340.0) };
        area.cut_left(if narrow { 0.0 } else { GAP });
        let mut list = ui.panel(list).inset(-GAP, -GAP);
        if ui.tabs(list.row(ROW), &["Mine", "Built-in rooms"], &mut self.tab) {
            self.chosen = 0;
            self.list(cx, None);
        }
        ui.scroll(list, "levels", |ui, column| {
            for (index, entry) in self.entries.iter().enumerate() {
                let button = Button::new(&entry.title).row(entry.note).selected(index == self.chosen);
                if ui.button(column.cut_top(ROW + TIGHT), button) && index != self.chosen {
                    (self.chosen, self.shown) = (index, None);
                }
                if index == 0 {
                    ui.prefer_last();
                }
            }
            column.cut_top(GAP);
        });
        let inside = ui.panel(area);
        deed = self.preview(ui, cx, inside).or(deed);
        if !self.deleting {
            return deed.or(ui.back().then_some(Deed::Back));
        }
        let entry = self.entries.get(self.chosen)?;
        let text = match entry.source {
            Source::Mine(Home::File(_)) => "Its unsaved changes are lost. The file itself stays as it is.",
            _ => "This cannot be undone.",
        };
        let answer = ui.question(&format!("Delete {}?", entry.title), text, &["Delete it", "Keep it"])?;
        self.deleting = false;
        (answer == 0).then_some(Deed::Delete)
    }

    fn preview(&mut self, ui: &mut Ui, cx: &Context, mut area: Rect) -> Option<Deed> {
        let Some(entry) = self.entries.get(self.chosen) else {
            let mut area = area.centered(420.0, 190.0);
            ui.canvas.icon(Icon::Pencil, area.row(56.0).center(), 48.0, ACCENT);
            ui.paragraph(&mut area, "Nothing here yet", HEADING.centered());
            let ways = "Start a new level or copy a built-in room. To add a friend's, paste its link or code, or \
                        drop its file here.";
            ui.paragraph(&mut area, ways, BODY.centered().color(MUTED));
            return None;
        };
        let shown = self.shown.get_or_insert_with(|| {
            Document::open(&entry.source.text(cx)?).map_err(|problems| first_error(&problems, &entry.title))
        });
        let (mine, buttons) = (matches!(entry.source, Source::Mine(_)), area.cut_bottom(ROW + TIGHT));
        let mut words = area.cut_bottom(2.0 * ROW + PAD).inset(0.0, GAP + TIGHT);
        match shown {
            Ok(document) => {
                let Level { name, author, theme, grid, .. } = document.level();
                let view = View::whole(area, grid);
                scene::map(ui.canvas, view, grid, cx.skin.theme(*theme), &cx.skin.clips, 0.0);
                ui.canvas.frame(area, 0.0, 1.0, fade(LINE, 0.8));
                ui.label(words.cut_top(ROW), if name.is_empty() { &entry.title } else { name }, HEADING);
                let by = if author.is_empty() { String::new() } else { format!("by {author}  ·  ") };
                let facts = format!("{by}{} × {}  ·  {}", grid.width(), grid.height(), theme.name());
                ui.label(words, &facts, BODY.color(MUTED));
            }
            Err(error) => ui.paragraph(&mut area.centered(480.0, 120.0), error, BODY.color(BAD)),
        }
        let deeds = [
            (Button::new("Play").icon(Icon::Play).primary(), Deed::Play, true),
            (Button::new(if mine { "Edit" } else { "Edit a copy" }).icon(Icon::Pencil), Deed::Edit, true),
            (Button::new("Share").icon(Icon::Share), Deed::Share, true),
            (Button::new("Download").icon(Icon::Import), Deed::Download, platform::IS_WEB),
            (Button::new("Delete").icon(Icon::Trash), Deed::Delete, mine),
        ];
        let (deeds, mut deed) = (Vec::from_iter(deeds.into_iter().filter(|it| it.2)), None);
        for (place, (button, its, _)) in buttons.columns(deeds.len(), GAP).zip(deeds) {
            match its {
                Deed::Delete => self.deleting |= ui.button(place, button),
                _ => deed = ui.enabled(shown.is_ok(), |ui| ui.button(place, button)).then_some(its).or(deed),
            }
        }
        deed
    }

    fn perform(&mut self, cx: &mut Context, deed: Deed) -> Result<Next, String> {
        let chosen = self.entries.get(self.chosen).ok_or("no level is chosen");
        let document = self.shown.as_ref().and_then(|it| it.as_ref().ok()).ok_or("this level cannot be read");
        let game_and_run = |cx: &Context| {
            let game = playable(document?.level())?;
            let run = if let Source::Mine(home) = &chosen?.source { home.run(&cx.storage) } else { None };
            let run = run.filter(|run| share::finishing_tick(&game, run).is_some());
            Ok::<_, String>((game, run))
        };
        match deed {
            Deed::Back => return Ok(Next::Pop),
            Deed::New => return Ok(Next::push(Editor::new(Work::starter()).over_shelf())),
            Deed::Paste => platform::ask_for_paste(),
            Deed::OpenFile => _ = platform::ask_for_file(".txt"),
            Deed::Play => return game_and_run(cx).map(|(game, run)| parcel::play(cx, game, run)),
            Deed::Edit => {
                let work = match &chosen?.source {
                    Source::Mine(home) => Work::open(&cx.storage, home.clone())?,
                    Source::BuiltIn(_) => Work::copy(document?.clone()),
                };
                return Ok(Next::push(Editor::new(work).over_shelf()));
            }
            Deed::Share => {
                let (game, run) = game_and_run(cx)?;
                cx.report(copy_link(&game, run.as_ref()).map(|_| format!("{LINK} copied")));
            }
            Deed::Download => {
                cx.report(platform::export(&cx.storage, &store::named(&chosen?.title, 1), &document?.text()));
            }
            Deed::Delete => {
                if let Source::Mine(home) = &chosen?.source {
                    home.remove(&cx.storage)?;
                }
                self.list(cx, None);
            }
        }
        Ok(Next::Stay)
    }
}

impl Screen for Shelf {
    fn frame(&mut self, cx: &mut Context) -> Next {
        for arrival in
            cx.arrivals.extract_if(.., |it| !matches!(it, Arrival::Fragment(_))).collect::<Vec<_>>()
        {
            let outcome = self.receive(cx, &arrival);
            self.deleting = false;
            cx.report(outcome);
        }
        let Some(deed) = cx.ui(|ui, cx| self.page(ui, cx)) else { return Next::Stay };
        let next = self.perform(cx, deed);
        cx.or_report(next)
    }

    fn status(&self) -> String {
        let titles: Vec<&str> = self.entries.iter().map(|entry| &*entry.title).collect();
        format!("my levels: {}", titles.join(", "))
    }

    fn resume(&mut self, cx: &mut Context, result: Option<Box<dyn Any>>) -> Next {
        let edited = result.and_then(|result| result.downcast::<Home>().ok()).map(|home| *home);
        if matches!(edited, Some(Home::Shelf(_))) {
            self.tab = 0;
        }
        self.list(cx, edited);
        Next::Stay
    }
}
