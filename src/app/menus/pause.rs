//! The pause menu.

use crate::app::play::hud::time;
use blinkstep::campaign::Campaign;
use blinkstep::controls::Action;
use blinkstep::save::Change;
use macroquad::input::KeyCode;

use super::demo::{Demo, ShowMe};
use super::journey;
use super::options::Options;
use super::parts::{self, GOLD, Menu};
use super::rooms::Rooms;
use crate::app::editor::{Editor, Work};
use crate::app::play::{Choice, hud};
use crate::app::{Context, Next, Screen, Session};
use crate::ui::look::*;
use crate::ui::{Cut, Icon, Style, Ui};

type Entry = (Icon, &'static str, fn(&mut Context, &mut Pause) -> Next);

const ENTRIES: &[Entry] = &[
    (Icon::Play, "Resume", |_, _| Next::give(Choice::Resume)),
    (Icon::Flag, "Retry", |_, _| Next::give(Choice::Retry)),
    (Icon::Restart, "Restart the room", |_, _| Next::give(Choice::Restart)),
    (Icon::Eye, SHOW_ME, |cx, pause| pause.show_me(cx)),
    (Icon::StepForward, SKIP, |_, pause| pause.ask_to_skip()),
    (Icon::Pencil, "Edit a copy", |_, pause| Next::push(Editor::new(Work::of(&pause.run.game().level)))),
    (Icon::Flask, "Feel lab", |_, _| Next::give(Choice::Lab)),
    (Icon::Sliders, "Options", |_, _| Next::push(Options::default())),
    (Icon::Save, "Save the replay", |cx, pause| pause.save_replay(cx)),
    (Icon::Home, "Leave", |_, pause| Rooms::leave(pause.stop)),
];
const SHOW_ME: &str = "Show me";
const SKIP: &str = "Skip the room";

pub struct Pause {
    run: Session,
    /// Which of the built-in rooms it is, if it is being played as one.
    stop: Option<usize>,
    menu: Menu,
    asking: bool,
}

impl Pause {
    pub fn new(run: &Session, stop: Option<usize>) -> Self {
        Self { run: run.clone(), stop, menu: Menu::default(), asking: false }
    }

    fn offers(&self, cx: &Context, label: &str) -> bool {
        let stop = self.stop.map(|stop| &Campaign::built_in().entries[stop]);
        match label {
            SHOW_ME => stop.is_some(),
            SKIP => stop.is_some_and(|stop| {
                stop.gems_needed.is_none() && !cx.saves.get().record(stop.room.name).is_passed()
            }),
            _ => true,
        }
    }

    fn show_me(&self, cx: &Context) -> Next {
        self.stop
            .map_or(Next::Stay, |stop| Next::push(ShowMe(Demo::new(cx, &Campaign::built_in().entries[stop]))))
    }

    fn ask_to_skip(&mut self) -> Next {
        self.asking = true;
        Next::Stay
    }

    fn save_replay(&self, cx: &mut Context) -> Next {
        self.run.export(cx);
        Next::Stay
    }

    fn panel(&mut self, ui: &mut Ui, cx: &Context, lines: &[(Icon, &str)]) -> Option<usize> {
        ui.page("pause");
        parts::scrim(ui, 0.3);
        let (game, mut area) = (self.run.game(), parts::page(ui));
        let mut foot = area;
        parts::prompts(
            ui,
            foot.cut_bottom(WIDE).cut_right(area.w - 340.0),
            cx.controls.device(),
            "Choose",
            "Resume",
            "",
        );
        let spare = (area.h - Menu::height(lines.len()) - 130.0).max(0.0);
        area.cut_top(spare * 0.45);
        ui.label(area.cut_top(PAD), "PAUSED", CAPTION.color(ACCENT));
        let name = if game.level.name.is_empty() { "Untitled" } else { &game.level.name };
        let heading = area.cut_top((area.h * 0.1).clamp(40.0, 56.0)).cut_left(620.0);
        parts::headline(ui.canvas, heading, name, Style::new(heading.h * 0.8));
        let mut facts = area.cut_top(WIDE);
        parts::fact(ui, &mut facts, Icon::Clock, MUTED, &time(game.state.tick), BODY);
        parts::fact(ui, &mut facts, Icon::Skull, MUTED, &game.state.deaths.to_string(), BODY);
        if game.stage.gems > 0 {
            let gems = parts::gems(game.state.props.gems() as u32, game.stage.gems as u32).0;
            parts::fact(ui, &mut facts, Icon::Gem, GOLD, &gems, BODY);
        }
        area.cut_top((area.h * 0.1 - 30.0).clamp(GAP, WIDE));
        self.menu.show(ui, area, lines)
    }
}

impl Screen for Pause {
    fn frame(&mut self, cx: &mut Context) -> Next {
        if !cx.devices.focused {
            hud::away(cx, "Paused");
            return Next::Stay;
        }
        let entries: Vec<&Entry> = ENTRIES.iter().filter(|entry| self.offers(cx, entry.1)).collect();
        let lines: Vec<_> = entries.iter().map(|entry| (entry.0, entry.1)).collect();
        let (chosen, answer, back) = cx.ui(|ui, cx| {
            let chosen = self.panel(ui, cx, &lines);
            let words = "The next room opens, and this one will wait for you in Rooms.";
            let answer = self.asking.then(|| ui.question("Skip this room?", words, &["Skip", "Keep trying"]));
            (chosen, answer, ui.back())
        });
        match (chosen, answer, self.stop) {
            (Some(line), ..) => entries[line].2(cx, self),
            (_, Some(Some(0)), Some(stop)) => {
                cx.saves.note(Change::Skipped(Campaign::built_in().entries[stop].room.name));
                journey::start_after(cx, stop)
            }
            (_, Some(answer), _) => {
                self.asking = answer.is_none();
                Next::Stay
            }
            _ if back || cx.controls.pressed(Action::Pause) => Next::give(Choice::Resume),
            _ if cx.devices.pressed(KeyCode::F2) => self.save_replay(cx),
            _ => Next::Stay,
        }
    }

    fn status(&self) -> String {
        "pause".into()
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
