//! Numbers as people type and read them, and text that is safe to show. Every front end uses these,
//! so all say the same.

use std::fmt::Display;

use gol_core::BigUint;
use thousands::Separable;

/// Well past the deepest pattern, and small enough to compute at once.
const MAX_BITS: u64 = 1 << 16;

/// Reads `1000`, `1_000`, `1,000`, `1e9`, `2.5e6`, `2^64` or `10^100`.
///
/// # Errors
/// What to write instead.
pub fn count(text: &str) -> Result<BigUint, String> {
    let power = |base: BigUint, exponent: &str| match u32::try_from(digits(exponent)?) {
        Ok(exponent) if base.bits() * u64::from(exponent) <= MAX_BITS => {
            Some(Ok(base.pow(exponent)))
        }
        _ => Some(Err("that is too large: keep below 2^32000")),
    };
    let parsed = || match (text.split_once('^'), text.split_once(['e', 'E'])) {
        (Some((base, exponent)), _) => power(digits(base)?, exponent),
        (_, Some((mantissa, exponent))) => {
            let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
            let fraction = Some(fraction)
                .filter(|fraction| !fraction.contains(','))?
                .replace('_', "");
            let whole = if whole.is_empty() {
                String::new()
            } else {
                digits(whole)?.to_string()
            };
            let mantissa = digits(&format!("{whole}{fraction}"))?;
            let places = fraction.len() as u32;
            let (scaled, divisor) = match power(10u32.into(), exponent.trim_start_matches('+'))? {
                Ok(scale) => (mantissa * scale, BigUint::from(10u32).pow(places)),
                too_large => return Some(too_large),
            };
            (&scaled % &divisor == BigUint::ZERO).then(|| Ok(scaled / divisor))
        }
        _ => digits(text).map(Ok),
    };
    Ok(parsed().unwrap_or(Err(
        "write a whole number, such as 1000, 1,000, 1e9 or 2^64",
    ))?)
}

/// Commas must part thousands, so that a decimal comma is never misread.
fn digits(text: &str) -> Option<BigUint> {
    let is_plain = text
        .bytes()
        .all(|byte| byte.is_ascii_digit() || byte == b'_' || byte == b',');
    let is_grouped =
        text.split(',').skip(1).all(|group| group.len() == 3) && !text.starts_with(',');
    (is_plain && is_grouped)
        .then(|| text.replace(',', "").parse().ok())
        .flatten()
}

/// Reads a size of memory: `512M`, `4G`, `4GB` or `4GiB`, all powers of two.
///
/// # Errors
/// What to write instead.
pub fn bytes(text: &str) -> Result<u64, String> {
    match parse_size::Config::new().with_binary().parse_size(text) {
        Ok(bytes @ 1..) => Ok(bytes),
        _ => Err("write a size, such as 512M, 4G or 4GiB".into()),
    }
}

/// Such as `1,103`.
pub fn grouped(number: impl Display) -> String {
    number.separate_with_commas()
}

/// Such as `1 soup` or `1,000 soups`.
pub fn counted(number: impl Display, one: &str, many: &str) -> String {
    let number = grouped(number);
    format!("{number} {}", if number == "1" { one } else { many })
}

/// Someone else's text, with nothing left in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace('\t', " ")
        .replace(char::is_control, "\u{fffd}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_in_every_spelling() {
        for text in [
            "1000",
            "1_000",
            "1,000",
            "1e3",
            "1E+3",
            "0.1e4",
            ".1e4",
            "1.000_000e3",
            "1,000.0e0",
            "10^3",
        ] {
            assert_eq!(count(text), Ok(1000u32.into()), "{text}");
        }
        assert_eq!(count("2^64"), Ok((1u128 << 64).into()));
        assert_eq!(count("10^100").unwrap().to_string().len(), 101);
    }

    #[test]
    fn what_is_not_a_whole_count_is_refused() {
        for text in [
            "",
            "-1",
            "1,5",
            ",100",
            "1.5",
            "1.55e1",
            "1.0,000e9",
            "1e-3",
            "e3",
            "2^",
            "2^2^2",
            "9^999999999",
            "1e99999999999",
        ] {
            assert!(count(text).is_err(), "{text}");
        }
    }

    #[test]
    fn sizes_of_memory_are_powers_of_two() {
        assert_eq!(
            ["512M", "0.5g", "512MiB", "524288kB", "536870912"].map(bytes),
            [const { Ok(1 << 29) }; 5]
        );
        assert!(
            ["", "0", "-1G", "4X", "G", "inf", "99999999999T"]
                .iter()
                .all(|text| bytes(text).is_err())
        );
    }
}
