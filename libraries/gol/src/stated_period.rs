//! Checks that the cells of an apgcode have the period that the code states.
//!
//! An *apgcode* is the standard code for an object. In `xq4_153`, `xq4` means a spaceship of period
//! 4, and `153` encodes its cells. A code that has lost its last characters is still valid, so
//! running the cells is the only way to notice the loss.

use gol_core::{Control, Error, Rule, Topology, Universe};
use gol_formats::{Loaded, Warning};

use crate::engines::AutoEngine;
use crate::repeats::shift_between;
use crate::rewindable::Rewindable;

/// A longer period is not checked. Together with [`MAX_MEMORY_BYTES`], this keeps the check under a
/// second even if the cells grow explosively.
const MAX_PERIOD: u64 = 4096;
/// The memory limit for the check.
const MAX_MEMORY_BYTES: u64 = 4 << 20;

/// If the pattern came from an apgcode, checks that it repeats with the period that the code
/// states. Adds a warning if it does so neither under its own rule nor under Conway's.
///
/// [`load`](crate::load()) calls this, but a [`Reader`](crate::Reader) does not.
///
/// ```
/// // The code of a glider is `xq4_153`.
/// let truncated = gol::check_period(gol::Reader::new().read_bytes("xq4_15")?);
/// assert!(truncated.warnings[0].to_string().contains("cut short"));
/// # Ok::<(), gol::FileError>(())
/// ```
pub fn check_period(mut loaded: Loaded) -> Loaded {
    let Some(period) = loaded.stated_period else {
        return loaded;
    };
    if period > MAX_PERIOD {
        return loaded;
    }
    let universe = &loaded.file.universe;
    let rule = universe.rule();
    // An error, such as reaching the memory limit, counts as a failure to repeat.
    let repeats_under = |rule: Rule| repeats_after(universe, rule, period).unwrap_or(false);
    // An apgcode names no rule. A code whose cells repeat under Conway's rule is complete, even
    // if the user has chosen another rule.
    let conways_rule = Rule::default();
    if !repeats_under(rule.clone()) && !repeats_under(conways_rule) {
        let evidence = format!(
            "the apgcode's cells do not repeat after {period} generations of {rule}. \
             The code may also be meant for another rule"
        );
        loaded.warnings.push(Warning::MayBeCutShort(evidence));
    }
    loaded
}

/// Whether the cells come again after `period` generations of `rule`, in place or shifted.
fn repeats_after(cells: &Universe, rule: Rule, period: u64) -> Result<bool, Error> {
    let control = Control::new()
        .with_threads(1)
        .with_memory_limit(MAX_MEMORY_BYTES);
    let start = cells
        .clone()
        .with_topology(Topology::UNBOUNDED)?
        .with_rule(rule)?;
    let mut run = Rewindable::new(Box::new(AutoEngine::new()), &start, &control)?;
    let end = run.snapshot_at(&(start.generation() + period))?;
    Ok(shift_between(&start, &end, &control)?.is_some())
}
