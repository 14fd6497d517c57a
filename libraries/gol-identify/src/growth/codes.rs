//! Catagolue's codes for objects that grow. They are made from populations alone, so they cannot be
//! decoded.

use gol::{Control, Error, Universe};
use md5::{Digest, Md5};

use crate::run::Run;
use crate::trend::best_line;

/// A `yl` code is made from three times this many populations, and its period is less than this.
const THIRD: usize = 4800;
pub(super) const LINEAR_GENERATIONS: u64 = 3 * THIRD as u64;
/// A `zz_` code is made from so many populations, so many generations apart.
pub(super) const OTHER_SAMPLES: usize = 8000;
pub(super) const OTHER_STEP: u64 = 128;

/// The `yl` code and its period, from the populations of [`LINEAR_GENERATIONS`] generations in a
/// row.
pub(super) fn linear(populations: &[i128]) -> Option<(String, u64)> {
    let populations = populations.get(..3 * THIRD)?;
    let gain = |at: usize, lag: usize| populations[at + lag] - populations[at];
    let period =
        (1..THIRD).find(|&lag| (0..THIRD).all(|at| gain(at, lag) == gain(at + lag, lag)))?;
    let inner = (1..=period)
        .find(|&lag| (0..THIRD).all(|at| gain(at, period) == gain(at + lag, period)))?;
    let [sum, squares, cubes] = [1, 2, 3].map(|power| {
        (0..period)
            .map(|at| gain(at, inner).pow(power))
            .sum::<i128>()
    });
    let hash = hex::encode(Md5::digest(format!("{squares}#{cubes}")));
    (sum > 0).then(|| (format!("yl{period}_{inner}_{sum}_{hash}"), period as u64))
}

/// The `yl` code of a pattern whose growth is steady. `period` is that of every fourth population,
/// and `lap` that of the cells, so two laps tell all the rest.
pub(super) fn linear_with_lap(
    steady: &Universe,
    period: u64,
    lap: u64,
    control: &Control,
) -> Result<Option<String>, Error> {
    if period >= 4 * THIRD as u64 {
        return Ok(None);
    }
    let mut populations =
        Run::stepping(steady, control)?.populations(LINEAR_GENERATIONS.min(2 * lap))?;
    for at in populations.len()..LINEAR_GENERATIONS as usize {
        populations.push(2 * populations[at - lap as usize] - populations[at - 2 * lap as usize]);
    }
    Ok(linear(&populations).map(|(code, _)| code))
}

/// The `zz_` code, from [`OTHER_SAMPLES`] populations, unless they do not grow. It goes by how the
/// logarithm of their running total rises.
pub(super) fn other(populations: &[i128]) -> Option<&'static str> {
    let totals = populations.iter().scan(1.0f64, |total, &population| {
        *total += population as f64;
        Some(total.ln())
    });
    let slope_against = |time: fn(f64) -> f64| {
        best_line(&Vec::from_iter(
            totals
                .clone()
                .enumerate()
                .map(|(at, total)| (time(at as f64).ln(), total)),
        ))
        .0
    };
    (slope_against(|at| at + 1.0) >= 1.15).then(|| {
        match slope_against(|at| THIRD as f64 + OTHER_STEP as f64 * at) {
            ..1.65 => "zz_REPLICATOR",
            ..2.1 => "zz_LINEAR",
            ..2.9 => "zz_EXPLOSIVE",
            _ => "zz_QUADRATIC",
        }
    })
}
