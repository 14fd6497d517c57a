//! Numbers as people type them.

use std::time::Duration;

use gol::{BigInt, BigUint, Bounds, Condition, Coordinate};

/// Well past the deepest pattern, and small enough to compute at once.
const MOST_BITS: u64 = 1 << 16;

/// `1000`, `1_000`, `1,000`, `1e9`, `2.5e6`, `2^64` or `10^100`.
pub(crate) fn count(text: &str) -> Result<BigUint, String> {
    let power = |base: BigUint, exponent: &str| match u32::try_from(digits(exponent)?) {
        Ok(exponent) if base.bits() * u64::from(exponent) <= MOST_BITS => Some(Ok(base.pow(exponent))),
        _ => Some(Err("that is too large: keep below 2^32000")),
    };
    let parsed = || match (text.split_once('^'), text.split_once(['e', 'E'])) {
        (Some((base, exponent)), _) => power(digits(base)?, exponent),
        (_, Some((mantissa, exponent))) => {
            let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
            let fraction = Some(fraction).filter(|fraction| !fraction.contains(','))?.replace('_', "");
            let whole = if whole.is_empty() { String::new() } else { digits(whole)?.to_string() };
            let (mantissa, places) = (digits(&format!("{whole}{fraction}"))?, fraction.len() as u32);
            let (scaled, divisor) = match power(10u32.into(), exponent.trim_start_matches('+'))? {
                Ok(scale) => (mantissa * scale, BigUint::from(10u32).pow(places)),
                too_large => return Some(too_large),
            };
            (&scaled % &divisor == BigUint::ZERO).then(|| Ok(scaled / divisor))
        }
        _ => digits(text).map(Ok),
    };
    Ok(parsed().unwrap_or(Err("write a whole number, such as 1000, 1,000, 1e9 or 2^64"))?)
}

/// Commas must part thousands, so that a decimal comma is never misread.
fn digits(text: &str) -> Option<BigUint> {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_' || byte == b',');
    let is_grouped = text.split(',').skip(1).all(|group| group.len() == 3) && !text.starts_with(',');
    (is_plain && is_grouped).then(|| text.replace(',', "").parse().ok()).flatten()
}

pub(crate) fn positive_count(text: &str) -> Result<BigUint, String> {
    Some(count(text)?).filter(|count| *count != BigUint::ZERO).ok_or_else(|| "it must be 1 or more".into())
}

pub(crate) fn small_count(text: &str) -> Result<u64, String> {
    u64::try_from(count(text)?).map_err(|_| "that is too large: keep below 2^64".into())
}

/// `512M`, `4G`, `4GB` or `4GiB`, all powers of two.
pub fn bytes(text: &str) -> Result<u64, String> {
    let text = text.to_ascii_uppercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let prefix = unit.strip_suffix("IB").or(unit.strip_suffix('B')).unwrap_or(unit);
    let power = ["", "K", "M", "G", "T"].iter().position(|known| *known == prefix);
    let size = number.trim().parse::<f64>().ok().zip(power).map(|(number, power)| number * 1024f64.powi(power as i32));
    let size = size.filter(|size| (1.0..u64::MAX as f64).contains(size));
    size.map(|size| size as u64).ok_or_else(|| "write a size, such as 512M, 4G or 4GiB".into())
}

/// `WIDTHxHEIGHT`.
pub(crate) fn size(text: &str) -> Result<(u32, u32), String> {
    let side = |text| u32::try_from(positive_count(text).ok()?).ok();
    let sides = text.split_once(['x', 'X']).and_then(|(width, height)| side(width).zip(side(height)));
    sides.ok_or_else(|| "write WIDTHxHEIGHT, such as 256x256, with each from 1 to 2^32 - 1".into())
}

pub(crate) fn density(text: &str) -> Result<f64, String> {
    let density = text.parse().ok().filter(|density| (0.0..=1.0).contains(density));
    density.ok_or_else(|| "write a chance from 0 to 1, such as 0.3".into())
}

/// The size of a picture, in pixels.
pub(crate) fn picture_size(text: &str) -> Result<(u32, u32), String> {
    let size = size(text).ok().filter(|&(width, height)| width.min(height) >= 2 && width.max(height) <= 16384);
    size.ok_or_else(|| "write WIDTHxHEIGHT, such as 800x600, with each from 2 to 16384".into())
}

/// Counts with signs, between commas.
fn integers<const N: usize>(text: &str) -> Option<[BigInt; N]> {
    let integer = |text: &str| match text.strip_prefix(['-', '\u{2212}']) {
        Some(size) => Some(-BigInt::from(count(size).ok()?)),
        None => Some(count(text.strip_prefix('+').unwrap_or(text)).ok()?.into()),
    };
    let numbers = Some(text).filter(|text| text.len() < 5000)?.split(',').map(|number| integer(number.trim()));
    numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// `X,Y`.
pub(crate) fn cell(text: &str) -> Result<Coordinate<BigInt>, String> {
    let cell = integers(text).map(|[x, y]| Coordinate::new(x, y));
    cell.ok_or_else(|| "write two whole numbers as X,Y, such as 14,-2".into())
}

/// `X,Y,WIDTH,HEIGHT`.
pub(crate) fn region(text: &str) -> Result<Bounds, String> {
    let [x, y, width, height] =
        integers(text).ok_or("write the top left cell and the size as X,Y,WIDTH,HEIGHT, such as -10,0,40,20")?;
    Bounds::new(x, y, width, height).ok_or_else(|| "it holds no cell: WIDTH and HEIGHT are each 1 or more".into())
}

pub(crate) fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0 && seconds <= 1e9);
    seconds.map(Duration::from_secs_f64).ok_or_else(|| "write a number of seconds above 0, such as 600 or 0.5".into())
}

/// `dies`, `repeats`, `population>N` or `population<N`.
pub fn condition(text: &str) -> Result<Condition, String> {
    const KNOWN: &str = "write dies, repeats, population>N or population<N";
    let text = String::from_iter(text.split_whitespace()).to_ascii_lowercase();
    let cells = |text| count(text).map_err(|cause| format!("after population> or population<, {cause}"));
    match (&text[..], text.strip_prefix("population").and_then(|rest| rest.split_at_checked(1))) {
        ("dies", _) => Ok(Condition::Dies),
        ("repeats", _) => Ok(Condition::Repeats),
        ("population", _) => Err(format!("{KNOWN}. A shell takes > and < for itself, so put quotes around it")),
        (_, Some((">", most))) => cells(most).map(Condition::PopulationAbove),
        (_, Some(("<", least))) => cells(least).map(Condition::PopulationBelow),
        _ => Err(KNOWN.into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_in_every_spelling() {
        for text in ["1000", "1_000", "1,000", "1e3", "1E+3", "0.1e4", ".1e4", "1.000_000e3", "1,000.0e0", "10^3"] {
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
        assert_eq!(["512M", "0.5g", "512MiB", "524288kB", "536870912"].map(bytes), [const { Ok(1 << 29) }; 5]);
        assert!(["", "0", "-1G", "4X", "G", "inf", "99999999999T"].iter().all(|text| bytes(text).is_err()));
    }
}
