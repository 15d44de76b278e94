//! Amounts of CPU, memory and other resources.

use crate::text::Text;

/// Thousandths of the unit, rounded up as the API servers do. An amount that does not fit is the largest that does.
pub(crate) fn parse_millis(text: &str) -> Option<i64> {
    let split = text.find(|character: char| character.is_ascii_alphabetic()).unwrap_or(text.len());
    let (number, suffix) = text.split_at_checked(split)?;
    let binary = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"].iter().position(|known| *known == suffix);
    let decimal = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"].iter().position(|known| *known == suffix);
    let exponent = match (binary, decimal) {
        (Some(_), _) => 0,
        (_, Some(place)) => place as i32 * 3 - 9,
        _ => suffix.strip_prefix(['e', 'E'])?.parse::<i8>().ok()?.into(),
    };
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits: u128 = format!("{whole}{fraction}").parse::<u64>().ok()?.into();
    let (units, scale) = (digits << binary.map_or(0, |place| 10 * (place + 1)), exponent + 3 - fraction.len() as i32);
    let power = 10_u128.saturating_pow(scale.unsigned_abs());
    let millis = if scale < 0 { units.div_ceil(power) } else { units.saturating_mul(power) };
    Some(millis.try_into().unwrap_or(i64::MAX))
}

/// An amount of each of some resources, in thousandths.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ResourceList(Vec<(Text, i64)>);

impl ResourceList {
    pub fn get(&self, name: &str) -> Option<i64> {
        self.0.iter().find(|(own, _)| **own == *name).map(|(_, millis)| *millis)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Text, i64)> {
        self.0.iter().map(|(name, millis)| (name, *millis))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What it does not list counts as zero.
    pub fn update(&mut self, name: &Text, change: impl FnOnce(i64) -> i64) {
        match self.0.iter_mut().find(|(own, _)| own == name) {
            Some((_, millis)) => *millis = change(*millis),
            None => self.0.push((name.clone(), change(0))),
        }
    }

    /// Adds `times` the other, which may be negative.
    pub fn add(&mut self, other: &Self, times: i64) {
        other.iter().for_each(|(name, more)| self.update(name, |own| own.saturating_add(more.saturating_mul(times))));
    }
}

#[cfg(test)]
mod tests {
    use super::parse_millis;

    #[test]
    fn reads_every_form_of_a_quantity() {
        for (text, millis) in [
            ("2", 2000),
            ("500m", 500),
            ("0.1", 100),
            (".5Ki", 512_000),
            ("1.5Gi", 1_610_612_736_000),
            ("+1k", 1_000_000),
            ("12e3", 12_000_000),
            ("1E-3", 1),
            ("1n", 1),
            ("8Ei", i64::MAX),
        ] {
            assert_eq!(parse_millis(text), Some(millis), "{text}");
        }
        assert_eq!(["", "1GB", "-1", "1 Gi", "1.2.3", "Mi"].map(parse_millis), [None; 6]);
    }
}
