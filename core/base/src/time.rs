//! Moments, as the host's clock reports them. Everything is UTC.
//!
//! jiff does the calendar. Its printer and parser are left out, for the wasm module's size.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;

/// Milliseconds since the Unix epoch.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(pub i64);

impl Moment {
    /// `2026-09-14T08:30:00Z`
    pub fn rfc3339(self) -> String {
        let instant = Timestamp::from_second(self.0.div_euclid(1000)).unwrap_or(Timestamp::UNIX_EPOCH);
        let at = Offset::UTC.to_datetime(instant);
        let (year, month, day) = (at.year(), at.month(), at.day());
        format!("{year:04}-{month:02}-{day:02}T{:02}:{:02}:{:02}Z", at.hour(), at.minute(), at.second())
    }

    /// `2026-09-14T08:30:00.250Z`, for moments that must be put in order.
    pub fn rfc3339_with_milliseconds(self) -> String {
        format!("{}.{:03}Z", self.rfc3339().trim_end_matches('Z'), self.0.rem_euclid(1000))
    }

    /// `2026-09-14`
    pub fn date(self) -> String {
        self.rfc3339().chars().take_while(|&c| c != 'T').collect()
    }
}

/// Whether this is a day of the calendar, written as `2026-09-14`.
pub fn is_date(text: &str) -> bool {
    let is_shaped = text.len() == 10 && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
    let date = || Date::new(text.get(..4)?.parse().ok()?, part(text, 4)?, part(text, 7)?).ok();
    is_shaped && !text.starts_with('-') && date().is_some()
}

fn part(date: &str, dash: usize) -> Option<i8> {
    date.get(dash..dash + 3)?.strip_prefix('-')?.parse().ok()
}
