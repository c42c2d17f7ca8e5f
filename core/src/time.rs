//! Moments, as the host's clock reports them. Everything is UTC.

/// Milliseconds since the Unix epoch.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(pub i64);

impl Moment {
    /// `2026-09-14T08:30:00Z`
    pub fn rfc3339(self) -> String {
        jiff::Timestamp::from_second(self.0.div_euclid(1000)).unwrap_or(jiff::Timestamp::UNIX_EPOCH).to_string()
    }

    /// `2026-09-14`
    pub fn date(self) -> String {
        self.rfc3339().chars().take_while(|&c| c != 'T').collect()
    }
}
