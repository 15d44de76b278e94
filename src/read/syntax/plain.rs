//! What an unquoted scalar means to kubectl, which reads YAML 1.1.

/// The meaning of a scalar. Dates and sexagesimals are strings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scalar {
    Null,
    Bool(bool),
    Integer(i64),
    /// A fraction, an exponent, or an integer outside 64 bits.
    Number,
    String,
}

pub(crate) fn resolve(text: &str) -> Scalar {
    match text.as_bytes() {
        [b'0'..=b'9' | b'+' | b'-' | b'.', ..] => number(text),
        word if word.len() > 5 => Scalar::String,
        b"" | b"~" | b"null" | b"Null" | b"NULL" => Scalar::Null,
        b"true" | b"True" | b"TRUE" | b"y" | b"Y" | b"yes" | b"Yes" | b"YES" | b"on" | b"On" | b"ON" => {
            Scalar::Bool(true)
        }
        b"false" | b"False" | b"FALSE" | b"n" | b"N" | b"no" | b"No" | b"NO" | b"off" | b"Off" | b"OFF" => {
            Scalar::Bool(false)
        }
        _ => Scalar::String,
    }
}

fn unsigned(bytes: &[u8]) -> &[u8] {
    match bytes {
        [b'+' | b'-', rest @ ..] => rest,
        _ => bytes,
    }
}

fn number(text: &str) -> Scalar {
    if matches!(unsigned(text.as_bytes()), b".inf" | b".Inf" | b".INF") || matches!(text, ".nan" | ".NaN" | ".NAN") {
        return Scalar::Number;
    }
    let mut bytes = text.as_bytes().to_vec();
    if !text.starts_with('.') {
        bytes.retain(|&byte| byte != b'_');
    }
    let (radix, digits) = match unsigned(&bytes) {
        [b'0', b'x' | b'X', digits @ ..] => (16, digits),
        [b'0', b'o' | b'O', digits @ ..] => (8, digits),
        [b'0', b'b' | b'B', digits @ ..] => (2, digits),
        digits @ [b'0', ..] if digits.iter().all(|digit| matches!(digit, b'0'..=b'7')) => (8, digits),
        digits => (10, digits),
    };
    let add =
        |sum: u64, digit: &u8| sum.checked_mul(radix.into())?.checked_add(char::from(*digit).to_digit(radix)?.into());
    match digits.iter().try_fold(0, add).filter(|_| !digits.is_empty()) {
        Some(size) if text.starts_with('-') => 0_i64.checked_sub_unsigned(size).map_or(Scalar::Number, Scalar::Integer),
        Some(size) => i64::try_from(size).map_or(Scalar::Number, Scalar::Integer),
        None if decimal(&bytes).is_some_and(|number| number.is_finite()) => Scalar::Number,
        None => Scalar::String,
    }
}

/// A decimal number as `digits` × 10 ^ `exponent`.
struct Decimal {
    digits: Vec<u8>,
    exponent: i64,
}

impl Decimal {
    /// One that a 64-bit float cannot hold, such as the commit hash `1234e567`, stays a string.
    fn is_finite(&self) -> bool {
        let magnitude = self.digits.len() as i64 + self.exponent;
        self.digits.is_empty() || magnitude < 309 || (magnitude == 309 && self.digits.as_slice() < b"17976931348623159")
    }
}

fn decimal(bytes: &[u8]) -> Option<Decimal> {
    let mut parts = unsigned(bytes).splitn(2, |byte| matches!(byte, b'e' | b'E'));
    let mut number = Decimal { digits: Vec::new(), exponent: 0 };
    let (mut point, mut any) = (false, false);
    for &byte in parts.next()? {
        match byte {
            b'.' if !point => point = true,
            b'0'..=b'9' => {
                any = true;
                number.exponent -= i64::from(point);
                if byte != b'0' || !number.digits.is_empty() {
                    number.digits.push(byte);
                }
            }
            _ => return None,
        }
    }
    if let Some(exponent) = parts.next() {
        let digits = Some(unsigned(exponent)).filter(|digits| !digits.is_empty())?;
        let size = digits
            .iter()
            .try_fold(0, |sum, digit| Some((sum * 10 + i64::from(char::from(*digit).to_digit(10)?)).min(1 << 40)))?;
        number.exponent += if exponent.starts_with(b"-") { -size } else { size };
    }
    any.then_some(number)
}

/// The value of a number such as `1e3` or `30.0`, which kubectl sends as an integer.
pub(crate) fn whole_number(text: &str) -> Option<i64> {
    let Decimal { mut digits, mut exponent } = decimal(text.as_bytes())?;
    while digits.pop_if(|digit| *digit == b'0').is_some() {
        exponent += 1;
    }
    let size = digits.iter().try_fold(0_i64, |sum, digit| sum.checked_mul(10)?.checked_add((digit - b'0').into()))?;
    let size = if size == 0 { 0 } else { size.checked_mul(10_i64.checked_pow(exponent.try_into().ok()?)?)? };
    Some(if text.starts_with('-') { -size } else { size })
}

#[cfg(test)]
mod tests {
    use super::{Scalar, resolve, whole_number};

    #[test]
    fn reads_scalars_as_kubectl_does() {
        let cases = [
            (Scalar::Integer(15), &["017", "0o17", "0xF", "1_5", "+15", "0b1111"][..]),
            (Scalar::Number, &["1e3", "1.5", ".5", "5.", "-.inf", "9223372036854775808", "1e308"]),
            (Scalar::String, &["1.2.3", "12e", "12:30", "2026-03-01", "0x", "-", ".", "yEs", "1234e567", "_1"]),
        ];
        for (meaning, texts) in cases {
            for text in texts {
                assert_eq!(resolve(text), meaning, "{text}");
            }
        }
    }

    #[test]
    fn finds_whole_numbers() {
        let found = ["1e3", "30.0", "-2.5e1", "0.0", "1.5", "1e30"].map(whole_number);
        assert_eq!(found, [Some(1000), Some(30), Some(-25), Some(0), None, None]);
    }
}
