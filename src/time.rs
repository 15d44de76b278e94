//! Instants, as the Kubernetes APIs write them.

use std::fmt;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Serialize, Serializer};

/// A moment, kept to the millisecond. It prints as RFC 3339 in UTC, to the second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(i64);

/// Days from 1 March of the year 0 to 1 January 1970. Years that start in March end with their leap day.
const EPOCH_DAY: i64 = 719_468;
const DAYS_IN_400_YEARS: i64 = 146_097;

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
        let (clock, rest) = text.as_bytes().split_first_chunk::<19>()?;
        let [year @ .., b'-', m0, m1, b'-', d0, d1, b'T', h0, h1, b':', n0, n1, b':', s0, s1] = *clock else {
            return None;
        };
        let (year, month, day) = (digits(&year, 9999)?, digits(&[m0, m1], 12)?, digits(&[d0, d1], 31)?);
        let seconds = digits(&[h0, h1], 23)? * 3600 + digits(&[n0, n1], 59)? * 60 + digits(&[s0, s1], 59)?;
        let (millis, zone) = fraction(rest)?;
        let offset = match *zone {
            [b'Z'] => 0,
            [sign @ (b'+' | b'-'), h0, h1, b':', m0, m1] => {
                (digits(&[h0, h1], 24)? * 3600 + digits(&[m0, m1], 60)? * 60) * if sign == b'+' { 1 } else { -1 }
            }
            _ => return None,
        };
        let days = days_from_date(year, month, day);
        (date_from_days(days) == (year, month, day)).then_some(Self((days * 86_400 + seconds - offset) * 1000 + millis))
    }
}

fn digits(bytes: &[u8], most: i64) -> Option<i64> {
    let add = |sum: i64, byte: &u8| byte.is_ascii_digit().then(|| sum * 10 + i64::from(byte - b'0'));
    bytes.iter().try_fold(0, add).filter(|&number| number <= most)
}

fn fraction(bytes: &[u8]) -> Option<(i64, &[u8])> {
    let Some(rest) = bytes.strip_prefix(b".") else { return Some((0, bytes)) };
    let length = rest.iter().position(|byte| !byte.is_ascii_digit()).filter(|&length| length > 0)?;
    let (fraction, zone) = rest.split_at_checked(length)?;
    let digit = |place: usize| fraction.get(place).copied().unwrap_or(b'0');
    Some((digits(&[digit(0), digit(1), digit(2)], 999)?, zone))
}

fn days_from_date(year: i64, month: i64, day: i64) -> i64 {
    let (year, month) = if month > 2 { (year, month - 3) } else { (year - 1, month + 9) };
    let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    year * 365 + leap_days + (153 * month + 2) / 5 + day - 1 - EPOCH_DAY
}

fn date_from_days(days: i64) -> (i64, i64, i64) {
    let guess = ((days + EPOCH_DAY + 2) * 400).div_euclid(DAYS_IN_400_YEARS);
    let year = guess - i64::from(days_from_date(guess, 3, 1) > days);
    let day_of_year = days - days_from_date(year, 3, 1);
    let month = (5 * day_of_year + 2) / 153;
    let day = day_of_year - (153 * month + 2) / 5 + 1;
    if month < 10 { (year, month + 3, day) } else { (year + 1, month - 9, day) }
}

impl fmt::Display for Instant {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.0.div_euclid(1000);
        let (year, month, day) = date_from_days(seconds.div_euclid(86_400));
        let second = seconds.rem_euclid(86_400);
        write!(out, "{year:04}-{month:02}-{day:02}T{:02}:{:02}:{:02}Z", second / 3600, second / 60 % 60, second % 60)
    }
}

impl Serialize for Instant {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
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
    fn every_day_of_four_centuries_prints_as_it_reads() {
        for day in 0..146_100 {
            let instant = Instant(day * 86_400_000 + 3_723_000);
            assert_eq!(Instant::parse(&instant.to_string()), Some(instant));
        }
    }
}
