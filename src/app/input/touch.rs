//! Playing with fingers: a floating stick and buttons, or in the runner taps and swipes.

use blinkstep::controls::{Action, Controls, Device};
use blinkstep::sim::Game;
use blinkstep::theme::DASH;
use macroquad::input::TouchPhase;
use macroquad::math::{Vec2, vec2};

use super::Event;
use crate::draw::canvas::{fade, rgb};
use crate::ui::look::{BODY, CAPTION, INK, NIGHT};
use crate::ui::{self, Icon, Ui};

/// Lengths are in the widgets' layout units. The stick's base follows a thumb that goes further than its reach.
const REACH: f32 = 58.0;
const DEAD_ZONE: f32 = 14.0;
const SWIPE: f32 = 18.0;
/// Seconds that a finger stays put before it is known not to be swiping.
const HESITATION: f64 = 0.07;
/// Seconds that a tap or a swipe holds its key for at least, since a flick is over too soon for a whole jump.
const FOLLOW_THROUGH: f64 = 0.25;

/// What the game in play needs.
#[derive(Clone, Copy, PartialEq)]
enum Scheme {
    Stick { grab: bool },
    Gestures,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Stick,
    Button(Action),
    /// A tap or a swipe; it is not yet known which.
    Undecided,
    Gesture(Action),
}

struct Finger {
    id: u64,
    role: Role,
    origin: Vec2,
    at: Vec2,
    /// Seconds in this role.
    age: f64,
    lifted: bool,
}

struct TouchButton {
    action: Action,
    center: Vec2,
    radius: f32,
}

#[derive(Default)]
pub struct Touch {
    /// Set on each frame in which a game takes input, and used by the next.
    scheme: Option<Scheme>,
    /// The size of the window's top left part that has the game, when panels have the rest. Set and used likewise.
    part: Option<Vec2>,
    fingers: Vec<Finger>,
    held: Vec<Action>,
}

fn pads(scheme: Scheme, screen: Vec2) -> impl Iterator<Item = TouchButton> {
    let stick = scheme != Scheme::Gestures;
    [
        (Action::Pause, vec2(screen.x - 44.0, 44.0), 24.0, true),
        (Action::Jump, screen - vec2(88.0, 108.0), 52.0, stick),
        (Action::Dash, screen - vec2(200.0, 68.0), 44.0, stick),
        (Action::Grab, screen - vec2(172.0, 192.0), 36.0, scheme == Scheme::Stick { grab: true }),
    ]
    .into_iter()
    .filter_map(|(action, center, radius, shown)| shown.then_some(TouchButton { action, center, radius }))
}

/// The nearest button. Thumbs are not aimed, so all but Pause answer from well outside their rings.
fn pad_at(scheme: Scheme, screen: Vec2, at: Vec2) -> Option<Action> {
    let miss = |pad: &TouchButton| pad.center.distance(at) - pad.radius;
    let near =
        pads(scheme, screen).filter(|pad| miss(pad) < if pad.action == Action::Pause { 14.0 } else { 70.0 });
    near.min_by(|a, b| miss(a).total_cmp(&miss(b))).map(|pad| pad.action)
}

impl Finger {
    fn move_to(&mut self, at: Vec2, scheme: Scheme, screen: Vec2) {
        self.at = at;
        let pull = at - self.origin;
        match self.role {
            Role::Stick => self.origin = at - pull.clamp_length_max(REACH),
            // A thumb can roll from one button to the next.
            Role::Button(_) => {
                let reached = pad_at(scheme, screen, at).filter(|&action| action != Action::Pause);
                self.role = reached.map_or(self.role, Role::Button);
            }
            Role::Undecided | Role::Gesture(Action::Jump) if pull.length() > SWIPE => {
                self.decide(if pull.y > pull.x.abs() {
                    Action::Down
                } else if -pull.y > pull.x.abs() {
                    Action::Jump
                } else {
                    Action::Dash
                });
            }
            _ => {}
        }
    }

    fn decide(&mut self, action: Action) {
        if self.role != Role::Gesture(action) {
            self.role = Role::Gesture(action);
            self.age = 0.0;
        }
    }

    fn action(&self) -> Option<Action> {
        if let Role::Button(action) | Role::Gesture(action) = self.role { Some(action) } else { None }
    }

    /// As a stick that is either at rest or pushed all the way.
    fn push(&self) -> Vec2 {
        let pull = self.at - self.origin;
        if self.role == Role::Stick && pull.length() > DEAD_ZONE { pull.normalize() } else { Vec2::ZERO }
    }
}

impl Touch {
    /// `game` is taking input in this frame.
    pub fn offer(&mut self, game: &Game) {
        let grab = game.rules().allow_climb;
        self.scheme = Some(if game.stage.runner { Scheme::Gestures } else { Scheme::Stick { grab } });
    }

    pub fn confine(&mut self, size: Vec2) {
        self.part = Some(size);
    }

    pub fn is_offered(&self) -> bool {
        self.scheme.is_some()
    }

    /// A finger that comes down on a widget is left to it.
    pub fn read(
        &mut self,
        events: &[Event],
        seconds: f64,
        window: Vec2,
        widgets: &ui::State,
        controls: &mut Controls,
    ) {
        let scheme = self.scheme.take();
        let scale = ui::scale(window);
        let screen = self.part.take().unwrap_or(window / scale);
        for finger in &mut self.fingers {
            finger.age += seconds;
            if finger.role == Role::Undecided && finger.age > HESITATION {
                finger.decide(Action::Jump);
            }
        }
        self.fingers.retain(|finger| scheme.is_some() && (!finger.lifted || finger.age < FOLLOW_THROUGH));
        self.press(controls);
        for event in events {
            match (event, scheme) {
                (&Event::Touch { finger: id, phase: TouchPhase::Started, at }, _) => {
                    controls.touched();
                    if let Some(scheme) = scheme.filter(|_| !widgets.covers(at)) {
                        // A second tap is a second press, so the first must end.
                        self.fingers.retain(|finger| !finger.lifted && finger.id != id);
                        self.press(controls);
                        self.land(id, at / scale, scheme, screen);
                    }
                }
                (&Event::Touch { finger: id, phase, at }, Some(scheme)) => {
                    for finger in self.fingers.iter_mut().filter(|finger| finger.id == id && !finger.lifted) {
                        finger.move_to(at / scale, scheme, screen);
                        finger.lifted = matches!(phase, TouchPhase::Ended | TouchPhase::Cancelled);
                        if phase == TouchPhase::Ended && finger.role == Role::Undecided {
                            finger.decide(Action::Jump);
                        }
                    }
                    self.fingers.retain(|finger| !finger.lifted || matches!(finger.role, Role::Gesture(_)));
                }
                (Event::Focus(false), _) => self.fingers.clear(),
                _ => continue,
            }
            self.press(controls);
        }
    }

    fn land(&mut self, id: u64, at: Vec2, scheme: Scheme, screen: Vec2) {
        let steering = self.fingers.iter().any(|finger| finger.role == Role::Stick);
        let role = match (pad_at(scheme, screen, at), scheme) {
            (Some(action), _) if at.x > screen.x * 0.45 => Role::Button(action),
            (_, Scheme::Gestures) => Role::Undecided,
            _ if at.x <= screen.x / 2.0 && !steering => Role::Stick,
            _ => return,
        };
        self.fingers.push(Finger { id, role, origin: at, at, age: 0.0, lifted: false });
    }

    /// Tells the controls what has changed, releases first.
    fn press(&mut self, controls: &mut Controls) {
        let push: Vec2 = self.fingers.iter().map(Finger::push).sum();
        controls.touch_stick(push.x, push.y);
        let held: Vec<Action> = self.fingers.iter().filter_map(Finger::action).collect();
        for (these, others, down) in [(&self.held, &held, false), (&held, &self.held, true)] {
            these
                .iter()
                .filter(|action| !others.contains(action))
                .for_each(|&action| controls.touch(action, down));
        }
        self.held = held;
    }

    pub fn draw(&self, ui: &mut Ui, controls: &Controls) {
        let Some(scheme) = self.scheme.filter(|_| controls.device() == Device::Touch) else { return };
        let screen = self.part.unwrap_or(ui.screen().size());
        let canvas = &mut *ui.canvas;
        for TouchButton { action, center, radius } in pads(scheme, screen) {
            let down = self.held.contains(&action);
            let ink = if action == Action::Dash { rgb(DASH) } else { INK };
            canvas.circle(center, radius, if down { fade(ink, 0.45) } else { fade(NIGHT, 0.3) });
            canvas.ring(center, radius, 2.0, fade(ink, 0.55));
            let icon = match action {
                Action::Jump => Icon::Up,
                Action::Dash => Icon::Dash,
                Action::Grab => Icon::Move,
                _ => {
                    canvas.icon(Icon::Pause, center, 20.0, INK);
                    continue;
                }
            };
            canvas.icon(icon, center - vec2(0.0, 8.0), radius * 0.55, ink);
            let label = action.label().to_uppercase();
            canvas.text(&label, center + vec2(0.0, radius * 0.38), CAPTION.centered().color(ink));
        }
        if self.part.is_none() && screen.y > screen.x {
            canvas.text(
                "Turn the screen sideways for a larger view",
                screen * vec2(0.5, 0.2),
                BODY.centered(),
            );
        }
        if scheme != Scheme::Gestures {
            let thumb = self.fingers.iter().find(|finger| finger.role == Role::Stick);
            let rest = vec2(112.0, screen.y - 100.0);
            let (base, knob, strength) =
                thumb.map_or((rest, rest, 0.3), |thumb| (thumb.origin, thumb.at, 0.6));
            canvas.circle(base, REACH, fade(NIGHT, 0.25));
            canvas.ring(base, REACH, 2.0, fade(INK, strength));
            canvas.circle(knob, 26.0, fade(INK, strength));
        }
    }
}
