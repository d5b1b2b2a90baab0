//! Writes a tuning into a tuning file's text, leaving everything else in it as it is.

use std::fmt::Write;

use super::{Preset, Setting, Tuning};
use crate::text::{self, Problems};

impl Tuning {
    /// `source` with its values changed to this tuning's, and a line added for each other difference from the defaults.
    /// Its comments, order, spacing and line ends stay. A text with errors is refused.
    pub fn written_into(&self, source: &str) -> Result<String, Problems> {
        let source = &*Preset::unfenced(source);
        let mut missing = self.changes_from(&Preset::parse(source)?.tuning());
        let mut result = String::new();
        let mut copied = 0;
        for line in text::lines(source) {
            let (Ok(old), Some((_, typed))) =
                (Setting::read(line, line.content()), text::entry(line.content()))
            else {
                continue;
            };
            if let Some(new) = missing.extract_if(.., |new| new.id == old.id).next() {
                let start = typed.as_ptr() as usize - source.as_ptr() as usize;
                result.extend([&source[copied..start], &new.id.show(new.value)]);
                copied = start + typed.len();
            }
        }
        result += &source[copied..];
        let end = ["\r\n", "\r"].into_iter().find(|end| source.contains(end)).unwrap_or("\n");
        if !missing.is_empty() && !result.is_empty() && !result.ends_with(['\n', '\r']) {
            result += end;
        }
        missing.iter().for_each(|setting| _ = write!(result, "{setting}{end}"));
        Ok(result)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tuning(text: &str) -> Tuning {
        Preset::parse(text).unwrap().tuning()
    }

    #[test]
    fn only_the_values_that_changed_are_touched() {
        let source =
            "# Moon\r\n\r\n  Gravity:  20.0   ; low\r\nmax_fall=9.50 # slow\r\nghost_color = #112233 # dim";
        let changed = tuning("gravity = 25\nmax_fall = 9.5\nair_jumps = unlimited");
        let expected = "# Moon\r\n\r\n  Gravity:  25   ; low\r\nmax_fall=9.50 # slow\r\nghost_color = cyan # dim\r\n\
                        air_jumps = unlimited\r\n";
        assert_eq!(changed.written_into(source).unwrap(), expected);
        assert_eq!(tuning(source).written_into(source).unwrap(), source);
    }

    #[test]
    fn any_preset_written_into_any_other_reads_back() {
        for (_, source) in crate::assets::Kind::Preset.files().chain([("", "")]) {
            for wanted in Preset::names().into_iter().map(|name| Preset::built_in(name).unwrap().tuning()) {
                assert_eq!(tuning(&wanted.written_into(source).unwrap()), wanted);
            }
        }
    }

    #[test]
    fn a_text_with_errors_is_refused() {
        assert!(Tuning::default().written_into("gravty = 3").is_err());
    }
}
