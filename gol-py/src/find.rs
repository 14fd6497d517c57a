//! Finds the copies of one pattern, the *part*, within another, for Python's `Pattern.find`.

use gol::{Finder, Topology};
use pyo3::prelude::*;

use crate::failure::{Context, Failure};
use crate::limits::ResourceLimits;
use crate::numbers::Integer;
use crate::pattern::NativePattern;
use crate::work;

/// The most matches that a search may list and still start on the caller's thread (see
/// [`work::run`]). Building a longer list there would delay Ctrl-C.
const MAX_MATCHES_OF_SMALL_SEARCH: u64 = 1000;

/// One copy, as the Python tuple `(x, y, phase, orientation)`. The phase is the number of
/// generations by which the part was advanced.
type MatchTuple = (Integer, Integer, u32, String);

/// Returns the total number of matches, and a list of at most `max_matches` of them.
#[pyfunction]
pub(crate) fn find(
    py: Python<'_>,
    pattern: &NativePattern,
    part: &NativePattern,
    any_orientation: bool,
    any_phase: bool,
    max_matches: u64,
) -> PyResult<(Integer, Vec<MatchTuple>)> {
    if part.universe().pattern().is_empty() {
        return Err(Failure::bad_input("the part has no cell to look for").into());
    }
    let pattern = pattern.clone();
    let part = part.clone();
    let is_small =
        pattern.is_small() && part.is_small() && max_matches <= MAX_MATCHES_OF_SMALL_SEARCH;
    // The limits on threads and memory are those from `gol.set_limits`.
    work::run(py, is_small, ResourceLimits::PROCESS_WIDE, move |control| {
        // Only the part's cells matter, and not its own rule or grid. To find its phases, it is run
        // on the unbounded plane, under the rule of the pattern that is searched.
        let rule = pattern.universe().rule().clone();
        let unbounded_part = part.universe().clone().with_topology(Topology::UNBOUNDED)?;
        let finder = Finder::new(unbounded_part.under_rule(rule, control)?)
            .with_any_orientation(any_orientation)
            .with_any_phase(any_phase);

        let all_matches = finder.find_in(pattern.universe(), control)?;
        let (total, listed) =
            gol::list_matches(&all_matches, max_matches, control).context("the list of matches")?;

        let mut tuples = Vec::with_capacity(listed.len());
        // A variant is the phase and the orientation in which the part matched.
        for (position, variant) in listed {
            let x = Integer::new(position.x);
            let y = Integer::new(position.y);
            tuples.push((x, y, variant.phase, variant.orientation.to_string()));
        }
        Ok((Integer::new(total), tuples))
    })
}
