//! The fields for the words of `about.game`.

use blinkstep::campaign::{About, Outline};
use macroquad::math::Rect;

use crate::ui::look::*;
use crate::ui::{Cut, Entry, Ui};

struct Field {
    key: &'static str,
    label: &'static str,
    /// What it says while it is empty.
    prompt: &'static str,
    value: fn(&About) -> &str,
}

const FIELDS: [Field; 5] = [
    Field { key: "title", label: "Title", prompt: "What the game is called", value: |about| &about.title },
    Field { key: "author", label: "Author", prompt: "You", value: |about| &about.author },
    Field {
        key: "tagline",
        label: "Tagline",
        prompt: "A line under the title",
        value: |about| &about.tagline,
    },
    Field { key: "ending", label: "Heading", prompt: "The end", value: |about| &about.ending },
    Field {
        key: "ending_text",
        label: "Words",
        prompt: "One line | and the next",
        value: |about| &about.ending_text,
    },
];

#[derive(Default)]
pub struct AboutForm {
    typed: [String; FIELDS.len()],
    /// The field that has been typed in since it was last stored.
    changed: Option<usize>,
}

impl AboutForm {
    /// Gives a key and its value when the typing of it is over.
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, outline: &Outline) -> Option<(&'static str, String)> {
        let area = ui.panel(rect);
        ui.scroll(area.centered(720.0, area.h), "about", |ui, column| {
            let mut done = None;
            for (index, field) in FIELDS.iter().enumerate() {
                match field.key {
                    "title" => ui.caption(column, "Title screen"),
                    "ending" => ui.caption(column, "Ending"),
                    _ => {}
                }
                let mut row = column.row(ROW);
                ui.label(row.cut_left(84.0), field.label, BODY);
                match ui.text_field(row, field.prompt, &mut self.typed[index]) {
                    Entry::Changed => self.changed = Some(index),
                    Entry::Cancelled => self.changed = None,
                    Entry::Entered | Entry::Left => {
                        self.changed.take_if(|changed| *changed == index);
                        done = Some((field.key, self.typed[index].clone()));
                    }
                    Entry::Unchanged if self.changed == Some(index) => {}
                    Entry::Unchanged => {
                        self.typed[index] = (field.value)(&outline.about).replace('\n', " | ")
                    }
                }
                done.take_if(|(key, typed)| {
                    *key == field.key && *typed == (field.value)(&outline.about).replace('\n', " | ")
                });
            }
            done
        })
    }

    /// What is being typed, for when the field goes before the typing is over.
    pub fn take_unfinished(&mut self) -> Option<(&'static str, String)> {
        self.changed.take().map(|index| (FIELDS[index].key, self.typed[index].clone()))
    }
}
