//! Rows of options, each with a line of help.

use macroquad::math::Rect;

use crate::ui::{Cut, Slider, Ui};

pub const LINE_HEIGHT: f32 = 44.0;

pub struct Form<'a, 'b> {
    pub ui: &'a mut Ui<'b>,
    pub column: &'a mut Rect,
    /// Of the row that is highlighted.
    pub help: &'static str,
}

impl Form<'_, '_> {
    pub fn row(&mut self) -> Rect {
        self.column.cut_top(LINE_HEIGHT + 2.0).inset(0.0, 1.0)
    }

    /// For the control just made.
    pub fn explain(&mut self, help: &'static str) {
        if self.ui.attended().is_some() {
            self.help = help;
        }
    }

    pub fn toggle(&mut self, label: &str, on: &mut bool, help: &'static str) {
        let row = self.row();
        self.ui.toggle(row, label, on);
        self.explain(help);
    }

    /// `range` is in percent.
    pub fn percent(&mut self, label: &str, share: &mut f32, range: (f64, f64), help: &'static str) {
        let row = self.row();
        let mut percent = f64::from(*share * 100.0).round();
        if self.ui.slider(row, label, &mut percent, Slider::new(range.0, range.1, 5.0).unit("%")) {
            *share = percent.round() as f32 / 100.0;
        }
        self.explain(help);
    }

    pub fn choice<T: Copy + PartialEq>(
        &mut self,
        label: &str,
        value: &mut T,
        options: &[(T, &str)],
        help: &'static str,
    ) {
        let row = self.row();
        let names: Vec<&str> = options.iter().map(|option| option.1).collect();
        let mut chosen = options.iter().position(|option| option.0 == *value).unwrap_or(0);
        self.ui.choice(row, label, &names, &mut chosen);
        *value = options[chosen].0;
        self.explain(help);
    }
}
