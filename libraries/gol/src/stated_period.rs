//! Checks an apgcode against the period that it states. Nothing else shows that one was cut short.

use gol_core::{Control, Error, Rule, Topology, Universe};
use gol_formats::{Loaded, Warning};

use crate::engines::AutoEngine;
use crate::{Rewindable, shift_between};

/// A longer period is not checked. With [`MAX_MEMORY`], this keeps a check of cells that explode to
/// under a second.
const MAX_PERIOD: u64 = 4096;
const MAX_MEMORY: u64 = 4 << 20;

/// Adds a warning to an apgcode that does not repeat as it says, either under its rule or under
/// Conway's. [`load`](crate::load) does this, and a [`Reader`](crate::Reader) does not.
///
/// ```
/// let cut = gol::check_period(gol::Reader::new().read_bytes("xq4_15")?);
/// assert!(cut.warnings[0].to_string().contains("cut short"));
/// # Ok::<(), gol::FileError>(())
/// ```
pub fn check_period(mut loaded: Loaded) -> Loaded {
    let Some(period @ ..=MAX_PERIOD) = loaded.stated_period else {
        return loaded;
    };
    let universe = &loaded.file.universe;
    let repeats_under = |rule: Rule| repeats(universe, rule, period).unwrap_or(false);
    if !repeats_under(universe.rule().clone()) && !repeats_under(Rule::default()) {
        let rule = universe.rule();
        let sign = format!(
            "the apgcode's cells do not repeat after {period} generations of {rule}. Or it is of another rule"
        );
        loaded.warnings.push(Warning::MayBeCutShort(sign));
    }
    loaded
}

fn repeats(cells: &Universe, rule: Rule, period: u64) -> Result<bool, Error> {
    let control = Control::new().with_threads(1).with_memory_limit(MAX_MEMORY);
    let start = cells
        .clone()
        .with_topology(Topology::UNBOUNDED)?
        .with_rule(rule)?;
    let mut run = Rewindable::new(Box::new(AutoEngine::new()), &start, &control)?;
    let end = run.snapshot_at(&(start.generation() + period))?;
    Ok(shift_between(&start, &end, &control)?.is_some())
}
