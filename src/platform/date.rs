//! The calendar, in UTC so that a day is the same day for everybody.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    /// Since the start of 1970.
    pub seconds: u64,
}

impl Date {
    const DAY: u64 = 24 * 60 * 60;

    pub fn now() -> Self {
        Self { seconds: macroquad::miniquad::date::now() as u64 }
    }

    /// Whole days since the start of 1970.
    pub fn day(self) -> u64 {
        self.seconds / Self::DAY
    }

    /// Year, month and day of the month.
    pub fn calendar(self) -> (u64, u64, u64) {
        // Counted from a first of March, the leap day ends its year and the months fall into a regular pattern.
        let days = self.day() + 719_468;
        let (era, day_of_era) = (days / 146_097, days % 146_097);
        let year = (day_of_era - day_of_era / 1460 + day_of_era / 36_524 - day_of_era / 146_096) / 365;
        let day_of_year = day_of_era - (365 * year + year / 4 - year / 100);
        let month = (5 * day_of_year + 2) / 153;
        (era * 400 + year + month / 10, (month + 2) % 12 + 1, day_of_year - (153 * month + 2) / 5 + 1)
    }
}

/// `2024-02-29-235959`: it sorts by time and suits a file name.
impl fmt::Display for Date {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let ((year, month, day), time) = (self.calendar(), self.seconds % Self::DAY);
        write!(out, "{year}-{month:02}-{day:02}-{:02}{:02}{:02}", time / 3600, time / 60 % 60, time % 60)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_moments() {
        let text = |seconds| Date { seconds }.to_string();
        assert_eq!(text(0), "1970-01-01-000000");
        assert_eq!(text(1_709_251_199), "2024-02-29-235959");
        assert_eq!(text(1_735_689_599), "2024-12-31-235959");
        assert_eq!(text(4_107_542_400), "2100-03-01-000000");
    }
}
