//! Numbers as people type them.

use std::time::Duration;

use gol::text::count;
use gol::{BigInt, BigUint, Bounds, Coordinate};

pub(crate) fn positive_count(text: &str) -> Result<BigUint, String> {
    Some(count(text)?)
        .filter(|count| *count != BigUint::ZERO)
        .ok_or_else(|| "it must be 1 or more".into())
}

pub(crate) fn small_count(text: &str) -> Result<u64, String> {
    u64::try_from(count(text)?).map_err(|_| "that is too large: keep below 2^64".into())
}

/// `WIDTHxHEIGHT`.
pub(crate) fn size(text: &str) -> Result<(u32, u32), String> {
    let side = |text| u32::try_from(positive_count(text).ok()?).ok();
    let sides = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| side(width).zip(side(height)));
    sides.ok_or_else(|| "write WIDTHxHEIGHT, such as 256x256, with each from 1 to 2^32 - 1".into())
}

pub(crate) fn density(text: &str) -> Result<f64, String> {
    let density = text
        .parse()
        .ok()
        .filter(|density| (0.0..=1.0).contains(density));
    density.ok_or_else(|| "write a chance from 0 to 1, such as 0.3".into())
}

/// The size of a picture, in pixels.
pub(crate) fn picture_size(text: &str) -> Result<(u32, u32), String> {
    let size = size(text)
        .ok()
        .filter(|&(width, height)| width.min(height) >= 2 && width.max(height) <= 16384);
    size.ok_or_else(|| "write WIDTHxHEIGHT, such as 800x600, with each from 2 to 16384".into())
}

/// Counts with signs, between commas.
fn integers<const N: usize>(text: &str) -> Option<[BigInt; N]> {
    let integer = |text: &str| match text.strip_prefix(['-', '\u{2212}']) {
        Some(size) => Some(-BigInt::from(count(size).ok()?)),
        None => Some(count(text.strip_prefix('+').unwrap_or(text)).ok()?.into()),
    };
    let numbers = Some(text)
        .filter(|text| text.len() < 5000)?
        .split(',')
        .map(|number| integer(number.trim()));
    numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// `X,Y`.
pub(crate) fn cell(text: &str) -> Result<Coordinate<BigInt>, String> {
    let cell = integers(text).map(|[x, y]| Coordinate::new(x, y));
    cell.ok_or_else(|| "write two whole numbers as X,Y, such as 14,-2".into())
}

/// `X,Y,WIDTH,HEIGHT`.
pub(crate) fn region(text: &str) -> Result<Bounds, String> {
    let [x, y, width, height] = integers(text)
        .ok_or("write the top left cell and the size as X,Y,WIDTH,HEIGHT, such as -10,0,40,20")?;
    Bounds::new(x, y, width, height)
        .ok_or_else(|| "it holds no cell: WIDTH and HEIGHT are each 1 or more".into())
}

pub(crate) fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text
        .parse()
        .ok()
        .filter(|&seconds: &f64| seconds > 0.0 && seconds <= 1e9);
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| "write a number of seconds above 0, such as 600 or 0.5".into())
}
