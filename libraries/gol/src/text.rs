//! Reads and writes numbers as people do, and makes text safe to show. Every front end uses these
//! functions, so that they all accept and print the same forms.

use std::fmt::Display;

use gol_core::BigUint;
use thousands::Separable;

/// A number such as `2^64` or `1e9` may have up to about this many bits. That is far more than any
/// pattern or run can use, and still few enough to compute at once.
const MAX_POWER_BITS: u64 = 1 << 16;

const NOT_A_WHOLE_NUMBER: &str = "write a whole number, such as 1000, 1,000, 1e9 or 2^64";
/// [`power`] counts two bits for each factor of 2, so the largest power of 2 that it allows is
/// 2^32768.
const TOO_LARGE: &str = "that is too large: keep below 2^32000";

/// Reads a whole number, such as `1000`, `1_000`, `1,000`, `1e9`, `2.5e6`, `2^64` or `10^100`.
///
/// # Errors
/// A message that says what to write instead.
pub fn parse_count(text: &str) -> Result<BigUint, String> {
    if let Some((base, exponent)) = text.split_once('^') {
        power(&parse_digits(base)?, &parse_digits(exponent)?)
    } else if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
        parse_scientific(mantissa, exponent)
    } else {
        parse_digits(text)
    }
}

/// Reads a number such as `2.5e6`, given the text on each side of the `e`. That example is computed
/// as 25 * 10^6 / 10^1.
fn parse_scientific(mantissa: &str, exponent: &str) -> Result<BigUint, String> {
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    if fraction.contains(',') {
        return Err(NOT_A_WHOLE_NUMBER.into());
    }
    let fraction_digits = fraction.replace('_', "");
    // The whole part may be missing, as in `.5e3`. If it is there, parsing it checks its commas and
    // removes them.
    let whole_digits = if whole.is_empty() {
        String::new()
    } else {
        parse_digits(whole)?.to_string()
    };
    let without_point = parse_digits(&format!("{whole_digits}{fraction_digits}"))?;
    let exponent = parse_digits(exponent.trim_start_matches('+'))?;

    let ten = BigUint::from(10u32);
    let numerator = without_point * power(&ten, &exponent)?;
    let denominator = ten.pow(fraction_digits.len() as u32);
    if &numerator % &denominator != BigUint::ZERO {
        return Err(NOT_A_WHOLE_NUMBER.into());
    }
    Ok(numerator / denominator)
}

/// Computes `base` to the power of `exponent`, unless the result could be longer than
/// [`MAX_POWER_BITS`].
fn power(base: &BigUint, exponent: &BigUint) -> Result<BigUint, String> {
    match u32::try_from(exponent) {
        Ok(exponent) if base.bits() * u64::from(exponent) <= MAX_POWER_BITS => {
            Ok(base.pow(exponent))
        }
        _ => Err(TOO_LARGE.into()),
    }
}

/// Reads decimal digits, which may have underscores or commas between them. A comma must be
/// followed by a group of three, so that a decimal comma, as in `1,5`, is not misread.
fn parse_digits(text: &str) -> Result<BigUint, String> {
    let has_only_digits_and_separators = text
        .bytes()
        .all(|byte| byte.is_ascii_digit() || byte == b'_' || byte == b',');
    let commas_separate_thousands =
        !text.starts_with(',') && text.split(',').skip(1).all(|group| group.len() == 3);
    if !has_only_digits_and_separators || !commas_separate_thousands {
        return Err(NOT_A_WHOLE_NUMBER.into());
    }
    // The parser of `BigUint` skips underscores itself.
    let without_commas = text.replace(',', "");
    without_commas
        .parse()
        .map_err(|_| NOT_A_WHOLE_NUMBER.into())
}

/// Reads an amount of memory, such as `512M`, `4G`, `4GB` or `4GiB`, and returns it in bytes. Every
/// unit is a power of two, so the last three are equal.
///
/// # Errors
/// A message that says what to write instead.
pub fn parse_bytes(text: &str) -> Result<u64, String> {
    match parse_size::Config::new().with_binary().parse_size(text) {
        Ok(bytes) if bytes > 0 => Ok(bytes),
        _ => Err("write a size, such as 512M, 4G or 4GiB".into()),
    }
}

/// Writes a number with commas between the thousands, such as `1,103`.
pub fn with_commas(number: impl Display) -> String {
    number.separate_with_commas()
}

/// Writes a number with the right form of a noun, such as `1 soup` or `1,000 soups`.
pub fn count_with_noun(number: impl Display, singular: &str, plural: &str) -> String {
    let number = with_commas(number);
    let noun = if number == "1" { singular } else { plural };
    format!("{number} {noun}")
}

/// Replaces the control characters in untrusted text, so that a terminal cannot take them as
/// commands. A tab becomes a space, and any other becomes the Unicode replacement character.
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
            assert_eq!(parse_count(text), Ok(1000u32.into()), "{text}");
        }
        assert_eq!(parse_count("2^64"), Ok((1u128 << 64).into()));
        assert_eq!(parse_count("10^100"), Ok(BigUint::from(10u32).pow(100)));
    }

    #[test]
    fn counts_that_are_malformed_fractional_or_huge_are_refused() {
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
            assert!(parse_count(text).is_err(), "{text}");
        }
    }

    #[test]
    fn units_of_memory_are_powers_of_two() {
        for text in ["512M", "0.5g", "512MiB", "524288kB", "536870912"] {
            assert_eq!(parse_bytes(text), Ok(512 * 1024 * 1024), "{text}");
        }
    }

    #[test]
    fn amounts_of_memory_that_are_malformed_zero_or_huge_are_refused() {
        for text in ["", "0", "-1G", "4X", "G", "inf", "99999999999T"] {
            assert!(parse_bytes(text).is_err(), "{text}");
        }
    }
}
