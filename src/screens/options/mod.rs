//! Options: sound and picture, assists, controls, and the save.

mod form;
mod rebind;
mod settings;
mod transfer;

use macroquad::math::{Rect, vec2};

use crate::app::{Activity, FrameInput, Next, Outcome, Route, Screen, Services};
use crate::draw::canvas::fade;
use crate::ui::look::*;
use crate::ui::{Cut, Icon, Style, Ui, menu};
use form::{Form, LINE_HEIGHT};
use rebind::Rebind;
use transfer::Transfer;

#[derive(Clone, Copy, Default, PartialEq, Hash)]
enum Tab {
    #[default]
    Game,
    Comfort,
    Assists,
    Controls,
    Save,
}

const TABS: [(Tab, &str); 5] = [
    (Tab::Game, "Game"),
    (Tab::Comfort, "Comfort"),
    (Tab::Assists, "Assists"),
    (Tab::Controls, "Controls"),
    (Tab::Save, "Save"),
];

#[derive(Default)]
pub struct Options {
    tab: Tab,
    rebind: Rebind,
    transfer: Transfer,
    wants_pad_setup: bool,
}

impl Options {
    /// Gives the line of help.
    fn rows(&mut self, ui: &mut Ui, column: &mut Rect, services: &mut Services) -> &'static str {
        let mut form = Form { ui, column, help: "" };
        let saves = &mut services.saves;
        match self.tab {
            Tab::Game => saves.change_settings(|it| settings::game(&mut form, it)),
            Tab::Comfort => saves.change_settings(|it| settings::comfort(&mut form, it)),
            Tab::Assists => saves.change_settings(|it| settings::assists(&mut form, &mut it.assists)),
            Tab::Controls => {
                self.rebind.rows(&mut form, &saves.settings().bindings);
                saves.change_settings(|it| self.wants_pad_setup = settings::gamepad(&mut form, it));
            }
            Tab::Save => self.transfer.rows(&mut form, services),
        }
        form.column.cut_top(GAP);
        form.help
    }
}

impl Screen for Options {
    fn status(&self) -> String {
        format!("options: {}", TABS[self.tab as usize].1)
    }

    fn update(&mut self, input: &mut FrameInput, services: &mut Services) -> Option<Next> {
        self.rebind.listen(input, services);
        None
    }

    fn widgets(&mut self, ui: &mut Ui, input: &mut FrameInput, services: &mut Services) -> Option<Next> {
        ui.page("options");
        let screen = ui.screen();
        let roomy = screen.h >= 600.0;
        ui.canvas.block(screen, fade(NIGHT, 0.55));
        // Its top stays put, so that the tabs do not move as it grows.
        let height = ui.ease("options", if self.tab == Tab::Controls { 700.0 } else { 460.0 });
        let mut room = screen.inset(GAP, GAP).centered(760.0, 1e4);
        room.cut_top(((room.h - 600.0) / 2.0).max(0.0));
        let mut area = ui.panel(room.cut_top(if roomy { height } else { room.h }));
        let mut top = area.row(ROW + TIGHT);
        let close_button = top.cut_right(top.h);
        if roomy {
            menu::headline(ui.canvas, top.inset(GAP, 0.0), "Options", Style::new(30.0));
            top = area.row(ROW + TIGHT);
        } else {
            top.cut_right(GAP);
        }
        ui.tabs_of(top, &TABS, &mut self.tab);

        let foot = area.cut_bottom(ROW).inset(LINE_HEIGHT / 3.0, 0.0);
        ui.canvas.rect(Rect { y: foot.y, h: 1.0, ..area }, fade(LINE, 0.7));
        let help = ui.scroll(area.inset(0.0, TIGHT), self.tab, |ui, column| self.rows(ui, column, services));
        let style = if foot.w > 600.0 { BODY } else { SMALL }.color(MUTED);
        let lines = foot.offset(vec2(0.0, GAP)).centered(foot.w, style.height(help, foot.w));
        ui.canvas.paragraph(help, lines, style);

        let closed = ui.icon_button(close_button, Icon::Close, "Close", false) || ui.back();
        if std::mem::take(&mut self.wants_pad_setup) {
            return Some(Next::Open(Route::PadSetup(None)));
        }
        self.rebind.dialog(ui, &mut services.saves);
        self.transfer.dialog(ui, input.controls.device(), services).or(closed.then_some(Next::BACK))
    }

    fn resume(&mut self, _: Outcome, _: &mut Services) -> Option<Next> {
        // A save that was dropped has answered the question of its path.
        self.transfer = Transfer::default();
        None
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn activity(&self) -> Activity {
        if self.rebind.is_listening() { Activity::Background } else { Activity::Resting }
    }

    fn message_area(&self, mut window: Rect) -> Rect {
        window.cut_bottom(window.h / 3.0)
    }
}
