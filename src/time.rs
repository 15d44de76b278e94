//! Instants, as the Kubernetes APIs write them.

use std::fmt;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use time::format_description::well_known::Rfc3339;
use time::{OffsetDateTime, UtcDateTime};

/// A moment, kept to the millisecond. It prints as RFC 3339 in UTC, to the second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Instant(i64);

/// ```
/// use std::time::{Duration, UNIX_EPOCH};
///
/// let second = Duration::from_secs(1);
/// assert_eq!([UNIX_EPOCH - second, UNIX_EPOCH + second].map(|time| kubetaint::Instant::from(time).millis()), [-1000, 1000]);
/// ```
impl From<SystemTime> for Instant {
    fn from(time: SystemTime) -> Self {
        let millis = |since: Duration| i64::try_from(since.as_millis()).unwrap_or(i64::MAX);
        Self(time.duration_since(UNIX_EPOCH).map_or_else(|before| -millis(before.duration()), millis))
    }
}

impl Instant {
    /// The last second that RFC 3339 can write.
    pub(crate) const LAST: Self = Self(253_402_300_799_000);

    /// The instant that many milliseconds after the start of 1970.
    pub const fn from_millis(millis: i64) -> Self {
        Self(millis)
    }

    /// Milliseconds since the start of 1970.
    pub const fn millis(self) -> i64 {
        self.0
    }

    /// Reads RFC 3339, such as `2026-03-01T12:00:00Z` or `2026-03-01T13:00:00.5+01:00`.
    pub fn parse(text: &str) -> Option<Self> {
        // The RFC also allows a space, lower case and a leap second, which the API servers refuse.
        let is_strict = text.get(10..11) == Some("T") && text.get(17..19) != Some("60") && !text.ends_with('z');
        let time = OffsetDateTime::parse(text, &Rfc3339).ok().filter(|_| is_strict)?;
        Some(Self(time.unix_timestamp() * 1000 + i64::from(time.millisecond())))
    }

    pub(crate) fn after(self, seconds: i64) -> Self {
        Self(self.0.saturating_add(seconds.saturating_mul(1000))).min(Self::LAST)
    }

    /// Whole seconds, and none if `later` has passed.
    pub(crate) fn seconds_until(self, later: Self) -> i64 {
        later.0.saturating_sub(self.0).max(0) / 1000
    }
}

impl fmt::Display for Instant {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let nearest = if self.0 < 0 { UtcDateTime::MIN } else { UtcDateTime::MAX };
        let time = UtcDateTime::from_unix_timestamp(self.0.div_euclid(1000)).unwrap_or(nearest);
        let ((year, month, day), (hour, minute, second)) = (time.to_calendar_date(), time.as_hms());
        write!(out, "{year:04}-{:02}-{day:02}T{hour:02}:{minute:02}:{second:02}Z", u8::from(month))
    }
}

impl Serialize for Instant {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Instant {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        Self::parse(&text)
            .ok_or_else(|| de::Error::invalid_value(de::Unexpected::Str(&text), &"a time like 2026-03-01T12:00:00Z"))
    }
}

#[cfg(test)]
mod tests {
    use super::Instant;

    #[test]
    fn reads_offsets_and_fractions() {
        assert_eq!(Instant::parse("1970-01-01T01:00:01.25+01:00"), Some(Instant(1250)));
        assert_eq!(Instant::parse("2024-02-29T00:00:00Z"), Some(Instant(1_709_164_800_000)));
    }

    #[test]
    fn refuses_what_is_no_instant() {
        for text in ["2026-02-29T00:00:00Z", "2026-00-10T00:00:00Z", "2026-03-01", "2026-03-01T00:00:00", "soon"] {
            assert_eq!(Instant::parse(text), None, "{text}");
        }
    }

    #[test]
    fn refuses_what_only_the_rfc_allows() {
        for text in ["2026-03-01 00:00:00Z", "2026-03-01t00:00:00Z", "2026-03-01T00:00:00z", "2016-12-31T23:59:60Z"] {
            assert_eq!(Instant::parse(text), None, "{text}");
        }
    }

    #[test]
    fn every_day_of_four_centuries_prints_as_it_reads() {
        for day in 0..146_100 {
            let instant = Instant(day * 86_400_000 + 3_723_000);
            assert_eq!(Instant::parse(&instant.to_string()), Some(instant));
        }
    }
}
