//! The title screen.

use blinkstep::anim::ease;
use blinkstep::campaign::Campaign;
use blinkstep::controls::{Control, Device};
use blinkstep::save::Save;
use blinkstep::theme::DASH;
use macroquad::input::KeyCode;
use macroquad::math::{Rect, vec2};

use super::demo::Demo;
use super::journey;
use super::options::Options;
use super::parts::{self, GOLD, Menu};
use super::rooms::Rooms;
use crate::app::editor::{Editor, Work};
use crate::app::lab::Lab;
use crate::app::runner::Runner;
use crate::app::shelf::Shelf;
use crate::app::{Context, Event, Next, Screen};
use crate::draw::canvas::{fade, rgb};
use crate::platform::IS_WEB;
use crate::ui::look::*;
use crate::ui::{Cut, Icon, Nav, Style, Ui};

type Entry = (Icon, &'static str, fn(&mut Context) -> Next);

/// The lines between Play and Quit.
const ENTRIES: &[Entry] = &[
    (Icon::Grid, "Rooms", |cx| Next::replace(Rooms::at(place(cx.saves.get())))),
    (Icon::Dash, "Runner", |cx| Next::push(Runner::waiting(cx))),
    (Icon::Pencil, "Editor", |cx| Next::push(Editor::new(Work::latest(&cx.storage)))),
    (Icon::Folder, "My levels", |cx| Next::push(Shelf::new(cx))),
    (Icon::Flask, "Feel lab", |cx| Next::push(Lab::course(cx))),
    (Icon::Sliders, "Options", |_| Next::push(Options::default())),
];

pub struct Title {
    demo: Demo,
    /// The room that is playing itself.
    stop: usize,
    menu: Menu,
    age: f32,
}

/// The room that the player has come to.
fn place(save: &Save) -> usize {
    Campaign::built_in().next(save).unwrap_or(0)
}

impl Title {
    pub fn new(cx: &Context) -> Self {
        let campaign = Campaign::built_in();
        let chapter = &campaign.chapters[campaign.entries[place(cx.saves.get())].chapter];
        // A chapter's first rooms are its plainest.
        let stop = chapter.entries.start + chapter.entries.len() / 3;
        Self { demo: Self::demo(cx, stop), stop, menu: Menu::default(), age: 0.0 }
    }

    fn demo(cx: &Context, stop: usize) -> Demo {
        let mut demo = Demo::new(cx, &Campaign::built_in().entries[stop]);
        demo.session.background = true;
        demo
    }

    /// The name dashes in, and its ghosts stay behind it.
    fn logo(&self, ui: &mut Ui, rect: Rect, still: bool) {
        let arrived = if still { 1.0 } else { ease::out(((self.age - 0.15) / 0.45).clamp(0.0, 1.0)) };
        let style = Style::new(rect.h * 0.92);
        let rect = Rect { x: rect.x + GAP - 260.0 * (1.0 - arrived), w: rect.w - GAP, ..rect };
        let ghost = |opacity| fade(rgb(DASH), opacity);
        for (lag, color) in [(3.0, ghost(0.12)), (2.0, ghost(0.26)), (1.0, ghost(0.62)), (0.0, INK)] {
            let behind = vec2(-lag * rect.h * (0.05 + 0.4 * (1.0 - arrived)), 0.0);
            parts::headline(ui.canvas, rect.offset(behind), "Blinkstep", style.color(fade(color, arrived)));
        }
    }
}

/// Any key or tap that does not work the menu starts a first game.
fn wants_to_start(cx: &Context) -> bool {
    let pointer = cx.devices.ui.pointer;
    if pointer.touch && pointer.released && !cx.widgets.has_pointer() {
        return true;
    }
    let in_menu = cx.devices.ui.nav.iter().any(|step| !matches!(step, Nav::Left | Nav::Right));
    let plays = |control: &Control| control.is_button() || cx.controls.bindings.action(control).is_some();
    let typed = cx.events.iter().any(|event| matches!(event, Event::Char(_)));
    !in_menu
        && !cx.devices.held(KeyCode::LeftAlt)
        && (typed || cx.controls.pressed_controls().iter().any(plays))
}

impl Screen for Title {
    fn frame(&mut self, cx: &mut Context) -> Next {
        self.behind(cx);
        self.age += cx.seconds as f32;
        let (campaign, save) = (Campaign::built_in(), cx.saves.get());
        let (next, totals) = (campaign.next(save), campaign.totals(save, campaign.everything()));
        let is_new = next == Some(0);
        let mut lines =
            vec![(Icon::Play, if next.is_some_and(|next| next > 0) { "Continue" } else { "Play" })];
        lines.extend(ENTRIES.iter().map(|entry| (entry.0, entry.1)));
        lines.extend((!IS_WEB).then_some((Icon::Close, "Quit")));
        let chosen = cx.ui(|ui, cx| {
            ui.page("title");
            parts::scrim(ui, 0.0);
            let mut area = parts::page(ui);
            let mut foot = area.cut_bottom(WIDE);
            let spare = (area.h - Menu::height(lines.len()) - 170.0).max(0.0);
            area.cut_top(spare * 0.4);
            let logo = area.cut_top((area.h * 0.2).min(112.0));
            self.logo(ui, logo, cx.options.comfort.reduced_motion);
            ui.label(area.cut_top(WIDE + TIGHT), "The way is through.", LARGE.color(ACCENT));
            area.cut_top(GAP + (spare * 0.3).min(WIDE * 1.5));
            if !is_new {
                let rooms = format!("{} / {}", totals.cleared, campaign.entries.len());
                parts::fact(ui, &mut foot, Icon::Flag, ACCENT, &rooms, BODY);
                parts::fact(
                    ui,
                    &mut foot,
                    Icon::Gem,
                    GOLD,
                    &parts::gems(totals.gems, totals.gems_available).0,
                    BODY,
                );
            } else if cx.controls.device() == Device::Keyboard {
                ui.label(
                    foot,
                    if IS_WEB { "Press any key, or tap, to begin" } else { "Press any key to begin" },
                    BODY.color(MUTED),
                );
            }
            self.menu.show(ui, area, &lines)
        });
        match chosen.or((is_new && wants_to_start(cx)).then_some(0)) {
            None => Next::Stay,
            Some(0) => journey::start(cx, next.unwrap_or(0), true),
            Some(line) => ENTRIES.get(line - 1).map_or(Next::Quit, |entry| entry.2(cx)),
        }
    }

    fn behind(&mut self, cx: &mut Context) {
        if self.demo.frame(cx) {
            let campaign = Campaign::built_in();
            let entries = &campaign.chapters[campaign.entries[self.stop].chapter].entries;
            self.stop = if entries.contains(&(self.stop + 1)) { self.stop + 1 } else { entries.start };
            self.demo = Self::demo(cx, self.stop);
        }
    }

    fn status(&self) -> String {
        "title".into()
    }
}
