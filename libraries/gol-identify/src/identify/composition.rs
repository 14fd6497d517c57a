//! Finds what a periodic pattern is made of.
//!
//! A *cluster* is a set of cells that repeats when it is run alone on the unbounded plane. On a
//! bounded grid, a pattern consists of its clusters only if the edges of the grid do not change
//! what they do. A *cell update* is the work of advancing one alive cell by one generation.

use gol::{Axis, Edges, Error, Topology};
use gol_objects::cells::sorted;
use gol_objects::cluster::Cluster;
use gol_objects::finder::ClusterFinder;

use super::clustering::{self, MAX_CELL_UPDATES};
use super::listing;
use crate::Motion;
use crate::run::PatternRun;

/// A pattern counts as small if one period takes no more cell updates than this. Any part of such a
/// pattern is cheap to run too.
const MAX_UPDATES_OF_SMALL_PATTERN: u64 = MAX_CELL_UPDATES / 4;
/// The limit on cell updates for comparing clusters with the real run.
const MAX_UPDATES_FOR_COMPARISON: u64 = 4 * MAX_CELL_UPDATES;
/// The fixed cost of comparing one generation, in cell updates.
const UPDATES_PER_COMPARED_GENERATION: u64 = 100;

/// What a periodic pattern is made of.
pub(super) enum Composition {
    /// The pattern is these independent clusters.
    Clusters(Vec<Cluster>),
    /// The pattern depends on the edges of its grid, so it counts as a single object.
    OneObject,
    /// Clusters cannot be found under this rule, or finding them would take too much work.
    Unknown,
}

impl Composition {
    /// Analyses the run's current generation, which repeats with `motion`. This may advance the
    /// run.
    pub(super) fn find(
        run: &mut PatternRun,
        finder: &mut ClusterFinder,
        motion: Motion,
    ) -> Result<Self, Error> {
        let population = u64::try_from(run.exact_population()?).unwrap_or(u64::MAX);
        if run.seed().topology().is_unbounded() {
            find_on_plane(run, finder, motion, population)
        } else {
            find_on_bounded_grid(run, finder, motion, population)
        }
    }

    /// The clusters, if they were found.
    pub(super) fn clusters(&self) -> Option<&[Cluster]> {
        match self {
            Self::Clusters(clusters) => Some(clusters),
            Self::OneObject | Self::Unknown => None,
        }
    }
}

fn find_on_plane(
    run: &PatternRun,
    finder: &mut ClusterFinder,
    motion: Motion,
    population: u64,
) -> Result<Composition, Error> {
    // The pieces of a large oscillator can be far apart, so they are better grouped by their
    // *envelope*: the area that they cover in a period.
    let updates_per_period = population.saturating_mul(motion.period);
    let is_large_oscillator = !motion.moves() && updates_per_period > MAX_UPDATES_OF_SMALL_PATTERN;
    let clusters =
        if is_large_oscillator && clustering::is_envelope_affordable(population, motion.period) {
            clustering::by_envelope(run, finder, motion.period)?
        } else {
            clustering::by_proximity(run, finder, MAX_CELL_UPDATES)?
        };
    if let Some(clusters) = clusters {
        return Ok(Composition::Clusters(clusters));
    }

    // As a last resort, take the whole pattern as one cluster.
    if updates_per_period > MAX_CELL_UPDATES {
        return Ok(Composition::Unknown);
    }
    let Some(cells) = listing::cells(run)? else {
        return Ok(Composition::Unknown);
    };
    let control = run.remaining_control();
    let whole_pattern =
        finder.find_single_cluster(cells.into_iter(), run.parity(), MAX_CELL_UPDATES, &control)?;
    match whole_pattern {
        Some(cluster) => Ok(Composition::Clusters(vec![cluster])),
        None => Ok(Composition::Unknown),
    }
}

fn find_on_bounded_grid(
    run: &mut PatternRun,
    finder: &mut ClusterFinder,
    motion: Motion,
    population: u64,
) -> Result<Composition, Error> {
    if let Some(clusters) = clustering::by_proximity(run, finder, MAX_CELL_UPDATES)? {
        let topology = run.seed().topology();
        let are_clear_of_edges = clusters.iter().all(|cluster| {
            is_clear_of_edges(cluster, topology, Axis::X)
                && is_clear_of_edges(cluster, topology, Axis::Y)
        });
        if !are_clear_of_edges {
            return Ok(Composition::OneObject);
        }
        if run_matches_clusters(run, &clusters, motion.period)? {
            return Ok(Composition::Clusters(clusters));
        }
    }

    // No clusters were found that match the run. A small pattern cannot have reached a limit on
    // work, so it is taken to depend on the edges.
    let updates_per_period = population.saturating_mul(motion.period);
    if updates_per_period <= MAX_UPDATES_OF_SMALL_PATTERN {
        Ok(Composition::OneObject)
    } else {
        Ok(Composition::Unknown)
    }
}

/// Whether `cluster` stays far enough from the two ends of `axis` to behave as on the plane.
fn is_clear_of_edges(cluster: &Cluster, topology: Topology, axis: Axis) -> bool {
    let Some(grid) = topology.range(axis) else {
        // The grid is infinite along this axis.
        return true;
    };
    let first = cluster.extent().top_left[axis];
    let last = cluster.extent().bottom_right[axis];
    match topology.edges_along(axis) {
        // The cluster's two ends face each other across the joined edges. Two empty cells must lie
        // between them, or the cluster would touch itself.
        Edges::Joined => {
            let cluster_length = last - first + 1;
            cluster_length + 2 <= grid.end - grid.start
        }
        // The cluster must stay inside the grid.
        Edges::Dead => !cluster.moves() && grid.start <= first && last < grid.end,
        // Other edges are joined with a twist or a shift, so the cluster must also leave the
        // outermost cells empty.
        _ => !cluster.moves() && grid.start < first && last + 1 < grid.end,
    }
}

/// Whether, for a whole period, the run has exactly the cells that `clusters` would have alone.
/// The cells differ if clusters meet across the edges of the grid. This also returns `false` if
/// comparing a whole period would take too much work.
fn run_matches_clusters(
    run: &mut PatternRun,
    clusters: &[Cluster],
    period: u64,
) -> Result<bool, Error> {
    let start_age = run.age();
    let topology = run.seed().topology();
    let mut remaining_updates = MAX_UPDATES_FOR_COMPARISON;
    for elapsed in 1..=period {
        run.go_to(start_age + elapsed)?;
        let cells_on_plane = clusters
            .iter()
            .flat_map(|cluster| cluster.cells_at(elapsed as i64));
        let expected = sorted(cells_on_plane.map(|cell| topology.wrapped(cell)));

        let updates = expected.len() as u64 + UPDATES_PER_COMPARED_GENERATION;
        remaining_updates = remaining_updates.saturating_sub(updates);
        if remaining_updates == 0 || listing::cells(run)? != Some(expected) {
            return Ok(false);
        }
    }
    Ok(true)
}
