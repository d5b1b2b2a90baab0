//! Playing the level that is being edited, one key away from the editor.

use std::any::Any;

use blinkstep::controls::Action;
use blinkstep::level::Cell;
use blinkstep::sim::{Command, Game};
use macroquad::input::KeyCode;

use crate::app::play::{After, Course, Play};
use crate::app::{Context, Next, Screen, Session};
use crate::draw::canvas::fade;
use crate::ui::look::{BODY, NIGHT, PAD, ROW};
use crate::ui::{Cut, Piece};

/// It ends by giving its [`Session`].
pub struct Trial(Play);

struct Return;

impl Course for Return {
    fn after(&mut self, _cx: &mut Context, run: &Session) -> After {
        After::Screen(Next::give(run.clone()))
    }
}

impl Trial {
    pub fn new(cx: &mut Context, game: Game, from: Option<Cell>) -> Self {
        let mut play = Play::new(cx, game, Return);
        if let Some(cell) = from {
            play.session.apply(cx, Command::Start(cell));
        }
        Self(play)
    }
}

impl Screen for Trial {
    fn frame(&mut self, cx: &mut Context) -> Next {
        // Enter may be one of the player's own controls.
        let enter = cx.devices.pressed(KeyCode::Enter) && !Action::all().any(|it| cx.controls.pressed(it));
        let next = self.0.frame(cx);
        let clicked = cx.ui(|ui, _| {
            ui.page("trial");
            ui.pointer_only();
            let (pieces, style) = ([Piece::Key("Esc"), Piece::Text("  Back to the editor")], BODY.centered());
            let rect =
                ui.screen().inset(PAD, PAD).cut_top(ROW).cut_right(style.prompt_width(&pieces) + 2.0 * PAD);
            let response = ui.interact(rect, "Back to the editor");
            ui.canvas.rounded_rect(rect, ROW, fade(NIGHT, 0.6 + 0.3 * response.lit));
            ui.canvas.prompt(&pieces, rect.center(), style);
            response.clicked
        });
        let paused =
            cx.devices.pressed(KeyCode::Escape) || cx.controls.pressed(Action::Pause) || !cx.devices.focused;
        if enter || clicked || paused { Next::give(self.0.session.clone()) } else { next }
    }

    fn status(&self) -> String {
        self.0.status()
    }

    fn behind(&mut self, cx: &mut Context) {
        self.0.behind(cx);
    }

    fn resume(&mut self, cx: &mut Context, result: Option<Box<dyn Any>>) -> Next {
        match self.0.resume(cx, result) {
            Next::Pop => Next::give(self.0.session.clone()),
            next => next,
        }
    }
}
