//! The codes that Catagolue, the online census of Life objects, gives to objects that grow.
//!
//! - A `yl` code is for linear growth. It has the form `yl<period>_<gain period>_<sum>_<hash>`.
//! - A `zz_` code is for any other growth, and says only roughly how fast that is.
//!
//! Both are computed from populations alone, so the cells cannot be recovered from a code. The
//! constants here are part of the codes' definitions, so they must not be changed.

use gol::{Control, Error, Universe};
use md5::{Digest, Md5};

use super::period::GENERATIONS_PER_STEP;
use crate::line_fit::Line;
use crate::run::PatternRun;

/// A `yl` code's period is tested over a *window* of this many generations. The period must also be
/// shorter than the window.
const YL_WINDOW: usize = 4800;
/// A `yl` code needs the populations of this many consecutive generations: one window, and then two
/// more periods of the greatest possible length.
pub(super) const YL_GENERATIONS: u64 = 3 * YL_WINDOW as u64;

/// A `zz_` code is computed from this many samples of the population.
pub(super) const ZZ_SAMPLE_COUNT: u64 = 8000;
/// The number of generations between the samples for a `zz_` code.
pub(super) const ZZ_GENERATIONS_PER_SAMPLE: u64 = 128;
/// When the speed of growth is judged, the first sample is taken to be at this generation.
const ZZ_FIRST_GENERATION: f64 = YL_WINDOW as f64;
/// The running total of a constant population grows as time to the power 1. A population counts as
/// growing only if that exponent is at least this.
const MIN_EXPONENT_OF_GROWTH: f64 = 1.15;

/// A `yl` code, with the period that it names.
pub(super) struct YlCode {
    pub(super) code: String,
    pub(super) period: u64,
}

/// The `yl` code for the populations of [`YL_GENERATIONS`] consecutive generations. Returns `None`
/// if there are too few populations, or if they do not grow linearly with a short enough period.
pub(super) fn yl_code(populations: &[i128]) -> Option<YlCode> {
    let populations = populations.get(..YL_GENERATIONS as usize)?;
    let gain = |start: usize, length: usize| populations[start + length] - populations[start];
    // Whether delaying `start` by `delay` generations never changes the gain.
    let gain_repeats = |length: usize, delay: usize| {
        (0..YL_WINDOW).all(|start| gain(start, length) == gain(start + delay, length))
    };

    // The population gains as much in each period as in the period before.
    let period = (1..YL_WINDOW).find(|&period| gain_repeats(period, period))?;
    // The gain over one period can vary with `start`. It repeats every `gain_period` generations.
    let gain_period = (1..=period).find(|&delay| gain_repeats(period, delay))?;

    let mut sum = 0;
    let mut sum_of_squares = 0;
    let mut sum_of_cubes = 0;
    for start in 0..period {
        let cells = gain(start, gain_period);
        sum += cells;
        sum_of_squares += cells.pow(2);
        sum_of_cubes += cells.pow(3);
    }
    if sum <= 0 {
        return None;
    }
    let hash = hex::encode(Md5::digest(format!("{sum_of_squares}#{sum_of_cubes}")));
    Some(YlCode {
        code: format!("yl{period}_{gain_period}_{sum}_{hash}"),
        period: period as u64,
    })
}

/// The `yl` code of `steady`, a pattern whose growth is already linear.
///
/// `sampled_period` was found by sampling the population in every fourth generation.
/// `common_period` is a multiple of the period of every part of the pattern.
pub(super) fn yl_code_of_pattern(
    steady: &Universe,
    sampled_period: u64,
    common_period: u64,
    control: &Control,
) -> Result<Option<String>, Error> {
    // Sampling every fourth generation can make a period seem up to four times as long.
    let min_period = sampled_period / GENERATIONS_PER_STEP;
    if min_period >= YL_WINDOW as u64 {
        return Ok(None);
    }

    // Run the pattern for two common periods at most. Later populations can be extrapolated, since
    // the gain is the same in each common period.
    let generations_to_run = YL_GENERATIONS.min(2 * common_period);
    let mut populations =
        PatternRun::for_short_steps(steady, control)?.populations(generations_to_run)?;
    let period = common_period as usize;
    for generation in populations.len()..YL_GENERATIONS as usize {
        let one_period_ago = populations[generation - period];
        let two_periods_ago = populations[generation - 2 * period];
        let gain = one_period_ago - two_periods_ago;
        populations.push(one_period_ago + gain);
    }
    Ok(yl_code(&populations).map(|found| found.code))
}

/// The `zz_` code for [`ZZ_SAMPLE_COUNT`] populations, or `None` if they do not grow.
///
/// The code depends on how fast the running total of the populations grows. Its exponent is
/// 1 for a constant population, 2 for linear growth and 3 for quadratic growth.
pub(super) fn zz_code(populations: &[i128]) -> Option<&'static str> {
    // The code is defined by two fits. The first measures time in samples, and says whether there
    // is growth. The second measures it in generations, and says how fast the growth is.
    let exponent_by_sample = exponent_of_running_total(populations, |index| index + 1.0);
    if exponent_by_sample < MIN_EXPONENT_OF_GROWTH {
        return None;
    }
    let exponent_by_generation = exponent_of_running_total(populations, |index| {
        ZZ_FIRST_GENERATION + ZZ_GENERATIONS_PER_SAMPLE as f64 * index
    });
    Some(match exponent_by_generation {
        ..1.65 => "zz_REPLICATOR",
        ..2.1 => "zz_LINEAR",
        ..2.9 => "zz_EXPLOSIVE",
        _ => "zz_QUADRATIC",
    })
}

/// The slope of the running total against time, with both on logarithmic scales. `time_of` gives
/// the time of the sample that has a given index.
fn exponent_of_running_total(populations: &[i128], time_of: impl Fn(f64) -> f64) -> f64 {
    // The total starts at 1 so that it always has a logarithm.
    let mut total: f64 = 1.0;
    let mut points = Vec::with_capacity(populations.len());
    for (index, &population) in populations.iter().enumerate() {
        total += population as f64;
        points.push((time_of(index as f64).ln(), total.ln()));
    }
    Line::fit(&points).slope
}
