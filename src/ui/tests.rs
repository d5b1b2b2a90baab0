//! One form, worked by each kind of device alone.

use macroquad::math::{Rect, Vec2, vec2};

use super::look::*;
use super::*;
use crate::draw::canvas::Canvas;

#[derive(Default)]
struct Form {
    state: State,
    canvas: Canvas,
    on: bool,
    amount: f64,
    name: String,
    picked: Option<usize>,
    asking: bool,
    answer: Option<usize>,
    pointer: Pointer,
    pad: bool,
}

impl Form {
    fn new() -> Self {
        let mut form = Self::default();
        form.send(Input::default());
        form
    }

    /// The input, then two quiet frames.
    fn send(&mut self, input: Input) {
        for input in [input, Input::default(), Input::default()] {
            self.canvas.begin(vec2(1280.0, 720.0), 1.0);
            let input = Input { seconds: 0.1, pointer: self.pointer, pad: self.pad, ..input };
            self.state.frame(&mut self.canvas, &input, |ui| {
                let mut area = ui.panel(Rect::new(0.0, 0.0, 400.0, 400.0));
                ui.toggle(area.row(ROW), "On", &mut self.on);
                ui.slider(area.row(ROW), "Amount", &mut self.amount, Slider::new(0.0, 1.0, 0.1));
                ui.text_field(area.row(ROW), "Name", &mut self.name);
                self.asking |= ui.button(area.row(ROW), "Ask");
                ui.scroll(area, "Lines", |ui, column| {
                    for number in 0..30 {
                        let picked =
                            ui.button(column.row(ROW), Button::new(&format!("Line {number}")).row(""));
                        self.picked = picked.then_some(number).or(self.picked);
                    }
                });
                if self.asking {
                    self.answer = ui.question("Sure?", "It cannot be undone.", &[(0, "Yes"), (1, "No")]);
                    self.asking = self.answer.is_none();
                }
            });
            self.pointer.pressed = false;
            self.pointer.released = false;
            self.pointer.wheel = 0.0;
        }
    }

    fn press(&mut self, steps: &[Nav]) {
        steps.iter().for_each(|&step| self.send(Input { nav: vec![step], ..Input::default() }));
    }

    fn edit(&mut self, edits: &[Edit]) {
        self.send(Input { edits: edits.into(), ..Input::default() });
    }

    fn place(&self, label: &str) -> Rect {
        self.state.controls().find(|control| control.0 == label).unwrap_or_else(|| panic!("no {label}")).1
    }

    fn drag(&mut self, places: &[Vec2]) {
        self.pointer.pressed = true;
        for &at in places {
            self.pointer.at = at;
            self.pointer.down = true;
            self.send(Input::default());
        }
        self.pointer.down = false;
        self.pointer.released = true;
        self.send(Input::default());
    }

    fn click(&mut self, label: &str) {
        (0..2).for_each(|_| self.send(Input::default()));
        self.drag(&[self.place(label).center()]);
    }
}

#[test]
fn keys_alone_work_every_control() {
    let mut form = Form::new();
    form.press(&[Nav::Confirm, Nav::Down, Nav::Right, Nav::Right, Nav::Right]);
    assert_eq!((form.on, form.amount), (true, 0.3));
    for (typed, amount) in [("0,55", 0.55), ("nan", 0.55), ("7", 1.0)] {
        form.press(&[Nav::Confirm]);
        form.edit(&[Edit::Insert(typed.into()), Edit::Enter]);
        assert_eq!(form.amount, amount);
    }
    form.press(&[Nav::Down, Nav::Confirm, Nav::Down]);
    form.edit(&[
        Edit::Insert("né\ne".into()),
        Edit::Left,
        Edit::Backspace,
        Edit::Insert("ë".into()),
        Edit::Enter,
    ]);
    assert_eq!(form.name, "nëe");
    form.press(&[Nav::Confirm]);
    form.edit(&[Edit::Delete, Edit::Escape]);
    assert_eq!(form.name, "nëe");
    form.press(&[Nav::Up, Nav::Up, Nav::Up, Nav::Confirm]);
    assert_eq!(form.picked, Some(29));
    assert!(form.place("Line 29").bottom() <= 400.0);
}

#[test]
fn a_question_holds_the_focus_starts_on_the_harmless_answer_and_hands_the_focus_back() {
    let mut form = Form::new();
    let toggle = form.place("On").center();
    form.click("Ask");
    form.drag(&[toggle]);
    assert_eq!((form.on, form.state.focused()), (false, Some("No")));
    form.press(&[Nav::Left, Nav::Confirm]);
    assert_eq!((form.answer, form.state.focused()), (Some(0), Some("Ask")));
    form.press(&[Nav::Confirm, Nav::Back]);
    assert_eq!(form.answer, Some(1));
}

#[test]
fn a_mouse_drags_a_slider_and_can_back_out_of_a_click() {
    let mut form = Form::new();
    form.drag(&[form.place("Amount").center() + vec2(30.0, 0.0), vec2(900.0, 500.0)]);
    form.drag(&[form.place("On").center(), vec2(900.0, 500.0)]);
    assert_eq!((form.amount, form.on, form.state.covers(form.pointer.at)), (1.0, false, false));
}

#[test]
fn a_finger_scrolls_without_picking_and_a_tap_on_a_field_asks_for_the_devices_keyboard() {
    let mut form = Form::new();
    form.pointer.touch = true;
    form.click("Name");
    assert_eq!(form.state.text_field(), Some(form.place("Name")));
    form.edit(&[Edit::Insert("你好".into()), Edit::Backspace, Edit::Enter]);
    assert_eq!((&*form.name, form.state.text_field()), ("你", None));
    let start = form.place("Line 3").center();
    form.drag(&[start, start - vec2(0.0, 20.0), start - vec2(0.0, 90.0)]);
    assert!(form.picked.is_none() && form.place("Line 3").center().y <= start.y - 70.0);
}

#[test]
fn a_pad_is_not_caught_in_a_text_field() {
    let mut form = Form::new();
    form.pad = true;
    form.press(&[Nav::Down, Nav::Down, Nav::Confirm]);
    assert!(form.state.is_typing());
    form.press(&[Nav::Down]);
    assert_eq!((form.state.is_typing(), form.state.focused()), (false, Some("Ask")));
}

#[test]
fn text_with_no_spaces_has_words_and_a_path_is_one() {
    assert_eq!(
        words("see a/b-c 你好。再见").collect::<Vec<_>>(),
        ["see ", "a/b-c ", "你", "好。", "再", "见"]
    );
}

#[test]
fn widgets_come_to_rest() {
    let mut form = Form::new();
    form.press(&[Nav::Confirm, Nav::Down]);
    (0..10).for_each(|_| form.send(Input::default()));
    assert!(!form.state.is_animating());
}

#[test]
fn wrapped_text_fits_and_loses_nothing() {
    let text = "Être déjà là, à Łódź, with an unbreakablewordthatislong 語";
    for width in [20.0, 60.0, 150.0, 900.0] {
        let lines: Vec<&str> = BODY.wrap(text, width).collect();
        assert!(lines.iter().all(|line| BODY.width(line) <= width + 0.01));
        assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
        assert!(BODY.width(&BODY.shorten(text, width)) <= width + 0.5);
    }
}

#[test]
fn every_icon_and_size_of_text_draws_something() {
    let mut canvas = Canvas::new();
    let mut draws = |draw: &dyn Fn(&mut Canvas)| {
        canvas.begin(vec2(1280.0, 720.0), 2.0);
        draw(&mut canvas);
        canvas.stats().triangles
    };
    assert!(Icon::ALL.iter().all(|&icon| draws(&|canvas| canvas.icon(icon, Vec2::ONE, 20.0, INK)) > 0));
    for size in 4..200 {
        assert_eq!(draws(&|canvas| canvas.text("Wé 9", Vec2::ONE, Style::new(size as f32))), 6, "{size}");
    }
}
