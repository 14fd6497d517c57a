//! Splits an unsettled *soup*, or random pattern, into pieces that do not affect each other.
//!
//! A *cluster* is a group of cells that repeats when it is run alone. The cells that do not repeat
//! are gathered, with whatever is near them, into *parts*. A split is accepted if running each
//! cluster and each part alone gives exactly the same cells as running the whole soup. If not, the
//! parts are made larger.
//!
//! The constants here decide what a census counts, so changing one needs a new version of the
//! census file.

use gol::{Control, Error, Pattern, Universe};
use gol_objects::cells::{Cells, sorted};
use gol_objects::cluster::Cluster;
use gol_objects::finder::ClusterFinder;
use gol_objects::near::join_marked_to_nearby;

use super::chaos::is_chaotic;
use super::touching_groups::TouchingGroups;
use crate::run::PatternRun;

/// How near a cell must be to a cell that does not repeat, to join its part. Each distance is tried
/// in turn.
const JOIN_DISTANCES: [i64; 6] = [8, 16, 32, 64, 128, 256];
/// The number of generations after which the pieces, each run alone, must add up to the whole soup.
pub(super) const TRIAL_GENERATIONS: u64 = 1 << 14;
/// The limit on the work of showing that a group of cells repeats. A *cell update* is one alive
/// cell advanced by one generation.
const MAX_CELL_UPDATES_PER_GROUP: u64 = 1 << 13;
/// The first checks for chaos are this many generations apart. Later checks are further apart.
const MIN_GENERATIONS_BETWEEN_CHAOS_CHECKS: u64 = 64;
/// A soup is always given at an even generation.
pub(super) const SOUP_PARITY: u64 = 0;

/// A soup, divided into pieces that do not affect each other.
pub(super) struct SoupParts {
    pub(super) clusters: Vec<Cluster>,
    pub(super) parts: Vec<Universe>,
}

impl SoupParts {
    /// The whole soup as one part.
    pub(super) fn undivided(soup: &Universe) -> Self {
        Self {
            clusters: Vec::new(),
            parts: vec![soup.clone()],
        }
    }

    /// Splits `soup` into the smallest parts that work, or leaves it undivided. `future` must be
    /// the soup after [`TRIAL_GENERATIONS`].
    pub(super) fn split(
        soup: &Universe,
        future: &Universe,
        finder: &mut ClusterFinder,
        control: &Control,
    ) -> Result<Self, Error> {
        let cells = sorted(soup.pattern().cells()?);
        let future_cells = sorted(future.pattern().cells()?);
        let mut grouping = TouchingGroups::find(
            &cells,
            SOUP_PARITY,
            MAX_CELL_UPDATES_PER_GROUP,
            finder,
            control,
        )?;
        for distance in JOIN_DISTANCES {
            join_marked_to_nearby(
                &mut grouping.groups,
                &cells,
                &grouping.is_aperiodic,
                distance,
            );
            if let Some(split) =
                Self::try_grouping(soup, &cells, &mut grouping, &future_cells, control)?
            {
                return Ok(split);
            }
        }
        Ok(Self::undivided(soup))
    }

    /// Makes a part of each group that has a cell which does not repeat. Returns `None` unless
    /// those parts and the remaining clusters, each run alone, add up to `future_cells`.
    fn try_grouping(
        soup: &Universe,
        cells: &Cells,
        grouping: &mut TouchingGroups,
        future_cells: &Cells,
        control: &Control,
    ) -> Result<Option<Self>, Error> {
        let mut parts = Vec::new();
        let mut is_in_part = vec![false; cells.len()];
        let mut predicted_cells = Cells::new();
        for indices in grouping.groups.group(0..cells.len()) {
            if !indices.iter().any(|&index| grouping.is_aperiodic[index]) {
                continue;
            }
            for &index in &indices {
                is_in_part[index] = true;
            }
            let part_cells = indices.iter().map(|&index| cells[index]);
            let part = soup.with_pattern(Pattern::from_cells(part_cells, control)?)?;
            // If a part makes a cell that the whole soup does not, the other parts need not be run.
            let Some(part_future) = future_if_subset_of(&part, future_cells, control)? else {
                return Ok(None);
            };
            predicted_cells.extend(part_future);
            parts.push(part);
        }

        let mut clusters = Vec::new();
        for (first_index, cluster) in &grouping.clusters {
            if !is_in_part[*first_index] {
                predicted_cells.extend(cluster.cells_at(TRIAL_GENERATIONS as i64));
                clusters.push(cluster.clone());
            }
        }

        predicted_cells.sort_unstable();
        if predicted_cells == *future_cells {
            Ok(Some(Self { clusters, parts }))
        } else {
            Ok(None)
        }
    }
}

/// The cells of `part` after [`TRIAL_GENERATIONS`] alone. Returns `None` if the part becomes
/// chaotic, or if it ends with a cell that is not in `allowed_cells`, which must be sorted.
fn future_if_subset_of(
    part: &Universe,
    allowed_cells: &Cells,
    control: &Control,
) -> Result<Option<Cells>, Error> {
    let Some(future) = future_unless_chaotic(part, control)? else {
        return Ok(None);
    };
    if future.pattern().population() > allowed_cells.len().into() {
        return Ok(None);
    }
    let cells: Cells = future.pattern().cells()?.collect();
    let is_subset = cells
        .iter()
        .all(|cell| allowed_cells.binary_search(cell).is_ok());
    Ok(is_subset.then_some(cells))
}

/// The pattern after [`TRIAL_GENERATIONS`], or `None` if it is found to be chaotic on the way.
pub(super) fn future_unless_chaotic(
    start: &Universe,
    control: &Control,
) -> Result<Option<Universe>, Error> {
    let mut run = PatternRun::for_long_steps(start, control)?;
    let mut current = start.clone();
    loop {
        if is_chaotic(current.pattern())? {
            return Ok(None);
        }
        // The run cannot skip this age, because it stops at every power of two from 64 on.
        if run.age() == TRIAL_GENERATIONS {
            return Ok(Some(current));
        }
        run.advance_exponentially(MIN_GENERATIONS_BETWEEN_CHAOS_CHECKS)?;
        current = run.snapshot()?;
    }
}
