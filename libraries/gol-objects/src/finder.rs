//! Cuts the cells of a settled pattern into [clusters](crate::cluster), which are groups of cells
//! that each repeat when left alone.
//!
//! The search starts with the smallest groups that could be clusters: sets of cells that
//! [touch](TOUCHING_DISTANCE), which means that they share a neighbour. It runs each set alone, and
//! then joins sets in two ways:
//!
//! - A set that does not repeat may be part of something larger that does, so it is joined to the
//!   sets near it.
//! - Two sets that repeat, but that touch in a later phase, are joined to each other.
//!
//! This goes on until there is nothing to join, or the search has done too much work. Work is
//! counted in *cell updates*, each of which advances one alive cell by one generation. It is not
//! timed, so a search gives up at the same point on every machine.

use std::ops::ControlFlow;

use gol::{Control, Coordinate, Error};

use crate::cells::TOUCHING_DISTANCE;
use crate::cluster::Cluster;
use crate::list_rule::ListRule;
use crate::meetings::{for_each_meeting, for_each_touching_pair};
use crate::memory::{BYTES_PER_CELL, check_memory};
use crate::near::{group_touching, join_marked_to_nearby};
use crate::orbit::OrbitError;
use crate::shape_cache::ShapeCache;
use crate::union_find::UnionFind;

/// The greatest distance, in cells, over which the missing parts of a set are sought. A smaller one
/// would miss objects whose parts are far apart, and a larger one would spend longer on patterns
/// that have not settled.
const MAX_JOIN_DISTANCE: i64 = 256;

/// Finds clusters under one rule. It caches the shapes that it has run, so it is worth reusing.
#[derive(Debug)]
pub struct ClusterFinder {
    /// The rule that the cells are run under.
    pub rule: ListRule,
    cache: ShapeCache,
}

/// Whether a search may return clusters that will meet each other later.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Meetings {
    Allowed,
    Forbidden,
}

impl ClusterFinder {
    /// A finder with an empty cache.
    pub fn new(rule: ListRule) -> Self {
        Self {
            rule,
            cache: ShapeCache::default(),
        }
    }

    /// Makes a single cluster of all the cells, which must be sorted. Returns `None` unless they
    /// repeat within `max_work` cell updates.
    pub fn find_single_cluster(
        &mut self,
        cells: impl Iterator<Item = Coordinate> + Clone,
        generation: u64,
        max_work: u64,
        control: &Control,
    ) -> Result<Option<Cluster>, Error> {
        let Self { rule, cache } = self;
        cache.start_search(control);
        let mut remaining_work = max_work;
        let check_memory = |bytes| check_memory(bytes, control);
        match cache.find_cluster(cells, generation, rule, &mut remaining_work, check_memory) {
            Ok(cluster) => Ok(Some(cluster)),
            Err(OrbitError::Aperiodic | OrbitError::OutOfWork) => Ok(None),
            Err(OrbitError::Stopped(error)) => Err(error),
        }
    }

    /// Cuts the sorted cells into clusters, such that no two with the same velocity ever touch. A
    /// spaceship may still be heading for another cluster.
    ///
    /// Returns `None` if no such clusters are found within `max_work` cell updates.
    pub fn find_clusters(
        &mut self,
        cells: &[Coordinate],
        generation: u64,
        max_work: u64,
        control: &Control,
    ) -> Result<Option<Vec<Cluster>>, Error> {
        Search::start(self, cells, generation, max_work, control).run(Meetings::Allowed)
    }

    /// Like [`find_clusters`](Self::find_clusters), but no two of the clusters ever meet, whatever
    /// their velocities.
    ///
    /// Clusters that would meet are treated as parts of something larger, as the gliders that
    /// circulate in a loop are.
    pub fn clusters_that_never_meet(
        &mut self,
        cells: &[Coordinate],
        generation: u64,
        max_work: u64,
        control: &Control,
    ) -> Result<Option<Vec<Cluster>>, Error> {
        Search::start(self, cells, generation, max_work, control).run(Meetings::Forbidden)
    }
}

/// The state of one search for clusters.
struct Search<'a> {
    rule: &'a ListRule,
    cache: &'a mut ShapeCache,
    cells: &'a [Coordinate],
    generation: u64,
    control: &'a Control,
    remaining_work: u64,
    /// The indices of the cells, in the sets that they have been joined into so far.
    joined: UnionFind,
    /// For each cell, whether this round has shown that its set must be part of something larger.
    is_incomplete: Vec<bool>,
    /// The distance over which incomplete sets were last joined to others. It grows by half at each
    /// attempt: 2, 3, 4, 6, 9 and so on.
    join_distance: i64,
}

impl<'a> Search<'a> {
    fn start(
        finder: &'a mut ClusterFinder,
        cells: &'a [Coordinate],
        generation: u64,
        max_work: u64,
        control: &'a Control,
    ) -> Self {
        finder.cache.start_search(control);
        Self {
            rule: &finder.rule,
            cache: &mut finder.cache,
            cells,
            generation,
            control,
            remaining_work: max_work,
            joined: group_touching(cells),
            is_incomplete: vec![false; cells.len()],
            join_distance: TOUCHING_DISTANCE,
        }
    }

    /// Runs every set alone and then joins some sets, round after round.
    fn run(mut self, meetings: Meetings) -> Result<Option<Vec<Cluster>>, Error> {
        loop {
            let sets = self.joined.group(0..self.cells.len());
            let Some(clusters) = self.run_each_set(&sets)? else {
                return Ok(None);
            };

            let mut has_joined = false;
            let every_set_repeats = clusters.len() == sets.len();
            if every_set_repeats {
                has_joined = self.join_touching_clusters(&clusters, &sets);
                if !has_joined && meetings == Meetings::Forbidden {
                    self.mark_clusters_that_meet(&clusters, &sets);
                }
                let is_finished = !has_joined && !self.is_incomplete.contains(&true);
                if is_finished {
                    self.check_memory_to_separate(&clusters)?;
                    return Ok(Some(clusters));
                }
            }
            // A single set has nothing left to be joined to.
            if !has_joined && sets.len() > 1 {
                has_joined = self.join_incomplete_sets()?;
            }

            if !has_joined {
                // Another round would only fail in the same way.
                return Ok(None);
            }
            let work_of_regrouping = self.cells.len() as u64;
            if self.remaining_work < work_of_regrouping {
                return Ok(None);
            }
            self.remaining_work -= work_of_regrouping;
            self.is_incomplete.fill(false);
        }
    }

    /// Returns a cluster for each set that repeats, and marks the other sets as incomplete. Returns
    /// `None` if the work runs out.
    fn run_each_set(&mut self, sets: &[Vec<usize>]) -> Result<Option<Vec<Cluster>>, Error> {
        let own_bytes = self.bytes();
        let mut clusters = Vec::with_capacity(sets.len());
        for set in sets {
            let cluster = self.cache.find_cluster(
                set.iter().map(|&index| self.cells[index]),
                self.generation,
                self.rule,
                &mut self.remaining_work,
                |cache_bytes| check_memory(own_bytes + cache_bytes, self.control),
            );
            match cluster {
                Ok(cluster) => clusters.push(cluster),
                Err(OrbitError::Aperiodic) => self.mark_incomplete(set),
                Err(OrbitError::OutOfWork) => return Ok(None),
                Err(OrbitError::Stopped(error)) => return Err(error),
            }
        }
        Ok(Some(clusters))
    }

    /// Joins the sets whose clusters touch in some phase, and returns whether there were any.
    /// `clusters[n]` must have been made from `sets[n]`.
    fn join_touching_clusters(&mut self, clusters: &[Cluster], sets: &[Vec<usize>]) -> bool {
        let mut has_joined = false;
        for_each_touching_pair(clusters, |a, b| {
            // Joining the first cell of each set joins the whole sets.
            has_joined |= self.joined.join(sets[a][0], sets[b][0]);
        });
        has_joined
    }

    /// Marks as incomplete the sets whose clusters may meet another cluster. Each meeting costs one
    /// unit of work. `clusters[n]` must have been made from `sets[n]`.
    fn mark_clusters_that_meet(&mut self, clusters: &[Cluster], sets: &[Vec<usize>]) {
        // The result can be ignored, because `run` checks `remaining_work` at the end of the round.
        let _ = for_each_meeting(clusters, |a, b| {
            self.mark_incomplete(&sets[a]);
            self.mark_incomplete(&sets[b]);
            self.remaining_work = self.remaining_work.saturating_sub(1);
            if self.remaining_work == 0 {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
    }

    fn mark_incomplete(&mut self, set: &[usize]) {
        for &index in set {
            self.is_incomplete[index] = true;
        }
    }

    /// Joins the incomplete sets to the sets near them, increasing the distance until something is
    /// joined. Returns `false` if no other set is within [`MAX_JOIN_DISTANCE`].
    fn join_incomplete_sets(&mut self) -> Result<bool, Error> {
        loop {
            self.join_distance += self.join_distance / 2;
            if self.join_distance > MAX_JOIN_DISTANCE {
                return Ok(false);
            }
            self.control.check_cancelled()?;
            let has_joined = join_marked_to_nearby(
                &mut self.joined,
                self.cells,
                &self.is_incomplete,
                self.join_distance,
            );
            if has_joined {
                return Ok(true);
            }
        }
    }

    /// Checks that the caller will have the memory to separate each cluster into objects, one
    /// cluster at a time.
    fn check_memory_to_separate(&self, clusters: &[Cluster]) -> Result<(), Error> {
        let bytes_for_largest = clusters
            .iter()
            .map(|cluster| cluster.shape.bytes_to_separate())
            .max()
            .unwrap_or(0);
        let total_bytes = self.bytes() + self.cache.bytes() + bytes_for_largest;
        check_memory(total_bytes, self.control)
    }

    /// An estimate of the memory that the search takes, apart from the cache.
    fn bytes(&self) -> usize {
        self.cells.len() * BYTES_PER_CELL
    }
}
