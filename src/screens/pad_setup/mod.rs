//! Sets up a gamepad by asking for each of its controls in turn.

use blinkstep::controls::Button as PadButton;
use macroquad::math::Rect;

use crate::app::{Activity, FrameInput, Next, Screen, Services};
use crate::draw::canvas::{Canvas, fade};
use crate::platform::pads::{self, Mapping, Pad, RawControl, Role};
use crate::ui::look::*;
use crate::ui::{Cut, Ui};

/// What to ask for, and what it is for. The first is needed, since pressing it again skips a step.
const STEPS: [(Role, &str, &str); 18] = [
    (Role::Button(PadButton::South), "Press the bottom face button", "It jumps, and chooses in menus."),
    (Role::Button(PadButton::East), "Press the right face button", "It dashes, and goes back in menus."),
    (Role::Button(PadButton::West), "Press the left face button", "It dashes too."),
    (Role::Button(PadButton::North), "Press the top face button", "It jumps too."),
    (Role::StickLeft, "Push the left stick left", ""),
    (Role::StickRight, "Push the left stick right", ""),
    (Role::StickUp, "Push the left stick up", ""),
    (Role::StickDown, "Push the left stick down", ""),
    (Role::Button(PadButton::Left), "Press left on the d-pad", ""),
    (Role::Button(PadButton::Right), "Press right on the d-pad", ""),
    (Role::Button(PadButton::Up), "Press up on the d-pad", ""),
    (Role::Button(PadButton::Down), "Press down on the d-pad", ""),
    (Role::Button(PadButton::Start), "Press Start", "It pauses."),
    (Role::Button(PadButton::Select), "Press Select", "It goes back to the checkpoint."),
    (Role::Button(PadButton::LeftBumper), "Press the left bumper", "It grabs, and turns tabs."),
    (Role::Button(PadButton::RightBumper), "Press the right bumper", "It grabs, and turns tabs."),
    (Role::Button(PadButton::LeftTrigger), "Pull the left trigger", "It grabs."),
    (Role::Button(PadButton::RightTrigger), "Pull the right trigger", "It grabs."),
];

/// Nothing is stored until the last step, so leaving early changes nothing.
pub struct PadSetup {
    pad: Option<u32>,
    step: usize,
    mapping: Mapping,
}

impl PadSetup {
    pub fn new(pad: Option<u32>) -> Self {
        Self { pad, step: 0, mapping: Mapping::default() }
    }

    fn pad(&self) -> Option<Pad> {
        pads::connected().into_iter().find(|pad| Some(pad.id) == self.pad)
    }

    fn push(&mut self, control: RawControl) {
        let Some(&(role, ..)) = STEPS.get(self.step) else { return };
        // A stick that springs back, or a trigger that is also a button, reports a control that is already taken.
        match STEPS.iter().position(|step| self.mapping.control(step.0) == Some(control)) {
            Some(0) => self.step += 1,
            Some(_) => {}
            None => {
                self.mapping.bind(role, control);
                self.step += 1;
            }
        }
    }

    /// `None` puts back the system's own mapping.
    fn finish(&self, mapping: Option<Mapping>, services: &mut Services) -> Next {
        let state = if mapping.is_some() { "is set up" } else { "is as the system has it" };
        services.notices.report(self.pad().ok_or("The gamepad was unplugged".into()).and_then(|pad| {
            services.saves.set_pad_mapping(&pad, mapping)?;
            Ok(format!("{} {state}", pad.name))
        }));
        Next::BACK
    }

    fn instructions(&self, ui: &mut Ui, area: &mut Rect) {
        let (_, request, purpose) = STEPS[self.step.min(STEPS.len() - 1)];
        let name = self.pad().map_or("Any gamepad".into(), |pad| pad.name);
        ui.label(area.row(PAD), &format!("SETTING UP {}", name.to_uppercase()), CAPTION.color(ACCENT));
        ui.label(area.row(ROW), request, HEADING);
        let skipping = if self.step > 0 { "If there is none, press the first button again." } else { "" };
        ui.paragraph(&mut area.row(2.0 * WIDE), format!("{purpose} {skipping}").trim(), BODY.color(MUTED));
        for (index, place) in area.row(TIGHT).columns(STEPS.len(), TIGHT).enumerate() {
            ui.canvas.rounded_rect(place, TIGHT, if index < self.step { ACCENT } else { fade(LINE, 0.8) });
        }
    }
}

impl Screen for PadSetup {
    fn status(&self) -> String {
        format!("pad set-up: step {} of {}", self.step + 1, STEPS.len())
    }

    fn update(&mut self, input: &mut FrameInput, services: &mut Services) -> Option<Next> {
        // A pad that already has a mapping must not work the buttons below while it is being pressed for a new one.
        if input.devices.ui.pad {
            input.devices.ui.nav.clear();
        }
        // One push may move two controls at once, and must take only one step.
        if let Some(&(pad, control)) =
            input.pad_pushes.iter().find(|(pad, _)| self.pad.is_none_or(|own| own == *pad))
        {
            self.pad = Some(pad);
            self.push(control);
        }
        input.pad_pushes.clear();
        (self.step >= STEPS.len()).then(|| self.finish(Some(self.mapping.clone()), services))
    }

    fn draw(&self, canvas: &mut Canvas, input: &FrameInput, _: &Services) {
        canvas.opaque(|canvas| canvas.block(input.window(), NIGHT));
    }

    fn widgets(&mut self, ui: &mut Ui, _: &mut FrameInput, services: &mut Services) -> Option<Next> {
        ui.page("pad set-up");
        let mut area = ui.panel(ui.screen().inset(GAP, GAP).centered(560.0, 250.0)).inset(GAP, GAP);
        self.instructions(ui, &mut area);
        let mut places = area.cut_bottom(ROW + TIGHT).columns(3, GAP);
        if ui.enabled(self.step > 0, |ui| ui.button(places.next().unwrap_or_default(), "Skip this one")) {
            self.step += 1;
        }
        if ui.enabled(self.pad.is_some(), |ui| ui.button(places.next().unwrap_or_default(), "Use the usual"))
        {
            return Some(self.finish(None, services));
        }
        (ui.button(places.next()?, "Cancel") || ui.back()).then_some(Next::BACK)
    }

    fn activity(&self) -> Activity {
        Activity::Background
    }
}
