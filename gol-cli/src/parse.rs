//! Parsers for the numbers in flags and arguments: counts, sizes, coordinates and times.
//!
//! A *count* is a whole number that is not negative, in any form that [`parse_count`] reads:
//! `1000`, `1,000`, `1e9` or `2^64`. Each error is a message for clap to print after the bad value.

use std::ops::RangeInclusive;
use std::time::Duration;

use gol::text::parse_count;
use gol::{BigInt, BigUint, Bounds, Coordinate};

/// The widths and heights that a picture may have, in pixels.
const PICTURE_SIDES: RangeInclusive<u32> = 2..=16384;

/// Huge numbers are slow to parse, so a list of numbers must be shorter than this many bytes.
const MAX_LIST_BYTES: usize = 5000;

/// The longest time that a flag may give, which is about 32 years. Without a limit, converting the
/// time or adding it to the clock could overflow.
const MAX_SECONDS: f64 = 1e9;

/// The character `−`, which a number may have in place of `-` if it was copied from a document.
const UNICODE_MINUS_SIGN: char = '\u{2212}';

/// Parses a count of 1 or more.
pub(crate) fn positive_count(text: &str) -> Result<BigUint, String> {
    let number = parse_count(text)?;
    if number == BigUint::ZERO {
        return Err("it must be 1 or more".into());
    }
    Ok(number)
}

/// Parses a count that fits in a `u64`.
pub(crate) fn u64_count(text: &str) -> Result<u64, String> {
    let number = parse_count(text)?;
    u64::try_from(number).map_err(|_| "that is too large: keep below 2^64".into())
}

/// Parses `WIDTHxHEIGHT`.
pub(crate) fn size(text: &str) -> Result<(u32, u32), String> {
    if let Some((width, height)) = text.split_once(['x', 'X'])
        && let Some(width) = positive_u32(width)
        && let Some(height) = positive_u32(height)
    {
        return Ok((width, height));
    }
    Err("write WIDTHxHEIGHT, such as 256x256, with each from 1 to 2^32 - 1".into())
}

fn positive_u32(text: &str) -> Option<u32> {
    let number = positive_count(text).ok()?;
    u32::try_from(number).ok()
}

/// Parses `WIDTHxHEIGHT` as the size of a picture, in pixels.
pub(crate) fn picture_size(text: &str) -> Result<(u32, u32), String> {
    if let Ok((width, height)) = size(text)
        && PICTURE_SIDES.contains(&width)
        && PICTURE_SIDES.contains(&height)
    {
        return Ok((width, height));
    }
    Err("write WIDTHxHEIGHT, such as 800x600, with each from 2 to 16384".into())
}

/// Parses a probability, from 0 to 1.
pub(crate) fn probability(text: &str) -> Result<f64, String> {
    match text.parse::<f64>() {
        Ok(probability) if (0.0..=1.0).contains(&probability) => Ok(probability),
        _ => Err("write a chance from 0 to 1, such as 0.3".into()),
    }
}

/// Parses a positive number of seconds, which may have a fraction.
pub(crate) fn seconds(text: &str) -> Result<Duration, String> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds > 0.0 && seconds <= MAX_SECONDS => {
            Ok(Duration::from_secs_f64(seconds))
        }
        _ => Err("write a number of seconds above 0, such as 600 or 0.5".into()),
    }
}

/// Parses `X,Y`.
pub(crate) fn coordinate(text: &str) -> Result<Coordinate<BigInt>, String> {
    let Some([x, y]) = integer_list(text) else {
        return Err("write two whole numbers as X,Y, such as 14,-2".into());
    };
    Ok(Coordinate::new(x, y))
}

/// Parses `X,Y,WIDTH,HEIGHT`.
pub(crate) fn region(text: &str) -> Result<Bounds, String> {
    let [x, y, width, height] = integer_list(text)
        .ok_or("write the top left cell and the size as X,Y,WIDTH,HEIGHT, such as -10,0,40,20")?;
    Bounds::new(x, y, width, height)
        .ok_or_else(|| "the rectangle has no cells: WIDTH and HEIGHT must be 1 or more".into())
}

/// Parses exactly `N` integers that are separated by commas.
fn integer_list<const N: usize>(text: &str) -> Option<[BigInt; N]> {
    if text.len() >= MAX_LIST_BYTES {
        return None;
    }
    let mut integers = Vec::new();
    for item in text.split(',') {
        integers.push(integer(item.trim())?);
    }
    integers.try_into().ok()
}

/// Parses a count that may have a sign before it.
fn integer(text: &str) -> Option<BigInt> {
    if let Some(unsigned) = text.strip_prefix(['-', UNICODE_MINUS_SIGN]) {
        let magnitude = parse_count(unsigned).ok()?;
        return Some(-BigInt::from(magnitude));
    }
    let unsigned = text.strip_prefix('+').unwrap_or(text);
    let magnitude = parse_count(unsigned).ok()?;
    Some(BigInt::from(magnitude))
}
